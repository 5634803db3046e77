"""What a guess may never change, and what it may change only after asking."""

import re
from collections import Counter
from collections.abc import Sequence

from ..reflex.clause import LIGHT_VERBS
from ..reflex.dialogue import Understanding
from ..reflex.may_act import find_markers
from ..reflex.reflex import Reflex
from ..reflex.words import Mood, Part
from ..text.folding import spell
from ..text.morae import LENGTH_COST, is_kana
from .candidates import SAYING, UNCOMMON_COST, Role, sense
from .evidence import is_homophone
from .matching import Match
from .respelling import Hypothesis, Replacement, Respelling
from .sounds import HOMOPHONE

_HEDGES = ("veto", "quote", "condition", "habit", "proviso")
# How a report or a negation ends: 「もらったよ」, 「言ってない」.
_TOLD = re.compile("(た|ない|ません|なかった)(?:んだ|の|よ|ね|わ|な)*$")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
# A reason, or a question of leave, is easily lost in the word next to it: 「消していい？」.
_REASON_OR_LEAVE = re.compile("[いるただ]から|いい[?かの]")
_VOICING = 0.31  # the distance of か from が
_THINGS = (Part.NOUN, Part.ATTRIBUTE, Part.MODE)
_ORDERS = (Mood.REQUEST, Mood.WISH)


def mends_words(heard: Hypothesis, respelling: Respelling) -> bool:
    """Tell whether it finds a word that was not written, and spoils none that was.

    The grammar refuses some sentences on purpose, and another particle or ending must not get
    「テレビ消していい？」 past it.
    """
    found = [
        change.match
        for change in respelling.changes
        if change.match.role in (*SAYING, Role.SMALL) or _is_in_other_kanji(change)
        if not any(_is_the_same(change.match, each) for each in heard.written)
    ]
    if not (heard.may_guess or is_homophone(respelling)):
        return False
    if heard.readable:
        return bool(found) and all(_is_a_slip(heard, match) for match in found)
    return bool(found)


def _is_in_other_kanji(change: Replacement) -> bool:
    """Tell whether an ending is written in a way that the grammar lacks: 消して下さる."""
    ending = change.match.role is Role.ENDING and change.match.distance <= HOMOPHONE
    return ending and change.match.morae > 2 and not all(map(is_kana, change.written))


def _is_the_same(match: Match, written: Match) -> bool:
    verbs = match.role is written.role is Role.VERB and match.word.label == written.word.label
    within = match.start == written.start and match.end <= written.end
    return within and (verbs or sense(match.word) == sense(written.word))


def _is_a_slip(heard: Hypothesis, match: Match) -> bool:
    """Tell whether a known word may be this one: 今 for 居間, 天気 for 電気, 開けて for 上げて."""
    if match.distance < LENGTH_COST or match.role is Role.SMALL:
        return match.rarity < UNCOMMON_COST
    replaces = any(
        (each.start, each.end) == (match.start, match.end) and each.role in SAYING
        for each in heard.written
    )
    named = match.role is Role.NAME or match.word.part is Part.EXCEPT
    return replaces and (named or match.distance + match.rarity <= _VOICING)


def keeps_hedges(reflex: Reflex, heard: Hypothesis, text: str) -> bool:
    """Tell whether a text keeps every mark of a negation, a report or a condition."""

    def hedges(text: str) -> Counter[str]:
        markers = find_markers(reflex.lexicon, spell(text))
        reasons = ["reason"] * len(_REASON_OR_LEAVE.findall(text))
        return Counter(reasons) + Counter(role for _, _, role in markers if role in _HEDGES)

    before, after = spell(heard.text).letters, spell(text).letters
    told = _TOLD.search(before)
    return hedges(heard.text) <= hedges(text) and (not told or told[1] in after[-len(told[0]) :])


def is_mild(understanding: Understanding) -> bool:
    """Tell whether it is an order only by a plain verb, which is a mora from telling of one."""
    clauses = (*understanding.clauses, understanding.dialogue.clause)
    return any(clause and clause.mild for clause in clauses)


def keeps_firm_words(heard: Hypothesis, words: Sequence[Match]) -> bool:
    """Tell whether each number, and each verb that asks for nothing, is left as it was heard."""
    kept = {sense(match.word) for match in words}
    text = "".join(match.text for match in words)
    likeliest = heard.respellings[0]
    return _NUMBER.findall(text) == _NUMBER.findall(likeliest.text) and all(
        sense(match.word) in kept for match in likeliest.words if _is_firm(match)
    )


def _is_firm(match: Match) -> bool:
    if match.word.part is Part.AMOUNT:
        return not match.morae and match.text[0].isnumeric() and not match.text[0].isdecimal()
    telling = match.role is Role.VERB and match.word.mood not in _ORDERS
    return telling and _is_plain(match) and len(match.text) > 2


def overrules(heard: Hypothesis, words: Sequence[Match]) -> bool:
    """Tell whether a real word was taken for another: 開けて for 上げて, 貸して for 消して."""
    kept = {sense(match.word) for match in words}
    text = "".join(match.text for match in words)
    plain = filter(_is_plain, heard.respellings[0].words)
    if any(sense(match.word) not in kept and match.text not in text for match in plain):
        return True
    same_sound = {
        m.end for m in words if m.morae and m.distance <= HOMOPHONE and m.role is Role.VERB
    }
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
