"""Reads 「テレビつけてNHKにして」, whose halves are for different readers."""

from collections.abc import Callable
from dataclasses import replace

from ..text.folding import Pause, Spelling
from ..time import find_times
from .dialogue import Understanding
from .lexicon import Lexicon
from .may_act import ends_asking
from .meanings import Control, Request, Use
from .small_words import part_of
from .targets import Scope
from .words import Mood, Part

type HalfReader = Callable[[Scope, Spelling], Understanding | None]

_MAX_CUTS = 3
_SHORTEST_HALF = 3
# After these the て leads on, and orders nothing: 「消してから」, 「消してって」, 「消しても」.
_LEADS_ON = ("から", "って", "と", "も", "は", "る", "た", "な", "ま", "い")


def read_in_turn(
    lexicon: Lexicon, scope: Scope, text: Spelling, read: HalfReader
) -> Understanding | None:
    """Return an order that is complete in itself, and what follows it.

    If the clause grammar reads both, it is left to say how they bear on each other.
    """
    for cut in _cuts(lexicon, text):
        order = read(scope, part_of(text, 0, cut))
        if not (order and all(map(_is_settled, order.requests))):
            continue
        after = replace(scope, dialogue=order.dialogue, same_breath=True, offered=())
        if sequel := read(after, part_of(text, cut, len(text.letters))):
            requests = (*order.requests, *sequel.requests)
            both = Understanding(requests, replace(sequel.dialogue, single=False))
            return None if order.clauses and sequel.clauses else both
    return None


def _is_settled(request: Request) -> bool:
    return isinstance(request, Control) or (isinstance(request, Use) and request.changes)


def _cuts(lexicon: Lexicon, text: Spelling) -> list[int]:
    letters, last = text.letters, len(text.letters) - _SHORTEST_HALF
    if not any(letters[at - 1] == "て" or text.pauses[at] for at in range(1, last + 1)):
        return []
    return [
        token.end
        for token in lexicon.skim(text, 0, len(letters))
        if token.word.part is Part.VERB and token.word.mood is Mood.REQUEST and token.end <= last
        if token.pause is not Pause.QUESTION
        if token.pause or _may_run_on(text, token.end)
        if not _takes_back(lexicon, text, token.end)
    ][:_MAX_CUTS]


def _may_run_on(text: Spelling, at: int) -> bool:
    """Refuse 「鍵かけて出かけるね」, and 「カーテン開けて7時に起こして」, where it says how."""
    rest = part_of(text, at, len(text.letters))
    asks = ends_asking(rest) or rest.pauses[-1] is Pause.QUESTION
    return asks and not rest.source.startswith(_LEADS_ON) and not find_times(rest)


def _takes_back(lexicon: Lexicon, text: Spelling, at: int) -> bool:
    rest = lexicon.skim(text, at, len(text.letters))
    return any(each.word.part is Part.CORRECTION and each.end - each.start > 1 for each in rest)
