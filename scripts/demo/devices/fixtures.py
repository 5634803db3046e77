"""Simulated lights, covers, locks and other fittings."""

from typing import Any

from homeassistant.components import (
    alarm_control_panel,
    cover,
    light,
    lock,
    vacuum,
    valve,
    water_heater,
)

from .base import Simulated, Toggle, show_temperature


class Light(Toggle, light.LightEntity):
    _attr_min_color_temp_kelvin = 2700
    _attr_max_color_temp_kelvin = 6500

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        modes = {"hue": light.ColorMode.HS, "kelvin": light.ColorMode.COLOR_TEMP}
        plain = light.ColorMode.BRIGHTNESS if "brightness" in fields else light.ColorMode.ONOFF
        offered = [mode for field, mode in modes.items() if field in fields] or [plain]
        self._attr_supported_color_modes = set(offered)
        self._attr_color_mode = offered[-1]
        self._attr_effect_list = fields.get("effects")
        effects = self.declared(effects=light.LightEntityFeature.EFFECT)
        self._attr_supported_features = light.LightEntityFeature(effects)

    @property
    def effect(self) -> str | None:
        return self.fields.get("effect")

    @property
    def brightness(self) -> int:
        return round(float(self.fields.get("brightness", 100)) * 2.55)

    @property
    def hs_color(self) -> tuple[float, float]:
        return self.fields.get("hue", 0), 100

    @property
    def color_temp_kelvin(self) -> int | None:
        return self.fields.get("kelvin")

    async def async_turn_on(self, *args: Any, **kwargs: Any) -> None:
        if "brightness" in kwargs:
            self.fields["brightness"] = max(1, round(kwargs["brightness"] / 2.55))
        if "hs_color" in kwargs:
            self._attr_color_mode = light.ColorMode.HS
            self.fields["hue"] = round(kwargs["hs_color"][0])
        if "color_temp_kelvin" in kwargs:
            self._attr_color_mode = light.ColorMode.COLOR_TEMP
            self.fields["kelvin"] = kwargs["color_temp_kelvin"]
        if "effect" in kwargs:
            self.fields["effect"] = kwargs["effect"]
        self.change(state="on")


class Cover(Simulated, cover.CoverEntity):
    @property
    def current_cover_tilt_position(self) -> int | None:
        return self.fields.get("tilt")

    @property
    def current_cover_position(self) -> int:
        return int(self.fields.get("position", 0))

    @property
    def is_closed(self) -> bool:
        return not self.current_cover_position

    async def async_open_cover(self, **kwargs: Any) -> None:
        self.change(position=100)

    async def async_close_cover(self, **kwargs: Any) -> None:
        self.change(position=0)

    async def async_set_cover_position(self, **kwargs: Any) -> None:
        self.change(position=kwargs["position"])

    async def async_stop_cover(self, **kwargs: Any) -> None:
        """It is never still moving."""

    async def async_set_cover_tilt_position(self, **kwargs: Any) -> None:
        self.change(tilt=kwargs["tilt_position"])

    async def async_open_cover_tilt(self, **kwargs: Any) -> None:
        self.change(tilt=100)

    async def async_close_cover_tilt(self, **kwargs: Any) -> None:
        self.change(tilt=0)


class Lock(Simulated, lock.LockEntity):
    @property
    def is_locked(self) -> bool:
        return bool(self.fields["state"] == "locked")

    async def async_lock(self, **kwargs: Any) -> None:
        self.change(state="locked")

    async def async_unlock(self, **kwargs: Any) -> None:
        self.change(state="unlocked")


class Valve(Simulated, valve.ValveEntity):
    _attr_reports_position = False
    _attr_supported_features = valve.ValveEntityFeature.OPEN | valve.ValveEntityFeature.CLOSE

    @property
    def is_closed(self) -> bool:
        return bool(self.fields["state"] == "closed")

    async def async_open_valve(self) -> None:
        self.change(state="open")

    async def async_close_valve(self) -> None:
        self.change(state="closed")


class AlarmPanel(Simulated, alarm_control_panel.AlarmControlPanelEntity):
    _attr_code_arm_required = False
    _attr_supported_features = (
        alarm_control_panel.AlarmControlPanelEntityFeature.ARM_AWAY
        | alarm_control_panel.AlarmControlPanelEntityFeature.ARM_HOME
        | alarm_control_panel.AlarmControlPanelEntityFeature.ARM_NIGHT
    )

    @property
    def alarm_state(self) -> alarm_control_panel.AlarmControlPanelState:
        return alarm_control_panel.AlarmControlPanelState(self.fields["state"])

    async def async_alarm_disarm(self, code: str | None = None) -> None:
        self.change(state="disarmed")

    async def async_alarm_arm_away(self, code: str | None = None) -> None:
        self.change(state="armed_away")

    async def async_alarm_arm_home(self, code: str | None = None) -> None:
        self.change(state="armed_home")

    async def async_alarm_arm_night(self, code: str | None = None) -> None:
        self.change(state="armed_night")


class WaterHeater(Simulated, water_heater.WaterHeaterEntity):
    _attr_min_temp = 32
    _attr_max_temp = 60

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        flag = water_heater.WaterHeaterEntityFeature
        self._attr_operation_list = fields.get("presets")
        self._attr_supported_features = (
            flag.TARGET_TEMPERATURE | flag.ON_OFF | self.declared(presets=flag.OPERATION_MODE)
        )
        self._show(fields.get("temperature"))

    @property
    def current_operation(self) -> str | None:
        return self.fields.get("state")

    def change(self, **fields: Any) -> None:
        self._show((self.fields | fields).get("temperature"))
        super().change(**fields)

    def _show(self, temperature: float | None) -> None:
        show_temperature(self, water_heater.WaterHeaterEntity, temperature)

    async def async_set_temperature(self, **kwargs: Any) -> None:
        self.change(temperature=kwargs["temperature"])

    async def async_set_operation_mode(self, operation_mode: str) -> None:
        self.change(state=operation_mode)

    async def async_turn_on(self, **kwargs: Any) -> None:
        if self.fields["state"] == "off":
            self.change(state=next(e for e in self.fields.get("presets", ["on"]) if e != "off"))

    async def async_turn_off(self, **kwargs: Any) -> None:
        self.change(state="off")


class Vacuum(Simulated, vacuum.StateVacuumEntity):
    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        flag = vacuum.VacuumEntityFeature
        self._attr_fan_speed_list = fields.get("fan_modes", [])
        self._attr_supported_features = (
            flag.STATE
            | flag.START
            | flag.STOP
            | flag.RETURN_HOME
            | self.declared(fan_modes=flag.FAN_SPEED, rooms=flag.CLEAN_AREA)
        )

    @property
    def fan_speed(self) -> str | None:
        return self.fields.get("fan_mode")

    @property
    def activity(self) -> vacuum.VacuumActivity:
        return vacuum.VacuumActivity(self.fields["state"])

    async def async_start(self) -> None:
        self.change(state="cleaning")

    async def async_stop(self, **kwargs: Any) -> None:
        if self.fields["state"] != "docked":
            self.change(state="idle")

    async def async_return_to_base(self, **kwargs: Any) -> None:
        if self.fields["state"] != "docked":
            self.change(state="returning")

    async def async_set_fan_speed(self, fan_speed: str, **kwargs: Any) -> None:
        self.change(fan_mode=fan_speed)

    async def async_clean_segments(self, segment_ids: list[str], **kwargs: Any) -> None:
        self.change(state="cleaning", cleans="、".join(sorted(segment_ids)))
