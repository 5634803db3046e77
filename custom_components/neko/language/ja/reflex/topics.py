"""The clock, the calendar, the weather and lists."""

import re
from collections.abc import Iterator
from itertools import islice

from ....types.catalog import Device, Kind
from ..names.names import Names
from ..text.folding import Spelling, fold
from .clause import Clause
from .lexicon import Lexicon
from .meanings import Agenda, EditList, Forecast, Read, Request, Simple, TimerStatus
from .periods import period
from .targets import Scope, sort_noun
from .timers import is_about_timers, timer_request
from .words import Mood, Part, Token

_MAX_LISTS_NAMED = 4
_MAX_ITEM_LENGTH = 20
_NOT_IN_ITEMS = (Part.WHEN, Part.DAY, Part.EXCEPT, Part.ALL, Part.CORRECTION, Part.PRONOUN)
_ASKING = (Mood.REQUEST, Mood.WISH)
_ASKS = {Part.WH, Part.ASK}
_TELLING = ("tell", "read", "please")
_ADDING = ("add", "start")
_REMOVING = ("off", "cancel", "release")
_BETWEEN_ITEMS = re.compile(r"[、,，\s]+")
# Where an item may begin. None does with the う of とうふ, but うどん does.
_ITEM_START = re.compile(r"[^ぁ-ゖー]|[^うんっゃゅょー].|う(?:どん|めぼし|なぎ|ずら|に$|い)")
# とか needs another script after it, for 「卵とかぼちゃ」.
_JOINER = "および|及び|(?:とか|やら)(?![ぁ-ゖ])|と|や"
_YA_IN_WORD = re.compile("や[きりるれめす]")  # カップやきそば and 水やり, but 卵やきゅうり
_PARTICLE_AFTER_ITEMS = re.compile(r"(?:など)?(?:を|は|(?<=[^ぁ-ゖ])も)?$")


def errand(scope: Scope, clause: Clause) -> Request | None:
    """Return what a clause about something other than a device asks for."""
    topic = clause.label(Part.TOPIC)
    outdoors = scope.names.room("outside")
    if any(t.has_thing or t.noun.places != outdoors for t in clause.targets):
        return None
    if clause.has_setting:
        return _weather(scope, clause) if _asks_high_or_low(clause) else None
    if clause.label(Part.STILL) == "summary":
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
        if clause.label(Part.STILL) == "morning":
            return None
        if clause.is_for_later or clause.attributes or clause.state not in ("", "tell"):
            return Simple.TIME if clause.state == "be" and Part.STILL in clause.slots else None
        return Simple.TIME if topic == "time" else Simple.DATE
    return _weather(scope, clause)


def _asks_high_or_low(clause: Clause) -> bool:
    """Tell whether it is 「明日の最高は何度？」, which names no meter."""
    asks = clause.label(Part.WH) == "temperature" and not (clause.attributes or clause.indoors)
    return asks and clause.label(Part.AMOUNT) == "level" and Part.MODE not in clause.slots


def _agenda(scope: Scope, clause: Clause) -> Agenda | None:
    if clause.targets or clause.seconds or clause.attributes - {"state"}:
        return None
    if clause.state not in ("", "be", "lit", "tell") or clause.verb not in ("", *_TELLING):
        return None
    # 「明日は予定がある」 and 「明日の予定だよ」 tell, and do not ask.
    told = clause.particles & {"copula", "subject"} and not clause.slots.keys() & _ASKS
    if (told and not clause.verb) or clause.mood not in (None, Mood.REQUEST, Mood.QUESTION):
        return None
    when = period(clause, scope.situation.today)
    return Agenda(when.days_ahead, when.days, when.hours) if when else None


def _weather(scope: Scope, clause: Clause) -> Request | None:
    topic, day = clause.label(Part.TOPIC), Part.DAY in clause.slots or bool(clause.times)
    of_heat = clause.state == "feel_heat" or "room_temperature" in clause.attributes
    of_heat |= clause.label(Part.WH) == "temperature"
    if not (topic or clause.state == "fall" or (day and of_heat)):
        return None
    if clause.seconds:  # 「2時間後の天気」
        return None
    if topic == "forecast" and not (clause.is_question or day or "object" in clause.particles):
        return None  # a bare 「雨」
    if not (devices := [d for d in scope.fitting(sort_noun("weather")) if d.kind is Kind.WEATHER]):
        return None
    if day or topic == "forecast" or clause.label(Part.STILL) == "morning":
        if not (when := period(clause, scope.situation.today)) or when.days > 1:
            return None
        if when.days_ahead < 0 or (clause.past and not when.days_ahead):
            return Simple.ONLY_NOW
        return Forecast(devices[0], when.days_ahead, when.hours)
    return Read((devices[0],))


def edit_list(lexicon: Lexicon, names: Names, text: Spelling) -> EditList | None:
    """Read 「牛乳を買い物リストに入れて」. The items are the only words that may be unknown."""
    for name, device in islice(_lists(lexicon, names, text), _MAX_LISTS_NAMED):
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
    goods = {at for each in re.finditer(lexicon.goods, text.letters) for at in range(*each.span())}
    for token in lexicon.skim(text, start, end):
        # Anything but a plain item, unless it is an accident: the いや of 「イヤホン」.
        first = text.written(token.start, token.end)[0]
        if (
            token.word.part in _NOT_IN_ITEMS
            and token.end - token.start > 1
            and fold(first) == first
            and token.end - 1 not in goods
        ):
            return ()
    if any(
        role in ("condition", "reason", "quote", "veto") and stop <= end and stop - 1 not in goods
        for position in range(start + 1, end)
        for stop, role in lexicon.markers.at(text, position)
    ):
        return ()
    written = _PARTICLE_AFTER_ITEMS.sub("", text.written(start, end))
    items = tuple(item for run in _BETWEEN_ITEMS.split(written) for item in _parted(lexicon, run))
    plain = all(len(item) <= _MAX_ITEM_LENGTH and "を" not in item for item in items)
    return items if plain else ()


def _parted(lexicon: Lexicon, run: str) -> Iterator[str]:
    """Cut at each と or や that joins two items: にんじん|たまねぎ, but さといも and 絹とうふ."""
    start = 0
    for found in re.finditer(f"{lexicon.goods}|(?P<joiner>{_JOINER})", run):
        item, rest = run[start : found.start()], run[found.end() :]
        whole = len(item) > 1 or item > "ゖ"
        in_word = _YA_IN_WORD.match(run, found.start()) and not re.match(lexicon.goods, rest)
        if found["joiner"] and whole and not in_word and (not rest or _ITEM_START.match(rest)):
            yield item
            start = found.end()
    if run[start:]:
        yield run[start:]
