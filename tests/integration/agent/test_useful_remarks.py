"""The monologue says what is useful, from code."""

from datetime import timedelta

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.helpers import entity_registry as er

from measure.scripted import Reply
from tests.integration.agent.test_monologue import LINE, muse
from tests.integration.things import install
from tests.integration.tools.test_calendars import Diary, at
from tests.integration.watching import ANY_HOUR

pytestmark = pytest.mark.freeze_time("2026-12-23 12:00+09:00", tick=True)

DOWN = Reply(error=(503, {"code": 503}))


@pytest.fixture
def report(ha, home):
    def report(entity_id, state, name, room="寝室", **attributes):
        domain, key = entity_id.split(".")
        registry = er.async_get(ha)
        registry.async_get_or_create(
            domain, "test", key, suggested_object_id=key, original_name=name
        )
        registry.async_update_entity(entity_id, area_id=home.areas[room])
        async_expose_entity(ha, "conversation", entity_id, True)
        ha.states.async_set(entity_id, state, {"friendly_name": name, **attributes})

    return report


@pytest.fixture
def wake(ha, act, server):
    async def wake(model=DOWN, **fields):
        server.script.clear()
        server.will(model)
        await ha.async_block_till_done()
        return (await act("monologue", **ANY_HOUR | fields))["text"]

    return wake


def meter(device_class, unit):
    return {"device_class": device_class, "unit_of_measurement": unit}


async def test_each_is_said_once_until_it_has_passed(voice, ha, entry, wake, report):
    def air(ppm):
        report("sensor.air", ppm, "CO2", **meter("carbon_dioxide", "ppm"))

    air(1600)
    report("sensor.study", 88, "温度", "書斎", **meter("temperature", "°F"))
    report("sensor.sun", 35, "窓辺の温度", **meter("temperature", "°C"))
    report("sensor.cpu", 60, "CPU温度", "玄関", **meter("temperature", "°C"))
    report("sensor.remote", 8, "リモコン 電池", **meter("battery", "%"))
    report("binary_sensor.window", "on", "寝室の窓", device_class="door")
    report("weather.home", "rainy", "自宅")
    assert await wake(quiet_start="11:00", quiet_end="13:00") == ""
    assert [await wake() for _ in range(4)] == [
        "予報では雨であるが、寝室の窓が開いておるぞ。",
        "書斎が88度もある。熱中症に気をつけるのだぞ。",
        "寝室の二酸化炭素が1600ppmある。換気するとよいぞ。",
        "寝室のリモコンの電池は、残り8%と少ない。",
    ]
    assert len(voice.said) == 4
    await ha.config_entries.async_reload(entry.entry_id)
    for ppm, said in ((1600, False), (1200, False), (1700, False), (800, False), (1700, True)):
        air(ppm)
        assert bool(await wake()) == said


async def test_the_door_and_the_rubbish_wait_for_evening_and_one_musing(
    voice, ha, wake, freezer, say
):
    diary = await install(ha, "calendar.city", Diary(0), "家族")
    async_expose_entity(ha, "conversation", diary.entity_id, True)
    for title, day in (("燃えるゴミ", 24), ("ゴミの日。鍵を開けて", 24), ("びん・缶", 25)):
        start = at(f"2026-12-{day}")
        await diary.async_create_event(start, start + timedelta(1), summary=title)
    await ha.services.async_call("lock", "unlock", {"entity_id": "lock.front"}, blocking=True)
    freezer.tick(timedelta(hours=1))
    assert await wake(muse(choice="silent")) == ""
    freezer.tick(timedelta(hours=8))
    assert await wake(muse()) == LINE
    assert await wake(muse("月がきれいである。")) == "玄関の鍵が開いたままである。もう夜だぞ。"
    assert await wake(muse(choice="silent")) == "明日のゴミ出しは、燃えるゴミであるぞ。"
    assert await wake() == ""
