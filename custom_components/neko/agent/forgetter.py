"""Carries out one request to forget, and says what went."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from time import monotonic

from ..home.outcomes import Status
from ..japanese.phrasing import clip
from ..memory import Kind, Memory, MemoryUnavailableError, Mentions, Remembered
from ..memory.utterances import is_pleasantry
from ..tools import Asker, Result, Right
from .asks import Forgetting, Which
from .ledger import Ledger
from .memory_lines import MemoryLine
from .turn import Turn

MAX_FORGOTTEN = 100
JUST_NOW = timedelta(minutes=30)
OFF_RECORD_MINUTES = 10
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
            return await self._async_confided(request.which)
        except MemoryUnavailableError:
            self.drop()
            return Result(self._line(MemoryLine.NO_FILE))

    async def async_told_last(self) -> bool:
        """Return whether the last thing that the asker said is a stored statement."""
        try:
            own = await self._async_own()
        except MemoryUnavailableError:
            return False
        return bool(own) and _tells(own[0]) and not self.ledger.unkept.get(self._owner)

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
        return await self.memory.async_said_by(self._owner, JUST_NOW)

    async def _async_last(self, request: Forgetting) -> Result:
        own = await self._async_own()
        if not own or self.ledger.unkept.get(self._owner):
            self.drop()
            # With nothing before it, 「オフレコで」 is about what comes next.
            coming = self._go_off_record() if request.hush and not own else ""
            return self._offer_earlier(self._line(MemoryLine.NOTHING_LEFT) + coming, own)
        if request.of_talk and not _is_talk(own[0]) and any(map(_is_talk, own)):
            return self._offer_earlier("", own)
        gone = _with_repeats(own[0], own)
        self.drop()
        await self.memory.async_forget(ids=[each.id for each in gone])
        forgot = self._line(MemoryLine.FORGOT, words=_opening(own[0].user))
        # A question or a 「ありがとう」 may only have followed what was meant.
        rest = [] if _tells(own[0]) else [each for each in own if each not in gone]
        return self._offer_earlier(forgot, rest)

    async def _async_confided(self, which: Which) -> Result:
        self.ledger.unkept[self._owner] = True
        own = [] if which is Which.THESE else await self._async_own()
        only_asks = which is Which.PERHAPS_LAST and any(map(_is_talk, own))
        return self._offer_earlier("" if only_asks else self._line(MemoryLine.NOT_KEPT), own)

    def _go_off_record(self) -> str:
        self.ledger.off_record_until[self._owner] = monotonic() + 60 * OFF_RECORD_MINUTES
        return self._line(MemoryLine.OFF_RECORD, minutes=OFF_RECORD_MINUTES)

    def _offer_earlier(self, lead: str, own: list[Remembered]) -> Result:
        if not (meant := next(filter(_is_talk, own), None)):
            return Result(lead.strip())
        # The reply to a 「ありがとう」 may repeat it.
        after = [each for each in own[: own.index(meant)] if each.kind is not Kind.ROUTINE]
        line = MemoryLine.THIS_ONE_TOO if lead else MemoryLine.THIS_ONE
        question = lead + self._line(line, words=_opening(meant.user))
        found = Mentions([*_with_repeats(meant, own), *after], [])
        return self._hold(question, found, self._line(MemoryLine.FORGOT_THAT), shared=False)

    async def _async_topic(self, request: Forgetting) -> Result:
        only_own = Right.MEMORY in self.turn.asker.denied
        found = await self.memory.async_about(request.topic, self._owner, only_own=only_own)
        topic, count = clip(request.topic, MAX_QUOTE_LENGTH), len(found)
        if count > MAX_FORGOTTEN:
            return Result(self._line(MemoryLine.TOO_MANY, count=MAX_FORGOTTEN))
        if not found and request.hush:  # 「会社を辞めるのは内緒ね」 may be the first of it
            return await self._async_confided(Which.THESE_OR_LAST)
        if not found:
            line = MemoryLine.NOT_YOURS if only_own else MemoryLine.UNKNOWN
            return Result(self._line(line, words=topic))
        if own := [each for each in found.exchanges if each.owner == self._owner]:
            line = MemoryLine.THESE if count > 1 else MemoryLine.THIS_ONE
            question = self._line(line, words=clip(own[0].user, MAX_QUOTE_LENGTH), count=count)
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


def _is_talk(exchange: Remembered) -> bool:
    return exchange.kind is not Kind.ROUTINE and not is_pleasantry(exchange.user)


def _tells(exchange: Remembered) -> bool:
    return exchange.kind is Kind.TOLD and _is_talk(exchange)


def _with_repeats(exchange: Remembered, own: list[Remembered]) -> list[Remembered]:
    return [each for each in own if each.user == exchange.user]


def _opening(said: str) -> str:
    match = _OPENING.match(said := said.strip())
    words = match[0] if match else ""
    return words if words == said else f"{words}…"
