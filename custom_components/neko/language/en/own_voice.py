"""Reads what is asked of the cat's own voice, in the plainest English."""

import re

from ...types.calls import Call
from ...types.own_voice import (
    SMALL_STEP,
    STOP_SPEECH,
    USUAL_STEP,
    Voicing,
    hush_call,
    level_call,
    microphone_call,
    monologue_call,
    speed_call,
    volume_call,
)

_AGAIN = re.compile(
    "(?:sorry )?(?:say(?: that| it)?(?: 1 more time| once more)?|repeat(?: that| it| yourself)?"
    "|what (?:did you(?: just)? say|was that)|pardon(?: me)?|come"  # "again" has been taken off
    "|i (?:did not|didn'?t|could not|couldn'?t) (?:hear|catch)(?: that| you| it)?)"
)
_STOP = re.compile("stop(?: it| that| talking| speaking)?|(?:ok |okay )?(?:that is |thats )?enough")
_A_BIT = "(?P<bit> a (?:little bit|little|bit))?"
_SPEAK = f"(?:speak|talk){_A_BIT}"
_YOURS = "(?:your (?:volume|voice)|yourself)"
_MICROPHONE = "(?:the |your )?(?:microphone|mic)"
_MONOLOGUE = "(?:the |your )?monologues?"
_MUTTERING = "(?:talking to yourself|muttering|thinking aloud)"
_STEPS = (
    (1, f"{_SPEAK} (?:louder|up|more loudly)"),
    (-1, f"{_SPEAK} (?:quieter|softer|(?:more )?(?:quietly|softly))"),
    (1, f"(?:turn {_YOURS} up|(?:turn up|raise|increase) {_YOURS}){_A_BIT}"),
    (-1, f"(?:turn {_YOURS} down|(?:turn down|lower|decrease) {_YOURS}){_A_BIT}"),
)
_LEVEL = re.compile(r"(?:set |turn )?your volume (?:to )?(?P<level>\d{1,4})(?P<percent> percent)?")
_HUSH = re.compile(
    "(?:(?:be|keep|stay) (?:quiet|silent)|shut up|hush|shush|quiet|do not (?:talk|speak)"
    "|stop talking(?= for))(?: for (?:a (?:while|bit)|(?P<half>half an hour)"
    r"|(?P<count>\d{1,4}|an?) (?P<unit>hour|minute)s?))?"
)
_FIXED = (
    (f"{_SPEAK} (?:slower|(?:more )?slowly)", speed_call(step=-1)),
    (f"{_SPEAK} (?:faster|quicker|(?:more )?quickly)", speed_call(step=1)),
    ("(?:speak|talk) (?:normally|at (?:a |your )?(?:normal|usual) speed)", speed_call(speed=1)),
    ("what is your volume", volume_call()),
    ("you (?:can|may) (?:talk|speak)|stop being quiet", hush_call(until=0)),
    (
        f"stop (?:{_MUTTERING}|{_MONOLOGUE})|turn (?:off {_MONOLOGUE}|{_MONOLOGUE} off)",
        monologue_call(on=False),
    ),
    (
        f"(?:start|resume) (?:{_MUTTERING}|{_MONOLOGUE})|you (?:can|may) talk to yourself"
        f"|turn (?:on {_MONOLOGUE}|{_MONOLOGUE} (?:back )?on)",
        monologue_call(on=True),
    ),
    (
        f"(?:mute|(?:turn|switch) off) {_MICROPHONE}|(?:turn|switch) {_MICROPHONE} off"
        f"|stop listening",
        microphone_call(on=False),
    ),
    (
        f"(?:unmute|(?:turn|switch) on) {_MICROPHONE}|(?:turn|switch) {_MICROPHONE} (?:back )?on",
        microphone_call(on=True),
    ),
)


def asks_again(said: str) -> bool:
    """Tell whether it asks the cat to say the last thing again."""
    return bool(_AGAIN.fullmatch(said))


def stop_call(said: str, voicing: Voicing | None = None) -> Call | None:
    """Return the call for a bare "stop". Given `voicing`, only if the cat is announcing."""
    return STOP_SPEECH if _STOP.fullmatch(said) and (not voicing or voicing.announcing) else None


def own_voice_call(said: str) -> Call | None:
    """Return the call for its volume, speed, quiet, monologue or microphone."""
    for way, pattern in _STEPS:
        if found := re.fullmatch(pattern, said):
            return volume_call(step=way * (SMALL_STEP if found["bit"] else USUAL_STEP))
    if found := _LEVEL.fullmatch(said):
        return level_call(int(found["level"]), percent=bool(found["percent"]))
    if found := _HUSH.fullmatch(said):
        if not (count := found["count"]):
            return hush_call(seconds=1800) if found["half"] else hush_call()
        unit_s = 3600 if found["unit"] == "hour" else 60
        return hush_call(seconds=(int(count) if count.isdecimal() else 1) * unit_s)
    return next((call for pattern, call in _FIXED if re.fullmatch(pattern, said)), None)
