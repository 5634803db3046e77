"""Finds out what a server offers."""

from collections.abc import Awaitable
from dataclasses import dataclass, field
from typing import Any

from ..language.ja.probes import SPEECH_PROBE
from .client import ModelServer
from .errors import ServerError, ServerFailure, translate_errors
from .wav import Format, Sound

SILENCE = Sound(Format(16000), bytes(8000))
_ABSENT = (
    *(ServerFailure.NOT_API, ServerFailure.NO_MODEL, ServerFailure.REJECTED),
    ServerFailure.INTERNAL_ERROR,  # llama-server's answer to audio, if its model has no ears
)


@dataclass(frozen=True, slots=True)
class ServerPart:
    """Chat, speech in, speech out or embeddings."""

    ready: bool = True
    expected: bool = False  # starting or downloading
    percent: float | None = None
    instance: str | None = None  # changes when the model's server restarts, and so loses its cache
    fallback: bool = False
    credit: str | None = None
    local: bool = True  # false if the engine passes requests out of the house
    failure: ServerFailure | None = None  # how it failed a trial, though it was said to be ready


@dataclass(frozen=True, slots=True)
class ServerStatus:
    """The server at one moment. A part that it does not offer is `None`."""

    is_engine: bool
    models: tuple[str, ...]
    chat: ServerPart
    stt: ServerPart | None = None
    tts: ServerPart | None = None
    voices: dict[str, str] = field(default_factory=dict)  # name by id
    default_voice: str | None = None
    embeddings: ServerPart | None = None
    routes: dict[str, ServerPart] = field(
        default_factory=dict
    )  # the engine's other models, by name
    readings: ServerPart | None = None  # its dictionary of pronunciations
    speed: float = 1  # of its speech, unless another is asked for
    refused_model: str | None = None  # the one in the options, if the server does not have it

    @property
    def default_model(self) -> str:
        """Return Gemma if it is there, and never a route. A lone model ignores the name."""
        own = [model for model in self.models if model not in self.routes]
        return next((model for model in own if "gemma" in model.lower()), [*own, "default"][0])


async def async_fetch_status(server: ModelServer) -> ServerStatus:
    """Ask the server. This costs it no work, so a bare server's speech is not looked for."""
    listing = await _unless_absent(server.async_get("/v1/models"))
    try:
        health = await server.async_get("/health")
    except ServerError:
        health = None  # only the engine is bound to have it
    with translate_errors():
        ids = [str(model["id"]) for model in listing["data"] or ()] if listing else []
        models = tuple(model for model in ids if "embed" not in model.lower())
        if not isinstance(health, dict) or health.get("service") != "neko-engine":
            return ServerStatus(False, models, ServerPart())
        chat, stt, tts = (_part(health["parts"][name]) for name in ("chat", "stt", "tts"))
        voices = await server.async_get("/v1/audio/voices") if tts.ready else {}
        names = {str(voice["id"]): str(voice["name"]) for voice in voices.get("voices", ())}
        index = health["parts"].get("embeddings")
        embeddings = _part(index) if index and index["backend"] != "none" else None
        routes = {str(name): _part(route) for name, route in health.get("routes", {}).items()}
        default = voices.get("default")
        readings = _part(each) if (each := health["parts"].get("readings")) else None
        speed = float(voices.get("speed", 1))
        return ServerStatus(
            True, models, chat, stt, tts, names, default, embeddings, routes, readings, speed
        )


async def async_probe_speech(server: ModelServer) -> tuple[ServerPart | None, ServerPart | None]:
    """Try a bare server's speech in and speech out."""
    heard = await _unless_absent(server.async_transcribe(SILENCE, "ja", ""))
    spoken = await _unless_absent(server.async_speak(SPEECH_PROBE, None))
    return None if heard is None else ServerPart(), None if spoken is None else ServerPart()


async def _unless_absent[T](request: Awaitable[T]) -> T | None:
    try:
        return await request
    except ServerError as err:
        if err.reason in _ABSENT:
            return None
        raise


def _part(fields: dict[str, Any]) -> ServerPart:
    return ServerPart(
        ready=fields["state"] in ("ready", "idle"),  # an idle model loads when it is asked
        expected=fields["state"] in ("starting", "downloading"),
        percent=fields.get("percent"),
        instance=fields.get("instance"),
        fallback=bool(fields.get("fallback")),
        credit=fields.get("credit"),
        local=bool(fields.get("local", True)),
    )
