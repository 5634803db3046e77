"""Which timers a call is about: the speaker's own first, and then the house's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from homeassistant.auth.models import User

from ...language.ja.names.timer_names import best_named
from ...schedule.countdown import Countdown
from ...types.catalog import Area
from ...types.facts import Fact, Listed, Value
from ..context import Caller, ToolContext
from ..tool import Arguments
from .describe import is_here, labels, may_control, rooms_of, span


class DeclinedError(Exception):
    """Nothing was done."""

    def __init__(self, key: str, **values: Value) -> None:
        super().__init__(key)
        self.fact = Fact(key, **values)


@dataclass(frozen=True, slots=True)
class TimerChoice:
    """The timers as one call reaches them."""

    context: ToolContext
    caller: Caller
    arguments: Arguments
    user: User | None
    room: Area | None  # that its `target` names
    timers: list[Countdown]

    @classmethod
    async def async_of(cls, context: ToolContext, caller: Caller, arguments: Arguments) -> Self:
        """Return them as they are now."""
        user_id, target = caller.context.user_id, arguments.get("target")
        user = await context.hass.auth.async_get_user(user_id) if user_id else None
        room = (await context.home.async_names()).area(target) if target else None
        every = await context.timers.async_all()
        timers = [each for each in every if may_control(context, user, each.device_id)]
        return cls(context, caller, arguments, user, room, timers)

    @property
    def lengths(self) -> list[int]:
        """Return the lengths that say which timers are meant."""
        return list(dict.fromkeys(self.arguments.get("lengths", ())))

    def labels(self, timers: Sequence[Countdown]) -> Listed:
        """Return what to call some."""
        return labels(self.context, self.caller, timers)

    def here(self, timers: Sequence[Countdown]) -> list[Countdown]:
        """Return those that ring where the caller is."""
        return [each for each in timers if is_here(self.context, self.caller, each)]

    def named(self) -> list[Countdown]:
        """Return those that have the call's name, or all if it has none."""
        if not (name := self.arguments.get("name")):
            return self.timers
        best = best_named(name, [each.name for each in self.timers])
        return [each for each in self.timers if each.name in best]

    def meant(self) -> list[Countdown]:
        """Return every timer that fits."""
        if not self.timers:
            raise DeclinedError("timer.none")
        if given := self.arguments.get("id"):
            ids = [given] if isinstance(given, str) else given
            if not (found := [each for each in self.timers if each.id in ids]):
                raise DeclinedError("timer.gone")
            return found
        among = self._some(self.named(), self.arguments.get("name"))
        if target := self.arguments.get("target"):
            among = self._some([each for each in among if self._is_at_target(each)], target)
        if self.arguments.get("elsewhere"):
            others = [each for each in among if each not in self.here(among)]
            among = self._some(others, Fact("other_rooms"))
        if self.arguments.get("latest") and not self.lengths:
            among = [each for each in among if each.id in self.caller.about] or among
        meant: list[Countdown] = []
        for length in self.lengths or (None,):
            fitting = self._some(
                [e for e in among if length in (None, e.length)], span(length or 0)
            )
            meant += fitting if self.arguments.get("everywhere") else self.here(fitting) or fitting
        return meant

    def chosen(self) -> list[Countdown]:
        """Return the timers to act on, or ask."""
        return self.settled(self.meant())

    def settled(self, fitting: list[Countdown]) -> list[Countdown]:
        """Return the timers if the speaker meant them all, or else ask."""
        exact = self.arguments.get("every") or self.arguments.get("id")
        if exact or len(fitting) <= max(len(self.lengths), 1):
            return fitting
        called = self.labels(fitting)
        if len(called.items) == 1 or len(self.lengths) > 1:
            raise DeclinedError("timer.say_all", lengths=called, count=len(fitting))
        raise DeclinedError("ask.which_timer", lengths=called)

    def _some(self, fitting: list[Countdown], said: Value) -> list[Countdown]:
        if not fitting:
            others = self.labels(self.here(self.timers) or self.timers)
            raise DeclinedError("timer.no_such", length=said, others=others)
        return fitting

    def _is_at_target(self, timer: Countdown) -> bool:
        speakers = timer.speakers or self.context.timers.bells.satellites_of(timer.device_id)
        in_room = any(self.room and e.id == self.room.id for e in rooms_of(self.context, timer))
        return in_room or self.arguments["target"] in speakers
