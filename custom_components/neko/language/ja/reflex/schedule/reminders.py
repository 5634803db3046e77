"""Reads 「8時に薬を飲むように言って」."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby, takewhile

from .....types.facts import Fact
from ...text.folding import Pause, spell
from ...text.patterns import any_of
from ...time import Purpose, SaidTime, joined
from ..dialogue import Understanding
from ..readers import Sentence
from ..words import Part
from .pieces import Cut, Piece, Sort, less_ending
from .talk import Details, Unfinished, adding, asking, when_of
from .times import grouped

_TELLING = ("remind", "tell", "say")
_SETTING = ("set", "please")
_AT = ("に", "まで")
_UNSAID = (Sort.SMALL, Sort.PARTICLE, Sort.CORRECTION, Sort.ONLY)
# What joins a message to its verb. 「忘れないように」 is a message as it stands.
_QUOTING = re.compile(
    f"(?:{any_of('って と っていう という ってこと ということ ってことを ということを')}"
    f"|(?<!ない)(?<!ん){any_of('ように よう ようにって ようにと ようにね')}"
    f"|の?を?忘れ(?:そうだ|そうな|る|ちゃう)(?:から|ので)"
    f"|(?<=ないように)|(?<=ないよう)|(?<=んように)|(?<=んよう)|(?<=[だるいた])から|ので"
    f"|{any_of('こと のこと ことを のことを のを の件 の件を')}|(?<=[るうくすむぶ])の)$"
)
_NAMING = re.compile(f"{any_of('を の について 用の 用に ための ために のために は')}$")
_TO_DO = re.compile("ように?|忘れ|わすれ")
# 「10時に着く電車を教えて」 and 「3時に何があるか教えて」 want an answer now.
_WANTS_AN_ANSWER = re.compile("[るくうすたいな][^ぁ-ゖ]|[かでに]$|にゅす")
_QUOTES = re.compile("って|と|も|くれ|もら|おい|あ[るげっ]")
_A_DAY_MISSPELT = re.compile(
    "(?:と|第[0-9一二三四五])?(?:[月火水木金土日][用様洋要]|[^月火水木金土日]曜)"
)
_CARRIES = re.compile("[持も取買作送寄乗帰待使洗払拾]っていって")  # not 「…って言って」
_NO_MOMENT = re.compile("おき|置き|ごと|毎|前[にま]|以[降前内]")  # 「1時間おきに」, 「9時前に」
# These times hang on something that is not known, or end a repeat.
_RELATIVE = re.compile("前の[日晩夜]|その日|前日|当日|[日週]間(?:は|の|だけ|毎)")
_ELSEWHERE = re.compile(any_of("アレクサ alexa siri グーグル"))


def read_reminder(
    sentence: Sentence, said: Cut, now: datetime, condition: Details | None = None
) -> Understanding | None:
    """Return the request for a reminder, at a time that it says or on a condition."""
    if not (verb := _predicate(said)) or _ELSEWHERE.search(said.text.letters):
        return None
    how = next((each.label for each in verb if each.label in _TELLING), "remind")
    timed = [] if condition else _timed(said, verb)
    room = _room(sentence, said, verb)
    rest = [each for each in said.pieces if each not in (*verb, *timed, *room)]
    if (message := _message(sentence, said, rest, verb[0], how)) is None:
        return None
    text, quoted = message
    area = room and room[0].noun and sentence.scope.names.area_of(room[0].noun)
    item = {"text": text} | ({"target": area.names[0]} if area else {})
    if condition:
        return adding("reminder", {**item, "when": condition})
    times = _ahead_of(grouped(said.only(timed).times), said.only(rest).times)
    vague = any(_NO_MOMENT.match(said.following(each)) for each in timed)
    if vague or _CARRIES.search(said.text.letters) or _RELATIVE.search(said.text.letters):
        return None
    if not _is_meant(said, timed, times, how, quoted=quoted) or any(map(_is_over, times)):
        return None
    return _at_times(said, times, now, item, named="りまいん" in said.letters(verb[0]))


def _ahead_of(times: list[SaidTime], in_message: Sequence[SaidTime]) -> list[SaidTime]:
    """Count the 15分前 of 「3時の会議の15分前に」 from the time in the message."""
    if len(times) != 1 or times[0].has_clock or (times[0].seconds or 0) >= 0:
        return times
    whole = joined([*in_message, *times])
    return [whole] if whole and whole.has_clock else times


def _at_times(
    said: Cut, times: Sequence[SaidTime], now: datetime, item: Details, *, named: bool
) -> Understanding | None:
    if not item["text"] and (named or not times):
        return asking(Fact("ask.reminder_text"), Unfinished(said.text.source, lacks_message=True))
    if not times or any(each == SaidTime(days=0) for each in times):
        return asking(Fact("ask.reminder_time"), Unfinished(said.text.source))
    items = [when_of(each, now, Purpose.DAYTIME) for each in times]
    if not all(items) or not (item["text"] or all(e.has_clock or e.seconds for e in times)):
        return None
    if not item["text"] and all(each.is_length for each in times):
        return None  # a timer
    rings = not item["text"] and not any(each.sun for each in times)  # 「7時になったら教えて」
    whole = ({**item, **each} for each in items if each)
    return adding("alarm" if rings else "reminder", *whole, time=times[-1])


def _predicate(said: Cut) -> list[Piece]:
    """Return the pieces of 「教えてね」 or 「リマインダーをセットして」."""
    pieces = said.pieces
    for index in reversed(range(len(pieces))):
        piece, after = pieces[index], pieces[index + 1 :]
        tail = list(takewhile(lambda e: e.sort in _UNSAID or e.label in _SETTING, after))
        tells = piece.label in _TELLING and piece.asks_for
        if tells and not any(each.sort is Sort.VERB and not each.asks_for for each in tail):
            before = pieces[max(index - 2, 0) : index]
            return (
                []
                if any(e.sort is Sort.ITEM and e.label != "booking" for e in before)
                else [piece, *tail]
            )
        if piece.label in ("reminder", "notice"):
            tail = [each for each in after if each.sort in (*_UNSAID, Sort.VERB)]
            verbs = [each for each in tail if each.sort is Sort.VERB]
            sets = all(each.label in _SETTING and each.asks_for for each in verbs)
            bare = not verbs and any(said.following(e).startswith("に") for e in said.of(Sort.TIME))
            bare |= not (verbs or index) and any(each.has_clock for each in said.times)
            bare = bare and not said.of(Sort.VERB) and not said.text.letters.endswith("は")
            if sets and (verbs or bare) and not any(each.sort is Sort.ASKS for each in after):
                end = verbs[-1].end if verbs else piece.end + 1
                return [piece, *(each for each in tail if each.end <= end)]
    return []


def _is_anchor(said: Cut, piece: Piece) -> bool:
    return bool(piece.time and (piece.time.after or said.following(piece).startswith(_AT)))


def _timed(said: Cut, verb: Sequence[Piece]) -> list[Piece]:
    """Return the times that say when to speak, with their particles. Others are in the message."""
    runs = [
        run
        for is_time, group in groupby(said.pieces, lambda e: e.sort in (Sort.TIME, *_UNSAID))
        if is_time and said.only(run := list(group)).times
    ]
    anchored = [run for run in runs if any(_is_anchor(said, each) for each in run)]
    beside = [run for run in anchored if run[-1].end >= verb[0].start]
    opening = runs[:1] if runs and runs[0][0] is said.pieces[0] else []
    if not (chosen := (beside or anchored or opening or runs)[:1]):
        return []
    pieces = _own_particles(said, chosen[0])
    days = _own_particles(said, opening[0]) if opening and opening != chosen else []
    whole = joined(said.only([*days, *pieces]).times)
    return (
        [*days, *pieces]
        if whole and not any(e.has_clock for e in said.only(days).times)
        else pieces
    )


def _own_particles(said: Cut, run: Sequence[Piece]) -> list[Piece]:
    """Leave out what only looks like a particle or a filler: the おはよう of 「7時におはよう」."""
    times = [each for each in run if each.time]
    # In 「3時に、4時から歯医者」 the second time is the message's.
    last = next((each for each in times if _is_anchor(said, each)), times[-1])
    if said.following(last).startswith(("にと", "と")):
        last = times[-1]
    pieces = [each for each in run if times[0].start <= each.start < last.end]
    after = [each for each in run if each.start == last.end and each.sort is Sort.PARTICLE]
    joins = after and not said.text.pauses[last.end] and said.letters(after[0])[0] in "にはのまで"
    return [*pieces, *after] if joins else pieces


def _room(sentence: Sentence, said: Cut, verb: Sequence[Piece]) -> list[Piece]:
    """Return the 「寝室で」 that comes just before the verb, or just before the time."""
    for room, particle, then in zip(said.pieces, said.pieces[1:], said.pieces[2:], strict=False):
        known = room.sort is Sort.ROOM and room.noun and sentence.scope.names.area_of(room.noun)
        if known and particle.label in ("at", "to") and (then is verb[0] or then.time):
            return [room, particle]
    return []


def _message(
    sentence: Sentence, said: Cut, rest: Sequence[Piece], verb: Piece, how: str
) -> tuple[str, bool] | None:
    """Return what is to be said, and whether it is quoted; `None` if it is no message."""
    parts = [_without_call(said, each) for each in _runs(rest)]
    parts = [part for part in parts if not _is_padding(said, part)]
    if not parts:
        return "", False
    after = [part for part in parts if part[0].start > verb.start]
    # 「リマインドして、3時に歯医者」 has it last. 「リマインドしてって頼んだ」 has none.
    if after and (len(parts) > 1 or how != "remind" or _QUOTES.match(said.following(verb))):
        return None
    if after and verb.sort is Sort.VERB and not any(said.text.pauses[verb.end : after[0][0].end]):
        return None
    *earlier, last = (spell(said.written(part)) for part in parts)
    if any(each.letters.endswith("に") and not _QUOTING.search(each.letters) for each in earlier):
        return None  # 「パパに8時に帰るように言って」 is a message for him
    link = _QUOTING.search(last.letters)
    text = "".join(e.source for e in earlier) + less_ending(last, _QUOTING if link else _NAMING)
    if not (text := text.strip("「」『』\"' 　")) or _A_DAY_MISSPELT.match(text):
        return None
    if not link and how != "remind" and (how == "say" or _wants_answer(sentence, text)):
        return None
    return text, bool(link)


def _runs(pieces: Sequence[Piece]) -> list[list[Piece]]:
    runs: list[list[Piece]] = []
    for piece in pieces:
        if runs and runs[-1][-1].end == piece.start:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs


def _without_call(said: Cut, part: list[Piece]) -> list[Piece]:
    """Leave out an opening 「ねこ、」 or 「私に」."""
    small = list(takewhile(lambda each: each.sort in _UNSAID, part))
    ends = [
        count
        for count, each in enumerate(small[: len(part) - 2], 1)
        if said.text.pauses[each.end] >= Pause.SPACE
        or said.text.letters[: each.end].endswith(("私に", "僕に", "俺に", "わたしに"))
    ]
    return part[max(ends, default=0) :]


def _is_padding(said: Cut, part: Sequence[Piece]) -> bool:
    quoted = _QUOTING.search(said.text.letters[part[0].start : part[-1].end])
    return all(each.sort in _UNSAID for each in part) and not quoted


def _wants_answer(sentence: Sentence, text: str) -> bool:
    spelt = spell(text)
    words = sentence.lexicon.skim(spelt, 0, len(spelt.letters))
    asked = any(
        each.word.part in (Part.WH, Part.ATTRIBUTE)
        or (each.word.part is Part.TOPIC and each.word.label != "time")
        for each in words
    )
    return asked or bool(_WANTS_AN_ANSWER.search(spelt.letters))


def _is_meant(
    said: Cut, timed: Sequence[Piece], times: Sequence[SaidTime], how: str, *, quoted: bool
) -> bool:
    """Tell 「明日ゴミの日って教えて」 from 「明日も頑張れって言って」."""
    letters = said.text.letters
    # 「明日やること教えて」 and 「朝におすすめの曲教えて」 want an answer now.
    of_things = how == "tell" and re.search("ことを?(?:教|おし)", letters)
    quoted = quoted and (_has_clock(times) or not of_things)
    if any(_is_anchor(said, each) for each in timed):
        exact = all(each.has_clock or each.after for each in times)
        return exact or quoted or how == "remind"
    if "たら" in letters and timed and not any(each.has_clock for each in times):
        return False  # 「明日雨が降ったら傘って教えて」
    if how == "say" and timed and said.letters(timed[-1]) == "の":
        return bool(_TO_DO.search(letters))  # and not 「3時のおやつって言って」
    if how == "remind":
        return quoted or bool(re.search("りまいん|思い出|おもいだ", letters)) or _has_clock(times)
    if not (quoted and times):
        return quoted and how == "tell" and bool(re.search("忘れ|わすれ", letters))
    repeats = any(each.every for each in times)
    coming = how == "tell" and not any(replace(e, part=None) == SaidTime(days=0) for e in times)
    return _has_clock(times) or repeats or coming or bool(_TO_DO.search(letters))


def _has_clock(times: Sequence[SaidTime]) -> bool:
    return bool(times) and all(each.has_clock or each.every for each in times)


def _is_over(time: SaidTime) -> bool:
    """「昨日の」 is no reminder, and 「会議の5分前」 is before nothing that is known."""
    counts = (time.days, time.weeks, time.months, time.years, not time.has_clock and time.seconds)
    return any(each and each < 0 for each in counts)
