"""The batteries of exposed devices. Their sensors are diagnostic, and so seldom exposed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import override

from homeassistant.const import ATTR_DEVICE_CLASS, STATE_OFF, STATE_ON
from homeassistant.core import State
from homeassistant.helpers import entity_registry as er

from ..devices.home import Home
from ..language.ja.names.electricity import without_measure
from ..language.ja.names.spoken_names import spoken_appliance
from ..language.outcomes import with_room
from ..types.catalog import Device, Kind, Label
from ..types.commands import Action
from ..types.facts import Fact, Listed
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .history.values import number
from .permissions import async_may_read
from .tool import Arguments, Effect, Tool

LOW_PERCENT = 20
MAX_TOLD = 6

_BATTERY = "battery"
_SENSORS = (Kind.SENSOR, Kind.BINARY_SENSOR)


@dataclass(frozen=True, slots=True)
class Battery:
    """That of one piece of hardware."""

    label: Label
    states: Sequence[State]  # a device may give both a level and a warning
    recharges: bool  # by itself, as a vacuum's does

    @property
    def level(self) -> float | None:
        """Return what is left, in percent."""
        levels = (number(each.state) for each in self.states)
        return min((each for each in levels if each is not None), default=None)

    @property
    def is_low(self) -> bool | None:
        """Whether it is nearly flat, if it says."""
        said = {each.state.lower() for each in self.states}
        if not said.isdisjoint((STATE_ON, "low", "critical")):
            return True
        if self.level is not None:
            return self.level <= LOW_PERCENT
        return None if said.isdisjoint((STATE_OFF, "normal", "medium", "high", "full")) else False

    def describe(self) -> Fact:
        """Return how it stands."""
        if self.level is not None:
            key = "battery.level.low" if self.is_low else "battery.level"
            return Fact(key, device=self.label, percent=round(self.level))
        if self.is_low is None:
            return Fact("battery.unknown", devices=self.label)
        return Fact("battery.low" if self.is_low else "battery.fine", device=self.label)


class ReadBatteries(Tool):
    """A call gives the `entity_ids` of some devices, or asks which are low."""

    name = "batteries"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        home = context.home
        devices = (await home.async_catalog()).devices
        asked = home.devices(arguments["entity_ids"]) if "entity_ids" in arguments else None
        found = list(batteries_of(home, devices, devices if asked is None else asked))
        may_read = await async_may_read(context.hass, caller)
        batteries = [e for e in found if all(may_read(state.entity_id) for state in e.states)]
        if found and not batteries:
            return Result.failure(Status.DENIED, Fact("history.denied"))
        batteries.sort(key=lambda each: (not each.is_low, each.level is None, each.level))
        if asked is None:
            facts = _low_ones(batteries)
        else:
            lacking = Fact("battery.none_of", devices=Listed([*map(with_room, asked)]))
            facts = _each(batteries) or [lacking]
        rows = [{"name": e.label, "level": e.level, "low": e.is_low} for e in batteries]
        return Result(Status.DONE, tuple(facts), {"batteries": rows})


def _each(batteries: Sequence[Battery]) -> list[Fact]:
    more = len(batteries) - MAX_TOLD
    told = [each.describe() for each in batteries[:MAX_TOLD]]
    return [*told, Fact("observe.more", count=more)] if more > 0 else told


def _low_ones(batteries: Sequence[Battery]) -> list[Fact]:
    if not batteries:
        return [Fact("battery.none")]
    facts = _each([each for each in batteries if each.is_low])
    if not facts and batteries[0].level is not None:
        least = batteries[0]
        facts = [Fact("battery.least", device=least.label, percent=round(least.level or 0))]
    elif not facts and any(each.is_low is False for each in batteries):
        facts = [Fact("battery.all_fine")]
    # A flat battery is often a silent one.
    if silent := [each.label for each in batteries if each.is_low is None]:
        facts.append(Fact("battery.unknown", devices=Listed(silent)))
    return facts


def batteries_of(
    home: Home, exposed: Sequence[Device], asked: Sequence[Device]
) -> Iterator[Battery]:
    """Yield one for each piece of hardware, and each sensor that belongs to none."""
    registry, parts = er.async_get(home.hass), dict[str, list[Device]]()
    for each in exposed:
        parts.setdefault(each.hardware_id or each.entity_id, []).append(each)
    for key in dict.fromkeys(each.hardware_id or each.entity_id for each in asked):
        # Home Assistant does not note who left a sensor unexposed, but does note who hid one.
        unhidden = (
            each.entity_id
            for each in er.async_entries_for_device(registry, key)
            if each.hidden_by is not er.RegistryEntryHider.USER
        )
        ids = dict.fromkeys((*(each.entity_id for each in parts[key]), *unhidden))
        states = [
            state
            for state in map(home.hass.states.get, ids)
            if state and state.domain in _SENSORS
            if state.attributes.get(ATTR_DEVICE_CLASS) == _BATTERY
        ]
        if states:
            docks = any(Action.DOCK in each.actions for each in parts[key])
            yield Battery(_label(parts[key]), states, docks)


def _label(parts: Sequence[Device]) -> Label:
    """A lock is called by its own name, and a meter with several readings by its hardware's."""
    others = [each for each in parts if each.device_class != _BATTERY]
    main = min(others or parts, key=lambda e: (e.minor, not e.actions, e.kind is Kind.SENSOR))
    label = with_room(main)
    if main.kind is not Kind.SENSOR and others:
        return label
    name = spoken_appliance(main.hardware or "", main.area) or without_measure(label.name)
    room = main.area.names[0] if main.area and main.area.names[0] not in name else None
    return Label(name, room)
