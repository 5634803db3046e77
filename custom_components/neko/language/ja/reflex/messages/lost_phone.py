"""Reads 「スマホ鳴らして」 and 「パパのスマホどこ？」."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from .....types.calls import Call
from ...names.recipients import PHONE, is_tablet
from ...text.folding import Pause, Spelling, spell
from ...text.patterns import any_of
from ..called_by_name import without_call
from ..dialogue import Dialogue, Understanding
from ..meanings import Simple, Use
from ..readers import Sentence
from ..small_words import core_of, retracts
from ..words import ASKS_OUTRIGHT, Mood, Part
from .addressees import Addressees, Audience
from .frames import Frames

_PHONE = re.compile(PHONE)
_MINE = re.compile(f"(?:{any_of('私 わたし あたし 僕 ぼく 俺 おれ わし うち 自分')}の)?")
_PARTICLE = re.compile(f"(?:の{any_of('音 着信音 場所')})?{any_of('を は が って')}?")
_PUT = any_of("ある あるん 置いた おいた 行った いった やった 行っちゃった いっちゃった だ や じゃ")
_WONDERING = any_of(
    "の ん か ろ う っけ かな かしら だろう やろ です でしょう 教えて 知らない 知ってる わかる"
)
_WHERE = re.compile(
    f"{any_of('どこ どっか どこか')}[にへ]?{_PUT}?{_WONDERING}{{0,4}}"
    f"|{any_of('知らない 知らん 見なかった 見てない')}$"
)
_LOST = re.compile(
    any_of("ない 無い 見つから 見つかん 見当たら みつから なくし 無くし 失くし なくなっ")
    + f"{any_of('ない ん へん た ちゃった てしまった')}?"
    + f"{any_of('から ので んで の よ んだ んだけど けど')}?"
)
_PEOPLE = (Audience.PERSON, Audience.STRANGER)
_SMALL = (Part.FILLER, Part.DEGREE)


@dataclass(frozen=True, slots=True)
class Ringing:
    """A phone was to be rung, and the cat may have asked which."""


def read_lost_phone(sentence: Sentence) -> Understanding | None:
    """Return the request to ring a phone."""
    scope, lexicon = sentence.scope, sentence.lexicon
    answers = scope.dialogue.subject == Ringing() and scope.situation.asked == "ask.which_phone"
    if not (answers or _PHONE.search(sentence.text.letters)):
        return None
    text = core_of(lexicon, spell(without_call(sentence.text.source, lexicon.own_name))).text
    if answers and retracts(lexicon, text, "no"):
        return Understanding((Simple.NO,), Dialogue())
    frames = Frames(sentence, text, answer=True)
    if answers and (said := frames.whole()) and [e.sort for e in said.to] == [Audience.PERSON]:
        return _ringing({"target": said.to[0].name})
    for phone in _PHONE.finditer(text.letters):
        whose = _owner(sentence, text, phone)
        if whose is None:
            continue
        # The owner may have a button or a player of this name. A battery sensor rings nothing.
        if not any(each.actions for each in scope.names.find(text.written(0, phone.end()))):
            wish = _wish(sentence, text, phone.end())
            which = {"target": whose} if whose else {"word": text.written(*phone.span())}
            return None if wish is None else _ringing(which | wish)
    return None


def _owner(sentence: Sentence, text: Spelling, phone: re.Match[str]) -> str | None:
    """Return the name to look for, which is empty for the speaker's own."""
    if _MINE.fullmatch(text.letters, 0, phone.start()):
        return text.written(*phone.span()) if is_tablet(phone[0]) else ""
    found = Addressees(sentence, text).at(0)
    people = (who.name for end, who in found if end in phone.span() and who.sort in _PEOPLE)
    return max(people, key=len, default=None)


def _wish(sentence: Sentence, text: Spelling, at: int) -> dict[str, bool] | None:
    """Read what follows the phone. Only an order or a 「どこ」 rings it with no question."""
    letters, asked = text.letters, sentence.text.pauses[-1] is Pause.QUESTION
    particle = _PARTICLE.match(letters, at)
    at = particle.end() if particle else at
    if (where := _WHERE.match(letters, at)) and where.end() == len(letters):
        return {} if where[0].startswith("どこ") else {"offer": True}
    if (lost := where or _LOST.match(letters, at)) and (at := lost.end()) == len(letters):
        return {"offer": True}
    small = (
        (e.end for e in sentence.lexicon.at(text, at) if e.word.part in _SMALL)
        if at < len(letters)
        else ()
    )
    for start in {at, *small} - {len(letters)}:
        for verb in sentence.lexicon.at(text, start):
            word = verb.word
            rings = word.label == "seek" or letters.startswith(("鳴ら", "なら", "呼び出"), start)
            asks = word.mood in (Mood.REQUEST, Mood.ABILITY) or (
                word.mood in ASKS_OUTRIGHT and not asked
            )
            if rings and asks and verb.end == len(letters):
                return {}
    return None


def _ringing(arguments: Mapping[str, object]) -> Understanding:
    return Understanding((Use(Call("ring_phone", arguments)),), Dialogue(subject=Ringing()))
