"""What a guess may never change, and what it may change only after asking."""

import re
from collections import Counter
from collections.abc import Sequence

from ...japanese.folding import spell
from ..clause import LIGHT_VERBS
from ..reflex import Reflex
from ..unread import find_markers
from ..words import Mood, Part
from .candidates import Role, sense
from .matching import Match
from .respelling import Hypothesis
from .sounds import HOMOPHONE

_HEDGES = ("veto", "quote", "condition", "habit", "proviso")
# How a report or a negation ends: 「もらったよ」, 「言ってない」.
_TOLD = re.compile("(た|ない|ません|なかった)(?:んだ|の|よ|ね|わ|な)*$")
_THINGS = (Part.NOUN, Part.ATTRIBUTE, Part.MODE)
_ORDERS = (Mood.REQUEST, Mood.WISH)


def keeps_hedges(reflex: Reflex, heard: Hypothesis, text: str) -> bool:
    """Tell whether a text keeps every mark of a negation, a report or a condition."""

    def hedges(text: str) -> Counter[str]:
        markers = find_markers(reflex.lexicon, spell(text))
        return Counter(role for _, _, role in markers if role in _HEDGES)

    before, after = spell(heard.text).letters, spell(text).letters
    told = _TOLD.search(before)
    return hedges(heard.text) <= hedges(text) and (not told or told[1] in after[-len(told[0]) :])


def keeps_firm_words(heard: Hypothesis, words: Sequence[Match]) -> bool:
    """Tell whether each number, and each verb that asks for nothing, is left as it was heard."""
    kept = {sense(match.word) for match in words}
    text = "".join(match.text for match in words)
    return all(
        sense(match.word) in kept or (match.role is not Role.VERB and match.text in text)
        for match in heard.respellings[0].words
        if _is_firm(match)
    )


def _is_firm(match: Match) -> bool:
    if match.word.part is Part.AMOUNT:
        return not match.morae and match.text[0].isnumeric()
    telling = match.role is Role.VERB and match.word.mood not in _ORDERS
    return telling and _is_plain(match) and len(match.text) > 2


def overrules(heard: Hypothesis, words: Sequence[Match]) -> bool:
    """Tell whether a real word was taken for another: 開けて for 上げて, 貸して for 消して."""
    kept = {sense(match.word) for match in words}
    text = "".join(match.text for match in words)
    plain = filter(_is_plain, heard.respellings[0].words)
    if any(sense(match.word) not in kept and match.text not in text for match in plain):
        return True
    same_sound = {match.end for match in words if match.distance <= HOMOPHONE}
    return any(
        word.verb
        and heard.text.startswith("て", word.end)
        and heard.text[word.start : word.end + 1] not in text
        and word.end + 1 not in same_sound
        for word in heard.readings
    )


def _is_plain(match: Match) -> bool:
    """Tell whether it is a verb or a thing of the grammar's, heard beyond doubt."""
    if match.role is Role.VERB:
        return match.distance <= HOMOPHONE and match.word.label not in LIGHT_VERBS
    return match.word.part in _THINGS and not match.morae and len(match.text) > 1
