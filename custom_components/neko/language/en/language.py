"""English: its parser, and how it says lists and times."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from typing import override

from ...types.catalog import Label
from ...types.facts import Day, Fact, Listed, Value
from ..base import Language
from ..ja.names.names import Names
from ..parser import Parser
from ..phrasebook import Phrases
from .labels import english_labels
from .parser import AnswerParser, EnglishParser

_NEAR_DAYS = {0: "today", 1: "tomorrow", -1: "yesterday"}
# Not `strftime`, which follows the machine's locale.
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_PLURAL = re.compile(
    r"(?:light|lamp|bulb|led|spot|strip|sconce|pendant|curtain|drape|blind|shade|shutter|awning"
    r"|door|window|gate|lock|fan|speaker|sprinkler|valve|plug|outlet|heater|radiator)s(?: \d+)?$",
    re.IGNORECASE,
)
_PLURAL_VERBS = {"is": "are", "has": "have", "detects": "detect"}
_A_BEFORE_VOWEL = re.compile(r"\ba(?= (?:8|1[18]\b))")


class English(Language):
    """It has one style."""

    code = "en"

    def __init__(self, phrases: Phrases) -> None:
        super().__init__(phrases)
        self._labels: dict[Label | str, Label | str] = {}

    @override
    def parser(self, names: Names, own_name: str) -> Parser:
        self._labels = english_labels(names.catalog)
        return EnglishParser(names, own_name)

    @override
    def words(self, value: Value, *, vary: bool = False) -> str:
        if isinstance(value, Label) and value.given:
            value = value.given
        if isinstance(value, Label | str):
            value = self._labels.get(value, value)
        elif isinstance(value, Fact):
            return self._grammatical(value, vary=vary)
        return super().words(value, vary=vary)

    def _grammatical(self, fact: Fact, *, vary: bool) -> str:
        """Word a fact, with what its phrase cannot know: number, "a" or "an", "and" or "or"."""
        changed: dict[str, Value] = {}
        match fact.key, fact.values:
            case "namesakes", {"devices": Listed(items=labels) as devices} if (
                len(set(map(self.words, labels))) > 1  # their given names differ
            ):
                return self.words(Fact("ask.which", devices=devices), vary=vary)
            case "reading", {"state": Fact(key="state.weather") as weather}:
                return self.words(weather, vary=vary)  # nobody calls it "Forecast Home"
            case "reading", {"device": device, "state": state} if _PLURAL.search(
                self.words(device)
            ):
                verb, space, rest = self.words(state, vary=vary).partition(" ")
                changed["state"] = _PLURAL_VERBS.get(verb, verb) + space + rest
            case "figure.rain", _:
                return _A_BEFORE_VOWEL.sub("an", super().words(fact, vary=vary))
            case "amount.unit", {"unit": "%", "value": value}:
                fact = Fact("amount.percent", value=value)
            case _, {"figures": Listed() as figures}:
                changed["figures"] = replace(figures, with_and=True)
            case "ask.which_of_rooms", {"rooms": Listed([*others, last])}:
                changed["rooms"] = f"{', '.join(map(self.words, others))} or {self.words(last)}"
            case "list.added" | "deed.list_add", {"items": Listed(some, limit) as items}:
                # Only the count tells that "lemon and ginger tea" has become two.
                if 1 < len(some) <= limit:
                    changed["items"] = f"{len(some)} items, {self.words(items)},"
        return super().words(Fact(fact.key, **{**fact.values, **changed}), vary=vary)

    @override
    def sentence(self, fact: Fact, *, vary: bool = True) -> str:
        # A value that is left out leaves its space behind.
        text = re.sub(r" (?=[ .,:?])", "", self.words(fact, vary=vary)).strip()
        return text and f"{text[0].upper()}{text[1:]} "

    @override
    def join(self, items: Sequence[str], with_and: bool) -> str:
        if with_and and len(items) > 1:
            comma = "," if any(" and " in each for each in items) else ""
            return f"{', '.join(items[:-1])}{comma} and {items[-1]}"
        return ", ".join(items)

    @override
    def when(self, value: Day | date | time | timedelta) -> str:
        match value:
            case Day(day, today):
                year = "" if day.year == today.year else f", {day.year}"
                far = f"on {_MONTHS[day.month - 1]} {day.day}{year}"
                return _NEAR_DAYS.get((day - today).days, far)
            case date():
                month = _MONTHS[value.month - 1]
                return f"{_WEEKDAYS[value.weekday()]}, {month} {value.day}, {value.year}"
            case time():
                minutes = f":{value.minute:02}" if value.minute else ""
                return f"{(value.hour - 1) % 12 + 1}{minutes} {'AM' if value.hour < 12 else 'PM'}"
        seconds = round(value.total_seconds())
        parts = (
            (seconds // 3600, "hour"),
            (seconds // 60 % 60, "minute"),
            (seconds % 60, "second"),
        )
        said = (f"{count} {unit}{'s' * (count != 1)}" for count, unit in parts if count)
        return " ".join(said) or "0 seconds"


class EnglishForOthers(English):
    """For any other language. Questions and failures are still told by code, so in English."""

    is_the_speakers = False

    @override
    def parser(self, names: Names, own_name: str) -> Parser:
        return AnswerParser(names, own_name)
