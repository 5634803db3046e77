"""Who listens: miniature models on the real sherpa-onnx, and Whisper in their place."""

import asyncio
import gc
import logging
import os
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
from aiohttp import web

from devkit import models
from neko_engine import audio
from neko_engine.stt import self_test
from neko_engine.stt.reazonspeech import ReazonSpeech
from neko_engine.stt.sensevoice import SenseVoice
from neko_engine.stt.whisper import Whisper
from neko_engine.stt.whisper_model import LoadedWhisper
from tests.engine import miniature_recognizers as miniature
from tests.engine.command import is_gone, process
from tests.engine.fakes import serving
from tests.engine.harness import NO_CHAT, PATIENCE_S, children, error_of, recording, running, until
from tests.engine.miniature_recognizers import Line

# The self-test's sentences as a recogniser might spell them.
BY_SOUND = (
    "てれびをけして",
    "リビングの証明を付けて",
    "エアコンを二十六度にして下さい",
    "あしたの朝七時に寝室のカーテンをあけて",
)
HEATING = "暖房は消さないで"
WHISPER = "Systran/faster-whisper-small"


@pytest.fixture(scope="module")
def speech():
    return {text: asyncio.run(recording(text)) for text in (*self_test.SENTENCES, HEATING)}


@pytest.fixture
def good(tmp_path, speech):
    lines = [Line(speech[s], heard) for s, heard in zip(self_test.SENTENCES, BY_SOUND, strict=True)]
    heating = Line(speech[HEATING], "弾棒は消さないで", runner_up=HEATING)
    return miniature.reazonspeech(tmp_path / "good", [*lines, heating])


@pytest.fixture
def bad(tmp_path, speech):
    return miniature.reazonspeech(tmp_path / "bad", [Line(speech[HEATING], "ありがとう")])


@pytest.fixture
def television(speech):
    return speech[self_test.SENTENCES[0]]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def workers():
    return children("sherpa_worker.py")


def whispers_in_memory():
    return sum(type(each) is LoadedWhisper for each in gc.get_objects())


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def engine(folder, **stt):
    return running(folder, chat=NO_CHAT, stt=stt)


async def states(client):
    async with client.http.get("/v1/audio/recognizers") as response:
        return {each["name"]: each["state"] for each in (await response.json())["recognizers"]}


async def test_a_first_start_downloads_and_tests_it_and_the_next_does_neither(
    tmp_path, hub, good, television, caplog
):
    caplog.set_level(logging.INFO, "neko_engine")
    hub.repositories[ReazonSpeech.download.repository] = contents(good)
    hub.pause_at = 100
    async with engine(tmp_path) as client:
        await client.wait("stt", state="downloading", backend="reazonspeech")
        assert await error_of(await client.transcribe(television)) == (503, "downloading")
        hub.cut.set()
        assert (await client.wait("stt", state="ready", backend="reazonspeech"))["reason"] is None
        async with client.transcribe(television, model="whisper-1") as response:
            assert await response.json() == {"text": BY_SOUND[0], "alternatives": []}
        assert await client.hear(audio.to_wav(np.zeros(16_000, np.int16), 16_000)) == ""
    assert "passed its self-test, with 0% error" in caplog.text
    assert {request.match_info["revision"] for request in hub.listings} == {
        ReazonSpeech.download.revision
    }
    assert workers() == []

    caplog.clear()
    hub.listings.clear()
    async with engine(tmp_path) as client:
        await client.wait("stt", state="ready", backend="reazonspeech")
    assert "self-test" not in caplog.text
    assert hub.listings == []


async def test_a_model_that_fails_is_freed_and_whisper_listens(tmp_path, good, bad, television):
    stt = {"reazonspeech_model": good, "whisper_model": models.whisper()}
    async with engine(tmp_path, **stt) as client:
        await client.wait("stt", state="ready", backend="reazonspeech")
        assert (await states(client))["whisper"] == "idle"
    # The pass was of other files.
    shutil.copytree(bad, good, dirs_exist_ok=True)
    async with engine(tmp_path, **stt) as client:
        seen = set()

        async def settled():
            seen.add((health := await client.health("stt"))["state"])
            return health["state"] == "ready" and health

        health = await until(settled)
        assert seen == {"starting", "ready"}
        assert health["backend"] == "whisper"
        assert "failed its self-test" in health["reason"]
        assert workers() == []
        assert "テレビ" in await client.hear(television)
        assert await client.hear(television, recognizer="reazonspeech") == "ありがとう"


async def test_a_model_chosen_by_name_need_not_pass(tmp_path, bad, television):
    async with engine(tmp_path, backend="reazonspeech", reazonspeech_model=bad) as client:
        await client.wait("stt", state="ready", backend="reazonspeech")
        assert await client.hear(television) == "ありがとう"


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        pytest.param("joiner*", None, "has no joiner*.onnx", id="absent"),
        pytest.param("encoder*", b"<html>", "exited with 1", id="not a model"),
        pytest.param("tokens.txt", b"one too many 1", "exited with 255", id="the library exits"),
        pytest.param("tokens.txt", b"\xff 0", "utf-8", id="not text"),
    ],
)
async def test_a_damaged_folder_is_named_and_the_engine_goes_on(
    tmp_path, bad, file, content, cause
):
    (path,) = bad.glob(file)
    path.write_bytes(content) if content else path.unlink()
    async with engine(tmp_path, reazonspeech_model=bad, whisper_model=".") as client:
        reason = (await client.wait("stt", state="missing"))["reason"]
    assert f"stt.reazonspeech_model: {bad} cannot be used" in reason
    assert cause in reason


async def test_when_the_hub_refuses_it_whisper_is_on_its_way(tmp_path, hub):
    hub.repositories[WHISPER] = dict.fromkeys(
        ("model.bin", "config.json", "tokenizer.json", "vocabulary.txt"), b"0" * 1000
    )
    hub.pause_at = 100
    async with engine(tmp_path) as client:

        async def downloading():
            health = await client.health("stt")
            assert health["state"] != "missing"
            return health["state"] == "downloading" and health

        health = await until(downloading)
    assert health["backend"] == "whisper"
    assert "the hub refused reazon-research/reazonspeech-k2-v2: 403" in health["reason"]


async def test_whisper_listens_through_an_outage_and_is_then_let_go(tmp_path, hub, good):
    hub.repositories[ReazonSpeech.download.repository] = contents(good)
    hub.statuses = [503] * 1000
    before = whispers_in_memory()
    async with engine(tmp_path, whisper_model=models.whisper()) as client:
        health = await client.wait("stt", state="ready", backend="whisper")
        assert "will be tried again" in health["reason"]
        assert whispers_in_memory() == before + 1
        hub.statuses.clear()
        await client.wait("stt", state="ready", backend="reazonspeech", reason=None)
        await until(lambda: whispers_in_memory() == before)


async def test_a_hub_that_never_answers_does_not_hold_up_the_start(tmp_path, monkeypatch):
    async def hang(request):
        await asyncio.Future()

    monkeypatch.setattr("neko_engine.stt.speech_to_text.DOWNLOAD_WAIT_S", 0.1)
    async with serving([web.get("/{path:.*}", hang)]) as url:
        monkeypatch.setenv("HF_ENDPOINT", url)
        async with engine(tmp_path, whisper_model=models.whisper()) as client:
            health = await client.wait("stt", state="ready", backend="whisper")
    assert health["reason"] == "reazonspeech is starting"


async def test_whisper_is_loaded_for_another_language_and_let_go(
    tmp_path, good, television, monkeypatch
):
    async def transcribe(whisper, speech, language, hint):
        return [language, "", "寝室、照明、窓", "other", language]

    monkeypatch.setattr("neko_engine.stt.speech_to_text.KEEP_FOR_LANGUAGE_S", 2)
    monkeypatch.setattr(Whisper, "transcribe", transcribe)
    before = whispers_in_memory()
    async with engine(tmp_path, reazonspeech_model=good, whisper_model=models.whisper()) as client:
        await client.wait("stt")
        assert whispers_in_memory() == before
        async with client.transcribe(television, language="en-GB", prompt="寝室、照明、窓") as sent:
            assert await sent.json() == {"text": "en", "alternatives": ["other"]}
        health = await client.health("stt")
        assert (health["backend"], health["state"]) == ("reazonspeech", "ready")
        assert health["reason"] == "whisper, for languages other than Japanese, is ready"
        assert await client.hear(television) == BY_SOUND[0]
        loaded = resident_mb()
        await client.wait("stt", reason=None)
        await until(lambda: resident_mb() < loaded - 150)
        assert await client.hear(television, language="de") == "de"


async def test_gemma_listens_only_by_choice(tmp_path, hub):
    async with running(tmp_path, chat={"model": models.miniature_gemma()}) as client:
        await client.wait("chat")
        assert (await client.wait("stt", state="missing"))["backend"] == "whisper"


async def test_the_hint_is_hotwords_whatever_else_it_holds(tmp_path, good, speech, caplog):
    caplog.set_level(logging.DEBUG, "neko_engine")
    odd = "魑魅魍魎、:x、#1、a/b、@ 、🐈、\0"
    filler = "、".join(f"第{number}倉庫" for number in range(200))
    async with engine(tmp_path, backend="reazonspeech", reazonspeech_model=good) as client:
        await client.wait("stt")
        for prompt, first_word in {
            "": "弾棒",
            "寝室、暖房": "暖房",
            odd: "弾棒",
            f"{odd}、暖房": "暖房",
            "💡暖房/2F": "暖房",
            "暖魑房": "弾棒",
            f"暖房、{filler}": "暖房",
            f"{filler}、暖房": "弾棒",
        }.items():
            heard = await client.hear(speech[HEATING], prompt=prompt)
            assert heard == f"{first_word}は消さないで", prompt
        # It is no prompt, so this is speech and not an echo.
        assert await client.hear(speech[HEATING], prompt="暖房、は、消さないで") == HEATING
    assert "Cannot find ID" not in caplog.text


async def test_hotwords_take_the_models_own_letters(tmp_path, television):
    folder = miniature.reazonspeech(tmp_path / "m", [Line(television, "［手部］", "［ｔｖ］")])
    async with engine(tmp_path, backend="reazonspeech", reazonspeech_model=folder) as client:
        await client.wait("stt")
        assert await client.hear(television) == "手部"
        assert await client.hear(television, prompt="TV") == "ｔｖ"


async def test_sensevoice_is_downloaded_and_its_tags_and_spaces_are_dropped(tmp_path, hub, speech):
    pieces = ("▁Fire", "▁TV", "▁を", "▁1", "1", "▁時", "に", "<|Laughter|>", "▁消し", "▁て", "。")
    first, second = (speech[text] for text in self_test.SENTENCES[1:3])
    folder = miniature.sensevoice(tmp_path / "m", [Line(first, pieces), Line(second, "。")])
    hub.repositories[SenseVoice.download.repository] = contents(folder)
    async with engine(tmp_path, backend="sensevoice") as client:
        await client.wait("stt", state="ready", backend="sensevoice")
        assert await client.hear(first, prompt="寝室") == "Fire TVを11時に消して。"
        assert await client.hear(second) == ""


async def test_a_recognizer_that_is_named_is_lent_and_never_downloaded(
    tmp_path, hub, good, television, monkeypatch
):
    monkeypatch.setattr("neko_engine.stt.speech_to_text.KEEP_BY_NAME_S", 0.1)
    other = miniature.sensevoice(tmp_path / "other", [Line(television, "消して")])
    async with engine(tmp_path, reazonspeech_model=good, sensevoice_model=other) as client:
        await client.wait("stt")
        own = workers()
        assert await client.hear(television, recognizer="reazonspeech") == BY_SOUND[0]
        assert workers() == own
        assert await client.hear(television, recognizer="sensevoice") == "消して"
        await until(lambda: workers() == own)
        assert (await states(client))["sensevoice"] == "idle"
        for fields, error in (
            ({"recognizer": "whisper"}, (503, "missing")),
            ({"recognizer": "gemma"}, (503, "missing")),
            ({"recognizer": "siri"}, (400, "invalid_value")),
            ({"recognizer": "sensevoice", "language": "de"}, (400, "invalid_value")),
        ):
            assert await error_of(await client.transcribe(television, **fields)) == error
    assert hub.listings == []


async def test_an_abandoned_answer_does_not_reach_the_next_request(
    tmp_path, good, speech, television, monkeypatch
):
    transcribe, handlers = ReazonSpeech.transcribe, []

    def noted_transcribe(*arguments):
        handlers.append(asyncio.current_task())
        return transcribe(*arguments)

    monkeypatch.setattr(ReazonSpeech, "transcribe", noted_transcribe)
    async with engine(tmp_path, backend="reazonspeech", reazonspeech_model=good) as client:
        await client.wait("stt")
        (worker,) = workers()
        os.kill(worker, signal.SIGSTOP)
        request = asyncio.create_task(client.hear(speech[HEATING]))
        await until(lambda: handlers)
        request.cancel()
        await until(handlers[0].done)
        os.kill(worker, signal.SIGCONT)
        assert await client.hear(television) == BY_SOUND[0]


async def test_a_process_that_hangs_is_replaced_and_one_that_keeps_dying_is_given_up(
    tmp_path, good, television, monkeypatch
):
    async with engine(tmp_path, reazonspeech_model=good, whisper_model=".") as client:

        async def successor(lost):
            await until(lambda: workers() not in ([], [lost]))
            await client.wait("stt")
            return workers()[0]

        worker = await successor(None)
        with monkeypatch.context() as patch:
            patch.setattr("neko_engine.stt.sherpa_process.DECODE_TIMEOUT_S", 0.2)
            os.kill(worker, signal.SIGSTOP)
            assert await error_of(await client.transcribe(television)) == (502, "upstream_error")
        worker = await successor(worker)
        assert await client.hear(television) == BY_SOUND[0]
        for _ in range(2):
            os.kill(worker, signal.SIGKILL)
            worker = await successor(worker)
        os.kill(worker, signal.SIGKILL)
        health = await client.wait("stt", backend="whisper")
        assert "exited with -9, 3 times in a row" in health["reason"]


async def test_its_process_never_outlives_the_engine(tmp_path, good, television):
    settings = f"chat: {{enabled: false}}\nstt: {{reazonspeech_model: {good}}}"
    (file := tmp_path / "engine.yaml").write_text(settings)
    async with process(tmp_path, "--config", file) as (child, client, _):
        await client.wait("stt")
        await client.hear(television, prompt="秘密")
        (worker,) = children("sherpa_worker.py", child.pid)
        child.kill()
        log = (await asyncio.wait_for(child.stderr.read(), PATIENCE_S)).decode()
    assert await until(lambda: is_gone(worker))
    assert "reazonspeech is ready" in log
    assert "秘密" not in log
    assert BY_SOUND[0] not in log
