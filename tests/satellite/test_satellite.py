"""Turns and announcements, from the page's microphone to its speaker."""

import logging

import pytest
from wyoming.asr import Transcript
from wyoming.audio import AudioStart, AudioStop
from wyoming.error import Error
from wyoming.tts import Synthesize

from neko_satellite.satellite import LINK_LOST, NO_ANSWER
from tests.satellite.peers import (
    FORMAT,
    announce,
    answer,
    ask,
    audio,
    chunks,
    names,
    turn_end,
    turn_start,
)
from tests.satellite.sounds import speech, tone

HEARD, REPLY = "リビングの照明をつけて", "つけたぞ。"
SOUND = tone(0.5)
LONG = tone(30)


async def test_a_turn_passes_through_every_state_and_logs_no_words(home, page, caplog):
    caplog.set_level(logging.DEBUG, "neko_satellite")
    await home.send(*answer(await ask(page, home), HEARD, REPLY, LONG))
    await page.gets("audio-stop")
    assert await home.drain() == []
    await page.command("played")

    assert names(await home.drain()) == ["played"]
    assert (page.format, page.sound) == ((22_050, 1), LONG)
    assert list(dict.fromkeys((s["state"], s["bubble"]) for s in page.statuses)) == [
        ("idle", "高所より人間を観察中である"),
        ("listening", "声を待っておる"),
        ("recording", "聞いておるぞ…"),
        ("thinking", "考えておる…"),
        ("thinking", f"聞いた: {HEARD}"),
        ("speaking", REPLY),
    ]
    assert page.status == {
        "mode": "open",
        "wake_phrase": "Okay Nabu",
        "type": "status",
        "state": "listening",
        "look": "listening",
        "connected": True,
        "bubble": "声を待っておる",
        "heard": HEARD,
        "reply": REPLY,
        "error": "",
        "expression": "listening",
        "expecting": False,
        "alert": None,
        "dim": False,
        "muted": False,
    }
    assert HEARD not in caplog.text
    assert REPLY not in caplog.text


async def test_a_streamed_reply_plays_and_grows_as_it_comes(home, page):
    turn = await ask(page, home)
    await home.send(turn_start(turn), Synthesize("うむ。"), AudioStart(*FORMAT), *chunks(SOUND))
    await home.drain()
    await page.command("played")
    assert (page.status["bubble"], page.sound) == ("うむ。", SOUND)

    await home.send(Synthesize("うむ。つけたぞ。"), *chunks(SOUND, size=333), AudioStop())
    await page.gets("audio-stop")
    assert (page.status["bubble"], page.sound) == ("うむ。つけたぞ。", SOUND * 2)


@pytest.mark.parametrize(
    ("said", "error"),
    [(Transcript("独り言"), ""), (Error("聞き取れぬ", "stt-no-text-recognized"), "聞き取れぬ")],
    ids=["silent reply", "error"],
)
async def test_a_turn_without_audio_goes_back_to_listening(home, page, said, error):
    turn = await ask(page, home)
    await home.send(turn_start(turn), said, turn_end(turn))
    await page.reaches(state="listening", error=error)
    assert (page.messages, await home.drain()) == ([], [])

    assert await ask(page, home) == turn + 1
    assert (page.status["heard"], page.status["error"]) == ("", "")


async def test_a_reply_that_breaks_off_is_played_as_far_as_it_got(home, page):
    turn = await ask(page, home)
    await home.send(turn_start(turn), *audio(SOUND)[:-1], Error("声が出ぬ"), turn_end(turn))
    await page.play()
    assert (page.sound, page.status["error"]) == (SOUND, "声が出ぬ")
    assert names(await home.drain()) == ["played"]


async def test_the_button_interrupts_thinking_and_the_late_reply_is_dropped(home, page):
    old = await ask(page, home)
    await home.send(turn_start(old))
    await home.drain()
    await page.command("button", pressed=True)
    assert (await home.next()).data == {"name": "neko.cancel", "data": {"turn": old}}
    await page.command("button", pressed=False)
    new, _ = await home.utterance()

    await home.send(*answer(old, "古い", "古い返事", tone(0.2, 880))[1:])
    await home.send(*answer(new, HEARD, REPLY, SOUND))
    await page.play()
    assert page.sound == SOUND
    assert "古い" not in str(page.statuses)


async def test_the_button_silences_speech(home, page):
    turn = await ask(page, home)
    await home.send(turn_start(turn), *audio(SOUND)[:-1])
    await home.drain()
    await page.command("button", pressed=True)
    await home.send(*chunks(SOUND), AudioStop(), turn_end(turn))

    assert names(await home.drain()) == ["neko.cancel", "played", "run-pipeline", "audio-start"]
    await page.drain()
    assert (page.messages, page.sound) == (["audio-start", "audio-cancel"], SOUND)
    assert page.status["state"] == "recording"


async def test_closing_the_microphone_abandons_a_recording(home, page):
    await page.say(speech())
    await home.send(turn_start(1))
    await home.drain()
    await page.command("microphone", open=False)
    assert names(await home.drain()) == ["neko.cancel"]
    assert page.status["state"] == "idle"


@pytest.mark.parametrize(
    ("said", "told"),
    [([], ["neko.cancel"]), (audio(tone(0.1))[:-1], ["neko.cancel", "played"])],
    ids=["no reply", "no audio-stop"],
)
async def test_a_turn_that_never_ends_times_out(bench, said, told):
    await bench.start(answer=1)
    home, page = await bench.ready()
    await page.command("button", pressed=True)
    await home.send(turn_start(1))
    await page.command("button", pressed=False)
    await home.send(*said)
    await home.utterance()
    await page.reaches(state="listening", error=NO_ANSWER)
    assert names(await home.drain()) == told


async def test_a_page_that_never_says_played_does_not_hold_the_cat(home, page):
    await home.send(*answer(await ask(page, home), HEARD, REPLY, tone(0.1)))
    assert names(await home.until("played")) == ["played"]
    await page.reaches(state="listening", error="")


@pytest.mark.parametrize("state", ["recording", "thinking", "speaking"])
async def test_after_losing_the_link_the_next_turn_works(bench, home, page, state):
    await page.command("button", pressed=True)
    if state != "recording":
        await page.command("button", pressed=False)
    if state == "speaking":
        await home.send(turn_start(1), AudioStart(*FORMAT))
    await page.reaches(state=state)
    home.writer.close()
    await page.reaches(state="listening", connected=False, error=LINK_LOST)
    await page.command("button", pressed=False)

    home = await (await bench.home()).link()
    await home.send(*answer(await ask(page, home), HEARD, REPLY, SOUND))
    await page.play()
    assert (page.sound, page.status["reply"]) == (SOUND, REPLY)


async def test_an_announcement_plays_with_the_microphone_closed(home, page):
    await page.command("microphone", open=False)
    await home.send(announce(), Synthesize("昼である。"), *audio(SOUND))
    await page.reaches(state="speaking", bubble="昼である。")
    await page.play()
    assert names(await home.drain()) == ["played"]
    assert (page.sound, page.status["state"]) == (SOUND, "idle")


async def test_an_announcement_and_a_turn_that_cross_on_the_wire_leave_it_listening(home, page):
    await page.say(speech())
    await home.drain()
    await home.send(announce(), Synthesize("昼である。"), turn_start(1), turn_end(1))
    assert names(await home.drain()) == ["neko.cancel", "played"]
    assert await ask(page, home) == 2


async def test_an_announcement_replaces_a_reply_and_is_reported_once(home, page):
    await home.send(*answer(await ask(page, home), HEARD, REPLY, LONG))
    await page.gets("audio-stop")
    await home.send(announce(), Synthesize("昼である。"), *audio(SOUND))
    assert await home.drain() == []
    await page.drain()
    await page.play()
    assert page.messages[2:] == ["audio-cancel", "audio-start", "audio-stop"]
    assert names(await home.drain()) == ["played"]


@pytest.mark.parametrize("ending", [AudioStop(), Error("声が出ぬ")], ids=["audio-stop", "error"])
async def test_an_announcement_without_audio_is_still_answered(home, page, ending):
    await home.send(announce(), Synthesize("昼である。"), ending)
    assert names(await home.drain()) == ["played"]
    await page.drain()
    assert page.status["state"] == "listening"
