"""Tries the parts that a server says are ready, once requests to them have failed."""

from collections import Counter
from dataclasses import replace
from time import monotonic
from typing import Any, Literal

from ..const import LANGUAGE
from ..language.ja.probes import CHAT_PROBE, SPEECH_PROBE
from .client import ModelServer
from .errors import ServerError, ServerFailure
from .status import SILENCE, ServerPart, ServerStatus

type PartName = Literal["chat", "stt", "tts"]

# A trial costs a bare server its prompt cache, so one failed request is not reason enough.
FAILURES_FOR_A_TRIAL = 3
FIRST_TOKEN_S = 60  # a model may have to be loaded first
# Asking a model that is slow or over its limit takes money, quota, or the next turn's place.
_COSTLY = (ServerFailure.TIMEOUT, ServerFailure.RATE_LIMITED)
COSTLY_RETRY_S = 600


class Trials:
    """A part that fails its trial is down, until it passes one or answers a request."""

    def __init__(self, server: ModelServer) -> None:
        self._server = server
        self._failures = Counter[PartName]()  # in a row
        self._down: dict[PartName, ServerFailure] = {}
        self._chat_rests_until = 0.0

    def note_failure(self, part: PartName, reason: ServerFailure) -> None:
        """Count a request that failed."""
        if reason is not ServerFailure.OVERFLOW:
            self._failures[part] += 1

    def note_success(self, part: PartName) -> bool:
        """Start counting again, and return whether it was thought to be down."""
        del self._failures[part]
        return self._down.pop(part, None) is not None

    def note_outage(self) -> None:
        """Forget the failures that it explains, so that no trial holds up the server's return."""
        self._failures = Counter({part: self._failures[part] for part in self._down})

    async def async_judge(self, status: ServerStatus, model: str) -> ServerStatus:
        """Return the status, with those that fail marked."""
        changes: dict[str, Any] = {}
        for name in list(self._failures):
            part: ServerPart | None = getattr(status, name)
            if not (part and part.ready) or (name == "chat" and model == status.refused_model):
                if name not in self._down:  # the server itself says why they failed
                    del self._failures[name]
                continue
            if self._is_due(name):
                await self._async_try(name, model)
            if failure := self._down.get(name):
                changes[name] = replace(part, ready=False, failure=failure)
        return replace(status, **changes)

    def _is_due(self, part: PartName) -> bool:
        """Speech never rests, as only a trial can bring back an entity that is unavailable."""
        if part == "chat" and self._down.get(part) in _COSTLY:
            return monotonic() >= self._chat_rests_until
        return self._failures[part] >= FAILURES_FOR_A_TRIAL

    async def _async_try(self, part: PartName, model: str) -> None:
        messages = [{"role": "user", "content": CHAT_PROBE}]
        try:
            if part == "stt":
                await self._server.async_transcribe(SILENCE, LANGUAGE, "")
            elif part == "tts":
                await self._server.async_speak(SPEECH_PROBE, None)
            else:
                self._chat_rests_until = monotonic() + COSTLY_RETRY_S
                request = {"model": model, "messages": messages, "max_tokens": 1}
                await self._server.async_chat(request, len, first_token_s=FIRST_TOKEN_S, side=True)
        except ServerError as err:
            if self._failures[part] >= FAILURES_FOR_A_TRIAL:  # else it answered a turn meanwhile
                self._down[part] = err.reason
        else:
            self.note_success(part)
