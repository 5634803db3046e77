"""Recalls past talk."""

from collections.abc import Sequence
from functools import partial
from typing import override

import probatio
from homeassistant.util import dt as dt_util

from ..language.corrections import later_words
from ..language.ja.prompts import DESCRIPTIONS
from ..language.ja.recall import utterances
from ..language.ja.recall.periods import split_period
from ..language.statements import MAX_FACT_LENGTH, answers, as_told
from ..memory import ExchangeKind, Remembered
from ..types.facts import Day, Fact, Listed, clip
from ..types.results import Result, Status
from .arguments import text, whole_number
from .context import Caller, Right, ToolContext
from .tool import Arguments, Effect, PublicTool

DEFAULT_LIMIT = 5
MAX_LIMIT = 100
# As many as a listener can take in. The response of the action has them all, whole.
MAX_TOLD = 2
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
        query, limit = arguments["query"], arguments.get("limit", DEFAULT_LIMIT)
        found = await context.memory.async_recall(query, limit)
        standing = await context.memory.profile.async_as_facts(found)
        return Result(Status.DONE, _told(query, standing), {"memories": list(map(as_row, found))})


def heard(texts: Sequence[str]) -> Fact:
    """Return the sentence that reads out what the household has said."""
    return Fact("recall.heard", quotes=quoted(texts))


def changed(text: str, later: str) -> Fact:
    """Return the sentence for a statement that a later one may have undone."""
    return Fact("recall.changed", quotes=quoted([text]), later=quoted([later]))


def quoted(texts: Sequence[str]) -> Listed:
    """Return facts as they are read out, each whole."""
    return Listed(
        [Fact("quote", text=clip(as_told(each), MAX_FACT_LENGTH)) for each in texts], len(texts)
    )


def _told(query: str, found: list[Remembered]) -> tuple[Fact, ...]:
    """The nearest exchanges come back even when nothing fits, so those are not called answers."""
    fits = partial(answers, split_period(query, dt_util.now())[1])
    statements = [each for each in found if each.kind is ExchangeKind.TOLD]
    sure = [each for each in statements if fits(each.user)]
    talk = [e for e in found if e not in statements and e.assistant and fits(e.user + e.assistant)]
    if talk and not sure:
        return tuple(
            Fact("recall.exchange", said=as_said(e), reply=clip(e.assistant, MAX_REPLY_LENGTH))
            for e in talk[:MAX_TOLD]
        )
    if not statements:
        return (Fact("recall.nothing"),)
    first = (sure or statements)[0]
    newer = sorted((e for e in statements if e.ts > first.ts), key=lambda e: e.ts, reverse=True)
    if sure and (later := later_words(first.user, [each.user for each in newer])):
        return (changed(first.user, later[0]),)
    # A correction comes first, and may have none of the query's words.
    best = dict.fromkeys([statements[0], *(sure or statements)])
    quotes = Listed([as_said(each) for each in list(best)[:MAX_TOLD]], with_and=False)
    if sure and (statements[0] in sure or utterances.revises(statements[0].user)):
        return (Fact("recall.heard", quotes=quotes),)
    return (Fact("recall.nearest", quotes=quotes),)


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
