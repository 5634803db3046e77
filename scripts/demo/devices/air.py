"""Simulated devices that move, warm or wet the air."""

from typing import Any

from homeassistant.components import climate, fan, humidifier

from .base import Simulated, Toggle, show_temperature


class Fan(Toggle, fan.FanEntity):
    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        flag = fan.FanEntityFeature
        only_presets = "presets" in fields and "percentage" not in fields
        self._attr_preset_modes = fields.get("presets")
        self._attr_supported_features = (
            flag.TURN_ON
            | flag.TURN_OFF
            | (0 if only_presets else flag.SET_SPEED)
            | self.declared(
                presets=flag.PRESET_MODE, oscillating=flag.OSCILLATE, direction=flag.DIRECTION
            )
        )

    @property
    def percentage(self) -> int:
        return int(self.fields.get("percentage", 50)) if self.is_on else 0

    @property
    def preset_mode(self) -> str | None:
        return self.fields.get("preset")

    @property
    def oscillating(self) -> bool | None:
        return self.fields.get("oscillating")

    @property
    def current_direction(self) -> str | None:
        return self.fields.get("direction")

    async def async_set_percentage(self, percentage: int) -> None:
        self.change(state="on" if percentage else "off", percentage=percentage)

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        self.change(state="on", preset=preset_mode)

    async def async_oscillate(self, oscillating: bool) -> None:
        self.change(oscillating=oscillating)

    async def async_set_direction(self, direction: str) -> None:
        self.change(direction=direction)


class Humidifier(Toggle, humidifier.HumidifierEntity):
    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self._attr_available_modes = fields.get("presets")
        modes = self.declared(presets=humidifier.HumidifierEntityFeature.MODES)
        self._attr_supported_features = humidifier.HumidifierEntityFeature(modes)

    @property
    def mode(self) -> str | None:
        return self.fields.get("preset")

    @property
    def target_humidity(self) -> int:
        return int(self.fields.get("humidity", 50))

    async def async_set_humidity(self, humidity: int) -> None:
        self.change(humidity=humidity)

    async def async_set_mode(self, mode: str) -> None:
        self.change(preset=mode)


class Climate(Simulated, climate.ClimateEntity):
    """An infrared one: a bare temperature leaves it off, and a bare turn-on is fan-only."""

    _attr_min_temp = 16
    _attr_max_temp = 30

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self._show(fields.get("temperature"))
        flag = climate.ClimateEntityFeature
        self._attr_fan_modes = fields.get("fan_modes")
        self._attr_swing_modes = fields.get("swing_modes")
        self._attr_swing_horizontal_modes = fields.get("sideways_modes")
        self._attr_preset_modes = fields.get("presets")
        menus = self.declared(
            fan_modes=flag.FAN_MODE,
            swing_modes=flag.SWING_MODE,
            sideways_modes=flag.SWING_HORIZONTAL_MODE,
            presets=flag.PRESET_MODE,
        )
        self._attr_supported_features = (
            flag.TARGET_TEMPERATURE | flag.TURN_ON | flag.TURN_OFF | menus
        )

    @property
    def fan_mode(self) -> str | None:
        return self.fields.get("fan_mode")

    @property
    def swing_mode(self) -> str | None:
        return self.fields.get("swing_mode")

    @property
    def swing_horizontal_mode(self) -> str | None:
        return self.fields.get("sideways_mode")

    @property
    def preset_mode(self) -> str | None:
        return self.fields.get("preset")

    @property
    def hvac_modes(self) -> list[climate.HVACMode]:
        return [mode for mode in climate.HVACMode if mode is not climate.HVACMode.AUTO]

    @property
    def hvac_mode(self) -> climate.HVACMode:
        return climate.HVACMode(self.fields["state"])

    def change(self, **fields: Any) -> None:
        self._show((self.fields | fields).get("temperature"))
        super().change(**fields)

    def _show(self, temperature: float | None) -> None:
        show_temperature(self, climate.ClimateEntity, temperature)

    async def async_set_hvac_mode(self, hvac_mode: climate.HVACMode) -> None:
        self.change(state=str(hvac_mode))

    async def async_set_temperature(self, **kwargs: Any) -> None:
        state = str(kwargs.get("hvac_mode", self.fields["state"]))
        self.change(state=state, temperature=kwargs["temperature"])

    async def async_turn_on(self) -> None:
        if self.fields["state"] == "off":
            self.change(state="fan_only")

    async def async_set_fan_mode(self, fan_mode: str) -> None:
        self.change(fan_mode=fan_mode)

    async def async_set_swing_mode(self, swing_mode: str) -> None:
        self.change(swing_mode=swing_mode)

    async def async_set_swing_horizontal_mode(self, swing_horizontal_mode: str) -> None:
        self.change(sideways_mode=swing_horizontal_mode)

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        self.change(preset=preset_mode)
