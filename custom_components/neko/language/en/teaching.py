"""Reads the basic English lessons, and the sentences that use them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...types.calls import Call
from ...types.catalog import Device
from ...types.facts import Fact
from ...types.lessons import Lesson, LessonKind, Quantity, of_kind
from ...types.parse import Parse, Situation, SpeechAct, Topic
from ..ja.names.names import Names
from ..ja.text.folding import spell
from ..lessons import (
    EXAMPLES,
    QUOTES,
    TAKE_BACK,
    is_water,
    lesson_call,
    no_usual,
    phrase_lesson,
    taken,
    unclear,
    usual_lesson,
    word_fault,
)
from . import speech_acts
from .text import plain, tidy
from .things import Things

type _Read = Callable[[str, Situation], Parse]
type _Meant = Lesson | Call | Fact | None

_NOW = "(?:from now on|from today)"
_AROUND = re.compile(
    rf"^(?:(?:{_NOW}|remember(?: that)?|ok(?:ay)?|please)[, ]+)+|[, ]+(?:{_NOW}|please|now)$",
    re.IGNORECASE,
)
_PHRASE = re.compile(r"(?:when(?:ever)?|if) i say (.+)", re.IGNORECASE)
_CALL = re.compile(
    r"(?:let's|let us|(?:i|we)(?:'ll| will|(?:'m|'re| am| are) going to)) call (.+)|call (the .+)",
    re.IGNORECASE,
)
_NICKNAME = re.compile(r"(.+)'s nickname is (.+)", re.IGNORECASE)
_NAME = re.compile(r"your (?:new )?name is (?:now )?(?!an? |so |very |really )(.+)", re.IGNORECASE)
_QUANTITY = "|".join(Quantity)
_USUAL = re.compile(rf"\b(?:(?:the|my|our|its) )?usual ({_QUANTITY})\b")
_IS = re.compile(rf"{_USUAL.pattern} is (\d+(?:\.\d+)?)(?: degrees| percent)?")
_UNITS = {Quantity.TEMPERATURE: " degrees"}
_LIST = re.compile(
    r"what (?:have|did) (?:i|we) (?:taught|teach) you"
    r"|list (?:your|my) (?:lessons|nicknames|phrases)"
)
_DROP = re.compile(
    r"(?:forget|delete|stop calling it) (?:the |my )?(?:(?:phrase|nickname|name) )?(.+?)"
    r"(?: (?:phrase|nickname|routine))?"
)
_SMALL_WORDS = ("on", "off", "up", "down", "it", "the", "all", "everything", "here", "please")
_TAUGHT = Topic(notes=LessonKind)  # what "scratch that" is then about


class EnglishTeaching:
    """`read` is the parser with no lessons, so a phrase's orders can hold none."""

    def __init__(self, names: Names, things: Things, read: _Read) -> None:
        self._names, self._things, self._read = names, things, read
        self._lessons = names.catalog.lessons

    def read(self, text: str, said: str, situation: Situation) -> Parse:
        """Return what a text means. `said` is its plain words, with no name and no "please"."""
        written = _AROUND.sub("", tidy(text).strip(" .!"))
        after_lesson = situation.topic == _TAUGHT
        meant: _Meant = TAKE_BACK if after_lesson and speech_acts.takes_back(said) else None
        meant = meant or self._review(said)
        if not (meant or "?" in written):
            meant = self._lesson(_from_its_start(written, said), said, situation)
        if not meant:
            return self._in_use(text, said, situation)
        if isinstance(meant, Fact):
            return Parse(text, situation, SpeechAct.ORDER, facts=(meant,), exact=True)
        call = lesson_call("learn", lesson=meant.as_json()) if isinstance(meant, Lesson) else meant
        act = SpeechAct.QUESTION if call.arguments.get("op") == "list" else SpeechAct.ORDER
        return Parse(text, situation, act, (call,), topic=_TAUGHT, exact=True)

    def _review(self, said: str) -> Call | None:
        if _LIST.fullmatch(said):
            return lesson_call("list")
        if not (found := _DROP.fullmatch(said)):
            return None
        ids = [
            each.id
            for each in self._lessons
            if found[1] == (plain(each.word) if each.letters else f"usual {each.word}")
        ]
        return lesson_call("drop", ids=ids) if ids else None

    def _lesson(self, written: str, said: str, situation: Situation) -> _Meant:
        anytime = Situation(here=situation.here, today=situation.today, now=situation.now)
        if found := _IS.fullmatch(said.removeprefix("remember ").removeprefix("that ")):
            return usual_lesson(self._names, Quantity(found[1]), float(found[2]))
        if found := _NAME.fullmatch(written):  # "Your name is lovely" names nothing
            return self._named(found[1], anytime) if found[1].strip(QUOTES)[:1].isupper() else None
        if found := _CALL.fullmatch(written):
            return self._nickname(found[1] or found[2], anytime)
        if found := _NICKNAME.fullmatch(written):
            return self._nickname(f"{found[1]} {found[2]}", anytime)
        return self._phrase(found[1], anytime) if (found := _PHRASE.fullmatch(written)) else None

    def _named(self, written: str, situation: Situation) -> _Meant:
        word = written.strip(QUOTES)
        fault = self._objection(word, LessonKind.NAME, situation)
        return fault or Lesson(LessonKind.NAME, word, spell(word).letters)

    def _nickname(self, written: str, situation: Situation) -> _Meant:
        words = written.split()
        if words[0].lower() == "you" and words[1:] and words[1].strip(QUOTES)[:1].isupper():
            return self._named(" ".join(words[1:]), situation)
        for cut in reversed(range(1, len(words))):
            name = re.sub("^(?:the|my|our) ", "", plain(" ".join(words[:cut])))
            if thing := self._things.find(name, situation):
                fits = thing.named or thing.devices
                here = [each for each in fits if each.area == situation.here]
                if len(devices := here or fits) != 1:
                    return unclear(devices) if devices else None
                word = " ".join(words[cut:]).strip(f"{QUOTES},")
                ids = (devices[0].entity_id,)
                fault = self._objection(word, LessonKind.NICKNAME, situation)
                return fault or Lesson(LessonKind.NICKNAME, word, spell(word).letters, ids)
        return None

    def _phrase(self, written: str, situation: Situation) -> _Meant:
        """The orders begin at the first word that could begin one, and must be read to the end."""
        words = written.split()
        cuts = [
            at for at in range(1, len(words)) if speech_acts.VERB.match(plain(" ".join(words[at:])))
        ]
        if not (
            cut := next((at for at in cuts if words[at - 1].endswith(",")), min(cuts, default=0))
        ):
            return None
        word, orders = " ".join(words[:cut]).strip(f"{QUOTES},"), " ".join(words[cut:])
        if fault := self._objection(word, LessonKind.PHRASE, situation):
            return fault
        meant = self._with_usual(orders, situation)
        if meant.facts or not meant.calls:
            return Fact("lesson.unread", orders=orders)
        return phrase_lesson(word, orders, meant.calls)

    def _objection(self, word: str, kind: LessonKind, situation: Situation) -> Fact | None:
        if fault := word_fault(word):
            return fault
        if known := [each for each in self._lessons if each.letters == spell(word).letters]:
            return None if known[0].kind is kind else taken(word)
        said, names = plain(word), self._names
        in_use = (
            self._things.find(said, situation)
            or said in self._things.places
            or names.is_device(word)
            or names.is_room(word)
            or not word.isascii()  # only the Japanese grammar knows what it may mean
            or self._read(word, situation).understood
            or (
                kind is not LessonKind.PHRASE
                and (speech_acts.VERB.match(said) or said in _SMALL_WORDS)
            )
        )
        return taken(word) if in_use else None

    def _in_use(self, text: str, said: str, situation: Situation) -> Parse:
        parse = self._with_usual(text, situation)
        for lesson in () if parse.understood else of_kind(self._lessons, LessonKind.PHRASE):
            if plain(lesson.word) in (said, plain(text)) and "?" not in text:
                calls = tuple(Call(**each) for each in lesson.calls)
                return Parse(text, situation, SpeechAct.ORDER, calls, topic=Topic(), exact=True)
        return parse

    def _with_usual(self, text: str, situation: Situation) -> Parse:
        if not (found := _USUAL.search(said := plain(text))):
            return self._read(text, situation)
        quantity = Quantity(found[1])
        lessons = [e for e in of_kind(self._lessons, LessonKind.USUAL) if e.word == quantity]
        for lesson in [*sorted(lessons, key=lambda each: not each.entity_ids), None]:
            amount = (
                f"{lesson.value if lesson else EXAMPLES[0]:g}{_UNITS.get(quantity, ' percent')}"
            )
            start, end = said[: found.start()], said[found.end() :]
            for words in (start.replace(" to ", f" {quantity} to "), start):
                parse = self._read(f"{words}{amount}{end}", situation)
                devices = parse.topic.devices if parse.topic else ()
                if parse.understood and not lesson:
                    return Parse(text, situation, facts=(no_usual(self._names, quantity, devices),))
                if parse.understood and lesson and self._takes(devices, lesson):
                    return replace(parse, text=text)
        return self._read(text, situation)

    def _takes(self, devices: Sequence[Device], lesson: Lesson) -> bool:
        if lesson.entity_ids:
            return bool(devices) and all(each.entity_id in lesson.entity_ids for each in devices)
        return not any(is_water(self._names, each) for each in devices)


def _from_its_start(written: str, said: str) -> str:
    """Leave out the "Neko," that `said` lacks."""
    call, comma, rest = written.partition(",")
    called = comma and plain(call) and not re.search(rf"\b{re.escape(plain(call))}\b", said)
    return _AROUND.sub("", rest.strip()) if called and rest.strip() else written
