"""Questions that the deep brain is working on, and the telling of their answers."""

import asyncio
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from time import monotonic

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.start import async_at_started

from ..error_log import log_fault
from ..language.reply import Ending, Reply
from ..model import prompt
from ..model.fallback import Models
from ..model.history import Exchange
from ..model.question import Question
from ..notifications import async_leave_notice
from ..states import is_usable
from ..store import Store
from ..tools import ToolContext
from ..types.facts import Fact, clip
from . import saying_again
from .journal import Journal
from .late_answers import ReplyAddress
from .remembering import Remembering
from .session import Session, Sessions
from .turn import Turn

MAX_JOBS = 4
MAX_SPEECH_LENGTH = 100
RECONNECT_S = 60


@dataclass(slots=True)
class _Job:
    session: Session
    address: ReplyAddress
    task: asyncio.Task[None] | None = None


class HandOvers:
    """Each one ends in an answer, a failure that is told, or the asker calling it off."""

    def __init__(
        self,
        context: ToolContext,
        store: Store,
        models: Models,
        remembering: Remembering,
        journal: Journal,
        sessions: Sessions,
    ) -> None:
        self._context = context
        self._store = store
        self._models = models
        self._remembering = remembering
        self._journal = journal
        self._sessions = sessions
        self._jobs: list[_Job] = []

    def __len__(self) -> int:
        return len(self._jobs)

    @callback
    def async_start(self) -> None:
        """Own up to the questions that a restart or a reload cut off."""
        lost = [ReplyAddress(**each) for each in self._store.data.owed]

        @callback
        def started(hass: HomeAssistant) -> None:
            for address in lost:
                self._context.entry.async_create_background_task(
                    hass, self._async_own_up(address), "neko lost question"
                )

        self._context.entry.async_on_unload(async_at_started(self._context.hass, started))

    def has(self, owner: str) -> bool:
        """Return whether any of the questions is this owner's."""
        return any(job.session.owner == owner for job in self._jobs)

    async def async_take(self, turn: Turn, session: Session, question: Question) -> None:
        """Say that it will be looked into, and begin."""
        context = self._context
        if len(self._jobs) >= MAX_JOBS:
            turn.reply.ending = Ending.ANSWERED
            turn.reply.tell(Fact("research.too_many"))
            return
        turn.reply.tell(Fact("research.begun"))
        job = _Job(session, ReplyAddress.of(context, turn.utterance))
        self._jobs.append(job)
        self._store.data.owed.append(asdict(job.address))
        later = replace(turn, reply=Reply(turn.reply.language), reminded=turn.recalled)
        history = replace(question.history, exchanges=list(question.history.exchanges))
        question = replace(question, reply=later.reply, history=history, steps=[])
        job.task = context.entry.async_create_background_task(
            context.hass,
            self._async_work(job, later, question),
            "neko hand-over",
            eager_start=False,
        )
        await self._store.async_save()

    @callback
    def async_call_off(self, owner: str) -> None:
        """Stop the newest of this owner's questions."""
        for job in [each for each in self._jobs if each.session.owner == owner][-1:]:
            if job.task:
                job.task.cancel()
            self._end(job)

    async def _async_work(self, job: _Job, turn: Turn, question: Question) -> None:
        context, session, reply, began = self._context, job.session, turn.reply, monotonic()
        gave_up = Fact("late.gave_up")
        try:
            lead = await self._models.async_answer_late(question)
        except Exception as err:  # noqa: BLE001  # whatever happens, the asker must be told
            log_fault("A hand-over failed", err)
            lead = gave_up
        words = job.address.words(context, lead if reply.sentences else gave_up)
        speech, whole = _shorten(words, reply), (words + reply.text).strip()
        if not self._remembering.forgot_during(turn):  # or it may quote what was forgotten
            session.history.recalled |= turn.recalled
            self._journal.async_replied(turn, whole, began, None)
            await self._remembering.async_store(turn, turn.utterance.text, whole)

        async def open_up() -> None:
            session.leave_open(turn, anybody=True)
            if question.asked_back:
                session.await_the_rest(question.parse)
            session.answers_late = True
            turn.unkept |= self._remembering.forgot_during(turn)
            saying_again.keep(turn, session, speech)
            if reply.sentences and not turn.private:
                session.history.record(Exchange(prompt.ANSWER_CUE, (), speech, by_model=True))

        asks = turn.asks and speech.endswith(reply.text[-5:])
        try:
            told = await job.address.async_tell(context, speech, whole, asks=asks, before=open_up)
        finally:
            session.answers_late = False
        if not told:
            session.close()
            self._sessions.news(session.owner).append(speech if turn.utterance.spoken else whole)
            # Every user reads a notification.
            notice = Fact("late.answer_waits") if reply.sentences else gave_up
            async_leave_notice(context.hass, job.address.words(context, notice), "answer")
        self._end(job)

    async def _async_own_up(self, address: ReplyAddress) -> None:
        hass, news = self._context.hass, address.words(self._context, Fact("late.interrupted"))
        with suppress(TimeoutError):
            async with asyncio.timeout(RECONNECT_S):
                await asyncio.sleep(1)  # for the entities and automations of a reload
                while address.satellite_id and not is_usable(hass, address.satellite_id):  # noqa: ASYNC110
                    await asyncio.sleep(1)
        if not await address.async_tell(self._context, news, news):
            async_leave_notice(hass, news, "interrupted")
        self._settle(address)

    def _end(self, job: _Job) -> None:
        self._jobs = [each for each in self._jobs if each is not job]
        self._settle(job.address)

    def _settle(self, address: ReplyAddress) -> None:
        self._store.data.owed.remove(asdict(address))
        self._store.async_schedule_save()


def _shorten(lead: str, reply: Reply) -> str:
    """Keep the first whole sentences that fit. What tools did or ask is never cut."""
    told = "".join(reply.told)
    room, speech = MAX_SPEECH_LENGTH - len(lead + told), ""
    for sentence in reply.sentences:
        if sentence not in reply.told:
            if len(speech + sentence) > room:
                speech = speech or (clip(sentence, room) if room > 20 else "")
                break
            speech += sentence
    return (lead + speech + told).strip()
