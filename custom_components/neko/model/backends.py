"""The models that can answer. Each takes a chat request, so the same guards hold for all."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from homeassistant.components import conversation
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN, LOGGER
from ..server.completion import MAX_CHARACTERS, Completion, ToolCall
from ..server.coordinator import ServerCoordinator
from ..server.errors import ServerError, ServerFailure
from ..states import has_feature, is_usable
from ..tools import Caller
from .leaked_calls import parse_arguments
from .prompt import SPEAKERS, WRITE_CALLS, compact
from .writer import find_object

type OnText = Callable[[str], object]


class Backend(Protocol):
    """A model, somewhere."""

    async def async_chat(
        self, request: dict[str, Any], on_text: OnText, first_token_s: float
    ) -> Completion:
        """Answer a request that names no model. Raises `ServerError`."""


@dataclass(frozen=True, slots=True)
class ServerBackend:
    """The server's own model, or another of its routes."""

    coordinator: ServerCoordinator
    route: str | None = None
    side: bool = False

    async def async_chat(
        self, request: dict[str, Any], on_text: OnText, first_token_s: float
    ) -> Completion:
        """Stream the answer."""
        status = self.coordinator.data
        # The engine, like llama-server, would answer for a name that it does not know.
        if self.route and not (status and self.route in status.models):
            raise ServerError(ServerFailure.NO_MODEL)
        try:
            completion = await self.coordinator.server.async_chat(
                {"model": self.route or self.coordinator.model} | request,
                on_text,
                first_token_s=first_token_s,
                side=self.side,
                may_think=bool(self.route),
            )
        except ServerError as err:
            self.coordinator.async_report(err, None if self.route else "chat")
            raise
        if not self.route:
            self.coordinator.async_report_success("chat")
        return completion


def is_fit_agent(hass: HomeAssistant, entity_id: str) -> bool:
    """An agent that controls the home by itself would go around Neko's guards."""
    state, entry = hass.states.get(entity_id), er.async_get(hass).async_get(entity_id)
    return not (
        state is None
        or has_feature(state, conversation.ConversationEntityFeature.CONTROL)
        or (entry and entry.platform == DOMAIN)
    )


@dataclass(frozen=True, slots=True)
class AgentBackend:
    """Another conversation agent. It takes no tools, so it is asked to write its calls as text."""

    hass: HomeAssistant
    entity_id: str
    caller: Caller

    async def async_chat(
        self, request: dict[str, Any], on_text: OnText, first_token_s: float
    ) -> Completion:
        """Put the whole request to it, as a new conversation."""
        if not (is_usable(self.hass, self.entity_id) and is_fit_agent(self.hass, self.entity_id)):
            raise ServerError(ServerFailure.CANNOT_CONNECT)
        system, *earlier, newest = request["messages"]
        tools = compact([tool["function"] for tool in request["tools"]])
        briefing = [system["content"], WRITE_CALLS + tools, *map(_line, earlier)]
        try:
            async with asyncio.timeout(first_token_s):
                result = await conversation.async_converse(
                    self.hass,
                    newest["content"] if newest["role"] == "user" else _line(newest),
                    None,
                    self.caller.context,
                    self.caller.language,
                    self.entity_id,
                    extra_system_prompt="\n".join(briefing),
                )
        except TimeoutError as err:
            raise ServerError(ServerFailure.TIMEOUT) from err
        except Exception as err:  # integrations let their vendors' errors through
            LOGGER.warning("%s failed: %s", self.entity_id, type(err).__name__)
            raise ServerError(ServerFailure.REJECTED) from err
        if result.response.error_code:
            LOGGER.warning("%s failed: %s", self.entity_id, result.response.error_code)
            raise ServerError(ServerFailure.REJECTED)
        text = result.response.speech.get("plain", {}).get("speech", "")[:MAX_CHARACTERS]
        # The reply filter would find the calls of the six tools, but knows no extra one.
        call = find_object(text)
        if any(call.get("name") == tool["function"]["name"] for tool in request["tools"]):
            arguments = compact(parse_arguments(call.get("arguments", {})))
            return Completion({0: ToolCall(call["name"], arguments)}, "tool_calls")
        on_text(text)
        return Completion(finish_reason="stop")


def _line(message: dict[str, Any]) -> str:
    calls = "".join(compact(call["function"]) for call in message.get("tool_calls", ()))
    return f"{SPEAKERS[message['role']]}: {message['content']}{calls}"
