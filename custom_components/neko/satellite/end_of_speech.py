"""Finds the end of an utterance, by recognising it at each pause."""

import asyncio
from collections.abc import AsyncIterable, Callable, Coroutine, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..language.ja.reflex.completeness import Completeness
from ..server.wav import Format, Sound
from .voice_activity import FRAME_BYTES, ONSET, VoiceActivity

FORMAT = Format(16000)
# In frames of 10 ms.
GUESS_AFTER = 15
# The pause that ends each sort of utterance. A second clause may begin half a second late.
END_AFTER = {
    Completeness.COMPLETE: 65,
    Completeness.SENTENCE: 100,
    Completeness.UNCLEAR: 100,
    Completeness.UNFINISHED: 250,
}
LONGEST_PAUSE = END_AFTER[Completeness.UNFINISHED]
VAD_LAG = 80
GIVE_UP_AFTER = 1500
LONGEST = 3000  # all that Whisper and Gemma can hear at once
STALL_TIMEOUT_S = 10
LONE_WORD = 7  # characters


@dataclass(slots=True)
class Recognised:
    """The hypotheses for an interjection, whose sound comes again if it starts a turn."""

    pcm: bytes = b""
    texts: Sequence[str] = ()

    def beside(self, text: str) -> tuple[str, ...]:
        """Return the best, with the rest if it is a lone word, which has no context to go by."""
        return (text, *self.texts) if len(text) <= LONE_WORD else (text,)

    def of(self, sound: Sound) -> Sequence[str]:
        """Return them if this is the same sound, though it may be cut a little differently."""
        shorter, longer = sorted((self.pcm, sound.pcm), key=len)
        same = len(longer) - len(shorter) <= GUESS_AFTER * FRAME_BYTES
        return self.texts if same and longer.startswith(shorter) else ()


@dataclass(frozen=True, slots=True)
class OwnSatellite:
    """What Neko's satellite adds to its audio."""

    entity_id: str
    is_held: Callable[[], bool]
    leave_the_end: Callable[[], None]  # tells it not to stop at a second's pause
    voiced: bytearray = field(default_factory=bytearray)  # its verdict on each frame
    overheard: bool = False  # only its words can show that this speech is for the cat
    known: Recognised = field(default_factory=Recognised)  # from before this turn
    latest: Recognised = field(default_factory=Recognised)


# Set for the length of a turn on Neko's satellite, since Assist hands a recogniser only audio.
OWN_SATELLITE: ContextVar[OwnSatellite | None] = ContextVar("own_satellite", default=None)


class Transcript(NamedTuple):
    """The words so far."""

    text: str
    completeness: Completeness = Completeness.UNCLEAR


type Recognise = Callable[[Sound], Coroutine[Any, Any, Transcript]]


class UtteranceListener:
    """Hears one utterance."""

    def __init__(self, recognise: Recognise, satellite: OwnSatellite | None) -> None:
        self._recognise = recognise
        self._satellite = satellite
        self._voice = VoiceActivity(satellite.voiced if satellite else None)
        self._audio = bytearray()
        self._guess: asyncio.Task[Transcript] | None = None
        self._hesitated = False

    async def async_listen(self, stream: AsyncIterable[bytes]) -> str:
        """Return the words, or nothing if the client never ended and nobody spoke."""
        if self._satellite:
            self._satellite.leave_the_end()
        try:
            ended = await self._async_record(stream)
            if self._guess:
                return (await self._guess).text
            if not self._audio or not (ended or self._voice.began):
                return ""
            return (await self._recognise(self._sound())).text
        finally:
            self._drop_guess()

    async def _async_record(self, stream: AsyncIterable[bytes]) -> bool:
        """Return whether it was the client that ended it."""
        chunks, voice = aiter(stream), self._voice
        with suppress(TimeoutError):
            while True:
                async with asyncio.timeout(STALL_TIMEOUT_S):
                    chunk = await anext(chunks, None)
                if chunk is None:
                    return True
                self._audio += chunk
                while len(self._audio) >= (end := (voice.frames + 1) * FRAME_BYTES):
                    self._take(bytes(self._audio[end - FRAME_BYTES : end]))
                    if await self._async_is_over():
                        return False
        return False

    def _take(self, frame: bytes) -> None:
        voice = self._voice
        voice.take(frame)
        if self._guess and voice.resumed:
            self._drop_guess()
        if not self._guess and voice.began and voice.lull >= GUESS_AFTER:
            # Not started eagerly: if more audio is already waiting, it may never need to be.
            self._guess = asyncio.create_task(self._recognise(self._sound()))
            voice.mark()

    async def _async_is_over(self) -> bool:
        voice, guess = self._voice, self._guess
        if voice.frames >= LONGEST:
            return True
        if self._satellite and self._satellite.is_held():
            return False
        overheard = self._satellite and self._satellite.overheard
        shortest = Completeness.COMPLETE if overheard else Completeness.SENTENCE
        if guess and voice.pause >= END_AFTER[shortest]:
            # The audio waits, so that a slow recogniser does not let the next speaker in.
            await asyncio.wait([guess])
        if guess and guess.done() and voice.pause >= self._end_after(guess):
            return True
        if self._satellite:
            return False
        # Other noises may never leave a pause. A fresh one may yet prove to be speech, though.
        limit = LONGEST_PAUSE + VAD_LAG if voice.speech >= ONSET else GIVE_UP_AFTER
        return voice.silence >= limit

    def _end_after(self, guess: asyncio.Task[Transcript]) -> int:
        if guess.exception():
            return END_AFTER[Completeness.UNCLEAR]
        text, completeness = guess.result()
        # 「寝室の」, and then an 「えーと」 that was written 「絵と」.
        if self._hesitated and completeness is Completeness.UNCLEAR:
            completeness = Completeness.UNFINISHED
        self._hesitated = completeness is Completeness.UNFINISHED
        if self._satellite or completeness is not Completeness.UNCLEAR:
            return END_AFTER[completeness]
        # Another client may have a button, and cannot say so. And only the recogniser can tell
        # 「はい」 from a door.
        return LONGEST_PAUSE if text or self._voice.speech >= ONSET else LONGEST

    def _sound(self) -> Sound:
        length = min(len(self._audio) // 2 * 2, LONGEST * FRAME_BYTES)
        return Sound(FORMAT, bytes(self._audio[:length]))

    def _drop_guess(self) -> None:
        if self._guess and not self._guess.cancel() and not self._guess.cancelled():
            self._guess.exception()  # a failed guess is of no interest, and need not be logged
        self._guess = None
