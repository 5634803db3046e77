"""Scores a transcript by its sound, so that 今 for 居間 or 二十六 for 26 is no error."""

import re
import unicodedata
from dataclasses import dataclass

# Far more than 30 s of speech. Open JTalk refuses a text of some thousands.
MAX_CHARACTERS = 1000
_DEVOICED = {vowel.upper(): vowel for vowel in "aiueo"}
# Open JTalk reads 冷房 as レーボー, but れいぼう as レイボー.
_LONG_VOWELS = {("e", "i"): "e", ("o", "u"): "o"}
_TO_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ") + 1)}


@dataclass(frozen=True)
class Score:
    """How far some transcripts are from what was said. Scores add up."""

    errors: int = 0
    """Phonemes that are wrong, missing or extra."""
    phonemes: int = 0
    exact: int = 0
    """Transcripts with no error."""

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.errors + other.errors, self.phonemes + other.phonemes, self.exact + other.exact
        )

    @property
    def error_rate(self) -> float:
        """Errors for each phoneme that was said."""
        return self.errors / max(self.phonemes, 1)


def score(heard: str, said: str, reading: str | None = None) -> Score:
    """Compare Open JTalk's readings. A reading in kana overrules its reading of what was said."""
    # As hiragana, a reading's は may be the particle; as katakana, it is not taken for one.
    spellings = (reading, reading.translate(_TO_KATAKANA)) if reading else (said,)
    references, sounds = [phonemes(each) for each in spellings], phonemes(heard)
    same_spelling = _letters(heard) == _letters(said)
    errors = 0 if same_spelling else min(_distance(sounds, each) for each in references)
    return Score(errors, len(references[0]), int(errors == 0))


def phonemes(text: str) -> list[str]:
    """Return how a text is pronounced, without its pauses."""
    import pyopenjtalk  # slow to import

    # Spaces would make 「3 分」 サンブン, and a NUL would cut the text short.
    joined = "".join(filter(str.isprintable, "".join(text.split())))[:MAX_CHARACTERS]
    sounds: list[str] = []
    for each in str(pyopenjtalk.g2p(joined)).split() if _letters(joined) else ():
        if each != "pau":
            sound = _DEVOICED.get(each, each)
            sounds.append(_LONG_VOWELS.get((sounds[-1], sound), sound) if sounds else sound)
    return sounds


def _letters(text: str) -> str:
    return re.sub(r"\W", "", unicodedata.normalize("NFKC", text))


def _distance(heard: list[str], said: list[str]) -> int:
    """Levenshtein's."""
    row = list(range(len(said) + 1))
    for count, sound in enumerate(heard, 1):
        above, row = row, [count]
        for index, wanted in enumerate(said):
            row.append(min(above[index] + (sound != wanted), above[index + 1] + 1, row[-1] + 1))
    return row[-1]
