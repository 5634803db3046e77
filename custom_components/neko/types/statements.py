"""What the household says of itself, as the profile reads it."""

from dataclasses import dataclass
from enum import Enum, auto


class Trait(Enum):
    """What a statement says of its subject."""

    NAME = auto()
    AGE = auto()
    BIRTHDAY = auto()
    HOME = auto()
    WORK = auto()
    SCHOOL = auto()
    ALLERGY = auto()
    TASTE = auto()  # a like or a dislike
    PLACE = auto()  # where a thing is
    TIME = auto()
    DETAIL = auto()  # a size, a number, a blood type: a thing has one at a time
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Statement:
    """One short sentence."""

    text: str
    subject: str = ""  # the same however it is said: 嫁 and うちの妻
    trait: Trait = Trait.OTHER
    value: str = ""  # as the text has it
    items: frozenset[str] = frozenset()  # of a value that is a list, folded
    lasting: bool = False  # it is about the household, and worth keeping unasked
    of_a_member: bool = False  # its subject is a person or a pet
    one_of_several: bool = False  # its subject may be: a daughter, a dog, "I"
    own: bool = False  # its subject is the speaker, or theirs
    adds: bool = False  # 「〜も」
    changes: bool = False  # it says in any way that things were otherwise: 「〜になった」
    swaps: bool = False  # one value for another: 「〜に変わった」
    ends: bool = False  # something is no longer so: 「〜はやめた」
    doubtful: bool = False  # a wish, a guess or a joke, or it is about somebody else
    dated: bool = False  # it has a word such as 明日, which needs the day it was said
    secret: bool = False  # it gives a password or a PIN


@dataclass(frozen=True, slots=True)
class Telling:
    """All that an utterance tells."""

    statements: tuple[Statement, ...] = ()
    asked: bool = False  # to be remembered; with no statements, what was said before is
    whole: bool = False  # it says and wants nothing else
    corrects: bool = False  # it opens with 「違う」, or names what was wrong
    wrong: str = ""  # the ひなた of 「ひなたじゃなくてひなの」
    right: str = ""  # a value with no subject: 「違う、ひなのだよ」

    def __bool__(self) -> bool:
        return bool(self.statements or self.asked or self.right)

    def revises(self, said: Statement) -> bool:
        """Return whether one of its statements says that things were otherwise."""
        return self.corrects or said.changes


@dataclass(frozen=True, slots=True)
class FactQuestion:
    """A question that asks for one thing about one subject, and for nothing else."""

    subject: str
    traits: frozenset[Trait]
    own: bool = False
