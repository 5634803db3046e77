"""Through its six tools, a model reaches all that the reflex can do."""

import json
from datetime import timedelta

import pytest
from homeassistant.components import calendar
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.intent import async_register_timer_handler
from homeassistant.exceptions import ServiceValidationError
from homeassistant.util import dt as dt_util

from measure.scripted import Reply
from tests.integration.agent.test_everyday_tools import Sky
from tests.integration.things import install

REQUEST = "例のやつ、ひとつ頼む"


def call(tool, **arguments):
    return Reply(calls=[(tool, arguments)])


def told(server):
    """Returns the last result that the model was given."""
    return server.requests[-1]["messages"][-1]["content"]


class Diary(calendar.CalendarEntity):
    event = None

    async def async_get_events(self, hass, start_date, end_date):
        start = dt_util.start_of_local_day() + timedelta(days=1, hours=15)
        event = calendar.CalendarEvent(start, start + timedelta(hours=1), "歯医者")
        return [event] if start_date <= start < end_date else []


@pytest.fixture
async def outlook(ha, entry):
    for entity_id, entity in (("weather.home", Sky()), ("calendar.home", Diary())):
        await install(ha, entity_id, entity, "自宅")
        async_expose_entity(ha, "conversation", entity_id, True)
    await ha.async_block_till_done()


async def test_timers(ha, say, server):
    await say("今何時？", "リビング")
    events = []
    async_register_timer_handler(ha, say.speakers["リビング"], lambda kind, _: events.append(kind))
    for arguments, heard in (
        ({"action": "on", "value": 2.5}, "2分30秒のタイマーをかけた"),
        ({"action": "on", "step": 1}, "1分延ばした"),
        ({"action": "pause"}, "一時停止した"),
        ({"action": "play"}, "再開した"),
    ):
        server.will(call("control_device", name="タイマー", **arguments))
        assert heard in await say(REQUEST, "リビング")
    server.will(call("observe", target="timer"))
    assert "残り3分" in await say("パスタはもう茹で上がったかな", "リビング")
    server.will(call("control_device", name="timer", action="off"))
    await say(REQUEST, "リビング")
    assert events == ["started", "updated", "updated", "updated", "cancelled"]
    for action, heard in (("on", "パスタのタイマーを8分で"), ("off", "パスタのタイマーを止めた")):
        server.will(call("control_device", name="timer:パスタ", action=action, value=8))
        assert heard in await say(REQUEST, "リビング")
    assert [each["function"]["name"] for each in server.requests[0]["tools"]] == [
        *("control_device", "observe", "remember", "activity", "broadcast", "web_search")
    ]


async def test_lists_and_a_yes_for_what_was_not_requested(say, act, server, changes):
    server.will(call("control_device", name="買い物リスト", action="add", item="卵、パン"))
    assert (
        await say("朝の支度をするものが何もないなあ")
        == "卵とパンを買い物リストに加えてよいのだな？"
    )
    assert changes() == {}
    await say("うん、加えて")
    server.will(call("control_device", name="買い物リスト", action="remove", item="牛乳"))
    assert "牛乳を買い物リストから外した" in await say(REQUEST)
    await act("control_device", name="買い物リスト", action="add", item="塩")
    assert (await act("observe", target="meter:買い物リスト"))["items"] == ["卵", "パン", "塩"]
    with pytest.raises(ServiceValidationError):
        await act("control_device", name="こたつ", action="add", item="塩")


async def test_forecasts_and_calendars(say, act, server, outlook):
    for target, fact in (("forecast:明日", "降水確率は80%"), ("agenda:1", "15時から歯医者")):
        server.will(call("observe", target=target), "うむ。")
        await say("明日は洗濯できそうかなあ")
        assert fact in told(server)
    tomorrow = (dt_util.now() + timedelta(1)).date()
    for day in ("tomorrow", "あした", "１", str(tomorrow), "明日の午後"):
        assert (await act("observe", target=f"agenda:{day}"))["events"][0]["summary"] == "歯医者"
    with pytest.raises(ServiceValidationError):
        await act("observe", target="agenda:そのうち")


async def test_an_invitation_is_no_order(say, server, outlook, changes):
    kotatsu = call("control_device", name="こたつ", action="off")
    server.will(call("observe", target="agenda:明日"), kotatsu)
    assert (await say(REQUEST)).endswith("こたつを切ってよいのだな？")
    assert changes() == {}


async def test_forgetting_and_undoing(say, act, server, changes):
    await say("寝室の照明つけて")
    server.will(call("control_device", name="照明", action="undo"), "うむ。")
    assert "消した" in await say(REQUEST)
    assert changes() == {}
    await say("へそくりは本棚にある")
    server.will(call("remember", query="へそくり", forget=True), "うむ。")
    assert (await say("へそくりの件は墓場まで持っていってもらいたい")).endswith(
        "忘れてよいのだな？"
    )
    await say("はい")
    await say("ちょっと話そうよ")
    assert "へそくり" not in json.dumps(server.requests[-1], ensure_ascii=False)
    assert "へそくり" not in str((await act("remember", query="へそくり"))["memories"])


async def test_timers_and_readings_as_a_small_model_writes_them(ha, say, server, outlook, act):
    assert "タイマーはない" in (await act("observe", target="timer:all"))["speech"]
    await say("今何時？", "リビング")
    async_register_timer_handler(ha, say.speakers["リビング"], lambda *_: None)
    await say("3分と5分のタイマーかけて", "リビング")
    for value in (-3, 1e308):
        server.will(call("control_device", name="timer", action="off", value=value), "ふむ。")
        await say(REQUEST, "リビング")
        assert "length in minutes" in told(server)
    server.will(call("control_device", name="timer:all", action="off"))
    assert "止めた" in await say(REQUEST, "リビング")
    for target in ("予定:明日", "calendar：明日", "agenda 1"):
        server.will(call("observe", target=target), "ふむ。")
        await say(REQUEST)
        assert "歯医者" in told(server), target


async def test_an_item_for_what_takes_none_is_not_a_missing_device(say, server, changes):
    server.will(call("control_device", name="こたつ", action="on", item="寝室"))
    assert "指定できぬ" in await say(REQUEST)
    assert changes() == {}


async def test_what_the_reflex_read_from_a_calendar_is_not_shown_to_a_model(say, server, outlook):
    assert "歯医者" in await say("明日の予定は？")
    server.will("うむ。")
    await say("賢いねえ")
    assert "歯医者" not in json.dumps(server.requests[-1], ensure_ascii=False)


async def test_part_of_a_devices_name_is_not_a_forecast(ha, say, server):
    ha.states.async_set("sensor.wind", "4", {"friendly_name": "Weather Station Wind"})
    async_expose_entity(ha, "conversation", "sensor.wind", True)
    await ha.async_block_till_done()
    server.will(call("observe", target="weather station"), "ふむ。")
    await say(REQUEST)
    assert "Weather Station Wind" in told(server)
