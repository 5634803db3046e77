"""`neko-satellite doctor`: checks each part, and says how to mend it."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import numpy as np
from wyoming.event import async_write_event
from wyoming.info import Describe

from . import doctor_report
from .app import sound_system
from .audio.bluetooth import bluetoothctl
from .audio.echo_filter import EchoFilter
from .audio.microphone import is_flat
from .audio.sound_cards import is_whisplay
from .audio.wake_word import find_wake_words
from .errors import MicrophoneError, ProtocolError, StartupError
from .face.text import has_japanese, load_fonts
from .hats import whisplay
from .link.frames import MAX_JSON_BYTES, read_event
from .preferences import PreferenceStore
from .settings import Settings

LISTEN_S = 1.5
TIMEOUT_S = 3.0
LOUDEST_DB = -6.0
_LIST_DEVICES = "Set `microphone` and `speaker` in the settings to part of one of these names"
_MIXER = "`alsamixer`, under F4"


class _CheckFailedError(Exception):
    """What is wrong, and the remedy."""


class _Doctor:
    """Each check returns what it found, or raises."""

    def __init__(self, settings: Settings, info: dict[str, Any] | None) -> None:
        self._settings = settings
        self._info = info

    async def spi(self) -> str:
        if self._info:
            return "in use by the running satellite"
        with ExitStack() as stack:
            whisplay.open_spi(stack)
        return "/dev/spidev0.0 opens"

    async def pins(self) -> str:
        if self._info:
            return "in use by the running satellite"
        with ExitStack() as stack:
            if whisplay.open_pins(stack).button.is_pressed:
                raise _CheckFailedError(
                    "The button reads as held down. Check that the HAT is seated"
                )
        return "all seven are free"

    async def sound_card(self) -> str:
        settings, sound = self._settings, sound_system(self._settings)
        try:
            names = [sound.find(kind)["name"] for kind in ("input", "output")]
        except ValueError as err:
            known = ", ".join(sound.names()) or "there are none; plug one in"
            raise _CheckFailedError(f"{err}. {_LIST_DEVICES}: {known}") from err
        own_card = settings.hat == "whisplay" and None in (settings.microphone, settings.speaker)
        cards = [path.name for path in Path("/proc/asound").glob("*")]  # noqa: ASYNC240
        if own_card and not any(map(is_whisplay, [*sound.names(), *cards])):
            raise _CheckFailedError(
                "The HAT's sound card is missing. Run install.sh again, which builds its driver"
                " for this kernel, and reboot"
            )
        return f"in from {names[0]}, out to {names[1]}"

    async def microphone(self) -> str:
        if PreferenceStore(self._settings.state_folder, self._settings.preferences).current.muted:
            return "muted, so it was not opened"
        heard = bytearray()
        try:
            async with sound_system(self._settings).capture(heard.extend):
                await asyncio.sleep(LISTEN_S)
        except MicrophoneError as err:
            held = "If the satellite holds it, first run: sudo systemctl stop neko-satellite"
            raise _CheckFailedError(f"{err}. {held if self._info else 'Check its plug'}") from err
        # The first half may hold the click of opening it.
        pcm = bytes(heard[len(heard) // 4 * 2 :])
        if is_flat(pcm):
            raise _CheckFailedError(
                f"It gives a constant signal. Unmute it and raise it in {_MIXER}"
            )
        level = 20 * math.log10(np.frombuffer(pcm, "<i2").std() / 32768)
        if level > LOUDEST_DB:
            raise _CheckFailedError(f"It is overloaded, at {level:.0f} dBFS. Lower it in {_MIXER}")
        return f"{level:.0f} dBFS"

    async def echo_canceller(self) -> str:
        EchoFilter()
        return "its libraries load"

    async def bluetooth(self) -> str:
        address = str(self._settings.bluetooth_speaker)
        if "Connected: yes" not in await bluetoothctl("info", address):
            raise _CheckFailedError(
                f"{address} is away. Turn it on, and the first time put it in pairing mode."
                " See: systemctl status neko-bt-autoconnect"
            )
        return f"{address} is connected"

    async def font(self) -> str:
        fonts = load_fonts(self._settings.font)
        if not has_japanese(fonts.body):
            raise _CheckFailedError("It has no Japanese. Run: sudo apt install fonts-noto-cjk")
        return str(fonts.file)

    async def wake_words(self) -> str:
        known = find_wake_words(self._settings.wake_word_models, self._settings.preferences)
        return ", ".join(known)

    async def link(self) -> str:
        if not self._info:
            raise _CheckFailedError(
                f"No satellite answers on port {self._settings.uri[1]}."
                " Run: sudo systemctl restart neko-satellite; journalctl -u neko-satellite"
            )
        if self._info.get("linked"):
            return "Home Assistant is connected"
        if self._info.get("pairing") == "waiting":
            raise _CheckFailedError(
                "It is not paired. In Home Assistant, add a satellite to Neko and type the code"
                " from the LCD or from: journalctl -u neko-satellite"
            )
        raise _CheckFailedError(
            "Home Assistant is not connected. Check that it is running and can reach port"
            f" {self._settings.uri[1]} here, or reconfigure the satellite on Neko's page"
        )


async def _ask_satellite(host: str, port: int) -> dict[str, Any] | None:
    """Return what a satellite that is running with these settings says of itself."""
    if host in ("0.0.0.0", "::"):
        host = "127.0.0.1" if ip_address(host).version == 4 else "::1"
    try:
        async with asyncio.timeout(TIMEOUT_S):
            reader, writer = await asyncio.open_connection(host, port, limit=MAX_JSON_BYTES)
            with closing(writer):
                await async_write_event(Describe().event(), writer)
                event = await read_event(reader)
    except (OSError, ProtocolError):
        return None
    return event.data.get("neko") if event else None


async def run_checks(settings: Settings) -> bool:
    """Print a line for each part that these settings use, and return whether all are well."""
    doctor = _Doctor(settings, await _ask_satellite(*settings.uri))
    board, sound = settings.hat == "whisplay", settings.audio == "system"
    checks: list[tuple[str, Callable[[], Awaitable[str]], bool]] = [
        ("SPI", doctor.spi, board),
        ("Pins", doctor.pins, board),
        ("Sound card", doctor.sound_card, sound),
        ("Microphone", doctor.microphone, sound),
        ("Echo canceller", doctor.echo_canceller, sound and settings.talk_over),
        ("Bluetooth", doctor.bluetooth, bool(settings.bluetooth_speaker)),
        ("Font", doctor.font, settings.hat != "none"),
        ("Wake words", doctor.wake_words, True),
        ("Link", doctor.link, True),
    ]
    results: list[tuple[str, bool, str]] = []
    for name, check, applies in checks:
        if applies:
            try:
                well, detail = True, await check()
            except (_CheckFailedError, StartupError) as err:
                well, detail = False, str(err)
            print(f"{'ok' if well else 'FAIL':<4}  {name}: {detail}", flush=True)
            results.append((name, well, detail))
    if settings.report:
        file = settings.report.absolute()  # the installed command starts in the state's folder
        await asyncio.to_thread(doctor_report.write, file, settings, results)
        print(f"Wrote {file}, which holds no secrets, names or speech.", flush=True)
    return all(well for _, well, _ in results)
