"""Finds the signs in English."""

import re

from ..en.text import plain
from ..en.things import NOUNS
from .signs import Sign


def _any(patterns: str) -> str:
    """Return a pattern for any of these spaced patterns. An `_` in one is a space."""
    return f"(?:{'|'.join(patterns.split()).replace('_', ' ')})"


def _compile(patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b{_any(patterns)}\b", re.MULTILINE)


_ASKED = _any(
    r"(?:can|could|would|will)_you(?:_please|_mind)? please i_(?:want|need|would_like)_you_to"
)
_OF_WORDS = _any(
    "tell explain describe say talk sing recite translate suggest recommend teach give help think"
    " write name list define compare imagine pretend guess cheer be know like believe"
)
_DEED = _any(
    "turn switch put set make change open close shut raise lower lock unlock dim brighten"
    " start stop"
    " pause resume play skip mute unmute run send add remove cancel clean wake remind text call"
)
_SIGNS = {
    Sign.ORDER: _compile(rf"^{_DEED} {_ASKED}_(?!{_OF_WORDS}\b)\w+"),
    Sign.LATER: _compile("(?:tell_me|let_me_know)_(?:when|once|in|at)"),
    Sign.QUESTION: _compile(
        "^(?:is|are|was|were|did|does|do|has|have|what|which|why|when|how|who|where|tell"
        "|check) wonder"
    ),
    Sign.WISH: _compile("want need wish would_like could_use"),
    Sign.DEVICE: _compile(
        f"(?:{'|'.join(NOUNS).replace(' ', '_')}|heater|stove|oven|temperature)s?"
    ),
    Sign.PLACE: _compile("house home room here kitchen bedroom"),
    Sign.AFFAIR: _compile("timer alarm reminder calendar schedule message laundry what_time music"),
    Sign.DISCOMFORT: _compile("dark bright cold hot freezing chilly stuffy loud humid"),
    Sign.PERSONAL: _compile("my our did_i"),
    Sign.TOLD: _compile("remember told_you"),
    Sign.PLAY: _compile("story joke poem riddle game quiz recipe translate"),
    Sign.ADVICE: _compile("how_(?:do|to|can|does) why should best recommend"),
}


def english_signs(text: str) -> Sign:
    """Return all that it shows."""
    said = "\n".join(map(plain, re.split("[,.;!?]", text)))
    signs = Sign.QUESTION if "?" in text else Sign.NONE
    for sign, pattern in _SIGNS.items():
        if pattern.search(said):
            signs |= sign
    return signs
