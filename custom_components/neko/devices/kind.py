"""What every kind of device provides, and the parts that most kinds share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from homeassistant.const import STATE_OFF, STATE_ON, STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, State

from ..states import has_feature
from ..store import Store
from ..types.catalog import Device, Kind
from ..types.commands import Action, Command, Setting
from ..types.facts import Fact
from ..types.parse import Offers
from ..types.results import Status
from .levels import Level
from .menus import Menu
from .plans import Plan, RefusedError, one_service

type States = Mapping[Action, tuple[str, ...]]

# What an action means to a device that does not have it, best first.
_STAND_INS = {
    Action.ON: (Action.OPEN, Action.PLAY),
    Action.OFF: (Action.CLOSE, Action.STOP, Action.PAUSE),
    Action.OPEN: (Action.UNLOCK,),
    Action.CLOSE: (Action.LOCK,),
    Action.PLAY: (Action.ON,),
    Action.PRESS: (Action.ON,),
    Action.STOP: (Action.PAUSE, Action.OFF),
    Action.PAUSE: (Action.STOP,),
}
_PAIRS = (
    (Action.ON, Action.OFF),
    (Action.OPEN, Action.CLOSE),
    (Action.LOCK, Action.UNLOCK),
    (Action.MUTE, Action.UNMUTE),
    (Action.PLAY, Action.PAUSE),
    (Action.NEXT, Action.PREVIOUS),
)
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}


class DeviceKind(ABC):
    """All that is particular to one kind of device. `kinds/` has a file for each."""

    domains: ClassVar[tuple[str, ...]]  # the first names it; the rest are its helpers
    always: ClassVar[tuple[Action, ...]] = ()
    by_feature: ClassVar[Mapping[Action, int]] = {}  # any one of the flags is enough
    level: ClassVar[Level | None] = None
    menus: ClassVar[Mapping[Setting, Menu]] = {}  # which `select` chooses from, likeliest first
    takes_commands: ClassVar[bool] = True
    slow: ClassVar[bool] = False  # to report what it has done
    resends: ClassVar[bool] = True  # though already so: a cloud's state may be ten minutes old

    @property
    def name(self) -> str:
        """Return what `Device.kind` holds."""
        return Kind(self.domains[0]) if self.domains[0] in Kind else self.domains[0]

    def actions(self, state: State) -> frozenset[Action]:
        """Return what this entity can be told to do."""
        offered = (action for action, flags in self.by_feature.items() if has_feature(state, flags))
        selects = any(menu.is_of(state) for menu in self.menus.values())
        return frozenset((*self.always, *offered, *((Action.SELECT,) if selects else ())))

    def offers(self, state: State) -> Offers:
        """Return the options of each menu that this entity has."""
        return {key: menu.options(state) for key, menu in self.menus.items() if menu.is_of(state)}

    def fit(self, device: Device, command: Command) -> Command:
        """Return a command in the device's own terms. Raises `RefusedError`."""
        action, level = command.action, self.level
        if action is Action.PLAY and command.option:
            raise RefusedError(Status.UNSUPPORTED)  # only a player can look for it
        if action is Action.ON and command.color:
            action = Action.COLOR
        elif action in (Action.ON, Action.OPEN) and command.has_amount:
            if not level and command.value != 100:
                raise RefusedError(Status.UNSUPPORTED)
            action = level.action if level else action
        if action is Action.CURTAIN and command.value in (0, 100):
            return self.fit(device, Command(Action.OPEN if command.value else Action.CLOSE))
        if action in (Action.BRIGHTNESS, Action.SPEED) and command.value == 0:
            return self.fit(device, Command(Action.OFF))
        for candidate in (action, *_STAND_INS.get(action, ())):
            if candidate in device.actions:
                return replace(command, action=candidate)
        raise RefusedError(Status.UNSUPPORTED)

    @abstractmethod
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        """Return the service calls for a command that `fit` returned. Raises `RefusedError`."""

    @abstractmethod
    def is_already(self, state: State, command: Command) -> bool:
        """Return whether the device reports what the command would bring about."""

    @abstractmethod
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        """Return whether nothing in a known state speaks against the plan."""

    @abstractmethod
    def undo(self, before: State, command: Command) -> Command | None:
        """Return the command that puts the device back, where there is one."""

    @abstractmethod
    def is_active(self, state: State) -> bool:
        """Return whether it is on, open or unlocked."""

    @abstractmethod
    def describe(self, device: Device, state: State) -> Fact:
        """Return what a known state says of the device."""

    def selects_itself(self, command: Command) -> bool:
        """Return whether `plan` takes this `select`, which may be of what no menu lists."""
        return False

    def may_vanish(self, command: Command) -> bool:
        """Return whether obeying may make it unavailable."""
        return False

    def is_fleeting(self, command: Command) -> bool:
        """Return whether it may obey and at once go back by itself."""
        return False

    def as_done(self, command: Command, now: State) -> Command:
        """Return the command, with whatever the device has chosen for itself."""
        return command

    def async_follow(self, hass: HomeAssistant, store: Store) -> list[CALLBACK_TYPE]:
        """Begin to note whatever `plan` needs from the past. Return what stops that."""
        return []


class Stateful(DeviceKind):
    """A kind whose state shows what it was told. The tables suit one that is on or off."""

    services: ClassVar[Mapping[Action, str]] = {Action.ON: "turn_on", Action.OFF: "turn_off"}
    results: ClassVar[States] = {Action.ON: (STATE_ON,), Action.OFF: (STATE_OFF,)}
    # The states that say it has not obeyed. Any other may be its way of saying that it has.
    contrary: ClassVar[States] = {Action.ON: (STATE_OFF,), Action.OFF: (STATE_ON,)}
    at_rest: ClassVar[tuple[str, ...]] = (STATE_OFF,)

    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        """Call the action's one service."""
        return one_service(Command(command.action), self.services[command.action])

    def is_already(self, state: State, command: Command) -> bool:
        """Look in `results`."""
        return state.state in self.results.get(command.action, ())

    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        """Look at the level, or in `contrary`."""
        command = plan.command
        if self.level and command.action is self.level.action:
            return now.state == STATE_ON and self.level.has_reached(before, now, command.value)
        return now.state not in self.contrary.get(command.action, ())

    def undo(self, before: State, command: Command) -> Command | None:
        """Turn it off again, restore its level, or do the opposite."""
        if before.state == STATE_OFF:
            return Command(Action.OFF)
        if self.level and command.action is self.level.action:
            return self.level.restoring(before)
        return Command(_OPPOSITES[command.action]) if command.action in _OPPOSITES else None

    def is_active(self, state: State) -> bool:
        """Look in `at_rest`."""
        return state.state not in (*self.at_rest, STATE_UNAVAILABLE, STATE_UNKNOWN)

    def describe(self, device: Device, state: State) -> Fact:
        """Tell the state, and the level of one that is active."""
        told = Fact(f"state.{state.state}")
        if self.level and self.is_active(state) and (value := self.level.read(state)) is not None:
            return Fact(f"level.{self.level.action}", level=value, state=told)
        return told


class Opener(Stateful):
    """A kind that opens and closes, perhaps to a position."""

    level: ClassVar[Level]
    slow = True
    at_rest = ("closed",)

    def is_already(self, state: State, command: Command) -> bool:
        """One that is half open can still be opened."""
        if command.action is Action.OPEN:
            return state.state == "open" and self.level.read(state) in (None, 100)
        return (command.action, state.state) == (Action.CLOSE, "closed")

    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        """Take any movement for obedience."""
        action = plan.command.action
        if action is Action.STOP or now.state in ("opening", "closing"):
            return True
        end = {Action.OPEN: 100, Action.CLOSE: 0}.get(action)
        if end is not None and (now.state == "closed") == (action is Action.CLOSE):
            # Slats are open halfway, and closed at either end.
            if action is Action.CLOSE or now.attributes.get("current_position") is None:
                return True
        elif end is not None and self.level.read(now) is None:
            return False
        return self.level.has_reached(before, now, plan.command.value if end is None else end)

    def undo(self, before: State, command: Command) -> Command | None:
        """Go back to the position, if it has one."""
        return self.level.restoring(before) or super().undo(before, command)


class Stateless(DeviceKind):
    """A kind whose state says nothing of any command."""

    def is_already(self, state: State, command: Command) -> bool:
        """It never is."""
        return False

    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        """Nothing can say that it has not."""
        return True

    def undo(self, before: State, command: Command) -> Command | None:
        """Nothing takes it back."""
        return None

    def is_active(self, state: State) -> bool:
        """It never is."""
        return False

    def describe(self, device: Device, state: State) -> Fact:
        """It waits to be used."""
        return Fact("state.idle")


class ReadOnly(Stateless):
    """A kind that is only read."""

    takes_commands = False

    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        """Refuse."""
        raise RefusedError(Status.UNSUPPORTED)

    @abstractmethod
    def describe(self, device: Device, state: State) -> Fact:
        """Return its reading."""
