"""How Japanese text may be pronounced, by Open JTalk's and Sudachi's dictionaries."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from typing import Any, NamedTuple

from .background_service import BackgroundService
from .status import State, Status
from .synonyms import Thesaurus, Word

LONGEST_WORD = 4  # characters that are looked up together
MAX_READINGS = 8  # of one word
# Digits are left to the caller, which knows whether 2 is に or part of ふたつ.
_PHRASE = re.compile(r"[々〆ぁ-ゖァ-ヺー㐀-鿿]+|[A-Za-zＡ-Ｚａ-ｚ]+")
_KANA = re.compile(r"[ァ-ヺー]+")
_ONLY_KANA = re.compile(r"[ぁ-ゖァ-ヺー]+")
_KANJI = re.compile(r"[々〆㐀-鿿]")


class Reading(NamedTuple):
    """One way to say some characters of a text."""

    start: int
    end: int
    kana: str
    usual: bool  # what a reader would choose in this text
    verb: bool = False


class Readings(BackgroundService):
    """Reads texts, and finds their synonyms, each in a thread of its own."""

    backend = "sudachi"

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "readings")
        # Its first use takes seconds, which a misheard order must not wait for.
        self._thesaurus_thread = ThreadPoolExecutor(1, "synonyms")
        self._thesaurus = cache(Thesaurus)

    async def run(self) -> None:
        """Load the dictionaries."""
        await asyncio.get_running_loop().run_in_executor(self._thread, read, "猫の声")
        self.report(Status(State.READY))

    async def words(self, text: str) -> list[Word]:
        """Return a text's words, each with its other spellings and its synonyms."""
        self.status.require_ready("The dictionary")
        run = asyncio.get_running_loop().run_in_executor
        return await run(self._thesaurus_thread, lambda: self._thesaurus().words(text))

    async def of(self, texts: Sequence[str]) -> list[list[Reading]]:
        """Return each text's readings. A long batch lets other requests in between its texts."""
        self.status.require_ready("The dictionary")
        run = asyncio.get_running_loop().run_in_executor
        return [await run(self._thread, read, text) for text in texts]


def read(text: str) -> list[Reading]:
    """Return the usual readings of a text's words, then every other that its kanji have.

    A recogniser's 弾棒 is no word, and is read たまぼう, though what it heard was だんぼう.
    """
    found: dict[tuple[int, int, str], Reading] = {}
    for phrase in _PHRASE.finditer(text):
        for each in _read_phrase(phrase[0]):
            placed = each._replace(start=phrase.start() + each.start, end=phrase.start() + each.end)
            found.setdefault(placed[:3], placed)
    return list(found.values())


def _read_phrase(phrase: str) -> Iterator[Reading]:
    import pyopenjtalk  # slow to import
    from pyopenjtalk._unihan_readings_map import UNIHAN_READINGS

    for word in _sudachi()[1].tokenize(phrase):
        if _KANA.fullmatch(word.reading_form()) and not word.is_oov():
            verb = word.part_of_speech()[0] == "動詞"
            yield Reading(word.begin(), word.end(), word.reading_form(), True, verb)
    for word in pyopenjtalk.g2p_mapping(phrase, use_vanilla=True):
        # It would add nothing to kana but a claim that any string of them is a word.
        if _KANA.fullmatch(word["read"]) and not _ONLY_KANA.fullmatch(word["surface"]):
            yield Reading(*word["char_span"], word["read"], True)
    for start in (kanji.start() for kanji in _KANJI.finditer(phrase)):
        # The other two lack it where the kanji is no word by itself: the しん of 浸.
        if kana := UNIHAN_READINGS.get(phrase[start]):
            yield Reading(start, start + 1, kana, False)
        for end in range(start + 1, min(start + LONGEST_WORD, len(phrase)) + 1):
            yield from (Reading(start, end, kana, False) for kana in _look_up(phrase[start:end]))


@lru_cache(maxsize=4096)
def _look_up(word: str) -> tuple[str, ...]:
    """Names of people and places come last, and only for one kanji: they can be read anyhow."""
    entries = [
        (entry.part_of_speech()[1] == "固有名詞", entry.reading_form())
        for entry in _sudachi()[0].lookup(word)
    ]
    readings = (
        kana
        for is_name, kana in sorted(entries, key=lambda entry: entry[0])
        if _KANA.fullmatch(kana) and not (is_name and len(word) > 1)
    )
    return tuple(dict.fromkeys(readings))[:MAX_READINGS]


@cache
def _sudachi() -> tuple[Any, Any]:
    from sudachipy import Dictionary

    dictionary = Dictionary()
    return dictionary, dictionary.tokenizer()
