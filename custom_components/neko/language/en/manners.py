"""Reads greetings, thanks, games and questions about the cat, in text that `plain` has returned."""

import re
from collections.abc import Callable

from ...types.calls import Call
from ...types.catalog import Device
from ...types.parse import Situation, Topic
from ..abilities import abilities
from ..ja.names.names import Names
from ..ja.text.folding import is_japanese
from ..riddles import ASKED, Riddle, next_riddle
from .choosing import CallOrQuestion
from .text import plain
from .things import Things

MAX_GUESS = 5  # words

RIDDLES = (
    Riddle("What gets wetter the more it dries", "a towel", "T", "towel"),
    Riddle("What has hands and cannot clap", "a clock", "C", "clock|watch"),
    Riddle("What follows you in the sun and leaves you in the dark", "your shadow", "S", "shadow"),
    Riddle("What goes up when the rain comes down", "an umbrella", "U", "umbrella"),
    Riddle("What has many teeth and never bites", "a comb", "C", "comb|zipper|saw"),
    Riddle("What has keys and opens no door", "a piano", "P", "piano|keyboard"),
    Riddle("What is full of holes and still holds water", "a sponge", "S", "sponge"),
    Riddle("What has a neck and no head", "a bottle", "B", "bottle|shirt"),
)

_COURTESIES = {
    "hello": "(?:hello|hi)(?: there)?",
    "morning": "good morning",
    "day": "good afternoon",
    "night": "good ?night",
    "evening": "good evening",
    "thanks": "(?:(?:ok|okay|great) )?(?:thanks|thank you|cheers)(?: (?:so|very) much| a lot)?"
    "(?: that helped| for (?:that|your help))?",
    "apology": "(?:(?:im|i am) )?sorry(?: about that)?",
    "farewell": "(?:good ?)?bye(?: bye)?|see you(?: later)?",
    "never_mind": "(?:(?:oh|no|sorry) )?(?:never ?mind|(?:it is )?nothing|i wasnt talking to you)",
}
_COURTESY = re.compile("|".join(f"(?P<{key}>{words})" for key, words in _COURTESIES.items()))
_DICE = re.compile(r"(?:roll|throw)(?: me)?(?: a| the| (\d{1,6}))? (?:die|dice)")
_COIN = re.compile("(?:flip|toss)(?: me)? a coin|heads or tails")
_NUMBER = re.compile(
    "(?:pick|choose|give me|say|tell me) a(?: random)? number"
    r"(?: (?:between|from) (\d{1,6}) (?:and|to) (\d{1,6}))?"
)
_COUNT = re.compile(r"count(?: up| down| backwards)?(?=.)(?: from (\d{1,6}))?(?: to (\d{1,6}))?")
_RIDDLE = re.compile(
    "(?:(?:tell|give|ask) (?:me|us) )?(?:a|another) riddle|(?:do you know |got )?any riddles"
)
_GIVES_UP = re.compile("do not know|no idea|give up|the answer|tell me")
_ABILITIES = re.compile(
    "what (?:else )?can (?:you do|i (?:say|ask(?: you)?)|you help(?: me)? with)|how do i use you"
)
_WHY = re.compile(
    "(?:why (?:did|is|are|was|were)(?: you)?(?: just)?|who(?: just)?)"
    "(?P<verb> (?:turn|switch|open|close)(?:e?d)?)?(?P<early> on| off)?(?: the| my)?"
    "(?P<name> .+?)??"
    "(?: just)?(?: (?:turn|switch|come|go)(?:ed)?)?(?P<late> on| off| open| closed?)?"
)
_PHONES = re.compile(
    "(?:phone|call)(?: my (?P<kin>[a-z]+)| (?P<name>[a-z]+))|make a(?: phone)? call"
)
_FAMILY = ("mom", "mum", "dad", "grandma", "grandpa")


def read_courtesy(whole: str) -> CallOrQuestion | None:
    """Read it with its "hi" and "thanks", which any other sentence is read without."""
    found = _COURTESY.fullmatch(whole)
    return CallOrQuestion(Call("greet", {"greeting": found.lastgroup})) if found else None


def read_game(said: str, situation: Situation) -> CallOrQuestion | None:
    """Return a throw, a count, a riddle or its answer."""
    last = situation.topic and situation.topic.notes
    if _RIDDLE.fullmatch(said) or (isinstance(last, Riddle) and said in ("another", "another 1")):
        riddle = next_riddle(RIDDLES, last, situation.now)
        return CallOrQuestion(riddle.asking(), topic=Topic(notes=riddle))
    question = situation.pending.question
    if isinstance(last, Riddle) and len(said.split()) <= MAX_GUESS:
        if "hint" in said:
            return CallOrQuestion(last.hinting(), topic=Topic(notes=last))
        verdict = "right" if re.search(last.right, said) else "wrong"
        verdict = "none" if _GIVES_UP.search(said) else verdict
        if verdict != "wrong" or (question and question.key in ASKED):
            return CallOrQuestion(last.answering(verdict), topic=Topic(notes=last))
    arguments = _game(said)
    return CallOrQuestion(Call("play", arguments)) if arguments else None


def _game(said: str) -> dict[str, str | int] | None:
    if found := _DICE.fullmatch(said):
        return {"game": "dice", "count": int(found[1] or 1)}
    if found := _NUMBER.fullmatch(said):
        first, last = sorted((int(found[1] or 1), int(found[2] or 100)))
        return {"game": "number", "first": first, "last": last}
    if found := _COUNT.fullmatch(said):
        return {"game": "count", "first": int(found[1] or 1), "last": int(found[2] or 1)}
    return {"game": "coin"} if _COIN.fullmatch(said) else None


def read_about_the_cat(
    said: str,
    situation: Situation,
    names: Names,
    things: Things,
    read: Callable[[str], Call | None],
) -> CallOrQuestion | None:
    """Read "what can you do", "why did you turn that on" and "call my daughter"."""

    def example(device: Device) -> str | None:
        name = min(device.as_given().names, key=is_japanese)
        for order in (f"turn on the {name}", f"open the {name}"):
            call = read(plain(order))
            if call and device.entity_id in call.arguments.get("entity_ids", ()):
                return order
        return None

    call = None
    if _ABILITIES.fullmatch(said):
        call = abilities(names, situation.here, example)
    elif said == "why did you do that" and situation.topic and situation.topic.devices:
        call = Call("explain")
    elif found := _WHY.fullmatch(said):
        call = _why(found, situation, things)
    elif found := _PHONES.fullmatch(said):
        known = {plain(each): each for each in (*_FAMILY, *situation.people)}
        target = found["kin"] or known.get(found["name"])
        if target or not found["name"]:  # "call it" and "call Mozart" are not about phones
            call = Call("phone_call", {"target": target} if target else {})
    return CallOrQuestion(call) if call else None


def _why(found: re.Match[str], situation: Situation, things: Things) -> Call | None:
    if not (way := found["early"] or found["late"] or found["verb"]):
        return None
    arguments: dict[str, object] = {"active": way.startswith((" on", " open"))}
    if (name := (found["name"] or "it").strip()) not in ("it", "that", "them"):
        if not ((thing := things.find(name, situation)) and (thing.devices or thing.named)):
            return None
        arguments["entity_ids"] = [each.entity_id for each in thing.devices or thing.named]
    return Call("explain", arguments)
