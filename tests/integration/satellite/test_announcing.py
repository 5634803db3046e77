"""Announcements, questions, timers, and the satellite's own entities."""

import asyncio
from functools import partial
from unittest.mock import Mock

import pytest
from aiohttp import web
from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.components.intent.const import TIMER_DATA
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent

from custom_components.neko.satellite import timer_relay
from measure.scripted import Reply
from measure.soak_rig import silence, until
from tests.integration import fake_engine
from tests.integration.calling import ask
from tests.integration.fake_engine import wav

ANSWERS = [{"id": "yes", "sentences": ["はい"]}, {"id": "no", "sentences": ["いいえ"]}]


async def test_the_end_of_a_reply_is_not_taken_for_the_end_of_an_announcement(
    cat, network, monkeypatch
):
    monkeypatch.setattr(fake_engine, "voiced", lambda *_: silence(30))
    cat.room.lingers = True
    await cat.hears("ねこ、今何時")
    await until(lambda: "audio-stop" in cat.room.messages)
    cat.room.messages.clear()
    async with network.delay["home"]:
        await cat.room.async_send("played")
        await cat.room.async_reach(state="listening")
        announcing = cat.call("announce", message="昼である。")
        await until(lambda: "audio-stop" in cat.room.messages)
    await cat.set("number", "volume", "set_value", value=50)  # its answer follows the `played`
    await until(lambda: cat.value("number", "volume") == "50")
    assert not announcing.done()
    await cat.room.async_send("played")
    await announcing


async def test_an_announcement_shows_its_text_and_returns_once_it_has_been_heard(cat):
    cat.room.lingers = True
    announcing = cat.call("announce", message="昼である。")
    await until(lambda: "audio-stop" in cat.room.messages)
    assert (cat.room.status["bubble"], cat.spoken) == ("昼である。", "昼である。")
    assert (cat.state, announcing.done()) == ("responding", False)
    await cat.room.async_send("played")
    await announcing
    await cat.rests()
    assert cat.states == ["responding", "idle"]

    cat.room.lingers = False
    cat.room.sound.clear()
    await cat.call("announce", message="夜である。", preannounce=True)
    assert cat.spoken.endswith("夜である。")
    assert len(cat.room.sound) > 24_000


async def test_media_is_played_and_what_cannot_be_is_an_error(cat, aiohttp_server):
    async def sound(_request):
        return web.Response(body=wav(bytes(4800)))

    app = web.Application()
    app.router.add_get("/ding.wav", sound)
    ding = str((await aiohttp_server(app)).make_url("/ding.wav"))
    await cat.call("announce", media_id=ding, preannounce=True, preannounce_media_id=ding)
    assert cat.room.sound == bytes(9600)
    with pytest.raises(HomeAssistantError):
        await cat.call("announce", media_id=f"{ding}.gone")
    await cat.rests()


async def test_an_announcement_takes_over_from_a_turn_with_no_idle_moment(cat):
    cat.engine.will(Reply("よかろう。", hold=asyncio.Event()))
    await cat.hears("ねこ、何か話して")
    await cat.room.async_reach(state="speaking")
    await cat.call("announce", message="来客である。")
    await cat.rests()
    assert cat.spoken.endswith("来客である。")
    assert cat.states.count("idle") == 1


async def test_a_conversation_and_a_question_are_answered_even_in_button_mode(cat):
    await cat.mode("button")
    cat.engine.will("おやすみである。")
    await cat.call("start_conversation", start_message="もう寝るのか")
    await cat.room.async_reach(expecting=True, bubble="もう寝るのか")
    assert await cat.turn("そろそろね") == "おやすみである。"
    assert "もう寝るのか" in str(cat.engine.requests[0]["messages"])

    asking = cat.call("ask_question", question="窓を閉めたか", answers=ANSWERS)
    await cat.room.async_reach(expecting=True, bubble="窓を閉めたか")
    assert await cat.turn("はい") == ""
    assert (await asking)["id"] == "yes"
    assert (cat.states.count("idle"), len(cat.engine.requests)) == (2, 1)


async def test_a_question_that_cannot_be_answered_does_not_wait_for_ever(cat):
    for spoil in (lambda: cat.satellite.async_prefer(muted=True), cat.room.async_leave):
        await cat.satellite.async_prefer(muted=False)
        asking = cat.call("ask_question", question="おるか")
        await cat.room.async_reach(expecting=True)
        await spoil()
        with pytest.raises(HomeAssistantError):
            await asking
        await until(lambda: cat.state == "idle")


async def test_a_timer_rings_until_it_is_told_to_stop(cat):
    await cat.mode("name")
    await cat.turn("ねこ、1秒のタイマーをかけて")
    await cat.room.async_reach(bubble="タイマーの時間である！")
    await until(lambda: cat.value("switch", "ringing") == "on")
    await cat.turn("テレビ止めて")
    assert cat.value("switch", "ringing") == "on"
    await cat.turn("止めて")
    await until(lambda: cat.value("switch", "ringing") == "off")
    assert cat.engine.requests == []


@pytest.mark.parametrize("ends_unheard", [False, True])
async def test_a_timer_that_is_set_with_the_link_down_rings_by_its_name(
    ha, cat, network, ends_unheard
):
    await cat.mode("name")
    device_id = er.async_get(ha).async_get(cat.entity_id).device_id
    async with network.delay["home"]:
        network.drop()
        await until(lambda: not cat.satellite.connected)
        await ask(ha, intent.INTENT_START_TIMER, device_id=device_id, seconds=1, name="パスタ")
        if ends_unheard:
            await until(lambda: not ha.data[TIMER_DATA].timers)
    await cat.room.async_reach(bubble="パスタの時間である！")
    await cat.set("switch", "ringing", "turn_off")
    await cat.room.async_reach(bubble="用があれば名を呼べ")


async def test_a_restored_timer_takes_the_place_of_the_satellites_own_and_is_named(
    ha, cat, entry, act, monkeypatch
):
    monkeypatch.setattr(timer_relay, "TimerStarted", sent := Mock(wraps=timer_relay.TimerStarted))
    [timer] = (await act("timer", op="start", seconds=600, name="パスタ"))["timers"]
    await ha.config_entries.async_unload(entry.entry_id)
    await ask(ha, intent.INTENT_CANCEL_ALL_TIMERS)  # as a restart would, unheard by the satellite
    del ha.data["neko_timer_links"]
    await ha.config_entries.async_setup(entry.entry_id)
    await cat.rests()
    await act("timer", op="change", seconds=2)
    await until(lambda: "パスタのタイマーが終わった" in cat.spoken)
    await cat.room.async_reach(bubble="パスタの時間である！")
    assert cat.value("switch", "ringing") == "on"
    assert [each.args[0] for each in sent.call_args_list] == [timer["id"]] * 3


async def test_a_cancelled_or_paused_timer_does_not_ring_by_the_satellites_own_clock(ha, cat):
    timer = partial(ask, ha, device_id=er.async_get(ha).async_get(cat.entity_id).device_id)
    for name, intent_type in (
        ("パスタ", intent.INTENT_CANCEL_TIMER),
        ("卵", intent.INTENT_PAUSE_TIMER),
    ):
        await timer(intent.INTENT_START_TIMER, name=name, seconds=2)
        await timer(intent_type, name=name)
    await timer(intent.INTENT_START_TIMER, name="茶", seconds=4)
    await until(lambda: "時間である" in cat.room.status["bubble"])
    assert cat.room.status["bubble"] == "茶の時間である！"
    await timer(intent.INTENT_UNPAUSE_TIMER, name="卵")
    await cat.room.async_reach(bubble="卵の時間である！")


async def test_home_assistants_own_settings_choose_the_wake_word(ha, cat, hass_ws_client):
    client = await hass_ws_client(ha)

    async def send(command, **data):
        message = {"type": f"assist_satellite/{command}", "entity_id": cat.entity_id}
        await client.send_json_auto_id(message | data)
        return (await client.receive_json())["result"]

    before = await send("get_configuration")
    assert "alexa" in [each["id"] for each in before["available_wake_words"]]
    assert before["active_wake_words"] == ["okay_nabu"]
    for word, mode, after in (
        ("alexa", "attentive", "attentive"),
        ("okay_nabu", "open", "wake_word"),
    ):
        await cat.mode(mode)
        await send("set_wake_words", wake_word_ids=[word])
        assert (await send("get_configuration"))["active_wake_words"] == [word]
        assert cat.value("select", "mode") == after


async def test_its_entities_work_it_and_outlast_a_restart(ha, cat, process):
    await cat.set("number", "volume", "set_value", value=40)
    await cat.set("number", "sensitivity", "set_value", value=80)
    await cat.set("select", "wake_word", "select_option", option="alexa")
    await cat.mode("button")
    await cat.set("switch", "muted", "turn_on")
    await cat.room.async_reach(muted=True, state="idle")
    for pressed, event_type in ((True, "pressed"), (False, "released")):
        await cat.room.async_send("button", pressed=pressed)
        button = cat.entity("event", "button")
        await until(lambda: ha.states.get(button).attributes["event_type"] == event_type)  # noqa: B023
    assert not async_should_expose(ha, "conversation", cat.entity("switch", "muted"))

    await process.async_stop()
    await until(lambda: cat.value("switch", "muted") == "unavailable")
    with pytest.raises(HomeAssistantError):
        await cat.satellite.async_set_expression("happy")
    await process.async_start()
    await until(lambda: cat.state == "idle")
    expected = {
        ("number", "volume"): "40",
        ("number", "sensitivity"): "80",
        ("select", "wake_word"): "alexa",
        ("select", "mode"): "button",
        ("select", "expression"): "sleeping",
        ("switch", "muted"): "on",
        ("sensor", "state"): "idle",
        ("sensor", "microphone"): "ok",
    }
    assert {key: cat.value(*key) for key in expected} == expected


async def test_a_body_wears_an_expression_and_shows_a_notice(cat):
    await cat.satellite.async_set_expression("sad")
    cat.room.lingers = True
    announcing = cat.call("announce", message="雨である。")
    await cat.room.async_reach(state="speaking", expression="sad")
    await until(lambda: "audio-stop" in cat.room.messages)
    await cat.room.async_send("played")
    await announcing

    await cat.satellite.async_show_notice("warning", "窓が開いておる", led=True)
    await cat.room.async_reach(bubble="窓が開いておる", alert="#ff7000")
    await cat.satellite.async_show_notice("info", "あ" * 100_000, led=False)
    await cat.room.async_reach(bubble=f"{'あ' * 199}…", alert=None)
    await cat.rests()
    with pytest.raises(ValueError, match="angry"):
        await cat.satellite.async_set_expression("angry")


async def test_its_face_shows_the_mood_of_a_reply(cat):
    cat.room.lingers = True
    for said, face in (("ねこ、電気つけて", "happy"), ("ねこ、門灯つけて", "sad")):
        cat.room.messages.clear()
        await cat.hears(said)
        await cat.room.async_reach(state="speaking", expression=face)
        await until(lambda: "audio-stop" in cat.room.messages)
        await cat.room.async_send("played")
        await cat.rests()


async def test_the_actions_reach_its_face_and_its_screen(cat, act):
    shown = await act("set_expression", expression="sad")
    assert shown["satellites"] == [cat.entity_id]
    await until(lambda: cat.value("select", "expression") == "sad")

    cat.room.lingers = True
    speaking = asyncio.create_task(act("speak", text="晴れである。", expression="happy"))
    await cat.room.async_reach(state="speaking", expression="happy")
    await until(lambda: "audio-stop" in cat.room.messages)
    await cat.room.async_send("played")
    await speaking
    await cat.rests()

    await act("notify", kind="warning", summary="窓が開いておる", target="リビング")
    await cat.room.async_reach(bubble="窓が開いておる", alert="#ff7000")
