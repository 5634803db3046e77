"""Reads the target of `observe` with the same words as speech: 「寝室の温度 昨日 最低」."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from .....types.catalog import Device
from .....types.history import Electric
from ....en.history import split_english
from ...text.folding import is_longer, spell
from ...time.other_times import other_time
from ...time.past import past_interval
from .batteries import battery_words
from .cues import Asked, cut, rewritten
from .electricity import electric_words

MAX_LENGTH = 200

_EDGES = re.compile(r"^[\sの、,:]+(?=[^ぁ-ゖ]|$)|[\sのは、,:?？]+$")
_EXTREME = re.compile("最[高低大小]|平均|ぴく")
_VERB = re.compile(
    r"[\sがをは]*(?:(?P<on>開い|開け|つい|点い|つけ|動い|解錠し|掃除し|帰っ|帰ってき|帰宅し?)"
    r"|閉ま?[っめ]|消[えし]|切[れっ]|止ま?[っめ]|施錠し|出かけ|外出し?)(?:てい?)?[たる]?$"
)


@dataclass(frozen=True, slots=True)
class PastTarget:
    """A name, which may be empty, and what is asked of it."""

    name: str
    asked: Asked
    active: bool | None = None
    electric: Electric | None = None
    is_battery: bool = False


def may_name_the_past(name: str, found: Sequence[Device]) -> bool:
    """Tell 昨日の温度 from a sensor that is called 最高温度 or 今日の電気代."""
    letters = spell(name).letters.replace("の", "")
    known = (spell(each).letters.replace("の", "") for device in found for each in device.names)
    if found and name.isascii():  # "first floor temperature"
        return False
    for each in known:
        rest = letters.replace(each, "")
        if letters in each or (rest != letters and not (other_time(rest) or _EXTREME.search(rest))):
            return False
    return True


def read_target(target: str, now: datetime, utterance: str = "") -> PastTarget | None:
    """Return it unless its time is not past. What it leaves out may be in the `utterance`.

    This blocks the first time.
    """
    if is_longer(target, MAX_LENGTH):
        return None
    rest, said, query, electric = split_english(target)
    text = spell(rest)
    if words := electric_words(text):
        electric, text = words[0], spell(rewritten(text, words[1]))
    if battery := battery_words(text):
        text = spell(rewritten(text, [(*battery.span(), "")]))
    if not (asked := cut(text, now)):
        return None
    if said and not (asked := replace(asked, interval=past_interval(said, now))).interval:
        return None
    asked = replace(asked, query=asked.query or query)
    if utterance and not asked.has_time:
        if not (whole := cut(spell(utterance[-MAX_LENGTH:]), now)):
            return None
        asked = replace(whole, rest=asked.rest, query=asked.query or whole.query)
    name = _EDGES.sub("", asked.rest)
    if (verb := _VERB.search(name)) and verb.start():
        return PastTarget(name[: verb.start()], asked, bool(verb["on"]), electric, bool(battery))
    return PastTarget(name, asked, None, electric, bool(battery))
