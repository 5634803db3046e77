"""Reads 「サイコロ振って」, 「コイン投げて」, 「1から10で好きな数字言って」 and 「10数えて」."""

import re
from dataclasses import dataclass, replace

from .....types.calls import Call
from ...text.folding import Spelling, spell
from ...text.numbers import numbers_at
from ...text.patterns import any_of
from ..dialogue import Understanding
from ..readers import Sentence
from .common import ASKING, all_of, telling

_CUES = re.compile(
    "さいころ|賽|てきとう|適当|[振ふ]って|だいす|こいん|[投な]げて|選んで|[表裏]|おもて"
    "|円玉|数|かず|かぞえ|すうじ|かうんと|らんだむ|らんすう|秒読み|順番に"
)
_NUMERAL = re.compile(
    "(?:[0-9]+|[一二三四五六七八九十百千]+|(?:いち|に(?!なな)|さん|よん|ご|ろく|なな|はち"
    "|きゅう|じゅう|ひゃく)+)"
    "(?=から|まで|円玉|[個こ回つ面]|秒|数え|かぞえ|かうんと|の[間中数]|で)"
)
_NATIVE = {
    "ひとつ": "1つ",
    "ふたつ": "2つ",
    "みっつ": "3つ",
    "いっこ": "1個",
    "とお": "10",
    "ぜろ": "0",
}
_NATIVE_NUMERAL = re.compile("|".join(_NATIVE))
_DO = f"(?:(?:して|やって){ASKING}|しよう|しよ|お願い(?:します)?|おねがい)"
_THROW = (
    f"(?:(?:振って|ふって|投げて|なげて|転がして|ころがして|とすして){ASKING}|振れ|振ろう|ろる"
    f"|ちょうだい|{_DO})"
)
_MANY = "(?:([0-9]+)[個こ回つ])?"
_DICE = re.compile(
    f"{_MANY}の?(?:([0-9]+)面体?の?)?(?:さいころ|だいす|賽)[をば]?{_MANY}(?:ころころ"
    f"|一度)?(?:{_THROW}|(?<=[個こつ])$)(?:(?:何|なに)が[出で]るかな)?"
)
_AGAIN = re.compile(f"(?:もう1[回度]|もっかい|もういっかい|もう一度){_THROW}")
_SIDES = "(?:(?:表|おもて)か(?:裏|うら)|(?:裏|うら)か(?:表|おもて))か?(?:どっち)?"
_DECIDE = (
    f"(?:決めて|きめて|決めよう|引いて|選んで|えらんで|言って|言うて|いって|出して|だして"
    f"|教えて|おしえて){ASKING}"
)
_COIN = re.compile(
    f"(?:こいん|[0-9]+円玉)(?:[をば]?{_THROW}|とす(?:を?{_DO})?|で(?={_SIDES}"
    f"|決め))(?:{_SIDES})?(?:{_DECIDE})?"
    f"|{_SIDES}(?:{_DECIDE}|{_DO})?"
)
_RANGE = "(?:(?P<first>[0-9]+)から)?(?:(?P<last>[0-9]+)(?:まで)?)?"
_AT_RANDOM = any_of(
    "ランダムな ランダムに ランダムで ランダムの 適当な 適当に てきとうな てきとうに 好きな"
    " すきな でたらめな なんでもいいから なんでもええから なんか 何か"
)
_NUMBER = re.compile(
    f"{_RANGE}(?:の[間中]|のあいだ|のなか)?(?:から|[でのを])?(?P<any>{_AT_RANDOM}*)"
    f"(?:数字|すうじ|数|かず|番号"
    f"|(?P<random>乱数))?[をで]?{_AT_RANDOM}?(?:1[個こつ])?(?:{_DECIDE}|ちょうだい"
    f"|らんだむに$|(?<=1つ)$)"
)
_ALOUD = any_of("ゆっくり 一緒に いっしょに 声に出して 数を かずを 数 お風呂で")
_COUNT = re.compile(
    f"{_ALOUD}*{_RANGE}[つ個こ回]?{_ALOUD}*(?P<back>逆に|ぎゃくに|逆から)?"
    f"(?:(?:数|かぞ)え(?:て{ASKING}|よう|よ|ろ)|(?:かうんと(?=[^だ])"
    f"|(?P<down>かうんとだうん|秒読み)){_DO}|(?:数を読んで|(?<=まで)順番に言って){ASKING})"
)
_USUAL_COUNT, _USUAL_HIGHEST = 10, 100


@dataclass(frozen=True, slots=True)
class Throw:
    """What 「もう一回振って」 repeats."""

    call: Call


def read_game(sentence: Sentence) -> Understanding | None:
    """Return the throw, the draw or the count."""
    letters, last_throw = sentence.text.letters, sentence.scope.dialogue.subject
    if not _CUES.search(letters):
        return None
    sentence = replace(sentence, text=_in_figures(sentence.text))
    if isinstance(last_throw, Throw) and all_of(sentence, _AGAIN):
        return telling(last_throw.call, last_throw)
    if found := all_of(sentence, _DICE, reasoned=True):
        dice = {"count": int(found[1] or found[3] or 1), "sides": int(found[2] or 6)}
        call = Call("play", {"game": "dice", **dice})
        return telling(call, Throw(call))
    if all_of(sentence, _COIN, reasoned=True):
        return telling(call := Call("play", {"game": "coin"}), Throw(call))
    if found := all_of(sentence, _COUNT, reasoned=True):
        first, last = found["first"], found["last"]
        if found["down"] or found["back"] or (first and not last):
            ends = int(first or last or _USUAL_COUNT), int(last) if first and last else 1
            ends = max(ends), min(ends)
        else:
            ends = int(first or 1), int(last or _USUAL_COUNT)
        return telling(Call("play", {"game": "count", "first": ends[0], "last": ends[1]}))
    if (found := all_of(sentence, _NUMBER, reasoned=True)) and (
        found["random"]
        or (found["first"] and found["last"])
        or (found["any"] and _CUES.search(found[0]))
    ):
        lowest, highest = sorted((int(found["first"] or 1), int(found["last"] or _USUAL_HIGHEST)))
        return telling(Call("play", {"game": "number", "first": lowest, "last": highest}))
    return None


def _in_figures(text: Spelling) -> Spelling:
    def figures(numeral: re.Match[str]) -> str:
        values = dict(numbers_at(spell(numeral[0]), 0))
        return f"{values[len(numeral[0])]:.0f}" if len(numeral[0]) in values else numeral[0]

    letters = _NATIVE_NUMERAL.sub(lambda found: _NATIVE[found[0]], text.letters)
    # The に of 「一緒に数えて」 is no number.
    return spell(
        _NUMERAL.sub(lambda e: e[0] if e[0] == "に" and e.start() else figures(e), letters)
    )
