"""What is given to a reader of sentences with words of the speaker's own: a name, or a message."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from ..text.folding import Spelling, spell
from .clause import Clause
from .dialogue import Dialogue, Understanding
from .effort import WORD
from .lexicon import Lexicon
from .parser import parse
from .targets import Scope
from .words import Part, Token, Word

type Span = tuple[int, int, str]  # of some letters, and a label for what they mean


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
        return self.clause_grammar(scope, self.text if words == self.text.source else spell(words))

    def clauses(self, spans: Iterable[Span]) -> Iterator[Clause]:
        """Yield each way to read it all as one clause, with some of these as words, best first.

        `Clause.own` has the labels of those that were used. The rest is the grammar's.
        """
        text, effort = self.text, self.scope.effort
        own = [Token(Word(Part.OWN, label), a, b, text.pauses[b]) for a, b, label in spans if a < b]
        for reading in self.lexicon.readings(text, 0, effort, own) if own else ():
            effort.spend(WORD * len(reading))
            clauses = parse(text, reading) or ()
            if len(clauses) == 1 and clauses[0].own:
                yield clauses[0]


type Reader = Callable[[Sentence], Understanding | None]


def read_by_first(readers: Iterable[Reader], sentence: Sentence) -> Understanding | None:
    """Return what the first that accounts for it makes of it."""
    return next(filter(None, (reader(sentence) for reader in readers)), None)
