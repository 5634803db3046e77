"""Reads 「テレビつけてNHKにして」, whose halves are for different readers."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from ..text.folding import Pause, Spelling
from ..time import find_times
from .dialogue import Understanding
from .effort import LETTER
from .lexicon import Lexicon
from .may_act import ends_asking
from .meanings import Control, Request, Use
from .small_words import part_of
from .targets import Scope
from .words import Mood, Part, Token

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
    for cut in islice(_cuts(lexicon, text), _MAX_CUTS):
        scope.effort.spend(LETTER * len(text.letters))
        order = read(scope, part_of(text, 0, cut))
        if not (order and all(map(_is_settled, order.requests))):
            continue
        # The room of 「寝室のエアコン」 holds for what follows. A bare お風呂 is no room.
        placed = bool(order.clauses) or "の" in text.letters[:cut]
        after = replace(scope, dialogue=order.dialogue, same_breath=placed, offered=())
        if sequel := read(after, part_of(text, cut, len(text.letters))):
            requests = (*order.requests, *sequel.requests)
            both = Understanding(requests, replace(sequel.dialogue, single=False))
            return None if order.clauses and sequel.clauses else both
    return None


def _is_settled(request: Request) -> bool:
    return isinstance(request, Control) or (isinstance(request, Use) and request.changes)


def _cuts(lexicon: Lexicon, text: Spelling) -> Iterator[int]:
    letters, last = text.letters, len(text.letters) - _SHORTEST_HALF
    if not any(letters[at - 1] == "て" or text.pauses[at] for at in range(1, last + 1)):
        return
    words = lexicon.skim(text, 0, len(letters))
    # An order before a correction may be taken back by it.
    corrected = max((each.start for each in words if _corrects(each)), default=0)
    for token in words:
        orders = token.word.part is Part.VERB and token.word.mood is Mood.REQUEST
        orders &= not token.word.label.startswith("feel")  # 「浴室乾燥、止めて」
        if not (orders and corrected < token.end <= last) or token.pause is Pause.QUESTION:
            continue
        if token.pause or _may_run_on(text, token.end):
            yield token.end


def _may_run_on(text: Spelling, at: int) -> bool:
    """Refuse 「鍵かけて出かけるね」, and 「カーテン開けて7時に起こして」, where it says how."""
    if any(time.end > at for time in find_times(text)):
        return False
    rest = part_of(text, at, len(text.letters))
    asks = ends_asking(rest) or rest.pauses[-1] is Pause.QUESTION
    return asks and not rest.source.startswith(_LEADS_ON)


def _corrects(token: Token) -> bool:
    return token.word.part is Part.CORRECTION and token.end - token.start > 1
