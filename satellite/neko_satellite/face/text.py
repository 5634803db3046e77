"""Fonts, and breaking Japanese into lines."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path

import budoux
from PIL import ImageFont

from ..errors import StartupError

_LOGGER = logging.getLogger(__name__)

# Pillow looks for a bare name in the system's font folders.
SYSTEM_FONT = "NotoSansCJK-Regular.ttc"
_SIZES_PX = (16, 12, 36)
_WEIGHT = 560

# A line may not end on an opening bracket or start on 。, ー or a small kana, and "26.5" or
# "Alexa" stays whole. So lines are built from pieces that carry those along.
_OPENING = "「『（(［【〈《"
_CLOSING = "、。，．,.・：:；;！？!?」』）)］】〉》ー〜…%％℃々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
_PIECE = re.compile(
    rf"[{re.escape(_OPENING)}]*(?:[A-Za-z0-9]+(?:[.:'][A-Za-z0-9]+)*|.)[{re.escape(_CLOSING)}]*"
)
_phraser = cache(budoux.load_default_japanese_parser)

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


@dataclass(frozen=True)
class Fonts:
    """One typeface, for the bubble, the badges and large figures."""

    body: Font
    small: Font
    large: Font
    file: Path | None = None


def load_fonts(path: Path | None) -> Fonts:
    """Load the given font, or the system's."""
    try:
        body, small, large = (_load(str(path or SYSTEM_FONT), size) for size in _SIZES_PX)
        return Fonts(body, small, large, Path(str(body.path)))
    except OSError as err:
        if path:
            raise StartupError(f"Cannot read the font {path} (--font): {err}") from err
    _LOGGER.warning("The LCD cannot show Japanese: install fonts-noto-cjk, or give --font")
    return Fonts(*map(ImageFont.load_default, _SIZES_PX))  # type: ignore[arg-type]


def has_japanese(font: Font) -> bool:
    """Return whether it has glyphs for kanji. Without them, all are drawn as the same box."""
    return bytes(font.getmask("猫")) != bytes(font.getmask("吾"))


def _load(name: str, size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(name, size)
    # A variable font may start at its thinnest. Any other has no axes and raises.
    with suppress(OSError):
        axes = font.get_variation_axes()
        font.set_variation_by_axes(
            [_WEIGHT if axis["name"] == b"Weight" else axis["default"] or 0 for axis in axes]
        )
    return font


def wrap(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Break `text` into lines that each fit."""
    lines = [""]
    for word in text.split():
        space = " " if lines[-1] else ""
        for part in _parts(word, fits):
            if fits(lines[-1] + space + part):
                lines[-1] += space + part
            else:
                lines.append(part)
            space = ""
    return lines


def _parts(word: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Cut a run without spaces no finer than it takes for each part to fit a line."""
    for phrase in [[word]] if fits(word) else _phrases(word):
        for piece in ["".join(phrase)] if fits("".join(phrase)) else phrase:
            yield from [piece] if fits(piece) else piece


def _phrases(word: str) -> Iterator[list[str]]:
    """Group the pieces into phrases, such as 照明を and つけたぞ。, which read best unbroken."""
    ends = set(accumulate(map(len, _phraser().parse(word))))
    # The cat's 開いておる is one word, though BudouX's modern Japanese splits it.
    ends -= {found.start() for found in re.finditer("(?<=[てで])お[らりるれろっ]", word)}
    phrase = []
    for piece in _PIECE.finditer(word):
        phrase.append(piece[0])
        if piece.end() in ends or piece[0].endswith(("。", "、", "！", "？")):
            yield phrase
            phrase = []


def morae(text: str) -> float:
    """Return about how many beats it takes to say."""
    return sum(map(_morae, text))


def _morae(letter: str) -> float:
    if letter in "。！？、":
        return 3  # a pause
    if letter.isdecimal() or "一" <= letter <= "鿿":
        return 1.9
    if letter in "ゃゅょャュョ" or not letter.isalnum():
        return 0
    return 0.5 if letter.isascii() else 1
