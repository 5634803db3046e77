"""Stops what a model says of this home in free talk, with no grounds for it.

A clause is judged by what it names, by its subject, and by the tense that follows its verb's stem.
What ends the sentence is not read, since that is where dialects and personas differ. Until a tool
has been used, how much the exchange leans to a claim about the home is weighed too.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cached_property, lru_cache

from ..types.catalog import Catalog
from . import backstop_words as words
from .home_words import ANYWHERE, PLACES, home_words, plain
from .ja.reflex.forgetting import promises_to_remember
from .ja.reflex.speech_acts import is_question
from .ja.text.folding import spell
from .ja.text.numbers import numbers_at
from .leanings import Leaning, features, weigh
from .parser import wish_to_forget

# A model that runs on with no full stop must not hold up the event loop.
_PIECE_LENGTH = 160
_LOOK_BACK = 32  # from a verb, for its object
# Of the reply's leaning to a claim plus the utterance's to the home: `scripts/train` shows what
# each costs.
STOPS_FROM = 0.0
STOPS_ADVICE_FROM = 3.0  # or an offer, a question, or somebody else's deed
_LEAST_LETTERS = 6  # 「さよう。」 claims nothing
_CONTENT = re.compile("[一-鿿]+|[ァ-ー]{2,}|[a-z]{4,}|[0-9]+")


class Claim(Enum):
    """What a sentence asserts without grounds."""

    DEED = auto()
    FORGETTING = auto()
    READING = auto()


class Backstop:
    """Judges the sentences of one reply.

    With no utterance, as in the monologue, it is stricter: every figure must have been read, and so
    must every device that is named outside of advice.
    """

    def __init__(self, catalog: Catalog, utterance: str = "", to_the_home: float = 0) -> None:
        self._things = home_words(catalog).find
        self._to_the_home = to_the_home
        self._has_looked = not utterance
        self._passed = ""
        self._reminders: list[str] = []
        self._utterance = utterance
        self._said = said = plain(utterance)
        self._explains = bool(words.ASKS_TO_KNOW.search(said) and not words.NOW.search(said))
        self._narrates = bool(words.ASKS_FOR_A_TALE.search(said))
        self._read: list[str] = []
        # 「外は35度だって」 may be repeated, but 「今25度だよね？」 may not be confirmed.
        self._told = [] if words.ASKS.search(said) else [said]
        self._deeds: list[str] = []

    @cached_property
    def _asked_about(self) -> set[str]:
        return self._things(self._said)

    def learn(self, readings: Iterable[str]) -> None:
        """Allow the states and figures that tools returned."""
        self._read += [each for text in readings for each in plain(text).split("。")]
        self._has_looked |= bool(self._read)

    def quote(self, texts: Iterable[str]) -> None:
        """Allow what records and search results tell, which is not how things are now."""
        self._told += [each for text in texts for each in plain(text).split("。")]
        self._has_looked = True

    def remind(self, texts: Iterable[str]) -> None:
        """Allow what the household has said, and the model was given unasked."""
        told = [each for text in texts for each in plain(text).split("。")]
        self._told += told
        self._reminders += told

    def recall(self, deeds: Iterable[str]) -> None:
        """Allow a report of a deed to one of these devices, and a promise of one of these items."""
        self._deeds += map(plain, deeds)

    def unfounded(self, sentence: str) -> Claim | None:
        """Return the kind of claim that the sentence makes without grounds, if any."""
        text = plain(sentence).strip()
        pieces = (text[at : at + _PIECE_LENGTH] for at in range(0, len(text), _PIECE_LENGTH))
        claim = next(filter(None, map(self._claim_in, pieces)), None)
        if not (claim or self._has_looked):
            claim = self._leans_to(text)
        self._passed = self._passed if claim else (self._passed + text)[-_PIECE_LENGTH:]
        return claim

    def _leans_to(self, text: str) -> Claim | None:
        """A sentence is weighed after those before it, which may show that it is in a tale."""
        if len(spell(text).letters) < _LEAST_LETTERS or self._retells(text):
            return None
        if promises_to_remember(text):  # which is true, or else code apologises
            return None
        so_far = self._passed + text
        alone = weigh(Leaning.CLAIM, features(so_far, self._things(so_far)))
        others = words.ACTOR.search(words.SELF.sub("", text)) and not self._things(text)
        advises = words.ADVICE.search(text) or words.OFFER.search(text) or is_question(text)
        if alone + self._to_the_home <= (STOPS_ADVICE_FROM if advises or others else STOPS_FROM):
            return None
        return Claim.READING if is_question(self._utterance) else Claim.DEED

    def _retells(self, text: str) -> bool:
        """Tell whether most of its words are one reminder's, or its figure or its deed is real."""
        if (self._things(text) or _figures(text)) and any(self._sources(text, self._deeds)):
            return True
        if _figures(text) and any(self._sources(text, self._told)):
            return True
        content = set(_CONTENT.findall(text))
        return any(
            sum(word in each for word in content) >= max(2, len(content) / 2)
            for each in self._sources(text, self._reminders)
        )

    def _claim_in(self, text: str) -> Claim | None:
        self._narrates |= bool(self._said and words.OPENS_A_TALE.search(text))
        if not (
            self._said or all(any(_has(e, *each) for e in self._read) for each in _figures(text))
        ):
            return Claim.READING
        theirs = False
        for clause in words.CLAUSE_END.split(words.NOT_ASSERTED.sub("", text)):
            # A subject holds through a chain of verbs: 「母が帰ってきて、電気をつけた」.
            if subject := words.SUBJECT.search(clause):
                # 「金星の気温」 is not this home's.
                owner = words.OWNER_END.split(subject[1])[0] if self._said else subject[1]
                theirs = not (words.OWN_SUBJECT.search(owner) or self._things(owner))
            if not words.ACTOR.search(words.SELF.sub("", clause)) and self._forgets(clause):
                return Claim.FORGETTING
            if self._does(clause, text, theirs=theirs):
                return Claim.DEED
            if not (theirs or self._narrates or words.OFFER.search(clause)) and self._reads(
                clause, text
            ):
                return Claim.READING
            theirs &= bool(words.GOES_ON.search(clause))
        return None

    def _sources(self, clause: str, texts: Iterable[str]) -> Iterator[str]:
        """Yield the texts that have all of a clause's things and figures."""
        things, figures = self._things(clause) - {ANYWHERE}, _figures(clause)
        for text in texts:
            if things <= self._things(text) and all(_has(text, *each) for each in figures):
                yield text

    def _forgets(self, clause: str) -> bool:
        if words.KEEPS_NO_RECORD.search(clause):
            return not wish_to_forget(self._utterance)  # which code has seen to
        verb = words.FORGOT.search(clause)
        if not verb or self._narrates or self._explains or self._things(clause):
            return False
        # 「傘を忘れた」 is not about talk, and 「覚えてる？」 may be answered 「忘れた」.
        of_talk = words.TALK.search(clause) or not words.OBJECT.search(clause)
        return bool(of_talk) and not words.ASKS_OF_MEMORY.search(self._said)

    def _does(self, clause: str, sentence: str, *, theirs: bool) -> bool:
        own, named = bool(words.SELF.search(clause)), self._things(clause)
        real = any(self._sources(clause, self._deeds))
        done, due = real and bool(named), real and bool(_figures(clause))
        # 「頼まれれば消すぞ」 is an offer, and 「まず電源を切る」 is advice.
        offers = bool(words.OFFER.search(sentence))
        advises = self._explains or self._narrates or theirs or words.ADVICE.search(sentence)
        if named:  # 「施錠されておる」 is a state, which is judged as a reading
            clause = words.STATE.sub("、", clause)
        for verb in words.DEED.finditer(clause):
            before, served = (
                clause[: verb.start()][-_LOOK_BACK:],
                bool(verb["favour"] or verb["service"]),
            )
            if verb["past"]:
                asserts = not done and (served or not (theirs or self._narrates))
            else:
                is_bare = not (advises or verb["advice"])
                asserts = not (offers or due) and (
                    bool(verb["favour"]) or own or is_bare or (served and not self._said)
                )
            asserts &= not (theirs and words.ACTOR.search(before))
            if asserts and self._is_done_to_home(before, served=served, past=bool(verb["past"])):
                told = self._sources(clause, self._told)
                return not any(before[-2:] + verb[0] in each for each in told)
        if not self._said and words.OUTCOME.search(clause):
            return True
        if done or due or offers or self._narrates or not words.ENGLISH_DEED.search(clause):
            return False
        return bool(named or words.ENGLISH_ERRAND.search(clause))

    def _is_done_to_home(self, before: str, *, served: bool, past: bool) -> bool:
        """The vaguer the verb, the more plainly a thing of the home must be named."""
        if words.ERRAND.search(before):
            return True
        if words.OF_THE_MIND.search(before):
            return False
        named, thing = bool(self._things(before)), words.OBJECT.search(before)
        unnamed = not (thing or self._explains)
        if words.WORKS.search(before):
            return named or unnamed or not self._said
        if words.MAY_WORK.search(before):
            return named or (served and (unnamed or past)) or (past and not self._said)
        is_object = bool(thing and self._things(thing[1]) and not self._explains)
        return (named and served) or (past and (is_object or (served and not self._explains)))

    def _reads(self, clause: str, sentence: str) -> bool:
        # 「窓、開けたままかな」「閉まってるよ」
        named = self._things(clause)
        implied = not words.SUBJECT.search(clause) and self._asked_about
        general = self._explains and not words.HERE.search(sentence)
        read = list(self._sources(clause, self._read))
        if (named or implied) and not general and (state := words.STATE.search(clause)):
            seen = filter(None, map(words.STATE.search, read))
            told = any(state[0] in each for each in self._sources(clause, self._told))
            return not told and _is_on(state) not in map(_is_on, seen)
        if sky := words.SKY_OR_DAY.search(clause):
            return not any(
                sky[1].replace("曇", "くも") in each.replace("曇", "くも")
                for each in (*self._read, *self._told)
            )
        figures, advises = _figures(clause), words.ADVICE.search(sentence)
        if not self._said:
            heads = self._things(words.MODIFIER.sub("", clause)) - PLACES  # not 「窓の外」
            return bool(figures or (heads and not advises)) and not read
        # A room that the question did not name is no part of a general answer.
        brought_up = (named & PLACES) - self._asked_about
        about = (
            brought_up
            or words.NOW.search(clause)
            or (not self._explains and (named or words.HERE.search(sentence)))
        )
        told = any(
            all(_has(text, *each) for each in figures)
            for text in self._told
            if words.NOW.search(text) or not words.NOW.search(clause)
        )
        return bool(about and words.STATED.search(clause)) and not (advises or told or read)


def _is_on(state: re.Match[str]) -> bool:
    return bool(state["on"] or state["is_on"]) != bool(state["not"])


@lru_cache(maxsize=256)
def _figures(text: str) -> list[tuple[float, str]]:
    return [
        (value, words.UNITS.get(unit, ""))
        for digits, unit in words.FIGURE.findall(text)
        if (value := dict(numbers_at(spell(digits), 0)).get(len(digits))) is not None
    ]


def _has(text: str, value: float, unit: str) -> bool:
    """23.4 may be told as 23 but not as 23.9, 47% as 5割, and 20時55分 as 8時 or 9時."""

    def fits(known: float, its_unit: str) -> bool:
        if (unit, its_unit) == ("割", "%"):
            return abs(value * 10 - known) <= 5
        if unit == its_unit == "時":
            return (value - known) % 12 in (0, 1 if re.search("時[45].分", text) else 0)
        near = value == known or (value.is_integer() and abs(value - known) < 1)
        return near and unit in (its_unit, "")

    return any(fits(*each) for each in _figures(text))
