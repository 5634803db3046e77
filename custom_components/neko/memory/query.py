"""What is asked of the memory, and what the engine adds to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Self

from ..language.ja.recall import utterances, words
from ..language.ja.recall.periods import TimeSpan, split_period
from ..language.ja.recall.synonyms import Alternative
from ..language.ja.recall.words import Keyword
from . import exchanges
from .file import storable

MAX_QUERY_LENGTH = 200


@dataclass(frozen=True)
class Query:
    """What is asked."""

    text: str
    subject: str  # the text without its time word
    period: TimeSpan | None
    words: tuple[Keyword, ...]

    @classmethod
    def parse(cls, text: str, now: datetime) -> Self:
        """Read a question, or a list of keywords."""
        text = storable(text.strip()[:MAX_QUERY_LENGTH])
        period, subject = split_period(text, now)
        found = words.content_words(subject)
        if not (found or period or utterances.recalls(text)):
            found = words.literal_words(text)
        return cls(text, subject, period, tuple(found))

    @cached_property
    def wording(self) -> int:
        """Return the number that repeats of it are stored under."""
        return exchanges.wording(self.text)


@dataclass(frozen=True)
class Clues:
    """What leads from a query to other words. Either may be empty."""

    near: Mapping[str, float] = field(default_factory=dict)  # similarity by vector key
    alternatives: Sequence[Alternative] = ()  # that have been said
