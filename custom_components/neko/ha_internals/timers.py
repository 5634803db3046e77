"""Voice timers.

The intents pick one by its name or length, which two may share, and never by its id. They are held
by one manager, or in newer releases by an entity of their device.
"""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from .reading import attempt, entity_component, has, private_module

_intent_const = private_module("components.intent.const")

TIMER_LIST = "timer_list"  # a domain that Home Assistant 2026.10 lacks
_TIMER_VERBS = ("cancel_timer", "pause_timer", "unpause_timer", "add_time")
_TIMER_TIMEOUT_S = 5  # an entity may ask its device


@dataclass(frozen=True, slots=True)
class VoiceTimer:
    """One of Home Assistant's timers, as it was when it was read."""

    holder: Any
    id: str
    device_id: str
    name: str
    language: str
    length: int  # seconds, as it was started
    left: int
    paused: bool

    async def async_cancel(self) -> None:
        """Cancel it."""
        await self._async_do("cancel_timer")

    async def async_pause(self) -> None:
        """Hold it."""
        await self._async_do("pause_timer")

    async def async_resume(self) -> None:
        """Let it run on."""
        await self._async_do("unpause_timer")

    async def async_add(self, seconds: int) -> None:
        """Add time, or take it off."""
        newer = has(self.holder, "async_add_time")
        await self._async_do("add_time", timedelta(seconds=seconds) if newer else seconds)

    async def _async_do(self, verb: str, *more: object) -> None:
        if newer := getattr(self.holder, f"async_{verb}", None):
            async with asyncio.timeout(_TIMER_TIMEOUT_S):
                await newer(self.id, *more)
        else:
            getattr(self.holder, verb)(self.id, *more)


def voice_timer_holders(hass: HomeAssistant) -> list[Any]:
    """Return the manager and then the entities, or none."""

    def read() -> list[Any]:
        lists = hass.data[entity_component().DATA_INSTANCES].get(TIMER_LIST)
        return [hass.data[_intent_const().TIMER_DATA], *(lists.entities if lists else ())]

    return attempt(read) or []


def voice_timers(hass: HomeAssistant) -> dict[str, VoiceTimer] | None:
    """Return those that are running or paused on a device, by id, or `None`."""

    def read() -> dict[str, VoiceTimer] | None:
        manager, *lists = voice_timer_holders(hass)
        if not all(has(manager, verb) or has(manager, f"async_{verb}") for verb in _TIMER_VERBS):
            return None
        found = [*_managed_timers(manager), *(e for each in lists for e in _listed_timers(each))]
        return {each.id: each for each in found}

    return attempt(read)


def _managed_timers(manager: Any) -> Iterator[VoiceTimer]:
    for each in manager.timers.values():
        if each.device_id and not each.conversation_command:
            minutes = 60 * (each.start_hours or 0) + (each.start_minutes or 0)
            length = 60 * minutes + (each.start_seconds or 0)
            about = (each.id, each.device_id, each.name or "", each.language)
            yield VoiceTimer(manager, *about, length, each.seconds_left, not each.is_active)


def _listed_timers(entity: Any) -> Iterator[VoiceTimer]:
    device_id = entity.registry_entry and entity.registry_entry.device_id
    for each in entity.timers if device_id else ():
        if each.status in ("active", "paused"):
            length = round(each.created_duration.total_seconds())
            left = round(each.remaining_at(dt_util.utcnow()).total_seconds())
            about = (each.timer_id, device_id, each.name or "", entity.hass.config.language)
            yield VoiceTimer(entity, *about, length, left, each.status == "paused")
