"""Chooses an air conditioner's mode when nobody named one."""

from datetime import timedelta

from homeassistant.components.climate import ATTR_CURRENT_TEMPERATURE, ATTR_HVAC_MODES, HVACMode
from homeassistant.const import EVENT_STATE_CHANGED, UnitOfTemperature
from homeassistant.core import (
    CALLBACK_TYPE,
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
)
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_conversion import TemperatureConverter

from ..store import Store
from ..types.catalog import Kind
from ..types.commands import Mode

HVAC_MODES: dict[Mode, tuple[HVACMode, ...]] = {
    Mode.COOL: (HVACMode.COOL,),
    Mode.HEAT: (HVACMode.HEAT,),
    Mode.DRY: (HVACMode.DRY,),
    Mode.FAN: (HVACMode.FAN_ONLY,),
    Mode.AUTO: (HVACMode.HEAT_COOL, HVACMode.AUTO),
}
MODES: dict[str, Mode] = {hvac: mode for mode, hvacs in HVAC_MODES.items() for hvac in hvacs}

# August's cooling is no guide in December.
LAST_MODE_LIFETIME = timedelta(days=30)
_HOT_CELSIUS = 27
_COLD_CELSIUS = 18
_SUMMER = range(6, 10)
_MILD = (5, 10)


def hvac_mode(state: State, mode: Mode) -> HVACMode | None:
    """Return this device's word for the mode, if it has one."""
    offered = state.attributes.get(ATTR_HVAC_MODES, ())
    return next((hvac for hvac in HVAC_MODES[mode] if hvac in offered), None)


def _working_mode(state: State) -> Mode | None:
    """Fan-only does not count: SwitchBot's cloud starts in it, and turns on into it."""
    mode = MODES.get(state.state)
    return None if mode is Mode.FAN else mode


class ModeChooser:
    """Remembers each air conditioner's last mode."""

    def __init__(self, hass: HomeAssistant, store: Store) -> None:
        self._hass = hass
        self._store = store

    @callback
    def async_track(self) -> CALLBACK_TYPE:
        """Note the mode of every air conditioner that stops, whoever stopped it."""

        @callback
        def stopped(data: EventStateChangedData) -> bool:
            old, new = data["old_state"], data["new_state"]
            return (
                old is not None
                and old.domain == Kind.CLIMATE
                and _working_mode(old) is not None
                and (new is None or _working_mode(new) is None)
            )

        @callback
        def note(event: Event[EventStateChangedData]) -> None:
            if old := event.data["old_state"]:
                self._store.data.aircon_modes[old.entity_id] = (
                    MODES[old.state],
                    event.time_fired_timestamp,
                )
                self._store.async_schedule_save()

        return self._hass.bus.async_listen(EVENT_STATE_CHANGED, note, stopped)

    def choose(self, state: State) -> Mode | None:
        """Return the present mode, else a recent one, else one for the room or the season."""
        wishes = (_working_mode(state), self._last(state), self._seasonal(state))
        return next(
            (
                mode
                for mode in (*wishes, Mode.AUTO, Mode.HEAT, Mode.COOL, Mode.DRY)
                if mode and hvac_mode(state, mode)
            ),
            None,
        )

    def choose_for(self, state: State, degrees: float) -> Mode:
        """Return whichever of cooling and heating leads to this temperature."""
        if (room := state.attributes.get(ATTR_CURRENT_TEMPERATURE)) is not None:
            return Mode.COOL if room > degrees else Mode.HEAT
        return Mode.HEAT if self._seasonal(state) is Mode.HEAT else Mode.COOL

    def _last(self, state: State) -> Mode | None:
        if not (noted := self._store.data.aircon_modes.get(state.entity_id)):
            return None
        mode, when = noted
        recent = dt_util.utcnow() - dt_util.utc_from_timestamp(when) < LAST_MODE_LIFETIME
        return Mode(mode) if recent else None

    def _seasonal(self, state: State) -> Mode:
        if (room := state.attributes.get(ATTR_CURRENT_TEMPERATURE)) is not None:
            celsius = TemperatureConverter.convert(
                room, self._hass.config.units.temperature_unit, UnitOfTemperature.CELSIUS
            )
            if not _COLD_CELSIUS < celsius < _HOT_CELSIUS:
                return Mode.COOL if celsius >= _HOT_CELSIUS else Mode.HEAT
        month = dt_util.now().month
        if self._hass.config.latitude < 0:
            month = (month + 5) % 12 + 1
        if month in _MILD:
            return Mode.AUTO
        return Mode.COOL if month in _SUMMER else Mode.HEAT
