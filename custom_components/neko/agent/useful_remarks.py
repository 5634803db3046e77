"""What is worth saying unasked, from code: each thing once, until it has passed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, STATE_ON, STATE_OPEN, UnitOfTemperature
from homeassistant.core import Context, State
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_conversion import TemperatureConverter

from ..language.ja.names import roles
from ..language.ja.names.events import is_only_rubbish
from ..language.ja.names.names import Names
from ..states import is_known
from ..store import Store
from ..tools import Caller, ToolContext
from ..tools.batteries import LOW_PERCENT, batteries_of
from ..tools.calendars.sources import DAY, async_calendars, async_read
from ..tools.history.values import number
from ..types.catalog import Area, Device, Kind
from ..types.facts import Fact, Listed
from ..types.results import Result

# A remark is due at the first figure, and may be made again once it has been below the second.
STALE_PPM, FRESH_PPM = 1500, 1000
HOT_C, BEARABLE_C = 30, 28
CHARGED_PERCENT = 2 * LOW_PERCENT
# Before the monologue's usual quiet hours, or nobody would ever hear of the door.
NIGHT_FROM, NIGHT_UNTIL = 20, 5
LEFT_UNLOCKED = timedelta(minutes=10)
EVENING_FROM = 17
MAX_REMEMBERED = 200

_RAIN = ("rainy", "pouring", "lightning-rainy", "snowy-rainy")
_COOLING = ("cool", "dry", "heat_cool", "auto")

type Known = Sequence[tuple[Device, State]]


@dataclass(frozen=True, slots=True)
class Remark:
    """One thing to say. With no fact, it says only that the thing has passed."""

    subject: str
    fact: Fact | None = None


class UsefulRemarks:
    """Keeps what has been said across restarts."""

    def __init__(self, tools: ToolContext, store: Store) -> None:
        self._tools = tools
        self._store = store

    async def async_next(self, context: Context) -> Remark | None:
        """Return the most pressing one that is true now, and has not been made."""
        rubbish = await self._async_rubbish(context)
        names, states = await self._tools.home.async_names(), self._tools.hass.states
        known = [
            (device, state)
            for device in names.catalog.devices
            if not device.assumed and (state := states.get(device.entity_id)) and is_known(state)
        ]
        found = [
            *self._unlocked(names, known),
            *self._open_to_rain(names, known),
            *_heat(known),
            *_stale_air(known),
            *rubbish,
            *self._batteries(names),
        ]
        passed = {each.subject for each in found if not each.fact}
        self._keep([each for each in self._store.data.remarked if each not in passed])
        said = self._store.data.remarked
        return next((each for each in found if each.fact and each.subject not in said), None)

    def note_said(self, remark: Remark) -> None:
        """Do not offer it again."""
        self._keep([*self._store.data.remarked, remark.subject][-MAX_REMEMBERED:])

    def _keep(self, subjects: list[str]) -> None:
        if subjects != self._store.data.remarked:
            self._store.data.remarked = subjects
            self._store.async_schedule_save()

    def _unlocked(self, names: Names, known: Known) -> Iterator[Remark]:
        now = dt_util.now()
        if NIGHT_UNTIL <= now.hour < NIGHT_FROM:
            return
        night = (now - timedelta(hours=NIGHT_UNTIL)).date()
        for device, state in known:
            left = state.state == "unlocked" and now - state.last_changed >= LEFT_UNLOCKED
            is_lock = device.kind is Kind.LOCK and roles.locks_a_door(device)
            if left and is_lock and not names.is_chattel(device):
                fact = Fact("remark.unlocked", device=self._tools.home.label(device))
                yield Remark(f"unlocked {device.entity_id} {night}", fact)

    def _open_to_rain(self, names: Names, known: Known) -> Iterator[Remark]:
        sky = next((state.state for device, state in known if device.kind is Kind.WEATHER), None)
        windows = [
            self._tools.home.label(device)
            for device, state in known
            if state.state in (STATE_ON, STATE_OPEN) and _is_window(names, device)
        ]
        if sky in _RAIN and windows:
            yield Remark("rain", Fact("remark.rain", devices=Listed(windows)))
        elif sky and sky not in _RAIN:
            yield Remark("rain")

    def _batteries(self, names: Names) -> Iterator[Remark]:
        devices = names.catalog.devices
        for battery in batteries_of(self._tools.home, devices, devices):
            subject = f"battery {battery.states[0].entity_id}"
            if battery.is_low and not battery.recharges:
                yield Remark(subject, battery.describe())
            elif battery.is_low is False and (battery.level or CHARGED_PERCENT) >= CHARGED_PERCENT:
                yield Remark(subject)

    async def _async_rubbish(self, context: Context) -> list[Remark]:
        """A title with any other words is left out, since anybody can send an invitation."""
        if dt_util.now().hour < EVENING_FROM:
            return []
        calendars = await async_calendars(self._tools.hass, Caller(context, lambda _: None))
        if isinstance(calendars, Result):
            return []
        tomorrow = dt_util.start_of_local_day(dt_util.now().date() + DAY)
        events, _ = await async_read(calendars, tomorrow, tomorrow + DAY)
        titles = dict.fromkeys(
            each.title
            for each in events
            if each.start.date() == tomorrow.date() and is_only_rubbish(each.title)
        )
        fact = Fact("remark.rubbish", kinds=Listed([*titles]))
        return [Remark(f"rubbish {tomorrow.date()}", fact)] if titles else []


def _is_window(names: Names, device: Device) -> bool:
    """Most contact sensors have no class of their own. A 窓のカーテン is a curtain."""
    if device.kind not in (Kind.BINARY_SENSOR, Kind.COVER) or names.is_chattel(device):
        return False
    contact = device.kind is Kind.BINARY_SENSOR and device.device_class in ("door", "opening")
    return device.device_class == "window" or (contact and names.is_about(device, ("window",)))


def _heat(known: Known) -> Iterator[Remark]:
    cooled = {d.area for d, state in known if d.kind is Kind.CLIMATE and state.state in _COOLING}
    for area, (celsius, state) in _lowest_by_room(known, "temperature").items():
        if celsius >= HOT_C and area not in cooled:
            fact = Fact("remark.heat", room=area.names[0], degrees=float(state.state))
            yield Remark(f"heat {area.id}", fact)
        elif celsius < BEARABLE_C:
            yield Remark(f"heat {area.id}")


def _stale_air(known: Known) -> Iterator[Remark]:
    for area, (ppm, _) in _lowest_by_room(known, "carbon_dioxide").items():
        if ppm >= STALE_PPM:
            fact = Fact("remark.stale_air", room=area.names[0], ppm=round(ppm))
            yield Remark(f"air {area.id}", fact)
        elif ppm < FRESH_PPM:
            yield Remark(f"air {area.id}")


def _lowest_by_room(known: Known, measure: str) -> dict[Area, tuple[float, State]]:
    """A room's lowest meter decides, since another may stand in the sun."""
    lowest: dict[Area, tuple[float, State]] = {}
    for device, state in known:
        if not (device.kind is Kind.SENSOR and device.device_class == measure and device.area):
            continue
        value = _in_usual_unit(state)
        indoors = roles.measures_air(device) and not roles.is_outdoors(device)
        if value is not None and indoors and value <= lowest.get(device.area, (value,))[0]:
            lowest[device.area] = value, state
    return lowest


def _in_usual_unit(state: State) -> float | None:
    value, unit = number(state.state), state.attributes.get(ATTR_UNIT_OF_MEASUREMENT)
    if value is not None and unit in TemperatureConverter.VALID_UNITS:
        return TemperatureConverter.convert(value, unit, UnitOfTemperature.CELSIUS)
    return value if unit == "ppm" else None
