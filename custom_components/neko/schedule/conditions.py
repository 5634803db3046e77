"""Whether a state is what a condition waits for, and whether it has been so for long enough."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from homeassistant.components.sensor import SensorDeviceClass
from homeassistant.const import ATTR_DEVICE_CLASS, ATTR_UNIT_OF_MEASUREMENT, STATE_HOME, UnitOfPower
from homeassistant.core import State
from homeassistant.util.unit_conversion import PowerConverter

from ..language.ja.names.appliance_states import is_at_work
from ..states import is_known
from ..types.timing import Change, Condition

IDLE_W = 5
IDLE_FOR = timedelta(minutes=3)  # a washer draws nothing while it soaks
_OPEN = ("on", "open", "unlocked")
_CLOSED = ("off", "closed", "locked")


@dataclass(slots=True)
class Watch:
    """What has been seen of one condition's entities since Neko started."""

    condition: Condition
    armed: set[str]  # those that have been seen not to meet it, also before the start
    met_by: str | None = None  # this stays, as a door may be shut again at once
    _seen_unmet: set[str] = field(default_factory=set)
    _met_since: dict[str, datetime] = field(default_factory=dict)

    @property
    def doubtful(self) -> bool:
        """Whether it came about while Neko was not watching, and so perhaps long ago."""
        return not (self._measures or self.met_by in self._seen_unmet)

    @property
    def _measures(self) -> bool:
        return self.condition.change in (Change.ABOVE, Change.BELOW)

    def see(self, entity_id: str, state: State | None, now: datetime) -> None:
        """Take in a state. A figure counts if it is past the limit, and all else if it changes."""
        if (met := is_met(self.condition, state)) is False:
            self.armed.add(entity_id)
            self._seen_unmet.add(entity_id)
        if not (met and state):
            self._met_since.pop(entity_id, None)
            return
        # Not the state's own age: an idle washer's meter still flickers.
        since = self._met_since.setdefault(entity_id, now)
        settled = abs(now - since) >= _settling(self.condition, state)
        if settled and (self._measures or entity_id in self.armed):
            self.met_by = self.met_by or entity_id


def is_met(condition: Condition, state: State | None) -> bool | None:
    """Return whether it is, or `None` if the state does not tell."""
    if state is None or not is_known(state):
        return None
    match condition.change:
        case Change.ABOVE | Change.BELOW:
            if (value := reading(state)) is None or condition.limit is None:
                return None
            above = condition.change is Change.ABOVE
            return value >= condition.limit if above else value <= condition.limit
        case Change.ARRIVES | Change.LEAVES:
            return (state.state == STATE_HOME) == (condition.change is Change.ARRIVES)
        case Change.OPENS | Change.CLOSES:
            known = state.state in (*_OPEN, *_CLOSED)
            return (state.state in _OPEN) == (condition.change is Change.OPENS) if known else None
    watts = _watts(state)
    working = is_at_work(state.state) if watts is None else watts > IDLE_W
    return None if working is None else working == (condition.change is Change.STARTS)


def _settling(condition: Condition, state: State) -> timedelta:
    """Return how long it must stay met."""
    idles = condition.change is Change.FINISHES and _watts(state) is not None
    return IDLE_FOR if idles else timedelta()


def reading(state: State) -> float | None:
    """Return a sensor's figure, or the temperature that an air conditioner measures."""
    try:
        return float(state.attributes.get("current_temperature", state.state))
    except TypeError, ValueError:
        return None


def _watts(state: State) -> float | None:
    unit, value = state.attributes.get(ATTR_UNIT_OF_MEASUREMENT), reading(state)
    is_power = state.attributes.get(ATTR_DEVICE_CLASS) == SensorDeviceClass.POWER
    if value is None or not is_power or unit not in PowerConverter.VALID_UNITS:
        return None
    return PowerConverter.convert(value, unit, UnitOfPower.WATT)
