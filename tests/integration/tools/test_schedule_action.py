"""The schedule as an action, over MCP, and as entities."""

import json
from datetime import timedelta

import probatio
import pytest
from homeassistant.auth.const import GROUP_ID_USER
from homeassistant.components.homeassistant import async_should_expose
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import (
    async_fire_time_changed,
    async_mock_service,
)

from custom_components.neko.diagnostics import async_get_config_entry_diagnostics
from custom_components.neko.tools.schedule import UseSchedule
from tests.integration.waiting import until

ALARM = {"op": "add", "kind": "alarm", "when": "07:00"}
CALL = {"op": "add", "kind": "call", "when": "明日の朝7時"}


def day(ahead, clock=""):
    return f"{dt_util.now().date() + timedelta(ahead)}{clock}"


@pytest.fixture
def schedule(act):
    async def call(user=None, /, **data):
        return (await act("schedule", user, **data)).get("items")

    return call


@pytest.mark.parametrize(
    "arguments",
    [
        *(ALARM | {inner: True} for inner in ("heats", "now", "calls", "replaces", "entity_ids")),
        {"op": "restore"},
        {"op": "list", "items": []},
        {"op": "stop", "or_else": {"op": "cancel"}},
        ALARM | {"when": {"at": "2030-01-01T07:00:00"}},
        ALARM | {"name": "照明", "action": "on"},
        ALARM | {"repeat": "FREQ=SECONDLY"},
        ALARM | {"repeat": "FREQ=DAILY;COUNT=3"},
        ALARM | {"repeat": "daily"},
        ALARM | {"repeat": "FREQ=DAILY", "weekdays": "mon"},
        ALARM | {"weekdays": ["someday"]},
        {"op": "add", "kind": "alarm"},
        CALL | {"name": "照明"},
        CALL | {"name": "照明", "action": "off", "color": "赤"},
        CALL | {"name": "買い物リスト", "action": "add"},
        {"op": "cancel"},
        {"op": "move", "id": "x"},
        {"op": "snooze", "minutes": 0},
    ],
    ids=str,
)
def test_what_is_not_in_the_manual_is_refused(arguments):
    with pytest.raises(probatio.Invalid):
        UseSchedule().clean(arguments)


async def test_an_alarm_from_its_setting_to_its_end(schedule):
    [alarm] = await schedule(**ALARM | {"when": day(2, " 06:30"), "repeat": "FREQ=DAILY"})
    assert alarm["next"] == day(2, "T06:30:00+09:00")
    [alarm] = await schedule(op="skip", id=alarm["id"])
    assert alarm["next"] == day(3, "T06:30:00+09:00")
    [alarm] = await schedule(op="move", id=alarm["id"], when="7時")
    assert ("T07:00" in alarm["next"], alarm["repeat"]) == (True, "FREQ=DAILY")
    [alarm] = await schedule(op="move", id=alarm["id"], when="8時", weekdays=["Sun", "sat"])
    assert ("T08:00" in alarm["next"], alarm["repeat"]) == (True, "FREQ=WEEKLY;BYDAY=SA,SU")
    [note] = await schedule(op="add", kind="reminder", when=day(2, "T03:00:00Z"), text="薬")
    assert note["next"] == day(2, "T12:00:00+09:00")
    assert await schedule(op="list", when=day(2, " 12:00")) == [note]
    await schedule(op="cancel", id=alarm["id"])
    await schedule(op="cancel", kind="reminder", text="薬")
    assert await schedule(op="list") == []
    await schedule(op="stop")
    [snooze] = await schedule(op="snooze", minutes=9)
    assert "スヌーズ" in snooze["summary"]


async def test_refusals_leave_nothing_behind(schedule, changes):
    for key, data in (
        ("no_item", {"op": "cancel", "id": "nothing"}),
        ("no_time", ALARM | {"when": "そのうち"}),
        ("no_time", ALARM | {"when": "30分前"}),
        ("no_time", {"op": "cancel", "kind": "alarm", "when": "30分後"}),
        ("no_time", CALL | {"when": "30分", "name": "寝室の照明", "action": "on"}),
        ("unsupported", ALARM | {"when": "毎朝7時", "weekdays": "mon"}),
        ("out_of_range", ALARM | {"when": day(-1, "T07:00:00Z")}),
        ("out_of_range", ALARM | {"when": "2999-01-01 07:00"}),
        ("forbidden", CALL | {"name": "玄関の鍵", "action": "unlock"}),
        ("forbidden", CALL | {"name": "寝室の照明、ガレージ", "action": "on"}),
        ("ambiguous", CALL | {"name": "照明", "action": "on"}),
        ("not_found", CALL | {"name": "サウナ", "action": "on"}),
    ):
        with pytest.raises(ServiceValidationError) as raised:
            await schedule(**data)
        assert raised.value.translation_key == f"tool_{key}", data
    assert (await schedule(op="list"), changes()) == ([], {})


async def test_mcp_gets_no_heater_and_no_reminder_unless_allowed(ha, schedule, configure):
    async def use(**arguments):
        context = llm.LLMContext("mcp_server", Context(), "*", "conversation", None)
        api = await llm.async_get_api(ha, "neko", context)
        return (await api.async_call_tool(llm.ToolInput("schedule", arguments))).data

    heating = CALL | {"name": "こたつ", "action": "on"}
    assert (await use(**heating))["error"] == "not_allowed"
    [heater] = await schedule(**heating)  # an automation's author has said yes
    assert (await use(op="move", id=heater["id"], when="03:00"))["error"] == "not_allowed"
    assert "error" not in await use(**heating | {"action": "off"})
    [note] = await schedule(op="add", kind="reminder", when="明日", text="通院")
    assert (await use(op="list", kind="reminder"))["items"] == []
    assert (await use(op="cancel", id=note["id"]))["error"] == "no_item"
    await configure(mcp_memory=True)
    assert (await use(op="list", kind="reminder"))["items"] == [note]


async def test_a_users_words_are_theirs(
    ha, entry, schedule, act, hass_admin_user, hass_read_only_user, hass_ws_client
):
    child = await ha.auth.async_create_user("child", group_ids=[GROUP_ID_USER])
    ids = {}
    for ahead, (user, text) in enumerate(
        ((hass_admin_user, "贈り物"), (child, "宿題"), (None, "ゴミ出し")), 1
    ):
        [row] = await schedule(user, op="add", kind="reminder", when=day(ahead), text=text)
        ids[text] = row["id"]
    assert [each["text"] for each in await schedule(child, op="list")] == ["宿題", "ゴミ出し"]
    assert len(await schedule(hass_admin_user, op="list")) == 3
    assert "贈り物" not in (await act("observe", child, target="schedule:all"))["speech"]
    with pytest.raises(ServiceValidationError, match="no such scheduled item"):
        await schedule(child, op="cancel", id=ids["贈り物"])
    assert [e["summary"] for e in await events(ha, 5)] == ["Reminder", "Reminder", "ゴミ出し"]
    delete = {"type": "calendar/event/delete", "entity_id": "calendar.neko_schedule"}
    client = await hass_ws_client(ha)
    await client.send_json_auto_id(delete | {"uid": ids["贈り物"]})
    assert not (await client.receive_json())["success"]

    [call] = await schedule(**CALL, name="こたつ", action="off")
    ha.config.language = "ja"
    with pytest.raises(ServiceValidationError, match="権限"):
        await schedule(hass_read_only_user, op="cancel", id=call["id"])
    diagnostics = await async_get_config_entry_diagnostics(ha, entry)
    assert diagnostics["schedule"]["items"] == {"reminder": 3, "call": 1}
    assert not any(each in json.dumps(diagnostics, ensure_ascii=False, default=str) for each in ids)


async def events(ha, days):
    period = {"start_date_time": day(1, " 00:00"), "end_date_time": day(1 + days, " 00:00")}
    data = {"entity_id": "calendar.neko_schedule", **period}
    found = await ha.services.async_call("calendar", "get_events", data, True, return_response=True)
    return found["calendar.neko_schedule"]["events"]


async def test_the_calendar_expands_repeats_and_deletes(ha, schedule, hass_ws_client):
    async def delete(**data):
        message = {"type": "calendar/event/delete", "entity_id": "calendar.neko_schedule"}
        await client.send_json_auto_id(message | {"uid": alarm["id"], **data})
        return (await client.receive_json())["success"]

    client = await hass_ws_client(ha)
    assert not async_should_expose(ha, "conversation", "calendar.neko_schedule")
    [alarm] = await schedule(**ALARM | {"when": day(1, " 06:00"), "repeat": "FREQ=DAILY"})
    await schedule(**CALL | {"when": day(1, " 07:00")}, name="カーテン", action="open")
    assert ha.states.get("calendar.neko_schedule").attributes["message"] == "Alarm"
    assert await delete(recurrence_id=day(2))
    found = await events(ha, 3)
    assert [each["start"][:16] for each in found] == [
        *(day(1, "T06:00"), day(1, "T07:00"), day(3, "T06:00"))
    ]
    assert "カーテン" in found[1]["summary"]
    assert 700 < len(await events(ha, 300_000)) < 740
    assert not await delete(recurrence_id=day(3), recurrence_range="THISANDFUTURE")
    assert await delete(recurrence_id=day(1), recurrence_range="THISANDFUTURE")
    assert len(await events(ha, 3)) == 1


async def test_the_next_alarm_triggers_an_automation(living, ha, entry, schedule):
    def states():
        return [ha.states.get(each).state for each in sensors]

    entities = er.async_get(ha).entities.values()
    sensors = sorted(each.entity_id for each in entities if each.translation_key == "next_alarm")
    assert ("sensor.neko_next_alarm" in sensors, states()) == (True, ["unknown"] * 2)
    ran = async_mock_service(ha, "test", "wake")
    rule = {"triggers": {"trigger": "time", "at": sensors}, "actions": {"action": "test.wake"}}
    assert await async_setup_component(ha, "automation", {"automation": rule | {"mode": "queued"}})
    [far] = await schedule(**ALARM | {"when": day(2, " 07:00")})
    await schedule(op="snooze", minutes=5)
    waiting = [dt_util.as_utc(dt_util.parse_datetime(far["next"])).isoformat()] * 2
    assert states() == waiting

    await schedule(**ALARM | {"when": "2秒後"})
    due = states()
    await until(lambda: len(entry.runtime_data.tools.schedule.items()) == 2)
    await until(lambda: len(ran) == 2)
    assert states() in (due, waiting)
    async_fire_time_changed(ha, dt_util.utcnow() + timedelta(seconds=6))
    await until(lambda: states() == waiting)
    await ha.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)
