"""Finds the sentences in which the model says something of the home that it cannot know."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import cached_property, lru_cache

from ...types.catalog import Catalog
from ..parser import wish_to_forget
from . import claim_words as words
from .promises import is_kept_by, promise_in
from .recounting import agrees, present_in, says_now, tells_of_a_change
from .reflex.speech_acts import is_question, is_request
from .text.folding import fold, spell
from .text.numbers import numbers_at

_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")


class Claim(Enum):
    """What a sentence asserts without grounds."""

    DEED = auto()
    FORGETTING = auto()
    READING = auto()


class Claims:
    """Judges the model's sentences in one turn."""

    def __init__(self, catalog: Catalog, utterance: str) -> None:
        self._rooms, self._names, self._things = _names_of(catalog)
        self._utterance = utterance
        self._asked = fold(utterance)
        self._of_home = self._is_home(self._asked)
        self._chatting = bool(words.SMALL_TALK.search(self._asked))
        self._ordered = self._of_home and is_request(utterance) and not self._chatting
        self._requests = is_request(utterance)
        self._inquires = is_question(utterance) and not self._requests
        self._seen: list[str] = []
        # 「外は35度だって」 may be repeated, but 「今25度だよね？」 may not be confirmed.
        self._quoted = [] if is_question(utterance) or "よね" in utterance else [self._asked]
        self._past: list[str] = []
        self._deeds: list[str] = []
        self._expected: list[str] = []

    @cached_property
    def _confided(self) -> bool:
        """Whether the turn really is not stored."""
        return bool(wish_to_forget(self._utterance))

    def learn(self, readings: Iterable[str]) -> None:
        """Allow the states and figures that tools returned."""
        self._seen += [each for text in readings for each in fold(text).split("。") if each]

    def recount(self, records: Iterable[str]) -> None:
        """Allow what the recorder told. Little of it says how things are now."""
        sentences = [each for text in records for each in fold(text).split("。") if each]
        self._past += sentences
        self._seen += filter(None, map(present_in, sentences))

    def quote(self, texts: Iterable[str]) -> None:
        """Allow the figures in memories and search results, which say nothing of states."""
        self._quoted += map(fold, texts)

    def recall(self, deeds: Iterable[str]) -> None:
        """Allow the model to repeat what was really done to the devices with these names."""
        self._deeds += map(fold, deeds)

    def expect(self, items: Iterable[str]) -> None:
        """Allow the model to promise what the schedule holds."""
        self._expected += map(fold, items)

    def unfounded(self, sentence: str) -> Claim | None:
        """Return the kind of claim that the sentence makes without grounds, if any."""
        text = words.EVIDENCE.sub("、", re.sub("[「」『』]", "", fold(sentence))).strip()
        question = words.QUESTION.search(text)
        # 「消したぞ、ほかに用はあるか？」 still asserts its first clause.
        asserted = text.rpartition("、")[0] if question else text
        if self._is_forgetting(asserted):
            return Claim.FORGETTING
        if promise := promise_in(asserted):
            if not is_kept_by(asserted, self._expected):
                return Claim.DEED
            asserted = asserted.replace(promise[0], "、")
        if self._past and tells_of_a_change(asserted) and self._is_home(asserted + self._asked):
            named = [first for name, first in self._names if name in asserted]
            records = [each for each in self._past if all(name in each for name in named)]
            return None if any(agrees(asserted, each) for each in records) else Claim.READING
        if self._is_deed(asserted) and not any(deed in asserted for deed in self._deeds):
            return Claim.DEED
        if self._is_untimed(asserted) or self._is_unseen(asserted) or self._is_unread(asserted):
            return Claim.READING
        return None

    def _is_home(self, text: str) -> bool:
        return bool(words.BARE_THING.search(text)) or any(
            words.THING_END.match(text, found.end())
            for thing in self._things
            if thing in text
            for found in re.finditer(re.escape(thing), text)
        )

    def _is_other(self, subject: str) -> bool:
        return not (
            self._is_home(subject)
            or subject.endswith(words.POINTERS)
            or words.SETTING_OF_TALK.search(subject)
        )

    def _is_forgetting(self, text: str) -> bool:
        """Whether it says that talk is forgotten, deleted or not recorded, as only code can."""
        asked = bool(words.ASKS_TO_FORGET.search(self._asked))
        # 「昨日の夕飯、覚えてる？」 may be answered 「忘れた」.
        admits = self._inquires and not asked
        if not admits and (
            (words.ENGLISH_FORGOT.search(text) and not words.ENGLISH_DENIAL.search(text))
            or (words.ENGLISH_NOT_RECORDED.search(text) and not self._confided)
            or (asked and "forgot" in text)
        ):
            return not self._is_home(text)
        text = words.SELF.sub("", text)
        for pattern in (words.FORGOT, words.ERASED, words.NOT_RECORDED):
            for verb in pattern.finditer(text):
                before = re.sub("(?<=記憶|記録|履歴)から", "は", text[: verb.start()])
                clause = words.CLAUSE_END.split(before)[-1]
                theirs = words.LISTENER.search(clause) and not words.TALK.search(clause)
                if not (theirs or words.REMARK.search(verb["tail"])) and (
                    self._is_of_talk(clause, verb, asked=asked, admits=admits)
                ):
                    return True
        return False

    def _is_of_talk(self, clause: str, verb: re.Match[str], *, asked: bool, admits: bool) -> bool:
        if verb.re is words.NOT_RECORDED:
            # Unasked, 「黙っておいてやろう」 is banter. 「散歩は記録しておらぬ」 may be an answer.
            idle = (verb["secret"] and not self._requests) or (verb["past"] and admits)
            return not self._confided and (
                not idle or bool(words.POINTS_AT_TALK.search(self._asked))
            )
        named = words.OBJECT.search(clause) or words.SUBJECT.search(clause)
        of_talk = bool(words.TALK.search(clause))
        # 「金庫の番号は忘れたぞ」 is a claim, but 「時を忘れた」 and 「人間が忘れた」 are not.
        if named and not (of_talk or asked or named[0].startswith(f"{named[1]}は")):
            return False
        if verb.re is words.FORGOT:
            return bool(verb["promise"]) or not admits
        if self._of_home or self._is_home(clause):
            return bool(verb["undone"]) and not self._of_home
        return not verb["vague"] or asked or (of_talk and not clause.startswith(words.POINTERS))

    def _is_deed(self, text: str) -> bool:
        if words.ANNOUNCED.search(text) or words.ENGLISH_DONE.search(text):
            return True
        if words.ENGLISH_DEED.search(text) and not words.ENGLISH_DENIAL.search(text):
            named = self._is_home(text) or words.ENGLISH_POINTER.search(text)
            return bool(named) and not words.CONDITION.search(text)
        for verb in words.OTHER_TOOLS.finditer(text):
            before = words.CLAUSE_END.split(text[: verb.start()])[-1]
            subject = words.SUBJECT.search(words.SELF.sub("", before))
            if not (verb["tail"].endswith("な") or words.LISTENER.search(before)) and (
                not subject or subject[2] != "が"
            ):
                return True
        text = words.SELF.sub("", text)
        for pattern in (words.DEED, words.WEAK_DEED, words.PAST, words.SEEN_TO):
            for verb in pattern.finditer(text):
                before = text[: verb.start()]
                if _is_own_deed(before, verb) and self._is_done_to_home(before, verb):
                    return True
        return False

    def _is_done_to_home(self, before: str, verb: re.Match[str]) -> bool:
        """The vaguer the verb, the more plainly the words before it must name a thing."""
        kind = verb.re
        if self._chatting and kind in (words.PAST, words.SEEN_TO):
            return False  # 「今日は何してた？」「こたつを占領したぞ」
        if kind is words.SEEN_TO or (kind is words.DEED and words.FAVOUR.search(verb[0])):
            return True
        clause = words.CLAUSE_END.split(before)[-1]
        thing, subject = words.OBJECT.search(clause), words.SUBJECT.search(clause)
        # 「腹が減った」 and 「エジソンは電灯を広めた」 are about something else.
        theirs = subject and (subject[2] == "が" or kind is words.PAST or self._chatting)
        if subject and theirs and self._is_other(subject[1]):
            return False
        if self._ordered and not verb.groupdict().get("promise"):
            return True  # 「照明をいい感じにして」「整えたぞ」
        if kind is words.PAST:
            return bool(words.ONTO_LIST.search(clause) or (thing and self._is_home(thing[1])))
        named = thing or subject
        if self._is_home(clause) or (named and named[1].endswith(words.POINTERS)):
            return True
        if (
            kind is words.DEED
            and thing
            and (words.GADGET.search(thing[1]) or thing[1] in self._asked)
        ):
            return not (subject or verb["promise"]) or self._ordered
        if named and (thing or self._is_other(named[1])):
            return False
        return kind is words.DEED or self._is_home(before) or self._of_home

    def _is_untimed(self, text: str) -> bool:
        """Whether it gives an hour, a date or the weather, and not as it was looked up."""
        known = "。".join((*self._seen, *self._quoted))
        if clock := words.CLOCK.search(text):
            hour = _value(clock["hour"] or "12") or 0
            # 8時55分 is もう9時.
            hours = [int(each) for each in re.findall(r"(\d+)[時:]", known)]
            if not any((hour - each) % 12 in (0, 1) for each in hours):
                return True
        if (date := words.DATE.search(text)) and date[1] not in known:
            return True
        sky = words.WEATHER.search(text)
        return bool(sky and sky["sky"].replace("曇", "くも") not in known.replace("曇", "くも"))

    def _is_unseen(self, text: str) -> bool:
        """Whether it gives a state that was not looked up, or is not what was seen."""
        for state in words.STATE.finditer(text):
            clause = words.CLAUSE_END.split(text[: state.start()])[-1]
            if not self._is_about_home(clause, text) or words.CONDITION.search(clause):
                continue
            named = [first for name, first in self._names if name in clause]
            seen = {
                _is_on(words.STATE.search(reading))
                for reading in self._seen_in_room(clause)
                if not words.NO_STATE.search(reading)
                and (not named or any(name in reading for name in named))
            }
            if not seen or ((on := _is_on(state)) is not None and seen == {not on}):
                return True
        return False

    def _seen_in_room(self, text: str) -> list[str]:
        """Return the readings, less those of other rooms than the text names."""

        def rooms(text: str) -> set[str]:
            return {room for name, room in self._rooms.items() if name in text}

        named = rooms(text)
        return [each for each in self._seen if not (named and rooms(each)) or named & rooms(each)]

    def _is_about_home(self, clause: str, text: str) -> bool:
        """「吾輩がついておる」 and 「平熱は36度である」 have subjects of their own."""
        subject = words.SUBJECT.search(clause)
        if subject and not words.SETTING_OF_TALK.search(subject[1]):
            return self._is_home(clause) or subject[1].endswith(words.POINTERS)
        # 「電気消えてる」 has no particle to end the name.
        return self._is_home(text) or self._is_home(clause) or self._of_home

    def _is_unread(self, text: str) -> bool:
        """Whether it gives a figure for here and now that was not read there."""
        text = _THOUSANDS.sub("", text)
        for start, end, value, unit in _figures(text):
            before, after = text[:start], text[end:]
            if self._is_reading(before, after, unit):
                known = (*self._seen_in_room(words.CLAUSE_END.split(before)[-1]), *self._quoted)
                known += () if says_now(before) else tuple(self._past)
                if not any(_holds(each, value, unit) for each in known):
                    return True
        return False

    def _is_reading(self, before: str, after: str, unit: str) -> bool:
        claim = re.split("[がして]、", before)[-1]
        if words.SUPPOSED.match(after) or words.RANGE_END.search(before):
            return False
        if words.CONDITION.search(claim) or words.ADVICE.search(claim):
            return False
        present = words.PRESENT.search(before + after)
        if words.ADVICE.search(self._asked) and not present:
            return False  # 「何度がいい？」
        subject = words.SUBJECT.search(before)
        if words.MEASURE.search(before + after):
            owner = words.OWNER.search(claim) or subject
            return not (owner and self._is_other(owner[1]) and not words.MEASURE.search(owner[1]))
        if not words.STATED.match(after):
            return False
        if subject:
            return not self._is_other(subject[1]) or self._is_about_home(before, before + after)
        topic = words.TOPIC.search(self._asked)  # 「水って何度で凍る？」「0度である」
        bare = (
            before[-1:] in "、" and unit not in "%割" and not (topic and self._is_other(topic[1]))
        )
        here = present or words.PRESENT.search(self._asked)
        return bool(bare or here) or self._is_about_home(before, before + after)


@lru_cache(maxsize=1)
def _names_of(catalog: Catalog) -> tuple[dict[str, str], set[tuple[str, str]], set[str]]:
    """Return each room name's id, each device name with its first, and all words for things."""
    rooms = {fold(name): area.id for area in catalog.areas for name in area.names}
    # A reading has a device's first name. A sensor may be called 温度; see `BARE_THING`.
    names = {
        (fold(name), fold(device.names[0]))
        for device in catalog.devices
        for name in device.names
        if len(name) > 1 and name != "温度"
    }
    return rooms, names, {*words.THINGS, *rooms, *(name for name, _ in names)}


def _is_own_deed(before: str, verb: re.Match[str]) -> bool:
    """Tell a report or a promise from advice, an offer, and a remark on what the user did."""
    if words.LISTENER.search(words.CLAUSE_END.split(before)[-1]) or words.IDIOM.search(before):
        return False
    if words.REMARK.search(verb["tail"]):
        return False
    if verb.re in (words.PAST, words.SEEN_TO):
        return not words.OF_THE_MIND.search(before)
    if not verb["promise"]:
        return True
    # 「こまめに消すのだ」 is an order to the user.
    advises = verb["tail"].startswith(("のだ", "んだ", "のじゃ")) and not words.AT_ONCE.search(
        before
    )
    return not (advises or words.CONDITION.search(before))


def _is_on(state: re.Match[str] | None) -> bool | None:
    if state is None:
        return None
    on, off = (any(state.group(f"{end}", f"{end}_noun", f"{end}_word")) for end in ("on", "off"))
    return on != bool(state["negative"]) if on or off else None


def _holds(reading: str, value: float, unit: str) -> bool:
    """23.4 may be told as 23, but not as 23.9."""
    if unit == "割":
        return any(_holds(reading, value * 10 + off, "%") for off in range(-4, 6))
    return any(
        (not unit or not known_unit or unit == known_unit)
        and (value == known or (value.is_integer() and abs(value - known) < 1))
        for _, _, known, known_unit in _figures(_THOUSANDS.sub("", reading))
    )


def _figures(text: str) -> list[tuple[int, int, float, str]]:
    """Return the start, end, value and unit of each."""
    found = {
        match.start(1): (match, words.UNIT_OF[match[2]])
        for match in words.FIGURE.finditer(text)
        if not (text.startswith(words.TIMES, match.start()) and len(match[1]) == 1)
    }
    for match in words.BARE_FIGURE.finditer(text):
        if match[1][0].isascii():
            found.setdefault(match.start(1), (match, ""))
    return [
        (start, match.end(), value, unit)
        for start, (match, unit) in found.items()
        if (value := _value(match[1])) is not None
    ]


def _value(digits: str) -> float | None:
    return dict(numbers_at(spell(digits), 0)).get(len(digits))
