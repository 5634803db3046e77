"""Weighs the words of a cry. Each language gives its own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from ...types.cries import Danger
from .clues import DangerClues

MAX_HINTS_LENGTH = 45  # a longer text with nothing but hints is a tale


class Weight(Enum):
    """How much some words say by themselves."""

    SUMMONS = auto()  # 「救急車呼んで」: a cry, among any other words
    GRAVE = auto()  # 「息ができない」: the same, unless they tell of another time or a story
    CALL = auto()  # 「助けて」: a cry if nothing else is said, since homework needs help too
    PLIGHT = auto()  # 「動けない」: the same, if it is said to the cat
    WORRY = auto()  # 「顔が紫」: perhaps one, however it ends, and surely beside another sign
    HINT = auto()  # 「転んだ」, 「痛い」: beside one of the above, or doubtfully beside another


_GRAVE = {Weight.SUMMONS, Weight.GRAVE}
# What a sign is still worth if unknown words follow it with no pause.
_RUN_ON = {
    Weight.GRAVE: Weight.WORRY,
    Weight.PLIGHT: Weight.HINT,
    Weight.WORRY: Weight.WORRY,
    Weight.HINT: Weight.HINT,
    Weight.SUMMONS: Weight.WORRY,
    Weight.CALL: Weight.HINT,
}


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


@dataclass(frozen=True, slots=True)
class _Sign:
    """One that was found."""

    weight: Weight
    danger: Danger
    start: int
    end: int
    framed: bool  # it ends as a statement does


class CryWords:
    """The patterns of one language, for text whose pauses or words are parted by spaces."""

    def __init__(  # one for each sort of word
        self,
        signs: Iterable[tuple[Weight, Danger, str]],
        *,
        clues: Iterable[DangerClues],
        frame: str,
        padding: str,
        denied: str,
        unreal: str,
        everyday: str,
        calm: str,
        confirms: str,
        all_clear: str,
    ) -> None:
        """The `frame` says what may stand around a sign, which takes the place of its `{sign}`.

        What is `denied` follows one sign and undoes it. What is `unreal` undoes them all, and
        what is `everyday` undoes a lone call or plight. What is `calm` undoes the `clues`.
        """
        signs = list(signs)
        following = [pattern for weight, _, pattern in signs if weight is not Weight.WORRY]
        frame = frame.replace("{next}", "|".join([*following, padding]))
        # Compiling the frame once, and not with each sign, keeps start-up short.
        self._before, self._after = map(re.compile, frame.split("{sign}"))
        self._signs = [(weight, danger, re.compile(pattern)) for weight, danger, pattern in signs]
        self._clues = list(clues)
        self._padding = re.compile(padding)
        self._denied = re.compile(denied)
        self._unreal = re.compile(unreal)
        self._everyday = re.compile(everyday)
        self._calm = re.compile(calm)
        self._confirms = re.compile(confirms)
        self._all_clear = re.compile(all_clear)

    def weigh(self, text: str, *, asks: bool) -> Weighed | None:
        """Return the cry in it. 「火事？」 is none, but 「息してない、どうしたらいい？」 is."""
        found = list(self._find(text))
        if asks and not any(each.weight is Weight.CALL for each in found):
            found = [each for each in found if " " in text[each.end :] or len(found) > 1]
        if not found or not (clarity := self._clarity(text, found)):
            return None if asks else self._suspect(text)
        # 「煙」 beside 「息ができない」 makes it a fire, but not 「警察」 a burglary.
        dangers = {each.danger for each in found if each.weight is not Weight.HINT}
        hinted = {each.danger for each in found}
        dangers |= hinted if dangers <= {Danger.UNKNOWN} else hinted & {Danger.FIRE}
        return Weighed(next(each for each in Danger if each in dangers), clarity)

    def is_sign(self, text: str) -> bool:
        """Tell whether it is a cry, or one of the signs that make one, however weak."""
        is_one = any(pattern.fullmatch(text) for _, _, pattern in self._signs)
        return is_one or bool(self.weigh(text, asks=False))

    def is_all_clear(self, text: str) -> bool:
        """Tell whether it says only that nothing is wrong."""
        return self._says_only(self._all_clear, text)

    def is_confirmation(self, text: str) -> bool:
        """Tell whether it says only to go on and alert."""
        return self._says_only(self._confirms, text)

    def _suspect(self, text: str) -> Weighed | None:
        if len(text) > MAX_HINTS_LENGTH or self._unreal.search(text) or self._calm.search(text):
            return None
        found = (each.danger for each in self._clues if each.are_in(text, self._denied))
        return Weighed(danger, Clarity.HINTED) if (danger := next(found, None)) else None

    def _says_only(self, pattern: re.Pattern[str], text: str) -> bool:
        rest, count = pattern.subn(" ", text)
        return bool(count) and not self._padding.sub("", rest).strip()

    def _find(self, text: str) -> Iterator[_Sign]:
        for weight, danger, pattern in self._signs:
            for sign in pattern.finditer(text):
                if not self._before.match(text, sign.start()):
                    continue
                after = self._after.match(text, sign.end())
                if after and weight is not Weight.WORRY:
                    yield _Sign(weight, danger, sign.start(), after.end(), framed=True)
                elif not self._denied.match(text, sign.end()):
                    yield _Sign(_RUN_ON[weight], danger, *sign.span(), framed=False)

    def _clarity(self, text: str, found: list[_Sign]) -> Clarity | None:
        weights, rest = {each.weight for each in found}, list(text)
        for each in found:
            rest[each.start : each.end] = " " * (each.end - each.start)
        whole = not self._padding.sub("", "".join(rest)).strip()
        calls, several = Weight.CALL in weights, _count(found) > 1
        serious = not weights.isdisjoint((*_GRAVE, Weight.PLIGHT))
        if self._unreal.search(text):
            urgent = Weight.SUMMONS in weights or (calls and (serious or Weight.WORRY in weights))
            return Clarity.HINTED if urgent else None
        if weights == {Weight.HINT}:
            ended = any(each.framed for each in found)
            # 「怖い怖い」 is one hint, and 「大変だ、やばい」 names no trouble.
            differ = len({text[each.start] for each in found}) > 1
            named = any(each.danger is not Danger.UNKNOWN for each in found)
            enough = several and ended and differ and named and len(text) <= MAX_HINTS_LENGTH
            return Clarity.HINTED if enough else None
        if whole and (weights & _GRAVE or (several and (calls or serious))):
            return Clarity.PLAIN
        if calls and (whole or serious):
            return Clarity.CALLS
        if several or weights & _GRAVE or (whole and serious):
            return Clarity.TELLS
        is_everyday = Weight.WORRY not in weights and self._everyday.search(text)
        return None if is_everyday else Clarity.HINTED


def _count(found: list[_Sign]) -> int:
    """Return how many there are, taking those that overlap for one."""
    count = reached = 0
    for each in sorted(found, key=lambda sign: sign.start):
        count += each.start >= reached
        reached = max(reached, each.end)
    return count
