"""What people call a device's options, which its integration names in its own way."""

from collections.abc import Sequence

from ....types.commands import Setting
from ..text.folding import spell


def matching_option(said: str, setting: Setting, options: Sequence[str]) -> str | None:
    """Return the one option that some words mean, and never one that is only near."""
    if said in options:
        return said
    letters = spell(said).letters
    return next((each for each in options if spell(each).letters == letters), None)
