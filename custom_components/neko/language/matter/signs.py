"""The signs of what an utterance is about, and which of them outweighs which."""

from enum import Flag, auto

from ...types.parse import Matter, Situation


class Sign(Flag):
    """Something that is found in a text, in any language."""

    NONE = 0

    # Its form:
    ORDER = auto()  # asks for a deed, by any verb but one of speaking or thinking
    LATER = auto()  # asks to be told when something happens
    KEEP = auto()  # asks to have something remembered or forgotten
    QUESTION = auto()  # or a request to be told or shown
    WISH = auto()  # "I want", "I had better", "if only"
    FRAGMENT = auto()  # has no verb: "the bedroom too"
    TALE = auto()  # tells of another time, or of a habit or a taste

    # What it speaks of:
    DEVICE = auto()
    PLACE = auto()  # a room, or the house
    AFFAIR = auto()  # the clock, the schedule, lists, messages, music or chores
    WEATHER = auto()
    STATE = auto()  # how something stands just now: on, open, done, at home
    DISCOMFORT = auto()  # that a device could ease
    NEED = auto()  # something has run out, is due, or was left on
    ROUTINE = auto()  # going to bed, going out, sitting down to a film
    PERSONAL = auto()  # the speaker or the family
    RECALL = auto()  # "what was it again?"
    TOLD = auto()  # what was said to the cat before

    # What makes it talk:
    PLAY = auto()  # a story, a game or a translation, whose own words ask for nothing
    ADVICE = auto()  # how, why, which is best, or the cat's own opinion
    WORLD = auto()  # other towns, the news, and things in general


_OF_THE_HOME = Sign.DEVICE | Sign.PLACE | Sign.AFFAIR


def decide(signs: Sign, situation: Situation) -> tuple[Matter, bool]:
    """Return what it is about, and whether it wants a change in the home."""
    if Sign.KEEP in signs:
        return Matter.MEMORY, False
    if signs & (Sign.ORDER | Sign.LATER):
        return Matter.HOME, True
    if Sign.TOLD in signs and Sign.QUESTION in signs:
        return Matter.MEMORY, False
    if Sign.PLAY in signs:
        return Matter.TALK, False
    topic = situation.pending.choice or situation.topic
    follows = bool(topic and topic.devices)
    if Sign.QUESTION in signs:
        return _of_question(signs, follows=follows), False
    if signs & (Sign.ADVICE | Sign.WORLD):
        return Matter.TALK, False
    if Sign.TALE in signs:
        return Matter.TALK, False
    if Sign.DISCOMFORT in signs or (Sign.WISH in signs and signs & (Sign.DEVICE | Sign.AFFAIR)):
        return Matter.HOME, True
    if Sign.FRAGMENT in signs and (follows or signs & _OF_THE_HOME):
        return Matter.HOME, follows or Sign.DEVICE in signs
    worries = Sign.STATE in signs and (follows or signs & _OF_THE_HOME)
    return Matter.HOME if worries or signs & (Sign.NEED | Sign.ROUTINE) else Matter.TALK, False


def _of_question(signs: Sign, *, follows: bool) -> Matter:
    if Sign.WORLD in signs:
        return Matter.TALK
    if Sign.ADVICE in signs:
        return Matter.TALK
    if signs & (Sign.DEVICE | Sign.AFFAIR | Sign.WEATHER):
        return Matter.HOME
    if Sign.RECALL in signs:
        return Matter.MEMORY
    if signs & (Sign.PLACE | Sign.STATE | Sign.DISCOMFORT | Sign.NEED):
        return Matter.HOME
    if Sign.PERSONAL in signs:
        return Matter.MEMORY
    return Matter.HOME if follows else Matter.TALK
