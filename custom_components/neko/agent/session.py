"""Short-term memory: each conversation's history, and what its last turn left open."""

from collections import OrderedDict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from time import monotonic

from homeassistant.util import dt as dt_util
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..language.reply import Ending
from ..model.history import History
from ..tools import Right
from ..types.calls import Call
from ..types.parse import Parse, Pending, Situation, Topic
from ..types.results import Outcome, Status
from .left_behind import undoes_an_addition
from .turn import Turn, Utterance, room_owner

MAX_SESSIONS = 32
SESSION_LIFETIME = timedelta(hours=6)
MAX_NEWS = 8
# By a steady clock. A satellite takes its question back sooner, as soon as it stops waiting.
TYPED_QUESTION_S = 60
SPOKEN_QUESTION_S = 22  # 8 s to begin the answer, and time to say and recognise it
SPEECH_S = 0.2  # for each character of the question
FOLLOW_UP_S = 300


@dataclass(frozen=True, slots=True)
class LastSaid:
    """What the cat said last."""

    sentences: tuple[str, ...]
    at: float  # by `monotonic`
    private: bool = False  # so it is not said again
    recalled: bool = False  # it may quote what others said
    asked: bool = False


@dataclass(slots=True)
class Session:
    """The talk in one room, or in one of a person's conversations."""

    owner: str = ""
    history: History = field(default_factory=History)
    reads_memory: bool = True  # so its prompts begin with the profile
    answers_late: bool = False  # what is being announced is the answer to its question
    deeds: list[Outcome] = field(default_factory=list)
    undoing: tuple[Call, ...] = ()
    about: tuple[str, ...] = ()
    added: tuple[Call, ...] = ()  # what would take away the words that the last turn put somewhere
    last_said: LastSaid | None = None
    at: datetime = field(default_factory=dt_util.utcnow)
    _open: Situation = field(default_factory=Situation)
    _open_until: float = 0
    _deeds_until: float = 0
    _conversation_id: str | None = ""

    @property
    def situation(self) -> Situation:
        """Return what a turn that began now would probably find open."""
        if monotonic() > self._open_until:
            return Situation()
        return self._open if monotonic() <= self._open.pending.lapses_at else self._open.unasked()

    def open_to(self, utterance: Utterance) -> Situation:
        """Return what an utterance may answer, and leave it open."""
        same_talk = self._conversation_id in (None, utterance.conversation_id)
        return self.situation if same_talk else Situation()

    def take(self, utterance: Utterance) -> Situation:
        """Return what is still open. A question is open for this turn alone."""
        if monotonic() > self._deeds_until:
            self.deeds, self.undoing = [], ()
        if monotonic() > self._open_until:
            self.about, self.added = (), ()
        situation = self.open_to(utterance)
        self._open = situation.unasked()
        return situation

    def await_the_rest(self, parse: Parse) -> None:
        """Let the answer to the question that is open complete these words."""
        pending = replace(self._open.pending, incomplete=replace(parse, situation=Situation()))
        self._open = replace(self._open, pending=pending)

    def close(self) -> None:
        """Take back a question that was not heard, or is no longer waited on."""
        self._open = self._open.unasked()

    def ask_again(self, turn: Turn, situation: Situation) -> None:
        """Keep a question open for one more turn."""
        pending = replace(situation.pending, times_asked=situation.pending.times_asked + 1)
        self._leave(turn, situation.topic, pending)

    def keep_open(self, turn: Turn, situation: Situation) -> None:
        """Leave things as a turn found them. A question has its whole time again."""
        self._leave(turn, situation.topic, situation.pending)

    def leave_open(
        self, turn: Turn, topic: Topic | None = None, *, guess: str = "", anybody: bool = False
    ) -> None:
        """Keep what the next turn may answer, refer to or undo.

        A late answer begins a new conversation, so `anybody` on the same satellite may reply.
        """
        result = turn.reply.result
        outcomes, self.about = result.outcomes, result.about
        self.added = tuple(filter(undoes_an_addition, result.undo))
        if topic is None and (result.choice or outcomes):  # for 「もう少し暗く」 after a model
            topic = result.choice or Topic(tuple(dict.fromkeys(each.device for each in outcomes)))
        choice = topic if topic and topic.choosing else None
        statuses = [each.status for each in turn.reply.results] + [e.status for e in outcomes]
        wants_pin = Status.NEEDS_PIN in statuses
        self._conversation_id = None if anybody else turn.utterance.conversation_id
        held = result.held if turn.reply.question else ()  # a yes answers only what was asked
        pending = Pending(held, wants_pin, choice, guess, turn.reply.question)
        self._leave(turn, None if choice else topic, pending)
        deeds = [each for each in outcomes if each.status in (Status.DONE, Status.UNDERWAY)]
        # What was not addressed to the cat must not be able to undo what was.
        if deeds or result.undo or (outcomes and turn.utterance.overheard):
            self.deeds, self.undoing, self._deeds_until = deeds, result.undo, self._open_until

    def _leave(self, turn: Turn, topic: Topic | None, pending: Pending) -> None:
        spoken_s = SPOKEN_QUESTION_S + SPEECH_S * len(turn.reply.text)
        lifetime = min(spoken_s, TYPED_QUESTION_S) if turn.utterance.spoken else TYPED_QUESTION_S
        pending = replace(pending, lapses_at=monotonic() + lifetime)
        self._open = Situation(topic, pending, turn.reply.ending is Ending.HANDED_OVER)
        self.at, self._open_until = dt_util.utcnow(), monotonic() + FOLLOW_UP_S


class Sessions:
    """All the sessions. No two owners share one."""

    def __init__(self) -> None:
        self._sessions: OrderedDict[tuple[str, str], Session] = OrderedDict()
        self._news: dict[str, list[str]] = LimitedSizeDict(size_limit=MAX_SESSIONS)

    def of(self, utterance: Utterance) -> Session:
        """Return the session that an utterance belongs to."""
        place = utterance.device_id or utterance.satellite_id
        key = (utterance.owner, place or utterance.conversation_id)
        session = self._sessions.pop(key, None) or Session(utterance.owner)
        if dt_util.utcnow() - session.at > SESSION_LIFETIME:
            session.history.forget()
        session.reads_memory = Right.MEMORY not in utterance.denied
        self._sessions[key] = session
        if len(self._sessions) > MAX_SESSIONS:
            self._sessions.popitem(last=False)
        return session

    def in_room(self, place: str | None) -> Session:
        """Return that of a satellite or its device, or an empty one, and change nothing."""
        return self._sessions.get((room_owner(place or ""), place or "")) or Session()

    def news(self, owner: str) -> list[str]:
        """Return what could not be told to somebody at the time. Their next turn empties it."""
        news = self._news[owner] = self._news.pop(owner, [])
        del news[:-MAX_NEWS]
        return news

    def forget(self, owner: str | None) -> None:
        """Drop all that a model would read of one owner's words, or of everybody's."""
        for session in self._sessions.values():
            if owner in (None, session.owner) or session.history.recalled:
                session.history.forget()
            if (last := session.last_said) and (owner in (None, session.owner) or last.recalled):
                session.last_said = LastSaid((), last.at, private=True)
        for each, news in self._news.items():
            if owner in (None, each):
                news.clear()

    def latest_history(self, *, after_profile: bool) -> History:
        """Return the one that is likeliest to go on, of those that may follow the profile."""
        latest = reversed(self._sessions.values())
        session = next((each for each in latest if each.reads_memory or not after_profile), None)
        recent = session and dt_util.utcnow() - session.at <= SESSION_LIFETIME
        return session.history if session and recent else History()
