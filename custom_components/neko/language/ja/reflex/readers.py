"""What is given to a reader of sentences with words of the speaker's own: a name, or a message."""

from collections.abc import Callable
from dataclasses import dataclass

from ..text.folding import Spelling
from .dialogue import Understanding
from .lexicon import Lexicon
from .targets import Scope


@dataclass(frozen=True, slots=True)
class Sentence:
    """One utterance. A reader accounts for all of it, or returns None."""

    text: Spelling
    lexicon: Lexicon
    scope: Scope
    read: Callable[[str], Understanding | None]  # what the clause grammar makes of some words


type Reader = Callable[[Sentence], Understanding | None]
