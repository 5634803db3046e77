"""Checks what was typed into the forms, against the real thing."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

import aiohttp
from homeassistant.const import CONF_API_KEY, CONF_URL
from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession

from .addresses import (
    BrokenFingerprintError,
    ServerAddress,
    as_one_word,
    clean_server_key,
    clean_server_url,
)
from .const import PIN_LENGTHS
from .error_log import log_fault
from .language.ja.probes import CHAT_PROBE
from .model.functions import FUNCTIONS
from .server.client import ModelServer
from .server.errors import ServerError, ServerFailure
from .server.model_names import async_refuses, listed_name
from .server.status import async_fetch_status

# Ollama loads the model for its first request.
PROBE_TIMEOUT_S = 60
MAX_MODEL_LENGTH = 300
MAX_MODELS_NAMED = 10
# What a form shows for a stored secret, and sends back if it is left alone.
KEPT = "••••••••"


class FormError(Exception):
    """An error to show on a form."""

    def __init__(self, key: str, field: str = "base", detail: str = "") -> None:
        super().__init__(key)
        self.errors = {field: key}
        self.detail = detail


@contextmanager
def shown_on_form(what: str) -> Iterator[None]:
    """Turn an error that nobody expected into a log line, and an error on the form."""
    try:
        yield
    except FormError:
        raise
    except Exception as err:
        log_fault(f"{what} failed", err)
        raise FormError("unknown") from err


def clean_pin(text: str, field: str) -> str:
    """Return the digits of a PIN as it was typed."""
    digits = as_one_word(text)
    if not (digits.isascii() and digits.isdigit() and len(digits) in PIN_LENGTHS):
        raise FormError("invalid_pin", field)
    return digits


def is_same_server(typed: str, url: str) -> bool:
    """Return whether an address as it was typed is that of this server."""
    try:
        return ServerAddress.parse(clean_server_url(typed)).is_same_server(ServerAddress.parse(url))
    except ValueError:
        return False


async def _async_knock(hass: HomeAssistant, url: str) -> None:
    """Ask without the key, in case this is a private port that was typed as a plain one."""
    try:
        await ModelServer(async_get_clientsession(hass), url, None).async_get("/health")
    except ServerError as err:
        if isinstance(err.__cause__, aiohttp.ClientConnectionError):
            raise


async def async_check_server(
    hass: HomeAssistant, user_input: dict[str, Any], model: str | None = None
) -> dict[str, Any]:
    """Return the entry's data for a server that can chat with tools."""
    try:
        data = {CONF_URL: clean_server_url(user_input[CONF_URL])}
    except BrokenFingerprintError as err:
        raise FormError("broken_fingerprint", CONF_URL) from err
    except ValueError as err:
        raise FormError("invalid_url", CONF_URL) from err
    try:
        key = clean_server_key(user_input.get(CONF_API_KEY) or "")
    except ValueError as err:
        raise FormError("invalid_key", CONF_API_KEY) from err
    server = ModelServer(async_get_clientsession(hass), data[CONF_URL], key)
    try:
        if key and server.url.startswith("http:"):
            await _async_knock(hass, server.url)
        status = await async_fetch_status(server)
        # The engine is known to do tools, and is of use while its model is downloading.
        if not status.is_engine:
            known = model and (not status.models or listed_name(model, status.models))
            probe = {
                "model": model if known else status.default_model,
                "messages": [{"role": "user", "content": CHAT_PROBE}],
                "tools": [FUNCTIONS["observe"].declaration],
                "max_tokens": 1,
            }
            await server.async_chat(probe, len, first_token_s=PROBE_TIMEOUT_S)
    except ServerError as err:
        quoted = err.reason in (ServerFailure.REJECTED, ServerFailure.INTERNAL_ERROR)
        raise FormError(err.reason, detail=_as_text(err.detail) if quoted else "") from err
    return data | ({CONF_API_KEY: key} if key else {})


async def async_check_model(server: ModelServer, typed: str, field: str, *, only: bool) -> str:
    """Return a model's name as the server spells it.

    The `only` model that is asked for may go by any name to which the server answers. A second
    one must be listed, or a server that ignores names would answer for it with the first.
    """
    try:
        status = await async_fetch_status(server)
        if name := listed_name(typed, status.models):
            return name
        name = as_one_word(typed)
        if only and 0 < len(name) <= MAX_MODEL_LENGTH:
            if status.is_engine and not status.chat.ready:  # it lists its models once they load
                return name
            may_answer = not status.is_engine and len(status.models) <= 1
            if may_answer and not await async_refuses(server, name, PROBE_TIMEOUT_S):
                return name
    except ServerError as err:
        raise FormError("model_unchecked", field) from err
    if not status.models:
        raise FormError("no_models_listed", field)
    raise FormError("unknown_model", field, _nearest(name, status.models))


def _nearest(typed: str, names: Sequence[str]) -> str:
    nearest = get_close_matches(typed[:MAX_MODEL_LENGTH], names, MAX_MODELS_NAMED, cutoff=0)
    more = ["…"] if len(names) > len(nearest) else []
    return ", ".join([*(_as_text(name[:MAX_MODEL_LENGTH]) for name in nearest), *more])


def _as_text(servers_words: str) -> str:
    """Return them without markup, since a form is Markdown."""
    return re.sub(r"[^\w .,:'/=@+-]", " ", servers_words)
