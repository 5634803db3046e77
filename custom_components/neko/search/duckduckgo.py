"""A client of DuckDuckGo. Importing it needs `ddgs`, and both that and searching block."""

from ddgs.engines.duckduckgo import Duckduckgo
from ddgs.exceptions import DDGSException, TimeoutException
from lxml.etree import LxmlError

from .providers import Hit, SearchError, SearchFailure

DUCKDUCKGO_URL = "https://html.duckduckgo.com/html/"


def search(query: str, timeout_s: int) -> list[Hit]:
    """Search DuckDuckGo's page for Japan."""
    # Not through `DDGS`, which gives a block and an empty result the same error, and which asks
    # other companies' engines if a release disables the one that was named.
    engine = Duckduckgo(timeout=timeout_s)
    engine.search_url = DUCKDUCKGO_URL
    try:
        results = engine.search(query, region="jp-jp")
    except TimeoutException as err:
        raise SearchError(SearchFailure.TIMEOUT) from err
    except DDGSException as err:
        raise SearchError(SearchFailure.CANNOT_CONNECT) from err
    except (LxmlError, ValueError) as err:
        raise SearchError(SearchFailure.SERVICE_FAULT) from err
    if results is None:  # any status but 200; a block is 202 or 403
        raise SearchError(SearchFailure.RATE_LIMITED)
    return [Hit(result.title, result.href, result.body) for result in results]
