"""What the sentences that teach have in common."""

import re
from dataclasses import dataclass
from functools import partial

from .....types.calls import Call
from .....types.catalog import Device
from .....types.facts import Fact
from .....types.lessons import Lesson, LessonKind, of_kind
from ....lessons import QUOTES, lesson_call
from ...text.folding import Pause, Spelling, spell
from ...text.patterns import any_of
from ..called_by_name import without_call
from ..dialogue import Dialogue, Understanding
from ..meanings import Say, Use
from ..readers import Sentence
from ..small_words import core_of, part_of

_FROM_NOW = "これから 今度から こんどから 今後 こんご 次から つぎから 今日から きょうから 今から"
FROM_NOW = f"{any_of(_FROM_NOW)}は?"
# 「だよ」, 「からね」, 「って覚えておいて」
REMEMBER = (
    f"{any_of('って と こと')}?を?{any_of('覚え おぼえ 記憶し 登録し')}"
    f"{any_of('て といて ておいて てて とって')}"
)
CLOSING = (
    any_of(
        "ね よ わ ぞ な で や の から けん さかい ください 下さい くれ くれる ほしい ちょうだい"
        " よろしく よろしくね お願い おねがい します いい わかった 分かった おくれ っと"
    )
    + "{0,5}"
)
IS = any_of("だ です や じゃ なの なんだ やねん ってことで ということで だと でいい でお願い")
DECIDES = any_of("に と") + any_of(
    "する します した しました しよう して しといて しておいて しとく 決めた 決定 変える 変えて"
    " しよ してん かえる かえて 登録 登録して 変更 変更して 変更する 設定 設定して なった なります"
)
# What is said of the cat or a device, and names nothing.
ASKS_WHAT = re.compile(
    any_of("何 なに なんて なんだ なんで なんと どう どれ どんな どこ 誰 だれ いくつ")
)

_ANNOUNCES = re.compile(
    f"(?:{REMEMBER}|{any_of('ルーティン ルーチン 合言葉 ショートカット')}を?"
    f"{any_of('作って つくって 登録して 決めよう 作ろう')}|新しい合言葉{IS}?|改名(?:しよう|する)"
    f"|(?:いい|新しい)?名前を?{any_of('思いついた 考えた 決めた')}){CLOSING}"
)
_LEAD = re.compile(f"(?:({FROM_NOW})|{any_of('じゃあ もし うちでは わしは 私は わたしゃ')})*")
_MINE = re.compile("(?<![あそ])の$")
_IT = re.compile(any_of("これ それ この子 その子 こいつ"))


@dataclass(frozen=True, slots=True)
class JustTaught:
    """The last turn changed the lessons, so 「今のなし」 is about that."""

    learnt: str = ""  # the id of a new one


def body_of(sentence: Sentence) -> tuple[Spelling, bool]:
    """Return it without 「ねこ、えーと、これからは」, and whether it has the last of those."""
    text = spell(without_call(sentence.text.source, sentence.lexicon.own_name))
    # To the grammar 私の is a filler, but 「私の名前」 is not the cat's.
    core = core_of(sentence.lexicon, text).text if text.letters else text
    if not _MINE.search(text.letters.partition(core.letters or " ")[0]):
        text = core
    pause = next((at for at in range(1, len(text.letters)) if text.pauses[at]), 0)
    lead = _LEAD.match(text.letters, pause if _ANNOUNCES.fullmatch(text.letters, 0, pause) else 0)
    start = before_own_wa(text, lead.end()) if lead else 0
    return part_of(text, start, len(text.letters)), bool(lead and lead[1])


def before_own_wa(text: Spelling, start: int) -> int:
    """Return where a word begins, if the ハ of 「今日からハナ」 was taken for a particle."""
    return start - (start > 0 and text.written(start - 1, start)[:1] in ("ハ", "ﾊ"))


def asks(text: Spelling) -> bool:
    """Tell whether it ends as a question, other than 「いい？」."""
    return text.pauses[-1] is Pause.QUESTION and not text.letters.endswith(
        ("いい", "かった", "くれる")
    )


def word_in(text: Spelling, start: int, end: int) -> str:
    """Return some letters as they are written, without quotation marks."""
    return text.written(start, end).strip(f"{QUOTES} 　、,。")


def devices_called(sentence: Sentence, name: str) -> tuple[Device, ...]:
    """Return the devices that fit a name best, or those that 「それ」 points to."""
    scope = sentence.scope
    if _IT.fullmatch(spell(name).letters):
        return scope.dialogue.devices
    name = re.sub("^(?:この部屋の|ここの|うちの|この|その|あの)", "", name)
    # A lock comes before its battery, which has its name too.
    find = partial(scope.names.find, name, scope.situation.here)
    workable = {each.kind for each in scope.names.catalog.devices if each.actions}
    called = (
        [each for each in find(among=workable) if each.actions]
        if scope.names.is_device(name)
        else []
    )
    return tuple(called) or find()


def lessons_of(sentence: Sentence, kind: LessonKind) -> list[Lesson]:
    """Return what has been taught of one kind."""
    return of_kind(sentence.scope.names.catalog.lessons, kind)


def teaching(meant: Lesson | Call | Fact) -> Understanding:
    """Return the call that keeps a lesson, any other call about lessons, or a refusal."""
    if isinstance(meant, Fact):
        return Understanding((Say(meant),), Dialogue())
    call = lesson_call("learn", lesson=meant.as_json()) if isinstance(meant, Lesson) else meant
    if call.arguments.get("op") == "list":
        return Understanding((Use(call, changes=False),), Dialogue())
    subject = JustTaught(meant.id if isinstance(meant, Lesson) else "")
    return Understanding((Use(call),), Dialogue(subject=subject))
