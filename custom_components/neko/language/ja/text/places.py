"""Places in other time zones."""

import re

from .folding import fold

# The first name is the one that Neko says, so a wide country is answered for a city.
_ZONES = {
    "Asia/Tokyo": "日本 東京 にほん",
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
    "Asia/Makassar": "バリ島",
    "Asia/Kathmandu": "ネパール",
    "Asia/Kolkata": "インド デリー ニューデリー ムンバイ",
    "Asia/Dubai": "ドバイ",
    "Asia/Tehran": "イラン",
    "Europe/Istanbul": "トルコ イスタンブール",
    "Europe/Moscow": "モスクワ ロシア",
    "Europe/Kyiv": "ウクライナ",
    "Europe/Helsinki": "フィンランド",
    "Europe/Athens": "ギリシャ",
    "Europe/Stockholm": "スウェーデン",
    "Europe/Berlin": "ドイツ ベルリン",
    "Europe/Vienna": "オーストリア ウィーン",
    "Europe/Zurich": "スイス",
    "Europe/Rome": "イタリア ローマ ミラノ",
    "Europe/Amsterdam": "オランダ",
    "Europe/Paris": "フランス パリ",
    "Europe/Madrid": "スペイン マドリード バルセロナ",
    "Europe/Lisbon": "ポルトガル",
    "Europe/London": "イギリス ロンドン 英国",
    "Africa/Cairo": "エジプト",
    "Africa/Nairobi": "ケニア",
    "America/New_York": "ニューヨーク アメリカ 米国 ボストン",
    "America/Chicago": "シカゴ",
    "America/Los_Angeles": "ロサンゼルス ロス サンフランシスコ シアトル ラスベガス カリフォルニア",
    "America/Toronto": "トロント カナダ",
    "America/Vancouver": "バンクーバー",
    "America/Mexico_City": "メキシコシティ メキシコ",
    "America/Sao_Paulo": "サンパウロ ブラジル",
    "America/Lima": "ペルー",
    "America/Argentina/Buenos_Aires": "アルゼンチン",
    "Pacific/Honolulu": "ハワイ ホノルル",
    "Pacific/Guam": "グアム サイパン",
    "Pacific/Auckland": "ニュージーランド",
    "Australia/Sydney": "シドニー オーストラリア メルボルン",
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


def zone_of(place: str) -> tuple[str, str] | None:
    """Return what to call a place in telling its time, and its zone."""
    return _PLACES.get(fold(place))


def find_place(text: str) -> re.Match[str] | None:
    """Return the first whole word of a text that is a place with a known zone."""
    words = re.finditer(r"バリ島|[ァ-ヶー]+|(?!今)[一-鿿]+?(?=時間|時刻|今|[^一-鿿]|$)", text)
    return next((word for word in words if zone_of(word[0])), None)
