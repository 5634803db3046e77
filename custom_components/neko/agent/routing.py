"""Gives a parsed utterance to the reflex or to a model, and keeps what came of it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from homeassistant.core import callback
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..language.ja.pin import MASK
from ..language.reply import Ending
from ..model import prompt
from ..model.examples import examples
from ..model.fallback import Models
from ..model.history import Exchange, Step
from ..model.question import Question
from ..tools import Executor
from ..types.calls import Call, Consent
from ..types.facts import Fact
from ..types.parse import Parse, SpeechAct
from .handover import HandOvers
from .left_behind import takes_away, with_left_behind
from .remembering import Remembering
from .saying_again import say_again
from .session import Session
from .turn import Turn

MUTTER_LIFETIME = timedelta(minutes=1)


class Router:
    """All that follows the parse."""

    def __init__(
        self, executor: Executor, models: Models, remembering: Remembering, hand_overs: HandOvers
    ) -> None:
        self._executor = executor
        self._context = executor.context
        self._models = models
        self._remembering = remembering
        self._hand_overs = hand_overs
        self._muttered: tuple[datetime, str] | None = None

    @callback
    def async_mutter(self, text: str) -> None:
        """Note a monologue, which somebody may be about to answer."""
        self._muttered = (dt_util.utcnow(), text)

    async def async_route(self, turn: Turn, session: Session, parse: Parse) -> None:
        """Answer it."""
        parse = await self._remembering.async_settle(turn, session, parse)
        parse = await self._async_attempt(turn, parse)
        reply, guess = turn.reply, parse.situation.pending.guess
        if parse.act is SpeechAct.NOISE:
            reply.ending = Ending.SKIPPED
        elif parse.act is SpeechAct.SUMMONS:
            reply.tell(Fact("ask.what_is_it"))
        elif parse.doubtful:
            reply.tell(*parse.facts)
            session.leave_open(turn, parse.topic, guess=parse.text)
        elif parse.act is SpeechAct.CALL_OFF:
            self._hand_overs.async_call_off(session.owner)
            if parse.confides:
                self._remembering.drop(session.owner)
            reply.tell(Fact("research.called_off"))
            session.leave_open(turn)
        elif parse.act is SpeechAct.FORGET:
            await self._async_forget_on_request(turn, session, *parse.calls)
        elif parse.understood:
            # A bare 「うん」 would teach the model nothing, and tell memory nothing.
            said = turn.utterance.text
            agreed = guess and parse.act is not SpeechAct.NO
            turn.unkept |= parse.confides or takes_away(parse)
            await self.async_by_reflex(
                turn, session, parse, prompt.agreed_to(guess, said) if agreed else said
            )
        elif not await self._remembering.async_before_model(turn, parse):
            return
        elif told := await self._remembering.async_by_code(turn, parse):
            reply.tell(told)
            said, talk = turn.utterance.text, Parse(parse.text, parse.situation)
            await self._async_close(
                turn, session, talk, said, self._message(turn, session, said), []
            )
        else:
            await self._async_by_model(turn, session, parse.completing())

    async def _async_attempt(self, turn: Turn, parse: Parse) -> Parse:
        """「歯医者いつ？」 is for the reflex only if a calendar has a 歯医者."""
        if not parse.attempt or parse.confides or parse.to_remember is not None:
            return parse
        probe, meant = parse.attempt
        found = await turn.reply.async_wait(self._executor.async_run(probe, turn.caller))
        return meant if found.status.ok else parse

    async def async_by_reflex(self, turn: Turn, session: Session, parse: Parse, said: str) -> None:
        """Run its calls, or for a yes those that were held, and tell their results."""
        if parse.act is SpeechAct.AGAIN:
            say_again(self._context, turn, session, parse.situation)
            return
        reply, shown = turn.reply, turn.caller.consent
        calls = [(call, Consent.ASKED) for call in parse.calls]
        if parse.act is SpeechAct.YES:
            calls = [(held.call, held.consent) for held in parse.situation.pending.calls]
        message = self._message(turn, session, said)
        callers = [(call, replace(turn.caller, consent=shown | more)) for call, more in calls]

        async def run() -> None:
            async for call, result in self._executor.async_run_all(callers):
                reply.note(call, result)

        try:
            await reply.async_wait(run())
            await asyncio.sleep(0)  # a sweep has thousands of outcomes to show, and then to word
            reply.tell_results(parse.facts, ordered=parse.act in (SpeechAct.ORDER, SpeechAct.YES))
        finally:
            steps = examples(reply.language, reply.calls, reply.results)
            await self._async_close(turn, session, parse, said, message, steps)

    async def _async_by_model(self, turn: Turn, session: Session, parse: Parse) -> None:
        utterance, caller = turn.utterance, turn.caller
        recalled = await self._remembering.async_reminders(turn, session, parse)
        profile = await self._models.async_profile() if session.reads_memory else []
        reminders = [each for each in recalled if all(each.user != e.text for e in profile)]
        others = any(each.owner != session.owner for each in profile)
        turn.reminded = bool(recalled) or others or session.history.recalled
        mutters = []
        muttered, self._muttered = self._muttered, None
        if muttered and dt_util.utcnow() - muttered[0] < MUTTER_LIFETIME:
            mutters.append(prompt.last_monologue(muttered[1]))
            if self._context.options.camera:  # whose picture may have dictated it
                caller = replace(caller, has_read=frozenset({DOMAIN}))
        notes, all_notes = (
            [*self._remembering.as_notes(e), *mutters] for e in (reminders, recalled)
        )
        message = self._message(turn, session, utterance.text, notes)
        question = Question(
            parse,
            caller,
            turn.reply,
            session.history,
            message,
            tuple(notes),
            utterance.backend,
            utterance.waits,
            reminded_of=tuple(e.user for e in sorted(recalled, key=lambda e: e.ts, reverse=True)),
            profile=tuple(each.line for each in profile),
            said_in_full=self._message(turn, session, utterance.text, all_notes),
        )
        try:
            await self._models.async_answer(question)
            if turn.reply.ending is Ending.HANDED_OVER:
                await self._hand_overs.async_take(turn, session, question)
        finally:
            await self._async_close(turn, session, parse, utterance.text, message, question.steps)
        if question.asked_back:
            session.await_the_rest(parse)
        if question.claimed_to_forget and self._remembering.is_free(turn, question.steps):
            turn.reply.ending = Ending.ANSWERED
            offer = Call("forget", {"which": "claimed", "said": utterance.text})
            await self._async_forget_on_request(turn, session, offer)

    async def _async_forget_on_request(self, turn: Turn, session: Session, call: Call) -> None:
        result = await self._executor.async_run(call, turn.caller)
        if call.arguments.get("which") == "last":
            result = with_left_behind(result, session.added)
        turn.unkept = True
        turn.reply.note(call, result)
        turn.reply.tell(*result.facts)
        session.leave_open(turn)

    def _message(self, turn: Turn, session: Session, said: str, notes: Sequence[str] = ()) -> str:
        """Return the user's message as a model is, or would have been, given it."""
        utterance, setting = turn.utterance, prompt.setting(turn.caller.here)
        at_home = turn.reply.language is self._context.languages.japanese
        return prompt.user_text(
            said,
            None if setting == session.history.setting else setting,
            [*filter(None, [utterance.background]), *notes],
            None if at_home else utterance.language,
        )

    async def _async_close(
        self, turn: Turn, session: Session, parse: Parse, said: str, message: str, steps: list[Step]
    ) -> None:
        """Keep the turn, also if it was interrupted: what was done can still be undone."""
        reply, history = turn.reply, session.history
        handed_over = reply.ending is Ending.HANDED_OVER
        if (handed_over or reply.ending is Ending.ANSWERED) and (reply.sentences or reply.results):
            session.leave_open(turn, parse.topic)
            # The reflex reads a stranger's words out whole, and a model would take them as its own.
            quotes = reply.quotes or (parse.understood and reply.result.untrusted)
            quotes |= reply.result.private or takes_away(parse)
            if not (self._remembering.forgot_during(turn) or quotes):
                history.setting = prompt.setting(turn.caller.here)
                history.recalled |= turn.recalled
                # A model that read the cat's promise would copy it, and hand nothing over.
                text = prompt.HAND_OVER if handed_over else turn.answer
                history.record(Exchange(message, tuple(steps), text, not parse.understood, said))
        # What the user said is worth keeping even if the model was down.
        unheard = turn.utterance.overheard or parse.text == MASK
        if reply.sentences and not (handed_over or unheard):
            await self._remembering.async_store(
                turn, said, turn.answer, routine=parse.understood, missed=parse.is_missed
            )
