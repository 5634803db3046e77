"""Sends a vacuum to some rooms."""

from collections.abc import Sequence
from typing import override

from homeassistant.components.vacuum import VacuumEntityFeature
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from ..devices.entrances.ways_in import Reach
from ..states import has_feature, is_usable
from ..types.calls import Consent, HeldCall, device_call
from ..types.catalog import Device, Kind
from ..types.commands import Action, Command
from ..types.facts import Fact, Listed, Value
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Resolved, Tool


class CleanRooms(Tool):
    """One that lacks any of the `rooms` on its map says so, and offers to clean everywhere."""

    name = "clean_rooms"
    usual_effect = Effect.CONTROLS

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        entity_id = arguments["entity_id"]
        await context.home.async_catalog()
        if not (device := context.home.device(entity_id)):
            return [Result.failure(Status.NOT_FOUND, Fact("not_found.any_more"))]
        if _has_map(context.hass, entity_id, arguments["rooms"]):
            return None
        start = device_call([device], Command(Action.ON))
        if not context.controller.foresee(device, Command(Action.ON)).status.ok:
            return [start]  # which says why not
        deed = self.proposal(context, arguments)
        named = any(map(ar.async_get(context.hass).async_get_area, arguments["rooms"]))
        facts = (
            Fact("clean.no_map" if named else "clean.no_such_room", **deed.values),
            Fact("ask.clean_everywhere"),
        )
        return [Result(Status.NEEDS_APPROVAL, facts, held=(HeldCall(start, Consent.TO_THIS_CALL),))]

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        (device,) = context.home.devices([arguments["entity_id"]])
        return context.reach_finder.reach(device, Command(Action.ON))

    @override
    def commands(self, context: ToolContext, arguments: Arguments) -> list[tuple[Device, Command]]:
        return [
            (each, Command(Action.ON)) for each in context.home.devices([arguments["entity_id"]])
        ]

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> Value:
        return context.home.label(*context.home.devices([arguments["entity_id"]]))

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        areas = filter(None, map(ar.async_get(context.hass).async_get_area, arguments["rooms"]))
        rooms = Listed([area.name for area in areas])
        return Fact("deed.clean_rooms", devices=self.subject(context, arguments), rooms=rooms)

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        deed = self.proposal(context, arguments)
        data = {ATTR_ENTITY_ID: arguments["entity_id"], "cleaning_area_id": arguments["rooms"]}
        await context.hass.services.async_call(
            Kind.VACUUM, "clean_area", data, blocking=True, context=caller.context
        )
        return Result.of(Fact("clean.rooms", **deed.values))

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("clean.failed")


def _has_map(hass: HomeAssistant, entity_id: str, rooms: Sequence[str]) -> bool:
    state, entry = hass.states.get(entity_id), er.async_get(hass).async_get(entity_id)
    if not (state and entry and is_usable(hass, entity_id)):
        return False
    options = entry.options.get(state.domain)
    mapped = (options and options.get("area_mapping")) or {}
    return has_feature(state, VacuumEntityFeature.CLEAN_AREA) and all(map(mapped.get, rooms))
