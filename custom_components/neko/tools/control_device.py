"""Gives commands to devices."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import override

import probatio
from homeassistant.const import STATE_OFF
from homeassistant.util import dt as dt_util

from ..devices.causes import Cause
from ..devices.controller import can_take
from ..devices.entrances.ways_in import Reach
from ..devices.kinds import KINDS
from ..devices.unexposed import async_is_unexposed, async_means_other
from ..language.ja.arguments import EVERY_ITEM, list_items
from ..language.ja.names import several
from ..language.ja.names.bath import is_scalding
from ..language.ja.prompts import DESCRIPTIONS
from ..language.outcomes import ask_which
from ..types.calls import Call, device_call
from ..types.catalog import Device, Kind
from ..types.commands import Action, Command, Mode, Setting
from ..types.facts import Fact
from ..types.parse import Topic
from ..types.results import Outcome, Result, Status
from .arguments import choice, number, text
from .context import Caller, ToolContext
from .tool import Arguments, Effect, PublicTool, Resolved

LIST_ACTIONS = ("add", "remove")

CONTROLLED = frozenset(kind.name for kind in KINDS.values() if kind.takes_commands)
_AMOUNT = {"value", "step"}
_SETTINGS = {*_AMOUNT, "temperature", "mode", "color", "item", "option", "setting"}
_TAKES: dict[str, set[str]] = {
    Action.ON: _SETTINGS - {"option", "setting"},
    Action.SELECT: {"option", "setting", "step"},
    Action.TILT: _AMOUNT,
    Action.SET: {*_AMOUNT, "temperature"},
    Action.PLAY: {"option"},
    Action.SEARCH: {"option"},
    Action.SEEK: _AMOUNT,
    Action.CHANNEL: {*_AMOUNT, "option"},
    Action.AIRCON: {*_AMOUNT, "temperature", "mode"},
    Action.BRIGHTNESS: {*_AMOUNT, "color"},
    Action.COLOR: {*_AMOUNT, "color"},
    **dict.fromkeys(
        (Action.OPEN, Action.CURTAIN, Action.SPEED, Action.HUMIDITY, Action.VOLUME), _AMOUNT
    ),
    **{action: {"item"} for action in LIST_ACTIONS},
}


class ControlDevice(PublicTool):
    """A call gives a `name`, or the `entity_ids` that one was resolved to. One device is exact."""

    name = "control_device"
    description = DESCRIPTIONS[name]
    schema = probatio.Schema(
        {
            probatio.Required("name"): text(),
            probatio.Required("action"): choice((*Action, *LIST_ACTIONS)),
            probatio.Optional("value", description="%"): number(),
            probatio.Optional("step", description=DESCRIPTIONS[f"{name}.step"]): number(),
            probatio.Optional("temperature"): number(),
            probatio.Optional("mode"): choice(Mode),
            probatio.Optional("color"): text(),
            probatio.Optional("option"): text(),
            probatio.Optional("setting"): choice(Setting),
            probatio.Optional("item", description=DESCRIPTIONS[f"{name}.item"]): text(),
        }
    )
    usual_effect = Effect.CONTROLS
    together = True

    @override
    def check(self, arguments: Arguments) -> None:
        check_settings(arguments)

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect.COMMITS if arguments["action"] in LIST_ACTIONS else Effect.CONTROLS

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        if "name" in arguments:
            return await async_by_name(context, caller, arguments["name"], arguments, CONTROLLED)
        if "called" in arguments:
            return [await async_unless_unexposed(context, caller, Call(self.name, arguments))]
        if len(entity_ids := arguments["entity_ids"]) != 1:
            return [Call(self.name, {**arguments, "entity_ids": [each]}) for each in entity_ids]
        await context.home.async_catalog()
        if not (device := context.home.device(entity_ids[0])):
            return [Result.failure(Status.NOT_FOUND, Fact("not_found.any_more"))]
        # So that nobody is asked for the PIN in vain.
        foreseen = context.controller.foresee(device, Command.from_arguments(arguments))
        if not await context.controller.async_may_control(device, caller.context):
            foreseen = replace(foreseen, status=Status.DENIED, undo=None)
        return None if foreseen.status.ok else [_result(foreseen)]

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        foreseen = _foresee(context, arguments)
        return context.reach_finder.reach(foreseen.device, foreseen.command)

    @override
    def commands(self, context: ToolContext, arguments: Arguments) -> list[tuple[Device, Command]]:
        foreseen = _foresee(context, arguments)
        needless = foreseen.status is Status.ALREADY and not KINDS[foreseen.device.kind].resends
        return [] if needless else [(foreseen.device, foreseen.command)]

    @override
    def scalds(self, context: ToolContext, arguments: Arguments) -> bool:
        foreseen = _foresee(context, arguments)
        return foreseen.status is not Status.ALREADY and is_scalding(
            foreseen.device, foreseen.command
        )

    @override
    def stopped(
        self, context: ToolContext, arguments: Arguments, status: Status, *, unseen: bool
    ) -> Result:
        foreseen = _foresee(context, arguments)
        disarms = context.reach_finder.only_disarms(foreseen.device, foreseen.command)
        return _result(replace(foreseen, status=status, unseen=unseen, disarms=disarms, undo=None))

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        (device,) = context.home.devices(arguments["entity_ids"])
        was_off = context.hass.states.is_state(device.entity_id, STATE_OFF)
        outcome = await context.controller.async_send(
            device,
            Command.from_arguments(arguments),
            caller.context,
            caller.on_late_failure,
            swept=arguments.get("swept", False),
        )
        if outcome.status in (Status.DONE, Status.UNDERWAY):
            context.causes.last[device.entity_id] = Cause(
                outcome,
                caller.context,
                dt_util.utcnow(),
                caller.here,
                caller.owner,
                caller.scheduled,
            )
        if was_off and outcome.status is Status.DONE and _is_only_a_setting(outcome):
            return _with_power(outcome, started=context.home.is_active(device))
        return _result(outcome)


async def async_by_name(
    context: ToolContext, caller: Caller, said: str, arguments: Arguments, among: Collection[str]
) -> Sequence[Call | Result]:
    """Return the call for each device that a text names. If any name is in doubt, there is none."""
    command = None if "item" in arguments else _command(arguments)
    if not command:
        among = [Kind.TODO if arguments["action"] in LIST_ACTIONS else Kind.VACUUM]
    names, here = await context.home.async_names(), caller.here
    parts = several.things(names, said)
    chosen: dict[Device, None] = {}
    for name in parts:
        # The prompt lists them as 「寝室: 照明」.
        devices = names.find(name, here, among=among) or names.find(
            re.sub("[:：]", " ", name), here, among=among
        )
        devices = tuple(each for each in devices if command and can_take(each, command)) or devices
        if not (devices or command) and names.find(name, here, among=CONTROLLED):
            return [Result.failure(Status.UNSUPPORTED, Fact("cannot.take_items", name=name))]
        if not devices or async_means_other(context.hass, names.catalog, name, devices, here):
            return [not_found(name)]
        if len(devices) > 1 and not names.are_one_fitting(devices):
            topic = Topic(devices, True, command) if command and len(parts) == 1 else None
            return [Result(Status.AMBIGUOUS, (ask_which(devices),), choice=topic)]
        chosen |= dict.fromkeys(devices)
        if names.without_place(name) != name:  # 「寝室の照明とエアコン」
            here = devices[0].area or here
    # An unexposed entity's own name may hold a comma.
    if parts != [said] and async_is_unexposed(context.hass, names.catalog, said):
        return [not_found(said)]
    if command:
        return [device_call(chosen, command)]
    items, action = list_items(arguments["item"]), arguments["action"]
    if action in LIST_ACTIONS:
        edit: Arguments = {"op": action, "items": items}
        if action == "remove" and arguments["item"].strip().lower() in EVERY_ITEM:
            edit = {"op": "clear", "offer": True}
        return [Call("todo", {"entity_id": each.entity_id, **edit}) for each in chosen]
    areas = {name: names.area(name) for name in several.places(names, arguments["item"])}
    if unknown := next((name for name, area in areas.items() if not area), None):
        return [Result.failure(Status.NOT_FOUND, Fact("not_found.room", name=unknown))]
    rooms = sorted(area.id for area in areas.values() if area)
    return [Call("clean_rooms", {"entity_id": each.entity_id, "rooms": rooms}) for each in chosen]


async def async_unless_unexposed(context: ToolContext, caller: Caller, call: Call) -> Call | Result:
    """Refuse devices that a grammar chose, if what they were `called` is something unexposed."""
    arguments, catalog = dict(call.arguments), await context.home.async_catalog()
    name, devices = arguments.pop("called"), context.home.devices(arguments["entity_ids"])
    meters = not any(each.actions for each in devices)
    other = any(
        async_means_other(context.hass, catalog, each, devices, caller.here, meters=meters)
        for each in (name, arguments.pop("in_full", None))
        if each
    )
    return not_found(name) if other else Call(call.tool, arguments)


def not_found(name: str) -> Result:
    """Say that there is no such device."""
    return Result.failure(Status.NOT_FOUND, Fact("not_found", name=name))


def check_settings(arguments: Arguments) -> None:
    """Refuse what the action has no use for. A small model fills such arguments with zeros."""
    action = arguments["action"]
    given = {key for key in _SETTINGS if arguments.get(key)}
    if unused := given - _TAKES.get(action, set()):
        raise probatio.Invalid(f"{action} does not take {', '.join(sorted(unused))}")
    if action in LIST_ACTIONS and not list_items(arguments.get("item", "")):
        raise probatio.Invalid(f"{action} needs item")
    if "item" in given and len(given) > 1:
        raise probatio.Invalid("item does not go with a setting")
    amounts = {arguments[key] for key in given & {"value", "temperature"}}
    if len(amounts) + ("step" in given) > 1:
        raise probatio.Invalid("give only one of value, step and temperature")
    if "option" in given and given & _AMOUNT:
        raise probatio.Invalid("give only one of option, value and step")
    if "color" in given and given & {"temperature", "mode"}:
        raise probatio.Invalid("color does not go with temperature or mode")


def _command(arguments: Arguments) -> Command:
    action, value = Action(arguments["action"]), arguments.get("value")
    if action in (Action.ON, Action.SET) and (arguments.get("temperature") or "mode" in arguments):
        action = Action.AIRCON  # which a number takes only if it may be in degrees
    if action in (Action.ON, Action.AIRCON):
        value = arguments.get("temperature") or value or None
    elif action in (Action.OPEN, Action.CHANNEL) or arguments.get("step") or arguments.get("color"):
        value = value or None
    mode = Mode(arguments["mode"]) if "mode" in arguments else None
    step, color, option = arguments.get("step") or None, *map(arguments.get, ("color", "option"))
    setting = Setting(arguments["setting"]) if "setting" in arguments else None
    return Command(action, value, step, mode, color, option=option, setting=setting)


def _foresee(context: ToolContext, arguments: Arguments) -> Outcome:
    (device,) = context.home.devices(arguments["entity_ids"])
    return context.controller.foresee(device, Command.from_arguments(arguments))


def _is_only_a_setting(outcome: Outcome) -> bool:
    setting, device = outcome.command.setting, outcome.device
    blows = device.kind in (Kind.CLIMATE, Kind.FAN)
    return blows and setting is not None and not KINDS[device.kind].menus[setting].starts


def _with_power(outcome: Outcome, *, started: bool) -> Result:
    """Tell how a stopped device took a setting. An infrared signal also says "run"."""
    if started:
        outcome = replace(outcome, undo=device_call([outcome.device], Command(Action.OFF)))
    power = Fact("device.has_started" if started else "device.still_off")
    return replace(_result(outcome), facts=(outcome, power))


def _result(outcome: Outcome) -> Result:
    row = {"entity_id": outcome.device.entity_id, "name": outcome.label.given or outcome.label}
    details = {"status": outcome.status.value, **outcome.command.as_arguments()}
    quotes = outcome.command.action is Action.SEARCH and outcome.status.ok  # a title
    return Result(outcome.status, (outcome,), {"results": [{**row, **details}]}, untrusted=quotes)
