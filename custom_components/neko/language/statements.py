"""What an utterance tells of the household, in either language, and which older fact it undoes."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache

from ..types.statements import FactQuestion, Statement, Telling, Trait
from .en import statements as english
from .en.speech_acts import REMEMBER
from .ja import statements as japanese
from .ja.pin import MASK
from .ja.statements.vocabulary import (
    CUE_OF_ASKING,
    CUE_OF_CORRECTING,
    CUE_OF_STATING,
    CURED,
    GRADE,
    NAMES_A_DAY,
    RETIRES,
)
from .ja.text.folding import fold, is_japanese
from .parser import wish_to_forget

MAX_FACT_LENGTH = 120
MAX_TELLING_LENGTH = 300
MAX_STATEMENTS = 6  # of one utterance
MISHEARD = 0.6  # the likeness of two names, from which the second is the first said again

_LISTS = (Trait.ALLERGY, Trait.TASTE)
_LOOSE = {Trait.PLACE, Trait.TIME, Trait.DETAIL, Trait.OTHER}
_NOUN = re.compile(
    r"[\u30a1-\u30fc]{2,}|[\u4e00-\u9fff]{2,}|[A-Za-z]{5,}"
)  # katakana, kanji or Latin
_COUNT = re.compile(r"\d+(\D)")


def telling(text: str, own_name: str = "", *, asked: bool = False) -> Telling:
    """Return what the profile may keep of a text. `asked` stands for a later 「覚えといて」."""
    said = _tidy(text, own_name)
    if len(said) > MAX_TELLING_LENGTH or MASK in text:
        return Telling()
    found = japanese.telling(said) if is_japanese(said) else english.telling(said)
    asked = asked or found.asked
    if asked and found.statements and not all(each.subject for each in found.statements[1:]):
        # 「鍵は引き出し。上から2段目」
        joint = "。" if is_japanese(said) else ". "
        found = replace(
            found, statements=(statement(joint.join(e.text for e in found.statements)),)
        )
    kept = tuple(
        each
        for each in found.statements[:MAX_STATEMENTS]
        if len(each.text) <= MAX_FACT_LENGTH
        and (
            asked or (each.lasting and not each.secret) or (each.subject and _revises(found, each))
        )
    )
    if (kept or found.right) and wish_to_forget(text, own_name):
        return Telling()
    if found.statements and not (kept or found.right):
        return Telling()
    return replace(
        found, statements=kept, asked=asked, whole=found.whole and kept == found.statements
    )


def may_tell(text: str, *, plainly: bool) -> bool:
    """Return quickly whether a text may ask to be remembered, or else `plainly` tell."""
    if not is_japanese(text[:20]):
        return plainly or bool(REMEMBER.search(text.lower()))
    said = fold(text[:MAX_TELLING_LENGTH])
    cues = (CUE_OF_ASKING, CUE_OF_CORRECTING, CUE_OF_STATING) if plainly else (CUE_OF_ASKING,)
    return any(cue.search(said) for cue in cues)


@lru_cache(maxsize=2048)
def statement(text: str) -> Statement:
    """Read a fact as it is kept."""
    said = _tidy(text)
    found = japanese.statement(said) if is_japanese(said) else english.statement(said)
    return replace(found, text=text)


def inquiry(text: str, own_name: str = "") -> FactQuestion | None:
    """Read a question that asks for one fact and for nothing else."""
    if len(said := _tidy(text, own_name)) > MAX_FACT_LENGTH:
        return None
    return japanese.inquiry(said) if is_japanese(said) else english.inquiry(said)


def replaced(
    new: Statement, told: Telling, older: Sequence[Statement], last: Statement | None
) -> list[Statement]:
    """Return the facts on its subject that a statement takes the place of. In doubt, none.

    `last` is what the same speaker told a moment ago.
    """
    if repeats := [each for each in older if fold(each.text) == fold(new.text)]:
        return repeats
    if not new.subject:
        return []
    if told.wrong and (named := [each for each in older if has_value(each, told.wrong)]):
        return named[-1:]
    revises = _revises(told, new)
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
    if new.one_of_several or (new.trait is Trait.TIME and not NAMES_A_DAY.search(new.subject)):
        return alike if revises and len(alike) == 1 else []
    return [each for each in alike if each.trait is new.trait] or alike[-1:] * (len(alike) == 1)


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
    return statement(text) if len(text) <= MAX_FACT_LENGTH else None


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


def _is_a_grade(said: Statement) -> bool:
    return bool(GRADE.search(said.value))


def with_owner(new: Statement, old: Statement) -> Statement | None:
    """Return 「靴は23センチになった」 as it is meant after 「長女の靴は22センチ」."""
    at = _find(old.text, new.subject, last=False)
    found = statement(old.text[: at.start()] + new.text) if at else None
    return found if found and found.subject == old.subject else None


def _revises(told: Telling, said: Statement) -> bool:
    return told.corrects or said.changes


def _sounds_like(old: Statement, new: Statement) -> bool:
    return SequenceMatcher(None, fold(old.value), fold(new.value)).ratio() >= MISHEARD


def _tidy(text: str, own_name: str = "") -> str:
    said = unicodedata.normalize("NFKC", text[: 2 * MAX_TELLING_LENGTH]).strip()
    said = re.sub(r"[^\S\n]+", " ", re.sub(r"(?<=[^ -~]),", "、", said))
    names = "|".join(map(re.escape, own_name.splitlines()))
    called = names and re.match(f"(?i)(?:{names})(?:ちゃん|さん|くん)?[、, ]+", said)
    return said[called.end() :] if called else said
