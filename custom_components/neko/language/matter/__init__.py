"""Decides what a turn that is left to a model is about, and so whose words may answer it.

Each language finds the same `Sign`s in a text, and `decide` weighs them.
"""

from .english import english_signs
from .japanese import japanese_signs
from .own_names import OwnNames
from .signs import Sign, decide

__all__ = ["OwnNames", "Sign", "decide", "english_signs", "japanese_signs"]
