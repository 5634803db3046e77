"""The home's own words, which help a recogniser and which it sometimes merely reads back."""

import re
import unicodedata
from itertools import accumulate

SEPARATOR = "、"
# One or two names are an answer to 「どの照明？」.
_ECHO_WORDS = 3
_SEPARATORS = re.compile(r"[、，,。\n]")


def words(prompt: str) -> list[str]:
    """Return the words of a prompt, once each and in order."""
    return list(dict.fromkeys(_split(prompt)))


def first_words(hint: list[str], characters: int) -> list[str]:
    """Return as many words from the front as fit, with their separators, in that length."""
    ends = accumulate(len(word) + len(SEPARATOR) for word in hint)
    return hint[: sum(end - len(SEPARATOR) <= characters for end in ends)]


def without_echoes(hypotheses: list[str], hint: list[str]) -> list[str]:
    """Drop the echoes. If the likeliest is one, the rest are only its variants."""
    kept = [text for text in hypotheses if not is_echo(text, hint)]
    return kept if kept[:1] == hypotheses[:1] else []


def is_echo(transcript: str, hint: list[str]) -> bool:
    """Whether the transcript is several of the hint's words and nothing else."""
    names = list(filter(None, map(_fold, hint)))
    return _is_run(_fold(transcript), names) or _is_list(transcript, names)


def _is_run(heard: str, names: list[str]) -> bool:
    """In the hint's order, however it is punctuated: 「リビング寝室 エアコン」."""
    runs = ("".join(names[i : i + _ECHO_WORDS]) for i in range(len(names) - _ECHO_WORDS + 1))
    return heard in "".join(names) and any(run in heard for run in runs)


def _is_list(transcript: str, names: list[str]) -> bool:
    """In any order, and perhaps cut off in a loop: 「寝室、リビング、寝室、リビ」."""
    items = list(filter(None, map(_fold, _split(transcript))))
    listed = sum(item in names for item in items)
    return (
        listed >= _ECHO_WORDS
        and all(item in names for item in items[:-1])
        and any(name.startswith(items[-1]) for name in names)
    )


def _split(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _SEPARATORS.split(text))))


def _fold(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
