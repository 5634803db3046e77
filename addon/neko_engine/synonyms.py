"""Other ways to write and say a text's words, by Sudachi's dictionary. All of it blocks."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

MAX_WORDS = 32
MAX_SYNONYMS = 48  # of one word
MAX_SPELLINGS = 400  # a given name can have hundreds
LONGEST_READING = 10
_CONTENT = ("名詞", "動詞", "形容詞", "形状詞")
_INFLECTED = ("動詞", "形容詞")
_KANJI = re.compile("[一-鿿]")
# Sudachi cuts a noun in kana to pieces (そう|じき), so it is found by what stands around it.
_KANA_RUN = re.compile("[ぁ-ゖー]{2,}|[ァ-ヺー]{2,}")
_BEFORE_NOUN = "のはがをにでともおご"
_AFTER_NOUN = re.compile("[のはがをにでともへだや]|って|ちゃん|くん|さん|どこ|いつ|なに|なん|$")
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


class Word(NamedTuple):
    """A word of a text. A verb or an adjective is given by its stem, which every form has."""

    written: str
    spellings: list[str]  # its normal form, its reading, and the nouns that are read so
    synonyms: list[str]


class Thesaurus:
    """Sudachi leads from a word to its reading and its synonym groups, and this leads back."""

    def __init__(self) -> None:
        """Read the whole dictionary. Use it only from the thread that made it."""
        from sudachipy import Dictionary

        dictionary = Dictionary()
        self._tokenizer = dictionary.tokenizer()
        # A table holds them in 9 MB, far less than Python's strings would take.
        self._db = sqlite3.connect(":memory:")
        self._db.execute("CREATE TABLE words (key, word, PRIMARY KEY (key, word)) WITHOUT ROWID")
        with self._db:
            self._db.executemany("INSERT OR IGNORE INTO words VALUES (?, ?)", _rows(dictionary))

    def words(self, text: str) -> list[Word]:
        """Return the words that carry a text's meaning, and the parts of its compounds."""
        found: dict[str, Word] = {}
        for whole in self._tokenizer.tokenize(text):
            for each in (whole, *whole.split("A")):
                kind, detail, *_ = each.part_of_speech()
                if kind in _CONTENT and detail not in ("数詞", "非自立可能") and not each.is_oov():
                    word = self._word(each)
                    found.setdefault(word.written, word)
        for kana in _nouns_in_kana(text):
            word = found.get(kana) or Word(kana, [], [])
            spellings = [*word.spellings, *self._under(kana.translate(_KATAKANA))]
            found[kana] = word._replace(spellings=_others(spellings)[:MAX_SPELLINGS])
        return [word for word in found.values() if word.spellings or word.synonyms][:MAX_WORDS]

    def _word(self, morpheme: Any) -> Word:
        written = _stem(morpheme, morpheme.dictionary_form())
        spellings = [_stem(morpheme, morpheme.normalized_form())]
        if morpheme.part_of_speech()[0] not in _INFLECTED:
            spellings.append(morpheme.reading_form())
        synonyms = (word for group in morpheme.synonym_group_ids() for word in self._under(group))
        return Word(
            written,
            _others(spellings, written),
            _others(synonyms, written, *spellings)[:MAX_SYNONYMS],
        )

    def _under(self, key: int | str) -> list[str]:
        rows = self._db.execute("SELECT word FROM words WHERE key = ? ORDER BY length(word)", [key])
        return [word for (word,) in rows]


def _rows(dictionary: Any) -> Iterator[tuple[int | str, str]]:
    """Yield each word under its synonym groups, and nouns and given names under their readings."""
    is_noun = dictionary.pos_matcher([("名詞", "普通名詞"), ("名詞", "固有名詞", "人名", "名")])
    for entry in dictionary.entries():
        for group in entry.synonym_group_ids():
            yield group, _stem(entry, entry.dictionary_form())
        if is_noun(entry) and len(reading := entry.reading_form()) <= LONGEST_READING:
            is_name = entry.part_of_speech()[1] == "固有名詞"
            if _KANJI.search(word := entry.surface() if is_name else entry.normalized_form()):
                yield reading, word


def _nouns_in_kana(text: str) -> Iterator[str]:
    for run in _KANA_RUN.findall(text):
        for start in range(len(run)):
            if not start or run[start - 1] in _BEFORE_NOUN:
                for end in range(start + 2, min(start + LONGEST_READING, len(run)) + 1):
                    if _AFTER_NOUN.match(run, end):
                        yield run[start:end]


def _stem(morpheme: Any, form: str) -> str:
    return form[:-1] if morpheme.part_of_speech()[0] in _INFLECTED else form


def _others(words: Iterable[str], *known: str) -> list[str]:
    return [word for word in dict.fromkeys(words) if word and word not in known]
