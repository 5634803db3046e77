"""Air conditioners and thermostats, and the choice of a mode when nobody named one."""

import math
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import ClassVar, override

from homeassistant.components.climate import ATTR_CURRENT_TEMPERATURE, ATTR_HVAC_MODES, HVACMode
from homeassistant.components.climate import ClimateEntityFeature as Feature
from homeassistant.const import (
    EVENT_STATE_CHANGED,
    STATE_OFF,
    STATE_UNKNOWN,
    UnitOfTemperature,
)
from homeassistant.core import (
    CALLBACK_TYPE,
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
)
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_conversion import TemperatureConverter

from ...language.outcomes import offset
from ...store import Store
from ...types.catalog import Device
from ...types.commands import MAX_OFFSET, Action, Command, Mode, Setting
from ...types.facts import Fact
from ...types.results import Status
from ..kind import Stateful, States
from ..levels import Level
from ..menus import Menu, with_options
from ..plans import Plan, RefusedError, ServiceStep, one_service

_HVAC_MODES: dict[Mode, tuple[HVACMode, ...]] = {
    Mode.COOL: (HVACMode.COOL,),
    Mode.HEAT: (HVACMode.HEAT,),
    Mode.DRY: (HVACMode.DRY,),
    Mode.FAN: (HVACMode.FAN_ONLY,),
    Mode.AUTO: (HVACMode.HEAT_COOL, HVACMode.AUTO),
}
_MODES: dict[str, Mode] = {hvac: mode for mode, hvacs in _HVAC_MODES.items() for hvac in hvacs}
_SETTING = Level(Action.AIRCON, ("temperature",), near=0.5)
# How far another mode's range may reach past the one shown: heating goes down to 10 degrees.
_DEGREES_BELOW = 8
_DEGREES_ABOVE = 3
# These have one range for all modes, and send mode and temperature in one infrared signal.
_ONE_SIGNAL = ("switchbot_cloud",)
# August's cooling is no guide in December.
LAST_MODE_LIFETIME = timedelta(days=30)
_HOT_CELSIUS = 27
_COLD_CELSIUS = 18
_SUMMER = range(6, 10)
_MILD = (5, 10)


def _menu(name: str, feature: Feature) -> Menu:
    return Menu(f"{name}s", name, f"set_{name}", name, feature)


class Climate(Stateful):
    """Its range and its setting belong to its mode."""

    domains = ("climate",)
    always = (Action.ON, Action.OFF, Action.AIRCON)
    level = _SETTING
    contrary: ClassVar[States] = {Action.OFF: tuple(_MODES)}
    menus: ClassVar = {
        Setting.FAN_SPEED: _menu("fan_mode", Feature.FAN_MODE),
        Setting.PRESET: _menu("preset_mode", Feature.PRESET_MODE),
        Setting.SWING: _menu("swing_mode", Feature.SWING_MODE),
        Setting.SWING_SIDEWAYS: _menu("swing_horizontal_mode", Feature.SWING_HORIZONTAL_MODE),
    }

    @override
    def fit(self, device: Device, command: Command) -> Command:
        if command.action is Action.SPEED:
            command = replace(command, action=Action.SELECT, setting=Setting.FAN_SPEED)
        return super().fit(device, command)

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.action is Action.OFF:
            return one_service(Command(Action.OFF), "set_hvac_mode", hvac_mode=HVACMode.OFF)
        entry = er.async_get(hass).async_get(state.entity_id)
        mode = command.mode or _likeliest_mode(hass, store, state)
        at_once = bool(entry and entry.platform in _ONE_SIGNAL)
        return _plan_mode(hass, state, command, mode, at_once=at_once)

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        command = plan.command
        if command.action is not Action.AIRCON:
            return super().has_obeyed(before, now, plan)
        degrees, wanted = _setting(now), command.value
        near = wanted is None or degrees is None or abs(degrees - wanted) <= _SETTING.near
        return _MODES.get(now.state) is command.mode and near

    @override
    def as_done(self, command: Command, now: State) -> Command:
        """Each mode has its own temperature."""
        if command.action is Action.AIRCON and command.value is None and command.mode != Mode.FAN:
            return replace(command, value=_temperature(now))
        return command

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        if before.state in (STATE_OFF, STATE_UNKNOWN):
            return super().undo(before, command)
        return Command(Action.AIRCON, _temperature(before), mode=_MODES.get(before.state))

    @override
    def describe(self, device: Device, state: State) -> Fact:
        mode, setting = _MODES.get(state.state), _told_setting(state)
        key = f"state.aircon_{'running' if mode else 'stopped'}{'_at' if setting else ''}"
        told = Fact(key, mode=Fact(f"mode.{mode}") if mode else None, setting=setting)
        return with_options(told, self.menus, state) if mode else told

    @override
    def async_follow(self, hass: HomeAssistant, store: Store) -> list[CALLBACK_TYPE]:
        """Note the mode of every air conditioner that stops, whoever stopped it."""

        @callback
        def stopped(data: EventStateChangedData) -> bool:
            old, new = data["old_state"], data["new_state"]
            return (
                old is not None
                and old.domain in self.domains
                and _working_mode(old) is not None
                and (new is None or _working_mode(new) is None)
            )

        @callback
        def note(event: Event[EventStateChangedData]) -> None:
            if old := event.data["old_state"]:
                noted = (_MODES[old.state], event.time_fired_timestamp)
                store.data.aircon_modes[old.entity_id] = noted
                store.async_schedule_save()

        return [hass.bus.async_listen(EVENT_STATE_CHANGED, note, stopped)]


def _takes_degrees(state: State) -> bool:
    """In auto and dry, a Nature Remo has an offset for a temperature, or 0 for none."""
    return bool(state.attributes.get("max_temp", math.inf) > MAX_OFFSET)


def _setting(state: State) -> float | None:
    return None if state.attributes.get("max_temp") == 0 else _SETTING.read(state)


def _temperature(state: State) -> float | None:
    return _setting(state) if _takes_degrees(state) else None


def _told_setting(state: State) -> Fact | None:
    if (degrees := _setting(state)) is None:
        return None
    if not _takes_degrees(state):
        return offset(degrees)
    placeholder = degrees <= MAX_OFFSET and degrees < state.attributes.get("min_temp", degrees)
    return None if placeholder or not degrees else Fact("amount.degrees", value=degrees)


def _hvac_mode(state: State, mode: Mode) -> HVACMode | None:
    offered = state.attributes.get(ATTR_HVAC_MODES, ())
    return next((hvac for hvac in _HVAC_MODES[mode] if hvac in offered), None)


def _plan_mode(
    hass: HomeAssistant, state: State, command: Command, mode: Mode | None, *, at_once: bool
) -> Plan:
    if mode is None or (hvac := _hvac_mode(state, mode)) is None:
        raise RefusedError(Status.UNSUPPORTED)
    switch = one_service(Command(Action.AIRCON, mode=mode), "set_hvac_mode", hvac_mode=hvac)
    if not command.has_amount:
        return switch
    if command.value is None and command.mode is None and state.state == HVACMode.OFF:
        raise RefusedError(Status.NO_BASELINE)
    if at_once or state.state == hvac or _is_hopeless(state, command.value):
        return _plan_temperature(command, mode, state)
    # The range and the setting are read again once the mode has changed.
    back = (ServiceStep("set_hvac_mode", {"hvac_mode": state.state}),)
    then = partial(_plan_in_new_mode, hass, command, mode)
    return replace(switch, then=then, back=back if state.state in HVACMode else ())


def _is_hopeless(state: State, degrees: float | None) -> bool:
    low, high = state.attributes["min_temp"], state.attributes["max_temp"]
    return (
        degrees is not None
        and _takes_degrees(state)
        and not low - _DEGREES_BELOW <= degrees <= high + _DEGREES_ABOVE
    )


def _plan_in_new_mode(hass: HomeAssistant, command: Command, mode: Mode, state: State) -> Plan:
    if command.mode or command.value is None or _takes_degrees(state):
        return _plan_temperature(command, mode, state)
    # Neko chose the mode, and it turns out to take no temperature.
    if (room := state.attributes.get(ATTR_CURRENT_TEMPERATURE)) is not None:
        mode = Mode.COOL if room > command.value else Mode.HEAT
    else:
        mode = Mode.HEAT if _seasonal_mode(hass, state) is Mode.HEAT else Mode.COOL
    return _plan_mode(hass, state, replace(command, mode=mode), mode, at_once=False)


def _plan_temperature(command: Command, mode: Mode, state: State) -> Plan:
    low, high = state.attributes["min_temp"], state.attributes["max_temp"]
    if low == high and not _takes_degrees(state):
        raise RefusedError(Status.OUT_OF_RANGE, (low, high))
    notch = state.attributes.get("target_temp_step") or 0.5
    degrees = round(round(_SETTING.target(state, command, low, high) / notch) * notch, 1)
    # With the mode, since a bare temperature leaves some off.
    data = {"temperature": degrees, "hvac_mode": _hvac_mode(state, mode)}
    return one_service(Command(Action.AIRCON, degrees, mode=mode), "set_temperature", **data)


def _working_mode(state: State) -> Mode | None:
    """Fan-only does not count: SwitchBot's cloud starts in it, and turns on into it."""
    mode = _MODES.get(state.state)
    return None if mode is Mode.FAN else mode


def _likeliest_mode(hass: HomeAssistant, store: Store, state: State) -> Mode | None:
    """Return the present mode, else a recent one, else one for the room or the season."""
    last, when = store.data.aircon_modes.get(state.entity_id, (None, 0))
    recent = dt_util.utcnow() - dt_util.utc_from_timestamp(when) < LAST_MODE_LIFETIME
    wishes = (_working_mode(state), Mode(last) if last and recent else None)
    others = (_seasonal_mode(hass, state), Mode.AUTO, Mode.HEAT, Mode.COOL, Mode.DRY)
    return next((mode for mode in (*wishes, *others) if mode and _hvac_mode(state, mode)), None)


def _seasonal_mode(hass: HomeAssistant, state: State) -> Mode:
    if (room := state.attributes.get(ATTR_CURRENT_TEMPERATURE)) is not None:
        celsius = TemperatureConverter.convert(
            room, hass.config.units.temperature_unit, UnitOfTemperature.CELSIUS
        )
        if not _COLD_CELSIUS < celsius < _HOT_CELSIUS:
            return Mode.COOL if celsius >= _HOT_CELSIUS else Mode.HEAT
    month = dt_util.now().month
    if hass.config.latitude < 0:
        month = (month + 5) % 12 + 1
    if month in _MILD:
        return Mode.AUTO
    return Mode.COOL if month in _SUMMER else Mode.HEAT


KIND = Climate()
