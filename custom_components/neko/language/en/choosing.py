"""Chooses a request's devices by the speaker's room and by what is running, or asks which."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from ...types.calls import Call, device_call
from ...types.catalog import Device, Kind
from ...types.commands import Action
from ...types.facts import Fact
from ...types.parse import Situation, Topic
from ..ja.names.names import prefer
from ..outcomes import ask_which
from .requests import DeviceRequest
from .things import Thing

_PLAYING = ("playing", "buffering")
_IN_USE = (*_PLAYING, "paused", "on")
_OF_THE_HOME = ("list", "shopping", "weather", "vacuum")  # whichever room they are filed under
_ONE_AT_A_TIME = (Kind.SCENE, Kind.SCRIPT, Kind.BUTTON, Kind.TODO)


@dataclass(frozen=True, slots=True)
class DeviceJob:
    """A request with all that its call needs but the devices. A question about them keeps it."""

    request: DeviceRequest
    several: bool = False
    items: tuple[str, ...] = ()
    rooms: tuple[str, ...] = ()
    called: str = ""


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
        if thing.named and not named:
            return None
        devices = [each for each in devices if command.action in each.actions]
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
    if here and not anywhere:
        near = [d for d in named if d.area == here] or [d for d in devices if d.area == here]
        if near:
            return settle(job, near, situation)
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


def settle(
    job: DeviceJob, devices: Sequence[Device], situation: Situation
) -> CallOrQuestion | None:
    """Return the call for devices that are in the right place, or ask which of them."""
    command = job.request.command
    if job.request.implied and job.request.name == "player":
        devices = _in_use(job, devices, situation)
    if not devices:
        return None
    if command and command.action is Action.BRIGHTNESS and command.step and job.several:
        devices = prefer(devices, _is_in(("on",), situation))
    if job.request.tell and devices[0].area:
        meters = devices[0].area.meters
        devices = prefer(devices, lambda each: job.request.implied and each.entity_id in meters)
    one_only = devices[0].kind in _ONE_AT_A_TIME or (command and command.action is Action.UNLOCK)
    together = job.several or (job.request.tell and not _spans_rooms(devices))
    if len(devices) > 1 and (one_only or not together):
        return ask(job, devices)
    return CallOrQuestion(_call(job, devices), topic=Topic(tuple(devices)))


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
    if request.command:
        swept = {"swept": True} if len(devices) > 1 else {}
        return device_call(devices, request.command, **swept, **called)
    entity_ids = [each.entity_id for each in devices]
    return Call("observe", {"entity_ids": entity_ids, "tell": request.tell, **called})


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
