"""A timer rings once or is reported, whatever restarts in between."""

import json
from unittest.mock import patch

import pytest
from homeassistant.components.intent import async_register_timer_handler
from homeassistant.components.intent.const import TIMER_DATA
from homeassistant.components.intent.timers import TimerManager
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent

from custom_components.neko.ha_internals.timers import TIMER_LIST
from custom_components.neko.schedule import file
from custom_components.neko.schedule.timers import MAX_TIMERS
from measure.scoring import add_speaker
from tests.integration.things import Satellite, install
from tests.integration.waiting import until


class Kitchen:
    """Another make of satellite, with a bell."""

    def __init__(self, ha, house, entity, device):
        self.ha, self.house, self.entity, self.rung = ha, house, entity, []
        self.device = device
        self.register()

    def register(self):
        def note(kind, timer):
            if kind == "finished":
                self.rung.append(timer.name)

        async_register_timer_handler(self.ha, self.device, note)

    def connect(self, available):
        self.entity._attr_available = available
        self.entity.async_write_ha_state()

    async def start(self, name, seconds):
        arguments = {"op": "start", "name": name, "seconds": seconds}
        return (await self.house.run("timer", arguments, device=self.device))[1]

    async def intent(self, kind, **slots):
        slots = {key: {"value": value} for key, value in slots.items()}
        return await intent.async_handle(self.ha, "test", kind, slots, device_id=self.device)

    async def running(self):
        """Return the minutes left on Home Assistant's timers, negative if paused."""
        timers = (await self.intent(intent.INTENT_TIMER_STATUS)).speech_slots["timers"]
        return {
            (
                each["name"],
                round(each["total_seconds_left"] / 60) * (1 if each["is_active"] else -1),
            )
            for each in timers
        }, len(timers)

    async def kill(self, seconds):
        """Nothing is left but the file."""
        await self.ha.config_entries.async_unload(self.house.entry.entry_id)
        for task in self.ha.data[TIMER_DATA].timer_tasks.values():
            task.cancel()
        self.ha.data[TIMER_DATA] = TimerManager(self.ha)
        del self.ha.data["neko_timer_links"]
        self.register()
        await self.house.restart(seconds)
        await self.house.at(0)

    @property
    def stored(self):
        timers = json.loads(self.house.file.read_text())["data"]["timers"]
        return [each.get("name") for each in timers.values()]

    async def ends(self):
        await until(lambda: not self.stored)
        await self.house.at(0)


async def on_a_device(home, house, domain, entity):
    ha, area = house.hass, home.areas["リビング"]
    await install(ha, f"{domain}.kitchen", entity, "台所の端末", area)
    device = add_speaker(ha, house.entry.entry_id, area)
    er.async_get(ha).async_update_entity(entity.entity_id, device_id=device)
    await ha.async_block_till_done()
    return device


@pytest.fixture
async def kitchen(ha, home, house):
    entity = Satellite()
    kitchen = Kitchen(ha, house, entity, await on_a_device(home, house, "assist_satellite", entity))
    yield kitchen
    await kitchen.intent(intent.INTENT_CANCEL_ALL_TIMERS)


async def test_timers_and_the_stopwatch_go_on_after_a_kill_and_a_reload(house, kitchen, say):
    await kitchen.start("パスタ", 480)
    await kitchen.start("卵", 720)
    await say("卵のタイマー一時停止")
    await say("ストップウォッチスタート")
    await kitchen.intent(intent.INTENT_START_TIMER, name="茶", minutes=20)
    await kitchen.intent(intent.INTENT_START_TIMER, name="餅", minutes=9)
    await house.at(0)
    await kitchen.intent(intent.INTENT_INCREASE_TIMER, name="茶", minutes=10)
    await kitchen.intent(intent.INTENT_CANCEL_TIMER, name="餅")
    await house.at(0)
    await kitchen.kill(180)
    left = {("パスタ", 5), ("卵", -12), ("茶", 27)}, 3
    assert await kitchen.running() == left
    await house.restart()
    await house.at(0)
    assert await kitchen.running() == left
    assert "3分経った" in await say("何分経った？")
    assert "3分である" in await say("ストップ")
    await house.at(60)
    assert "3分から" in await say("ストップウォッチ再開")
    assert "ゼロに戻した" in await say("ストップウォッチリセット")
    await kitchen.intent(intent.INTENT_CANCEL_TIMER, start_minutes=8)
    await house.at(0)
    assert (kitchen.stored, kitchen.rung) == (["卵", "茶"], [])


async def test_one_that_ran_out_meanwhile_rings_once_or_is_reported(house, kitchen):
    await kitchen.start("パスタ", 60)
    await kitchen.start("卵", 600)
    await kitchen.kill(900)
    await kitchen.ends()
    assert house.entry.runtime_data.tools.timers.is_busy
    await kitchen.kill(1)
    assert kitchen.rung == ["卵"]
    [news] = house.phone.messages
    assert "パスタのタイマーは、間に合わなかった" in news


async def test_a_kill_just_after_the_bell_brings_no_second_one(house, kitchen):
    await kitchen.start("パスタ", 3)
    await house.run("timer", {"op": "status"})
    await kitchen.kill(30)
    await kitchen.ends()
    assert kitchen.rung == []
    assert "鳴ったかどうか" in house.phone.messages[0]


async def test_a_satellite_that_is_away_rings_when_it_is_back_in_time(house, kitchen, configure):
    await configure(notify_targets=[])
    for away_s, rung in ((60, ["パスタ"]), (700, [])):
        await kitchen.start("パスタ", 5)
        kitchen.connect(False)
        await house.at(5, away_s)
        kitchen.rung.clear()  # Home Assistant's word did not reach it
        kitchen.connect(True)
        await house.at(0)
        await kitchen.ends()
        assert kitchen.rung == rung
    [untold] = json.loads(house.file.read_text())["data"]["untold"]
    assert "パスタのタイマー" in untold["text"]


async def test_the_action_rings_on_the_usual_speakers_within_limits(ha, house, kitchen, act):
    started = await act("timer", op="start", seconds=480, name="パスタ")
    [row] = (await act("timer", op="status"))["timers"]
    assert started["timers"] == [row]
    assert "リビングで鳴らす" in started["speech"]
    told = {"name": "パスタ", "seconds": 480, "seconds_left": 480, "paused": False}
    assert row == told | {"id": row["id"], "room": "リビング"}
    ha.config.language = "ja"
    with pytest.raises(ServiceValidationError, match="端末がない"):
        await act("timer", op="start", seconds=60, target="寝室")
    with patch.object(file, "write", side_effect=OSError):
        assert "保存できぬ" in await kitchen.start("卵", 60)
    await act("timer", op="cancel", id=row["id"])
    assert await kitchen.running() == (set(), 0)
    replies = [await kitchen.start("", 600) for _ in range(MAX_TIMERS + 1)]
    assert ["個まで" in each for each in replies] == [False] * MAX_TIMERS + [True]
    await act("timer", op="cancel", every=True)
    assert (await act("timer", op="status"))["timers"] == []
    kitchen.connect(False)
    with pytest.raises(ServiceValidationError, match="鳴らせぬ"):
        await act("timer", op="start", seconds=60)


async def test_a_satellite_with_no_bell_speaks(voice, house, act):
    await act("timer", op="start", seconds=60, name="パスタ")
    await house.at(61)
    await until(lambda: voice.said)
    assert voice.said == ["パスタのタイマーが終わったぞ。"]


async def test_without_sight_of_home_assistants_timers_it_still_rings(ha, house, kitchen):
    with patch("custom_components.neko.schedule.timers.voice_timers", return_value=None):
        await kitchen.start("パスタ", 60)
        await house.at(61)
        await kitchen.ends()
    assert kitchen.rung == ["パスタ"]


async def test_a_timer_list_holds_them_and_its_users_rights_count(
    ha, home, house, hass_read_only_user
):
    timer_list = pytest.importorskip(f"homeassistant.components.{TIMER_LIST}")
    entity = timer_list.InMemoryTimerListEntity()
    device = await on_a_device(home, house, TIMER_LIST, entity)
    for arguments in (
        {"op": "start", "seconds": 480, "name": "パスタ"},
        {"op": "extend", "seconds": 120},
        {"op": "pause"},
    ):
        await house.run("timer", arguments, device=device)
    await house.run("timer", {"op": "cancel"}, device=device, user=hass_read_only_user)
    [timer] = entity.timers
    assert (timer.name, timer.paused_remaining.total_seconds()) == ("パスタ", 600)
    await house.run("timer", {"op": "cancel"}, device=device)
    assert timer.status == "cancelled"
