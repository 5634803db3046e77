"""What comes into a turn, and the turn itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic

from homeassistant.core import Context

from ..language.reply import Path, Reply
from ..tools import Caller, Right
from ..types.parse import Parse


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
    signed_in: bool = False  # and typing, so that no PIN is needed
    digits: str = field(default="", repr=False)  # taken out of the text, as they may be the PIN
    overheard: Parse | None = None  # all that is to be done, if the cat was not called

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


@dataclass(slots=True)
class Turn:
    """One exchange."""

    utterance: Utterance
    caller: Caller
    reply: Reply
    began: float = field(default_factory=monotonic)
    reminded: bool = False  # the model was given memories unasked
    unkept: bool = False  # it is not to be stored or shown
    repeats: bool = False  # it only says the last thing again
    untold: Sequence[str] = ()  # reminders that were waiting, and open its reply

    @property
    def answer(self) -> str:
        """Return the reply without those, which anybody may have written."""
        return "".join(e for e in self.reply.sentences if e not in self.untold).strip()

    @property
    def recalled(self) -> bool:
        """Whether it may quote what others said."""
        return self.reminded or any(call.tool == "remember" for call in self.reply.calls)

    @property
    def private(self) -> bool:
        """Whether it is unkept, or may quote what was forgotten."""
        return self.unkept or any(result.private for result in self.reply.results)

    @property
    def asks(self) -> bool:
        """Whether to wait for an answer."""
        return self.reply.asks and not self.utterance.overheard
