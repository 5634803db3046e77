"""Cuts a sentence into times, the schedule's words, and words of the speaker's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

from ...names.vocabulary import Noun, WordIndex, read_entries
from ...text.folding import Pause, Spelling
from ...time import SaidTime, find_times
from ..conjugation import Verbs
from ..effort import TOKEN, Effort
from ..lexicon import Lexicon
from ..words import ASKS_OUTRIGHT, Mood, Part

ASKING = (*ASKS_OUTRIGHT, Mood.ABILITY)
_INTO_KATAKANA = re.compile("[ぁ-ゖ][ァ-ヴ]ー?")
_PLAIN_FORM = re.compile("[るすう]$")
_OWN_COST, _WORD_COST, _LETTER_COST = 9, 10, 11


class Sort(StrEnum):
    """What a piece is. The first few are the kinds of line in `words.txt`."""

    VERB = auto()
    ITEM = auto()
    ASKS = auto()
    THAT = auto()
    NEXT = auto()
    NTH = auto()
    ONLY = auto()
    INSTEAD = auto()
    SMALL = auto()
    TIME = auto()
    ALL = auto()
    ROOM = auto()
    THING = auto()
    PARTICLE = auto()
    CORRECTION = auto()
    FREE = auto()


_SORTS = {
    **dict.fromkeys((Part.FILLER, Part.ALSO, Part.THEN, Part.HERE), Sort.SMALL),
    **dict.fromkeys((Part.MODE, Part.JOB), Sort.THING),
    Part.PARTICLE: Sort.PARTICLE,
    Part.CORRECTION: Sort.CORRECTION,
    Part.ASK: Sort.ASKS,
    Part.ALL: Sort.ALL,
}


@dataclass(frozen=True, slots=True)
class Piece:
    """Some letters of a sentence."""

    sort: Sort
    start: int
    end: int
    label: str = ""
    mood: Mood | None = None
    time: SaidTime | None = None
    noun: Noun | None = None

    @property
    def asks_for(self) -> bool:
        """Whether it is a verb that asks for something to be done."""
        return self.mood in ASKING


@dataclass(frozen=True, slots=True)
class Cut:
    """A text, and some of its pieces in their order."""

    text: Spelling
    pieces: tuple[Piece, ...]

    def of(self, *sorts: Sort) -> list[Piece]:
        """Return the pieces of these sorts."""
        return [each for each in self.pieces if each.sort in sorts]

    @property
    def times(self) -> list[SaidTime]:
        """The times that it says."""
        return [each.time for each in self.pieces if each.time]

    @property
    def is_asked(self) -> bool:
        """Whether it ends with a question mark."""
        return self.text.pauses[-1] is Pause.QUESTION

    def following(self, piece: Piece) -> str:
        """Return the letters after a piece."""
        return self.text.letters[piece.end :]

    def letters(self, piece: Piece) -> str:
        """Return a piece as it is spelt."""
        return self.text.letters[piece.start : piece.end]

    def written(self, pieces: Sequence[Piece]) -> str:
        """Return the text from the first of some pieces to the last."""
        return self.text.written(pieces[0].start, pieces[-1].end) if pieces else ""

    def only(self, pieces: Sequence[Piece]) -> Cut:
        """Return it with just these pieces."""
        return Cut(self.text, tuple(pieces))


@cache
def own_words() -> tuple[Verbs, WordIndex[tuple[Sort, str]]]:
    """Return what `words.txt` holds. This blocks the first time."""
    lines = read_entries(Path(__file__).with_name("words.txt"))
    others = (line for line in lines if line.kind != Sort.VERB)
    return Verbs(line for line in lines if line.kind == Sort.VERB), WordIndex(
        (word, (Sort(line.kind), "".join(line.labels))) for line in others for word in line.words
    )


def cut(lexicon: Lexicon, text: Spelling, effort: Effort) -> Cut:
    """Return the likeliest pieces of a text, which cover all of it."""
    size = len(text.letters)
    found = [
        [each for each in _pieces_at(lexicon, text, start) if not _straddles(text, each[1])]
        for start in range(size)
    ]
    effort.spend(TOKEN * sum(map(len, found)))
    names = [piece for each in found for _, piece in each if piece.noun]
    pieces: list[Piece] = []
    for time in find_times(text):
        # A device may be called 朝日 or 夜のライト.
        if not any(n.start <= time.start and time.end < n.end for n in names):
            pieces += _between(found, pieces[-1].end if pieces else 0, time.start)
            pieces.append(Piece(Sort.TIME, time.start, time.end, time=time))
    pieces += _between(found, pieces[-1].end if pieces else 0, size)
    return _with_plain_order(Cut(text, tuple(_with_strays_free(text, pieces))))


def _straddles(text: Spelling, piece: Piece) -> bool:
    """Tell whether a small word runs into katakana: the のみ of 「3時のミーティング」."""
    return not piece.noun and bool(_INTO_KATAKANA.fullmatch(text.written(piece.start, piece.end)))


def _with_plain_order(said: Cut) -> Cut:
    """「アラームを設定する」, said to the cat, is an order. 「7時に起こす」 may be a plan."""
    last = said.pieces[-1] if said.pieces else None
    if not (last and last.mood is Mood.STATEMENT and _PLAIN_FORM.search(said.letters(last))):
        return said
    named = said.of(Sort.ITEM) or said.letters(last).startswith("りまいんど")
    if not named or said.is_asked or last.label in ("be", "rise", "make"):
        return said
    return said.only([*said.pieces[:-1], replace(last, mood=Mood.REQUEST)])


def less_ending(text: Spelling, ending: re.Pattern[str]) -> str:
    """Return a text as it was written, up to any such ending."""
    found = ending.search(text.letters)
    return text.written(0, found.start() if found else len(text.letters))


def _pieces_at(lexicon: Lexicon, text: Spelling, start: int) -> Iterator[tuple[int, Piece]]:
    verbs, words = own_words()
    for end, (sort, label) in words.at(text, start):
        if sort is not Sort.THAT or text.letters[end - 1] != "の" or not text.pauses[end]:  # あのー
            yield _OWN_COST, Piece(sort, start, end, label)
    for end, verb in verbs.at(text, start):
        if not text.letters.startswith("はいらな", start):  # 「明日はいらない」
            yield _OWN_COST, Piece(Sort.VERB, start, end, verb.label, verb.mood)
    for token in lexicon.at(text, start):
        word = token.word
        if word.noun:
            sort = Sort.THING if word.noun.tags else Sort.ROOM
            yield _WORD_COST, Piece(sort, start, token.end, noun=word.noun)
        elif word.part in _SORTS:
            # Of one length, a particle is likelier than a filler: the で of 「6時で」.
            cost = _WORD_COST - (word.part is Part.PARTICLE)
            yield cost, Piece(_SORTS[word.part], start, token.end, word.label)


def _between(found: Sequence[Sequence[tuple[int, Piece]]], start: int, end: int) -> list[Piece]:
    costs, first = {end: 0}, {}
    for at in reversed(range(start, end)):
        ways = [(_LETTER_COST, Piece(Sort.FREE, at, at + 1))]
        ways += [each for each in found[at] if each[1].end <= end]
        cost, first[at] = min(ways, key=lambda way: (way[0] + costs[way[1].end], -way[1].end))
        costs[at] = cost + costs[first[at].end]
    pieces = []
    while start < end:
        pieces.append(first[start])
        start = first[start].end
    return pieces


def _with_strays_free(text: Spelling, pieces: Sequence[Piece]) -> Iterator[Piece]:
    """A particle that follows no noun is part of some word: the お of おやつ, or a quoting って."""
    before: Piece | None = None
    for piece in pieces:
        stray = piece.sort is Sort.PARTICLE and (
            before is None
            or (before.sort is Sort.PARTICLE and before.label not in ("link", "to", "at", "from"))
            or (before.sort is Sort.VERB and piece.label == "topic")
        )
        # 「起こしてごめん」 and 「起こしてくれてありがとう」 ask for nothing.
        joined = before and before.sort is Sort.VERB and text.pauses[piece.start] < Pause.COMMA
        stray |= bool(joined) and piece.label in ("joining", "sorry")
        yield (before := replace(piece, sort=Sort.FREE) if stray else piece)
