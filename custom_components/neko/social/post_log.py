"""What posting must remember across restarts. It holds digests of posts, never their text."""

import hashlib
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import Store

from ..const import DOMAIN

VERSION = 1


@dataclass(slots=True)
class AccountRecord:
    """One service's part. Times are POSIX."""

    credentials: str = ""  # a digest of those that `session` and `refusal` belong to
    session: str | None = None
    refusal: str | None = None  # a `PostFailure` that needs the owner
    refused_until: float = 0
    limited_until: float = 0
    day: str = ""  # in the home's zone
    posts_that_day: int = 0
    # By digest, oldest first: when it was sent, in microseconds, and its address if it is public.
    sent: dict[str, tuple[int, str | None]] = field(default_factory=dict)
    failed_challenges: int = 0  # in a row
    resumed_at_failures: int = 0


def digest(*texts: str) -> str:
    """Return a short name for some texts that does not show them."""
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:24]


class PostLog:
    """Loads and saves each service's record."""

    def __init__(self, hass: HomeAssistant, entry_id: str) -> None:
        self._store = Store[dict[str, Any]](
            hass, VERSION, f"{DOMAIN}.social.{entry_id}", private=True, atomic_writes=True
        )
        self.records: defaultdict[str, AccountRecord] = defaultdict(AccountRecord)

    async def async_load(self) -> None:
        """Read what was saved."""
        for service, record in (await self._store.async_load() or {}).items():
            self.records[service] = AccountRecord(**record)

    async def async_save(self) -> None:
        """Save now."""
        await self._store.async_save(
            {name: asdict(record) for name, record in self.records.items()}
        )

    async def async_remove(self) -> None:
        """Delete the file."""
        await self._store.async_remove()
