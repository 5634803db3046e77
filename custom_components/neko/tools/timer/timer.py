"""Starts, changes, cancels and tells of timers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import override

import probatio
from homeassistant.util.ulid import ulid_now

from ...language.ja.reflex.timers import MAX_TIMER_SECONDS
from ...schedule.bell_devices import device_of, has_timers
from ...schedule.countdown import MAX_NAME, Countdown
from ...schedule.item import Asker
from ...schedule.schedule import ScheduleUnwritableError
from ...schedule.timers import MAX_TIMERS, TooManyTimersError
from ...states import is_usable
from ...types.calls import Call
from ...types.facts import Fact, Listed, clip
from ...types.results import Result, Status
from ..arguments import choice, flag, text, whole_number
from ..context import Caller, ToolContext
from ..targets import async_choose_speakers
from ..tool import Arguments, Effect, PublicTool, Resolved
from .choice import DeclinedError, TimerChoice
from .describe import is_here, label, may_control, rooms_of, span, timer_row

OPERATIONS = ("start", "status", "cancel", "pause", "resume", "extend", "change")
_STOPWATCH_OPERATIONS = OPERATIONS[:5]


class Timer(PublicTool):
    """The grammar has more arguments than the schema.

    `lengths`, `everywhere`, `elsewhere` and `latest` also say which timers, `another` is a second
    length to start, and with `or_start` a change starts a timer where there is none.
    """

    name = "timer"
    description = "Start, list (status), cancel, pause, resume, extend or change kitchen timers."
    schema = probatio.Schema(
        {
            probatio.Required("op"): choice(OPERATIONS),
            probatio.Optional(
                "seconds", description="The length, or for extend what to add; negative shortens"
            ): whole_number(-MAX_TIMER_SECONDS, MAX_TIMER_SECONDS),
            probatio.Optional("name"): text(MAX_NAME),
            probatio.Optional("id", description="From status"): text(),
            probatio.Optional(
                "target", description="A room, or a satellite's entity ID. Default: the usual"
            ): text(),
            probatio.Optional("every", description="All the timers that fit"): flag(),
            probatio.Optional("stopwatch", description="The stopwatch instead"): flag(),
        }
    )

    @override
    def check(self, arguments: Arguments) -> None:
        op, seconds = arguments["op"], arguments.get("seconds", 0)
        if arguments.get("stopwatch"):
            if op not in _STOPWATCH_OPERATIONS:
                raise probatio.Invalid(f"a stopwatch takes {', '.join(_STOPWATCH_OPERATIONS)}")
        elif op in ("start", "change") and seconds <= 0:
            raise probatio.Invalid(f"{op} needs a positive number of seconds")
        elif op == "extend" and not seconds:
            raise probatio.Invalid("extend needs seconds")

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect.READS if arguments["op"] == "status" else Effect.COMMITS

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        op, seconds = arguments["op"], arguments.get("seconds") or 0
        op = "shorten" if seconds < 0 else op
        return Fact(f"deed.timer_{op}", length=span(abs(seconds)))

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        if arguments.get("stopwatch"):
            return [Call("stopwatch", {"op": arguments["op"]})]
        # Its name is announced when it ends, and a smart speaker could take that for an order.
        starts = arguments["op"] == "start" or arguments.get("or_start")
        if starts and context.reach_finder.speech_reach(arguments.get("name", "")):
            return [
                Result.failure(
                    Status.FORBIDDEN, Fact("schedule.entrance", name=Fact("those_words"))
                )
            ]
        if arguments["op"] == "start" and not arguments.get("seconds"):
            return [Result.failure(Status.NEEDS_VALUE, Fact("ask.timer_length"))]
        return None

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        try:
            return await _async_do(await TimerChoice.async_of(context, caller, arguments))
        except DeclinedError as declined:
            if arguments["op"] == "status":
                return Result.of(declined.fact, timers=[])
            return Result.failure(Status.UNSUPPORTED, declined.fact)
        except TooManyTimersError:
            return Result.failure(Status.OUT_OF_RANGE, Fact("timer.too_many", limit=MAX_TIMERS))
        except ScheduleUnwritableError:
            return Result.failure(Status.FAILED, Fact("schedule.unwritable"))

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact(f"timer.failed.{arguments['op']}")


async def _async_do(which: TimerChoice) -> Result:
    seconds = which.arguments.get("seconds")
    if (seconds or 0) > MAX_TIMER_SECONDS:
        raise _too_long()
    match which.arguments["op"]:
        case "start":
            return await _async_start(which)
        case "status":
            meant = which.meant()
            return _done(which, meant, *(_status(which, e, alone=len(meant) == 1) for e in meant))
        case "cancel":
            return await _async_cancel(which)
        case "pause" | "resume" as op:
            return await _async_hold(which, pause=op == "pause")
        case "extend":
            return await _async_extend(which, seconds or 0)
    return await _async_change(which, seconds)


async def _async_start(which: TimerChoice) -> Result:
    context, caller, arguments = which.context, which.caller, which.arguments
    name = clip(arguments.get("name", ""), MAX_NAME)
    asker = Asker(caller.context.user_id, caller.device_id, caller.language)
    place = await _async_place(which)
    timers = [
        Countdown(ulid_now(), name, length, asker, *place).with_left(length, paused=False)
        for length in filter(None, (arguments["seconds"], arguments.get("another")))
    ]
    await context.timers.async_add(timers)
    lengths = Listed([span(each.length) for each in timers])
    facts = [Fact("timer.started_named" if name else "timer.started", lengths=lengths, name=name)]
    if not is_here(context, caller, timers[0]) and (rooms := rooms_of(context, timers[0])):
        facts.append(Fact("timer.rings_in", place=Listed([each.name for each in rooms])))
    undo = Call(Timer.name, {"op": "cancel", "id": [each.id for each in timers]})
    return replace(_done(which, timers, *facts), undo=(undo,))


async def _async_place(which: TimerChoice) -> tuple[str | None, tuple[str, ...]]:
    """Return the one device that is to show and ring it, or else the speakers."""
    context, caller, bells = which.context, which.caller, which.context.timers.bells
    target = None if which.room and which.room == caller.here else which.arguments.get("target")
    speakers: list[str] = []
    if not target and has_timers(context.hass, caller.device_id):
        devices = [caller.device_id]
    else:
        speaking = context.announcer.satellites()
        own = [e for e in bells.satellites_of(caller.device_id) if e in speaking and not target]
        named = own or await async_choose_speakers(context, target)
        speakers = [each for each in named if is_usable(context.hass, each)]
        devices = [device_of(context.hass, each) for each in speakers]
    if not devices or not all(may_control(context, which.user, each) for each in devices):
        raise DeclinedError("timer.cannot_ring_there" if target else "timer.cannot_ring")
    if len(devices) == 1 and has_timers(context.hass, devices[0]):
        return devices[0], ()
    return None, tuple(speakers)


async def _async_cancel(which: TimerChoice) -> Result:
    chosen = _left_of(await which.context.timers.async_cancel(e.id for e in which.chosen()))
    if len(chosen) == 1:
        return _done(which, chosen, Fact("timer.cancelled", lengths=which.labels(chosen)))
    facts = [Fact("timer.cancelled_all", count=len(chosen))]
    rooms = dict.fromkeys(room.name for each in chosen for room in rooms_of(which.context, each))
    if rooms and which.here(chosen) != chosen:
        facts.append(Fact("timer.were_in", place=Listed(list(rooms))))
    return _done(which, chosen, *facts)


async def _async_hold(which: TimerChoice, *, pause: bool) -> Result:
    meant = which.meant()
    if not (fitting := [each for each in meant if each.paused != pause]):
        return _done(
            which, meant, Fact("timer.already_paused" if pause else "timer.already_running")
        )
    chosen = await _async_edit(
        which, which.settled(fitting), lambda each: each.with_left(each.left, paused=pause)
    )
    done = Fact("timer.paused" if pause else "timer.resumed", lengths=which.labels(chosen))
    return _done(which, chosen, done, _left(chosen))


async def _async_extend(which: TimerChoice, seconds: int) -> Result:
    if not seconds:
        which.meant()
        raise DeclinedError("timer.extend_by_what")
    chosen = which.chosen()
    if (least := min(each.left for each in chosen)) + seconds <= 0:
        raise DeclinedError("timer.too_short", left=span(least))
    if max(each.left for each in chosen) + seconds > MAX_TIMER_SECONDS:
        raise _too_long()
    chosen = await _async_edit(
        which, chosen, lambda each: each.with_left(each.left + seconds, paused=each.paused)
    )
    done = Fact("timer.extended" if seconds > 0 else "timer.shortened", length=span(abs(seconds)))
    if which.here(chosen) == chosen and len(which.timers) == 1:
        return _done(which, chosen, done, _left(chosen))
    return _done(which, chosen, done, *(_status(which, each, alone=False) for each in chosen))


async def _async_change(which: TimerChoice, seconds: int | None) -> Result:
    """Start a timer afresh, so that it goes by its new length from now on."""
    known = which.named() if which.arguments.get("name") else which.here(which.timers)
    elsewhere = which.arguments.get("target") and which.timers
    if seconds and which.arguments.get("or_start") and not (which.lengths or known or elsewhere):
        return await _async_start(which)
    if seconds == 0:
        which.meant()
        raise DeclinedError("timer.change_to_what")

    def afresh(timer: Countdown) -> Countdown:
        length = seconds or timer.length
        return replace(timer, length=length).with_left(length, paused=False)

    before = which.labels(chosen := which.chosen())
    chosen = await _async_edit(which, chosen, afresh)
    key = "timer.changed" if seconds else "timer.restarted"
    return _done(which, chosen, Fact(key, lengths=before, length=span(seconds or 0)))


async def _async_edit(
    which: TimerChoice, chosen: Sequence[Countdown], change: Callable[[Countdown], Countdown]
) -> list[Countdown]:
    return _left_of(await which.context.timers.async_change((each.id for each in chosen), change))


def _left_of(timers: list[Countdown]) -> list[Countdown]:
    """A timer may end between being chosen and being changed."""
    if not timers:
        raise DeclinedError("timer.gone")
    return timers


def _done(which: TimerChoice, timers: Sequence[Countdown], *facts: Fact) -> Result:
    rows = [timer_row(which.context, each) for each in timers]
    return Result(Status.DONE, facts, {"timers": rows}, about=tuple(each.id for each in timers))


def _too_long() -> DeclinedError:
    return DeclinedError("timer.too_long", limit=span(MAX_TIMER_SECONDS))


def _left(timers: Sequence[Countdown]) -> Fact:
    return Fact("timer.left", left=Listed([span(each.left) for each in timers]))


def _status(which: TimerChoice, timer: Countdown, *, alone: bool) -> Fact:
    called = label(which.context, which.caller, timer)
    plain = alone and called == span(timer.length)
    noun = Fact("the_timer") if plain else Fact("the_timer.of", length=called)
    key = "timer.status_paused" if timer.paused else "timer.status"
    return Fact(key, timer=noun, left=span(timer.left))
