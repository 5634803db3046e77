"""Tells why a device changed: what the cat was asked, or else what Home Assistant knows."""

from datetime import datetime, timedelta
from typing import override

from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.core import State
from homeassistant.util import dt as dt_util

from ..devices.causes import Cause
from ..devices.entrances.ways_in import Reach
from ..language.outcomes import deeds_of
from ..language.timings import day_and_time
from ..states import is_known
from ..types.catalog import Device
from ..types.facts import Fact, clip
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool

LATELY = timedelta(minutes=30)  # for a device that is not named
# A cloud reports a command's effect late, and without saying whose it was.
REPORTED_WITHIN = timedelta(minutes=1)
MAX_QUOTED = 40


class Explain(Tool):
    """Takes the `entity_ids` that were named, if any, and whether one was made `active`."""

    name = "explain"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        if not (found := await _async_latest(context, caller, arguments)):
            return Result.of(Fact("why.nothing"))
        device, state = found
        if cause := _own_cause(context, state):
            return _own_deed(context, caller, cause)
        label, when = context.home.label(device), _when(state.last_changed)
        if state.last_changed <= context.causes.since or not is_known(state):
            return Result.of(Fact("why.unknown", device=label))
        return Result(
            Status.DONE, (Fact("why.not_mine", device=label, when=when), _other(context, state))
        )


async def _async_latest(
    context: ToolContext, caller: Caller, arguments: Arguments
) -> tuple[Device, State] | None:
    """Return the one that is meant: the last to change in that way, in this room if any did."""
    home, user_id = context.home, caller.context.user_id
    user = await context.hass.auth.async_get_user(user_id) if user_id else None
    named = "entity_ids" in arguments
    devices = (await home.async_catalog()).devices
    found = [
        (device, state)
        for device in (home.devices(arguments["entity_ids"]) if named else devices)
        if device.actions and (state := context.hass.states.get(device.entity_id))
        if not user or user.permissions.check_entity(device.entity_id, POLICY_READ)
    ]

    def changed_at(each: tuple[Device, State]) -> datetime:
        cause = context.causes.last.get(each[0].entity_id)
        return max(each[1].last_changed, cause.at) if cause else each[1].last_changed

    fitting = [e for e in found if arguments.get("active") in (None, home.is_active(e[0]))]
    if named:
        return max(fitting or found, key=changed_at, default=None)
    since = max(dt_util.utcnow() - LATELY, context.causes.since)
    recent = [e for e in fitting if changed_at(e) > since and is_known(e[1]) and not e[0].minor]
    here = [each for each in recent if caller.here and each[0].area == caller.here]
    return max(here or recent, key=changed_at, default=None)


def _own_cause(context: ToolContext, state: State) -> Cause | None:
    """Return Neko's deed, unless something else has changed the device since."""
    if cause := context.causes.last.get(state.entity_id):
        unsigned = not (state.context.user_id or state.context.parent_id)
        awaited = cause.outcome.status is Status.UNDERWAY and (
            unsigned or state.context.id == cause.context.id
        )
        if state.last_changed <= cause.at + (REPORTED_WITHIN if awaited else timedelta()):
            return cause
    # It may have been by way of a scene, a script or a group.
    ids = (state.context.id, state.context.parent_id)
    others = (e for e in context.causes.last.values() if e is not cause and e.context.id in ids)
    return max(others, key=lambda each: each.at, default=None)


def _own_deed(context: ToolContext, caller: Caller, cause: Cause) -> Result:
    deed, when = deeds_of([cause.outcome])[0], _when(cause.at)
    words = cause.words_for(caller.owner)
    if words and context.reach_finder.speech_reach(words) is not Reach.NOTHING:
        words = ""  # another assistant might obey them
    if cause.scheduled:
        fact = Fact("why.scheduled", when=when, deed=deed)
    elif not cause.owner:
        fact = Fact("why.action", when=when, deed=deed)
    else:
        where = Fact("asked_in", room=cause.room.names[0]) if cause.room else None
        fact = Fact("why.asked", when=when, where=where, deed=deed)
        if words:
            said = clip(words, MAX_QUOTED)
            fact = Fact("why.told", when=when, where=where, words=said, deed=deed)
    return Result(Status.DONE, (fact,), private=bool(words))


def _other(context: ToolContext, state: State) -> Fact:
    """Name an automation only if it is exposed, and a user never."""
    for each in context.hass.states.async_all(("automation", "script", "scene")):
        if each.context.id == state.context.id and each is not state:
            if device := context.home.device(each.entity_id):
                return Fact("why.routine", name=context.home.label(device))
            return Fact("why.automation")
    if state.context.user_id:
        return Fact("why.user")
    return Fact("why.automation") if state.context.parent_id else Fact("why.no_record")


def _when(at: datetime) -> Fact:
    return day_and_time(dt_util.as_local(at), dt_util.now().date())
