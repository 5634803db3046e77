"""What a model may answer in a closed turn: calls, or a word for which code has a sentence."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from ..types.facts import Fact
from .functions import Function
from .leaked_calls import parse_arguments

type WrittenCall = tuple[str, dict[str, Any] | None]  # no arguments, if they were not an object

SKIP = "skip"
CANNOT = "cannot"
QUESTIONS = {
    "ask device": Fact("ask.which_device"),
    "ask room": Fact("ask.which_room"),
    "ask when": Fact("ask.when"),
    "ask what": Fact("ask.what_to_do"),
    "ask amount": Fact("ask.how_much"),
}

GEMMA_QUOTE = '<|"|>'
_GEMMA_CALL = re.compile(r"<\|tool_call>call:([\w-]+)(\{.*?\})<tool_call\|>")
_JSON_CALL = re.compile(r'\{"name": "([\w-]+)", "arguments": (\{.*\})\}')
_KEY = re.compile(r"(?<=[{,])[^{}\[\],:]+(?=:)")


@dataclass(frozen=True, slots=True)
class Choices:
    """All that one reply may be."""

    functions: Mapping[str, Function]
    words: tuple[str, ...]
    free_length: int = 0  # characters of any other text, which is never spoken

    def allow(self, text: str) -> bool:
        """Return whether a whole reply is one of them."""
        is_short = 0 < len(text) <= self.free_length
        return is_short or text in self.words or bool(calls_in(text, self.functions))


def word_in(text: str) -> str:
    """Return `cannot` or a question, if that is all of the text."""
    word = " ".join(re.findall(r"[^\W_]+", text.lower()))
    return word if word == CANNOT or word in QUESTIONS else ""


def calls_in(text: str, tools: Collection[str]) -> list[WrittenCall]:
    """Return the calls of a reply that is written as `constraint.py` has it."""
    calls = [(name, _as_json(body)) for name, body in _GEMMA_CALL.findall(text)]
    if not text.startswith("<|"):
        calls = [(found[1], found[2]) for found in map(_JSON_CALL.match, text.split("\n")) if found]
    if not (text.startswith(("<", "{")) and all(name in tools for name, _ in calls)):
        return []
    return [(name, parse_arguments(body)) for name, body in dict.fromkeys(calls)]


def _as_json(arguments: str) -> str:
    """Gemma's keys are bare, and its strings have a quote of their own and no escapes."""
    return "".join(
        json.dumps(part) if index % 2 else _KEY.sub(lambda key: json.dumps(key[0].strip()), part)
        for index, part in enumerate(arguments.split(GEMMA_QUOTE))
    )
