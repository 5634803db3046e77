"""The activity log."""

from dataclasses import replace
from datetime import datetime

import pytest
from homeassistant.core import callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from custom_components.neko.memory import SIGNAL_ACTIVITIES_CHANGED, Activity


def at(text):
    return datetime.fromisoformat(f"2026-03-{text}+09:00")


@pytest.fixture
async def log(memory, freezer):
    freezer.move_to(at("11 09:00"))
    return memory.activities


async def test_an_entry_is_recorded_changed_and_deleted(ha, log):
    calls = []
    stop = async_dispatcher_connect(
        ha, SIGNAL_ACTIVITIES_CHANGED, callback(lambda: calls.append(1))
    )
    entry = await log.async_record("eating", location="台所")
    assert entry == Activity(entry.id, at("11 09:00"), "eating", location="台所", confidence=0.7)
    changed = await log.async_update(entry.id, duration_min=20, location=None)
    assert (
        changed == await log.async_get(entry.id) == replace(entry, duration_min=20, location=None)
    )
    assert await log.async_delete(entry.id)
    for absent in (entry.id, -1, 10**30):
        assert await log.async_get(absent) is await log.async_update(absent, mood="眠い") is None
        assert not await log.async_delete(absent)
    stop()
    await log.async_record("working")
    assert len(calls) == 3


async def test_lists_hold_what_overlaps_in_the_homes_zone(log):
    night = at("10 23:00").replace(tzinfo=None)
    sleep = await log.async_record("sleeping", ts=night, duration_min=420)
    plan = await log.async_record("out", ts=at("12 00:00"))
    work = await log.async_record("working", ts=at("11 08:00"))
    assert sleep.ts.isoformat() == "2026-03-10T23:00:00+09:00"
    assert await log.async_list(at("11 00:00"), at("12 00:00")) == [work, sleep]
    assert await log.async_list(at("11 06:00"), None, 5) == [plan, work]
    assert await log.async_list(limit=1) == [plan]
    assert await log.async_latest() == work


async def test_search_reads_words_and_time_words(log):
    old = await log.async_record("eating", ts=at("03 19:00"), description="カレーを食べた")
    new = await log.async_record("eating", ts=at("10 19:00"), description="カレー", location="台所")
    for query, found in {
        "ｶﾚｰ": [new, old],
        "EATING": [new, old],
        "台所でカレー": [new],
        "先週のカレー": [old],
        "昨日": [new],
        "%": [],
        "寿司": [],
    }.items():
        assert await log.async_search(query) == found, query


@pytest.mark.parametrize(
    "bad",
    [{"activity": " "}, {"confidence": float("nan")}, {"duration_min": -1}, {"mood": "あ" * 1001}],
)
async def test_an_impossible_value_is_named_and_changes_nothing(log, bad):
    entry = await log.async_record("eating")
    with pytest.raises(ValueError, match=next(iter(bad))):
        await log.async_update(entry.id, **bad)
    assert await log.async_list() == [entry]
