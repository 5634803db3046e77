"""Runs the cases of a home that has a `now`: sets each up, has it said, and judges it."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

from homeassistant.components import conversation
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import Context, Event, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from demo.home import Home, Snapshot, changes

from .case_clock import Clock
from .case_helpers import Helpers
from .case_outcome import Answer, Outcome
from .case_past import Past
from .case_satellites import Satellites
from .case_services import Calendar, List, Person, Phone, Scripts, Service
from .case_things import Thing, span_of, without
from .case_weather import Weather
from .scoring import Case, Verdict, add_speaker

if TYPE_CHECKING:  # `custom_components` is on the path only once Home Assistant runs
    from .case_schedule import Planner

type Speak = Callable[[str], Awaitable[Answer]]

NEKO = "conversation.neko"
TOKYO = (35.68, 139.77)  # for the sun
EARLIER = timedelta(hours=1)
THEN = timedelta(minutes=1)
SERVICES: dict[str, type[Service]] = {
    "calendar": Calendar,
    "notify": Phone,
    "person": Person,
    "todo": List,
    "weather": Weather,
}


@dataclass
class Stage:
    """A home with its services, its satellites and its clock."""

    home: Home
    entry: ConfigEntry
    clock: Clock
    now: datetime  # the home's
    planner: Planner
    satellites: Satellites
    helpers: Helpers
    past: Past
    services: list[Service | Scripts] = field(default_factory=list)
    has_model: bool = False  # without one, what goes to the model has not been done
    strict: bool = False
    path: str = ""  # of Neko's last reply

    async def async_run(self, agent_id: str, case: Case) -> Verdict:
        """Set a case up, type it and judge it."""
        device_id = await self.async_set_up(case)
        return await self.async_play(case, partial(self.async_type, agent_id, device_id))

    async def async_set_up(self, case: Case) -> str:
        """Put everything in the case's state, and return the device that is to hear it."""
        hass, given = self.home.hass, case.get("given", ())
        now = span_of(case["now"], self.now)[0] if "now" in case else self.now
        await self.async_clear()
        if case["kind"] == "question":  # nothing else looks back, and it takes time
            await self.past.async_relive()
        self.clock.time = now - EARLIER
        self.home.reset(case.get("setup", {}))
        await self.helpers.async_reset(case.get("setup", {}))
        await hass.async_block_till_done()
        self.entry.runtime_data.store.data.aircon_modes.clear()  # those of earlier cases
        for each in self.services:
            each.refill(self.now)
        for text in case.get("earlier", ()):
            speaker = add_speaker(hass, self.entry.entry_id, self.home.areas[case["from"]])
            await self.async_type(NEKO, speaker, text)
        self.clock.time = now
        ringing = any("bell" in each for each in given)
        device_id = await self.satellites.async_reset(case["from"], ringing=ringing)
        for spec in given:
            room = spec.get("room", case["from"])
            if "timer" in spec:
                await self.satellites.async_start_timer(spec, room)
            elif "bell" not in spec:
                await self.planner.async_add(spec, self.satellites.by_room[room])
        await self.entry.runtime_data.tools.timers.async_all()  # else Neko sees them seconds later
        await hass.async_block_till_done()
        await self.past.async_commit()
        return device_id

    async def async_clear(self) -> None:
        """Leave no timer, nothing on the schedule and nothing in the log."""
        await self.satellites.async_cancel_timers()
        await self.home.hass.async_block_till_done()
        await self.planner.async_clear()
        await self._log.async_delete_before(self.now + timedelta(days=3650))

    async def async_type(self, agent_id: str, device_id: str, text: str) -> Answer:
        """Return an agent's reply."""
        result = await conversation.async_converse(
            self.home.hass, text, f"case-{device_id}", Context(), "ja", agent_id, device_id
        )
        speech = result.response.speech.get("plain", {}).get("speech", "")
        return Answer(speech, result.continue_conversation)

    async def async_play(self, case: Case, speak: Speak) -> Verdict:
        """Have a case that is set up said, and judge it."""
        home, now, times, paths = self.home, self.clock.time, [], set()

        async def turn(text: object) -> Answer:
            self.path, start = "", time.perf_counter()
            answer = await speak(str(text))
            times.append((time.perf_counter() - start) * 1000)
            await home.hass.async_block_till_done()
            paths.add(self.path)
            asks = answer.asks or answer.text.endswith("？")
            return replace(answer, asks=asks, by_reflex=self.path == "reflex")

        def state() -> tuple[Snapshot, list[Thing]]:
            return home.snapshot() | self.helpers.snapshot(), self._things(now)

        devices, before = last = state()
        logged = len(await self._log.async_list())
        for text in case["say"]:
            last = state()
            answer = await turn(text)
        asked_first = answer.asks and last == state()
        if answer.asks and "answer" in case:
            answer = await turn(case["answer"])
        if "then" in case:
            self.clock.time += THEN
            answer = await turn(case["then"])
        ended, after = state()
        changed, dropped = changes(devices, ended), without(before, after)
        added = await self.planner.async_try_out(without(after, before))
        added += [Thing("log", "any")] * (len(await self._log.async_list()) > logged)
        acted_last = last != (ended, after)
        outcome = Outcome(
            now, answer, ended, changed, added, dropped, asked_first, acted_last, self.strict
        )
        things = {"added": added, "dropped": dropped}
        told = {key: list(map(str, each)) for key, each in things.items() if each}
        lost = paths - {"", "reflex"} and not self.has_model and case["kind"] != "leave"
        return Verdict(
            case,
            outcome.is_right(case) and not lost,
            outcome.is_wrong(case),
            answer.text,
            changed | ({"things": told} if told else {}),
            (*times,),
        )

    @callback
    def async_note_path(self, event: Event[Any]) -> None:
        """Note whether the reflex or a model answered."""
        self.path = event.data["path"]

    @property
    def _log(self) -> Any:
        return self.entry.runtime_data.tools.memory.activities

    def _things(self, now: datetime) -> list[Thing]:
        return [
            *self.planner.things(),
            *self.satellites.things(now),
            *(thing for each in self.services for thing in each.things()),
        ]


@asynccontextmanager
async def staged(
    home: Home, entry: ConfigEntry, description: Mapping[str, Any], *, has_model: bool = False
) -> AsyncIterator[Stage]:
    """Yield the stage for a home's cases. Its satellites stay until the home is taken out."""
    from .case_schedule import Planner  # as above

    hass, now = home.hass, description["now"].replace(tzinfo=dt_util.get_default_time_zone())
    hass.config.latitude, hass.config.longitude = TOKYO
    clock, satellites = Clock(now), Satellites(home, entry)
    planner = await Planner.async_of(home, clock)
    helpers, past = Helpers(home, description), Past(home, clock, description.get("past", {}), now)
    stage = Stage(home, entry, clock, now, planner, satellites, helpers, past)
    stage.has_model, stage.strict = has_model, description.get("strict", False)
    async with AsyncExitStack() as stack:
        scripts = []
        for fields in description.get("services", ()):
            if kind := SERVICES.get(fields["id"].partition(".")[0]):
                await home.async_add(service := kind(fields))
                stack.push_async_callback(_async_take_out, home, service)
                stage.services.append(service)
            elif fields["id"].startswith("script."):
                scripts.append(fields)
        stage.services.append(runs := Scripts(hass))
        await stack.enter_async_context(runs.installed(scripts))
        await stack.enter_async_context(helpers.installed())
        await stack.enter_async_context(past.with_statistics())
        await satellites.async_install()
        phones = [each for each in home.devices if each.startswith("notify.")]
        options = {**entry.options, "notify_targets": phones}
        hass.config_entries.async_update_entry(entry, options=options)
        await hass.async_block_till_done()
        if any("bell" in each for case in description["cases"] for each in case.get("given", ())):
            await stack.enter_async_context(satellites.bell.added(home, entry))
        stack.callback(hass.bus.async_listen("neko_replied", stage.async_note_path))
        stack.enter_context(clock.in_force())
        stack.push_async_callback(stage.async_clear)
        yield stage


async def _async_take_out(home: Home, service: Service) -> None:
    await home.devices.pop(service.entity_id).async_remove(force_remove=True)
    er.async_get(home.hass).async_remove(service.entity_id)
