"""Tells what sort of speech a text is: a request, a question, a calling off."""

import re
from collections.abc import Iterable

from ....types.calls import Call
from ..text.folding import Pause, spell
from ..text.patterns import any_of
from ..text.places import find_place, zone_of
from ..time.other_times import asks_beyond_now
from .forgetting_words import JUST_NOW, OPENER, PLEASE

MAX_LENGTH = 80

_THINK_HARD = re.compile(
    f"{any_of('よく 良く よーく じっくり しっかり 深く ちゃんと')}と?{any_of('考えて かんがえて')}"
    f"(?!{any_of('みた みると みれば ない なか い た る も おく おり ます くれて くれた って')})"
)
# 「よく考えて決めたんだ」 and 「よく考えてから買うよ」 tell of the speaker's own thinking.
_NARRATED = re.compile("(?:[うくぐすつぶむるた](?:んだ|ぞ|よ|わ)|たの?|つもりだ?|ます)[よね]*$")
_BY_ALEXA = re.compile(f"{OPENER}(?:ねこ|猫)?{any_of('アレクサ alexa')}[のでに]")
_ENOUGH = (
    "(?:もう)?"
    f"{any_of('いい 良い いらない 要らない 大丈夫 結構 やめて やめといて やめた 止めて なし')}"
    f"|{any_of('キャンセル 中止 取り消し 取り消して')}{any_of('して で')}?"
)
_THAT = f"(?:{JUST_NOW}{any_of('質問 調べ物')}?[はを]?)?"
_NEVER_MIND = re.compile(f"{OPENER}{_THAT}{OPENER}(?:{_ENOUGH}){PLEASE}")
_CALL_OFF = re.compile(
    f"{OPENER}{_THAT}{OPENER}(?:{any_of('調べ しらべ 考え')}{any_of('なくて なくても ないで')}"
    f"|(?:{any_of('調べるの 調べてるの 考えるの 考えてるの 調べ物 調べもの 質問')}[はを]?"
    f"|{any_of('さっきの 先ほどの')}{any_of('件 話')}[はを]?){OPENER}(?:{_ENOUGH})){PLEASE}"
)
_POLITE_END = re.compile(f"{PLEASE}$")
# 「伝えて」, 「投稿お願い」, but not 「伝えないで」 or 「伝えた？」.
_REQUEST = re.compile(
    f"(?:(?<!ない)[てで]|{any_of('といて お願い お願いします 頼む よろしく')}){PLEASE}$"
)
_REPORTED = re.compile(f"{any_of('てって でって てと')}{PLEASE}$")
_QUESTION_WORD = re.compile(
    any_of("何 なに どれ どの どちら どっち どこ いつ 誰 だれ なぜ どう どんな")
)
_NOT_ASKING = re.compile(
    any_of(
        "何より 何も 何でも 何事も いつも いつでも いつか "
        "誰も 誰でも どこでも どうやら どうせ どうも どうでも どれも"
    )
)
_MUSING = re.compile("(?:^|[ふうほ][むう]|なるほど)そう(?:なの|であった)?か$|(?:ではない|もの)か$")
_ASKS_FOR_WORDS = re.compile(
    f"{any_of('言って 教えて 聞かせて 答えて 選んで')}{any_of('くれ ほしい みよ')}$"
    f"|{any_of('教えよ 聞かせよ 答えよ 選べ 申せ')}$"
)
_ASKS_A_PEAK = re.compile("最[大小](?:値|の?[温湿気室電])|ピーク|(?:一番|いちばん|最も).{1,5}った")
_ASKS_THE_CLOCK = re.compile("何時|なんじ|時間|時刻|何日|何曜")
_CLOCK_ELSEWHERE = re.compile(
    "現地|時差|[ァ-ヶー]{2}(?:は|って|の|だと|では?)、?(?:今|いま|現在)(?:は|の)?(?:何時|時間|時刻)"
)


def wants_thought(text: str) -> bool:
    """Return whether the text tells the cat 「よく考えて」."""
    spelt = spell(text)
    if not (match := _THINK_HARD.search(spelt.letters)):
        return False
    set_apart = spelt.pauses[match.end()] or spelt.pauses[-1] is Pause.QUESTION
    return bool(set_apart) or not _NARRATED.search(spelt.letters, match.end())


def bare_order(text: str) -> str:
    """Return the text less an opening 「よく考えて」 or 「アレクサで」, which only say how."""
    spelt = spell(text[:MAX_LENGTH])
    match = _THINK_HARD.match(spelt.letters) or _BY_ALEXA.match(spelt.letters)
    return text[spelt.spans[match.end() - 1][1] :] if match else text


def calls_off(text: str, *, just_asked: bool) -> bool:
    """Return whether it ends a hand-over. 「もういい」 does only straight after one."""
    letters = spell(text[: MAX_LENGTH + 1]).letters
    return bool(_CALL_OFF.fullmatch(letters) or (just_asked and _NEVER_MIND.fullmatch(letters)))


def is_request(text: str) -> bool:
    """Return whether the text ends by asking for something to be done."""
    letters = spell(text[-MAX_LENGTH:]).letters
    return bool(_REQUEST.search(letters)) and not _REPORTED.search(letters)


def echo_as_yes(answer: str, proposals: Iterable[str]) -> str:
    """Turn 「うん、投稿して」 into 「うん、はい」, if Neko has proposed 「…と投稿して」."""
    spelt, asked = (
        spell(answer[: MAX_LENGTH + 1]),
        [spell(each[-2 * MAX_LENGTH :]).letters for each in proposals],
    )
    stem = _POLITE_END.sub("", spelt.letters)
    if len(answer) <= MAX_LENGTH and Pause.QUESTION not in spelt.pauses:
        for start in range(len(stem) - 2):
            if any(each.endswith(stem[start:]) for each in asked):
                return f"{spelt.written(0, start)}はい"
    return answer


def is_question(sentence: str) -> bool:
    """Return whether a sentence wants an answer, with a question mark or without."""
    spelt = spell(sentence[-MAX_LENGTH:])
    if spelt.pauses[-1] is Pause.QUESTION:
        return True
    letters = re.sub("にゃん?$", "", spelt.letters)
    if _ASKS_FOR_WORDS.search(letters):
        return True
    # 「そうか」 and 「ではないか」 ask nothing.
    if re.search("(?<![暖温柔短深高近若])か[ないねの]?う?$", letters):
        return not _MUSING.search(letters)
    asked = _QUESTION_WORD.search(_NOT_ASKING.sub("", letters))
    return bool(asked) and letters.endswith(("だ", "する", "した", "よい", "いい"))


def is_beyond_now(text: str, *, may_control: bool) -> bool:
    """Return whether a reading of the present would answer it wrongly.

    A model that `may_control` looks in order to decide: 「昨日は寒かったから暖めて」.
    """
    peak = _ASKS_A_PEAK.search(text)
    asks = not may_control or (peak and "何度" in text)
    return bool(asks and (peak or asks_beyond_now(text)))


def clock_elsewhere(text: str) -> Call | None:
    """Return the call for the clock of another place, if that is what it asks about."""
    place = find_place(text) if _ASKS_THE_CLOCK.search(text) else None
    if place and (found := zone_of(place[0])):
        return Call("clock", {"place": found[0], "zone": found[1]})
    return Call("clock", {"zone": ""}) if _CLOCK_ELSEWHERE.search(text) else None
