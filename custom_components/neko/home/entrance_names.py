"""What a name says about a way into the house. No Home Assistant imports."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

MAX_LENGTH = 200


class Says(IntEnum):
    """What a name is the name of."""

    NOTHING = 0
    ORDINARY = 1  # a lamp, a chime or a child lock, wherever it is
    SHUTTING = 2  # 「ドアを閉める」
    DOORWAY = 3  # only the place, as 「玄関」, which may be its lamp or its lock
    ENTRANCE = 4


def _any(japanese: str, english: str = "") -> str:
    """Japanese has no spaces, so only English is matched by whole words."""
    words = "|".join(each.replace("_", " ?") for each in english.split())
    return f"(?:{'|'.join(japanese.split())}" + (
        f"|(?<![a-z])(?:{words})s?(?![a-z]))" if words else ")"
    )


# Kana is not folded, as the script shows where a word ends: ヘッドアンプ holds no ドア.
_LOCK = _any("(?<![ブクフ])ロック(?![ンァィ]|を?[流聴再])", "lock")
_UNLOCK = _any("[解開]錠 電[気子磁]錠 アンロック", "unlock unlatch")
_WAY_IN = re.compile(
    _any(
        "錠(?!剤) 鍵(?!盤) カギ (?<![ぁ-ねは-ん])かぎ (?<!アウト)(?<!イン)(?<!ッ)ドア "
        "扉 とびら トビラ (?<![専部入名])門(?![灯限松柱真]) (?<!ナビ)ゲート(?!ウ) "
        "(?:引き?|裏|木|格子|玄関|の)戸(?![棚締]) セサミ (?<!ク)ラッチ "
        "インター(?:ホ|フォ)ン\\W?[のを]?(?:開|解除)",
        "door(?!_bell) gate deadbolt latch (?:door|smart|auto)lock (?:front|back|garage)door "
        "door_opener electric_strike sesame buzz_in ring_to_open intercom_(?:open|release)",
    )
    + f"|{_LOCK}|{_UNLOCK}"
)
_BESIDE = re.compile("の?(?:横|前|脇|側|付近|近く|そば|周り|まわり|上の)")
_GARAGE = _any("ガレージ 車庫 駐車場 カーポート", "garage carport driveway")
_DOORWAY = _any(
    "玄関 げんかん 勝手口 裏口 通用口 出?入り?口 エントランス", "entrance entry entryway"
)
_STORE = _any("店舗? 倉庫 納屋 物置", "shop shed warehouse")
_SHUTTER = _any("シャッター?", "shutter roller")
_OPEN = _any(
    "開[けくい閉放]?[るて]? あけ[るて] オープン オープナー 解除",
    "open opener release toggle trigger buzzer",
)
_PRESSER = _any("(?:スイッチ)?ボット リレー 指ロボット", "(?:switch|finger)?bot relay")
_PART = _any(
    "ボタン スイッチ リモコン 電動 自動 操作 制御 電源 する 上げる? 号機? 手前 "
    "マンション 共[用同] "
    "[左右東西南北表裏奥上のを用]",
    "button switch remote control(?:ler)? pulse push press power operation_status output channel "
    "left right main front back rear side up the [a-z] [0-9a-f]{2,6}",
)
_BARE = re.compile(f"{_SHUTTER}|{_OPEN}|{_PRESSER}|{_PART}|[\\W\\d]")
_ORDINARY = re.compile(
    _any(
        "照明 電気(?!錠) でんき 灯 ライト ランプ 明かり あかり 電球 イルミ "
        "チャイム ベル(?![ァ-ー]) (?:ホン|フォン)(?![ァ-ー]) ブザー 音(?!声[操で]) "
        "通知 お知らせ 警報 アラーム カメラ 録画 検知 検出 センサー? "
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
    + "(?!連動|付|つき)"
)
# These have a door or a lock that is not the house's.
_APPLIANCE = re.compile(
    _any(
        r"チャイルド\s?ロック 冷[蔵凍]庫 洗濯機 乾燥機 食洗機? 電子レンジ オーブン 炊飯器",
        "(?:child(?:ren)?|kid|parental)s?_lock fridge refrigerator freezer washer washing_machine "
        "dryer dishwasher oven microwave",
    )
    + "(?!機?(?:置|部屋|室| room))"
)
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
    r"(?:^|[\s。、!?「])(?:アレクサ|alexa|(?:ok|オッケー|オーケー|ねえ|ねぇ|hey|ヘイ)[、,\s]*"
    r"(?:google|グーグル|siri|シリ))(?![のがはをにでもと]|って)"
)
_PLACED = re.compile(" (?:by|near|at|over|above|behind|beside|outside) .*")


def _plain(name: str) -> str:
    text = unicodedata.normalize("NFKC", name[:MAX_LENGTH])
    return re.sub("(?<=[a-z])(?=[A-Z])|[_./-]", " ", text).casefold().strip()


@lru_cache(maxsize=16384)
def says(name: str, area: str = "", *, slides: bool = False) -> Says:
    """Judge the name of something in an area. One that `slides` is a cover."""
    parts = _AND.split(_PLACED.sub("", _plain(name)))
    return max(_part_says(each, _plain(area), slides) for each in parts)


def _part_says(name: str, area: str, slides: bool) -> Says:
    name = _KEY_LOCK.sub("チャイルドロック", name)
    ways = [each for each in _WAY_IN.finditer(name) if not _BESIDE.match(name, each.end())]
    # A name's last noun is what it names: ドアの照明, but 照明つきのドア.
    if _ORDINARY.search(name, ways[-1].end() if ways else 0) or _APPLIANCE.search(name):
        return Says.ORDINARY
    said = Says.ENTRANCE if ways else _place_says(name, area, slides)
    if said and _SHUTS.search(name) and not re.search(f"{_OPEN}|解錠|アンロック|unl[oa]", name):
        return Says.SHUTTING
    return said


def _place_says(name: str, area: str, slides: bool) -> Says:
    """ガレージのリモコン is an entrance, and ガレージのポンプ is not."""
    both, shutter = f"{area} {name}", re.search(_SHUTTER, name)
    if shutter and re.search(f"{_GARAGE}|{_DOORWAY}|{_STORE}", both):
        return Says.ENTRANCE
    if not is_bare(_SHUTS.sub("", re.sub(f"{_GARAGE}|{_DOORWAY}", " ", name)).rstrip("る")):
        return Says.NOTHING
    moves = slides or re.search(_OPEN, name)
    if re.search(_GARAGE, name) or (moves and re.search(f"{_GARAGE}|{_DOORWAY}", both)):
        return Says.ENTRANCE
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
    """Return whether it names a child lock or an appliance's."""
    return bool(_APPLIANCE.search(_plain(name)))


def says_unlock(name: str) -> bool:
    """Return whether it could not be the name of a lamp by the door."""
    return says(name) is Says.ENTRANCE and bool(re.search(_UNLOCK, _plain(name)))
