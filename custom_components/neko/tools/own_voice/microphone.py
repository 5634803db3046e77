"""Mutes the satellite that was spoken to, once it has said how to undo that."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from typing import override

from homeassistant.const import SERVICE_TURN_OFF, SERVICE_TURN_ON, STATE_ON, Platform
from homeassistant.core import State
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util.hass_dict import HassKey

from ...notifications import async_leave_notice
from ...types.facts import Fact, Value
from ...types.own_voice import microphone_call
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..tool import TOOL_TIMEOUT_S, Arguments, Effect, Tool
from .controls import async_work, control_of

GRACE_S = 5  # after the reply, in which it can still be taken back by voice
LONGEST_REPLY_S = 20

_CLOSING: HassKey[dict[str, asyncio.Task[None]]] = HassKey("neko_closing_microphones")


class SetMicrophone(Tool):
    """Takes `on`."""

    name = "own_microphone"
    usual_effect = Effect.CONTROLS

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> Value:
        return Fact("own_microphone")

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        hass = context.hass
        if not (switch := control_of(hass, caller.device_id, Platform.SWITCH)):
            return Result.failure(Status.UNSUPPORTED, Fact("own.microphone.cannot"))
        closing = hass.data.setdefault(_CLOSING, {})
        if earlier := closing.pop(switch.entity_id, None):
            earlier.cancel()
        if arguments["on"]:
            if switch.state == STATE_ON:
                await async_work(hass, switch, SERVICE_TURN_OFF, caller.context)
            return Result(Status.DONE, (Fact("own.microphone.on"),))
        closing[switch.entity_id] = context.entry.async_create_background_task(
            hass, _async_close(context, caller, switch), "neko microphone"
        )
        told = (
            Fact("own.microphone.way_back", switch=switch.name),
            Fact("own.microphone.closing", length=timedelta(seconds=GRACE_S)),
        )
        return Result(Status.DONE, told, undo=(microphone_call(on=True),))

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("own.failed")


async def _async_close(context: ToolContext, caller: Caller, switch: State) -> None:
    """Wait for the reply, and for any turn that begins in the grace. Never fail in silence."""
    announcer = context.announcer
    satellites = announcer.satellites_of(caller.device_id)
    for pause_s in (GRACE_S, 0):
        with suppress(TimeoutError):
            await asyncio.wait_for(announcer.async_wait_for_quiet(satellites), LONGEST_REPLY_S)
        await asyncio.sleep(pause_s)
    with suppress(HomeAssistantError, TimeoutError):
        async with asyncio.timeout(TOOL_TIMEOUT_S):
            await async_work(context.hass, switch, SERVICE_TURN_ON, caller.context)
        if control_of(context.hass, caller.device_id, Platform.SWITCH):  # or it was passed over
            return
    news = context.languages.of(caller.language).render(Fact("own.microphone.still_on"))
    async_leave_notice(context.hass, news, switch.entity_id)
    await asyncio.gather(*(announcer.async_say(each, news) for each in satellites))
