"""The words around a PIN, in Japanese and in English."""

import re

from .text.digits import Digits
from .text.folding import is_japanese

MASK = "＊＊＊＊"

_OF_DOORS = re.compile("開けて|あけて|開けろ|解錠|開錠|unlock|open", re.IGNORECASE)
_UNIT = re.compile(
    r"\s*(?:[円年個人回歩件枚字点度秒%％]|分(?!か)|キロ|グラム|メートル|ケルビン|ppm)"
)
_SAID_WITH_IT = re.compile(
    f"(?:(?:暗証番号|番号|パスワード|コード|pin)[はわ]?)?[、,。\\s]*{MASK}(?:番|です|だよ|だ|で|ね)*",
    re.IGNORECASE,
)
_TAKES_BACK = re.compile(
    r"やめ|止め|キャンセル|中止|取り?消|ないで|なくて|だめ|ダメ|いや|やっぱ|待って|いいえ"
    r"|\b(?:no|nope|cancel|stop|wait|don.t|never ?mind)\b",
    re.IGNORECASE,
)


def unmasked(text: str) -> str:
    """Return what was said beside the digits that were taken out."""
    return _SAID_WITH_IT.sub("", text)


def is_of_doors(text: str) -> bool:
    """Return whether it asks for something to be opened."""
    return bool(_OF_DOORS.search(text))


def is_a_quantity(text: str, number: Digits) -> bool:
    """Return whether a unit follows a number."""
    return bool(_UNIT.match(text, number.end))


def as_refusal(masked: str) -> str | None:
    """Return a plain no, if what follows the digits takes the request back."""
    if not _TAKES_BACK.search(masked.rpartition(MASK)[2]):
        return None
    return "やめて" if is_japanese(masked) else "Cancel"
