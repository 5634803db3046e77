"""The tool that works a device."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from ..home import wording
from ..home.caller import Caller
from ..home.catalog import Device, Kind
from ..home.commands import Action, Command, Mode
from ..home.names import Names
from ..home.outcomes import Outcome, RefusedError
from ..home.plans import fit
from .base import Arguments, Effect, Result, Tool
from .kit import Asker, Kit
from .parameter import Parameter

_WORKABLE = frozenset(Kind) - {Kind.BINARY_SENSOR, Kind.SENSOR, Kind.TODO, Kind.WEATHER}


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
    """Works one device."""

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

    def proposal(self, arguments: Arguments) -> str:
        """Return the call in words."""
        return f"{arguments['name']}{wording.propose(_command(arguments))}"

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Find the device, and send the command."""
        house, command = kit.house, _command(arguments)
        devices = _find(await house.async_names(), arguments["name"], command, asker)
        if not devices:
            return Result(wording.not_found(arguments["name"]), error="not_found")
        if len(devices) > 1:
            question = wording.ask_which(devices, partial(house.label, placed=True))
            return Result(question, error="ambiguous", undecided=(devices, command))
        return report(await house.async_control([(devices[0], command)], asker))


def _command(arguments: Arguments) -> Command:
    """A small model fills the arguments that it does not need with zeros."""
    action, value = Action(arguments["action"]), arguments.get("value")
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


def _find(names: Names, name: str, command: Command, caller: Caller) -> tuple[Device, ...]:
    """Of several that have the name, keep those that can do it."""
    # The prompt lists them as 「寝室: 照明」.
    devices = names.find(name, caller.here, among=_WORKABLE) or names.find(
        re.sub("[:：]", " ", name), caller.here, among=_WORKABLE
    )
    return tuple(device for device in devices if _can(device, command)) or devices


def _can(device: Device, command: Command) -> bool:
    try:
        fit(device, command)
    except RefusedError:
        return False
    return True


CONTROL_DEVICE = ControlDevice()
