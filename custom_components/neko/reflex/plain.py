"""Tells the few requests that need no name from talk that only happens to be readable."""

import re

from ..home.catalog import Device, Kind
from ..home.commands import Action
from ..home.names import Names
from .clause import Clause
from .dialogue import Understanding
from .requests import TIMER_REQUESTS, Control, ListActive, Read, Request, Simple
from .words import Mood, Part

_HARMLESS = frozenset(
    {"light", "climate", "fan", "curtain", "blind", "shade", "media_player", "tv", "speaker"}
    | {"radio", "projector"}
)
# A plug or a thermostat may be any of these, whatever its domain.
_NEVER = frozenset(
    {"heater", "floor_heating", "kotatsu", "carpet", "blanket", "kettle", "stove", "oven", "boiler"}
    | {"dryer", "iron", "fridge", "freezer", "shutter", "gate", "door", "window", "lock", "vacuum"}
)
_SWITCHED = (Kind.LIGHT, Kind.CLIMATE, Kind.FAN, Kind.COVER, Kind.MEDIA_PLAYER, Kind.SWITCH)
_NOT_OF_THE_HOUSE = (Kind.TODO, Kind.WEATHER)
# These verbs say what they are done to. 「暖かくしてね」 is a way to say goodbye.
_NEEDING_NO_NOUN = ("brighter", "dimmer", "light", "unlight", "mute", "pause", "next", "previous")
_WORDS_FOR_THE_CLOCK = ("何時", "なんじ", "時刻", "何日", "なんにち", "何曜", "なんよう", "日付")
_WORDS_FOR_NOW = ("今", "いま", "きょう", "現在", "本日")
_OFFER = re.compile("(?:ましょう?|よう)か$")  # 「テレビをつけましょうか」 is to a person
# Two kana are found in any sentence: the から of 「今からでも」 is not the カラー電球.
_TOO_SHORT = re.compile("[ぁ-ん]{1,2}")
_CLOCK = (Simple.TIME, Simple.DATE)


def is_plain(names: Names, letters: str, understanding: Understanding, *, follows_up: bool) -> bool:
    """Return whether speech that did not call the cat may be acted on.

    If it `follows_up` such an order, it may lean on that one: 「もう少し」, 「寝室も」.
    """
    requests, clauses = understanding.requests, understanding.clauses
    if follows_up and requests == (Simple.UNDO,):
        return True
    if not all(_is_harmless(names, request, follows_up) for request in requests):
        return False
    if any(request in _CLOCK for request in requests):
        return bool(clauses) and _asks_the_clock(letters)
    if all(isinstance(request, TIMER_REQUESTS) for request in requests):
        return bool(clauses) and all(map(_is_for_a_timer, clauses))
    said = [clause for clause in clauses if clause.mood not in (Mood.REMARK, Mood.PROHIBITION)]
    if (
        not said
        or _OFFER.search(letters)
        or not all(_is_firm(clause, follows_up) for clause in said)
    ):
        return False
    opening = clauses[: clauses.index(said[0]) + 1]
    now = any(word in letters for word in _WORDS_FOR_NOW)
    return follows_up or any(_names_its_subject(clause, now) for clause in opening)


def gives_an_order(understanding: Understanding) -> bool:
    """Return whether it works a device, so that a follow-up may come."""
    return any(isinstance(each, Control) or each is Simple.UNDO for each in understanding.requests)


def _is_harmless(names: Names, request: Request, follows_up: bool) -> bool:
    match request:
        case Control(devices, command):
            return command.action is not Action.PRESS and all(
                _is_easily_undone(names, device) for device in devices
            )
        case Read(devices) | ListActive(devices):
            return not any(device.kind in _NOT_OF_THE_HOUSE for device in devices)
        case Simple.UNDO:  # 「違う、寝室」 also puts back the first light
            return follows_up
    return request in _CLOCK or isinstance(request, TIMER_REQUESTS)


def _is_easily_undone(names: Names, device: Device) -> bool:
    sorts = names.sorts(device)
    if device.kind is Kind.LIGHT:  # 「ドアの照明」
        return sorts.isdisjoint(_NEVER)
    return (
        device.kind in _SWITCHED
        and not sorts.isdisjoint(_HARMLESS)
        and sorts.isdisjoint(_NEVER)
        and (device.kind is Kind.COVER or not names.is_about(device, _NEVER - {"window", "door"}))
    )


def _asks_the_clock(letters: str) -> bool:
    """「何時ですか？」 and 「時間は？」 are mostly about a train or a meeting."""
    now = any(word in letters for word in _WORDS_FOR_NOW)
    return now and any(word in letters for word in _WORDS_FOR_THE_CLOCK)


def _is_for_a_timer(clause: Clause) -> bool:
    """「あと何分？」 may be asked of anything."""
    return clause.label(Part.TOPIC) == "timer" or (
        bool(clause.seconds) and clause.verb == "measure" and clause.mood is Mood.REQUEST
    )


def _is_firm(clause: Clause, follows_up: bool) -> bool:
    """Return whether it is worded as an order or a question, and not as news or a wish."""
    if clause.is_question:
        vague = (
            clause.label(Part.PRONOUN) in ("it", "that", "someone") or Part.DEGREE in clause.slots
        )
        return follows_up or not vague
    if clause.mood is None:  # 「テレビオフ」 and 「エアコン26度」, but not 「エアコンの電源」
        return follows_up or bool(clause.verb or clause.has_setting)
    return clause.mood in (Mood.REQUEST, Mood.WISH)


def _names_its_subject(clause: Clause, now: bool) -> bool:
    """「消して」 and 「何をかけますか？」 could be about anything."""
    if any(each.has_thing and not _TOO_SHORT.fullmatch(each.written) for each in clause.targets):
        return True
    if clause.attributes - {"state", "mode", "mains", "color", "position", "setting", "sound"}:
        return True
    if clause.is_question and clause.secures:
        return True
    if clause.is_question:
        placed = now or any(each.has_place for each in clause.targets)
        if clause.label(Part.WH) == "temperature":  # 「何度ありました？」 asks of a fever
            return placed or clause.state != "be"
        return placed and clause.state == "lit"
    amount = clause.slots.get(Part.AMOUNT)
    degrees = bool(amount and amount.label == "degree" and clause.mood is Mood.REQUEST)
    sound = "sound" in clause.attributes and clause.mood is Mood.REQUEST
    return degrees or sound or Part.MODE in clause.slots or clause.verb in _NEEDING_NO_NOUN
