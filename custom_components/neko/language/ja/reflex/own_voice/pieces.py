"""Cuts a sentence into the few words that are said of the cat's voice, if it has no others."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from ...names.vocabulary import WordIndex, WordLine, read_entries
from ...text.folding import Pause, Spelling
from ...text.numbers import numbers_at
from ...time import SaidTime, find_times
from ..conjugation import Verbs
from ..lexicon import Lexicon
from ..readers import Sentence
from ..words import Mood, Part

MAX_LETTERS = 48
_COUNTER = re.compile("(?P<percent>%|ぱせんと)|(?P<times>倍速?|ばいそく)|つ|段階|段|")
# After a predicate, and not as in 「明日から」.
_REASON = re.compile(
    ".+?(?:(?<!ら)[るたいだなすくうむぐぶつんやゃ](?:から|ので|んで|さかい|けん)|もんで)"
)
_NOUN = re.compile("[^ぁ-ゖ]+|なし|おふ|おん")
_SOUND = re.compile("お?(?:声|こえ)|音|おと|ぼりゅむ")


@dataclass(frozen=True, slots=True)
class VoicePiece:
    """One word. A filler has no labels."""

    labels: tuple[str, ...] = ()
    mood: Mood | None = None  # of a verb
    number: float | None = None
    time: SaidTime | None = None


@dataclass(frozen=True, slots=True)
class VoiceWords:
    """All the words of a sentence."""

    letters: str
    pieces: tuple[VoicePiece, ...]
    reason: str = ""  # the letters of an unread one that came first: 「電話するから」

    @property
    def labels(self) -> set[str]:
        """Return what they mean. `name` is the cat's, and is left out."""
        return {label for each in self.pieces for label in each.labels} - {"small", "to", "name"}

    @property
    def named(self) -> bool:
        """Whether one is the cat's name."""
        return any("name" in each.labels for each in self.pieces)

    @property
    def sets_a_number(self) -> bool:
        """Whether it says 「3に下げて」, and not 「3下げて」."""
        return any(
            one.number is not None and after.labels in (("small", "to"), ("till",))
            for one, after in pairwise(self.pieces)
        )

    def verbs(self, *moods: Mood) -> set[str]:
        """Return the verbs in these moods."""
        return {each.labels[0] for each in self.pieces if each.mood in moods}


@cache
def voice_words() -> tuple[Verbs, WordIndex[WordLine]]:
    """Return the verbs and the other words. This blocks the first time."""
    lines = read_entries(Path(__file__).with_name("words.txt"))
    words = ((word, line) for line in lines if line.kind != "verb" for word in line.words)
    return Verbs(line for line in lines if line.kind == "verb"), WordIndex(words)


def words_of(sentence: Sentence) -> VoiceWords | None:
    """Return its words, after any reason."""
    text = sentence.text
    return text.once(_cut, sentence.lexicon) if len(text.letters) <= MAX_LETTERS else None


def _cut(text: Spelling, lexicon: Lexicon) -> VoiceWords | None:
    if pieces := _fewest(text, lexicon, 0):
        return VoiceWords(text.letters, pieces)
    reason = _REASON.match(text.letters)
    if reason and (pieces := _fewest(text, lexicon, reason.end())):
        return VoiceWords(text.letters, pieces, reason[0])
    return None


def _fewest(text: Spelling, lexicon: Lexicon, start: int) -> tuple[VoicePiece, ...] | None:
    best: dict[int, tuple[VoicePiece, ...]] = {start: ()}
    for position in range(start, len(text.letters)):
        if position in best:
            for end, piece in _at(text, lexicon, position):
                if end not in best or len(best[end]) > len(best[position]) + 1:
                    best[end] = (*best[position], piece)
    return best.get(len(text.letters))


def _may_end_at(text: Spelling, end: int, kind: str) -> bool:
    if kind == "final":
        return end == len(text.letters) or bool(text.pauses[end])
    return kind == "word" or bool(_SOUND.match(text.letters, end))


def _asks_if(text: Spelling, start: int, end: int) -> bool:
    """「マイクはオフ？」 is no order."""
    return text.pauses[end] is Pause.QUESTION and bool(_NOUN.fullmatch(text.written(start, end)))


def _at(text: Spelling, lexicon: Lexicon, start: int) -> Iterator[tuple[int, VoicePiece]]:
    """Yield each word that starts here. Of two that are as long, the first counts."""
    verbs, words = voice_words()
    found = [
        (end, VoicePiece((e.label,), Mood.QUESTION if _asks_if(text, start, end) else e.mood))
        for end, e in verbs.at(text, start)
    ]
    own = [
        (end, VoicePiece(line.labels))
        for end, line in words.at(text, start)
        if _may_end_at(text, end, line.kind)
    ]
    # 大きい and 話す describe a noun that follows, and are verbs at the end.
    yield from (each for each in own if each[0] < len(text.letters) and not text.pauses[each[0]])
    yield from found
    yield from own
    for said in find_times(text):
        if said.start == start:
            yield said.end, VoicePiece(("time",), time=said)
    for end, number in numbers_at(text, start):
        counter = _COUNTER.match(text.letters, end)
        # In kana, に and ご are found in any sentence.
        if counter and (end - start > 1 or not "ぁ" <= text.letters[start] <= "ゖ"):
            labels = ("number", *filter(None, [counter.lastgroup]))
            yield counter.end(), VoicePiece(labels, number=number)
    for token in lexicon.at(text, start):
        if token.word.part in (Part.FILLER, Part.CORRECTION, Part.THEN):
            if not lexicon.is_own_name(text.letters[start : token.end]):
                yield token.end, VoicePiece()
                continue
            yield token.end, VoicePiece(("name",))
            if text.letters.startswith("の", token.end):
                yield token.end + 1, VoicePiece(("own",))
