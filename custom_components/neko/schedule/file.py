"""The schedule's file, `.storage/neko.schedule`.

Home Assistant's own `Store` only logs a write that fails, and the cat must not say yes after one.
"""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from homeassistant.core import HomeAssistant
from homeassistant.helpers.json import save_json
from homeassistant.helpers.storage import STORAGE_DIR
from homeassistant.util.json import load_json_object

from ..const import DOMAIN
from .item import Firing, Item, Untold

KEY = f"{DOMAIN}.schedule"
VERSION = 1


@dataclass(slots=True)
class Contents:
    """All that is stored, each by its id or key."""

    items: dict[str, Item] = field(default_factory=dict)
    firings: dict[str, Firing] = field(default_factory=dict)
    untold: dict[str, Untold] = field(default_factory=dict)
    timers: dict[str, dict[str, Any]] = field(default_factory=dict)

    def copy(self) -> Contents:
        """Return one that can be changed without changing this."""
        return Contents({**self.items}, {**self.firings}, {**self.untold}, {**self.timers})

    def as_json(self) -> dict[str, Any]:
        """Return it as it is stored."""
        return {
            "items": [each.as_json() for each in self.items.values()],
            "firings": [each.as_json() for each in self.firings.values()],
            "untold": [asdict(each) for each in self.untold.values()],
            "timers": self.timers,
        }

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """Read what `as_json` wrote."""
        return cls(
            {each.id: each for each in map(Item.from_json, data["items"])},
            {each.key: each for each in map(Firing.from_json, data["firings"])},
            {each["key"]: Untold(**each) for each in data["untold"]},
            dict(data["timers"]),
        )


def path_of(hass: HomeAssistant) -> Path:
    """Return where it is."""
    return Path(hass.config.path(STORAGE_DIR, KEY))


def read(path: Path) -> Contents:
    """Return what is stored. This blocks, and raises if the file is damaged or of a later Neko."""
    if not path.exists():
        return Contents()
    stored = load_json_object(path)
    if stored["version"] != VERSION:
        raise ValueError("the schedule is of another version")
    return Contents.from_json(stored["data"])


def write(path: Path, contents: Contents) -> None:
    """Replace the file, whole or not at all, and return once it is on the disk. This blocks."""
    path.parent.mkdir(exist_ok=True)
    stored = {"version": VERSION, "minor_version": 1, "key": KEY, "data": contents.as_json()}
    save_json(str(path), stored, private=True, atomic_writes=True)
