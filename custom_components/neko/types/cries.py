"""A cry for help, and what is said to take one back."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto


class Danger(StrEnum):
    """What is wrong. Of several, the first here decides the advice."""

    FIRE = auto()
    GAS = auto()
    INTRUDER = auto()
    MEDICAL = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Cry:
    """Somebody needs help now."""

    danger: Danger
    sure: bool = True  # if not, it may be a television or a game, and alerts only when repeated
    at: datetime | None = None
    words: str = field(default="", repr=False)  # that said what is wrong, perhaps a turn ago
    hinted: bool = False  # so faintly that a request in the same words comes first


@dataclass(frozen=True, slots=True)
class AllClear:
    """「間違い」 or 「大丈夫」, straight after a cry."""
