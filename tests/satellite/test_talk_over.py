"""Speech while the cat speaks, through the virtual HAT, whose browser cancels the echo."""

import asyncio

import pytest
from wyoming.tts import Synthesize

from neko_satellite import talk_over
from tests.satellite.peers import announce, audio, names, neko_event, sound_in
from tests.satellite.sounds import silence, speech, tone

INTERJECTION = ["neko.interjection", "audio-stop"]
TALK = "続いては全国のお天気です"


@pytest.fixture
async def peers(bench):
    await bench.start("--mode", "attentive")
    return await bench.ready(neko=True, interjections=True)


async def speaks(home, page, *more, seconds=60):
    page.messages.clear()
    await home.send(announce(), Synthesize("吾輩は猫である。"), *more, *audio(tone(seconds)))
    await page.gets("audio-stop")
    await asyncio.sleep(0.15)  # the browser's latency
    page.messages.clear()


async def interjects(home, page, text="ストップ"):
    """Return the events that it causes."""
    await page.say(silence(0.6) + speech(text) + silence(0.7))
    return await home.drain()


async def judge(home, page, events, verdict):
    """Return the events that follow a verdict."""
    number = events[0].data["data"]["interjection"]
    await home.send(neko_event("verdict", interjection=number, verdict=verdict))
    after = await home.drain()
    await page.drain()
    return after


async def test_a_voice_pauses_it_and_the_verdict_ends_the_reply_or_lets_it_go_on(home, page):
    await speaks(home, page)
    events = await interjects(home, page, "昨日の試合はすごかったね")
    assert (names(events), page.messages[0]) == (INTERJECTION, "audio-cancel")
    page.sound = b""
    assert await judge(home, page, events, "other") == []
    await page.gets("audio-stop")
    assert tone(60).endswith(page.sound)
    assert len(page.sound) > len(tone(30))

    await home.send(neko_event("ring", ringing=True))
    events = await interjects(home, page)
    assert names(await judge(home, page, events, "stop")) == ["played"]
    assert (page.status["state"], home.report["ringing"]) == ("listening", False)


async def test_a_request_becomes_a_turn_with_all_of_its_sound(home, page):
    await speaks(home, page)
    events = await interjects(home, page, "ねこ、電気を消して")
    turn = await judge(home, page, events, "request")
    assert names(turn)[:3] == ["played", "run-pipeline", "audio-start"]
    assert sound_in(turn).startswith(sound_in(events))
    assert speech("ねこ、電気を消して") in sound_in(turn)


async def test_with_no_verdict_the_reply_goes_on(home, page, monkeypatch):
    await speaks(home, page)
    await interjects(home, page)
    monkeypatch.setattr(talk_over, "VERDICT_TIMEOUT_S", 0)
    await page.gets("audio-stop")
    assert page.messages == ["audio-cancel", "audio-start", "audio-stop"]


async def test_a_reply_is_put_off_only_so_long(home, page, monkeypatch):
    monkeypatch.setattr(talk_over, "PATIENCE_S", talk_over.REPEATED_S + 0.1)
    await speaks(home, page)
    await interjects(home, page)
    await page.gets("audio-stop")
    assert page.messages == ["audio-cancel", "audio-start", "audio-stop"]


async def test_it_waits_for_a_slow_verdict_unless_the_talk_goes_on(home, page):
    await speaks(home, page)
    await interjects(home, page)
    await page.say(silence(10))
    assert page.messages == ["audio-cancel"]
    await page.say(speech(TALK) * 3)
    await page.gets("audio-stop")


async def test_a_second_stop_outlasts_the_wait_for_a_verdict(home, page):
    await speaks(home, page)
    events = await interjects(home, page)
    await page.say(speech("ストップ") + silence(8))
    assert names(await judge(home, page, events, "other")) == INTERJECTION


async def test_it_stops_listening_if_it_may_hear_itself_and_starts_again_by_itself(home, page):
    await speaks(home, page)
    for _ in range(2):
        await judge(home, page, await interjects(home, page, "猫"), "echo")
    await page.gets("audio-stop")
    assert await interjects(home, page) == []
    await asyncio.sleep(0.15)
    await page.say(silence(5))
    assert names(await interjects(home, page)) == INTERJECTION


async def test_endless_talk_pauses_it_only_twice_but_a_lone_word_still_does(home, page):
    await speaks(home, page)
    for _ in range(4):
        await judge(home, page, await interjects(home, page, TALK), "other")
    assert page.messages.count("audio-cancel") == 2
    await interjects(home, page)
    assert page.messages.count("audio-cancel") == 3


async def over_the_end(home, page, *more):
    """Return the events for a 「はい」 over the end of a reply, of which none may come earlier."""
    await speaks(home, page)
    await page.say(silence(1.6))
    await speaks(home, page, *more, seconds=0.2)
    await page.say(silence(0.2) + speech("はい"))
    assert await home.drain() == []
    await page.command("played")
    await page.say(silence(1.2))
    events = await home.until("audio-stop")
    assert (names(events), events[0].data["data"]["at_end"]) == (INTERJECTION, True)
    return events


@pytest.mark.parametrize("mode", ["attentive", "button"])
async def test_an_answer_over_the_end_of_a_question_is_heard_whole(home, page, mode):
    await home.send(neko_event("set", mode=mode))
    asked = await over_the_end(home, page, neko_event("listen"))
    events = await judge(home, page, asked, "answer")
    assert names(events) == ["played", "run-pipeline", "audio-start", "audio-stop"]
    assert events[1].data["neko"]["cue"] == "answer"
    assert speech("はい") in sound_in(events)


async def test_its_own_last_word_is_no_answer_and_it_still_waits_for_one(home, page):
    asked = await over_the_end(home, page, neko_event("listen"))
    await home.send(neko_event("verdict", interjection=1, verdict="echo"))
    assert asked[0].data["data"]["saying"] == "吾輩は猫である。"
    assert names(await home.until("played")) == ["played"]
    events = await interjects(home, page, "はい")
    assert events[0].data["neko"]["cue"] == "answer"


async def test_speech_over_the_end_of_a_reply_does_not_hush_it(home, page):
    await over_the_end(home, page)
    await home.send(neko_event("verdict", interjection=1, verdict="answer"))
    events = await home.until("audio-stop")
    assert names(events) == ["played", "run-pipeline", "audio-start", "audio-stop"]
    assert speech("はい") in sound_in(events)


@pytest.mark.parametrize("choice", [{"muted": True}, {"mode": "button"}])
async def test_no_more_sound_leaves_once_it_is_made_private(home, page, choice):
    await speaks(home, page)
    await page.say(silence(0.6) + speech("ストップ"))
    await home.send(neko_event("set", **choice))
    assert names(await home.drain()) == ["neko.interjection"]
    assert await interjects(home, page) == []


@pytest.mark.parametrize("choice", [{"muted": True}, {"mode": "button"}, {"mode": "wake_word"}])
async def test_no_sound_leaves_in_the_private_modes(home, page, choice):
    await home.send(neko_event("set", **choice))
    await speaks(home, page, neko_event("listen"))
    assert await interjects(home, page) == []
    assert page.status["state"] == "speaking"


@pytest.mark.parametrize("mode", ["attentive", "wake_word"])
async def test_the_wake_word_interrupts_it(home, page, mode):
    await home.send(neko_event("set", mode=mode))
    await speaks(home, page)
    events = await interjects(home, page, "オッケーナブー")
    assert names(events)[-3:] == ["played", "run-pipeline", "audio-start"]
    assert [e.data["neko"]["cue"] for e in events if e.type == "run-pipeline"] == ["wake_word"]
