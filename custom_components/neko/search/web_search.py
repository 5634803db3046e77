"""Web search: each provider in turn, under one deadline."""

import asyncio
import math
import time
import unicodedata
from collections import deque
from dataclasses import dataclass
from enum import StrEnum

from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession

from ..const import LOGGER
from ..language.ja.text.folding import fold
from ..optional_libraries import async_client
from .excerpts import excerpts
from .providers import Hit, SearchError, SearchFailure, async_brave, async_tavily

_DUCKDUCKGO_CLIENT = "search.duckduckgo"
DEADLINE_S = 8.0
CACHE_S = 300
MAX_QUERY_LENGTH = 399
MAX_PER_HOUR = 60  # Brave bills for whatever a runaway automation asks
# How long a provider is passed over after each of these.
_REST_S = {
    SearchFailure.INVALID_KEY: 3600,
    SearchFailure.QUOTA: 3600,
    SearchFailure.RATE_LIMITED: 30,
}


class Provider(StrEnum):
    """In the order in which they are asked."""

    TAVILY = "tavily"
    BRAVE = "brave"
    DUCKDUCKGO = "duckduckgo"


@dataclass(frozen=True, slots=True)
class SearchResults:
    """At least one hit."""

    provider: Provider
    hits: tuple[Hit, ...]


class WebSearch:
    """Searches Tavily and Brave, if they have keys, and then DuckDuckGo."""

    def __init__(
        self, hass: HomeAssistant, tavily_key: str | None = None, brave_key: str | None = None
    ) -> None:
        self._hass = hass
        keys = {Provider.TAVILY: tavily_key, Provider.BRAVE: brave_key}
        self._keys = {provider: key for provider, key in keys.items() if key and key.strip()}
        self._cache: dict[str, tuple[float, SearchResults]] = {}
        self._resting: dict[Provider, tuple[float, SearchFailure]] = {}
        self._started: deque[float] = deque(maxlen=MAX_PER_HOUR)

    async def async_prepare(self) -> None:
        """Install DuckDuckGo's library now, so that the first search need not wait for it."""
        await async_client(self._hass, _DUCKDUCKGO_CLIENT)

    async def async_search(self, query: str) -> SearchResults:
        """Return the first provider's hits that has any. Raises `SearchError`."""
        query = " ".join(unicodedata.normalize("NFKC", query).split())
        if len(query) > MAX_QUERY_LENGTH or not any(map(str.isalnum, query)):
            raise SearchError(SearchFailure.BAD_QUERY)
        now = time.monotonic()
        self._cache = {key: kept for key, kept in self._cache.items() if now < kept[0]}
        if kept := self._cache.get(fold(query)):
            return kept[1]
        if len(self._started) == MAX_PER_HOUR and now - self._started[0] < 3600:
            raise SearchError(SearchFailure.RATE_LIMITED)
        self._started.append(now)
        found = await self._async_first("".join(filter(str.isprintable, query)), now + DEADLINE_S)
        self._cache[fold(query)] = (now + CACHE_S, found)
        return found

    async def _async_first(self, query: str, deadline: float) -> SearchResults:
        reasons = []
        for provider in (*self._keys, Provider.DUCKDUCKGO):
            now = time.monotonic()
            if (rest := self._resting.get(provider)) and now < rest[0]:
                reasons.append(rest[1])
                continue
            # One that hangs leaves half of the time to those after it.
            time_s = (deadline - now) / (2 if provider in self._keys else 1)
            try:
                if hits := excerpts(await self._async_ask(provider, query, time_s), query):
                    return SearchResults(provider, hits)
                reasons.append(SearchFailure.NO_RESULTS)
            except SearchError as err:
                reasons.append(err.reason)
                if rest_s := _REST_S.get(err.reason):
                    LOGGER.warning("Not searching %s for %d s: %s", provider, rest_s, err.reason)
                    self._resting[provider] = (now + rest_s, err.reason)
        raise SearchError(
            SearchFailure.NO_RESULTS if SearchFailure.NO_RESULTS in reasons else reasons[0]
        )

    async def _async_ask(self, provider: Provider, query: str, time_s: float) -> list[Hit]:
        if_late = SearchFailure.TIMEOUT
        try:
            async with asyncio.timeout(time_s):
                if key := self._keys.get(provider):
                    ask = async_tavily if provider is Provider.TAVILY else async_brave
                    return await ask(async_get_clientsession(self._hass), key, query)
                if_late = SearchFailure.INSTALLING
                if not (client := await async_client(self._hass, _DUCKDUCKGO_CLIENT)):
                    raise SearchError(SearchFailure.NOT_INSTALLED)
                if_late = SearchFailure.TIMEOUT
                hits: list[Hit] = await self._hass.async_add_executor_job(
                    client.search, query, max(1, math.ceil(time_s))
                )
                return hits
        except TimeoutError as err:
            raise SearchError(if_late) from err
