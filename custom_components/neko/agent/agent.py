"""Routes each turn to the reflex or a model, and remembers it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from time import monotonic

from homeassistant.const import CONF_NAME
from homeassistant.core import callback
from homeassistant.util import dt as dt_util

from ..const import (
    CONF_PERSONA,
    CONF_UNLOCK_PIN,
    DEFAULT_NAME,
    DEFAULT_PERSONA,
    MAX_UTTERANCE_LENGTH,
)
from ..faults import log_fault
from ..ha_internals import forget_runs
from ..language.ja.by_sound import Guess
from ..language.ja.reflex import Dialogue, Understanding, asks
from ..language.ja.reflex.calling import is_only_a_call
from ..language.ja.reflex.meanings import Simple
from ..language.ja.text.sentences import has_words
from ..model import prompt
from ..model.fallback import Mind, Question
from ..model.posts import PostWriter
from ..model.writer import Writer
from ..server.coordinator import ServerCoordinator
from ..store import Store
from ..tools import Asker, Kit, Right
from ..types.outcomes import Outcome
from . import late
from .attention import Attention
from .errands import Errands
from .handover import HandOvers
from .hearing import Hearing
from .idle import IdleWork
from .journal import Journal
from .lines import Line
from .pin import MASK, Pin, unmasked
from .recollection import Recollection
from .session import Exchange, Opening, Thread, Threads
from .turn import Turn, Utterance
from .unlocking import GO_AHEAD, async_take_pin

MUTTER_LIFETIME = timedelta(minutes=1)
_ENGLISH_YES = {"yes", "yesplease", "yeah", "yep", "ok", "okay", "sure"}


class Agent:
    """Takes every turn, whichever way it came."""

    def __init__(self, kit: Kit, coordinator: ServerCoordinator, store: Store) -> None:
        options = kit.entry.options
        self._kit = kit
        self._coordinator = coordinator
        self._threads = Threads()
        self._muttered: tuple[datetime, str] | None = None
        self.name: str = options.get(CONF_NAME) or DEFAULT_NAME
        self.character = prompt.character_text(
            self.name, options.get(CONF_PERSONA) or DEFAULT_PERSONA
        )
        self.hearing = Hearing(kit.entry, kit.house, coordinator, self.name)
        self._pin = Pin(options.get(CONF_UNLOCK_PIN), store)
        self.attention = Attention(kit.house, self.hearing, self._threads, self._pin, self.name)
        self.journal = Journal(kit.hass)
        self.posts = PostWriter(kit.entry, Writer(coordinator), self.character)
        self.mind = Mind(kit, coordinator, self.character, self.posts)
        self.recollection = Recollection(kit, self._async_forget)
        self.hand_overs = HandOvers(
            kit, store, self.mind, self.recollection, self.journal, self._threads
        )
        self.idle = IdleWork(kit.hass, kit.entry, self._async_keep_up)

    @callback
    def async_start(self) -> None:
        """Get ready for the first turn, and again when the home or the server changes."""

        @callback
        def server_changed() -> None:
            if self.mind.async_server_restarted() or self.hearing.lacks_readings:
                self.idle.async_request()

        self._kit.house.async_start(self.idle.async_request)
        self._kit.entry.async_on_unload(self._coordinator.async_add_listener(server_changed))
        server_changed()
        self.idle.async_request()
        self.hand_overs.async_start()

    @callback
    def async_mutter(self, text: str) -> None:
        """Note a monologue, which somebody may be about to answer."""
        self._muttered = (dt_util.utcnow(), text)

    async def async_conceal(self, utterance: Utterance) -> Utterance:
        """Return it with the PIN taken out of its text, as `async_answer` must be given it."""
        if not self._pin or len(utterance.text) > MAX_UTTERANCE_LENGTH:
            return utterance
        opening = self._threads.of(utterance).open_to(utterance)
        said = self.attention.conceal(await self.hearing.async_reflex(), utterance.text, opening)
        return replace(utterance, text=said.text, digits=utterance.digits or said.digits)

    async def async_answer(
        self, utterance: Utterance, on_sentence: Callable[[str], None] | None = None
    ) -> Turn:
        """Take a turn, handing over each sentence as soon as it may be spoken."""
        began, times = monotonic(), list[float]()

        def speak(sentence: str) -> None:
            times.append(monotonic())
            if on_sentence:
                on_sentence(sentence)

        with self.idle.busy(interrupt=True):
            thread = self._threads.of(utterance)
            opening = thread.take_opening(utterance)
            asker = Asker(
                utterance.context,
                partial(self._async_failed_late, utterance, thread),
                await self._kit.house.async_room(utterance.satellite_id, utterance.device_id),
                may_unlock=Right.UNLOCKING not in utterance.denied,
                needs_pin=utterance.needs_pin,
                denied=utterance.denied,
            )
            news = [] if utterance.overheard else self._threads.news(utterance.owner)
            turn = Turn(utterance, asker, speak, began, news=news, fills=on_sentence is not None)
            if len(utterance.text) > MAX_UTTERANCE_LENGTH:
                turn.say(Line.OVERFLOW.text(utterance.japanese))
            elif has_words(utterance.text) or MASK in utterance.text:
                await self._async_take_safely(turn, thread, opening)
                if times:
                    turn.private |= self._threads.forgot_during(turn)
                    self.journal.async_replied(turn, turn.reply, began, times[0])
            self.idle.async_request()
            return turn

    async def _async_take_safely(self, turn: Turn, thread: Thread, opening: Opening) -> None:
        utterance = turn.utterance
        self._pin.count(utterance.text)
        self.journal.async_heard(utterance)
        try:
            await self._async_take(turn, thread, opening)
        except Exception as err:  # noqa: BLE001  # whatever it is, the turn must not die in silence
            log_fault("A turn failed", err)
            thread.close()
            turn.failed = True
            turn.say(Line.UNEXPECTED.text(utterance.japanese))
        if turn.wants_pin:
            self._pin.expect()

    async def _async_take(self, turn: Turn, thread: Thread, opening: Opening) -> None:
        utterance = turn.utterance
        if utterance.overheard:
            await self._async_respond(turn, thread, Opening(), utterance.overheard, utterance)
        elif opening.wants_pin and utterance.text == MASK:
            if async_take_pin(self._kit.hass, self._pin, turn, thread, opening):
                await self._async_respond(
                    turn, thread, opening, GO_AHEAD, replace(utterance, text="はい")
                )
        elif not has_words(unmasked(utterance.text)):
            turn.say(Line.PIN_NOT_ASKED.text(utterance.japanese))
        elif is_only_a_call(utterance.text, self.name):
            turn.say(Line.CALLED.text(utterance.japanese))
        else:
            await self._async_interpret(turn, thread, opening)

    async def _async_interpret(self, turn: Turn, thread: Thread, opening: Opening) -> None:
        taken_back = await self.recollection.async_taken_back(turn, thread, opening, self.name)
        heard = None if taken_back else await self._async_understand(turn, opening)
        if heard and heard.doubt:
            turn.guessed = heard.text
            turn.say(heard.question)
            thread.leave_open(turn, opening.dialogue)
            return
        understood = heard.understanding if heard else None
        meant = turn.utterance
        if understood and opening.guessed and Simple.NO not in understood.requests:
            # A bare 「うん」 would teach the model nothing, and tell memory nothing.
            meant = replace(meant, text=f"{opening.guessed.rstrip('。、')}、{meant.text}")
        if understood and Simple.NOISE in understood.requests:
            return
        if not (understood and opening.confirming) and await self._async_aside(
            turn, thread, opening, taken_back
        ):
            thread.leave_open(turn)
        elif understood or await self.recollection.async_before_model(turn):
            await self._async_respond(turn, thread, opening, understood, meant)
            if turn.claimed_to_forget:
                await self.recollection.async_after_false_claim(turn, thread)

    async def _async_respond(
        self,
        turn: Turn,
        thread: Thread,
        opening: Opening,
        understood: Understanding | None,
        meant: Utterance,
    ) -> None:
        notes = [] if understood else await self.recollection.async_reminders(turn, thread)
        turn.recalled |= bool(notes) or (thread.recalled and not understood)
        muttered, self._muttered = self._muttered, None
        wary = False
        if muttered and dt_util.utcnow() - muttered[0] < MUTTER_LIFETIME and not understood:
            notes.append(f"直前の独り言: 「{muttered[1]}」")
            wary = bool(self._kit.eyes.entity_id)  # whose picture may have dictated it
        setting = prompt.setting(turn.asker.here)
        news = None if setting == thread.setting else setting
        said = prompt.user_text(meant, news, notes)
        try:
            if understood:
                await Errands(self._kit.house, turn, thread, opening).async_run(understood.requests)
            else:
                reflex = await self.hearing.async_reflex()
                may_act = reflex.may_act(asks.bare_order(turn.utterance.text))
                question = Question(turn, thread, said, tuple(notes), may_act, wary)
                await self.mind.async_think(question)
                if turn.handed_over:
                    await self.hand_overs.async_take(question)
        finally:
            # Also when the turn is interrupted: what was done can still be undone.
            if not turn.forget and (turn.sentences or turn.outcomes):
                thread.leave_open(turn, understood.dialogue if understood else None)
                if not self._threads.forgot_during(turn):
                    thread.setting = setting
                    thread.recalled |= turn.recalled
                    # A model that read the cat's promise would copy it, and hand nothing over.
                    reply = prompt.HAND_OVER if turn.handed_over else turn.reply
                    thread.record(Exchange(said, tuple(turn.steps), reply, not understood))
            # What the user said is worth keeping even if the model was down.
            unkept = turn.handed_over or meant.overheard or understood is GO_AHEAD
            if turn.sentences and not unkept:
                await self.recollection.async_store(
                    turn, thread, meant.text, turn.reply, routine=bool(understood)
                )

    async def _async_aside(
        self, turn: Turn, thread: Thread, opening: Opening, taken_back: asks.Forgetting | None
    ) -> bool:
        """Handle talk about the talk: calling off a hand-over, and forgetting."""
        text, just_asked = turn.utterance.text, opening.handed_over
        forgetting = taken_back or asks.forgetting(text, self.name)
        takes_back = just_asked and forgetting == asks.Forgetting()
        if (takes_back or asks.calls_off(text, just_asked=just_asked)) and (
            self.hand_overs.async_call_off(thread.owner)
        ):
            if takes_back:
                self._async_forget(thread.owner)
            turn.say(Line.CALLED_OFF.text(True))
            return True
        if forgetting:
            turn.private = True
            result = await self.recollection.async_on_request(forgetting, turn)
            turn.note(result)
            turn.say(result.speech)
        return forgetting is not None

    async def _async_understand(self, turn: Turn, opening: Opening) -> Guess | None:
        text = unmasked(turn.utterance.text)
        if not turn.utterance.japanese:
            word = "".join(filter(str.isalpha, text.lower()))
            consents = opening.confirming and word in _ENGLISH_YES
            return Guess(text, Understanding((Simple.YES,), Dialogue())) if consents else None
        if opening.confirming:
            text = asks.echo_as_yes(text, opening.question)
        situation = self.attention.situation(turn.asker.here, opening)
        # 「今のは忘れて」 and 「もういい」 are written, and make sense.
        by_sound = not (asks.forgetting(text, self.name) or asks.calls_off(text, just_asked=True))
        return await self.hearing.async_understand(text, situation, by_sound=by_sound)

    async def _async_keep_up(self) -> None:
        await self.hearing.async_prepare()
        await self.mind.async_keep_up(self._threads.latest())

    @callback
    def _async_forget(self, owner: str | None) -> None:
        self._threads.forget(owner)
        self.hearing.async_forget()
        self.journal.async_clear(owner)
        forget_runs(self._kit.hass)

    @callback
    def _async_failed_late(self, utterance: Utterance, thread: Thread, outcome: Outcome) -> None:
        kit = self._kit
        thread.deeds = [deed for deed in thread.deeds if deed.device != outcome.device]
        news = late.late_failure(outcome) if utterance.japanese else Line.LATE_FAILURE.text(False)

        async def tell() -> None:
            if not await late.Address.of(kit.hass, utterance).async_tell(kit, news, news):
                late.async_notify(kit.hass, outcome)
                self._threads.news(thread.owner).append(news)

        kit.entry.async_create_background_task(kit.hass, tell(), "neko late failure")
