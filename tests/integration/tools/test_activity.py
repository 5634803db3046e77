"""The activity log."""

import probatio
import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.entity_component import async_update_entity

from measure.scripted import Reply


def call(**arguments):
    return Reply(calls=[("activity", arguments)])


@pytest.fixture(autouse=True)
def _noon(freezer):
    freezer.move_to("2030-04-02 12:00+09:00")


async def test_every_operation(act):
    details = {"description": "報告書", "location": "書斎", "mood": "集中", "evidence": "本人"}
    made = await act(
        "activity", op="record", activity="仕事中", ts="９：３０", duration_min="９０分", **details
    )
    entry = {"id": 1, "ts": "2030-04-02T09:30:00+09:00", "activity": "working"}
    entry |= details | {"duration_min": 90, "confidence": 0.7}
    assert made["activity"] == entry
    await act("activity", op="record", activity="eating", ts="2030-04-01T10:00:00Z")
    assert (await act("activity", op="get", id=1))["activity"] == entry
    listed = (await act("activity", op="list", end="2030-04-02"))["activities"]
    assert [each["ts"] for each in listed] == ["2030-04-01T19:00:00+09:00"]
    for query, ids in (("報告書", [1]), ("仕事", [1]), ("昨日", [2]), ("ゴルフ", [])):
        found = (await act("activity", op="search", query=query))["activities"]
        assert [each["id"] for each in found] == ids
    assert not (await act("activity", op="search", query="仕事", end="2030-04-02"))["activities"]
    changed = await act("activity", op="update", id=1, confidence=1)
    assert changed["activity"] == entry | {"confidence": 1}
    await act("activity", op="delete", id=1)
    with pytest.raises(ServiceValidationError, match="no entry"):
        await act("activity", op="get", id=1)


@pytest.mark.parametrize(
    "data",
    [
        {"op": "record"},
        {"op": "record", "activity": "　"},
        {"op": "record", "activity": "x", "confidence": 2},
        {"op": "record", "activity": "x", "ts": "0001-01-01 00:00"},
        {"op": "update", "id": 1},
        {"op": "delete", "id": 1.5},
    ],
)
async def test_bad_input_is_refused(act, data):
    with pytest.raises(probatio.Invalid):
        await act("activity", **data)


async def test_the_sensor_and_the_calendar_show_it(ha, act, freezer):
    await act("activity", op="record", activity="cooking", ts="11:00")
    await act("activity", op="record", activity="eating", ts="11:45", duration_min=30)
    await ha.async_block_till_done()
    assert ha.states.get("sensor.neko_activity").state == "eating"
    assert ha.states.get("calendar.neko_activities").state == "on"
    period = {"start_date_time": "2030-04-02 11:10", "end_date_time": "2030-04-03 00:00"}
    response = await ha.services.async_call(
        "calendar",
        "get_events",
        {"entity_id": "calendar.neko_activities", **period},
        blocking=True,
        return_response=True,
    )
    assert [
        (each["summary"], each["start"][11:16], each["end"][11:16])
        for each in response["calendar.neko_activities"]["events"]
    ] == [("cooking", "11:00", "11:45"), ("eating", "11:45", "12:15")]
    freezer.tick(20 * 60)
    await async_update_entity(ha, "sensor.neko_activity")
    assert ha.states.get("sensor.neko_activity").state == "unknown"


async def test_the_model_records_in_one_call(say, server, act):
    server.will(call(op="record", activity="working"))
    assert (await say("これから仕事するよ", room="書斎")).startswith("今日12時の仕事を記録した")
    assert (await act("activity", op="get", id=1))["activity"]["location"] == "書斎"
    assert len(server.requests) == 1


async def test_the_model_deletes_only_when_asked(say, server, act):
    await act("activity", op="record", activity="working")
    server.will(call(op="delete", id=1), call(op="delete", id=1))
    assert await say("今日は働いたっけ") == "1番の記録を消してよいのだな？"
    await say("いや")
    assert (await act("activity", op="list"))["activities"]
    await say("さっきの仕事の記録は削除して")
    assert not (await act("activity", op="list"))["activities"]


async def test_a_night_is_as_long_when_the_clocks_change(ha, act, freezer):
    await ha.config.async_set_time_zone("Europe/Berlin")
    freezer.move_to("2030-03-31 07:30+02:00")
    await act("activity", op="record", activity="sleeping", ts="2030-03-30 23:00", duration_min=480)
    await ha.async_block_till_done()
    assert ha.states.get("calendar.neko_activities").attributes["end_time"].endswith("08:00:00")
    assert ha.states.get("sensor.neko_activity").state == "sleeping"
