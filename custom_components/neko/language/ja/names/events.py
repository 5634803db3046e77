"""What people call their events, and which titles in a calendar a name stands for."""

import re
from functools import lru_cache

from ..text.folding import spell
from ..text.patterns import any_of

_SYNONYMS = (
    "歯医者 歯科 はいしゃ デンタル",
    "美容院 美容室 びよういん ヘアカット ヘアサロン 散髪 さんぱつ 床屋 とこや",
    "病院 びょういん 医者 通院 診察 受診 クリニック 医院 内科 外科 眼科 皮膚科 耳鼻科 小児科",
    "会議 かいぎ ミーティング MTG 打ち合わせ 打合せ 打合わせ うちあわせ",
    "誕生日 たんじょうび バースデー birthday",
    "健康診断 健診 検診 けんしん 人間ドック",
    "授業参観 参観日 参観 さんかんび",
    "予防接種 ワクチン 注射 ちゅうしゃ",
    "運動会 うんどうかい 体育祭",
    "飲み会 のみかい 宴会",
    "締め切り 締切 〆切 しめきり 期限 期日",
    "水泳 スイミング プール",
    "遠足 えんそく",
    "旅行 りょこう",
    "試験 テスト しけん",
    "給料日 給与 きゅうりょうび",
    "デイサービス デイケア",
)
_GROUPS = [re.compile(any_of(each)) for each in _SYNONYMS]
_OTHERS = any_of(
    "ランチ ディナー 食事 会食 デート パーティー コンサート ライブ 映画 面談 面接 出張 研修 授業"
    " 練習 試合 稽古 レッスン 教室 塾 ヨガ ジム ピアノ サッカー 野球 テニス ゴルフ 部活 バイト"
    " 夜勤 出勤 休み 休暇 法事 墓参り 帰省 来客 訪問 点検 車検 修理 工事 検査 整体 リハビリ ネイル"
    " エステ マッサージ 約束 アポ 記念日 祭り キャンプ バーベキュー 花見 花火 引っ越し 買い物 支払"
    " 当番 お迎え セミナー 講習 見学"
)
_EVENT = re.compile("|".join((*(each.pattern for each in _GROUPS), _OTHERS, ".[会式]$")))
_BESIDE_THE_NAME = re.compile(
    f"(?:(?<=.){any_of('の予約 予約 の約束 の予定 予定 の日 日程 さん ちゃん くん に行く へ行く')})"
    f"|^[おご](?=[^ぁ-ゖ])"
)
_BETWEEN_WORDS = re.compile(
    r"(?<=[^ぁ-ゖ])(?:との|での|の|と|で)(?=[^ぁ-ゖ])|(?<=さん)(?:との|の|と)|\s+"
)

_RUBBISH_KINDS = {
    "burnable": "燃える 燃やす 燃やせる もえる もやす もやせる 可燃 かねん 生ごみ 普通ごみ",
    "unburnable": "燃えない 燃やさない 燃やせない もえない もやさない もやせない 不燃 ふねん 埋立",
    "recyclable": "資源 しげん リサイクル",
    "plastic": "プラ プラスチック 容器包装 容プラ",
    "bottles": "ペットボトル PETボトル",
    "glass": "びん 瓶 空きびん 空き瓶",
    "cans": "缶 かん 空き缶",
    "paper": "古紙 紙 紙類 段ボール ダンボール 新聞紙 雑紙 雑がみ",
    "bulky": "粗大 そだい 大型",
    "harmful": "有害 危険",
}
_RECYCLED = {"recyclable", "plastic", "bottles", "glass", "cans", "paper"}
_KINDS = {kind: re.compile(any_of(words)) for kind, words in _RUBBISH_KINDS.items()}
_RUBBISH_WORD = re.compile(
    any_of(
        " ".join(
            (
                *_RUBBISH_KINDS.values(),
                "ごみ 塵 収集 回収 出し だし 出せる 出す 捨て 捨てる すて の 日 のひ 物 類 と",
            )
        )
    )
)
_RUBBISH = re.compile(f"ごみ(?!{any_of('袋 箱 拾い ひろい 屋敷')})|garbage|trash|waste|rubbish")
_KEPT_BY_OTHERS = re.compile(any_of("祝日 休日 誕生日 holiday birthday"))
_IN_THE_EVENING = re.compile(
    any_of(
        "飲み のみかい ディナー 夕食 夕飯 晩ご 夜ご"
        " 宴会 忘年会 新年会 歓迎会 送別会 女子会 花火 ライブ"
    )
)
_SHARED = re.compile(any_of("家族 ファミリー みんな 我が家 共有 family home"))


def is_an_event(name: str) -> bool:
    """Return whether a name is of the sort that calendars hold."""
    return bool(_EVENT.search(spell(name).letters)) or is_only_rubbish(name)


def is_in_the_evening(name: str) -> bool:
    """Return whether its 7時 is surely 19時."""
    return bool(_IN_THE_EVENING.search(_letters(name)))


def is_only_rubbish(name: str) -> bool:
    """Return whether it says nothing but 「燃えるゴミの日」 or 「びん・缶」."""
    letters = spell(name).letters
    return not _RUBBISH_WORD.sub("", letters) and bool("ごみ" in letters or rubbish_kinds(name))


def is_rubbish(title: str, calendar: str = "") -> bool:
    """Return whether an event is a collection of rubbish."""
    return is_only_rubbish(title) or any(_RUBBISH.search(_letters(e)) for e in (title, calendar))


def rubbish_kinds(name: str) -> set[str]:
    """Return the kinds of rubbish that it names."""
    return {kind for kind, words in _KINDS.items() if words.search(_letters(name))}


def suitability(calendar: str, title: str) -> int:
    """Return how well a calendar suits a new event, when none was named."""
    if is_rubbish("", calendar):
        return 2 if is_rubbish(title) else -2
    letters = _letters(calendar)
    return -1 if _KEPT_BY_OTHERS.search(letters) else int(bool(_SHARED.search(letters)))


def is_written_in(name: str, title: str) -> bool:
    """Return whether a title has the very words of a name."""
    return all(_has(title, word) for word in _words(name))


def stands_for(name: str, title: str, calendar: str = "") -> bool:
    """Return whether each word of a name is in a title, or a word of the same meaning is."""
    if is_only_rubbish(name):
        kinds = rubbish_kinds(name)
        kinds |= _RECYCLED if kinds == {"recyclable"} else set()
        return is_rubbish(title, calendar) and bool(not kinds or kinds & rubbish_kinds(title))
    letters = _letters(title)
    return all(
        _has(title, word) or any(g.fullmatch(word) and _in_group(g, letters) for g in _GROUPS)
        for word in _words(name)
    )


def _in_group(group: re.Pattern[str], letters: str) -> bool:
    """A 歯医者 is not just any 医者."""
    dentist = _GROUPS[0]
    return bool(group.search(letters)) and (group is dentist or not dentist.search(letters))


def _has(title: str, word: str) -> bool:
    if len(word) > 1:
        return word in _letters(title)
    return bool(word) and bool(re.search(f"{re.escape(word)}(?![一-鿿])", title))  # 塾, not 夏祭り


@lru_cache(maxsize=64)
def _words(name: str) -> tuple[str, ...]:
    parts = filter(None, _BETWEEN_WORDS.split(_BESIDE_THE_NAME.sub(" ", name)))
    words = (_letters(part) for part in parts if part not in ("の", "と", "との"))
    return tuple(words) or ("",)


def _letters(text: str) -> str:
    return spell(text).letters
