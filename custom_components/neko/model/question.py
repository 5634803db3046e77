"""What a model is given to answer."""

from dataclasses import dataclass, field

from ..language.reply import Path, Reply
from ..tools import Caller
from ..types.parse import Parse
from .history import History, Step


@dataclass(slots=True)
class Question:
    """One utterance that the reflex has left."""

    parse: Parse
    caller: Caller
    reply: Reply
    history: History
    said: str  # the user's message, with the notes
    notes: tuple[str, ...] = ()
    backend: Path | None = None  # the model that the caller named
    waits: bool = False  # for the whole answer, having nowhere to take a late one
    # The household's statements that are before the model, for `tools.remember.heard` to read out.
    reminded_of: tuple[str, ...] = ()  # recalled for this utterance, best first
    profile: tuple[str, ...] = ()  # in the local model's prefix
    said_in_full: str = ""  # for the deep brain, if `said` leaves any reminder to the profile

    steps: list[Step] = field(default_factory=list)  # made so far, as the history keeps them
    claimed_to_forget: bool = False  # the model did, and that was dropped
