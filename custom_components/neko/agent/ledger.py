"""What storing and forgetting must know of each other. A turn outlasts a reload, so this does."""

from collections import deque
from dataclasses import dataclass, field
from time import monotonic

from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..memory import Memory
from .turn import Turn

MAX_OWNERS = 64
MAX_WAITING = 32
_LEDGER: HassKey[Ledger] = HassKey("neko_ledger")
_NEVER = float("-inf")


@dataclass(frozen=True, slots=True)
class Entry:
    """An exchange on its way to the file."""

    owner: str
    said: str
    reply: str
    routine: bool = False
    stored_as: int | None = None  # if only the reply is missing


def _by_owner[T]() -> dict[str, T]:
    return LimitedSizeDict(size_limit=MAX_OWNERS)


@dataclass(slots=True)
class Ledger:
    """The times are `monotonic`'s."""

    memory: Memory | None = None  # none in the middle of a reload
    waiting: deque[Entry] = field(default_factory=lambda: deque(maxlen=MAX_WAITING))
    # True while the last thing that an owner said is not in the file.
    unkept: dict[str, bool] = field(default_factory=_by_owner)
    off_record_until: dict[str, float] = field(default_factory=_by_owner)
    _dropped_at: dict[str, float] = field(default_factory=_by_owner)
    _wiped_at: float = _NEVER
    _deleted_at: float = _NEVER
    _shared_deleted_at: float = _NEVER

    @staticmethod
    def of(hass: HomeAssistant) -> Ledger:
        """Return the home's."""
        return hass.data.setdefault(_LEDGER, Ledger())

    def drop(self, owner: str) -> None:
        """Note that one owner's words are forgotten, those of a turn under way included."""
        self._dropped_at.pop(owner, None)
        self._dropped_at[owner] = self._deleted_at = monotonic()
        self.unkept[owner] = True

    def delete(self, *, up_to_now: bool) -> None:
        """Note that anybody's words are forgotten."""
        self._deleted_at = self._shared_deleted_at = monotonic()
        if up_to_now:
            self._wiped_at = self._deleted_at

    def may_keep(self, turn: Turn) -> bool:
        """Return whether what was said in a turn may be stored."""
        owner = turn.utterance.owner
        forgotten_at = max(self._wiped_at, self._dropped_at.get(owner, _NEVER))
        return turn.began >= max(forgotten_at, self.off_record_until.get(owner, _NEVER))

    def may_quote(self, turn: Turn) -> bool:
        """Return whether a turn's reply may hold something that was deleted meanwhile."""
        return (self._deleted_at if turn.recalled else self._shared_deleted_at) > turn.began
