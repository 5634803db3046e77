"""How much speaks for a respelling, against its being ordinary talk.

The grammar has so many words that nearly any sentence sounds a little like one of its own:
「趣味とかありますか」 is near 「湿気とかありますか」. So only words that are about a home count, by
their length in morae, less what had to be overlooked to hear them.
"""

from ..reflex.clause import LIGHT_VERBS
from ..reflex.dialogue import ReadingContext
from ..reflex.words import Mood, Part
from .candidates import SAYING, Role
from .matching import Match
from .respelling import Hypothesis, Replacement, Respelling
from .sounds import HOMOPHONE

# The evidence that it takes to act, and to ask.
SURE, WORTH_ASKING = 3.7, 3.3
# For each mora, the distance past which a word is asked about, and is not considered at all.
SURE_WORD, FAR_WORD = 0.3, 0.38
_LONG_WORD = 4.2  # morae. A longer one may be no further off: much of it is ライト or カーテン.
_DISTANCE_WEIGHT = 3
_RARITY_WEIGHT = 2
_REAL_WORD = 1.5  # against changing what the dictionary knows, as it does 暖炉 and not 弾棒
_IN_DIALOGUE = 2.5
_NO_WORD_AT_ALL = 2  # for a homophone that the dictionary does not know: 「室道は？」
_ASKED = 1.5  # for 「温度は？」 and 「あと何分」, which have so few words
_KANJI_MORAE = 1.8
_NOT_OF_THE_HOME = (*LIGHT_VERBS, "be", "level", "fall", "feel", "feel_lack", "keep")


def evidence(heard: Hypothesis, respelling: Respelling, situation: ReadingContext) -> float:
    """Return the weight of a respelling, in morae."""
    total: float = sum(_credit(match) - _RARITY_WEIGHT * match.rarity for match in respelling.words)
    # With no dictionary and no order to bear it out, what was written may be a real word.
    unchecked = not heard.may_guess and not any(map(_orders, respelling.words))
    far_fetched = [each for each in respelling.changes if unchecked and _is_far_fetched(each.match)]
    for change in respelling.changes:
        total -= _DISTANCE_WEIGHT * change.match.distance
        real = _is_real_word(heard, change) or change in far_fetched
        if change.match.role in SAYING and real:
            total -= _REAL_WORD * (1 if change.match.distance > HOMOPHONE else 0.5)
        elif (
            change.match.role is Role.NAME and change.match.distance <= HOMOPHONE and not unchecked
        ):
            total += _NO_WORD_AT_ALL * (change.match.morae > 2 and len(change.written) > 1)
    return (
        total
        + _ASKED * (_is_short_question(respelling) and not far_fetched)
        + _IN_DIALOGUE * bool(situation.dialogue and situation.dialogue.devices)
    )


def rests_on_a_real_word(heard: Hypothesis, respelling: Respelling) -> bool:
    """Tell whether its only name was written as another word: 「プロジェクト止めて」."""
    named = [m for m in respelling.words if m.role in (Role.NAME, Role.UNIT) or m.word.value]
    return any(
        named == [change.match]
        and change.match.distance > HOMOPHONE
        and any(
            word.usual and word.start <= change.start + 1 and word.end >= change.end - 1
            for word in heard.readings
            if word.end - word.start >= max(2, len(change.written) - 1)
        )
        for change in respelling.changes
    )


def is_of_the_home(heard: Hypothesis) -> bool:
    """Tell whether anything in a transcript sounds like a room, a device or an order."""
    words = (match for each in heard.respellings[:1] for match in each.words)
    return any(_credit(match) - _DISTANCE_WEIGHT * match.distance >= 2 for match in words)


def worst_word(respelling: Respelling) -> float:
    """Return the greatest distance for each mora of any word that says something."""
    guessed = (change.match for change in respelling.changes if change.match.distance > HOMOPHONE)
    return max(
        (
            (match.distance + _DISTANCE_WEIGHT * match.rarity) / min(match.morae, _LONG_WORD)
            for match in guessed
            if match.role in SAYING
        ),
        default=0,
    )


def is_homophone(respelling: Respelling) -> bool:
    """Tell whether it sounds the same as what was written."""
    return all(change.match.distance <= HOMOPHONE for change in respelling.changes)


def _orders(match: Match) -> bool:
    return match.role is Role.VERB and match.word.mood is Mood.REQUEST


def _is_far_fetched(match: Match) -> bool:
    """Tell whether it is a name that is uncommon, or only sounds near: 調子 is not 調光."""
    return match.role is Role.NAME and bool(match.distance or match.rarity)


def _is_short_question(respelling: Respelling) -> bool:
    match [each for each in respelling.words if each.role is not Role.PAUSE]:
        case [subject, particle] if particle.text == "は":
            return subject.word.part in (Part.ATTRIBUTE, Part.TOPIC)
        case [opening, asked] if opening.text in ("今", "いま", "あと"):
            return asked.word.part in (Part.WH, Part.TOPIC)
    return False


def _credit(match: Match) -> float:
    word = match.word
    kanji = sum(letter > "ー" for letter in match.text)
    morae = match.morae or len(match.text) + (_KANJI_MORAE - 1) * kanji
    if match.role is Role.NAME:
        return morae if morae > 2 else 1.5
    if match.role is Role.VERB:
        if word.label in _NOT_OF_THE_HOME or word.mood not in (Mood.REQUEST, Mood.QUESTION):
            return 1 if (word.label, word.mood) == ("set", Mood.REQUEST) else 0
        return 2 if word.label == "tell" or word.mood is Mood.QUESTION else 3
    if word.part is Part.ACT or (word.part is Part.WH and word.label not in ("amount", "which")):
        return min(morae, 3 if word.part is Part.ACT else 4)
    if match.role is Role.UNIT or word.part in (Part.AMOUNT, Part.COLOR, Part.ALL, Part.EXCEPT):
        return 1 if match.role is Role.NUMBER else min(morae, 2.5)
    return 1 if word.part in (Part.WH, Part.DEGREE, Part.HERE) and morae > 2 else 0


def _is_real_word(heard: Hypothesis, change: Replacement) -> bool:
    """Tell whether most of what was written there is one word of the dictionary."""
    return any(
        word.usual and min(word.end, change.end) - max(word.start, change.start) >= size
        for word in heard.readings
        for size in (max(len(change.written) - 1, min(len(change.written), 2)),)
    )
