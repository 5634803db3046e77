"""Narrows the devices that fit a noun to those that an order is for."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from ....types.catalog import Device, Kind
from ....types.commands import Action, Command
from ..names.names import prefer
from ..names.vocabulary import Noun
from .adjustments import Appliance
from .clause import Clause, Target
from .meanings import Choose, Control, Missing, Simple
from .orders import command_for
from .targets import Scope
from .words import Part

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


class Narrowing:
    """One order, for one of its targets."""

    def __init__(self, scope: Scope, clause: Clause, target: Target) -> None:
        self._commands: dict[Hashable, Command | None] = {}
        self._by_device: dict[str, Command | None] = {}
        self._scope = scope
        self._names = scope.names
        self._clause = clause
        self._target = target
        self.every = clause.label(Part.ALL) or ("every" if clause.spared else "")
        if self.every == "both" and len(clause.targets) > 1 and not target.has_place:
            self.every = ""  # 「テレビと電気、両方」 counts the two, not the lights

    def among(self, devices: Sequence[Device]) -> list[Control] | None:
        """Return the commands for devices that are already chosen."""
        groups: dict[Command, list[Device]] = {}
        for device in devices:
            if command := self.command(device):
                groups.setdefault(command, []).append(device)
        sweep = len(devices) > 1
        return [Control(tuple(group), command, sweep) for command, group in groups.items()] or None

    def command(self, device: Device) -> Command | None:
        """Return what the order means for a device, if anything."""
        if device.entity_id not in self._by_device:  # a sweep asks thrice of thousands
            self._by_device[device.entity_id] = self._command_for(device)
        return self._by_device[device.entity_id]

    def _command_for(self, device: Device) -> Command | None:
        state = self._scope.state(device)
        if (alike := (self._names.likeness(device), state)) not in self._commands:
            appliance = Appliance(device, self._names.sorts(device), state)
            self._commands[alike] = self._clause.command or command_for(self._clause, appliance)
        return self._commands[alike]

    def able(self, devices: Sequence[Device]) -> list[Device]:
        """Keep the devices that can take the order, and are not exempt from it."""
        devices = self._scope.without_spared(self._clause, devices)
        if self.every in _OTHERS and not (self._scope.spared or self._clause.spared):
            # 「ライト1つけて、他は消して」
            done = {*self._scope.dialogue.devices, *self._scope.within(devices, self._room_left())}
            devices = [device for device in devices if device not in done]
        return [device for device in devices if self.command(device)]

    def _room_left(self) -> frozenset[str] | None:
        """Return the room that 「他の部屋」, or 他 after 「寝室だけつけて」, leaves alone."""
        before, last = self._scope.dialogue.clause, self._scope.dialogue.devices
        whole_rooms = before and all(
            target.has_place and target.noun.tags <= self._target.noun.tags | {"light"}
            for target in before.targets or [Target()]
        )
        if self.every == "elsewhere" or (self.every == "other" and whole_rooms):
            return frozenset().union(*map(self._names.places, last)) or self._scope.here
        return None

    def exemptions_are_known(self) -> bool:
        """Refuse 「デスクライト以外」 where none has that name: it is called something else."""
        scope = self._scope
        spared = (*self._clause.spared, *scope.spared)
        if self.every in _OTHERS and not spared:
            return bool(scope.dialogue.devices or self._room_left())
        return all(scope.named(scope.noun(target)) for target in spared)

    def pick(self, noun: Noun, devices: Sequence[Device]) -> Resolution:
        """Return the commands for those that are meant, or ask which."""
        if self._passes_over(noun, devices):
            return None
        if not (devices := self.able(devices)) or not (command := self.command(devices[0])):
            return None
        in_bulk = noun.tags in ({"light"}, {"curtain"})
        closing = command.action in _CLOSING
        whole_home = self._clause.label(Part.PRONOUN) == "home" and noun.places is None
        outside = in_bulk and self._names.is_outside(noun)
        if not self.every and (own := self._called_so(noun, devices, outside=outside)):
            return self.among(own)
        widely = (noun.wide and (in_bulk or closing)) or (whole_home and closing)
        if self.every or widely or outside or (self._clause.secures and noun.tags == {"lock"}):
            return self.sweep(devices)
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
        names, command = self._names, self.command(device)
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
        if self.every or not self._target.has_thing:
            return False
        if noun.head == {"door"} and noun.places is None and clause.verb in ("open", "close"):
            return not scope.within(devices, scope.here)  # this room's door has no lock
        nearest = scope.nearest(clause, self._target, devices)
        able = self.able(nearest)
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
        # The plug that is on, in some other room, may well be the fridge's.
        if scope.elsewhere or (scope.here and "light" in noun.tags) or noun.tags == {"outlet"}:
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

    def sweep(self, devices: Sequence[Device]) -> Resolution:
        """Return the commands for all of them, as 全部 asks."""
        scope, clause = self._scope, self._clause
        devices = [device for device in devices if device.kind not in _NEVER_SWEPT]
        devices = [d for d in devices if not self._opens_gas_unasked(self._target.noun, d)]
        count = clause.slots[Part.ALL].value if self.every == "both" else 0
        if count and len(devices) > count and len(clause.targets) < 2:
            devices = scope.nearest(clause, self._target, devices)
            if len(devices) != count:
                return None
        elif self.every not in ("house", "elsewhere") and not self._target.has_place:
            # 「寝室のランプ以外の電気」 and 「寝室の電気とエアコン全部」 stay in the room.
            near = self._target.near or next(
                (t.noun.places for t in clause.spared if t.has_thing), None
            )
            last = scope.dialogue.devices
            if last and not near and (scope.same_breath or self.every == "other"):
                near = self._names.places(last[-1])
            devices = scope.within(devices, near) or devices
        if (mode := clause.label(Part.MODE)) and clause.verb in ("off", "stop", "quit"):
            # 「暖房全部切って」 leaves a dehumidifying room alone.
            devices = prefer(devices, lambda d: scope.state(d) == mode or d.kind != Kind.CLIMATE)
        controls = self.among(devices)
        return controls and [replace(control, sweep=True) for control in controls]


def _needs_active(command: Command, devices: Sequence[Device] = ()) -> bool:
    if command.action is Action.CLOSE:  # 「水止めて」 is for the one that is running
        return any(device.kind == "valve" for device in devices)
    if command.action is Action.AIRCON:
        return command.step is not None or command.value is not None
    return command.action in _NEEDS_ACTIVE or (
        command.step is not None and command.action is not Action.CURTAIN
    )
