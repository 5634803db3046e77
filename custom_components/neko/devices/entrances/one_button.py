"""Finds a template door that has one button for both ways, so that shutting it may open it."""

from collections.abc import Iterator, Sequence

from homeassistant.const import STATE_UNKNOWN
from homeassistant.core import HomeAssistant, State, valid_entity_id

from ...ha_internals.wiring import ScriptStep, Wiring, wiring_of
from ...language.ja.names.entrances import Says
from .expansion import TEMPLATE_ACTIONS, Expander
from .operations import FireEvent, Operate, Operation, call_of
from .variables import PassedVariables
from .ways_in import CONTACTS, WAYS_IN, domain_of, name_says

_OPENING_ACTIONS = ("unlock", "open", "open_cover")
_DRIVERS = CONTACTS | WAYS_IN | {"input_select", "light", "fan", "valve"}

# An entity and the state that it is left in, or a call that leaves Home Assistant.
type _Output = tuple[str, str | None]


class OneButtonCheck:
    """Compares what a door's actions come down to, through any scripts and groups."""

    def __init__(self, hass: HomeAssistant, expander: Expander) -> None:
        self._hass = hass
        self._expander = expander

    def shutting_opens(self, door: State, to: str | None) -> bool:
        """Return whether it would open a door that is shut already, or turn one back."""
        shut = door.state in ("closed", "locked", STATE_UNKNOWN)
        if not (shut or (door.state, to) == ("closing", "closed")):
            return False
        wiring = wiring_of(self._hass, door.entity_id)
        done = {
            key: set(self._outputs(wiring, sequence, None, set()))
            for key, sequence in wiring.actions.items()
        }
        shuts = done.get(TEMPLATE_ACTIONS.get(to or "", ("",))[0], set())
        # Letting go of a relay moves nothing, where one of the door's actions holds it.
        held = {what for each in done.values() for what, way in each if way != "off"}
        for opens in filter(None, map(done.get, _OPENING_ACTIONS)):
            if opens <= shuts or any(
                what == other
                and (way == other_way or None in (way, other_way))
                and not (what in held and "off" in (way, other_way))
                and self._may_drive(what)
                for what, way in opens
                for other, other_way in shuts
            ):
                return True
        return False

    def _may_drive(self, what: str) -> bool:
        """A lamp or a counter that both ways share moves no door."""
        return not valid_entity_id(what) or (
            domain_of(what) in _DRIVERS and name_says(self._hass, what) is not Says.ORDINARY
        )

    def _outputs(
        self,
        wiring: Wiring,
        sequence: Sequence[ScriptStep],
        given: PassedVariables | None,
        seen: set[Operation],
    ) -> Iterator[_Output]:
        for step, operation in self._expander.steps(wiring, sequence, given):
            yield from self._outputs_of(operation, step, seen)

    def _outputs_of(
        self, operation: Operation, step: ScriptStep, seen: set[Operation]
    ) -> Iterator[_Output]:
        if isinstance(operation, FireEvent):
            yield repr(operation), "on"
        elif not isinstance(operation, Operate):
            yield call_of(step), "on"
        elif operation not in seen:
            seen.add(operation)
            entity_id, to = operation.entity_id, operation.to
            if domain_of(entity_id) not in ("script", "automation"):
                yield entity_id, to
                for each in self._expander.inside(entity_id, to):
                    if isinstance(each, Operate):
                        yield from self._outputs_of(each, step, seen)
            elif to != "off":
                wiring = wiring_of(self._hass, entity_id)
                if not wiring.readable:  # two calls of it do the same
                    yield call_of(step), "on"
                yield from self._outputs(wiring, wiring.sequence, operation.given, seen)
