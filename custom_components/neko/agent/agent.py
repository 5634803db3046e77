"""Takes a turn: parses it once, gives it to the reflex or a model, and remembers it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from time import monotonic

from homeassistant.core import callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.util import dt as dt_util

from ..const import DOMAIN, MAX_UTTERANCE_LENGTH
from ..faults import log_fault
from ..ha_internals import forget_runs
from ..language.ja.pin import MASK, unmasked
from ..language.ja.text.sentences import has_words
from ..language.reply import Ending, Reply
from ..memory.ledger import SIGNAL_FORGOTTEN
from ..model import prompt
from ..model.examples import examples
from ..model.fallback import Models
from ..model.history import Exchange, Step
from ..model.posts import PostWriter
from ..model.question import Question
from ..model.writer import Writer
from ..server.coordinator import ServerCoordinator
from ..store import Store
from ..tools import Caller, Executor
from ..types.calls import Call, Consent
from ..types.facts import Fact
from ..types.parse import Parse, Situation, SpeechAct, Topic
from ..types.results import Outcome, Result
from . import late
from .attention import Attention
from .handover import HandOvers
from .idle import IdleWork
from .journal import Journal
from .parsing import Parsing
from .pin import Pin
from .remembering import Remembering
from .session import Session, Sessions
from .turn import Turn, Utterance
from .unlocking import async_take_pin

MUTTER_LIFETIME = timedelta(minutes=1)


class Agent:
    """Takes every turn, whichever way it came."""

    def __init__(self, executor: Executor, coordinator: ServerCoordinator, store: Store) -> None:
        self._executor = executor
        self._context = context = executor.context
        self._coordinator = coordinator
        self._sessions = sessions = Sessions()
        self._muttered: tuple[datetime, str] | None = None
        options = context.options
        persona = options.persona or context.languages.japanese.words(Fact("persona"))
        self.name = options.name
        self.character = prompt.character_text(self.name, persona)
        self.parsing = Parsing(context, coordinator)
        self.pin = Pin(options.unlock_pin, store)
        self.journal = Journal(context.hass)
        self.posts = PostWriter(Writer(coordinator), self.character, options.personal_posts)
        self.models = Models(executor, coordinator, self.character, self.posts)
        self.remembering = Remembering(context)
        self.hand_overs = HandOvers(
            context, store, self.models, self.remembering, self.journal, sessions
        )
        self.attention = Attention(context, self.parsing, sessions, self.hand_overs.has)
        self.idle = IdleWork(context.hass, context.entry, self._async_get_ready)

    @callback
    def async_start(self) -> None:
        """Get ready for the first turn, and again when the home or the server changes."""

        @callback
        def server_changed() -> None:
            if self.models.async_server_restarted() or self.parsing.by_sound.lacks_readings:
                self.idle.async_request()

        hass, on_unload = self._context.hass, self._context.entry.async_on_unload
        self._context.home.async_start(self.idle.async_request)
        on_unload(self._coordinator.async_add_listener(server_changed))
        on_unload(async_dispatcher_connect(hass, SIGNAL_FORGOTTEN, self._async_forget))
        server_changed()
        self.idle.async_request()
        self.hand_overs.async_start()

    @callback
    def async_mutter(self, text: str) -> None:
        """Note a monologue, which somebody may be about to answer."""
        self._muttered = (dt_util.utcnow(), text)

    async def async_conceal(self, utterance: Utterance) -> Utterance:
        """Return it with the PIN taken out of its text, as `async_answer` must be given it."""
        if not self.pin or len(utterance.text) > MAX_UTTERANCE_LENGTH:
            return utterance
        parser = await self.parsing.async_parser(self._context.languages.of(utterance.language))
        left_open = self._sessions.of(utterance).open_to(utterance)
        situation = self.parsing.situation(left_open, None, researching=False)
        said = self.pin.conceal(parser, utterance.text, situation)
        return replace(utterance, text=said.text, digits=utterance.digits or said.digits)

    async def async_answer(
        self,
        utterance: Utterance,
        on_sentence: Callable[[str], None] | None = None,
        on_result: Callable[[Call, Result], None] | None = None,
    ) -> Turn:
        """Take a turn, handing on each sentence as soon as it may be spoken."""
        began = monotonic()
        with self.idle.busy(interrupt=True):
            session = self._sessions.of(utterance)
            left_open = session.take(utterance)
            news = [] if utterance.overheard else self._sessions.news(utterance.owner)
            language = self._context.languages.of(utterance.language)
            reply = Reply(language, on_sentence, on_result, news)
            turn = Turn(utterance, await self._async_caller(utterance, session), reply, began)
            if len(utterance.text) > MAX_UTTERANCE_LENGTH:
                reply.tell(Fact("server.overflow"))
            elif has_words(utterance.text) or MASK in utterance.text:
                await self._async_take_safely(turn, session, left_open)
                if reply.first_spoken_at:
                    turn.unkept |= self.remembering.forgot_during(turn)
                    self.journal.async_replied(turn, reply.text, began, reply.first_spoken_at)
            self.idle.async_request()
            return turn

    async def _async_caller(self, utterance: Utterance, session: Session) -> Caller:
        return Caller(
            utterance.context,
            partial(self._async_failed_late, utterance, session),
            await self._context.home.async_room(utterance.satellite_id, utterance.device_id),
            utterance.denied,
            Consent.IDENTITY if utterance.signed_in else Consent.NONE,
            device_id=utterance.device_id,
            language=utterance.language,
            owner=utterance.owner,
            deeds=tuple(session.deeds),
        )

    async def _async_take_safely(self, turn: Turn, session: Session, left_open: Situation) -> None:
        self.pin.count(turn.utterance.text)
        self.journal.async_heard(turn.utterance)
        try:
            researching = self.hand_overs.has(session.owner)
            situation = self.parsing.situation(left_open, turn.caller.here, researching=researching)
            await self._async_take(turn, session, situation)
        except Exception as err:  # noqa: BLE001  # whatever it is, the turn must not die in silence
            log_fault("A turn failed", err)
            session.close()
            turn.reply.fail(Fact("unexpected"))
        if session.situation.pending.wants_pin:
            self.pin.expect()

    async def _async_take(self, turn: Turn, session: Session, situation: Situation) -> None:
        utterance, text = turn.utterance, unmasked(turn.utterance.text)
        if utterance.overheard:
            await self._async_by_reflex(turn, session, utterance.overheard, utterance.text)
        elif situation.pending.wants_pin and utterance.text == MASK:
            if async_take_pin(self._context.hass, self.pin, turn, session, situation):
                await self._async_by_reflex(
                    turn, session, Parse(MASK, situation, SpeechAct.YES, topic=Topic()), prompt.YES
                )
        elif not has_words(text):
            turn.reply.tell(Fact("pin.not_asked"))
        else:
            parse = await self.parsing.async_parse(turn.reply.language, text, situation)
            await self._async_route(
                turn, session, await self.remembering.async_settle(turn, session, parse)
            )

    async def _async_route(self, turn: Turn, session: Session, parse: Parse) -> None:
        reply, guess = turn.reply, parse.situation.pending.guess
        if parse.act is SpeechAct.NOISE:
            reply.ending = Ending.SKIPPED
        elif parse.act is SpeechAct.SUMMONS:
            reply.tell(Fact("ask.what_is_it"))
        elif parse.doubtful:
            reply.tell(*parse.facts)
            session.leave_open(turn, parse.topic, guess=parse.text)
        elif parse.act is SpeechAct.CALL_OFF:
            self.hand_overs.async_call_off(session.owner)
            if parse.confides:
                self.remembering.drop(session.owner)
            reply.tell(Fact("research.called_off"))
            session.leave_open(turn)
        elif parse.act is SpeechAct.FORGET:
            await self._async_forget_on_request(turn, session, *parse.calls)
        elif parse.understood:
            # A bare 「うん」 would teach the model nothing, and tell memory nothing.
            said = turn.utterance.text
            agreed = guess and parse.act is not SpeechAct.NO
            turn.unkept |= parse.confides
            await self._async_by_reflex(
                turn, session, parse, prompt.agreed_to(guess, said) if agreed else said
            )
        elif await self.remembering.async_before_model(turn, parse):
            await self._async_by_model(turn, session, parse)

    async def _async_by_reflex(self, turn: Turn, session: Session, parse: Parse, said: str) -> None:
        reply, shown = turn.reply, turn.caller.consent
        calls = [(call, Consent.ASKED) for call in parse.calls]
        if parse.act is SpeechAct.YES:
            calls = [(held.call, held.consent) for held in parse.situation.pending.calls]
        message = self._message(turn, session, said)
        try:
            callers = [(call, replace(turn.caller, consent=shown | more)) for call, more in calls]
            results = await reply.async_wait(self._executor.async_run_all(callers))
            for (call, _), result in zip(calls, results, strict=True):
                reply.note(call, result)
            reply.tell_results(parse.facts)
        finally:
            steps = examples(reply.language, reply.calls, reply.results)
            await self._async_close(turn, session, parse, said, message, steps)

    async def _async_by_model(self, turn: Turn, session: Session, parse: Parse) -> None:
        utterance, caller = turn.utterance, turn.caller
        notes = await self.remembering.async_reminders(turn, session)
        turn.reminded = bool(notes) or session.history.recalled
        muttered, self._muttered = self._muttered, None
        if muttered and dt_util.utcnow() - muttered[0] < MUTTER_LIFETIME:
            notes.append(prompt.last_monologue(muttered[1]))
            if self._context.options.camera:  # whose picture may have dictated it
                caller = replace(caller, has_read=frozenset({DOMAIN}))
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
        )
        try:
            await self.models.async_answer(question)
            if turn.reply.ending is Ending.HANDED_OVER:
                await self.hand_overs.async_take(turn, session, question)
        finally:
            await self._async_close(turn, session, parse, utterance.text, message, question.steps)
        if question.claimed_to_forget and self.remembering.is_free(turn, question.steps):
            turn.reply.ending = Ending.ANSWERED
            offer = Call("forget", {"which": "claimed", "said": utterance.text})
            await self._async_forget_on_request(turn, session, offer)

    async def _async_forget_on_request(self, turn: Turn, session: Session, call: Call) -> None:
        result = await self._executor.async_run(call, turn.caller)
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
            if not (self.remembering.forgot_during(turn) or reply.result.private):
                history.setting = prompt.setting(turn.caller.here)
                history.recalled |= turn.recalled
                # A model that read the cat's promise would copy it, and hand nothing over.
                text = prompt.HAND_OVER if handed_over else reply.text
                history.record(Exchange(message, tuple(steps), text, not parse.understood))
        # What the user said is worth keeping even if the model was down.
        unheard = turn.utterance.overheard or parse.text == MASK
        if reply.sentences and not (handed_over or unheard):
            await self.remembering.async_store(turn, said, reply.text, routine=parse.understood)

    async def _async_get_ready(self) -> None:
        await self.parsing.async_prepare()
        await self.models.async_warm(self._sessions.latest_history())

    @callback
    def _async_forget(self, owner: str | None) -> None:
        self._sessions.forget(owner)
        self.parsing.async_forget()
        self.journal.async_clear(owner)
        forget_runs(self._context.hass)

    @callback
    def _async_failed_late(self, utterance: Utterance, session: Session, outcome: Outcome) -> None:
        context = self._context
        session.deeds = [deed for deed in session.deeds if deed.device != outcome.device]
        news = context.languages.of(utterance.language).render(late.late_failure(outcome))

        async def tell() -> None:
            if not await late.ReplyAddress.of(context, utterance).async_tell(context, news, news):
                late.async_notify(context, outcome)
                self._sessions.news(session.owner).append(news)

        context.entry.async_create_background_task(context.hass, tell(), "neko late failure")
