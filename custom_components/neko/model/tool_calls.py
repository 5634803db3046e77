"""Passes a model's calls to the executor, and decides what the model is told of each."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import probatio

from ..const import DOMAIN
from ..language.backstop import Backstop
from ..language.reply import Path
from ..tools import Caller, Effect, Executor
from ..tools.broadcast import MAX_TEXT_LENGTH, SOCIAL
from ..tools.extras import RunApiTool, RunScript
from ..tools.schedule.choosing import fitting
from ..tools.schedule.describe import item_fact
from ..types.calls import Call, Consent
from ..types.catalog import Catalog
from ..types.facts import Fact
from ..types.parse import Matter
from ..types.results import Result, Status
from . import prompt
from .choices import WrittenCall
from .echoes import own_sentence_in
from .functions import FUNCTIONS, Function
from .history import Step
from .later import is_for_later
from .posts import PostWriter
from .question import Question

MAX_READ_LOCALLY = 700  # characters of a result
MAX_READINGS_SPOKEN = 6

_CORRECTABLE = (Status.NOT_FOUND, Status.NO_ACTIVITY, Status.NO_ROUTINE)
_NOT_THE_PRESENT = (None, "calc", "time", "timer", "view", "look", "forecast", "agenda", "schedule")
# What these find is for the model to word. Of any other deed, code tells.
_LOOKING_UP = (RunScript.name, RunApiTool.name)
# Code says these itself, or the model would fill the gap.
_NOT_ON_RECORD = {"cannot.other_times"} | {
    f"history.{why}" for why in ("no_recorder", "excluded", "no_data", "too_much", "unsupported")
}
_READING = (Effect.READS, Effect.UNKNOWN)
_FOR_A_MODEL = {"found", "camera.seen"}  # strangers' text, which code cannot put into words


@dataclass(frozen=True, slots=True)
class _Answer:
    text: str
    final: bool = False  # there is nothing left for the model to do
    source: str = ""  # of the stranger's words that it holds
    looked: bool = False  # a reading of a closed turn, which a deed may yet follow


@dataclass(slots=True)
class ToolCalls:
    """What the tools have done so far in a model's turn."""

    executor: Executor
    functions: Mapping[str, Function]
    question: Question
    claims: Backstop
    posts: PostWriter
    untold: list[Result] = field(default_factory=list)  # failures that a retry may yet put right
    seen: Result | None = None  # the last reading, which is an answer in itself
    worked: bool = False
    tried: bool = False  # to do something, so another model must not start over
    unsaid: list[Result] = field(default_factory=list)  # a closed turn's newest readings
    _opened: bool = False
    _has_read: frozenset[str] = frozenset()
    _read: list[Call] = field(default_factory=list)
    _done: list[Call] = field(default_factory=list)
    _put_off: list[object] = field(default_factory=list)  # the actions that it failed to schedule

    @property
    def closed(self) -> bool:
        """Whether only code may speak."""
        return self.question.parse.matter is not Matter.TALK and not self._opened

    async def async_run(self, written: Sequence[WrittenCall]) -> tuple[list[Step], bool]:
        """Run a round's calls. Return them with their results, and whether the turn is over."""
        reply, mistakes = self.question.reply, list(self.untold)
        earlier, self.unsaid = self.unsaid, []
        # Together, so that two slow devices are waited for once.
        answers = await reply.async_wait(
            asyncio.gather(*(self._async_one(*each, mistakes) for each in written))
        )
        steps = []
        for (name, arguments), answer in zip(written, answers, strict=True):
            steps.append(step := Step(Call(name, arguments or {}), answer.text))
            # The history outlasts this turn's wariness, so a stranger's words stay out of it.
            self.question.steps.append(
                replace(step, result=prompt.NOT_KEPT) if answer.source else step
            )
            self._has_read |= {answer.source} - {""}
            if arguments and is_for_later(arguments) and not answer.final:
                self._put_off.append(arguments.get("action"))
        # What was read beside a deed was not read in order to choose one.
        ended = any(e.final for e in answers) and all(e.final or e.looked for e in answers)
        if not (ended or self.unsaid):
            self.unsaid = earlier
        # In a language that code does not speak, nothing would check a gloss on a failure.
        unchecked = bool(reply.told) and not (self.closed or reply.language.is_the_speakers)
        return steps, ended or bool(reply.question) or unchecked

    def tell_unsaid(self) -> None:
        """Say what was read and has led to no deed."""
        unsaid, self.unsaid = self.unsaid, []
        for result in unsaid:
            self._tell(result)

    async def async_recheck(self, steps: Sequence[Step]) -> None:
        """Let the model repeat a meter's reading that has not changed, or an item that is set."""
        context, words = self.executor.context, self.question.reply.language.words
        told = fitting(context, self._caller, {"ids": self._caller.about})
        self.claims.recall(words(item_fact(context, each)) for each in told)
        for step in steps:
            target = str(step.call.arguments.get("target"))
            if step.call.tool == "observe" and target.startswith("meter:"):
                call = Call("observe", {"target": target})
                result = await self.executor.async_run(call, self._caller)
                self.claims.learn([step.result] if self._words(result) == step.result else [])

    @property
    def _caller(self) -> Caller:
        caller, parse = self.question.caller, self.question.parse
        consent, has_read = caller.consent | parse.consent, caller.has_read | self._has_read
        return replace(caller, consent=consent, has_read=has_read, interprets=parse)

    def _known(self, catalog: Catalog) -> Iterator[str]:
        """Yield the texts that an argument may be taken from."""
        question = self.question
        yield from (question.parse.text, *question.reminded_of, *question.profile)
        yield from (text for e in question.history.exchanges for text in (e.words, e.reply))
        yield from (name for each in catalog.devices for name in (*each.names, *each.nicknames))
        yield from map(self._words, question.reply.results)

    def _words(self, result: Result) -> str:
        return self.question.reply.language.render(*result.facts, vary=False).strip()

    async def _async_one(
        self, name: str, given: dict[str, Any] | None, mistakes: list[Result]
    ) -> _Answer:
        if (function := self.functions.get(name)) is None:
            return _Answer(prompt.no_such_tool(self.functions))
        try:
            if given is None:
                raise probatio.Invalid("not a JSON object")
            catalog = await self.executor.context.home.async_catalog()
            if name in FUNCTIONS and (key := own_sentence_in(given, self._known(catalog))):
                raise probatio.Invalid(f"{key} takes a name or the user's own words")
            call = function.read(given, catalog)
        except probatio.Invalid as err:
            if name in ("control_device", "broadcast"):
                self.untold = [each for each in self.untold if each not in mistakes]
                self.untold.append(Result.failure(Status.FAILED))
            return _Answer(prompt.invalid_arguments(err))
        effect = self.executor.tools[call.tool].effect(call.arguments)
        if effect in _READING:
            return await self.async_read(call)
        if call.tool == "control_device" and given.get("action") in self._put_off:
            return _Answer(prompt.NOT_NOW)  # a retry that has merely dropped its `when`
        unasked = Consent.TO_CONTROL not in self.question.parse.consent
        if call.tool == "control_device" and effect is Effect.CONTROLS and unasked:
            # 「ついてる？」: give the model the state that it should have asked for.
            target = f"meter:{call.arguments['name']}"[:100]
            state = await self.async_read(Call("observe", {"target": target}))
            return replace(
                state, text=prompt.NOT_ASKED + state.text, final=state.final and self.closed
            )
        if call in self._done:
            return _Answer(prompt.ALREADY_DONE, final=True)
        self.untold = [each for each in self.untold if each not in mistakes]
        return await self._async_act(call)

    async def async_read(self, call: Call) -> _Answer:
        """Run a call that changes nothing."""
        parse, target = self.question.parse, str(call.arguments.get("target")).lower()
        sort = target.partition(":")[0].strip() if call.tool == "observe" else None
        if sort == "forecast" and parse.town and parse.town.lower() not in target:
            # The home's forecast would be told as that town's.
            call = Call("observe", {"target": f"{target} {parse.town}"})
        if sort == "time" and parse.clock:
            return self._tell(await self._async_execute(parse.clock))
        if parse.beyond_now and sort not in _NOT_THE_PRESENT:
            # Whatever it names is looked up for the time that was asked about.
            call = Call(call.tool, {**call.arguments, "said": parse.text})
        result = await self._async_execute(call)
        if _keys(result) and _keys(result) <= _NOT_ON_RECORD:
            return self._tell(result)
        if parse.matter is Matter.TALK and any(key.startswith("history.") for key in _keys(result)):
            return self._tell(result)  # the backstop cannot tell whether a record is retold truly
        if not (result.status.ok or result.status in _CORRECTABLE):
            return self._tell(result)  # or the model would answer as if it had looked
        return self._found(call, result)

    async def _async_act(self, call: Call) -> _Answer:
        self._done.append(call)
        self.tried = True
        if written := await self._async_as_posted(call):
            result = await self._async_execute(written)
        else:
            result = Result.failure(Status.NOT_POSTED, Fact("model.no_answer"))
        if result.status in _CORRECTABLE and not (result.outcomes or result.held or result.undo):
            self._done.remove(call)
            self.untold.append(result)
            return _Answer(self._words(result))
        self.worked |= result.status.ok or any(each.status.ok for each in result.outcomes)
        if result.untrusted and call.tool in _LOOKING_UP:
            return self._found(call, result)
        self.claims.learn([self._words(result)] if result.outcomes else [])
        if result.status.ok and not (
            self.closed or self.question.reply.language.is_the_speakers or result.private
        ):
            return self._take_in(call, result) if result.untrusted else _Answer(self._words(result))
        return self._tell(result)

    async def _async_execute(self, call: Call) -> Result:
        result = await self.executor.async_run(call, self._caller)
        self.question.reply.note(call, result)
        if result.status.ok and result.about:
            self.claims.recall([self._words(result)])
        return result

    async def _async_as_posted(self, call: Call) -> Call | None:
        """A post is written afresh, by a model that has not read the household's talk."""
        if call.tool != "broadcast" or call.arguments["channel"] != SOCIAL:
            return call
        allowed = self.executor.tools[call.tool].right(call.arguments) not in self._caller.denied
        if not (allowed and self.executor.context.social.can_post):
            return call
        text = await self.posts.async_for_request(self.question.parse.text, call.arguments["text"])
        return Call(call.tool, {**call.arguments, "text": text[:MAX_TEXT_LENGTH]}) if text else None

    def _found(self, call: Call, result: Result) -> _Answer:
        """In a closed turn code tells what was found: at once, unless the model has more to do."""
        question, speakable = self.question, _shortened(result)
        if result.untrusted and _keys(result) & _FOR_A_MODEL:
            # The web knows nothing of this home's devices.
            futile = call.tool == "web_search" and question.parse.of_the_home
            self._opened |= question.inquires and not futile
            speakable = Result.of(
                Fact("extra.ran", name=call.arguments["title"])
                if call.tool in _LOOKING_UP
                else Fact("model.only_looked")
            )
        if not self.closed:
            return self._take_in(call, result)
        if call in self._read or (result.status.ok and not question.may_lead_to_a_deed):
            return self._tell(speakable)
        self._read.append(call)
        self.unsaid.append(speakable)
        return replace(self._take_in(call, result), looked=result.status.ok)

    def _take_in(self, call: Call, result: Result) -> _Answer:
        text = self._words(result)
        if call.tool == "observe" and result.status.ok:
            self.claims.learn([text])
            self.seen = result
        elif result.status.ok:
            self.claims.quote([text])
        if not result.untrusted:
            return _Answer(text)
        room = MAX_READ_LOCALLY if self.question.reply.path is Path.LOCAL else None
        source = self.executor.tools[call.tool].source(call.arguments)
        return _Answer(prompt.AS_DATA + text[:room], source=source)

    def _tell(self, result: Result) -> _Answer:
        text, reply = self._words(result), self.question.reply
        if text not in map(str.strip, reply.told):
            reply.tell(*result.facts)
        reply.quotes |= result.untrusted
        return _Answer(text, final=True, source=DOMAIN if result.untrusted else "")


def _shortened(result: Result) -> Result:
    """A model may be told of two dozen devices, but nobody would listen to that many."""
    count = len(result.data.get("devices", ()))
    if count <= MAX_READINGS_SPOKEN or not _keys(result) <= {"reading", "observe.more"}:
        return result
    more = Fact("observe.more", count=count - MAX_READINGS_SPOKEN)
    return replace(result, facts=(*result.facts[:MAX_READINGS_SPOKEN], more))


def _keys(result: Result) -> set[str]:
    return {each.key for each in result.facts if isinstance(each, Fact)}
