"""The microphone's sound on its way into turns."""

from collections import deque
from collections.abc import Iterator

from .audio.backlog import Backlog
from .audio.voice_detection import BLOCK_S, BlockCutter, VoiceDetector
from .audio.wake_word import find_wake_words
from .link.link import Link
from .listening_modes import Cue, CueDetector
from .settings import Settings
from .state_machine import State, StateMachine, Trigger
from .status import Status


class Hearing:
    """Finds where an utterance starts and ends, and sends it. Some sound is heard late."""

    def __init__(self, settings: Settings) -> None:
        self.voice = VoiceDetector(settings.echo_ms / 1000)
        wake_words = find_wake_words(settings.wake_word_models, settings.preferences)
        self.cues = CueDetector(self.voice, wake_words)
        self.cue = Cue.SPEECH
        """Of the turn that is starting, or else of the last."""
        self._turn = 0
        self._unheard: deque[tuple[bytes, bytes]] = deque()
        self._cutters = BlockCutter(), BlockCutter()
        self._late_blocks = 0
        self._backlog: Backlog | None = None

    def new_stream(self) -> None:
        """Drop a part block, as a new stream need not continue the old one's samples."""
        self._cutters = BlockCutter(), BlockCutter()

    def add(self, pcm: bytes, whole: bytes) -> None:
        """Take sound from the microphone, in both of the echo canceller's versions."""
        one, other = self._cutters
        self._unheard.extend(zip(one.cut(pcm), other.cut(whole), strict=True))

    def replay(self, blocks: list[bytes]) -> None:
        """Hear these before anything newer."""
        self._unheard.extendleft((each, each) for each in reversed(blocks))
        self._late_blocks = len(blocks)

    def unheard(self) -> Iterator[tuple[bytes, bytes]]:
        """Yield each block that is waiting, in both versions."""
        while self._unheard:
            self._late_blocks = max(0, self._late_blocks - 1)
            yield self._unheard.popleft()

    def take(
        self, cleaned: bytes, whole: bytes, machine: StateMachine, link: Link | None, status: Status
    ) -> Trigger | None:
        """Return what a block brings about."""
        # What is left of a bell is no voice, and suppressing it would garble 「ストップ」.
        block = whole if status.rings else cleaned
        if self._backlog:
            self._backlog.keep(block, sent=machine.state is State.RECORDING)
        if machine.state is State.RECORDING and link:
            return self._record(block, link, held=machine.button_held, status=status)
        checked = bool(link and link.is_neko)
        if machine.state is State.LISTENING and (
            cue := self.cues.cue(block, expecting=status.expecting, words_are_checked=checked)
        ):
            self.cue = cue
            return Trigger.SPEECH_STARTED
        return None

    def start_recording(self, link: Link, before: State) -> None:
        """Begin a turn, with the sound from just before its cue."""
        self._turn += 1
        cue = self.cue
        self._backlog = Backlog() if cue in (Cue.OVERHEARD, Cue.SPEECH) else None
        wake_detector = self.cues.wake_detector if cue is Cue.WAKE_WORD else None
        phrase = wake_detector.phrase if wake_detector else None
        link.start_turn(self._turn, cue, phrase, self._late_blocks * BLOCK_S)
        for block in self.voice.start_recording(
            woken=wake_detector is not None, over_speech=before is State.SPEAKING
        ):
            link.send_sound(block, voiced=self.voice.hears_request)
            if self._backlog:
                self._backlog.keep(block, sent=True)
            if cue is Cue.OVERHEARD:
                self.cues.hears_wake_word(block)  # it needs the start of the word

    def entered(self, state: State, before: State, trigger: Trigger) -> None:
        """Follow a change of state."""
        if state not in (State.RECORDING, State.THINKING):
            self.drop_backlog()
        if state is not State.RECORDING:
            # A tap on the button can end before the echo does.
            hushed = before is State.RECORDING and self.voice.awaits_speech
            refused = before is State.RECORDING and trigger is Trigger.TURN_ENDED
            self.voice.reset(
                after_speaking=before is State.SPEAKING or hushed,
                mid_sentence=refused and not self.voice.took_breath,
            )

    def missed(self, heard: int | None) -> list[bytes]:
        """Return what was said after the bytes that Home Assistant recognised."""
        return self._backlog.after(heard) if self._backlog else []

    def drop_backlog(self) -> None:
        """Forget what was kept for hearing later."""
        self._backlog = None

    def _record(self, block: bytes, link: Link, *, held: bool, status: Status) -> Trigger | None:
        self.voice.record(block)
        if held:
            self.voice.allow_long_speech()
        link.send_sound(block, voiced=self.voice.hears_request)
        if status.overhearing and self.cues.hears_wake_word(block):
            self.cue = Cue.WAKE_WORD
            return Trigger.CALLED
        if self.voice.full:
            return Trigger.RECORDING_FULL
        return Trigger.SPEECH_PAUSED if self.voice.paused and not held else None
