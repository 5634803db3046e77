"""Reads 「ごろごろって言ったらテレビつけて」, and then 「ごろごろ」."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from .....types.calls import Call
from .....types.facts import Fact, clip
from .....types.lessons import MAX_LESSONS, MAX_WORD, Lesson, LessonKind
from ....lessons import QUOTES, phrase_lesson, unclear
from ...names.kanji import kana_readings
from ...text.folding import Pause, Spelling, spell
from ...text.patterns import any_of
from ..called_by_name import without_call
from ..calls import as_calls
from ..dialogue import Dialogue, Understanding
from ..may_act import ends_asking
from ..meanings import Choose, Missing, Use
from ..readers import Sentence
from ..routines.greetings import only_greeting
from ..schedule.orders import read_order
from ..small_words import core_of
from ..words import Part
from .common import (
    ASKS_WHAT,
    CLOSING,
    DECIDES,
    REMEMBER,
    asks,
    lessons_of,
    teaching,
    word_in,
)
from .new_words import objection

_SAY = any_of(
    "言っ いっ 言う ゆう ゆっ いう 言いまし 言われ いわれ 話しかけ 声をかけ 頼ん 唱え お願いし"
)
_I = re.compile(f"{any_of('私 わたし あたし 僕 ぼく 俺 おれ わし うち 誰か だれか')}が")
WHEN_SAID = re.compile(
    f"{any_of('って と て')}(?:{_I.pattern})?"
    f"(?:{_SAY}[ただ](?:ら|{any_of('時 とき')}に?は?)|言えば|言うと)"
    f"|{any_of('言うたら ゆうたら')}"
)
_THEN = any_of("そしたら そうしたら そう言ったら")
_SIGNAL = any_of("合図 あいず 合言葉 一言 ひとこと かけ声 掛け声")
_WANTS = f"(?:{any_of('ほしい 欲しい ください 下さい')}(?:の|んだ|な|ね)?)"
# Each has the phrase and its orders.
_FORMS = tuple(
    map(
        re.compile,
        (
            f"(?P<orders>.+[てで]){_WANTS}?(?P<word>[^て]+?)(?:{WHEN_SAID.pattern})[ねよ]?",
            f"(?P<word>.*?)(?:{WHEN_SAID.pattern})(?P<orders>.+)",
            f"(?P<word>.+?){any_of('の って っていう という')}{_SIGNAL}で(?P<orders>.+)",
            f"{_SIGNAL}は(?P<word>.+?)[ねで]?{_THEN}(?P<orders>.+)",
        ),
    )
)
# 「どっちかって言ったら」 is a manner of speaking.
_IDIOM = re.compile(f"{any_of('どっち どちら なぜ なんで 何で どうして 何 なに どう')}.*か$")
_GROPES = re.compile(
    f"{any_of('なんて 何て なんと 何と どう')}{_SAY}たら{any_of('いい ええ よい')}"
)
_BY_CUE = re.compile(f"(?P<word>.+?)で(?P<orders>.+)ようにして(?:おいて|といて)?{CLOSING}")
# 「帰宅で」, 「スマホで」 and 「寒いんで」 say when, how or why. So a cue is quoted, or in kana.
_MEANS = any_of(
    "スマホ アプリ リモコン ボタン スイッチ センサー タイマー タイミング アレクサ ひとり あと"
    " みんな ついで こっち そっち"
)
_CUE = re.compile(f"(?!.*{_MEANS})[ぁ-ゖ]+(?<![まのい])(?<![るいたな]ん)")
_PLAIN_VERBS = {"る": "て", "す": "して", "する": "して"}
_PLAIN_END = re.compile("(する|す|(?<=[けめれげえせ])る)(?:こと)?$")
_AFTERTHOUGHT = re.compile(
    f"(?:(?:これ|それ)?{REMEMBER}|{any_of('こと 事')}(?:{DECIDES})?|(?<=[るす])ん(?:だ|じゃ|や)ぞ"
    f"|{any_of('ってこと ということ')}[でだ]?){CLOSING}$"
)
# What happened, or what things are like: 「家電と言ったらテレビだよね」.
_TELLS = re.compile(
    f"(?:[ただい]|です|でしょ|じゃん|かな){any_of('よ ね な の わ んだ けど う')}*$"
)
_PASSES_ON = re.compile(any_of("伝えて つたえて 送って おくって 知らせて"))
_DO = any_of("して やって する しよう したい 実行 実行して 頼む たのむ だ です")
_DO_IT = re.compile(f"[をでにの]?{_DO}?{CLOSING}")
_SOON = re.compile(any_of("そろそろ さあ さて 今日も 今から じゃあ もう"))


def read_phrase_lesson(
    sentence: Sentence, text: Spelling, *, from_now: bool
) -> Understanding | None:
    """Return the lesson, or why it is refused, so that none of its orders is carried out now."""
    if not (form := next(filter(None, (each.fullmatch(text.letters) for each in _FORMS)), None)):
        return None
    if _GROPES.search(text.letters):  # 「なんて言ったらいいのかな」
        return None
    (start, end), (first, last) = form.span("word"), form.span("orders")
    if speaker := _I.match(text.letters, start, end):
        start = speaker.end()
    afterthought = _AFTERTHOUGHT.search(text.letters, first, last)
    word = word_in(text, start, end)
    orders = word_in(text, first, afterthought.start() if afterthought else last)
    if not orders or (text.letters[start] not in QUOTES and _is_of_others(word, orders)):
        return None
    ordered = spell(orders)
    requests = ends_asking(ordered) or bool(afterthought)
    if not requests and asks(text):
        return None
    meant = _read_orders(sentence, orders)
    if not (meant and (requests or _acts(meant))):
        of_things = _mentions_a_thing(sentence, ordered) and not _TELLS.search(ordered.letters)
        of_things |= read_phrase(replace(sentence, text=ordered)) is not None
        chats = ASKS_WHAT.search(ordered.letters) or first < start
        if not (of_things or ((requests or from_now) and not chats)):
            return None  # 「夏と言ったら海だよね」
    reason = objection(sentence, word, LessonKind.PHRASE)
    return teaching(reason or _lesson(sentence, word, orders, meant))


def read_cue_lesson(sentence: Sentence, text: Spelling) -> Understanding | None:
    """Read 「ごろごろでテレビつけるようにして」. で means much else, so doubt leaves it."""
    if not (form := _BY_CUE.fullmatch(text.letters)):
        return None
    word, orders = word_in(text, *form.span("word")), word_in(text, *form.span("orders"))
    made_up = _CUE.fullmatch(form["word"]) and not sentence.lexicon.readings(spell(word))
    if not (made_up or text.source[0] in QUOTES) or sentence.read(text.source):
        return None
    meant = _read_orders(sentence, orders)
    if not (meant and _acts(meant)) or objection(sentence, word, LessonKind.PHRASE):
        return None
    return teaching(_lesson(sentence, word, orders, meant))


def _is_of_others(word: str, orders: str) -> bool:
    """「ママがいいって言ったら」 is a condition, and 「パパに、…って伝えて」 a message."""
    person = (
        "^(?:ママ|パパ|まま|ぱぱ|.{0,4}(?:さん|ちゃん|くん)|[父母妻夫嫁孫]|旦那|息子|娘|子供|先生)"
    )
    return bool(
        re.match(f"{person}[がに]", word)
        or _IDIOM.match(spell(word).letters)
        or ("に" in word and _PASSES_ON.search(spell(orders).letters))
    )


def _read_orders(sentence: Sentence, orders: str) -> Understanding | None:
    """Read them for any day: how the devices stand now, and the last turn, have no say."""
    scope = sentence.scope
    anytime = replace(scope.situation, state=lambda _: None, dialogue=None, asked="", ringing=False)
    sentence = replace(sentence, scope=replace(scope, situation=anytime, dialogue=Dialogue()))
    as_request = _PLAIN_END.sub(lambda end: _PLAIN_VERBS[end[1]], orders)
    forms = dict.fromkeys((orders, as_request, re.sub("[ねな]$", "にして", orders)))
    return next(filter(None, (read_order(sentence, each, Dialogue()) for each in forms)), None)


def _acts(meant: Understanding) -> bool:
    return any(each.tool in ("control_device", "timer") for each in as_calls(meant.requests)[0])


def _mentions_a_thing(sentence: Sentence, text: Spelling) -> bool:
    return any(
        each.word.part is Part.MODE
        or (each.word.noun and sentence.scope.names.is_thing(each.word.noun))
        for each in sentence.lexicon.skim(text, 0, len(text.letters))
    )


def _lesson(
    sentence: Sentence, word: str, orders: str, meant: Understanding | None
) -> Lesson | Fact:
    """Return it, or what is wrong with its orders."""
    if not meant:
        known = [each.letters for each in lessons_of(sentence, LessonKind.PHRASE)]
        if any(each in spell(orders).letters for each in (spell(word).letters, *known)):
            return Fact("lesson.nested")
        return Fact("lesson.unread", orders=clip(orders, 2 * MAX_WORD))
    if choice := next((each for each in meant.requests if isinstance(each, Choose)), None):
        return unclear(choice.candidates)
    calls, facts = as_calls(meant.requests)
    if lacking := next((each for each in meant.requests if isinstance(each, Missing)), None):
        return Fact("lesson.lacking", name=lacking.name)
    return phrase_lesson(word, orders, () if facts or meant.dialogue.waiting else calls)


def read_phrase(sentence: Sentence) -> Understanding | None:
    """Return the calls of the phrase that is all that was said, but for 「お願い」."""
    if not (phrases := lessons_of(sentence, LessonKind.PHRASE)):
        return None
    lexicon, whole = sentence.lexicon, sentence.text
    if whole.pauses[-1] is Pause.QUESTION and not ends_asking(whole):
        return None
    text = spell(without_call(whole.source, lexicon.own_name))
    said = {each.letters.strip(QUOTES) for each in (text, core_of(lexicon, whole).text)}
    said |= {each[soon.end() :] for each in said if (soon := _SOON.match(each))}
    sounds = {sound for each in said for sound in _sounds_of_start(each)}
    greeting = only_greeting(lexicon, whole)
    for lesson in sorted(phrases, key=lambda each: -len(each.letters)):
        if sounds & _sounds(lesson.letters) or (
            greeting and greeting == only_greeting(lexicon, spell(lesson.word))
        ):
            entity_ids = set(lesson.all_entity_ids)
            devices = [e for e in sentence.scope.names.catalog.devices if e.entity_id in entity_ids]
            uses = tuple(Use(Call(**each)) for each in lesson.calls)
            return Understanding(uses, Dialogue.about(devices))
    return None


@lru_cache(MAX_LESSONS)
def _sounds(phrase: str) -> frozenset[str]:
    """A recogniser may write it in kanji on one day, and in kana on the next."""
    return frozenset((phrase, *kana_readings(phrase)))


def _sounds_of_start(letters: str) -> Iterator[str]:
    for end in range(1, min(len(letters), 2 * MAX_WORD) + 1):
        if _DO_IT.fullmatch(letters, end):
            yield from (letters[:end], *kana_readings(letters[:end]))
