"""Turns a question into the devices whose readings or states answer it."""

from dataclasses import replace

from ....types.catalog import Device, Kind
from ..names.names import prefer
from ..names.roles import AIR_MEASURES, is_an_appliances_air, is_lock_switch, locks_a_door
from ..names.vocabulary import Noun
from .adjustments import CHANGES
from .clause import Clause, Target
from .meanings import Choose, ListActive, Missing, Read, Simple
from .orders import implied_sort
from .targets import Scope, sort_noun
from .words import Part

_MAX_READ = 3  # more states than this are told as a list of what is on
_SWITCHED = (Kind.LIGHT, Kind.SWITCH, Kind.CLIMATE, Kind.FAN, Kind.HUMIDIFIER, Kind.MEDIA_PLAYER)
_OPENING_SORTS = frozenset({"cover", "lock", "door", "window", "opening"})
_OPENING_VERBS = ("ajar", "open", "close", "lock", "unlock")
_STATE_VERBS = (
    "enable",
    "disable",
    "lit",
    "on",
    "off",
    "start",
    "stop",
    "apply",
    "light",
    "unlight",
    *_OPENING_VERBS,
)
_SETTINGS = frozenset({"setting", "brightness", "volume", "sound", "speed", "position", "color"})
_NOT_MEASURED = _SETTINGS | {"mode", "mains", "state", "dock"}
_NOT_THE_ROOM = ("fridge", "freezer", "boiler", "kettle", "oven", "aquarium", "computer", "router")
_WAYS_IN = frozenset({"lock", "door", "window", "opening", "gate", "shutter"})
_NO_WAY_IN = (*_NOT_THE_ROOM, "washer", "dryer", "dishwasher", "microwave", "pet", "shelf")
_FELT = {"feel_heat": "temperature", "feel_damp": "humidity"}  # 「寝室暑い？」
_OUTDOORS = ("outside", "garden", "balcony")

type Answer = Read | ListActive | Choose | Missing | Simple | None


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


def ways_in(scope: Scope, places: frozenset[str] | None) -> list[Device]:
    """Return the locks, doors and windows that 戸締まり covers."""

    def is_one(device: Device) -> bool:
        sorts = scope.names.sorts(device)
        if device.kind in (Kind.LOCK, Kind.SWITCH):
            return locks_a_door(device)
        if device.kind is Kind.BINARY_SENSOR and device.device_class:
            return device.device_class in (*_WAYS_IN, "garage_door")
        shuts = device.kind in (Kind.BINARY_SENSOR, Kind.COVER) and bool(sorts & _WAYS_IN)
        return shuts and device.device_class not in ("curtain", "blind", "shade")

    devices = [d for d in scope.named(Noun(places=places)) if not scope.names.is_chattel(d)]
    return [d for d in devices if is_one(d) and not scope.names.is_about(d, _NO_WAY_IN)]


class QuestionResolver:
    """One clause, for one of its targets."""

    def __init__(self, scope: Scope, clause: Clause, target: Target) -> None:
        scope.begin_target()
        self._scope = scope
        self._names = scope.names
        self._clause = clause
        self._target = target
        self._which = clause.label(Part.WH) == "which" or clause.label(Part.PRONOUN) == "any"
        self._states = {clause.state, clause.verb}
        if clause.state == "set" and Part.JOB in clause.slots:
            self._states.add("lit")  # 「掃除してる？」

    def resolve(self) -> Answer:
        """Return how to answer, or None to leave it to the model."""
        answer = self._for_now()
        if isinstance(answer, Read) and all(each.kind is Kind.TODO for each in answer.devices):
            return answer
        if answer and (self._looks_back() or self._sums_up(answer)):
            return Simple.OTHER_TIME
        # 「温度が一番高い部屋は？」 compares rooms.
        return None if self._clause.label(Part.DEGREE) == "most" and self._reads(answer) else answer

    def _reads(self, answer: Answer) -> bool:
        devices = answer.devices if isinstance(answer, Read) else ()
        return bool(measures(self._clause)) or any(each.kind is Kind.SENSOR for each in devices)

    def _sums_up(self, answer: Answer) -> bool:
        """Tell 「最高温度は？」 and 「湿度の平均は？」 from 「風量は最大になってる？」."""
        clause = self._clause
        amount = clause.slots.get(Part.AMOUNT)
        extreme = amount and amount.label == "level" and amount.value in (1, 100)
        most = clause.label(Part.DEGREE) == "most" and (clause.past or Part.DAY in clause.slots)
        return clause.label(Part.STILL) == "summary" or bool(
            ((extreme and "to" not in clause.particles) or most) and self._reads(answer)
        )

    def _looks_back(self) -> bool:
        """Tell 「今朝の温度」, 「さっきの温度」 and 「今日ドア開いた？」 from 「ドア開いた？」."""
        clause = self._clause
        if clause.label(Part.PRONOUN) == "earlier" and not self._target.has_thing:
            return bool(clause.attributes)
        so_far = clause.past or "power" in clause.attributes
        return clause.label(Part.STILL) == "morning" or (Part.DAY in clause.slots and so_far)

    def _for_now(self) -> Answer:
        clause, target = self._clause, self._target
        # The 部屋 of 「電気がついてる部屋は？」 is not the speaker's.
        if target.here == "room" and (self._which or (clause.state and target.has_thing)):
            self._which |= clause.state_first
            target = replace(target, here="") if self._which else target
        noun = self._scope.noun(target)
        if "outdoor_temperature" in clause.attributes:
            noun = replace(noun, places=self._names.room("outside"))
        # 「暗くない？」 is a wish.
        felt = (clause.state in ("feel", "feel_lack") or clause.verb in CHANGES) and not measures(
            clause
        )
        if felt or clause.state in ("fall", "need") or clause.is_for_later:
            return None
        if "dock" in clause.attributes:
            return None
        if clause.secures and noun.tags <= {"door"}:
            devices = self._scope.without_spared(clause, ways_in(self._scope, noun.places))
            asks = clause.is_question or "dangling" in clause.particles
            return ListActive(tuple(devices), ways_in=True) if devices and asks else None
        if "chores" in noun.tags:
            return self._chores(noun)
        if measures(clause) and not self._asks_setting(noun):
            return self._readings(noun) or self._dials(noun)
        if (measures(clause) or "setting" in clause.attributes) and (dials := self._dials(noun)):
            return dials
        return self._state(noun)

    def _dials(self, noun: Noun) -> Read | None:
        """Answer 「床暖房の設定温度は？」, though the floor heater itself is a switch."""
        if not noun.tags or set(measures(self._clause)) - {"temperature"}:
            return None
        devices = self._scope.nearest(self._clause, self._target, self._scope.fitting(noun))
        dials = tuple(dial for device in devices for dial in self._names.dials(device))
        return Read(dials) if dials else None

    def _chores(self, noun: Noun) -> Answer:
        """Read every list but the shopping, or that if the home has no other."""
        lists = self._scope.fitting(noun) or self._scope.fitting(sort_noun("todo"))
        return Read(tuple(lists)) if lists and "copula" not in self._clause.particles else None

    def _asks_setting(self, noun: Noun) -> bool:
        """Tell 「エアコン何度？」 and 「何度にしてある？」 from 「いま何度？」."""
        clause = self._clause
        if clause.attributes & {"room_temperature", "outdoor_temperature"}:
            return False
        if "setting" in clause.attributes or clause.state == "set":
            return True
        if noun.tags:
            kinds = {device.kind for device in self._scope.fitting(noun)}
            return "climate" in noun.tags or (
                bool(kinds & {Kind.CLIMATE, Kind.WATER_HEATER})
                and measures(clause) == ["temperature"]
            )
        last = self._scope.dialogue.devices
        return (
            bool(last and not self._target.has_place)
            and measures(clause) == ["temperature"]
            and all(device.kind is Kind.CLIMATE for device in last)
        )

    def _readings(self, noun: Noun) -> Answer:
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
            elif len(sensors) > _MAX_READ:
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
            sensors = [d for d in sensors if not self._names.is_about(d, _NOT_THE_ROOM)]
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

    def _without_sensor(self, noun: Noun) -> Answer:
        if noun.places and noun.places <= self._names.room(*_OUTDOORS) and not noun.tags:
            weather = self._scope.fitting(sort_noun("weather"))
            return Read((weather[0],)) if weather else None
        if measures(self._clause) == ["humidity"] and "humidifier" in noun.tags:
            return self._state(noun)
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

    def _state(self, noun: Noun) -> Answer:
        scope, clause = self._scope, self._clause
        of_state = not self._states.isdisjoint(_STATE_VERBS)
        if not noun.tags:
            sort = "climate" if measures(clause) == ["temperature"] else implied_sort(clause)
            last = scope.dialogue.devices
            unplaced = not (self._which or self._target.has_place or Part.ALL in clause.slots)
            suits = all(sort in self._names.sorts(device) for device in last) if sort else of_state
            if last and unplaced and suits:
                return Read(last)
            if not sort:
                return self._anything(noun) if of_state else None
            noun = sort_noun(sort) + noun
        if not (devices := scope.without_spared(clause, scope.fitting(noun))):
            return scope.missing(self._target) if of_state or clause.attributes else None
        devices = [d for d in devices if d.kind not in (Kind.SCENE, Kind.SCRIPT, Kind.BUTTON)]
        if not devices or not self._is_about_state(devices):
            return None
        return self._tell(noun, devices, of_state=of_state)

    def _is_about_state(self, devices: list[Device]) -> bool:
        """Leave 「エアコンって何？」 and 「こたつある？」 to the model."""
        clause = self._clause
        if clause.attributes or not self._states.isdisjoint(_STATE_VERBS) or clause.has_setting:
            return True
        if all(device.kind in (Kind.SENSOR, Kind.TODO) for device in devices):
            return True
        if clause.verb and self._names.sorts(devices[0]) & {"tv", "media_player"}:
            return False  # 「テレビ見せて」
        if clause.label(Part.WH) in ("which", "") and not clause.verb:
            return not clause.state and not self._which and "object" in clause.particles
        return True

    def _tell(self, noun: Noun, devices: list[Device], *, of_state: bool) -> Answer:
        scope, clause = self._scope, self._clause
        if of_state and not all(device.kind is Kind.TODO for device in devices):
            devices = prefer(devices, lambda device: device.kind is not Kind.SENSOR)
            listing = self._which or noun.wide or clause.spared or Part.ALL in clause.slots
            if listing or self._asks_for_list():
                return ListActive(tuple(devices))
        if noun.head:  # the 鍵, and not 「鍵の電池」
            devices = prefer(devices, lambda device: noun.head <= self._names.sorts(device))
        devices = self._names.of_meter(noun, devices)
        if noun.places is None and Part.ALL not in clause.slots:
            devices = scope.nearest(clause, self._target, devices)
        if not self._names.is_open_choice(noun, devices) and noun.tags != {"light"}:
            devices = self._names.closest(noun, devices)
        if of_state or Part.ALL in clause.slots:
            return Read(tuple(devices)) if len(devices) <= _MAX_READ else ListActive(tuple(devices))
        if all(device.kind in _SWITCHED for device in devices):
            devices = scope.running(clause, devices)
        if len({self._names.places(device) for device in devices}) > 1:
            return Choose(tuple(devices))
        return Read(tuple(devices))

    def _asks_for_list(self) -> bool:
        """Tell 「ついてる電気は？」 from 「電気ついてる？」."""
        return self._clause.state_first and not self._target.noun.places

    def _anything(self, noun: Noun) -> Answer:
        """Answer 「何がついてる？」 or 「玄関開いてる？」."""
        scope, clause = self._scope, self._clause
        asks_all = self._which or Part.ALL in clause.slots or clause.state_first
        asks_all |= not self._target.has_place and clause.state in (
            "lit",
            "ajar",
        )  # 「消し忘れある？」
        if not (asks_all or self._target.has_place):
            return None
        devices = scope.without_spared(clause, scope.fitting(noun))
        if self._states.isdisjoint(_OPENING_VERBS):
            devices = [d for d in devices if d.kind in (*_SWITCHED, Kind.VACUUM)]
            devices = [d for d in devices if not is_lock_switch(d)]
        else:
            devices = [d for d in devices if self._names.sorts(d) & _OPENING_SORTS]
            devices = [d for d in devices if d.kind not in (Kind.SENSOR, Kind.BUTTON)]
            devices = [d for d in devices if not self._names.is_chattel(d)]
            devices = [d for d in devices if "lock" not in self._names.sorts(d) or locks_a_door(d)]
        if not asks_all:
            devices = scope.called(devices, lambda name: not name.tags) or devices
            if 0 < len(devices) <= _MAX_READ:
                return Read(tuple(devices))
        return ListActive(tuple(devices)) if devices else None
