"""Finds whom a message is for: everybody, a room, a person, or a name that the home lacks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from ...names.people import is_kin, is_same_person
from ...names.recipients import EVERYBODY, HONORIFIC, PHONE, RELATIVES
from ...text.folding import Spelling, spell
from ...text.patterns import any_of
from ...time import only_time
from ..effort import TOKEN
from ..readers import Sentence
from ..words import Part

MAX_NAME_LETTERS = 12
SMALL_WORDS = (Part.FILLER, Part.THEN, Part.ALSO, Part.CORRECTION)

_AFTER_A_NAME = "にへのとやをあ宛じもだで"
_EVERYBODY = re.compile(EVERYBODY)
_PHONE = re.compile(PHONE)
_OF_A_ROOM = re.compile(f"の{any_of('スピーカー サテライト')}|{any_of('中 じゅう 全体')}")
_WHO_IS_THERE = re.compile(any_of("の にいる におる"))
_ANYBODY = re.compile(f"{EVERYBODY}|{any_of('人 ひと 子 人たち')}")
_TITLED = re.compile(f"[^にへをがは]{{1,6}}{HONORIFIC}|{RELATIVES}")
_LIKE_A_NAME = re.compile("[ぁ-ゖ]{2,4}|[ァ-ヶー]{2,5}|[一-鿿々]{1,3}|[A-Za-z]{2,10}")
_NO_NAME = re.compile(
    any_of(
        "私 わたし 僕 ぼく 俺 おれ わし 自分 誰 だれ 誰か 先 さき 一緒 いっしょ 本当 ほんと ほんま"
        " 絶対 静か しずか きれい 早め 急 別 特 最初 最後 帰り 行き ついで 代わり かわり すぐ たま"
        " どこ ここ そこ 何 なに 家 うち 外 中 上 下 前 後 あと 次 たくさん"
        " アレクサ alexa siri グーグル"
    )
    + f"|{PHONE}|.*って.*|.+[前後時]"
)


class Audience(Enum):
    """What sort of receiver is named."""

    EVERYBODY = auto()
    ROOM = auto()
    PERSON = auto()
    STRANGER = auto()  # a word that stands where a name would


@dataclass(frozen=True, slots=True)
class Recipient:
    """Whom a message is for, as it was said."""

    sort: Audience
    name: str


class Addressees:
    """Those in one text."""

    def __init__(self, sentence: Sentence, text: Spelling) -> None:
        self._lexicon, self._scope = sentence.lexicon, sentence.scope
        self._text = text
        self._found: dict[int, list[tuple[int, Recipient]]] = {}

    def at(self, start: int) -> list[tuple[int, Recipient]]:
        """Return each that begins here, with its end."""
        if start not in self._found:
            self._found[start] = list(self._at(start)) if start < len(self._text.letters) else []
        return self._found[start]

    def _at(self, start: int) -> Iterator[tuple[int, Recipient]]:
        text, letters = self._text, self._text.letters
        if everybody := _EVERYBODY.match(letters, start):
            yield everybody.end(), Recipient(Audience.EVERYBODY, text.written(*everybody.span()))
        nouns = ((each.end, each.word.noun) for each in self._lexicon.at(text, start))
        rooms = [end for end, noun in nouns if noun and noun.places and not noun.tags]
        for end in rooms:
            if not _EVERYBODY.fullmatch(letters, start, end):
                yield from self._room(start, end)
        people, sort = list(self._people(start)), Audience.PERSON
        if not (people or rooms or everybody) and (end := self._stranger(start)):
            people, sort = [end], Audience.STRANGER
        for end in people:
            for stop in (end, *self._phones_of(end)):
                yield stop, Recipient(sort, text.written(start, stop))

    def _room(self, start: int, end: int) -> Iterator[tuple[int, Recipient]]:
        letters, room = self._text.letters, Recipient(Audience.ROOM, self._text.written(start, end))
        yield end, room
        if speaker := _OF_A_ROOM.match(letters, end):
            yield speaker.end(), room
        if there := _WHO_IS_THERE.match(letters, end):
            if anybody := _ANYBODY.match(letters, there.end()):  # 「2階のみんな」
                yield anybody.end(), room
            for stop, inner in self.at(there.end()):  # 「書斎にいるパパ」, 「2階の寝室」
                if inner.sort in (Audience.ROOM, Audience.PERSON):
                    yield stop, inner if inner.sort is Audience.ROOM else room

    def _phones_of(self, end: int) -> Iterator[int]:
        """Yield the end of 「のスマホ」."""
        letters = self._text.letters
        if letters.startswith("の", end):
            yield from self._known_at(end + 1)
            if phone := _PHONE.match(letters, end + 1):
                yield phone.end()

    def _people(self, start: int) -> Iterator[int]:
        text, letters = self._text, self._text.letters
        yield from self._known_at(start)
        for end in range(start + 1, min(start + MAX_NAME_LETTERS, len(letters)) + 1):
            if any(text.pauses[start + 1 : end]):
                return
            if not (text.pauses[end] or letters[end : end + 1] in _AFTER_A_NAME):
                continue
            self._scope.effort.spend(TOKEN * (1 + len(self._known)))
            said = text.written(start, end)
            if (
                is_kin(said)
                or any(is_same_person(said, name) for name in self._known)
                or (_TITLED.fullmatch(letters, start, end) and self._may_be_a_name(start, end))
            ):
                yield end

    def _stranger(self, start: int) -> int:
        text = self._text
        ends = range(start + 1, min(start + MAX_NAME_LETTERS, len(text.letters)))
        end = next((each for each in ends if text.letters[each] in "にへの"), 0)
        said = text.written(start, end)
        if not (_LIKE_A_NAME.fullmatch(said) and self._may_be_a_name(start, end)):
            return 0
        is_a_word = any(each.end in (end, end + 1) for each in self._lexicon.at(text, start))
        return 0 if is_a_word or only_time(said) else end

    def _may_be_a_name(self, start: int, end: int) -> bool:
        """「一緒」 is none, and nor is all of 「ねえお母さん」."""
        text = self._text
        if any(is_kin(text.written(at, end)) for at in range(start + 1, end - 2)):
            return False
        return not _NO_NAME.fullmatch(text.letters, start, end) and not any(
            each.word.part in SMALL_WORDS and start + 1 < each.end < end - 2
            for each in self._lexicon.at(text, start)
        )

    def _known_at(self, start: int) -> list[int]:
        spelt = (spell(name).letters for name in self._known)
        return [start + len(e) for e in spelt if e and self._text.letters.startswith(e, start)]

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self._scope.situation.recipients())
