"""Puts sentences in the order in which they are worth making."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from ...language.base import Language
from ...language.ja.text.read_aloud import for_speech
from ...language.ja.text.sentences import SentenceSplitter, has_words
from ...types.facts import Fact

MAX_CHARACTERS = 60
HABIT = 1.5  # a count that takes two tellings


def pieces(text: str) -> list[str]:
    """Return what the voice is asked for, one at a time, to say this."""
    splitter = SentenceSplitter()
    return [for_speech(each) for each in (*splitter.feed(text), splitter.take()) if has_words(each)]


def ranked(
    language: Language,
    told: Sequence[tuple[Fact, float]],
    likely: Sequence[Fact],
    less_likely: Sequence[Fact],
) -> Iterator[str]:
    """Yield pieces. One wording is enough for a fact to be ready, so the others come late."""
    habits = [fact for fact, count in told if count >= HABIT]
    once = [fact for fact, count in told if count < HABIT]
    first, others = slice(1), slice(1, None)
    for facts, which in (
        (chain(habits, likely), first),
        (habits, others),
        (less_likely, first),
        (likely, others),
        (once, first),
    ):
        for fact in facts:
            for wording in _wordings(language, fact)[which]:
                yield from (each for each in pieces(wording) if len(each) <= MAX_CHARACTERS)


def _wordings(language: Language, fact: Fact) -> list[str]:
    with suppress(KeyError):  # it was counted by a version with other phrases
        return list(filter(has_words, language.wordings(fact)))
    return []
