"""Picks a sound device by name."""

from collections.abc import Iterable, Mapping
from typing import Any

Device = int | str | None

# The vendor's driver, and its older one.
WHISPLAY_CARDS = ("whisplaysound", "wm8960soundcard")


def choose_device(
    devices: Iterable[Mapping[str, Any]], kind: str, wanted: Device, whisplay: bool
) -> int | None:
    """Return the index of an "input" or "output" device, or None for the default one."""
    if isinstance(wanted, int) or (wanted is None and not whisplay):
        return wanted
    usable = {
        _bare(each["name"]): each["index"] for each in devices if each[f"max_{kind}_channels"]
    }
    for name in WHISPLAY_CARDS if wanted is None else (_bare(wanted),):
        # The shortest is ALSA's shared device of that name, where the longer is the raw card.
        if found := min((each for each in usable if name in each), key=len, default=None):
            return int(usable[found])
    # The older driver's raw card is missing from the list while its `default` device holds it.
    if wanted is None:
        return None
    raise ValueError(f"no {kind} device has {wanted!r} in its name")


def is_whisplay(name: str) -> bool:
    """Return whether a card or device is the HAT's."""
    return any(card in _bare(name) for card in WHISPLAY_CARDS)


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
