"""Groups the nouns of a clause into the things it is about."""

from dataclasses import dataclass, field

from ..names.vocabulary import Noun
from ..text.folding import Spelling
from .clause import Target
from .words import Part, Token

# Three nouns with commas between are a list. Two may be a slip: 「リビング、寝室の電気」.
_SHORTEST_BARE_LIST = 3


class UngrammaticalError(Exception):
    """These words do not make a request or a question."""


@dataclass(slots=True)
class _Gist:
    """What some words add up to. It grows a word at a time, so a long phrase is not read again."""

    noun: Noun = field(default_factory=Noun)
    first: Token | None = None  # of the nouns
    last: Token | None = None
    implying: Token | None = None  # the first mode or job
    here: Token | None = None
    _target: Target | None = None

    @classmethod
    def of(cls, tokens: list[Token]) -> _Gist:
        gist = cls()
        for token in tokens:
            gist.add(token)
        return gist

    def add(self, token: Token) -> None:
        self._target = None
        if token.word.part is Part.NOUN:
            self.noun = self.noun + _noun(token) if self.first else _noun(token)
            self.first, self.last = self.first or token, token
        elif token.word.part is Part.HERE:
            self.here = self.here or token
        elif token.word.part in (Part.MODE, Part.JOB):
            self.implying = self.implying or token

    def target(self, text: Spelling) -> Target:
        if self._target is None:
            noun, said = self.noun, [self.first, self.last] if self.first and self.last else []
            if implying := None if noun.tags else self.implying:
                said = sorted([*said, implying], key=lambda token: token.start)
                noun += _noun(implying)
            here = self.here.word.label if self.here and noun.places is None else ""
            written = text.written(said[0].start, said[-1].end) if said else ""
            self._target = Target(noun, written, here, implying is not None)
        return self._target


@dataclass(slots=True)
class _Phrase:
    tokens: list[Token] = field(default_factory=list)
    joined: bool = False  # by と or も, to the phrase before
    tail: int = 0  # where the part that 以外 would take begins: 「2階の|寝室」, 「エアコン、|寝室」
    gist: _Gist = field(default_factory=_Gist)


def _noun(token: Token) -> Noun:
    if token.word.part in (Part.MODE, Part.JOB):
        sort = frozenset({"climate" if token.word.part is Part.MODE else token.word.label})
        return Noun(tags=sort, head=sort)
    return token.word.noun or Noun()


class NounPhrases:
    """The noun phrases of one clause, built a word at a time."""

    def __init__(self, text: Spelling) -> None:
        self._text = text
        self._phrases: list[_Phrase] = []
        self.link = ""  # since the last noun: nothing, `and`, or `apart` for a comma or particle

    @property
    def last(self) -> Target | None:
        """Return the phrase being built."""
        return self._phrases[-1].gist.target(self._text) if self._phrases else None

    def is_new(self, token: Token) -> bool:
        """Tell whether a noun starts a phrase, rather than adding to the last."""
        if (last := self.last) is None or self.link == "and":
            return True
        word = self._target([token])
        if last.noun.places is not None and word.noun.places is not None:
            return not last.noun.places & word.noun.places
        if word.implied or last.implied or not (last.has_thing and word.has_thing):
            return False
        # 「ドアに鍵かけて」 and 「電気、電気消して」 are about one thing.
        same = word.noun.head == {"lock"} or word.noun.tags == last.noun.tags
        return self.link == "apart" and not same

    def add(self, token: Token) -> None:
        """Take a noun, a word for "here", or a mode or job that implies a device."""
        if self.is_new(token):
            self._phrases.append(_Phrase(joined=self.link == "and"))
        phrase = self._phrases[-1]
        before = phrase.gist.target(self._text)
        if self.link or before.noun.wide or (before.has_thing and self._target([token]).has_place):
            phrase.tail = len(phrase.tokens)
        phrase.tokens.append(token)
        phrase.gist.add(token)
        self.link = ""

    def spare(self) -> list[Target]:
        """Take away and return the phrases that 以外 follows."""
        spared: list[Target] = []
        while self._phrases:
            phrase = self._phrases.pop()
            spared.insert(0, self._target(phrase.tokens[phrase.tail :]))
            if phrase.tail:
                kept = phrase.tokens[: phrase.tail]
                self._phrases.append(_Phrase(kept, phrase.joined, gist=_Gist.of(kept)))
            if phrase.tail or not phrase.joined:
                self.link = "apart"
                return spared
        raise UngrammaticalError

    def targets(self, *, counted: bool) -> list[Target]:
        """Return the phrases, with what they share. `counted` is for a clause with 全部."""
        phrases = self._phrases
        if 1 < len(phrases) < _SHORTEST_BARE_LIST and not (phrases[-1].joined or counted):
            raise UngrammaticalError
        targets = [phrase.gist.target(self._text) for phrase in phrases]
        for index in reversed(range(len(targets) - 1)):
            targets[index] = targets[index].with_thing_of(targets[index + 1])
        for index in range(1, len(targets)):
            before = targets[index - 1]
            targets[index] = targets[index].with_thing_of(before).with_place_of(before)
        return targets

    def _target(self, tokens: list[Token]) -> Target:
        return _Gist.of(tokens).target(self._text)
