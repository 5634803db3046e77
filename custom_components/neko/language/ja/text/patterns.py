"""Builds regular expressions from lists of words."""


def any_word(japanese: str, english: str = "", *, gap: str = "[ _]?", ending: str = "") -> str:
    """Return a pattern for any of these words, each itself a pattern, parted by spaces.

    Japanese has no spaces, so only English is matched by whole words. An `_` in an English word
    stands for the `gap`, and each may have the `ending`.
    """
    choices = japanese.split()
    if words := "|".join(english.split()).replace("_", gap):
        choices.append(f"(?<![a-z])(?:{words}){ending}(?![a-z])")
    return f"(?:{'|'.join(choices)})"
