"""Reads how loudly and how fast the cat is to speak."""

from .....types.calls import Call
from .....types.own_voice import (
    LARGE_STEP,
    SMALL_STEP,
    TOP_LEVEL,
    USUAL_STEP,
    level_call,
    speed_call,
    volume_call,
)
from ..words import Mood
from .pieces import VoiceWords
from .quiet import ASKING, TALKS

_EITHER = {"own", "make", "speak", "talking", "up", "down", "slightly", "greatly", "more", "voice"}
_OF_VOLUME = {
    *("volume", "louder", "quieter", "quiet", "most", "least", "utter", "which", "tell"),
    *("number", "percent", "loud", "faint", "noisy", "unheard", "missed", "till"),
}
_OF_SPEED = {
    "number",
    "times",
    "pace",
    "slower",
    "faster",
    "usual",
    "back",
    "rushed",
    "dragging",
    "unheard",
    "missed",
}
_LOUDER = {"louder": 1, "up": 1, "quieter": -1, "quiet": -1, "down": -1}
_FASTER = {"faster": 1, "up": 1, "slower": -1, "down": -1}
_WANTED_LOUDER = {"faint": 1, "unheard": 1, "loud": -1, "noisy": -1}
_WANTED_FASTER = {"dragging": 1, "rushed": -1}
_SPEECH = {"own", "voice", "speak", "talking"}


def volume(said: VoiceWords, *, of_the_cat: bool, follows: bool) -> Call | None:
    """Return the call. 「音量下げて」 must be `of_the_cat`; 「下げて」 `follows` one."""
    labels = said.labels
    of_sound = labels & {"voice", "volume"} or (
        labels & {"speak", "talking"} and labels & {"louder", "quieter", "quiet"}
    )
    meant = follows or (of_sound and (labels & _SPEECH or of_the_cat))
    if labels - _EITHER - _OF_VOLUME or not meant:
        return None
    if "which" in labels:
        return volume_call() if labels.isdisjoint({*_LOUDER, "number"}) else None
    if "tell" in labels or not _is_request(said):
        return None
    way, numbers = _way(said, _LOUDER, _WANTED_LOUDER), _numbers(said)
    if len(numbers) > 1 or ((numbers or labels & {"most", "least"}) and _forbids(said)):
        return None
    if labels & {"most", "least"}:
        return volume_call(step=TOP_LEVEL if "most" in labels else -TOP_LEVEL)
    if numbers and (not labels & _LOUDER.keys() or said.sets_a_number):
        return level_call(numbers[0], percent="percent" in labels)
    if numbers:
        levels = numbers[0] / TOP_LEVEL if "percent" in labels else numbers[0]
        return volume_call(step=way * levels) if way and levels > 0 else None
    size = SMALL_STEP if "slightly" in labels else LARGE_STEP if "greatly" in labels else USUAL_STEP
    return volume_call(step=way * size) if way else None


def speed(said: VoiceWords, *, follows: bool) -> Call | None:
    """Return the call. 「もっとゆっくり」 is enough if it `follows` the cat's speech."""
    labels = said.labels
    if labels - _EITHER - _OF_SPEED or not _is_request(said):
        return None
    if "times" in said.labels:
        asked = len(numbers := _numbers(said)) == 1 and "speak" in said.verbs(*ASKING)
        return speed_call(speed=numbers[0]) if asked else None
    if "number" in labels:
        return None
    # 「早く言って」 hurries an answer.
    if labels - {"make"} == {"faster", "speak"} and not _forbids(said):
        return speed_call(step=1) if TALKS.search(said.letters) else None
    if labels & {"usual", "back"} and labels.isdisjoint(_FASTER):
        meant = (labels & {"speak", "talking"} and "usual" in labels) or (
            "pace" in labels and (follows or labels & _SPEECH or "usual" in labels)
        )
        return speed_call(speed=1) if meant and not _forbids(said) else None
    of_pace = labels & {"pace", "slower", "faster", "rushed", "dragging"}
    if not (of_pace and (follows or labels & _SPEECH)):
        return None
    way = _way(said, _FASTER, _WANTED_FASTER)
    return speed_call(step=way * (2 if "greatly" in labels else 1)) if way else None


def _is_request(said: VoiceWords) -> bool:
    """Tell it from 「音量下げた」 and 「大きい声で話してる？」."""
    grumbles = {*_WANTED_LOUDER, *_WANTED_FASTER, "missed"}
    return all(
        each.mood in (None, Mood.PROHIBITION, *ASKING)
        or (each.mood is Mood.REMARK and each.labels[0] in grumbles)
        for each in said.pieces
    )


def _forbids(said: VoiceWords) -> bool:
    return bool(said.verbs(Mood.PROHIBITION))


def _numbers(said: VoiceWords) -> list[float]:
    return [each.number for each in said.pieces if each.number is not None]


def _way(said: VoiceWords, asked: dict[str, int], grumbled: dict[str, int]) -> int:
    """Return 1 for more and -1 for less, or 0 unless all its words agree."""
    ways = {asked[each] for each in said.labels & asked.keys()}
    if forbidden := said.verbs(Mood.PROHIBITION):
        # 「大声で話さないで」 wants less, and 「大きくしないで」 wants nothing.
        ways = {-each for each in ways} if forbidden <= {"speak", "utter"} else set()
    elif ways and said.labels & {"unheard", "missed"} and not said.verbs(*ASKING):
        ways = {-each for each in ways}  # 「早口で聞き取れない」
    else:
        ways = ways or {grumbled[each] for each in said.labels & grumbled.keys()}
    return ways.pop() if len(ways) == 1 else 0
