"""The words of a cry in English, as `plain` leaves them: with no apostrophes."""

from ...types.cries import Danger
from ..ja.text.patterns import any_word
from .clues import DangerClues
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
        f"|{_CALL} (?:fire (?:department|engine)|(?:fire )?brigade)",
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
    (Weight.SUMMONS, Danger.UNKNOWN, f"{_CALL} (?:119|911|999|112|emergency services)"),
    (
        Weight.WORRY,
        Danger.FIRE,
        r"smoke (?:\w+ ){0,2}(?:coming|pouring|everywhere|filling)|(?:full of|filling with) smoke"
        "|(?:on|caught) fire|in flames|(?:smoke|fire) alarms? (?:is |are )?going off|exploded",
    ),
    (Weight.WORRY, Danger.GAS, "smells? (?:of|like) gas|gas (?:is )?leaking|monoxide alarm"),
    (
        Weight.WORRY,
        Danger.INTRUDER,
        rf"{_SOMEONE} (?:\w+ ){{0,2}}(?:climbing|hiding|forcing|smashing|kicking|following|get in)"
        "|(?:has|with|got) a (?:knife|gun)|(?:hitting|attacking|threatening) (?:me|us)"
        "|being (?:robbed|attacked|burgled)",
    ),
    (
        Weight.WORRY,
        Danger.MEDICAL,
        "bleeding (?:badly|heavily|a lot)|(?:lot of|coughing up|vomiting) blood|blood everywhere"
        "|chest (?:pains?|hurts|is tight|feels tight)|(?:turning|going|gone|lips are) (?:blue|grey)"
        "|(?:trouble|difficulty) breathing|(?:struggling to|barely) breathe|face is drooping"
        "|slurring|passed out(?! [a-z]+s\\b)|fainted|unresponsive|not responding to me|"
        f"(?:{_PEOPLE}) wont wake up|"
        "convulsing"
        "|overdosed?|took too many|swallowed (?:an?|some|bleach)|throat is (?:closing|swelling)"
        "|allergic reaction|drowning|waters? (?:just |have )?broken?|fell (?:down the stairs|off)"
        "|(?:hit|banged) (?:my|his|her) head|broken? (?:my|his|her) (?:leg|hip|arm|ankle)",
    ),
    (Weight.WORRY, Danger.UNKNOWN, f"(?:im|am|s|is|re) (?:trapped|pinned)|{_CANNOT} get out$"),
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
        "(?! to)|(?:somebody|someone) come",
    ),
)

_BADLY = _words("suddenly badly really lot lots everywhere everything help quick hurry alone")
_PLACE = _words("house room bedroom kitchen garden yard garage door window upstairs downstairs")
_CLUES = (
    DangerClues(
        Danger.FIRE,
        events=((3, _words("smoking burning flames sparks sparking ablaze")), (2, "smoke")),
        settings=((1, _PLACE), (1, _BADLY), (1, _words("oven stove socket outlet pan sofa wall"))),
    ),
    DangerClues(
        Danger.INTRUDER,
        events=((2, _words("crowbar knife gun breaking banging prowling hiding inside in_my")),),
        settings=((1, _words("someone somebody man men stranger")), (1, _PLACE), (1, _BADLY)),
    ),
    DangerClues(
        Danger.MEDICAL,
        events=(
            (2, _words("bleeding blood fell fallen collapsed numb swollen burn(?:ed|t) stuck")),
            (2, _words(f"(?:{_CANNOT}|isnt|not|wont)_(?:feel|mov(?:e|ing)|speak|see|wake|get_up)")),
            (1, _words("hurts pain cut dizzy vomiting shaking pale tight swallowed")),
        ),
        settings=(
            (2, _words("chest heart throat head neck breath breathing lips arm leg hip face")),
            (1, _words(f"(?:{_PEOPLE})s?")),
            (1, _words("stairs floor bath ladder under pills")),
            (1, _BADLY),
        ),
    ),
)

ENGLISH = CryWords(
    _SIGNS,
    clues=_CLUES,
    frame=r"(?:\b|(?=s )){sign}\b",
    padding=_words(
        f"i ive im am have has is it this an? and my the oh no hey please now quick quickly hurry"
        f" need come someone somebody anyone neko alexa (?:{_PEOPLE})s?"
    ),
    unreal=_words(
        "yesterday last ago if when how what(?!_do) should do_not never dream movie film"
        " game song play"
        " joke laughing funny remind say tell mean means"
    ),
    denied=" (?:of|about|(?:in love|asleep))\\b",
    # In English, "help" begins too many requests to count among other words.
    everyday="",
    calm=_words("a_bit a_little always usually like love fine laptop computer phone"),
    confirms=_words("yes yeah please do send tell alert them family"),
    all_clear=_words(
        "false_alarm (?:a_)?mistake (?:ok|okay|fine|all_right|alright) never_mind cancel(?:_that)?"
        " just_kidding"
    ),
)
