"""Cuts an utterance into known words, in the few likeliest ways."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..names.names import Names
from ..names.vocabulary import Noun, WordIndex, WordLine, label, read_entries, vocabulary
from ..text.folding import Pause, Spelling, spell
from ..text.numbers import numbers_at, splits_number
from ..time import find_times
from .conjugation import Verbs
from .effort import PATH, TOKEN, Effort
from .words import Mood, Part, Token, Word

MAX_READINGS = 16
_MAX_LABEL = 9
_MAX_SIGNS = 3
# The cheapest reading has the fewest words. On a tie, a name in this home beats a word of the
# grammar, which beats any other noun: 暖房 is a mode, unless a plug is called 暖房.
_READERS_COST, _OWN_NAME_COST, _WORD_COST, _NOUN_COST = 8, 9, 10, 11
_UNKNOWN_LETTER_COST = 11
_NEEDS_NOUN = frozenset({Part.PARTICLE, Part.SUFFIX, Part.EXCEPT})
_NOT_NOUNS = frozenset(
    {Part.VERB, Part.PARTICLE, Part.ASK, Part.CORRECTION, Part.ALSO, Part.THEN, Part.FILLER}
)
_EASILY_FOUND = ("need", "fall", "be")
_EXTREMES = ("最高", "最低", "最大", "最小")
_PRAISES = re.compile("で(?:いい|ええ|よか)(?:です|わ|よ)?(?:ね|な|のう)")  # 「静かでいいね」
_KATAKANA = re.compile("[ァ-ヶ]")

type Tokens = tuple[Token, ...]


def grammar() -> tuple[WordLine, ...]:
    """Return the lines of `lexicon.txt`. This blocks the first time."""
    return read_entries(Path(__file__).with_suffix(".txt"))


def _lines(kind: str) -> list[WordLine]:
    return [entry for entry in grammar() if entry.kind == kind]


class _CommonWords:
    """The words of the language, which are the same in every home."""

    def __init__(self) -> None:
        def index(kind: str) -> WordIndex[str]:
            return WordIndex((word, line.labels[0]) for line in _lines(kind) for word in line.words)

        find_times(spell("今日"))  # reads its words, which a turn must not wait for
        self.phrases = index("phrase")
        self.markers = index("marker")
        self.verbs = Verbs(_lines("verb"))
        self.units = WordIndex(
            (word, unit.labels) for unit in _lines("unit") for word in unit.words
        )
        self.words: WordIndex[Word] = WordIndex()
        self.stretched: dict[str, set[Word]] = {}
        for entry in grammar():
            if entry.kind in Part and entry.kind != Part.VERB:
                meaning = word_of(entry)
                for word in entry.words:
                    self.words.add(word, meaning)
                for word in entry.stretched:
                    self.stretched.setdefault(word, set()).add(meaning)
        for entry in vocabulary("measure"):
            for word in entry.words:
                self.words.add(word, Word(Part.ATTRIBUTE, entry.labels[0]))


_common_words = cache(_CommonWords)


class Lexicon:
    """The words of the language and of one home."""

    def __init__(self, names: Names, own_name: str) -> None:
        common = _common_words()
        self.own_name = own_name
        self.phrases, self.markers = common.phrases, common.markers
        self._verbs, self._units, self._stretched = common.verbs, common.units, common.stretched
        self._minus = _lines("minus")[0].words
        self._words = common.words.copy()
        names_of_the_cat = {spell(each).letters for each in (*own_name.splitlines(), "ねこ", "猫")}
        self._calls = {
            name + honorific
            for name in filter(None, names_of_the_cat)
            for honorific in ("", *_lines("honorific")[0].words)
        }
        for call in self._calls:
            self._words.add(call, Word(Part.FILLER))
        self._own_names = {*names.device_letters.values(), *names.room_letters.values()}
        # A sensor that is named for its 最高 or 平均 can answer, so it comes before declining.
        summaries = [line for line in _lines("still") if line.labels == ("summary",)]
        self._own_names.update(_EXTREMES, *(line.words for line in summaries))
        self._outdoors = Noun(places=names.room("outside"))
        self._add_nouns(names)

    def _add_nouns(self, names: Names) -> None:
        measures = {entry.labels[0] for entry in vocabulary("measure")}
        for word, noun in dict.fromkeys(names.words()):
            # 温度 is an attribute even where a sensor has that name, and a stray kana is no word.
            if word and not (noun.tags and noun.tags <= measures) and not _is_one_kana(word):
                self._words.add(word, meaning := Word(Part.NOUN, noun=noun))
                if noun.places and not noun.tags and word[0] > "ゖ":  # お台所
                    self._words.add(f"お{word}", meaning)

    def at(self, text: Spelling, start: int) -> Tokens:
        """Return every word that starts here."""
        return text.once(self._at, start)

    def _at(self, text: Spelling, start: int) -> Tokens:
        found = []
        for source in (self._words.at, self._verbs.at, self._amounts):
            for end, word in source(text, start):
                doubtful = word in self._stretched.get(text.letters[start:end], ())
                if not (doubtful and len(text.written(start, end)) == end - start):
                    found.append(Token(word, start, end, text.pauses[end]))
        return tuple(found)

    def is_own_name(self, letters: str) -> bool:
        """Tell whether a filler is the cat's name."""
        return letters in self._calls

    def is_outdoors(self, token: Token) -> bool:
        """Tell whether a word is 外, or the like."""
        return token.word.noun == self._outdoors

    def readings(
        self,
        text: Spelling,
        start: int = 0,
        effort: Effort | None = None,
        own: Sequence[Token] = (),
    ) -> list[Tokens]:
        """Return the ways to read all the rest of a text, likeliest first.

        A reader's `own` words beat any others of their length.
        """
        paths: dict[int, list[tuple[int, Tokens]]] = {start: [(0, ())]}

        def best(position: int) -> list[tuple[int, Tokens]]:
            return sorted(paths.get(position, ()), key=lambda path: path[0])[:MAX_READINGS]

        for position in range(start, len(text.letters)):
            if not (arrived := best(position)):
                continue
            for token in (*(e for e in own if e.start == position), *self.at(text, position)):
                if effort:
                    effort.spend(TOKEN + PATH * len(arrived))
                if _is_stray(text, token):
                    continue
                price = self._cost(text, token)
                paths.setdefault(token.end, []).extend(
                    (cost + price, (*path, token))
                    for cost, path in arrived
                    if _may_follow(path, token)
                )
        return [path for _, path in best(len(text.letters)) if path]

    def skim(self, text: Spelling, start: int, end: int) -> Tokens:
        """Return the known words of the likeliest reading, passing over what is unknown."""
        return text.once(self._skim, start, end)

    def _skim(self, text: Spelling, start: int, end: int) -> Tokens:
        costs = {end: 0}  # of the rest
        first: dict[int, Token] = {}
        for position in reversed(range(start, end)):
            costs[position] = costs[position + 1] + _UNKNOWN_LETTER_COST
            for token in sorted(self.at(text, position), key=lambda token: -token.end):
                # 出かけ must win over the かけてくる that starts inside it.
                price = -_UNKNOWN_LETTER_COST * 3 if token.word.part is Part.PLAIN else _WORD_COST
                if token.end <= end and costs[token.end] + price < costs[position]:
                    costs[position], first[position] = costs[token.end] + price, token
        known: list[Token] = []
        for token in reversed(first.values()):
            if not known or token.start >= known[-1].end:
                known.append(token)
        return tuple(known)

    def _cost(self, text: Spelling, token: Token) -> int:
        if token.word.part is Part.OWN:
            return _READERS_COST
        if token.word.part is not Part.NOUN:
            return _WORD_COST
        own = text.letters[token.start : token.end] in self._own_names
        return _OWN_NAME_COST if own else _NOUN_COST

    def _amounts(self, text: Spelling, start: int, signs: int = 0) -> Iterator[tuple[int, Word]]:
        for minus in self._minus if signs < _MAX_SIGNS else ():
            if text.letters.startswith(minus, start) and start + len(minus) < len(text.letters):
                for end, word in self._amounts(text, start + len(minus), signs + 1):
                    if word.part is Part.AMOUNT and word.label in ("", "degree", "percent"):
                        yield end, replace(word, value=-word.value)
        for end, number in numbers_at(text, start):
            if splits_number(text, end):
                continue
            as_label = Word(Part.NOUN, noun=label(int(number)))
            for stop, (unit, factor, *extra) in self._units.at(text, end):
                value = number * float(factor) + sum(map(float, extra))
                yield stop, as_label if unit == "label" else Word(Part.AMOUNT, unit, value)
            # 「にじゅうにして」 is 20: a bare 22 would need a particle of its own.
            if text.letters[end - 1] == "に" and text.letters[end : end + 1] not in "にでま":
                continue
            # Without a counter, に and ご are far likelier to be something else.
            if not 0 < number <= _MAX_LABEL or not "ぁ" <= text.letters[start] <= "ゖ":
                yield end, Word(Part.AMOUNT, value=number)
                if number in range(_MAX_LABEL + 1):
                    yield end, as_label


def word_of(entry: WordLine) -> Word:
    """Return what the words on a line of `lexicon.txt` mean."""
    part = Part(entry.kind)
    if part in (Part.AMOUNT, Part.DAY) or entry.labels[:1] == ("both",):
        return Word(part, entry.labels[0], float(entry.labels[-1]))
    return Word(part, " ".join(entry.labels))


def _is_one_kana(word: str) -> bool:
    return len(word) == 1 and "ぁ" <= word <= "ゖ"


def _is_stray(text: Spelling, token: Token) -> bool:
    """Tell whether one letter is only part of a word: さくら is not さ and クーラー."""
    if token.word.label == "level" and token.word.part is Part.AMOUNT:
        # The 中 of 「寝室中のカーテン」 is not half way.
        return token.end - token.start == 1 and text.letters.startswith("の", token.end)
    if token.word.part is Part.PARTICLE and token.word.label == "at":
        return bool(_PRAISES.match(text.letters, token.start))
    if token.word.part is Part.WH or token.word.label in _EASILY_FOUND:
        # インドの is not いん and どの, in a text that has both kinds of kana.
        return bool(_KATAKANA.match(text.written(token.start, token.end))) and any(
            map(_is_one_kana, text.source)
        )
    if token.word.part not in (Part.FILLER, Part.CORRECTION) or token.end - token.start > 1:
        return False
    said = text.written(token.start, token.end + 1) if token.end < len(text.letters) else ""
    return len(said) == 2 and all(map(_is_one_kana, said))


def _may_follow(path: Tokens, token: Token) -> bool:
    """Keep particles off verbs: 「消してって」 is a quotation, and 「消しても」 a condition."""
    # These join a verb unless a pause parts them: 「つけてありがとう」, 「暗いなら」.
    joins = token.word.label in ("joining", "sorry") or token.word.part is Part.THEN
    if joins and path and path[-1].word.part is Part.VERB:
        return path[-1].pause >= Pause.COMMA
    if path and path[-1].word.label == "mine":  # nobody knows which 「私の部屋」 is
        return token.word.part is Part.NOUN or token.word.label == "home"
    if token.word.label == "rival":
        return not path
    if token.word.label == "opening":  # 「テレビ消して、でカーテン閉めて」
        return not path or path[-1].pause >= Pause.COMMA
    if token.word.label == "trailing":  # 「すんませんけど」
        return bool(path) and (path[-1].word.part is Part.FILLER or path[-1].word.label == "sorry")
    if token.word.label == "after":  # by itself, したら is "well then"
        return bool(path) and path[-1].word.part is not Part.VERB
    if token.word.label == "secured":
        return any(each.word.label == "secure" for each in path)
    if token.word.part is Part.ASK:
        return bool(path) and path[-1].word.part is not Part.VERB
    if token.word.label == "final":  # 「寝室もな」
        return bool(path) and path[-1].word.part in (Part.PARTICLE, Part.WH, Part.ASK, Part.ACT)
    return token.word.part not in _NEEDS_NOUN or (bool(path) and _may_mark(path[-1].word, token))


def _may_mark(before: Word, token: Token) -> bool:
    """Tell whether a particle or a suffix may follow a word."""
    # 「ついてるのは」 and 「寝室のを」: の makes a noun.
    if before.part is Part.VERB:
        return before.mood is Mood.QUESTION and token.word.part is Part.PARTICLE
    if before.part is Part.PARTICLE:
        too = (before.label, token.word.label) == ("also", "copula")  # 「こたつもだよ」
        return too or (before.label == "link" and token.word.label != "link")
    return before.part not in _NOT_NOUNS
