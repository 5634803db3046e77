"""Suspects an emergency from the kinds of word in a text, whatever their order and endings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...types.cries import Danger

ENOUGH = 4  # points


@dataclass(frozen=True, slots=True)
class DangerClues:
    """The words of one danger. None says much alone: 「唇」 and 「青い」, 「男」 and 「入ろう」."""

    danger: Danger
    events: Sequence[tuple[int, str]]  # what has happened, with its points. One must be there
    settings: Sequence[tuple[int, str]]  # to whom, to what, where, how badly: once each

    def are_in(self, text: str, denied: re.Pattern[str]) -> bool:
        """Tell whether they add up."""
        points, rest = 0, text
        for worth, pattern in self.events:
            found = {e[0] for e in re.finditer(pattern, rest) if not denied.match(rest, e.end())}
            points += worth * len(found)
            rest = re.sub(pattern, lambda each: "_" * len(each[0]), rest)
        if not points:
            return False
        return points + sum(n for n, each in self.settings if re.search(each, rest)) >= ENOUGH
