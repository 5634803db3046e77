"""Decides whether a word is free to be taught, so that no lesson changes what another means."""

from dataclasses import replace

from .....types.catalog import Device
from .....types.facts import Fact
from .....types.lessons import LessonKind
from ....lessons import taken, word_fault
from ...text.folding import Spelling, spell
from .. import forgetting
from ..called_by_name import is_only_a_call, stops_the_bell
from ..dialogue import Dialogue, Understanding
from ..meanings import Missing, Say, Use
from ..own_voice import words_of
from ..readers import Sentence
from ..routines.greetings import only_greeting
from ..set_phrases import set_phrase
from ..speech_acts import calls_off
from ..words import Mood, Part

_OF_ENTRANCES = frozenset({"lock", "door", "gate"})
# A name 電気消 would make other words of 「電気消して」.
_VERB_ENDS = ("して", "て", "けて", "めて", "げて", "って", "さないで")
_OF_THE_HOME = (Part.MODE, Part.VERB, Part.ATTRIBUTE, Part.ALL)


def objection(
    sentence: Sentence, word: str, kind: LessonKind, devices: tuple[Device, ...] = ()
) -> Fact | None:
    """Return why a word cannot be a phrase, the cat's name or a nickname for some devices."""
    text = spell(word)
    if fault := word_fault(word):
        return fault
    known = [e for e in sentence.scope.names.catalog.lessons if e.letters == text.letters]
    if known:
        in_use = known[0].kind is not kind
    else:
        scope = sentence.scope
        blank = replace(scope.situation, dialogue=None, confirming=False, asked="", guessed="")
        afresh = replace(sentence, scope=replace(scope, situation=blank, dialogue=Dialogue()))
        in_use = _is_reserved(sentence, text) or (
            _is_an_order(afresh, text)
            if kind is LessonKind.PHRASE
            else _is_in_use(afresh, text, devices)
        )
    return taken(word) if in_use else None


def _is_reserved(sentence: Sentence, text: Spelling) -> bool:
    """Tell whether it is an answer, a room, somebody's name, or is about forgetting or speech."""
    word, name, scope = text.source, sentence.lexicon.own_name, sentence.scope
    asked = replace(scope.situation, confirming=True)
    of_voice = words_of(replace(sentence, text=text))  # 「もう一回」, 「ゆっくり」, 「独り言」
    return bool(
        set_phrase(sentence.lexicon, text, asked)
        or stops_the_bell(word, name)
        or (of_voice and of_voice.labels - {"time"})
        or is_only_a_call(word, name)
        or calls_off(word, just_asked=True)
        or forgetting.forgetting(word, name)
        or forgetting.takes_back(word, name)
        or any(token.word.label == "rival" for token in sentence.lexicon.at(text, 0))
        or any(spell(each).letters == text.letters for each in scope.situation.people)
        or scope.names.is_room(word)
    )


def _is_an_order(sentence: Sentence, text: Spelling) -> bool:
    """A greeting may be taught, as a routine may be named for it, unless one is."""
    names = sentence.scope.names
    if names.is_device(text.source):
        return True
    if only_greeting(sentence.lexicon, text):
        return not is_bare_greeting(sentence.read(text.source))
    words = [each.word for each in sentence.lexicon.skim(text, 0, len(text.letters))]
    orders = any(each.part is Part.VERB and each.mood is Mood.REQUEST for each in words)
    things = any(each.noun and names.is_thing(each.noun) for each in words)
    alone = len(words) == 1 and _is_one_word(sentence, text)
    if (orders and things) or (alone and (things or words[0].part in _OF_THE_HOME)):
        return True
    return not is_free(sentence.read(text.source))


def _is_in_use(sentence: Sentence, text: Spelling, devices: tuple[Device, ...]) -> bool:
    """Known nouns may make a new name, as 読書ライト does, unless it fits another device."""
    names, word = sentence.scope.names, text.source
    if _is_one_word(sentence, text) or only_greeting(sentence.lexicon, text):
        return True
    if not {*names.find(word)} <= {*devices} or sentence.read(word):
        return True
    places = frozenset().union(*map(names.places, devices))
    for reading in sentence.lexicon.readings(text, 0, sentence.scope.effort)[:1]:
        nouns = [token.word.noun for token in reading if token.word.noun]
        if any(each.places and each.places.isdisjoint(places) for each in nouns):
            return True
        if any(token.word.part is Part.VERB for token in reading):
            return True
    for last in sentence.lexicon.skim(text, 0, len(text.letters))[-1:]:
        # 「裏のドア閉めて」 must not seem to be done when a curtain closes.
        if last.end == len(text.letters) and last.word.noun and last.word.noun.head & _OF_ENTRANCES:
            return True
    return any(_works_another(sentence, word + ending, devices) for ending in _VERB_ENDS)


def _is_one_word(sentence: Sentence, text: Spelling) -> bool:
    return any(token.end == len(text.letters) for token in sentence.lexicon.at(text, 0))


def _works_another(sentence: Sentence, words: str, devices: tuple[Device, ...]) -> bool:
    meant = sentence.read(words)
    return bool(meant and not {*meant.dialogue.devices} <= {*devices})


def is_free(meant: Understanding | None) -> bool:
    """Tell whether the grammar makes nothing of some words, or only a device that is not there."""
    return not meant or all(isinstance(each, Missing) for each in meant.requests)


def is_bare_greeting(meant: Understanding | None) -> bool:
    """Tell whether it is a greeting for which the home has no routine."""
    return meant is None or all(
        isinstance(each, Say) or (isinstance(each, Use) and each.call.tool == "greet")
        for each in meant.requests
    )
