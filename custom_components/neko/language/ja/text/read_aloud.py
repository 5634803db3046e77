"""Rewrites text for a Japanese voice. The screen keeps the original."""

import re
import unicodedata

_UNITS = {
    "°C": "度",
    "°F": "度",
    "°": "度",
    "%": "パーセント",
    "ppm": "ピーピーエム",
    "hPa": "ヘクトパスカル",
    "kWh": "キロワット時",
    "Wh": "ワット時",
    "kW": "キロワット",
    "W": "ワット",
    "V": "ボルト",
    "lx": "ルクス",
    "lux": "ルクス",
    "Hz": "ヘルツ",
    "A": "アンペア",
    "GB": "ギガバイト",
    "min": "分",
    "dB": "デシベル",
    "km/h": "キロ毎時",
    "m/s": "メートル毎秒",
    "μg/m3": "マイクログラム毎立方メートル",
    "km": "キロメートル",
    "cm": "センチ",
    "mm": "ミリ",
    "m": "メートル",
    "m2": "平方メートル",
    "m3": "立方メートル",
    "kg": "キログラム",
    "g": "グラム",
    "ml": "ミリリットル",
    "mL": "ミリリットル",
    "L": "リットル",
}
_NAMES = {
    "alexa": "アレクサ",
    "amazon": "アマゾン",
    "aquos": "アクオス",
    "bluetooth": "ブルートゥース",
    "bot": "ボット",
    "bravia": "ブラビア",
    "co2": "シーオーツー",
    "dot": "ドット",
    "dyson": "ダイソン",
    "echo": "エコー",
    "fire": "ファイア",
    "go": "ゴー",
    "google": "グーグル",
    "home": "ホーム",
    "assistant": "アシスタント",
    "hub": "ハブ",
    "hue": "ヒュー",
    "iphone": "アイフォーン",
    "mini": "ミニ",
    "nature": "ネイチャー",
    "netflix": "ネットフリックス",
    "philips": "フィリップス",
    "remo": "リモ",
    "neko": "ネコ",
    "off": "オフ",
    "ok": "オーケー",
    "on": "オン",
    "regza": "レグザ",
    "roomba": "ルンバ",
    "sonos": "ソノス",
    "switchbot": "スイッチボット",
    "tv": "テレビ",
    "viera": "ビエラ",
    "wi-fi": "ワイファイ",
    "wifi": "ワイファイ",
    "youtube": "ユーチューブ",
}
_LETTER_NAMES = (
    "エー ビー シー ディー イー エフ ジー エイチ アイ ジェー ケー エル エム "
    "エヌ オー ピー キュー アール エス ティー ユー ブイ ダブリュー エックス ワイ ゼット"
)
_LETTERS = dict(enumerate(_LETTER_NAMES.split(), ord("A")))
_SYMBOLS = str.maketrans(
    {
        "&": "アンド",
        "=": "イコール",
        "+": "プラス",
        "×": "かける",
        "÷": "わる",
        "→": "、",
        "±": "プラスマイナス",
    }
)
_UNIT = "|".join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))
_JAPANESE = re.compile(r"[ぁ-ヿ一-鿿]")


def _time(match: re.Match[str]) -> str:
    hour, minute = int(match[1]), int(match[2])
    return f"{hour}時{minute}分" if minute else f"{hour}時"


def _half_day(match: re.Match[str]) -> str:
    clock = match[1] if ":" in match[1] else f"{match[1]}時"
    return ("午前" if match[2] in "aA" else "午後") + clock


def _latin(match: re.Match[str]) -> str:
    word = match[0]
    if known := _NAMES.get(word.lower()):
        return known
    # LED is spelled out. Other words are left to the voice, which has an English dictionary.
    return word.translate(_LETTERS) if word.isupper() and len(word) <= 4 else word


def for_speech(text: str) -> str:
    """Return the text with URLs, dates, times, units, symbols and Latin names as they are said."""
    text = unicodedata.normalize("NFKC", text).strip()
    text = re.sub(r"(?:https?://|www\.)[!-~]+", "リンク", text)
    text = re.sub(r"(?a)[\w.-]+\.(?:com|org|net|jp|io)\b(?:/[!-~]*)?", "リンク", text)
    text = re.sub(r"(?i)([\d:]+) ?([ap])m(?![a-z])", _half_day, text)
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    text = re.sub(r"(?<!\d)(\d{4})[-/]0?(\d\d?)[-/]0?(\d\d?)(?!\d)", r"\1年\2月\3日", text)
    text = re.sub(r"(?<![\d:])([01]?\d|2[0-4]):([0-5]\d)(?::[0-5]\d)?(?!\d)", _time, text)
    text = re.sub(rf"(?<=\d) ?({_UNIT})(?![A-Za-z])", lambda match: _UNITS[match[1]], text)
    text = re.sub(r"(?<=\d{4}) ?K(?![A-Za-z])", "ケルビン", text)  # but not in 4Kテレビ
    text = re.sub(r"(?<=[\d度時間分秒日月年円ト]) ?[~〜] ?(?=-?\d)", "から", text)
    # A hyphen is a range in 20-25度, and neither that nor a sign in ライト-2 or 03-1234.
    text = re.sub(r"(?<=[\d度時])-(?=[\d.]+(?:[度時分]|パーセント))", "から", text)
    text = re.sub(r"(?<![A-Za-z\dァ-ー])[-−](?=\d)|[-−](?=[\d.]+度)", "マイナス", text)
    text = re.sub(r"¥(\d+)", r"\1円", text)
    text = re.sub(r"\$([\d.]*\d)", r"\1ドル", text)
    if _JAPANESE.search(text):
        text = re.sub(r"(?i)co2|wi-fi|[a-z]+", _latin, text).translate(_SYMBOLS)
    return text
