"""What the model does between turns: it summarises, and reads the next prompt's start."""

from itertools import takewhile
from typing import Any

from ..agent.session import Thread
from ..const import LOGGER
from ..server.coordinator import ServerCoordinator
from ..server.errors import ServerError
from . import prompt
from .writer import Writer

TIMEOUT_S = 180
MAX_SUMMARY_LENGTH = 200


class Upkeep:
    """Keeps the server's cache warm."""

    def __init__(self, coordinator: ServerCoordinator) -> None:
        self._coordinator = coordinator
        self._warmed: dict[str, Any] | None = None

    def is_warm(self, prefix: prompt.Prefix) -> bool:
        """Return whether the server should still hold this prefix."""
        return self._warmed is not None and self._warmed["messages"][0]["content"] == prefix.system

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
        self._warmed = None

    async def async_run(self, prefix: prompt.Prefix, thread: Thread, *, again: bool) -> None:
        """Do what is due. `again` says that other requests have used the cache since."""
        try:
            if thread.unsummarised:
                await self._async_summarise(thread)
            newest = [{"role": "user", "content": ""}]
            request = prompt.request(prefix, thread, newest, max_tokens=1)
            request["model"] = self._coordinator.model
            if again or request != self._warmed:
                await self._coordinator.server.async_chat(request, len, first_token_s=TIMEOUT_S)
                self._warmed = request
        except ServerError as err:
            LOGGER.debug("Could not warm the model: %s %s", err.reason, err.detail)

    async def _async_summarise(self, thread: Thread) -> None:
        exchanges = thread.unsummarised
        try:
            summary = await Writer(self._coordinator).async_words(
                prompt.summary_task(thread.summary, exchanges), prompt.MAX_SUMMARY_TOKENS
            )
        except ServerError as err:
            LOGGER.debug("Could not summarise: %s %s", err.reason, err.detail)
            return
        if thread.unsummarised is exchanges:
            thread.summary, thread.unsummarised = summary[:MAX_SUMMARY_LENGTH] or thread.summary, []
