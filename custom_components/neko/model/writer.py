"""Has the model write something outside the conversation, whose cache this spares."""

from typing import Any

from ..server.coordinator import ServerCoordinator
from .leaked_calls import parse_arguments
from .stream_filter import ReplyFilter

FIRST_TOKEN_S = 90

type Content = str | list[dict[str, Any]]


class Writer:
    """Every method raises `ServerError`."""

    def __init__(self, coordinator: ServerCoordinator) -> None:
        self._coordinator = coordinator

    async def async_raw(self, content: Content, max_tokens: int = 64, **more: Any) -> str:
        """Return the model's text as it came."""
        pieces: list[str] = []
        request = {
            "model": self._coordinator.model,
            "messages": [{"role": "user", "content": content}],
            "max_tokens": max_tokens,
        }
        await self._coordinator.server.async_chat(
            request | more, pieces.append, first_token_s=FIRST_TOKEN_S, side=True
        )
        return "".join(pieces)

    async def async_words(self, content: Content, max_tokens: int) -> str:
        """Return only the words of it."""
        return "".join(sentences_of(await self.async_raw(content, max_tokens))).strip()

    async def async_fields(
        self, content: str, max_tokens: int, fields: dict[str, dict[str, Any]]
    ) -> dict[str, str]:
        """Return the text fields of a JSON object, or none if the model did not write one."""
        schema = {
            "type": "object",
            "properties": {name: {"type": "string"} | each for name, each in fields.items()},
            "required": list(fields),
            "additionalProperties": False,
        }
        form = {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}
        text = await self.async_raw(content, max_tokens, response_format=form)
        return {
            name: value
            for name, value in find_object(text).items()
            if name in fields
            and isinstance(value, str)
            and value in fields[name].get("enum", [value])
        }


def find_object(text: str) -> dict[str, Any]:
    """Return the one JSON object in a reply, whatever is around it, or an empty one."""
    return parse_arguments(text[text.find("{") : text.rfind("}") + 1]) or {}


def sentences_of(text: str) -> list[str]:
    """Return what may be spoken of a whole reply."""
    reply = ReplyFilter()
    return reply.feed(text) + reply.finish()
