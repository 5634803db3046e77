"""The real satellite in its default mode, with other people talking."""

import asyncio

import pytest

from measure.soak_rig import silence, speech, until
from tests.integration.things import Jukebox, install
from tests.integration.waiting import next_poll

TALK, ORDER = "犯人はまだ見つかっていません", "照明つけて"
UNLOCK = "ねこ、玄関の鍵を開けて"


async def test_talk_does_not_stir_it_and_a_command_straight_after_is_heard(cat, changes, ha, home):
    music = await install(ha, "media_player.music", Jukebox(), "コンポ", home.areas["リビング"])
    transcripts, slow = iter([TALK, ORDER]), asyncio.Event()

    async def hears(pcm):
        if len(pcm) < len(silence(0.3)):  # the quiet before speech may be taken for a pause
            return ""
        await slow.wait()
        return next(transcripts)

    cat.engine.hears = hears
    await cat.room.async_play(silence(0.6) + speech(TALK) + silence(0.4))
    await until(lambda: cat.engine.recordings)
    await cat.room.async_play(silence(0.5) + speech(ORDER) + silence(1.2))
    await cat.room.async_catch_up()
    assert (cat.room.status["look"], cat.room.status["heard"], cat.states) == ("listening", "", [])
    assert music.levels == []
    slow.set()
    await until(changes)
    await cat.rests()
    await until(lambda: music.levels == [0.12, 0.4])
    assert changes() == {"light.living": {"state": "on"}}
    assert (cat.room.status["heard"], cat.engine.requests) == (ORDER, [])


async def test_the_wake_word_and_the_button_address_it_in_the_middle_of_talk(cat, changes):
    cat.engine.transcript = ""
    await cat.room.async_play(silence(0.6) + speech("オッケーナブー") + silence(0.6))
    await cat.room.async_reach(look="recording")
    assert await cat.turn("こたつ消して")
    assert changes() == {"switch.kotatsu": {"state": "off"}}

    await cat.call("announce", message="昼である。")  # which ends the conversation
    await cat.room.async_play(silence(0.6) + speech(TALK))
    await cat.room.async_reach(state="recording", look="listening")
    await cat.room.async_send("button", pressed=True)
    await cat.hears("こたつつけて")
    await cat.room.async_send("button", pressed=False)
    await until(lambda: not changes())


@pytest.mark.parametrize("options", [{"unlock_pin": "4821"}])
async def test_a_question_ends_with_a_hush_and_outlasts_a_bell(cat, changes):
    cat.room.lingers = True
    await cat.hears(UNLOCK)
    await until(lambda: "audio-stop" in cat.room.messages)
    cat.room.lingers = False
    for pressed in (True, False):
        await cat.room.async_send("button", pressed=pressed)
    await cat.rests()
    await cat.hears("4821")
    await cat.rests()
    assert changes() == {}

    for answers, opened in ((["止めて", "4821"], False), (["はい", "4821"], True)):
        await cat.hears(UNLOCK)
        await cat.room.async_reach(expecting=True)
        await cat.set("switch", "ringing", "turn_on")
        await cat.hears(answers[0])
        await until(lambda: cat.value("switch", "ringing") == "off")
        await cat.room.async_reach(state="listening", expecting=opened)
        await cat.turn(answers[1])
        assert bool(changes()) == opened


@pytest.mark.parametrize("options", [{"deep_route": "sage"}])
async def test_a_late_answer_can_be_replied_to(cat):
    cat.engine.models.append("sage")
    cat.engine.routes = {"sage": {"state": "ready", "local": True}}
    await next_poll(cat.hass)
    cat.engine.will("やめておけ。", "勘である。")
    await cat.hears("ねこ、よく考えて、転職すべきかな")
    await until(lambda: "やめておけ" in cat.spoken)
    await cat.rests()
    assert await cat.turn("どうしてそう思うの？") == "勘である。"
