"""The clock, the calendar, the weather and lists."""

import re
from collections.abc import Iterator

from ..home.catalog import Device, Kind
from ..home.names import Names
from ..japanese.folding import Spelling, fold
from .clause import Clause
from .lexicon import Lexicon
from .requests import Agenda, EditList, Forecast, Read, Request, Simple, TimerStatus
from .targets import Scope, sort_noun
from .timers import is_about_timers, timer_request
from .words import Mood, Part, Token

_MAX_ITEM_LENGTH = 20
_NOT_IN_ITEMS = (Part.WHEN, Part.DAY, Part.EXCEPT, Part.ALL, Part.CORRECTION, Part.PRONOUN)
_ASKING = (Mood.REQUEST, Mood.WISH)
_ASKS = {Part.WH, Part.ASK}
_TELLING = ("tell", "read", "please")
_ADDING = ("add", "start")
_REMOVING = ("off", "cancel", "release")
# と joins items only beside other scripts, since it is also in さといも.
_BETWEEN_ITEMS = re.compile(r"と?[、,，\s]+|(?<=[^ぁ-ゖ])と(?=.)|(?<=..)と(?=[^ぁ-ゖー])")
_PARTICLE_AFTER_ITEMS = re.compile(r"(?:を|は|(?<=[^ぁ-ゖ])も)$")


def errand(scope: Scope, clause: Clause) -> Request | None:
    """Return what a clause about something other than a device asks for."""
    topic = clause.label(Part.TOPIC)
    outdoors = scope.names.room("outside")
    if clause.has_setting or any(t.has_thing or t.noun.places != outdoors for t in clause.targets):
        return None
    if is_about_timers(clause):
        return timer_request(clause, scope.dialogue.clause)
    if clause.mood is Mood.REQUEST and clause.verb not in _TELLING:
        return None
    if topic == "agenda":
        return _agenda(scope, clause)
    if not topic and clause.label(Part.WH) == "left":
        return TimerStatus() if clause.is_additive or Part.ALL in clause.slots else None
    if topic in ("time", "date"):
        # 「時間ある？」 is not about the clock.
        if clause.is_for_later or clause.attributes or clause.state not in ("", "tell"):
            return Simple.TIME if clause.state == "be" and Part.STILL in clause.slots else None
        return Simple.TIME if topic == "time" else Simple.DATE
    return _weather(scope, clause)


def _days(scope: Scope, clause: Clause) -> tuple[int, int] | None:
    """Return how far ahead the first day of a question is, and how many days it covers."""
    kind, *week = clause.label(Part.WHEN).split() or [""]
    day, today = clause.slots.get(Part.DAY), scope.situation.today
    if Part.WHEN not in clause.slots or kind == "hours":
        return int(day.value) if day else 0, 1
    if day or not week or today is None:
        return None
    first, count = int(week[0]) - today.weekday(), int(week[1])
    if first + count <= 0:  # on a Friday, 月曜 is next week's
        first += 7
    return max(first, 0), count + min(first, 0)


def _agenda(scope: Scope, clause: Clause) -> Agenda | None:
    if clause.targets or clause.seconds or clause.attributes - {"state"}:
        return None
    if clause.state not in ("", "be", "lit", "tell") or clause.verb not in ("", *_TELLING):
        return None
    # 「明日は予定がある」 and 「明日の予定だよ」 tell, and do not ask.
    told = clause.particles & {"copula", "subject"} and not clause.slots.keys() & _ASKS
    if (told and not clause.verb) or clause.mood not in (None, Mood.REQUEST, Mood.QUESTION):
        return None
    days = _days(scope, clause)
    return days and Agenda(*days)


def _weather(scope: Scope, clause: Clause) -> Request | None:
    topic, day = clause.label(Part.TOPIC), clause.slots.get(Part.DAY)
    of_heat = clause.state == "feel_heat" or "room_temperature" in clause.attributes
    of_heat |= clause.label(Part.WH) == "temperature"
    if not (topic or clause.state == "fall" or (day and of_heat)):
        return None
    if topic == "forecast" and not (clause.is_question or day or "object" in clause.particles):
        return None  # a bare 「雨」
    if not (devices := [d for d in scope.fitting(sort_noun("weather")) if d.kind is Kind.WEATHER]):
        return None
    if day or topic == "forecast" or Part.WHEN in clause.slots:
        days = _days(scope, clause)
        return Forecast(devices[0], days[0]) if days and days[1] == 1 else None
    return Read((devices[0],))


def edit_list(lexicon: Lexicon, names: Names, text: Spelling) -> EditList | None:
    """Read 「牛乳を買い物リストに入れて」. The items are the only words that may be unknown."""
    for name, device in _lists(lexicon, names, text):
        particle = next(
            (
                word
                for word in ("に", "へ", "から", "の")
                if text.letters.startswith(word, name.end)
            ),
            "",
        )
        after = name.end + len(particle)
        if not (verb := _final_request(lexicon, text, after)):
            continue
        remove = verb.word.label in _REMOVING
        if particle in (("に", "へ") if remove else ("から", "の")):
            continue
        start = _after_small_words(lexicon, text, name.start)
        if (start < name.start) == (after < verb.start):
            continue  # no items, or words on both sides
        span = (start, name.start) if start < name.start else (after, verb.start)
        if items := _items(lexicon, text, *span):
            return EditList(device, items, remove)
    return None


def _lists(lexicon: Lexicon, names: Names, text: Spelling) -> Iterator[tuple[Token, Device]]:
    for token in lexicon.skim(text, 0, len(text.letters)):
        if (noun := token.word.noun) and noun.tags:
            lists = [device for device in names.fitting(noun) if device.kind is Kind.TODO]
            if len(lists := names.closest(noun, lists)) == 1:
                yield token, lists[0]


def _final_request(lexicon: Lexicon, text: Spelling, start: int) -> Token | None:
    for position in range(start, len(text.letters)):
        for token in lexicon.at(text, position):
            editing = token.word.label in (*_ADDING, *_REMOVING) and token.word.mood in _ASKING
            if editing and token.end == len(text.letters):
                return token
    return None


def _after_small_words(lexicon: Lexicon, text: Spelling, limit: int) -> int:
    """Skip the 「ねえ、」 before the items. It needs a pause after it: さ also begins さといも."""
    position = start = 0
    for token in lexicon.skim(text, 0, limit):
        small = token.word.part in (Part.FILLER, Part.ALSO, Part.THEN, Part.CORRECTION, Part.DEGREE)
        if token.start != position or not small:
            break
        position = token.end
        if token.pause or position == limit:
            start = position
    return start


def _items(lexicon: Lexicon, text: Spelling, start: int, end: int) -> tuple[str, ...]:
    for token in lexicon.skim(text, start, end):
        # Anything but a plain item, unless it is an accident: the いや of 「イヤホン」.
        first = text.written(token.start, token.end)[0]
        if (
            token.word.part in _NOT_IN_ITEMS
            and token.end - token.start > 1
            and fold(first) == first
        ):
            return ()
    if any(
        role in ("condition", "reason", "quote", "veto") and stop <= end
        for position in range(start + 1, end)
        for stop, role in lexicon.markers.at(text, position)
    ):
        return ()
    written = _PARTICLE_AFTER_ITEMS.sub("", text.written(start, end))
    items = tuple(filter(None, _BETWEEN_ITEMS.split(written)))
    plain = all(len(item) <= _MAX_ITEM_LENGTH and "を" not in item for item in items)
    return items if plain else ()
