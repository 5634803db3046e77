"""Takes apart a sentence about an alarm, a reminder or a 予約."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ...text.folding import Pause, spell
from ...text.patterns import any_of
from ...time import SaidTime, joined
from ..readers import Sentence
from ..words import Mood
from .later_edits import of_devices
from .pieces import Cut, Piece, Sort, less_ending
from .talk import Told
from .times import describing

MAX_LABEL_LETTERS = 20
_KINDS = {"alarm": "alarm", "reminder": "reminder", "notice": "reminder"}
_LINK = re.compile(f"{any_of('の 用 用の 用に という っていう って のための のために のため')}$")
# These are not the cat's.
_OTHERS = re.compile(
    any_of(
        "スマホ 携帯 ケータイ iphone アイフォン アレクサ alexa 火災 火事 防犯 警報 車 時計の 腕時計"
    )
)
_UNLIKE_A_NAME = re.compile(
    "(?:[をがはにでて]|から|けど|[いだる]し|よう|間|以外)$|^(?:以[降前]|より)"
)
_THE_REST = re.compile(any_of("ほか 他 残り のこり あとの それ以外"))
_SWITCHING = re.compile(any_of("消し 消す けし 切 きっ 止め とめ 停止 ストップ オフ off つけ 付け"))
_NARROWING = {"days", "clocks", "hours", "weekdays", "repeats", "text", "entity_ids"}
_CALLED_FOR = (Sort.TIME, Sort.ITEM, Sort.NEXT, Sort.THAT, Sort.ALL, Sort.ROOM)


@dataclass(frozen=True, slots=True)
class ItemRequest:
    """The parts of a sentence about items, each of which is accounted for."""

    said: Cut
    now: datetime
    which: dict[str, Any]  # all that is said of them, apart from times
    verbs: tuple[Piece, ...]
    told: Told | None

    @property
    def labels(self) -> set[str]:
        """What its verbs mean."""
        return {each.label for each in self.verbs}

    @property
    def corrects(self) -> bool:
        """Whether it opens with 「やっぱり」, just after something was set."""
        first = next((e for e in self.said.of(Sort.CORRECTION) if e.label != "soft"), None)
        early = first and all(first.start < each.start for each in self.said.of(Sort.VERB))
        if not (early and self.told and self.told.changed):
            return False
        return self.told.kind in ("", self.which.get("kind", self.told.kind))

    def picking(self, times: Sequence[SaidTime]) -> dict[str, Any] | None:
        """Return `which`, with what these times say."""
        if (whole := joined(times)) is None or (by_time := describing(whole, self.now)) is None:
            return None
        which = self.which | by_time
        # 「やっぱり7時にして」 is about the one just set.
        return which if which.keys() & {"every", *_NARROWING} else {"that": True} | which


def item_request(sentence: Sentence, said: Cut, now: datetime) -> ItemRequest | None:
    """Return the parts of a sentence, unless some word of it has no place."""
    subject = sentence.scope.dialogue.subject
    told = subject if isinstance(subject, Told) else None
    items = said.of(Sort.ITEM)
    wakes = any(each.label in ("wake", "rise", "ring") for each in said.of(Sort.VERB))
    if len({each.label for each in items}) > 1 or _OTHERS.search(said.text.letters):
        return None
    which: dict[str, Any] = {}
    if items:
        if (named := _named(sentence, said, items[0])) is None:
            return None
        said, which = named
    elif wakes:
        which = {"kind": "alarm"}
    elif told and (told.changed or not said.of(Sort.CORRECTION)) and not _may_mean_a_device(said):
        which = {"that": "only"}
    elif any(said.following(each).startswith("のやつ") for each in said.of(Sort.TIME)):
        which = {"that": True}
    if not (items or which) or said.of(Sort.FREE, Sort.THING):
        return None
    for room in said.of(Sort.ROOM):
        if not (room.noun and (area := sentence.scope.names.area_of(room.noun))):
            return None
        which["room"] = area.names[0]
    for each in said.of(Sort.ALL):
        if _THE_REST.match(said.letters(each)):
            return None
        which |= {"every": True} | ({"everywhere": True} if each.label == "house" else {})
    which |= {"next": True} if said.of(Sort.NEXT) else {}
    which |= {"nth": int(nth[0].label)} if (nth := said.of(Sort.NTH)) else {}
    return ItemRequest(said, now, which, tuple(_predicates(said)), told)


def _may_mean_a_device(said: Cut) -> bool:
    """A bare 「消して」 may be for the light, though an alarm has just been set."""
    switches = any(_SWITCHING.match(said.letters(each)) for each in said.of(Sort.VERB))
    picks = said.of(Sort.THAT, Sort.NTH) or any(
        said.following(e).startswith("の") for e in said.of(Sort.TIME)
    )
    return switches and not picks


def _named(sentence: Sentence, said: Cut, item: Piece) -> tuple[Cut, dict[str, Any]] | None:
    """Take out the 薬の of 「薬のアラーム」, or the エアコンの of 「エアコンの予約」."""
    which: dict[str, Any] = {"kind": _KINDS[item.label]} if item.label in _KINDS else {}
    if item.label == "timer":  # 「7時にタイマー」 can only be an alarm
        anchored = any(each.has_clock for each in said.times)
        return (said, {"kind": "alarm"}) if anchored else None
    own = [e for e in said.of(Sort.FREE, Sort.THING) if e.end <= item.start]
    if not own:
        return (said, which) if item.label in ("alarm", "reminder", "booking") else None
    stops = [
        each for each in said.pieces if each.end <= own[0].start and _ends_a_phrase(said, each)
    ]
    start = stops[-1].end if stops else 0
    label = [each for each in said.pieces if start <= each.start < item.start]
    if stops and stops[-1].sort in _CALLED_FOR and label[0].sort is Sort.PARTICLE:
        label.pop(0)
    text = less_ending(spell(said.written(label)), _LINK)
    rest = said.only([each for each in said.pieces if each not in label])
    if item.label == "booking":
        by_device = of_devices(sentence, said.only(label))
        return (rest, by_device) if by_device else None
    is_name = 0 < len(text) <= MAX_LABEL_LETTERS and not _UNLIKE_A_NAME.search(text)
    describes = label[-1].sort is Sort.VERB or any(e.sort in (Sort.TIME, Sort.ASKS) for e in label)
    if not is_name or (describes and len(text) > 4) or item.label not in _KINDS:
        return None
    return rest, which | {"text": text}


def _ends_a_phrase(said: Cut, piece: Piece) -> bool:
    return piece.sort in (Sort.TIME, Sort.THAT, Sort.NEXT, Sort.ALL) or (
        said.text.pauses[piece.end] >= Pause.SPACE
    )


def _predicates(said: Cut) -> list[Piece]:
    """Leave out the verbs of 「設定したアラーム」 and 「アラームの設定を消して」."""
    verbs = []
    for piece, following in zip(said.pieces, (*said.pieces[1:], None), strict=True):
        joins = following and said.text.pauses[piece.end] < Pause.COMMA
        describes = following and following.sort in _CALLED_FOR and not piece.asks_for
        describes = describes and piece.mood is not Mood.PROHIBITION
        describes = describes or said.following(piece).startswith("ように")
        is_noun = following and following.sort is Sort.PARTICLE and piece.asks_for
        is_noun = is_noun and said.letters(piece)[-1] != "て"
        if piece.sort is Sort.VERB and not (joins and (describes or is_noun)):
            verbs.append(piece)
    return verbs
