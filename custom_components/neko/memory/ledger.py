"""What storing and forgetting must know of each other. A turn outlasts a reload, so this does."""

from collections import deque
from dataclasses import dataclass, field
from time import monotonic

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.limited_size_dict import LimitedSizeDict
from homeassistant.util.signal_type import SignalType

from ..types.statements import Telling
from .memory import Memory

MAX_OWNERS = 64
MAX_WAITING = 32
# Whatever holds words in memory drops those of this owner, or with `None` everybody's.
SIGNAL_FORGOTTEN = SignalType[str | None]("neko_forgotten")
_LEDGER: HassKey[Ledger] = HassKey("neko_ledger")
_NEVER = float("-inf")


@dataclass(frozen=True, slots=True)
class Unsaved:
    """An exchange on its way to the file."""

    owner: str
    said: str
    reply: str
    routine: bool = False
    stored_as: int | None = None  # if only the reply is missing
    missed: bool = False  # by the reflex
    told: Telling | None = None  # for the profile


def _by_owner[T]() -> dict[str, T]:
    return LimitedSizeDict(size_limit=MAX_OWNERS)


@dataclass(slots=True)
class Ledger:
    """The times are `monotonic`'s."""

    hass: HomeAssistant
    memory: Memory | None = None  # none in the middle of a reload
    waiting: deque[Unsaved] = field(default_factory=lambda: deque(maxlen=MAX_WAITING))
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
        return hass.data.setdefault(_LEDGER, Ledger(hass))

    @callback
    def async_drop(self, owner: str) -> None:
        """Note that one owner's words are forgotten, those of a turn under way included."""
        self._dropped_at.pop(owner, None)
        self._dropped_at[owner] = self._deleted_at = monotonic()
        self.unkept[owner] = True
        async_dispatcher_send(self.hass, SIGNAL_FORGOTTEN, owner)

    @callback
    def async_drop_all(self, *, up_to_now: bool) -> None:
        """Note that anybody's words are forgotten."""
        self._deleted_at = self._shared_deleted_at = monotonic()
        if up_to_now:
            self._wiped_at = self._deleted_at
        async_dispatcher_send(self.hass, SIGNAL_FORGOTTEN, None)

    def may_keep(self, owner: str, began: float) -> bool:
        """Return whether what was said in a turn that began then may be stored."""
        forgotten_at = max(self._wiped_at, self._dropped_at.get(owner, _NEVER))
        return began >= max(forgotten_at, self.off_record_until.get(owner, _NEVER))

    def may_quote_deleted(self, began: float, *, recalled: bool) -> bool:
        """Return whether a turn's reply may hold something that was deleted meanwhile."""
        return (self._deleted_at if recalled else self._shared_deleted_at) > began

    def forgot_since(self, owner: str, began: float, *, recalled: bool) -> bool:
        """Return whether any words that a turn may hold were forgotten after it began."""
        own = self._dropped_at.get(owner, _NEVER) >= began
        return own or self.may_quote_deleted(began, recalled=recalled)
