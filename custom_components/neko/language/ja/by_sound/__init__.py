"""Understands a transcript by how it sounds, when it makes no sense as written.

The text becomes a graph of its possible sounds (`sounds`). The words of the grammar and the home
(`candidates`, `pronunciations`) are matched along it (`matching`) and strung into sentences
(`respelling`). Those with a plain shape (`shapes`) and enough `evidence` that cross no `guards` are
read by the reflex as if they had been typed, and `guessing` decides whether to act or to ask.
A sentence with words of the speaker's own has only its `keywords` put right, by `mending`.
"""

from .candidates import Candidates
from .evidence import is_of_the_home
from .guessing import Guess, guess, second_opinion, with_name
from .mending import mend
from .pronunciations import Pronunciations
from .respelling import MAX_LENGTH, Hypothesis, hypothesis

__all__ = [
    "MAX_LENGTH",
    "Candidates",
    "Guess",
    "Hypothesis",
    "Pronunciations",
    "guess",
    "hypothesis",
    "is_of_the_home",
    "mend",
    "second_opinion",
    "with_name",
]
