"""Transcription by a chat model that takes audio."""

import base64

from .. import audio
from ..chat.server import ChatServer, Lane
from ..status import ApiError, State, Status
from .hint import SEPARATOR, first_words

# A Pi takes seconds to read this much, once for each new hint.
MAX_HINT_CHARACTERS = 100
_LANGUAGES = {
    "de": "German",
    "en": "English",
    "es": "Spanish",
    "fr": "French",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "pt": "Portuguese",
    "zh": "Chinese",
}


class Gemma:
    """Listens through the chat server, and so has nothing of its own to load."""

    backend = "gemma"
    may_echo = True

    def __init__(self, chat: ChatServer, chosen: bool) -> None:
        self._chat = chat
        self._chosen = chosen

    @property
    def status(self) -> Status:
        """The chat server's, unless its model takes no audio."""
        chat = self._chat
        if chat.connection and not chat.connection.accepts_audio:
            return Status(State.MISSING, "the chat model cannot hear")
        if chat.status.state is State.MISSING:
            return Status(State.MISSING, "the chat model is not ready")
        return chat.status

    def is_available(self) -> bool:
        """Whether it hears. Voices leave the house only if `stt.backend` says so."""
        return self.status.state is State.READY and (self._chosen or self._chat.local)

    async def run(self) -> None:
        """Do nothing: the chat server runs by itself."""

    async def transcribe(self, speech: audio.Samples, language: str, hint: list[str]) -> list[str]:
        """Return what was said."""
        wav = base64.b64encode(audio.to_wav(speech, audio.HEARING_RATE)).decode()
        # Gemma wants the audio last, which also leaves the instruction in the cache.
        content = [
            {"type": "text", "text": _instruction(language, hint)},
            {"type": "input_audio", "input_audio": {"data": wav, "format": "wav"}},
        ]
        request = {
            "messages": [{"role": "user", "content": content}],
            "temperature": 0,
            # Enough for the fastest talker, and an end to a model that loops.
            "max_tokens": 16 + 10 * len(speech) // audio.HEARING_RATE,
        }
        status, reply = await self._chat.complete(request, Lane.HEARING)
        try:
            text = " ".join(reply["choices"][0]["message"]["content"].split())
        except (LookupError, TypeError, AttributeError) as err:
            message = f"The chat server gave no transcript (status {status})"
            raise ApiError(502, "upstream_error", message) from err
        return [text] if text else []


def _instruction(language: str, hint: list[str]) -> str:
    name = _LANGUAGES.get(language, f"the language with the ISO 639 code '{language}'")
    # Word for word as Google's model card gives it.
    instruction = (
        f"Transcribe the following speech segment in {name} into {name} text.\n\n"
        "Follow these specific instructions for formatting the answer:\n"
        "* Only output the transcription, with no newlines.\n"
        "* When transcribing numbers, write the digits, i.e. write 1.7 and not one point seven,"
        " and write 3 instead of three."
    )
    names = SEPARATOR.join(first_words(hint, MAX_HINT_CHARACTERS))
    return f"{instruction}\n* Names that may occur in the speech: {names}" if names else instruction
