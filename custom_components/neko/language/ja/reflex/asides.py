"""Words that the grammar cannot read, and need not: reasons, remarks and conditions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from ..names.vocabulary import Noun
from ..text.folding import Pause, Spelling, spell
from ..text.places import find_place
from ..time.other_times import other_time
from .lexicon import Lexicon, Tokens
from .may_act import NOT_OF_DEVICES, find_markers, puts_off
from .words import Mood, Part, Token

MAX_REASON_LETTERS = 24
_LONGEST_TAIL = 6  # letters after a complaint: 「暗くて|かなわん」
_REASONS = ("reason", "regional")
_HEDGES = ("condition", "quote", "proviso", "veto")
# A broadcast gives its reasons politely: 「暑くなりますので冷房をつけてください」.
_POLITE = ("ますので", "ですので", "ますから", "ですから", "ます", "です", "ました", "でしょう")
_PAST = ("た", "たから", "たので", "たんで", "たし")
_OF_STATE = (Mood.QUESTION, Mood.REMARK)
# After a kanji, a predicate with final particles, which no name is: 「腹が減ったわい」.
_EXCLAIMED = re.compile(
    r"(?:[るたいだや]|じゃ)(?:[わねなよぞぜさべ]|のう|がな|がね|がや|わい|ばい|もん)+[あえお]?$"
)
_KANJI = re.compile("[一-鿿]")
# A bare noun or a topic, which the question after it is about: 「大阪は、」.
_TOPIC = re.compile(
    r"(?:[一-鿿]|[ァ-ヶー]{2}|[一-鿿ァ-ヶー](?:は|って|の|で|では|だと|なんだけど))$"
)
_BARKED = ("ろ", "せ", "切れ")  # as in a film: 「時間がない、シャッターを閉めろ」
_GOING = ("で", "に", "へ", "行", "入", "使")  # after a room: 「寝室で寝るから」
_DONE_WITH = ("もう", "はもう", "誰も", "は誰も")  # 「こたつもう暖まったから切って」
_STAYING = ("にいる", "にいます", "におる", "に居る")


class AsideRole(Enum):
    """What an opening is to the rest."""

    REASON = auto()
    CONDITION = auto()
    CHATTER = auto()  # anything at all, which only a question may follow


@dataclass(frozen=True, slots=True)
class Aside:
    """An opening such as 「もうご飯だから」."""

    end: int
    role: AsideRole
    names_place: bool = False
    things: tuple[Noun, ...] = ()
    destination: Noun | None = None  # the room that the speaker is going to
    arrived: bool = False  # or is already in
    subject_end: int = 0  # of the 「エアコン、」 that the rest is about, if there is one
    shifts: bool = False  # it only gives a time or a room, so a question is not about here and now
    travels: bool = False  # it may name another town

    def left_out(self, text: Spelling) -> Spelling:
        """Return the text with only the subject of this opening."""
        return spell(f"{text.written(0, self.subject_end)} {_from(text, self.end)}")


def asides(lexicon: Lexicon, text: Spelling) -> Iterator[Aside]:
    """Yield each way to set the start of a text aside."""
    markers = find_markers(lexicon, text)
    size = len(text.letters)
    ends = {end: AsideRole.CHATTER for end in range(1, size) if text.pauses[end] >= Pause.COMMA}
    for start, end, role in markers:
        if role == "condition":
            yield Aside(end, AsideRole.CONDITION)
        # 「ご飯だよ、」 is a reason only with its pause.
        elif end < size and (text.pauses[end] if role == "remark" else role in _REASONS and start):
            ends[end] = AsideRole.REASON
        elif role == "preface" and start and end < size:
            ends.setdefault(end, AsideRole.CHATTER)
    if kanji := _KANJI.search(text.letters):
        exclaimed = (end for end in ends if _EXCLAIMED.search(text.letters, kanji.end(), end))
        ends |= dict.fromkeys(exclaimed, AsideRole.REASON)
    for end in ends:
        if text.letters.startswith(text.letters[:end], end):
            yield Aside(end, AsideRole.REASON)  # a stammer: 「テレ、テレビ消して」
    hedge = min((end for _, end, role in markers if role in _HEDGES), default=size)
    if any((end, role) == (hedge, "preface") for _, end, role in markers):
        yield Aside(hedge, AsideRole.CHATTER)  # 「出かける前に、ついてるもの教えて」
    for end in sorted(ends):
        if end <= MAX_REASON_LETTERS and end < hedge:
            tokens = lexicon.skim(text, 0, end)
            if all(map(_is_harmless, tokens)):
                # 「外から丸見えだから」 is said of the speaker's own room.
                indoors = tuple(t for t in tokens if not lexicon.is_outdoors(t))
                aside = _aside(text, indoors, end, _role(lexicon, text, tokens, end, ends))
                away = any(role == "away" and stop <= end for _, stop, role in markers)
                yield _with_setting(aside, text.written(0, end), away=away)


def _with_setting(aside: Aside, opening: str, *, away: bool) -> Aside:
    time, topic = other_time(opening), bool(_TOPIC.search(opening))
    shifts = bool(time and time.end == len(opening)) or (topic and aside.names_place)
    return replace(aside, shifts=shifts, travels=away or topic or bool(find_place(opening)))


def reason_first(lexicon: Lexicon, text: Spelling) -> Spelling | None:
    """Turn 「電気つけて、何も見えないから」 around."""
    size = len(text.letters)
    cut = max((at for at in range(1, size) if text.pauses[at] >= Pause.COMMA), default=0)
    if not cut or text.pauses[size] is Pause.QUESTION:
        return None
    tokens = lexicon.skim(text, cut, size)
    last = {role for _, end, role in find_markers(lexicon, text) if end == size}
    # 「エアコンつけて、待ってるから」 tells what the speaker will do.
    reason = not last.isdisjoint(_REASONS) and last.isdisjoint(("condition", "plan"))
    complaint = _complains(token for token in tokens if size - token.end <= _LONGEST_TAIL)
    # 「電気消して、寝たから」 and 「エアコンつけて、寒かった」 may be stories.
    story = text.letters.endswith(("て", "で"), 0, cut) and text.letters.endswith(_PAST)
    # 「消して、まだ見てるから」, 「消して、やっぱりいいから」
    objects = any(token.word.label in ("yet", "again") for token in tokens)
    if objects or not ((reason and complaint) if story else (reason or complaint)):
        return None
    return spell(f"{_from(text, cut)}、{text.written(0, cut)}")


def _from(text: Spelling, start: int) -> str:
    return text.source[text.spans[start][0] :]


def _complains(tokens: Iterable[Token]) -> bool:
    """Tell whether words hold a complaint, which is a reason however it ends."""
    return any(t.word.label.startswith("feel") and t.word.mood is Mood.REMARK for t in tokens)


def _notices(tokens: Iterable[Token]) -> bool:
    """Tell whether words say that something is on or open: 「つけっぱなしだがね」."""
    return any(t.word.label in ("lit", "ajar") and t.word.mood in _OF_STATE for t in tokens)


def _is_harmless(token: Token) -> bool:
    """Tell whether a word of an opening leaves the request after it a whole one, for today."""
    word = token.word
    if word.part is Part.CORRECTION and word.label == "strong":
        return token.end - token.start < 4 and not token.pause  # the ちゃう of 「起きちゃうから」
    if word.part is Part.DAY:
        return not word.value
    return word.mood not in (Mood.REQUEST, Mood.WISH) or word.label in (*NOT_OF_DEVICES, "lit")


def _role(
    lexicon: Lexicon, text: Spelling, tokens: Tokens, end: int, ends: dict[int, AsideRole]
) -> AsideRole:
    """Tell whether an order may follow an opening."""

    def explains(stop: int) -> bool:
        said = [token for token in tokens if token.end <= stop]
        return ends[stop] is AsideRole.REASON or _complains(said) or _notices(said)

    first, opening = min(ends), text.letters[:end]
    known = sum(token.end - token.start for token in tokens if token.end <= first)
    doubtful = (
        (known < first and not explains(first))  # 「パパ、暑いからエアコンつけて」 is said to パパ
        or Pause.QUESTION in text.pauses[: end + 1]
        or (opening.endswith(_POLITE) and not opening.endswith("てきます"))  # 「行ってきます」
        or text.letters.endswith(_BARKED)
        or any(puts_off(lexicon, text, token) for token in tokens)
    )
    return AsideRole.REASON if explains(end) and not doubtful else AsideRole.CHATTER


def _aside(text: Spelling, tokens: Tokens, end: int, role: AsideRole) -> Aside:
    # The ぼっと of 「ぼーっとする」 is no Bot.
    named = [
        (token, noun)
        for token in tokens
        if (noun := token.word.noun) and (noun.head or noun.places is not None)
    ]
    places = [(token, noun) for token, noun in named if noun.places is not None]
    things = tuple(noun for _, noun in named if noun.tags)
    destination = None
    if len(places) == 1 and not things and "が" not in text.letters[:end]:
        token, noun = places[0]
        destination = noun if text.letters.startswith(_GOING, token.end) else None
    subject_end = named[-1][0].end if named and named[-1][0].end < end else 0
    if subject_end and role is AsideRole.REASON:
        subject_end = _subject_of_order(text, tokens, subject_end)
    arrived = bool(destination) and text.letters.startswith(_STAYING, places[0][0].end)
    return Aside(end, role, bool(places), things, destination, arrived, subject_end)


def _subject_of_order(text: Spelling, tokens: Tokens, noun_end: int) -> int:
    """Return where the subject ends, or 0: 「こたつあるから消して」 is not about the こたつ."""
    end = max([noun_end, *(token.end for token in tokens if token.word.part is Part.ATTRIBUTE)])
    set_apart = text.pauses[end] >= Pause.COMMA or text.letters.startswith(_DONE_WITH, end)
    at_fault = text.letters.startswith("が", end) and _complains(tokens)
    after = end + text.letters.startswith(("は", "が"), end)
    following = [token for token in tokens if token.start == after]
    at_fault |= _complains(following) or _notices(following)
    lacking = any(token.word.label == "feel_lack" for token in tokens)
    return end if set_apart or (at_fault and not lacking) else 0
