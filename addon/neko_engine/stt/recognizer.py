"""What every recogniser offers."""

from typing import Protocol

from .. import audio
from ..status import Status

JAPANESE = "ja"


class Recognizer(Protocol):
    """A model that turns speech into text."""

    backend: str
    may_echo: bool
    """Whether it reads the hint as a prompt, and so may write that in place of the speech."""

    @property
    def status(self) -> Status:
        """How far `run` has got."""

    def is_available(self) -> bool:
        """Whether it can be had with no download."""

    async def run(self) -> None:
        """Get ready and stay so. Cancelling this frees the model, and it can be run again."""

    async def transcribe(self, speech: audio.Samples, language: str, hint: list[str]) -> list[str]:
        """Return what may have been said, likeliest first, or nothing if nobody spoke.

        The hint's most important words come first, and it takes as many as it can afford.
        """
