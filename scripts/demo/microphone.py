"""Plays a recording into the virtual HAT, in real time, and listens to the reply."""

import array
import asyncio
import subprocess
import time
import wave
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiohttp

from devkit.toolchain import SetupError

BLOCK_BYTES = 1024
BLOCK_S = 0.032
MAX_RECORDING_S = 30
QUIET_TIMEOUT_S = 2
TURN_TIMEOUT_S = 180
_AUDIBLE = 0.05  # of the peak


def read_recording(path: Path) -> bytes:
    """Return a sound file as 16 kHz mono PCM."""
    command = [
        "ffmpeg",
        "-v",
        "error",
        "-nostdin",
        "-i",
        f"file:{path}",
        "-t",
        str(MAX_RECORDING_S + 1),
    ]
    command += ["-ac", "1", "-ar", "16000", "-f", "s16le", "-"]
    done = subprocess.run(command, capture_output=True, timeout=60, check=False)
    if done.returncode or not done.stdout:
        reason = done.stderr.decode(errors="replace").strip().splitlines()[-1:] or ["It is empty."]
        raise SetupError(f"Cannot read {path} as a recording. {reason[0]}")
    if len(done.stdout) > MAX_RECORDING_S * 32000:
        raise SetupError(f"{path} is longer than {MAX_RECORDING_S} seconds.")
    return done.stdout


@dataclass
class Heard:
    """One turn, as the HAT showed and played it."""

    heard: str = ""
    reply: str = ""
    error: str = ""
    pcm: bytearray = field(default_factory=bytearray)
    rate: int = 0
    channels: int = 1
    times: dict[str, float] = field(default_factory=dict)

    def mark(self, moment: str) -> None:
        """Note the first time that something happened."""
        self.times.setdefault(moment, time.monotonic())

    def milliseconds(self) -> dict[str, int]:
        """Return the length of each stage that was reached.

        Recognition counts from the last sound, since it runs during the pause that ends a turn.
        """
        stages = {
            "recording": ("recording", "spoken"),
            "recognition": ("spoken", "heard"),
            "reply": ("heard", "reply"),
            "first_audio": ("heard", "audio"),
            "synthesis": ("reply", "audio-stop"),
            "total": ("recording", "audio-stop"),
        }
        return {
            stage: round((self.times[end] - self.times[start]) * 1000)
            for stage, (start, end) in stages.items()
            if start in self.times and end in self.times
        }

    def save(self, path: Path) -> None:
        """Write the reply as a WAV file."""
        with wave.open(str(path), "wb") as wav:
            wav.setparams((self.channels, 2, self.rate, 0, "NONE", ""))
            wav.writeframes(self.pcm)


async def async_hear(hat_port: int, pcm: bytes) -> Heard:
    """Run one turn."""
    turn = Heard()
    try:
        async with (
            asyncio.timeout(TURN_TIMEOUT_S),
            aiohttp.ClientSession() as session,
            session.ws_connect(f"http://127.0.0.1:{hat_port}/ws") as hat,
        ):
            await hat.send_json({"type": "microphone", "open": True})
            while (await hat.receive_json())["state"] != "listening":
                pass
            speaking = asyncio.create_task(_async_speak(hat, pcm, turn))
            try:
                await _async_follow(hat, turn)
            finally:
                speaking.cancel()
    except TimeoutError:
        turn.error = f"The turn did not end within {TURN_TIMEOUT_S} seconds."
    return turn


async def _async_speak(hat: aiohttp.ClientWebSocketResponse, pcm: bytes, turn: Heard) -> None:
    start, block, last = time.monotonic(), 0, _last_loud_block(pcm)
    while "thinking" not in turn.times:
        data = pcm[block * BLOCK_BYTES : (block + 1) * BLOCK_BYTES]
        if not turn.times and block * BLOCK_S > len(pcm) / 32000 + QUIET_TIMEOUT_S:
            turn.error = "The satellite found no speech in the recording."
            await hat.close()
            return
        await hat.send_bytes(data.ljust(BLOCK_BYTES, b"\0"))
        if block >= last and turn.times:
            turn.mark("spoken")
        block += 1
        await asyncio.sleep(start + block * BLOCK_S - time.monotonic())


def _last_loud_block(pcm: bytes) -> int:
    levels = [abs(sample) for sample in array.array("h", pcm)]
    faintest = _AUDIBLE * max(levels)
    return max(at for at, level in enumerate(levels) if level >= faintest) * 2 // BLOCK_BYTES


async def _async_follow(hat: aiohttp.ClientWebSocketResponse, turn: Heard) -> None:
    async for message in hat:
        if message.type is aiohttp.WSMsgType.BINARY:
            turn.mark("audio")
            turn.pcm += message.data
            continue
        event: dict[str, Any] = message.json()
        if event["type"] == "audio-start":
            turn.rate, turn.channels = event["rate"], event["channels"]
        elif event["type"] == "audio-stop":
            turn.mark("audio-stop")
            await hat.send_json({"type": "played"})
        elif event["type"] == "status":
            if event["state"] == "thinking" or (turn.times and event["heard"]):
                turn.mark("spoken")  # the recording has more sound than the turn took
            for name in ("heard", "reply", "error"):
                if event[name]:
                    turn.mark(name)
                    setattr(turn, name, event[name])
            if event["state"] not in ("idle", "listening"):
                turn.mark(event["state"])
            elif turn.times:
                return
