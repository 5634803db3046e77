"""Tells from the words so far whether a speaker who has paused has finished."""

import re
from enum import Enum, auto

from ..text.folding import Pause, Spelling, spell, tail
from .dialogue import ReadingContext, Understanding
from .lexicon import Lexicon, Tokens
from .may_act import ends_asking, find_markers
from .meanings import Simple
from .set_phrases import set_phrase
from .sums import sum_words
from .teaching.common import JustTaught
from .words import Mood, Part

_LONGEST_END = 30  # characters
_LONGEST_TALK = 1000
_SHORT = 10
_ENDS_A_SENTENCE = re.compile(
    "(?:[でま]す|[でま]した|ません|[っんれ]た|[るいたうす]ん?だ|[ねよなかわぞ])[あえお]?$"
)
# 「洗濯終わったら」, 「薬を飲むように」 and 「ご飯できたよって」 wait for their verb.
_WAITS = re.compile("(?:たら|ように|(?:[よねだてで]|[でま]す)って)$")
_CLOSING = (Part.VERB, Part.ACT, Part.WH, Part.ASK, Part.TOPIC)
_LEADING_ON = (Part.ALSO, Part.THEN, Part.CORRECTION, Part.EXCEPT)
_NAMING = (Part.NOUN, Part.MODE, Part.ATTRIBUTE, Part.HERE, Part.AMOUNT, Part.ALL, Part.DEGREE)


class Completeness(Enum):
    """How far an utterance has got."""

    COMPLETE = auto()  # the reflex can act on it
    SENTENCE = auto()  # a whole request or question, for the model
    UNCLEAR = auto()
    UNFINISHED = auto()  # 「リビングの」, 「テレビ消して、あと」, 「えーと」


def completeness(
    lexicon: Lexicon, text: str, understanding: Understanding | None, situation: ReadingContext
) -> Completeness:
    """Judge a text by its last words, and by what the reflex made of it."""
    spelling = spell(tail(text, _LONGEST_END))
    if not (size := len(spelling.letters)):
        return Completeness.UNCLEAR
    chooses = situation.dialogue and situation.dialogue.waiting
    if understanding and (
        chooses or set_phrase(lexicon, spelling, situation) in (Simple.YES, Simple.NO)
    ):
        return Completeness.COMPLETE
    words = lexicon.skim(spelling, 0, size)
    last = words[-1].word if words and words[-1].end == size else None
    asked = spelling.pauses[size] is Pause.QUESTION
    # The けど of 「つけてほしいんだけど」 is part of the request.
    closed = understanding and last and last.part is Part.VERB
    dangles = not (understanding or asked) and _waits_for_more(spelling, situation)
    if (
        dangles
        or (not closed and _hesitates(lexicon, spelling))
        or (last and not asked and _leads_on(spelling, words, understanding))
    ):
        return Completeness.UNFINISHED
    # A name, and nothing said of it yet: 「リビングの、えーと」 may be written 「リビングセント」.
    parts = {token.word.part for token in words}
    dangles = spelling.letters.endswith(("の", "と", "を")) and Part.VERB not in parts
    if not (understanding or asked) and size <= _SHORT and (dangles or _only_names(parts)):
        return Completeness.UNFINISHED
    if understanding and isinstance(understanding.dialogue.subject, JustTaught):
        return Completeness.UNCLEAR  # an order that was cut off a lesson would be carried out
    if understanding and (asked or (last and last.part in _CLOSING)):
        # 「電気を消す」 may go on 「のを忘れた」.
        mild = any(clause.mild for clause in understanding.clauses)
        return Completeness.SENTENCE if mild else Completeness.COMPLETE
    return Completeness.SENTENCE if asked or ends_asking(spelling) else Completeness.UNCLEAR


def completeness_of_talk(text: str, if_meant: Completeness) -> Completeness:
    """Judge speech that is not for the cat so far. A command may come close behind it."""
    letters = spell(tail(text, _LONGEST_TALK)).letters
    if len(letters) > _SHORT // 2 and _ENDS_A_SENTENCE.search(letters):
        return Completeness.COMPLETE
    return if_meant if len(letters) <= 2 * _SHORT else Completeness.UNCLEAR


def _waits_for_more(text: Spelling, situation: ReadingContext) -> bool:
    """「パパに」 waits for a message, and 「128かける」 for a number."""
    letters = text.letters
    if _WAITS.search(letters):
        return True
    if letters.endswith("に") and any(spell(e).letters == letters[:-1] for e in situation.people):
        return True
    after_number = max((at + 1 for at, each in enumerate(letters) if each.isdecimal()), default=0)
    cuts = sum_words()(text, after_number) if after_number else ()
    return any(cut.kind == "infix" and cut.end == len(letters) for cut in cuts)


def _only_names(parts: set[Part]) -> bool:
    return Part.NOUN in parts and parts.isdisjoint((Part.VERB, Part.ACT, Part.WH))


def _hesitates(lexicon: Lexicon, text: Spelling) -> bool:
    size = len(text.letters)
    return any((end, role) == (size, "hesitation") for _, end, role in find_markers(lexicon, text))


def _leads_on(text: Spelling, words: Tokens, understanding: Understanding | None) -> bool:
    """Tell whether the last word needs another after it."""
    last = words[-1]
    set_apart = last.start == 0 or text.pauses[last.start] or last.end - last.start > 1
    if last.word.part in _LEADING_ON:
        return bool(set_apart)
    if last.word.mood is Mood.SEQUEL or text.letters.endswith("を"):
        return True
    named = [token.word.part in _NAMING for token in words[-2:]]
    if understanding:  # 「湿度は」 and 「寝室も」 may be all that there is
        return (
            text.letters.endswith(("の", "と")) and last.word.part is Part.PARTICLE and any(named)
        )
    return named[-1] or (last.word.part is Part.PARTICLE and any(named))
