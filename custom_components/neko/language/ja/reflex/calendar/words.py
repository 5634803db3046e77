"""The words of calendars. Most patterns are for letters as `Cutting` holds them."""

import re
from functools import cache

from ...names.vocabulary import WordLine
from ...text.folding import Spelling, spell
from ...text.patterns import any_of
from ..conjugation import Verbs

_KATAKANA = re.compile("[ァ-ヶｦ-ﾝ]")
_TO_KATAKANA = {code - 0x60: code for code in range(ord("ァ"), ord("ヶ") + 1)}
# These begin or end as a particle does.
_KANA_NAMES = re.compile(
    any_of(
        "はいしゃ はなび はなみ はかまいり のみかい でかけ でんわ からおけ もちつき もえる もえない"
        " もやす もやせ にゅうがく にゅうえん にゅういん"
        " しごと かいもの のりもの よが とこや さんぽ"
        " うんどうかい びよういん びょういん けんしん しけん りょこう さんかん うちあわせ"
    )
)


def in_script(text: Spelling) -> str:
    """Return the letters with katakana kept, so that the ガ of ヨガ is no particle."""
    letters = "".join(
        letter.translate(_TO_KATAKANA) if _KATAKANA.match(text.source, start) else letter
        for letter, (start, _) in zip(text.letters, text.spans, strict=True)
    )
    return _KANA_NAMES.sub(lambda found: found[0].translate(_TO_KATAKANA), letters)


def spellings(words: str) -> set[str]:
    """Return each of these spaced words as it is written, and in hiragana."""
    return {each for word in map(spell, words.split()) for each in (word.letters, in_script(word))}


def one_of(words: str) -> str:
    """Return a pattern for the longest of these spaced words."""
    return f"(?:{'|'.join(sorted(spellings(words), key=lambda word: (-len(word), word)))})"


_CALENDAR = "カレンダー 予定表 スケジュール帳 手帳 calendar"
_PLANS = "予定 ご予定 よてい スケジュール 用事 ようじ"
_FREE = "空いて あいて 空いと あいと 空き時間 暇 ひま ヒマ 忙しい いそがしい フリー"
_WHEN = "いつ 何日 なんにち 何曜 なんよう 何月 なんがつ 何年 なんねん 日付 曜日 日にち"

# The first tests, on plain letters.
OF_THE_CALENDAR = re.compile(
    any_of(
        f"{_CALENDAR} {_PLANS} {_FREE} {_WHEN} イベント アポ 約束 入れ いれ 追加 登録 設定 セット"
        " 入って はいって 入っと 何か なにか なんか 何が なにが 何ある まで 寝ると 予約"
    )
)
MAY_BE_ABOUT_EVENTS = re.compile(f"[^ぁ-ゖ]|{any_of('いつ なん どこ ゴミ キャンセル')}")
OF_OTHER_TOOLS = re.compile(
    any_of(
        "アラーム 目覚まし めざまし タイマー リマイン"
        " 思い出させ 通知 知らせて 起こして 買い物リスト"
        " リストに リストから 忘れないように 覚えて 覚えと"
    )
)

# A particle is not the start of について or です.
APART = "(?!(?<=に)ついて|(?<=で)[すし])"
_MINE = one_of("私 わたし 僕 ぼく 俺 おれ わし あたし 自分 私たち うち 我が家")
SPEAKER = re.compile(f"(?:^|(?<=[_/のはにでを])){_MINE}(?:の|は|って|が|(?![ぁ-ゖ]))")
CALENDAR = re.compile(
    f"{one_of('Google グーグル my マイ 新規 新しい')}?{one_of(_CALENDAR)}(?:アプリ)?"
    f"(?P<link>{one_of('に には へ から で では の にある にも')})?{one_of('を は って')}?{APART}"
)
PLANS = re.compile(
    f"{one_of('新しい 新規 新規の 何の なんの どんな 大事な 大切な 重要な')}?"
    f"(?:{one_of(_PLANS)}(?:され[たて]い?る?)?"
    f"|(?:^|(?<=[_/のうかないる])){one_of('イベント 行事')})"
    f"{one_of('として に には へ から を は が の も で って')}?{APART}"
)
FREE = re.compile(f"{one_of(_FREE)}|{one_of('時間 じかん')}(?=[はが]?あ[るり])")
COMING = re.compile(f"{one_of('今後 この先 当面 最近')}[のは]?")
CONTENTS = re.compile(f"{one_of('完全に 内容 項目 情報')}[をは]?")
EVERY = re.compile(f"{one_of('全部 ぜんぶ すべて 全て みんな まとめて')}[のを]?")
NEXT = re.compile(
    f"{one_of('次 つぎ 次回 今度 こんど 直近 最初')}(?:の|は|にある|に|(?=いつ)|(?![ぁ-ゖ男女]))"
)
LAST = re.compile(f"{one_of('前回 この前 こないだ この間 最後')}[のに]?|^前[のに]")
ALL_DAY = re.compile(f"{one_of('終日 一日中 1日中 丸一日 しゅうじつ')}[でのに]?")
THAT = re.compile(f"{one_of('それ その 今の いまの さっきの そいつ')}[をは]?")
CORRECTION = re.compile(
    f"[にの]?(?:あ|あっ|ごめん)?"
    f"{one_of('じゃなくて じゃなく ではなく じゃない じゃなかった やなくて いや 違う 違った')}"
    f"{one_of('や わ ごめん やっぱり やっぱ')}?"
    f"|[にの]?あ?{one_of('やっぱり やっぱ 間違えた ちゃうわ')}"
)

_VERBS = {
    ("add", "ichidan"): "入れる いれる 加える 載せる のせる 設ける 書き入れる 書き加える",
    ("add", "godan"): "書く 足す 作る 記す 書き足す",
    ("add", "te"): "書き込んで 書き込んどいて 書きこんで 組んで かいて かいといて",
    ("add", "noun_suru"): "追加 ついか 登録 とうろく 記入 入力 設定 セット 作成 保存 記録 メモ",
    ("add", "suru"): "予定する スケジュールする マークする",
    ("erase", "godan"): "消す けす 外す なくす 無くす 取り除く",
    ("erase", "suru"): "なしにする 無しにする 空にする 中止する 中止にする クリアする",
    ("erase", "ichidan"): "取りやめる 取り止める",
    ("cancel", "godan"): "取り消す 取消す とりけす",
    ("cancel", "noun_suru"): "キャンセル 削除 さくじょ 消去 取り消し",
    ("cancel", "suru"): "キャンセルにする",
    ("move", "ichidan"): "変える かえる",
    ("move", "godan"): "移す 動かす",
    ("move", "noun_suru"): "変更 へんこう 移動 リスケ",
    ("later", "ichidan"): "遅らせる 繰り下げる",
    ("later", "godan"): "ずらす 後ろにずらす 遅らす",
    ("later", "suru"): "延期する 遅くする",
    ("earlier", "ichidan"): "早める 繰り上げる",
    ("earlier", "suru"): "早くする 前倒しする 前倒しにする",
    ("make", "suru"): "にする",
}


@cache
def verbs() -> Verbs:
    """Return the verbs that change a calendar."""
    spelt = {
        labels: tuple(spell(e).letters for e in words.split()) for labels, words in _VERBS.items()
    }
    return Verbs(
        WordLine("verb", labels, each, each, frozenset()) for labels, each in spelt.items()
    )
