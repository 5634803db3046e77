"""Finds a model's own sentence among the arguments that code would say back."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from homeassistant.util import dt as dt_util

from ..language.ja.text.folding import spell
from ..language.ja.text.sentences import BETWEEN_NAMES, is_worded_as_a_sentence
from ..language.when import read_time

_SAID_BACK = ("name", "target", "color", "option", "when", "item", "activity")


def own_sentence_in(arguments: Mapping[str, Any], known: Iterable[str]) -> str | None:
    """Return the argument that holds one. What people said and what things are called is none."""
    keys = {*_SAID_BACK, *(["query"] if arguments.get("forget") else [])}
    if arguments.get("action") == "search":
        keys.remove("option")  # a song's title may be a sentence
    if read_time(str(arguments.get("when", "")), dt_util.now()):
        keys.remove("when")  # code words a time that it can read
    sentences = [
        (key, each)
        for key, value in arguments.items()
        if key in keys and isinstance(value, str)
        for each in BETWEEN_NAMES.split(value)
        if is_worded_as_a_sentence(each)
    ]
    heard = {pair for text in known for pair in _pairs(text)} if sentences else set()
    for key, sentence in sentences:
        pairs = _pairs(sentence)
        if 2 * len(pairs & heard) < len(pairs):
            return key
    return None


def _pairs(text: str) -> set[tuple[str, str]]:
    """Neighbouring letters, which most rewordings keep. In English it takes words to tell."""
    if text.isascii():
        return {(word, "") for word in re.findall(r"\w+", text.lower())}
    return set(pairwise(spell(text).letters))
