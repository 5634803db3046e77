"""Turns an order into commands for devices, a question about which, or word that none fits."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from ....types.catalog import Device, Kind
from ....types.commands import Action, Command
from ..names.names import Names, prefer
from ..names.vocabulary import Noun
from .adjustments import Appliance
from .clause import Clause, Target
from .cleaning import able_to_reach, rooms_to_clean
from .meanings import Choose, Control, Missing, Simple
from .orders import HEATERS, command_for, implied_sort
from .targets import Scope, sort_noun
from .values import value_for
from .words import Part

# What 「リビングの全部消して」 covers. A plug of unknown purpose may feed a fridge.
EVERYDAY = frozenset(
    {"light", "climate", "fan", "tv", "media_player", "humidifier", "dehumidifier", "purifier"}
    | {"heater", "floor_heating", "kotatsu", "carpet", "blanket"}
)
_FOR_PETS = ("aquarium", "pet")
_OTHERS = ("other", "elsewhere")
_NEVER_SWEPT = (
    Kind.SCENE,
    Kind.SCRIPT,
    Kind.BUTTON,
    Kind.AUTOMATION,
    Kind.ALARM_PANEL,
    Kind.WATER_HEATER,
)
_CLOSING = (Action.OFF, Action.CLOSE, Action.LOCK)
# These make sense only for a device at work, so the one that is at work is meant.
_NEEDS_ACTIVE = frozenset(
    {Action.OFF, Action.LOCK, Action.STOP, Action.PAUSE, Action.DOCK, Action.MUTE, Action.UNMUTE}
    | {Action.NEXT, Action.PREVIOUS, Action.VOLUME}
)

type Resolution = list[Control] | Choose | Missing | Simple | None


class OrderResolver:
    """One clause, for one of its targets."""

    def __init__(self, scope: Scope, clause: Clause, target: Target) -> None:
        scope.begin_target()
        self._commands: dict[Hashable, Command | None] = {}
        self._scope = scope
        self._names = scope.names
        self._clause = clause
        self._target = target
        self._every = clause.label(Part.ALL) or ("every" if clause.spared else "")
        if self._every == "both" and len(clause.targets) > 1 and not target.has_place:
            self._every = ""  # 「テレビと電気、両方」 counts the two, not the lights

    def resolve(self) -> Resolution:
        """Return what to do about it, or None if that is not clear."""
        scope, noun = self._scope, self._scope.noun(self._target)
        if not self._exemptions_are_known():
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
            return self.among(heaters) if len(heaters) == 1 else Choose(tuple(heaters))
        if not (devices := scope.fitting(noun)):
            unnamed = self._target.implied and Part.JOB in self._clause.slots
            return (
                None if unnamed or not self._clause.has_predicate else scope.missing(self._target)
            )
        return self._pick(noun, devices) or self._by_dial(devices)

    def _by_dial(self, devices: Sequence[Device]) -> Resolution:
        """「床暖房を28度にして」 is for its number, since the floor heater itself is a switch."""
        clause = self._clause
        if clause.label(Part.AMOUNT) != "degree" and "temperature" not in clause.attributes:
            return None
        meant = self._scope.nearest(clause, self._target, devices)
        dials = self._names.dials(meant[0]) if len(meant) == 1 else ()
        if len(dials) != 1 or dials[0].kind is not Kind.NUMBER:
            return None
        command = value_for(clause, dials[0].unit or "°C")
        return [Control(dials, command)] if command else None

    def among(self, devices: Sequence[Device]) -> list[Control] | None:
        """Return the commands for devices that are already chosen."""
        groups: dict[Command, list[Device]] = {}
        for device in devices:
            if command := self._command(device):
                groups.setdefault(command, []).append(device)
        sweep = len(devices) > 1
        return [Control(tuple(group), command, sweep) for command, group in groups.items()] or None

    def _command(self, device: Device) -> Command | None:
        state = self._scope.state(device)
        if (alike := (self._names.likeness(device), state)) not in self._commands:
            appliance = Appliance(device, self._names.sorts(device), state)
            self._commands[alike] = self._clause.command or command_for(self._clause, appliance)
        return self._commands[alike]

    def _of_offered(self, noun: Noun) -> Resolution:
        """Find the devices for a model's command, among those that Neko asked about."""
        fitting = set(self._scope.fitting(noun))
        devices = self._able([device for device in self._scope.offered if device in fitting])
        count = self._clause.slots[Part.ALL].value if self._every == "both" else len(devices)
        if len(devices) < 2 or (self._every and len(devices) == count):
            return self.among(devices)
        return Choose(tuple(devices))

    def _able(self, devices: Sequence[Device]) -> list[Device]:
        devices = self._scope.without_spared(self._clause, devices)
        if self._every in _OTHERS and not (self._scope.spared or self._clause.spared):
            # 「ライト1つけて、他は消して」
            done = {*self._scope.dialogue.devices, *self._scope.within(devices, self._room_left())}
            devices = [device for device in devices if device not in done]
        return [device for device in devices if self._command(device)]

    def _room_left(self) -> frozenset[str] | None:
        """Return the room that 「他の部屋」, or 他 after 「寝室だけつけて」, leaves alone."""
        before, last = self._scope.dialogue.clause, self._scope.dialogue.devices
        whole_rooms = before and all(
            target.has_place and target.noun.tags <= self._target.noun.tags | {"light"}
            for target in before.targets or [Target()]
        )
        if self._every == "elsewhere" or (self._every == "other" and whole_rooms):
            return frozenset().union(*map(self._names.places, last)) or self._scope.here
        return None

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
            if device.kind is Kind.VACUUM and self._command(device) == Command(Action.ON)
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
        return self._able(_of_sorts(self._names, present, HEATERS))

    def _exemptions_are_known(self) -> bool:
        """Refuse 「デスクライト以外」 where none has that name: it is called something else."""
        scope = self._scope
        spared = (*self._clause.spared, *scope.spared)
        if self._every in _OTHERS and not spared:
            return bool(scope.dialogue.devices or self._room_left())
        return all(scope.named(scope.noun(target)) for target in spared)

    def _unnamed(self, noun: Noun) -> Resolution:
        """Find the device of 「消して」, 「もっと暗く」 or 「寝室も」."""
        scope, clause = self._scope, self._clause
        if noun.tags:  # only a number or a side: 「2も」, 「右だけ消して」
            sided = scope.here and not noun.letters.isdecimal() and noun.places is None
            like = scope.like_last() or (Noun(places=scope.here) if sided else None)
            return self._pick(like + noun, scope.fitting(like + noun)) if like else None
        placed = self._target.has_place
        spared = (*clause.spared, *scope.spared)
        last = [device for device in scope.dialogue.devices if self._command(device)]
        these = not self._every or (len(last) > 1 and self._every in ("every", "both"))
        # After 「半分開けて」, 全部 is the rest of the way.
        before = scope.dialogue.clause
        partly = before and before.slots.keys() & {Part.AMOUNT, Part.DEGREE}
        these |= bool(partly) and self._every == "every" and clause.verb in ("open", "close")
        if last and these and not placed and not spared:
            return self.among(last)
        if aircons := self._blowing(noun):
            return self.among(aircons) if len(aircons) == 1 else Choose(tuple(aircons))
        if clause.verb in ("louder", "quieter", "hush") and (playing := self._playing(noun)):
            if len(playing) > 1:
                return Choose(tuple(playing))
            silences = clause.verb == "hush" and clause.label(Part.DEGREE) in ("", "soft")
            if silences and Action.MUTE in playing[0].actions:
                return [Control(tuple(playing), Command(Action.MUTE))]
            return self.among(playing)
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
        return self._pick(thing + noun, scope.fitting(thing + noun)) if thing else None

    def _playing(self, noun: Noun) -> list[Device]:
        """Return what can be heard in the room, which a bare 「静かにして」 is about."""
        scope = self._scope
        players = scope.within(scope.fitting(sort_noun("media_player")), noun.places or scope.here)
        return [each for each in self._able(players) if scope.state(each) == "playing"]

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
        aircons = self._able(scope.within(scope.fitting(sort_noun("climate")), places))
        aircons = [each for each in aircons if self._names.sorts(each).isdisjoint(HEATERS)]
        return [each for each in aircons if each.kind is Kind.CLIMATE and scope.is_active(each)]

    def _whatever_is_there(self, noun: Noun) -> Resolution:
        """Find the devices of 「玄関閉めて」, 「リビング消して」 or 「寝室の全部消して」."""
        scope, clause = self._scope, self._clause
        anything = self._every == "house" or clause.label(Part.PRONOUN) in ("any", "home")
        # At the front door, 「全部消して」 is said on the way out.
        at_the_door = bool(scope.here and scope.here <= self._names.room("entrance"))
        anything |= at_the_door and self._every == "every" and not scope.dialogue.subject
        if noun.places is None and not (self._every and (anything or clause.spared)):
            return None
        devices = self._able([d for d in scope.fitting(noun) if not self._names.is_chattel(d)])
        named = scope.called(devices, lambda name: not name.tags and bool(name.places))
        if named and not self._every:
            return self._pick(noun, named)  # a lock called 勝手口, a Bot called お風呂
        if clause.verb in ("open", "close"):
            # 「キッチン開けて」 is for a door or a curtain, and never the gas.
            return None if self._every else self._pick(noun, [d for d in devices if d.kind in Kind])
        if self._every and clause.verb in ("off", "stop"):
            return self._sweep(everyday_appliances(self._names, devices))
        if scope.dialogue.clause or self._every:
            return None  # some other sort of device is being spoken of
        # 「お風呂つけて」 is about the water.
        bath = noun.places and noun.places <= self._names.room("bath")
        if clause.verb in ("on", "off") and not (bath or clause.attributes or noun.places is None):
            lights = sort_noun("light") + noun
            return self._pick(lights, scope.fitting(lights))
        return None

    def _pick(self, noun: Noun, devices: Sequence[Device]) -> Resolution:
        if self._passes_over(noun, devices):
            return None
        if not (devices := self._able(devices)) or not (command := self._command(devices[0])):
            return None
        in_bulk = noun.tags in ({"light"}, {"curtain"})
        closing = command.action in _CLOSING
        whole_home = self._clause.label(Part.PRONOUN) == "home" and noun.places is None
        outside = in_bulk and self._names.is_outside(noun)
        if not self._every and (own := self._called_so(noun, devices, outside=outside)):
            return self.among(own)
        widely = (noun.wide and (in_bulk or closing)) or (whole_home and closing)
        if self._every or widely or outside or (self._clause.secures and noun.tags == {"lock"}):
            return self._sweep(devices)
        if noun.places is None:
            devices = self._in_likeliest_room(noun, devices, command)
        if not devices:
            return None
        if self._is_unasked(noun, devices, command):
            return Choose(tuple(devices))
        if self._names.is_open_choice(noun, devices):
            return Choose(tuple(devices))
        if noun.tags == {"light"}:
            return self._lights(noun, devices, command)
        return self._in_one_room(noun, devices, command)

    def _in_one_room(self, noun: Noun, devices: Sequence[Device], command: Command) -> Resolution:
        """Work a room's curtains together, and of other things the one that fits best."""
        in_bulk = noun.tags == {"curtain"}
        if self._are_locks_of_a_door(noun, devices, command):
            return self.among(devices)
        devices = self._names.closest(noun, devices)
        if self._names.are_one_fitting(devices):
            return self.among(devices)
        if command.action is Action.PLAY and Part.JOB in self._clause.slots:
            devices = prefer(devices, lambda device: "speaker" in self._names.sorts(device))
        if not in_bulk and _needs_active(command, devices):
            devices = self._scope.running(self._clause, devices)
        sure = len(devices) == 1 and not self._opens_gas_unasked(noun, devices[0])
        return self.among(devices) if in_bulk or sure else Choose(tuple(devices))

    def _are_locks_of_a_door(self, noun: Noun, devices: Sequence[Device], command: Command) -> bool:
        """Tell whether 鍵 means both of an ECHONET Lite lock's, or locks two that are alike."""
        if "lock" not in noun.tags or len(set(map(self._names.places, devices))) > 1:
            return False
        if all(device.on_unlocks and device.coded for device in devices):
            return len({device.given[0].rstrip("12") for device in devices}) == 1
        return command.action is Action.LOCK and len({each.names[0] for each in devices}) == 1

    def _opens_gas_unasked(self, noun: Noun, device: Device) -> bool:
        """Tell whether 「バルブ開けて」 would open the gas, which needs ガス or its own name."""
        names, command = self._names, self._command(device)
        if "valve" not in names.sorts(device) or not names.is_about(device, {"gas"}):
            return False
        named = any(name.letters == noun.letters for name in names.nouns(device))
        meant = named or "gas" in noun.tags or device in self._scope.offered
        return not (meant or command is None or command.action in _CLOSING)

    def _called_so(self, noun: Noun, devices: Sequence[Device], *, outside: bool) -> list[Device]:
        """Return the group 一階の照明 or the light 外の電気, if that very name was said."""
        return self._scope.called(
            [device for device in devices if outside or (noun.wide and device.members)],
            lambda name: (name.letters, name.places) == (noun.letters, noun.places),
        )

    def _is_unasked(self, noun: Noun, devices: Sequence[Device], command: Command) -> bool:
        """Tell whether 「風量上げて」 would move a level in a room that nobody has spoken of."""
        scope = self._scope
        if self._target.has_thing or noun.places or scope.offered or not scope.here:
            return False
        spoken_of = scope.here.union(
            self._target.near or (), *map(self._names.places, scope.dialogue.devices)
        )
        return (command.value is not None or command.step is not None) and all(
            self._names.places(device) and not self._names.places(device) & spoken_of
            for device in devices
        )

    def _passes_over(self, noun: Noun, devices: Sequence[Device]) -> bool:
        """Tell whether the words make no sense for the likeliest device, only for some other."""
        scope, clause = self._scope, self._clause
        if self._every or not self._target.has_thing:
            return False
        if noun.head == {"door"} and noun.places is None and clause.verb in ("open", "close"):
            return not scope.within(devices, scope.here)  # this room's door has no lock
        nearest = scope.nearest(clause, self._target, devices)
        able = self._able(nearest)
        # 「エアコンお願い」, where it is already on, is not for the one upstairs.
        if not clause.has_predicate and Part.JOB not in clause.slots:
            return len(able) < len(nearest)
        return not (able or self._target.implied or clause.spared or scope.spared)

    def _in_likeliest_room(
        self, noun: Noun, devices: list[Device], command: Command
    ) -> list[Device]:
        scope, clause = self._scope, self._clause
        if not self._target.has_thing and "media_player" in noun.tags and _needs_active(command):
            devices = prefer(devices, scope.is_active)
        if command.action is Action.PLAY and noun.tags == {"media_player"}:
            devices = prefer(devices, lambda device: scope.state(device) == "paused")
        nearest = scope.nearest(clause, self._target, devices)
        if len(nearest) < len(devices) or scope.within(devices, scope.here):
            return nearest
        adjusting = command.value is not None or command.step is not None
        if scope.here and adjusting and not self._target.has_thing:
            # 「風強くして」 must not start a fan in another room.
            devices = [device for device in devices if scope.is_active(device)]
        if scope.here and "light" in noun.tags and not self._target.noun.tags:
            return []
        if scope.elsewhere or (scope.here and "light" in noun.tags):
            return devices
        if _needs_active(command, devices) and self._names.is_open_choice(noun, devices):
            return scope.running(clause, devices)
        return devices

    def _lights(self, noun: Noun, devices: list[Device], command: Command) -> Resolution:
        """Choose among a room's lights: on is for the main one, and the rest for those lit."""
        scope = self._scope
        # A Nature Remo's lights are all filed under its own room, and named for theirs.
        devices = self._names.at_home(replace(noun, places=noun.places or scope.here), devices)
        exact = scope.called(devices, lambda name: name.letters == noun.letters != "")
        numbered = scope.called(
            devices, lambda name: name.letters[:-1] == noun.letters and name.letters[-1:].isascii()
        )
        if len(numbered) > 1 and not exact:  # 「ライト」, where there are ライト1 and ライト2
            left = scope.running(self._clause, numbered) if _needs_active(command) else numbered
            return self.among(left) if len(left) == 1 else Choose(tuple(left))
        if command.action is Action.OFF:
            return self.among([d for d in exact if scope.is_active(d)] or devices)
        if command.action is not Action.ON:
            devices = prefer(devices, lambda device: command.action in device.actions)
            lit = [device for device in devices if scope.state(device) == "on"]
            if lit and not self._clause.switching_on:
                return self.among(list(filter(set(lit).__contains__, exact)) or lit)
        return self.among(self._names.closest(noun, devices))

    def _sweep(self, devices: Sequence[Device]) -> Resolution:
        scope, clause = self._scope, self._clause
        devices = [device for device in devices if device.kind not in _NEVER_SWEPT]
        devices = [d for d in devices if not self._opens_gas_unasked(self._target.noun, d)]
        count = clause.slots[Part.ALL].value if self._every == "both" else 0
        if count and len(devices) > count and len(clause.targets) < 2:
            devices = scope.nearest(clause, self._target, devices)
            if len(devices) != count:
                return None
        elif self._every not in ("house", "elsewhere") and not self._target.has_place:
            # 「寝室のランプ以外の電気」 and 「寝室の電気とエアコン全部」 stay in the room.
            near = self._target.near or next(
                (t.noun.places for t in clause.spared if t.has_thing), None
            )
            last = scope.dialogue.devices
            if last and not near and (scope.same_breath or self._every == "other"):
                near = self._names.places(last[-1])
            devices = scope.within(devices, near) or devices
        if (mode := clause.label(Part.MODE)) and clause.verb in ("off", "stop", "quit"):
            # 「暖房全部切って」 leaves a dehumidifying room alone.
            devices = prefer(devices, lambda d: scope.state(d) == mode or d.kind != Kind.CLIMATE)
        controls = self.among(devices)
        return controls and [replace(control, sweep=True) for control in controls]


def everyday_appliances(names: Names, devices: Sequence[Device]) -> list[Device]:
    """Keep the devices that 「全部消して」 is about."""
    return _of_sorts(names, devices, EVERYDAY)


def _of_sorts(names: Names, devices: Sequence[Device], sorts: frozenset[str]) -> list[Device]:
    """Keep the devices of some sorts that serve people, unlike a fish tank's heater."""
    return [d for d in devices if names.sorts(d) & sorts and not names.is_about(d, _FOR_PETS)]


def _are_mixed(devices: Sequence[Device]) -> bool:
    """After 「何がついてる？」 has named several kinds, 全部 is not only the last of them."""
    return len({device.kind for device in devices} - {Kind.LIGHT}) > 1


def _needs_active(command: Command, devices: Sequence[Device] = ()) -> bool:
    if command.action is Action.CLOSE:  # 「水止めて」 is for the one that is running
        return any(device.kind == "valve" for device in devices)
    if command.action is Action.AIRCON:
        return command.step is not None or command.value is not None
    return command.action in _NEEDS_ACTIVE or (
        command.step is not None and command.action is not Action.CURTAIN
    )
