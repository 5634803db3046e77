"""The ends of sentences about a list: what is asked of it, or told of its items."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache

from ...names.vocabulary import WordLine
from ...text.folding import Pause, Spelling, spell
from ...text.goods import goods_at
from ...text.patterns import any_of
from ..conjugation import Verbs
from ..words import ASKS_OUTRIGHT, Mood


class Wish(StrEnum):
    """What the end of a sentence asks for, or tells."""

    ADD = auto()
    BUY = auto()
    REMOVE = auto()
    EMPTY = auto()
    SEND = auto()
    MAKE = auto()
    TELL = auto()
    COUNT = auto()
    HAS = auto()
    LACKS = auto()
    BOUGHT = auto()
    FINISHED = auto()
    UNWANTED = auto()
    PLEASE = auto()


_VERBS = {
    "add ichidan": "入れる いれる 加える くわえる 載せる のせる 乗せる 付け加える"
    " 書き加える 含める",
    "add godan": "足す たす 書く 書き足す 付け足す メモる",
    "add noun_suru": "追加 ついか 登録 メモ 記入",
    "add te": "書き込んで つけといて つけておいて",
    "buy godan": "買う 買い足す",
    "buy te": "買うて 買うといて こうといて 買ってきて 買って来て 買うてきて こうてきて かっといて"
    " かっておいて かってきて 買ってきといて",
    "remove godan": "消す けす 外す はずす 抜く 取る 除く 取り除く 取り消す 削る",
    "remove noun_suru": "削除 さくじょ 消去 除外 完了 キャンセル",
    "remove suru": "完了にする 済みにする 済にする 購入済みにする 完了済みにする 買ったことにする",
    "remove ichidan": "チェックつける チェックをつける チェック入れる チェックを入れる"
    " チェック付ける",
    "empty noun_suru": "クリア リセット 全消し 全削除 初期化",
    "empty suru": "空にする からにする 空っぽにする からっぽにする 白紙にする まっさらにする",
    "send godan": "送る おくる 飛ばす",
    "send noun_suru": "送信 転送 通知",
    "make godan": "作る つくる",
    "make noun_suru": "作成 新規作成",
    "tell ichidan": "教える おしえる 見せる みせる 読み上げる よみあげる 聞かせる 調べる",
    "tell godan": "言う 開く",
    "tell noun_suru": "確認 表示",
    "tell te": "読んで よんで 見て ゆうて",
    "tell wish": "知りたい 見たい 聞きたい",
    "count ichidan": "数える かぞえる",
}
# As one speaks to an application.
_AS_A_COMMAND = re.compile(f"{any_of('追加 登録 削除 消去 表示 作成')}する|読み上げる")
_TOLD = (
    any_of("よ わ ね な ぞ で の んだ んや やん じゃん ねん です みたい から けど や なあ わあ")
    + "{0,3}"
)
_ASKED = (
    any_of("の ん んだ んです です でしょう だ や")
    + f"?(?P<asks>{any_of('か かな かなあ かね かしら っけ っけな やろか かい かどうか よね')})?"
)
_THERE = (
    f"(?:{any_of('入っ はいっ 載っ のっ 乗っ 残っ のこっ')}"
    f"{any_of('てる ている てます ています てた てない とる てへん てました')}"
    f"|{any_of('書い 入れ いれ 追加し 登録し メモし')}"
    f"{any_of('てある てあります た てあった てた')}"
    f"|{any_of('ある あります あった あん 含まれている 含まれています')})"
)
_FINISHED = any_of("終わ おわ") + any_of("った りました ったった")
_TICK_IT = f"(?:から|ので){any_of('チェック')}{any_of('して しといて しておいて')}ね?"
_PATTERNS = {
    Wish.COUNT: (
        f"{any_of('全部で あと 今')}?(?:{any_of('何個 なんこ いくつ 何件 なんけん 何品 何項目')}"
        f"{_THERE}?|(?:件数|個数|数)(?:は|を?教えて)){_ASKED}"
    ),
    Wish.HAS: f"{_THERE}{_ASKED}",
    Wish.LACKS: (
        f"(?:(?:{any_of('切れ きれ 切らし きらし')}{any_of('た ちゃった てる てた ました')}"
        f"|{any_of('切れ きれ 切らし きらし')}{any_of('てもた てもうた てしまった')}"
        f"|{any_of('切れそう きれそう ない 無い あらへん 足りない たりない 残り少ない あと少し')}"
        f"|{any_of('なくな 無くな のうな 少なくな')}"
        f"{any_of('った っちゃった りそう りました ってきた ってる ってもた')}"
        f"|{any_of('買わなきゃ 買わないと 買わなくちゃ 買わなあかん 買わんと 買っとかないと')}"
        f"|{any_of('買い忘れた 買うの忘れた 買うの忘れてた')})(?:だ|や)?){_TOLD}"
    ),
    Wish.BOUGHT: (
        f"(?:{any_of('買っ かっ 買う こう')}{any_of('た てきた て来た といた ておいた てある')}"
        f"|{any_of('買いました 買ってきました 買えた 購入した 購入しました 購入済み ゲットした')})"
        f"(?:{_TICK_IT}|{_TOLD})"
    ),
    Wish.FINISHED: (
        f"(?:{_FINISHED}|{any_of('済んだ 済ませた 済み 終えた 終わり 完了した できた やった')})"
        f"(?:{_TICK_IT}|{_TOLD})"
    ),
    Wish.UNWANTED: (
        f"(?:{any_of('いらない 要らない いらん いらなかった いりません 不要 なし やめて やめとく')}"
        f"|{any_of('やめる やめた 買わなくていい 買わんでいい 買わんでええ いらなくなった')}"
        f"|(?<=[はぱりう]){any_of('いい ええ 結構 大丈夫')}){_TOLD}"
    ),
    Wish.PLEASE: f"{any_of('お願い おねがい 頼む たのむ よろしく')}(?:します|できる)?{_TOLD}",
}
_ENDS = {wish: re.compile(f"(?:{pattern})$") for wish, pattern in _PATTERNS.items()}


@cache
def _verbs() -> Verbs:
    def line(labels: str, words: str) -> WordLine:
        spelt = tuple(spell(word).letters for word in words.split())
        return WordLine("verb", tuple(labels.split()), spelt, spelt, frozenset())

    return Verbs(line(*each) for each in _VERBS.items())


def endings(text: Spelling) -> Iterator[tuple[Wish, int]]:
    """Yield what the end of a text may be, and where that begins: the longest first."""
    size, asked = len(text.letters), text.pauses[-1] is Pause.QUESTION
    found = [
        (wish, start) for start in range(size) for wish, end in _asking(text, start) if end == size
    ]
    for wish, pattern in _ENDS.items():
        if match := pattern.search(text.letters):
            # 「入ってる」 asks, as a recogniser writes it, but 「入れた」 and 「ある」 may tell.
            asks = asked or match.groupdict().get("asks") or not match[0].endswith(("た", "の"))
            if asks if wish is Wish.HAS else wish in (Wish.COUNT, Wish.PLEASE) or not asked:
                found.append((wish, match.start()))
    yield from sorted(found, key=lambda each: each[1])


def opening(text: Spelling) -> tuple[Wish, int] | None:
    """Return the request that 「追加して、牛乳と卵」 begins with, and where it ends."""
    found = (each for each in _asking(text, 0) if _begins_an_item(text, each[1]))
    return max(found, key=lambda each: each[1], default=None)


def _begins_an_item(text: Spelling, at: int) -> bool:
    """「入れないで」 is not 入れな and an item."""
    return at < len(text.letters) and bool(
        text.pauses[at]
        or goods_at(text.letters, at)
        or re.match("て[ァ-ヶ]", text.written(at - 1, at + 1))
    )


def _asking(text: Spelling, start: int) -> Iterator[tuple[Wish, int]]:
    for end, word in _verbs().at(text, start):
        asked = text.pauses[end] is Pause.QUESTION
        commands = _AS_A_COMMAND.fullmatch(text.letters, start, end)
        if word.mood is Mood.REQUEST or ((word.mood in ASKS_OUTRIGHT or commands) and not asked):
            yield Wish(word.label), end
