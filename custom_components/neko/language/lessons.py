"""The rules on lessons that hold in every language."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..types.calls import Call
from ..types.catalog import Device, Kind
from ..types.commands import Action, Command
from ..types.facts import Fact, Listed
from ..types.lessons import MAX_ORDERS, MAX_WORD, MIN_WORD, Lesson, LessonKind, Quantity
from .cries import is_word_of_a_cry
from .digits import find_digits
from .en import speech_acts as english
from .ja.names.bath import is_scalding
from .ja.names.names import Names
from .ja.text.folding import fold, spell
from .ja.text.patterns import any_of, any_word
from .outcomes import with_room

TOOL = "lessons"
TAKE_BACK = Call("undo", {"tool": TOOL})
EXAMPLES = (20, 40)  # of a usual value. A bath takes only the second
QUOTES = "「」『』\"'“”‘’"
# The actions that a usual value may go to.
ACTIONS = {
    Quantity.TEMPERATURE: (Action.AIRCON, Action.SET),
    Quantity.BRIGHTNESS: (Action.BRIGHTNESS, Action.COLOR),
    Quantity.VOLUME: (Action.VOLUME,),
    Quantity.SPEED: (Action.SPEED,),
}

_PERCENT, _OF_AIR, _OF_WATER = (1, 100), (10, 35), (30, 60)
_LONGEST_NUMBER = 2  # digits, as in 2号. More could be part of the PIN.
_OF_SECRETS = re.compile(any_of("忘れ わすれ 内緒 ないしょ 暗証 あんしょう パスワード"))
_RESERVED_IN_ENGLISH = re.compile(any_word("", "help forget stop cancel undo pin"))
# These mean the same on any day. An alarm, an event or a message does not, and nor does a lesson.
_REPEATABLE = frozenset(
    {"control_device", "clean_rooms", "observe", "clock", "forecast", "agenda", "now_playing"}
)


def lesson_call(op: str, **arguments: Any) -> Call:
    """Return a call to the tool that keeps the lessons."""
    return Call(TOOL, {"op": op, **arguments})


def word_fault(word: str) -> Fact | None:
    """Return why a word can be taught in no home: its length, a number, a cry for help."""
    letters = spell(word).letters
    if not MIN_WORD <= len(letters) <= MAX_WORD or len(word) > 2 * MAX_WORD:
        return Fact("lesson.word_length", least=MIN_WORD, most=MAX_WORD)
    long_number = any(len(each.digits) > _LONGEST_NUMBER for each in find_digits(word))
    if long_number or letters.isdecimal() or not letters.replace("'", "").isalnum():
        return Fact("lesson.not_a_word")
    reserved = _OF_SECRETS.search(letters) or _RESERVED_IN_ENGLISH.search(fold(word))
    return taken(word) if reserved or is_word_of_a_cry(word) or english.answer(word) else None


def taken(word: str) -> Fact:
    """Refuse a word that has another meaning."""
    return Fact("lesson.taken", word=word)


def unclear(devices: Sequence[Device]) -> Fact:
    """Refuse a lesson that could be about any of these."""
    return Fact("lesson.which", devices=Listed(list(map(with_room, devices))))


def phrase_lesson(word: str, orders: str, calls: Sequence[Call]) -> Lesson | Fact:
    """Return a phrase for some calls, or why they cannot have one."""
    if not (calls and all(map(_is_repeatable, calls))):
        return Fact("lesson.not_repeatable")
    if len(calls) > MAX_ORDERS:
        return Fact("lesson.too_many_orders", most=MAX_ORDERS)
    stored = tuple(map(asdict, calls))
    return Lesson(LessonKind.PHRASE, word, spell(word).letters, calls=stored, orders=orders)


def usual_lesson(
    names: Names, quantity: Quantity, value: float | None, devices: Sequence[Device] = ()
) -> Lesson | Fact:
    """Return a usual value for the home or for some devices, or the range that it must be in."""
    low, high = _PERCENT
    if quantity is Quantity.TEMPERATURE:
        low, high = _OF_WATER if any(is_water(names, each) for each in devices) else _OF_AIR
    if value is None or not low <= value <= high:
        least, most = (Fact(f"usual_value.{quantity}", value=each) for each in (low, high))
        return Fact("lesson.out_of_range", title=Fact(f"usual.{quantity}"), low=least, high=most)
    entity_ids = tuple(each.entity_id for each in devices)
    return Lesson(LessonKind.USUAL, quantity.value, entity_ids=entity_ids, value=value)


def no_usual(names: Names, quantity: Quantity, devices: Sequence[Device]) -> Fact:
    """Say that none has been taught for these, and how to."""
    title, water = Fact(f"usual.{quantity}"), any(is_water(names, each) for each in devices)
    if devices and (water or any(each.word == quantity for each in names.catalog.lessons)):
        title = Fact("taught.of", devices=Listed(list(map(with_room, devices))), title=title)
    example = Fact(f"usual_value.{quantity}", value=EXAMPLES[water])
    return Fact("lesson.no_usual", title=title, value=example)


def is_water(names: Names, device: Device) -> bool:
    """Return whether its temperature is that of a bath or a tap, and not of a room."""
    hot = device.kind is Kind.NUMBER and is_scalding(device, Command(Action.SET, _OF_WATER[1]))
    return hot or device.kind is Kind.WATER_HEATER or names.is_about(device, ("boiler",))


def _is_repeatable(call: Call) -> bool:
    return call.tool in _REPEATABLE or (call.tool, call.arguments.get("op")) == ("timer", "start")
