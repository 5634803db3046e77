"""Request bodies: read within limits, then checked against a schema."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import voluptuous as vol
from aiohttp import BodyPartReader, web
from aiohttp.http import HttpProcessingError

from ..status import ApiError

MAX_BYTES = 16 * 1024 * 1024
MAX_DEPTH = 32
MAX_FIELDS = 16
READ_TIMEOUT_S = 30


async def read_json(request: web.Request, schema: vol.Schema) -> dict[str, Any]:
    """Return a JSON object."""
    async with _reading(request, "a JSON object"):
        body = json.loads(await request.read())
    level = [body]
    for _ in range(MAX_DEPTH):
        level = [child for value in level for child in _children(value)]
    if level:
        raise ApiError(400, "invalid_body", f"The body is nested more than {MAX_DEPTH} deep")
    return _validate(body, schema)


async def read_form(request: web.Request, schema: vol.Schema) -> dict[str, Any]:
    """Return a multipart form: `file` as bytes, and the rest as text. Nothing touches the disk."""
    form: dict[str, str | bytes] = {}
    async with _reading(request, f"a multipart form of at most {MAX_FIELDS} fields"):
        if request.content_type != "multipart/form-data":
            raise ValueError(request.content_type)
        count = size = 0
        async for part in await request.multipart():
            count += 1
            if count > MAX_FIELDS or not isinstance(part, BodyPartReader):
                raise ValueError(count)
            data = bytearray()
            while chunk := await part.read_chunk(64 * 1024):
                data += chunk
                _check_size(size := size + len(chunk))
            form[part.name or ""] = bytes(data) if part.name == "file" else data.decode()
    return _validate(form, schema)


def printable(text: str) -> str:
    """Blank the unprintable: NUL cuts a C string short, and a lone surrogate is not UTF-8."""
    return "".join(character if character.isprintable() else " " for character in text).strip()


@asynccontextmanager
async def _reading(request: web.Request, expected: str) -> AsyncIterator[None]:
    _check_size(request.content_length or 0)
    try:
        async with asyncio.timeout(READ_TIMEOUT_S):
            yield
    except TimeoutError as err:
        raise ApiError(408, "timeout", f"The body did not arrive in {READ_TIMEOUT_S} s") from err
    # aiohttp's multipart reader also meets a broken form with assertions and runtime errors.
    except (
        ValueError,
        RuntimeError,
        AssertionError,
        HttpProcessingError,
        web.RequestPayloadError,
    ) as err:
        raise ApiError(400, "invalid_body", f"The body must be {expected}") from err


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise web.HTTPRequestEntityTooLarge(MAX_BYTES, size)


def _children(value: Any) -> Any:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def _validate(body: Any, schema: vol.Schema) -> dict[str, Any]:
    try:
        return dict(schema(body))
    except vol.Invalid as err:
        key = ".".join(map(str, err.path)) or "body"
        raise ApiError(400, "invalid_value", f"{key}: {err.msg}") from err
