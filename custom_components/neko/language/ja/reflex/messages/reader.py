"""Reads 「ご飯できたよってみんなに伝えて」, and keeps the message as it was said."""

import re
from dataclasses import replace

from .....types.calls import Call
from .....types.facts import Fact
from ...text.folding import Pause, Spelling, spell
from ...text.patterns import any_of
from ...time import find_times
from ..called_by_name import without_call
from ..dialogue import Dialogue, Understanding
from ..meanings import Say, Simple, Use
from ..readers import Sentence
from ..schedule import read_schedule
from ..small_words import retracts
from .addressees import Audience
from .answers import read_answer
from .drafts import Draft, proposing
from .frames import Deed, Frame, Frames, has_stranger
from .quotes import front_of, quotes, words_of

_CUES = re.compile(
    "伝|つたえ|おく[っり]|って$|言|いっ[てと]|[いゆ]うて|ゆっ|ゆうと|送|知らせ|しらせ|呼|声を?[か掛]|こえかけ|連絡|通知|返信|"
    "(?:って|と).*(?:教え|おしえ)|しゃべ|喋|告げ|ことづけ|"
    + any_of("アナウンス ブロードキャスト メッセ LINE ライン メール SMS")
)
_FOR_ANOTHER = re.compile(
    f".{{1,6}}語で|{any_of('私 わたし 僕 ぼく 俺 おれ わし 自分')}に"
    f"|{any_of('ツイッター twitter ブルースカイ bluesky SNS')}[にで]"
)
_BY_ANOTHER = re.compile(
    f"{any_of('アレクサ alexa エコー echo siri グーグル')}(?:[にで]|から|を?使って)"
)
_LATER = re.compile(f"たら|{any_of('あとで 後で 後ほど のちほど')}|に|ごろ|頃")
_NOW = re.compile(any_of("今 いま 今すぐ 今から すぐ すぐに 急いで 至急"))
_TO_THE_SCHEDULE = "、これって言って"


def read_message(sentence: Sentence) -> Understanding | None:
    """Return the request to pass something on, or the answer to a question about one."""
    scope, draft = sentence.scope, sentence.scope.dialogue.subject
    answers = isinstance(draft, Draft) and scope.situation.asked
    if not (answers or _CUES.search(sentence.text.letters)):
        return None
    text = spell(without_call(sentence.text.source, sentence.lexicon.own_name))
    if sentence.text.pauses[-1] is Pause.QUESTION and text.pauses[-1] is not Pause.QUESTION:
        text = spell(f"{text.source}？")
    if isinstance(draft, Draft) and answers and (found := read_answer(sentence, text, draft)):
        return found
    frames = Frames(sentence, text)
    if (whole := frames.whole()) and whole.asks and not has_stranger(whole):
        return _without_words(sentence, whole)
    for start, end, back in quotes(frames):
        if found := _quoted(sentence, frames, start, end, back):
            return found
    if whole and whole.asks and whole.has_medium:
        return _without_words(sentence, whole)
    return _words_last(sentence, frames)


def _without_words(sentence: Sentence, frame: Frame) -> Understanding | None:
    """Read 「子供部屋に呼びかけて」. 「パパに送って」 may be about a list."""
    is_plain = frame.has_medium and (frame.to or frame.aloud or frame.written)
    if not (is_plain or (frame.to and frame.deed in (Deed.TELL, Deed.SAY))):
        return None
    return proposing(sentence.scope.names, Draft(frame))


def _quoted(
    sentence: Sentence, frames: Frames, end: int, quote_end: int, back: Frame
) -> Understanding | None:
    """Read a request whose message ends there."""
    text = frames.text
    start, front = front_of(frames, 0, end, back)
    if not (front.to or back.to) and (now := _NOW.match(text.letters)):
        past_it = front_of(frames, now.end(), end, back)
        start, front = past_it if past_it[1].to and not has_stranger(past_it[1]) else (start, front)
    if not (front.to or back.to) and (later := _for_later(sentence, frames, end, back)):
        return later if isinstance(later, Understanding) else None
    if not (front.to or back.to) and _follows_an_order(frames, end, back):
        return None
    frame, words = front | back, words_of(text, start, end)
    if not (words and (frame.asks or _needs_no_verb(text, frame))) or _FOR_ANOTHER.match(
        text.letters, start
    ):
        return None
    find_another = _BY_ANOTHER.match if frame.to else _BY_ANOTHER.search
    if find_another(text.letters, start) or (frame.deed is Deed.CALL and not frame.to):
        return None
    if not (frame.to or frame.has_medium or frame.to_a_phone):
        # 「にゃーって言って」 is for here, and 「薬を飲むように伝えて」 for the speaker.
        if frame.deed is Deed.SAY or quote_end == end or read_schedule(sentence):
            return None
        if any(text.letters.startswith("に", each.end) for each in find_times(text)):
            return None  # a reminder with a word misheard, which its sound may mend
    elif _is_a_reminder(text, start, frame) and read_schedule(sentence):
        return None
    return proposing(sentence.scope.names, Draft(frame, words))


def _follows_an_order(frames: Frames, end: int, back: Frame) -> bool:
    """Tell whether it is 「電気消して、パパに〜って伝えて」, which has two requests."""
    starts = (at for at in range(1, end) if frames.text.letters[at - 1] == "て")
    fronts = (front_of(frames, at, end, back)[1] for at in starts)
    return any(each.to and not has_stranger(each) for each in fronts)


def _needs_no_verb(text: Spelling, frame: Frame) -> bool:
    """Tell 「2階にご飯だよって」 from the news in 「2階に虫が出たって」."""
    in_the_house = all(each.sort in (Audience.ROOM, Audience.EVERYBODY) for each in frame.to)
    calls_out = text.letters.endswith(("よって", "てって", "さいって", "てねって"))
    return bool(frame.to) and in_the_house and calls_out and text.pauses[-1] is not Pause.QUESTION


def _is_a_reminder(text: Spelling, start: int, frame: Frame) -> bool:
    """Tell whether it may be 「7時に起きてって書斎に言って」."""
    times = find_times(text)
    opens = times and times[0].start == start == 0 and text.letters.startswith("に", times[0].end)
    in_a_room = frame.to and all(each.sort is Audience.ROOM for each in frame.to)
    return bool(opens and in_a_room)


def _for_later(sentence: Sentence, frames: Frames, end: int, back: Frame) -> Understanding | bool:
    """Read 「7時に子供部屋に起きてって言って」. `True` leaves it to the schedule's own reader."""
    text = frames.text
    for at in _ends_of_times(text, end):
        start, front = front_of(frames, at, end, back)
        frame = front | back
        if not ((front.to or frame.aloud) and frame.asks) or has_stranger(front):
            continue
        rooms = [each.name for each in frame.to if each.sort is not Audience.PERSON]
        if frame.written and front.to and not any(each.sort is Audience.ROOM for each in frame.to):
            return Understanding((Say(Fact("message_not_later")),), Dialogue())
        if len(rooms) < len(frame.to):
            return True
        when = replace(sentence, text=spell(text.written(0, at) + _TO_THE_SCHEDULE))
        item = {"text": words_of(text, start, end), "target": "、".join(rooms) or "みんな"}
        if (reminder := _as_reminder(read_schedule(when), item)) or front.to:
            return reminder or True
    return False


def _ends_of_times(text: Spelling, end: int) -> list[int]:
    """Return where 「7時に」, 「帰ってきたら」 or an opening 「明日の朝」 ends."""
    times = find_times(text)
    ends = {each.end for each in times}
    marked = [
        found.end()
        for found in _LATER.finditer(text.letters, 0, end)
        if found[0] not in ("に", "ごろ", "頃") or not ends.isdisjoint(found.span())
    ]
    return [*marked, *(each.end for each in times if not each.start and each.end < end)]


def _as_reminder(timed: Understanding | None, item: dict[str, str]) -> Understanding | None:
    calls = [each.call for each in (timed.requests if timed else ()) if isinstance(each, Use)]
    if not (timed and calls) or any(each.arguments.get("text") != "これ" for each in calls):
        return None
    uses = (Use(Call(each.tool, {**each.arguments, **item})) for each in calls)
    return replace(timed, requests=tuple(uses))


def _words_last(sentence: Sentence, frames: Frames) -> Understanding | None:
    """Read 「アナウンスして、お風呂沸いたよ」."""
    text, letters = frames.text, frames.text.letters
    quoted = letters.endswith("って")
    for stop, frame in sorted(frames.at(0), key=lambda each: -each[0]):
        is_meant = frame.asks and frame.deed is not Deed.CALL and (frame.to or frame.has_medium)
        if stop == len(letters) or not is_meant or (has_stranger(frame) and not frame.has_medium):
            continue
        # With no pause, 「放送してほしい番組」 and 「伝えてあげたよ」 are one phrase.
        after_te = letters[:stop].endswith(("て", "ください", "お願い", "てね", "てよ"))
        new_word = re.match("[おご]?[^ぁ-ゖ]", text.written(stop, len(letters))) or quoted
        apart = text.pauses[stop] and (frame.deed or frame.to or "あなうんす" in letters[:stop])
        if letters.startswith(("って", "と言", "とい"), stop) or not (
            apart or (after_te and new_word)
        ):
            continue
        if retracts(sentence.lexicon, spell(text.written(stop, len(letters)))):
            return Understanding((Simple.NO,), Dialogue())
        if words := words_of(text, stop, len(letters), maybe_quoted=True):
            return proposing(sentence.scope.names, Draft(frame, words))
    return None
