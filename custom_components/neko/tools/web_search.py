"""The tool that searches the web."""

from dataclasses import asdict

from ..const import CONF_WEB_SEARCH
from ..search import SearchError, SearchFailure
from ..social import search_line
from .base import Arguments, Result, Tool
from .kit import Asker, Kit
from .parameter import Parameter


class WebSearch(Tool):
    """Searches, once the owner has turned that on."""

    name = "web_search"
    description = "ウェブで調べる"
    parameters = (Parameter("query", str, required=True),)

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Search."""
        if not kit.entry.options.get(CONF_WEB_SEARCH):
            return Result("ウェブ検索は、設定で切ってある。", error="search_off")
        try:
            found = await kit.search.async_search(arguments["query"])
        except SearchError as err:
            if err.reason is SearchFailure.NO_RESULTS:
                return Result(search_line(err.reason), {"results": []})
            return Result(search_line(err.reason), error="search_failed")
        return Result(
            "\n".join(f"{hit.title}: {hit.snippet}" for hit in found.hits),
            {"provider": found.provider.value, "results": list(map(asdict, found.hits))},
            untrusted=True,
        )


WEB_SEARCH = WebSearch()
