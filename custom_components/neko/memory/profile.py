"""The household's facts, and which of them stand in the model's prefix."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from sqlite3 import Connection

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType

from ..language import corrections, statements
from ..language.ja.recall import words
from ..language.ja.recall.periods import TimeSpan
from ..types.statements import FactQuestion, Trait
from . import exchanges, facts
from .database import Database, Job
from .exchanges import ExchangeKind, Remembered, local_time
from .facts import KeptFact

BUDGET_TOKENS = 580  # and 20 or so for the messages around them
MAX_ALLERGIES_TOLD = 4
SIGNAL_PROFILE = SignalType[()]("neko_profile")  # the prefix's facts have changed


class FamilyProfile:
    """Holds the facts in memory, so that a turn need not wait for the file."""

    def __init__(self, hass: HomeAssistant, database: Database, own_name: str) -> None:
        self._hass = hass
        self._database = database
        self.own_name = own_name
        self.facts: list[KeptFact] = []  # oldest first
        self.shown: list[KeptFact] = []  # in the order of the prefix

    async def async_load(self) -> None:
        """Read the facts: from the exchanges, if the file is from before the profile."""
        users = await self._hass.auth.async_get_users()
        admins = {f"user/{each.id}" for each in users if each.is_admin}
        await self.async_write(lambda db: facts.build(db, self.own_name, admins))

    async def async_write[T](self, job: Job[T], *, forgets: bool = False) -> T:
        """Run a job that may change the facts, and follow it."""

        def write(db: Connection) -> tuple[T, list[KeptFact]]:
            before = facts.texts(db) if forgets else set()
            result = job(db)
            if before and (gone := before - facts.texts(db)):
                facts.unquote(db, gone)
                statements.statement.cache_clear()
            return result, facts.current(db)

        async def write_and_follow() -> T:
            result, current = await self._database.async_write(write)
            self._async_follow(current)
            return result

        # A cancelled job still ends in its thread, and what it deleted must leave the prefix.
        return await asyncio.shield(self._hass.async_create_task(write_and_follow(), "neko facts"))

    async def async_answer(self, question: str, owner: str) -> list[str]:
        """Return the fact that a question plainly asks for, or somebody's allergies. Else none."""
        if not (self.facts and (inquiry := statements.inquiry(question, self.own_name))):
            return []
        found = [each for each in self.facts if _answers(each, inquiry, owner)]
        allergies = all(each.statement.trait is Trait.ALLERGY for each in found)
        if not 0 < len(found) <= (MAX_ALLERGIES_TOLD if allergies else 1):
            return []
        if any(each.statement.dated or sequels(each, self.facts) for each in found):
            return []
        known = {each.exchange for each in self.facts}
        later = await self._database.async_read(_said_later(question, found[0], known))
        return [] if later else [each.text for each in found]

    async def async_as_facts(self, reminders: Sequence[Remembered]) -> list[Remembered]:
        """Put in the place of each exchange its facts as they now stand, if those are all of it.

        A fact comes after its latest sequel.
        """

        def read(db: Connection) -> list[Remembered]:
            found: dict[str, Remembered] = {}
            for each in reminders:
                kept = facts.last_words(db, each.id)
                whole = any(e.asked for e in kept) or statements.telling(each.user).whole
                later = [e for fact in kept for e in sequels(fact, self.facts)[-1:]]
                told = [_as_said(each, e) for e in kept if whole] or [each]
                told = [*(_as_said(each, e) for e in later), *told]
                found |= {e.user: e for e in told if e.user not in found}
            return list(found.values())

        return await self._database.async_read(read) if reminders and self.facts else [*reminders]

    @callback
    def _async_follow(self, current: list[KeptFact]) -> None:
        before = [each.line for each in self.shown]
        self.facts, self.shown = current, chosen(current, self.shown)
        if before != [each.line for each in self.shown]:
            async_dispatcher_send(self._hass, SIGNAL_PROFILE)


def chosen(current: Sequence[KeptFact], shown: Sequence[KeptFact]) -> list[KeptFact]:
    """Return the prefix's facts. Those that it has keep their order, and new ones follow them.

    A fact that matters takes the place of the last ones that do not. The server reads again only
    from the first change.
    """
    waiting = {each.text: each for each in current}
    kept = [waiting.pop(each.text) for each in shown if each.text in waiting]
    room = BUDGET_TOKENS - sum(map(tokens, kept))
    new: list[KeptFact] = []
    for fact in sorted(waiting.values(), key=lambda each: (_rank(each), -each.id)):
        size = tokens(fact)
        lesser = [each for each in kept if _rank(each) == _PLAIN] if _rank(fact) < _PLAIN else []
        if room + sum(map(tokens, lesser)) < size:
            continue
        while room < size:
            kept.remove(gone := lesser.pop())
            room += tokens(gone)
        room -= size
        new.append(fact)
    fitting = kept + sorted(new, key=lambda each: each.id)
    left_out = [each for each in waiting.values() if each not in new]
    # Without its sequel a fact would mislead. An allergy is safer stale than missing.
    return [e for e in fitting if _rank(e) == _ALLERGY or not sequels(e, left_out)]


def sequels(fact: KeptFact, among: Sequence[KeptFact]) -> list[KeptFact]:
    """Return the later facts that tell of a change, which may be to this one."""
    changes = (each for each in among if each.id > fact.id and each.statement.changes)
    return [each for each in changes if corrections.bears_on(each.statement, fact.statement)]


def tokens(fact: KeptFact) -> float:
    """Estimate a fact's line in Gemma's tokens. Each digit is one."""
    return 1 + sum(1 if e.isdigit() else 0.3 if e.isascii() else 0.77 for e in fact.line)


_ALLERGY, _ASKED, _PLAIN = range(3)


def _rank(fact: KeptFact) -> int:
    return _ALLERGY if fact.statement.trait is Trait.ALLERGY else _ASKED if fact.asked else _PLAIN


def _as_said(exchange: Remembered, fact: KeptFact) -> Remembered:
    return replace(exchange, user=fact.text, ts=local_time(fact.ts), kind=ExchangeKind.TOLD)


def _answers(fact: KeptFact, inquiry: FactQuestion, owner: str) -> bool:
    said = fact.statement
    if said.subject != inquiry.subject or said.trait not in inquiry.traits:
        return False
    return not (inquiry.own and facts.is_anothers(fact, owner))


def _said_later(question: str, fact: KeptFact, known: set[int]) -> Callable[[Connection], bool]:
    """A later statement on the matter may undo the fact, in words that code could not read."""

    def read(db: Connection) -> bool:
        wanted = words.content_words(question)
        rows = exchanges.having(db, wanted, TimeSpan(fact.ts, float("inf"))) if wanted else []
        told = (
            set(words.terms(row.user))
            for row in rows
            if row.kind == ExchangeKind.TOLD and row.id > fact.exchange and row.id not in known
        )
        return any(all(any(e <= terms for e in w.spellings) for w in wanted) for terms in told)

    return read
