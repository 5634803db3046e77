"""The cat's use of long-term memory: storing, being reminded, and forgetting when asked."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from datetime import datetime, timedelta

from homeassistant.core import callback
from homeassistant.util import dt as dt_util
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..language.ja.reflex import asks
from ..language.ja.reflex.ask_words import REMEMBERED
from ..language.ja.text.folding import spell
from ..memory import Memory, MemoryUnavailableError
from ..tools import CONTROL_DEVICE, TOOLS, Kit, Result, Right
from ..tools.remember import recollect
from .forgetter import JUST_NOW, Forgetter
from .ledger import MAX_WAITING, Entry, Ledger
from .memory_lines import MemoryLine
from .session import Opening, Thread
from .turn import Step, Turn

STORE_PATIENCE_S = 0.5
PROMISE_PATIENCE_S = 10
# A period that ends "now" was worked out a moment before the call.
_ABOUT_NOW = timedelta(seconds=5)


class Recollection:
    """Long-term memory, as a turn meets it."""

    def __init__(self, kit: Kit, on_forget: Callable[[str | None], None]) -> None:
        """`on_forget` drops short-term memory: one owner's, or with `None` everybody's."""
        self._kit = kit
        self._on_forget = on_forget
        # The ids of what was stored ahead of its reply, by the turn's owner and beginning.
        self._stored: dict[tuple[str, float], int] = LimitedSizeDict(size_limit=MAX_WAITING)
        self._ledger = ledger = Ledger.of(kit.hass)

        @callback
        def unload() -> None:
            ledger.memory = None

        ledger.memory = kit.memory
        kit.entry.async_on_unload(unload)
        while ledger.waiting:
            self._write(kit.memory, ledger.waiting.popleft())

    async def async_taken_back(
        self, turn: Turn, thread: Thread, opening: Opening, name: str
    ) -> asks.Forgetting | None:
        """Return 「今の消して」 as a request to forget, if it follows talk and not a deed."""
        request = asks.takes_back(turn.utterance.text, name, confirming=opening.confirming)
        if not request or opening.dialogue or opening.unconfirmed or opening.guessed:
            return None
        unkept, last = self._ledger.unkept.get(thread.owner), thread.exchanges[-1:]
        if unkept:
            return request if dt_util.utcnow() - thread.at <= JUST_NOW else None
        if any(not each.by_model or _works_the_home(each.steps) for each in last):
            return None
        talked = await self._forgetter(turn).async_talked_last(telling=request.hush)
        return request if talked else None

    async def async_after_false_claim(self, turn: Turn, thread: Thread) -> None:
        """Offer to do what a model said it had done, unless the turn is busy with other things."""
        if turn.held or turn.handed_over or _works_the_home(turn.steps):
            return
        turn.private, turn.failed = True, False
        result = await self._forgetter(turn).async_offer()
        turn.note(result)
        turn.say(result.speech)
        thread.leave_open(turn)

    async def async_before_model(self, turn: Turn) -> bool:
        """Do what a model would only say it had done. Return whether the turn may go on to one."""
        text, owner, forgetter = turn.utterance.text, turn.utterance.owner, self._forgetter(turn)
        unkept, self._ledger.unkept[owner] = self._ledger.unkept.get(owner), True
        if asks.confides(text):
            forgetter.drop()
            return True
        if (fact := asks.to_remember(text)) is None:
            return True
        self._ledger.off_record_until.pop(owner, None)
        if unkept and not fact:
            self._apologise(turn, MemoryLine.SAY_AGAIN)
            return False
        return await self._async_store_first(turn)

    async def async_store(
        self, turn: Turn, thread: Thread, said: str, reply: str, *, routine: bool = False
    ) -> None:
        """Store an exchange that has been spoken. A slow disk does not hold the turn open."""
        ledger, owner = self._ledger, thread.owner
        stored_as = self._stored.pop((owner, turn.began), None)
        if not ledger.may_keep(turn) or (routine and asks.confides(said)):
            turn.private = ledger.unkept[owner] = True
            return
        entry = Entry(owner, said, "" if ledger.may_quote(turn) else reply, routine, stored_as)
        ledger.unkept[owner] = False
        if not ledger.memory:
            ledger.waiting.append(entry)
            return
        task = self._write(ledger.memory, entry)
        await asyncio.wait([task], timeout=STORE_PATIENCE_S)
        if task.done() and not task.result() and REMEMBERED.search(spell(reply).letters):
            self._apologise(turn, MemoryLine.NO_FILE)

    async def async_reminders(self, turn: Turn, thread: Thread) -> list[str]:
        """Return what the model should be reminded of, since it seldom thinks to ask."""
        if Right.MEMORY in turn.asker.denied:
            return []
        itself = self._stored.get((thread.owner, turn.began))
        found = await self._kit.memory.async_reminders(turn.utterance.text)
        found = [each for each in found if each.id != itself]
        if all(any(each.user in past.said for past in thread.exchanges) for each in found):
            return []
        return [f"記憶: {recollect(each)}" for each in reversed(found)]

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
        self._ledger.delete(
            up_to_now=ids is None and (start or now) <= now <= (end or now) + _ABOUT_NOW
        )
        self._on_forget(None)
        return await self._kit.memory.async_forget(
            ids=ids, start=start, end=end, everything=everything
        )

    async def async_on_request(self, request: asks.Forgetting, turn: Turn) -> Result:
        """Forget what the asker means, or ask first."""
        return await self._forgetter(turn).async_do(request)

    def _forgetter(self, turn: Turn) -> Forgetter:
        memory = self._ledger.memory or self._kit.memory
        return Forgetter(memory, self._ledger, self._on_forget, turn)

    async def _async_store_first(self, turn: Turn) -> bool:
        memory, owner = self._ledger.memory or self._kit.memory, turn.utterance.owner
        try:
            async with asyncio.timeout(PROMISE_PATIENCE_S):
                added = memory.async_add(turn.utterance.text, "", owner=owner)
                self._stored[owner, turn.began] = await turn.async_wait(added)
        except (MemoryUnavailableError, TimeoutError) as err:
            has_repair = isinstance(err, MemoryUnavailableError) and err.fault
            self._apologise(turn, MemoryLine.NO_FILE if has_repair else MemoryLine.SAY_AGAIN)
            return False
        self._ledger.unkept[owner] = False
        return True

    def _write(self, memory: Memory, entry: Entry) -> asyncio.Task[bool]:
        """Queue it at once, ahead of any later closing or forgetting. It tells if it is kept."""

        async def write() -> bool:
            try:
                if entry.stored_as:
                    await memory.async_set_reply(entry.stored_as, entry.reply)
                else:
                    await memory.async_add(
                        entry.said, entry.reply, routine=entry.routine, owner=entry.owner
                    )
            except MemoryUnavailableError:  # a repair says why
                if not entry.stored_as:
                    self._ledger.unkept[entry.owner] = True
                    return False
            return True

        return self._kit.hass.async_create_task(write(), "neko store")

    def _apologise(self, turn: Turn, advice: MemoryLine) -> None:
        turn.failed = advice is MemoryLine.NO_FILE
        for line in (MemoryLine.NOT_STORED, advice):
            turn.say(line.text(turn.utterance.japanese))


def _works_the_home(steps: Iterable[Step]) -> bool:
    return any(step.tool == CONTROL_DEVICE.name or step.tool not in TOOLS for step in steps)
