"""Runs the state machine: turns what happens into triggers, and carries out the effects."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from .alarms.alarm_clock import AlarmClock
from .alarms.home_time import Machine
from .appearance import Appearance
from .audio import bell
from .audio.base import EchoFault, Format, Speaker
from .audio.player import Player
from .audio.voice_detection import MAX_HELD_S
from .bells import Bells
from .errors import SpeakerError
from .hearing import Hearing
from .link import commands, messages
from .link.link import Link
from .listening_modes import Cue
from .preferences import PreferenceStore
from .settings import Settings
from .state_machine import AT_REST, Effect, State, StateMachine, Trigger, step
from .status import CUT_SHORT, Status
from .talk_over import Interruption, TalkOver

_LOGGER = logging.getLogger(__name__)

LINK_LOST = "The link to Home Assistant was lost"
NO_ANSWER = "Home Assistant did not answer in time"
TICK_S = 0.25


@dataclass(frozen=True)
class Timeouts:
    """How long a state may go on, in seconds by the clock."""

    recording: float = MAX_HELD_S + 2
    """Reached only if the microphone stalls."""

    answer: float = 90.0
    """Since Home Assistant last said anything, plus the length of the audio it has sent."""

    follow_up: float = 8.0
    """For someone to begin answering the cat's question."""


class Satellite:
    """The microphone, the button and the link report here. No method waits."""

    def __init__(
        self,
        settings: Settings,
        speaker: Speaker,
        timeouts: Timeouts,
        echo_is_cancelled: Callable[[], bool],
    ) -> None:
        self._timeouts = timeouts
        self._state_machine = StateMachine()
        self._hearing = Hearing(settings)
        self._cues = self._hearing.cues
        self._talk_over = TalkOver(self._cues, settings.echo_ms / 1000)
        self._echo_is_cancelled = echo_is_cancelled
        self._store = PreferenceStore(settings.state_folder, settings.preferences)
        self._player = Player(speaker, lambda: self._store.current.volume)
        self._appearance = Appearance(settings.night, time.monotonic())
        alarms = AlarmClock(
            settings.state_folder,
            Machine(),
            lambda notice: self._appearance.show_notice(notice, time.monotonic()),
        )
        self._bells = Bells(alarms, self._player)
        self._status = self._shown = Status()
        self._subscribers: list[Callable[[Status], None]] = []
        self._link: Link | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._has_sound = False
        self._chime = False
        self._expect_until = 0.0
        # The owner may have taken away the model that was chosen.
        if self._store.current.wake_word not in self._cues.wake_words:
            self._store.change({"wake_word": settings.preferences.wake_word})
        self._cues.set_preferences(self._store.current)
        self._publish()

    def subscribe(self, show: Callable[[Status], None]) -> None:
        """Give the status to `show`, now and at each change."""
        self._subscribers.append(show)
        show(self._shown)

    async def run_clock(self) -> None:
        """Count timers down, ring alarms and let things fade, until cancelled."""
        try:
            while True:
                await asyncio.sleep(TICK_S)
                await self._bells.alarms.look(self._state_machine.state)
                self._talk_over.keep_time()
                self._publish()
        finally:
            self._player.set_bell(None)

    def set_microphone(self, is_open: bool) -> None:
        """Note that sound has started or stopped coming."""
        self._has_sound = is_open
        self._hearing.new_stream()
        listens = is_open and not self._store.current.muted
        if not listens:
            self._hearing.drop_backlog()
            self._talk_over.forget()
        self._fire(Trigger.MICROPHONE_OPENED if listens else Trigger.MICROPHONE_CLOSED)

    def set_microphone_fault(self, fault: bool) -> None:
        """Note whether the microphone seems dead."""
        self._status = replace(self._status, microphone_fault=fault)
        self._publish()

    def set_speaker_fault(self, fault: bool) -> None:
        """Note whether the speaker is dead."""
        self._appearance.speaker_fault = fault
        self._publish()

    def set_pairing_code(self, code: str) -> None:
        """Show a code, or with an empty one stop showing it."""
        self._status = replace(self._status, pairing_code=code)
        self._publish()

    def set_button(self, pressed: bool) -> None:
        """Note the button's position. A press that stops the bell does nothing else."""
        self._appearance.note_activity(time.monotonic())
        if self._link:
            self._link.report_button(pressed)
        held = self._state_machine.button_held
        if self._bells.takes_button(pressed, self._shown.look, held_for_turn=held):
            self._publish()
            return
        if pressed != self._state_machine.button_held:
            self._hearing.cue = Cue.BUTTON
            self._fire(Trigger.BUTTON_PRESSED if pressed else Trigger.BUTTON_RELEASED)
            if pressed and self._status.overhearing:
                self._fire(Trigger.CALLED)

    def set_link(self, link: Link | None) -> None:
        """Take a link, or lose it."""
        self._link = self._talk_over.link = link
        self._talk_over.asks, self._expect_until = False, 0.0
        if link is None and self._shown.look not in AT_REST:
            self._status = replace(self._status, error=LINK_LOST)
        self._fire(Trigger.LINKED if link else Trigger.UNLINKED)

    def hear(self, pcm: bytes, whole: bytes | None = None) -> None:
        """Take sound from the microphone."""
        self._hearing.add(pcm, whole or pcm)
        self._catch_up()

    def doubt_echo(self, fault: EchoFault) -> None:
        """Note that the sound which comes next may have the cat's voice in it."""
        self._talk_over.doubt_echo(fault)

    def receive(self, message: messages.Message) -> None:
        """Act on part of a turn or an announcement."""
        if isinstance(message, messages.Announced):
            self._announce(chime=message.chime)
        elif isinstance(message, messages.SoundStarted):
            self._start_playback(message.form)
        elif self._state_machine.state not in AT_REST:
            self._continue(message)
        if self._state_machine.state is not State.RECORDING:
            self._restart_timer()
        self._publish()

    def handle_command(self, command: commands.Command) -> None:
        """Act on something that belongs to no turn."""
        now = time.monotonic()
        match command:
            case commands.SetPreferences(changes):
                self._set_preferences(changes)
            case commands.SetExpression(expression):
                self._appearance.set_expression(expression, now)
            case commands.ShowNotice(notice):
                self._appearance.show_notice(notice, now)
            case commands.ShowTrouble(trouble):
                self._appearance.trouble = trouble
            case commands.Judged(number, verdict):
                self._interrupt(self._talk_over.judged(number, verdict))
                self._catch_up()
            case _:
                self._bells.handle_command(command, now)
        self._publish()

    def _set_preferences(self, changes: dict[str, Any]) -> None:
        if changes.get("wake_word") not in self._cues.wake_words:
            changes.pop("wake_word", None)
        self._store.change(changes)
        self._cues.set_preferences(self._store.current)
        if "mode" in changes:
            self._talk_over.forget()
        if "muted" in changes:
            self.set_microphone(self._has_sound)

    def _catch_up(self) -> None:
        for block, whole in self._hearing.unheard():
            machine = self._state_machine
            if machine.state is State.SPEAKING and machine.microphone_open:
                self._interrupt(self._talk_over.hear(block, whole))
            elif trigger := self._hearing.take(block, whole, machine, self._link, self._shown):
                begins = trigger in (Trigger.SPEECH_STARTED, Trigger.CALLED)
                if begins and self._hearing.cue is Cue.WAKE_WORD:
                    self._bells.stop()
                self._fire(trigger)

    def _interrupt(self, interruption: Interruption | None) -> None:
        if not interruption:
            return
        cue = interruption.cue
        if cue in (None, Cue.WAKE_WORD):
            self._bells.stop()
        self._talk_over.asks = cue is Cue.ANSWER
        # A question that was answered early has not been taken back.
        self._fire(Trigger.PLAYBACK_ENDED if cue is Cue.ANSWER else Trigger.INTERRUPTED)
        self._hearing.replay(interruption.blocks)
        if cue:
            self._hearing.cue = cue
            self._fire(Trigger.SPEECH_STARTED)

    def _end_in_silence(self, heard: int | None) -> None:
        """Go back to where Home Assistant stopped listening."""
        missed = self._hearing.missed(heard)
        self._fire(Trigger.TURN_ENDED)
        if heard and missed:
            self._hearing.voice.reset(after_speaking=False, mid_sentence=False)
        self._hearing.replay(missed)
        self._catch_up()

    def _continue(self, message: messages.Message) -> None:
        playback = self._player.reply
        match message:
            case messages.Transcribed(text):
                self._status = replace(self._status, heard=text, overhearing=False)
                if text and self._hearing.voice.full:
                    self._appearance.show_notice(CUT_SHORT, time.monotonic())
                # The stock integration would never say that this meant "stop".
                if self._link and not self._link.is_neko:
                    self._bells.stop()
                self._fire(Trigger.TRANSCRIBED)
            case messages.EndOfSpeechDeferred():
                self._hearing.voice.allow_long_pause()
            case messages.Replied(text):
                self._status = replace(self._status, reply=text)
                self._talk_over.words = text
            case messages.AnswerExpected():
                self._talk_over.asks = True
            case messages.Failed(text, code):
                # The text can quote what was said, so only the code is logged.
                _LOGGER.warning("Home Assistant reported %r", code)
                self._status = replace(self._status, error=text or code)
                self._talk_over.asks = False
            case messages.Sound(pcm) if playback:
                playback.add(pcm)
            case messages.SoundStopped() | messages.Ended() if playback:
                playback.finish()
            case messages.SoundStopped() | messages.Ended() if (
                self._state_machine.state is State.SPEAKING
            ):
                # An announcement whose audio never came.
                self._fire(Trigger.PLAYBACK_ENDED)
            case messages.Ended(_, heard):
                self._end_in_silence(heard)

    def _announce(self, *, chime: bool) -> None:
        self._begin()
        self._chime = chime
        self._fire(Trigger.ANNOUNCED)
        if self._link:
            self._link.follow_announcement()

    def _start_playback(self, form: Format) -> None:
        if self._state_machine.state in AT_REST:
            # The stock integration announces with bare audio.
            self._announce(chime=False)
        self._fire(Trigger.REPLY_STARTED)
        playback = self._player.start(form, self._playback_ended)
        if self._echo_is_cancelled():
            self._talk_over.begin(playback)
        if self._chime:
            playback.add(bell.chime(form), spoken=False)

    def _playback_ended(self, error: SpeakerError | None) -> None:
        if error:
            _LOGGER.warning("%s", error)
            self._status = replace(self._status, error=str(error))
            self._talk_over.asks = False
            if self._link:
                self._link.report_unheard()
        over_the_end = self._talk_over.end()
        self._fire(Trigger.PLAYBACK_ENDED)
        if over_the_end is not None:
            self._hearing.voice.reset(after_speaking=False, mid_sentence=False)
            self._hearing.replay(over_the_end)
            self._catch_up()

    def _timed_out(self) -> None:
        _LOGGER.warning("Timed out while %s", self._state_machine.state)
        if self._shown.look not in (State.RECORDING, *AT_REST):
            self._status = replace(self._status, error=NO_ANSWER)
        self._talk_over.asks = False
        self._fire(Trigger.TIMED_OUT)

    def _fire(self, trigger: Trigger) -> None:
        before = self._state_machine.state
        self._state_machine, effects = step(self._state_machine, trigger)
        submits = (before, self._state_machine.state) == (State.RECORDING, State.THINKING)
        if submits and self._hearing.voice.awaits_speech and trigger is not Trigger.TRANSCRIBED:
            # A tap to hush the cat, or a false wake word: all it holds is echo or silence.
            self._state_machine, effects = step(self._state_machine, Trigger.NOTHING_SAID)
        for effect in effects:
            self._carry_out(effect, before)
        if self._state_machine.state is not before or Effect.START_RECORDING in effects:
            _LOGGER.debug("%s: %s to %s", trigger.name, before, self._state_machine.state)
            self._entered(self._state_machine.state, before, trigger)
        self._publish()

    def _entered(self, state: State, before: State, trigger: Trigger) -> None:
        self._restart_timer()
        self._hearing.entered(state, before, trigger)
        if state not in (State.RECORDING, State.THINKING):
            self._status = replace(self._status, overhearing=False)
        asked = self._talk_over.asks and state is State.LISTENING
        self._expect_until = time.monotonic() + self._timeouts.follow_up if asked else 0.0
        if state in AT_REST:
            self._talk_over.asks = False
            if self._link:
                self._link.leave()

    def _carry_out(self, effect: Effect, before: State) -> None:
        match effect, self._link:
            case Effect.STOP_PLAYBACK, _:
                self._player.stop()
                self._talk_over.end()
            case Effect.START_RECORDING, Link() as link:
                self._begin()
                overhearing = self._hearing.cue is Cue.OVERHEARD
                self._status = replace(self._status, overhearing=overhearing)
                self._hearing.start_recording(link, before)
            case Effect.SUBMIT_RECORDING, Link() as link:
                link.submit()
            case Effect.CANCEL_TURN, Link() as link:
                link.cancel_turn()
            case Effect.REPORT_PLAYED, Link() as link:
                link.report_played()

    def _restart_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._state_machine.state in AT_REST:
            return
        playback = self._player.reply
        if self._state_machine.state is State.RECORDING:
            seconds = self._timeouts.recording
        else:
            seconds = self._timeouts.answer + (playback.seconds if playback else 0)
        self._timer = asyncio.get_running_loop().call_later(seconds, self._timed_out)

    def _begin(self) -> None:
        self._talk_over.asks = self._chime = False
        self._talk_over.words = ""
        self._status = replace(self._status, heard="", reply="", error="")

    def _publish(self) -> None:
        now, machine, playback = time.monotonic(), self._state_machine, self._player.reply
        status = replace(
            self._status,
            state=machine.state,
            connected=machine.linked,
            preferences=self._store.current,
            wake_phrase=self._cues.wake_words[self._store.current.wake_word].phrase,
            expecting=now < self._expect_until,
            speech=playback.timeline if playback else None,
        )
        status = self._bells.apply(status, now)
        status = self._appearance.apply(status, now, datetime.now().astimezone().time())
        if self._link:
            self._link.report_status(status, self._cues.wake_words)
        if status != self._shown:
            self._shown = status
            for show in self._subscribers:
                show(status)
