"""A streamed reply, put back together for a client that wants it whole.

Every reply is streamed from the model. With nothing to send, llama-server b9222 looks for a
hang-up only after a second in which no slot wrote anything, so an abandoned reply would run on.
"""

import json
from collections.abc import AsyncIterable
from typing import Any

from ..status import ApiError

STREAM = {"stream": True, "stream_options": {"include_usage": True}}
_FRAGMENTS = ("content", "reasoning_content", "reasoning", "refusal", "arguments")


async def assemble(lines: AsyncIterable[bytes]) -> tuple[int, dict[str, Any]]:
    """Return the status and the body that the reply would have had without streaming."""
    whole: dict[str, Any] = {}
    choice: dict[str, Any] = {"index": 0}
    message: dict[str, Any] = {"role": "assistant", "content": ""}
    calls: dict[int, dict[str, Any]] = {}
    try:
        async for line in lines:
            field, _, data = line.partition(b":")
            if field != b"data" or data.strip() == b"[DONE]":
                continue
            chunk = json.loads(data)
            if "error" in chunk:
                return _status(chunk["error"]), chunk
            for piece in chunk.pop("choices"):
                delta = piece.pop("delta", {})
                for call in delta.pop("tool_calls", None) or ():
                    _merge(calls.setdefault(call.pop("index"), {}), call)
                _merge(message, delta)
                _merge(choice, piece)
            _merge(whole, chunk)
    except (ValueError, LookupError, TypeError, AttributeError) as err:
        raise ApiError(502, "upstream_error", "The chat server's reply cannot be read") from err
    if "finish_reason" not in choice:
        raise ApiError(502, "upstream_error", "The chat server's reply was cut short")
    if calls:
        message["tool_calls"] = list(calls.values())
    return 200, whole | {"object": "chat.completion", "choices": [choice | {"message": message}]}


def _merge(whole: dict[str, Any], piece: dict[str, Any]) -> None:
    for key, value in piece.items():
        if isinstance(value, dict):
            _merge(whole.setdefault(key, {}), value)
        elif value is not None:
            whole[key] = whole[key] + value if key in _FRAGMENTS and key in whole else value


def _status(error: Any) -> int:
    code = error.get("code") if isinstance(error, dict) else None
    return code if isinstance(code, int) and 400 <= code < 600 else 502
