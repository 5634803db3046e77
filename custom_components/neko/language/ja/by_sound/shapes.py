"""The plain shapes of request that a guess must have.

The grammar takes written words in any order, and so would find a place for nearly any guess:
「クラシック音楽を聞かせて」 sounds like 「クーラー湿気音楽を聞かせて」.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from ..names.names import Names
from ..names.vocabulary import Noun
from ..reflex.clause import LIGHT_VERBS
from ..reflex.words import Mood, Part
from .candidates import Role
from .matching import Match

# A sentence is spelt with a letter for each word. Fillers, suffixes and endings have none.
_PARTS = {
    **dict.fromkeys((Part.NOUN, Part.HERE, Part.JOB, Part.PRONOUN), "T"),  # a thing or a place
    **dict.fromkeys((Part.AMOUNT, Part.COLOR), "N"),
    **dict.fromkeys((Part.ALL, Part.EXCEPT), "L"),
    **dict.fromkeys((Part.DAY, Part.WHEN, Part.STILL), "y"),
    Part.MODE: "M",
    Part.ATTRIBUTE: "A",
    Part.TOPIC: "P",
    Part.DEGREE: "D",
    Part.ACT: "X",
    Part.WH: "W",
    Part.ASK: "K",
    Part.CORRECTION: "c",
}
_PARTICLES = {"link": "n", "and": "j", "to": "i", "at": "i", "from": "i", "copula": "?"}
# Besides: V an order, S して or お願い, E 教えて, Q a verb that asks, q one that tells, r a reason,
# h は, o any other particle, U words that are not read.
_THINGS = "(?:[TML][njoh]?){1,8}[oih]{0,2}"
_HOW = "(?:[NDLM][oinh]?)"
_WHEN = "(?:y[nhi]?)"
_ORDER = (
    f"(?:D|N[in]|Qn?){{0,2}}(?:{_THINGS})?{_HOW}{{0,2}}(?:A[ohni]?){{0,2}}{_HOW}{{0,3}}"
    "(?:(?<=.)Xi?(?![QE])|Xi?[SV]|(?<!V)V|S)"  # 「寝室の電気を少し暗くして」
)
_SETTING = f"(?:{_THINGS})?(?:A[oh]?)?(?:M?NM?i?|Mi)"  # 「音量15」
_SUBJECT = f"{_WHEN}{{0,2}}(?:Qn?)?(?:{_THINGS}|P[oh]?)?{_WHEN}?(?:A[john]?){{0,2}}{_WHEN}?"
_QUESTION = f"{_SUBJECT}(?:W[io]?[QqEK]*|[NXM]?i?Q(?:[nT][oh]?)?W?[KE]*|ES?|(?<=h))"
_TIMER = "(?:Nn?P|P[oh]?N?)[oi]?[VSX]?"
_REASON = f"(?:{_THINGS})?(?:A[oh]?)?D?[rq]"
_SENTENCE = re.compile(
    f"(?:Uo?)?(?:.*c)?(?:{_REASON}(?!$)|{_ORDER}){{0,3}}(?:{_SETTING}|{_QUESTION}|{_TIMER})?"
)
_AFTERTHOUGHT = re.compile(f"V{_THINGS}")  # 「切っといて、パネルヒーター」
_PIECE = 0.5  # the distance of one word in a name of several
_FOLLOW_UP = re.compile(f"c?(?:{_THINGS}|{_HOW}+)[?]?")


def has_plain_shape(words: Sequence[Match], names: Names, *, follows_up: bool) -> bool:
    """Tell whether it is an order or a question as people usually put one, about real things."""
    shape = "".join(
        "?" if _is_stray(*three) else _letter(three[1])
        for three in zip((None, *words), words, (*words[1:], None), strict=False)
    )
    patterns = (_SENTENCE, _AFTERTHOUGHT, *[_FOLLOW_UP] * follows_up)
    fits = any(pattern.fullmatch(shape) for pattern in patterns)
    return fits and all(_is_one_thing(each, names) for each in _phrases(words))


def _is_stray(before: Match | None, match: Match, after: Match | None) -> bool:
    """Tell whether a word is only there because nothing else would cover its sound."""
    alone = [each is None or each.role is Role.PAUSE for each in (before, after)]
    if match.role is Role.SMALL:
        return bool(match.rarity) and not alone[1]  # the ミス of 「音頭ミスライト」
    if match.word.part is Part.PRONOUN and after and after.morae:
        return after.role is Role.NAME and not match.text.endswith("の")  # 「これ|おこた|付けて」
    return match.word.part is Part.ACT and bool(match.morae) and all(alone)  # 「、うん、」


def _letter(match: Match) -> str:
    word = match.word
    if match.role in (Role.UNKNOWN, Role.UNIT):
        return "U" if match.role is Role.UNKNOWN else ""
    if word.part is Part.PARTICLE:
        return "h" if match.text == "は" else _PARTICLES.get(word.label, "o")
    if word.part is not Part.VERB:
        return _PARTS.get(word.part, "")
    if word.mood in (Mood.REQUEST, Mood.WISH, Mood.ABILITY, Mood.SEQUEL):
        return "E" if word.label in ("tell", "read") else "S" if word.label in LIGHT_VERBS else "V"
    return {Mood.QUESTION: "Q", Mood.REMARK: "r"}.get(word.mood or Mood.STATEMENT, "q")


def _phrases(words: Sequence[Match]) -> list[list[Match]]:
    """Return each run of nouns that holds a guess."""
    runs = groupby(words, lambda match: _letter(match) in ("T", "M", "n"))
    phrases = (list(run) for naming, run in runs if naming)
    return [phrase for phrase in phrases if any(match.morae for match in phrase)]


def _is_one_thing(phrase: list[Match], names: Names) -> bool:
    noun = Noun()
    for word in (match.word for match in phrase):
        if word.noun:
            noun += word.noun
        elif word.part is Part.JOB:
            noun += Noun(tags=frozenset({word.label}))
    if not noun.tags:
        return True
    # A whole name is one word here, so this is a name pieced together: 「ライトメインの電気」.
    things = [match for match in phrase if match.word.noun and match.word.noun.head]
    if len(things) > 1 and any(match.distance > _PIECE for match in things):
        return False
    devices = names.fitting(noun)
    if any(match.word.part is Part.MODE for match in phrase):
        return any("climate" in names.sorts(device) for device in devices)
    return bool(devices)
