"""The tool that works a device."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import probatio

from ..devices import wording
from ..devices.plans import fit
from ..devices.unexposed import async_is_unexposed, async_means_other
from ..language.ja.names import several
from ..types.catalog import Device, Kind
from ..types.commands import Action, Command, Mode
from ..types.outcomes import Outcome, RefusedError
from .base import Arguments, Effect, Result, Tool
from .kit import Asker, Kit
from .parameter import Parameter

_WORKABLE = frozenset(Kind) - {Kind.BINARY_SENSOR, Kind.SENSOR, Kind.TODO, Kind.WEATHER}
_AMOUNT = {"value", "step"}
_SETTINGS = {*_AMOUNT, "temperature", "mode", "color"}
_TAKES: dict[str, set[str]] = {
    Action.ON: _SETTINGS,
    Action.AIRCON: {*_AMOUNT, "temperature", "mode"},
    Action.BRIGHTNESS: {*_AMOUNT, "color"},
    Action.COLOR: {*_AMOUNT, "color"},
    **dict.fromkeys(
        (Action.OPEN, Action.CURTAIN, Action.SPEED, Action.HUMIDITY, Action.VOLUME), _AMOUNT
    ),
}


def report(outcomes: Sequence[Outcome]) -> Result:
    """Return the result for commands that reached their devices' guards."""
    return Result(
        "".join(wording.tell(outcomes)),
        {
            "results": [
                {
                    "entity_id": each.device.entity_id,
                    "name": each.label,
                    "status": each.status.value,
                }
                | arguments_for(each.command)
                for each in outcomes
            ]
        },
        next((each.status.value for each in outcomes if not each.status.ok), None),
        tuple(outcomes),
    )


def arguments_for(command: Command) -> dict[str, Any]:
    """Return the arguments, apart from the name, that give this command."""
    return {
        key: str(value) if isinstance(value, str) else int(value) if value % 1 == 0 else value
        for key, value in asdict(command).items()
        if value is not None
    }


class ControlDevice(Tool):
    """Works a device, or several alike."""

    name = "control_device"
    description = "家の機器を操作する"
    parameters = (
        Parameter("name", str, required=True),
        Parameter("action", str, choices=tuple(map(str, Action)), required=True),
        Parameter("value", float, "%"),
        Parameter("step", float, "増減"),
        Parameter("temperature", float),
        Parameter("mode", str, choices=tuple(map(str, Mode))),
        Parameter("color", str),
    )
    usual_effect = Effect.WORKS

    def clean(self, arguments: Mapping[str, Any]) -> Arguments:
        """Also refuse settings that would be ignored."""
        check_settings(cleaned := super().clean(arguments))
        return cleaned

    def proposal(self, arguments: Arguments) -> str:
        """Return the call in words."""
        return f"{arguments['name']}{wording.propose(_command(arguments))}"

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Find the devices, and send the command."""
        return await async_work(kit, asker, arguments["name"], arguments, _WORKABLE)


async def async_work(
    kit: Kit, asker: Asker, text: str, arguments: Arguments, among: Collection[Kind]
) -> Result:
    """Work each device that a text names. If any name is in doubt, work none."""
    house, command, here = kit.house, _command(arguments), asker.here
    names = await house.async_names()
    parts = several.things(names, text)
    chosen: dict[Device, Command] = {}
    for name in parts:
        # The prompt lists them as 「寝室: 照明」.
        devices = names.find(name, here, among=among) or names.find(
            re.sub("[:：]", " ", name), here, among=among
        )
        devices = tuple(device for device in devices if _can(device, command)) or devices
        if not devices or async_means_other(kit.hass, names.catalog, name, devices, here):
            return Result(wording.not_found(name), error="not_found")
        if len(devices) > 1:
            question = wording.ask_which(devices, partial(house.label, placed=True))
            undecided = (devices, command) if len(parts) == 1 else None
            return Result(question, error="ambiguous", undecided=undecided)
        chosen[devices[0]] = command
        if names.without_place(name) != name:  # 「寝室の照明とエアコン」
            here = devices[0].area or here
    # An unexposed entity's own name may hold a comma.
    if parts != [text] and async_is_unexposed(kit.hass, names.catalog, text):
        return Result(wording.not_found(text), error="not_found")
    return report(await house.async_control(list(chosen.items()), asker))


def check_settings(arguments: Arguments) -> None:
    """Refuse what the action has no use for. A small model fills such arguments with zeros."""
    action = arguments["action"]
    given = {key for key in _SETTINGS if arguments.get(key)}
    if unused := given - _TAKES.get(action, set()):
        raise probatio.Invalid(f"{action} does not take {', '.join(sorted(unused))}")
    amounts = {arguments[key] for key in given & {"value", "temperature"}}
    if len(amounts) + ("step" in given) > 1:
        raise probatio.Invalid("give only one of value, step and temperature")
    if "color" in given and given & {"temperature", "mode"}:
        raise probatio.Invalid("color does not go with temperature or mode")


def _command(arguments: Arguments) -> Command:
    action, value = Action(arguments["action"]), arguments.get("value")
    if action is Action.ON and (arguments.get("temperature") or "mode" in arguments):
        action = Action.AIRCON
    if action in (Action.ON, Action.AIRCON):
        value = arguments.get("temperature") or value or None
    elif action is Action.OPEN or arguments.get("step") or arguments.get("color"):
        value = value or None
    return Command(
        action,
        value,
        arguments.get("step") or None,
        Mode(arguments["mode"]) if "mode" in arguments else None,
        arguments.get("color"),
    )


def _can(device: Device, command: Command) -> bool:
    try:
        fit(device, command)
    except RefusedError:
        return False
    return True


CONTROL_DEVICE = ControlDevice()
