"""Reads 「教えたこと教えて」, 「ぴかりんって何？」 and 「ごろごろは忘れて」."""

import re

from .....types.facts import Fact
from .....types.lessons import Lesson, LessonKind
from ....lessons import QUOTES, lesson_call
from ...text.folding import Spelling
from ...text.patterns import any_of
from ..dialogue import Understanding
from ..readers import Sentence
from .common import CLOSING, DECIDES, lessons_of, teaching
from .naming import ABOUT, NAME, YOU
from .phrases import WHEN_SAID
from .usual import USUAL, meant_by, place_in, quantity_in

_PHRASE = any_of("合言葉 合い言葉 あいことば フレーズ ショートカット ルーティン ルーチン")
_THAT_IS = any_of("って っていう という ってゆう いう の")
_TOPIC = f"{any_of('は を も って')}?{any_of('もう やっぱり やっぱ')}{{0,2}}"
_FORGET = any_of("忘れて わすれて 忘れていい わすれていい 忘れろ 忘れちゃって 削除 削除して")
_GIVE_UP = any_of(
    "やめる やめて やめた やめます やめよう やめ 止める 止めて やめにする やめにして なし 無し"
    " なしにして いらない 要らない 取り消し 取り消して とりけして 消して けして 消しといて"
    " 消しておいて 消しちゃって 消しといてんか よしにしよう よす 解除 解除して"
    " リセット リセットして 終わり おしまい"
)
_ALL = any_of("全部 ぜんぶ すべて 全て みんな")
_AS_A_WORD = (
    f"(?:{any_of('って と')}{any_of('呼ぶ よぶ 言う いう')}の|で.+[るす]の"
    f"|(?:{WHEN_SAID.pattern}).*(?:の|やつ)"
    f"|{_THAT_IS}(?:{NAME}|{_PHRASE}|{any_of('言葉 ことば 登録 やつ')}))"
)
_NO_MORE = (
    f"(?:って|と)は?(?:もう)?[呼よ]ば{any_of('ない へん ん ないで ないことにする')}"
    f"|{any_of('って と')}{any_of('言っても いっても')}(?:もう)?{any_of('何も なにも 反応')}"
    f"{any_of('しないで しないようにして しなくていい せんでいい せんでええ')}"
)
_DROPS_WORD = re.compile(f"(?:{_AS_A_WORD}{_TOPIC}(?:{_FORGET}|{_GIVE_UP})|{_NO_MORE}){CLOSING}")
_FORGETS = re.compile(f"(?:{ABOUT})?{_TOPIC}{_FORGET}{CLOSING}")
_DROPS = re.compile(
    f"(?:の設定)?(?:{_TOPIC}{_FORGET}|(?=[はをも]){_TOPIC}{_GIVE_UP}{{1,2}}){CLOSING}"
)
UNLEARNS_IT = re.compile(
    f"{any_of('あ あっ ごめん 間違えた まちがえた 違う やっぱり やっぱ')}{{0,3}}"
    f"{any_of('今の いまの それ さっきの')}{_TOPIC}"
    f"(?:{_FORGET}|(?:覚|おぼ)え{any_of('なくていい ないで んでいい')}){CLOSING}"
)
_DROPS_USUAL = re.compile(f"(?:の設定)?{_TOPIC}(?:{_FORGET}|{_GIVE_UP}){CLOSING}")
_ASKING = (
    any_of(
        "何 なに なん 何度 なんど いくつ どれ 何パーセント 何% どれくらい どのくらい どうなる"
        " 何する 何をする どういう意味 何のこと なんのこと 教えて おしえて 確認したい"
    )
    + any_of("を は だ です か の ん っけ かな だった でした 教えて おしえて してる にしてる")
    + "{0,4}"
    + CLOSING
)
_ASKS = re.compile(f"(?:{any_of('って とは は')}|{WHEN_SAID.pattern}){_ASKING}")
_ASKS_USUAL = re.compile(f"{any_of('は って を')}?(?:{_ASKING})?")
_TAUGHT = (
    f"{any_of('今まで いままで これまで 今までに これまでに 私が')}?"
    f"{any_of('教えた おしえた 教わった おそわった 覚えさせた 仕込んだ 登録した 登録してある')}"
)
_KINDS = {
    LessonKind.PHRASE: _PHRASE,
    LessonKind.NICKNAME: any_of("あだ名 あだな 呼び名 ニックネーム"),
    LessonKind.USUAL: "いつもの設定",
}
_OF_LESSONS = re.compile(
    f"{_TAUGHT}|{'|'.join(_KINDS.values())}|(?:覚|おぼ)え.{{1,3}}(?:言葉|ことば)"
)
_WANTS_LIST = re.compile(
    any_of(
        "何 なに なん どんな ある あり 教えて おしえて 言って 聞かせて 見せて 一覧 リスト 確認 読"
    )
    + "|は$"
)
# In any order: 「家電につけたあだ名、全部言ってみて」.
_LISTS = re.compile(
    f"(?:{_OF_LESSONS.pattern}|{_ALL}|"
    + any_of(
        "今まで いままで これまで 私 わたし 僕 ぼく 俺 家電 機器 つけた 付けた 覚えた 覚えてる"
        " 覚えている こと 事 もの 内容 言葉 ことば 何 なに なん どんな ある あります あった"
        " 教えて おしえて 言って"
        " 聞かせて 見せて 一覧 リスト 確認 読んで 読み上げて みて して したい ください くれる"
        " は を の が に って だ です か かな っけ ん ね お願い おくれ 入ってる"
    )
    + "){2,14}"
)
_CLEARS = re.compile(
    f"(?:{_TAUGHT}{any_of('こと 事 もの の 言葉')}|{_TAUGHT}?(?:{'|'.join(_KINDS.values())}))"
    f"[はを]?{_ALL}(?:{_FORGET}|{_GIVE_UP}){CLOSING}"
)
_DROPS_LAST = re.compile(
    f"{any_of('さっき 今 いま 最後に')}{any_of('教えた おしえた 覚えた')}{any_of('の こと やつ')}"
    f"{_TOPIC}(?:{_FORGET}|{_GIVE_UP}){CLOSING}"
)
_YOUR_NAME = f"(?:{YOU.pattern}の?)"
_GOES_BACK = any_of("戻して もどして 戻す もどす 戻そう")
_OLD_NAME = re.compile(
    f"(?:{_YOUR_NAME}?{NAME}[はを]?{any_of('元に もとに')}?{_GOES_BACK}"
    f"|(?:前|元|もと)の{NAME}(?:に{_GOES_BACK}|{DECIDES})){CLOSING}"
)
_ASKS_NAME = re.compile(
    f"{_YOUR_NAME}?(?:お?(?:名前|なまえ)|名)[はを]?"
    f"(?:{_ASKING}|(?:(?:何|なん)(?:[てと][い言]う|やった|だい)|[い言]って(?:みて)?){CLOSING}|(?<=は))"
)
_NICKNAME_OF = re.compile(f"(?P<thing>.+)の{NAME}{_TOPIC}(?:{_FORGET}|{_GIVE_UP}){CLOSING}")
_LEAD = re.compile(f"(?:.*(?:{ABOUT}[をは]?|を)|{_PHRASE}の?|{NAME}の|さっきの)?(?:もう)?")


def read_review(sentence: Sentence, text: Spelling) -> Understanding | None:
    """Return a call that lists or drops lessons."""
    letters = text.letters.translate(dict.fromkeys(map(ord, QUOTES)))
    lessons = sentence.scope.names.catalog.lessons
    kinds = [kind for kind, words in _KINDS.items() if re.search(words, letters)]
    meant = [each for each in lessons if not kinds or each.kind in kinds]
    if _CLEARS.fullmatch(letters) and (meant or not kinds):
        return _about("clear", meant)
    if lessons and _DROPS_LAST.fullmatch(letters):
        return _about("drop", [lessons[-1]])
    if _LISTS.fullmatch(letters) and _OF_LESSONS.search(letters) and _WANTS_LIST.search(letters):
        if kinds and not (
            lessons or re.search(f"{_TAUGHT}|覚え|一覧|つけた|どんな|いつも", letters)
        ):
            return None  # 「合言葉は？」 may be a game
        return _about("list", meant) if meant or not lessons else teaching(Fact("lesson.unknown"))
    if named := lessons_of(sentence, LessonKind.NAME):
        if _OLD_NAME.fullmatch(re.sub(f"^{re.escape(named[0].letters)}は?やめて", "", letters)):
            return _about("drop", named)
        if _ASKS_NAME.fullmatch(letters):
            return _about("list", named)
    for lesson in sorted(lessons, key=lambda each: -len(each.letters)):
        if lesson.letters and (op := _op_on_word(lesson, letters)):
            return _about(op, [lesson])
    return _of_usual(sentence, text) or _of_nicknames(sentence, letters)


def _about(op: str, lessons: list[Lesson]) -> Understanding:
    return teaching(lesson_call(op, ids=[each.id for each in lessons]))


def _op_on_word(lesson: Lesson, letters: str) -> str | None:
    """「ぴかりんは消して」 is about the lamp, and 「タマのことは忘れて」 may be about a pet."""
    before, found, rest = letters.partition(lesson.letters)
    if not (found and _LEAD.fullmatch(before)):
        return None
    bare = {LessonKind.NICKNAME: _FORGETS, LessonKind.PHRASE: _DROPS}.get(lesson.kind)
    if _DROPS_WORD.fullmatch(rest) or (bare and bare.fullmatch(rest)):
        return "drop"
    # 「ぴかりんはどれくらい？」 asks how it stands.
    stands = lesson.kind is LessonKind.NICKNAME and not re.match(
        "(?:って|とは)(?:何|なに|なん|どれ)", rest
    )
    return "list" if _ASKS.fullmatch(rest) and not (stands or "度" in rest) else None


def _of_usual(sentence: Sentence, text: Spelling) -> Understanding | None:
    if not (found := USUAL.match(text.letters)):
        return None
    drops = _DROPS_USUAL.fullmatch(text.letters, found.end())
    asks = found.end() < len(text.letters) and _ASKS_USUAL.fullmatch(text.letters, found.end())
    if not (drops or asks):
        return None
    if not (quantity := quantity_in(found)):
        return None
    lessons = [each for each in lessons_of(sentence, LessonKind.USUAL) if each.word == quantity]
    if place := place_in(text, found):
        if not (meant := meant_by(sentence, place, quantity)):
            return None
        there = {each.entity_id for each in meant.dialogue.devices}
        own = [each for each in lessons if there & {*each.entity_ids}]
        lessons = own or [each for each in lessons if not each.entity_ids]
    if not lessons:
        return None if drops else teaching(Fact("lesson.unknown"))
    return _about("drop" if drops else "list", lessons)


def _of_nicknames(sentence: Sentence, letters: str) -> Understanding | None:
    """Read 「テレビのあだ名は忘れて」."""
    nicknames = lessons_of(sentence, LessonKind.NICKNAME)
    if not (nicknames and (found := _NICKNAME_OF.fullmatch(letters))):
        return None
    meant = {each.entity_id for each in sentence.scope.names.find(found["thing"])}
    lessons = [each for each in nicknames if meant & {*each.entity_ids}]
    return _about("drop", lessons) if lessons else None
