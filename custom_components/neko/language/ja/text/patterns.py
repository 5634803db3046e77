"""Builds regular expressions from lists of words."""

from .folding import spell


def any_of(words: str) -> str:
    """Return a pattern for spelt text that matches the longest of these spaced words."""
    spelt = dict.fromkeys(spell(word).letters for word in words.split())
    return f"(?:{'|'.join(sorted(spelt, key=len, reverse=True))})"


def any_word(japanese: str, english: str = "", *, gap: str = "[ _]?", ending: str = "") -> str:
    """Return a pattern for any of these words, each itself a pattern, parted by spaces.

    Japanese has no spaces, so only English is matched by whole words. An `_` in an English word
    stands for the `gap`, and each may have the `ending`.
    """
    choices = japanese.split()
    if words := "|".join(english.split()).replace("_", gap):
        choices.append(f"(?<![a-z])(?:{words}){ending}(?![a-z])")
    return f"(?:{'|'.join(choices)})"
