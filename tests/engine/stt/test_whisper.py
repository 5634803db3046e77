"""Speech in, through a real Whisper."""

import asyncio
import io
import threading

import av
import numpy as np
import pytest
import pytest_asyncio

from devkit import models
from neko_engine import audio
from neko_engine.stt.whisper_model import LoadedWhisper
from tests.engine.harness import NO_CHAT, PATIENCE_S, error_of, recording, running, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

HOME = "リビング、寝室、エアコン、カーテン、リビングの照明、寝室の照明"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client(tmp_path_factory):
    stt = {"backend": "whisper", "whisper_model": models.whisper()}
    async with running(tmp_path_factory.mktemp("stt"), chat=NO_CHAT, stt=stt) as client:
        await client.wait("stt")
        yield client


def convert(wav, container, codec, rate):
    """Return the same sound in stereo, in another format."""
    file = io.BytesIO()
    with av.open(io.BytesIO(wav)) as source, av.open(file, "w", container) as target:
        stream = target.add_stream(codec, rate, layout="stereo")
        for frame in (*source.decode(audio=0), None):
            target.mux(stream.encode(frame))
    return file.getvalue()


async def test_the_homes_words_are_heard(client):
    speech = await recording("寝室の照明を消して", audio.HEARING_RATE)
    assert "寝室の照明を消して" in await client.hear(speech, language="ja", prompt=HOME)


@pytest.mark.parametrize(
    "form", [("wav", "pcm_f32le", 44_100), ("webm", "libopus", 48_000)], ids=lambda form: form[0]
)
async def test_other_rates_channels_and_containers(client, form):
    speech = convert(await recording("リビングの照明をつけて"), *form)
    assert "リビングの照明をつけて" in await client.hear(speech, language="ja_JP", prompt=HOME)


async def test_the_hint_read_back_is_dropped_and_one_name_is_kept(client):
    speech = await recording("リビング、寝室、エアコン、カーテン")
    assert "エアコン" in await client.hear(speech, prompt="寝室")
    assert await client.hear(speech, prompt=HOME) == ""
    assert "寝室" in await client.hear(await recording("寝室"), prompt=HOME)


@pytest.mark.parametrize(
    "samples",
    [np.zeros(0), np.zeros(32_000), np.random.default_rng(0).normal(0, 300, 32_000)],
    ids=["empty", "silence", "hiss"],
)
async def test_no_speech_is_no_text(client, samples):
    wav = audio.to_wav(samples.astype(np.int16), audio.HEARING_RATE)
    assert await client.hear(wav, prompt=HOME) == ""


async def test_a_hint_larger_than_whispers_context_still_works(client):
    hint = "、".join([HOME, *(f"第{number}倉庫" for number in range(500))])
    assert "照明" in await client.hear(await recording("寝室の照明を消して"), prompt=hint)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        pytest.param(b"", "is not WAV", id="empty"),
        pytest.param(b"<html>Not found</html>", "is not WAV", id="text"),
        pytest.param(audio.to_wav(np.zeros(31 * 8000, np.int16), 8000), "30 seconds", id="long"),
        pytest.param(audio.to_wav(np.zeros(100_000, np.int16), 1), "30 seconds", id="1 Hz"),
    ],
)
async def test_unusable_audio_is_refused_with_the_cause(client, file, cause):
    response = await client.transcribe(file)
    assert await error_of(response) == (400, "invalid_audio")
    assert cause in await response.text()


@pytest.mark.parametrize("language", ["Japanese", "jp"])
async def test_an_unknown_language_is_refused(client, language):
    response = await client.transcribe(await recording("おはよう"), language=language)
    assert await error_of(response) == (400, "invalid_value")


async def test_a_queued_recording_is_dropped_when_its_client_hangs_up(client, monkeypatch):
    stt, encode = client.engine.stt, LoadedWhisper.encode
    transcribe, release = stt.transcribe, threading.Event()
    handlers, encoded = [], set()

    def held_encode(model, speech, window_s):
        encoded.add(len(speech))
        release.wait(PATIENCE_S)
        return encode(model, speech, window_s)

    def noted_transcribe(*arguments):
        handlers.append(asyncio.current_task())
        return transcribe(*arguments)

    monkeypatch.setattr(LoadedWhisper, "encode", held_encode)
    monkeypatch.setattr(stt, "transcribe", noted_transcribe)
    wanted, unwanted = await recording("おやすみ"), await recording("リビングの照明をつけて")

    first = asyncio.create_task(client.hear(wanted))
    await until(lambda: encoded)
    second = asyncio.create_task(client.hear(unwanted))
    await until(lambda: len(handlers) == 2)
    second.cancel()
    await until(handlers[1].done)
    release.set()

    assert await first == await client.hear(wanted) != ""
    assert len(encoded) == 1
