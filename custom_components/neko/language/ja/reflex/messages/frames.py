"""Reads the words around a message: 「パパに」 before it, and 「メッセージ送って」 after it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from ...names.recipients import PHONE
from ...text.folding import Pause, Spelling
from ...text.patterns import any_of
from ..effort import WORD
from ..readers import Sentence
from ..schedule import own_words
from ..words import ASKS_OUTRIGHT, Mood, Part
from .addressees import SMALL_WORDS, Addressees, Audience, Recipient

MAX_RECIPIENTS = 4

_APPS = {
    "LINE": "LINE ライン",
    "メール": "メール Eメール",
    "SMS": "SMS ショートメール ショートメッセージ",
}
_MEDIUM = re.compile(
    f"(?:{'|'.join(f'({any_of(words)})' for words in _APPS.values())}"
    f"|(?P<aloud>{any_of('アナウンス 放送 館内放送 ブロードキャスト 一斉放送')})"
    f"|(?P<written>{any_of('メッセージ メッセ 送信 返信 テキスト')})"
    f"|(?P<phone>{PHONE}(?=[にへ]))|{any_of('伝言 通知 連絡 お知らせ ことづけ 言付け')})"
    f"{any_of('を で に へ だけ')}?"
)
# The も of 「2階にもう寝なさいって」 is the message's.
_TO = re.compile(
    any_of("あてに 宛てに 宛に に向けて に向かって のほうに の方に")
    + "|[にへ](?:も(?![うっどらしの])|は(?![ぁ-ゖ]))?"
)
_CHOSEN = re.compile(any_of("の のほう の方 だよ です だ"))
_AT = re.compile(any_of("で を も"))
_AND = re.compile(any_of("と や にも に"))
_SAYS = re.compile(any_of("言 いっ いう いい いえ ゆ しゃべ 喋"))
_TELLS = re.compile(any_of("伝え つたえ お伝え 知らせ しらせ お知らせ 声 こえ 呼びかけ 告げ"))
_SENDS = re.compile(any_of("送 お送 おく"))
_CALLS = re.compile(any_of("呼んで 教え おしえ"))
_RATHER = ("じゃな", "ではな", "やなく")


class Deed(Enum):
    """What the verb asks for."""

    SAY = auto()
    TELL = auto()
    SEND = auto()
    CALL = auto()  # only with words: 「ご飯だよって教えて」
    DO = auto()  # only with a medium: 「LINEして」


@dataclass(frozen=True, slots=True)
class Frame:
    """All of a request but its message."""

    to: tuple[Recipient, ...] = ()
    deed: Deed | None = None
    aloud: bool = False
    written: bool = False
    app: str = ""
    has_medium: bool = False
    to_a_phone: bool = False  # 「スマホに」, whoever's it is

    def __or__(self, other: Frame) -> Frame:
        """Join two. The later one's recipients count."""
        return Frame(
            other.to or self.to,
            other.deed if self.deed in (None, Deed.DO) else self.deed,
            self.aloud or other.aloud,
            self.written or other.written or other.deed is Deed.SEND,
            other.app or self.app,
            self.has_medium or other.has_medium,
            self.to_a_phone or other.to_a_phone,
        )

    @property
    def asks(self) -> bool:
        """Whether it asks for something to be passed on."""
        if self.deed is None:  # 「パパにメッセージ」
            return self.aloud or (self.has_medium and bool(self.to))
        is_plain = bool(self.to) or self.aloud or self.written
        return self.deed is not Deed.DO or (self.has_medium and is_plain)


class Frames:
    """Finds them in one text. In an `answer`, a name needs no particle."""

    def __init__(self, sentence: Sentence, text: Spelling, *, answer: bool = False) -> None:
        self._lexicon, self._scope = sentence.lexicon, sentence.scope
        self._addressees = Addressees(sentence, text)
        self._answer = answer
        self.text = text

    def whole(self, start: int = 0) -> Frame | None:
        """Return the frame that is all the rest of the text."""
        found = [each for end, each in self.at(start, bare=True) if end == len(self.text.letters)]
        return min(found, key=lambda e: (has_stranger(e), not e.asks), default=None)

    def at(self, start: int, *, bare: bool = False) -> list[tuple[int, Frame]]:
        """Return each frame from here, with its end. Unless `bare`, none ends in a filler."""
        reached = {(start, Frame()): False}
        waiting = list(reached)
        for position, frame in waiting:  # grows
            self._scope.effort.spend(WORD)
            for end, longer, firm in self._steps(position, frame, bare=bare):
                if (end, longer) not in reached:
                    waiting.append((end, longer))
                reached[end, longer] = reached.get((end, longer)) or firm
        return [each for each, firm in reached.items() if firm or bare]

    def _steps(self, at: int, frame: Frame, *, bare: bool) -> Iterator[tuple[int, Frame, bool]]:
        text = self.text
        if at == len(text.letters):
            return
        if medium := _MEDIUM.match(text.letters, at):
            yield medium.end(), frame | _medium(medium), True
        for end, deed in self._deeds(at):
            if frame.deed is None or deed is Deed.DO:
                yield end, frame | Frame(deed=deed), True
        for end, who in self._addressees.at(at) if len(frame.to) < MAX_RECIPIENTS else ():
            for stop in self._after_name(end, who, bare=bare):
                if not frame.to or _may_join(text, at, frame, who):
                    named = replace(frame, to=tuple(dict.fromkeys((*frame.to, who))))
                    yield stop, named, not text.letters.startswith(("と", "や"), end)
        yield from ((end, same, False) for end, same in self._small_words(at, frame))

    def _small_words(self, at: int, frame: Frame) -> Iterator[tuple[int, Frame]]:
        text = self.text
        for token in self._lexicon.at(text, at):
            word = token.word
            is_whole = token.pause or token.end - at > 1 or token.end == len(text.letters)
            # 「伝えてありがとう」 asks for nothing.
            joins = frame.deed and word.label in ("joining", "sorry") and not text.pauses[at]
            if (word.part, word.label) == (Part.CORRECTION, "strong") and frame.to:
                if self._addressees.at(token.end):
                    yield token.end, replace(frame, to=())
            elif word.part in SMALL_WORDS and is_whole and not joins:
                yield token.end, frame

    def _deeds(self, at: int) -> Iterator[tuple[int, Deed]]:
        """Yield the verb here if it asks. The longest counts: 「伝えてた」 holds a 「伝えて」."""
        text = self.text
        verbs = [
            e
            for e in own_words()[0].at(text, at)
            if max(text.pauses[at + 1 : e[0]], default=0) < Pause.COMMA
        ]
        verbs += [
            (e.end, e.word)
            for e in self._lexicon.at(text, at)
            if e.word.label == "play" and e.word.mood
        ]
        longest = max((end for end, _ in verbs), default=0)
        for end, verb in verbs:
            letters, asked = text.letters[at:end], text.pauses[end] is Pause.QUESTION
            deed = deed_of(letters, verb.label)
            tries = deed is Deed.SAY and "てみ" in letters[:4]  # 「言ってみて」 is a game
            goes = letters.startswith("いっ") and "って" not in text.letters[:at]
            if end < longest or deed is None or tries or goes:
                continue
            plain = verb.mood is Mood.STATEMENT and letters[-1] == "る" and end == len(text.letters)
            if (
                verb.mood in (Mood.REQUEST, Mood.ABILITY)
                or (not asked and verb.mood is Mood.WISH)
                or (not asked and deed is not Deed.SAY and (plain or verb.mood in ASKS_OUTRIGHT))
            ):
                yield end, deed

    def _after_name(self, end: int, who: Recipient, *, bare: bool) -> Iterator[int]:
        """Yield the end of each particle that makes a receiver of a name."""
        text, letters = self.text, self.text.letters
        if found := _TO.match(letters, end):
            yield found.end()
        if who.sort is Audience.STRANGER:
            return
        if (found := _AND.match(letters, end)) and any(self._addressees.at(found.end())):
            yield found.end()
        is_room = who.sort is Audience.ROOM
        # 「キッチンで待ってる」 is a message.
        sure = bare or text.pauses[min(end + 1, len(letters))] or letters[:end].endswith("すぴか")
        if (found := _AT.match(letters, end)) and sure and (is_room or bare):
            yield found.end()
        called = who.sort is Audience.PERSON and text.pauses[end]
        if bare or called or _MEDIUM.match(letters, end) or letters.startswith(_RATHER, end):
            yield end
        if self._answer and (found := _CHOSEN.match(letters, end)):
            yield found.end()


def has_stranger(frame: Frame) -> bool:
    """Tell whether it rests on a word that may be no name."""
    return any(each.sort is Audience.STRANGER for each in frame.to)


def _may_join(text: Spelling, at: int, frame: Frame, who: Recipient) -> bool:
    """「パパとママに」 are two. In 「パパにさくらに電話してって」 the second is in the message."""
    joined = text.letters[:at].endswith(("と", "や", "にも"))
    return joined and not frame.deed and who.sort is not Audience.EVERYBODY


def _medium(found: re.Match[str]) -> Frame:
    app = next((name for name, said in zip(_APPS, found.groups(), strict=False) if said), "")
    aloud, phone = bool(found["aloud"]), bool(found["phone"])
    written = bool(app or found["written"] or phone)
    return Frame((), None, aloud, written, app, has_medium=not phone, to_a_phone=phone)


def deed_of(letters: str, label: str) -> Deed | None:
    """Return what one of the schedule's verbs does to a message."""
    for pattern, deed in (
        (_SAYS, Deed.SAY),
        (_TELLS, Deed.TELL),
        (_SENDS, Deed.SEND),
        (_CALLS, Deed.CALL),
    ):
        if pattern.match(letters):
            return deed
    return (
        Deed.DO
        if label in ("make", "please", "play") or letters.startswith(("入れ", "いれ", "かけ"))
        else None
    )
