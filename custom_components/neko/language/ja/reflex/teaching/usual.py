"""Reads 「いつもの温度は23度」, and then 「いつもの温度にして」 as if it said the number."""

import re
from collections.abc import Callable, Iterator

from .....types.catalog import Device
from .....types.facts import Fact
from .....types.lessons import Lesson, LessonKind, Quantity
from ....lessons import ACTIONS, EXAMPLES, is_water, no_usual, unclear, usual_lesson
from ...text.folding import Spelling
from ...text.patterns import any_of
from ..dialogue import Dialogue, Understanding
from ..meanings import Choose, Control, Missing, Request, Use
from ..readers import Sentence
from ..words import Part, Token
from .common import CLOSING, DECIDES, FROM_NOW, IS, REMEMBER, asks, lessons_of, teaching, word_in
from .phrases import WHEN_SAID

type _Read = Callable[[str], Understanding | None]

_QUANTITIES = {
    Quantity.TEMPERATURE: any_of("温度 おんど 設定温度 室温"),
    Quantity.BRIGHTNESS: any_of("明るさ あかるさ"),
    Quantity.VOLUME: any_of("音量 おんりょう ボリューム 音の大きさ 音") + "(?![楽声])",
    Quantity.SPEED: any_of("強さ つよさ 風量 ふうりょう 風の強さ"),
}
_QUANTITY = "(?:" + "|".join(f"(?P<{key}>{words})" for key, words in _QUANTITIES.items()) + ")"
USUALLY = re.compile(any_of("いつも 何時も 普段 ふだん 定番 お決まり"))
_THE_USUAL = f"{USUALLY.pattern}{any_of('の 通りの どおりの と同じ とおなじ')}"
# 「寝室のいつもの温度」, 「いつものテレビの音量」
USUAL = re.compile(f"(?:(?P<before>.+?)[のは]?)??{_THE_USUAL}(?:(?P<within>.+?)の?)??{_QUANTITY}")
_NAMED = re.compile(f"{_THE_USUAL}{_QUANTITY}")
_BARE = re.compile(
    f"{USUALLY.pattern}{any_of('の の設定 のやつ の感じ 通り どおり と同じ')}"
    "(?=$|[でに]|お願い|おねがい)"
)
_MEANS = f"(?:{any_of('は を って っていうのは')}|{WHEN_SAID.pattern})(?:{FROM_NOW})?"
_TAIL = f"(?:{DECIDES}|(?:のこと)?{IS}?|で)(?:{CLOSING}{REMEMBER})?{CLOSING}"
_PLACE = "(?:(?P<before>[^#]+?)[のは]?)??"
_WHAT = f"(?:(?:(?P<within>[^#]+?)の?)??{_QUANTITY}|設定|)"
# The amount stands as #. Without 「覚えて」, 「エアコンはいつも26度」 is only a remark.
_LESSONS = tuple(
    map(
        re.compile,
        (
            f"{_PLACE}{_THE_USUAL}{_WHAT}(?:{_MEANS})#{_TAIL}",
            f"{_PLACE}{_THE_USUAL}{_QUANTITY}#(?!に){_TAIL}",
            f"{_PLACE}{_THE_USUAL}{_QUANTITY}#に(?:変えて|かえて|変更(?:して)?){CLOSING}",
            f"{_PLACE}#[がを]{_THE_USUAL}{_WHAT}{_TAIL}",
            f"{_PLACE}{_QUANTITY}は?#[がを]{_THE_USUAL}(?:やつ)?{_TAIL}",
            f"{_PLACE}(?:{_QUANTITY}は?)?{USUALLY.pattern}は?#"
            f"(?:{any_of('にしてる にしている')}|{IS})?{CLOSING}{REMEMBER}{CLOSING}",
        ),
    )
)
_OURS = re.compile(any_of("私 わたし 僕 ぼく 俺 おれ わし うち 我が家"))
_WORDS = {
    Quantity.TEMPERATURE: ("温度{:g}度", "{:g}度"),
    Quantity.BRIGHTNESS: ("明るさ{:g}%", "{:g}%"),
    Quantity.VOLUME: ("音量{:g}",),
    Quantity.SPEED: ("風量{:g}%",),
}


def quantity_in(found: re.Match[str]) -> Quantity | None:
    """Return what a match is about, if it says."""
    return next((each for each in Quantity if found[each]), None)


def place_in(text: Spelling, found: re.Match[str]) -> str:
    """Return the room or the device that a match of `USUAL` is only for."""
    spans = (found.span(each) for each in ("before", "within") if found[each])
    return _place(text, list(spans))


def _place(text: Spelling, spans: list[tuple[int, int]]) -> str:
    words = (word_in(text, *each) for each in spans if not _OURS.fullmatch(text.letters, *each))
    return "の".join(words)


def meant_by(sentence: Sentence, place: str, quantity: Quantity) -> Understanding | None:
    """Return what an order to set it there would mean."""
    orders = (f"{place}の{_WORDS[quantity][0].format(each)}にして" for each in EXAMPLES)
    return next(filter(None, (sentence.read(each, Dialogue()) for each in orders)), None)


def read_usual_lesson(sentence: Sentence, text: Spelling) -> Understanding | None:
    """Return the lesson, or why it is refused."""
    if asks(text) or not USUALLY.search(text.letters):
        return None
    for at in range(len(text.letters)):
        for token in sentence.lexicon.at(text, at):
            if token.word.part is Part.AMOUNT and (lesson := _lesson(sentence, text, token)):
                return teaching(lesson)
    return None


def _lesson(sentence: Sentence, text: Spelling, amount: Token) -> Lesson | Fact | None:
    marked = f"{text.letters[: amount.start]}#{text.letters[amount.end :]}"
    if not (found := next(filter(None, (each.fullmatch(marked) for each in _LESSONS)), None)):
        return None
    spans = []
    for group in filter(found.groupdict().get, ("before", "within")):
        start, end = found.span(group)
        shift = (amount.end - amount.start - 1) * (start > amount.start)
        spans.append((start + shift, end + shift))
    degrees, place = amount.word.label == "degree", _place(text, spans)
    quantity = quantity_in(found) or (Quantity.TEMPERATURE if degrees else None)
    devices: tuple[Device, ...] = ()
    if place:
        for each in [quantity] if quantity else list(Quantity)[1:]:
            match (meant := meant_by(sentence, place, each)) and meant.requests:
                case (Control(devices, command),) if command.action in ACTIONS[each]:
                    quantity = each
                    break
                case (Choose(candidates),):
                    return unclear(candidates)
                case (Missing(name),) if quantity:
                    return Fact("lesson.lacking", name=name)
        else:
            return None  # 「赤ちゃんのミルクのいつもの温度」
    if not quantity:
        return None
    units = ("", "degree") if quantity is Quantity.TEMPERATURE else ("", "percent", "level")
    value = amount.word.value if amount.word.label in units else None
    return usual_lesson(sentence.scope.names, quantity, value, devices)


def read_with_usual(sentence: Sentence, read: _Read) -> Understanding | None:
    """Return what it means with the value in its place. A device's own comes before the home's."""
    text = sentence.text
    named = _NAMED.search(text.letters)
    if not (found := named or _BARE.search(text.letters)):
        return None
    quantity = named and quantity_in(named)
    if not (quantity or _names_something(sentence)):
        return None
    meanings: dict[str, Understanding] = {}
    for lesson in sorted(lessons_of(sentence, LessonKind.USUAL), key=lambda e: not e.entity_ids):
        if lesson.word not in meanings and quantity in (None, lesson.word):
            for meant in filter(None, map(read, _reworded(text, found, lesson))):
                if _takes(sentence, meant, lesson, named=bool(quantity)):
                    meanings[lesson.word] = meant
                    break
    if meanings or not quantity:
        return next(iter(meanings.values())) if len(meanings) == 1 else None
    for value in EXAMPLES:
        orders = map(read, _reworded(text, found, Lesson(LessonKind.USUAL, quantity, value=value)))
        for meant in filter(None, orders):
            if any(isinstance(each, Control | Choose) for each in meant.requests):
                return teaching(no_usual(sentence.scope.names, quantity, meant.dialogue.devices))
    return None


def _reworded(text: Spelling, found: re.Match[str], lesson: Lesson) -> Iterator[str]:
    start, end = text.spans[found.start()][0], text.spans[found.end() - 1][1]
    for words in _WORDS[Quantity(lesson.word)]:
        yield f"{text.source[:start]}{words.format(lesson.value)}{text.source[end:]}"


def _names_something(sentence: Sentence) -> bool:
    """A bare 「いつもので」 could be about anything."""
    words = sentence.lexicon.skim(sentence.text, 0, len(sentence.text.letters))
    return any(each.word.part in (Part.NOUN, Part.MODE, Part.ATTRIBUTE) for each in words)


def _takes(sentence: Sentence, meant: Understanding, lesson: Lesson, *, named: bool) -> bool:
    """Tell whether the value went to what it was taught for."""
    quantity = Quantity(lesson.word)
    devices = [
        device
        for each in meant.requests
        if isinstance(each, Control)
        and each.command.value == lesson.value
        and each.command.action in ACTIONS[quantity]
        for device in each.devices
    ]
    if any(map(_is_for_later, meant.requests)):
        devices += meant.dialogue.devices
    if lesson.entity_ids:
        return bool(devices) and all(each.entity_id in lesson.entity_ids for each in devices)
    if any(is_water(sentence.scope.names, each) for each in devices):
        return False
    unsettled = (_is_for_later(e) or isinstance(e, Choose | Missing) for e in meant.requests)
    return bool(devices) or (named and any(unsettled))


def _is_for_later(request: Request) -> bool:
    return isinstance(request, Use) and request.call.tool == "schedule_add"
