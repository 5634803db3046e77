"""Web search."""

from .providers import Hit, Reason, SearchError
from .web_search import Found, Provider, WebSearch

__all__ = ["Found", "Hit", "Provider", "Reason", "SearchError", "WebSearch"]
