"""Reads 「今日の天気と予定教えて」, which is two questions."""

from itertools import pairwise

from ..time import find_times
from .dialogue import Understanding
from .meanings import changes_something
from .readers import Sentence
from .small_words import part_of
from .words import Part

_ASKABLE = ("weather", "forecast", "agenda", "time", "date")
_AND = ("と", "や")


def read_two_topics(sentence: Sentence) -> Understanding | None:
    """Return both answers or neither. The first one's day is the second's too, if that has none."""
    text, size = sentence.text, len(sentence.text.letters)
    if not any(each in text.letters for each in _AND):
        return None
    topics = [
        each
        for each in sentence.lexicon.skim(text, 0, size)
        if each.word.part is Part.TOPIC and each.word.label in _ASKABLE
    ]
    for first, second in pairwise(topics):
        labels = {first.word.label, second.word.label}
        if not text.letters.startswith(_AND, first.end) or labels <= {"weather", "forecast"}:
            continue
        rest = part_of(text, first.end + 1, size)
        shared = "" if find_times(rest) or not first.start else text.written(0, first.start)
        if second.word.label == "time":
            shared = ""
        ending = part_of(text, second.end, size).source if second.end < size else ""
        one = sentence.read(text.written(0, first.end) + ending)
        if one and (other := sentence.read(shared + rest.source)):
            requests = (*one.requests, *other.requests)
            return (
                None
                if any(map(changes_something, requests))
                else Understanding(requests, other.dialogue)
            )
    return None
