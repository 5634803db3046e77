"""Searches the web, once the owner has turned that on."""

from dataclasses import asdict
from typing import override

import probatio

from ..language.ja.prompts import DESCRIPTIONS
from ..search import SearchError, SearchFailure
from ..types.facts import Fact
from ..types.results import Result, Status
from .arguments import text
from .context import Caller, ToolContext
from .tool import Arguments, Effect, PublicTool


class SearchWeb(PublicTool):
    """What it finds is a stranger's text."""

    name = "web_search"
    usual_effect = Effect.READS
    description = DESCRIPTIONS[name]
    schema = probatio.Schema({probatio.Required("query"): text()})

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        if not context.options.web_search:
            return Result.failure(Status.SEARCH_OFF)
        try:
            found = await context.search.async_search(arguments["query"])
        except SearchError as err:
            fact = Fact(f"search.{err.reason}")
            if err.reason is SearchFailure.NO_RESULTS:
                return Result.of(fact, results=[])
            return Result.failure(Status.SEARCH_FAILED, fact)
        hits = "\n".join(f"{hit.title}: {hit.snippet}" for hit in found.hits)
        data = {"provider": found.provider.value, "results": list(map(asdict, found.hits))}
        return Result(Status.DONE, (Fact("found", text=hits),), data, untrusted=True)
