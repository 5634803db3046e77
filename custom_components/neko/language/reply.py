"""A reply as it unfolds: its sentences, the results behind them, and how it ends."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from time import monotonic
from typing import Any

from ..types.calls import Call
from ..types.facts import Fact
from ..types.results import Outcome, Result
from .base import Language
from .ja.reflex.speech_acts import is_question
from .ja.text.sentences import SentenceSplitter, has_words
from .outcomes import as_facts

FILLER_AFTER_S = 0.6
# These are kept ready as audio, so that sound starts while the rest is being synthesised. None of
# them may claim anything.
STOCK_PHRASES = ("opener.", "filler")
_OPEN_BY_THEMSELVES = ("greeting.", "sentence_response")


class Path(StrEnum):
    """What answers."""

    REFLEX = auto()
    LOCAL = auto()
    DEEP = auto()


class Ending(Enum):
    """How a reply ends."""

    ANSWERED = auto()
    SKIPPED = auto()  # it was not meant for the cat
    HANDED_OVER = auto()  # to the deep brain, which answers later
    FAILED = auto()  # in an apology for a fault


@dataclass(slots=True)
class Reply:
    """Hands on each sentence as soon as it may be spoken."""

    language: Language
    on_sentence: Callable[[str], None] | None = None  # none while nobody is listening
    on_result: Callable[[Call, Result], None] | None = None
    news: list[str] = field(default_factory=list)  # told before the first sentence
    is_ready: Callable[[str], bool] | None = None  # whether a text needs no synthesis
    path: Path = Path.REFLEX
    ending: Ending = Ending.ANSWERED
    sentences: list[str] = field(default_factory=list)
    told: list[str] = field(default_factory=list)  # those by code, which are never cut short
    facts: list[Fact] = field(default_factory=list)  # which those word
    first_spoken_at: float | None = None  # by `monotonic`
    calls: list[Call] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    question: Fact | None = None  # the last that code has asked
    quotes: bool = False  # code has read out a stranger's words in a model's turn
    timings: list[dict[str, Any]] = field(default_factory=list)  # of each call to a model

    @property
    def text(self) -> str:
        """Return all that has been said."""
        return "".join(self.sentences).strip()

    @property
    def result(self) -> Result:
        """Return all that the tools have done."""
        return Result.joined(self.results)

    @property
    def asks(self) -> bool:
        """Whether it wants an answer."""
        if self.ending is Ending.FAILED or not self.sentences:
            return False
        if self.question or self.sentences[-1] in self.told:
            return self.question is not None
        written = SentenceSplitter().feed(f"{self.text}\n")
        return is_question(["", *filter(has_words, written)][-1])

    def say(self, text: str) -> None:
        """Say a model's sentence."""
        if not text:
            return
        sentences = (*self.news, text)
        self.news.clear()
        self.first_spoken_at = self.first_spoken_at or monotonic()
        for sentence in sentences:
            self.sentences.append(sentence)
            if self.on_sentence:
                self.on_sentence(sentence)

    def tell(self, *facts: Fact | Outcome) -> None:
        """Say what code knows."""
        for fact in self.language.to_tell(facts):
            self.question = fact if fact.asks else self.question
            self.facts.append(fact)
            self.told.append(sentence := self._worded(fact))
            self.say(sentence)

    def fail(self, *facts: Fact) -> None:
        """End in an apology."""
        self.tell(*facts)
        self.ending = Ending.FAILED

    def note(self, call: Call, result: Result) -> None:
        """Keep what a tool did, for the next turn."""
        self.calls.append(call)
        self.results.append(result)
        if self.on_result:
            self.on_result(call, result)

    def tell_results(self, refusals: Sequence[Fact], *, ordered: bool) -> None:
        """Say all that the reflex has done and cannot do, after a short word that suits it."""
        result = self.result
        facts = as_facts((*result.facts, *refusals)) or [Fact("left_alone")]
        mood = "assent" if ordered else "muse"
        if refusals or not result.status.ok:
            mood = "muse" if facts[-1].asks else "regret"
        if not (self.sentences or facts[0].key.startswith(_OPEN_BY_THEMSELVES)):
            self.say(self._worded(Fact(f"opener.{mood}")))
        self.tell(*facts)

    async def async_wait[T](self, work: Awaitable[T]) -> T:
        """Await a tool, with a filler if it is slow and nothing has been said yet."""

        def fill() -> None:
            if self.on_sentence and not self.sentences and self.language.is_the_speakers:
                self.say(self._worded(Fact("filler")))

        timer = asyncio.get_running_loop().call_later(FILLER_AFTER_S, fill)
        try:
            return await work
        finally:
            timer.cancel()

    def _worded(self, fact: Fact) -> str:
        if self.is_ready:
            return self.language.sentence_among(fact, self.is_ready)
        return self.language.sentence(fact)
