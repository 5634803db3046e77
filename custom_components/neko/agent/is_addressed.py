"""Decides whether what one satellite heard was meant for the cat."""

import math
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from time import monotonic

from ..language.reply import Ending, Path
from ..satellite.report import ListeningMode
from ..types.parse import Parse, SpeechAct
from .turn import Turn

CONVERSATION_S = 8  # from the end of a reply to the start of the next words
# A television would keep a conversation going for ever. People use the name again before this.
MAX_UNNAMED_TURNS = 12

_ORDERS = ("control_device", "undo")  # which a follow-up may lean on


@dataclass(slots=True)
class Admission:
    """Speech that goes on to the agent."""

    satellite_id: str
    text: str
    named: bool = True  # or summoned in another way
    plain: Parse | None = None  # all that may be done, when it was not addressed
    turn: Turn | None = None  # what Neko's agent made of it


# Set for the rest of a turn on Neko's satellite, since Assist hands an agent only the text.
ADMISSION: ContextVar[Admission | None] = ContextVar("admission", default=None)


@dataclass(frozen=True, slots=True)
class Moment:
    """How things stood when some speech began."""

    mode: ListeningMode
    overheard: bool  # no wake word, button or question, and not in the `open` mode
    answers: bool  # the cat's question
    converses: bool
    follows_order: bool

    @property
    def needs_name(self) -> bool:
        """Whether anything but a plain request has to call the cat."""
        return self.overheard and not self.converses


class Addressing:
    """One satellite's conversation."""

    def __init__(self) -> None:
        self._last: Admission | None = None
        self._replied_at = -math.inf
        self._unnamed_turns = 0

    @property
    def has_patience(self) -> bool:
        """Whether it may go on talking without being called again."""
        return self._unnamed_turns < MAX_UNNAMED_TURNS

    def moment(self, mode: ListeningMode, cue: str, began: float) -> Moment:
        """Return what speech that began then, by `monotonic`, may lean on."""
        last, moment = self._last, partial(Moment, mode, cue == "overheard", cue == "answer")
        if (
            not last
            or mode is not ListeningMode.ATTENTIVE
            or began - self._replied_at > CONVERSATION_S
        ):
            return moment(converses=False, follows_order=False)
        if last.plain:
            return moment(
                converses=False,
                follows_order=any(call.tool in _ORDERS for call in last.plain.calls),
            )
        troubled = bool(last.turn and last.turn.reply.ending is Ending.FAILED)
        return moment(converses=self.has_patience and not troubled, follows_order=True)

    def judge(self, parse: Parse, text: str, moment: Moment, satellite_id: str) -> Admission | None:
        """Return what may be made of a transcript."""
        if not (moment.overheard or moment.answers) or parse.addressed:
            self._unnamed_turns = 0
            return Admission(satellite_id, text)
        if not moment.needs_name:
            return Admission(satellite_id, text, named=False)
        counts = parse.calls or parse.cry or parse.act is SpeechAct.AGAIN
        if moment.mode is ListeningMode.ATTENTIVE and counts:
            return Admission(satellite_id, text, named=False, plain=parse)
        return None

    def replied(self, admission: Admission) -> None:
        """Note that the reply to some speech has been heard to its end."""
        self._last, self._replied_at = admission, monotonic()
        if not (admission.named or (admission.turn and admission.turn.reply.path is Path.REFLEX)):
            self._unnamed_turns += 1

    def end(self) -> None:
        """Note that the cat was hushed, or has something else to say."""
        self._last, self._unnamed_turns = None, 0
