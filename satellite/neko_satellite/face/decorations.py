"""What floats around the cat. Each has a few frames."""

from enum import Enum, auto

from .cat import GOLD, INK, MIDDLE, WHITE
from .pen import Pen

FRAMES = 3
_HEART = "#ff6f8e"


class Decoration(Enum):
    """A sign of what is on its mind."""

    WAVES = auto()
    DOTS = auto()
    QUESTION = auto()
    HEARTS = auto()
    BELLS = auto()
    SNORES = auto()


def draw_decoration(pen: Pen, decoration: Decoration, frame: int) -> None:
    """Draw one frame."""
    match decoration:
        case Decoration.WAVES:
            for n, sign in ((n, sign) for n in range(frame + 1) for sign in (-1, 1)):
                x, reach = MIDDLE + sign * (80 + n * 9), 7 + n * 5
                pen.stroke([(x, 58 - reach), (x + sign * (3 + n), 58), (x, 58 + reach)], WHITE, 3)
        case Decoration.DOTS:
            for n in range(frame + 1):
                pen.oval((203 + n * 7, 80 - n * (15 + n * 1.5)), 3.5 + n * 2, 3.5 + n * 2, WHITE)
        case Decoration.QUESTION:
            y = 50 + (0, -2, 0)[frame]
            hook = [(202, y + 3), (208, y - 5), (218, y - 3), (219, y + 6), (210, y + 13)]
            pen.stroke([*hook, (208, y + 19)], WHITE, 5)
            pen.oval((207, y + 28), 3.2, 3.2, WHITE)
        case Decoration.HEARTS:
            _heart(pen, 211, 72 - frame * 5, 1.15)
            _heart(pen, 27, 82 - (frame + 1) % FRAMES * 5, 0.85)
        case Decoration.BELLS:
            for sign in (-1, 1):
                _bell(pen, MIDDLE + sign * 93, 68, (-4, 0, 4)[frame])
        case Decoration.SNORES:
            for n in range(frame + 1):
                x, y, size = 198 + n * 9, 82 - n * 18, 3.5 + n * 1.5
                corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
                pen.line([(x + a * size, y + b * size) for a, b in corners], WHITE, 2.6)


def _heart(pen: Pen, x: float, y: float, size: float) -> None:
    half = [(0, -4), (3, -8.5), (8, -8.5), (11, -3), (7, 4), (0, 10)]
    for colour, swell in ((WHITE, 5), (_HEART, 0.5)):
        for sign in (-1, 1):
            pen.blob([(x + sign * a * size, y + b * size) for a, b in half], colour, colour, swell)


def _bell(pen: Pen, x: float, y: float, swing: float) -> None:
    pen.oval((x + swing * 1.8, y + 12), 4, 4, INK)
    dome = [(0, -13), (7, -9), (9, 2), (13, 9), (0, 10), (-13, 9), (-9, 2), (-7, -9)]
    pen.blob([(x + a + swing * b / 13, y + b - swing * a / 20) for a, b in dome], GOLD, INK, 2.2)
