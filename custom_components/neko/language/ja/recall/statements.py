"""Whether a statement is worth keeping in mind, and whether it has what a question asks for."""

import re
from enum import Enum, auto

from ..reflex.forgetting_words import REMEMBER
from ..text.folding import fold
from . import utterances
from .words import members, tidy

_END = r"(?:の|ん[だや]|んです|です|だ|って|から|けど)*[よわぞ]?[\s。.!ー〜~]*$"
_DATED = re.compile("今日|きょう(?!だい)|昨日|きのう|さっき|今朝|けさ|今夜|今晩|ゆうべ|昨夜")
_HABIT = re.compile(
    rf"いつも|毎[日朝晩週月年回]|必ず|ずっと|普段|ふだん|ことに[しな]|[てで](?:あ(?:る|ります)|お?いた){_END}"
)
_PAST = re.compile(rf"(?:た|[んい]だ)(?:らしい|みたい|そう)?{_END}")
_CHATS = re.compile(r"(?:ね|ねえ|ねー|なあ|なぁ|なー|な)[\s。.!ー〜~]*$")
# How a question is put. What is left is nearer to the answer than to other questions.
_ASKING = re.compile(
    r"(?<![一-鿿])(?:私|僕|俺|自分|わたし|ぼく|うち)(?:たち)?(?:の|が|は|って|に|で)"
    r"|(?:か|を|って)?(?:覚えて|教えて|知って|言ってた|[分わ]かる)[ぁ-ん]*(?=\W*$)"
    r"|(?:ん?だ)?っけ|\?"
)
_SPECIFIC = re.compile(
    r"何(?![かも])|なに|なん|いつ|どこ|誰|だれ|ど[れのん]|いく[つら]|教えて|は\W*$"
)
_OF_THE_CAT = re.compile(
    r"おすすめ|オススメ|お勧め|と思う|いいかな|ようかな|どっち|どうしたら|どうすれば"
    r"|(?<![一-鿿])(?:君|きみ|あなた|お前|おまえ)[のはが]"
)
# What a question asks for, and how its answer looks.
_ANSWERS = [
    (re.compile(question), re.compile(answer))
    for question, answer in (
        (
            r"いつ(?!も)|何[日月曜時]|期限|時期|日は",
            r"[\d一二三四五六七八九十][月日時年]|[月火水木金土日]曜|[毎来去][年月週朝]",
        ),
        (
            r"番号|いくら|いくつ|何[歳才回個人度番年階円キセミグ]|ど[れの][くぐ]らい|サイズ",
            r"\d|[一二三四五六七八九十][つ回歳年人個]",
        ),
        (r"どこ|場所", r"に(?:あ[るり]|いる|[入置預住行通]|しま)|の[中上下奥裏横隣]"),
        (r"誰|だれ", r"さん|先生|ちゃん|くん|君"),
    )
]
# A parent calls the other one パパ or ママ, and then the grandparents じいちゃん and ばあちゃん.
_MAY_BE = {
    "父": ["父", "夫"],
    "母": ["母", "妻"],
    "祖父": ["祖父", "父"],
    "祖母": ["祖母", "母"],
    "子供": ["娘", "息子"],
}


class Permanence(Enum):
    """How long a statement is likely to matter."""

    KEPT = auto()  # 「〜って覚えておいて」
    STANDING = auto()  # 「合鍵は植木鉢の下」, 「毎朝6時に起きる」
    UNKNOWN = auto()
    PASSING = auto()  # 「駅で友達に会った」, 「今日は寒いね」


def permanence(text: str) -> Permanence:
    """Judge by the grammar alone: a topic or a habit lasts, and an event or a feeling passes."""
    if REMEMBER.search(fold(text := tidy(text))):
        return Permanence.KEPT
    if _DATED.search(text) or _CHATS.search(text):
        return Permanence.PASSING
    if utterances.topic(text) or _HABIT.search(text):
        return Permanence.STANDING
    return Permanence.PASSING if _PAST.search(text) else Permanence.UNKNOWN


def gist(question: str) -> str:
    """Return 「好きな色は何」 for 「私の好きな色は何だっけ？」."""
    return _ASKING.sub("", tidy(question)).strip() or question


def seeks_a_fact(question: str) -> bool:
    """Whether it asks for a particular thing, and not for a yes, or for the cat's opinion."""
    return bool(_SPECIFIC.search(question := tidy(question))) and not _OF_THE_CAT.search(question)


def wanted(question: str) -> list[re.Pattern[str]]:
    """Return how the time, number, place or person that it asks for would look."""
    return [answer for asks, answer in _ANSWERS if asks.search(tidy(question))]


def people(text: str) -> frozenset[str]:
    """Return whom of the household it may be about."""
    return frozenset(each for names in members(text) for each in _MAY_BE.get(names[0], names[:1]))
