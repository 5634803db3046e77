"""Alarms between the schedule and the real satellite."""

import json
from datetime import timedelta

import pytest
from homeassistant.core import Context
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from wyoming.event import async_write_event

from custom_components.neko.tools import Caller
from custom_components.neko.types.calls import Call, Consent
from custom_components.neko.types.timing import Timing
from measure import soak_rig
from measure.soak_rig import until


@pytest.fixture
def schedule(neko):
    return neko.runtime_data.tools.schedule


@pytest.fixture
def run(ha, neko, cat):
    """Calls a tool as someone beside the satellite."""
    device_id = er.async_get(ha).async_get(cat.entity_id).device_id

    async def call(tool, **arguments):
        caller = Caller(Context(), print, consent=Consent.ASKED, device_id=device_id)
        result = await neko.runtime_data.executor.async_run(Call(tool, arguments), caller)
        assert result.status.ok, result

    return call


@pytest.fixture
def kept(tmp_path):
    """Returns the list on the satellite's disk."""
    path = tmp_path / "neko-satellite/alarms.json"
    return lambda: json.loads(path.read_text())["alarms"] if path.exists() else []


def after(**span):
    return Timing((dt_util.now() + timedelta(**span)).replace(microsecond=0)).as_arguments()


async def press(room):
    await room.async_send("button", pressed=True)
    await room.async_send("button", pressed=False)


async def test_a_snooze_with_the_link_down_is_taken_over_and_can_be_cancelled(
    cat, room, network, run, schedule, kept, notices, monkeypatch
):
    await run("schedule_add", kind="alarm", when=after(seconds=2), text="薬")
    [alarm] = schedule.items()
    await until(kept)
    cut = True

    async def relay(event, writer):
        if cut:
            raise ConnectionResetError
        await async_write_event(event, writer)

    monkeypatch.setattr(soak_rig, "async_write_event", relay)
    network.drop()
    clock = f"{dt_util.as_local(alarm.timing.at):%H:%M}"
    await room.async_reach(bubble=f"{clock} 薬", connected=False)
    await press(room)
    await room.async_reach(alert=None)

    cut = False
    await until(lambda: any(each.snoozed for each in schedule.items()))
    [snooze] = schedule.items()
    assert snooze.text == "薬"
    assert (snooze.timing.at - alarm.timing.at).total_seconds() == pytest.approx(300, abs=30)
    await until(lambda: not (cat.satellite.report.snooze or schedule.contents.firings))
    await until(lambda: [each["key"] for each in kept()] == [snooze.id])
    assert (cat.satellite.report.rung, notices()) == ((alarm.id,), [])
    await run("bell", op="stop")
    await until(lambda: not kept())
    assert schedule.items() == []


async def test_a_voice_snoozes_it_and_stops_it(cat, room, run, schedule):
    await run("schedule_add", kind="alarm", when=after(seconds=2), text="薬")
    await until(lambda: cat.satellite.report.alarm)
    await cat.hears("あと5分")
    await until(lambda: schedule.items() and not cat.satellite.report.ringing)
    await cat.rests()
    assert "5分後に、また鳴らすぞ" in cat.spoken
    assert [each.text for each in schedule.items()] == ["薬"]
    await run("bell", op="snooze", seconds=1)
    await until(lambda: cat.satellite.report.alarm)
    assert cat.value("switch", "ringing") == "on"
    for talk in ("はい", "ありがとうございます"):
        await cat.turn(talk)
        assert cat.satellite.report.alarm
    await cat.hears("はい、止めて")
    await room.async_reach(alert=None)
    await until(lambda: not schedule.contents.firings)
    assert (len(cat.satellite.report.rung), schedule.items()) == (2, [])


async def test_the_longest_list_fits_the_wire(cat, run, kept):
    for hours in range(1, 10):
        daily = after(hours=hours) | {"repeat": "FREQ=DAILY"}
        await run("schedule_add", kind="alarm", when=daily, text="🐈" * 200)
    await until(lambda: len(kept()) == 256)
    assert kept() == sorted(kept(), key=lambda each: each["at"])
    assert cat.satellite.connected


@pytest.mark.parametrize("removed", ["satellite", "neko"])
async def test_a_satellite_that_is_removed_keeps_no_alarm(ha, neko, cat, run, kept, removed):
    await run("schedule_add", kind="alarm", when=after(hours=1) | {"repeat": "FREQ=DAILY"})
    await until(kept)
    if removed == "satellite":
        ha.config_entries.async_remove_subentry(neko, cat.satellite.subentry.subentry_id)
    else:
        await ha.config_entries.async_remove(neko.entry_id)
        neko.add_to_hass(ha)  # for `entry` to unload
    await until(lambda: not kept())
    await ha.async_block_till_done()


@pytest.mark.parametrize("arguments", [["--no-pairing"]])
async def test_an_older_satellite_with_no_pairing_rings_as_for_a_timer(
    cat, room, network, run, schedule, notices, monkeypatch
):
    async def relay_as_before_alarms(event, writer):
        if event.data.get("name") == "neko.status":
            for key in ("alarm", "rung", "snooze"):
                del event.data["data"][key]
        if event.data.get("name") != "neko.alarms":
            await async_write_event(event, writer)

    monkeypatch.setattr(soak_rig, "async_write_event", relay_as_before_alarms)
    network.drop()
    await until(lambda: cat.satellite.connected and cat.satellite.report.rung is None)
    await run("schedule_add", kind="alarm", when=after(seconds=2))
    await room.async_reach(bubble="アラームの時間である！")
    await until(lambda: not schedule.contents.firings)
    assert notices() == []
