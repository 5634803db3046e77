"""Turns a satellite up while a cry for help is answered, however low the family had set it."""

import asyncio
from contextlib import suppress

from homeassistant.components.media_player import ATTR_MEDIA_VOLUME_MUTED
from homeassistant.core import Context, State, callback
from homeassistant.exceptions import HomeAssistantError

from ..tools import ToolContext
from ..tools.own_voice.controls import async_set_volume, async_work, percent_of, volume_control
from ..tools.tool import TOOL_TIMEOUT_S

LEAST_PERCENT = 80  # as for an alarm
LOUD_FOR_S = 120  # after the last cry


class Loudness:
    """Nothing here is waited for, so a satellite that does not answer holds up no alert."""

    def __init__(self, context: ToolContext) -> None:
        self._context = context
        self._held: dict[str, tuple[State, asyncio.Task[None]]] = {}  # by device, as it was before

    @callback
    def async_raise(self, device_id: str | None, context: Context) -> None:
        """Turn it up and unmute it, for a time."""
        hass = self._context.hass
        if not (device_id and (now := volume_control(hass, device_id))):
            return
        before, holding = self._held.pop(device_id, (now, None))
        if not (holding and holding.cancel()):
            before = now
        if any(percent_of(each) < LEAST_PERCENT or _is_muted(each) for each in (now, before)):
            hold = self._async_hold(device_id, now, before, context)
            task = self._context.entry.async_create_background_task(hass, hold, "neko loudness")
            self._held[device_id] = before, task

    async def _async_hold(
        self, device_id: str, now: State, before: State, context: Context
    ) -> None:
        loud = max(percent_of(now), LEAST_PERCENT)
        await self._async_set(now, loud, context, muted=False)
        await asyncio.sleep(LOUD_FOR_S)
        after = volume_control(self._context.hass, device_id)
        if after and percent_of(after) == loud:  # or somebody has chosen another since
            await self._async_set(after, percent_of(before), context, muted=_is_muted(before))

    async def _async_set(
        self, control: State, percent: float, context: Context, *, muted: bool
    ) -> None:
        hass = self._context.hass
        with suppress(HomeAssistantError, TimeoutError):
            async with asyncio.timeout(TOOL_TIMEOUT_S):
                await async_set_volume(hass, control, percent, context)
                if muted != _is_muted(control):
                    await async_work(hass, control, "volume_mute", context, is_volume_muted=muted)


def _is_muted(control: State) -> bool:
    return bool(control.attributes.get(ATTR_MEDIA_VOLUME_MUTED))
