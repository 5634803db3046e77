"""Tells what sort of speech an English text is: an answer, a wish, a request to forget."""

import re

from ...types.parse import Forget, Forgetting, SpeechAct
from ..ja.text.folding import fold
from .text import plain

MAX_LENGTH = 80

_YES = (
    "yes|yeah|yep|yup|ok|okay|sure(?: thing)?|all ?right|of course|certainly|absolutely|definitely"
    "|correct|confirm(?:ed)?|go ahead|go for it|do it|please do|that is (?:right|fine|correct)"
    "|sounds good|i am sure|im sure"
)
_NO = (
    "no|nope|nah|no way|cancel(?: that| it)?|never ?mind|stop|do not(?: do (?:it|that)| bother)?"
    "|not (?:now|yet)|leave it|no need|(?:i would )?rather not|better not"
)
# Nothing else may come with a yes: "yes, but", "ok wait" and "I guess" are none.
_ANSWERS = {
    SpeechAct.YES: re.compile(
        f"(?:(?:oh|please) )?(?:{_YES})(?: (?:{_YES}|please|thanks|thank you))*"
    ),
    SpeechAct.NO: re.compile(
        f"(?:(?:oh|please|actually|wait|um|uh) )*(?:{_NO})"
        f"(?: (?:{_NO}|please|thanks|thank you|wait))*"
    ),
}
# "How about some light?" is a wish, though it is worded like a question.
_SUGGESTION = re.compile(
    r"\b(?:(?:how|what) about|why (?:(?:don't|do not) you|not)|is it possible|do you mind"
    r"|(?:don't|do not) forget)\b"
    r"|\b(?:i|we) (?:don't|do not)\b|\b(?:is|isn't) it (?:too|a bit)\b"
)
_ASKS_FOR = re.compile(
    r"\b(?:(?:can|could|would|will) you|please|how about|why (?:don't|do not) you)\b"
    r"(?! (?:tell|say|explain|check|know|like|think)\b)"
)
_HANDS_OFF = re.compile(
    r"(?:^|, )\W*(?:is|are|was|were|did|does|has|(?:do|have) (?:i|you|we)|what|which|why|when|how"
    r"|who|where)\b|\b(?:whether|(?:tell me|check|see|know) if|right\?|isn't it\?)"
    r"|\b(?:don't|do not|never|no need|leave \w+(?: \w+){0,8} (?:alone|as)|yesterday|last night)\b"
    r"|\b(?:tomorrow|later|(?:in|after) (?:[\w-]+ ){1,3}(?:second|minute|hour)s?"
    r"|at \d+(?::\d\d| ?[ap]\.?m| o'?clock)|at (?:\d|1[0-2])(?: \d\d)?$"
    r"|at (?:noon|midnight|sunset|sunrise|bedtime)|tonight"
    r"|in (?:the (?:morning|afternoon|evening)|a (?:while|bit))|every (?:day|morning|night|evening)"
    r"|(?:when|once|after|before|if|unless) (?:i|we|it|the|dinner))\b"
)
_THAT = (
    "(?:that|this|it|what i (?:just )?(?:said|told you|typed|wrote)"
    "|i (?:said|told you) (?:that|anything)|(?:that|this|the|my|our) (?:last )?"
    "(?:message|conversation|chat|exchange|thing|one)(?: i said)?)"
)
_START = r"(?:^\W*|(?<=[,.;!?])\s*|\b(?:but|and|so) )"
_PLEASE = "(?:(?:oh|ok|okay|actually|sorry|please|just|now|(?:can|could|would) you),? ){0,4}"
_REQUEST = re.compile(
    f"{_START}{_PLEASE}(?:forget (?P<everything>everything|it all)(?: i[ '][a-z ]+)?"
    f"|(?:forget(?: about)?|erase|delete(?! (?:that|this|it)(?: one)?\\W*$)) {_THAT}"
    f"(?: from (?:your )?memory)?|(?:delete|remove) {_THAT} from (?:your )?memory"
    f"|(?P<hush>(?:don['’]?t|do not) (?:(?:remember|record|save|store|log) {_THAT}"
    f"|tell any(?:one|body))|keep {_THAT} (?:a secret|secret|private|between us|to yourself"
    f"|off the record)|(?:{_THAT}(?:['’]s| is| was) )?off the record"
    f"|{_THAT}(?:['’]s| is| was) (?:a secret|confidential|(?:just )?between us)"
    f"|keep (?:{_THAT} (?:quiet|confidential)|quiet about {_THAT})"
    f"|(?:don['’]?t|do not) (?:write {_THAT} down|(?:keep|share|make a note of) {_THAT})"
    "|between (?:you and me|us)(?=,))"
    "|forget (?:about )?(?:(?P<both>both(?: of (?:them|those))?|(?:the last|those) two(?: things)?)"
    "|(?P<before>the (?:one|thing) before(?: that)?)"
    r"|(?P<topic>[^,.;!?]{1,60}?)))(?:,? please)?\s*(?:[,.;:!?]\W*|$|(?(hush)but |(?!)))"
)
_TAKE_BACK = re.compile(
    rf"\W*{_PLEASE}(?:(?:delete|remove|wipe|clear|discard|scratch|strike) {_THAT}(?: one)?"
    r"|i take (?:that|it) back)(?:,? please)?\W*"
)
REMEMBER = re.compile(
    f"{_START}{_PLEASE}(?:remember|memori[sz]e|keep in mind|(?:don['’]?t|do not) forget)"
    r"\b(?! (?:what|when|where|who|how)\b)"
)
VERB = re.compile(  # that begins an order
    r"(?:turn|switch|put|set|make|change|open|close|shut|raise|lower|lock|unlock|dim|brighten|start"
    r"|stop|pause|resume|play|skip|mute|unmute|run|activate|send|add|remove|cancel|increase"
    r"|decrease|vacuum the|clean|undo|press|take|check)\b"
)


def answer(text: str) -> SpeechAct | None:
    """Return a plain yes or no."""
    if len(text) > MAX_LENGTH:
        return None
    said = plain(text)
    found = next((act for act, words in _ANSWERS.items() if words.fullmatch(said)), None)
    return None if found is SpeechAct.YES and "?" in fold(text) else found


def asks_for(text: str) -> bool:
    """Return whether a text in lower case is worded as a request for more than words."""
    return bool(_ASKS_FOR.search(text))


def may_control(text: str) -> bool:
    """Return whether nothing in it says to leave the devices alone for now."""
    return not _HANDS_OFF.search(_SUGGESTION.sub("-so", text.lower().replace("’", "'")))


def takes_back(text: str) -> Forgetting | None:
    """Read "scratch that", which is about talk only if talk came last."""
    return Forgetting() if len(text) <= MAX_LENGTH and _TAKE_BACK.fullmatch(fold(text)) else None


def to_remember(text: str) -> str | None:
    """Return what "remember" comes with. Nothing means what was said before."""
    if not (match := REMEMBER.search(text := fold(text))) or text[
        match.end() :
    ].lstrip().startswith("to "):
        return None  # "remember to lock up" is an order
    return re.sub(r"\b(?:that|this|it|please)\b|\W", "", text.replace(match[0], "", 1))


def forgetting(text: str) -> Forgetting | None:
    """Return what the cat is asked to forget or not to keep, whatever else the text asks."""
    text = fold(text)
    if not (match := _REQUEST.search(text)):
        return None
    rest = f"{text[: match.start()]} {text[match.end() :]}".strip()
    if match["everything"]:
        return Forgetting(everything=True)
    if len(rest.split()) <= 2:
        if match["both"] or match["before"]:
            return Forgetting(which=Forget.COUNTED, places=range(0 if match["both"] else 1, 2))
        return Forgetting(match["topic"] or "", of_talk=True, hush=bool(match["hush"]))
    if match["topic"]:  # "Forget the rain, what about tomorrow?"
        return None
    wants_answer = bool(match["hush"]) and "?" in rest
    return Forgetting(which=Forget.THESE_OR_LAST, wants_answer=wants_answer)
