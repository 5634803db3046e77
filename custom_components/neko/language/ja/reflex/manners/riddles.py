"""Reads 「なぞなぞ出して」, and the guess that follows."""

import re

from ....riddles import ASKED, Riddle, next_riddle
from ..dialogue import Understanding
from ..readers import Sentence
from ..small_words import core_of, retracts
from .common import ASKING, WONDERING, all_of, telling

MAX_GUESS = 12  # letters

RIDDLES = (
    Riddle("いすはいすでも、冷たくて甘いいす", "アイス", "あ", "あいす"),
    Riddle("パンはパンでも、台所にあって食べられないパン", "フライパン", "ふ", "ふらいぱん"),
    Riddle("くりはくりでも、驚いたときに出てくるくり", "びっくり", "び", "びっくり"),
    Riddle("かいはかいでも、のぼったりおりたりするかい", "階段", "か", "階段|かいだん|怪談"),
    Riddle("雨の日にだけ、頭の上で開くもの", "傘", "か", "傘|かさ"),
    Riddle("針があるのに縫い物をせず、一日じゅう回っているもの", "時計", "と", "時計|とけい"),
    Riddle("晴れた日にどこまでもついてくる、黒いもの", "影", "か", "影|かげ|陰"),
    Riddle("体をふけばふくほど、ぬれていくもの", "タオル", "た", "たおる|てぬぐい|手ぬぐい"),
    Riddle("字を消すたびに、小さくなるもの", "消しゴム", "け", "(?:消|け)しごむ"),
    Riddle("冷蔵庫の中に隠れている、大きな動物", "ゾウ", "ぞ", "象|(?<!れい)ぞう"),
    Riddle("逆立ちすると軽くなる、海の生き物", "イルカ", "い", "いるか"),
    Riddle("とりはとりでも、ごみを集めるとり", "ちりとり", "ち", "(?:ちり|塵)(?:とり|取り)"),
)

_GIVE = (
    f"(?:(?:出して|だして|言って|いって|聞かせて|して|やって){ASKING}|しよう?|やろう?"
    f"|したい|やりたい"
    "|頼むわ?|がいい|勝負(?:だ|しよう)?|ちょうだい|お願い(?:します)?)"
)
_ONE_MORE = (
    "(?:もう(?:[1一]問|いちもん|[1一]つ|ひとつ|[1一]個|いっこ)|もっと"
    "|(?:次|つぎ|別|べつ|他|ほか)の(?:問題)?)"
)
_KIND = (
    "(?:(?:簡単|かんたん)な|(?:面白|おもしろ|難し|むずかし|おもろ)(?:い|めの)|何か|なにか|なんか"
    "|.{1,4}(?:に出す|向けの|用の))"
)
_RIDDLE = re.compile(
    f"(?:{_ONE_MORE}|{_KIND})?(?:なぞなぞ|謎々|謎なぞ|なぞなぞくいず|とんち(?:の(?:きい"
    f"|効い)た|の)?(?:問題|くいず))(?:でも|[をでば])?(?:{_ONE_MORE}|[1一]つ|ひとつ|[1一]問"
    f"|[1一]個)?"
    f"(?:{_GIVE}|(?:遊|あそ)ぼう?|[知し]ってる|ある)?[よね]?"
)
_ANOTHER = re.compile(f"{_ONE_MORE}を?{_GIVE}?")
_GIVES_UP = re.compile(
    "[わ分]か(?:らない|らん|んない|りません|らへん)|[知し]らない|降参|こうさん|ぎぶ(?:あっぷ)?"
    f"|(?:答え?|こたえ|正解|せいかい)[はを]?(?:何|なに|なあに|教えて|おしえて|$){WONDERING}"
)
_REQUEST = re.compile(f"(?:[てで]{ASKING}|[しぼろ]よ?う|したい)$")  # 「しりとりしよう」


def read_riddle(sentence: Sentence) -> Understanding | None:
    """Return a riddle, or the answer after a right guess, which may be a device's name."""
    scope, letters = sentence.scope, sentence.text.letters
    last = scope.dialogue.subject
    if all_of(sentence, _RIDDLE, reasoned=True) or (
        isinstance(last, Riddle) and all_of(sentence, _ANOTHER)
    ):
        riddle = next_riddle(RIDDLES, last, scope.situation.now)
        return telling(riddle.asking(), riddle)
    if not (isinstance(last, Riddle) and _is_short(sentence)):
        return None
    if "ひんと" in letters:
        return telling(last.hinting(), last)
    if _GIVES_UP.search(letters):  # a child may think for longer than the question stays open
        return telling(last.answering("none"), last)
    if re.search(
        f"(?:{last.right})(?:さん|くりむ)?(?:だ|です|でしょ|だよ|や)?{WONDERING}$", letters
    ):
        return telling(last.answering("right"), last)
    return None


def read_guess(sentence: Sentence) -> Understanding | None:
    """Take a few words that mean nothing else as a wrong guess."""
    scope = sentence.scope
    last = scope.dialogue.subject
    if not (isinstance(last, Riddle) and scope.situation.asked in ASKED and _is_short(sentence)):
        return None
    if _REQUEST.search(sentence.text.letters):
        return None
    stops = retracts(sentence.lexicon, sentence.text, "no")
    return telling(last.answering("none" if stops else "wrong"), last)


def _is_short(sentence: Sentence) -> bool:
    return len(core_of(sentence.lexicon, sentence.text).text.letters) <= MAX_GUESS
