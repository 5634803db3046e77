"""What comes into a turn, and what goes out of it."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import StrEnum
from time import monotonic
from typing import Any

from homeassistant.core import Context

from ..const import LANGUAGE
from ..devices.house import Order
from ..language.ja.reflex import Understanding
from ..language.ja.reflex.asks import is_question
from ..language.ja.text.sentences import SentenceSplitter, has_words
from ..tools import Asker, Result, Right
from ..tools.base import Held
from ..types.catalog import Device
from ..types.commands import Command
from ..types.outcomes import Outcome, Status
from . import lines

FILLER_AFTER_S = 0.6


class Path(StrEnum):
    """What answers."""

    REFLEX = "reflex"
    LOCAL = "local"
    DEEP = "deep"


def speaks_japanese(language: str) -> bool:
    """Return whether to answer a language in Japanese. `*` is no language in particular."""
    return language.replace("_", "-").partition("-")[0].lower() in (LANGUAGE, "*", "")


def room_owner(place: str) -> str:
    """Return the owner of what is said at a satellite, given its device's id or else its own."""
    return f"room/{place}"


@dataclass(frozen=True, slots=True)
class Utterance:
    """What somebody said, and where."""

    text: str
    language: str
    conversation_id: str
    context: Context
    satellite_id: str | None = None
    device_id: str | None = None
    background: str | None = None  # from the automation that began the conversation
    denied: frozenset[Right] = frozenset()
    backend: Path | None = None  # the model that the caller named
    channel: str | None = None  # of a chat, to which late answers go
    waits: bool = False  # for the whole answer, having nowhere to take a late one
    spoken: bool = False
    needs_pin: bool = True  # only a signed-in user who types does not
    digits: str = field(default="", repr=False)  # taken out of the text, as they may be the PIN
    overheard: Understanding | None = None  # all that is to be done, if the cat was not called

    @property
    def owner(self) -> str:
        """Whose words these are: a chat's, a user's or a room's. It outlasts a restart.

        Any user can name a satellite in a request, so the user comes first.
        """
        if self.channel or self.waits:
            return self.conversation_id
        if self.context.user_id:
            return f"user/{self.context.user_id}"
        place = self.device_id or self.satellite_id
        return room_owner(place) if place else f"conversation/{self.conversation_id}"

    @property
    def japanese(self) -> bool:
        """Whether to answer in Japanese."""
        return speaks_japanese(self.language)


@dataclass(frozen=True, slots=True)
class Step:
    """A tool call and its result, as the history keeps them."""

    tool: str
    arguments: dict[str, object]
    result: str


@dataclass(slots=True)
class Turn:
    """One exchange, as it unfolds."""

    utterance: Utterance
    asker: Asker
    on_sentence: Callable[[str], None]
    began: float = field(default_factory=monotonic)
    sentences: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    undecided: tuple[tuple[Device, ...], Command] | None = None
    held: list[Held] = field(default_factory=list)
    guessed: str = ""  # what the cat thinks it heard, and has asked about
    told: list[str] = field(default_factory=list)  # the sentences that tools wrote
    path: Path = Path.REFLEX
    timings: list[dict[str, Any]] = field(default_factory=list)  # of each call to the model
    handed_over: bool = False
    fills: bool = True  # false when nobody is listening yet
    forget: bool = False  # not meant for the cat, or nothing that the model should see again
    failed: bool = False  # the reply is an apology for a fault
    recalled: bool = False  # the model was given memories
    private: bool = False  # it is about forgetting, and may quote what was forgotten
    claimed_to_forget: bool = False  # the model did, and that was dropped
    wants_pin: bool = False
    asks_again: bool = False
    news: list[str] = field(default_factory=list)  # its owner's, told before the first sentence

    @property
    def reply(self) -> str:
        """Return all that has been said."""
        return "".join(self.sentences).strip()

    @property
    def unconfirmed(self) -> tuple[Order, ...]:
        """Return the orders that wait for a yes."""
        return tuple((each.device, each.command) for each in self.outcomes if each.status.waits)

    @property
    def asks(self) -> bool:
        """Whether the reply wants an answer."""
        last = ["", *filter(has_words, SentenceSplitter().feed(f"{self.reply}\n"))][-1]
        waits = self.unconfirmed or self.held or self.undecided or self.asks_again
        return not (self.utterance.overheard or self.failed) and (bool(waits) or is_question(last))

    @property
    def guard_line(self) -> lines.Line | None:
        """Return what the guard asks or needs, for a language that tools do not speak."""
        if self.wants_pin:
            return lines.Line.PIN
        if any(each.status is Status.NO_PIN for each in self.outcomes):
            return lines.Line.NO_PIN
        return lines.Line.CONFIRM if self.unconfirmed else None

    def say(self, text: str) -> None:
        """Send whole sentences on their way to speech."""
        if not text:
            return
        sentences = (*self.news, text)
        self.news.clear()
        for sentence in sentences:
            self.sentences.append(sentence)
            self.on_sentence(sentence)

    def tell(self, text: str) -> None:
        """Say what a tool did or asks, which must be heard however the reply is shortened."""
        self.told.append(text)
        self.say(text)

    def note(self, result: Result) -> None:
        """Keep what a tool did, for undo and for the next turn."""
        self.outcomes += result.outcomes
        self.undecided = result.undecided or self.undecided
        statuses = (result.error, *(each.status for each in result.outcomes))
        self.wants_pin |= Status.NEEDS_PIN in statuses
        if result.held:
            self.held.append(result.held)

    async def async_wait[T](self, work: Awaitable[T]) -> T:
        """Await a tool, with a filler if it is slow and nothing has been said yet."""

        def fill() -> None:
            if self.fills and not self.sentences and self.utterance.japanese:
                self.say(random.choice(lines.FILLERS))

        timer = asyncio.get_running_loop().call_later(FILLER_AFTER_S, fill)
        try:
            return await work
        finally:
            timer.cancel()
