"""What an utterance tells of the household, in either language."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from ..types.statements import FactQuestion, Statement, Telling, Trait
from .en import statements as english
from .en.speech_acts import REMEMBER
from .ja import statements as japanese
from .ja.pin import MASK
from .ja.recall import words
from .ja.statements.vocabulary import CUE_OF_ASKING, CUE_OF_CORRECTING, CUE_OF_STATING, SECRET
from .ja.text.folding import fold, is_japanese
from .parser import wish_to_forget

MAX_FACT_LENGTH = 120
MAX_TELLING_LENGTH = 300
MAX_STATEMENTS = 6  # of one utterance


def names_a_secret(text: str) -> bool:
    """Tell whether a text speaks of a password or a PIN."""
    return bool(SECRET.search(fold(text)) or english.SECRET.search(text))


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
    if (
        (japanese if is_japanese(said) else english).statement(said).secret
    ):  # any sentence of it may hold the value
        hidden = tuple(replace(each, secret=True) for each in found.statements)
        found = replace(found, statements=hidden, right="")
    kept = tuple(
        each
        for each in found.statements[:MAX_STATEMENTS]
        if len(each.text) <= MAX_FACT_LENGTH
        and (asked or (not each.secret and (each.lasting or found.revises(each))))
    )
    if (kept or found.right) and wish_to_forget(text, own_name):
        return Telling()
    if found.statements and not (kept or found.right):
        return Telling()
    return replace(
        found, statements=kept, asked=asked, whole=found.whole and kept == found.statements
    )


def as_told(text: str) -> str:
    """Return an utterance less its 「覚えといて」, if that is all else that it says."""
    told = telling(text)
    alone = told.asked and told.whole and len(told.statements) == 1
    return told.statements[0].text if alone else text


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


def answers(question: str, text: str) -> bool:
    """Return whether a text is surely about what is asked, and not only near it."""
    terms = set(words.terms(text))
    wanted = words.content_words(question)
    if not all(any(each <= terms for each in word.spellings) for word in wanted):
        return False
    # 自転車の鍵 has every word of 車の鍵, and 娘の誕生日 those of 私の誕生日.
    asked, told = inquiry(question), telling(text, asked=True).statements
    return not (asked and told and all(_is_beside(asked, each) for each in told))


def _is_beside(asked: FactQuestion, said: Statement) -> bool:
    if said.subject == asked.subject:
        return said.trait is not Trait.OTHER and said.trait not in asked.traits
    return said.subject not in asked.subject


def _tidy(text: str, own_name: str = "") -> str:
    said = unicodedata.normalize("NFKC", text[: 2 * MAX_TELLING_LENGTH]).strip()
    said = re.sub(r"[^\S\n]+", " ", re.sub(r"(?<=[^ -~]),", "、", said))
    names = "|".join(map(re.escape, own_name.splitlines()))
    called = names and re.match(f"(?i)(?:{names})(?:ちゃん|さん|くん)?[、, ]+", said)
    return said[called.end() :] if called else said
