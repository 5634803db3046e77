"""What Home Assistant may change while the satellite runs. It outlasts a restart."""

import json
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

import voluptuous as vol

from .files import write_atomically

_LOGGER = logging.getLogger(__name__)


class Mode(StrEnum):
    """What makes speech a request."""

    ATTENTIVE = auto()
    OPEN = auto()
    NAME = auto()
    WAKE_WORD = auto()
    BUTTON = auto()


def whole_number(low: int, high: int) -> vol.All:
    """Return a check for a whole number in a range. To Python, `true` would be one."""

    def check(value: object) -> object:
        if isinstance(value, str) and value.strip().isdecimal():
            raise vol.Invalid("expected a half-width number without quotes")
        if type(value) is not int or not low <= value <= high:
            raise vol.Invalid(f"expected a whole number from {low} to {high}")
        return value

    return vol.All(check)


def one_of(*choices: str) -> vol.In:
    """Return a check that lists the choices when it fails."""
    return vol.In(choices, msg=f"expected one of {', '.join(choices)}, in half-width lower case")


FLAG = vol.All(bool, msg="expected true or false, without quotes")
FIELDS: dict[Any, Any] = {
    "mode": vol.All(one_of(*Mode), vol.Coerce(Mode)),
    "muted": FLAG,
    "volume": whole_number(0, 100),
    "wake_word": str,
    "sensitivity": whole_number(0, 100),
}


@dataclass(frozen=True)
class Preferences:
    """How the cat listens, and how loudly it speaks."""

    mode: Mode = Mode.ATTENTIVE
    muted: bool = False
    volume: int = 100
    """Percent"""
    wake_word: str = "okay_nabu"
    sensitivity: int = 50
    """Percent. 50 is the threshold that the model's maker chose."""


class PreferenceStore:
    """Keeps only what was changed, so the settings file still decides the rest."""

    def __init__(self, folder: Path, defaults: Preferences) -> None:
        self._path = folder / "preferences.json"
        self._changed: dict[str, Any] = {}
        # An SD card can take seconds over a write. One thread keeps them in order.
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="preferences")
        try:
            self._changed = vol.Schema(FIELDS)(json.loads(self._path.read_bytes()))
        except FileNotFoundError:
            pass
        except (OSError, ValueError, vol.Invalid) as err:
            _LOGGER.warning("Ignoring %s: %s", self._path, err)
        self.current = replace(defaults, **self._changed)

    def change(self, changes: dict[str, Any]) -> None:
        """Take values that have passed `FIELDS`."""
        self._changed |= changes
        self.current = replace(self.current, **changes)
        self._writer.submit(self._save, json.dumps(self._changed))

    def _save(self, text: str) -> None:
        try:
            write_atomically(self._path, text)
        except OSError as err:
            _LOGGER.warning("This change will not outlast a restart: %s", err)
