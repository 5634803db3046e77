"""What is known when something is said, and what its one parse makes of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import Enum, auto

from .calls import Call, Consent, HeldCall
from .catalog import Area, Device
from .commands import Command, Setting
from .cries import AllClear, Cry
from .facts import Fact
from .own_voice import Voicing

type Offers = Mapping[Setting, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Topic:
    """What a turn was about, which the next may refer to."""

    devices: tuple[Device, ...] = ()
    choosing: bool = False  # Neko has asked which of them
    command: Command | None = None  # for the one that is chosen
    notes: object = None  # the grammar's own, if it read that turn


@dataclass(frozen=True, slots=True)
class Pending:
    """A question of Neko's that the next utterance may answer: a confirmation or a choice."""

    calls: tuple[HeldCall, ...] = ()  # what a yes, or the PIN, will run
    wants_pin: bool = False
    choice: Topic | None = None
    guess: str = ""  # what Neko thinks it heard
    question: Fact | None = None
    incomplete: Parse | None = None  # the words that a model chose to ask about
    times_asked: int = 1
    lapses_at: float = 0  # by `monotonic`


@dataclass(frozen=True, slots=True)
class RunningTimers:
    """What is being timed anywhere in the home."""

    names: tuple[str, ...] = ()  # one for each timer, and empty for one with no name
    stopwatch: bool = False


@dataclass(frozen=True, slots=True)
class Situation:
    """Where and when something is said."""

    topic: Topic | None = None
    pending: Pending = Pending()
    just_handed_over: bool = False
    researching: bool = False  # the deep brain is working on a question of this speaker's
    here: Area | None = None
    today: date | None = None
    now: datetime | None = field(default=None, compare=False)  # in the home's zone
    ringing: bool = False  # an alarm, where it is said, or it has only just stopped
    voicing: Voicing = field(default=Voicing(), compare=False)
    timers: RunningTimers = field(default=RunningTimers(), compare=False)
    people: tuple[str, ...] = field(default=(), compare=False)  # all their names
    state: Callable[[str], str | None] = field(default=lambda _: None, compare=False)
    items: Callable[[str], Sequence[str]] = field(default=lambda _: (), compare=False)  # of a list
    recipients: Callable[[], Sequence[str]] = field(default=tuple, compare=False)  # of messages
    # What a device offers by name just now.
    options: Callable[[str], Offers] = field(default=lambda _: {}, compare=False)
    can_search: bool = field(default=False, compare=False)  # a model can, on the web
    # Without the cat's name, only a plain request counts. It may lean on one that it `follows_up`.
    overheard: bool = field(default=False, compare=False)
    follows_up: bool = field(default=False, compare=False)

    def unasked(self) -> Situation:
        """Return it as it is when nobody is waiting for an answer any more."""
        return replace(self, pending=Pending())


class SpeechAct(Enum):
    """What sort of speech an utterance is."""

    ORDER = auto()  # a request, or what could be a wish
    QUESTION = auto()
    TALK = auto()
    YES = auto()
    NO = auto()
    SUMMONS = auto()  # the cat's name alone
    AGAIN = auto()  # say the last thing again
    FORGET = auto()
    CALL_OFF = auto()  # a question that was handed over
    CRY = auto()  # for help, or its retraction
    NOISE = auto()  # what recognisers write for silence


class Matter(Enum):
    """What an utterance is about, which decides whose words may answer it."""

    TALK = auto()  # advice, knowledge, stories and chat: a model's
    HOME = auto()  # a request, wish or question about devices, time, lists or messages: code's
    MEMORY = auto()  # what the household has told the cat: code's


class Forget(Enum):
    """The words that a request to forget is about."""

    LAST = auto()
    THESE = auto()  # said in the same breath
    THESE_OR_LAST = auto()
    PERHAPS_LAST = auto()
    COMING = auto()
    COUNTED = auto()  # by their place: 「その前の話」, 「今の2つとも」


@dataclass(frozen=True, slots=True)
class Forgetting:
    """「忘れて」 or 「内緒にして」. With no fields set, it is about the last exchange."""

    topic: str = ""
    everything: bool = False
    which: Forget = Forget.LAST
    places: range = range(0)  # if they are counted: back from the last, or -1 for the first
    # 「さっきの話」 or 「内緒」, which a command in between is not.
    of_talk: bool = field(default=False, compare=False)
    hush: bool = field(default=False, compare=False)  # not to keep, rather than to delete
    wants_answer: bool = field(default=False, compare=False)  # to the rest of it

    def as_call(self) -> Call:
        """Return the call that carries it out."""
        which = "everything" if self.everything else self.which.name.lower()
        details = {"of_talk": self.of_talk, "hush": self.hush, "places": list(self.places)}
        return Call("forget", {"which": which, "topic": self.topic, **details})


@dataclass(frozen=True, slots=True)
class Parse:
    """All that is made of one utterance. With no calls and no facts, it is for a model."""

    text: str  # as it was read, which may be by its sound
    situation: Situation
    act: SpeechAct = SpeechAct.TALK
    calls: tuple[Call, ...] = ()
    facts: tuple[Fact, ...] = ()  # what is said with no tool: there is none such, or which one?
    topic: Topic | None = None
    exact: bool = False  # the grammar has read every word
    doubtful: bool = False  # the facts ask whether this is what was said
    addressed: bool = False  # by name
    stops_bell: bool = False
    cry: Cry | AllClear | None = None

    confides: bool = False  # it asks not to be kept
    to_remember: str | None = None  # empty for what was said before
    takes_back: Forgetting | None = None  # 「今の消して」, which it is only if talk came last

    # For a model's turn:
    attempt: tuple[Call, Parse] | None = None  # what it is instead, if that call finds its subject
    matter: Matter = Matter.TALK
    wants: bool = False  # it plainly asks or wishes for a change, and is no mere remark
    to_the_home: float = 0  # how far it leans to a matter that is not talk, in log odds
    consent: Consent = Consent.NONE
    wants_thought: bool = False
    of_the_home: bool = False  # it has a word for a device or a setting
    beyond_now: bool = False  # no reading of the present can answer it
    clock: Call | None = None  # the clock of the place that it asks about
    town: str = ""  # whose weather it may ask about

    @property
    def understood(self) -> bool:
        """Whether it needs no model."""
        modelled = self.act in (SpeechAct.ORDER, SpeechAct.QUESTION, SpeechAct.TALK)
        return bool(self.calls or self.facts) or not modelled

    def completing(self) -> Parse:
        """Return it as the rest of what a model asked about, unless it stands by itself."""
        earlier = self.situation.pending.incomplete
        changes_subject = self.matter is Matter.TALK and Consent.TO_COMMIT in self.consent
        if earlier is None or changes_subject or self.act is SpeechAct.QUESTION:
            return self
        # 「消さないで」 takes the consent back, and 「寝室」 gives none to a question.
        kept = self.consent | Consent.TO_COMMIT
        return replace(
            earlier,
            text=f"{earlier.text} {self.text}",
            situation=self.situation,
            addressed=True,
            matter=earlier.matter if self.matter is Matter.TALK else self.matter,
            wants=earlier.wants or self.wants,
            consent=self.consent if self.wants else earlier.consent & kept,
        )

    @property
    def is_missed(self) -> bool:
        """Whether it is a request that the reflex could not read, or found no device for."""
        if self.understood:
            return any(fact.key.startswith("not_found") for fact in self.facts)
        return self.of_the_home or Consent.TO_COMMIT in self.consent
