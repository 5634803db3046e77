"""Reads 「パパ今どこ？」, 「誰か家にいる？」 and 「さくらは何時に帰ってきた？」."""

import re
from dataclasses import dataclass
from typing import Any

from .....types.calls import Call
from .....types.history import Inquiry
from ...names.kanji import letter_readings
from ...names.people import KIN, is_kin, is_same_person
from ...text.folding import Pause, Spelling, fold, spell
from ...text.patterns import any_of
from ..dialogue import Dialogue, Understanding
from ..readers import Sentence
from ..small_words import core_of
from .asking import answered, asked_in, end_of_asking
from .cues import Asked

MAX_NAME_LENGTH = 12

_CUE = re.compile(
    "どこ|何処|誰|だれ|帰|かえっ|[いお居][るらなまんへた]|出|でかけ|留守|在宅|場所|着|まだ|家|行[っき]"
)
_NOW = f"{any_of('今 いま 現在 もう まだ 今は いまは ちゃんと 今日は')}*"
_HOME = f"(?:{any_of('家 いえ うち おうち お家 自宅 家の中')}(?:には?|へ|を|から|は|って)?)"
_BE = any_of(
    "いる います いない いません いん おる おん おらん おらへん いてる いてはる いてへん いてます "
    "居る 居ます 居ない いらっしゃる いらっしゃいます おります おられる おられます"
)
_BEING = (
    f"(?:[てで]{any_of('る いる ます います ん ない いない へん ません はる')}|と[るんう]|とらん)"
)
_DID = "(?:た|ました|ちゃった|て(?:[き来](?:た|ました|てた)|[い行]?った|た))"
_COME = any_of("帰っ かえっ 帰り かえり 帰宅し 戻っ もどっ 戻り 着い 帰ってこ")
_GO = any_of("出かけ でかけ 出掛け 出 外出し 出発し")
_WHERE = (
    f"{any_of('どこ 何処 どこら辺 どのへん どの辺 どちら')}[にへ]?"
    f"(?:{_BE}|(?:行っ|いっ|出かけ)(?:た|{_BEING}))?"
    f"|の?{any_of('居場所 いばしょ 現在地 場所')}(?:は?どこ)?"
)
_IS_IN = (
    f"{_HOME}?{_NOW}(?:{_BE}|(?:{_COME}|{_GO})(?:て[き来])?(?:{_DID}|{_BEING})"
    f"|{any_of('在宅 在宅中 外出中 留守 お出かけ中')}(?:し{_BEING})?)|{_HOME}"
)
_PLACES = any_of("会社 学校 職場 仕事 塾 幼稚園 保育園 駅 病院 実家 外 バイト 大学 オフィス")
_IS_AT = (
    f"{_PLACES}(?:から{_NOW}{_COME}(?:{_DID}|{_BEING})"
    f"|[にへ]?{_NOW}(?:{_BE}|(?:着い|つい|出|行っ)(?:た|{_BEING})))?"
)
_WHO = any_of("誰 だれ 誰か だれか 誰も だれも どなたか 何人")
_ALL = any_of("みんな みな 皆 全員 家族 家族みんな 家族はみんな みなさん")
_KIN = re.compile(f"{KIN}|{_ALL}")
_NAME_LAST = re.compile(f"{_NOW}(?:{_WHERE})(?:の|かな)?")
_PRESENT = re.compile(f"(?:って|[はがも])?{_NOW}(?:(?P<where>{_WHERE})|{_IS_IN}|{_IS_AT})")
_ANYBODY = re.compile(
    f"{_NOW}(?:{_HOME}?{_NOW}{_WHO}が?{_NOW}(?:{_IS_IN})|(?:{_IS_IN})(?:(?<![家えち宅中])[のん]|人)"
    f"(?:は|って)?(?:{_WHO})?"
    f"|{_HOME}{_NOW}{any_of('留守 無人')})"
)
_MOVED = re.compile(
    f"(?:って|[はがも])?{_NOW}(?:(?P<place>{_PLACES})(?:には?|[へをは]|から)?|{_HOME})?"
    f"(?:(?:(?P<came>{_COME})|(?P<went>行っ|行き)|{_GO})(?:{_DID}|{_BEING})"
    f"|(?P<stays>{_BE}|いた|おった)|(?P<came_noun>の?帰宅(?:時間|時刻)?)"
    f"|の?{any_of('外出 外出中 留守')})"
)
_WENT = re.compile("(?:行っ|行き|出かけ|でかけ|出掛け|外出し)(?:まし)?た")  # 「今日会社行った？」
_NEGATIVE = re.compile("いない|いません|おらん|へん")
_ASKS = re.compile(
    "(?:か|かな|かなあ|かね|かしら|かい|っけ|やろ|でしょう|だろう|て|ください|は|わかる)$"
)
_AND = re.compile("(?<=.)と(?=.)")
_THE_SAME = re.compile("(?:じゃあ?)?(.+)(?:は|も)")


@dataclass(frozen=True, slots=True)
class PeopleTalk:
    """The last turn asked this of somebody, so 「ママは？」 does too."""

    arguments: tuple[tuple[str, Any], ...]


def read_people(sentence: Sentence) -> Understanding | None:
    """Return the call that tells where people are, or when they came or left."""
    talk = sentence.scope.dialogue.subject
    if not (isinstance(talk, PeopleTalk) or _CUE.search(sentence.text.letters)):
        return None
    core = core_of(sentence.lexicon, sentence.text).text
    for text in dict.fromkeys((sentence.text, core, _name_first(core))):
        same = _THE_SAME.fullmatch(text.letters)
        if (
            isinstance(talk, PeopleTalk)
            and same
            and (names := _names(sentence, text, *same.span(1)))
        ):
            return _call(names, dict(talk.arguments))
        if found := _read_anybody(sentence, text) or _read_somebody(sentence, text):
            return found
    return None


def _name_first(text: Spelling) -> Spelling:
    """Turn 「どこにいるの、パパ」 round."""
    found, size = _NAME_LAST.match(text.letters), len(text.letters)
    return spell(f"{text.written(found.end(), size)}{found[0]}") if found else text


def _read_anybody(sentence: Sentence, text: Spelling) -> Understanding | None:
    if not (found := _ANYBODY.match(text.letters)):
        return None
    asks = re.search("(?:誰|だれ|何人)(?![かも])", found[0])
    # Where nobody is tracked, a bare 「誰かいる？」 may be for the camera.
    of_house = sentence.scope.situation.people or re.search(_HOME, found[0])
    return _call([], {}) if of_house and _ends(sentence, text, found.end(), bool(asks)) else None


def _read_somebody(sentence: Sentence, text: Spelling) -> Understanding | None:
    if not (_mentions_somebody(sentence, text) and (asked := asked_in(sentence, text))):
        return None
    rest = spell(asked.rest)
    start = opening.end() if (opening := re.match(_NOW, rest.letters)) else 0
    looks_back = asked.query or asked.is_over or (asked.has_time and _WENT.search(rest.letters))
    for first in dict.fromkeys((start, 0)):
        for end in range(first + 1, min(first + 2 * MAX_NAME_LENGTH, len(rest.letters)) + 1):
            found = (_MOVED if looks_back else _PRESENT).match(rest.letters, end)
            if not found or (names := _names(sentence, rest, first, end)) is None:
                continue
            asks = asked.asks or (not looks_back and bool(found["where"]))
            if _ends(sentence, rest, found.end(), asks):
                if not looks_back:
                    return _call(names, {}) if asked.is_current or not asked.has_time else None
                return _call(names, details) if (details := _comings(rest, asked, found)) else None
    return None


def _mentions_somebody(sentence: Sentence, text: Spelling) -> bool:
    """Tell quickly whether it may, by the first letter of each name."""
    names = (part for each in sentence.scope.situation.people for part in each.split())
    firsts = {fold(each)[:1] for each in names}
    # 桜 for さくら
    read = (each[:1] for each in letter_readings(text.letters[:1], voiced=False) if firsts)
    return bool(_KIN.search(text.letters)) or not firsts.isdisjoint((*text.letters, *read))


def _comings(text: Spelling, asked: Asked, found: re.Match[str]) -> dict[str, Any] | None:
    query = asked.query or Inquiry.SUMMARY
    if not (query.is_of_changes or query is Inquiry.SUMMARY) or "until" in asked.cues:
        return None
    is_past = found[0].endswith(("た", "時間", "時刻"))
    if not is_past and query is not Inquiry.SINCE:
        if query is not Inquiry.DURATION or asked.has_time:
            return None  # 「いつ家にいる？」
        query = Inquiry.SINCE
    there, place = bool(found["came"] or found["came_noun"] or found["stays"]), found["place"]
    if place in ("外", "そと") or (found["went"] and not place):
        return None
    if place and found["came"] and f"{place}から" in found[0]:
        place = None  # 「学校から帰った」 is to the house
    elif place and found["came"] and not found["came"].startswith(("着", "戻", "もど")):
        return None
    there |= bool(found["went"]) or bool(place and "に出" in found[0])
    when = asked.interval.as_arguments() if asked.interval and not asked.is_vague else {}
    where = {"place": text.written(*found.span("place"))} if place else {}
    active = there and not _NEGATIVE.search(found[0])
    return {"query": query.value, "active": active, **when, **where}


def _ends(sentence: Sentence, text: Spelling, at: int, asks: bool) -> bool:
    """Tell whether the rest only asks: 「パパ帰ってきた」 is news."""
    letters = text.letters
    starts = {at, at + letters.startswith(("の", "ん"), at)}
    if all(end_of_asking(sentence.lexicon, text, each) < len(letters) for each in starts):
        return False
    return asks or Pause.QUESTION in text.pauses or bool(_ASKS.search(letters, at))


def _names(sentence: Sentence, text: Spelling, start: int, end: int) -> list[str] | None:
    """Return the people that some letters name: none for everybody, and `None` if they do not."""
    if re.fullmatch(_ALL, text.letters[start:end]):
        return []

    def is_somebody(name: str) -> bool:
        return is_kin(name) or any(is_same_person(name, e) for e in sentence.scope.situation.people)

    if is_somebody(whole := text.written(start, end)):
        return [whole]
    for joint in _AND.finditer(text.letters[:end], start + 1):
        both = [text.written(start, joint.start()), text.written(joint.end(), end)]
        if all(map(is_somebody, both)):
            return both
    return None


def _call(names: list[str], details: dict[str, Any]) -> Understanding:
    call = Call("people", {**({"names": names} if names else {}), **details})
    return answered(call, dialogue=Dialogue(subject=PeopleTalk(tuple(details.items()))))
