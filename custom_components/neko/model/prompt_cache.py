"""What the model does between turns: it summarises, and reads the next prompt's start."""

from itertools import takewhile
from typing import Any

from ..const import LOGGER
from ..server.coordinator import ServerCoordinator
from ..server.errors import ServerError
from . import prompt
from .history import History
from .writer import Writer

TIMEOUT_S = 180
MAX_SUMMARY_LENGTH = 200


class PromptCache:
    """Keeps the server's cache warm."""

    def __init__(self, coordinator: ServerCoordinator) -> None:
        self._coordinator = coordinator
        self._warmed: dict[str, Any] | None = None
        self._profile: tuple[str, ...] = ()

    def is_warm(self, prefix: prompt.Prefix) -> bool:
        """Return whether the server should still hold this prefix."""
        if self._warmed is None or self._warmed["messages"][0]["content"] != prefix.system:
            return False
        return prefix.profile in ((), self._profile)

    def reading_time_s(self, request: dict[str, Any]) -> float:
        """Estimate how long a Pi takes over the part of a request that has not been warmed."""
        warmed = self._warmed or {"messages": [], "tools": None}
        pairs = zip(request["messages"], warmed["messages"], strict=False)
        known = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        unread = [message["content"] for message in request["messages"][known:]]
        if not known or request["tools"] != warmed["tools"]:
            unread = [request["tools"], *(message["content"] for message in request["messages"])]
        return prompt.reading_time_s(unread)

    def go_cold(self) -> None:
        """Note that the server has lost its cache."""
        self._warmed, self._profile = None, ()

    async def async_warm(self, prefix: prompt.Prefix, history: History, *, again: bool) -> None:
        """Do what is due. `again` says that other requests have used the cache since."""
        try:
            if history.unsummarised:
                await self._async_summarise(history)
            newest = [{"role": "user", "content": ""}]
            request = prompt.request(prefix, history, newest, max_tokens=1)
            request["model"] = self._coordinator.model
            if again or request != self._warmed:
                await self._coordinator.server.async_chat(request, len, first_token_s=TIMEOUT_S)
                self._warmed, self._profile = request, prefix.profile
        except ServerError as err:
            LOGGER.debug("Could not warm the model: %s %s", err.reason, err.detail)

    async def _async_summarise(self, history: History) -> None:
        exchanges = history.unsummarised
        try:
            summary = await Writer(self._coordinator).async_words(
                prompt.summary_task(history.summary, exchanges), prompt.MAX_SUMMARY_TOKENS
            )
        except ServerError as err:
            LOGGER.debug("Could not summarise: %s %s", err.reason, err.detail)
            return
        if history.unsummarised is exchanges:
            history.summary, history.unsummarised = (
                summary[:MAX_SUMMARY_LENGTH] or history.summary,
                [],
            )
