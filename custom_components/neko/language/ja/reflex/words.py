"""The kinds of word that the grammar knows."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ..names.vocabulary import Noun
from ..text.folding import Pause


class Part(StrEnum):
    """A part of speech. Most are the kinds of line in `lexicon.txt`."""

    VERB = auto()
    ACT = auto()
    NOUN = auto()
    JOB = auto()
    MODE = auto()
    ATTRIBUTE = auto()
    COLOR = auto()
    AMOUNT = auto()
    DEGREE = auto()
    ALL = auto()
    EXCEPT = auto()
    HERE = auto()
    PRONOUN = auto()
    ORIGIN = auto()
    WHEN = auto()
    DAY = auto()
    WH = auto()
    TOPIC = auto()
    ASK = auto()
    STILL = auto()
    PARTICLE = auto()
    SUFFIX = auto()
    CORRECTION = auto()
    ALSO = auto()
    THEN = auto()
    FILLER = auto()
    PLAIN = auto()
    OWN = auto()  # a reader's, which the lexicon lacks


class Mood(StrEnum):
    """What a verb's ending makes of it."""

    REQUEST = auto()
    WISH = auto()  # a request, unless it is asked: 「消してほしい？」
    INTENTION = auto()  # a request, unless a person could be the one to do it: 「掃除したい」
    SEQUEL = auto()  # a request if another follows: 「閉めてから」
    HINT = auto()  # may be a request, which the model must judge: 「消そう」
    ABILITY = auto()  # a hint, unless it asks for a little more: 「もう少し下げられる？」
    QUESTION = auto()
    STATEMENT = auto()
    REMARK = auto()  # a reason, or a feeling: 「暑いから」
    PROHIBITION = auto()
    CONDITION = auto()


ASKS_OUTRIGHT = (Mood.REQUEST, Mood.WISH, Mood.INTENTION)


@dataclass(frozen=True, slots=True)
class Word:
    """One meaning of some letters."""

    part: Part
    label: str = ""  # a verb's meaning, a particle's role, an amount's unit
    value: float = 0
    mood: Mood | None = None
    noun: Noun | None = None
    bare: bool = False  # a verb as in 消す or 消そう, which orders only if it is said to the cat


@dataclass(frozen=True, slots=True)
class Token:
    """A word in an utterance."""

    word: Word
    start: int
    end: int
    pause: Pause  # after it
