"""What these readers share: the endings of a request, and the test that nothing else is said."""

import re

from .....types.calls import Call
from ...text.patterns import any_of
from ..dialogue import Dialogue, Understanding
from ..meanings import Use
from ..readers import Sentence
from ..routines.greetings import is_covered
from ..routines.values import PLEASE

ASKING = f"(?:みて)?{PLEASE}(?:くれる|くれんか|くれへん|けろ|ごらん|みて)?[ねよやなえお]{{0,2}}"
WONDERING = (
    any_of("の ん のか んか んだ んや んじゃ のじゃ ねん んです のです か かな かい かね かしら っけ と よ")
    + "{0,3}"
)
CAT = any_of("あなた あんた きみ 君 お前 おまえ お前さん おまえさん おぬし")


def all_of(sentence: Sentence, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """Return the match, if there are only fillers and the cat's name beside it."""
    text = sentence.text
    found = list(pattern.finditer(text.letters))
    covers = found and is_covered(sentence.lexicon, text, [each.span() for each in found])
    return found[0] if covers else None


def telling(call: Call, subject: object = None) -> Understanding:
    """Return a call that changes nothing."""
    return Understanding((Use(call, changes=False),), Dialogue(subject=subject))
