"""Reads 「在宅状態を外出にして」 and 「給餌量を2上げて」, of a select or a number by its name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from .....types.catalog import Device, Kind
from .....types.commands import Action, Command, Setting
from ...names.names import Names
from ...names.options import matching_option
from ...names.vocabulary import WordIndex
from ...text.folding import Spelling, spell
from ...text.numbers import numbers_at
from ...text.patterns import any_of
from ..clause import LIGHT_VERBS, Clause
from ..dialogue import Understanding
from ..picking import is_plain_order
from ..readers import Sentence, Span
from ..targets import Scope
from ..values import value_for
from ..words import Part, Word
from .common import asks, found, giving, of_kinds, reading, worked_by_grammar

_NAME, _OPTION, _AMOUNT = "name", "option:", "amount:"
_TURNS = {
    Action.NEXT.value: re.compile("(?:次|つぎ)(?:の(?:やつ|もの|選択肢)?)?"),
    Action.PREVIOUS.value: re.compile(
        "(?:1つ|一つ|ひとつ)?(?:前|まえ)(?:の(?:やつ|もの|選択肢)?)?"
    ),
}
_WHO = {"who": re.compile("誰|だれ|どなた")}
_UNKNOWN_OPTION = re.compile("[をは]?(.{1,10}?)(?=に(?:し|変|か[えわ]|切|き|設定|せっ))")
_NO_OPTION = re.compile("[をはでに]|元|もと|何|なに|どれ|どう|[そあこ]れ|さっき|いつも|適当|好き")
# The grammar takes minutes for a time to wait, and does not know the rest.
_UNITS = {
    unit: re.compile(any_of(words))
    for unit, words in {
        "s": "秒 びょう",
        "min": "分 ふん ぷん 分間",
        "h": "時間 じかん",
        "d": "日 日間",
        "g": "g グラム",
        "kg": "kg キロ キログラム",
        "L": "L リットル",
        "mL": "mL ミリ ミリリットル cc",
        "W": "W ワット",
        "A": "A アンペア",
        "cm": "cm センチ",
    }.items()
}
_SECONDS = {"s": 1, "min": 60, "h": 3600}
_LONGEST_COMMON_WORD = 3  # a number called 音量 does not take 「音量上げて」 from the TV
_INDEXES: WeakKeyDictionary[Names, WordIndex[Device]] = WeakKeyDictionary()


def read_named_value(sentence: Sentence) -> Understanding | None:
    """Return an order for a number or a select, or a question about one."""
    if (index := _index(sentence.scope)) is None:
        return None
    text = sentence.text
    named: dict[tuple[int, int], list[Device]] = {}
    for start in range(len(text.letters)):
        for end, device in index.at(text, start):
            named.setdefault((start, end), []).append(device)
    if not named:
        return None
    start, end = max(named, key=lambda span: span[1] - span[0])
    devices = named[start, end]
    spans = _options(sentence, devices[0], end) if devices[0].kind is Kind.SELECT else None
    own = [(start, end, _NAME), *(_amounts(text, devices[0].unit) if spans is None else spans)]
    for clause in sentence.clauses(own):
        meant = _in_place(sentence.scope, clause, devices) if _NAME in clause.own else []
        if meant and (understanding := _read(clause, meant)):
            common = meant[0].hardware or end - start <= _LONGEST_COMMON_WORD
            others = set(worked_by_grammar(sentence)) - set(devices) if common else ()
            return None if any(each.actions for each in others) else understanding
    return None


def _index(scope: Scope) -> WordIndex[Device] | None:
    if (index := _INDEXES.get(scope.names)) is None:
        if not (devices := of_kinds(scope, Kind.NUMBER, Kind.SELECT)):
            return None
        index = _INDEXES[scope.names] = WordIndex(
            (letters, device)
            for device in devices
            for name in device.names
            for each in (name, "の".join(name.split()), name.replace("の", ""))
            if len(letters := spell(each).letters) > 1
        )
    return index


def _in_place(scope: Scope, clause: Clause, devices: Sequence[Device]) -> list[Device]:
    if any(target.has_thing for target in clause.targets) or len(clause.targets) > 1:
        return []
    if clause.targets:
        return scope.within(devices, scope.noun(clause.targets[0]).places)
    return scope.within(devices, scope.here) or list(devices)


def _options(sentence: Sentence, select: Device, after: int) -> list[Span]:
    """Find its options as they are written, or else whatever stands where one would."""
    text = sentence.text
    offered = sentence.scope.situation.options(select.entity_id).get(Setting.OPTION, ())
    spans = [
        (*match.span(), _OPTION + option)
        for option in offered
        if (letters := spell(option).letters) and letters in text.letters
        for match in re.finditer(re.escape(letters), text.letters)
    ]
    spans += found(text.letters, _TURNS | _WHO)
    other = _UNKNOWN_OPTION.match(text.letters, after)
    if other and not any(
        other.start(1) <= start and end <= other.end(1) for start, end, _ in spans
    ):
        said = text.written(*other.span(1))
        option = matching_option(said, Setting.OPTION, offered)
        one_word = not (
            _NO_OPTION.search(said) or any(text.pauses[other.start(1) + 1 : other.end(1)])
        )
        if option or one_word:
            spans.append((*other.span(1), _OPTION + (option or said)))
    return spans


def _amounts(text: Spelling, unit: str) -> Iterator[Span]:
    if not unit or unit.startswith("°"):
        return
    if unit in _SECONDS:  # 「2時間」 is 120 to one that counts minutes
        sizes = {_UNITS[each]: size / _SECONDS[unit] for each, size in _SECONDS.items()}
    else:
        sizes = {_UNITS.get(unit) or re.compile(re.escape(spell(unit).letters)): 1}
    for start in range(len(text.letters)):
        for end, value in numbers_at(text, start):
            for words, size in sizes.items():
                if match := words.match(text.letters, end):
                    yield start, match.end(), f"{_AMOUNT}{value * size}"


def _read(clause: Clause, devices: Sequence[Device]) -> Understanding | None:
    said = [label for label in clause.own if label != _NAME and clause.own[label] != "from"]
    who = said == [*_WHO] and clause.verb in ("", "tell") and not clause.is_for_later
    if who or (asks(clause) and (clause.is_question or not said)):
        return reading(devices)
    if len(said) > 1 or not is_plain_order(clause):
        return None
    if devices[0].kind is Kind.SELECT:
        command = _choice(clause, said[0]) if said else None
    else:
        if said and Part.AMOUNT not in clause.slots:
            amount = Word(Part.AMOUNT, value=float(said[0].removeprefix(_AMOUNT)))
            absolute = clause.own[said[0]] in ("to", "at")
            clause = replace(clause, slots=clause.slots | {Part.AMOUNT: amount}, absolute=absolute)
        command = value_for(clause, devices[0].unit)
    return giving(clause, devices, command) if command else None


def _choice(clause: Clause, label: str) -> Command | None:
    if clause.has_setting or clause.attributes - {"mode", "setting", "state"}:
        return None
    if clause.verb not in (*LIGHT_VERBS, "back", "next"):
        return None
    if label in _TURNS:
        return Command(Action(label)) if clause.verb != "back" else None
    option = label.removeprefix(_OPTION)
    return None if label in _WHO else Command(Action.SELECT, option=option, setting=Setting.OPTION)
