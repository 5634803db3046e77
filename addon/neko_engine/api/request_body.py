"""Request bodies: read within limits, then checked against a schema."""

import asyncio
import json
from collections.abc import Callable
from email.message import Message
from email.parser import BytesHeaderParser
from typing import Any

import voluptuous as vol
from aiohttp import hdrs, web
from aiohttp.http import HttpProcessingError

from ..status import ApiError
from . import request_limits as limits

_CHUNK_BYTES = 64 * 1024


async def read_json(
    request: web.Request, schema: vol.Schema, max_values: int = limits.MAX_JSON_VALUES
) -> dict[str, Any]:
    """Return a JSON object."""
    data = await _read(request, _ValueCounter(max_values).add)
    try:
        return await asyncio.to_thread(lambda: _validate(_parse_json(data), schema))
    except (ValueError, RecursionError) as err:
        raise _invalid("must be a JSON object in UTF-8") from err


async def read_form(request: web.Request, schema: vol.Schema) -> dict[str, Any]:
    """Return a multipart form: `file` as bytes, and the rest as text. Nothing touches the disk."""
    try:
        boundary = _boundary(request)
        data = await _read(request)
        return await asyncio.to_thread(lambda: _validate(_parse_form(data, boundary), schema))
    except ValueError as err:
        expected = f"a multipart form of at most {limits.MAX_FORM_FIELDS} fields"
        raise _invalid(f"must be {expected}") from err


def printable(text: str) -> str:
    """Blank the unprintable: NUL cuts a C string short, and a lone surrogate is not UTF-8."""
    return "".join(character if character.isprintable() else " " for character in text).strip()


class _ValueCounter:
    """Counts JSON's values as they arrive. Once parsed, 15 MB of `[],` would take 400 MB."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._values = self._quotes = 0
        self._backslash = b""

    def add(self, chunk: bytes) -> None:
        """Take the next piece of the body, and refuse it if there are now too many."""
        chunk = (self._backslash + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._backslash = b"\\" if chunk.endswith(b"\\") else b""
        pieces = chunk.split(b'"')
        outside_strings = b"".join(pieces[self._quotes % 2 :: 2])
        self._quotes += len(pieces) - 1
        self._values += sum(map(outside_strings.count, b",[{"))
        # A value and its key have four quotes at most.
        if max(self._values, self._quotes // 4) > self._most:
            raise _invalid(f"holds more than {self._most} values")


async def _read(request: web.Request, inspect: Callable[[bytes], None] | None = None) -> bytearray:
    if request.headers.get(hdrs.CONTENT_ENCODING, "identity").lower() != "identity":
        raise _invalid("must not be compressed")
    _check_size(request.content_length or 0)
    data = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_TIMEOUT_S):
            async for chunk in request.content.iter_chunked(_CHUNK_BYTES):
                _check_size(len(data) + len(chunk))
                if inspect:
                    inspect(chunk)
                data += chunk
    except TimeoutError as err:
        message = f"The body did not arrive in {limits.BODY_TIMEOUT_S} s"
        raise ApiError(408, "timeout", message) from err
    except (HttpProcessingError, web.RequestPayloadError) as err:
        raise _invalid("cannot be read") from err
    return data


def _check_size(size: int) -> None:
    if size > limits.MAX_BYTES:
        raise web.HTTPRequestEntityTooLarge(limits.MAX_BYTES, size)


def _parse_json(data: bytearray) -> Any:
    # Given bytes, `json` would also take UTF-16, in which the values were not rightly counted.
    body = json.loads(data.decode("utf-8-sig", "surrogatepass"), parse_int=_integer)
    if isinstance(body, dict) and len(body) > limits.MAX_JSON_FIELDS:
        raise _invalid(f"has more than {limits.MAX_JSON_FIELDS} fields")
    level = [body]
    for _ in range(limits.MAX_JSON_DEPTH):
        level = [child for value in level for child in _children(value)]
    if level:
        raise _invalid(f"is nested more than {limits.MAX_JSON_DEPTH} deep")
    return body


def _integer(digits: str) -> int:
    """The time that `int` takes grows with the square of the length."""
    if len(digits) > limits.MAX_JSON_DIGITS:
        raise _invalid(f"has a number of more than {limits.MAX_JSON_DIGITS} digits")
    return int(digits)


def _children(value: Any) -> Any:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def _boundary(request: web.Request) -> bytes:
    headers = Message()
    headers[hdrs.CONTENT_TYPE] = request.headers.get(hdrs.CONTENT_TYPE, "")
    if request.content_type != "multipart/form-data" or not (boundary := headers.get_boundary()):
        raise ValueError("no boundary")
    return boundary.encode()


def _parse_form(data: bytearray, boundary: bytes) -> dict[str, str | bytes]:
    """Not aiohttp's reader, which takes 14 s over 15 MB of short lines before a boundary."""
    _, *parts, end = (b"\r\n" + data).split(b"\r\n--" + boundary, limits.MAX_FORM_FIELDS + 1)
    if not end.startswith(b"--"):
        raise ValueError("cut short, or too many fields")
    form: dict[str, str | bytes] = {}
    for part in parts:
        blank_line = part.index(b"\r\n\r\n", 0, limits.MAX_FORM_HEADER_BYTES)
        headers = BytesHeaderParser().parsebytes(part[:blank_line].lstrip())
        name = str(headers.get_param("name", "", hdrs.CONTENT_DISPOSITION))
        value = part[blank_line + 4 :]
        form[name] = value if name == "file" else value.decode()
    return form


def _validate(body: Any, schema: vol.Schema) -> dict[str, Any]:
    try:
        return dict(schema(body))
    except vol.Invalid as err:
        key = ".".join(map(str, err.path)) or "body"
        raise ApiError(400, "invalid_value", f"{key}: {err.msg}") from err


def _invalid(complaint: str) -> ApiError:
    return ApiError(400, "invalid_body", f"The body {complaint}")
