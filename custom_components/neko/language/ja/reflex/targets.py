"""Which devices a phrase means, given the room, the dialogue and what is running."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from ....types.catalog import Device, Kind
from ..names.names import Names, prefer
from ..names.vocabulary import Noun
from .clause import Clause, Target
from .dialogue import Dialogue, ReadingContext
from .effort import DEVICE, TARGET, Effort
from .meanings import Missing
from .words import Part

_AT_REST = (None, "off", "closed", "locked", "docked", "idle", "standby", "unavailable")
# What 「寝室も」 repeats after a フロアランプ: its light, not another floor lamp.
_BROAD_SORTS = ("light", "climate", "curtain", "tv", "lock", "humidifier")
_CALLED_LIKEWISE = {
    frozenset({"curtain"}): ("blind", "shade"),
    frozenset({"floor_fan", "fan"}): ("circulator",),
}
_IN_WALLS = ("lock", "door", "window", "opening", "curtain", "blind", "shade", "shutter")


def sort_noun(*sorts: str) -> Noun:
    """Return a noun for any device of a sort."""
    return Noun(tags=frozenset(sorts), head=frozenset(sorts))


@dataclass(frozen=True, slots=True)
class Scope:
    """All that a clause is read against."""

    names: Names
    situation: ReadingContext
    dialogue: Dialogue  # as the clause before left it, in this utterance or the last
    effort: Effort
    same_breath: bool = False  # in this utterance
    spared: tuple[Target, ...] = ()  # by other clauses: 「寝室はそのままで」
    offered: tuple[Device, ...] = ()  # the choice that the first clause answers
    elsewhere: bool = False  # unread words name a room, so the speaker's may not be meant
    explained: bool = False  # an unread reason came first: 「もう使わないから」
    leaving: bool = False  # the speaker says so: 「出かけるから」

    @property
    def here(self) -> frozenset[str] | None:
        """Return the speaker's place."""
        area = self.situation.here
        return frozenset({area.id}) if area and not self.elsewhere else None

    def state(self, device: Device) -> str | None:
        """Return a device's state in Home Assistant."""
        return self.situation.state(device.entity_id)

    def is_active(self, device: Device) -> bool:
        """Tell whether a device is on, open or unlocked, or may be: infrared ones do not say."""
        return self.state(device) not in _AT_REST

    def is_known_active(self, device: Device) -> bool:
        """Tell whether a device says that it is on, open or unlocked."""
        return self.is_active(device) and self.state(device) != "unknown"

    def noun(self, target: Target) -> Noun:
        """Return a target's noun, with ここ made a place."""
        return replace(target.noun, places=self.here) if target.here else target.noun

    def begin_target(self) -> None:
        """Count the work of one more target, which is held against the devices last spoken of."""
        self.effort.spend(TARGET + DEVICE * (len(self.dialogue.devices) + len(self.offered)))

    def named(self, noun: Noun) -> list[Device]:
        """Return the devices that a noun fits, whatever the dialogue."""
        devices = self.names.fitting(noun)
        self.effort.spend(DEVICE * len(devices))
        return devices

    def fitting(self, noun: Noun) -> list[Device]:
        """Return the devices that a noun may mean."""
        devices = self.named(noun)
        if not devices and "roomba" in noun.tags:  # which is what people call any robot vacuum
            devices = self.named(replace(sort_noun("vacuum"), places=noun.places))
        if noun.tags in _CALLED_LIKEWISE and not self.offered:
            devices = devices + self._called_likewise(noun, devices)
        if self.offered:
            devices = prefer(devices, set(self.offered).__contains__)
        if devices or not self.names.area_of(noun):
            return devices
        # The only TV is 「リビングのテレビ」 even if nobody has put it in an area.
        devices = self.names.fitting(replace(noun, places=None))
        lone = len(devices) == 1 and not self.names.places(devices[0])
        return devices if lone and noun.tags and noun.tags != {"light"} else []

    def _called_likewise(self, noun: Noun, found: Sequence[Device]) -> list[Device]:
        """In a room with only a Roller Shade, カーテン is that, and not another room's curtain."""
        places = noun.places or self.here
        if not places or noun.wide or self.within(found, places):
            return []
        nouns = (sort_noun(sort) + Noun(places=places) for sort in _CALLED_LIKEWISE[noun.tags])
        return [device for each in nouns for device in self.named(each) if device.is_respoken]

    def missing(self, target: Target) -> Missing | None:
        """Name a device that the home lacks, if the words are surely those of a device."""
        noun = self.noun(target)
        vague = noun.tags & {"#upper", "#lower", "#near", "#far"}  # 「上の電気」
        vague = vague or noun.tags & {"todo"}  # a プレイリスト is no list of the home's
        if not target.written or vague or not self.names.is_thing(noun):
            return None
        area = self.names.area_of(noun)
        if area is None or not (thing := self.names.without_place(target.written)):
            return Missing(target.written)
        return Missing(thing, area)

    def like_last(self) -> Noun | None:
        """Return a noun for devices of the sort last spoken of."""
        if not self.dialogue.devices:
            return None
        device = self.dialogue.devices[-1]
        sorts = self.names.sorts(device)
        if sort := next((sort for sort in _BROAD_SORTS if sort in sorts), None):
            return sort_noun(sort)
        head = self.names.nouns(device)[0].head
        return sort_noun(*head) if head else None

    def without_spared(self, clause: Clause, devices: Iterable[Device]) -> list[Device]:
        """Leave out what 以外 or そのまま exempts, and what 家の中 does not take in."""
        spared = [self.noun(target) for target in (*clause.spared, *self.spared)]
        exempt = {device for noun in spared for device in self.named(noun)}
        devices = list(devices)
        if clause.indoors:
            exempt.update(each for each in devices if each.actions and self._is_outside(each))
        if not (spared or exempt):
            return devices
        ids = {device.entity_id for device in exempt}
        rooms = frozenset().union(*(noun.places or () for noun in spared))
        rooms = rooms.union(*map(self.names.places, exempt))

        def reaches(group: Device) -> bool:
            across = self.names.spans_rooms(group) and self.names.places(group) & rooms
            return bool(across or ids.intersection(group.members))

        return [device for device in devices if not (device in exempt or reaches(device))]

    def _is_outside(self, device: Device) -> bool:
        """「ベランダの窓」 and its curtain are named for where they lead."""
        return self.names.is_outdoors(device) and self.names.sorts(device).isdisjoint(_IN_WALLS)

    def within(self, devices: Iterable[Device], places: frozenset[str] | None) -> list[Device]:
        """Return the devices that are in one of these places."""
        return self.names.within(devices, places) if places else []

    def nearest(self, clause: Clause, target: Target, devices: Sequence[Device]) -> list[Device]:
        """Narrow devices to the likeliest room, for a target that names none."""
        last = set(self.dialogue.devices)
        same = [device for device in devices if device in last]
        rooms = {self.names.places(device) for device in last}
        same_room = self.within(devices, rooms.pop()) if len(rooms) == 1 else []
        here = self.within(devices, self.here)
        # 「エアコンも」 stays in the room just spoken of. A fresh 「エアコンつけて」 is for here.
        before = self.dialogue.clause
        continues = (
            self.same_breath
            or clause.is_additive
            or clause.corrects
            or clause.slots.keys() & {Part.THEN, Part.PRONOUN}
            or (not target.has_thing and before and before.is_question)
        )
        if continues:
            order = [same, same_room, here]
        elif target.implied or not target.has_thing:
            order = [same, here, [] if self.here else same_room]
        else:
            order = [here, same, [] if self.here else same_room]
        return next(filter(None, [self.within(devices, target.near), *order]), list(devices))

    def running(self, clause: Clause, devices: Sequence[Device]) -> list[Device]:
        """Narrow devices to those at work, in the mode that the clause names if any are."""
        if not any(self.is_known_active(device) for device in devices):
            return list(devices)
        devices = prefer(devices, self.is_active)
        if mode := clause.label(Part.MODE):
            devices = prefer(devices, lambda device: self.state(device) == mode)
        if all(device.kind is Kind.MEDIA_PLAYER for device in devices):
            devices = prefer(devices, lambda device: self.state(device) == "playing")
        return devices

    def called(self, devices: Iterable[Device], test: Callable[[Noun], bool]) -> list[Device]:
        """Return the devices with a name that passes a test."""
        return [device for device in devices if any(map(test, self.names.nouns(device)))]
