"""What a valve is for, and which of several "the water" or "the valve" means."""

import re
from collections.abc import Collection, Sequence

from ...types.catalog import Device, Kind
from ...types.commands import Action, Command
from ...types.parse import Situation
from ..ja.names.names import prefer
from ..ja.text.folding import fold
from .text import plain

NOUNS = {
    "valve": "valve",
    **dict.fromkeys(("gas", "gas valve", "gas supply", "gas line"), "gas"),
    **dict.fromkeys(("main gas", "main gas valve", "gas main", "gas shutoff valve"), "main gas"),
    **dict.fromkeys(("water", "water valve"), "water"),
    **dict.fromkeys(("main water", "main water valve", "water main", "mains water"), "main water"),
    **dict.fromkeys(("water supply", "main water supply", "stopcock"), "main water"),
    **dict.fromkeys(("water shutoff", "water shutoff valve", "water shut off valve"), "main water"),
    **dict.fromkeys(("main valve", "shutoff valve", "shut off valve"), "main valve"),
    **dict.fromkeys(("sprinkler", "sprinkler valve", "irrigation"), "sprinkler"),
}
SORTS = frozenset(NOUNS.values())

_GAS = re.compile(r"(?<![a-z])gas(?![a-z])|" + fold("ガス"))
_SPRINKLER = re.compile(r"\b(?:sprinklers?|irrigation|drip|lawn|watering)\b")
_WATER = re.compile(r"\b(?:water|stopcock)\b")
_MAIN = re.compile(
    r"\b(?:mains?|shut ?off|stopcock|whole (?:house|home))\b|^(?:water|gas)(?: valve| supply)?$"
)


def sorts_of(valve: Device, keys: Collection[str]) -> set[str]:
    """Return what a valve is for, by its class and its names."""
    if is_gas_valve(valve):
        carries = {"gas"}
    elif any(map(_SPRINKLER.search, keys)):
        return {"water", "sprinkler"}
    else:
        carries = (
            {"water"} if valve.device_class == "water" or any(map(_WATER.search, keys)) else set()
        )
    if any(map(_MAIN.search, keys)):
        return carries | {f"main {each}" for each in (*carries, "valve")}
    return carries


def is_gas_valve(device: Device) -> bool:
    """Return whether it lets gas through. Many such valves are switches to Home Assistant."""
    names = " ".join(device.names).lower()
    if not (device.kind == "valve" or (device.kind is Kind.SWITCH and "valve" in names)):
        return False
    return device.device_class == "gas" or any(_GAS.search(fold(word)) for word in names.split())


def opens_unnamed_gas(command: Command, device: Device, said: Collection[str]) -> bool:
    """Return whether it would open a gas valve that was called neither "gas" nor by its name."""
    if not (_opens(command) and is_gas_valve(device)):
        return False
    names = {plain(name).removeprefix("the ") for name in device.names}
    return not any(each in names or "gas" in each.split() for each in said)


def likeliest(
    sort: str,
    named: Sequence[Device],
    fitting: Sequence[Device],
    command: Command | None,
    situation: Situation,
) -> tuple[Sequence[Device], bool]:
    """Return the valves that one noun may mean, and whether to ask even about a single one."""
    valves = list(dict.fromkeys((*named, *fitting)))
    near = [each for each in valves if situation.here and each.area == situation.here]
    # "The valve" is the one at hand, but "the water" may be the whole house's.
    at_hand = near if sort in ("valve", "sprinkler") else []
    if command and not _opens(command):
        running = [d for d in valves if situation.state(d.entity_id) not in ("closed", "off")]
        if not (expected := named or at_hand or running):
            return valves, False
        if not (found := [each for each in expected if each in running]):
            return [*running, *expected], False
        return found, not named and bool(near) and found[0] not in near
    last = situation.topic.devices if situation.topic else ()
    if meant := named or (last if last and {*last} <= {*valves} else at_hand):
        return meant, False
    mains = prefer(valves, lambda each: "main valve" in sorts_of(each, [*map(plain, each.names)]))
    return list(dict.fromkeys((*near, *(valves if sort == "valve" else mains)))), False


def _opens(command: Command) -> bool:
    return command.action not in (Action.CLOSE, Action.OFF, Action.STOP) and command.value != 0
