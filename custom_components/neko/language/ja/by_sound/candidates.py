"""The words that a sound may be taken for, and how likely each is to be said."""

import unicodedata
from collections.abc import Container, Hashable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cache, lru_cache
from itertools import combinations

from ..names.names import Names
from ..names.vocabulary import WordLine, vocabulary
from ..reflex.conjugation import conjugate, endings
from ..reflex.lexicon import grammar, word_of
from ..reflex.words import Mood, Part, Word
from ..text.folding import spell
from ..text.morae import is_kana
from ..text.numbers import in_kana
from .reader_words import order_words, question_words, unit_words

MAX_WORD_LENGTH = 30
ABSENT_COST = 0.6  # of a room or a thing that this home lacks
UNCOMMON_COST = 0.3
# A line's words are in order of likelihood, and the later ones count only if heard exactly.
_COMMON = 7
_RANK_COST = 0.03
_LARGEST_NUMBER = 100


class Role(IntEnum):
    """What a word may stand next to, and what a guess at it risks."""

    NAME = auto()  # of a room, a device, a mode or what is measured
    WORD = auto()
    SMALL = auto()  # says nothing by itself, as a filler does
    PARTICLE = auto()
    VERB = auto()
    ENDING = auto()
    NUMBER = auto()
    UNIT = auto()
    PAUSE = auto()
    UNKNOWN = auto()


SAYING = (Role.NAME, Role.WORD, Role.VERB, Role.NUMBER, Role.UNIT)
_ROLES = {
    **dict.fromkeys((Part.NOUN, Part.MODE, Part.JOB, Part.ATTRIBUTE, Part.TOPIC), Role.NAME),
    **dict.fromkeys((Part.FILLER, Part.ALSO, Part.THEN, Part.CORRECTION, Part.ASK), Role.SMALL),
    **dict.fromkeys((Part.PARTICLE, Part.SUFFIX), Role.PARTICLE),
    Part.VERB: Role.VERB,
}
_GUESSED = (
    *(Part.MODE, Part.JOB, Part.ATTRIBUTE, Part.TOPIC, Part.ACT, Part.COLOR, Part.AMOUNT),
    *(Part.DEGREE, Part.ALL, Part.HERE, Part.WH, Part.EXCEPT, Part.ALSO, Part.CORRECTION),
)
# A guess at these would put a request off.
_HOMOPHONES_ONLY = (Part.DAY, Part.WHEN)
# What most requests are made of. The grammar's other verbs, colours and so on are uncommon.
_EVERYDAY = frozenset(
    spell(word).letters
    for word in (
        *("つける", "付ける", "消す", "切る", "入れる", "止める", "開ける", "閉める", "上げる"),
        *("下げる", "かける", "する", "教える", "お願い", "つく", "動かす", "回す", "戻す"),
        *("オン", "オフ", "明るく", "暗く", "強く", "弱く", "大きく", "小さく", "全部", "半分"),
        *("少し", "もう少し", "ちょっと", "もうちょっと", "もっと", "この部屋", "何度", "いくつ"),
        *("どれくらい", "どのくらい", "何パーセント", "何分", "度", "%", "パーセント", "分"),
        *("電気", "照明", "ライト", "暖房", "冷房", "クーラー", "除湿", "温度", "湿度", "室温"),
        *("設定温度", "音量", "明るさ", "風量", "電源", "タイマー", "何時", "天気", "以外", "掃除"),
        *("つけっぱなし", "やっぱり", "じゃなくて", "ついでに"),
    )
)
_PARTICLES = {"を": "object", "は": "object", "の": "link", "に": "to", "と": "and", "で": "at"}
_UNSWAYED = ("feel", "level", "fall", "keep")  # verbs that ask for nothing
# What is no request is here too, so that 決した is heard as 消した and never as 消して.
_VERB_FORMS: dict[str, dict[str, Mood]] = {
    "root": {
        **dict.fromkeys(("て", "といて", "ちゃって"), Mood.REQUEST),
        **dict.fromkeys(("てる", "てある"), Mood.QUESTION),
        "た": Mood.STATEMENT,
    },
    "negative": {"ないで": Mood.PROHIBITION},
    "please": {"": Mood.REQUEST},
    "noun": {"": Mood.QUESTION},
}
_POLITE = ("ください", "くれる", "くれない", "もらえる", "もらえます", "ほしい", "おいて", "します")
_AFTER_TE = ("te", "asked", "giver", "favour", "received", "wish", "allowed", "please", "ongoing")
CAT = Word(Part.FILLER, "cat")


@dataclass(frozen=True, slots=True)
class Candidate:
    """A word that may be put in the place of what was written."""

    text: str
    word: Word
    role: Role
    rarity: float = 0
    exact: bool = False  # only a homophone will do
    own: bool = False  # it may be read in an unusual way, as this home's names may


def role_of(word: Word) -> Role:
    """Return the role of a word of the grammar."""
    bare = word.part is Part.AMOUNT and not word.label
    return Role.NUMBER if bare else _ROLES.get(word.part, Role.WORD)


def sense(word: Word) -> Hashable:
    """Return what a word has in common with its synonyms."""
    noun = word.noun
    return (noun.tags, noun.places) if noun else (word.part, word.label, word.value, word.mood)


class Candidates:
    """The words of the grammar and of one home, as written. Build it in an executor."""

    def __init__(self, names: Names, own_name: str) -> None:
        self.names = names
        words = [*_of_home(names), *_common_candidates(own_name)]
        self.words = [
            word for word in dict.fromkeys(words) if 0 < len(word.text) <= MAX_WORD_LENGTH
        ]
        self.rare = _rare_words()
        self.of_readers = list(dict.fromkeys(_of_readers(names)))
        texts = dict.fromkeys(word.text for word in (*self.words, *self.of_readers))
        self.unread = [text for text in texts if not all(map(is_kana, text))]  # need a dictionary


@cache
def _rare_words() -> frozenset[str]:
    """Return the words that are far down their lines, and more often a piece of something else."""
    lines = [line for line in grammar() if line.kind in Part and line.kind != Part.VERB]
    ranked = [(word, n >= _COMMON) for line in lines for n, word in enumerate(line.words)]
    return frozenset({w for w, rare in ranked if rare} - {w for w, rare in ranked if not rare})


@lru_cache(maxsize=1)
def _common_candidates(own_name: str) -> tuple[Candidate, ...]:
    return tuple(_of_grammar(own_name))


def _as_written(names: Names, words: Container[str]) -> dict[str, str]:
    """Return those words that are a stretch of some name, with its katakana and its ー."""
    written: dict[str, str] = {}
    for each in sorted({*names.room_letters, *names.device_letters}):
        name = spell(unicodedata.normalize("NFKC", each))
        for start, end in combinations(range(min(len(name.letters), MAX_WORD_LENGTH) + 1), 2):
            if (word := name.letters[start:end]) in words and word not in written:
                written[word] = name.written(start, end)
    return written


def _of_home(names: Names) -> Iterator[Candidate]:
    nouns = dict(names.words(in_kana=False))
    written = _as_written(names, nouns)
    listed = {
        letters: (word, rank)
        for entry in reversed(vocabulary("room", "floor", "thing", "holder", "word", "side"))
        for rank, (letters, word) in enumerate(zip(entry.words, entry.written, strict=True))
    }
    measures = {word for entry in vocabulary("measure") for word in entry.words}
    for letters, noun in nouns.items():
        word, (text, rank) = Word(Part.NOUN, noun=noun), listed.get(letters, (letters, 0))
        here, own = names.may_have(noun), letters not in listed
        # 「勝手の」 for 勝手口 and the like are too short to be guessed at.
        exact = text.isascii() or (own and text.endswith("の"))
        if (len(letters) == 1 and letters.isascii()) or letters in measures:
            continue  # the A of ライトA, and the 温度 that a sensor is called
        if letters in listed and letters[0].isdecimal():
            continue  # 「2回つけて」 means twice, and the grammar knows 「2回の」 as written
        if here and letters in written:
            yield Candidate(
                written[letters], word, Role.NAME, exact=exact and not text.isascii(), own=own
            )
        elif here:
            rarity = (letters not in _EVERYDAY) * _RANK_COST * (4 + min(rank, _COMMON))
            yield Candidate(text, word, Role.NAME, rarity, exact, own)
        elif noun.places or names.is_thing(noun):  # so that it is not taken for one that is here
            yield Candidate(text, word, Role.NAME, ABSENT_COST, exact=True)


def _of_readers(names: Names) -> Iterator[Candidate]:
    """Yield the words that only a reader knows. Their mood is that of the sentences they are in."""
    for texts, role, mood in (
        (order_words(names.catalog), Role.WORD, Mood.REQUEST),
        (question_words(names.catalog), Role.WORD, Mood.QUESTION),
        (unit_words(), Role.UNIT, Mood.QUESTION),
    ):
        yield from (Candidate(text, Word(Part.OWN, text, mood=mood), role) for text in texts)


def _of_grammar(own_name: str) -> Iterator[Candidate]:
    for entry in vocabulary("measure"):
        yield from _ranked(entry, Word(Part.ATTRIBUTE, entry.labels[0]), Role.NAME)
    for entry in grammar():
        if entry.kind == Part.VERB:
            yield from _of_verb(entry)
        elif entry.kind == "unit":
            yield from _ranked(entry, Word(Part.PLAIN, " ".join(entry.labels)), Role.UNIT)
        elif entry.kind in (*_GUESSED, *_HOMOPHONES_ONLY):
            for each in _ranked(entry, word := word_of(entry), role_of(word)):
                small = each.role is Role.SMALL and each.rarity > 0
                yield replace(each, exact=each.exact or small or entry.kind in _HOMOPHONES_ONLY)
    for name in (*unicodedata.normalize("NFKC", own_name).splitlines(), "ねこ"):
        yield Candidate(name, CAT, Role.SMALL, own=True)
    yield from (Candidate(text, Word(Part.FILLER), Role.SMALL) for text in ("えーと", "えっと"))
    for text, label in _PARTICLES.items():
        yield Candidate(text, Word(Part.PARTICLE, label), Role.PARTICLE, own=text == "は")
    for text in (*_POLITE, *endings(*_AFTER_TE)):
        rare = text not in _POLITE
        yield Candidate(text, Word(Part.PLAIN, text), Role.ENDING, 0.1 * rare, exact=rare)
    for number in range(1, _LARGEST_NUMBER + 1):
        for kana in in_kana(number):
            yield Candidate(kana, Word(Part.AMOUNT, value=number), Role.NUMBER, 0.2, exact=True)


def _ranked(entry: WordLine, word: Word, role: Role) -> Iterator[Candidate]:
    for rank, (letters, text) in enumerate(zip(entry.words, entry.written, strict=True)):
        if letters in _EVERYDAY:
            yield Candidate(text, word, role)
        else:
            rarity = _RANK_COST * min(rank, _COMMON) + UNCOMMON_COST / (1 + (rank == 0))
            yield Candidate(text, word, role, rarity, exact=rank >= _COMMON)


def _of_verb(entry: WordLine) -> Iterator[Candidate]:
    meaning, conjugation = entry.labels
    if meaning.startswith(_UNSWAYED) or conjugation == "te":
        return
    asks = meaning in ("tell", "measure", "be")  # with these, nearly any words are a question
    for verb in _ranked(entry, Word(Part.VERB, meaning), Role.VERB):
        for form, start in conjugate(verb.text, conjugation):
            for rank, (ending, mood) in enumerate(_VERB_FORMS.get(form, {}).items()):
                word, rarity = replace(verb.word, mood=mood), verb.rarity + _RANK_COST * rank
                exact = verb.exact or (verb.rarity > 0 and (mood is not Mood.REQUEST or asks))
                yield Candidate(start + ending, word, Role.VERB, rarity, exact)
