"""Reads 「薬飲んだよ」 and 「今日薬飲んだっけ？」: small things that are done every day."""

import re
from dataclasses import dataclass
from datetime import datetime

from ....types.calls import Call
from ..text.folding import Pause, Spelling, spell
from ..text.patterns import any_of
from ..time import SaidTime, find_times, joined, last_moment, other_times, period_of, without
from .dialogue import Dialogue, Understanding
from .lists import tick_off
from .meanings import Simple, Use
from .readers import Sentence
from .small_words import core_of

MAX_DAYS = 31


@dataclass(frozen=True, slots=True)
class DailyDeed:
    """Its words are patterns for spelt text."""

    names: tuple[str, ...]  # in the log. It is written under the first
    things: str
    verbs: str  # up to the た or て
    sorts: str = ""  # what may stand before the thing, and is kept as a note


@dataclass(frozen=True, slots=True)
class DeedTalk:
    """The last turn logged a deed."""


_DID = any_of("し やっ 済ませ すませ 終わっ おわっ 終え")
_GAVE = any_of("あげ やっ 上げ")
_MEALS = any_of("朝 昼 お昼 夜 晩 夕方 朝食後 昼食後 夕食後 食後 食前 寝る前 あさ ひる よる")
_AILMENTS = any_of("血圧 風邪 かぜ 頭痛 胃 花粉症 アレルギー 糖尿 心臓 咳 便秘 漢方 睡眠 いつも")
_PETS = any_of("猫 ねこ 犬 いぬ わんちゃん ワンコ 金魚 メダカ 魚 亀 うさぎ ハムスター インコ 鳥")
_PLANTS = any_of("花 お花 植木 植物 観葉植物 庭 畑 鉢 プランター ベランダ 野菜")
_RUBBISH = any_of("燃える 燃えない 可燃 不燃 資源 生 プラ プラスチック 粗大")
_DEEDS = (
    DailyDeed(("目薬",), any_of("目薬 めぐすり"), any_of("さし 差し 点し し 入れ")),
    DailyDeed(
        ("服薬", "薬", "お薬", "medicine", "medication"),
        any_of("薬 お薬 くすり おくすり ぐすり 服薬"),
        any_of("飲ん のん 呑ん 飲み のみ 服用し し"),
        f"(?:(?:{_MEALS}|{_AILMENTS})の?){{1,2}}",
    ),
    DailyDeed(("サプリ",), any_of("サプリ サプリメント ビタミン剤"), any_of("飲ん のん 飲み のみ")),
    DailyDeed(
        ("餌やり", "えさやり", "feeding"),
        f"{any_of('餌 えさ ご飯 ごはん 朝ごはん 朝ご飯 晩ごはん 晩ご飯 夜ごはん カリカリ')}"
        f"(?=[をはも]?(?:もう|ちゃんと)?{_GAVE})|{any_of('餌やり えさやり')}",
        f"(?:{_GAVE}|{_DID})",
        f"{_PETS}[にの]?",
    ),
    DailyDeed(
        ("散歩", "walk", "walking"),
        any_of("散歩 お散歩 さんぽ おさんぽ ウォーキング"),
        f"(?:{_DID}|{any_of('行っ いっ 行き いき 連れて行っ 連れてっ')})",
        f"(?:{_PETS}[のとを]?|{_MEALS}の)",
    ),
    DailyDeed(
        ("水やり", "watering"),
        f"{any_of('水やり みずやり 水遣り 水まき')}|{any_of('水 お水')}(?=[をはも]?{_GAVE})",
        f"(?:{_GAVE}|{_DID})",
        f"{_PLANTS}[にの]?",
    ),
    DailyDeed(
        ("ゴミ出し", "ごみ出し", "ゴミ捨て"),
        f"{any_of('ゴミ出し ゴミだし ゴミ捨て')}(?=[をはも]?(?:もう)?(?:{_DID}|行|完了|済))"
        "|ごみ(?=[をはも]?(?:もう|ちゃんと)?(?:出し|だし|捨て|すて))",
        f"(?:{_DID}|{any_of('出し だし 捨て すて 行っ')})",
        _RUBBISH,
    ),
    DailyDeed(
        ("歯磨き",), any_of("歯 歯磨き 歯みがき はみがき"), f"(?:{_DID}|磨[いき]|みが[いき])"
    ),
    DailyDeed(("血圧測定",), any_of("血圧 けつあつ"), any_of("測っ 計っ はかっ 測り 測定し")),
)
_ADVERBS = (
    f"(?:{any_of('もう ちゃんと いま たった今 私 わたし 僕 ぼく 俺 わし は ちょうど')}"
    f"|今(?![朝夜晩])|{any_of(other_times.JUST_NOW)}){{0,3}}"
)
_WHEN = f"(?:最後に|前回)?{any_of('いつ 何時 なんじ 何回 なんかい')}(?:ごろ|頃)?に?"
_PAST = (
    f"(?:[ただ]|ました|[てで]{any_of('きた 来た きました おいた おきました ある あります あった')}"
    "|[とど](?:いた|きました)|(?:ちゃ|じゃ)った)"
)
_TELLS = any_of("よ わ ぞ ね で からね から んだ ばい") + "{0,2}"
_LOG_IT = "(?:(?:から|って|と|ので)?(?:記録|めも)(?:して|しといて|しておいて)(?:ね|ください)?)?"
_ASKS = (
    f"(?:{any_of('の のは ん んだ んや です')}?(?:{_WHEN}{any_of('だ だった やった です')}?)?"
    f"(?P<asks>{any_of('っけ っけな か かな かなあ かしら かね かの かのう かい やろか')}"
    "|でしょうか|よね"
    "|か(?:どうか)?(?:教えて|わかる|覚えてる))?)"
)
_PATTERNS = [
    re.compile(
        f"{_ADVERBS}(?:最後に|前回)?(?:{_WHEN})?(?P<what>(?P<sort>{deed.sorts or '(?!)'})?"
        f"(?:{deed.things}))(?:って|[をはもに])?{_ADVERBS}(?:最後に)?(?:{_WHEN})?"
        f"(?:{deed.verbs}(?:{_PAST}|(?P<state>[てで]る))|完了|済み)"
        f"(?:(?P<tells>{_TELLS}{_LOG_IT})|{_ASKS})"
    )
    for deed in _DEEDS
]
_CUE = re.compile("|".join(f"(?:{deed.things})" for deed in _DEEDS))
_ASKS_WHEN = re.compile("いつ(?!も)|何時|なんじ|最後に|前回")
_ASKS_HOW_OFTEN = re.compile("何回|なんかい")
_AFTER_A_TIME = re.compile(r" [、\s]*(?:には?|は|も|の分の?|の)?")
_MISTAKE = re.compile(
    f"{any_of('あ あっ いや ごめん やっぱ やっぱり 違う うそ 間違えた まちがえた 今の 今のは')}*"
    f"(?:{any_of('なし 取り消して 間違えた まちがえた 違った ちがった うそ まだだった')}"
    f"|(?:まだ)?(?:{'|'.join(each.verbs for each in _DEEDS)})[てで]い?(?:ない|なかった|へん))"
    "[わよや]?"
)


def read_daily_deed(sentence: Sentence) -> Understanding | None:
    """Return the call that logs one's own deed, or looks it up."""
    now, letters = sentence.scope.situation.now, sentence.text.letters
    if sentence.scope.dialogue.subject == DeedTalk() and _MISTAKE.fullmatch(letters):
        return Understanding((Simple.UNDO,), Dialogue())
    if not (now and _CUE.search(letters)):
        return None
    # The 猫 of 「猫の散歩」 is not the cat's name, nor the 朝 of 「朝の薬」 a time.
    for text in dict.fromkeys((sentence.text, core_of(sentence.lexicon, sentence.text).text)):
        times = find_times(text)
        for taken in (times[:count] for count in range(len(times) + 1)):
            rest = spell(_AFTER_A_TIME.sub("", without(text, taken))) if taken else text
            for deed, pattern in zip(_DEEDS, _PATTERNS, strict=True):
                if (match := pattern.fullmatch(rest.letters)) and (said := joined(taken)):
                    when = "".join(text.written(each.start, each.end) for each in taken)
                    return _read(sentence, _Heard(deed, rest, match, said, when), now)
    return None


@dataclass(frozen=True, slots=True)
class _Heard:
    deed: DailyDeed
    text: Spelling  # without its time
    match: re.Match[str]
    time: SaidTime
    when: str  # as written


def _read(sentence: Sentence, heard: _Heard, now: datetime) -> Understanding | None:
    text, match, said = heard.text, heard.match, heard.time
    sort = text.written(*match.span("sort")).rstrip("にのとを") if match["sort"] else ""
    which = {"names": [*heard.deed.names], "sort": sort}
    lately = bool(_ASKS_WHEN.search(text.letters)) and not said.has_day
    asks = match["asks"] or Pause.QUESTION in sentence.text.pauses
    if asks or _ASKS_WHEN.search(text.letters) or _ASKS_HOW_OFTEN.search(text.letters):
        period = period_of(said, now.date(), past=True)
        if said.every or not period or period.first > now.date() or period.days > MAX_DAYS:
            return None
        days = {} if lately else {"first": period.first.isoformat(), "days": period.days}
        ask = Call("daily_deed", {"op": "ask", **which, **days})
        return Understanding((Use(ask, changes=False),), Dialogue())
    if (
        match["tells"] is None or match["state"]
    ):  # 「飲んだの」 may ask, and 「飲んでる」 is a habit
        return None
    record = {"op": "record", **which, "said": sentence.text.source}
    if said.has_clock or said.seconds:
        if not (moment := last_moment(said, now)):
            return None
        record["at"] = moment.isoformat()
    elif said.part and said in (SaidTime(part=said.part), SaidTime(days=0, part=said.part)):
        record["sort"] = "、".join(filter(None, (heard.when, sort)))
    elif said not in (SaidTime(), SaidTime(days=0)):
        return None  # another day, at an hour that nobody knows
    edit = tick_off(sentence, core_of(sentence.lexicon, sentence.text).text)
    log = Use(Call("daily_deed", record))
    return Understanding((log, edit) if edit else (log,), Dialogue(subject=DeedTalk()))
