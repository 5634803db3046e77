"""Carries out one request to forget, and says what went."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from time import monotonic

from homeassistant.util import dt as dt_util

from ..language.ja.recall.utterances import is_pleasantry
from ..language.ja.reflex.asks import Forgetting, Which, points_back, to_remember
from ..language.ja.text.phrasing import clip
from ..memory import ExchangeKind, Memory, MemoryUnavailableError, Mentions, Remembered
from ..tools import Asker, Result, Right
from ..types.outcomes import Status
from .ledger import Ledger
from .memory_lines import MemoryLine
from .turn import Turn

MAX_FORGOTTEN = 100
JUST_NOW = timedelta(minutes=30)
A_WHILE_AGO = timedelta(hours=3)
OFF_RECORD_MINUTES = 10
MAX_QUOTES = 5
MAX_QUOTE_LENGTH = 40
# Enough to know it by. The secret is mostly what follows the topic, or a number.
_OPENING = re.compile(r"[ -~]{1,24}?(?= is | \S*\d)|[ -/:-~]{1,24}(?!\S)|\D{2,11}?は|\D{1,12}|.")


@dataclass(frozen=True, slots=True)
class Forgetter:
    """It quotes only the asker's own words, and deletes others' only by topic, after a yes."""

    memory: Memory
    ledger: Ledger
    on_forget: Callable[[str | None], None]
    turn: Turn

    async def async_do(self, request: Forgetting) -> Result:
        """Forget the last exchange at once, or anything else after a yes."""
        try:
            if request.everything:
                return Result(self._line(MemoryLine.NOT_EVERYTHING))
            if request.topic:
                return await self._async_topic(request)
            if request.which is Which.LAST:
                return await self._async_last(request)
            if request.which is Which.COMING:
                return Result(self._go_off_record())
            if request.which is Which.COUNTED:
                return await self._async_counted(request.places)
            return await self._async_confided(request.which)
        except MemoryUnavailableError:
            self.drop()
            return Result(self._line(MemoryLine.NO_FILE))

    async def async_talked_last(self, *, telling: bool) -> bool:
        """Return whether the asker's last stored exchange was talk, or a statement, and lately."""
        try:
            last = _within(A_WHILE_AGO, await self._async_own())[:1]
        except MemoryUnavailableError:
            return False
        return any(
            _tells(each) if telling else each.kind is not ExchangeKind.ROUTINE for each in last
        )

    async def async_offer(self) -> Result:
        """Ask, after a turn that a model took for a request to forget. It may hold the secret."""
        try:
            own = await self._async_own()
            asked = [each for each in own[:1] if each.user == self.turn.utterance.text]
            earlier = _meant(_within(A_WHILE_AGO, own[len(asked) :]))
            return await self._async_offer_each([*filter(None, [earlier]), *asked])
        except MemoryUnavailableError:
            return Result(self._line(MemoryLine.NO_FILE))

    def drop(self) -> None:
        """Drop the asker's short-term memory, and keep their turns under way out of the file."""
        self.ledger.drop(self._owner)
        self.on_forget(self._owner)

    @property
    def _owner(self) -> str:
        return self.turn.utterance.owner

    def _line(self, line: MemoryLine, **values: object) -> str:
        return line.text(self.turn.utterance.japanese, **values)

    async def _async_own(self) -> list[Remembered]:
        return await self.memory.async_said_by(self._owner)

    async def _async_last(self, request: Forgetting) -> Result:
        own = await self._async_own()
        recent, unkept = _within(JUST_NOW, own), self.ledger.unkept.get(self._owner)
        if not recent or unkept:
            self.drop()
            gone = self._line(MemoryLine.NOTHING_LEFT) if recent or not _meant(own) else ""
            # With nothing before it, 「オフレコで」 is about what comes next.
            coming = self._go_off_record() if request.hush and not recent else ""
            return await self._async_offer_earlier(gone + coming, own)
        if request.of_talk and not _is_talk(own[0]) and _meant(own):
            return await self._async_offer_earlier("", own)
        repeats = _with_repeats(own[0], own)
        self.drop()
        await self.memory.async_forget(ids=[each.id for each in repeats])
        forgot = self._line(MemoryLine.FORGOT, words=_opening(own[0].user))
        # A question or a 「ありがとう」 may only have followed what was meant.
        rest = [] if _tells(own[0]) else [each for each in own if each not in repeats]
        return await self._async_offer_earlier(forgot, _within(A_WHILE_AGO, rest))

    async def _async_confided(self, which: Which) -> Result:
        self.ledger.unkept[self._owner] = True
        own = [] if which is Which.THESE else await self._async_own()
        if which is Which.PERHAPS_LAST and _meant(own):
            return await self._async_offer_earlier("", own)
        lead = self._line(MemoryLine.NOT_KEPT)
        return await self._async_offer_earlier(lead, _within(A_WHILE_AGO, own))

    async def _async_counted(self, places: range) -> Result:
        talk = list(filter(_is_talk, await self._async_own()))
        if places.start < 0:
            meant = (_within(JUST_NOW, talk) or _within(A_WHILE_AGO, talk) or talk[:1])[-1:]
        else:
            # After 「今のは忘れて」, 「その前の話」 is the last that is left.
            gone = 1 if places.start and self.ledger.unkept.get(self._owner) else 0
            meant = talk[places.start - gone : places.stop - gone]
        if talk and not meant:
            none = self._line(MemoryLine.NONE_SO_EARLY)
            offer = await self._async_offer_each(talk[-1:])
            return replace(offer, speech=none + offer.speech)
        return await self._async_offer_each(meant[::-1])

    def _go_off_record(self) -> str:
        self.ledger.off_record_until[self._owner] = monotonic() + 60 * OFF_RECORD_MINUTES
        return self._line(MemoryLine.OFF_RECORD, minutes=OFF_RECORD_MINUTES)

    async def _async_offer_earlier(self, lead: str, own: list[Remembered]) -> Result:
        if not (meant := _meant(own)):
            return Result(lead.strip())
        # The reply to a 「ありがとう」 may repeat it.
        after = [
            each
            for each in own[: own.index(meant)]
            if each.kind is not ExchangeKind.ROUTINE and not _is_talk(each)
        ]
        ids = [each.id for each in (*_with_repeats(meant, own), *after)]
        found = await self.memory.async_around(ids, self._owner)
        quotes = [_opening(each.user) for each in (meant, *filter(_is_talk, found.facts))]
        line = MemoryLine.THIS_ONE_TOO if lead else MemoryLine.THIS_ONE
        question = lead + self._line(line, words=self._listed(quotes))
        return self._hold(question, found, self._line(MemoryLine.FORGOT_THAT), shared=False)

    async def _async_offer_each(self, meant: list[Remembered]) -> Result:
        if not meant:
            return Result(self._line(MemoryLine.NOTHING_LEFT).strip())
        own = await self._async_own()
        ids = [repeat.id for each in meant for repeat in _with_repeats(each, own)]
        found = await self.memory.async_around(ids, self._owner)
        quotes = self._listed([_opening(each.user) for each in (*meant, *found.facts)])
        question = self._line(MemoryLine.THIS_ONE, words=quotes)
        return self._hold(question, found, self._line(MemoryLine.FORGOT_THAT), shared=False)

    def _listed(self, quotes: list[str]) -> str:
        return self._line(MemoryLine.BETWEEN_QUOTES).join(dict.fromkeys(quotes))

    async def _async_topic(self, request: Forgetting) -> Result:
        only_own = Right.MEMORY in self.turn.asker.denied
        found = await self.memory.async_about(request.topic, self._owner, only_own=only_own)
        topic, count = clip(request.topic, MAX_QUOTE_LENGTH), len(found)
        if count > MAX_FORGOTTEN:
            return Result(self._line(MemoryLine.TOO_MANY, count=MAX_FORGOTTEN))
        if not found and points_back(request.topic) and _meant(said := await self._async_own()):
            return await self._async_offer_earlier("", said)
        if not found and request.hush:  # 「会社を辞めるのは内緒ね」 may be the first of it
            return await self._async_confided(Which.THESE_OR_LAST)
        if not found:
            line = MemoryLine.NOT_YOURS if only_own else MemoryLine.UNKNOWN
            return Result(self._line(line, words=topic))
        if own := [each for each in found.exchanges if each.owner == self._owner]:
            facts = [each for each in found.facts if each in own] or own[:1]
            said_once = dict.fromkeys(each.user for each in sorted(facts, key=lambda e: e.id))
            quotes = [clip(each, MAX_QUOTE_LENGTH) for each in said_once][-MAX_QUOTES:]
            line = MemoryLine.EACH if count > 1 else MemoryLine.THIS_ONE
            line = MemoryLine.THESE if count > len(quotes) else line
            question = self._line(line, words=self._listed(quotes), count=count)
        else:
            question = self._line(MemoryLine.THIS_TOPIC, words=topic, count=count)
        owners = {each.owner for each in (*found.exchanges, *found.replies)}
        if owners - {self._owner, None}:
            question = self._line(MemoryLine.OTHERS_TOO) + question
        done = MemoryLine.FORGOT_THOSE if count > 1 else MemoryLine.FORGOT_THAT
        shared = owners != {self._owner}
        return self._hold(question, found, self._line(done, count=count), shared=shared)

    def _hold(self, question: str, found: Mentions, done: str, *, shared: bool) -> Result:
        async def forget(_asker: Asker) -> Result:
            self.drop()
            if shared:
                self.ledger.delete(up_to_now=False)
                self.on_forget(None)
            try:
                await self.memory.async_forget_mentions(found)
            except MemoryUnavailableError:
                return Result(self._line(MemoryLine.NO_FILE), error="no_memory")
            return Result(done)

        return Result(question, error=Status.NEEDS_CONSENT, held=forget)


def _within(time: timedelta, own: list[Remembered]) -> list[Remembered]:
    since = dt_util.utcnow() - time
    return [each for each in own if each.ts >= since]


def _meant(own: list[Remembered]) -> Remembered | None:
    """Return the last talk, or the statement that came shortly before some questions."""
    talk = list(filter(_is_talk, own))
    told = (each for each in talk if _tells(each) and talk[0].ts - each.ts <= JUST_NOW)
    return next(told, talk[0] if talk else None)


def _is_talk(exchange: Remembered) -> bool:
    said = exchange.user
    return not (
        exchange.kind is ExchangeKind.ROUTINE or is_pleasantry(said) or to_remember(said) == ""
    )


def _tells(exchange: Remembered) -> bool:
    return exchange.kind is ExchangeKind.TOLD and _is_talk(exchange)


def _with_repeats(exchange: Remembered, own: list[Remembered]) -> list[Remembered]:
    return [each for each in own if each.user == exchange.user]


def _opening(said: str) -> str:
    match = _OPENING.match(said := said.strip())
    words = match[0] if match else ""
    return words if words == said else f"{words}…"
