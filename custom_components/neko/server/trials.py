"""Tries the parts that a server says are ready, once requests to them have failed."""

from collections import Counter
from dataclasses import replace
from typing import Any, Literal

from ..const import LANGUAGE
from ..language.ja.probes import CHAT_PROBE, SPEECH_PROBE
from .client import ModelServer
from .errors import ServerError, ServerFailure
from .status import SILENCE, ServerPart, ServerStatus

type PartName = Literal["chat", "stt", "tts"]

# A trial costs a bare server its prompt cache, so one failed request is not reason enough.
FAILURES_FOR_A_TRIAL = 3
FIRST_TOKEN_S = 20


class Trials:
    """A part that fails its trial is down, and is tried at each poll until it passes."""

    def __init__(self, server: ModelServer) -> None:
        self._server = server
        self._failures = Counter[PartName]()

    def note_failure(self, part: PartName, reason: ServerFailure) -> None:
        """Count a request that failed."""
        if reason is not ServerFailure.OVERFLOW:
            self._failures[part] += 1

    async def async_judge(self, status: ServerStatus, model: str) -> ServerStatus:
        """Return the status, with those that fail marked."""
        changes: dict[str, Any] = {}
        for name, count in list(self._failures.items()):
            part: ServerPart | None = getattr(status, name)
            if part and part.ready and count >= FAILURES_FOR_A_TRIAL:
                if failure := await self._async_try(name, model):
                    changes[name] = replace(part, ready=False, failure=failure)
                else:
                    self._failures[name] = 0
        return replace(status, **changes)

    async def _async_try(self, part: PartName, model: str) -> ServerFailure | None:
        messages = [{"role": "user", "content": CHAT_PROBE}]
        try:
            if part == "stt":
                await self._server.async_transcribe(SILENCE, LANGUAGE, "")
            elif part == "tts":
                await self._server.async_speak(SPEECH_PROBE, None)
            else:
                request = {"model": model, "messages": messages, "max_tokens": 1}
                await self._server.async_chat(request, len, first_token_s=FIRST_TOKEN_S, side=True)
        except ServerError as err:
            return err.reason
        return None
