"""Decides what a turn that is left to a model is about, and so whose words may answer it."""

import re
from dataclasses import dataclass

from ..types.parse import Matter, Situation
from .en.speech_acts import asks_for
from .home_words import WORDS, home_words, plain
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
_RECALL_CLOSES_FROM = 0.0  # for 「〜だっけ」
WANTS_FROM = 0.0
_REQUEST_WANTS_FROM = -2.0  # unless it only asks to be told
_AFTER_A_DEVICE = 3.0  # for a short turn that leans on the last: 「ほんとに？」, 「もうちょっと」
_ASKS_OF_ITS_OWN = 4.0  # for a short question that names a person or a device by its own name
_SHORT = 8  # letters, or twice as many in English

_CALLED = re.compile(r"(\w{1,12})[、,]")
_LEANS_BACK = re.compile(
    "もっと|もう(?:少|すこ|ちょ)|まだ|ほんと|本当|ちゃんと|やっぱ|逆|違う|ちがう|[あそこ](?:れ(?!で|から)|っち)"
    r"|(?:really|are you sure|a bit|a little|more|less|still|not that|(?:is|did) it)\b"
)
_RECALLS = re.compile("っけ|覚えて[いる]")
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
        self._opening = re.compile(rf"^(?:{called})(?:(?:ちゃん|さん)[、, ]*|[、, ]+)")
        weights()

    def read(self, text: str, situation: Situation, *, keeps: bool = False) -> About:
        """Return what it is about. It `keeps` a fact if it asks to have one remembered."""
        text = self._opening.sub("", ends(text))
        if keeps:
            return About(Matter.MEMORY)
        if self._own_names:
            # Code cannot tell an order from a remark, nor ask in that language which it was.
            matter = Matter.HOME if self._own_names.are_in(spell(text)) else Matter.TALK
            return About(matter, wants=not _QUESTION_MARK.search(text))
        found = features(text, things := self._words.find(text))
        home, wish = weigh(Leaning.HOME, found), weigh(Leaning.WISH, found)
        memory, politely, short = weigh(Leaning.MEMORY, found), asks_for(text), _is_short(text)
        requests, asks = is_request(text) or politely, is_question(text) and not politely
        topic = situation.pending.choice or situation.topic
        if topic and topic.devices and short and _LEANS_BACK.match(text):
            home, memory = home + _AFTER_A_DEVICE, memory - _AFTER_A_DEVICE
            wish += 0 if asks else _AFTER_A_DEVICE
        if asks and short and things - WORDS:
            home, memory = home + _ASKS_OF_ITS_OWN, memory - _ASKS_OF_ITS_OWN
        elif asks and short and _names_somebody(text, situation):
            home, memory = home + _ASKS_OF_ITS_OWN, memory + _ASKS_OF_ITS_OWN
        called = _CALLED.match(text)
        aside = called and any(is_same_person(called[1], each) for each in situation.people)
        closes_from = PLAINLY_CLOSES_FROM if requests or things else CLOSES_FROM
        closes_from = _RECALL_CLOSES_FROM if _RECALLS.search(text) else closes_from
        matter = Matter.TALK if home <= closes_from else Matter.HOME
        if matter is Matter.HOME and memory > 0:
            return About(Matter.MEMORY, to_the_home=home)
        orders = requests and not asks and matter is Matter.HOME
        wants_from = _REQUEST_WANTS_FROM if orders else WANTS_FROM
        return About(matter, wish > wants_from and not aside, home)


def _is_short(text: str) -> bool:
    return len(spell(text).letters) <= _SHORT * (2 if text.isascii() else 1)


def _names_somebody(text: str, situation: Situation) -> bool:
    names = {plain(part) for name in situation.people for part in name.split() if len(part) > 1}
    return any(re.search(f"(?<![a-z]){re.escape(each)}(?![a-z])", text) for each in names)
