"""Moltbook's challenge: a garbled English word problem, with two numbers and one operation.

Code mends the words and does the arithmetic. The model chooses the numbers and the operation.
"""

import asyncio
import operator
import re
import unicodedata
from collections.abc import Awaitable, Callable, Iterator
from decimal import ROUND_HALF_UP, Decimal

from homeassistant.exceptions import HomeAssistantError

from ..server.errors import ServerError
from .errors import PostFailure, SocialError

type Solve = Callable[[str], Awaitable[str]]

TRIES = 2
TRY_TIMEOUT_S = 100  # a challenge lasts 300 s
MAX_LENGTH = 1000
_MAX_PIECES = 12

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = (
    {word: value for value, word in enumerate(_UNITS.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {"hundred": 100, "thousand": 1000}
)
# The challenges are about lobsters and physics. Words that hide a number (an-ten-na, of-ten,
# w-eight) are here so that they win over it.
_WORDS = (
    "a accelerates acceleration add added adds after an and another antenna antennae applies are "
    "at both but by centimeters claw claws combined current decreases difference distance divided "
    "double doubles during each equally exerts far faster for force forces from gains half has how "
    "if in increases into is it its left less lobster lobsters loses many meter meters minus "
    "molting more much multiplied multiplies net new newtons now of often on other per plus point "
    "pressure product reduced reduces remaining remains second seconds shared slower slows speed "
    "speeds splits subtract sum swims tension than the then times to total triples twice up "
    "velocity water weight what whats while with"
)
_FILLER = re.compile(r"u+[hm]+|e+r+m*|h+m+")
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_NUMBER = r"\d{1,9}(?:\.\d{1,6})?"
_EXPRESSION = re.compile(rf"(?<![\d.])({_NUMBER}) *([-+*/]) *({_NUMBER})(?!\.?\d| *[-+*/] *\d)")
_SIGNS = str.maketrans("×xX÷−–", "***/--")


def _squeeze(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)


_KNOWN = {_squeeze(word): word for word in (*_WORDS.split(), *_VALUES)}
_KNOWN |= {"fourty": "forty", "fife": "five"}  # it also misspells
_KNOWN |= {
    _squeeze(tens + unit): f"{tens} {unit}"
    for tens in _TENS.split()
    for unit in _UNITS.split()[1:10]
}


def ungarble(challenge: str) -> str:
    """Return it in plain words, with numbers as digits."""
    text = unicodedata.normalize("NFKC", challenge[:MAX_LENGTH]).lower()
    # Other symbols are noise, but a lone + or * is the operation.
    text = re.sub(r"(?<!\S)\+(?!\S)", "plus", re.sub(r"(?<!\S)[*×](?!\S)", "times", text))
    text = re.sub(r"(?<!\d)\.|\.(?!\d)|[^a-z0-9.\s]", "", text)
    words = " ".join(_mend(re.findall(r"[a-z]+|[0-9.]+", text))).split()
    text = " ".join(_as_digits([word for word in words if not _FILLER.fullmatch(word)]))
    return re.sub(r"(?<=\d) point((?: \d+)+)", lambda match: "." + match[1].replace(" ", ""), text)


def _mend(pieces: list[str]) -> list[str]:
    """Join pieces into the longest known words: "for ty" is forty, but "for ce" is force."""
    best: list[tuple[int, list[str]]] = [(0, [])]
    for end, piece in enumerate(pieces, 1):
        shown = _squeeze(piece) if piece.isalpha() else piece
        choices = [(best[-1][0], [*best[-1][1], shown])]
        for start in range(max(0, end - _MAX_PIECES), end):
            if word := _KNOWN.get(_squeeze("".join(pieces[start:end]))):
                # Whole pieces count too, so that the "t" of "eigh t" is not left over.
                score = best[start][0] + len(word) ** 2 + end - start
                choices.append((score, [*best[start][1], word]))
        best.append(max(choices, key=operator.itemgetter(0)))
    return best[-1][1]


def _as_digits(words: list[str]) -> Iterator[str]:
    total: int | None = None
    room = 0  # what follows is part of the same number if it is less than this
    for word, following in zip(words, [*words[1:], ""], strict=False):
        value = _VALUES.get(word)
        if total is not None:
            if word == "and" and room >= 100 and following in _VALUES:
                continue
            if value is not None and value >= 100 and 0 < total % 1000 < value:
                total, room = total + total % 1000 * (value - 1), value
                continue
            if value and value < room:
                total, room = total + value, _room(value)
                continue
            yield str(total)
        total = value
        if value is None:
            yield word
        else:
            room = _room(value)
    if total is not None:
        yield str(total)


def _room(value: int) -> int:
    return value if value >= 100 else 10 if value >= 20 else 0


def prompt(problem: str) -> str:
    """Return what the model is asked. It has no example with numbers, which would be copied."""
    return (
        f"Problem: {problem}?\n"
        "Write the one calculation that solves it: a number, one of + - * /, and a number. "
        "Write nothing else."
    )


def evaluate(completion: str, problem: str) -> str | None:
    """Return the value of the model's last calculation, to two places, if it made a fair one."""
    given = {Decimal(number) for number in re.findall(_NUMBER, problem)}
    text = unicodedata.normalize("NFKC", completion[-MAX_LENGTH:]).translate(_SIGNS)
    for left, sign, right in reversed(_EXPRESSION.findall(text)):
        a, b = Decimal(left), Decimal(right)
        # One number may be the model's own reading, of "doubles" or of a word beyond mending.
        if (given and not given & {a, b}) or (sign == "/" and not b):
            continue
        return str(_OPERATIONS[sign](a, b).quantize(Decimal("0.01"), ROUND_HALF_UP))
    return None


async def async_answer(challenge: str, solve: Solve) -> str:
    """Return the answer to send. Raises `SocialError`."""
    problem = ungarble(challenge)
    for _ in range(TRIES):
        try:
            async with asyncio.timeout(TRY_TIMEOUT_S):
                completion = await solve(prompt(problem))
        except ServerError, HomeAssistantError, TimeoutError:
            continue
        if answer := evaluate(completion, problem):
            return answer
    raise SocialError(PostFailure.CHALLENGE_FAILED)
