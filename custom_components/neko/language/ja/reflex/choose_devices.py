"""Turns an order into commands for devices, a question about which, or word that none fits."""

from collections.abc import Sequence
from dataclasses import replace

from ....types.catalog import Device, Kind
from ....types.commands import Action, Command
from ..names.names import prefer
from ..names.vocabulary import Noun
from .clause import Clause, Target
from .cleaning import able_to_reach, rooms_to_clean
from .everyday import everyday_appliances, of_sorts
from .meanings import Choose, Control, Missing, Simple
from .narrowing import Narrowing, Resolution
from .orders import HEATERS, implied_sort
from .targets import Scope, sort_noun
from .values import value_for
from .words import Mood, Part


class OrderResolver:
    """One clause, for one of its targets."""

    def __init__(self, scope: Scope, clause: Clause, target: Target) -> None:
        scope.begin_target()
        self._scope = scope
        self._names = scope.names
        self._clause = clause
        self._target = target
        self._order = Narrowing(scope, clause, target)
        self._every = self._order.every

    def resolve(self) -> Resolution:
        """Return what to do about it, or None if that is not clear."""
        scope, noun = self._scope, self._scope.noun(self._target)
        if not self._order.exemptions_are_known():
            return None
        if self._clause.command:
            return self._of_offered(noun)
        if not self._target.has_thing:
            return self._unnamed(noun)
        if noun.tags == {"scene"}:
            return None  # 「おはようモード」 is not a greeting and whatever scene there is
        if cleaning := self._cleaning(noun):
            return cleaning
        if heaters := self._heaters(noun):
            return self._order.among(heaters) if len(heaters) == 1 else Choose(tuple(heaters))
        if not (devices := scope.fitting(noun)):
            unnamed = self._target.implied and Part.JOB in self._clause.slots
            return (
                None if unnamed or not self._clause.has_predicate else scope.missing(self._target)
            )
        return self._order.pick(noun, devices) or self._by_dial(devices)

    def _by_dial(self, devices: Sequence[Device]) -> Resolution:
        """「床暖房を28度にして」 is for its number, since the floor heater itself is a switch."""
        clause = self._clause
        degrees = clause.label(Part.AMOUNT) == "degree" or "temperature" in clause.attributes
        of, unit = ("設定温度", "°C") if degrees else ("温度レベル", "level")
        meant = self._scope.nearest(clause, self._target, devices)
        dials = self._names.dials(meant[0], of) if len(meant) == 1 else ()
        if len(dials) != 1 or dials[0].kind is not Kind.NUMBER:
            return None
        command = value_for(clause, dials[0].unit or unit)
        return [Control(dials, command)] if command else None

    def _of_offered(self, noun: Noun) -> Resolution:
        """Find the devices for a model's command, among those that Neko asked about."""
        fitting = set(self._scope.fitting(noun))
        devices = self._order.able([device for device in self._scope.offered if device in fitting])
        count = self._clause.slots[Part.ALL].value if self._every == "both" else len(devices)
        if len(devices) < 2 or (self._every and len(devices) == count):
            return self._order.among(devices)
        return Choose(tuple(devices))

    def _cleaning(self, noun: Noun) -> Resolution:
        """Send a vacuum to the rooms that are named."""
        scope, clause = self._scope, self._clause
        rooms = rooms_to_clean(scope, clause, self._target)
        spared = [t for t in (*clause.spared, *scope.spared) if t.has_place and not t.has_thing]
        if not (rooms or spared):
            return None
        vacuums = [
            device
            for device in scope.named(replace(noun, places=None, wide=False))
            if device.kind is Kind.VACUUM and self._order.command(device) == Command(Action.ON)
        ]
        if not vacuums:
            return None
        if spared:
            return Simple.ALL_BUT_A_ROOM
        if not (vacuums := able_to_reach(self._names, vacuums, rooms)):
            area = self._names.area_of(noun)
            return Missing("掃除機" if area else "その階の掃除機", area)
        if len(vacuums := prefer(vacuums, set(scope.offered).__contains__)) > 1:
            return Choose(tuple(vacuums))
        return [Control(tuple(vacuums), Command(Action.ON), rooms=rooms)]

    def _heaters(self, noun: Noun) -> list[Device]:
        """Return what 「暖房」 means in a room with a heater and no air conditioner."""
        scope, clause = self._scope, self._clause
        if not self._target.implied or clause.label(Part.MODE) != "heat" or self._every:
            return []
        present = scope.fitting(Noun(places=noun.places or scope.here))
        if any(device.kind is Kind.CLIMATE for device in present):
            return []
        return self._order.able(of_sorts(self._names, present, HEATERS))

    def _unnamed(self, noun: Noun) -> Resolution:
        """Find the device of 「消して」, 「もっと暗く」 or 「寝室も」."""
        scope, clause = self._scope, self._clause
        if noun.tags:  # only a number or a side: 「2も」, 「右だけ消して」
            sided = scope.here and not noun.letters.isdecimal() and noun.places is None
            like = scope.like_last() or (Noun(places=scope.here) if sided else None)
            return self._order.pick(like + noun, scope.fitting(like + noun)) if like else None
        placed = self._target.has_place
        spared = (*clause.spared, *scope.spared)
        last = [device for device in scope.dialogue.devices if self._order.command(device)]
        these = not self._every or (len(last) > 1 and self._every in ("every", "both"))
        # After 「半分開けて」, 全部 is the rest of the way.
        before = scope.dialogue.clause
        partly = before and before.slots.keys() & {Part.AMOUNT, Part.DEGREE}
        these |= bool(partly) and self._every == "every" and clause.verb in ("open", "close")
        if last and these and not placed and not spared:
            return self._order.among(last)
        if aircons := self._blowing(noun):
            return self._order.among(aircons) if len(aircons) == 1 else Choose(tuple(aircons))
        if clause.verb in ("louder", "quieter", "hush") and (playing := self._playing(noun)):
            if len(playing) > 1:
                return Choose(tuple(playing))
            silences = clause.verb == "hush" and Part.DEGREE not in clause.slots
            if silences and Action.MUTE in playing[0].actions:
                return [Control(tuple(playing), Command(Action.MUTE))]
            return self._order.among(playing)
        if sort := implied_sort(clause):
            thing: Noun | None = sort_noun(sort)
        elif not placed and (kinds := [t.noun.head for t in spared if t.has_thing]):
            # 「寝室の電気以外消して」 is about lights.
            thing = sort_noun("light") if "light" in kinds[0] else sort_noun(*kinds[0])
        elif last and (placed or self._every) and not (self._every and _are_mixed(last)):
            thing = scope.like_last()
            area = self._names.area_of(noun)
            if thing and area and not scope.fitting(thing + noun):
                return Missing(self._names.without_place(last[-1].names[0]), area)
        else:
            return self._whatever_is_there(noun)
        return self._order.pick(thing + noun, scope.fitting(thing + noun)) if thing else None

    def _playing(self, noun: Noun) -> list[Device]:
        """Return what can be heard in the room, which a bare 「静かにして」 is about."""
        scope = self._scope
        players = scope.within(scope.fitting(sort_noun("media_player")), noun.places or scope.here)
        return [each for each in self._order.able(players) if scope.state(each) == "playing"]

    def _blowing(self, noun: Noun) -> list[Device]:
        """Return the air conditioners that 風量 is about, in a room where no fan is running."""
        scope = self._scope
        if "speed" not in self._clause.attributes or not (places := noun.places or scope.here):
            return []
        fans = scope.fitting(sort_noun("fan") + Noun(places=places))
        # These run all day, and nobody feels their wind.
        fans = [each for each in fans if self._names.sorts(each).isdisjoint(("purifier", "vent"))]
        if self._every or any(map(scope.is_known_active, fans)):
            return []
        aircons = self._order.able(scope.within(scope.fitting(sort_noun("climate")), places))
        aircons = [each for each in aircons if self._names.sorts(each).isdisjoint(HEATERS)]
        return [each for each in aircons if each.kind is Kind.CLIMATE and scope.is_active(each)]

    def _is_for_this_room(self) -> bool:
        """Tell a bare 「全部消して」 from one that goes on about a list, alarms or the like."""
        scope, before = self._scope, self._scope.dialogue
        other_matter = (
            before.subject
            or scope.explained
            or scope.situation.asked
            or (before.clause and Part.TOPIC in before.clause.slots)
            or any(device.kind is Kind.TODO for device in before.devices)
        )
        plain = self._clause.mood is Mood.REQUEST and Part.PRONOUN not in self._clause.slots
        return self._every == "every" and self._clause.verb == "off" and plain and not other_matter

    def _whatever_is_there(self, noun: Noun) -> Resolution:
        """Find the devices of 「玄関閉めて」, 「リビング消して」 or 「寝室の全部消して」."""
        scope, clause = self._scope, self._clause
        anything = self._every == "house" or clause.label(Part.PRONOUN) in ("any", "home")
        # At the front door, 「全部消して」 is said on the way out.
        at_the_door = bool(scope.here and scope.here <= self._names.room("entrance"))
        anything |= (
            (at_the_door or scope.leaving) and self._every == "every" and not scope.dialogue.subject
        )
        if noun.places is None and not (anything or clause.spared) and self._is_for_this_room():
            noun = replace(noun, places=scope.here)
        if noun.places is None and not (self._every and (anything or clause.spared)):
            return None
        devices = self._order.able(
            [d for d in scope.fitting(noun) if not self._names.is_chattel(d)]
        )
        named = scope.called(devices, lambda name: not name.tags and bool(name.places))
        if named and not self._every:
            return self._order.pick(noun, named)  # a lock called 勝手口, a Bot called お風呂
        if clause.verb in ("open", "close"):
            # 「キッチン開けて」 is for a door or a curtain, and never the gas.
            return (
                None
                if self._every
                else self._order.pick(noun, [d for d in devices if d.kind in Kind])
            )
        if self._every and clause.verb in ("off", "stop"):
            return self._order.sweep(everyday_appliances(self._names, devices))
        if scope.dialogue.clause or self._every:
            return None  # some other sort of device is being spoken of
        # 「お風呂つけて」 is about the water.
        bath = noun.places and noun.places <= self._names.room("bath")
        if clause.verb in ("on", "off") and not (bath or clause.attributes or noun.places is None):
            lights = sort_noun("light") + noun
            return self._order.pick(lights, scope.fitting(lights))
        return None


def _are_mixed(devices: Sequence[Device]) -> bool:
    """After 「何がついてる？」 has named several kinds, 全部 is not only the last of them."""
    return len({device.kind for device in devices} - {Kind.LIGHT}) > 1
