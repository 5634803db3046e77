"""Reads what the household says of itself in English, and its plain questions about that."""

import re
from dataclasses import replace

from ...types.statements import FactQuestion, Statement, Telling, Trait
from .speech_acts import REMEMBER


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_SAME = {"mom": "mother", "mum": "mother", "dad": "father", "hubby": "husband", "kid": "child"}
_SAME |= {"grandma": "grandmother", "grandpa": "grandfather", "me": "i", "we": "i"}
_ONE_EACH = (
    "wife|husband|partner|mother|father|girlfriend|boyfriend|family|parents|eldest|oldest|youngest"
)
_SEVERAL = (
    "i|daughter|son|child|kids|children|baby|brother|sister|grand(?:mother|father|son|daughter)"
    "|aunt|uncle|niece|nephew|cousin|dog|puppy|cat|kitten|rabbit|hamster|parrot|fish|pet"
)
_MEMBER = _pattern(rf"(?:\w+ )?(?:{_ONE_EACH}|{_SEVERAL})(?:-in-law)?")
_OUTSIDER = _pattern(
    r"(?:it|that|this|there|you|your|he|she|they|people|every\w+|some\w+|nobody|who|what|friend"
    r"|boss|neighbou?r|colleague)\b"
)
_NOUNS = {
    "name": Trait.NAME,
    "age": Trait.AGE,
    "birthday": Trait.BIRTHDAY,
    "address": Trait.HOME,
    "job": Trait.WORK,
    "school": Trait.SCHOOL,
    "allergy": Trait.ALLERGY,
    "allergies": Trait.ALLERGY,
}
_DETAIL = _pattern(
    r"\b(?:size|number|type|code|password|pin|teacher|doctor|dentist|vet|anniversary|nickname"
    r"|hobby|hometown|favou?rite \w+|(?:bin|trash|garbage|rubbish) day)$"
)
_NUMBER = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen"
_HABIT = r"(?:(?:do(?:es)?(?:n't| not)|never) (?:eat|drink)|(?:play|speak|wear)s?(?! with))"
_IS = "(?:is|are|am)(?: now| also| actually| really| not| no longer)?"
_PREDICATES = {
    Trait.ALLERGY: rf"{_IS} (?:\w+ly )?(?:allergic|intolerant) to (.+)|can(?:not|'t) "
    rf"(?:eat|drink) (.+)"
    rf"|ha(?:s|ve) (?:an? )?(.+?) allergy|ha(?:s|ve) (asthma|hay fever)|{_IS} (\w+) intolerant",
    Trait.TASTE: r"(?:do(?:es)?(?:n't| not) |no longer )?(?:(?:dis)?like|love|hate|adore|prefer)s? "
    r"(?!you|it\b|that|this|to\b|how|the way|when)(.+)|can't stand (.+)",
    Trait.NAME: rf"{_IS} (?:called|named) (.+)",
    Trait.AGE: rf"(?:{_IS}|(?:just )?turned) (\d+|{_NUMBER})(?: years? old)?(?: now)?$|{_IS} "
    rf"(\w+) years old",
    Trait.BIRTHDAY: r"was born (?:on|in) (.*\d.*)",
    Trait.HOME: r"(?:lives? (?:in|at|on|near)|(?:ha(?:s|ve) )?moved to) (.+)",
    Trait.WORK: r"works? (?:at|for|as|in) (.+)",
    Trait.SCHOOL: r"(?:goes to|attends) (.*(?:school|elementary|college|university"
    r"|kindergarten).*)",
    Trait.PLACE: rf"(?:{_IS}|lives|goes|stays) (?:kept )?"
    r"((?:in|on|under|behind|inside|next to) (?:the|my|our) .+)",
    Trait.OTHER: rf"{_IS} (.+)|ha(?:s|ve) (.+)|({_HABIT} .+)",
}
_SENTENCE = _pattern(
    r"(?P<topic>.{1,48}?) (?:(?:also|really|now|actually) )*"
    f"(?:{'|'.join(f'(?P<{trait.name}>{each})' for trait, each in _PREDICATES.items())})"
)
_KEEPS = _pattern(
    r"(?:i|we) (?:keep|put|moved) (.+?) ((?:in|on|under|behind|to) (?:the|my|our) .+)"
)
_STORAGE = _pattern(r"drawer|shelf|closet|cupboard|cabinet|box|safe|garage|shed|attic|under|behind")
_STANDING = _pattern(
    rf"(?:an? (?!bit|little|lot|mess|good|bad|great)\w+(?: \w+)?|vegan|vegetarian|diabetic"
    rf"|left-handed|{_HABIT} .+|.* on \w+days?"
    rf"|from \w+)$|(?:an?|one|two|three|four|\d) (?:\w+ )?(?:{_SEVERAL})s?\b"
)
_AILING = _pattern(r"\b(?:cold|fever|headache|question|idea|problem|meeting|idiot|fool)\b")
_TIME = _pattern(
    r"day\b|\d(?:st|nd|rd|th|:\d\d| ?[ap]m)|\b(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov"
    r"|dec)\w* \d"
)
_DATED = _pattern(
    r"\b(?:today|tonight|tomorrow|yesterday|right now|(?:this|next|last) "
    r"(?:\w+day|week|month|year|morning))\b"
)
_UNSURE = _pattern(
    r"\b(?:if|maybe|might|wish|would|probably|suppose|imagine|pretend|think|said|says)\b"
)
_CHANGE = _pattern(
    r"\b(?:now|no longer|any ?more|moved|changed|turned|not|again|these days|quit|stopped)\b"
)
SECRET = _pattern(
    r"\b(?:pass(?:word|code|phrase)|pin|combination|code|secret|confidential"
    r"|(?:account|card|security) number)\b"
)
_OPENING = _pattern(
    r"(?:(?:oh|hey|ok(?:ay)?|well|so|and|also|by the way|fyi|just so you know|please|neko"
    r"|that(?! is|'s)"
    r"|(?P<corrects>no(?=,)|sorry|actually|wait|oops|correction|i meant?|i was wrong|my "
    r"mistake))\b[,:]? *)*"
)
_CONTRAST = _pattern(
    r"(?P<right>.+?),? not (?P<wrong>[^,]+)|not (?P<was>[^,]+?)(?:,| but) (?P<is>.+)"
)
# A name, a number or a place, which "no, thanks" and "sorry, never mind" are not.
_VALUE = re.compile(
    r"(?!I\b|OK|Thank|Never)[A-Z0-9]\S*(?: \S+)?|(?:in|on|under|behind) (?:the|my|our) .+"
)
_POINTER = _pattern(r"^(?:it(?:'s| is)|that(?:'s| is)) ")
_ASKS = _pattern(
    r"(?:what|when|where|who|why|which|how|do|does|did|is|are|can|could|will|would|turn|switch"
    r"|set|play"
    r"|open|close|tell|add|remind|to)\b|.*\?"
)
_QUESTIONS = {
    r"where do(?:es)? (.+) live": {Trait.HOME},
    r"where do(?:es)? (.+) work": {Trait.WORK},
    r"where (?:is|are) (.+)|where d(?:o|id) (?:i|we) (?:keep|put) (.+)": {Trait.PLACE},
    r"how old (?:is|am) (.+)": {Trait.AGE},
    r"what (?:is|am) (.+) allergic to": {Trait.ALLERGY},
    r"what is (.+) called": {Trait.NAME},
    r"when is (.+)": {Trait.BIRTHDAY, Trait.TIME},
    r"(?:what|who) (?:is|are)(?= my| our| the| \w+'s) (.+)|do you (?:remember|know) (.+)": {
        *(Trait.NAME, Trait.AGE, Trait.BIRTHDAY, Trait.HOME, Trait.WORK, Trait.SCHOOL),
        *(Trait.ALLERGY, Trait.DETAIL),
    },
}


def telling(text: str) -> Telling:
    """Cut an utterance into statements, and set aside the words that ask, correct or fill."""
    text, requests = _pattern(REMEMBER.pattern).subn(". ", text.replace("’", "'"), count=1)
    told: list[str] = []
    whole, corrects = True, False
    for sentence in re.split(r"(?<=\?)|(?<!\bDr)(?<!\bMr)(?<!\bMrs)[.!]+(?:\s|$)", text):
        opening = _OPENING.match(sentence := sentence.strip(" ,:"))
        assert opening
        corrects |= bool(opening["corrects"])
        body = sentence[opening.end() :]
        if _ASKS.match(body):
            whole = False
        elif not re.fullmatch(r"(?i)(?:(?:this|it|for me|please|ok(?:ay)?)\W*)*\W*", body):
            told.append(re.sub(r"(?i)^(?:this|it)[:,] ", "", body))
    wrong = right = ""
    contrast = _CONTRAST.fullmatch(told[0]) if told else None
    if contrast and not re.search(r"(?i)\b(?:is|am|are|do|does)$", contrast["right"] or ""):
        wrong, corrects = contrast["wrong"] or contrast["was"], True
        told[0] = contrast["right"] or contrast["is"]
    if corrects and len(told) == 1 and _VALUE.fullmatch(value := _POINTER.sub("", told[0])):
        right = value
    asked = bool(requests and (told or whole))  # "Remember to lock up" asks for a deed
    return Telling(tuple(map(statement, told)), asked, whole, corrects, wrong, right)


def statement(text: str) -> Statement:
    """Return what one sentence says."""
    said = re.sub(r"(?i)\bI'm\b", "I am", text)
    said = re.sub(r"(?i)'s (?=(?:allergic|called|named|an?|in|on)\b)", " is ", said)
    said = re.sub(r"(?i)\bisn't\b", "is not", said)
    marked = Statement(
        text,
        adds=bool(re.search(r"(?i)\b(?:also|too|as well|other|another)\b", text)),
        changes=bool(_CHANGE.search(said)),
        swaps=bool(re.search(r"(?i)\bnow\b", said)),
        ends=bool(re.search(r"(?i)\b(?:no longer|any ?more)\b", said)),
        doubtful=bool(_UNSURE.search(text)),
        dated=bool(_DATED.search(text)),
        secret=bool(SECRET.search(text)),
    )
    if kept := _KEEPS.fullmatch(said):
        topic, trait, value = kept[1], Trait.PLACE, kept[2]
    elif match := _SENTENCE.match(said):
        trait = next(each for each in _PREDICATES if match[each.name])
        topic, value = match["topic"], [each for each in match.groups() if each][-1]
    else:
        return marked
    value = re.sub(r"(?i),? (?:too|as well|now|any ?more)$", "", value)
    subject, noun = _subject(topic)
    ours = bool(re.match(r"(?i)(?:my|our|i|we)\b", topic))
    member = bool(_MEMBER.fullmatch(subject)) and (ours or " " not in topic)
    named = bool(re.fullmatch(r"(?:(?i:my|our) \w+ )?[A-Z][a-z]+(?<!s)(?:'s \w+)?", topic))
    if noun:
        trait, lasting = noun, member or named
    elif _DETAIL.search(subject):
        trait, lasting = Trait.TIME if _TIME.search(value) else Trait.DETAIL, ours or named
    elif trait is Trait.PLACE:
        lasting = not member and bool(kept or _STORAGE.search(value))
        trait = Trait.OTHER if member else trait
    elif trait is Trait.OTHER:
        lasting = member and bool(_STANDING.match(value)) and not _AILING.search(value)
        trait = Trait.TIME if _TIME.search(value) and not member else trait
    else:
        lasting = member or named
    return replace(
        marked,
        subject=subject,
        trait=trait,
        value=value,
        items=frozenset(e.removesuffix("s") for e in re.split(", | and | or ", value.lower())),
        lasting=lasting and not (marked.dated or marked.doubtful or _OUTSIDER.match(subject)),
        of_a_member=member or named,
        one_of_several=bool(re.match(rf"(?:{_SEVERAL})\b", subject)),
        own=subject.partition(" ")[0] == "i",
    )


def inquiry(text: str) -> FactQuestion | None:
    """Read a question that one fact would answer, if it is nothing more than that."""
    said = re.sub(r"\b(what|where|when|who)'s", r"\1 is", text.lower().replace("’", "'"))
    opening = _OPENING.match(said)
    said = said[opening.end() if opening else 0 :].rstrip("?.! ").removesuffix(" again")
    for pattern, traits in _QUESTIONS.items():
        if match := re.fullmatch(pattern, said):
            subject, noun = _subject(match[match.lastindex or 0])
            # "Who is my daughter?" does not ask for her age.
            wanted = traits & {noun} if noun else traits & {Trait.DETAIL} or traits
            return FactQuestion(subject, frozenset(wanted), subject == "i") if wanted else None
    return None


def _subject(topic: str) -> tuple[str, Trait | None]:
    """Return what is equal for "my mum's" and "our mother's", and the trait that it ends in."""
    said = re.sub(r"'s\b|(?<=s)'", "", topic.lower()).split()
    words = [_SAME.get(each, each) for each in said if each not in ("the", "my", "our")]
    noun = _NOUNS.get(words[-1]) if words else None
    return " ".join(words[:-1] if noun else words) or "i", noun
