"""Chooses a request's devices by the speaker's room and by what is running, or asks which."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ...types.calls import Call, device_call
from ...types.catalog import Device, Kind
from ...types.commands import Action
from ...types.facts import Fact, Listed
from ...types.parse import Situation, Topic
from ..ja.names.names import prefer
from ..outcomes import ask_which, with_room
from . import valves
from .requests import DeviceRequest
from .things import Thing

_PLAYING = ("playing", "buffering")
_IN_USE = (*_PLAYING, "paused", "on")
_OF_THE_HOME = ("list", "shopping", "weather", "vacuum")  # whichever room they are filed under
_ONE_AT_A_TIME = (Kind.SCENE, Kind.SCRIPT, Kind.BUTTON, Kind.TODO)
_NOT_HEATING = ("cool", "dry", "fan_only")
_REVERSE = {
    Action.ON: Action.OFF,
    Action.OFF: Action.ON,
    Action.OPEN: Action.CLOSE,
    Action.CLOSE: Action.OPEN,
}


@dataclass(frozen=True, slots=True)
class DeviceJob:
    """A request with all that its call needs but the devices. A question about them keeps it."""

    request: DeviceRequest
    several: bool = False
    items: tuple[str, ...] = ()
    rooms: tuple[str, ...] = ()
    called: str = ""
    in_full: str = ""
    said: tuple[str, ...] = ()  # all that they have been called, in answers too
    back: bool = False  # "back on", or "on again"


@dataclass(frozen=True, slots=True)
class Switched:
    """A topic's notes: the devices that an order changed, each with what would change it back."""

    back: Mapping[Device, Action]


@dataclass(frozen=True, slots=True)
class CallOrQuestion:
    """What one sentence comes to: a call, or a question."""

    call: Call | None = None
    question: Fact | None = None
    topic: Topic | None = None


def choose(
    job: DeviceJob, thing: Thing, domains: Collection[str], situation: Situation
) -> CallOrQuestion | None:
    """Return the call or the question, or nothing if no device plainly fits."""
    command = job.request.command
    if thing.sort == "everything" and command and command.action is not Action.OFF:
        return None

    def fitting(devices: Sequence[Device]) -> list[Device]:
        return [d for d in devices if not domains or d.entity_id.partition(".")[0] in domains]

    named, devices = fitting(thing.named), fitting(thing.devices)
    if command:
        # A meter may be called "Gas".
        only_meters = thing.sort in valves.SORTS and not any(d.actions for d in thing.named)
        if thing.named and not named and not only_meters:
            return None
        devices = [each for each in devices if command.action in each.actions]
        # "Turn off the kitchen", where a speaker is called that. A light so called is the room's.
        others = [each for each in thing.of_its_room if each not in named]
        apart = named and named[0].kind not in (Kind.LIGHT, *_ONE_AT_A_TIME)
        if apart and others and command.action in (Action.ON, Action.OFF):
            return ask(job, [*named, *others])
    last = situation.topic.devices if situation.topic else ()
    if command and job.request.implied and not thing.placed and last and {*last} <= {*devices}:
        # "A bit brighter" is about the lamp that has just been turned on.
        return settle(replace(job, several=True), last, situation)
    return _by_room(job, replace(thing, named=named, devices=devices), situation)


def _by_room(job: DeviceJob, thing: Thing, situation: Situation) -> CallOrQuestion | None:
    command, here, named, devices = job.request.command, situation.here, thing.named, thing.devices
    anywhere = thing.placed or thing.sort in ("everything", *_OF_THE_HOME)
    # "Lock the doors" is about the house, and "which lights are on" too.
    locks_up = thing.several and thing.sort in ("door", "lock", "window")
    if job.request.tell == "active" or (locks_up and not (command and _opens(command.action))):
        return settle(replace(job, several=True), devices or named, situation)
    if thing.sort in valves.SORTS:
        return _of_valves(job, thing, situation)
    if thing.sort == "weather" and job.request.implied:
        devices = devices[:1]  # as for the forecast
    if here and not anywhere:
        near = [d for d in named if d.area == here] or [d for d in devices if d.area == here]
        if near:
            return settle(job, near, situation)
        if thing.sort == "lamp" and any(each.area for each in named or devices):
            return ask(job, named or devices)
        if thing.sort in ("light", "temperature", "humidity"):
            # Those of another room are not "the lights", though one in no room may be.
            named, devices = [each for each in named if not each.area], []
    elif not anywhere:
        named = [] if _spans_rooms([*named, *devices]) and devices else named
    found = named or devices
    if thing.sort == "player" and here and not anywhere:
        found = _in_use(job, found, situation)
        return ask(job, found) if found else None
    if not anywhere and thing.sort != "player" and _spans_rooms(found):
        return ask(job, found)
    return settle(job, found, situation)


def _of_valves(job: DeviceJob, thing: Thing, situation: Situation) -> CallOrQuestion | None:
    command, found, unsure = job.request.command, thing.named or thing.devices, False
    if not thing.several:
        where = replace(situation, here=None) if thing.placed else situation
        found, unsure = valves.likeliest(thing.sort, thing.named, thing.devices, command, where)
    elif thing.sort != "sprinkler" and command and not thing.placed:
        unsure = len(found) > 1  # "the valves" may not be all that the house has
    if unsure:
        return ask(job, found)
    return settle(job if command else replace(job, several=True), found, situation)


def settle(
    job: DeviceJob, devices: Sequence[Device], situation: Situation
) -> CallOrQuestion | None:
    """Return the call for devices that are in the right place, or ask which of them."""
    command = job.request.command
    if job.request.implied and job.request.name == "player":
        devices = _in_use(job, devices, situation)
    if job.request.heating:
        devices = [each for each in devices if situation.state(each.entity_id) not in _NOT_HEATING]
    if not devices:
        return None
    last = situation.topic
    if command and job.back and last and isinstance(last.notes, Switched):
        back = last.notes.back
        if {*devices} <= {*last.devices}:
            devices = prefer(devices, lambda each: back.get(each) is command.action)
    if command and command.action is Action.BRIGHTNESS and command.step and job.several:
        devices = prefer(devices, _is_in(("on",), situation))
    if job.request.tell and devices[0].area:
        meters = devices[0].area.meters
        devices = prefer(devices, lambda each: job.request.implied and each.entity_id in meters)
    one_only = devices[0].kind in _ONE_AT_A_TIME or (command and command.action is Action.UNLOCK)
    together = job.several or (job.request.tell and not _spans_rooms(devices))
    if len(devices) > 1 and (one_only or not together):
        return ask(job, devices)
    if gas := [d for d in devices if command and valves.opens_unnamed_gas(command, d, job.said)]:
        return CallOrQuestion(
            question=Fact("guard.unnamed", devices=Listed([*map(with_room, gas)]))
        )
    notes = _switched(command.action, devices, situation) if command else None
    return CallOrQuestion(_call(job, devices), topic=Topic(tuple(devices), notes=notes))


def ask(job: DeviceJob, devices: Sequence[Device]) -> CallOrQuestion:
    """Return the question, and what its answer will complete."""
    topic = Topic(tuple(devices), True, job.request.command, replace(job, called=""))
    return CallOrQuestion(question=ask_which(devices), topic=topic)


def _call(job: DeviceJob, devices: Sequence[Device]) -> Call:
    request, first = job.request, devices[0].entity_id
    if request.edit:
        return Call("todo", {"op": request.edit, "entity_id": first, "items": [*job.items]})
    if request.cleans:
        return Call("clean_rooms", {"entity_id": first, "rooms": [*job.rooms]})
    called = {"called": job.called} if job.called else {}
    called |= {"in_full": job.in_full} if job.called and job.in_full else {}
    if request.command:
        swept = {"swept": True} if len(devices) > 1 else {}
        return device_call(devices, request.command, **swept, **called)
    entity_ids = [each.entity_id for each in devices]
    return Call("observe", {"entity_ids": entity_ids, "tell": request.tell, **called})


def _switched(action: Action, devices: Sequence[Device], situation: Situation) -> Switched | None:
    if action not in _REVERSE:
        return None
    at_rest, rests = _is_in(("off", "closed"), situation), action in (Action.OFF, Action.CLOSE)
    return Switched({each: _REVERSE[action] for each in devices if at_rest(each) != rests})


def _in_use(job: DeviceJob, players: Sequence[Device], situation: Situation) -> list[Device]:
    """A bare "stop" or "go back" is for a player only if one is at work."""
    resumes = job.request.command and job.request.command.action is Action.PLAY
    likeliest = _is_in(("paused",) if resumes else _PLAYING, situation)
    return prefer(list(filter(_is_in(_IN_USE, situation), players)), likeliest)


def _is_in(states: Collection[str], situation: Situation) -> Callable[[Device], bool]:
    return lambda device: situation.state(device.entity_id) in states


def _opens(action: Action) -> bool:
    return action not in (Action.LOCK, Action.CLOSE)


def _spans_rooms(devices: Sequence[Device]) -> bool:
    return len({each.area.id if each.area else None for each in devices}) > 1
