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
from .backends import Backend
from .functions import FUNCTIONS
from .history import History
from .leaked_calls import parse_arguments, read_calls
from .question import Question
from .stream_filter import ReplyFilter, words_of
from .tool_calls import ToolCalls, WrittenCall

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


@dataclass(slots=True)
class _Round:
    """What one request brought."""

    calls: Sequence[WrittenCall] = ()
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
        nudged = False
        for _ in range(MAX_ROUNDS):
            round_ = await self._async_generate()
            if self.question.reply.ending is not Ending.ANSWERED:
                return
            if round_.calls:
                steps, over = await self.calls.async_run(round_.calls)
                self._messages += prompt.step_messages(steps)
                if over:
                    return
            elif round_.fault and not (nudged or self.calls.worked or self.calls.untold):
                nudged = True
                last = self._messages[-1]
                self._messages[-1] = last | {"content": f"{last['content']}\n{prompt.NUDGE}"}
            else:
                self._conclude(round_)
                return
        self._give_up(Fact("model.going_in_circles"))

    async def _async_generate(self) -> _Round:
        brief, reply = self.brief, self.question.reply
        round_, stream = _Round(), ReplyFilter(may_hand_over=brief.has_partner)
        request = prompt.request(brief.prefix, brief.history, self._messages, brief.max_tokens)
        completion = await brief.backend.async_chat(
            request,
            lambda text: self._speak(stream.feed(text), round_),
            brief.first_token_s(request),
        )
        reply.timings.append(completion.timings)
        rest = stream.finish()
        if not completion.truncated:
            self._speak(rest, round_)
        round_.calls = _calls(completion, stream.leak)
        if round_.calls:
            return round_
        if stream.skipped and not (reply.sentences or self.question.steps):
            reply.ending = Ending.SKIPPED
        elif stream.handed_over:
            if brief.may_hand_over and not self.calls.tried:
                reply.ending = Ending.HANDED_OVER
        elif stream.leak:
            round_.fault = _DID_NOTHING
        elif (completion.truncated or stream.cut_off) and not round_.fault:
            reply.tell(Fact("model.cut_off"))
            round_.spoke = True
        return round_

    def _speak(self, sentences: list[str], round_: _Round) -> None:
        question, calls = self.question, self.calls
        for sentence in sentences:
            # 「これで明るいであろう」 rests on a claim that was dropped. Code tells a failure.
            if question.claimed_to_forget or calls.untold or (round_.fault and not calls.worked):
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
                reply.tell(round_.fault or Fact("model.no_answer"))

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
        self._tell_failures()
        reply = self.question.reply
        if self.calls.worked or reply.result.outcomes:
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
