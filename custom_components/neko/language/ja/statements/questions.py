"""Reads a question that one fact of the profile would answer, if it is nothing more than that."""

import re

from ....types.statements import FactQuestion, Trait
from ..text.folding import fold
from .subjects import Subject
from .tellings import OPENING

_WHAT = "(?:何|なに|なん)"
_WORDS = {
    "どこに?住んで(?:い?る|います|た)": {Trait.HOME},
    "どこ[でに](?:働いて|勤めて)(?:い?る|います|た)": {Trait.WORK},
    "どこに?(?:ある|あります|あった|(?:置い|おい|しまっ|入れ|やっ|[停止と]め)(?:た|てある))?": {
        Trait.PLACE
    },
    f"{_WHAT}(?:歳|才|さい)|いくつ": {Trait.AGE, Trait.DETAIL},
    f"いつ|{_WHAT}(?:月何日|日|曜日?|時)": {Trait.BIRTHDAY, Trait.TIME},
    f"{_WHAT}の?あれるぎー(?:がある)?|あれるぎー(?:は|が)?(?:ある|あった)": {Trait.ALLERGY},
    f"{_WHAT}(?:番|型|せんち)|誰|だれ": {Trait.DETAIL},
}
_QUESTION = re.compile(
    "(?P<topic>[^、]{1,30}?)(?P<mark>は|って|を)?、?"
    f"(?:(?P<what>{_WHAT}(?:て(?:いう|言う))?)|{'|'.join(f'({each})' for each in _WORDS)})?"
    "(?P<tail>(?:な?[のん])?(?:だった|でした|です|だ)?(?:っけ)?(?:かな|か|な)?、?"
    "(?:(?:覚え|おぼえ|知っ)て(?:い?る|い?ますか?)|[分わ]かる|教えて(?:ください|くれる?)?)?)"
    r"(?P<asks>\?)?[。 ]*"
)
_OF_A_THING = frozenset({Trait.PLACE, Trait.TIME, Trait.DETAIL})
# 「娘の学校はどこ？」 asks for the school.
_WHERE = {Trait.HOME, Trait.WORK, Trait.SCHOOL, Trait.PLACE}


def inquiry(text: str) -> FactQuestion | None:
    """Read a text whose width is folded."""
    opening = OPENING.match(text)
    if not (match := _QUESTION.fullmatch(fold(text[opening.end() if opening else 0 :]))):
        return None
    words = zip(_WORDS.values(), match.groups()[3:], strict=False)
    wanted = next((traits for traits, word in words if word), None)
    asks = match["asks"] or match["mark"] == "は" or len(match["tail"]) > 2
    if not (wanted or match["what"] or asks):
        return None
    subject = Subject.of(match["topic"])
    if subject.trait:
        fits = not wanted or subject.trait in (_WHERE if Trait.PLACE in wanted else wanted)
        wanted = {subject.trait} if fits else None
    elif not (wanted or subject.is_member):
        # 「パスポートって何？」 asks what one is.
        thing = set() if match["what"] and match["mark"] == "って" else _OF_A_THING
        wanted = {*thing, Trait.OTHER, Trait.DETAIL} if subject.is_detail else set(thing)
    return FactQuestion(subject.key, frozenset(wanted), subject.own) if wanted else None
