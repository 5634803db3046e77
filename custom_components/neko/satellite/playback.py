"""Sends audio to a satellite."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterable, Callable

from homeassistant.components import ffmpeg
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import Event

from ..const import DOMAIN
from ..server.wav import MAX_HEADER_BYTES, Format, Sound

CHUNK_FRAMES = 2048
MAX_MEDIA_S = 120


async def async_send_wav(wav: AsyncIterable[bytes], send: Callable[[Event], None]) -> float:
    """Pass on a WAV stream as it comes, and return its length in seconds."""
    shape: Format | None = None
    buffer, frames = b"", 0
    try:
        async for data in wav:
            buffer += data
            if shape is None:
                try:
                    sound = Sound.from_wav(buffer)
                except ValueError:
                    if len(buffer) > MAX_HEADER_BYTES:
                        break
                    continue
                shape, buffer = sound.format, sound.pcm
                send(AudioStart(shape.rate, shape.width, shape.channels).event())
            size = shape.width * shape.channels
            whole = len(buffer) // size * size
            for start in range(0, whole, CHUNK_FRAMES * size):
                pcm = buffer[start : min(whole, start + CHUNK_FRAMES * size)]
                send(AudioChunk(shape.rate, shape.width, shape.channels, pcm).event())
            buffer, frames = buffer[whole:], frames + whole // size
    finally:
        if shape:
            send(AudioStop().event())
    if shape is None:
        raise HomeAssistantError(translation_domain=DOMAIN, translation_key="no_audio")
    return frames / shape.rate


async def async_decode(hass: HomeAssistant, url: str) -> AsyncGenerator[bytes]:
    """Yield any media as a WAV stream."""
    process = await asyncio.create_subprocess_exec(
        ffmpeg.get_ffmpeg_manager(hass).binary,
        *(
            "-nostdin",
            "-i",
            url,
            "-t",
            str(MAX_MEDIA_S),
            "-ac",
            "1",
            "-ar",
            "24000",
            "-f",
            "wav",
            "-",
        ),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        while process.stdout and (data := await process.stdout.read(65536)):
            yield data
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
