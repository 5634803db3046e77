"""Runs the state machine: turns what happens into triggers, and carries out the effects."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from .alarms.alarm_clock import AlarmClock
from .alarms.home_time import Machine
from .appearance import Appearance
from .audio import bell
from .audio.backlog import Backlog
from .audio.base import Format, Speaker
from .audio.player import Peal, Player
from .audio.voice_detection import BLOCK_S, MAX_HELD_S, VoiceDetector
from .audio.wake_word import find_wake_words
from .errors import SpeakerError
from .link import commands, messages
from .link.link import Link
from .listening_modes import Cue, CueDetector
from .preferences import PreferenceStore
from .settings import Settings
from .state_machine import AT_REST, Effect, State, StateMachine, Trigger, step
from .status import CUT_SHORT, Status
from .timers import Timers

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

    def __init__(self, settings: Settings, speaker: Speaker, timeouts: Timeouts) -> None:
        self._timeouts = timeouts
        self._state_machine = StateMachine()
        self._voice_detector = VoiceDetector(settings.echo_ms / 1000)
        wake_words = find_wake_words(settings.wake_word_models, settings.preferences)
        self._cue_detector = CueDetector(self._voice_detector, wake_words)
        self._store = PreferenceStore(settings.state_folder, settings.preferences)
        self._player = Player(speaker, lambda: self._store.current.volume)
        self._appearance = Appearance(settings.night, time.monotonic())
        self._timers = Timers()
        self._alarms = AlarmClock(
            settings.state_folder,
            Machine(),
            lambda notice: self._appearance.show_notice(notice, time.monotonic()),
        )
        self._status = self._shown = Status()
        self._subscribers: list[Callable[[Status], None]] = []
        self._link: Link | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._turn = 0
        self._cue = Cue.SPEECH
        self._unheard: deque[bytes] = deque()
        self._late_blocks = 0
        self._backlog: Backlog | None = None
        self._has_sound = False
        self._chime = False
        self._asked = False
        self._expect_until = 0.0
        # The owner may have taken away the model that was chosen.
        if self._store.current.wake_word not in wake_words:
            self._store.change({"wake_word": settings.preferences.wake_word})
        self._cue_detector.set_preferences(self._store.current)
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
                await self._alarms.look(self._state_machine.state)
                self._publish()
        finally:
            self._player.set_bell(None)

    def set_microphone(self, is_open: bool) -> None:
        """Note that sound has started or stopped coming."""
        self._has_sound = is_open
        self._voice_detector.new_stream()
        listens = is_open and not self._store.current.muted
        if not listens:
            self._backlog = None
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
        if not self._state_machine.button_held and self._alarms.takes_button(pressed):
            self._publish()
            return
        if pressed and self._timers.ringing is not None:
            self._timers.ringing = None
            if self._shown.look in AT_REST:
                self._publish()
                return
        if pressed != self._state_machine.button_held:
            self._cue = Cue.BUTTON
            self._fire(Trigger.BUTTON_PRESSED if pressed else Trigger.BUTTON_RELEASED)
            if pressed and self._status.overhearing:
                self._fire(Trigger.CALLED)

    def set_link(self, link: Link | None) -> None:
        """Take a link, or lose it."""
        self._link = link
        self._asked, self._expect_until = False, 0.0
        if link is None and self._shown.look not in AT_REST:
            self._status = replace(self._status, error=LINK_LOST)
        self._fire(Trigger.LINKED if link else Trigger.UNLINKED)

    def hear(self, pcm: bytes) -> None:
        """Take sound from the microphone. It is ignored while speaking."""
        self._unheard.extend(self._voice_detector.blocks(pcm))
        self._catch_up()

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
            case commands.SetRinging(True):
                self._timers.ringing = ""
            case commands.SetRinging(False):
                self._stop_ringing()
            case commands.SetAlarms(home_time, alarms):
                self._alarms.set(home_time, alarms)
            case commands.SetTimer(key, name, seconds, running):
                self._timers.set(key, name, seconds, running, now)
            case commands.EndTimer(key, finished):
                (self._timers.finish if finished else self._timers.cancel)(key)
        self._publish()

    def _stop_ringing(self) -> None:
        self._timers.ringing = None
        self._alarms.stop()

    def _set_preferences(self, changes: dict[str, Any]) -> None:
        if changes.get("wake_word") not in self._cue_detector.wake_words:
            changes.pop("wake_word", None)
        self._store.change(changes)
        self._cue_detector.set_preferences(self._store.current)
        if "muted" in changes:
            self.set_microphone(self._has_sound)

    def _catch_up(self) -> None:
        while self._unheard:
            block, state = self._unheard.popleft(), self._state_machine.state
            self._late_blocks = max(0, self._late_blocks - 1)
            if self._backlog:
                self._backlog.keep(block, sent=state is State.RECORDING)
            if state is State.LISTENING:
                self._listen(block)
            elif state is State.RECORDING and self._link:
                self._record(self._link, block)

    def _record(self, link: Link, block: bytes) -> None:
        self._voice_detector.record(block)
        if self._state_machine.button_held:
            self._voice_detector.allow_long_speech()
        link.send_sound(block, voiced=self._voice_detector.hears_request)
        if self._status.overhearing and self._cue_detector.hears_wake_word(block):
            self._cue = Cue.WAKE_WORD
            self._stop_ringing()
            self._fire(Trigger.CALLED)
        elif self._voice_detector.full:
            self._fire(Trigger.RECORDING_FULL)
        elif self._voice_detector.paused and not self._state_machine.button_held:
            self._fire(Trigger.SPEECH_PAUSED)

    def _end_in_silence(self, heard: int | None) -> None:
        """Go back to where Home Assistant stopped listening."""
        missed = self._backlog.after(heard) if self._backlog else []
        self._fire(Trigger.TURN_ENDED)
        if heard and missed:
            self._voice_detector.reset(after_speaking=False, mid_sentence=False)
        self._unheard.extend(missed)
        self._late_blocks = len(missed)
        self._catch_up()

    def _listen(self, block: bytes) -> None:
        checked = bool(self._link and self._link.is_neko)
        cue = self._cue_detector.cue(
            block, expecting=self._shown.expecting, words_are_checked=checked
        )
        if cue:
            self._cue = cue
            if cue is Cue.WAKE_WORD:
                self._stop_ringing()
            self._fire(Trigger.SPEECH_STARTED)

    def _continue(self, message: messages.Message) -> None:
        playback = self._player.reply
        match message:
            case messages.Transcribed(text):
                self._status = replace(self._status, heard=text, overhearing=False)
                if text and self._voice_detector.full:
                    self._appearance.show_notice(CUT_SHORT, time.monotonic())
                # The stock integration would never say that this meant "stop".
                if self._link and not self._link.is_neko:
                    self._stop_ringing()
                self._fire(Trigger.TRANSCRIBED)
            case messages.EndOfSpeechDeferred():
                self._voice_detector.allow_long_pause()
            case messages.Replied(text):
                self._status = replace(self._status, reply=text)
            case messages.AnswerExpected():
                self._asked = True
            case messages.Failed(text, code):
                # The text can quote what was said, so only the code is logged.
                _LOGGER.warning("Home Assistant reported %r", code)
                self._status = replace(self._status, error=text or code)
                self._asked = False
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
        if self._chime:
            playback.add(bell.chime(form), spoken=False)

    def _playback_ended(self, error: SpeakerError | None) -> None:
        if error:
            _LOGGER.warning("%s", error)
            self._status = replace(self._status, error=str(error))
            self._asked = False
            if self._link:
                self._link.report_unheard()
        self._fire(Trigger.PLAYBACK_ENDED)

    def _timed_out(self) -> None:
        _LOGGER.warning("Timed out while %s", self._state_machine.state)
        if self._shown.look not in (State.RECORDING, *AT_REST):
            self._status = replace(self._status, error=NO_ANSWER)
        self._asked = False
        self._fire(Trigger.TIMED_OUT)

    def _fire(self, trigger: Trigger) -> None:
        before = self._state_machine.state
        self._state_machine, effects = step(self._state_machine, trigger)
        submits = (before, self._state_machine.state) == (State.RECORDING, State.THINKING)
        if submits and self._voice_detector.awaits_speech and trigger is not Trigger.TRANSCRIBED:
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
        if state not in (State.RECORDING, State.THINKING):
            self._backlog = None
            self._status = replace(self._status, overhearing=False)
        if state is not State.RECORDING:
            # A tap on the button can end before the echo does.
            hushed = before is State.RECORDING and self._voice_detector.awaits_speech
            refused = before is State.RECORDING and trigger is Trigger.TURN_ENDED
            self._voice_detector.reset(
                after_speaking=before is State.SPEAKING or hushed,
                mid_sentence=refused and not self._voice_detector.took_breath,
            )
        asked = self._asked and state is State.LISTENING
        self._expect_until = time.monotonic() + self._timeouts.follow_up if asked else 0.0
        if state in AT_REST:
            self._asked = False
            if self._link:
                self._link.leave()

    def _carry_out(self, effect: Effect, before: State) -> None:
        match effect, self._link:
            case Effect.STOP_PLAYBACK, _:
                self._player.stop()
            case Effect.START_RECORDING, Link() as link:
                self._start_recording(link, before)
            case Effect.SUBMIT_RECORDING, Link() as link:
                link.submit()
            case Effect.CANCEL_TURN, Link() as link:
                link.cancel_turn()
            case Effect.REPORT_PLAYED, Link() as link:
                link.report_played()

    def _start_recording(self, link: Link, before: State) -> None:
        self._begin()
        self._turn += 1
        cue = self._cue
        self._status = replace(self._status, overhearing=cue is Cue.OVERHEARD)
        self._backlog = Backlog() if cue in (Cue.OVERHEARD, Cue.SPEECH) else None
        wake_detector = self._cue_detector.wake_detector if cue is Cue.WAKE_WORD else None
        phrase = wake_detector.phrase if wake_detector else None
        link.start_turn(self._turn, cue, phrase, self._late_blocks * BLOCK_S)
        for block in self._voice_detector.start_recording(
            woken=wake_detector is not None, over_speech=before is State.SPEAKING
        ):
            link.send_sound(block, voiced=self._voice_detector.hears_request)
            if self._backlog:
                self._backlog.keep(block, sent=True)
            if cue is Cue.OVERHEARD:
                self._cue_detector.hears_wake_word(block)  # it needs the start of the word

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
        self._asked = self._chime = False
        self._status = replace(self._status, heard="", reply="", error="")

    def _publish(self) -> None:
        now, machine, playback = time.monotonic(), self._state_machine, self._player.reply
        status = replace(
            self._status,
            state=machine.state,
            connected=machine.linked,
            preferences=self._store.current,
            wake_phrase=self._cue_detector.wake_words[self._store.current.wake_word].phrase,
            expecting=now < self._expect_until,
            timers=self._timers.count_down(now),
            ringing=self._timers.ringing,
            alarms=self._alarms.status,
            speech=playback.timeline if playback else None,
        )
        status = self._appearance.apply(status, now, datetime.now().astimezone().time())
        self._player.set_bell(
            Peal.ALARM if status.alarms.ringing else Peal.TIMER if status.rings else None,
            listening=machine.state not in AT_REST,
            quiet=machine.state is State.SPEAKING or self._alarms.held,
        )
        if self._link:
            self._link.report_status(status, self._cue_detector.wake_words)
        if status != self._shown:
            self._shown = status
            for show in self._subscribers:
                show(status)
