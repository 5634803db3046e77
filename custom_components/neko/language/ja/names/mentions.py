"""Whether words that the grammar cannot read name a device. No Home Assistant imports."""

import re
from collections.abc import Iterator

from ....types.catalog import Area, Device
from ..text.folding import Spelling, spell
from ..text.patterns import any_of
from .names import Names
from .vocabulary import vocabulary

# 「ストーブじゃなくて」 names what is not to be used.
_SET_ASIDE = re.compile(
    "[はもを]?"
    + any_of("じゃなく ではなく でなく 以外 なしで 使わ いらな いらん 要らな だめ 嫌 抜きで")
)
_SET_ASIDE_IN_ENGLISH = re.compile(r"\b(?:not|no|without|except|instead of|but)(?: the| my)? $")
_LATIN_WORD = re.compile("[A-Za-z]{3,}")
_RUNS_ON = re.compile("[A-Za-z]{2}|[ァ-ヶー][ァ-ヶ]")


def names_device(names: Names, text: str, device: Device, here: Area | None) -> bool:
    """Tell whether a text has a word that, in the room it names or is said in, means just this."""
    said = spell(text)
    rooms: list[Area | None] = [*_rooms_named(names, said)] or [here]
    return any(
        names.find(word, room, among=(device.kind,)) == (device,)
        for word in _words_for(names, device)
        if _has(said, word)
        for room in rooms
    )


def _words_for(names: Names, device: Device) -> set[str]:
    sorts = names.sorts(device)
    common = (line.written for line in vocabulary("thing") if sorts.issuperset(line.labels))
    # "The heater" is the Space heater.
    last = (word for name in device.names for word in _LATIN_WORD.findall(name)[-1:])
    own = (*device.names, *device.nicknames, *map(names.without_place, device.names), *last)
    return {*own, *(word for words in common for word in words)}


def _rooms_named(names: Names, said: Spelling) -> Iterator[Area]:
    common = (word for line in vocabulary("room") for word in line.written if len(word) > 1)
    for word in (*names.room_letters, *common):
        if _has(said, word) and (area := names.area(word)):
            yield area


def _has(said: Spelling, word: str) -> bool:
    """The レンジ of オレンジ is no word, nor is the 門 of 専門."""
    letters = spell(word).letters
    for found in re.finditer(re.escape(letters), said.letters) if letters else ():
        start, end = found.span()
        before, written = said.written(0, start), said.written(start, end)
        joined = start and not said.pauses[start]
        if len(letters) == 1 and joined and said.letters[start - 1] > "ゖ":
            continue
        if joined and _RUNS_ON.fullmatch(before[-1:] + written[:1]):
            continue
        if not (
            _SET_ASIDE.match(said.letters, end)
            or _SET_ASIDE_IN_ENGLISH.search(f"{before.lower().rstrip()} ")
        ):
            return True
    return False
