"""The parts, put together."""

import asyncio
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .chat.local import LocalChat
from .chat.remote import RemoteChat
from .chat.server import ChatServer, NoChat
from .embeddings.semantic_search import SemanticSearch
from .readings import Readings
from .routing.route import Route
from .self_description import Result, of_checks, of_engine
from .settings import ChatSettings, Settings
from .stt.speech_to_text import SpeechToText
from .tts.text_to_speech import TextToSpeech

NAME = "neko-engine"
VERSION = version(NAME)


class Engine:
    """Every model that Neko uses."""

    def __init__(self, settings: Settings, models_dir: Path) -> None:
        self._settings = settings
        self.checks: list[Result] = []  # the add-on's, at its start
        self.chat = _chat_server(settings.chat, models_dir, settings.stt.backend == "gemma")
        self.stt = SpeechToText(settings.stt, self.chat, models_dir)
        self.tts = TextToSpeech(settings.tts)
        self.semantic_search = SemanticSearch(settings.embeddings, models_dir)
        self.readings = Readings()
        self.routes = {
            name: Route(name, [each for each in settings.routes if each.name == name])
            for name in dict.fromkeys(each.name for each in settings.routes)
        }
        self._parts: dict[
            str, ChatServer | SpeechToText | TextToSpeech | SemanticSearch | Readings
        ] = {
            "chat": self.chat,
            "stt": self.stt,
            "tts": self.tts,
            "embeddings": self.semantic_search,
            "readings": self.readings,
        }

    async def run(self) -> None:
        """Get every part ready, side by side, and keep them so until cancelled."""
        async with asyncio.TaskGroup() as tasks:
            for part in (*self._parts.values(), *self.routes.values()):
                tasks.create_task(part.run())
            await asyncio.Future()

    def health(self) -> dict[str, Any]:
        """Say what is ready, what is not, and why."""
        parts = {name: part.health() for name, part in self._parts.items()}
        routes = {name: route.health() for name, route in self.routes.items()}
        return {"service": NAME, "version": VERSION, "parts": parts, "routes": routes}

    async def report(self) -> dict[str, Any]:
        """Describe this engine for a bug report, with no secret, name or speech."""
        described = await asyncio.to_thread(of_engine, self._settings, self.health())
        return described | of_checks(self.checks)


def _chat_server(settings: ChatSettings, models_dir: Path, listens: bool) -> ChatServer:
    if not settings.enabled:
        return NoChat()
    if settings.url:
        return RemoteChat(settings.url, settings.api_key, settings.model)
    return LocalChat(settings, models_dir, listens)
