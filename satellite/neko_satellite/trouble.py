"""What Home Assistant says that the cat cannot do now, and its words on the LCD."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Loss(StrEnum):
    """What a trouble takes from the cat."""

    HEARING = auto()
    ANSWERING = auto()
    SPEAKING = auto()
    THINKING = auto()


# The badge, and the bubble.
_WORDS = {
    Loss.HEARING: ("聞こえぬ", "今は声を聞き取れぬ。"),
    Loss.ANSWERING: ("答えられぬ", "今は返事ができぬ。"),
    Loss.SPEAKING: ("話せぬ", "今は声が出せぬ。"),
    Loss.THINKING: ("操作のみ", "今は家の操作しかできぬ。"),
}


@dataclass(frozen=True)
class Trouble:
    """It lasts until Home Assistant takes it back, or the link ends."""

    loss: Loss
    starting: bool = False
    """The engine is loading or downloading, so it should pass."""
    has_repair: bool = False

    @property
    def badge(self) -> str:
        """A word for the top of the screen."""
        return "準備中" if self.starting else _WORDS[self.loss][0]

    @property
    def bubble(self) -> str:
        """What is lost, and what to do."""
        if self.has_repair:
            return f"{_WORDS[self.loss][1]}Home Assistant の「修復」を見よ"
        return f"{_WORDS[self.loss][1]}{'支度をしておる' if self.starting else ''}"
