"""A turn that a model answers: its rounds of calls, and the guards on what it says."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import probatio

from ..language.backstop import Claim
from ..language.reply import Ending
from ..server.client import Message
from ..server.completion import Completion
from ..server.errors import ServerError, ServerFailure
from ..types.catalog import Catalog
from ..types.facts import Fact
from ..types.results import Status
from . import prompt
from .backends import Backend, OnText
from .choices import WrittenCall, calls_in, word_in
from .closed_turn import after_a_remark, async_conclude, choices_for
from .constraint import Constraint
from .functions import FUNCTIONS
from .history import History
from .leaked_calls import parse_arguments, read_calls
from .question import Question
from .stream_filter import ReplyFilter, words_of
from .tool_calls import ToolCalls

MAX_ROUNDS = 5
MAX_READINGS_TOLD = 4  # in place of a model that says nothing of them
TIMED_OUT = Fact(f"server.{ServerFailure.TIMEOUT}")

_DID_NOTHING = Fact("model.did_nothing")


@dataclass(frozen=True, slots=True)
class Brief:
    """What a model's turn starts from, and its limits."""

    backend: Backend
    prefix: prompt.Prefix
    history: History
    said: str
    first_token_s: Callable[[dict[str, Any]], float]  # for a request
    timeout_s: float
    max_tokens: int
    has_partner: bool = False  # there is a deep brain, whose name is not to be spoken
    may_hand_over: bool = False
    constraint: Constraint | None = None  # none for a model that may think before it answers


@dataclass(slots=True)
class _Round:
    """What one request brought."""

    calls: Sequence[WrittenCall] = ()
    word: str = ""  # `cannot`, or a question for code to ask
    dropped: str = ""  # what it wrote in a closed turn
    spoke: bool = False
    fault: Fact | None = None  # what to admit, if a second try is no better


@dataclass(slots=True)
class ToolLoop:
    """Runs one turn."""

    question: Question
    calls: ToolCalls
    brief: Brief
    _messages: list[Message] = field(default_factory=list)
    _spoke: bool = False

    async def async_run(self) -> Fact | None:
        """Answer, whatever the model does. If it fails before any word or deed, return why."""
        self._messages.append({"role": "user", "content": self.brief.said})
        try:
            async with asyncio.timeout(self.brief.timeout_s):
                for exchange in self.brief.history.exchanges[-1:]:
                    await self.calls.async_recheck(exchange.steps)
                await self._async_loop()
                return None
        except TimeoutError:
            trouble = TIMED_OUT
        except ServerError as err:
            if err.reason is ServerFailure.OVERFLOW:
                self.brief.history.forget()
            trouble = Fact(f"server.{err.reason}")
        if not (self._spoke or self.calls.tried or self.calls.untold):
            return trouble
        self._give_up(trouble)
        return None

    async def _async_loop(self) -> None:
        calls, nudged = self.calls, False
        for _ in range(MAX_ROUNDS):
            round_ = await self._async_generate()
            if self.question.reply.ending is not Ending.ANSWERED:
                return
            if round_.calls:
                steps, over = await calls.async_run(round_.calls)
                self._messages += prompt.step_messages(steps)
                if over:
                    if not self.question.reply.question:
                        calls.tell_unsaid()
                    return
            elif round_.fault and not (nudged or calls.worked or calls.untold or calls.unsaid):
                nudged = True
                last = self._messages[-1]
                self._messages[-1] = last | {"content": f"{last['content']}\n{prompt.NUDGE}"}
            elif calls.closed or round_.word:
                self._tell_failures()
                await async_conclude(self.question, calls, round_.word, round_.dropped)
                return
            else:
                self._conclude(round_)
                return
        self._give_up(Fact("model.going_in_circles"))

    async def _async_generate(self) -> _Round:
        brief, reply, closed = self.brief, self.question.reply, self.calls.closed
        round_, stream = _Round(), ReplyFilter(may_hand_over=brief.has_partner)
        request = prompt.request(brief.prefix, brief.history, self._messages, brief.max_tokens)
        pieces: list[str] = []

        def on_text(text: str) -> None:
            pieces.append(text)
            take(stream.feed(text))

        def take(sentences: list[str]) -> None:
            if closed:
                self._drop(sentences, round_)
            else:
                self._speak(sentences, round_)

        completion = await (self._async_choose if closed else self._async_chat)(request, on_text)
        rest = stream.finish()
        if not completion.truncated:
            take(rest)
        if closed and not completion.calls:
            round_.calls = calls_in("".join(pieces), brief.prefix.functions)
            round_.word = word_in(round_.dropped)
        reply.timings.append(completion.timings)
        round_.calls = round_.calls or _calls(completion, stream.leak)
        if round_.calls or round_.word:
            return round_
        if stream.skipped and not (reply.sentences or self.question.steps):
            reply.ending = Ending.SKIPPED
        elif stream.handed_over:
            if brief.may_hand_over and not self.calls.tried:
                reply.ending = Ending.HANDED_OVER
        elif stream.leak or (closed and self.question.needs_a_call):
            round_.fault = _DID_NOTHING
        elif (completion.truncated or stream.cut_off) and not (closed or round_.fault):
            reply.tell(Fact("model.cut_off"))
            round_.spoke = True
        return round_

    async def _async_choose(self, request: dict[str, Any], on_text: OnText) -> Completion:
        """Ask for a closed turn's reply, under the constraint if the server takes it."""
        brief = self.brief
        if brief.constraint is None:
            return await self._async_chat(request, on_text)
        choices = choices_for(self.question, self.calls, may_hand_over=brief.may_hand_over)
        return await brief.constraint.async_chat(self._async_chat, request, on_text, choices)

    async def _async_chat(self, request: dict[str, Any], on_text: OnText) -> Completion:
        brief = self.brief
        return await brief.backend.async_chat(request, on_text, brief.first_token_s(request))

    def _drop(self, sentences: list[str], round_: _Round) -> None:
        round_.dropped += "".join(sentences)
        if any(self.calls.claims.unfounded(each) is Claim.FORGETTING for each in sentences):
            self.question.claimed_to_forget = True  # so code offers to do it

    def _speak(self, sentences: list[str], round_: _Round) -> None:
        question, calls = self.question, self.calls
        for sentence in sentences:
            # 「これで明るいであろう」 rests on a claim that was dropped. Code tells a failure.
            if question.claimed_to_forget or calls.untold or (round_.fault and not calls.worked):
                return
            if not round_.spoke and (word := word_in(sentence)):
                round_.word = word  # the prompt offers these in any turn
            if round_.word:
                return
            match calls.claims.unfounded(sentence):
                case Claim.DEED if question.reply.language.is_the_speakers or not calls.worked:
                    round_.fault = _DID_NOTHING
                case Claim.FORGETTING:
                    question.claimed_to_forget = round_.spoke = True
                case Claim.READING:
                    round_.fault = Fact("model.did_not_read")
                case _:
                    round_.spoke = self._spoke = True
                    if sentence not in question.reply.sentences:
                        question.reply.say(sentence)

    def _conclude(self, round_: _Round) -> None:
        reply, seen = self.question.reply, self.calls.seen
        if self.calls.untold:
            self._tell_failures()
        elif self.calls.worked:
            if not reply.sentences:
                reply.tell(Fact("model.done"))
        elif round_.fault or not round_.spoke:
            if seen and len(seen.facts) <= MAX_READINGS_TOLD:
                reply.tell(*seen.facts)
            else:
                reply.tell(*self._in_place_of(round_.fault))

    def _in_place_of(self, fault: Fact | None) -> list[Fact]:
        """Somebody who only chatted, or asked for a story, is owed no word about the devices."""
        question = self.question
        if fault and not (question.inquires or question.requests):
            return after_a_remark(question)
        for_words = not question.parse.wants and question.parse.to_the_home <= 0
        if fault is None or (for_words and (fault is _DID_NOTHING or not question.inquires)):
            return [Fact("model.no_answer")]
        return [fault]

    def _tell_failures(self) -> None:
        vague = Fact("model.partly_done" if self.calls.worked else "model.not_done")
        told: list[Fact] = []
        for result in self.calls.untold:
            facts = [vague] if result.status is Status.FAILED else result.facts
            told += [
                fact
                for each in facts
                if isinstance(each, Fact) and (fact := _plain(each)) not in told
            ]
        self.question.reply.tell(*told)

    def _give_up(self, trouble: Fact) -> None:
        reply, has_read = self.question.reply, bool(self.calls.unsaid)
        self.calls.tell_unsaid()
        self._tell_failures()
        if has_read or self.calls.worked or reply.result.outcomes:
            reply.tell(trouble)
        else:
            reply.fail(trouble)


def _plain(fact: Fact) -> Fact:
    """A failure may quote the model's name for a device, markup and all."""
    name = fact.values.get("name")
    return (
        Fact(fact.key, **{**fact.values, "name": words_of(name)}) if isinstance(name, str) else fact
    )


def _calls(completion: Completion, leak: str) -> list[WrittenCall]:
    """Return the real calls, else those written as text if every one of them is valid."""
    if completion.calls:
        return [(call.name, parse_arguments(call.arguments)) for call in completion.calls.values()]
    calls: list[WrittenCall] = []
    for name, arguments in () if completion.truncated else read_calls(leak):
        try:
            FUNCTIONS[name].read(arguments, Catalog((), ()))
        except probatio.Invalid:
            return []
        if (name, arguments) not in calls:
            calls.append((name, arguments))
    return calls
