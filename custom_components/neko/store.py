"""The little that Neko keeps across restarts, in `.storage/neko`."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import storage

from .const import DOMAIN

VERSION = 1


@dataclass(slots=True)
class Stored:
    """The stored values."""

    pipeline_id: str | None = None
    former_pipeline_id: str | None = None  # it outlives Neko's removal if it is the only one
    # By `stt` and `tts`, the engine that Neko put in the pipeline. One that the owner has changed
    # has no key. `None` is for a pipeline from before this was noted.
    picked_speech: dict[str, str | None] | None = None
    voice_take: int = 0  # part of the key of Home Assistant's speech cache; see tts.py
    voice_speed: float = 1  # times the engine's own
    hushed_until: float = 0  # POSIX time
    # By entity id: an air conditioner's last mode, and the POSIX time at which it was in it.
    aircon_modes: dict[str, tuple[str, float]] = field(default_factory=dict)
    # By entity id: the volume of a player that is turned down, and the level that it is down to.
    ducked: dict[str, tuple[float, float]] = field(default_factory=dict)
    monologue_on: bool = True
    monologues: list[dict[str, Any]] = field(default_factory=list)  # the last few, oldest first
    remarked: list[str] = field(default_factory=list)  # the useful remarks that still hold
    # Where each question that was handed over is to be answered. The question is not kept.
    owed: list[dict[str, Any]] = field(default_factory=list)
    wrong_pins: int = 0  # in a row
    pin_locked_until: float = 0  # POSIX time
    blueprints: dict[str, str] = field(default_factory=dict)  # by path: the installed file's hash


class Store:
    """Loads and saves them."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._file = storage.Store[dict[str, Any]](hass, VERSION, DOMAIN)
        self.data = Stored()

    async def async_load(self) -> Self:
        """Read what was saved."""
        self.data = Stored(**await self._file.async_load() or {})
        return self

    @callback
    def async_schedule_save(self) -> None:
        """Save soon."""
        self._file.async_delay_save(lambda: asdict(self.data))

    async def async_save(self) -> None:
        """Save now."""
        await self._file.async_save(asdict(self.data))
