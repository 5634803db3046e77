"""The Whisplay HAT's driver, on mock pins."""

import asyncio
import sys
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import gpiozero
import pytest
from gpiozero.pins.local import LocalPiFactory
from gpiozero.pins.mock import MockFactory, MockPWMPin
from wyoming.audio import AudioStart

from neko_satellite import app, appearance
from neko_satellite.audio import microphone
from neko_satellite.doctor import run_checks
from neko_satellite.errors import StartupError
from neko_satellite.face.screen import Screen
from neko_satellite.face.sheet import samples
from neko_satellite.face.text import load_fonts
from neko_satellite.hats import whisplay
from neko_satellite.hats.lcd import Lcd
from neko_satellite.hats.led import led_colour
from neko_satellite.settings import parse
from neko_satellite.status import Status
from tests.satellite.board import BACKLIGHT, BLUE, BUTTON, DC, GREEN, RED, RESET, Panel
from tests.satellite.peers import FORMAT, eventually, neko_event, turn_start

SET_UP = (
    "11|36C0|3A05|B20C0C003333|B735|BB32|C201|C315|C420|C60F|D0A4A1"
    "|E0D0080E0909053133481714153134|E1D0080E0909153133481714153134|21|29"
)


@pytest.fixture
def pins(monkeypatch):
    factory = MockFactory(pin_class=MockPWMPin)
    monkeypatch.setattr(gpiozero.Device, "pin_factory", factory)
    yield factory
    factory.reset()


@pytest.fixture
def panel(pins, monkeypatch):
    panel = Panel(pins)
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: panel))
    return panel


@pytest.fixture
def lcd(panel):
    with ExitStack() as stack:
        claimed = whisplay.open_pins(stack)
        yield Lcd(whisplay.open_spi(stack), claimed.data, claimed.reset)


@pytest.fixture
def screen(font):
    return Screen(load_fonts(font))


@pytest.fixture
def lgpio(monkeypatch, tmp_path):
    """Stands under gpiozero's real back end, on a Pi 5. A chip with no label cannot be opened."""
    chips, modes, output = {}, {}, 2
    library = Mock(error=LookupError, SET_PULL_NONE=0)
    library.gpio_claim_output.side_effect = lambda _chip, pin: modes.update({pin: output})
    library.gpio_get_mode.side_effect = lambda _chip, pin: modes.get(pin, 0)
    library.gpiochip_open.side_effect = lambda number: chips[number] and number
    library.gpio_get_chip_info.side_effect = lambda chip: [0, 54, f"gpiochip{chip}", chips[chip]]
    library.gpio_read.return_value = 0

    def plug(labels):
        for number, label in labels.items():
            (tmp_path / f"gpiochip{number}").touch()
            if label:
                chips[number] = label
        return library

    monkeypatch.setitem(sys.modules, "lgpio", library)
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda _: 0xD04170)
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.setattr(whisplay, "DEVICES", tmp_path)
    yield plug
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("chips", "header"),
    [
        ({0: "pinctrl-rp1", 10: "gpio-brcmstb@107d508500"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({11: "gpio-brcmstb@107d508500", 12: None, 15: "pinctrl-rp1"}, 15),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
    ],
)
def test_the_header_is_found_by_its_label(lgpio, chips, header):
    library = lgpio(chips)
    with ExitStack() as stack:
        whisplay.open_pins(stack)
    claimed = {call.args[:2] for call in library.gpio_claim_input.call_args_list}
    assert claimed == {(header, pin) for pin in (DC, RESET, BACKLIGHT, BUTTON, RED, GREEN, BLUE)}
    library.gpiochip_close.assert_called_with(header)


@pytest.mark.parametrize(
    ("chips", "remedy"),
    [({0: None}, "group gpio"), ({0: "INT34C6:00"}, "found: INT34C6:00"), ({}, 'hat = "none"')],
)
def test_without_the_header_the_remedy_fits_the_cause(lgpio, chips, remedy):
    lgpio(chips)
    with ExitStack() as stack, pytest.raises(StartupError, match=remedy):
        whisplay.open_pins(stack)


def test_without_lgpio_its_package_is_named(lgpio, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with ExitStack() as stack, pytest.raises(StartupError, match="apt install python3-lgpio"):
        whisplay.open_pins(stack)


def test_the_panel_is_reset_and_set_up_as_its_maker_says(lcd, panel, pins):
    lcd.wake()
    assert "|".join(f"{c:02X}{data.hex().upper()}" for c, data in panel.commands) == SET_UP
    *_, low, high = pins.pin(RESET).states
    assert (low.state, high.state) == (0, 1)
    assert min(low.timestamp, high.timestamp) >= 0.1


def test_every_look_arrives_as_it_was_drawn(lcd, panel, screen):
    for status in samples().values():
        screen.show(status, 0)
        lcd.draw(picture := screen.draw(screen.scene(2)))
        assert panel.shows(picture)
    assert not panel.memory[:20].any()


def test_only_what_changed_is_sent(lcd, panel, screen):
    screen.show(samples()["listening"], 0)
    lcd.draw(screen.draw(screen.scene(0)))
    whole, panel.sent = panel.sent, 0
    lcd.draw(screen.draw(screen.scene(0)))
    assert panel.sent == 0
    for tick in range(96):
        lcd.draw(picture := screen.draw(screen.scene(tick / 8)))
        assert panel.shows(picture)
    assert 0 < panel.sent < 2 * whole


def test_the_led_breathes_dimly_while_idle():
    colours = [led_colour(Status(), moment / 4) for moment in range(16)]
    assert {(red, green) for red, green, _ in colours} == {(0, 0)}
    assert 0 < min(blue for *_, blue in colours) < 0.1 < max(blue for *_, blue in colours) < 0.3


@pytest.fixture
def quiet_card(monkeypatch):
    """The sound card has tests of its own. This one opens, and is never heard from."""

    class Card:
        latency = 0

        def capture(self, _hear):
            return nullcontext()

        async def play(self, _form, _chunks):
            await asyncio.Event().wait()

        async def responds(self):
            pass

    monkeypatch.setattr(app, "sound_system", lambda _: Card())
    monkeypatch.setattr(microphone, "STALLED_S", 1000)


async def test_the_board_runs_a_turn(bench, pins, panel, quiet_card, caplog, monkeypatch):
    def lit():
        return [1 - pins.pin(each).state > 0.5 for each in (RED, GREEN, BLUE)]

    def background():
        pixel = int(panel.memory[22, 2])
        return max((pixel >> 11, "red"), (pixel >> 6 & 31, "green"), (pixel & 31, "blue"))[1]

    await bench.start("--hat", "whisplay")
    home = await (await bench.home()).link()
    await eventually(lambda: lit() == [False, False, True] and pins.pin(BACKLIGHT).state == 0)
    assert (background(), pins.pin(BUTTON).pull) == ("blue", "floating")

    pins.pin(BUTTON).drive_high()
    await eventually(lambda: lit() == [True, False, False] and background() == "red")
    pins.pin(BUTTON).drive_low()
    turn, _ = await home.utterance()
    await eventually(lambda: lit() == [True, True, False])

    monkeypatch.setattr(whisplay, "RETRY_S", 0.05)
    panel.broken = True
    await home.send(turn_start(turn), AudioStart(*FORMAT))
    await eventually(lambda: lit() == [False, True, False] and "LCD" in caplog.text)
    panel.broken = False
    await eventually(lambda: background() == "green")
    assert caplog.text.count("Cannot write to the LCD") == 1

    await home.send(neko_event("notice", kind="error", summary="水漏れ", led=True))
    await eventually(lambda: lit() == [True, False, False])
    await eventually(lambda: lit() == [False, False, False])
    await bench.stop()
    assert panel.device is None


async def test_the_backlight_dims_at_night_until_the_button(
    bench, pins, panel, quiet_card, monkeypatch
):
    monkeypatch.setattr(appearance, "DOZE_AFTER_S", 0.7)
    await bench.start("--hat", "whisplay", "--night", "00:00-23:59:59.999999")
    await eventually(lambda: pins.pin(BACKLIGHT).state == pytest.approx(0.9))
    pins.pin(BUTTON).drive_high()
    await eventually(lambda: pins.pin(BACKLIGHT).state == 0)


async def test_pins_that_are_taken_stop_it_with_the_remedy(bench, panel, quiet_card):
    with gpiozero.LED(RED), pytest.raises(StartupError, match="whisplay-daemon"):
        await bench.start("--hat", "whisplay")
    assert panel.device is None


async def test_the_doctor_checks_spi_and_pins(pins, panel, font, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    settings = parse(["--hat", "whisplay", "--uri", "tcp://127.0.0.1:0", "--font", str(font)])
    settings = replace(settings, audio="browser")
    await run_checks(settings)
    assert "ok    SPI: /dev/spidev0.0 opens\nok    Pins" in capsys.readouterr().out

    def missing(*_):
        raise FileNotFoundError("No such file or directory")

    panel.open = missing
    with gpiozero.LED(RED):
        assert not await run_checks(settings)
    spi, taken, *_ = capsys.readouterr().out.splitlines()
    assert spi.startswith("FAIL  SPI")
    assert "raspi-config" in spi
    assert "whisplay-daemon" in taken
