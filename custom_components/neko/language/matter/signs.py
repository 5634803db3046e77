"""The signs of what an utterance is about, and which of them outweighs which."""

from enum import Flag, auto

from ...types.parse import Matter


class Sign(Flag):
    """Something that is found in a text, in any language."""

    NONE = 0

    # Its form:
    ORDER = auto()  # asks for a deed, by any verb but one of speaking or thinking
    LATER = auto()  # asks to be told when something happens
    KEEP = auto()  # asks to have something remembered or forgotten
    QUESTION = auto()  # or a request to be told or shown
    OPEN = auto()  # what, who, where: a yes or a no would not answer it
    WISH = auto()  # "I want", "I had better", "if only"
    TROUBLE = auto()  # "too much", "I cannot", "I can't stand it"
    FRAGMENT = auto()  # has no verb: "the bedroom too"
    LEANS = auto()  # on the turn before: "a bit more", "is it now?"
    ASIDE = auto()  # said to somebody else in the room
    NOW = auto()  # of this day or this moment: "still", "yet", "tonight"
    READING = auto()  # ends with what a device or a list could tell
    STATE = auto()  # how something stands, or whether it has happened

    # What it speaks of:
    DEVICE = auto()  # or what one sets or measures
    PLACE = auto()  # a room, or the house
    AFFAIR = auto()  # the clock, the schedule, lists or messages
    WEATHER = auto()
    AROUND = auto()  # what devices act on: the body, the air, the floor, music, coffee
    DISCOMFORT = auto()  # that a device could ease
    NEED = auto()  # something has run out, is due, or was left on
    ROUTINE = auto()  # going to bed, going out, sitting down to a film
    PERSONAL = auto()  # the speaker or the family
    RECALL = auto()  # "what was it again?"
    TOLD = auto()  # what was said to the cat before

    # What makes it talk:
    PLAY = auto()  # a story, a game, a recipe or a translation
    ADVICE = auto()  # how a thing is done, or what it means
    WORLD = auto()  # other towns, the news, history and science
    COUNSEL = auto()  # why, or what is best
    GENERAL = auto()  # of a sort of thing, and not of one
    YOU = auto()  # the cat's own tastes and life
    REMARK = auto()  # tells a tale, describes or praises
    CHAT = auto()  # greets, agrees, or looks for agreement
    FEELING = auto()  # of the heart, or of life outside the home


WANTS_WORDS = Sign.PLAY | Sign.ADVICE | Sign.WORLD
OF_THE_HOME = Sign.DEVICE | Sign.PLACE | Sign.AFFAIR
_NEARBY = OF_THE_HOME | Sign.WEATHER | Sign.AROUND | Sign.DISCOMFORT
_FAMILY_FACT = Sign.PERSONAL | Sign.RECALL
_CHECK = Sign.DEVICE | Sign.STATE | Sign.READING
_DUE = Sign.NEED | Sign.ROUTINE
_UNSETTLED = _DUE | Sign.WISH | Sign.TROUBLE | Sign.NOW | Sign.STATE


def decide(signs: Sign, *, follows: bool) -> tuple[Matter, bool]:
    """Return what it is about, and whether it wants a change. It `follows` a turn on a device."""
    matter, wants = _weigh(signs, follows=follows)
    return matter, wants and Sign.ASIDE not in signs


def _weigh(signs: Sign, *, follows: bool) -> tuple[Matter, bool]:
    if Sign.KEEP in signs:
        return Matter.MEMORY, False
    if signs & (Sign.ORDER | Sign.LATER):
        return Matter.HOME, True
    if Sign.TOLD in signs and signs & (Sign.QUESTION | Sign.CHAT):
        return Matter.MEMORY, False
    if _FAMILY_FACT in signs and not signs & (OF_THE_HOME | Sign.COUNSEL):
        return Matter.MEMORY, False
    if follows and signs & (Sign.LEANS | Sign.FRAGMENT):
        signs |= Sign.DEVICE
    return (_of_question(signs), False) if Sign.QUESTION in signs else _of_statement(signs)


def _of_question(signs: Sign) -> Matter:
    if signs & WANTS_WORDS:
        # 「節電モードになってる？」 asks for no advice.
        checks_a_device = _CHECK in signs and Sign.OPEN not in signs
        return Matter.HOME if checks_a_device else Matter.TALK
    present = signs & (Sign.NOW | Sign.STATE)
    if Sign.YOU in signs and not (present and signs & OF_THE_HOME):
        return Matter.TALK
    if Sign.FEELING in signs and not signs & (OF_THE_HOME | Sign.WEATHER | _FAMILY_FACT):
        return Matter.TALK
    if Sign.COUNSEL in signs:
        # "Why is the light on?" and "should I shut the window?" need a reading.
        reads = present or not signs & (Sign.OPEN | Sign.GENERAL)
        readable = signs & (OF_THE_HOME | Sign.WEATHER | Sign.DISCOMFORT)
        readable |= Sign.NONE if signs & (Sign.OPEN | Sign.GENERAL) else signs & Sign.AROUND
        return Matter.HOME if reads and readable else Matter.TALK
    measured = Sign.READING in signs and signs & (OF_THE_HOME | Sign.WEATHER)
    if Sign.GENERAL in signs and not (present or measured or signs & _FAMILY_FACT):
        return Matter.TALK
    if signs & (Sign.DEVICE | Sign.AFFAIR | Sign.WEATHER):
        return Matter.HOME
    if Sign.RECALL in signs:
        return Matter.MEMORY
    if signs & (Sign.PLACE | _DUE) or (present and signs & _NEARBY):
        return Matter.HOME
    if Sign.PERSONAL in signs:
        asks_a_fact = Sign.NOW not in signs and (Sign.OPEN in signs or not present)
        return Matter.MEMORY if asks_a_fact else Matter.HOME
    # Nobody but the home knows whether something has happened in it.
    checks = Sign.OPEN not in signs and signs & (Sign.STATE | Sign.DISCOMFORT | Sign.TROUBLE)
    return Matter.HOME if checks or Sign.NOW in signs else Matter.TALK


def _of_statement(signs: Sign) -> tuple[Matter, bool]:
    """A hint can be worded in any way, so what is unsettled counts unless it shows itself talk."""
    if signs & (Sign.ADVICE | Sign.WORLD) or (Sign.PLAY in signs and Sign.DISCOMFORT not in signs):
        return Matter.TALK, False
    if Sign.FEELING in signs:
        return Matter.HOME if signs & (_DUE | Sign.AFFAIR) else Matter.TALK, False
    leans = Sign.LEANS in signs and Sign.DEVICE in signs and not signs & (Sign.REMARK | Sign.CHAT)
    if leans or (Sign.WISH in signs and signs & _NEARBY):
        return Matter.HOME, True
    if Sign.REMARK in signs:
        return Matter.HOME if signs & _DUE else Matter.TALK, False
    complains = Sign.TROUBLE in signs and signs & (OF_THE_HOME | Sign.AROUND)
    if complains and Sign.CHAT in signs and Sign.DISCOMFORT not in signs:
        return Matter.HOME, False
    if complains or Sign.DISCOMFORT in signs or (Sign.FRAGMENT | Sign.DEVICE) in signs:
        return Matter.HOME, True
    if Sign.CHAT in signs and not signs & (_DUE | Sign.AFFAIR | Sign.WISH):
        return Matter.TALK, False
    return Matter.HOME if signs & (_NEARBY | _UNSETTLED) else Matter.TALK, False
