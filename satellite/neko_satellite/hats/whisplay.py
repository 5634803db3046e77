"""PiSugar's Whisplay HAT: the LCD, the LED and the button. Its sound card is an ordinary one."""

# gpiozero has no type annotations.
# mypy: disable-error-code="no-untyped-call"

import asyncio
import importlib
import logging
import os
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gpiozero

from ..errors import StartupError
from ..face.screen import Scene, Screen
from ..state_machine import State
from ..status import Status
from .base import Controls
from .lcd import SPI_HZ, Lcd
from .led import led_colour

_LOGGER = logging.getLogger(__name__)

# BCM numbers.
DATA_PIN, RESET_PIN, BACKLIGHT_PIN, BUTTON_PIN = 27, 4, 22, 17
LED_PINS = (25, 24, 23)
# The chip that has the header, on a Pi 5, a Pi 4 and the older ones.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEVICES = Path("/dev")
BOUNCE_S = 0.02
NIGHT_BACKLIGHT = 0.1
SPEAKING_FRAME_S = 0.06
FRAME_S = 0.125
RETRY_S = 2.0


@dataclass(frozen=True)
class Pins:
    """The HAT's GPIO lines."""

    data: Any
    reset: Any
    backlight: Any
    led: Any
    button: Any


def open_spi(stack: ExitStack) -> Any:
    """Return SPI0 CE0, or raise `StartupError` with the remedy."""
    try:
        # From the system's packages: it has no wheel.
        spi = importlib.import_module("spidev").SpiDev()
        spi.open(0, 0)
        stack.callback(spi.close)
        spi.mode, spi.max_speed_hz = 0, SPI_HZ
    except ImportError as err:
        raise StartupError("spidev is missing. Run: sudo apt install python3-spidev") from err
    except PermissionError as err:
        raise StartupError("SPI is not allowed. Add this user to the group spi") from err
    except OSError as err:
        remedy = "Run: sudo raspi-config nonint do_spi 0, and reboot"
        raise StartupError(f"Cannot open /dev/spidev0.0: {err}. {remedy}") from err
    return spi


def _find_header(lgpio: Any) -> int:
    """Return the number of the header's GPIO chip, which changes from kernel to kernel."""
    seen = []
    for device in sorted(DEVICES.glob("gpiochip[0-9]*")):
        number = int(device.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        try:
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
        seen.append(label)
    if not seen and any(DEVICES.glob("gpiochip*")):
        raise StartupError("GPIO is not allowed. Add this user to the group gpio")
    raise StartupError(
        f"No GPIO chip is a Raspberry Pi's header (found: {', '.join(seen) or 'none'})."
        ' On another machine, set hat = "none"'
    )


def _open_header(stack: ExitStack) -> Any:
    """Return gpiozero's pin factory for the header, or None if one has been chosen already."""
    if gpiozero.Device.pin_factory or "GPIOZERO_PIN_FACTORY" in os.environ:
        return None
    try:
        lgpio = importlib.import_module("lgpio")
    except ImportError as err:
        raise StartupError("lgpio is missing. Run: sudo apt install python3-lgpio") from err
    # Left to itself, gpiozero tries only chips 0 and 4.
    factory = importlib.import_module("gpiozero.pins.lgpio").LGPIOFactory(_find_header(lgpio))
    stack.callback(factory.close)
    return factory


def open_pins(stack: ExitStack) -> Pins:
    """Claim the pins, or raise `StartupError` with the remedy."""

    def claim(kind: Any, *pins: int, **options: object) -> Any:
        return stack.enter_context(kind(*pins, pin_factory=header, **options))

    try:
        header = _open_header(stack)
        return Pins(
            claim(gpiozero.DigitalOutputDevice, DATA_PIN),
            claim(gpiozero.DigitalOutputDevice, RESET_PIN, initial_value=True),
            claim(gpiozero.PWMOutputDevice, BACKLIGHT_PIN, active_high=False, frequency=1000),
            claim(gpiozero.RGBLED, *LED_PINS, active_high=False),
            # The board has its own pull-down.
            claim(
                gpiozero.Button, BUTTON_PIN, pull_up=None, active_state=True, bounce_time=BOUNCE_S
            ),
        )
    except StartupError:
        raise
    except Exception as err:  # each of gpiozero's back ends has its own errors
        raise StartupError(
            f"Cannot use the HAT's pins: {err}. Stop whatever else drives the HAT, such as"
            " whisplay-daemon"
        ) from err


class Whisplay:
    """Claims the board for as long as `stack` lasts."""

    def __init__(self, screen: Screen, stack: ExitStack) -> None:
        self._screen = screen
        spi = open_spi(stack)
        self._pins = open_pins(stack)
        self._lcd = Lcd(spi, self._pins.data, self._pins.reset)
        self._status = Status()
        self._changed = asyncio.Event()
        self._drawn: Scene | None = None
        self._levels: dict[object, object] = {}

    def show(self, status: Status) -> None:
        """Take a new status."""
        self._status = status
        self._screen.show(status, time.monotonic())
        self._changed.set()

    async def run(self, controls: Controls) -> None:
        """Animate the board and report its button, until cancelled."""
        loop, button, warned = asyncio.get_running_loop(), self._pins.button, False
        button.when_pressed = lambda: loop.call_soon_threadsafe(controls.set_button, True)
        button.when_released = lambda: loop.call_soon_threadsafe(controls.set_button, False)
        while True:
            self._changed.clear()
            status, now = self._status, time.monotonic()
            self._set(self._pins.led, led_colour(status, now))
            pause = SPEAKING_FRAME_S if status.state is State.SPEAKING else FRAME_S
            try:
                await self._show_scene(self._screen.scene(now))
                self._set(self._pins.backlight, NIGHT_BACKLIGHT if status.dim else 1)
                warned = False
            except OSError as err:
                if not warned:
                    _LOGGER.warning("Cannot write to the LCD: %s. Trying again", err)
                self._drawn, pause, warned = None, RETRY_S, True
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._changed.wait()

    def _set(self, light: Any, value: object) -> None:
        # Software PWM flickers each time that it is set.
        if self._levels.get(light) != value:
            light.value = self._levels[light] = value

    async def _show_scene(self, scene: Scene) -> None:
        if scene == self._drawn:
            return
        drawing = asyncio.ensure_future(asyncio.to_thread(self._draw, scene))
        try:
            await asyncio.shield(drawing)
        except asyncio.CancelledError:
            # The pins must not be let go in the middle of a frame.
            await asyncio.wait([drawing], timeout=RETRY_S)
            raise
        self._drawn = scene

    def _draw(self, scene: Scene) -> None:
        if self._drawn is None:
            self._lcd.wake()
        self._lcd.draw(self._screen.draw(scene))
