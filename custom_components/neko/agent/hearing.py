"""Reads an utterance with the reflex: as it is written, or else by how it sounds."""

import asyncio
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import callback
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..const import LOGGER
from ..devices.house import House
from ..language.ja.by_sound import (
    MAX_LENGTH,
    Candidates,
    Guess,
    Hypothesis,
    Pronunciations,
    guess,
    hypothesis,
    is_of_the_home,
    second_opinion,
    with_name,
)
from ..language.ja.by_sound.evidence import is_homophone
from ..language.ja.names.names import Names
from ..language.ja.reflex import Reflex, Situation
from ..language.ja.reflex.meanings import Control
from ..language.ja.text.folding import spell
from ..language.ja.text.morae import Reading
from ..server.coordinator import ServerCoordinator
from ..server.errors import ServerError

PATIENCE_S = 3  # for the home's pronunciations, when they are being made again
READINGS_TIMEOUT_S = 2
RETRY_AFTER_S = 60  # when the dictionary has failed
WORDS_TIMEOUT_S = 30
WORDS_AT_ONCE = 200
# A transcript is matched while its speaker pauses, and again a moment later when it is a turn.
KEPT_FOR_S = 10
MAX_KEPT = 16


class Hearing:
    """Keeps the grammar and its pronunciations in step with the home."""

    def __init__(
        self, entry: ConfigEntry, house: House, coordinator: ServerCoordinator, name: str
    ) -> None:
        self._hass = house.hass
        self._entry = entry
        self._house = house
        self._coordinator = coordinator
        self._name = name
        self._reflex: tuple[Names, Reflex] | None = None
        self._words: tuple[Names, bool, asyncio.Task[Pronunciations]] | None = None
        self._word_readings: dict[str, list[Reading]] = {}
        self._hypotheses: dict[str, Hypothesis] = LimitedSizeDict(size_limit=MAX_KEPT)
        self._alternatives: dict[str, Sequence[str]] = LimitedSizeDict(size_limit=MAX_KEPT)
        self._used_at = self._rests_until = 0.0

    async def async_reflex(self) -> Reflex:
        """Return the grammar of the home as it is now."""
        names = await self._house.async_names()
        if self._reflex is None or self._reflex[0] is not names:
            reflex = await self._hass.async_add_executor_job(Reflex, names, self._name)
            self._reflex = (names, reflex)
        return self._reflex[1]

    async def async_prepare(self) -> None:
        """Get ready for the next turn."""
        await self.async_reflex()
        self._pronunciations(await self._house.async_names())

    async def async_transcribed(self, texts: Sequence[str]) -> str:
        """Take a recogniser's hypotheses, and return the best with the cat's name spelt right."""
        self._expire()
        best = texts[0]
        reflex = await self.async_reflex()
        readable = reflex.lexicon.readings(spell(best[:MAX_LENGTH]))
        if not readable and (heard := await self._async_hypothesis(best, patience_s=0)):
            best = with_name(heard) or best
        # Most differ only in their punctuation.
        different = {spell(text).letters: text for text in reversed(texts)}
        self._alternatives[best] = [text for text in texts[1:] if text in different.values()]
        return best

    async def async_understand(
        self, text: str, situation: Situation, *, by_sound: bool = True
    ) -> Guess | None:
        """Return what was asked for. What is written and makes sense wins."""
        self._expire()
        reflex = await self.async_reflex()
        if understanding := reflex.understand(text, situation, whole=True):
            return Guess(text, understanding)
        found = await self._async_guess(reflex, text, situation) if by_sound else None
        # 「電気モーフ、ついてる？」 also reads as chatter and a question about nothing.
        if (not found or found.doubt) and (understanding := reflex.understand(text, situation)):
            return Guess(text, understanding)
        return found

    def without_guessing(self, reflex: Reflex, text: str, situation: Situation) -> Guess | None:
        """Return what all of a text asks, as written or in exact homophones. It never waits."""
        if understanding := reflex.understand(text, situation, whole=True):
            return Guess(text, understanding)
        if not (heard := self._hypotheses.get(unicodedata.normalize("NFKC", text))):
            return None
        exact = replace(heard, respellings=tuple(filter(is_homophone, heard.respellings)))
        found = guess(reflex, exact, situation, self.opens_door) if exact.respellings else None
        return None if found and found.doubt else found

    async def async_sound_out(self, text: str) -> None:
        """Find a text's homophones, for `without_guessing`."""
        await self._async_hypothesis(text, patience_s=0)

    async def _async_guess(self, reflex: Reflex, text: str, situation: Situation) -> Guess | None:
        if not (heard := await self._async_hypothesis(text)):
            return None
        found = guess(reflex, heard, situation, self.opens_door)
        answers = situation.dialogue and situation.dialogue.waiting
        if (found and not found.doubt) or not (answers or is_of_the_home(heard)):
            return found
        for alternative in self._alternatives.get(text, ()):
            if other := await self._async_hypothesis(alternative):
                found = second_opinion(reflex, heard, found, other, situation, self.opens_door)
        return found

    @callback
    def async_forget(self) -> None:
        """Drop the words that are being held."""
        self._hypotheses.clear()
        self._alternatives.clear()

    def _expire(self) -> None:
        if monotonic() - self._used_at > KEPT_FOR_S:
            self.async_forget()
        self._used_at = monotonic()

    def opens_door(self, control: Control) -> bool:
        """Return whether an order opens an entrance, or may."""
        return any(self._house.guard.reach(each, control.command) for each in control.devices)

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
        self, written: str, patience_s: float = PATIENCE_S
    ) -> Hypothesis | None:
        if not 0 < len(text := unicodedata.normalize("NFKC", written)) <= MAX_LENGTH:
            return None
        reflex = await self.async_reflex()
        words = self._pronunciations(await self._house.async_names())
        if known := self._hypotheses.get(text):
            return known
        if not words.done() and not (await asyncio.wait([words], timeout=patience_s))[0]:
            return None
        read = await self._async_read([text], READINGS_TIMEOUT_S)
        heard = self._hypotheses[text] = await self._hass.async_add_executor_job(
            hypothesis, reflex.lexicon, words.result(), text, read[0] if read else None
        )
        return heard

    def _pronunciations(self, names: Names) -> asyncio.Task[Pronunciations]:
        """Return the work of pronouncing this home's words, begun again if it is out of date."""
        if self._words and self._words[0] is names:
            task = self._words[2]
            if not (task.done() and self.lacks_readings):
                return task
        self._hypotheses.clear()
        task = self._entry.async_create_background_task(
            self._hass, self._async_pronounce(names), "neko pronunciations", eager_start=False
        )
        self._words = (names, False, task)
        return task

    async def _async_pronounce(self, names: Names) -> Pronunciations:
        run = self._hass.async_add_executor_job
        candidates = await run(Candidates, names, self._name)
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
