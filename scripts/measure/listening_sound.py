"""A private PulseAudio with null sinks. The satellite's tests use it too, on Python 3.11."""

import asyncio
import os
import shutil
import signal
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from ctypes.util import find_library
from pathlib import Path
from typing import Any

import numpy as np

TIMEOUT_S = 30
PLUGIN = next(Path("/usr/lib").glob("*/alsa-lib/libasound_module_pcm_pulse.so"), None)
AVAILABLE = bool(PLUGIN and shutil.which("pulseaudio") and find_library("portaudio"))
NEEDS = "pulseaudio, libportaudio2 and libasound2-plugins"
DEVICES = ("--microphone", "room", "--speaker", "loudspeaker")

_RAW = ("--raw", "--format=s16le", "--rate=16000")
# The only devices that ALSA offers, so nothing touches the machine's own. PortAudio 19.6 aborts
# unless one is called `default`. `bluealsa` takes the arguments that BlueALSA's does.
_ALSA = f"""
pcm_type.pulse {{ lib "{PLUGIN}" }}
pcm.default {{ type null }}
pcm.room {{ type pulse; device "room.monitor" }}
pcm.loudspeaker {{ type pulse; device "loudspeaker" }}
pcm.bluealsa {{
    @args [ DEV PROFILE ]
    @args.DEV.type string
    @args.PROFILE.type string
    type pulse; device "bluetooth"
}}
"""


def fan(seconds: float, level: float = 1500) -> bytes:
    """Return a motor's hum and a rush of air that is strongest where speech is, at 16 kHz."""
    size = int(16_000 * seconds)
    spectrum = np.fft.rfft(np.random.default_rng(2).normal(size=size))
    air = np.fft.irfft(spectrum / np.hypot(1, np.fft.rfftfreq(size, 1 / 16_000) / 400), size)
    hum = sum(np.sin(2 * np.pi * 100 * n * np.arange(size) / 16_000) / n for n in (1, 2, 3))
    return bytes(((air / air.std() + hum / 2) * level).astype("<i2").tobytes())


class SoundServer:
    """The microphone hears the sink `room`; the speaker plays into the sink `loudspeaker`."""

    def __init__(self, folder: Path) -> None:
        (folder / "alsa.conf").write_text(_ALSA)
        self.environment = {
            **dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"), str(folder)),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "PULSE_SERVER": f"unix:{folder}/socket",
            "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
        }
        self._socket = folder / "socket"
        self._processes: list[Process] = []

    async def start(self) -> None:
        """Start the server, and wait until it answers."""
        await self._run(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--realtime=no", "--disable-shm"),
            "--use-pid-file=no",
            "--load=module-null-sink sink_name=room norewinds=1",
            "--load=module-null-sink sink_name=loudspeaker norewinds=1",
            f"--load=module-native-protocol-unix socket={self._socket} auth-anonymous=1",
        )
        async with asyncio.timeout(TIMEOUT_S):
            while not await self.control("stat"):
                pass

    async def stop(self) -> None:
        """Stop the server, which to the satellite is like pulling out its devices."""
        while self._processes:
            if (process := self._processes.pop()).returncode is None:
                process.kill()
            await process.communicate()

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Make the server answer nothing, like a driver that has hung."""
        self._processes[0].send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._processes[0].send_signal(signal.SIGCONT)

    async def control(self, *arguments: str) -> str:
        """Return what `pactl` prints."""
        pactl = await self._run("pactl", *arguments, stdout=PIPE)
        return (await asyncio.wait_for(pactl.communicate(), TIMEOUT_S))[0].decode()

    async def say(self, pcm: bytes, channels: int = 1, buffer_ms: int = 20) -> None:
        """Play 16 kHz sound in the room, to its end."""
        shape = (f"--channels={channels}", f"--latency-msec={buffer_ms}")
        player = await self._run("pacat", "--device=room", *_RAW, *shape, stdin=PIPE)
        await asyncio.wait_for(player.communicate(pcm), len(pcm) / 32_000 + TIMEOUT_S)

    async def record(self, sink: str = "loudspeaker", channels: int = 1) -> asyncio.StreamReader:
        """Return what a sink plays from now on, at 16 kHz."""
        shape = (f"--channels={channels}", "--latency-msec=20")
        recorder = await self._run("parec", f"--device={sink}.monitor", *_RAW, *shape, stdout=PIPE)
        assert recorder.stdout
        await asyncio.wait_for(recorder.stdout.readexactly(2 * channels), TIMEOUT_S)
        return recorder.stdout

    async def _run(self, *command: str, **pipes: Any) -> Process:
        environment = os.environ | self.environment
        process = await asyncio.create_subprocess_exec(
            *command, env=environment, stderr=DEVNULL, **pipes
        )
        self._processes.append(process)
        return process


@asynccontextmanager
async def sound_server() -> AsyncIterator[SoundServer]:
    """Yield one that is running."""
    # A Unix socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        server = SoundServer(Path(folder))
        try:
            await server.start()
            yield server
        finally:
            await server.stop()
