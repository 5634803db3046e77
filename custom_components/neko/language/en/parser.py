"""Reads English with no model."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import override

from ...types.calls import Call
from ...types.catalog import Device
from ...types.parse import Parse, Situation, SpeechAct, Topic
from ..ja.names.names import Names
from ..parser import Parser
from . import sentences, speech_acts
from .alarms import alarm_call
from .choosing import CallOrQuestion, DeviceJob, Switched, choose, settle
from .items import split_items
from .manners import read_about_the_cat, read_courtesy, read_game
from .own_voice import asks_again, own_voice_call, stop_call
from .requests import DeviceRequest, interpret
from .teaching import EnglishTeaching
from .text import PlainWord, plain, tidy, words_of
from .things import Thing, Things
from .timers import read_english_timer

MAX_LENGTH = 120
MAX_WORDS = 22
MAX_CLAUSES = 3

_OPENERS = (
    "hey|hi|ok|okay|oh|um|uh|and|also|now|please|just|kindly|go ahead and|let us"
    "|(?:can|could|would|will) you|(?:i|we) (?:want|need|would like)(?: you)? to"
)
# "I need to clean the kitchen" and "let's pause" tell of the speaker's own plans.
_OWN_PLAN = re.compile(
    r"\b(?:let us|(?:i|we) (?:want|need|would like) to) "
    r"(?!(?:turn|switch|set|dim|brighten|open|close|shut|lock|unlock|raise|lower|add|put|know) )"
)
_CLOSERS = "please|thanks|thank you|for me|(?:right )?now|at the moment|again|too|as well"
_WISH = re.compile(r"^(?:i (?:want|need|would like)|get) (?=.* (?:on|off)$)")
_ONE_UNIT = re.compile(r"(?P<before>^|(?<!half) )(?:an?|another) (?P<unit>hour|minute)\b")
_ASKS_IF = re.compile(
    r"(?:check|tell me|do you know|see) (?:if|whether) (?P<thing>.+) (?P<is>is|are) (?P<state>.+)"
)
# "Turn the lamp off in the bedroom"
_PLACE_LAST = re.compile(
    r"(?P<start>.+?) (?P<state>(?:(?:is|are) )?(?:on|off|up|down|open|closed)"
    r"|to [\d.]+(?: percent)?) (?P<link>(?:in (?:the |my )?)?)(?P<place>.+)"
)
_CHOICE = re.compile(
    r"(?:(?:the )?(?:1|ones) )?(?:(?:in|on) )?(?:(?:the|my) )?(?P<which>.+?)(?P<one> 1s?| ones)?"
)
_BACK = re.compile(r"\b(?:back (?:on|off|up|down)|again)\b")
_ONLY_TELL = (
    "observe",
    "clock",
    "forecast",
    "agenda",
    "greet",
    "play",
    "abilities",
    "explain",
    "phone_call",
)
_ORDINALS = ("first", "second", "third", "fourth")
_NO_ITEM = re.compile(
    r"^(?:it|that|this|them|these|those|everything|all|something|anything|nothing|for)\b"
    r"|\b(?:not|list|what|is|if|when|unless|tomorrow|later|minutes?|hours?)\b"
)


class AnswerParser(Parser):
    """Reads only a yes or a no to Neko's question."""

    knows_the_language = False

    @override
    def read(self, text: str, situation: Situation) -> Parse:
        if situation.pending.calls and (answer := speech_acts.answer(text)):
            return Parse(text, situation, answer, exact=True)
        return self.for_model(text, situation, may_control=True)


class EnglishParser(Parser):
    """Building it reads files."""

    def __init__(self, names: Names, own_name: str) -> None:
        super().__init__(names, own_name)
        self._intents = sentences.load()
        self._things = Things(names)
        self._teaching = EnglishTeaching(names, self._things, self._read)
        name = "|".join(map(re.escape, filter(None, {"neko", *map(plain, own_name.splitlines())})))
        self._called = re.compile(f"^(?:(?:hey|hi|ok|okay) )?(?:{name}) | (?:{name})$")
        self._opening = re.compile(f"(?:(?:{_OPENERS}|{name}) )*")
        self._closing = re.compile(f"(?: (?:{_CLOSERS}|{name}))+$")

    @override
    def read(self, text: str, situation: Situation) -> Parse:
        if len(text) > MAX_LENGTH or len(tidy(text)) > MAX_LENGTH:
            return self.for_model(text, situation, may_control=True)
        said = self._closing.sub("", self._opening.sub("", plain(text), count=1))
        return self._teaching.read(text, said, situation)

    def _read(self, text: str, situation: Situation) -> Parse:
        written = tidy(text)
        words, pending = words_of(written), situation.pending
        whole = " ".join(word.text for word in words)
        said = self._closing.sub("", self._opening.sub("", whole, count=1))
        asks = "?" in written
        answer = speech_acts.answer(self._called.sub("", whole) + "?" * asks)
        if (pending.calls and answer) or (pending.choice and answer is SpeechAct.NO):
            return Parse(text, situation, answer or SpeechAct.NO, exact=True)
        if asks_again(said):
            return Parse(text, situation, SpeechAct.AGAIN, exact=True)
        if not situation.ringing and (
            call := own_voice_call(said) or stop_call(said, situation.voicing)
        ):
            return Parse(text, situation, SpeechAct.ORDER, (call,), exact=True)
        readings: Sequence[CallOrQuestion] = ()
        if pending.choice and (chosen := self._chosen(said, answer, situation)):
            readings = [chosen]
        elif situation.now and (call := alarm_call(said, situation.now, ringing=situation.ringing)):
            readings = [CallOrQuestion(call)]
        elif said and len(said.split()) <= MAX_WORDS:
            said_plainly, as_written = self._reworded(said), _Text(written, words)
            readings = self._clauses(said_plainly, as_written, situation) or self._timer(
                said_plainly, as_written, situation
            )
            readings = readings or self._manners(said, as_written, situation)
        if not readings and (call := stop_call(said)):
            readings = [CallOrQuestion(call)]
        if not (readings or self._things.find(whole, situation)):  # a scene may be "Good night"
            readings = list(filter(None, [read_courtesy(self._called.sub("", whole))]))
        calls = tuple(each.call for each in readings if each.call)
        acts = any(map(_acts, readings))
        # "Kitchen lights on?" asks, and "can you turn them on?" does not.
        only_asks = (
            asks and acts and not (speech_acts.VERB.match(said) or speech_acts.asks_for(whole))
        )
        if not readings or only_asks or (acts and _OWN_PLAN.search(whole)):
            may_control = not only_asks and all(map(speech_acts.may_control, (said, whole)))
            return self.for_model(text, situation, may_control=may_control)
        facts = tuple(each.question for each in readings if each.question)
        topic = readings[-1].topic
        if topic and len(readings) > 1:
            topic = _joined([each.topic for each in readings if each.topic])
        act = SpeechAct.ORDER if acts else SpeechAct.QUESTION
        return Parse(text, situation, act, calls, facts, topic, exact=True)

    def _timer(self, said: str, text: _Text, situation: Situation) -> list[CallOrQuestion]:
        def read(words: str) -> Call | None:
            found = self._sentence(self._reworded(words), text, situation)
            return found[0].call if found else None

        question = situation.pending.question
        asked = question and question.key == "ask.timer_length"
        call = read(f"set a timer for {said.removeprefix('for ')}") if asked else None
        call = call or read_english_timer(
            said, read, lambda name: any(self._things.in_text(name, situation))
        )
        return [CallOrQuestion(call)] if call else []

    def _manners(self, said: str, text: _Text, situation: Situation) -> list[CallOrQuestion]:
        def read(words: str) -> Call | None:
            found = self._sentence(words, text, situation)
            return found[0].call if found else None

        found = read_about_the_cat(said, situation, self.names, self._things, read)
        found = found or read_game(said, situation)
        return [found] if found else []

    def _reworded(self, said: str) -> str:
        """Return it in the order of words that the sentences have."""
        said = _WISH.sub("turn ", said)
        if "timer" in said:
            said = _ONE_UNIT.sub(r"\g<before>1 \g<unit>", said).replace(
                " hour and a half", " hour and 30 minutes"
            )
        if found := _ASKS_IF.fullmatch(said):
            said = found.expand(r"\g<is> \g<thing> \g<state>")
        if (found := _PLACE_LAST.fullmatch(said)) and not speech_acts.VERB.fullmatch(
            found["start"]
        ):
            whatever = found["start"] in ("what", "is anything")
            if found["place"] in self._things.places and not whatever:
                return found.expand(r"\g<start> \g<link>\g<place> \g<state>")
        return said

    def _clauses(self, said: str, text: _Text, situation: Situation) -> list[CallOrQuestion]:
        """Read "turn off the TV and the lights, and lock the door": all of it, or none."""
        if whole := self._sentence(said, text, situation):
            return [whole[0]]
        parts = re.split(" (?:and then|and|then) ", said)
        if not 1 < len(parts) <= MAX_CLAUSES:
            return []
        noun = parts[-1].rpartition(" ")[2]
        if re.sub("^the ", "", parts[-1].removesuffix(f" {noun}")) in self._things.places:
            # "The bedroom and kitchen lights"
            places = "|".join(map(re.escape, self._things.in_text(said, situation)[1]))
            only_a_place = re.compile(f"^(?:\\w+ )?(?:on |off )?(?:the )?(?:{places})$")
            parts = [f"{each} {noun}" if only_a_place.search(each) else each for each in parts]
        readings: list[CallOrQuestion] = []
        frame, in_this_room = "", False
        for part in parts:
            bare = re.sub("^(?:the|my) ", "", part)
            if frame and self._things.find(bare, situation):
                part = frame.replace("\0", bare)
            if not (found := self._sentence(part, text, situation)):
                return []
            if not found[0].call:
                # A refusal stands for the whole, which a model would otherwise be free to do.
                return [] if found[0].topic else [found[0]]
            reading, name, thing = found
            # In "the lights and the fan in the bedroom", or the reverse, the room may be for both.
            if thing and len(thing.devices or thing.named) > 1 and not thing.placed:
                in_this_room = True
            readings.append(reading)
            frame = part.replace(name, "\0", 1) if name and name in part else ""
            situation = replace(situation, topic=reading.topic)
        if in_this_room and self._things.in_text(said, situation)[1]:
            return []
        return readings

    def _sentence(
        self, said: str, text: _Text, situation: Situation
    ) -> tuple[CallOrQuestion, str, Thing | None] | None:
        """Return its one meaning, with the name in it and what that stands for."""
        things, places = self._things.in_text(said, situation)
        names = {
            name: {each.entity_id.partition(".")[0] for each in (*thing.named, *thing.devices)}
            for name, thing in things.items()
        }
        matches = sentences.match(self._intents, said, names, places)
        # The "Bedroom Light" comes before the light in the bedroom, even if it cannot do this.
        longest = max((len(each.slots.get("name", "")) for each in matches), default=0)
        meant: list[DeviceRequest | Call] = []
        domains: set[str] = set()
        for each in matches:
            if len(each.slots.get("name", "")) == longest and (
                asked := interpret(each, said, situation.today)
            ):
                meant += [] if asked in meant else [asked]
                domains.update(filter(None, [each.domain or each.slots.get("domain")]))
        if len(meant) != 1:
            return None
        if isinstance(request := meant[0], Call):
            return CallOrQuestion(request), "", None
        if not longest and domains & {"light", "fan"}:
            domains.add("switch")
        for name in (request.name, *(["thermostat"] if request.name == "thermometer" else [])):
            if request.place and not request.cleans:
                thing = self._things.find_in(name, request.place)
            else:
                thing = self._things.find(name, situation)
            if thing and request.implied:
                thing = replace(thing, named=(), called="")
            job = thing and self._job(request, thing, text, situation)
            if thing and job and (reading := choose(job, thing, domains, situation)):
                return reading, "" if request.implied else name, thing
        return None

    def _job(
        self, request: DeviceRequest, thing: Thing, text: _Text, situation: Situation
    ) -> DeviceJob | None:
        job = DeviceJob(
            request,
            thing.several,
            called=thing.called,
            in_full=thing.in_full,
            said=(request.name, thing.called),
            back=text.says_back,
        )
        if request.edit:
            items = () if _NO_ITEM.search(request.item) else text.items(request.item)
            return replace(job, items=items) if items else None
        if request.cleans:
            here = {situation.here.id} if situation.here else ()
            rooms = tuple(sorted(self._things.places.get(request.place, here)))
            return replace(job, rooms=rooms) if rooms else None
        return job

    def _chosen(
        self, said: str, answer: SpeechAct | None, situation: Situation
    ) -> CallOrQuestion | None:
        """Read "the bedroom one", after Neko or a model's call has asked which."""
        choice, question = situation.pending.choice, situation.pending.question
        if not choice or not (isinstance(choice.notes, DeviceJob) or choice.command):
            return None
        job = (
            choice.notes
            if isinstance(choice.notes, DeviceJob)
            else DeviceJob(DeviceRequest(choice.command))
        )
        offered: Sequence[Device] = choice.devices
        if answer:
            return settle(job, offered, situation) if len(offered) == 1 else None
        if said in ("all", "all of them") or (
            said in ("both", "both of them") and len(offered) == 2
        ):
            return settle(replace(job, several=True), offered, situation)
        if not (found := _CHOICE.fullmatch(said)):
            return None
        which = found["which"]
        devices = self._things.among(which + (found["one"] or ""), offered)
        devices = devices or self._things.among(which, offered)
        listed = question and question.key == "ask.which" and len(offered) <= len(_ORDINALS)
        if not devices and listed and which in _ORDINALS:
            devices = list(offered[_ORDINALS.index(which) :][:1])
        thing = self._things.find(which, situation)
        plural = thing is not None and thing.several and which.endswith("s")
        several = plural or (job.several and which in self._things.places)
        return settle(replace(job, several=several, said=(*job.said, which)), devices, situation)


class _Text:
    """What was written, from which a list's items keep their own spelling."""

    def __init__(self, written: str, words: Sequence[PlainWord]) -> None:
        self._written = written
        self._words = words
        self.says_back = bool(_BACK.search(" ".join(word.text for word in words)))

    def items(self, matched: str) -> tuple[str, ...]:
        wanted, words = matched.split(), self._words
        for start in range(len(words)):
            some = words[start : start + len(wanted)]
            if wanted and [word.text for word in some] == wanted:
                return split_items(self._written[some[0].start : some[-1].end])
        return ()


def _joined(topics: Sequence[Topic]) -> Topic:
    devices = dict.fromkeys(device for each in topics for device in each.devices)
    notes = [each.notes.back for each in topics if isinstance(each.notes, Switched)]
    back = {device: action for each in notes for device, action in each.items()}
    return Topic(tuple(devices), notes=Switched(back))


def _acts(reading: CallOrQuestion) -> bool:
    if not reading.call:
        job = reading.topic and reading.topic.notes
        return isinstance(job, DeviceJob) and not job.request.tell
    return reading.call.tool not in _ONLY_TELL and reading.call.arguments.get("op") not in (
        "status",
        "list",
    )
