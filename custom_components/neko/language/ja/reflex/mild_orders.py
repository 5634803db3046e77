"""Speech that is an order only when it is said to the cat: 「電気を消す」, 「明かりが欲しい」."""

from ..text.folding import Pause
from .clause import LIGHT_VERBS, Clause, Target
from .noun_phrases import UngrammaticalError
from .words import Mood, Part, Token

WISHES = ("want", "brew")
# These tell of the speaker or of a state, whatever their form.
_NEVER = ("tell", "read", "measure", "wake", "lit", "ajar", "be", "fall", "need", "level")
_ALSO_INTRANSITIVE = ("stop", "dock", "open", "quit", "start")  # 止まる, 帰る, 開く
# What somebody can wish for and have by a switch. 「テレビが欲しい」 is about shopping.
_WANTED = frozenset({"light", "coffee"})
_WANTED_AS_WORK = frozenset({"climate", "humidifier", "vent"})  # 暖房, 加湿, 換気


def is_mild_order(clause: Clause, last: Target | None, token: Token) -> bool:
    """Tell whether a verb that states, suggests or asks what can be done is meant as an order."""
    word, marked = token.word, "object" in clause.particles
    if word.label in _NEVER or word.label.startswith("feel") or Part.WH in clause.slots:
        return False
    if clause.particles & {"subject", "topic"} or clause.state:
        return False
    if word.mood is Mood.ABILITY:  # 「照明をオレンジ色に変えられますか」
        return clause.has_setting and bool(last or clause.attributes)
    if not word.bare or token.pause is Pause.QUESTION:
        return False
    if last and clause.label(Part.JOB) == "vacuum":
        # 「掃除する」 is what the speaker will do.
        return last.has_place or not last.implied or clause.verb == "start"
    if clause.verb not in LIGHT_VERBS or clause.has_setting or clause.own:
        return True
    if word.label == "set":
        return bool(clause.attributes) and marked  # 「色を変える」
    names_it = bool(clause.attributes or (last and last.has_thing))
    transitive = marked or word.mood is Mood.HINT or word.label not in _ALSO_INTRANSITIVE
    return names_it and transitive


def wished_verb(clause: Clause, last: Target | None, token: Token) -> str:
    """Return what has to be done for a wish. Raises `UngrammaticalError`."""
    sorts = last.noun.tags if last else frozenset()
    if token.word.label == "brew":
        granted = "coffee" in sorts
    else:
        granted = bool(sorts & _WANTED or (last and last.implied and sorts & _WANTED_AS_WORK))
        granted |= clause.attributes == {"brightness"} and Part.DEGREE in clause.slots
        clause.mild = True
    if not granted or clause.verb:
        raise UngrammaticalError
    clause.particles.discard("subject")
    if Part.COLOR in clause.slots:
        return "set"
    if "coffee" in sorts:
        clause.slots.pop(Part.DEGREE, None)
    return "up" if clause.label(Part.DEGREE) in ("more", "small") else "start"
