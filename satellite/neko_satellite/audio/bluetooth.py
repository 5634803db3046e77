"""A Bluetooth speaker, through BlueALSA. PortAudio cannot see a device that comes and goes."""

import asyncio
import logging
import time
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator
from contextlib import suppress

from ..errors import StartupError
from .base import Format, Speaker

_LOGGER = logging.getLogger(__name__)

RECONNECT_S = 10.0
COMMAND_TIMEOUT_S = 30.0
STALL_S = 5.0
# On falling back, a word said twice is better than a word lost.
REPEAT_S = 1.5
# A speaker such as an Echo Dot is this far behind the sound that it has accepted. An estimate.
LATENCY_S = 0.4


class _Feed:
    """Passes a reply to a player, and keeps it in case that player fails."""

    def __init__(self, form: Format, player: asyncio.StreamWriter) -> None:
        self._form = form
        self._player = player
        self._sound = bytearray()
        self._ends_at = 0.0
        self._complete = False
        self._grew = asyncio.Event()

    @property
    def seconds_left(self) -> float:
        """How much of it has not been heard yet, by the clock."""
        return max(0.0, self._ends_at - time.monotonic())

    async def run(self, chunks: AsyncIterator[bytes]) -> None:
        async for pcm in chunks:
            self._sound += pcm
            self._ends_at = time.monotonic() + self.seconds_left + self._form.seconds(len(pcm))
            self._grew.set()
            if not self._player.is_closing():
                self._player.write(pcm)
        self._complete = True
        self._grew.set()
        self._player.close()

    async def rest(self) -> AsyncIterator[bytes]:
        """Yield what was not heard, and then what is still to come."""
        frames = int((self.seconds_left + REPEAT_S) * self._form.rate)
        given = max(0, len(self._sound) - frames * self._form.frame_bytes)
        while given < len(self._sound) or not self._complete:
            await self._grew.wait()
            self._grew.clear()
            pcm, given = bytes(self._sound[given:]), len(self._sound)
            yield pcm


class BluetoothSpeaker:
    """Plays on the speaker, and on `fallback` while it is away, even in mid-reply."""

    def __init__(self, address: str, fallback: Speaker) -> None:
        self._device = f"bluealsa:DEV={address},PROFILE=a2dp"
        self._fallback = fallback
        self.away = False

    @property
    def latency(self) -> float:
        """That of whichever played last."""
        return self._fallback.latency if self.away else LATENCY_S

    async def play(self, form: Format, chunks: AsyncIterator[bytes]) -> None:
        """Return once the last chunk has been heard. Cancelling silences it."""
        try:
            player = await asyncio.create_subprocess_exec(
                *("aplay", "--quiet", "--device", self._device, "--buffer-time=200000"),
                *("-t", "raw", "-f", "S16_LE", "-r", str(form.rate), "-c", str(form.channels)),
                stdin=PIPE,
                stderr=DEVNULL,
            )
        except OSError as err:
            await self._fall_back(f"{err}. Install alsa-utils", form, chunks)
            return
        assert player.stdin
        feed = _Feed(form, player.stdin)
        feeding, playing = asyncio.create_task(feed.run(chunks)), asyncio.create_task(player.wait())
        try:
            # It fails at once if the speaker is away, which must not wait for the next sentence.
            await asyncio.wait([feeding, playing], return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait([playing], timeout=feed.seconds_left + STALL_S)
            if player.returncode == 0:
                self.away = False
                await asyncio.sleep(LATENCY_S)
            else:
                await _end(player)
                await self._fall_back("it is away", form, feed.rest())
        finally:
            feeding.cancel()
            await _end(player)

    async def _fall_back(self, why: str, form: Format, chunks: AsyncIterator[bytes]) -> None:
        if not self.away:
            _LOGGER.warning("Playing without the Bluetooth speaker: %s", why)
        self.away = True
        await self._fallback.play(form, chunks)


async def _end(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()


async def bluetoothctl(*arguments: str) -> str:
    """Return what a command prints, or nothing if it hangs."""
    try:
        process = await asyncio.create_subprocess_exec(
            "bluetoothctl", *arguments, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL
        )
    except OSError as err:
        raise StartupError(f"Cannot run bluetoothctl: {err}. Install bluez") from err
    try:
        async with asyncio.timeout(COMMAND_TIMEOUT_S):
            return (await process.communicate())[0].decode(errors="replace")
    except TimeoutError:
        return ""
    finally:
        await _end(process)


async def keep_connected(address: str) -> None:
    """Pair with the speaker if need be, and connect whenever it is away, until cancelled."""
    was_connected = None
    while True:
        info = await bluetoothctl("info", address)
        connected = "Connected: yes" in info
        if connected != was_connected:
            _LOGGER.info("%s is %s", address, "connected" if connected else "away")
        was_connected = connected
        if not connected:
            await bluetoothctl("power", "on")
            if "Paired: yes" not in info:
                await bluetoothctl("pairable", "on")
                await bluetoothctl("--timeout", "10", "scan", "on")
                await bluetoothctl("--agent", "NoInputNoOutput", "pair", address)
                await bluetoothctl("pairable", "off")
                await bluetoothctl("trust", address)
            await bluetoothctl("connect", address)
        await asyncio.sleep(RECONNECT_S)
