"""Speech out: a real Open JTalk, and VOICEVOX at its wire."""

import asyncio
import io
import os
import shutil
import wave
from contextlib import asynccontextmanager

import numpy as np
import pytest
from aiohttp import web

from devkit.ports import free_port
from neko_engine.tts.cache import MAX_CHARACTERS, PhraseCache
from tests.engine.fakes import Voicevox
from tests.engine.harness import NO_CHAT, error_of, running, until

TEXT = "吾輩は猫である。"


@pytest.fixture
def voicevox(monkeypatch):
    monkeypatch.setattr("neko_engine.tts.voicevox.POLL_INTERVAL_S", 0.05)
    return Voicevox()


@pytest.fixture
async def client(tmp_path):
    async with running(tmp_path, chat=NO_CHAT) as client:
        await client.wait("tts")
        yield client


@asynccontextmanager
async def with_voicevox(folder, voicevox, **tts):
    async with (
        voicevox.serve(0) as url,
        running(folder, chat=NO_CHAT, tts={"voicevox_url": f"{url}/", **tts}) as client,
    ):
        # Open JTalk loads on its own, and health shows only the voice in use.
        await until(lambda: client.engine.tts._openjtalk.status.state == "ready")
        await until(lambda: client.engine.tts.voices()["voices"])
        yield client


async def samples(client, text=TEXT, **options):
    response = await client.speak(text, response_format="pcm", **options)
    assert response.status == 200, await response.text()
    return np.frombuffer(await response.read(), "<i2")


def speaker(response):
    return response.headers["X-Neko-Voice"], response.headers["X-Neko-Fallback"]


async def test_open_jtalk_gives_16_bit_mono_at_24_khz(client):
    response = await client.speak(TEXT, model="tts-1", voice="alloy")
    assert (response.content_type, speaker(response)) == ("audio/wav", ("openjtalk", "false"))
    with wave.open(io.BytesIO(await response.read())) as wav:
        assert wav.getparams()[:3] == (1, 2, 24_000)
        frames = wav.readframes(wav.getnframes())
    sound = await samples(client)
    assert sound.tobytes() == frames
    assert 1 < len(sound) / 24_000 < 3
    assert abs(sound[: 24_000 // 5]).max() > 1000, "the voice starts at once"
    assert "Mei" in (await client.health("tts"))["credit"]


async def test_speed_changes_the_length(client):
    slow, usual, fast = [len(await samples(client, speed=speed)) for speed in (0.5, None, 2)]
    assert slow > 1.5 * usual > 2 * fast


async def test_text_with_nothing_to_say_is_silence(client):
    for text in ("", "……", "\0\n", "\ud83d"):
        assert not (await samples(client, text)).any()
    assert len(await samples(client, "\0" + TEXT)) == len(await samples(client))


async def test_bad_requests_name_the_field(client):
    for options in (
        {"speed": 9},
        {"speed": "fast"},
        {"response_format": "mp3"},
        {"voice": []},
        {"input": "あ" * 501},
        {"input": "9999億、" * 80},
        {"input": None},
    ):
        response = await client.speak(TEXT, **options)
        assert await error_of(response) == (400, "invalid_value")
        assert (await response.json())["error"]["message"].startswith(*options)


async def test_the_voice_file_is_a_setting(tmp_path):
    import pyopenjtalk  # after the engine, which turns off the telemetry of what this loads

    shutil.copy(os.fsdecode(pyopenjtalk.DEFAULT_HTS_VOICE), tmp_path / "猫.htsvoice")
    async with running(tmp_path, chat=NO_CHAT, tts={"openjtalk_voice": "猫.htsvoice"}) as client:
        assert (await client.wait("tts"))["credit"] == "Open JTalk: 猫"
        assert (await samples(client)).any()


async def test_a_file_that_is_no_voice_is_named(tmp_path):
    (tmp_path / "voice.zip").write_bytes(b"PK\3\4")
    async with running(tmp_path, chat=NO_CHAT, tts={"openjtalk_voice": "voice.zip"}) as client:
        assert "openjtalk_voice" in (await client.wait("tts", state="missing"))["reason"]
        assert await error_of(await client.speak(TEXT)) == (503, "missing")


async def test_zundamon_speaks_by_default_and_is_credited(tmp_path, voicevox):
    async with with_voicevox(tmp_path, voicevox, speed=1.2) as client:
        health = await client.wait("tts", backend="voicevox")
        assert (health["fallback"], health["credit"]) == (False, "VOICEVOX:ずんだもん")
        assert speaker(await client.speak(TEXT)) == ("voicevox", "false")
        assert set(await samples(client)) == {3}
        assert await (await client.http.get("/v1/audio/voices")).json() == {
            "voices": [
                {"id": "2", "name": "四国めたん/ノーマル"},
                {"id": "3", "name": "ずんだもん/ノーマル"},
                {"id": "1", "name": "ずんだもん/あまあま"},
            ],
            "default": "3",
            "speed": 1.2,
        }
    assert voicevox.initialized == [3]
    assert [(query["kana"], query["speedScale"]) for query in voicevox.syntheses] == [(TEXT, 1.2)]


async def test_a_style_is_chosen_by_id_or_name(tmp_path, voicevox):
    async with with_voicevox(tmp_path, voicevox, style=2) as client:
        assert (await client.wait("tts", backend="voicevox"))["credit"] == "VOICEVOX:四国めたん"
        for voice, style in ((None, 2), (1, 1), ("３", 3), ("ずんだもん ／ あまあま", 1)):
            assert set(await samples(client, voice=voice)) == {style}
        assert await error_of(await client.speak(TEXT, voice="alloy")) == (400, "invalid_value")


async def test_an_unknown_style_is_named_and_open_jtalk_speaks(tmp_path, voicevox):
    async with with_voicevox(tmp_path, voicevox, style="たま") as client:
        await client.wait("tts", state="ready", reason="tts.style: VOICEVOX has no たま")
        assert speaker(await client.speak(TEXT)) == ("openjtalk", "true")


async def test_the_real_voice_returns_by_itself_and_never_with_fallback_audio(tmp_path, voicevox):
    port = free_port()
    tts = {"voicevox_url": f"http://127.0.0.1:{port}"}
    async with running(tmp_path, chat=NO_CHAT, tts=tts) as client:
        for text in (TEXT, "何か用か。"):
            await client.wait("tts", state="ready", backend="openjtalk", fallback=True)
            assert speaker(await client.speak(text)) == ("openjtalk", "true")
            async with voicevox.serve(port):
                await client.wait("tts", backend="voicevox", fallback=False)
                assert set(await samples(client, text)) == {3}


async def refuse(request):
    raise web.HTTPInternalServerError


async def babble(request):
    return web.Response(text="not audio")


async def hang(request):
    await asyncio.Future()


@pytest.mark.parametrize("failure", [refuse, babble, hang])
async def test_a_failed_synthesis_falls_back_without_logging_the_words(
    tmp_path, voicevox, failure, monkeypatch, caplog
):
    async with with_voicevox(tmp_path, voicevox) as client:
        await client.wait("tts", backend="voicevox")
        with monkeypatch.context() as patch:
            patch.setattr("neko_engine.tts.voicevox.SYNTHESIS_TIMEOUT_S", 0.5)
            patch.setattr("neko_engine.tts.voicevox.SYNTHESIS_TIMEOUT_S_PER_CHARACTER", 0)
            patch.setattr(voicevox, "failure", failure)
            assert speaker(await client.speak("secret")) == ("openjtalk", "true")
        await client.wait("tts", backend="voicevox")
        assert set(await samples(client, "secret")) == {3}
    assert "Open JTalk speaks instead" in caplog.text
    assert "secret" not in caplog.text


async def test_the_cache_forgets_what_has_gone_unsaid_longest_and_keeps_nothing_long():
    cache, spoken = PhraseCache(max_bytes=400), []
    long = "長" * (MAX_CHARACTERS + 1)
    for text in ("a", "b", "a", "c", long, long, "a", "b"):

        async def speak(text=text):
            spoken.append(text)
            return np.zeros(100, np.int16)

        await cache.get("voice", text, 1.0, speak)
    assert spoken == ["a", "b", "c", long, long, "b"]
