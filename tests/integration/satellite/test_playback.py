"""WAV, as it streams to a satellite."""

from itertools import batched, repeat

import pytest
from homeassistant.exceptions import HomeAssistantError

from custom_components.neko.satellite.playback import async_send_wav
from tests.integration.fake_engine import wav


async def stream(pieces):
    for piece in pieces:
        yield bytes(piece)


@pytest.mark.parametrize("size", [1, 7, 45, 10_000])
async def test_the_sound_does_not_depend_on_how_the_stream_is_cut(size):
    pcm, events = bytes(range(240)) * 20, []
    pieces = batched(wav(pcm), size, strict=False)
    assert await async_send_wav(stream(pieces), events.append) == 0.1
    start, *chunks, stop = events
    assert (start.type, start.data["rate"], stop.type) == ("audio-start", 24000, "audio-stop")
    assert b"".join(chunk.payload for chunk in chunks) == pcm
    assert not any(len(chunk.payload) % 2 for chunk in chunks)


async def test_an_endless_stream_that_is_not_wav_is_given_up():
    events = []
    with pytest.raises(HomeAssistantError) as caught:
        await async_send_wav(stream(repeat(b"<html>" * 1000)), events.append)
    assert (caught.value.translation_key, events) == ("no_audio", [])
