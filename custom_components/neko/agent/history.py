"""Short-term memory: the last few exchanges with each satellite, and what they left open."""

from collections import OrderedDict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from homeassistant.util import dt as dt_util

from ..home.house import Order
from ..home.outcomes import Outcome, Status
from ..reflex import Dialogue
from ..tools.base import Held
from .turn import Step, Turn, Utterance

# A trim moves the start of the prompt, which costs the server its cache. So it is done seldom,
# in a block.
MOST_EXCHANGES = 9
KEPT_EXCHANGES = 5
MOST_CHARACTERS = 5000
MAX_THREADS = 32
THREAD_LIFETIME = timedelta(hours=6)
CONSENT_LIFETIME = timedelta(minutes=1)
FOLLOW_UP_LIFETIME = timedelta(minutes=5)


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

    @property
    def confirming(self) -> bool:
        """Whether a yes would do something."""
        return bool(self.unconfirmed or self.held)


@dataclass(slots=True)
class Thread:
    """The talk with one satellite, or in one typed conversation."""

    exchanges: list[Exchange] = field(default_factory=list)
    summary: str = ""
    unsummarised: list[Exchange] = field(default_factory=list)
    setting: str = ""  # the room and time of day that the model was last told
    news: list[str] = field(default_factory=list)  # late failures that could not be announced
    memory_id: int | None = None  # of the last exchange
    deeds: list[Outcome] = field(default_factory=list)
    _deeds_at: datetime = field(default_factory=dt_util.utcnow)
    _opening: Opening = Opening()
    _conversation_id: str | None = ""
    at: datetime = field(default_factory=dt_util.utcnow)

    def take_opening(self, utterance: Utterance) -> Opening:
        """Return what is still open. A yes-or-no question is open for this turn alone."""
        opening, age = self._opening, dt_util.utcnow() - self.at
        if dt_util.utcnow() - self._deeds_at > FOLLOW_UP_LIFETIME:
            self.deeds = []
        if (
            self._conversation_id not in (None, utterance.conversation_id)
            or age > FOLLOW_UP_LIFETIME
        ):
            opening = Opening()
        self._opening = Opening(opening.dialogue, handed_over=opening.handed_over)
        return opening if age <= CONSENT_LIFETIME else self._opening

    @property
    def opening(self) -> Opening:
        """Return what a turn that began now would probably find open."""
        return self._opening if dt_util.utcnow() - self.at <= CONSENT_LIFETIME else Opening()

    def close(self) -> None:
        """Take back a question that was never heard."""
        self._opening = Opening()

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
        self.at = dt_util.utcnow()
        self._conversation_id = None if anybody else turn.utterance.conversation_id
        self._opening = Opening(
            dialogue, turn.unconfirmed, tuple(turn.held), turn.reply, turn.handed_over, turn.guessed
        )
        if deeds := [
            each for each in turn.outcomes if each.status in (Status.DONE, Status.UNDERWAY)
        ]:
            self.deeds, self._deeds_at = deeds, self.at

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

    def _trim(self, keep: int) -> None:
        cut = len(self.exchanges) - keep
        # 「電気つけて」 is not worth a model's time to summarise.
        talk = [each for each in self.exchanges[:cut] if each.by_model]
        self.unsummarised = (self.unsummarised + talk)[-MOST_EXCHANGES:]
        self.exchanges = self.exchanges[cut:]
        self.setting = ""


class Threads:
    """All the threads."""

    def __init__(self) -> None:
        self._threads: OrderedDict[str, Thread] = OrderedDict()

    def of(self, utterance: Utterance) -> Thread:
        """Return the thread that an utterance belongs to."""
        key = utterance.device_id or utterance.satellite_id or utterance.conversation_id
        thread = self._threads.pop(key, None) or Thread()
        if dt_util.utcnow() - thread.at > THREAD_LIFETIME:
            thread.forget()
        self._threads[key] = thread
        if len(self._threads) > MAX_THREADS:
            self._threads.popitem(last=False)
        return thread

    def opening(self, key: str | None) -> Opening:
        """Return what is open on a device or a satellite, and leave it so."""
        return self._threads[key].opening if key and key in self._threads else Opening()

    def forget(self) -> None:
        """Drop all that the model would read, in every thread."""
        for thread in self._threads.values():
            thread.forget()

    def latest(self) -> Thread:
        """Return the thread that is likeliest to go on."""
        thread = next(reversed(self._threads.values()), None)
        return thread if thread and dt_util.utcnow() - thread.at <= THREAD_LIFETIME else Thread()
