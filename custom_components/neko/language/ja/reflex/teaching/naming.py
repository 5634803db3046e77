"""Reads 「間接照明のこと、ぴかりんって呼ぶね」 and 「あなたの名前は今日からタマね」."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .....types.facts import Fact, Listed
from .....types.lessons import Lesson, LessonKind
from ....lessons import QUOTES, lesson_call, unclear
from ....outcomes import with_room
from ...text.folding import Spelling, spell
from ...text.patterns import any_of
from ..called_by_name import is_only_a_call
from ..dialogue import Understanding
from ..readers import Sentence
from .common import (
    ASKS_WHAT,
    CLOSING,
    DECIDES,
    FROM_NOW,
    IS,
    REMEMBER,
    asks,
    before_own_wa,
    devices_called,
    lessons_of,
    teaching,
    word_in,
)
from .new_words import objection
from .phrases import WHEN_SAID

NAME = any_of(
    "名前 なまえ お名前 おなまえ あだ名 あだな 呼び名 よびな 呼び方 よびかた ニックネーム 愛称 別名"
)
ABOUT = f"の{any_of('こと 事')}"
_UNDERSTAND = f"(?:それでも?)?{any_of('わかる 分かる 通じる')}ようにして"
_TAIL = f"(?:{CLOSING}(?:{REMEMBER}|{_UNDERSTAND}))?{CLOSING}$"
_CALL = any_of("呼 よ")
_VERBS = (
    f"{_CALL}ぶ{any_of('こと 事 よう')}{DECIDES}",
    _CALL + any_of("ぶ びます ぼう びたい ぶんだ ばせて ばせてもらう"),
    f"{_CALL}(?:ん[でど]|ばれ[てと]){any_of('る いる おる ます います')}",
    f"(?P<asked>{_CALL}んでも?(?:いいですか|いいかな)?)",
    f"{_CALL}んだら(?:{any_of('返事して 返事をして 答えて')}|{_UNDERSTAND})",
    f"命名{any_of('する します した しよう')}?",
    f"(?P<says>{any_of('言う いう 言います')}{any_of('んじゃ んだ ねん ことにする')}?)",
    any_of("名付け 名づけ なづけ") + any_of("る ます た よう て"),
    f"(?:いう)?{NAME}(?:{DECIDES}|で(?:{_CALL}ぶ)?)",
    f"(?:いう)?{NAME}を?{any_of('つけ 付け')}{any_of('る ます た よう て')}",
)
_CALLS = re.compile(f"{any_of('って と')}(?:{'|'.join(_VERBS)}){_TAIL}")
_IS_NAMED = re.compile(f"(?:(?P<decides>{DECIDES})|{IS}?){_TAIL}")
_NAME_OF = re.compile(
    f"(?:(?:^|の){any_of('新しい あたらしい')}?{NAME}|の名(?=[はを])|別名)"
    f"[はを]?(?P<now>{FROM_NOW})?"
)
_WE = any_of("みんな 家族 子供 子ども こども 私 うちの子")
_AFTER_THING = re.compile(f"(?:{ABOUT}[をは]?|[をはに])?(?:{FROM_NOW}|うちでは|{_WE}が)?")
_MEANS = re.compile(
    f"(?:{WHEN_SAID.pattern}|{any_of('っていうのは というのは ってのは とは って は')})"
    f"(?P<thing>.+){ABOUT}{IS}?{_TAIL}"
)
YOU = re.compile(any_of("あなた 貴方 君 きみ お前 おまえ お前さん あんた あんたさん そなた おぬし"))
_BECOMES = re.compile(f"は?(?P<now>{FROM_NOW}|いこる)は?|は")  # 「今日から君はタマ」
_RENAMES = re.compile(any_of("変え かえ 変更 新しい名前"))
# With no 「今日から」, 「あなたの名前は素敵ね」 is only praise.
_LIKE_A_NAME = re.compile(
    "(?!すてき|ステキ|へん|すき|なし|オフ|オン)"
    "(?:[A-Za-z]+|[ぁ-ゖァ-ヶｦ-ﾟー]{2,5}(?<![いイてでるたうずしにん])|.+(?:ちゃん|くん|君|さん|んた|[丸吉助郎太号])|[ァ-ヶー]+(?<!イ))"
)
_OWNS_ITS_START = re.compile("[ァ-ヶｦ-ﾟ]|は[ぁ-ゖ](?:ちゃん|くん|さん)?$")
# After hiragana, these are the name's own end: 「はるな」, 「ゆきの」, 「かわいい」.
_ENDS_A_NAME = re.compile("[ぁ-ゖ](?:な(?!んだ)|[のやわぞ]|いい|くれ)")
_KATAKANA = re.compile("[ァ-ヶｦ-ﾟ]")


@dataclass(frozen=True, slots=True)
class _Naming:
    thing: str  # empty for the cat
    word: str
    plain: bool = True  # its wording leaves no doubt that something is being named


def read_naming(sentence: Sentence, text: Spelling, *, from_now: bool) -> Understanding | None:
    """Return the lesson, or why it is refused. What a person is called is not read here."""
    if asks(text):
        return None
    refusal = None
    for naming in (
        *_called(text, from_now=from_now),
        *_named(text, from_now=from_now),
        *_explained(text),
    ):
        letters = spell(naming.word).letters
        if not letters or ASKS_WHAT.match(letters) or re.search("何|なん[てとだで]?$", letters):
            continue
        if _is_the_cat(sentence, naming.thing):
            if naming.plain or _LIKE_A_NAME.fullmatch(naming.word):
                return _naming_the_cat(sentence, naming.word)
        elif sentence.scope.names.is_room(naming.thing):
            refusal = refusal or (Fact("lesson.only_devices") if naming.plain else None)
        elif devices_called(sentence, naming.thing):
            # 「今日からエアコンはドライね」 is an order.
            if naming.plain or (
                _LIKE_A_NAME.fullmatch(naming.word)
                and not sentence.lexicon.readings(spell(naming.word))
            ):
                return _nicknaming(sentence, naming.thing, naming.word)
        elif naming.plain and _is_a_thing(sentence, naming.thing):
            refusal = refusal or Fact("not_found", name=naming.thing)
    return teaching(refusal) if refusal else None


def _called(text: Spelling, *, from_now: bool) -> Iterator[_Naming]:
    """Yield each way to part 「XのことYって呼ぶね」, those with the longest particle first."""
    if not (verb := _CALLS.search(text.letters)):
        return
    end, cuts = verb.start(), []
    for at in range(1, end):
        between = _AFTER_THING.match(text.letters, at, end)
        after = between.end() if between else at
        marked = after > at or text.pauses[at] or text.letters[at] in QUOTES
        if marked and after < end:
            cuts.append((at, after))
    for at, after in sorted(cuts, key=lambda cut: cut[0] - cut[1]):
        # The は of 「テレビのことはなちゃんって呼ぶね」 belongs to the name.
        after -= after - at > 1 and bool(_OWNS_ITS_START.match(text.written(after - 1, end)))
        if not _KATAKANA.match(text.written(at, at + 1)) or after == at:
            thing = re.sub(f"(?:{ABOUT}|の{NAME})$", "", word_in(text, 0, at))
            if text.pauses[at]:
                thing = re.sub("[なねさ]$", "", thing)  # 「居間の電気な、」
            # 「エアコンは高いって言うよ」 names nothing.
            if not verb["says"] or re.search(f"^{ABOUT}|{FROM_NOW}", text.letters[at:after]):
                yield _Naming(thing, word_in(text, after, end))
    # 「タマって呼んで」 is about the speaker, and a bare 「ポチって名付けた」 about anything.
    word = word_in(text, 0, end)
    if (
        from_now
        and not (verb["asked"] or verb["says"])
        and not re.search(f"{ABOUT}|を|.は.|[、 ]", word)
    ):
        yield _Naming("", word, plain=False)


def _named(text: Spelling, *, from_now: bool) -> Iterator[_Naming]:
    """Yield the reading of 「Xの名前はYね」, or of 「今日からXはYね」."""
    letters = text.letters
    named = _NAME_OF.search(letters)
    if not (head := named or _BECOMES.search(letters, 1)):
        return
    from_now |= bool(head["now"])
    # 「名前はゆうこです」 is the speaker's, and 「君はネコだね」 a remark.
    if not from_now and (not named or (head.start() == 0 and not _RENAMES.search(letters))):
        return
    start = before_own_wa(text, head.end())
    if re.search("は.+は[ぁ-ゖ]$", text.written(head.start(), min(start + 1, len(letters)))):
        start -= 1  # 「名前は今日からはなね」
    for end in range(start + 1, len(letters) + 1):
        in_a_word = end < len(letters) and _KATAKANA.match(text.written(end, end + 1))
        too_soon = end - start == 1 and "ぁ" <= letters[start] <= "ゖ"  # 「はな」
        too_soon |= bool(_ENDS_A_NAME.match(text.written(end - 1, len(letters))))
        if not (in_a_word or too_soon) and (tail := _IS_NAMED.match(letters, end)):
            marked = from_now or tail["decides"] or letters[start] in QUOTES
            plain = bool(named and (marked or not re.search("名前|なまえ", named[0])))
            yield _Naming(word_in(text, 0, head.start()), word_in(text, start, end), plain)
            return


def _explained(text: Spelling) -> Iterator[_Naming]:
    """Yield the reading of 「YっていうのはXのことね」."""
    if (found := _MEANS.search(text.letters, 1)) and not YOU.fullmatch(found["thing"]):
        plain = found.start("thing") - found.start() > len("って")
        yield _Naming(word_in(text, *found.span("thing")), word_in(text, 0, found.start()), plain)


def _is_the_cat(sentence: Sentence, thing: str) -> bool:
    """「猫の名前はミケ」 is about a pet."""
    return (
        not thing
        or bool(YOU.fullmatch(spell(thing).letters))
        or (thing != "猫" and is_only_a_call(thing, sentence.lexicon.own_name))
    )


def _is_a_thing(sentence: Sentence, thing: str) -> bool:
    text = spell(thing)
    return any(
        last.end == len(text.letters)
        and last.word.noun
        and sentence.scope.names.is_thing(last.word.noun)
        for last in sentence.lexicon.skim(text, 0, len(text.letters))[-1:]
    )


def _naming_the_cat(sentence: Sentence, word: str) -> Understanding:
    letters, taught = spell(word).letters, lessons_of(sentence, LessonKind.NAME)
    if taught and taught[0].letters != letters and is_only_a_call(word, sentence.lexicon.own_name):
        return teaching(
            lesson_call("drop", ids=[taught[0].id])
        )  # back to the name that it always has
    reason = objection(sentence, word, LessonKind.NAME)
    return teaching(reason or Lesson(LessonKind.NAME, word, letters))


def _nicknaming(sentence: Sentence, thing: str, word: str) -> Understanding:
    devices, names = devices_called(sentence, thing), sentence.scope.names
    if len(devices) > 1 and not names.are_one_fitting(devices):
        return teaching(unclear(devices))
    reason = objection(sentence, word, LessonKind.NICKNAME, devices)
    if reason and names.find(word) == devices:
        reason = Fact("lesson.already", word=word, devices=Listed(list(map(with_room, devices))))
    entity_ids = tuple(each.entity_id for each in devices)
    return teaching(reason or Lesson(LessonKind.NICKNAME, word, spell(word).letters, entity_ids))
