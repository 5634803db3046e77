"""Reads 「今月の電気代いくら？」, 「昨日どれくらい電気使った？」 and 「今何ワット？」."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from .....types.calls import Call
from .....types.catalog import Kind
from .....types.history import Electric, Inquiry, Interval
from ...text.folding import Spelling, spell
from ...text.patterns import any_of
from ..clause import Clause
from ..dialogue import Dialogue, Understanding
from ..meanings import Read
from ..readers import Sentence
from ..words import Part
from .asking import answered, asked_in, clauses_of, is_asking, now_of, with_sensors
from .cues import HOW_MUCH, ONLY_LINKS, Asked, Gap, cut, rewritten

_ELECTRICITY = any_of("電気 でんき 電力 でんりょく")
_A_LOT = any_of("結構 けっこう たくさん いっぱい")
_MUCH = f"[をはって]{{0,2}}(?:今|いま|もう)?(?:{HOW_MUCH}|いくら|なんぼ|{_A_LOT})?"
_USE = "(?:使|つか)(?:っ|いまし|いすぎ|い過ぎ)|食っ|消費し"
_WORDS = re.compile(
    "|".join(
        f"(?P<{name}>{pattern})"
        for name, pattern in {
            "cost": f"{_ELECTRICITY}の?{any_of('代 だい 料金 りょうきん 料')}",
            "sold": f"{any_of('売電 ばいでん')}(?:電力)?量?|売った電気|電気(?={_MUCH}売)",
            "generated": f"{any_of('太陽光 ソーラー 太陽光パネル ソーラーパネル')}[のは]?(?=.*発電)"
            f"|{any_of('発電 はつでん')}(?:電力)?量?",
            "used": f"{_ELECTRICITY}の?{any_of('使用量 しようりょう 消費量 使用料 消費')}"
            f"|(?:消費|使用|積算)?電力量|買電量?|使った{_ELECTRICITY}(?:の量)?"
            f"|(?:何|なん){any_of('キロワット キロワットアワー キロワット時 kWh')}",
            "power": f"{any_of('消費 使用 瞬時 しょうひ')}?{any_of('電力 でんりょく')}"
            f"|(?:何|なん){any_of('ワット W')}|{any_of('ワット数')}",
            "plain": f"{_ELECTRICITY}(?={_MUCH}(?:{_USE}|何わっと|何きろ))"
            f"|(?<=[日週月]の){_ELECTRICITY}(?=は?{HOW_MUCH}(?:かな|ですか|だった)?$)",
        }.items()
    )
)
_VERBS = re.compile(
    f"[をは]?{_A_LOT}?(?:{_USE}|かかっ|かかりまし|売れ|売っ|(?<=発電)し|(?<=売電)し)"
    "(?=[たてと])|何円|なんえん"
)
# 「電気何時間使った？」 is about a light, and 「いくらになりそう？」 about what is to come.
_NOT_METERED = re.compile("何時間|なんじかん|何分|[りきい]そう")
_PRESENT = re.compile("(?:今(?![日月週年朝夜晩回])|いま(?![すしせ])|現在)(?!まで|のところ)")
_CUE = re.compile("電[気力]|でん[きり]|[売発買]電|[いつ]でん|わっと|[0-9a-z何ん]w")
_ONGOING = re.compile("[てと]い?[るまんう]")
_STATES = ("", "be", "level", "lit", "tell", "feel")
_CLASSES = ("power", "energy", "monetary")
_OF_POWER = (Inquiry.LOWEST, Inquiry.HIGHEST, Inquiry.MEAN)


@dataclass(frozen=True, slots=True)
class ElectricityTalk:
    """The last turn asked for this, so 「先月は？」 does too."""

    tell: Electric
    entity_ids: tuple[str, ...]


def electric_words(text: Spelling) -> tuple[Electric, list[Gap]] | None:
    """Return what a text asks of a meter, and where it says so."""
    found = list(_WORDS.finditer(text.letters))
    said = {each.lastgroup for each in found}
    if not found:
        return None
    order = (Electric.COST, Electric.SOLD, Electric.GENERATED, Electric.USED, Electric.POWER)
    tell = next((each for each in order if each in said), Electric.USED)
    return tell, [(*each.span(), "") for each in found]


def read_electricity(sentence: Sentence) -> Understanding | None:
    """Return the call that reads the house's meter, or an appliance's."""
    text, talk = sentence.text, sentence.scope.dialogue.subject
    if not (_CUE.search(text.letters) and (words := electric_words(text))):
        return _follow_up(sentence, talk) if isinstance(talk, ElectricityTalk) else None
    if _NOT_METERED.search(text.letters):
        return None
    if named := _named_for_its_time(sentence):
        return named
    tell, gaps = words
    asks = any(text.letters[start] in "何な" for start, _, _ in gaps)
    # The grammar knows 電力 as what is measured, and なっ as a verb that says no more.
    gaps = [(*gaps[0][:2], "電力"), *((start, end, "") for start, end, _ in gaps[1:])]
    gaps += [
        (*each.span(), "いくら" if each[0][-1] in "円ん" else "なっ")
        for each in _VERBS.finditer(text.letters)
    ]
    if not (asked := asked_in(sentence, spell(rewritten(text, gaps)))):
        return None
    if asked.is_due and "た" not in text.letters[gaps[0][1] :]:
        return None
    goes_on = _ONGOING.search(text.letters, gaps[0][0]) or _PRESENT.search(text.letters)
    ongoing = bool(goes_on) and not asked.has_time
    for heard in clauses_of(sentence, asked.rest + "?" * (asks or asked.asks)):
        clause = heard.clause
        plain = clause.attributes <= {"power", "state"} and not clause.has_setting
        # 「一番電気食ってるのはどれ？」 compares appliances.
        plain &= clause.label(Part.WH) != "which" and Part.DEGREE not in clause.slots
        if plain and is_asking(clause) and clause.state in _STATES and not clause.spared:
            return _read(sentence, clause, asked, tell, ongoing=ongoing)
    return None


def _read(
    sentence: Sentence, clause: Clause, asked: Asked, tell: Electric, *, ongoing: bool
) -> Understanding | None:
    scope, entity_ids = sentence.scope, []
    for target in clause.targets:
        if target.noun.wide and not target.has_thing and not scope.names.area_of(target.noun):
            return None
        if not (devices := with_sensors(scope, target, _CLASSES)):
            missing = scope.missing(target)
            return Understanding((missing,), Dialogue()) if missing else None
        if not (target.has_thing or any(each.device_class in _CLASSES for each in devices)):
            return None  # a room with no meter
        entity_ids += [each.entity_id for each in devices]
    if tell in (Electric.SOLD, Electric.GENERATED):
        entity_ids = []
    return _calls(sentence, ElectricityTalk(tell, tuple(entity_ids)), asked, ongoing=ongoing)


def _calls(
    sentence: Sentence, talk: ElectricityTalk, asked: Asked, *, ongoing: bool = False
) -> Understanding | None:
    if asked.query not in (None, Inquiry.SUMMARY, Inquiry.COMPARE, *_OF_POWER) or (
        asked.is_vague and not asked.interval
    ):
        return None
    if asked.query in _OF_POWER and talk.tell is not Electric.POWER:
        return None
    things = {"entity_ids": [*talk.entity_ids]} if talk.entity_ids else {}
    calls = [
        Call("electricity", {**each, **things})
        for each in electric_arguments(talk.tell, asked, now_of(sentence), ongoing=ongoing)
    ]
    return answered(*calls, dialogue=Dialogue(subject=talk)) if calls else None


def electric_arguments(
    tell: Electric, asked: Asked, now: datetime, *, ongoing: bool = False
) -> list[dict[str, Any]]:
    """Return those of each call. A comparison has two, and 「今日の消費電力」 means energy."""
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    interval = asked.interval
    if asked.query in _OF_POWER:
        interval = interval or Interval(midnight, midnight + timedelta(1))
        return [{"tell": tell.value, "query": asked.query.value, **interval.as_arguments()}]
    if tell is Electric.POWER and interval and (asked.than or not interval.is_moment):
        tell = Electric.USED
    if asked.query is Inquiry.COMPARE:
        if not (than := asked.than) or than.is_moment or than.end > now:
            return []
        both = (Interval(than.end, max(now, than.end + (than.end - than.start))), than)
        if than.end - than.start <= timedelta(1):
            both = (Interval(midnight, midnight + timedelta(1)), than)
        return [{"tell": tell.value, **each.as_arguments()} for each in both]
    if interval:
        return [{"tell": tell.value, **interval.as_arguments()}]
    ongoing &= tell not in (Electric.COST, Electric.POWER)
    return [{"tell": tell.value, **({"now": True} if ongoing else {})}]


def _follow_up(sentence: Sentence, talk: ElectricityTalk) -> Understanding | None:
    asked = asked_in(sentence)
    if asked and asked.interval and ONLY_LINKS.fullmatch(spell(asked.rest).letters):
        return _calls(sentence, talk, asked)
    return None


def _named_for_its_time(sentence: Sentence) -> Understanding | None:
    """A sensor called 今月の電気代 is itself the answer."""
    asked, whole = asked_in(sentence), cut(sentence.text, now_of(sentence))
    if not (asked and whole and whole.has_time) or asked.has_time or asked.query:
        return None
    for heard in clauses_of(sentence, asked.rest):
        if is_asking(heard.clause) and len(targets := heard.clause.targets) == 1:
            found = [e for e in sentence.scope.fitting(targets[0].noun) if e.kind is Kind.SENSOR]
            return Understanding((Read(tuple(found)),), Dialogue()) if found else None
    return None
