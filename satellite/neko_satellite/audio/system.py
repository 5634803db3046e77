"""The machine's own sound cards, through PortAudio."""

# sounddevice and soxr have no type annotations.
# mypy: disable-error-code="no-untyped-call"

import asyncio
import re
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

import numpy as np
import sounddevice
import soxr

from ..errors import MicrophoneError, SpeakerError
from .base import MICROPHONE, Format
from .echo_tap import Tap
from .sound_cards import Device, choose_device
from .voice_detection import BLOCK_S

DEVICE_TIMEOUT_S = 5.0
# A sound server holds more than PortAudio reports, and closing the stream discards it.
TAIL_S = 0.2
CAPTURE_LATENCY_S = 0.1
# The Whisplay runs both directions from one clock, at this rate.
PREFERRED_RATE = 48_000
_DEVICE_ERRORS = (sounddevice.PortAudioError, ValueError, TimeoutError)


class _Buffer:
    """Sound that the event loop writes and PortAudio's thread reads."""

    def __init__(self, on_empty: Callable[[], object]) -> None:
        self._on_empty = on_empty
        self._lock = threading.Lock()
        self._sound = bytearray()
        self._complete = False
        self._tap: Tap | None = None

    def tap(self, tap: Tap) -> None:
        """Copy to a tap all that is played from now on."""
        with self._lock:
            self._tap = tap

    def add(self, pcm: bytes) -> None:
        with self._lock:
            self._sound += pcm

    def complete(self) -> int:
        """Note that no more is coming, and return how many bytes are left."""
        with self._lock:
            self._complete = True
            return len(self._sound)

    def fill(self, out: Any, *_: object) -> None:
        with self._lock:
            pcm = bytes(self._sound[: len(out)])
            del self._sound[: len(out)]
            if self._complete and not pcm:
                self._complete = False
                self._on_empty()
            # A gap between two sentences is played as silence.
            out[:] = pcm = pcm.ljust(len(out), b"\0")
            if self._tap:
                self._tap.write(pcm)


class _Resampler:
    def __init__(self, source: Format, rate: float) -> None:
        self._channels = source.channels
        self._stream = soxr.ResampleStream(source.rate, rate, source.channels, "int16")

    def convert(self, pcm: bytes, *, last: bool = False) -> bytes:
        samples = np.frombuffer(pcm, "<i2").reshape(-1, self._channels)
        return bytes(self._stream.resample_chunk(samples, last).tobytes())


class SoundSystem:
    """Opens a device only while it is in use, at a rate that it takes."""

    latency = 0.06

    def __init__(self, microphone: Device, speaker: Device, *, whisplay: bool) -> None:
        self._wanted = {"input": microphone, "output": speaker}
        self._whisplay = whisplay
        self._streams = 0
        self.on_playback: Callable[[Tap], None] | None = None
        """Is given what each playback puts out."""
        # Opening and closing block. One thread keeps them in order even when a reply is cut.
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sound")

    async def responds(self) -> None:
        """Return, unless a driver has hung."""
        await asyncio.wrap_future(self._thread.submit(lambda: None))

    def names(self) -> list[str]:
        """Return the name of each device that is free."""
        return [each["name"] for each in sounddevice.query_devices()]

    def find(self, kind: str) -> dict[str, Any]:
        """Return the "input" or "output" device. Raises `ValueError`."""
        try:
            index = choose_device(
                sounddevice.query_devices(), kind, self._wanted[kind], self._whisplay
            )
            return dict(sounddevice.query_devices(index, kind))
        except sounddevice.PortAudioError as err:
            raise ValueError(f"there is no {kind} device") from err

    @asynccontextmanager
    async def capture(self, hear: Callable[[bytes], None]) -> AsyncIterator[None]:
        """Give `hear` the microphone's sound for the length of the block."""
        loop = asyncio.get_running_loop()
        resampler: _Resampler | None = None

        def deliver(pcm: bytes) -> None:
            if resampler:
                hear(resampler.convert(pcm))

        def captured(pcm: Any, *_: object) -> None:
            loop.call_soon_threadsafe(deliver, bytes(pcm))

        try:
            async with self._stream("input", MICROPHONE.channels, captured) as stream:
                resampler = _Resampler(Format(int(stream.samplerate), 1), MICROPHONE.rate)
                yield
        except _DEVICE_ERRORS as err:
            raise MicrophoneError(f"Cannot open the microphone: {_reason(err)}") from err
        finally:
            resampler = None

    async def play(self, form: Format, chunks: AsyncIterator[bytes]) -> None:
        """Return once the last chunk has been heard. Cancelling silences it."""
        loop = asyncio.get_running_loop()
        empty = asyncio.Event()
        buffer = _Buffer(lambda: loop.call_soon_threadsafe(empty.set))
        tap = None
        try:
            async with self._stream("output", form.channels, buffer.fill) as stream:
                if self.on_playback:
                    buffer.tap(tap := Tap(Format(int(stream.samplerate), form.channels)))
                    self.on_playback(tap)
                resampler = _Resampler(form, stream.samplerate)
                async for pcm in chunks:
                    buffer.add(resampler.convert(pcm))
                buffer.add(resampler.convert(b"", last=True))
                left = Format(stream.samplerate, form.channels).seconds(buffer.complete())
                async with asyncio.timeout(left + DEVICE_TIMEOUT_S):
                    await empty.wait()
                await asyncio.sleep(stream.latency + TAIL_S)
        except _DEVICE_ERRORS as err:
            raise SpeakerError(f"Cannot play on the speaker: {_reason(err)}") from err
        finally:
            if tap:
                tap.closed = True

    @asynccontextmanager
    async def _stream(
        self, kind: str, channels: int, callback: Callable[..., None]
    ) -> AsyncIterator[Any]:
        opening = self._thread.submit(self._open, kind, channels, callback)
        try:
            async with asyncio.timeout(DEVICE_TIMEOUT_S):
                stream = await asyncio.wrap_future(opening)
            yield stream
        finally:
            self._thread.submit(self._close, opening)

    def _open(self, kind: str, channels: int, callback: Callable[..., None]) -> Any:
        capturing = kind == "input"
        if capturing and not self._streams:
            # PortAudio lists the devices only as it starts, and one may have been plugged in.
            sounddevice._terminate()
            sounddevice._initialize()
        device = self.find(kind)
        shape = {"device": device["index"], "channels": channels, "dtype": "int16"}
        check = sounddevice.check_input_settings if capturing else sounddevice.check_output_settings
        try:
            check(**shape, samplerate=(rate := PREFERRED_RATE))
        except sounddevice.PortAudioError:
            rate = int(device["default_samplerate"])
        stream = (sounddevice.RawInputStream if capturing else sounddevice.RawOutputStream)(
            **shape,
            samplerate=rate,
            blocksize=int(rate * BLOCK_S) if capturing else 0,
            latency=CAPTURE_LATENCY_S if capturing else self.latency,
            callback=callback,
        )
        try:
            stream.start()
        except sounddevice.PortAudioError:
            stream.close()
            raise
        self._streams += 1
        return stream

    def _close(self, opening: Future[Any]) -> None:
        if not opening.cancelled() and opening.exception() is None:
            self._streams -= 1
            opening.result().close()


def _reason(err: Exception) -> str:
    return re.sub(r"\s+", " ", str(err)) or "it does not respond"
