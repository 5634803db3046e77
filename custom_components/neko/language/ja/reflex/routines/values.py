"""Reads the words around a routine's name: values for its fields, and a request to run it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from .....types.catalog import FieldKind, ScriptField
from ...text.folding import Pause, Spelling, spell
from ...text.numbers import numbers_at, splits_number
from ...text.patterns import any_of
from ...time import Purpose, SaidTime, find_times, timing_of
from ..dialogue import ANY_TIME
from ..readers import Sentence
from ..words import Part
from .finding import HOLDER
from .greetings import is_filler

_FAVOUR = any_of(
    "くれる くれない くれへん くれます くれません もらえる もらえない もらえます もらえません"
    " いただけます いただけません"
)
PLEASE = (
    f"(?:{_FAVOUR}(?:か|かな|かしら)?"
    f"|{any_of('ください 下さい くださいな くれ おくれ ちょうだい ほしい 欲しい や おいて')})?"
    f"{any_of('んだけど んやけど んですけど んですが')}?"
)
_START = any_of("実行 じっこう 起動 開始 スタート 発動 オン on セット")
_RUN = re.compile(
    f"(?:{_START}?{any_of('して しといて しとって しろ せよ しよう しましょう させて')}"
    f"|{any_of('やって やっといて 始めて はじめて 動かして うごかして かけて 流して')}){PLEASE}"
    f"|{_START}|{any_of('お願い おねがい')}(?:します|いたします|できる|できます)?"
    f"|{any_of('頼む たのむ 頼むわ 頼むで 頼みます よろしく')}"
)
_ASKS_A_FAVOUR = re.compile(f"{_FAVOUR}|でき(?:る|ます)|お願い|おねがい")
_PARTICLE = re.compile(any_of("を で に の と だけ くらい ぐらい ほど"))
_ANSWERING = re.compile(any_of("です かな がいい でいい だ"))
_CORRECTION = re.compile(any_of("いや じゃなくて ではなくて じゃなく ちゃう 違う やっぱり やっぱ"))
_SWITCHED = {
    True: re.compile(any_of("あり 有り オン on 付き つき 有効 はい うん ええ する お願い")),
    False: re.compile(any_of("なし 無し オフ off 抜き ぬき 無効 いいえ ううん しない いらない")),
}
_COUNTER = re.compile(any_of("度 ど % パーセント 回 かい 個 つ 人 名 杯 番 枚 本 合 段 段階 倍"))
_UNIT_WORDS = {
    "°c": "度 ど",
    "%": "パーセント パー",
    "l": "リットル",
    "ml": "ミリ ミリリットル cc",
    "g": "グラム",
    "kg": "キロ キログラム",
    "cm": "センチ",
}


class _Role(Enum):
    VALUE = auto()
    LABEL = auto()  # a field's name
    CORRECTION = auto()
    PARTICLE = auto()
    FILLER = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class _Piece:
    end: int
    role: _Role
    field: ScriptField | None = None
    value: Any = None


class ValueReader:
    """One sentence, for one routine. `asked` is the field that Neko has just asked for."""

    def __init__(
        self,
        sentence: Sentence,
        text: Spelling,
        fields: Sequence[ScriptField],
        asked: ScriptField | None = None,
    ) -> None:
        self._sentence = sentence
        self._text = text
        self._fields = fields
        self._asked = asked
        self._times = (
            {each.start: each for each in find_times(_unlabelled(text, fields))} if fields else {}
        )

    def read(self, name: range = range(0)) -> dict[str, Any] | None:
        """Return the values by key, or None unless every word outside the name is accounted for."""
        letters = self._text.letters
        questions = Pause.QUESTION in self._text.pauses and not _ASKS_A_FAVOUR.search(letters)
        if questions and not self._asked:
            return None
        given: list[tuple[ScriptField, Any]] = []
        position, labelled, corrects, last = 0, None, False, _Role.FILLER
        while position < len(letters):
            if position in name:
                position, last = name.stop, _Role.OTHER
                continue
            limit = name.start if position < name.start else len(letters)
            if not (piece := self._piece(position, limit, labelled)):
                return None
            if (last, piece.role) == (_Role.FILLER, _Role.PARTICLE):  # 「ねこに水やり」
                return None
            position, last = piece.end, piece.role
            if piece.role is _Role.LABEL:
                follows = given and given[-1][0] is piece.field  # 「お急ぎコース」
                labelled = None if follows else piece.field
            elif piece.role is _Role.CORRECTION:
                corrects = bool(given) or position > name.stop > 0
            elif piece.field:
                kept = [each for each in given if not (corrects and each[0] is piece.field)]
                given, labelled, corrects = [*kept, (piece.field, piece.value)], None, False
        return None if labelled or corrects else _by_key(given)

    def _piece(self, start: int, limit: int, labelled: ScriptField | None) -> _Piece | None:
        """Return the longest that starts here, unless it would suit two fields."""
        fields = [labelled] if labelled else self._fields
        found = [
            _Piece(end, _Role.VALUE, field, value)
            for field in fields
            if field.kind is not FieldKind.BOOLEAN or field in (labelled, self._asked)
            for end, value in self._values(field, start)
        ]
        found = [each for each in (*found, *self._words(start, labelled)) if each.end <= limit]
        longest = max((each.end for each in found), default=0)
        best = [each for each in found if each.end == longest]
        values = [each for each in best if each.role is _Role.VALUE]
        values = [each for each in values if each.field is self._asked] or values
        if len({each.field for each in values}) > 1:
            return None
        return next(iter(values or best), None)

    def _words(self, start: int, labelled: ScriptField | None) -> Iterator[_Piece]:
        letters = self._text.letters
        for field in self._fields:
            if (label := spell(field.name).letters) and letters.startswith(label, start):
                yield _Piece(start + len(label), _Role.LABEL, field)
        if match := _CORRECTION.match(letters, start):
            yield _Piece(match.end(), _Role.CORRECTION)
        if labelled and letters[start] in "はが":
            yield _Piece(start + 1, _Role.OTHER)
        for pattern in (_RUN, HOLDER, *([_ANSWERING] if self._asked else [])):
            if match := pattern.match(letters, start):
                yield _Piece(match.end(), _Role.OTHER)
        for token in filter(is_filler, self._sentence.lexicon.at(self._text, start)):
            if not _PARTICLE.fullmatch(letters, start, token.end):
                yield _Piece(token.end, _Role.FILLER)
        if match := _PARTICLE.match(letters, start):
            yield _Piece(match.end(), _Role.PARTICLE)

    def _values(self, field: ScriptField, start: int) -> Iterator[tuple[int, Any]]:
        letters = self._text.letters
        for option in field.options:
            for name in filter(None, (spell(each).letters for each in option.names)):
                if letters.startswith(name, start):
                    yield start + len(name), option.value
        if (said := self._times.get(start)) and (value := self._time(field, said)) is not None:
            yield said.end, value
        if field.kind is FieldKind.NUMBER:
            yield from self._numbers(field, start)
        elif field.kind is FieldKind.BOOLEAN:
            for state, pattern in _SWITCHED.items():
                if match := pattern.match(letters, start):
                    yield match.end(), state
        elif field.kind is FieldKind.AREA:
            yield from self._areas(start)

    def _time(self, field: ScriptField, said: SaidTime) -> Any:
        """「10分後に」 and 「毎朝7時に」 say when to run it, and are no values."""
        if said.is_length and not said.after and (seconds := said.seconds or 0) > 0:
            if field.kind is FieldKind.DURATION:
                minutes = seconds // 60
                return {"hours": minutes // 60, "minutes": minutes % 60, "seconds": seconds % 60}
            return _plain(seconds / field.unit_s) if field.unit_s else None
        if field.kind is not FieldKind.TIME or not said.has_clock or said.every or said.sun:
            return None
        now = self._sentence.scope.situation.now or ANY_TIME
        soon = not said.has_day or said.days in (0, 1)  # the script is given no day
        timing = timing_of(said, now, Purpose.STARTING) if soon else None
        return timing and timing.at.time().isoformat()

    def _numbers(self, field: ScriptField, start: int) -> Iterator[tuple[int, float]]:
        text, unit = self._text, spell(field.unit).letters
        words = re.escape(unit) + "|" + any_of(_UNIT_WORDS.get(unit, "°"))
        counter = re.compile(words) if unit else _COUNTER
        for end, number in numbers_at(text, start):
            if splits_number(text, end):
                continue
            if not field.unit_s and (counted := counter.match(text.letters, end)):
                yield counted.end(), _plain(number)
            # に and ご are numbers too.
            elif not "ぁ" <= text.letters[start] <= "ゖ" or (self._asked and end - start > 1):
                yield end, _plain(number)

    def _areas(self, start: int) -> Iterator[tuple[int, str]]:
        scope = self._sentence.scope
        for token in self._sentence.lexicon.at(self._text, start):
            noun = token.word.noun
            area = scope.names.area_of(noun) if noun and not noun.tags else None
            if area := scope.situation.here if token.word.part is Part.HERE else area:
                yield token.end, area.id


def _unlabelled(text: Spelling, fields: Sequence[ScriptField]) -> Spelling:
    """Blank out the fields' names, or 「2分、間隔は」 would be 2分間."""
    letters = text.letters
    for label in (spell(each.name).letters for each in fields):
        if len(label) > 1:
            letters = re.sub(
                f"(?<![0-9一二三四五六七八九十]){re.escape(label)}", " " * len(label), letters
            )
    return replace(text, letters=letters)


def _plain(number: float) -> float:
    return int(number) if number % 1 == 0 else round(number, 3)


def _by_key(given: Sequence[tuple[ScriptField, Any]]) -> dict[str, Any] | None:
    values: dict[str, Any] = {}
    for field, value in given:
        if field.multiple:
            values[field.key] = list(dict.fromkeys((*values.get(field.key, ()), value)))
        elif values.setdefault(field.key, value) != value:
            return None
    return values
