"""The owner's PIN: takes it out of what was said, and limits the guesses at it."""

import hmac
import math
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum, auto
from time import monotonic

from homeassistant.util import dt as dt_util

from ..const import PIN_LENGTHS
from ..language.digits import find_digits
from ..language.ja.pin import MASK, as_refusal, is_a_quantity, is_of_doors, unmasked
from ..language.ja.text.digits import Digits
from ..language.ja.text.sentences import has_words
from ..language.parser import Parser
from ..store import Store
from ..types.parse import Situation, SpeechAct

GUESSES = 3
FIRST_LOCKOUT_S = 5 * 60
LONGEST_LOCKOUT_S = DAY_S = 24 * 3600
# People give it after the cat has stopped waiting, and other satellites hear it.
EXPECTED_FOR_S = 120
MAX_COMPARED = 50  # a day


@dataclass(frozen=True, slots=True)
class Concealed:
    """A text, and the digits that were taken out of it."""

    text: str
    digits: str = field(default="", repr=False)


# Set by Neko's recogniser, so that Assist passes on, shows and keeps only the concealed text.
RECOGNISED: ContextVar[Concealed | None] = ContextVar("recognised", default=None)


class Verdict(Enum):
    """What came of a guess."""

    RIGHT = auto()
    WRONG = auto()
    LOCKED = auto()  # by this guess, or before it


class Pin:
    """The limits are the whole home's, and outlast a restart."""

    def __init__(self, pin: str | None, store: Store) -> None:
        self._pin = pin or ""
        self._store = store
        self._expected_until = self._compared_since = -math.inf
        self._compared: set[int] = set()
        left = store.data.pin_locked_until - dt_util.utcnow().timestamp()
        self._locked_until = monotonic() + min(left, LONGEST_LOCKOUT_S)

    def __bool__(self) -> bool:
        return bool(self._pin)

    def expect(self) -> None:
        """Note that the cat has asked for it."""
        self._expected_until = monotonic() + EXPECTED_FOR_S

    def conceal(self, parser: Parser, text: str, situation: Situation) -> Concealed:
        """Mask the PIN. When it has been asked for, any words that mean nothing else may be it."""
        asked = situation.pending.wants_pin and not parser.cry(text, situation)
        concealed = self.mask(text, asked=asked)
        if not asked:
            return concealed
        meant = parser.read(text, situation)
        if (
            meant.exact
            and not concealed.digits
            and meant.act not in (SpeechAct.YES, SpeechAct.NOISE)
        ):
            return concealed
        refusal = as_refusal(concealed.text)
        return Concealed(refusal) if refusal else Concealed(MASK, concealed.digits)

    def mask(self, text: str, *, asked: bool = False) -> Concealed:
        """Mask whatever may be the PIN, or a slip of the tongue away from it."""
        codes = _codes(text) if self._pin else []
        counts = [each for each in codes if is_a_quantity(text, each)]
        # Whether a number is masked would itself tell a guesser that it is right.
        if len(self._recently_compared() | self._guesses(codes)) <= MAX_COMPARED:
            alone = not has_words(unmasked(_masked(text, codes)))
            likely = asked or is_of_doors(text) or (alone and monotonic() < self._expected_until)
            codes = [
                each
                for each in codes
                if self._pin in self._ends(each) or (likely and each not in counts)
            ]
        # The last, as in 「4822、違う、4821」.
        return Concealed(_masked(text, codes), codes[-1].digits if codes else "")

    def count(self, text: str) -> None:
        """Note the numbers in a turn, which its speaker has seen are not the PIN."""
        if self._pin:
            self._recently_compared().update(self._guesses(_codes(text)))

    def check(self, digits: str) -> Verdict:
        """Take a guess, which may be said twice. While it is locked, the PIN fares no better."""
        if monotonic() < self._locked_until:
            return Verdict.LOCKED
        notes, said = self._store.data, digits.encode()
        self._store.async_schedule_save()
        if self._pin and any(hmac.compare_digest(said, self._pin.encode() * n) for n in (1, 2)):
            notes.wrong_pins = 0
            return Verdict.RIGHT
        notes.wrong_pins += 1
        if notes.wrong_pins < GUESSES:
            return Verdict.WRONG
        lockout = min(FIRST_LOCKOUT_S * 2 ** (notes.wrong_pins - GUESSES), LONGEST_LOCKOUT_S)
        self._locked_until = monotonic() + lockout
        notes.pin_locked_until = dt_util.utcnow().timestamp() + lockout
        return Verdict.LOCKED

    @property
    def locked_minutes(self) -> int:
        """Return how long guesses are still refused."""
        return math.ceil(max(0, self._locked_until - monotonic()) / 60)

    def _ends(self, code: Digits) -> tuple[str, str]:
        """A number that is said next to the PIN may have been read as more of it."""
        return code.digits[: len(self._pin)], code.digits[-len(self._pin) :]

    def _guesses(self, codes: list[Digits]) -> set[int]:
        return {hash(end) for each in codes for end in self._ends(each)}

    def _recently_compared(self) -> set[int]:
        if monotonic() - self._compared_since > DAY_S:
            self._compared, self._compared_since = set(), monotonic()
        return self._compared


def _codes(text: str) -> list[Digits]:
    return [each for each in find_digits(text) if len(each.digits) >= PIN_LENGTHS.start]


def _masked(text: str, codes: list[Digits]) -> str:
    for code in reversed(codes):
        text = text[: code.start] + MASK + text[code.end :]
    return text
