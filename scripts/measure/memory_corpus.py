"""A made-up household's years of talk, from `cases/memory/`."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from . import memory_cases

FACTS_FILE = memory_cases.path("facts.yaml")
_FACTS: list[list[str]] = yaml.safe_load(FACTS_FILE.read_bytes())
_CHATTER: dict[str, Any] = yaml.safe_load(memory_cases.path("chatter.yaml").read_bytes())
_SLOTS: dict[str, list[str]] = {name: text.split() for name, text in _CHATTER["slots"].items()}
_KINDS = ("routine", "asked", "told")

SMALL_TALK: list[str] = _CHATTER["small_talk"]
QUESTIONS = {question: told for told, question, _ in _FACTS}
HELD_OUT = list(QUESTIONS)[1::2]


@dataclass(frozen=True)
class Exchange:
    """One turn."""

    user: str
    assistant: str
    routine: bool = False


def corpus(size: int, *, distinct: bool = False) -> list[Exchange]:
    """Return the facts, their near misses and chatter, shuffled the same way each time.

    The patterns run out before 100,000, so `distinct` joins two remarks in each model turn.
    """
    chance = random.Random(size)
    exchanges = [
        Exchange(text, chance.choice(_SLOTS["quip"]))
        for told, _, near_miss in _FACTS
        for text in (told, near_miss)
    ]
    chatter = _chatter(chance)
    while len(exchanges) < size:
        exchange = next(chatter)
        if distinct and not exchange.routine:
            first = next(each for each in chatter if not each.routine)
            exchange = Exchange(f"{first.user}。{exchange.user}", exchange.assistant)
        exchanges.append(exchange)
    chance.shuffle(exchanges)
    return exchanges


def _chatter(chance: random.Random) -> Iterator[Exchange]:
    while True:
        (kind,) = chance.choices(_KINDS, [_CHATTER[kind]["share"] for kind in _KINDS])
        user, assistant = chance.choice(_CHATTER[kind]["patterns"])
        slots = dict.fromkeys(re.findall(r"{(\w+)}", user + assistant))
        words = {slot: chance.choice(_SLOTS[slot.rstrip("2")]) for slot in slots}
        yield Exchange(user.format_map(words), assistant.format_map(words), kind == "routine")
