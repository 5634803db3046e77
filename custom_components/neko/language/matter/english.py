"""Finds the signs in English."""

import re
from functools import cache

from ..en.text import plain
from ..en.things import NOUNS
from .signs import OF_THE_HOME, WANTS_WORDS, Sign
from .wording import Wording

_PAUSE = re.compile(r"[,;:!?—]|\.(?!\d)")
# "Weather in Paris", but not "on Friday".
_ELSEWHERE = re.compile(r"\b(?:in|at|of|to) (?:the )?(?!\w+day\b|I\b)[A-Z][a-z]")


@cache
def _wording() -> Wording:
    nouns = "|".join(each for each in NOUNS if each != "weather")
    parts = {"noun": nouns.replace(" ", "_")}
    return Wording("english.txt", lambda each: each.replace("_", " "), parts, r"\b{}\b")


class EnglishSigns:
    """For a cat of this name. Building it reads a file."""

    def __init__(self, own_name: str) -> None:
        self._wording = _wording()
        self._own_name = plain(own_name) or "neko"

    def find(self, text: str, named: Sign) -> Sign:
        """Return all that a text shows, besides what it has `named` of the home."""
        wording = self._wording
        clauses = (plain(each).removeprefix(f"{self._own_name} ") for each in _PAUSE.split(text))
        said = "\n".join(filter(None, (wording["opening"].sub("", e).strip() for e in clauses)))
        said = wording["idiom"].sub("x", said)
        signs = named | wording.signs(said) | (Sign.QUESTION if "?" in text else Sign.NONE)
        if _ELSEWHERE.search(text) and not signs & (OF_THE_HOME | Sign.PERSONAL):
            signs |= Sign.WORLD
        for request in wording["request"].finditer(said):
            rest = said[request.end() :].lstrip()
            if wording["passes_on"].match(rest):
                signs |= Sign.ORDER
            elif wording["of_words"].match(rest):
                signs |= Sign.QUESTION | (Sign.NONE if signs & OF_THE_HOME else Sign.OPEN)
            elif signs & WANTS_WORDS and wording["any_verb"].match(rest):
                signs |= Sign.QUESTION
            else:
                signs |= Sign.ORDER
        return signs
