"""Where an utterance starts and ends, by the real VAD on synthesised Japanese."""

import pytest
from wyoming.error import Error

from measure.listening_sound import fan
from neko_satellite.status import CUT_SHORT
from tests.satellite.peers import (
    announce,
    answer,
    ask,
    audio,
    names,
    sound_in,
    turn_end,
    turn_start,
)
from tests.satellite.sounds import mixed, noise, seconds, silence, speech, tone, utterance


async def test_speech_is_sent_whole_with_what_came_just_before_and_a_second_after(home, page):
    await page.say(utterance())
    run, start, *rest = await home.until("audio-stop")

    assert run.data.items() >= {"start_stage": "asr", "end_stage": "tts"}.items()
    assert run.data["neko"] == {"turn": 1, "cue": "speech", "wake_word": None}
    assert start.data.items() >= {"rate": 16_000, "width": 2, "channels": 1}.items()
    before, found, after = sound_in(rest).partition(speech())
    assert found
    assert 0.2 < seconds(before) < 0.5
    assert seconds(after) == pytest.approx(1, abs=0.25)


async def test_sound_is_sent_while_the_speaker_is_still_talking(home, page):
    await page.say(speech())
    events = await home.drain()
    assert names(events) == ["run-pipeline", "audio-start"]
    assert seconds(sound_in(events)) == pytest.approx(seconds(speech()), abs=0.04)


async def test_a_short_pause_does_not_end_the_utterance(home, page):
    both = speech() + silence(0.7) + speech("それからテレビを消して")
    await page.say(both + silence(1.5))
    assert both in (await home.utterance())[1]


@pytest.mark.parametrize(
    "sound", [silence(3), noise(5), tone(3, rate=16_000)], ids=["silence", "noise", "beep"]
)
async def test_other_sounds_start_nothing(home, page, sound):
    await page.say(sound)
    assert await home.drain() == []
    assert page.status["state"] == "listening"


@pytest.mark.parametrize("level", [500, 2000], ids=["soft", "loud"])
async def test_over_a_fan_speech_ends_a_second_after_the_speaker_does(home, page, level):
    words = silence(8) + speech() + silence(4)
    room = mixed(words, fan(seconds(words) + 1, level)[: len(words)])
    await page.say(room)
    _, sound = await home.utterance()
    ended_at = seconds(room[: room.index(sound)] + sound)
    assert ended_at - 8 - seconds(speech()) == pytest.approx(1, abs=0.25)
    assert seconds(room[: room.index(sound)]) < 8


async def test_a_tap_that_hushes_the_cat_does_not_submit_its_echo(home, page):
    await home.send(announce(), *audio(tone(30)))
    await page.reaches(state="speaking")
    await page.command("button", pressed=True)
    await page.say(speech()[:6000])
    await page.command("button", pressed=False)
    await page.say(speech()[6000:12_000] + silence(1))
    assert names(await home.drain()) == ["played", "run-pipeline", "audio-start", "neko.cancel"]
    assert page.status["state"] == "listening"


async def test_endless_speech_is_cut_at_ten_seconds_and_that_is_told(home, page):
    await page.say((speech() + silence(0.2)) * 8)
    turn, sound = await home.utterance()
    assert 10 <= seconds(sound) < 10.6
    await home.send(*answer(turn, "長い話", "うむ。", tone(0.1)))
    await page.play()
    await page.reaches(bubble=CUT_SHORT.summary)


async def test_a_held_button_is_not_cut_by_a_pause(home, page):
    both = speech() + silence(3) + speech()
    await page.command("button", pressed=True)
    await page.say(both + silence(0.1))
    assert page.status["state"] == "recording"
    await page.command("button", pressed=False)
    assert both in (await home.utterance())[1]


@pytest.mark.parametrize(
    ("held", "sent", "bubble"), [(14, 14, "声を待っておる"), (31, 29, CUT_SHORT.summary)]
)
async def test_a_held_button_records_all_that_can_be_recognised_and_a_cut_is_told(
    home, page, held, sent, bubble
):
    await page.command("button", pressed=True)
    await page.say(silence(held))
    await page.command("button", pressed=False)
    turn, sound = await home.utterance()
    assert seconds(sound) == pytest.approx(sent, abs=0.04)
    await home.send(*answer(turn, "長い話", "うむ。", tone(0.1)))
    await page.play()
    assert (await page.reaches(state="listening"))["bubble"] == bubble


async def test_a_microphone_that_stalls_submits_what_there_is(bench):
    await bench.start(recording=0.2)
    home, page = await bench.ready()
    await page.command("button", pressed=True)
    await home.utterance()
    await page.reaches(state="thinking", error="")


async def test_the_microphone_is_ignored_while_thinking_and_speaking(home, page):
    turn = await ask(page, home)
    await page.say(utterance())
    await home.send(*answer(turn, "やあ", "うむ", tone(30)))
    await page.gets("audio-stop")
    await page.say(utterance())
    assert page.status["state"] == "speaking"
    assert await home.drain() == []


async def test_the_echo_of_its_last_word_starts_nothing_but_a_quick_answer_is_whole(home, page):
    await home.send(*answer(await ask(page, home), "やあ", "うむ", tone(0.1)))
    await page.play()
    await page.say(speech()[:8000] + silence(1))
    assert names(await home.drain()) == ["played"]

    await home.send(*answer(await ask(page, home), "やあ", "何用か？", tone(0.1)))
    await home.drain()
    await page.drain()
    await page.play()
    await home.until("played")
    await page.say(speech() + silence(1.5))
    assert speech() in (await home.utterance())[1]


async def test_a_sentence_refused_at_its_start_does_not_start_turn_after_turn(home, page):
    await page.say(speech()[:16_000])
    await home.send(turn_start(1), Error("エンジンが寝ておる", "stt-provider-missing"), turn_end(1))
    await home.utterance()
    await page.say(speech()[16_000:] + silence(1))
    assert await home.drain() == []
    assert await ask(page, home) == 2


async def test_sound_from_before_an_announcement_is_not_sent_after_it(home, page):
    await page.say(noise(1))
    await home.send(announce())
    await page.reaches(state="speaking")
    await page.command("button", pressed=True)
    events = await home.drain()
    assert (names(events), sound_in(events)) == (["played", "run-pipeline", "audio-start"], b"")


async def test_without_a_link_speech_starts_nothing(bench):
    await bench.start()
    page = await bench.page()
    await page.command("microphone", open=True)
    await page.say(utterance())
    await page.command("button", pressed=True)
    assert [(s["state"], s["connected"]) for s in page.statuses] == [
        ("idle", False),
        ("listening", False),
    ]
