"""Weighs the words of a cry. Each language gives its own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from ...types.cries import Danger


class Weight(Enum):
    """How much some words say by themselves."""

    GRAVE = auto()  # 「息ができない」: a cry, among any other words
    CALL = auto()  # 「助けて」: a cry if nothing else is said, since homework needs help too
    PLIGHT = auto()  # 「動けない」: the same, if it is said to the cat
    HINT = auto()  # 「転んだ」, 「痛い」: beside one of the above, or doubtfully beside another


class Clarity(Enum):
    """How surely some words are a cry."""

    PLAIN = auto()  # nothing else is said: 「転んで動けない」, 「助けて、助けて」
    CALLS = auto()  # one bare 「助けて」, or a call and a plight among other words
    TELLS = auto()  # it is one only if it is said to the cat
    HINTED = auto()  # and perhaps not even then: 「転んだ、痛い」


@dataclass(frozen=True, slots=True)
class Weighed:
    """What the words amount to."""

    danger: Danger
    clarity: Clarity


class CryWords:
    """The patterns of one language, for text whose pauses or words are parted by spaces."""

    def __init__(
        self,
        signs: Iterable[tuple[Weight, Danger, str]],
        *,
        frame: str,
        padding: str,
        unreal: str,
        all_clear: str,
    ) -> None:
        """The `frame` says what may stand around a sign, which takes the place of its `{sign}`."""
        signs = list(signs)
        following = "|".join([*(pattern for _, _, pattern in signs), padding])
        frame = frame.replace("{next}", following)
        self._any = re.compile("|".join(pattern for _, _, pattern in signs))
        # Compiling the frame once, and not with each sign, keeps start-up short.
        self._before, self._after = map(re.compile, frame.split("{sign}"))
        self._signs = [(weight, danger, re.compile(pattern)) for weight, danger, pattern in signs]
        self._padding = re.compile(padding)
        self._unreal = re.compile(unreal)
        self._all_clear = re.compile(all_clear)

    def weigh(self, text: str, *, asks: bool) -> Weighed | None:
        """Return the cry in it. A question is one only if it has a call: 「火事？」 is not."""
        if not self._any.search(text) or self._unreal.search(text):
            return None
        found, rest = [], list(text)
        for number, (weight, _, pattern) in enumerate(self._signs):
            for sign in pattern.finditer(text):
                after = self._before.match(text, sign.start()) and self._after.match(
                    text, sign.end()
                )
                if after or weight is Weight.HINT:
                    found.append((number, bool(after)))
                    end = after.end() if after else sign.end()
                    rest[sign.start() : end] = " " * (end - sign.start())
        kinds = [self._signs[number][:2] for number in {number for number, _ in found}]
        weights = {weight for weight, _ in kinds}
        calls, hinted = Weight.CALL in weights, weights <= {Weight.HINT}
        if (asks and not calls) or (hinted and len({n for n, framed in found if framed}) < 2):
            return None
        whole = not self._padding.sub("", "".join(rest)).strip()
        borne_out = Weight.GRAVE in weights or len(kinds) > 1
        if not (whole or borne_out):
            return None
        if hinted:
            clarity = Clarity.HINTED
        elif whole and (borne_out or (calls and len(found) > 1)):
            clarity = Clarity.PLAIN
        elif calls and (whole or not weights.isdisjoint((Weight.GRAVE, Weight.PLIGHT))):
            clarity = Clarity.CALLS
        else:
            clarity = Clarity.TELLS
        return Weighed(next(e for e in Danger if any(e is one for _, one in kinds)), clarity)

    def is_sign(self, text: str) -> bool:
        """Tell whether it is a cry, or one of the signs that make one, however weak."""
        return bool(self._any.fullmatch(text) or self.weigh(text, asks=False))

    def is_all_clear(self, text: str) -> bool:
        """Tell whether it says only that nothing is wrong."""
        rest, count = self._all_clear.subn(" ", text)
        return bool(count) and not self._padding.sub("", rest).strip()
