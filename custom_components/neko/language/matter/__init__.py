"""Decides what a turn that is left to a model is about, and so whose words may answer it.

Each language finds the same `Sign`s in a text, and `decide` weighs them.
"""

import re
from collections.abc import Sequence
from unicodedata import normalize

from ...types.parse import Matter, Situation
from ..ja.names.names import Names
from ..ja.names.people import is_same_person
from ..ja.reflex.lexicon import Lexicon
from ..ja.text.folding import fold, is_japanese, spell
from .english import EnglishSigns
from .japanese import JapaneseSigns
from .own_names import OwnNames
from .signs import Sign, decide

__all__ = ["MatterReader"]

_WEIGHED = 120  # characters at each end of a long text, where any request is
_CALLED = re.compile(r"(\w{1,12})[、,，]")
_AFTER_A_NAME = r"(?:\b|[のはがっ])"
_QUESTION_MARK = re.compile("[?¿؟]")


class MatterReader:
    """For one home. With no lexicon, it goes by names alone. Building it reads files."""

    def __init__(self, names: Names, lexicon: Lexicon | None) -> None:
        self._own_names = OwnNames(names)
        self._known = lexicon and (JapaneseSigns(names, lexicon), EnglishSigns(lexicon.own_name))

    def read(self, text: str, situation: Situation, *, keeps: bool) -> tuple[Matter, bool]:
        """Return what it is about, and whether it wants a change. It `keeps` a fact if asked to."""
        topic = situation.pending.choice or situation.topic
        signs = self.signs(text) | (Sign.KEEP if keeps else Sign.NONE)
        signs |= _of_people(text[:_WEIGHED], situation.people)
        return decide(signs, follows=bool(topic and topic.devices))

    def signs(self, text: str) -> Sign:
        """Return all that a text shows."""
        text = _ends(normalize("NFKC", _ends(text)))
        if not self._known:
            if not self._own_names.find(spell(text)):
                return Sign.NONE
            return Sign.DEVICE | (Sign.QUESTION if _QUESTION_MARK.search(text) else Sign.ORDER)
        japanese, english = self._known
        if is_japanese(text):
            return japanese.find(text)
        return english.find(text, self._own_names.find(spell(text)))


def _of_people(text: str, people: Sequence[str]) -> Sign:
    """Return whether it names one of the household, or calls to one."""
    called = _CALLED.match(text)
    if called and any(is_same_person(called[1], name) for name in people):
        return Sign.PERSONAL | Sign.ASIDE
    names = {fold(part) for name in people for part in name.split() if len(part) > 1}
    said = fold(text)
    named = any(re.search(f"(?<![a-z]){re.escape(each)}{_AFTER_A_NAME}", said) for each in names)
    return Sign.PERSONAL if named else Sign.NONE


def _ends(text: str) -> str:
    return text if len(text) <= 2 * _WEIGHED else f"{text[:_WEIGHED]},{text[-_WEIGHED:]}"
