"""What one clause says, before it is held against the home."""

from dataclasses import dataclass, field, replace

from ....types.commands import Command
from ..names.vocabulary import Noun
from ..time import only_time
from .words import Mood, Part, Word

# Verbs that lean on the rest of the clause: 「26度にして」, 「エアコンお願い」.
LIGHT_VERBS = ("", "set", "please")
SETTINGS = (Part.AMOUNT, Part.COLOR, Part.MODE)


@dataclass(frozen=True, slots=True)
class Target:
    """A noun phrase: a device, a place, or both."""

    noun: Noun = field(default_factory=Noun)
    written: str = ""
    here: str = ""  # `this` for この部屋, `room` for a bare 部屋
    implied: bool = False  # only a mode or a job names the device: 冷房, 掃除
    near: frozenset[str] | None = None  # places to try first

    @property
    def has_place(self) -> bool:
        """Tell whether it says where."""
        return self.noun.places is not None or bool(self.here)

    @property
    def has_thing(self) -> bool:
        """Tell whether it says what. The bare 2 of 「ライト1と2」 does not."""
        return any(not tag.startswith("#") for tag in self.noun.tags)

    def with_thing_of(self, other: Target) -> Target:
        """Fill in what the device is from another phrase: the 玄関 of 「玄関と廊下の電気」."""
        if self.has_thing or not other.has_thing:
            return self
        thing = replace(other.noun, places=None, wide=False)
        if self.noun.tags:
            tags = frozenset(tag for tag in thing.tags if not tag.startswith("#"))
            thing = Noun(thing.letters.rstrip("0123456789"), tags, thing.head)
        return replace(self, noun=thing + self.noun, implied=other.implied, written="")

    def with_place_of(self, other: Target) -> Target:
        """Fill in the place from another phrase, as a preference if that one is a device's."""
        if self.has_place:
            return self
        if other.has_thing:
            return replace(self, near=other.noun.places or other.near)
        place = Noun(places=other.noun.places, wide=other.noun.wide)
        return replace(self, noun=self.noun + place, here=other.here)


@dataclass(slots=True)
class Clause:
    """One predicate and all that goes with it. The parser fills it; nothing changes it after."""

    targets: list[Target] = field(default_factory=list)
    spared: list[Target] = field(default_factory=list)  # 「寝室以外」
    slots: dict[Part, Word] = field(default_factory=dict)
    attributes: set[str] = field(default_factory=set)
    particles: set[str] = field(default_factory=set)
    verb: str = ""
    mood: Mood | None = None  # none without a verb: 「テレビオフ」, 「湿度は」
    state: str = ""  # the verb that tells of a state, as in 「ついてる電気」
    state_first: bool = False  # it comes before the noun
    past: bool = False  # 「開いた？」, 「何度だった？」
    secures: bool = False  # 戸締まり, which is doors and windows as well as locks
    indoors: bool = False  # 「家の中の」
    times: tuple[str, ...] = ()  # 来週, 金曜 and 午後, as they are spelt
    seconds: float = 0
    absolute: bool = False  # 「25度に下げて」, not 「2度下げて」
    switching_on: bool = False  # 「暗めでつけて」
    mild: bool = False  # 「電気を消す」, 「消そう」, 「明かりが欲しい」: not if it is overheard
    corrects: str = ""  # it opens by correcting the last turn, this strongly
    own: dict[str, str] = field(default_factory=dict)  # a reader's words, each with its particle
    command: Command | None = None  # the model's, which only lacks its device

    def label(self, part: Part) -> str:
        """Return the label of the word in a slot, or nothing."""
        return self.slots[part].label if part in self.slots else ""

    @property
    def has_setting(self) -> bool:
        """Tell whether it gives an amount, a colour or a mode."""
        return any(part in self.slots for part in SETTINGS)

    @property
    def has_predicate(self) -> bool:
        """Tell whether it says what to do, where 「寝室もお願い」 does not."""
        return self.verb not in LIGHT_VERBS or self.has_setting

    @property
    def is_empty(self) -> bool:
        """Tell whether it has only small words so far."""
        return not (
            self.targets
            or self.spared
            or self.attributes
            or self.own
            or self.state
            or self.seconds
            or self.verb not in ("", "please")
            or self.slots.keys() - {Part.ALSO, Part.THEN}
        )

    @property
    def is_additive(self) -> bool:
        """Tell whether it adds to what came before: 「寝室も」, 「あとテレビ」."""
        return Part.ALSO in self.slots or "also" in self.particles

    @property
    def is_question(self) -> bool:
        """Tell whether it asks rather than orders."""
        if self.mood is Mood.REQUEST:
            return self.verb in ("tell", "read") or (
                self.verb in ("please", "measure")
                and bool(self.attributes)
                and not self.has_setting
            )
        return self.mood is Mood.QUESTION or not self.slots.keys().isdisjoint({Part.WH, Part.ASK})

    @property
    def is_order(self) -> bool:
        """Tell whether it tells a device to do something, now or later."""
        if self.is_question or self.mood not in (None, Mood.REQUEST):
            return False
        if Part.TOPIC in self.slots:  # 「エアコンのタイマー1時間」
            return any(target.has_thing for target in self.targets)
        if self.verb in ("measure", "wake", "add"):
            return False
        return self.has_predicate or bool(self.verb and self.targets)

    @property
    def is_for_later(self) -> bool:
        """Tell whether it names a time other than now."""
        day = self.slots.get(Part.DAY)
        return Part.WHEN in self.slots or bool(self.seconds) or bool(day and day.value)

    def stays_indoors(self, sequel: Clause) -> bool:
        """Tell whether a follow-up or a correction is still for indoors, as 「外も」 is not."""
        moves = any(target.has_place for target in sequel.targets)
        return sequel.indoors or (self.indoors and not moves)

    def times_with(self, sequel: Clause) -> tuple[str, ...]:
        """Return the times after a follow-up or a correction. 「午後は？」 keeps the day."""
        if not sequel.times:
            return self.times
        if not all((said := only_time(each)) and not said.has_day for each in sequel.times):
            return sequel.times
        days = (each for each in self.times if not ((said := only_time(each)) and said.part))
        return (*days, *sequel.times)

    def corrected(self, right: Clause) -> Clause:
        """Return this clause with the parts that a correction gives again replaced."""
        slots, attributes = dict(self.slots), self.attributes
        new_verb = right.verb not in LIGHT_VERBS and self.verb not in (*LIGHT_VERBS, right.verb)
        if new_verb or right.slots.keys() & {Part.AMOUNT, Part.COLOR}:
            slots.pop(Part.COLOR, None)
            slots.pop(Part.AMOUNT, None)
        if any(target.has_thing and not target.implied for target in right.targets):
            attributes = set()
            slots.pop(Part.MODE, None)
        if right.targets:
            slots.pop(Part.ALL, None)
        keeps_verb = right.verb in LIGHT_VERBS and not (right.verb and right.has_setting)
        return replace(
            right,
            targets=self._corrected_targets(right),
            spared=right.spared or self.spared,
            slots=slots | right.slots,
            attributes=right.attributes or attributes,
            own=right.own or self.own,
            mild=right.mild or self.mild,
            particles=right.particles - {"copula"},
            verb=(self.verb or right.verb) if keeps_verb else right.verb,
            mood=right.mood or self.mood,
            state=right.state or self.state,
            indoors=self.stays_indoors(right),
            times=self.times_with(right),
            seconds=right.seconds or self.seconds,
            absolute=right.absolute or (self.absolute and keeps_verb),
            corrects=self.corrects,
        )

    def _corrected_targets(self, right: Clause) -> list[Target]:
        if not self.targets:
            return right.targets
        wrong = self.targets[-1]
        if Part.ALL in right.slots:
            return [target.with_thing_of(wrong) for target in right.targets or [Target()]]
        # 「霧ヶ峰を冷房、いや暖房にして」 is still about the 霧ヶ峰.
        same_device = Part.MODE in self.slots and all(
            target.implied and not target.has_place for target in right.targets
        )
        if not right.targets or same_device:
            return self.targets
        if not wrong.noun.tags:  # 「寝室の、いや、テレビ消して」 may have dropped the room
            return [replace(target, near=wrong.noun.places) for target in right.targets]
        return [target.with_thing_of(wrong).with_place_of(wrong) for target in right.targets]

    def completed(self, tail: Clause) -> Clause | None:
        """Return this clause with an afterthought, as in 「消して、寝室の電気」, if it is one."""
        adds = tail.is_additive and bool(self.targets or len(tail.targets) < 2)
        if tail.verb not in ("", "please") or adds or tail.is_question:
            return None
        if self.mood is Mood.REMARK and (tail.has_setting or Part.DEGREE in tail.slots):
            return None  # 「まだ暗い、もっと」
        if tail.slots.keys() & self.slots.keys() or tail.particles & {"copula", "topic"}:
            return None
        targets = self.targets or tail.targets
        if self.targets and tail.targets:
            if len(self.targets) > 1:
                return None
            (first,) = self.targets
            if any(
                (first.has_place and target.has_place)
                or (first.has_thing and target.has_thing and not target.implied)
                for target in tail.targets
            ):
                return None
            targets = [_joined(first, target) for target in tail.targets]
        return replace(
            self,
            targets=targets,
            spared=self.spared + tail.spared,
            slots=self.slots | tail.slots,
            attributes=self.attributes | tail.attributes,
            own=self.own | tail.own,
            indoors=self.indoors or tail.indoors,
            times=self.times + tail.times,
            seconds=self.seconds + tail.seconds,
            absolute=self.absolute or tail.absolute,
        )


def _joined(first: Target, second: Target) -> Target:
    thing, other = (first, second) if first.has_thing else (second, first)
    noun = thing.noun + (Noun(places=other.noun.places) if other.implied else other.noun)
    return replace(thing, noun=noun, here=first.here or second.here)
