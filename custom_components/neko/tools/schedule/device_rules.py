"""What a schedule may do to a device. These hold when an item is set, and again when it is due."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...language.ja.names.bath import bath_role, is_scalding
from ...language.ja.names.mentions import is_called_a_heater
from ...language.ja.names.names import Names
from ...types.calls import Call
from ...types.catalog import Device, Kind
from ...types.commands import Action, Command
from ...types.facts import Fact
from ...types.results import Result, Status
from ..context import Caller, ToolContext

HEATERS = frozenset(
    {"heater", "floor_heating", "kotatsu", "carpet", "blanket", "kettle", "stove", "oven", "boiler"}
    | {"dryer", "hair_dryer", "iron", "toaster", "microwave", "coffee", "rice_cooker", "valve"}
)
# What these set going cannot be told from their names.
_BLIND = (Kind.SCENE, Kind.SCRIPT, Kind.BUTTON, Kind.AUTOMATION)
STOPPING = (Action.OFF, Action.STOP, Action.PAUSE, Action.CLOSE, Action.LOCK, Action.DOCK)
# Any other may have changed by the time that it is due.
_LASTING = (Status.UNSUPPORTED, Status.OUT_OF_RANGE, Status.NEEDS_VALUE, Status.NEEDS_CODE)


def commands(context: ToolContext, calls: Sequence[Call]) -> Iterator[tuple[Device, Command]]:
    """Yield each exposed device of some calls, with its command."""
    for call in calls:
        for device in context.home.devices(call.arguments["entity_ids"]):
            yield device, Command.from_arguments(call.arguments)


async def async_refusal(
    context: ToolContext, caller: Caller, calls: Sequence[Call]
) -> Result | None:
    """Return why some calls cannot be kept for later."""
    await context.home.async_catalog()
    if not all(context.home.device(e) for call in calls for e in call.arguments["entity_ids"]):
        return Result.failure(Status.NOT_FOUND, Fact("not_found.any_more"))
    for device, command in commands(context, calls):
        foreseen = replace(context.controller.foresee(device, command), undo=None)
        if not await context.controller.async_may_control(device, caller.context):
            return Result(Status.DENIED, (replace(foreseen, status=Status.DENIED),))
        if context.reach_finder.only_disarms(device, foreseen.command):
            return Result.failure(Status.FORBIDDEN, Fact("schedule.disarms"))
        if context.reach_finder.reach(device, foreseen.command):
            return Result.failure(Status.FORBIDDEN, Fact("schedule.entrance", name=foreseen.label))
        if is_scalding(device, foreseen.command):
            return Result.failure(Status.FORBIDDEN, Fact("schedule.scalding", name=foreseen.label))
        if foreseen.status in _LASTING and (command.step is None or not foreseen.limits):
            return Result(foreseen.status, (foreseen,))
    return None


async def async_may_heat(context: ToolContext, calls: Sequence[Call]) -> bool:
    """Return whether they could set a heater going."""
    names = await context.home.async_names()
    started = (each for each, command in commands(context, calls) if not stops(each, command))
    return any(may_heat(context, names, each) for each in started)


def may_heat(context: ToolContext, names: Names, device: Device) -> bool:
    """Return whether it could be a heater, or let out water or gas. An air conditioner is none."""
    members = context.home.devices(device.members)
    sorts = {sort for each in (device, *members) for sort in names.sorts(each)}
    if device.kind in _BLIND or device.kind == "valve" or not sorts.isdisjoint(HEATERS):
        return True
    # A plug that is not named for anything may have anything in it.
    plug = device.kind is Kind.SWITCH and not any(map(names.is_thing, names.nouns(device)))
    only_heats = device.kind is Kind.CLIMATE and not _can_cool(context, device)
    called = device.kind is not Kind.CLIMATE and is_called_a_heater(device)
    return (
        plug or only_heats or called or bool(bath_role(device)) or names.is_about(device, HEATERS)
    )


def stops(device: Device, command: Command) -> bool:
    """Return whether a command sets nothing going."""
    return command.action in STOPPING and device.kind is not Kind.BUTTON


def _can_cool(context: ToolContext, device: Device) -> bool:
    state = context.hass.states.get(device.entity_id)
    return state is not None and "cool" in state.attributes.get("hvac_modes", ())
