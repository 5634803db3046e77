"""The small words around a question, which say nothing of what it is about."""

import re

from ...text.folding import Pause
from ..words import ASKS_OUTRIGHT, Mood
from .cutting import Cutting
from .words import one_of, spellings

_ASKS = (
    "か かな かなあ かね かしら かい かいな かのう かの っけ け っけか だろう でしょう やろ じゃろ"
    " かどうか あるかないか"
)
_BEING = (
    "ある あった あり ありました あります あん ない"
    " なかった 入って はいって 入れて いれて 入れた 入っと"
    " なって 残って のこって 書いて ございます"
)
_OTHERS = (
    "は が を に の ん も と で って について から まで ごろ 頃 くらい ぐらい だ だった です でした"
    " や やった やねん ねん じゃ じゃった な なん なの る いる た いた ます ました ません ん う ね"
    " よね 何 なに 何か なにか なんか どう どんな 感じ かんじ 他 ほか あと これから この後"
    " 残り 始まる はじまる 始まり 開始 スタート 終わる おわる 終わり 終了 行く いく 行った"
    " やる する 来る くる 出す だす 出せる 出せば"
    " 捨てる すてる 捨てられる いい ええ の日 出す日 予定 詳しく"
    " 詳細 内容 一覧 いくつ 何件 正式 開催 行われる される ことに 全部 すべて 全て"
)
_SMALL = frozenset(spellings(f"{_ASKS} {_BEING} {_OTHERS}"))
_LONGEST = max(map(len, _SMALL))
_ASKING = re.compile(f"(?:{one_of(_ASKS)}[ねな]?|は|って)$")
_WH = re.compile(one_of("何 なに なんか なんの なんだ なんで なんや どんな どう いくつ"))
_OPENING = re.compile(
    f"(?:{one_of('何か なにか なんか 何の なんの どんな 何 なに 他に ほかに これからの')}"
    "|[はにの](?![ぁ-ゖ]))*"
)
_TELLING = re.compile(
    f"{one_of('表示 読み上げ')}(?:して|する|て)?(?:ください)?$|{one_of('知りたい')}$"
)
_SHORTEST_KANA_NAME = 2
BEING = re.compile(one_of(_BEING))


def take_asking(cut: Cutting) -> bool:
    """Cut out a closing 「教えて」, and tell whether the sentence asks anything."""
    start, end = (cut.runs() or [(0, 0)])[-1]
    for position in range(start, end):
        for token in cut.sentence.lexicon.at(cut.text, position):
            word = token.word
            asks = word.mood in (*ASKS_OUTRIGHT, Mood.ABILITY)
            if token.end >= end and word.label in ("tell", "read") and asks:
                cut.blank(position, end)
                return True
    if cut.take(_TELLING) or cut.is_asked:
        return True
    return bool(_ASKING.search(cut.whole, 0, cut.end) or _WH.search(cut.whole))


def words_left(cut: Cutting) -> list[str]:
    """Return each stretch that is more than small words, without those at its ends."""
    left = []
    for start, end in cut.runs(within=Pause.SPACE):
        tails = {end}  # from which all is small words
        for at in reversed(range(start, end)):
            stops = range(at + 1, min(at + _LONGEST, end) + 1)
            if any(stop in tails and cut.letters[at:stop] in _SMALL for stop in stops):
                tails.add(at)
        if start not in tails and (opening := _OPENING.match(cut.letters, start, end)):
            first = opening.end()
            least = first + (_SHORTEST_KANA_NAME if cut.letters[first : first + 1] <= "ゖ" else 1)
            last = min((at for at in tails if at >= least), default=end)
            left.append(cut.text.written(first, last))
    return left
