"""Reads one sentence as a subject, a trait and a value."""

import re
from dataclasses import replace

from ....types.statements import Statement, Trait
from ..text.folding import fold
from . import vocabulary as words
from .subjects import Subject

_TOPIC = re.compile(
    # 「旦那、」 and 「母が」 need a word for a person before them.
    f"(?P<who>(?:(?:もう)?[^、はがも]{{1,6}}の)?(?:{words.MEMBER.pattern}"
    f"|[^、はがも]{{1,5}}(?:ちゃん|くん)))"
    "(?:には|にも|とは|って(?!い)|[はがも]|[ねさ]?(?=、))[、 ]?(?=.)"
    # With no particle: 「あたし左利き」, 「俺の血液型B型」.
    f"|(?P<bare>{words.MEMBER.pattern}(?:の(?:名前|誕生日|血液型)"
    f"|(?<=[私僕俺しれく])(?![の達自立鉄])))(?=[^ぁ-ゖ、])"
    # Not the は of 娘のはな, ごはん or 母は.
    "|(?P<what>[^、]{1,30}?(?:、[^、]{1,12}?)??)(?<![^ぁ-ゖ]の)(?<!で)(?<!れから)(?<!、今)"
    "に?は(?!ん|$)[、 ]?"
    "|(?P<thing>[^、]{1,24}?)(?:、|を(?=.+[にへ])|が(?=.+に(?:変|な)))(?=.)"
)
_WHOSE_ALLERGY = re.compile(
    f"(?P<who>(?:うちの)?{words.MEMBER.pattern})の(?=[^、の]+あれるぎー[はも、が治])"
)
_ITEMS = re.compile("(?<=[^ぁ-ゖ])[とや](?=.)|(?<=..)[とや](?=[^ぁ-ゖ])|[、・]")
_BECAME = re.compile("(?:に(?:変わ|変え|変更|.{1,2}替え|な[っり]|し[たま]).*|だった|でした)$")
_LEADS = re.compile("^(?:もう|今は|実は|今年で?|[^、]{1,4}から|すごく|重度の|ひどい|軽い)、?")
_ENDS_IN_A_NOUN = re.compile("(?:[一-鿿ァ-ヺ0-9A-Za-z]ー?|[一-鿿]さん)(?:になった)?$")
_ALSO = re.compile("(?<=[^どでてつとはがの、])も(?![うの])|もう[一1ひ]")
_CODE = re.compile("[A-Za-z]*(?:[0-9〇一二三四五六七八九][- ]?){3,}[A-Za-z]*番?")
_OF_THE_MOMENT = re.compile("^(?:今|いま)(?![はの年月])|ところ$")


def statement(text: str) -> Statement:
    """Return what a sentence says. It has no opening filler and no closing particle."""
    folded = fold(text)
    if len(folded) != len(text):  # ß, which would move the places
        return Statement(text)
    topic = _WHOSE_ALLERGY.match(folded) or _TOPIC.match(folded)
    named = filter(None, topic.groupdict().values()) if topic else iter(())
    subject = Subject.of(next(named, ""))
    start = topic.end() if topic else 0
    if topic and words.DATED.fullmatch(subject.key):  # 「明日は歯医者」
        subject, start = Subject(()), 0
    found = _about(subject, text[start:], folded[start:])
    # 「娘が歌ってる」 tells of what is going on, and 「娘は歌ってる」 may tell of her.
    habit = topic and "が" not in topic[0][-2:] and subject.is_member and _is_a_habit(folded)
    habit = habit or bool(words.ROUTINE.search(folded) or words.WEDDED.match(folded))
    passing = words.PASSING.search(folded) or _OF_THE_MOMENT.search(folded[start:])
    passing = None if "あれるぎー" in folded else passing
    # 「4827」 and 「うちのは4827」 may follow 「暗証番号を言うね」.
    bare_code = (not subject.parts or subject.is_the_house) and _CODE.fullmatch(found.value)
    doubtful = words.UNSURE.search(folded) or subject.is_outsider
    return replace(
        found,
        text=text,
        subject=found.subject or subject.key,
        lasting=bool(found.lasting or habit) and not (doubtful or passing),
        doubtful=bool(doubtful),
        of_a_member=subject.is_member,
        one_of_several=found.one_of_several or subject.one_of_several,
        own=found.own or subject.own,
        adds=bool(_ALSO.search(folded)),
        changes=bool(words.CHANGE.search(folded[start:])),
        swaps=bool(words.SWAP.search(folded[start:])),
        ends=bool(words.END.search(folded[start:])),
        dated=bool(words.DATED.search(folded)),
        secret=bool(words.SECRET.search(folded) or bare_code),
    )


def _is_a_habit(folded: str) -> bool:
    return bool(words.ONGOING.search(folded)) and not words.MOMENTARY.search(folded)


def _about(subject: Subject, said: str, folded: str) -> Statement:
    """Read what is said of a subject."""
    value = _BECAME.sub("", said)
    ours = subject.has_member or subject.ours
    if subject.trait:
        named = subject.may_be_a_name and subject.trait in (Trait.BIRTHDAY, Trait.ALLERGY)
        if subject.trait is Trait.NAME and (naming := words.PREDICATES[Trait.NAME].match(folded)):
            value = _value(naming, said)
        if not _could_be(subject.trait, fold(value)):
            return _found(Trait.OTHER, value, lasting=False)
        return _found(subject.trait, value, ours or named or subject.trait is Trait.PLACE)
    nobody = not subject.parts
    person = subject.is_member or subject.is_the_house
    # 「猫は魚が好き」 is about cats.
    kind = subject.key in words.PETS and not subject.ours
    for trait, pattern in ((Trait.ALLERGY, words.ALLERGY), (Trait.TASTE, words.TASTE)):
        if match := pattern.search(folded):
            liked = _value(match, said)
            pointed = words.OUTSIDER.fullmatch(fold(liked)) or (nobody and fold(liked) == "ねこ")
            lasting = (nobody or ours or person or subject.may_be_a_name) and not (kind or pointed)
            found = _found(trait, liked, lasting)
            return _speakers(found) if nobody else found
    if person or subject.may_be_a_name:
        for trait, pattern in words.PREDICATES.items():
            if match := pattern.search(folded):
                return _found(trait, _value(match, said), person or trait is not Trait.NAME)
    if person or nobody:
        noun = person and _ENDS_IN_A_NOUN.search(said) and not words.FOR_NOW.search(folded)
        standing = person and words.STANDING.search(folded)
        lasting = bool(words.OWNS.search(folded) or standing or (noun and not kind))
        return _found(Trait.OTHER, value, lasting)
    return _of_a_thing(subject, value, folded)


def _could_be(trait: Trait, value: str) -> bool:
    """「妻の名前はかわいい」 and 「夫の仕事は大変」 give neither a name nor a job."""
    if trait is Trait.BIRTHDAY:
        return bool(words.TIME.search(value))
    if trait is Trait.AGE:
        return bool(re.search("[0-9一二三四五六七八九十]", value))
    return trait is Trait.ALLERGY or not words.OPINION.search(value)


def _of_a_thing(subject: Subject, value: str, folded: str) -> Statement:
    noun, plain = subject.parts[-1], fold(value)
    owned = subject.has_member or subject.ours
    owned |= subject.has_a_named_owner and bool(_ENDS_IN_A_NOUN.search(value))
    lasting = bool(words.OF_THE_HOUSE.search(noun)) or (owned and subject.is_detail)
    if words.OPINION.search(plain):
        return _found(Trait.OTHER, value, lasting=False)
    if kept := words.KEPT_AT.match(folded):
        # 「富士山は静岡にある」 is no thing of the household's.
        put = kept["value"] or words.STORAGE.search(kept["at"])
        return _found(Trait.PLACE, _value(kept, value), lasting or bool(put))
    if words.NAMES_A_DETAIL.search(noun):
        return _found(Trait.DETAIL, value, lasting)
    if words.TIME.search(plain):
        return _found(Trait.TIME, value, lasting or (subject.has_member and "曜" in plain))
    if (stored := words.STORAGE.search(plain)) or words.NAMES_A_PLACE.search(noun):
        return _found(Trait.PLACE, value, lasting or bool(stored) or subject.ours)
    numbered = re.fullmatch("[a-z-]*[0-9][a-z0-9.-]*.{0,4}", plain)
    noun_said = _ENDS_IN_A_NOUN.search(value) and not words.FOR_NOW.search(plain)
    lasting = lasting or bool((subject.ours and noun_said) or (subject.has_member and numbered))
    return _found(Trait.DETAIL if numbered else Trait.OTHER, value, lasting)


def _value(match: re.Match[str], said: str) -> str:
    spans = (match.span(name) for name, text in match.groupdict().items() if text is not None)
    return _LEADS.sub("", said[slice(*next(spans, match.span()))])


def _found(trait: Trait, value: str, lasting: bool) -> Statement:
    items = frozenset(fold(each) for each in _ITEMS.split(value) if each)
    return Statement("", trait=trait, value=value, items=items, lasting=lasting)


def _speakers(found: Statement) -> Statement:
    return replace(found, subject=words.SPEAKER, one_of_several=True, own=True)
