"""The listening modes, follow-up answers, mute and volume."""

import json
import shutil

import numpy as np
import pytest
from wyoming.tts import Synthesize

from measure.listening_sound import fan
from neko_satellite.audio import wake_word
from neko_satellite.preferences import Preferences
from tests.satellite.peers import (
    announce,
    ask,
    audio,
    eventually,
    names,
    neko_event,
    sound_in,
    turn_end,
    turn_start,
)
from tests.satellite.sounds import silence, speech, tone, utterance

BUNDLED = wake_word.find_wake_words([], Preferences())["okay_nabu"].manifest


def nabu(text="オッケーナブー"):
    return silence(1) + speech(text) + silence(0.6)


@pytest.fixture
async def peers(bench):
    await bench.start(follow_up=2)
    return await bench.ready(neko=True)


async def set_preferences(home, **changes):
    await home.send(neko_event("set", **changes))
    await home.drain()
    assert changes.items() <= home.report.items()


async def cues(home):
    return [e.data["neko"]["cue"] for e in await home.drain() if e.type == "run-pipeline"]


@pytest.mark.parametrize(
    ("mode", "cue"),
    [
        *(("open", ["speech"]), ("attentive", ["overheard"]), ("name", ["overheard"])),
        *(("wake_word", []), ("button", [])),
    ],
)
async def test_the_mode_decides_whether_speech_leaves_the_satellite(home, page, mode, cue):
    await set_preferences(home, mode=mode)
    await page.say(utterance())
    assert await cues(home) == cue
    await page.command("button", pressed=True)
    assert await cues(home) == ["button"]


async def test_a_peer_that_cannot_check_the_name_is_sent_no_overheard_speech(bench):
    await bench.start("--mode", "name")
    home, page = await bench.ready()
    await page.say(utterance())
    assert await home.drain() == []


async def test_by_default_such_a_peer_gets_only_what_follows_the_wake_word(bench):
    bench.mode = []
    await bench.start()
    home, page = await bench.ready()
    await page.say(utterance())
    assert await home.drain() == []
    await page.say(nabu())
    assert await cues(home) == ["wake_word"]


async def test_what_is_said_while_talk_is_judged_is_sent_afterwards(home, page):
    await set_preferences(home, mode="attentive")
    turn = await ask(page, home)
    await page.say(speech("照明つけて") + silence(1.2))
    assert (page.status["state"], page.status["look"]) == ("thinking", "listening")
    await home.send(turn_start(turn), turn_end(turn))
    run, *rest = await home.until("audio-stop")
    assert 1.5 < run.data["neko"]["late"] < 2.5
    assert speech("照明つけて") in sound_in(rest)


async def test_after_the_wake_word_it_waits_for_the_request_and_sends_only_that(home, page):
    await set_preferences(home, mode="wake_word")
    await page.say(nabu() + silence(2) + speech() + silence(1.2))
    run, *rest = await home.until("audio-stop")
    assert run.data["neko"] == {"turn": 1, "cue": "wake_word", "wake_word": "Okay Nabu"}
    assert sound_in(rest).strip(b"\0") == speech().strip(b"\0")


async def test_a_wake_word_with_no_request_is_dropped(home, page):
    await set_preferences(home, mode="wake_word")
    await page.say(nabu() + silence(4.5))
    assert names(await home.drain()) == ["run-pipeline", "audio-start", "neko.cancel"]


async def test_sensitivity_decides_on_a_doubtful_wake_word(home, page):
    for sensitivity, woken in ((0, []), (100, ["wake_word"])):
        await set_preferences(home, mode="wake_word", sensitivity=sensitivity)
        await page.say(nabu("オーケーナブ"))
        assert await cues(home) == woken


async def test_the_wake_words_model_does_not_run_without_speech(home, page, monkeypatch):
    await set_preferences(home, mode="wake_word")
    given = []
    monkeypatch.setattr(wake_word.WakeWordDetector, "hears", lambda _, pcm: given.append(pcm))
    await page.say(fan(5))
    assert not given
    await page.say(speech())
    assert given


async def test_the_owners_model_is_offered_and_may_be_taken_away_again(bench, config, tmp_path):
    shutil.copy(BUNDLED.with_suffix(".tflite"), tmp_path / "own.tflite")
    manifest = json.loads(BUNDLED.read_text()) | {"wake_word": "ナブ", "model": "own.tflite"}
    (tmp_path / "own.json").write_text(json.dumps(manifest))
    await bench.start(*config('wake_word_models = ["own.json"]'))
    home, page = await bench.ready(neko=True)
    await set_preferences(home, mode="wake_word", wake_word="own")
    await page.say(nabu())
    assert (await home.next()).data["neko"]["wake_word"] == home.report["wake_words"]["own"]

    await eventually((tmp_path / "state/neko-satellite/preferences.json").exists)
    await bench.stop()
    await bench.start()
    home, _ = await bench.ready(neko=True)
    assert (home.report["mode"], home.report["wake_word"]) == ("wake_word", "okay_nabu")


async def test_a_question_opens_the_microphone_for_a_while(home, page):
    await set_preferences(home, mode="button")
    await home.send(announce(), Synthesize("おるか"), neko_event("listen"), *audio(tone(0.1)))
    await page.play()
    assert (page.status["expecting"], page.status["bubble"]) == (True, "おるか")
    await page.reaches(expecting=False)
    await page.say(utterance())
    assert await cues(home) == []

    page.messages.clear()
    await home.send(announce(), neko_event("listen"), *audio(tone(0.1)))
    await page.play()
    await page.say(utterance())
    assert await cues(home) == ["answer"]


async def test_muted_it_hears_nothing_but_the_button_still_hushes_it(home, page):
    await page.say(speech())
    await home.send(neko_event("set", muted=True))
    assert names(await home.drain())[-1] == "neko.cancel"
    await page.command("microphone", open=False)
    await page.command("microphone", open=True)
    await page.say(utterance())
    await home.send(announce(), *audio(tone(30)))
    await page.reaches(state="speaking")
    await page.command("button", pressed=True)
    await page.command("button", pressed=False)
    assert names(await home.drain()) == ["played"]
    assert (page.status["state"], page.messages[-1]) == ("idle", "audio-cancel")

    await set_preferences(home, muted=False)
    assert await ask(page, home) == 2


async def test_the_volume_scales_the_sound(home, page):
    await set_preferences(home, volume=50)
    await home.send(announce(), *audio(tone(0.1)))
    await page.play()
    assert np.frombuffer(page.sound, "<i2").max() == pytest.approx(3000, abs=2)


async def test_preferences_that_cannot_be_read_give_way_to_the_settings(bench, config, tmp_path):
    (tmp_path / "state/neko-satellite").mkdir(parents=True)
    (tmp_path / "state/neko-satellite/preferences.json").write_text('{"volume": "x')
    await bench.start(*config("volume = 30"))
    home, _ = await bench.ready(neko=True)
    assert home.report["volume"] == 30
