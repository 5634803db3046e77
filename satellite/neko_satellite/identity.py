"""Who this satellite is."""

import uuid
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from wyoming.event import Event
from wyoming.info import Attribution, Info, Satellite

from .errors import StartupError
from .files import write_atomically

_VERSION = version("neko-satellite")


@dataclass(frozen=True)
class Identity:
    """An id that outlives restarts and changes of address, and a name for people."""

    id: str
    name: str

    def info(self, **more: object) -> Event:
        """Return the answer to `describe`, with more for Neko's integration."""
        satellite = Satellite(
            name=self.name,
            attribution=Attribution(name="Neko", url=""),
            installed=True,
            description="Neko's ears, voice and face",
            version=_VERSION,
            has_vad=True,
        )
        event = Info(satellite=satellite).event()
        event.data["neko"] = {"id": self.id, **more}
        return event


def load_id(folder: Path) -> str:
    """Return the id kept in `folder`, making one the first time."""
    path = folder / "id"
    try:
        if not path.exists():
            write_atomically(path, f"{uuid.uuid4().hex}\n")
        return uuid.UUID(path.read_text().strip()).hex
    except OSError as err:
        raise StartupError(f"Cannot keep the id: {err}. XDG_STATE_HOME moves it.") from err
    except ValueError as err:
        raise StartupError(f"{path} does not hold an id. Delete it to get a new one.") from err
