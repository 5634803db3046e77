"""The last thing that Neko did to each device, and why. None of it is on disk."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from homeassistant.core import Context, callback
from homeassistant.util import dt as dt_util

from ..types.catalog import Area
from ..types.results import Outcome

WORDS_KEPT_FOR = timedelta(hours=1)


@dataclass(slots=True)
class Cause:
    """One deed."""

    outcome: Outcome
    context: Context
    at: datetime  # when it had been done, or was no longer waited for
    room: Area | None  # where it was asked for
    owner: str  # of the words; empty if no words asked for it
    scheduled: bool
    words: str = ""

    def words_for(self, owner: str) -> str:
        """Return what was said, if it was the asker's own user or room that said it."""
        fresh = dt_util.utcnow() - self.at <= WORDS_KEPT_FOR
        return self.words if fresh and owner == self.owner else ""


class Causes:
    """It knows nothing of what came before `since`."""

    def __init__(self) -> None:
        self.since = dt_util.utcnow()
        self.last: dict[str, Cause] = {}  # by entity id

    @callback
    def async_quote(self, outcomes: Iterable[Outcome], context: Context, words: str) -> None:
        """Add the words of a turn, once it is known that they may be kept."""
        for outcome in outcomes:
            cause = self.last.get(outcome.device.entity_id)
            if cause and cause.context.id == context.id:
                cause.words = words

    @callback
    def async_forget(self, owner: str | None) -> None:
        """Drop one owner's words, or everybody's."""
        for cause in self.last.values():
            if owner in (None, cause.owner):
                cause.words = ""
