"""What is given to a reader of sentences with words of the speaker's own: a name, or a message."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..text.folding import Spelling, spell
from .dialogue import Dialogue, Understanding
from .lexicon import Lexicon
from .targets import Scope


@dataclass(frozen=True, slots=True)
class Sentence:
    """One utterance. A reader accounts for all of it, or returns None."""

    text: Spelling
    lexicon: Lexicon
    scope: Scope
    clause_grammar: Callable[[Scope, Spelling], Understanding | None]

    def read(self, words: str, dialogue: Dialogue | None = None) -> Understanding | None:
        """Return what the clause grammar makes of some words, after this dialogue if given."""
        scope = self.scope if dialogue is None else replace(self.scope, dialogue=dialogue)
        return self.clause_grammar(scope, spell(words))


type Reader = Callable[[Sentence], Understanding | None]
