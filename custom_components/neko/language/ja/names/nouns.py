"""Take the names of one home apart into nouns. No Home Assistant imports."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from ....types.catalog import Area
from ..text.folding import Spelling, spell
from ..text.numbers import numbers_at, readings
from .vocabulary import Noun, WordIndex, label, vocabulary

# A foreign word ends where the script changes: 「Nestハブ」.
_UNKNOWN_WORD = re.compile(r"[a-z]+|[^a-z]+")
_OWNED_ROOM = re.compile(r"(.+?)の?(?:お?部屋|べや|へや)")
_KIND_OF_ROOM = re.compile(r"(.+[^の])(?:間|室|部屋|るむ|すぺす|こな|えりあ)")  # as spelt
_ROOM_ENDINGS = ("の部屋", "部屋", "のお部屋", "のへや", "べや")
_LETTER_NAMES = dict(zip("abcde", ("え", "び", "し", "でい", "い"), strict=True))  # as spelt
_LINK = Noun()


class Nouns:
    """The vocabulary, with its rooms tied to this home's areas."""

    def __init__(self, areas: Sequence[Area]) -> None:
        self.rooms: dict[str, frozenset[str]] = {}  # by the vocabulary's id
        self.clipped: dict[str, Noun] = {}  # said for a room, but no part of a name: さくらの
        self._index: WordIndex[Noun] = WordIndex()
        self._honorifics = [word for entry in vocabulary("honorific") for word in entry.words]
        self._counters = [word for entry in vocabulary("counter") for word in entry.words]
        known = dict(self._places(areas))
        for entry in vocabulary("thing", "holder", "word", "measure"):
            tags = frozenset(entry.labels)
            head = frozenset() if entry.kind == "holder" else tags
            for word in entry.words:
                known.setdefault(word, Noun(word, tags, head))
        for entry in vocabulary("side"):
            for word in entry.words:
                known.setdefault(word, Noun(word, frozenset({f"#{entry.labels[0]}"})))
        self.known = known
        self._stretched = {
            word for entry in vocabulary("thing", "word") for word in entry.stretched
        }
        for word, noun in known.items():
            self._index.add(word, noun)
        for entry in vocabulary("link"):
            for word in entry.words:
                self._index.add(word, _LINK)

    def parts(self, name: str) -> list[Noun]:
        """Split a name into known words, numbers and the words between them."""
        text = spell(name)
        parts: list[Noun] = []
        unknown = ""
        position = 0
        while position < len(text.letters):
            found = self._word_at(text, position)
            if found or text.pauses[position]:
                parts += _coin(unknown)
                unknown = ""
            if found:
                position, noun = found
                parts.append(noun)
            else:
                unknown += text.letters[position]
                position += 1
        return [part for part in parts + _coin(unknown) if part is not _LINK]

    def read(self, name: str) -> Noun:
        """Return what a whole name says."""
        return compound(self.parts(name))

    def short_forms(self, text: Spelling, parts: Sequence[Noun]) -> Iterator[tuple[str, Noun]]:
        """Yield the ends of a name that still say what it is: 花柄|タペストリー, 自動|給餌器."""
        if not parts or parts[-1].letters in self.known or not parts[-1].head:
            return
        size = len(text.letters)
        for start in range(size - len(parts[-1].letters) + 2, size - 2):
            before, first = _script(text, start - 1), _script(text, start)
            tail = text.letters[start:]
            if (before != first or first == "kanji") and tail not in self.known:
                yield tail, parts[-1]

    def _word_at(self, text: Spelling, start: int) -> tuple[int, Noun] | None:
        for end, noun in reversed(list(self._index.at(text, start))):
            word = text.letters[start:end]
            if word in self._stretched and len(text.written(start, end)) == len(word):
                continue  # 追い焚き does not end in キー
            if noun is _LINK or not _inside_word(text, start, end):
                return end, noun
        for end, value in numbers_at(text, start):
            # A spelt-out number is a label only at the end: 「ライト二」, but not 「三郎」.
            last = text.letters[end:] in ("", *self._counters)
            if text.letters[start].isdecimal() or (
                last and start and (end < len(text.letters) or not _inside_word(text, start, end))
            ):
                counters = (c for c in self._counters if text.letters.startswith(c, end))
                return end + max(map(len, counters), default=0), label(int(value))
        return None

    def _places(self, areas: Sequence[Area]) -> Iterator[tuple[str, Noun]]:
        """Yield the words for places. Later ones win, so an area's own name beats a synonym."""
        names = [(spell(name).letters, area.id) for area in areas for name in area.names]
        floors = [(spell(name).letters, area.id) for area in areas for name in area.floor_names]
        for entry in vocabulary("room"):
            room = entry.labels[0]
            same = {area for name, area in names if name in entry.words}
            # 「寝室」 is the 主寝室 in a home that has no other.
            words = tuple(word for word in entry.words if len(word) > 1)
            alike = {area for name, area in names if name.startswith(words) or name.endswith(words)}
            self.rooms[room] = frozenset(same or alike or {f"room:{room}"})
            yield from ((word, Noun(places=self.rooms[room])) for word in entry.words)
        for word, ids in _group(floors).items():
            yield word, Noun(places=ids, wide=True)
        for entry in vocabulary("floor"):
            on_floor = {area for name, area in floors if name in entry.words}
            on_floor |= {area for name, area in names if name.startswith(entry.words)}
            places = frozenset(on_floor or {f"floor:{entry.labels[0]}"})
            yield from ((word, Noun(places=places, wide=True)) for word in entry.words)
        variants = [(variant, area) for name, area in names for variant in self._variants(name)]
        clipped = [(word, area) for name, area in variants for word in _clipped(name)]
        self.clipped = {word: Noun(places=ids) for word, ids in _group(clipped).items()}
        for word, ids in (_group(variants) | _group(names)).items():
            yield word, Noun(places=ids)

    def _variants(self, name: str) -> Iterator[str]:
        yield from spellings(name)
        if owned := _OWNED_ROOM.fullmatch(name):
            owner = owned[1]
            for honorific in self._honorifics:
                owner = owner.removesuffix(honorific) or owner
            for honorific, ending in product(["", *self._honorifics], _ROOM_ENDINGS):
                yield owner + honorific + ending


def compound(parts: Sequence[Noun]) -> Noun:
    """Return what the parts of one name say together."""
    noun = Noun()
    for part in parts:
        # In a name, a second room is a landmark: 「リビング廊下側ライト」.
        noun = joined if (joined := noun + part).places != frozenset() else noun
    return noun


def spellings(letters: str) -> list[str]:
    """Return a name with each reading of its label: らいと2, らいと二, らいとに."""
    if numbered := re.fullmatch(r"(\D+)([0-9])", letters):
        return [numbered[1] + reading for reading in readings(int(numbered[2]))]
    if room := re.fullmatch(r"([1-9][0-9]{1,3})(号室?)", letters):
        return [reading + room[2] for reading in readings(int(room[1]))]
    if (lettered := re.fullmatch(r"(.*[^a-z])([a-e])", letters)) is not None:
        return [letters, lettered[1] + _LETTER_NAMES[lettered[2]]]
    return [letters]


def _clipped(room: str) -> Iterator[str]:
    """Yield what may stand for a room: さくらの, 六畳の, the 店の of お店, the B of 会議室B."""
    if room.endswith("の部屋"):
        yield room.removesuffix("部屋")
    if room.endswith("号室") and len(number := room.removesuffix("号室")) > 2:
        yield from (number, f"{number}号")
    if kind := _KIND_OF_ROOM.fullmatch(room):
        yield f"{kind[1]}の"
    if room.startswith("お") and room[1:] > "ゖ":
        yield f"{room[1:]}の"
    if labelled := re.fullmatch(r"([^a-z0-9]{2,})([a-e1-9])", room):
        stem, mark = labelled.groups()
        yield from (stem, mark + stem, *([mark] if mark.isalpha() else []))


def _coin(letters: str) -> list[Noun]:
    """Make nouns of words that only this home has. A single Latin letter is a label: ライトA."""
    return [
        Noun(word, tags := frozenset({f"'{word}"}), frozenset() if _is_label(word) else tags)
        for word in _UNKNOWN_WORD.findall(letters)
    ]


def _is_label(word: str) -> bool:
    return len(word) == 1 and word.isascii()


def _inside_word(text: Spelling, start: int, end: int) -> bool:
    """Tell whether a match is an accident: the にわ of 「にわとり」, the go of 「Google」."""
    short = len(text.written(start, end)) <= 2
    if text.letters[start].isascii() or (short and _script(text, start) != "kanji"):
        return any(
            0 < edge < len(text.letters)
            and not text.pauses[edge]
            and "の" not in text.letters[edge - 1 : edge + 1]
            and _script(text, edge - 1) == _script(text, edge)
            for edge in (start, end)
        )
    return False


def _script(text: Spelling, position: int) -> str:
    letter = text.letters[position]
    if letter.isascii():
        return "digit" if letter.isdecimal() else "latin"
    if letter > "ゖ":
        return "kanji"
    return "hiragana" if text.written(position, position + 1)[0] <= "ゖ" else "katakana"


def _group(pairs: Sequence[tuple[str, str]]) -> dict[str, frozenset[str]]:
    groups: dict[str, set[str]] = {}
    for word, area in pairs:
        if word:
            groups.setdefault(word, set()).add(area)
    return {word: frozenset(areas) for word, areas in groups.items()}
