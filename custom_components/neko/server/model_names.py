"""Compares a model's name with what a server has."""

from collections.abc import Sequence

from ..addresses import as_one_word
from ..language.ja.probes import CHAT_PROBE
from .client import ModelServer
from .errors import ServerError, ServerFailure


def listed_name(typed: str, names: Sequence[str]) -> str | None:
    """Return the server's spelling of a name, if it lists it. Ollama lists `a` as `a:latest`."""
    if typed in names:
        return typed
    plain = _plain(typed)
    return next((name for name in names if plain in (_plain(name), _plain(name, ":latest"))), None)


async def async_refuses(server: ModelServer, model: str, timeout_s: float) -> bool:
    """Return whether it refuses a name that it does not list. llama-server answers to any."""
    probe = {"model": model, "messages": [{"role": "user", "content": CHAT_PROBE}], "max_tokens": 1}
    try:
        await server.async_chat(probe, len, first_token_s=timeout_s)
    except ServerError as err:
        if err.reason in (ServerFailure.NO_MODEL, ServerFailure.REJECTED):
            return True
        raise
    return False


def _plain(name: str, suffix: str = "") -> str:
    return as_one_word(name).casefold().removesuffix(suffix)
