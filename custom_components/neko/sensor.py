"""The cat's activity, expression and gauges, the next alarms, and each satellite's state."""

from datetime import datetime, timedelta
from typing import Any, override

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
    SensorStateClass,
)
from homeassistant.const import PERCENTAGE, EntityCategory, UnitOfTime
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .agent.metrics import SIGNAL_MEASURED, Gauge
from .entity import (
    ActivityEntity,
    NekoEntity,
    SatelliteEntity,
    UpcomingEntity,
    async_add_to_satellites,
)
from .language.ja.text.activities import WORDS
from .runtime import NekoConfigEntry
from .satellite import Expression, Satellite, SatelliteState
from .schedule import Item, ItemKind

PARALLEL_UPDATES = 0

SATELLITE_STATE = SensorEntityDescription(
    key="state",
    translation_key="satellite_state",
    device_class=SensorDeviceClass.ENUM,
    options=list(map(str, SatelliteState)),
)
MICROPHONE = SensorEntityDescription(
    key="microphone",
    device_class=SensorDeviceClass.ENUM,
    options=["ok", "no_signal"],
    entity_category=EntityCategory.DIAGNOSTIC,
)
NEXT_ALARM = SensorEntityDescription(key="next_alarm")
_DETAILS = ("id", "ts", "activity", "description", "location", "duration_min", "mood", "confidence")
_OTHER_UNITS = {
    Gauge.REFLEX_SHARE: PERCENTAGE,
    Gauge.CACHE_REUSE: PERCENTAGE,
    Gauge.TOKENS_PER_SECOND: "tok/s",
}


async def async_setup_entry(
    _hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the cat's, and each satellite's."""
    async_add_entities([ActivitySensor(entry), ExpressionSensor(entry), HomeAlarmSensor(entry)])
    async_add_entities(GaugeSensor(entry, gauge) for gauge in Gauge)
    async_add_to_satellites(
        entry,
        async_add_entities,
        lambda each: [
            StateSensor(each, SATELLITE_STATE),
            MicrophoneSensor(each, MICROPHONE),
            SatelliteAlarmSensor(entry, each),
        ],
    )


class ActivitySensor(ActivityEntity, SensorEntity):
    """What the household is doing."""

    _unrecorded_attributes = frozenset(_DETAILS)

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry, "activity")

    @property
    def native_value(self) -> str | None:
        """Return a usual activity. Any other is in somebody's words, and states are recorded."""
        if self.current is None:
            return None
        return self.current.activity if self.current.activity in WORDS else "other"

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        """Return its fields."""
        return {name: getattr(self.current, name) for name in _DETAILS if self.current}


class ExpressionSensor(NekoEntity, SensorEntity):
    """One of the seven faces."""

    _attr_device_class = SensorDeviceClass.ENUM

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry, "expression")
        self._attr_options = list(map(str, Expression))

    async def async_added_to_hass(self) -> None:
        """Follow the face."""
        self.async_on_remove(self.runtime.tools.face.async_follow(self.async_write_ha_state))

    @property
    def native_value(self) -> str:
        """Return the expression."""
        return self.runtime.tools.face.expression.value


class GaugeSensor(NekoEntity, SensorEntity):
    """Unknown until a turn has measured it."""

    _attr_entity_category = EntityCategory.DIAGNOSTIC
    _attr_state_class = SensorStateClass.MEASUREMENT

    def __init__(self, entry: NekoConfigEntry, gauge: Gauge) -> None:
        super().__init__(entry, gauge.value)
        self._gauge = gauge
        self._attr_native_unit_of_measurement = _OTHER_UNITS.get(gauge, UnitOfTime.MILLISECONDS)
        self._attr_device_class = None if gauge in _OTHER_UNITS else SensorDeviceClass.DURATION
        self._attr_suggested_display_precision = 1 if gauge is Gauge.TOKENS_PER_SECOND else 0

    async def async_added_to_hass(self) -> None:
        """Follow the gauge."""
        self.async_on_remove(async_dispatcher_connect(self.hass, SIGNAL_MEASURED, self._measured))

    @callback
    def _measured(self, gauge: Gauge) -> None:
        if gauge is self._gauge:
            self.async_write_ha_state()

    @property
    def native_value(self) -> float | None:
        """Return the latest value."""
        return self.runtime.agent.journal.gauges.values.get(self._gauge)


class StateSensor(SatelliteEntity, SensorEntity):
    """What a satellite is doing."""

    @property
    def native_value(self) -> str:
        """Return its state."""
        return self.satellite.report.state.value


class MicrophoneSensor(SatelliteEntity, SensorEntity):
    """The health of a satellite's microphone."""

    @property
    def native_value(self) -> str:
        """Return whether sound is coming from it."""
        return "no_signal" if self.satellite.report.microphone_fault else "ok"


class NextAlarmSensor(UpcomingEntity, SensorEntity):
    """A snooze does not count, so that what an alarm triggers runs once."""

    _attr_device_class = SensorDeviceClass.TIMESTAMP
    linger = timedelta(seconds=5)

    @override
    def follows(self, item: Item) -> bool:
        return item.kind is ItemKind.ALARM and not item.snoozed

    @property
    def native_value(self) -> datetime | None:
        """Return when it rings."""
        return self.upcoming[0] if self.upcoming else None


class HomeAlarmSensor(NekoEntity, NextAlarmSensor):
    """The next alarm anywhere."""

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry, NEXT_ALARM.key)
        self.schedule = self.runtime.tools.schedule


class SatelliteAlarmSensor(SatelliteEntity, NextAlarmSensor):
    """The next alarm of one satellite."""

    def __init__(self, entry: NekoConfigEntry, satellite: Satellite) -> None:
        super().__init__(satellite, NEXT_ALARM)
        self.schedule = entry.runtime_data.tools.schedule
        self._alarms = entry.runtime_data.tools.alarms

    @property
    def available(self) -> bool:
        """Return true, since a satellite that is away rings all the same."""
        return True

    @override
    def follows(self, item: Item) -> bool:
        return super().follows(item) and self.satellite in self._alarms.own(item.speakers)
