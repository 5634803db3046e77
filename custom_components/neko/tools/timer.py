"""Voice timers, through Home Assistant's own intents."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import count
from typing import Any, Self, override

from homeassistant.components import conversation
from homeassistant.components.intent import async_device_supports_timers
from homeassistant.helpers import intent

from ..const import DOMAIN
from ..language.ja.reflex.timers import MAX_TIMER_SECONDS
from ..types.calls import Call
from ..types.facts import Fact, Listed, Value
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool

_MARKS = ("name", "start_hours", "start_minutes", "start_seconds")

type _Slots = dict[str, int | str]


class Timer(Tool):
    """The `op` is `start`, `status`, `cancel`, `pause`, `resume`, `extend` or `change`.

    `lengths`, `every` and `everywhere` say which timers; with none, it is the only one.
    """

    name = "timer"

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect.READS if arguments["op"] == "status" else Effect.COMMITS

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        op, seconds = arguments["op"], arguments.get("seconds") or 0
        op = "shorten" if seconds < 0 else op
        return Fact(f"deed.timer_{op}", length=timedelta(seconds=abs(seconds)))

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        try:
            facts = await _Timers(context, caller, arguments).async_do()
        except _DeclinedError as declined:
            reads = arguments["op"] == "status"
            return Result(Status.DONE if reads else Status.UNSUPPORTED, (declined.fact,))
        if arguments["op"] != "start":
            return Result(Status.DONE, tuple(facts))
        lengths = [arguments[key] for key in ("seconds", "another") if arguments.get(key)]
        undo = Call(self.name, {"op": "cancel", "lengths": lengths})
        return Result(Status.DONE, tuple(facts), undo=(undo,))

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact(f"timer.failed.{arguments['op']}")


class _DeclinedError(Exception):
    """Nothing was done."""

    def __init__(self, key: str, **values: Value) -> None:
        super().__init__(key)
        self.fact = Fact(key, **values)


@dataclass(frozen=True, slots=True)
class _Running:
    id: str
    device_id: str
    name: str
    length: int  # seconds, as it was started
    left: int
    active: bool
    marks: _Slots  # the intents pick a timer by these, and never by its id

    @classmethod
    def of(cls, status: dict[str, Any]) -> Self:
        return cls(
            status["id"],
            status["device_id"],
            status["name"],
            status["start_hours"] * 3600 + status["start_minutes"] * 60 + status["start_seconds"],
            status["total_seconds_left"],
            status["is_active"],
            {key: status[key] for key in _MARKS if status[key]},
        )


@dataclass(frozen=True, slots=True)
class _Timers:
    """The timers, as one call reaches them: the speaker's own first, and then the house's."""

    context: ToolContext
    caller: Caller
    arguments: Arguments

    async def async_do(self) -> list[Fact]:
        timers, seconds = await self._async_timers(), self.arguments.get("seconds")
        if (seconds or 0) > MAX_TIMER_SECONDS:
            raise _too_long()
        match self.arguments["op"]:
            case "start":
                lengths = filter(None, (seconds, self.arguments.get("another")))
                return [await self._async_start_here(*lengths)]
            case "status":
                meant = self._meant(timers)
                return [_status(each, alone=len(meant) == 1) for each in meant]
            case "cancel":
                return [await self._async_cancel(self._chosen(timers), timers)]
            case "pause" | "resume" as op:
                return await self._async_hold(timers, pause=op == "pause")
            case "extend":
                return await self._async_extend(timers, seconds or 0)
        return [await self._async_change(timers, seconds)]

    @property
    def _lengths_named(self) -> Sequence[int]:
        return list(dict.fromkeys(self.arguments.get("lengths", ())))

    def _own(self, timers: Sequence[_Running]) -> list[_Running]:
        return [each for each in timers if each.device_id == self.caller.device_id]

    def _meant(self, timers: list[_Running]) -> list[_Running]:
        """Return every timer that fits."""
        if not timers:
            raise _DeclinedError("timer.none")
        meant: list[_Running] = []
        for length in self._lengths_named or (None,):
            if not (fitting := [each for each in timers if length in (None, each.length)]):
                others = _lengths(self._own(timers) or timers)
                raise _DeclinedError("timer.no_such", length=_span(length or 0), others=others)
            meant += fitting if self.arguments.get("everywhere") else self._own(fitting) or fitting
        return meant

    def _chosen(self, timers: list[_Running]) -> list[_Running]:
        return self._settled(self._meant(timers))

    def _settled(self, fitting: list[_Running]) -> list[_Running]:
        """Return the timers if the speaker meant them all, or else ask."""
        if self.arguments.get("every") or len(fitting) <= max(len(self._lengths_named), 1):
            return fitting
        if len({each.length for each in fitting}) == 1 or self._lengths_named:
            raise _DeclinedError("timer.say_all", lengths=_lengths(fitting), count=len(fitting))
        raise _DeclinedError("ask.which_timer", lengths=_lengths(fitting))

    async def _async_start_here(self, *lengths: int) -> Fact:
        for seconds in lengths:
            await self._async_start(self.caller.device_id, seconds)
        return Fact("timer.started", lengths=Listed(list(map(_span, lengths))))

    async def _async_start(self, device_id: str | None, seconds: int, name: str = "") -> None:
        if not device_id or not async_device_supports_timers(self.context.hass, device_id):
            raise _DeclinedError("timer.cannot_ring")
        there = [each for each in await self._async_timers() if each.device_id == device_id]
        if not name and any(each.length == seconds for each in there):
            # Without a name, no intent could reach either of two timers of one length.
            names = (self._twins_name(seconds, place) for place in count(2))
            name = next(each for each in names if all(timer.name != each for timer in there))
        slots = _parts(seconds) | ({"name": name} if name else {})
        await self._async_intent(intent.INTENT_START_TIMER, slots, device_id)

    def _twins_name(self, seconds: int, place: int) -> str:
        language = self.context.languages.of(self.caller.language)
        return f"{language.words(Fact('timer_name', length=_span(seconds)))} {place}"

    async def _async_cancel(self, chosen: list[_Running], timers: list[_Running]) -> Fact:
        if len(chosen) == len(timers) > 1:
            await self._async_intent(intent.INTENT_CANCEL_ALL_TIMERS, {})
        elif area := await self._async_area_of_twins(chosen):
            await self._async_intent(intent.INTENT_CANCEL_ALL_TIMERS, area)
        else:
            await self._async_each(intent.INTENT_CANCEL_TIMER, chosen, timers)
        if len(chosen) > 1:
            return Fact("timer.cancelled_all", count=len(chosen))
        return Fact("timer.cancelled", lengths=_lengths(chosen))

    async def _async_area_of_twins(self, chosen: list[_Running]) -> _Slots:
        """Return the slot for a room that has just these timers, if some cannot be told apart."""
        marks = [each.marks for each in chosen]
        room = await self.context.home.async_room(None, chosen[0].device_id)
        if room is None or all(marks.count(each) == 1 for each in marks):
            return {}
        area: _Slots = {"area": room.names[0]}
        there = await self._async_timers(area)
        return area if {each.id for each in there} == {each.id for each in chosen} else {}

    async def _async_hold(self, timers: list[_Running], *, pause: bool) -> list[Fact]:
        if not (fitting := [each for each in self._meant(timers) if each.active == pause]):
            return [Fact("timer.already_paused" if pause else "timer.already_running")]
        chosen = self._settled(fitting)
        await self._async_each(
            intent.INTENT_PAUSE_TIMER if pause else intent.INTENT_UNPAUSE_TIMER,
            chosen,
            [each for each in timers if each.active == pause],
        )
        done = Fact("timer.paused" if pause else "timer.resumed", lengths=_lengths(chosen))
        return [done, _left(chosen, 0)]

    async def _async_extend(self, timers: list[_Running], seconds: int) -> list[Fact]:
        if not seconds:
            self._meant(timers)
            raise _DeclinedError("timer.extend_by_what")
        chosen = self._chosen(timers)
        if (least := min(each.left for each in chosen)) + seconds <= 0:
            raise _DeclinedError("timer.too_short", left=_span(least))
        if max(each.left for each in chosen) + seconds > MAX_TIMER_SECONDS:
            raise _too_long()
        kind = intent.INTENT_INCREASE_TIMER if seconds > 0 else intent.INTENT_DECREASE_TIMER
        await self._async_each(kind, chosen, timers, _parts(abs(seconds)))
        key = "timer.extended" if seconds > 0 else "timer.shortened"
        return [Fact(key, length=_span(abs(seconds))), _left(chosen, seconds)]

    async def _async_change(self, timers: list[_Running], seconds: int | None) -> Fact:
        """Start a timer afresh, so that it goes by its new length from now on."""
        if (
            seconds
            and self.arguments.get("or_start")
            and not (self._lengths_named or self._own(timers))
        ):
            return await self._async_start_here(seconds)
        if seconds == 0:
            self._meant(timers)
            raise _DeclinedError("timer.change_to_what")
        chosen = self._chosen(timers)
        if not all(async_device_supports_timers(self.context.hass, e.device_id) for e in chosen):
            raise _DeclinedError("timer.cannot_ring")
        await self._async_cancel(chosen, timers)
        for each in chosen:
            place = each.name.rpartition(" ")[2]
            made_up = place.isdecimal() and each.name == self._twins_name(each.length, int(place))
            name = "" if made_up else each.name
            await self._async_start(each.device_id, seconds or each.length, name)
        if seconds:
            return Fact("timer.changed", lengths=_lengths(chosen), length=_span(seconds))
        return Fact("timer.restarted", lengths=_lengths(chosen))

    async def _async_each(
        self, kind: str, chosen: list[_Running], among: list[_Running], slots: _Slots | None = None
    ) -> None:
        """Send an intent for each timer, or for none if one of them cannot be singled out."""
        # The named go first: once cancelled or paused, they no longer hide an unnamed twin.
        chosen = sorted(chosen, key=lambda each: not each.name)
        rest = list(among)
        for timer in chosen:
            if any(_is_mistakable(timer, other) for other in rest):
                raise _DeclinedError("timer.alike", lengths=_lengths([timer]))
            if not slots:
                rest.remove(timer)
        for timer in chosen:
            await self._async_intent(kind, timer.marks | (slots or {}), timer.device_id)

    async def _async_timers(self, slots: _Slots | None = None) -> list[_Running]:
        answer = await self._async_intent(intent.INTENT_TIMER_STATUS, slots or {})
        return [_Running.of(each) for each in answer["timers"]]

    async def _async_intent(
        self, kind: str, slots: _Slots, device_id: str | None = None
    ) -> dict[str, Any]:
        response = await intent.async_handle(
            self.context.hass,
            DOMAIN,
            kind,
            {name: {"value": value} for name, value in slots.items()},
            context=self.caller.context,
            language=self.caller.language,
            assistant=conversation.DOMAIN,
            device_id=device_id or self.caller.device_id,
        )
        return response.speech_slots


def _is_mistakable(timer: _Running, other: _Running) -> bool:
    alike = (timer.device_id, timer.length) == (other.device_id, other.length)
    return alike and timer.id != other.id and timer.name in ("", other.name)


def _span(seconds: int) -> timedelta:
    return timedelta(seconds=seconds)


def _too_long() -> _DeclinedError:
    return _DeclinedError("timer.too_long", limit=_span(MAX_TIMER_SECONDS))


def _lengths(timers: Sequence[_Running]) -> Listed:
    return Listed(list(dict.fromkeys(_span(each.length) for each in timers)))


def _left(timers: Sequence[_Running], added: int) -> Fact:
    return Fact("timer.left", left=Listed([_span(each.left + added) for each in timers]))


def _parts(seconds: int) -> _Slots:
    parts = {"hours": seconds // 3600, "minutes": seconds // 60 % 60, "seconds": seconds % 60}
    return {unit: amount for unit, amount in parts.items() if amount}


def _status(timer: _Running, *, alone: bool) -> Fact:
    which = Fact("the_timer") if alone else Fact("the_timer.of", length=_span(timer.length))
    key = "timer.status" if timer.active else "timer.status_paused"
    return Fact(key, timer=which, left=_span(timer.left))
