"""Begins and ends a turn: who is speaking, the PIN, the one parse, and a fault in any of it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic

from homeassistant.core import callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..const import MAX_UTTERANCE_LENGTH
from ..error_log import log_fault
from ..ha_internals.assist import forget_runs
from ..language.ja.pin import MASK, unmasked
from ..language.ja.text.sentences import has_words
from ..language.reply import Reply
from ..memory.ledger import SIGNAL_FORGOTTEN
from ..memory.profile import SIGNAL_PROFILE
from ..model import prompt
from ..model.fallback import Models
from ..model.posts import PostWriter
from ..model.writer import Writer
from ..schedule.item import Untold
from ..server.coordinator import ServerCoordinator
from ..store import Store
from ..tools import Caller, Executor
from ..types.calls import Call, Consent
from ..types.facts import Fact
from ..types.parse import Parse, Situation, Topic
from ..types.results import Outcome, Result
from . import late_answers, saying_again
from .alerts import Alerts
from .attention import Attention
from .handover import HandOvers
from .idle_work import IdleWork
from .journal import Journal
from .mood import async_show_mood
from .owners_sentences import async_prefer_owners
from .parsing import Parsing
from .pin import Pin
from .ready.replies import ReadyReplies
from .remembering import Remembering
from .routing import Router
from .session import Session, Sessions
from .turn import Turn, Utterance
from .unlocking import as_yes, async_take_pin

UNTOLD_AT_ONCE = 3


class Agent:
    """Takes every turn, whichever way it came."""

    def __init__(self, executor: Executor, coordinator: ServerCoordinator, store: Store) -> None:
        self._context = context = executor.context
        self._coordinator = coordinator
        self._sessions = sessions = Sessions()
        options = context.options
        persona = options.persona or context.languages.japanese.words(Fact("persona"))
        self.character = prompt.character_text(options.name, persona)
        self.parsing = Parsing(context, coordinator)
        self.pin = Pin(options.unlock_pin, store)
        self.journal = Journal(context.hass)
        self.posts = PostWriter(Writer(coordinator), self.character, options.personal_posts)
        self.models = Models(executor, coordinator, self.character, self.posts)
        self.remembering = Remembering(context)
        self.hand_overs = HandOvers(
            context, store, self.models, self.remembering, self.journal, sessions
        )
        self.router = Router(executor, self.models, self.remembering, self.hand_overs)
        self._alerts = Alerts(context)
        self.attention = Attention(context, self.parsing, sessions, self.hand_overs.has)
        self.idle = IdleWork(context.hass, context.entry, self._async_get_ready)
        self.ready = ReadyReplies(context, coordinator, self.idle)

    @property
    def name(self) -> str:
        """Return what the cat is called now."""
        return self._context.home.lessons.name or self._context.options.name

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
        on_unload(async_dispatcher_connect(hass, SIGNAL_PROFILE, self.idle.async_request))
        server_changed()
        self.idle.async_request()
        self.hand_overs.async_start()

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
            untold = self._untold(utterance)
            news += [each.text for each in untold if each.text not in news]
            language = self._context.languages.of(utterance.language)
            reply = Reply(language, on_sentence, on_result, news)
            reply.is_ready = self.ready.has if utterance.spoken else None
            turn = Turn(utterance, await self._async_caller(utterance, session), reply, began)
            turn.untold = [each.text for each in untold]
            if len(utterance.text) > MAX_UTTERANCE_LENGTH:
                reply.tell(Fact("server.overflow"))
            elif has_words(utterance.text) or MASK in utterance.text:
                await self._async_take_safely(turn, session, left_open)
                await async_show_mood(self._context, turn)
                if reply.first_spoken_at:
                    turn.unkept |= self.remembering.forgot_during(turn)
                    if not turn.repeats:
                        saying_again.keep(turn, session)
                    if not turn.private:
                        causes, outcomes = self._context.causes, reply.result.outcomes
                        causes.async_quote(outcomes, utterance.context, utterance.text)
                        self.ready.async_note(reply.facts if utterance.spoken else ())
                    self.journal.async_replied(turn, reply.text, began, reply.first_spoken_at)
            if untold and news:  # which is emptied as it is told
                news[:] = [text for text in news if text not in turn.untold]
            elif untold:
                await self._context.schedule.async_told(untold)
            self.idle.async_request()
            return turn

    def _untold(self, utterance: Utterance) -> list[Untold]:
        """Return the first few reminders and missed items that this speaker may hear."""
        if utterance.overheard or utterance.channel or utterance.waits:
            return []
        user_id = utterance.context.user_id
        if not (user_id or utterance.device_id or utterance.satellite_id):  # an automation
            return []
        untold = self._context.schedule.contents.untold.values()
        return [e for e in untold if not user_id or e.user_id in (None, user_id)][:UNTOLD_AT_ONCE]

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
            undoing=session.undoing,
            about=session.about,
        )

    async def _async_take_safely(self, turn: Turn, session: Session, left_open: Situation) -> None:
        self.pin.count(turn.utterance.text)
        self.journal.async_heard(turn.utterance)
        try:
            researching = self.hand_overs.has(session.owner)
            situation = self.parsing.situation(left_open, turn.caller.here, researching=researching)
            alarms, utterance = self._context.alarms, turn.utterance
            # The wake word has stopped it by the time that 「あと5分」 is heard.
            ringing = alarms.rings_at(utterance.satellite_id) or (
                utterance.device_id is not None and alarms.rang_lately(utterance.device_id)
            )
            voicing = saying_again.voicing(self._context, session, utterance.device_id)
            situation = replace(situation, ringing=ringing, voicing=voicing)
            await self._async_take(turn, session, situation)
        except Exception as err:  # noqa: BLE001  # whatever it is, the turn must not die in silence
            log_fault("A turn failed", err)
            session.close()
            turn.reply.fail(Fact("unexpected"))
        if session.situation.pending.wants_pin:
            self.pin.expect()

    async def _async_take(self, turn: Turn, session: Session, situation: Situation) -> None:
        utterance, text = turn.utterance, unmasked(turn.utterance.text)
        if parse := utterance.overheard:
            if not await self._async_answer_cry(turn, session, parse):
                await self.router.async_by_reflex(turn, session, parse, utterance.text)
        elif situation.pending.wants_pin and utterance.text == MASK:
            if async_take_pin(self._context.hass, self.pin, turn, session, situation):
                await self.router.async_by_reflex(turn, session, as_yes(situation), prompt.YES)
        elif not has_words(text):
            turn.reply.tell(Fact("pin.not_asked"))
        else:
            parse = await self.parsing.async_parse(turn.reply.language, text, situation)
            if not await self._async_answer_cry(turn, session, parse):
                parse = await async_prefer_owners(self._context, turn, parse)
                await self.router.async_route(turn, session, parse)

    async def _async_answer_cry(self, turn: Turn, session: Session, parse: Parse) -> bool:
        """Return whether it was one. It is left open first, since a second cry may cut in."""
        if parse.cry:
            session.leave_open(turn, Topic(notes=parse.cry))
            await self._alerts.async_answer(turn, parse.cry)
        return parse.cry is not None

    async def _async_get_ready(self) -> None:
        self.ready.async_review()
        await self.parsing.async_prepare()
        has_profile = bool(await self.models.async_profile())
        await self.models.async_warm(self._sessions.latest_history(after_profile=has_profile))

    @callback
    def _async_forget(self, owner: str | None) -> None:
        self._sessions.forget(owner)
        self._context.announcer.forget()
        self.parsing.async_forget()
        self.journal.async_clear(owner)
        self._context.causes.async_forget(owner)
        forget_runs(self._context.hass)

    @callback
    def _async_failed_late(self, utterance: Utterance, session: Session, outcome: Outcome) -> None:
        context = self._context
        session.deeds = [deed for deed in session.deeds if deed.device != outcome.device]
        news = context.languages.of(utterance.language).render(late_answers.late_failure(outcome))

        async def tell() -> None:
            if not await late_answers.ReplyAddress.of(context, utterance).async_tell(
                context, news, news
            ):
                late_answers.async_notify(context, outcome)
                self._sessions.news(session.owner).append(news)

        context.entry.async_create_background_task(context.hass, tell(), "neko late failure")
