"""Puts a streamed chat completion together."""

import json
from dataclasses import dataclass, field
from typing import Any

from .errors import ServerError, ServerFailure

MAX_CALLS = 16
MAX_CHARACTERS = 32768  # for a server that ignores `max_tokens`


@dataclass(slots=True)
class ToolCall:
    """A call as the model wrote it."""

    name: str = ""
    arguments: str = ""  # JSON, if all went well


@dataclass(slots=True)
class Completion:
    """One round's answer, apart from its text."""

    calls: dict[Any, ToolCall] = field(default_factory=dict)
    finish_reason: str | None = None
    timings: dict[str, Any] = field(default_factory=dict)  # llama-server's
    _size: int = 0

    @property
    def truncated(self) -> bool:
        """Whether the model was cut off."""
        return self.finish_reason == "length"

    def add(self, chunk: Any) -> str:
        """Take in one event of the stream, and return the text in it."""
        self.timings = dict(chunk.get("timings") or self.timings)
        if not chunk["choices"]:
            return ""
        choice = chunk["choices"][0]
        self.finish_reason = choice.get("finish_reason") or self.finish_reason
        delta = choice.get("delta") or {}
        for part in delta.get("tool_calls") or ():
            call = self.calls.setdefault(part.get("index", part.get("id")), ToolCall())
            function = part.get("function") or {}
            arguments = function.get("arguments") or ""
            call.name += function.get("name") or ""
            call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)
            self._size += len(arguments) + 1
        text = str(delta.get("content") or "")
        self._size += len(text)
        if self._size > MAX_CHARACTERS or len(self.calls) > MAX_CALLS:
            raise ServerError(ServerFailure.OVERFLOW)
        return text
