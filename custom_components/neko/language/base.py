"""What every language provides: a parser for a home, and the wording of facts."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, time, timedelta
from itertools import islice, product
from typing import Any, ClassVar

from ..types.catalog import Label
from ..types.facts import Day, Fact, Listed, Value
from ..types.results import Outcome
from .ja.names.names import Names
from .outcomes import as_facts
from .parser import Parser
from .phrasebook import MAX_VARIANTS, PLACEHOLDER, Phrases


class Language(ABC):
    """One language, in one style."""

    code: ClassVar[str]
    # False if it only stands in for the speaker's, in which a model must then word what it can.
    is_the_speakers: ClassVar[bool] = True

    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases

    @abstractmethod
    def parser(self, names: Names, own_name: str) -> Parser:
        """Return the parser for one home, whose cat may have a name on each line. This blocks."""

    def render(self, *facts: Fact | Outcome, vary: bool = True) -> str:
        """Return whole sentences. Devices with one fate share a sentence; questions come last."""
        return "".join(self.sentence(fact, vary=vary) for fact in self.to_tell(facts))

    def to_tell(self, facts: Iterable[Fact | Outcome]) -> list[Fact]:
        """Return a fact for each sentence. Two curtains that read alike have one."""
        told = {
            self.words(fact) if fact.key == "reading" else index: fact
            for index, fact in enumerate(as_facts(facts))
        }
        return list(told.values())

    def sentence(self, fact: Fact, *, vary: bool = True) -> str:
        """Return one fact as it stands among other sentences."""
        return self.words(fact, vary=vary)

    def sentence_among(self, fact: Fact, is_preferred: Callable[[str], bool]) -> str:
        """Return `sentence`, in one of the preferred wordings if there are any."""
        if is_preferred(sentence := self.sentence(fact)):
            return sentence
        preferred = [each for each in self.wordings(fact) if each and is_preferred(each)]
        return random.choice(preferred) if preferred else sentence

    def wordings(self, value: Value) -> list[str]:
        """Return what `words` may give as it varies, the plainest first."""
        if not isinstance(value, Fact):
            return [self.words(value)]
        found = (
            "".join(parts)
            for phrase in self._variants(value.key)
            for parts in product(
                *(
                    self.wordings(value.values[part]) if index % 2 else [part]
                    for index, part in enumerate(PLACEHOLDER.split(phrase))
                )
            )
        )
        return list(islice(found, MAX_VARIANTS))

    def words(self, value: Value, *, vary: bool = False) -> str:
        """Return a part of a sentence."""
        match value:
            case Fact():
                variants = self._variants(value.key)
                phrase = random.choice(variants) if vary else variants[0]
                return PLACEHOLDER.sub(
                    lambda at: self.words(value.values[at[1]], vary=vary), phrase
                )
            case Label(name, room):
                return self.words(Fact("label", name=name, room=room)) if room else name
            case Listed(items, limit, with_and):
                if all(isinstance(each, Label) for each in items):  # a room's two curtains
                    items = list(dict.fromkeys(map(self.words, items)))
                if len(items) > limit:
                    first = self.join([self.words(each) for each in items[: limit - 1]], False)
                    return self.words(Fact("cut_list", items=first, count=len(items)))
                return self.join([self.words(each) for each in items], with_and)
            case Day() | date() | time() | timedelta():
                return self.when(value)
            case int() | float():
                return f"{value:.1f}".removesuffix(".0")
        return value or ""

    def as_json(self, data: Any) -> Any:
        """Return a result's data, with its facts and labels in words."""
        if isinstance(data, Mapping):
            return {key: self.as_json(each) for key, each in data.items()}
        if isinstance(data, list):
            return [self.as_json(each) for each in data]
        return self.words(data) if isinstance(data, Fact | Label) else data

    def stock(self, prefixes: Iterable[str]) -> list[str]:
        """Return every variant of the phrases under these keys."""
        starts = tuple(prefixes)
        found = (
            each for key, some in self.phrases.items() if key.startswith(starts) for each in some
        )
        return list(dict.fromkeys(filter(None, found)))

    @abstractmethod
    def join(self, items: Sequence[str], with_and: bool) -> str:
        """Return a list as it is said."""

    @abstractmethod
    def when(self, value: Day | date | time | timedelta) -> str:
        """Return a day, a date with its weekday, a time of day, or a length of time."""

    def _variants(self, key: str) -> tuple[str, ...]:
        while key not in self.phrases and "." in key:
            key = key.rpartition(".")[0]
        return self.phrases[key]
