"""A wall clock that can be set, and a household that uses the schedule's tools."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_fire_time_changed

from custom_components.neko.schedule.scheduler import LOOK_EVERY_S
from custom_components.neko.tools import Caller
from custom_components.neko.types.calls import Call, Consent
from tests.integration.things import Notifier, install

MONDAY_NOON = "2030-04-01 12:00+09:00"


@dataclass
class Household:
    """The clock stands still between moves. A time without a zone is by the home's clock."""

    hass: HomeAssistant
    entry: MockConfigEntry
    time: datetime
    calls: list
    phone: Notifier

    @property
    def file(self):
        return Path(self.hass.config.path(".storage/neko.schedule"))

    @property
    def items(self):
        return self.entry.runtime_data.tools.schedule.items()

    async def run(self, tool, arguments, *, device=None, user=None, consent=Consent.ASKED):
        """Return the status, and what the cat would say."""
        data = self.entry.runtime_data
        caller = Caller(Context(user and user.id), print, consent=consent, device_id=device)
        result = await data.executor.async_run(Call(tool, arguments), caller)
        await self.settle()
        return result.status, data.tools.languages.japanese.render(*result.facts)

    async def remind(self, when, text="ゴミ出し", **caller):
        arguments = {"kind": "reminder", "when": when, "text": text}
        return await self.run("schedule_add", arguments, **caller)

    async def order(self, when, entity_id="light.living", action="on", **caller):
        calls = [{"entity_ids": [entity_id], "action": action}]
        return await self.run(
            "schedule_add", {"kind": "call", "when": when, "calls": calls}, **caller
        )

    async def at(self, *times):
        """Set the clock to each time, or move it by each number of seconds, and let Neko look."""
        for each in times:
            self._move(each)
            async_fire_time_changed(self.hass, datetime.now(UTC) + timedelta(0, LOOK_EVERY_S))
            await self.settle()

    async def restart(self, time=0):
        """Only the file is left of the schedule, and the clock moves while Neko is down."""
        await self.hass.config_entries.async_unload(self.entry.entry_id)
        await self.hass.async_block_till_done()
        del self.hass.data["neko_schedule"]
        self._move(time)
        assert await self.hass.config_entries.async_setup(self.entry.entry_id)
        await self.settle()

    async def settle(self):
        """Return once each firing is over, or waits for the clock or for a far end that hangs."""
        async with asyncio.timeout(60):
            while True:
                await self.hass.async_block_till_done()
                firings = [e for e in asyncio.all_tasks() if e.get_name().startswith("neko firing")]
                if all(map(_waits, firings)):
                    return
                await asyncio.sleep(0.002)

    def _move(self, time):
        if isinstance(time, str):
            self.time = dt_util.as_utc(datetime.fromisoformat(time))
        else:
            self.time += timedelta(seconds=time)


def _waits(task):
    names = [each.frame.f_code.co_name for each in asyncio.capture_call_graph(task).call_stack]
    blocked = task._fut_waiter is not None and not task._fut_waiter.done()
    return blocked and "async_wait_until" in names


@pytest.fixture
async def house(ha, entry, monkeypatch):
    """It is noon on Monday, 1 April 2030, in Tokyo. `calls` has each action on a device."""
    ha.config.latitude, ha.config.longitude = 35.68, 139.77
    phone = await install(ha, "notify.phone", Notifier())
    house = Household(ha, entry, datetime.fromisoformat(MONDAY_NOON).astimezone(UTC), [], phone)
    monkeypatch.setattr(dt_util, "utcnow", lambda: house.time)
    monkeypatch.setattr(
        dt_util, "now", lambda zone=None: house.time.astimezone(zone or dt_util.DEFAULT_TIME_ZONE)
    )

    @callback
    def note(event):
        if event.data["domain"] in ("light", "switch", "lock", "cover", "script"):
            house.calls.append(f"{event.data['domain']}.{event.data['service']}")

    ha.bus.async_listen("call_service", note)
    return house


@pytest.fixture
def options():
    return {"notify_targets": ["notify.phone"]}
