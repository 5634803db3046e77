"""Recalls past talk."""

from typing import override

import probatio
from homeassistant.util import dt as dt_util

from ..language.ja.prompts import DESCRIPTIONS
from ..memory import Remembered
from ..types.facts import Day, Fact, clip
from ..types.results import Result, Status
from .arguments import text, whole_number
from .context import Caller, Right, ToolContext
from .tool import Arguments, Effect, PublicTool

DEFAULT_LIMIT = 5
MAX_LIMIT = 100
# A Pi reads one in about a second. The response of the action has them all, whole.
MAX_TOLD = 5
MAX_SAID_LENGTH = 80
MAX_REPLY_LENGTH = 30


class Remember(PublicTool):
    """Searches the conversations."""

    name = "remember"
    usual_effect = Effect.READS
    description = DESCRIPTIONS[name]
    schema = probatio.Schema(
        {probatio.Required("query"): text(), probatio.Optional("limit"): whole_number(1, MAX_LIMIT)}
    )

    @override
    def right(self, arguments: Arguments) -> Right | None:
        return Right.MEMORY

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        limit = arguments.get("limit", DEFAULT_LIMIT)
        found = await context.memory.async_recall(arguments["query"], limit)
        told = [
            Fact(
                "recall.exchange", said=as_said(each), reply=clip(each.assistant, MAX_REPLY_LENGTH)
            )
            for each in found[:MAX_TOLD]
        ]
        # The nearest exchanges come back even when nothing fits, so they are not called answers.
        lead = Fact("recall.nearest" if found else "recall.nothing")
        return Result(Status.DONE, (lead, *told), {"memories": list(map(as_row, found))})


def as_said(exchange: Remembered) -> Fact:
    """Return what the user said, and when."""
    day = Day(dt_util.as_local(exchange.ts).date(), dt_util.now().date())
    return Fact("said_on", day=day, text=clip(exchange.user, MAX_SAID_LENGTH))


def as_row(exchange: Remembered) -> dict[str, int | str]:
    """Return an exchange as JSON."""
    return {
        "id": exchange.id,
        "ts": dt_util.as_local(exchange.ts).isoformat(timespec="seconds"),
        "user": exchange.user,
        "assistant": exchange.assistant,
    }
