"""Dice, a coin, a number, counting aloud, and riddles."""

import random
from typing import override

from ..types.facts import Fact, Listed
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool

MAX_DICE = 10
MAX_COUNTED = 100


class Play(Tool):
    """Takes a `game`. A model would not be fair: it has favourite numbers."""

    name = "play"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        match arguments:
            case {"game": "dice", "count": count}:
                return _dice(count, arguments.get("sides", 6))
            case {"game": "count", "first": first, "last": last}:
                return _count(first, last)
            case {"game": "number", "first": first, "last": last}:
                return Result.of(Fact("game.number", number=str(random.randint(first, last))))
            case {"game": "riddle", "riddle": riddle}:
                return Result.of(Fact("ask.riddle", riddle=riddle))
            case {"game": "hint", "initial": initial}:
                return Result.of(Fact("ask.riddle_hint", initial=initial))
            case {"game": "answer", "verdict": verdict, "answer": answer}:
                return Result.of(Fact(f"riddle.{verdict}", answer=answer))
        return Result.of(random.choice((Fact("game.heads"), Fact("game.tails"))))


def _dice(count: int, sides: int) -> Result:
    if not 0 < count <= MAX_DICE:
        return Result.failure(Status.OUT_OF_RANGE, Fact("game.too_many_dice", most=MAX_DICE))
    thrown = [random.randint(1, max(sides, 1)) for _ in range(count)]
    if count == 1:
        return Result.of(Fact("game.die", number=thrown[0]))
    return Result.of(Fact("game.dice", numbers=Listed(thrown, MAX_DICE), total=sum(thrown)))


def _count(first: int, last: int) -> Result:
    step = 1 if first <= last else -1
    if abs(last - first) > MAX_COUNTED:
        return Result.failure(Status.OUT_OF_RANGE, Fact("game.too_far", most=MAX_COUNTED))
    numbers = [str(each) for each in range(first, last + step, step)]
    return Result.of(Fact("game.count", numbers=Listed(numbers, len(numbers), with_and=False)))
