"""What a listening satellite costs, how it bears noise, and how fast the button stops it."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import numpy as np
from homeassistant.core import HomeAssistant
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.satellite import RunSatellite
from wyoming.user_event import UserEvent

from . import listening_sound
from .listening_sound import DEVICES, SoundServer, fan
from .report import percentile
from .soak_rig import (
    BYTES_PER_S,
    Room,
    SatelliteProcess,
    markdown,
    resident_mb,
    silence,
    speech,
    until,
)

WARM_UP_S = 14  # long enough for every frame of the face to have been drawn
SAMPLE_S = 20
NOISE_S = 600
PRESSES = 20
# An SPI bus with nothing on it, so that the face is drawn and sent as it is on the board.
_SPIDEV = "class SpiDev:\n    open = close = writebytes2 = lambda *_: None\n"

Row = tuple[str, str]


class _Home:
    """A Wyoming client that notes what it is sent."""

    def __init__(self, writer: asyncio.StreamWriter) -> None:
        self.events: list[Event] = []
        self._writer = writer

    def count(self, kind: str) -> int:
        return sum(event.type == kind for event in self.events)

    async def async_send(self, *events: Event) -> None:
        for event in events:
            await async_write_event(event, self._writer)

    async def async_read(self, reader: asyncio.StreamReader) -> None:
        while event := await async_read_event(reader):
            self.events.append(event)


@asynccontextmanager
async def _linked(process: SatelliteProcess) -> AsyncIterator[_Home]:
    process.arguments.append("--no-pairing")
    try:
        await process.async_start()
        reader, writer = await asyncio.open_connection("127.0.0.1", process.port)
        with closing(writer):
            home = _Home(writer)
            reading = asyncio.create_task(home.async_read(reader))
            await home.async_send(RunSatellite().event())
            yield home
            reading.cancel()
    finally:
        await process.async_stop()


def cpu_s(pid: int) -> float:
    """Return the processor time that a process has used."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def _async_cost(folder: Path, pulse: SoundServer, mode: str) -> Row:
    await asyncio.to_thread((folder / "spidev.py").write_text, _SPIDEV)
    process = SatelliteProcess(
        folder,
        *("--hat", "whisplay", "--mode", mode, *DEVICES),
        PYTHONPATH=str(folder),
        GPIOZERO_PIN_FACTORY="mock",
        GPIOZERO_MOCK_PIN_CLASS="mockpwmpin",
        **pulse.environment,
    )
    sound, room = fan(WARM_UP_S + SAMPLE_S + 1, level=300), "a fan"
    if mode == "wake_word":  # the dearest case: its model runs all the time
        words, room = await asyncio.to_thread(speech, "今日はいい天気ですね"), "endless talk"
        sound = (words * (len(sound) // len(words) + 1))[: len(sound)]
    async with _linked(process):
        playing = asyncio.create_task(pulse.say(sound))
        await asyncio.sleep(WARM_UP_S)
        before = cpu_s(process.pid)
        await asyncio.sleep(SAMPLE_S)
        share, size = (cpu_s(process.pid) - before) / SAMPLE_S, resident_mb(process.pid)
        await playing
    return f"Listening to {room}, `{mode}` mode", f"{share:.1%} of a core, {size:.0f} MB"


async def _async_button(folder: Path, pulse: SoundServer) -> Row:
    """Time from sending the press to receiving the speaker's last sound from the sound server."""
    process, room, form = (
        SatelliteProcess(folder, *DEVICES, **pulse.environment),
        Room(),
        (16000, 2, 1),
    )
    tone = (np.sin(np.arange(160_000) / 5) * 12_000).astype("<i2").tobytes()
    last_sound, delays = 0.0, []

    async def listen(speaker: asyncio.StreamReader) -> None:
        nonlocal last_sound
        while pcm := await speaker.read(BYTES_PER_S):
            if any(pcm):
                last_sound = time.monotonic()

    async with _linked(process) as home:
        await room.async_enter(process.hat_port)
        listening = asyncio.create_task(listen(await pulse.record()))
        for _ in range(PRESSES):
            audio = AudioStart(*form), AudioChunk(*form, tone), AudioStop()
            await home.async_send(*(each.event() for each in (UserEvent("neko.announce"), *audio)))
            await until(lambda: time.monotonic() - last_sound < 0.1)
            await asyncio.sleep(0.4)
            pressed = time.monotonic()
            await room.async_send("button", pressed=True)
            await until(lambda: time.monotonic() - last_sound > 0.4)
            delays.append((last_sound - pressed) * 1000)
            await room.async_send("button", pressed=False)
        listening.cancel()
        await room.async_leave()
    result = f"median {percentile(delays, 50):.0f} ms, slowest {max(delays):.0f} ms"
    return f"Button to silence, {PRESSES} presses", result


async def _async_noise(folder: Path) -> list[Row]:
    process, room = SatelliteProcess(folder, "--mode", "open"), Room()
    words = await asyncio.to_thread(speech, "リビングの照明をつけて")
    async with _linked(process) as home:
        await room.async_enter(process.hat_port)
        for level in (100, 300, 1000, 2000, 4000):
            noise = fan(NOISE_S / 5, level)
            for at in range(0, len(noise), 5 * BYTES_PER_S):
                await room.async_play(noise[at : at + 5 * BYTES_PER_S])
        await room.async_catch_up()
        rows = [
            (
                f"Turns started by {NOISE_S // 60} minutes of fan noise",
                str(home.count("run-pipeline")),
            )
        ]

        # Straight after all that noise, when the VAD has had longest to drift.
        spoken = np.frombuffer(silence(3) + words + silence(5), "<i2")
        noise = fan(len(spoken) / 16_000 + 1, level=2000)
        mixed = (spoken + np.frombuffer(noise, "<i2")[: len(spoken)]).tobytes()
        home.events.clear()
        await room.async_play(mixed)
        await until(lambda: home.count("audio-stop"))
        await room.async_leave()
    sent = b"".join(event.payload or b"" for event in home.events)
    after = (mixed.index(sent) + len(sent) - len(words)) / BYTES_PER_S - 3
    ratio = 20 * np.log10(np.frombuffer(words, "<i2").std() / np.frombuffer(noise, "<i2").std())
    return [
        *rows,
        (f"End of speech to end of recording, {ratio:.0f} dB over a fan", f"{after:.2f} s"),
    ]


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return a Markdown table. The satellite is measured alone, with a bare Wyoming client."""
    rows = [("CPU, memory and the button", f"not measured: needs {listening_sound.NEEDS}")]
    if listening_sound.AVAILABLE:
        async with listening_sound.sound_server() as pulse:
            rows = [await _async_cost(folder, pulse, mode) for mode in ("attentive", "wake_word")]
            rows.append(await _async_button(folder, pulse))
    return markdown(("Satellite", "Result"), [*rows, *await _async_noise(folder)])
