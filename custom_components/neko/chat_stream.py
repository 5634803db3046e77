"""Streams a turn into Home Assistant's chat log, which feeds speech and Assist's debug view."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager

from homeassistant.components import conversation
from homeassistant.helpers import llm

from .language.base import Language
from .types.calls import Call
from .types.results import Result

type _Delta = conversation.AssistantContentDeltaDict | conversation.ToolResultContentDeltaDict


class ChatStream:
    """Takes what a turn says and does."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._deltas = asyncio.Queue[_Delta | None]()
        self._deltas.put_nowait({"role": "assistant"})

    def say(self, sentence: str) -> None:
        """Add to the assistant's message."""
        self._deltas.put_nowait({"content": sentence})

    def show(self, call: Call, result: Result) -> None:
        """Add a call that the executor has run. Words to be forgotten stay out of the log."""
        arguments = {} if result.private else dict(call.arguments)
        speech = "" if result.private else self._language.render(*result.facts, vary=False)
        tool = llm.ToolInput(call.tool, arguments, external=True)
        told = llm.ToolResult(
            {"status": result.status.value, "speech": speech}, not result.status.ok
        )
        self._deltas.put_nowait({"tool_calls": [tool]})
        self._deltas.put_nowait(
            {"role": "tool_result", "tool_call_id": tool.id, "tool_name": call.tool, "result": told}
        )
        self._deltas.put_nowait({"role": "assistant"})

    @asynccontextmanager
    async def async_into(self, log: conversation.ChatLog, agent_id: str) -> AsyncGenerator[None]:
        """Pass it all on as it comes, for the length of the block."""

        async def deltas() -> AsyncGenerator[_Delta]:
            while (delta := await self._deltas.get()) is not None:
                yield delta

        async def feed() -> None:
            async for _ in log.async_add_delta_content_stream(agent_id, deltas()):
                pass

        task = log.hass.async_create_task(feed(), "neko chat log")
        try:
            yield
            self._deltas.put_nowait(None)
            await task
        finally:
            task.cancel()
