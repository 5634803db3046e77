"""Short-term memory: the last few exchanges with each satellite, and what they left open."""

from collections import OrderedDict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from time import monotonic

from homeassistant.util import dt as dt_util
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..devices.house import Order
from ..language.ja.reflex import Dialogue
from ..tools.base import Held
from ..types.outcomes import Outcome, Status
from .turn import Step, Turn, Utterance, room_owner

# A trim moves the start of the prompt, which costs the server its cache. So it is done seldom,
# in a block.
MOST_EXCHANGES = 9
KEPT_EXCHANGES = 5
MOST_CHARACTERS = 5000
MAX_THREADS = 32
THREAD_LIFETIME = timedelta(hours=6)
MAX_NEWS = 8
# By a steady clock. A satellite takes its question back sooner, as soon as it stops waiting.
TYPED_QUESTION_S = 60
SPOKEN_QUESTION_S = 22  # 8 s to begin the answer, and time to say and recognise it
SPEECH_S = 0.2  # for each character of the question
FOLLOW_UP_S = 300


@dataclass(frozen=True, slots=True)
class Exchange:
    """A finished turn."""

    said: str  # as the model was, or would have been, given it
    steps: tuple[Step, ...]
    reply: str
    by_model: bool

    def __len__(self) -> int:
        return len(self.said) + len(self.reply) + sum(len(step.result) for step in self.steps)


@dataclass(frozen=True, slots=True)
class Opening:
    """What the next utterance may answer or refer to."""

    dialogue: Dialogue | None = None
    unconfirmed: tuple[Order, ...] = ()
    held: tuple[Held, ...] = ()
    question: str = ""
    handed_over: bool = False
    guessed: str = ""  # what a yes would stand for
    wants_pin: bool = False
    asked: int = 0  # times before this one

    @property
    def confirming(self) -> bool:
        """Whether a yes would do something."""
        return bool(self.unconfirmed or self.held)

    def lapsed(self) -> Opening:
        """Return what is left when nobody is waiting for an answer any more."""
        choosing = self.dialogue and self.dialogue.waiting
        return Opening(None if choosing else self.dialogue, handed_over=self.handed_over)


@dataclass(slots=True)
class Thread:
    """The talk in one room, or in one of a person's conversations."""

    owner: str = ""
    exchanges: list[Exchange] = field(default_factory=list)
    summary: str = ""
    unsummarised: list[Exchange] = field(default_factory=list)
    setting: str = ""  # the room and time of day that the model was last told
    recalled: bool = False  # so it may quote what others said
    answers_late: bool = False  # what is being announced is the answer to its question
    deeds: list[Outcome] = field(default_factory=list)
    _deeds_until: float = 0
    _question_until: float = 0
    _opening_until: float = 0
    _opening: Opening = Opening()
    _conversation_id: str | None = ""
    at: datetime = field(default_factory=dt_util.utcnow)

    def take_opening(self, utterance: Utterance) -> Opening:
        """Return what is still open. A question is open for this turn alone."""
        if monotonic() > self._deeds_until:
            self.deeds = []
        opening = self.open_to(utterance)
        self._opening = opening.lapsed()
        return opening

    def open_to(self, utterance: Utterance) -> Opening:
        """Return what an utterance may answer, and leave it open."""
        same_talk = self._conversation_id in (None, utterance.conversation_id)
        return self.opening if same_talk else Opening()

    @property
    def opening(self) -> Opening:
        """Return what a turn that began now would probably find open."""
        if monotonic() > self._opening_until:
            return Opening()
        return self._opening if monotonic() <= self._question_until else self._opening.lapsed()

    def close(self) -> None:
        """Take back a question that was not heard, or is no longer waited on."""
        self._opening = self._opening.lapsed()

    def ask_again(self, turn: Turn, opening: Opening) -> None:
        """Keep a question open for one more turn."""
        turn.asks_again = True
        self._open(turn, replace(opening, asked=opening.asked + 1))

    def leave_open(
        self, turn: Turn, dialogue: Dialogue | None = None, *, anybody: bool = False
    ) -> None:
        """Keep what the next turn may answer, refer to or undo.

        A late answer begins a new conversation, so `anybody` on the same satellite may reply.
        """
        if dialogue is None and turn.undecided:
            dialogue = Dialogue.choosing(*turn.undecided)
        elif dialogue is None and turn.outcomes:  # for 「もう少し暗く」 after the model's turn
            dialogue = Dialogue.about(dict.fromkeys(each.device for each in turn.outcomes))
        self._conversation_id = None if anybody else turn.utterance.conversation_id
        asked = (turn.unconfirmed, tuple(turn.held), turn.reply)
        self._open(turn, Opening(dialogue, *asked, turn.handed_over, turn.guessed, turn.wants_pin))
        deeds = [each for each in turn.outcomes if each.status in (Status.DONE, Status.UNDERWAY)]
        # What was not addressed to the cat must not be able to undo what was.
        if deeds or (turn.outcomes and turn.utterance.overheard):
            self.deeds, self._deeds_until = deeds, self._opening_until

    def _open(self, turn: Turn, opening: Opening) -> None:
        spoken_s = SPOKEN_QUESTION_S + SPEECH_S * len(turn.reply)
        lifetime = min(spoken_s, TYPED_QUESTION_S) if turn.utterance.spoken else TYPED_QUESTION_S
        self.at, self._opening = dt_util.utcnow(), opening
        self._question_until = monotonic() + lifetime
        self._opening_until = monotonic() + FOLLOW_UP_S

    def record(self, exchange: Exchange) -> None:
        """Add an exchange, and trim if it is time."""
        self.exchanges.append(exchange)
        if len(self.exchanges) > MOST_EXCHANGES:
            self._trim(KEPT_EXCHANGES)
        while sum(map(len, self.exchanges)) > MOST_CHARACTERS:
            self._trim(len(self.exchanges) // 2)

    def forget(self) -> None:
        """Drop all that the model would read."""
        self.exchanges, self.unsummarised, self.summary, self.setting = [], [], "", ""
        self.recalled = False

    def _trim(self, keep: int) -> None:
        cut = len(self.exchanges) - keep
        # 「電気つけて」 is not worth a model's time to summarise.
        talk = [each for each in self.exchanges[:cut] if each.by_model]
        self.unsummarised = (self.unsummarised + talk)[-MOST_EXCHANGES:]
        self.exchanges = self.exchanges[cut:]
        self.setting = ""


class Threads:
    """All the threads. No two owners share one."""

    def __init__(self) -> None:
        self._threads: OrderedDict[tuple[str, str], Thread] = OrderedDict()
        self._news: dict[str, list[str]] = LimitedSizeDict(size_limit=MAX_THREADS)
        self._forgot_at: dict[str | None, float] = LimitedSizeDict(size_limit=MAX_THREADS)

    def of(self, utterance: Utterance) -> Thread:
        """Return the thread that an utterance belongs to."""
        place = utterance.device_id or utterance.satellite_id
        key = (utterance.owner, place or utterance.conversation_id)
        thread = self._threads.pop(key, None) or Thread(utterance.owner)
        if dt_util.utcnow() - thread.at > THREAD_LIFETIME:
            thread.forget()
        self._threads[key] = thread
        if len(self._threads) > MAX_THREADS:
            self._threads.popitem(last=False)
        return thread

    def in_room(self, place: str | None) -> Thread:
        """Return the thread of a satellite or its device, or an empty one, and change nothing."""
        return self._threads.get((room_owner(place or ""), place or "")) or Thread()

    def news(self, owner: str) -> list[str]:
        """Return what could not be told to somebody at the time. Their next turn empties it."""
        news = self._news[owner] = self._news.pop(owner, [])
        del news[:-MAX_NEWS]
        return news

    def forget(self, owner: str | None) -> None:
        """Drop all that the model would read of one owner's words, or of everybody's."""
        self._forgot_at.pop(owner, None)
        self._forgot_at[owner] = monotonic()
        for thread in self._threads.values():
            if owner in (None, thread.owner) or thread.recalled:
                thread.forget()
        for each, news in self._news.items():
            if owner in (None, each):
                news.clear()

    def forgot_during(self, turn: Turn) -> bool:
        """Return whether words that this turn may hold were forgotten after it began."""
        return any(
            at >= turn.began and (owner in (None, turn.utterance.owner) or turn.recalled)
            for owner, at in self._forgot_at.items()
        )

    def latest(self) -> Thread:
        """Return the thread that is likeliest to go on."""
        thread = next(reversed(self._threads.values()), None)
        return thread if thread and dt_util.utcnow() - thread.at <= THREAD_LIFETIME else Thread()
