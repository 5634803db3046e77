"""Reads a transcript by how it sounds, with the engine's dictionary."""

import asyncio
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from homeassistant.core import callback
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..const import LOGGER
from ..language.ja.by_sound import (
    MAX_LENGTH,
    Candidates,
    Guess,
    Hypothesis,
    Pronunciations,
    guess,
    hypothesis,
    is_of_the_home,
    mend,
    second_opinion,
    with_name,
)
from ..language.ja.by_sound.cries import hear_cry_by_sound
from ..language.ja.by_sound.evidence import is_homophone
from ..language.ja.names.names import Names
from ..language.ja.parser import JapaneseParser, reading_context
from ..language.ja.reflex import ReadingContext
from ..language.ja.reflex.meanings import Control
from ..language.ja.text.folding import spell
from ..language.ja.text.morae import Reading
from ..server.coordinator import ServerCoordinator
from ..server.errors import ServerError
from ..tools import ToolContext
from ..types.cries import Cry
from ..types.parse import Situation

PATIENCE_S = 3  # for the home's first pronunciations
READINGS_TIMEOUT_S = 2
RETRY_AFTER_S = 60  # when the dictionary has failed
WORDS_TIMEOUT_S = 30
WORDS_AT_ONCE = 200
# A transcript is matched while its speaker pauses, and again a moment later when it is a turn.
KEPT_FOR_S = 10
MAX_KEPT = 16


class SoundMatcher:
    """Keeps the pronunciations in step with the parser, and what lately sounded like what."""

    def __init__(self, context: ToolContext, coordinator: ServerCoordinator) -> None:
        self._hass = context.hass
        self._context = context
        self._coordinator = coordinator
        self._words: tuple[Names, bool, asyncio.Task[Pronunciations]] | None = None
        self._last_words: Pronunciations | None = None
        self._word_readings: dict[str, list[Reading]] = {}
        self._hypotheses: dict[str, Hypothesis] = LimitedSizeDict(size_limit=MAX_KEPT)
        self._alternatives: dict[str, Sequence[str]] = LimitedSizeDict(size_limit=MAX_KEPT)
        self._used_at = self._rests_until = 0.0

    @callback
    def async_prepare(self, names: Names) -> None:
        """Get ready for the next turn."""
        self._pronunciations(names)

    async def async_transcribed(self, parser: JapaneseParser, texts: Sequence[str]) -> str:
        """Take a recogniser's hypotheses, and return the best with the cat's name spelt right."""
        self._expire()
        best = texts[0]
        readable = parser.reflex.lexicon.readings(spell(best[:MAX_LENGTH]))
        if not readable and (heard := await self._async_hypothesis(parser, best, patience_s=0)):
            best = with_name(heard) or best
        # Most differ only in their punctuation.
        different = {spell(text).letters: text for text in reversed(texts)}
        self._alternatives[best] = [text for text in texts[1:] if text in different.values()]
        return best

    async def async_so_far(
        self, parser: JapaneseParser, text: str, situation: Situation, *, talk: bool
    ) -> Guess | None:
        """Read the words before a pause. Talk in the room is not guessed at."""
        reflex, context = parser.reflex, reading_context(situation)
        if understanding := reflex.understand(text, context, whole=True):
            return Guess(text, understanding)
        if talk:
            await self._async_hypothesis(parser, text, patience_s=0)
            return self.homophone(parser, text, context)
        found = await self.async_guess(parser, text, situation)
        if (not found or found.doubt) and (understanding := reflex.understand(text, context)):
            return Guess(text, understanding)
        return found

    def homophone(self, parser: JapaneseParser, text: str, context: ReadingContext) -> Guess | None:
        """Return what a text that has been sounded out asks in exact homophones. It never waits."""
        if not (heard := self._hypotheses.get(unicodedata.normalize("NFKC", text))):
            return None
        exact = replace(heard, respellings=tuple(filter(is_homophone, heard.respellings)))
        found = guess(parser.reflex, exact, context, self._opens) if exact.respellings else None
        return None if found and found.doubt else found

    async def async_guess(
        self, parser: JapaneseParser, text: str, situation: Situation
    ) -> Guess | None:
        """Return what a text that makes no sense probably was."""
        self._expire()
        if not (heard := await self._async_hypothesis(parser, text, PATIENCE_S)):
            return None
        reflex, context = parser.reflex, reading_context(situation)
        found = guess(reflex, heard, context, self._opens)
        if (found and not found.doubt) or not (situation.pending.choice or is_of_the_home(heard)):
            return found
        for alternative in self._alternatives.get(text, ()):
            if other := await self._async_hypothesis(parser, alternative, PATIENCE_S):
                found = second_opinion(reflex, heard, found, other, context, self._opens)
        return found

    async def async_cry(
        self, parser: JapaneseParser, text: str, situation: Situation
    ) -> Cry | None:
        """Return the cry for help that a text may have been."""
        heard = await self._async_hypothesis(parser, text, patience_s=0)
        if not heard:
            return None
        run = self._hass.async_add_executor_job
        return await run(hear_cry_by_sound, heard.text, heard.readings, situation)

    async def async_mend(
        self, parser: JapaneseParser, text: str, situation: Situation
    ) -> Guess | None:
        """Return what a reminder, an event or the like probably was, with a word put right."""
        heard = await self._async_hypothesis(parser, text, patience_s=0)
        if not (heard and heard.spots):
            return None
        context = reading_context(situation)
        found = await self._hass.async_add_executor_job(mend, parser.reflex, heard, context)
        requests = found.understanding.requests if found else ()
        return None if any(isinstance(e, Control) and self._opens(e) for e in requests) else found

    @callback
    def async_forget(self) -> None:
        """Drop the words that are being held."""
        self._hypotheses.clear()
        self._alternatives.clear()

    def _expire(self) -> None:
        if monotonic() - self._used_at > KEPT_FOR_S:
            self.async_forget()
        self._used_at = monotonic()

    def _opens(self, control: Control) -> bool:
        return any(
            self._context.reach_finder.reach(each, control.command) for each in control.devices
        )

    @property
    def lacks_readings(self) -> bool:
        """Whether the engine has a dictionary that the home's words have not been read with."""
        return self._has_dictionary and not (self._words and self._words[1])

    @property
    def _has_dictionary(self) -> bool:
        status = self._coordinator.data
        return bool(
            monotonic() >= self._rests_until
            and self._coordinator.last_update_success
            and status
            and status.readings
            and status.readings.ready
        )

    async def _async_hypothesis(
        self, parser: JapaneseParser, written: str, patience_s: float
    ) -> Hypothesis | None:
        if not 0 < len(text := unicodedata.normalize("NFKC", written)) <= MAX_LENGTH:
            return None
        building = self._pronunciations(parser.names)
        if known := self._hypotheses.get(text):
            return known
        # After a rename the last will do meanwhile, since the parser reads whatever is matched.
        last = self._last_words and self._last_words.names.catalog
        if not (building.done() or (last and parser.names.catalog.is_only_renamed(last))):
            await asyncio.wait([building], timeout=patience_s)
        words = self._last_words = building.result() if building.done() else self._last_words
        if not words:
            return None
        read = await self._async_read([text], READINGS_TIMEOUT_S)
        heard = self._hypotheses[text] = await self._hass.async_add_executor_job(
            hypothesis, parser.reflex.lexicon, words, text, read[0] if read else None
        )
        return heard

    def _pronunciations(self, names: Names) -> asyncio.Task[Pronunciations]:
        """Return the work of pronouncing this home's words, begun again if it is out of date."""
        if self._words and self._words[0] is names:
            task = self._words[2]
            if not (task.done() and self.lacks_readings):
                return task
        self._hypotheses.clear()
        task = self._context.entry.async_create_background_task(
            self._hass, self._async_pronounce(names), "neko pronunciations", eager_start=False
        )
        self._words = (names, False, task)
        return task

    async def _async_pronounce(self, names: Names) -> Pronunciations:
        run = self._hass.async_add_executor_job
        candidates = await run(Candidates, names, self._context.own_name)
        known = {w: self._word_readings[w] for w in candidates.unread if w in self._word_readings}
        unread = [word for word in candidates.unread if word not in known]
        for start in range(0, len(unread), WORDS_AT_ONCE):
            words = unread[start : start + WORDS_AT_ONCE]
            if not (readings := await self._async_read(words, WORDS_TIMEOUT_S)):
                return await run(Pronunciations, candidates, {})
            known |= zip(words, readings, strict=True)
        self._word_readings = known
        if self._words and self._words[0] is names:
            self._words = (names, True, self._words[2])
        return await run(Pronunciations, candidates, known)

    async def _async_read(self, texts: list[str], timeout_s: float) -> list[list[Reading]] | None:
        if not self._has_dictionary:
            return None
        try:
            return await self._coordinator.server.async_readings(texts, timeout_s)
        except ServerError as err:
            LOGGER.debug("The engine gave no readings: %s", err.reason)
            self._rests_until = monotonic() + RETRY_AFTER_S
            self._coordinator.async_report(err)
            return None
