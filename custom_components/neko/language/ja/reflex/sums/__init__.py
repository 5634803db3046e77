"""Reads sums and conversions of units, which the tool `calculate` works out."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from .....types.calls import Call
from ....arithmetic import Operator, SumError, SumTerm, figures, is_money, uses, value_of
from ....measures import fit_together
from ...text.patterns import any_of
from ..covering import WordCut, small_words
from ..dialogue import Dialogue, Understanding
from ..meanings import Use
from ..readers import Sentence
from .conversions import read_conversion
from .cutting import cut_up, sum_words
from .terms import read_term

__all__ = ["read_calculation", "read_sum", "sum_words"]

MAX_LENGTH = 120  # which also bounds how deep brackets go

_HAS_A_NUMBER = re.compile(
    "[0-9〇零一二三四五六七八九十百千半]|"
    + any_of("いち さん よん ろく なな はち きゅう じゅう ひゃく せん たす ひく かける わる")
)
# 「12/25は？」 is a day, and 「090-1234」 a telephone number.
_NO_SUM = re.compile(
    r"\D*(?:\d{4}[-/]\d\d?[-/]\d\d?|(?:1[0-2]|0?\d)/[0-3]?\d|0\d+(?:-\d+)+)は?[?？]?"
)


@dataclass(frozen=True, slots=True)
class _Worked:
    """The last sum or conversion, for 「それに3足して」."""

    arguments: dict[str, Any]


def read_sum(sentence: Sentence) -> Understanding | None:
    """Read a sum or a conversion, or a step that goes on from the last."""
    text, last = sentence.text, sentence.scope.dialogue.subject
    earlier = last.arguments if isinstance(last, _Worked) else None
    if not (earlier or _HAS_A_NUMBER.search(text.letters)) or _NO_SUM.fullmatch(text.source):
        return None
    if not (arguments := _read(cut_up(text.source, small_words(sentence.lexicon)), earlier)):
        return None
    use = Use(Call("calculate", arguments), changes=False)
    return Understanding((use,), Dialogue(subject=_Worked(arguments)))


def read_calculation(text: str) -> Call | None:
    """Return the call for `1980*0.7` or 「大さじ3は何cc」. This blocks the first time."""
    arguments = _read(cut_up(text), None) if len(text) <= MAX_LENGTH else None
    return Call("calculate", arguments) if arguments else None


def _read(cuts: list[WordCut] | None, earlier: dict[str, Any] | None) -> dict[str, Any] | None:
    if not cuts:
        return None
    if term := read_term(cuts, _answer(earlier["sum"]) if earlier and "sum" in earlier else None):
        return {"sum": term}
    found = read_conversion(cuts, earlier)
    # 「5キロは何分？」 asks how long a walk takes.
    return found if found and ("watts" in found or fit_together(**found)) else None


def _answer(term: SumTerm) -> SumTerm | None:
    """Return the answer to a sum, as the first term of the next."""
    with suppress(SumError):
        value = value_of(term)
        answer: SumTerm = str(value)
        if not figures(value)[1]:
            fraction = [Operator.FRACTION, str(value.numerator), str(value.denominator)]
            answer = fraction if uses(term, Operator.FRACTION) else [Operator.ROUGHLY, answer]
        return [Operator.YEN, answer] if is_money(term) else answer
    return None
