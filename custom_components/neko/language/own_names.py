"""Finds the names that a home has given its devices and rooms, in a text of any language."""

from .ja.names.names import Names
from .ja.text.folding import Spelling

_LONGEST = 40  # letters
_SURE = 5  # letters. A name as long may be inflected or compounded: "Wohnzimmerlampe".
_FIRST_UNSPACED = "\u0e00"  # from Thai on, scripts join words or their particles


class OwnNames:
    """The names and aliases of one home."""

    def __init__(self, names: Names) -> None:
        self._names = {*names.room_letters.values(), *names.device_letters.values()}

    def are_in(self, text: Spelling) -> bool:
        """Return whether it names a device or a room."""
        letters = text.letters

        def parted(at: int) -> bool:
            return (
                at in (0, len(letters)) or bool(text.pauses[at]) or letters[at] >= _FIRST_UNSPACED
            )

        return any(
            letters[start:end] in self._names and (end - start >= _SURE or parted(end))
            for start in filter(parted, range(len(letters)))
            for end in range(start + 1, min(start + _LONGEST, len(letters)) + 1)
        )
