"""A turn that the model answers: its tool loop, and the guards on what it says."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import probatio

from ..agent.lines import FOR_TROUBLE, Line
from ..agent.session import Thread
from ..agent.turn import Turn
from ..language.ja.claim_words import ENGLISH_DENIAL
from ..language.ja.claims import Claim
from ..server.client import Message
from ..server.completion import Completion
from ..server.errors import ServerError, ServerFailure
from ..tools import TOOLS
from . import prompt
from .backends import Brain
from .calls import Call, Calls
from .leaked_calls import parse_arguments, read_calls
from .stream_filter import ReplyFilter, words_of

MAX_ROUNDS = 5


@dataclass(frozen=True, slots=True)
class Brief:
    """What a model's turn starts from, and its limits."""

    brain: Brain
    prefix: prompt.Prefix
    thread: Thread
    said: str
    first_token_s: Callable[[dict[str, Any]], float]  # for a request
    timeout_s: float
    max_tokens: int
    has_partner: bool = False  # there is a deep brain, whose name is not to be spoken
    may_hand_over: bool = False


@dataclass(slots=True)
class _Round:
    """What one request brought."""

    calls: Sequence[Call] = ()
    spoke: bool = False
    fault: Line | None = None  # what to admit, if a second try is no better


@dataclass(slots=True)
class ModelTurn:
    """Runs one turn."""

    turn: Turn
    calls: Calls
    brief: Brief
    _messages: list[Message] = field(default_factory=list)
    _spoke: bool = False

    async def async_run(self) -> Line | None:
        """Answer, whatever the model does. If it fails before any word or deed, return why."""
        self._messages.append({"role": "user", "content": self.brief.said})
        try:
            async with asyncio.timeout(self.brief.timeout_s):
                for exchange in self.brief.thread.exchanges[-1:]:
                    await self.calls.async_recheck(exchange.steps)
                await self._async_loop()
                return None
        except TimeoutError:
            trouble = Line.TIMEOUT
        except ServerError as err:
            if err.reason is ServerFailure.OVERFLOW:
                self.brief.thread.forget()
            trouble = FOR_TROUBLE[err.reason]
        if not (self._spoke or self.calls.tried or self.calls.untold):
            return trouble
        self._give_up(trouble)
        return None

    async def _async_loop(self) -> None:
        nudged = False
        for _ in range(MAX_ROUNDS):
            round_ = await self._async_generate()
            if self.turn.forget or self.turn.handed_over:
                return
            if round_.calls:
                steps, over = await self.calls.async_run(round_.calls)
                self._messages += prompt.step_messages(steps)
                if over:
                    return
            elif round_.fault and not (nudged or self.calls.worked or self.calls.untold):
                nudged = True
                self._nudge()
            else:
                self._conclude(round_)
                return
        self._give_up(Line.GOING_IN_CIRCLES)

    async def _async_generate(self) -> _Round:
        brief = self.brief
        round_, reply = _Round(), ReplyFilter(may_hand_over=brief.has_partner)
        request = prompt.request(brief.prefix, brief.thread, self._messages, brief.max_tokens)
        completion = await brief.brain.async_chat(
            request,
            lambda text: self._speak(reply.feed(text), round_),
            brief.first_token_s(request),
        )
        self.turn.timings.append(completion.timings)
        rest = reply.finish()
        if not completion.truncated:
            self._speak(rest, round_)
        round_.calls = _calls(completion, reply.leak)
        if reply.skipped and not (round_.calls or self.turn.sentences or self.turn.steps):
            self.turn.forget = True
        elif reply.handed_over and not round_.calls:
            self.turn.handed_over = brief.may_hand_over and not self.calls.tried
        elif reply.leak and not round_.calls:
            round_.fault = Line.DID_NOTHING
        elif (completion.truncated or reply.cut_off) and not (round_.calls or round_.fault):
            self._say(Line.CUT_OFF)
            round_.spoke = True
        return round_

    def _speak(self, sentences: list[str], round_: _Round) -> None:
        for sentence in sentences:
            if self.turn.claimed_to_forget or (round_.fault and not self.calls.worked):
                return  # 「これで明るいであろう」 rests on the claim that was dropped
            if self.calls.untold and not self._owns_up(sentence):
                continue
            match self.calls.claims.unfounded(sentence):
                case Claim.DEED if not self._may_report():
                    round_.fault = Line.DID_NOTHING
                case Claim.FORGETTING:
                    self.turn.claimed_to_forget = round_.spoke = True
                case Claim.READING:
                    round_.fault = Line.DID_NOT_READ
                case _:
                    round_.spoke = self._spoke = True
                    if sentence not in self.turn.sentences:
                        self.turn.say(sentence)

    def _owns_up(self, sentence: str) -> bool:
        """A failure is told in the tool's words, or in another language by a plain admission."""
        return not self.turn.utterance.japanese and bool(
            sentence.rstrip().endswith("?") or ENGLISH_DENIAL.search(sentence.lower())
        )

    def _may_report(self) -> bool:
        """Deeds are told in Japanese by code. In other languages the model has to tell them."""
        return self.calls.worked and not self.calls.untold and not self.turn.utterance.japanese

    def _nudge(self) -> None:
        last = self._messages[-1]
        self._messages[-1] = last | {"content": f"{last['content']}\n{prompt.NUDGE}"}

    def _conclude(self, round_: _Round) -> None:
        japanese = self.turn.utterance.japanese
        if self.calls.untold:
            if not round_.spoke:
                self._tell_failures()
        elif self.calls.worked:
            if not self.turn.sentences:
                self._say(Line.DONE)
        elif round_.fault or not round_.spoke:
            if self.calls.seen and japanese and self.calls.seen.count("。") <= 4:
                self.turn.say(self.calls.seen)
            else:
                self._say(round_.fault or Line.NO_ANSWER)

    def _tell_failures(self) -> None:
        japanese = self.turn.utterance.japanese
        line = Line.PARTLY_DONE if self.calls.worked else Line.NOT_ALL_DONE
        told = {
            words_of(each.speech)  # which may quote the model's name for a device
            if japanese and each.error != "invalid_arguments"
            else line.text(japanese): None
            for each in self.calls.untold
        }
        self.turn.tell("".join(told))

    def _give_up(self, line: Line) -> None:
        self._tell_failures()
        self._say(line)
        self.turn.forget = not (self.turn.outcomes or self.calls.worked)

    def _say(self, line: Line) -> None:
        self.turn.say(line.text(self.turn.utterance.japanese))


def _calls(completion: Completion, leak: str) -> list[Call]:
    """Return the real calls, else those written as text if every one of them is valid."""
    if completion.calls:
        return [(call.name, parse_arguments(call.arguments)) for call in completion.calls.values()]
    calls: list[Call] = []
    for name, arguments in () if completion.truncated else read_calls(leak):
        try:
            TOOLS[name].clean(arguments)
        except probatio.Invalid:
            return []
        if (name, arguments) not in calls:
            calls.append((name, arguments))
    return calls
