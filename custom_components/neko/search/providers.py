"""Clients of Tavily and Brave Search, set for Japan."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum

import aiohttp

from ..addresses import clean_key
from ..web import JsonResponse, async_request

TAVILY_URL = "https://api.tavily.com/search"
BRAVE_URL = "https://api.search.brave.com/res/v1/web/search"
RESULTS = 5
BRAVE_MAX_WORDS = 50


class SearchFailure(StrEnum):
    """Why a search gave nothing."""

    BAD_QUERY = "bad_query"
    NO_RESULTS = "no_results"
    CANNOT_CONNECT = "cannot_connect"
    TIMEOUT = "timeout"
    INVALID_KEY = "invalid_key"
    QUOTA = "quota"
    RATE_LIMITED = "rate_limited"
    SERVICE_FAULT = "service_fault"
    INSTALLING = "installing"
    NOT_INSTALLED = "not_installed"


class SearchError(Exception):
    """A search failed."""

    def __init__(self, reason: SearchFailure) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Hit:
    """One page. Its text is a stranger's."""

    title: str
    url: str
    snippet: str


_BY_STATUS = {
    401: SearchFailure.INVALID_KEY,
    402: SearchFailure.QUOTA,
    403: SearchFailure.INVALID_KEY,
    429: SearchFailure.RATE_LIMITED,
    432: SearchFailure.QUOTA,  # Tavily's plan
    433: SearchFailure.QUOTA,  # Tavily's pay-as-you-go limit
}
# Brave gives 422 for a bad key as for a bad parameter, and 429 for a spent quota as for haste.
_BY_BRAVE_CODE = {
    "SUBSCRIPTION_TOKEN_INVALID": SearchFailure.INVALID_KEY,
    "QUOTA_LIMITED": SearchFailure.QUOTA,
}


async def async_tavily(session: aiohttp.ClientSession, key: str, query: str) -> list[Hit]:
    """Search Tavily, for one credit."""
    request = {
        "query": query,
        "max_results": RESULTS,
        "search_depth": "basic",
        "topic": "general",  # the only topic that takes a country
        "country": "japan",
        "language": "ja",
    }
    headers = {"Authorization": f"Bearer {_usable(key)}"}
    with _translate_errors():
        reply = await async_request(session, "POST", TAVILY_URL, headers=headers, json=request)
        _check(reply)
        return _hits(reply.body["results"], "content")


async def async_brave(session: aiohttp.ClientSession, key: str, query: str) -> list[Hit]:
    """Search Brave."""
    request = {
        "q": " ".join(query.split()[:BRAVE_MAX_WORDS]),
        "count": RESULTS,
        "country": "JP",
        "search_lang": "jp",  # Brave refuses "ja"
        "ui_lang": "ja-JP",
        "text_decorations": "false",
    }
    headers = {"X-Subscription-Token": _usable(key), "Accept": "application/json"}
    with _translate_errors():
        reply = await async_request(session, "GET", BRAVE_URL, headers=headers, params=request)
        error = reply.body.get("error")
        if isinstance(error, dict) and (reason := _BY_BRAVE_CODE.get(error.get("code", ""))):
            raise SearchError(reason)
        _check(reply)
        # With nothing found, there is no "web".
        return _hits((reply.body.get("web") or {"results": []})["results"], "description")


def _usable(key: str) -> str:
    try:
        return clean_key(key)
    except ValueError as err:
        raise SearchError(SearchFailure.INVALID_KEY) from err


def _check(reply: JsonResponse) -> None:
    if reply.status != 200 or not reply.body:
        raise SearchError(_BY_STATUS.get(reply.status, SearchFailure.SERVICE_FAULT))


def _hits(results: list[dict[str, object]], snippet: str) -> list[Hit]:
    return [
        Hit(*(str(result.get(field) or "") for field in ("title", "url", snippet)))
        for result in results
    ]


@contextmanager
def _translate_errors() -> Iterator[None]:
    try:
        yield
    except TimeoutError as err:
        raise SearchError(SearchFailure.TIMEOUT) from err
    except aiohttp.ClientError as err:
        raise SearchError(SearchFailure.CANNOT_CONNECT) from err
    except (LookupError, TypeError, AttributeError) as err:
        raise SearchError(SearchFailure.SERVICE_FAULT) from err
