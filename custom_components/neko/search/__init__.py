"""Web search."""

from .providers import Hit, SearchError, SearchFailure
from .web_search import Provider, SearchResults, WebSearch

__all__ = ["Hit", "Provider", "SearchError", "SearchFailure", "SearchResults", "WebSearch"]
