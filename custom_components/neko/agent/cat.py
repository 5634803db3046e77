"""Routes each turn to the reflex or a model, and remembers it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from time import monotonic

from homeassistant.const import CONF_NAME
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from ..const import CONF_PERSONA, DEFAULT_NAME, DEFAULT_PERSONA, MAX_UTTERANCE_LENGTH
from ..coordinator import ServerCoordinator
from ..home.catalog import Area
from ..home.outcomes import Outcome
from ..japanese.sentences import has_words
from ..reflex import Dialogue, Situation, Understanding
from ..reflex.by_sound import Guess
from ..reflex.completeness import Completeness, completeness
from ..reflex.requests import Simple
from ..storage import Notebook
from ..tools import Asker, Kit, Right
from . import asks, late, prompt
from .errands import Errands
from .handover import HandOvers
from .hearing import Hearing
from .history import Exchange, Opening, Thread, Threads
from .idle import IdleWork
from .journal import Journal
from .lines import Line
from .mind import Mind, Question
from .posts import PostWriter
from .recollection import Recollection
from .turn import Turn, Utterance
from .writer import Writer

MUTTER_LIFETIME = timedelta(minutes=1)
_ENGLISH_YES = {"yes", "yesplease", "yeah", "yep", "ok", "okay", "sure"}


class Cat:
    """Takes every turn, whichever way it came."""

    def __init__(self, kit: Kit, coordinator: ServerCoordinator, notebook: Notebook) -> None:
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
        self.journal = Journal(kit.hass)
        self.posts = PostWriter(kit.entry, Writer(coordinator), self.character)
        self.mind = Mind(kit, coordinator, self.character, self.posts)
        self.recollection = Recollection(kit, self._async_forget)
        self.hand_overs = HandOvers(kit, notebook, self.mind, self.recollection, self.journal)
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

    async def async_completeness(self, text: str, satellite_id: str | None) -> Completeness:
        """Tell whether a speaker who has paused after these words has finished."""
        entity = er.async_get(self._kit.hass).async_get(satellite_id) if satellite_id else None
        opening = self._threads.opening((entity and entity.device_id) or satellite_id)
        situation = self._situation(await self._kit.house.async_room(satellite_id, None), opening)
        heard = await self.hearing.async_understand(text, situation)
        lexicon = (await self.hearing.async_reflex()).lexicon
        if heard and not heard.doubt:
            return completeness(lexicon, heard.text, heard.understanding, situation)
        return completeness(lexicon, heard.text if heard else text, None, situation)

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
                denied=utterance.denied,
            )
            turn = Turn(utterance, asker, speak, news=thread.news, fills=on_sentence is not None)
            if len(utterance.text) > MAX_UTTERANCE_LENGTH:
                turn.say(Line.OVERFLOW.text(utterance.japanese))
            elif has_words(utterance.text):
                self.journal.async_heard(utterance)
                await self._async_take(turn, thread, opening)
                if times:
                    self.journal.async_replied(turn, turn.reply, began, times[0])
            self.idle.async_request()
            return turn

    async def _async_take(self, turn: Turn, thread: Thread, opening: Opening) -> None:
        heard = await self._async_understand(turn, opening)
        if heard and heard.doubt:
            turn.guessed = heard.text
            turn.say(heard.question)
            thread.leave_open(turn, opening.dialogue)
            return
        understood = heard and heard.understanding
        meant = turn.utterance
        if understood and opening.guessed and Simple.NO not in understood.requests:
            # A bare 「うん」 would teach the model nothing, and tell memory nothing.
            meant = replace(meant, text=f"{opening.guessed.rstrip('。、')}、{meant.text}")
        if understood and Simple.NOISE in understood.requests:
            return
        if not (understood and opening.confirming) and await self._async_aside(
            turn, thread, opening
        ):
            thread.leave_open(turn)
            return
        if not (understood or await self.recollection.async_before_model(turn)):
            return
        notes = [] if understood else await self.recollection.async_reminders(turn, thread)
        muttered, self._muttered = self._muttered, None
        wary = False
        if muttered and dt_util.utcnow() - muttered[0] < MUTTER_LIFETIME and not understood:
            notes.append(f"直前の独り言: 「{muttered[1]}」")
            wary = bool(self._kit.eyes.camera)  # whose picture may have dictated it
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
                thread.setting = setting
                thread.leave_open(turn, understood.dialogue if understood else None)
                # A model that read the cat's promise would copy it, and hand nothing over.
                reply = prompt.HAND_OVER if turn.handed_over else turn.reply
                thread.record(Exchange(said, tuple(turn.steps), reply, not understood))
            # What the user said is worth keeping even if the model was down.
            if turn.sentences and not turn.handed_over:
                await self.recollection.async_store(
                    turn, thread, meant.text, turn.reply, routine=bool(understood)
                )

    async def _async_aside(self, turn: Turn, thread: Thread, opening: Opening) -> bool:
        """Handle talk about the talk: calling off a hand-over, and forgetting."""
        text, just_asked = turn.utterance.text, opening.handed_over
        forgetting = asks.forgetting(text, self.name)
        # Text from outside must not drop a question that was asked in the house.
        at_home = not (turn.utterance.channel or turn.utterance.waits)
        takes_back = just_asked and forgetting == asks.Forgetting()
        if (takes_back or asks.calls_off(text, just_asked=just_asked)) and (
            self.hand_overs.async_call_off(thread, anywhere=at_home and not just_asked)
        ):
            if takes_back:
                self._async_forget()
            turn.say(Line.CALLED_OFF.text(True))
            return True
        if forgetting:
            result = await self.recollection.async_on_request(forgetting, turn, thread)
            turn.note(result)
            turn.say(result.speech)
        return forgetting is not None

    async def _async_understand(self, turn: Turn, opening: Opening) -> Guess | None:
        text = turn.utterance.text
        if not turn.utterance.japanese:
            word = "".join(filter(str.isalpha, text.lower()))
            consents = opening.confirming and word in _ENGLISH_YES
            return Guess(text, Understanding((Simple.YES,), Dialogue())) if consents else None
        if opening.confirming:
            text = asks.echo_as_yes(text, opening.question)
        situation = self._situation(turn.asker.here, opening)
        # 「今のは忘れて」 and 「もういい」 are written, and make sense.
        by_sound = not (asks.forgetting(text, self.name) or asks.calls_off(text, just_asked=True))
        return await self.hearing.async_understand(text, situation, by_sound=by_sound)

    def _situation(self, here: Area | None, opening: Opening) -> Situation:
        def state(entity_id: str) -> str | None:
            found = self._kit.hass.states.get(entity_id)
            return found.state if found else None

        today = dt_util.now().date()
        return Situation(here, state, opening.dialogue, opening.confirming, today, opening.guessed)

    async def _async_keep_up(self) -> None:
        await self.hearing.async_prepare()
        await self.mind.async_keep_up(self._threads.latest())

    @callback
    def _async_forget(self, _owner: str | None = None) -> None:
        self._threads.forget()
        self.hearing.async_forget()
        self.journal.async_clear()
        self.hand_overs.async_forget()

    @callback
    def _async_failed_late(self, utterance: Utterance, thread: Thread, outcome: Outcome) -> None:
        kit = self._kit
        thread.deeds = [deed for deed in thread.deeds if deed.device != outcome.device]
        news = late.late_failure(outcome) if utterance.japanese else Line.LATE_FAILURE.text(False)

        async def tell() -> None:
            if not await late.Address.of(kit.hass, utterance).async_tell(kit, news, news):
                late.async_notify(kit.hass, outcome)
                thread.news.append(news)

        kit.entry.async_create_background_task(kit.hass, tell(), "neko late failure")
