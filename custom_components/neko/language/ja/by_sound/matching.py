"""Finds the words that parts of a text sound like."""

import math
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..reflex.asides import AsideRole, asides
from ..reflex.lexicon import Lexicon
from ..reflex.words import Part, Word
from ..text.folding import spell
from ..text.morae import omission
from .candidates import ABSENT_COST, UNCOMMON_COST, Candidate, Role, role_of, sense
from .pronunciations import Branch, Pronunciations
from .sounds import HOMOPHONE, Sounds

WORD_COST = 0.45  # so that one long word beats several short ones
UNKNOWN_COST = 1.0  # of a character that is part of no word; a kanji counts double
_FREE_WORDS_COST = 1.3
_LISTS = ("リスト", "メモ")
_ACROSS_PAUSE_COST = 0.3
_SLIGHT = 0.6  # the cost of omitting a vowel or ん
_BEAM = 1.0  # behind the best whole words so far
_EVERYDAY_LETTERS = "をのにとではがも"  # any other one-letter word is likelier a piece of a word
# Heard in a verb, these make it a negation or a report: つけないで, 消さんで, つけず, 消した.
_TELLING = frozenset({"na", "N", "zu", "ta", "da"})
_NO_WORD = Word(Part.PLAIN)


class Match(NamedTuple):
    """A word between two nodes of the text's sounds."""

    start: int
    end: int
    text: str
    role: Role
    cost: float  # its distance, and how unlikely it is
    word: Word = _NO_WORD
    distance: float = 0
    morae: int = 0  # none for what stays as it was written
    rarity: float = 0


# The cost so far in all, the distance, the start, and whether the word may end here.
type _Partial = dict[Branch, tuple[float, float, int, bool]]


def matches(lexicon: Lexicon, words: Pronunciations, sounds: Sounds) -> list[list[Match]]:
    """Return the words that start at each node, as written and by sound."""
    found: list[dict[Hashable, Match]] = [{} for _ in sounds.steps]
    for match in _as_written(lexicon, words, sounds.text):
        found[match.start].setdefault((match.end, match.role, sense(match.word)), match)
    reached = [0.0, *[math.inf] * (len(found) - 1)]  # the cost of the best words up to a node
    trees: dict[Branch, list[_Partial]] = {
        root: [{} for _ in found] for root in (words.others, words.verbs)
    }
    for node in sounds.order:
        for partials in trees.values():
            for match in _ended(sounds, partials[node], node):
                known = found[match.start].setdefault((node, match.role, sense(match.word)), match)
                if known.morae and match.cost < known.cost:
                    found[match.start][node, match.role, sense(match.word)] = match
                reached[node] = min(reached[node], reached[match.start] + match.cost)
        for match in found[node].values():
            reached[match.end] = min(reached[match.end], reached[node] + match.cost)
        for root, partials in trees.items():
            if reached[node] < math.inf:
                partials[node][root] = (reached[node], 0.0, node, False)
            _advance(sounds, node, partials, reached[node] + _BEAM, is_verb=root is words.verbs)
    return [list(starting.values()) for starting in found]


def spotted(root: Branch, sounds: Sounds) -> Iterator[Match]:
    """Yield a tree's words wherever they are heard, whatever stands around them."""
    partials: list[_Partial] = [{} for _ in sounds.steps]
    for node in sounds.order:
        yield from _ended(sounds, partials[node], node)
        if node < len(sounds.text):
            partials[node][root] = (0.0, 0.0, node, False)
        _advance(sounds, node, partials, math.inf, is_verb=False)


def _as_written(lexicon: Lexicon, words: Pronunciations, text: str) -> Iterator[Match]:
    spelling = spell(text)
    for position, (start, end) in enumerate(spelling.spans):
        seen = set()
        for token in lexicon.at(spelling, position):
            word, stop = token.word, spelling.spans[token.end - 1][1]
            if word.part is not Part.PLAIN and (stop, role := role_of(word)) not in seen:
                seen.add((stop, role))
                stray = stop - start == 1 and "ぁ" <= text[start] <= "ー"
                rare = (
                    text[start] not in _EVERYDAY_LETTERS
                    if stray
                    else spelling.letters[position : token.end] in words.rare
                )
                absent = word.noun and not words.names.may_have(word.noun)
                rarity = UNCOMMON_COST * rare + ABSENT_COST * bool(absent)
                written = text[start:stop]
                yield Match(start, stop, written, role, WORD_COST + rarity, word, rarity=rarity)
        cost = UNKNOWN_COST * (2 if text[start] > "ー" else 1)
        yield Match(start, end, text[start:end], Role.UNKNOWN, cost)
    # A reason, and the items for a list, may be any words at all.
    reasons = (each for each in asides(lexicon, spelling) if each.role is AsideRole.REASON)
    ends = {spelling.spans[each.end - 1][1] for each in reasons}
    if any(name in text for name in _LISTS):
        ends |= {text.find("を")} - {-1, 0}
    yield from (Match(0, end, text[:end], Role.UNKNOWN, _FREE_WORDS_COST) for end in ends)
    covered = {index for start, end in spelling.spans for index in range(start, end)}
    for index in set(range(len(text))) - covered:
        yield Match(index, index + 1, text[index], Role.PAUSE, 0)


def _ended(sounds: Sounds, partial: _Partial, node: int) -> Iterator[Match]:
    for branch, (_, distance, start, may_end) in partial.items():
        for each, limit in branch.words if may_end else ():
            if distance <= limit and _keeps_digits(sounds.written(start, node), each, distance):
                cost = WORD_COST + each.rarity + distance
                found = (each.text, each.role, cost, each.word, distance, branch.depth, each.rarity)
                yield Match(start, node, *found)


def _keeps_digits(written: str, word: Candidate, distance: float) -> bool:
    """Tell whether no digit is lost, other than to a name that says it: 6畳 is the 六畳."""
    lost = any(letter.isdecimal() and letter not in word.text for letter in written)
    return not lost or (word.own and distance <= HOMOPHONE)


def _advance(
    sounds: Sounds, node: int, partials: list[_Partial], dearest: float, *, is_verb: bool
) -> None:
    """Carry each unfinished word over each mora that may come next. This is the hot loop."""
    alive = [each for each in partials[node].items() if each[1][0] <= dearest]
    for to, mora, price in sounds.steps[node]:
        onward = partials[to]
        firm = is_verb and mora in _TELLING
        extra = math.inf if firm else omission(mora) if mora else _ACROSS_PAUSE_COST
        slight = extra <= _SLIGHT
        for branch, (total, distance, start, _) in alive:
            total, distance = total + price, distance + price
            ways = branch.ways(mora) if mora else []
            if firm and branch.depth:
                ways = [way for way in ways if not way[1]]
            # Heard, and not said. At a word's edge, that would swallow the 外 of 「寝室外の」.
            if distance + extra <= branch.limit and (slight or branch.children):
                ways = [(math.inf, extra, branch), *ways]
            for allowed, cost, child in ways:
                if distance > allowed:
                    break
                if (known := onward.get(child)) is None or total + cost < known[0]:
                    onward[child] = (
                        total + cost,
                        distance + cost,
                        start,
                        slight or child is not branch,
                    )
