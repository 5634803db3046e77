"""Tells the few requests that need no name from talk that only happens to be readable."""

import re

from ....types.catalog import Device, Kind
from ....types.commands import Action
from ..names.names import Names
from .clause import Clause
from .dialogue import Understanding
from .meanings import TIMER_REQUESTS, Control, ListActive, Read, Request, Simple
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
_NOW = re.compile("今(?![日度夜晩朝週回])|いま(?![すせし])|現在")
# 「何時ですか？」 and 「今日は何時から？」 are about a train or a meeting.
_ASKS_THE_CLOCK = re.compile(
    f"(?:{_NOW.pattern}).*(?:何時|なんじ|時刻)(?!から|まで|に)|(?:何時|なんじ).*(?:{_NOW.pattern})"
    "|(?:今|いま|きょう|現在|本日).*(?:何日|なんにち|何曜|なんよう|日付)"
)
# An offer to a person, or news: 「テレビをつけましょうか」, 「消す？」, 「つけっぱなしだよ」.
_NO_QUESTION = re.compile(
    "(?:ましょう?|よう)か$|(?:(?<![でま])す|く|(?<![てであいれえか])る)の?$|(?<!て)よ$"
)
# 「自動にして」 and 「ドライにして」 are said of a washing machine too.
_ONLY_OF_AIRCONS = re.compile("冷房|暖房|除湿|送風|れいぼう|だんぼう|じょしつ|くら")
_ROOM_DEGREES = (10, 35)  # 「180度にして」 is for an oven
# Two kana are found in any sentence: the から of 「今からでも」 is not the カラー電球.
_TOO_SHORT = re.compile("[ぁ-ん]{1,2}")
_CLOCK = (Simple.TIME, Simple.DATE)


def is_plain(names: Names, letters: str, understanding: Understanding, *, follows_up: bool) -> bool:
    """Return whether speech that did not call the cat may be acted on.

    If it `follows_up` such an order, it may lean on that one: 「もう少し」, 「寝室も」.
    """
    requests, clauses = understanding.requests, understanding.clauses
    if any(clause.mild for clause in clauses):
        return False
    if follows_up and requests in ((Simple.UNDO,), (Simple.AGAIN,)):
        return True
    if not all(_is_harmless(names, request, follows_up) for request in requests):
        return False
    if any(request in _CLOCK for request in requests):
        return bool(clauses and _ASKS_THE_CLOCK.search(letters))
    if all(isinstance(request, TIMER_REQUESTS) for request in requests):
        return bool(clauses) and all(map(_is_for_a_timer, clauses))
    said = [clause for clause in clauses if clause.mood not in (Mood.REMARK, Mood.PROHIBITION)]
    if not said or not all(_is_firm(clause, letters, follows_up) for clause in said):
        return False
    if follows_up and not any(Part.ALL in clause.slots for clause in said):
        return True
    opening = clauses[: clauses.index(said[0]) + 1]
    return any(_names_its_subject(clause, letters) for clause in opening)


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


def _is_for_a_timer(clause: Clause) -> bool:
    """「あと何分？」 may be asked of anything."""
    return clause.label(Part.TOPIC) == "timer" or (
        bool(clause.seconds) and clause.verb == "measure" and clause.mood is Mood.REQUEST
    )


def _is_firm(clause: Clause, letters: str, follows_up: bool) -> bool:
    """Return whether it is worded as an order or a question, and not as news or a wish."""
    if clause.is_question:
        vague = (
            clause.label(Part.PRONOUN) in ("it", "that", "someone") or Part.DEGREE in clause.slots
        )
        return not _NO_QUESTION.search(letters) and (follows_up or not vague)
    if clause.mood is None:  # 「テレビオフ」 and 「エアコン26度」, but not 「エアコンの電源」
        return follows_up or bool(clause.verb or clause.has_setting)
    return clause.mood in (Mood.REQUEST, Mood.WISH)


def _names_its_subject(clause: Clause, letters: str) -> bool:
    """「消して」 and 「何をかけますか？」 could be about anything."""
    if Part.MODE in clause.slots and all(each.implied for each in clause.targets):
        return bool(_ONLY_OF_AIRCONS.search(letters))
    if any(each.has_thing and not _TOO_SHORT.fullmatch(each.written) for each in clause.targets):
        return True
    if clause.attributes - {"state", "mode", "mains", "color", "position", "setting", "sound"}:
        return True
    if clause.is_question and clause.secures:
        return True
    if clause.is_question:
        placed = bool(_NOW.search(letters)) or any(each.has_place for each in clause.targets)
        if clause.label(Part.WH) == "temperature":  # 「何度ありました？」 asks of a fever
            return placed or clause.state != "be"
        return placed and clause.state == "lit"
    amount = clause.slots.get(Part.AMOUNT)
    coldest, warmest = _ROOM_DEGREES
    degrees = bool(
        amount
        and amount.label == "degree"
        and clause.mood is Mood.REQUEST
        and (coldest <= amount.value <= warmest or clause.verb in ("up", "down"))
    )
    sound = "sound" in clause.attributes and clause.mood is Mood.REQUEST
    return degrees or sound or Part.MODE in clause.slots or clause.verb in _NEEDING_NO_NOUN
