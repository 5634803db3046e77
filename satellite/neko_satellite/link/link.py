"""The one connection that turns run on."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any, Literal

from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.error import Error
from wyoming.event import Event
from wyoming.pipeline import PipelineStage, RunPipeline
from wyoming.snd import Played
from wyoming.user_event import UserEvent

from ..audio.base import MICROPHONE, SAMPLE_BYTES
from ..audio.wake_word import WakeWord
from ..listening_modes import Cue
from ..send_queue import SendQueue
from ..status import Status
from .messages import Announced, Ended, Failed, Message, SoundStopped, TurnStarted

_FORMAT = (MICROPHONE.rate, SAMPLE_BYTES, MICROPHONE.channels)

Owner = int | Literal["announcement"] | None


class Link:
    """Speaks for the satellite, and keeps from it what belongs to a turn it has left."""

    def __init__(self, send_queue: SendQueue[Event], neko: object) -> None:
        """`neko` is what `run-satellite` had under that key."""
        self.is_neko = neko is not None
        """Whether the peer is Neko's integration, as against the stock one."""
        self.judges_interjections = isinstance(neko, dict) and neko.get("interjections") is True
        self._send_queue = send_queue
        self._wanted: Owner = None
        """What the satellite is taking part in."""
        self._arriving: Owner = None
        """What Home Assistant's events belong to. The stock integration never says."""
        self._marks_turns = self.is_neko
        self._run_open = False
        self._reported: dict[str, Any] = {}
        self._pressed = False

    def start_turn(self, turn: int, cue: Cue, wake_word: str | None, late_s: float) -> None:
        """Ask for a pipeline run and open its audio, which was heard `late_s` ago."""
        self._wanted = turn
        self._run_open = True
        run = RunPipeline(PipelineStage.ASR, PipelineStage.TTS).event()
        run.data["neko"] = {"turn": turn, "cue": cue, "wake_word": wake_word}
        if late_s:
            run.data["neko"]["late"] = round(late_s, 2)
        self._send_queue.send(run)
        self._send_queue.send(AudioStart(*_FORMAT).event())

    def send_sound(self, pcm: bytes, *, voiced: bool) -> None:
        """Send a piece of the utterance, and whether it is speech."""
        chunk = AudioChunk(*_FORMAT, pcm).event()
        if self.is_neko:
            chunk.data["voiced"] = voiced
        self._send_queue.send(chunk)

    def submit(self) -> None:
        """End the utterance."""
        self._send_queue.send(AudioStop().event())

    def start_interjection(
        self, number: int, saying: str, *, answering: bool, at_end: bool
    ) -> None:
        """Ask what a voice over the cat's says. It is no turn, so the reply goes on arriving."""
        data = {"interjection": number, "saying": saying, "answering": answering, "at_end": at_end}
        self._send_queue.send(UserEvent("neko.interjection", data).event())

    def send_interjection(self, number: int, pcm: bytes, *, voiced: bool) -> None:
        """Send a piece of it."""
        chunk = AudioChunk(*_FORMAT, pcm).event()
        chunk.data |= {"interjection": number, "voiced": voiced}
        self._send_queue.send(chunk)

    def end_interjection(self, number: int) -> None:
        """Say that no more of it is coming."""
        self._send_queue.send(Event("audio-stop", {"interjection": number}))

    def cancel_turn(self) -> None:
        """Abandon the turn, if there is one."""
        if isinstance(self._wanted, int):
            self._send_queue.send(UserEvent("neko.cancel", {"turn": self._wanted}).event())
            if self._run_open and not self._marks_turns:
                # The stock integration cannot cancel, and a second run on top of an open one
                # wedges it. It recovers by reconnecting.
                self.close()
        self.leave()

    def report_played(self) -> None:
        """Say that the speaker has fallen silent.

        A reply's report names its turn, since it may cross an announcement on the wire.
        """
        played = Played().event()
        if self.is_neko and isinstance(self._wanted, int):
            played.data["turn"] = self._wanted
        self._send_queue.send(played)

    def report_unheard(self) -> None:
        """Say that the `played` which follows was a failure."""
        if self.is_neko:
            self._send_queue.send(Error("The speaker failed", "speaker-failed").event())

    def report_button(self, pressed: bool) -> None:
        """Say that the button has moved, if it has."""
        if self.is_neko and pressed != self._pressed:
            self._pressed = pressed
            self._send_queue.send(UserEvent("neko.button", {"pressed": pressed}).event())

    def report_status(self, status: Status, wake_words: Mapping[str, WakeWord]) -> None:
        """Send what Home Assistant's entities show, if it has changed."""
        alarm, snooze = status.alarms.ringing, status.alarms.snooze
        report = {
            "state": status.look,
            "expression": status.expression,
            "expecting": status.expecting,
            "ringing": status.rings,
            "alarm": alarm and alarm.key,
            "rung": status.alarms.rung,
            "snooze": snooze and {"key": snooze.key, "at": snooze.at},
            "microphone_fault": status.microphone_fault,
            "speaker_fault": status.speaker_fault,
            "wake_words": {key: word.phrase for key, word in wake_words.items()},
            **asdict(status.preferences),
        }
        if self.is_neko and report != self._reported:
            self._reported = report
            self._send_queue.send(UserEvent("neko.status", report).event())

    def leave(self) -> None:
        """Want no more of the turn or announcement."""
        self._wanted = None

    def follow_announcement(self) -> None:
        """Want the announcement that has just begun."""
        self._wanted = "announcement"

    def close(self) -> None:
        """Hang up."""
        self._send_queue.close()

    def admit(self, message: Message) -> Iterator[Message]:
        """Yield what the satellite should act on, given one message from the wire."""
        match message:
            case TurnStarted(turn):
                self._marks_turns = True
                # If the two crossed on the wire, Home Assistant has given up the announcement.
                if self._arriving == self._wanted == "announcement":
                    yield Ended()
                self._arriving = turn
            case Ended(turn):
                if self._arriving == turn:
                    self._arriving = None
                if self._wanted == turn:
                    yield message
            case Announced():
                self._marks_turns = True
                self._arriving = "announcement"
                yield message
            case _:
                yield from self._admit_content(message)

    def _admit_content(self, message: Message) -> Iterator[Message]:
        fresh = self._arriving in (None, self._wanted)
        # Outside a marked turn, nothing comes after the audio or an error.
        last = isinstance(message, SoundStopped | Failed) and not isinstance(self._arriving, int)
        if last:
            self._arriving = None
            self._run_open = False
        if fresh:
            yield message
            if last and isinstance(message, Failed):
                yield Ended()
