"""Which older fact a statement undoes, or may undo."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache

from ..types.statements import Statement, Telling, Trait
from .ja.recall import words
from .ja.statements.vocabulary import (
    COMMONPLACE,
    CURED,
    GRADE,
    HAS_CHANGED,
    NAMES_A_DAY,
    PARTICLE,
    PAST,
    RETIRES,
    TIME_UNIT,
)
from .ja.text.folding import fold
from .statements import MAX_FACT_LENGTH, statement, telling

MISHEARD = 0.6  # the likeness of two names, from which the second is the first said again

_LISTS = (Trait.ALLERGY, Trait.TASTE)
# 「大阪に住んでる」 and 「マンションに住んでる」 are both true.
_MANY_SIDED = (Trait.HOME, Trait.WORK, Trait.SCHOOL)
_LOOSE = {Trait.PLACE, Trait.TIME, Trait.DETAIL, Trait.OTHER}
_NOUN = re.compile(
    r"[\u30a1-\u30fc]{2,}|[\u4e00-\u9fff]{2,}|[A-Za-z]{5,}"
)  # katakana, kanji or Latin
# A kanji alone is a noun if a particle follows it, and so is a run of kana between two.
_WORD = re.compile(
    rf"{_NOUN.pattern}|[\u4e00-\u9fff](?={PARTICLE})"
    rf"|(?<={PARTICLE})[\u3041-\u3096]{{2,6}}?(?={PARTICLE})"
)
_COUNT = re.compile(r"\d+(\D)")


def replaced(
    new: Statement, told: Telling, older: Sequence[Statement], last: Statement | None
) -> list[Statement]:
    """Return the facts on its subject that a statement takes the place of. In doubt, none.

    `last` is what the same speaker told a moment ago.
    """
    if repeats := [each for each in older if fold(each.text) == fold(new.text)]:
        return repeats
    if not new.subject or new.doubtful:  # 「治ったらいいな」
        return []
    if told.wrong and (named := [each for each in older if has_value(each, told.wrong)]):
        return named[-1:]
    revises = told.revises(new)
    alike = [
        each
        for each in older
        if each.trait is new.trait or (revises and {each.trait, new.trait} <= _LOOSE)
    ]
    if new.ends and (over := [e for e in older if _is_ended_by(e, new)]):
        return over
    if new.adds:
        return []
    if told.corrects and last in alike and len(last.items) <= max(len(new.items), 1):
        return [last]
    return _displaced(new, alike, revises=revises)


def _displaced(new: Statement, alike: list[Statement], *, revises: bool) -> list[Statement]:
    """Return the facts on the same trait that cannot be true beside it."""
    if new.trait in _LISTS:
        # 「卵アレルギーは治った」 undoes one; 「卵と小麦のアレルギー」 takes one in.
        return [each for each in alike if each.items and each.items <= new.items]
    if new.trait is Trait.NAME and (misheard := [e for e in alike if _sounds_like(e, new)]):
        return misheard[-1:]
    if new.trait is Trait.OTHER:
        # 「夫は部長になった」 says nothing against 「夫は左利き」.
        return alike if new.swaps and not new.of_a_member and len(alike) == 1 else []
    if new.trait is Trait.AGE:  # a year in school is no age
        alike = [each for each in alike if _is_a_grade(each) == _is_a_grade(new)]
    if new.trait in _MANY_SIDED and not revises:
        return []
    if new.trait in (Trait.BIRTHDAY, Trait.TIME) and not revises:  # 「誕生日は土曜日だね」
        alike = [e for e in alike if TIME_UNIT.findall(e.value) == TIME_UNIT.findall(new.value)]
    if new.one_of_several or (new.trait is Trait.TIME and not NAMES_A_DAY.search(new.subject)):
        return alike if revises and len(alike) == 1 else []
    return [each for each in alike if each.trait is new.trait] or alike[-1:] * (len(alike) == 1)


def bears_on(new: Statement, old: Statement) -> bool:
    """Return whether a later statement may undo a fact, though it is not sure to replace it."""
    if new.text == old.text or new.adds or new.doubtful:
        return False
    same = bool(new.subject) and new.subject == old.subject
    if same and replaced(new, Telling(), [old], None):
        return True
    if same and not old.of_a_member:  # 「権利書は銀行に預けた」
        return new.changes or bool(PAST.search(new.text))
    if not new.changes:
        return False
    if new.of_a_member and not same:  # 「文鳥は三羽になった」 after 「文鳥を二羽飼っている」
        return not old.subject and _names_the_same(new, old)
    if same and new.trait is old.trait and new.trait not in (*_LISTS, Trait.OTHER):
        return True
    # 「息子は寮を出た」 after 「息子は大学の寮に住んでいる」
    shared = _nouns(new.text) & _nouns(old.text)
    return any(same or _has_changed(each, new) for each in shared)


def _has_changed(noun: str, new: Statement) -> bool:
    """「横浜は雨になった」 changes nothing about 横浜."""
    if noun in new.subject or noun.isascii():
        return new.ends or new.swaps
    return bool(HAS_CHANGED.match(fold(new.text).partition(noun)[2]))


def later_words(text: str, later: Sequence[str]) -> list[str]:
    """Return those of the later utterances, given newest first, that may undo a text."""
    old = telling(text, asked=True).statements

    def bears(utterance: str) -> bool:
        told = telling(utterance, asked=True)
        if told.right:
            return any(mended(each, told.wrong, told.right) for each in old)
        marked = (replace(e, changes=told.revises(e)) for e in told.statements)
        return any(bears_on(new, each) for new in marked for each in old)

    return [each for each in later if bears(each)]


def has_value(fact: Statement, value: str) -> bool:
    """Return whether a fact has a value, and not only as part of a longer number."""
    return bool(_find(fact.text, value))


def mended(fact: Statement, wrong: str, right: str) -> Statement | None:
    """Return a fact with a value in the place of the wrong one, or else of its own."""
    said = statement(right)
    if said.trait is fact.trait and said.trait in _LISTS and statement(wrong).trait not in _LISTS:
        right = said.value  # 「卵じゃなくて小麦アレルギー」
    if not wrong and (count := _COUNT.fullmatch(right)):  # 「違う、4日」 leaves the month
        wrong = next((e[0] for e in _COUNT.finditer(fact.value) if e[1] == count[1]), "")
    if not (wrong or _could_be(fact, right)) or not (at := _find(fact.text, wrong or fact.value)):
        return None
    text = fact.text[: at.start()] + right + fact.text[at.end() :]
    return statement(text) if len(text) <= MAX_FACT_LENGTH and not statement(text).secret else None


def _could_be(fact: Statement, value: str) -> bool:
    """「いや、なんでもない」 is no name, and a word is no number."""
    numbers = [bool(re.search(r"\d", each)) for each in (fact.value, value)]
    return (numbers[1] or not numbers[0]) and len(value) <= len(fact.value) + 8


def _find(text: str, value: str, *, last: bool = True) -> re.Match[str] | None:
    folded = fold(text)
    if not value or len(folded) != len(text):
        return None
    wanted = re.escape(fold(value))
    found = list(re.finditer(rf"(?<![a-z\d]){wanted}(?![a-z\d])|(?=[^ -~]){wanted}", folded))
    return found[-1 if last else 0] if found else None


def _is_ended_by(old: Statement, new: Statement) -> bool:
    """Whether 「バレエはやめた」 names what the old one says, and all of it if that is a list."""
    if old.trait is Trait.ALLERGY and not (new.trait is old.trait or CURED.search(new.text)):
        return False  # 「卵はもう食べない」
    if old.trait in _LISTS:
        return all(each in fold(new.text) for each in old.items)
    if old.trait is Trait.WORK and RETIRES.search(new.text):
        return True
    subject = fold(new.subject)
    named = (fold(each) for each in _NOUN.findall(old.value))
    return any(each in fold(new.text) and each not in subject for each in named)


def _names_the_same(new: Statement, old: Statement) -> bool:
    names = [*words.members(new.subject), [new.subject]][0]
    return any(fold(each) in fold(old.text) for each in names)


@lru_cache(maxsize=2048)
def _nouns(text: str) -> frozenset[str]:
    """Return the words that tell one fact from another. Who and when do not."""
    found = (fold(each[0]) for each in _WORD.finditer(text))
    return frozenset(each for each in found if not COMMONPLACE.fullmatch(each))


def _is_a_grade(said: Statement) -> bool:
    return bool(GRADE.search(said.value))


def with_owner(new: Statement, old: Statement) -> Statement | None:
    """Return 「靴は23センチになった」 as it is meant after 「長女の靴は22センチ」."""
    at = _find(old.text, new.subject, last=False)
    found = statement(old.text[: at.start()] + new.text) if at else None
    return found if found and found.subject == old.subject else None


def _sounds_like(old: Statement, new: Statement) -> bool:
    return SequenceMatcher(None, fold(old.value), fold(new.value)).ratio() >= MISHEARD
