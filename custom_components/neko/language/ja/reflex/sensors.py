"""Chooses the sensors that answer 「今何度？」 and its like."""

from dataclasses import replace

from ....types.catalog import Device, Kind
from ..names.names import prefer
from ..names.roles import AIR_MEASURES, is_an_appliances_air
from ..names.vocabulary import Noun
from .clause import Clause, Target
from .meanings import Choose, Missing, Read
from .targets import Scope, sort_noun
from .words import Part

_SETTINGS = frozenset({"setting", "brightness", "volume", "sound", "speed", "position", "color"})
_NOT_MEASURED = _SETTINGS | {"mode", "mains", "state", "dock"}
NOT_THE_ROOM = ("fridge", "freezer", "boiler", "kettle", "oven", "aquarium", "computer", "router")
_FELT = {"feel_heat": "temperature", "feel_damp": "humidity"}  # 「寝室暑い？」
_OUTDOORS = ("outside", "garden", "balcony")
MAX_READ = 3  # more states than this are told as a list of what is on


def measures(clause: Clause) -> list[str]:
    """Return the device classes of the sensors that a question asks about."""
    asked = {
        "temperature" if attribute.endswith("_temperature") else attribute
        for attribute in clause.attributes - _NOT_MEASURED
    }
    if not asked and clause.label(Part.WH) in ("temperature", "carbon_dioxide"):
        asked = {clause.label(Part.WH)}
    if not asked and clause.state in _FELT and (clause.targets or clause.state == "feel_damp"):
        asked = {_FELT[clause.state]}
    return sorted(asked, reverse=True)


class SensorChooser:
    """One question about a measure, for one of its targets."""

    def __init__(self, scope: Scope, clause: Clause, target: Target) -> None:
        self._scope = scope
        self._names = scope.names
        self._clause = clause
        self._target = target

    def read(self, noun: Noun) -> Read | Choose | Missing | None:
        """Return the sensors to read, a question about which, or word that there is none."""
        found: list[Device] = []
        for measure in measures(self._clause):
            if found and noun.places is None and Part.ALL not in self._clause.slots:
                noun = replace(noun, places=self._names.places(found[0]) or None)
            sensors = self._sensors(noun, measure)
            if self._names.is_outside(noun):
                # An air conditioner's outdoor unit reads high while it runs, and all read alike.
                own = [each for each in sensors if not self._is_an_appliances(each)]
                sensors = own or prefer(sensors, self._is_reading)[:1]
            if len({self._names.places(sensor) for sensor in sensors}) > 1:
                if Part.ALL not in self._clause.slots and not noun.wide:
                    return Choose(tuple(sensors))
            elif len(sensors) > MAX_READ:
                return Choose(tuple(sensors))
            found += sensors
        if not found:
            return self._without_sensor(noun)
        return Read(tuple(found), any(device.kind is Kind.CLIMATE for device in found))

    def _is_an_appliances(self, sensor: Device) -> bool:
        return is_an_appliances_air(sensor) or self._names.is_about(sensor, ("climate",))

    def _is_reading(self, sensor: Device) -> bool:
        return self._scope.state(sensor) not in ("unknown", "unavailable")

    def _sensors(self, noun: Noun, measure: str) -> list[Device]:
        scope, clause = self._scope, self._clause
        wanted = noun + sort_noun(measure)
        sensors = [d for d in scope.fitting(wanted) if d.kind is Kind.SENSOR]
        sensors = [
            d for d in sensors if measure in self._names.sorts(d)
        ]  # not 「CO2センサー 温度」
        if not noun.tags:
            sensors = [d for d in sensors if not self._names.is_about(d, NOT_THE_ROOM)]
        if clause.indoors:
            sensors = [d for d in sensors if not self._names.is_outdoors(d)]
        sensors = self._names.of_meter(noun, sensors)
        if not noun.tags and measure in AIR_MEASURES and not self._names.is_outside(noun):
            # A meter is nearer to the people than an air conditioner's own.
            theirs = set(filter(is_an_appliances_air, sensors))
            metered = {self._names.places(d) for d in sensors if d not in theirs}
            sensors = [
                d for d in sensors if d not in theirs or self._names.places(d) not in metered
            ]
        elif not noun.tags and measure == "power" and noun.places is None:
            sensors = prefer(sensors, lambda d: self._names.is_about(d, ("smart_meter",)))
        if measure == "temperature" and noun.tags <= {"climate"}:
            # An air conditioner is the thermometer of a room that has no other.
            covered = frozenset().union(*map(self._names.places, sensors))
            aircons = scope.fitting(sort_noun("climate") + noun)
            sensors += [
                aircon
                for aircon in aircons
                if aircon.kind is Kind.CLIMATE
                and not (self._names.places(aircon) & covered or self._names.is_outside(noun))
            ]
        if noun.places is None and Part.ALL not in clause.slots:
            here = set(scope.within(sensors, scope.here))
            indoors = [d for d in sensors if d in here or not self._names.is_outdoors(d)]
            of_the_room = not noun.tags and measure in AIR_MEASURES
            sensors = indoors if indoors or of_the_room else sensors
            sensors = scope.nearest(clause, self._target, sensors)
            sensors = prefer(sensors, lambda sensor: sensor.kind is Kind.SENSOR)
        return sensors

    def _without_sensor(self, noun: Noun) -> Read | Choose | Missing | None:
        if noun.places and noun.places <= self._names.room(*_OUTDOORS) and not noun.tags:
            weather = self._scope.fitting(sort_noun("weather"))
            return Read((weather[0],)) if weather else None
        area = self._names.area_of(noun)
        meters = {"temperature": "温度計", "humidity": "湿度計"}
        meter = meters.get(measures(self._clause)[0])
        if not meter or noun.tags:
            return None
        sensors = (d for d in self._names.catalog.devices if d.kind is Kind.SENSOR)
        # A model would take whatever thermometer there is for the room's.
        if noun.places is None and any(d.device_class in measures(self._clause) for d in sensors):
            return Missing(f"室内の{meter}")
        return Missing(meter, area) if area else None
