"""Turns a question into the devices whose readings or states answer it."""

from dataclasses import replace

from ....types.catalog import Device, Kind
from ..names.names import prefer
from ..names.roles import is_lock_switch, locks_a_door
from ..names.vocabulary import Noun
from .adjustments import CHANGES
from .clause import Clause, Target
from .meanings import Choose, ListActive, Missing, Read, Simple
from .orders import implied_sort
from .securing import ways_in
from .sensors import MAX_READ, SensorChooser, measures
from .targets import Scope, sort_noun
from .words import Part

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

type Answer = Read | ListActive | Choose | Missing | Simple | None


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

    def _readings(self, noun: Noun) -> Answer:
        answer = SensorChooser(self._scope, self._clause, self._target).read(noun)
        of_humidifier = measures(self._clause) == ["humidity"] and "humidifier" in noun.tags
        return self._state(noun) if answer is None and of_humidifier else answer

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
            is_set = any(
                each.kind in (Kind.CLIMATE, Kind.WATER_HEATER) or self._names.dials(each)
                for each in self._scope.fitting(noun)
            )
            return "climate" in noun.tags or (is_set and measures(clause) == ["temperature"])
        last = self._scope.dialogue.devices
        return (
            bool(last and not self._target.has_place)
            and measures(clause) == ["temperature"]
            and all(device.kind is Kind.CLIMATE for device in last)
        )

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
            if meter := self._light_meter(noun):
                return meter
            noun = sort_noun(sort) + noun
        if not (devices := scope.without_spared(clause, scope.fitting(noun))):
            return scope.missing(self._target) if of_state or clause.attributes else None
        devices = [d for d in devices if d.kind not in (Kind.SCENE, Kind.SCRIPT, Kind.BUTTON)]
        if not devices or not self._is_about_state(devices):
            return None
        if "speed" in clause.attributes and "light" in noun.head:  # 「光の速さは？」
            return None
        return self._tell(noun, devices, of_state=of_state)

    def _light_meter(self, noun: Noun) -> Read | None:
        """Answer 「明るさは？」 from a sensor, in a room where no lamp is lit."""
        scope = self._scope
        room = Noun(places=noun.places or scope.here)
        if self._clause.attributes != {"brightness"} or not room.places:
            return None
        if any(map(scope.is_known_active, scope.fitting(sort_noun("light") + room))):
            return None
        # A curtain's "light level" has no class, and no unit that means anything to a listener.
        meters = [each for each in scope.named(room) if each.device_class == "illuminance"]
        return Read((meters[0],)) if meters else None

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
            return Read(tuple(devices)) if len(devices) <= MAX_READ else ListActive(tuple(devices))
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
            if 0 < len(devices) <= MAX_READ:
                return Read(tuple(devices))
        return ListActive(tuple(devices)) if devices else None
