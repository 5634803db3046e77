"""What Home Assistant says during a turn, checked and typed."""

from dataclasses import dataclass
from typing import Any

from wyoming.event import Event

from ..audio.base import SAMPLE_BYTES, Format
from ..errors import ProtocolError

MAX_TEXT_CHARACTERS = 2000
MIN_RATE, MAX_RATE = 8_000, 96_000


@dataclass(frozen=True)
class TurnStarted:
    """What follows belongs to this turn."""

    turn: int


@dataclass(frozen=True)
class Ended:
    """Nothing more is coming for this turn; without a number, for whatever is going on."""

    turn: int | None = None
    heard: int | None = None
    """How many bytes of the turn's sound were recognised."""


@dataclass(frozen=True)
class Announced:
    """What follows, up to the end of its audio, is an announcement."""

    chime: bool


@dataclass(frozen=True)
class AnswerExpected:
    """What is being said wants an answer."""


@dataclass(frozen=True)
class EndOfSpeechDeferred:
    """Home Assistant will find the end of this utterance, from its words."""


@dataclass(frozen=True)
class Transcribed:
    """The transcript."""

    text: str


@dataclass(frozen=True)
class Replied:
    """The reply so far."""

    text: str


@dataclass(frozen=True)
class Failed:
    """The pipeline reported an error."""

    text: str
    code: str


@dataclass(frozen=True)
class SoundStarted:
    """Audio in this format follows."""

    form: Format


@dataclass(frozen=True)
class Sound:
    """A piece of the audio."""

    pcm: bytes


@dataclass(frozen=True)
class SoundStopped:
    """The audio is complete."""


Message = (
    TurnStarted | Ended | Announced | AnswerExpected | EndOfSpeechDeferred | Transcribed
    | Replied | Failed | SoundStarted | Sound | SoundStopped
)  # fmt: skip


def decode(event: Event) -> Message | None:
    """Return the message in an event, or None for one that the satellite has no use for."""
    data = event.data
    match event.type:
        case "user-event":
            return _user_event(data)
        case "transcript":
            return Transcribed(clean_text(data.get("text")))
        case "synthesize":
            return Replied(clean_text(data.get("text")))
        case "error":
            return Failed(clean_text(data.get("text")), clean_text(data.get("code") or "error"))
        case "audio-start":
            return SoundStarted(_format(data))
        case "audio-chunk":
            return Sound(event.payload or b"")
        case "audio-stop":
            return SoundStopped()
    return None


def ping_text(event: Event) -> str | None:
    """Return the text that a ping wants echoed."""
    text = event.data.get("text")
    return None if text is None else clean_text(text)


def _user_event(data: dict[str, Any]) -> Message | None:
    match data:
        case {"name": "neko.turn-start", "data": {"turn": int(turn)}}:
            return TurnStarted(turn)
        case {"name": "neko.turn-end", "data": {"turn": int(turn), "heard": int(heard)}}:
            return Ended(turn, max(heard, 0))
        case {"name": "neko.turn-end", "data": {"turn": int(turn)}}:
            return Ended(turn)
        case {"name": "neko.turn-start" | "neko.turn-end" as name}:
            raise ProtocolError(f"{name} needs a whole number `turn`")
        case {"name": "neko.announce", "data": {"chime": True}}:
            return Announced(chime=True)
        case {"name": "neko.announce"}:
            return Announced(chime=False)
        case {"name": "neko.listen"}:
            return AnswerExpected()
        case {"name": "neko.leave-the-end"}:
            return EndOfSpeechDeferred()
    return None


def clean_text(value: object) -> str:
    """Return a string from the wire, cut to the limit."""
    if not isinstance(value, str):
        raise ProtocolError("texts, codes and names must be strings")
    # JSON can spell half a surrogate pair, which nothing downstream could encode.
    return value[:MAX_TEXT_CHARACTERS].encode(errors="replace").decode()


def _format(data: dict[str, Any]) -> Format:
    match data:
        case {"rate": int(rate), "width": width, "channels": int(channels)} if (
            MIN_RATE <= rate <= MAX_RATE and width == SAMPLE_BYTES and channels in (1, 2)
        ):
            return Format(rate, channels)
    raise ProtocolError(f"audio must be 16-bit, mono or stereo, at {MIN_RATE} to {MAX_RATE} Hz")
