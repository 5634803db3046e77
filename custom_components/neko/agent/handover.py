"""Questions that the deep brain is working on, and the telling of their answers."""

import asyncio
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from time import monotonic

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.start import async_at_started

from ..faults import log_fault
from ..language.ja.text.phrasing import clip
from ..model.fallback import Mind, Question
from ..notifications import async_leave_notice
from ..states import is_usable
from ..store import Store
from ..tools import Kit
from .journal import Journal
from .late import Address
from .lines import Line
from .recollection import Recollection
from .session import Exchange, Thread, Threads
from .turn import Turn

MAX_JOBS = 4
MAX_SPEECH_LENGTH = 100
RECONNECT_S = 60
_ANSWER_CUE = "（相棒の答えを伝える）"


@dataclass(slots=True)
class _Job:
    thread: Thread
    address: Address
    task: asyncio.Task[None] | None = None


class HandOvers:
    """Each one ends in an answer, a failure that is told, or the asker calling it off."""

    def __init__(
        self,
        kit: Kit,
        store: Store,
        mind: Mind,
        recollection: Recollection,
        journal: Journal,
        threads: Threads,
    ) -> None:
        self._kit = kit
        self._store = store
        self._mind = mind
        self._recollection = recollection
        self._journal = journal
        self._threads = threads
        self._jobs: list[_Job] = []

    def __len__(self) -> int:
        return len(self._jobs)

    @callback
    def async_start(self) -> None:
        """Own up to the questions that a restart or a reload cut off."""
        lost = [Address(**each) for each in self._store.data.owed]

        @callback
        def started(hass: HomeAssistant) -> None:
            for address in lost:
                self._kit.entry.async_create_background_task(
                    hass, self._async_own_up(address), "neko lost question"
                )

        self._kit.entry.async_on_unload(async_at_started(self._kit.hass, started))

    async def async_take(self, question: Question) -> None:
        """Say that it will be looked into, and begin."""
        turn, kit = question.turn, self._kit
        if len(self._jobs) >= MAX_JOBS:
            turn.handed_over = False
            turn.say(Line.TOO_MANY_QUESTIONS.text(turn.utterance.japanese))
            return
        turn.say(Line.LOOKING_INTO_IT.text(turn.utterance.japanese))
        job = _Job(question.thread, Address.of(kit.hass, turn.utterance))
        self._jobs.append(job)
        self._store.data.owed.append(asdict(job.address))
        question = replace(
            question,
            turn=Turn(
                turn.utterance,
                turn.asker,
                lambda _: None,
                turn.began,
                fills=False,
                recalled=turn.recalled,
            ),
            thread=replace(question.thread, exchanges=list(question.thread.exchanges)),
        )
        job.task = kit.entry.async_create_background_task(
            kit.hass, self._async_work(job, question), "neko hand-over", eager_start=False
        )
        await self._store.async_save()

    @callback
    def async_call_off(self, owner: str) -> bool:
        """Stop the newest of this owner's questions. Return whether there was one."""
        if not (jobs := [each for each in self._jobs if each.thread.owner == owner]):
            return False
        if jobs[-1].task:
            jobs[-1].task.cancel()
        self._end(jobs[-1])
        return True

    async def _async_work(self, job: _Job, question: Question) -> None:
        turn, began = question.turn, monotonic()
        try:
            lead = await self._mind.async_think_late(question)
        except Exception as err:  # noqa: BLE001  # whatever happens, the asker must be told
            log_fault("A hand-over failed", err)
            lead = Line.GAVE_UP
        words = (lead if turn.sentences else Line.GAVE_UP).text(job.address.japanese)
        speech, whole = _shorten(words, turn), words + turn.reply
        if not self._threads.forgot_during(turn):  # or it may quote what was forgotten
            job.thread.recalled |= turn.recalled
            self._journal.async_replied(turn, whole, began, None)
            await self._recollection.async_store(turn, job.thread, turn.utterance.text, whole)

        async def open_up() -> None:
            job.thread.leave_open(turn, anybody=True)
            job.thread.answers_late = True
            if turn.sentences and not self._threads.forgot_during(turn):
                job.thread.record(Exchange(_ANSWER_CUE, (), speech, by_model=True))

        asks = turn.asks and speech.endswith(turn.reply[-5:])
        try:
            told = await job.address.async_tell(self._kit, speech, whole, asks=asks, before=open_up)
        finally:
            job.thread.answers_late = False
        if not told:
            job.thread.close()
            self._threads.news(job.thread.owner).append(speech if turn.utterance.spoken else whole)
            # Every user reads a notification.
            notice = Line.ANSWER_WAITS if turn.sentences else Line.GAVE_UP
            async_leave_notice(self._kit.hass, notice.text(job.address.japanese), "answer")
        self._end(job)

    async def _async_own_up(self, address: Address) -> None:
        hass, news = self._kit.hass, Line.INTERRUPTED.text(address.japanese)
        with suppress(TimeoutError):
            async with asyncio.timeout(RECONNECT_S):
                await asyncio.sleep(1)  # for the entities and automations of a reload
                while address.satellite_id and not is_usable(hass, address.satellite_id):  # noqa: ASYNC110
                    await asyncio.sleep(1)
        if not await address.async_tell(self._kit, news, news):
            async_leave_notice(hass, news, "interrupted")
        self._settle(address)

    def _end(self, job: _Job) -> None:
        self._jobs = [each for each in self._jobs if each is not job]
        self._settle(job.address)

    def _settle(self, address: Address) -> None:
        self._store.data.owed.remove(asdict(address))
        self._store.async_schedule_save()


def _shorten(lead: str, turn: Turn) -> str:
    """Keep the first whole sentences that fit. What tools did or ask is never cut."""
    told = "".join(turn.told)
    room, speech = MAX_SPEECH_LENGTH - len(lead + told), ""
    for sentence in turn.sentences:
        if sentence not in turn.told:
            if len(speech + sentence) > room:
                speech = speech or (clip(sentence, room) if room > 20 else "")
                break
            speech += sentence
    return (lead + speech + told).strip()
