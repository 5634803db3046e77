"""Turns, from the satellite's microphone through Assist to its speaker."""

import asyncio

import pytest
from homeassistant.util import dt as dt_util

from measure.scripted import Reply
from measure.soak_rig import silence, until

ORDER = "リビングの照明をつけて"


async def test_an_order_changes_the_home_and_the_state_tells_each_step(cat, changes):
    assert cat.satellite.last_voice is None
    before = dt_util.utcnow()
    cat.room.lingers = True
    await cat.hears(ORDER)
    await until(lambda: "audio-stop" in cat.room.messages)
    await until(lambda: cat.value("sensor", "state") == "speaking")
    assert (cat.state, cat.value("select", "expression")) == ("responding", "happy")
    await cat.room.async_send("played")
    await cat.rests()

    assert len(changes()) == 1
    assert (cat.room.status["heard"], cat.room.status["reply"]) == (ORDER, cat.spoken)
    assert "照明" in cat.spoken
    assert cat.states == ["listening", "processing", "responding", "idle"]
    assert cat.satellite.last_voice >= before


async def test_the_first_sentence_is_heard_before_the_second_is_written(cat):
    cat.engine.will(Reply("よかろう。", hold=(hold := asyncio.Event()), rest="昔々の話である。"))
    await cat.hears("ねこ、何か話して")
    await until(lambda: cat.spoken == "よかろう。" and cat.state == "responding")
    hold.set()
    await cat.rests()
    assert cat.spoken == "よかろう。昔々の話である。"


async def test_in_the_open_mode_the_model_decides_that_speech_is_not_for_the_cat(cat):
    await cat.mode("open")
    cat.engine.will("skip")
    assert await cat.turn("昨日のドラマ見た") == ""
    assert await cat.turn("") == ""
    assert (cat.room.messages, cat.room.status["error"], len(cat.engine.requests)) == ([], "", 1)


async def test_the_button_cancels_generation_and_the_next_words_are_a_new_turn(cat, changes):
    for hang_ups, (begun, state) in enumerate([("", "thinking"), ("よかろう。", "speaking")], 1):
        cat.engine.will(Reply(begun, hold=asyncio.Event(), rest="遅い返事である。"))
        await cat.hears("ねこ、何か話して")
        await until(lambda: len(cat.engine.requests) == hang_ups)  # noqa: B023
        await cat.room.async_reach(state=state)
        await cat.room.async_send("button", pressed=True)
        await until(lambda: cat.engine.hang_ups == hang_ups)  # noqa: B023
        await cat.hears(ORDER)
        await cat.room.async_send("button", pressed=False)
        await cat.rests()
    assert len(changes()) == 1
    assert "遅い" not in cat.spoken
    assert cat.states.count("idle") == 2


@pytest.mark.parametrize("options", [{"name": "タマ"}])
async def test_called_by_name_nothing_else_reaches_the_agent_or_the_lcd(cat, changes):
    await cat.mode("name")
    assert cat.satellite.mode == "name"
    for overheard in (ORDER, "内緒の話だけどね"):
        assert await cat.turn(overheard) == ""
    assert (changes(), cat.engine.requests, cat.room.status["heard"]) == ({}, [], "")
    assert cat.room.status["error"] == ""
    assert cat.satellite.last_voice

    assert await cat.turn(f"ネコ、{ORDER}")
    assert len(changes()) == 1
    cat.engine.will("元気である。")
    assert await cat.turn("たまちゃん元気") == "元気である。"
    assert "内緒" not in str(cat.engine.requests + cat.engine.warm_ups)

    await cat.hears("ねえ、猫")
    await cat.room.async_reach(expecting=True)
    assert await cat.turn("リビングの照明を消して")
    assert changes() == {}


async def test_the_answer_to_its_question_needs_no_name_wake_word_or_button(cat):
    for mode, question in (
        ("name", "何の話がよい？"),
        ("wake_word", "どんな話が聞きたいのであるか。"),
        ("button", "聞きたい話を教えよ。"),
    ):
        await cat.mode(mode)
        cat.states.clear()
        cat.engine.will(question, "承知した。")
        await cat.room.async_send("button", pressed=True)
        await cat.hears("何か話して")
        await cat.room.async_send("button", pressed=False)
        await cat.room.async_reach(expecting=True, bubble=question)
        await until(lambda: cat.state == "listening")
        assert await cat.turn("昔の話") == "承知した。"
        assert cat.states.count("idle") == 1
        assert question in str(cat.engine.requests[-1]["messages"])


async def test_a_wake_word_starts_a_turn(cat, changes):
    await cat.mode("wake_word")
    await cat.room.async_say("オッケーナブー")
    await cat.room.async_reach(state="recording")
    await cat.room.async_play(silence(1))
    assert await cat.turn(ORDER)
    assert len(changes()) == 1
