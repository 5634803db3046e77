"""A satellite's selects, switches, numbers, sensors and button."""

from typing import Any

from homeassistant.components.event import EventDeviceClass, EventEntity, EventEntityDescription
from homeassistant.components.number import NumberEntity, NumberEntityDescription, NumberMode
from homeassistant.components.select import SelectEntity, SelectEntityDescription
from homeassistant.components.sensor import SensorDeviceClass, SensorEntity, SensorEntityDescription
from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import PERCENTAGE, EntityCategory
from homeassistant.core import callback
from homeassistant.helpers.entity import Entity

from .device import Body
from .entity import BodyEntity
from .report import Expression, Mode, State

# A switch without a category is exposed to Assist, and 「全部消して」 would reach it.
_CONFIG = EntityCategory.CONFIG


class _Preference(BodyEntity):
    """Its key is a field of the report."""

    @property
    def _value(self) -> Any:
        return getattr(self.body.report, self.entity_description.key)

    async def _async_set(self, value: object) -> None:
        await self.body.async_prefer(**{self.entity_description.key: value})


class _Select(_Preference, SelectEntity):
    @property
    def current_option(self) -> str:
        return str(self._value)

    async def async_select_option(self, option: str) -> None:
        await self._async_set(option)


class _WakeWordSelect(_Select):
    @property
    def options(self) -> list[str]:
        return list(self.body.report.wake_words)


class _ExpressionSelect(_Select):
    async def _async_set(self, value: object) -> None:
        await self.body.async_set_expression(str(value))


class _Switch(_Preference, SwitchEntity):
    @property
    def is_on(self) -> bool:
        return bool(self._value)

    async def async_turn_on(self, **kwargs: Any) -> None:
        await self._async_set(True)

    async def async_turn_off(self, **kwargs: Any) -> None:
        await self._async_set(False)


class _BellSwitch(_Switch):
    async def _async_set(self, value: object) -> None:
        await self.body.async_set_ringing(bool(value))


class _Percentage(_Preference, NumberEntity):
    _attr_mode = NumberMode.SLIDER
    _attr_native_unit_of_measurement = PERCENTAGE

    @property
    def native_value(self) -> int:
        return int(self._value)

    async def async_set_native_value(self, value: float) -> None:
        await self._async_set(round(value))


class _StateSensor(BodyEntity, SensorEntity):
    @property
    def native_value(self) -> str:
        return self.body.report.state.value


class _MicrophoneSensor(BodyEntity, SensorEntity):
    @property
    def native_value(self) -> str:
        return "no_signal" if self.body.report.microphone_fault else "ok"


class _Button(BodyEntity, EventEntity):
    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self.async_on_remove(self.body.presses.add(self._async_moved))

    @callback
    def _async_moved(self, pressed: bool) -> None:
        self._trigger_event("pressed" if pressed else "released")
        self.async_write_ha_state()


def selects(body: Body) -> list[Entity]:
    """Return the listening mode, the wake word and the expression."""
    modes, faces = [each.value for each in Mode], [each.value for each in Expression]
    return [
        _Select(body, SelectEntityDescription(key="mode", options=modes, entity_category=_CONFIG)),
        _WakeWordSelect(body, SelectEntityDescription(key="wake_word", entity_category=_CONFIG)),
        _ExpressionSelect(body, SelectEntityDescription(key="expression", options=faces)),
    ]


def switches(body: Body) -> list[Entity]:
    """Return mute and the timer's bell."""
    return [
        _Switch(body, SwitchEntityDescription(key="muted", entity_category=_CONFIG)),
        _BellSwitch(body, SwitchEntityDescription(key="ringing", entity_category=_CONFIG)),
    ]


def numbers(body: Body) -> list[Entity]:
    """Return the volume and the wake word's sensitivity."""
    return [
        _Percentage(body, NumberEntityDescription(key=key, entity_category=_CONFIG))
        for key in ("volume", "sensitivity")
    ]


def sensors(body: Body) -> list[Entity]:
    """Return the state and the microphone's health."""
    state = SensorEntityDescription(
        key="state",
        translation_key="satellite_state",
        device_class=SensorDeviceClass.ENUM,
        options=[each.value for each in State],
    )
    microphone = SensorEntityDescription(
        key="microphone",
        device_class=SensorDeviceClass.ENUM,
        options=["ok", "no_signal"],
        entity_category=EntityCategory.DIAGNOSTIC,
    )
    return [_StateSensor(body, state), _MicrophoneSensor(body, microphone)]


def events(body: Body) -> list[Entity]:
    """Return the button."""
    description = EventEntityDescription(
        key="button", device_class=EventDeviceClass.BUTTON, event_types=["pressed", "released"]
    )
    return [_Button(body, description)]
