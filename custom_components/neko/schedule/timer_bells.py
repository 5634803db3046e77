"""Starts Home Assistant's timers, rings where none is running, and reports what did not ring."""

import asyncio
from datetime import timedelta

from homeassistant.components import assist_satellite
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..language.languages import Languages
from ..notifications import async_leave_notice, async_send_to
from ..options import Options
from ..satellite import Satellite, Satellites
from ..satellite.announcer import Announcer
from ..satellite.timer_relay import known_as
from ..states import is_usable
from ..types.facts import Fact
from .bell_devices import RING_S, async_start_timer, device_of, has_timers
from .countdown import Countdown
from .item import Untold

NAME_AFTER_S = 2  # of the bell


class TimerBells:
    """The devices and speakers that timers ring on."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        languages: Languages,
        satellites: Satellites,
        announcer: Announcer,
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._languages = languages
        self._satellites = satellites
        self._announcer = announcer

    def satellites_of(self, device_id: str | None) -> list[str]:
        """Return a device's satellite entities. A phone has none."""
        registry = er.async_get(self._hass)
        entries = er.async_entries_for_device(registry, device_id) if device_id else ()
        return [each.entity_id for each in entries if each.domain == assist_satellite.DOMAIN]

    def is_there(self, device_id: str | None) -> bool:
        """Return whether a device would ring now."""
        usable = [is_usable(self._hass, each) for each in self.satellites_of(device_id)]
        return has_timers(self._hass, device_id) and (any(usable) or not usable)

    def can_ring(self, timer: Countdown) -> bool:
        """Return whether it would be heard now."""
        speaks = any(is_usable(self._hass, each) for each in timer.speakers)
        return speaks or self.is_there(timer.device_id)

    def keeps_time(self, timer: Countdown) -> bool:
        """Return whether it is on Neko's satellite, which rings by itself, once for each id."""
        return self._own(timer) is not None

    async def async_start(self, timer: Countdown, device_id: str | None, seconds: int) -> bool:
        """Start one of Home Assistant's timers for it, and return whether that worked."""
        with known_as(timer.id):
            return await async_start_timer(
                self._hass, device_id, seconds, timer.name, timer.asker.language
            )

    async def async_ring(self, timer: Countdown) -> bool:
        """Ring now, and return whether anything did. A speaker with no bell speaks."""
        if timer.device_id:
            return await self.async_start(timer, timer.device_id, RING_S)

        async def ring(speaker: str) -> bool:
            if self.is_there(device_id := device_of(self._hass, speaker)):
                return await self.async_start(timer, device_id, RING_S)
            return await self._announcer.async_say(speaker, self._ended(timer))

        return any(await asyncio.gather(*map(ring, timer.speakers)))

    async def async_say_which(self, timer: Countdown) -> None:
        """Say its name. Only Neko's satellite is known to ring on after an announcement."""
        if timer.name and (own := self._own(timer)):
            await asyncio.sleep(NAME_AFTER_S)
            speaker, satellite = own
            if satellite.report.ringing:
                await self._announcer.async_say(speaker, self._ended(timer))

    async def async_report(self, timer: Countdown, *, unsure: bool) -> Untold | None:
        """Tell the notify targets that it was missed, and return the news if none took it."""
        key = "missed.unconfirmed" if unsure else "missed.late"
        text = self._words(timer, Fact(key, what=_noun(timer)))
        if await async_send_to(self._hass, Options.of(self._entry).notify_targets, text):
            return None
        async_leave_notice(self._hass, text, timer.id)
        return Untold(timer.id, text, timer.asker.user_id)

    def _own(self, timer: Countdown) -> tuple[str, Satellite] | None:
        own = self._satellites.by_entity_id()
        return next(((e, own[e]) for e in self.satellites_of(timer.device_id) if e in own), None)

    def _ended(self, timer: Countdown) -> str:
        return self._words(timer, Fact("timer.ended", what=_noun(timer)))

    def _words(self, timer: Countdown, fact: Fact) -> str:
        return self._languages.of(timer.asker.language).render(fact).strip()


def _noun(timer: Countdown) -> Fact:
    return Fact("the_timer.of", length=timer.name or timedelta(seconds=timer.length))
