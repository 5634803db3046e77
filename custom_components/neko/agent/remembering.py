"""A turn's use of long-term memory: storing it, and being reminded."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from homeassistant.core import callback
from homeassistant.util import dt as dt_util
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..language.ja.pin import MASK
from ..language.ja.reflex.forgetting import promises_to_remember
from ..language.reply import Ending
from ..language.statements import telling
from ..memory import Memory, MemoryUnavailableError, Remembered
from ..memory.ledger import MAX_WAITING, Ledger, Unsaved
from ..model import prompt
from ..model.history import Step
from ..tools import MAIN_TOOLS, Right, ToolContext
from ..tools.forget import JUST_NOW, Forgetter
from ..tools.remember import as_said, heard, quoted
from ..types.facts import Fact
from ..types.parse import Matter, Parse, SpeechAct
from ..types.statements import Telling
from .session import Session
from .turn import Turn

STORE_PATIENCE_S = 0.5
PROMISE_PATIENCE_S = 10
# A period that ends "now" was worked out a moment before the call.
_ABOUT_NOW = timedelta(seconds=5)


class Remembering:
    """Long-term memory, as a turn meets it. `tools/forget.py` takes things out again."""

    def __init__(self, context: ToolContext) -> None:
        self._context = context
        # The ids of what was stored ahead of its reply, by the turn's owner and beginning.
        self._stored: dict[tuple[str, float], int] = LimitedSizeDict(size_limit=MAX_WAITING)
        self._ledger = ledger = Ledger.of(context.hass)

        @callback
        def unload() -> None:
            ledger.memory = None

        ledger.memory = context.memory
        context.entry.async_on_unload(unload)
        while ledger.waiting:
            self._write(context.memory, ledger.waiting.popleft())

    async def async_settle(self, turn: Turn, session: Session, parse: Parse) -> Parse:
        """Make 「今の消して」 a request to forget, if it follows talk and not a deed."""
        if not (request := parse.takes_back):
            return parse
        last = session.history.exchanges[-1:]
        if self._ledger.unkept.get(session.owner):
            talked = dt_util.utcnow() - session.at <= JUST_NOW
        elif any(not each.by_model or _controls_the_home(each.steps) for each in last):
            talked = False
        else:
            forgetter = Forgetter(self._context, turn.caller)
            talked = await forgetter.async_talked_last(telling=request.hush)
        if not talked:
            return parse
        return Parse(parse.text, parse.situation, SpeechAct.FORGET, (request.as_call(),))

    def is_free(self, turn: Turn, steps: Iterable[Step]) -> bool:
        """Return whether a model's turn has room for an offer to forget."""
        busy = turn.reply.ending is Ending.HANDED_OVER or turn.reply.result.held
        return not (busy or turn.reply.result.private or _controls_the_home(steps))

    def drop(self, owner: str) -> None:
        """Drop an owner's short-term memory, and keep their turns under way out of the file."""
        self._ledger.async_drop(owner)

    def forgot_during(self, turn: Turn) -> bool:
        """Return whether words that a turn may hold were forgotten after it began."""
        return self._ledger.forgot_since(turn.caller.owner, turn.began, recalled=turn.recalled)

    async def async_before_model(self, turn: Turn, parse: Parse) -> bool:
        """Do what a model would only say it had done. Return whether the turn may go on to one."""
        owner = turn.caller.owner
        unkept, self._ledger.unkept[owner] = self._ledger.unkept.get(owner), True
        if parse.confides:
            self.drop(owner)
            return True
        if parse.to_remember is None:
            return True
        self._ledger.off_record_until.pop(owner, None)
        if unkept and not parse.to_remember:
            _apologise(turn, has_repair=False)
            return False
        return await self._async_store_first(turn)

    async def async_by_code(self, turn: Turn, parse: Parse) -> Fact | None:
        """Read back what was to be remembered, or the one fact that was asked for."""
        memory, owner = self._ledger.memory or self._context.memory, turn.caller.owner
        if parse.confides or not turn.reply.language.is_the_speakers:
            return None
        with suppress(MemoryUnavailableError, TimeoutError):
            if stored_as := self._stored.get((owner, turn.began)):
                return await self._async_read_back(turn, memory, stored_as)
            if Right.MEMORY in turn.caller.denied:
                return None
            async with asyncio.timeout(STORE_PATIENCE_S):
                found = await memory.profile.async_answer(turn.utterance.text, owner)
            if found:
                turn.reminded = True
                return heard(found)
        return None

    async def async_store(
        self, turn: Turn, said: str, reply: str, *, routine: bool = False, missed: bool = False
    ) -> None:
        """Store an exchange that has been spoken. A slow disk does not hold the turn open."""
        ledger, owner = self._ledger, turn.caller.owner
        stored_as = self._stored.pop((owner, turn.began), None)
        if turn.private or not ledger.may_keep(owner, turn.began):
            turn.unkept = ledger.unkept[owner] = True
            return
        quotes = ledger.may_quote_deleted(turn.began, recalled=turn.recalled)
        told = None if routine or stored_as else self._for_the_profile(turn)
        entry = Unsaved(owner, said, "" if quotes else reply, routine, stored_as, missed, told)
        ledger.unkept[owner] = False
        if not ledger.memory:
            ledger.waiting.append(entry)
            return
        task = self._write(ledger.memory, entry)
        await asyncio.wait([task], timeout=STORE_PATIENCE_S)
        if task.done() and not task.result() and promises_to_remember(reply):
            _apologise(turn, has_repair=True)

    async def async_reminders(self, turn: Turn, session: Session, parse: Parse) -> list[Remembered]:
        """Return what the model should be reminded of, since it seldom thinks to ask."""
        if Right.MEMORY in turn.caller.denied:
            return []
        itself = self._stored.get((session.owner, turn.began))
        found = await self._context.memory.async_reminders(
            turn.utterance.text,
            of_memory=parse.matter is Matter.MEMORY,
            private=parse.confides or not self._ledger.may_keep(turn.caller.owner, turn.began),
        )
        found = [each for each in found if each.id != itself]
        with suppress(MemoryUnavailableError, TimeoutError):
            async with asyncio.timeout(STORE_PATIENCE_S):
                found = await self._context.memory.profile.async_as_facts(found)
        exchanges = session.history.exchanges
        if all(any(each.user in past.said for past in exchanges) for each in found):
            return []
        return found

    def as_notes(self, reminders: Sequence[Remembered]) -> list[str]:
        """Return them as a model reads them, the best last."""
        words = self._context.languages.japanese.words
        return [prompt.reminder(words(as_said(each))) for each in reversed(reminders)]

    async def async_forget(
        self,
        *,
        ids: Collection[int] | None = None,
        start: datetime | None = None,
        end: datetime | None = None,
        everything: bool = False,
    ) -> int:
        """Delete anybody's exchanges, and all short-term memory, which may quote them."""
        now = dt_util.utcnow()
        self._ledger.async_drop_all(
            up_to_now=ids is None and (start or now) <= now <= (end or now) + _ABOUT_NOW
        )
        return await self._context.memory.async_forget(
            ids=ids, start=start, end=end, everything=everything
        )

    async def async_edit_fact(self, fact_id: int | None, text: str | None, owner: str) -> bool:
        """Add, change or delete a fact. Short-term memory goes with the old one's words."""
        if fact_id:
            self._ledger.async_drop_all(up_to_now=False)
        return await self._context.memory.async_edit_fact(fact_id, text, owner)

    def _for_the_profile(self, turn: Turn) -> Telling | None:
        """Only those who may read it write it. A chat or another assistant must ask to."""
        utterance = turn.utterance
        if Right.MEMORY in turn.caller.denied or utterance.overheard:
            return None
        told = telling(utterance.text, self._context.own_name)
        return told if told.asked or not (utterance.channel or utterance.waits) else None

    async def _async_read_back(self, turn: Turn, memory: Memory, stored_as: int) -> Fact | None:
        """Return nothing if the turn wants more than that, which is for a model."""
        if MASK in turn.utterance.text:  # the PIN is never kept
            return Fact("store.failed")
        told = telling(turn.utterance.text, self._context.own_name)
        if not (told.asked and told.whole):
            return None
        async with asyncio.timeout(PROMISE_PATIENCE_S):
            kept = await memory.async_kept_by(stored_as, told)
        return Fact("store.kept", quotes=quoted(kept)) if kept else Fact("store.say_again")

    async def _async_store_first(self, turn: Turn) -> bool:
        memory, owner = self._ledger.memory or self._context.memory, turn.caller.owner
        try:
            async with asyncio.timeout(PROMISE_PATIENCE_S):
                told = self._for_the_profile(turn)
                added = memory.async_add(turn.utterance.text, "", owner=owner, told=told)
                self._stored[owner, turn.began] = await turn.reply.async_wait(added)
        except (MemoryUnavailableError, TimeoutError) as err:
            _apologise(turn, has_repair=isinstance(err, MemoryUnavailableError) and bool(err.fault))
            return False
        self._ledger.unkept[owner] = False
        return True

    def _write(self, memory: Memory, entry: Unsaved) -> asyncio.Task[bool]:
        """Queue it at once, ahead of any later closing or forgetting. It tells if it is kept."""

        async def write() -> bool:
            try:
                if entry.stored_as:
                    await memory.async_set_reply(entry.stored_as, entry.reply)
                else:
                    await memory.async_add(
                        entry.said,
                        entry.reply,
                        routine=entry.routine,
                        missed=entry.missed,
                        owner=entry.owner,
                        told=entry.told,
                    )
            except MemoryUnavailableError:  # a repair says why
                if not entry.stored_as:
                    self._ledger.unkept[entry.owner] = True
                    return False
            return True

        return self._context.hass.async_create_task(write(), "neko store")


def _apologise(turn: Turn, *, has_repair: bool) -> None:
    if has_repair:
        turn.reply.fail(Fact("store.failed"), Fact("error.no_memory"))
    else:
        turn.reply.tell(Fact("store.failed"), Fact("store.say_again"))


def _controls_the_home(steps: Iterable[Step]) -> bool:
    tools = {step.call.tool for step in steps}
    return "control_device" in tools or not tools <= MAIN_TOOLS.keys()
