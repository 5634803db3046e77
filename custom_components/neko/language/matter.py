"""Decides what a turn that is left to a model is about, and so whose words may answer it."""

import re
from dataclasses import dataclass

from ..types.parse import Matter, Situation
from .home_words import home_words, plain
from .ja.names.names import Names
from .ja.names.people import is_same_person
from .ja.reflex.speech_acts import is_question, is_request
from .ja.text.folding import spell
from .leanings import Leaning, ends, features, weigh, weights
from .own_names import OwnNames

# In log odds. Closing a chat spoils it, while an open turn still has the backstop, which is told
# how near it came. `scripts/train` shows what each threshold costs.
CLOSES_FROM = 1.5
PLAINLY_CLOSES_FROM = 0.8  # for a request, or what names a part of the home
WANTS_FROM = 0.5
_REQUEST_WANTS_FROM = -1.0  # unless it only asks to be told
_AFTER_A_DEVICE = 3.0  # for a short turn: 「ほんとに？」, 「もうちょっと」
_OF_THE_FAMILY = 2.0  # for a question that names one of them
_SHORT = 12  # letters, or twice as many in English

_CALLED = re.compile(r"(\w{1,12})[、,]")
_QUESTION_MARK = re.compile("[?¿؟]")


@dataclass(frozen=True, slots=True)
class About:
    """The fields of a `Parse` that are decided here."""

    matter: Matter
    wants: bool = False
    to_the_home: float = 0


class MatterReader:
    """For one home. In a language that is not `known`, it goes by names. Building it blocks."""

    def __init__(self, names: Names, own_name: str, *, known: bool = True) -> None:
        self._words = home_words(names.catalog)
        self._own_names = None if known else OwnNames(names)
        called = "|".join(
            re.escape(each) for each in (*plain(own_name).split("\n"), "ねこ") if each
        )
        self._opening = re.compile(rf"^(?:{called})(?:ちゃん|さん)?[、, ]+")
        weights()

    def read(self, text: str, situation: Situation, *, keeps: bool = False) -> About:
        """Return what it is about. It `keeps` a fact if it asks to have one remembered."""
        text = self._opening.sub("", ends(text))
        if keeps:
            return About(Matter.MEMORY)
        if self._own_names:
            named = self._own_names.are_in(spell(text))
            wants = named and not _QUESTION_MARK.search(text)
            return About(Matter.HOME if named else Matter.TALK, wants)
        found = features(text, things := self._words.find(text))
        home, wish = weigh(Leaning.HOME, found), weigh(Leaning.WISH, found)
        memory, asks = weigh(Leaning.MEMORY, found), is_question(text)
        topic = situation.pending.choice or situation.topic
        if topic and topic.devices and len(spell(text).letters) <= _SHORT * (1 + text.isascii()):
            home, memory = home + _AFTER_A_DEVICE, memory - _AFTER_A_DEVICE
            wish += 0 if asks else _AFTER_A_DEVICE
        if asks and _names_somebody(text, situation):
            home += _OF_THE_FAMILY
        called = _CALLED.match(text)
        aside = called and any(is_same_person(called[1], each) for each in situation.people)
        requests = is_request(text)
        closes_from = PLAINLY_CLOSES_FROM if requests or things else CLOSES_FROM
        matter = Matter.TALK if home <= closes_from else Matter.HOME
        if matter is Matter.HOME and memory > 0:
            return About(Matter.MEMORY, to_the_home=home)
        orders = requests and not asks and matter is Matter.HOME
        wants_from = _REQUEST_WANTS_FROM if orders else WANTS_FROM
        return About(matter, wish > wants_from and not aside, home)


def _names_somebody(text: str, situation: Situation) -> bool:
    names = {plain(part) for name in situation.people for part in name.split() if len(part) > 1}
    return any(re.search(f"(?<![a-z]){re.escape(each)}(?![a-z])", text) for each in names)
