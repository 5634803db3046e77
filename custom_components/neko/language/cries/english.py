"""The words of a cry in English, as `plain` leaves them: with no apostrophes."""

from ...types.cries import Danger
from ..ja.text.patterns import any_word
from .signs import CryWords, Weight


def _words(english: str) -> str:
    return any_word("", english, gap=" ")


_CANNOT = "(?:cant|cannot|can not)"
_CALL = "(?:call|get|phone|dial|send|need)(?: me| us| for)?(?: an?| the)?"
_SOMEONE = "(?:someone|somebody|a man|a stranger)(?:s| is| has)?"
_PEOPLE = "he|she|dad|mom|mum|mother|father|husband|wife|son|daughter|baby|grandma|grandpa"

_SIGNS = (
    (
        Weight.GRAVE,
        Danger.FIRE,
        "there(?:s| is) a fire(?! (?:drill|station|alarm|truck))"
        "|(?:house|kitchen|stove|pan|room|curtains?|oven|something)(?:s| is| are| caught)"
        "(?: on)? fire"
        f"|{_CALL} fire (?:department|brigade|engine)",
    ),
    (Weight.PLIGHT, Danger.FIRE, "fire"),
    (Weight.HINT, Danger.FIRE, _words("smoke flames burning")),
    (Weight.GRAVE, Danger.GAS, "(?:i|we)(?: can)? smell gas|there(?:s| is) a gas leak"),
    (
        Weight.GRAVE,
        Danger.INTRUDER,
        f"{_CALL} (?:police|cops|110)|{_SOMEONE} (?:breaking|broken|broke|trying to break)"
        " in(?:to)?"
        "|there(?:s| is) (?:an intruder|a burglar|a stranger in (?:the|my|our) house)",
    ),
    (Weight.PLIGHT, Danger.INTRUDER, f"intruder|burglar|thief|{_SOMEONE} in (?:the|my) house"),
    (
        Weight.GRAVE,
        Danger.MEDICAL,
        f"{_CALL} (?:ambulance|paramedics)|{_CANNOT} breathe?|(?:not|isnt|stopped) breathing"
        "|having a (?:heart attack|stroke|seizure)|(?:s|is|im|am) (?:choking|unconscious)"
        f"|(?:wont|{_CANNOT}) stop (?:the )?bleeding|(?:{_PEOPLE})(?:s| has| just)? collapsed",
    ),
    (Weight.GRAVE, Danger.UNKNOWN, f"{_CALL} (?:119|911|999|112|emergency services)"),
    (
        Weight.PLIGHT,
        Danger.MEDICAL,
        f"{_CANNOT} (?:get up|move|stand(?: up)?)(?= and|$| [ihp])|ambulance"
        "|(?:legs?|arms?|hip|body) wont move",
    ),
    (
        Weight.HINT,
        Danger.MEDICAL,
        _words("fell(?:_down|_over)? fallen slipped"),
    ),
    (Weight.HINT, Danger.MEDICAL, _words("hurts? bleeding injured pain")),
    (
        Weight.CALL,
        Danger.UNKNOWN,
        "(?:(?:get|call for) )?help(?: me| us)?|emergency|sos|(?:get|call) (?:somebody|someone)"
        "(?! to)",
    ),
)

ENGLISH = CryWords(
    _SIGNS,
    frame=r"(?:\b|(?=s )){sign}\b",
    padding=_words(
        f"i ive im am have has is it this an? and my the oh no hey please now quick quickly hurry"
        f" someone somebody anyone neko alexa (?:{_PEOPLE})s?"
    ),
    unreal=_words(
        "yesterday last ago if when how what should do_not never dream movie film game song play"
        " joke laughing funny remind say tell mean means"
    ),
    all_clear=_words(
        "false_alarm (?:a_)?mistake (?:ok|okay|fine|all_right|alright) never_mind cancel(?:_that)?"
        " just_kidding"
    ),
)
