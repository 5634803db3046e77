"""The owner's PIN: takes it out of what was said, and limits the guesses at it."""

import hmac
import math
import re
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum, auto
from time import monotonic

from ..const import PIN_LENGTHS
from ..japanese.digits import Digits, find_digits

MASK = "＊＊＊＊"
GUESSES = 3
FIRST_LOCKOUT_S = 5 * 60
LONGEST_LOCKOUT_S = DAY_S = 24 * 3600
# People give it after the cat has stopped waiting, and other satellites hear it.
EXPECTED_FOR_S = 120
MAX_COMPARED = 20  # a day

_OPENS = re.compile("開けて|あけて|開けろ|解錠|開錠|unlock|open", re.IGNORECASE)
_UNIT = re.compile(r"\s*(?:[円年個人回歩件枚字点度分秒%％]|キロ|グラム|メートル|ケルビン|ppm)")
_SAID_WITH_IT = re.compile(
    f"(?:(?:暗証番号|番号|パスワード|コード|pin)[はわ]?)?[、,。\\s]*{MASK}(?:番|です|だよ|だ|で|ね)*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Concealed:
    """A text, and the digits that were taken out of it."""

    text: str
    digits: str = field(default="", repr=False)


def unmasked(text: str) -> str:
    """Return what was said beside the digits that were taken out."""
    return _SAID_WITH_IT.sub("", text)


# Set by Neko's recogniser, so that Assist passes on, shows and keeps only the concealed text.
RECOGNISED: ContextVar[Concealed | None] = ContextVar("recognised", default=None)


class Verdict(Enum):
    """What came of a guess."""

    RIGHT = auto()
    WRONG = auto()
    LOCKED = auto()  # by this guess, or before it


class Pin:
    """The limits are the whole home's, and last until the options change or a restart."""

    def __init__(self, pin: str | None) -> None:
        self._pin = pin
        self._expected_until = self._locked_until = self._compared_since = -math.inf
        self._wrong = 0
        self._compared: set[int] = set()

    def __bool__(self) -> bool:
        return bool(self._pin)

    def expect(self) -> None:
        """Note that the cat has asked for it."""
        self._expected_until = monotonic() + EXPECTED_FOR_S

    def conceal(self, text: str) -> Concealed:
        """Mask whatever may be the PIN, or a slip of the tongue away from it."""
        if not self._pin:
            return Concealed(text)
        # Whether a number is masked would itself tell a guesser that it is right.
        any_number = (
            monotonic() < self._expected_until
            or len(self._recently_compared()) >= MAX_COMPARED
            or _OPENS.search(text)
        )
        codes = [each for each in _codes(text) if any_number or each.digits == self._pin]
        for code in reversed(codes):
            text = text[: code.start] + MASK + text[code.end :]
        return Concealed(text, "".join(code.digits for code in codes))

    def count(self, text: str) -> None:
        """Note the numbers in a turn, which its speaker has seen are not the PIN."""
        if self._pin:
            codes = (each.digits for each in _codes(text) if len(each.digits) == len(self._pin))
            self._recently_compared().update(map(hash, codes))

    def check(self, digits: str) -> Verdict:
        """Take a guess. While it is locked, the right PIN fares no better."""
        if monotonic() < self._locked_until:
            return Verdict.LOCKED
        if self._pin and hmac.compare_digest(digits.encode(), self._pin.encode()):
            self._wrong = 0
            return Verdict.RIGHT
        self._wrong += 1
        if self._wrong < GUESSES:
            return Verdict.WRONG
        lockout = FIRST_LOCKOUT_S * 2 ** (self._wrong - GUESSES)
        self._locked_until = monotonic() + min(lockout, LONGEST_LOCKOUT_S)
        return Verdict.LOCKED

    @property
    def locked_minutes(self) -> int:
        """Return how long guesses are still refused."""
        return math.ceil(max(0, self._locked_until - monotonic()) / 60)

    def _recently_compared(self) -> set[int]:
        if monotonic() - self._compared_since > DAY_S:
            self._compared, self._compared_since = set(), monotonic()
        return self._compared


def _codes(text: str) -> list[Digits]:
    return [
        each
        for each in find_digits(text)
        if len(each.digits) >= PIN_LENGTHS.start and not _UNIT.match(text, each.end)
    ]
