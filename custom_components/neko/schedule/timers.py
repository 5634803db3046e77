"""Keeps timers across a restart. Each runs as one of Home Assistant's while its device is there.

Those tell no third party of a change, so they are looked at: one that somebody else has started,
changed or cancelled is stored as it is found.
"""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HassJob, callback
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.start import async_at_started
from homeassistant.util import dt as dt_util
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN
from ..ha_internals.timers import VoiceTimer, voice_timer_holders, voice_timers
from ..satellite.timer_relay import TIMER_GRACE_S
from ..types.facts import clip
from ..types.parse import RunningTimers
from .bell_devices import RING_S, has_timers
from .countdown import MAX_NAME, STOPWATCH, Countdown, Elapsed
from .file import Contents
from .item import Asker, Untold
from .schedule import QUIET_BEFORE, Schedule, keep_untold
from .timer_bells import TimerBells

MAX_TIMERS = 32
LOOK_EVERY_S = 1
LOOK_IDLY_EVERY_S = 5  # for one that another agent has started
QUIET_AFTER = timedelta(minutes=1)  # another make of satellite does not say that it is ringing
_SLACK_S = 2  # Home Assistant counts in whole seconds
_NEARLY_S = _SLACK_S + 1
_JUST_AFTER_S = 0.1


class TooManyTimersError(Exception):
    """There would be more than `MAX_TIMERS`."""


@dataclass(slots=True)
class _Links:
    """It outlasts a reload, as Home Assistant's timers do."""

    to: dict[str, VoiceTimer] = field(default_factory=dict)  # by the id of the stored timer
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


_LINKS: HassKey[_Links] = HassKey(f"{DOMAIN}_timer_links")


class Timers:
    """The home's timers and its stopwatch. A change is stored before it is made."""

    def __init__(self, entry: ConfigEntry, schedule: Schedule, bells: TimerBells) -> None:
        self.bells = bells
        self._hass = schedule.hass
        self._entry = entry
        self._schedule = schedule
        links = self._hass.data.setdefault(_LINKS, _Links())
        self._links, self._lock = links.to, links.lock
        self._ending: set[str] = set()
        self._last_end: datetime | None = None
        self._started = False
        self._stop_waiting: CALLBACK_TYPE | None = None

    @callback
    def async_start(self) -> None:
        """Run from when the other integrations are up until the entry is unloaded."""

        @callback
        def start(_hass: object) -> None:
            self._started = True
            self._async_plan()

        @callback
        def stop() -> None:
            self._started = False
            self._async_plan()

        self._entry.async_on_unload(async_at_started(self._hass, start))
        self._entry.async_on_unload(stop)

    def all(self) -> list[Countdown]:
        """Return the timers, oldest first, as they were last seen."""
        stored = self._schedule.contents.timers.items()
        return [Countdown.from_json(e) for k, e in stored if k not in (STOPWATCH, *self._ending)]

    @property
    def stopwatch(self) -> Elapsed | None:
        """Return the stopwatch, unless it is at rest at zero."""
        stored = self._schedule.contents.timers.get(STOPWATCH)
        return Elapsed(**stored) if stored else None

    @property
    def running(self) -> RunningTimers:
        """Return what a parser needs to know of them."""
        watch = self.stopwatch
        return RunningTimers(tuple(each.name for each in self.all()), bool(watch and watch.running))

    @property
    def is_busy(self) -> bool:
        """Whether one is about to end, or has just ended."""
        lately = self._last_end is not None and dt_util.utcnow() - self._last_end < QUIET_AFTER
        soon = QUIET_BEFORE.total_seconds()
        return lately or any(each.left < soon and not each.paused for each in self.all())

    async def async_all(self) -> list[Countdown]:
        """Return the timers as they are now."""
        async with self._lock:
            await self._async_look()
        return self.all()

    async def async_add(self, timers: Sequence[Countdown]) -> None:
        """Start timers. Raises `TooManyTimersError` and `ScheduleUnwritableError`."""
        async with self._lock:
            if len(self.all()) + len(timers) > MAX_TIMERS:
                raise TooManyTimersError
            await self._async_store(timers, anyway=False)
            await self._async_look()

    async def async_change(
        self, ids: Iterable[str], change: Callable[[Countdown], Countdown]
    ) -> list[Countdown]:
        """Change those that have not ended, and return them. Raises `ScheduleUnwritableError`."""
        async with self._lock:
            await self._async_look()
            meant = set(ids)
            changed = [change(each) for each in self.all() if each.id in meant]
            await self._async_store(changed, anyway=False)
            for timer in changed:
                if (link := self._links.get(timer.id)) and link.length == timer.length:
                    await _async_bring_into_step(link, timer)
                elif link:  # Home Assistant's own agent knows a timer by its first length
                    await self._links.pop(timer.id).async_cancel()
            await self._async_look()
        return changed

    async def async_cancel(self, ids: Iterable[str]) -> list[Countdown]:
        """Cancel those that have not ended, and return them. A full disk does not stop it."""
        async with self._lock:
            await self._async_look()
            meant = set(ids)
            cancelled = [each for each in self.all() if each.id in meant]
            await self._async_store(gone=[each.id for each in cancelled])
            for timer in cancelled:
                if link := self._links.pop(timer.id, None):
                    await link.async_cancel()
        return cancelled

    async def async_set_stopwatch(self, elapsed: Elapsed | None) -> None:
        """Store the stopwatch. Raises `ScheduleUnwritableError`."""

        def put(contents: Contents) -> None:
            contents.timers.pop(STOPWATCH, None)
            if elapsed:
                contents.timers[STOPWATCH] = asdict(elapsed)

        await self._schedule.async_change(put)

    async def _async_store(
        self,
        timers: Sequence[Countdown] = (),
        gone: Sequence[str] = (),
        untold: Untold | None = None,
        *,
        anyway: bool = True,
    ) -> None:
        def store(contents: Contents) -> None:
            contents.timers |= {each.id: each.as_json() for each in timers}
            for each in gone:
                contents.timers.pop(each, None)
            if untold:
                keep_untold(contents, untold)

        if timers or gone:
            await self._schedule.async_change(store, anyway=anyway)

    @callback
    def _async_plan(self) -> None:
        if self._stop_waiting:
            self._stop_waiting()
            self._stop_waiting = None
        if self._started and not self._hass.is_stopping:
            timers = self.all()
            ends = (e.left + _JUST_AFTER_S for e in timers if e.left > 0 and not e.paused)
            wait = min([*ends, LOOK_EVERY_S if timers else LOOK_IDLY_EVERY_S])
            job = HassJob(self._async_on_time, cancel_on_shutdown=True)
            self._stop_waiting = async_call_later(self._hass, wait, job)

    @callback
    def _async_on_time(self, _now: datetime) -> None:
        self._entry.async_create_task(self._hass, self.async_all(), "neko timers")

    async def _async_look(self) -> None:
        try:
            if (live := voice_timers(self._hass)) is not None:
                await self._async_follow(live)
            for timer in self.all():
                if timer.id in self._links:
                    continue
                if timer.paused or timer.left > 0:
                    if live is not None:
                        await self._async_link(timer)
                elif self._started and not self._hass.is_stopping:
                    self._async_on_run_out(timer)
        finally:
            self._async_plan()

    async def _async_follow(self, live: dict[str, VoiceTimer]) -> None:
        """Store what has become of Home Assistant's timers."""
        stored = {each.id: each for each in self.all()}
        changed, gone = self._adopt(live, stored), []
        for key, link in list(self._links.items()):
            if not (timer := stored.get(key)):
                if all(each.id != key for each in changed):
                    del self._links[key]
            elif link.id in live:
                self._links[key] = live[link.id]
                changed.append(self._as_seen(timer, live[link.id]))
            elif self._is_over(timer, self._links.pop(key)):
                gone.append(key)
            else:
                changed.append(replace(timer, begun=False))
        await self._async_store([each for each in changed if each != stored.get(each.id)], gone)

    def _adopt(self, live: dict[str, VoiceTimer], stored: dict[str, Countdown]) -> list[Countdown]:
        """Link the timers that Neko did not start, and return those that are new to it."""
        linked, new = {each.id for each in self._links.values()}, list[Countdown]()
        for found in live.values():
            if found.id in linked or found.length <= RING_S:
                continue
            # A device that holds its timers itself still has them after a restart.
            unlinked = (each for each in stored.values() if each.id not in self._links)
            if same := next((each for each in unlinked if _is_same(each, found)), None):
                self._links[same.id] = found
            elif len(stored) + len(new) < MAX_TIMERS:
                asker = Asker(device_id=found.device_id, language=found.language)
                name = clip(found.name, MAX_NAME)
                timer = Countdown(found.id, name, found.length, asker, found.device_id)
                new.append(timer.with_left(found.left, paused=found.paused))
                self._links[found.id] = found
        return new

    def _as_seen(self, timer: Countdown, link: VoiceTimer) -> Countdown:
        if _differ(timer, link):
            timer = timer.with_left(link.left, paused=link.paused)
        # This is on the disk before the bell, so that a kill just after it brings no second one.
        nearly = not timer.paused and timer.left <= _NEARLY_S
        return replace(timer, begun=nearly and self.bells.is_there(timer.device_id))

    def _is_over(self, timer: Countdown, link: VoiceTimer) -> bool:
        """Return whether one that Home Assistant no longer has was cancelled, or has rung."""
        if link.holder not in voice_timer_holders(self._hass):  # its integration was reloaded
            return False
        if timer.paused or timer.left > _NEARLY_S:
            return True
        if rang := self.bells.is_there(timer.device_id):
            self._async_on_rung(timer)
        return rang

    async def _async_link(self, timer: Countdown) -> None:
        bells, device_id = self.bells, timer.device_id
        # Neko's satellite is told of it when it connects.
        waits = bells.keeps_time(timer) and has_timers(self._hass, device_id)
        if not (waits or bells.is_there(device_id)):
            return
        before = voice_timers(self._hass) or {}
        if await bells.async_start(timer, device_id, timer.length):
            for key, link in (voice_timers(self._hass) or {}).items():
                if key not in before and link.device_id == device_id:
                    self._links[timer.id] = link
                    if _differ(timer, link):
                        await _async_bring_into_step(link, timer)
                    return

    @callback
    def _async_on_run_out(self, timer: Countdown) -> None:
        """End one that no timer of Home Assistant's has rung for, or wait for its device."""
        by_itself = self.bells.keeps_time(timer)
        missed = timer.left < -TIMER_GRACE_S or (timer.begun and not by_itself)
        if missed or self.bells.can_ring(timer):
            self._ending.add(timer.id)
            ending = self._async_end(timer, rings=not missed, unsure=timer.begun or by_itself)
            self._entry.async_create_background_task(self._hass, ending, "neko timer's end")

    async def _async_end(self, timer: Countdown, *, rings: bool, unsure: bool) -> None:
        untold = None
        if rings:
            await self._async_store([replace(timer, begun=True)])
        if rings and await self.bells.async_ring(timer):
            self._async_on_rung(timer)
            await asyncio.sleep(RING_S + _JUST_AFTER_S)  # until then a kill would silence it
        else:
            untold = await self.bells.async_report(timer, unsure=unsure)
        await self._async_store(gone=[timer.id], untold=untold)
        self._ending.discard(timer.id)

    @callback
    def _async_on_rung(self, timer: Countdown) -> None:
        self._last_end = dt_util.utcnow()
        self._entry.async_create_background_task(
            self._hass, self.bells.async_say_which(timer), "neko timer's name"
        )


def _is_same(timer: Countdown, found: VoiceTimer) -> bool:
    same = (timer.device_id, timer.length) == (found.device_id, found.length)
    return same and timer.name == found.name and not _differ(timer, found)


def _differ(timer: Countdown, link: VoiceTimer) -> bool:
    return timer.paused != link.paused or abs(max(timer.left, 0) - link.left) >= _SLACK_S


async def _async_bring_into_step(link: VoiceTimer, timer: Countdown) -> None:
    if timer.paused and not link.paused:
        await link.async_pause()
    if more := max(round(timer.left), 1) - link.left:
        await link.async_add(more)
    if link.paused and not timer.paused:
        await link.async_resume()
