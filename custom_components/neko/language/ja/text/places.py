"""Places: those of other time zones, and towns with weather of their own."""

import re
from collections.abc import Iterator

from .folding import Spelling, fold, spell

# The first name is the one that Neko says, so a wide country is answered for a city.
_ZONES = {
    "Asia/Tokyo": "日本 東京 にほん にっぽん",
    "Asia/Seoul": "韓国 ソウル 釜山",
    "Asia/Shanghai": "中国 北京 上海",
    "Asia/Hong_Kong": "香港 マカオ",
    "Asia/Taipei": "台湾 台北",
    "Asia/Ulaanbaatar": "ウランバートル モンゴル",
    "Asia/Manila": "フィリピン マニラ セブ",
    "Asia/Ho_Chi_Minh": "ベトナム ハノイ ホーチミン",
    "Asia/Bangkok": "タイ バンコク",
    "Asia/Kuala_Lumpur": "マレーシア クアラルンプール",
    "Asia/Singapore": "シンガポール",
    "Asia/Jakarta": "ジャカルタ インドネシア",
    "Asia/Makassar": "バリ島 バリ",
    "Asia/Kathmandu": "ネパール",
    "Asia/Kolkata": "インド デリー ニューデリー ムンバイ バンガロール",
    "Asia/Dubai": "ドバイ アブダビ",
    "Asia/Riyadh": "サウジアラビア カタール ドーハ",
    "Asia/Jerusalem": "イスラエル",
    "Asia/Karachi": "パキスタン",
    "Asia/Dhaka": "バングラデシュ",
    "Asia/Colombo": "スリランカ",
    "Asia/Yangon": "ミャンマー",
    "Asia/Phnom_Penh": "カンボジア ラオス",
    "Asia/Tehran": "イラン",
    "Europe/Istanbul": "トルコ イスタンブール",
    "Europe/Moscow": "モスクワ ロシア",
    "Europe/Kyiv": "ウクライナ",
    "Europe/Helsinki": "フィンランド ヘルシンキ",
    "Europe/Athens": "ギリシャ アテネ",
    "Europe/Stockholm": "スウェーデン ストックホルム",
    "Europe/Oslo": "ノルウェー",
    "Europe/Copenhagen": "デンマーク",
    "Europe/Warsaw": "ポーランド",
    "Europe/Prague": "チェコ プラハ",
    "Europe/Budapest": "ハンガリー",
    "Europe/Brussels": "ベルギー",
    "Europe/Dublin": "アイルランド",
    "Atlantic/Reykjavik": "アイスランド",
    "Europe/Berlin": "ドイツ ベルリン ミュンヘン フランクフルト",
    "Europe/Vienna": "オーストリア ウィーン",
    "Europe/Zurich": "スイス ジュネーブ チューリッヒ",
    "Europe/Rome": "イタリア ローマ ミラノ",
    "Europe/Amsterdam": "オランダ アムステルダム",
    "Europe/Paris": "フランス パリ",
    "Europe/Madrid": "スペイン マドリード バルセロナ",
    "Europe/Lisbon": "ポルトガル リスボン",
    "Europe/London": "イギリス ロンドン 英国",
    "Africa/Cairo": "エジプト カイロ",
    "Africa/Johannesburg": "南アフリカ",
    "Africa/Nairobi": "ケニア",
    "America/New_York": (
        "ニューヨーク アメリカ 米国 ボストン ワシントン アトランタ マイアミ デトロイト フロリダ"
        " オーランド アメリカ東部 アメリカの東部 東海岸 東部時間 東部標準時"
    ),
    "America/Chicago": "シカゴ ダラス ヒューストン テキサス 中部時間 中央時間 中部標準時",
    "America/Denver": "デンバー コロラド 山岳部時間 山岳標準時 山岳部標準時",
    "America/Phoenix": "アリゾナ フェニックス",
    "America/Anchorage": "アラスカ",
    "America/Los_Angeles": (
        "ロサンゼルス ロス サンフランシスコ シアトル ラスベガス カリフォルニア サンディエゴ"
        " ワシントン州 西海岸 太平洋時間 太平洋標準時"
    ),
    "America/Toronto": "トロント カナダ",
    "America/Vancouver": "バンクーバー",
    "America/Mexico_City": "メキシコシティ メキシコ",
    "America/Sao_Paulo": "サンパウロ ブラジル",
    "America/Lima": "ペルー",
    "America/Argentina/Buenos_Aires": "アルゼンチン",
    "Pacific/Honolulu": "ハワイ ホノルル",
    "Pacific/Guam": "グアム サイパン",
    "Pacific/Auckland": "ニュージーランド ウェリントン",
    "Australia/Sydney": "シドニー オーストラリア メルボルン キャンベラ",
    "Australia/Brisbane": "ブリスベン ケアンズ ゴールドコースト",
    "Australia/Perth": "パース",
    "UTC": "協定世界時 グリニッジ標準時 グリニッジ標準時間 UTC GMT",
}
_WIDE = (
    "モンゴル",
    "インドネシア",
    "ロシア",
    "アメリカ",
    "米国",
    "カナダ",
    "メキシコ",
    "ブラジル",
    "オーストラリア",
)
_PLACES = {
    fold(name): (names.split()[0] if name in _WIDE else name, zone)
    for zone, names in _ZONES.items()
    for name in names.split()
}
_PREFECTURES = (
    "北海道 青森 岩手 宮城 秋田 山形 福島 茨城 栃木 群馬 埼玉 千葉 東京 神奈川 新潟 富山 石川 福井"
    " 山梨 長野 岐阜 静岡 愛知 三重 滋賀 京都 大阪 兵庫 奈良 和歌山 鳥取 島根 岡山 広島 山口 徳島"
    " 香川 愛媛 高知 福岡 佐賀 長崎 熊本 大分 宮崎 鹿児島 沖縄"
)
_TOWNS = (
    "札幌 函館 旭川 帯広 釧路 盛岡 仙台 水戸 宇都宮 前橋 さいたま 横浜 川崎 相模原 鎌倉 箱根 金沢"
    " 甲府 松本 軽井沢 浜松 熱海 名古屋 大津 神戸 姫路 松江 高松 松山 北九州 博多 那覇 石垣 新宿"
    " 渋谷 池袋 品川 八王子 成田 羽田 舞浜 富士山 東北 関東 北陸 東海 関西 近畿 四国 九州 全国"
    " とうきょう おおさか きょうと なごや さっぽろ ふくおか よこはま おきなわ ほっかいどう"
)
_ZONE_NAMES = {spell(name).letters: name for names in _ZONES.values() for name in names.split()}
_TOWN_NAMES = _ZONE_NAMES | {spell(n).letters: n for n in f"{_PREFECTURES} {_TOWNS}".split()}
_LONGEST = max(map(len, _TOWN_NAMES))
_INITIALS = frozenset(name[0] for name in _TOWN_NAMES)
_SURE_IN_HIRAGANA = 4  # letters. たい and ぱり are in other words.
_KATAKANA, _HIRAGANA = re.compile("[ァ-ヴ]"), re.compile("[ぁ-ゖ]")


def zone_of(place: str) -> tuple[str, str] | None:
    """Return what to call a place in telling its time, and its zone."""
    return _PLACES.get(fold(place))


def find_place(text: str) -> re.Match[str] | None:
    """Return the first whole word of a text that is a place with a known zone."""
    words = re.finditer(r"バリ島|[ァ-ヶー]+|(?!今)[一-鿿]+?(?=時間|時刻|今|[^一-鿿]|$)", text)
    return next((word for word in words if zone_of(word[0])), None)


def zones_at(text: Spelling, start: int) -> Iterator[tuple[int, tuple[str, str]]]:
    """Yield the end of each place that starts here, with what to call it and its zone."""
    return ((end, _PLACES[fold(name)]) for end, name in _named(text, start, _ZONE_NAMES))


def towns_at(text: Spelling, start: int) -> Iterator[int]:
    """Yield the end of each well-known place that starts here, with and without its 県 or 市."""
    for end, _ in _named(text, start, _TOWN_NAMES):
        yield end
        if text.letters.startswith(("都", "府", "県", "市", "区"), end):
            yield end + 1


def find_town(text: str) -> str:
    """Return the first well-known place in a text, or nothing."""
    spelt = spell(text)
    found = (
        spelt.written(at, end) for at in range(len(spelt.letters)) for end in towns_at(spelt, at)
    )
    return next(found, "")


def _named(text: Spelling, start: int, names: dict[str, str]) -> Iterator[tuple[int, str]]:
    if text.letters[start] not in _INITIALS:
        return
    for end in range(start + 1, min(start + _LONGEST, len(text.letters)) + 1):
        if not (name := names.get(text.letters[start:end])):
            continue
        written, around = text.written(start, end), text.written(max(start - 1, 0), start)
        around += text.written(end, min(end + 1, len(text.letters)))
        if _KATAKANA.search(written) and _KATAKANA.search(around):
            continue  # タイマー
        if len(written) >= _SURE_IN_HIRAGANA or written == name or not _HIRAGANA.search(written):
            yield end, name
