"""What a name says about a way into the house. No Home Assistant imports."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache, partial

from ..text.patterns import any_word

MAX_LENGTH = 200


class Says(IntEnum):
    """What a name is the name of."""

    NOTHING = 0
    ORDINARY = 1  # a lamp, a chime or a child lock, wherever it is
    SHUTTING = 2  # 「ドアを閉める」
    DOORWAY = 3  # only the place, as 「玄関」, which may be its lamp or its lock
    OPENER = 4  # it opens something, as 「開ける」 and "Doorbell relay" do
    ENTRANCE = 5


_any = partial(any_word, gap=" ?", ending="s?")

# Kana is not folded, as the script shows where a word ends: ヘッドアンプ holds no ドア.
_LOCK = _any("(?<![ブクフ])ロック(?![ンァィ]|を?[流聴再])", "lock")
_UNLOCK = _any("[解開]錠 電[気子磁]錠 アンロック", "unlock unlatch")
_WAY_IN = re.compile(
    _any(
        "錠(?!剤) 鍵(?!盤) カギ (?<![ぁ-ねは-ん])かぎ (?<!アウト)(?<!イン)(?<!ッ)ドア "
        "扉 とびら トビラ (?<![専部入名])門(?![灯限松柱真]) (?<!ナビ)ゲート(?!ウ) "
        "(?:引き?|裏|木|格子|玄関|の)戸(?![棚締]) セサミ (?<!ク)ラッチ "
        "サムターン かんぬき 閂 (?:スマート|電子)キー(?![ボパ]) 電[気磁]ストライク キュリオ",
        "door(?!_bell|_phone) gate deadbolt latch (?:front|back|garage)door door_opener "
        "(?:door|smart|auto|mag|bit|ninja|pad|dead|e)lock thumb_turn (?:electric|door)_strike "
        "sesame qrio nuki sadiot akerun buzz_in ring_to_open",
    )
    + f"|{_LOCK}|{_UNLOCK}"
)
_NEAR = "横|脇|側|隣|となり|寄り|付近|近く|そば|周り|まわり"
_BESIDE = re.compile(f"の?(?:{_NEAR}|前|上の)")
_GARAGE = _any("ガレージ 車庫 駐車場 カーポート", "garage carport driveway")
_DOORWAY = _any(
    "玄関 げんかん 勝手口 裏口 通用口 出?入り?口 エントランス", "entrance entry entryway"
)
_STORE = _any("店舗? 倉庫 納屋 物置", "shop shed warehouse")
_SHUTTER = _any("シャッター?", "shutter roller")
_OPENS = _any(
    "(?<![再公展])全?開(?!始)[けくい閉放]?[るて]? あけ[るて] オープン オープナー 解除",
    "open opener release",
)
_OPEN = f"(?:{_OPENS}|{_any('トグル', 'toggle trigger buzzer')})"
_OTHER_WAY = _any("全?閉 下げる? 停止? 止", "down stop")
_BOT = _any("(?:スイッチ|フィンガー|指ロ)?ボット", "(?:switch|finger)?_bot")
# The terminal by which a Japanese electric lock, or a floor heater, is worked from outside.
_TERMINAL = _any(r"(?<![a-z])ha\s?(?:端子|接点|アダプター?)", "jem_a")
_PRESSER = f"(?:{_BOT}|{_TERMINAL}|{_any('リレー 接点', 'relay')})"
_INTERCOM = re.compile(
    _any(
        "(?:テレビ)?(?:インター?|ドア)(?:ホ|フォ)ン アイホン ドアベル 呼び鈴",
        "(?:video_)?(?:intercom|door_bell|(?:door|entry)_phone) aiphone",
    )
)
_PART = _any(
    "ボタン スイッチ リモコン 電動 自動 操作 制御 電源 する 上げる? 号機? 手前 "
    "マンション 共[用同] "
    "端子 アダプター? [左右東西南北表裏奥上のを用側]",
    "button switch remote control(?:ler)? pulse push press power operation_status output channel "
    "adapt[eo]r left right main front back rear side up the [a-z] [0-9a-f]{2,6}",
)
_BARE = re.compile(f"{_SHUTTER}|{_OPEN}|{_PRESSER}|{_PART}|[\\W\\d]")
_ORDINARY = re.compile(
    _any(
        "照明 電気(?!錠) でんき 灯 ライト ランプ 明かり あかり 電球 イルミ "
        "チャイム ベル(?![ァ-ー]) (?:ホン|フォン)(?![ァ-ー]) ブザー 音(?!声[操で]) "
        "ミュート 通知 お知らせ 警報 アラーム カメラ 録画 検知 検出 センサー? "
        "電池 バッテリ 再起動 更新 識別 履歴 確認 "
        "扇 ファン サーキュレータ エアコン 暖房 冷房 ヒーター ストーブ こたつ 加湿 除湿 清浄 "
        "テレビ スピーカー カーテン ブラインド スクリーン のれん 窓 雨戸 網戸 "
        "ポンプ 散水 充電 掃除",
        "light lighting lamp led bulb (?:flood|spot|back|night)light chime (?:door_)?bell ding "
        "ringtone sound volume beep mute tone voice audio notification notify alert alarm siren "
        "camera record(?:ing)? snapshot stream detection motion sensor privacy infrared battery "
        "restart reboot identify update firmware calibrat(?:e|ion) sync refresh fan heater aircon "
        "ac tv television speaker projector curtain blind shade window pump sprinkler charger "
        "vacuum",
    )
)
_CHILD_LOCK = _any(r"チャイルド\s?ロック", "(?:child(?:ren)?|kid|parental)s?_lock")
# These have a door or a lock that is not the house's.
_MACHINE = (
    _any(
        "冷[蔵凍]庫 洗濯機 乾燥機 食洗機? 電子レンジ オーブン 炊飯器",
        "fridge refrigerator freezer washer washing_machine dryer dishwasher oven microwave",
    )
    + "(?!機?(?:置|部屋|室| room))"
)
_APPLIANCE = re.compile(f"{_CHILD_LOCK}|{_MACHINE}")
_ITS_LOCK = _any(
    r"ドア 扉 ふた フタ 蓋 鍵 カギ ロック リモート 状態 [の左右上下\W\d]",
    "door lid lock remote state status",
)
_MACHINE_LOCK = re.compile(f"{_MACHINE}(?![^(【]*[)\\]】])(?:{_CHILD_LOCK}|{_ITS_LOCK})*$")
_THING = f"(?:{_ORDINARY.pattern}|{_APPLIANCE.pattern})"
# 窓側 and 電池式 tell which one it is, and not what it is.
_DETAIL = re.compile(
    f"{_THING}(?:の?(?:{_NEAR}|(?:手?前|奥|裏|向かい|後ろ)(?=[の)]|[^側口戸門\\W\\d]))"
    "|[式型]|タイプ|駆動|内蔵|搭載|対応|連動|経由|付き?|つき|あり|なし| (?:side|powered|operated))"
    f"|(?<![a-z])(?:with|via) (?:the |a )?{_THING}"
)
_BRACKETED = re.compile(r"[(\[【]([^)\]】]*)[)\]】]?")
# In brackets after a door these are another thing, where 電池 or カメラ may only describe it.
_FITTING = re.compile(
    _any(
        "照明 灯 ライト ランプ 扇 チャイム 音量 通知 検知 録画 再起動 カーテン",
        "light lamp fan chime volume notification detection recording restart curtain",
    )
    + "$"
)
_DOOR_BUZZER = re.compile(f"({_OPENS}|{_UNLOCK})[ の用]?ブザー")
_KEY_LOCK = re.compile(
    _any(
        r"(?:キー|操作|ボタン|パネル|画面|温度|防止|パソコン|pc)[\sのを]?ロック",
        "(?:key|button|panel|control|screen|display|pc)s?_lock lock_(?:screen|pc)",
    )
)
_SHUTS = re.compile(
    _any("施錠 閉め しめ[るて] 閉じ 閉鎖 閉$ [掛か]け[るて] ロックする クローズ", "close shut")
    + "|^lock (?:up|all|(?:the )?(?:\\w+ )?(?:door|gate)s?)$"
)
_AND = re.compile("(?<=[^ぁ-ん])と(?=[^ぁ-ん])|て(?=[^ぁ-ん])|[&+、]| and ")
_WAKE_WORD = re.compile(
    r"(?:^|[\s。、!?「『(*>}='\"])(?:アレクサ|alexa|(?:ok|オッケー|オーケー|ねえ|ねぇ|hey|ヘイ)[、,\s]*"
    r"(?:google|グーグル|siri|シリ))(?![のがはをにでもと_]|って)"
)
_PLACED = re.compile("[ (](?:by|near|next to|at|over|above|behind|beside|outside) .*")


def _plain(name: str) -> str:
    text = unicodedata.normalize("NFKC", name[:MAX_LENGTH])
    return re.sub("(?<=[a-z])(?=[A-Z])|[_./-]", " ", text).casefold().strip()


def _without_details(name: str) -> str:
    return _DETAIL.sub(" ", _PLACED.sub("", _plain(name)))


@lru_cache(maxsize=16384)
def says(name: str, area: str = "", *, slides: bool = False) -> Says:
    """Judge the name of something in an area. One that `slides` is a cover."""
    text = _DOOR_BUZZER.sub(r"\1", _without_details(name))
    return max(_qualified_says(each.strip(), _plain(area), slides) for each in _AND.split(text))


def _qualified_says(name: str, area: str, slides: bool) -> Says:
    """Brackets tell which door, as in 玄関の鍵(電池), or what at it, as in 玄関ドア(照明)."""
    said, notes = _part_says(name, area, slides), _BRACKETED.findall(name)
    if not notes or said >= Says.SHUTTING or any(_FITTING.search(each) for each in notes):
        return said
    head = _BRACKETED.sub(" ", name).strip()
    if (alone := _part_says(head, area, slides)) < Says.SHUTTING:
        return said
    if _WAY_IN.search(head) or re.search(_SHUTTER, head):
        return alone
    return said or min(alone, Says.DOORWAY)


def _part_says(name: str, area: str, slides: bool) -> Says:
    name = _KEY_LOCK.sub("チャイルドロック", name)
    return max(_intercom_says(name), _thing_says(name, area, slides))


def _thing_says(name: str, area: str, slides: bool) -> Says:
    ways = [each for each in _WAY_IN.finditer(name) if not _BESIDE.match(name, each.end())]
    # A name's last noun is what it names: ドアの照明, but 照明つきのドア.
    last = ways[-1].end() if ways else 0
    if _ORDINARY.search(name, last) or _is_of_an_appliance(name):
        return Says.ORDINARY
    said = Says.ENTRANCE if ways else _place_says(name, area, slides)
    opens = re.search(f"{_OPEN}|解錠|アンロック|unl[oa]|上げ", name)
    return Says.SHUTTING if said and _SHUTS.search(name) and not opens else said


def _is_of_an_appliance(name: str) -> bool:
    found = _APPLIANCE.finditer(name)
    return any(not re.search(f"{_DOORWAY}|{_GARAGE}", name[each.end() :]) for each in found)


def _intercom_says(name: str) -> Says:
    """What presses an intercom lets a visitor in. Its relay may only ring the chime."""
    rest, found = _INTERCOM.subn(" ", name)
    if not found or _ORDINARY.search(rest):
        return Says.NOTHING
    if re.search(f"{_OPENS}|{_BOT}", rest):
        return Says.ENTRANCE
    return Says.OPENER if re.search(f"{_OPEN}|{_PRESSER}", rest) else Says.NOTHING


def _place_says(name: str, area: str, slides: bool) -> Says:
    """ガレージのリモコン is an entrance, and ガレージのポンプ is not."""
    both, shutter = f"{area} {name}", re.search(_SHUTTER, name)
    if shutter and re.search(f"{_GARAGE}|{_DOORWAY}|{_STORE}", both):
        return Says.ENTRANCE
    rest = re.sub(f"{_GARAGE}|{_DOORWAY}|(?:{_SHUTS.pattern})る?", " ", name)
    if re.search(f"{_OPEN}|上|up", name):
        rest = re.sub(f"{_OTHER_WAY}|下", " ", rest)
    if not is_bare(rest):
        return Says.NOTHING
    moves = slides or re.search(f"{_OPEN}|{_TERMINAL}", name)
    if re.search(_GARAGE, name) or (moves and re.search(f"{_GARAGE}|{_DOORWAY}", both)):
        return Says.ENTRANCE
    if re.search(f"{_OPENS}|{_TERMINAL}", name) and not (slides or shutter):
        return Says.OPENER
    pressed = re.search(_PRESSER, name) and re.search(_DOORWAY, area)
    if pressed or re.search(_DOORWAY, name) or re.search(_GARAGE, area):
        return Says.DOORWAY
    return Says.NOTHING


def is_bare(name: str) -> bool:
    """Return whether it says no more than "Relay 1" or 「開ボタン」 does."""
    return not _BARE.sub("", _plain(name))


def calls_assistant(text: str) -> bool:
    """Return whether speaking it aloud gives an order to a smart speaker."""
    return bool(_WAKE_WORD.search(unicodedata.normalize("NFKC", text).casefold()))


def is_only_a_lock(name: str) -> bool:
    """Return whether "lock" is its only word for an entrance, as on an air conditioner."""
    words = _WAY_IN.findall(_plain(name))
    return bool(words) and all(re.fullmatch(_LOCK, each) for each in words)


def is_inner_lock(name: str) -> bool:
    """Return whether it names a child lock or an appliance's, and not a door beside one."""
    return _is_of_an_appliance(_without_details(name))


def is_surely_inner(name: str) -> bool:
    """Return whether it could name nothing else."""
    text = _plain(name)
    if re.search(f"{_DOORWAY}|{_GARAGE}", text) or _PLACED.search(text):
        return False
    rest, found = _MACHINE_LOCK.subn("", text)
    rest, for_children = re.subn(f"{_CHILD_LOCK}(?!付|つき)", "", rest)
    return bool(found or for_children) and not _WAY_IN.search(rest)


def is_intercom(name: str) -> bool:
    """Return whether it names an intercom or a doorbell."""
    return bool(_INTERCOM.search(_plain(name)))


def says_unlock(name: str) -> bool:
    """Return whether it could not be the name of a lamp by the door."""
    return says(name) is Says.ENTRANCE and bool(re.search(_UNLOCK, _plain(name)))
