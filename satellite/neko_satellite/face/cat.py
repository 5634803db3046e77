"""The cat: a round calico who leans on the speech bubble."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from .pen import Pen, Point

INK = "#3a2a2a"
FUR = "#fff8ec"
GINGER = "#f2a444"
STRIPE = "#d67f22"
SOOT = "#6f6670"
PINK = "#f6a9a6"
BLUSH = "#fcd0c4"
GOLD = "#f7cf4f"
RED = "#d8483e"
WHITE = "#ffffff"
TEAR = "#8fd3ff"

MIDDLE = 120
LEDGE = 178
"""Where the top of the bubble is."""


class EyeShape(Enum):
    """How open the eyes are."""

    OPEN = auto()
    WIDE = auto()
    NARROW = auto()
    SHUT = auto()
    SMILING = auto()
    TEARY = auto()


class MouthShape(Enum):
    """The shape of the mouth."""

    CLOSED = auto()
    AJAR = auto()
    OPEN = auto()
    FROWN = auto()


@dataclass(frozen=True)
class Pose:
    """One drawing of the cat. Distances are in pixels."""

    eyes: EyeShape = EyeShape.OPEN
    mouth: MouthShape = MouthShape.CLOSED
    gaze: Point = (0, 0)
    ears: tuple[int, int] = (0, 0)
    """How far each ear droops; below zero it pricks up."""
    tail: int = 0


def _side(sign: int, points: Sequence[Point]) -> list[Point]:
    """Place points given as distances from the middle on the left (-1) or the right (1)."""
    return [(MIDDLE + sign * x, y) for x, y in points]


def _both(half: Sequence[Point]) -> list[Point]:
    """Complete a symmetrical outline whose first and last points are on the middle."""
    return _side(1, half) + _side(-1, half[-2:0:-1])


_HEAD = _both([(0, 50), (32, 53), (58, 69), (72, 96), (76, 122), (63, 146), (34, 158), (0, 161)])


def draw_cat(pen: Pen, pose: Pose) -> None:
    """Draw everything that is behind the bubble."""
    _body(pen, pose.tail)
    _ear(pen, -1, pose.ears[0], GINGER)
    _ear(pen, 1, pose.ears[1], SOOT)
    _head(pen)
    for sign in (-1, 1):
        _eye(pen, sign, pose)
        pen.stroke(_side(sign, [(62, 122), (76, 118), (91, 118)]), INK, 1.6)
        pen.stroke(_side(sign, [(61, 131), (75, 131), (88, 135)]), INK, 1.6)
    _mouth(pen, pose.mouth)


def draw_paws(pen: Pen) -> None:
    """Draw what hangs over the bubble."""
    for sign in (-1, 1):
        paw = [(29, 0), (33, -10), (45, -13), (57, -10), (61, 0), (56, 8), (45, 10), (34, 8)]
        pen.blob(_side(sign, [(x, LEDGE + y - 2) for x, y in paw]), FUR, INK, 2.6)
        for x in (40, 50):
            pen.line(_side(sign, [(x, LEDGE + 1), (x, LEDGE + 7)]), INK, 1.8)


def _body(pen: Pen, sway: int) -> None:
    tail = [(176, 186), (205, 178), (218 + sway / 2, 164), (221 + sway, 150)]
    pen.stroke(tail, INK, 19)
    pen.stroke(tail, GINGER, 13.5)
    pen.oval(tail[-1], 6.6, 6.6, FUR)
    pen.blob(_both([(0, 130), (48, 142), (64, 172), (60, 200), (0, 205)]), FUR, INK)
    collar = [(80, 155), (99, 163), (120, 165), (141, 163), (160, 155)]
    pen.stroke(collar, INK, 12)
    pen.stroke(collar, RED, 7.5)


def _ear(pen: Pen, sign: int, droop: int, colour: str) -> None:
    x, y = 60 + droop, 22 + droop * 1.3
    outer = [(18, 60), (38 + droop / 2, y + 13), (x, y), (x + 8, y + 20), (67, 88), (44, 80)]
    inner = [(35, 60), (x - 13, y + 19), (x - 3, y + 12), (x, y + 26), (58, 74)]
    pen.blob(_side(sign, outer), colour, INK)
    pen.blob(_side(sign, inner), PINK)


def _head(pen: Pen) -> None:
    pen.blob(_HEAD, FUR)
    ginger = [(2, 51), (32, 53), (58, 69), (72, 96), (72, 108), (52, 105), (26, 92), (9, 72)]
    pen.blob(_side(-1, ginger), GINGER)
    pen.blob(_side(1, [(24, 53), (42, 57), (58, 69), (70, 91), (56, 88), (34, 75)]), SOOT)
    for stripe in ([(17, 54), (18, 66)], [(29, 56), (28, 70)], [(41, 60), (38, 71)]):
        pen.line(_side(-1, stripe), STRIPE, 4)
    pen.blob(_HEAD, None, INK)
    for sign in (-1, 1):
        pen.oval((MIDDLE + sign * 47, 129), 11, 6.5, BLUSH)
    pen.oval((MIDDLE, 169), 8.5, 8.5, INK)
    pen.oval((MIDDLE, 169), 6.3, 6.3, GOLD)
    pen.line([(MIDDLE, 170), (MIDDLE, 175)], INK, 1.6)


def _eye(pen: Pen, sign: int, pose: Pose) -> None:
    x, y = MIDDLE + sign * 32, 108
    if pose.eyes in (EyeShape.SHUT, EyeShape.SMILING):
        bend = 5 if pose.eyes is EyeShape.SHUT else -7
        arc = [(x - 12, 0), (x - 6, bend * 0.8), (x, bend), (x + 6, bend * 0.8), (x + 12, 0)]
        pen.stroke([(px, y + 3 + py) for px, py in arc], INK, 3.6)
        return
    dx, dy = pose.gaze
    if pose.eyes is EyeShape.NARROW:
        lower = [(-13, -2), (0, -2), (13, -2), (10, 8), (0, 12), (-10, 8)]
        pen.blob([(x + px, y + py) for px, py in lower], GOLD, INK, 2.2)
        pen.oval((x + dx, y + 4), 6, 7, INK)
        pen.oval((x + dx - 2, y + 2.5), 1.8, 1.8, WHITE)
        pen.line([(x - 15, y - 2), (x + 15, y - 2)], INK, 3.8)
        return
    radius, pupil = (14.5, 10.3) if pose.eyes is EyeShape.OPEN else (15.5, 12.2)
    pen.oval((x, y), radius, radius + 1, INK)
    pen.oval((x, y + 0.5), radius - 2.3, radius - 1.8, GOLD)
    pen.oval((x + dx, y + dy), pupil, radius - 2.6, INK)
    pen.oval((x + dx - 3.5, y + dy - 5), 4, 4, WHITE)
    pen.oval((x + dx + 3.5, y + dy + 4.5), 1.9, 1.9, WHITE)
    if pose.eyes is EyeShape.TEARY:
        pool = [(-12, 10), (-5, 10.5), (5, 10.5), (12, 10), (8, 16), (0, 18), (-8, 16)]
        pen.blob([(x + px, y + py) for px, py in pool], TEAR)
        pen.oval((x + sign * 12, y + 17), 4.2, 5, TEAR)
        pen.oval((x + sign * 12 - 1, y + 15.5), 1.3, 1.5, WHITE)
        pen.stroke(_side(sign, [(18, 81), (27, 86), (39, 87.5)]), INK, 2.6)


def _mouth(pen: Pen, mouth: MouthShape) -> None:
    if mouth in (MouthShape.AJAR, MouthShape.OPEN):
        depth = 142 if mouth is MouthShape.AJAR else 149
        pen.blob(_both([(0, 130), (8, 134), (7, depth - 4), (0, depth)]), "#b8434a", INK, 2.2)
        pen.oval((MIDDLE, depth - 4), 4.5, 2.8, PINK)
    lip: list[Point] = [(0, 128), (3, 133), (8, 134.5), (13, 132), (15, 129)]
    if mouth is MouthShape.FROWN:
        lip = [(0, 130), (4, 134), (10, 137)]
    for sign in (-1, 1):
        pen.stroke(_side(sign, lip), INK, 2.3)
    pen.line([(MIDDLE, 124), (MIDDLE, 130)], INK, 2.3)
    pen.blob(_both([(0, 118.5), (5.5, 119.5), (3.5, 123.5), (0, 125.5)]), "#ee8585", INK, 1.5)
