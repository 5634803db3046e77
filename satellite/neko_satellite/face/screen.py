"""Composes the LCD's frames from the status and the time."""

from dataclasses import dataclass, replace
from functools import lru_cache

from PIL import Image, ImageDraw

from ..state_machine import AT_REST, State
from ..status import UNLABELLED_ALARM, Expression, NoticeKind, Status
from ..trouble import Loss
from .cat import INK, LEDGE, WHITE, EyeShape, MouthShape, Pose, draw_cat, draw_paws
from .decorations import FRAMES, Decoration, draw_decoration
from .pen import Pen
from .text import Fonts, morae, wrap

SIZE = WIDTH, HEIGHT = 240, 280
# These two are clear of the panel's rounded corners.
BUBBLE = (7, LEDGE, 233, 271)
BADGES_WIDTH = 184
TEXT_WIDTH = 208
LINE_HEIGHT = 23
LINES = 3
MORAE_PER_S = 7.5
"""About the pace of speech, used until a reply's true length is known."""
PAGE_S = 4.0
"""For a text that is not being spoken."""

TICKS_PER_S = 8
NOT_CONNECTED = "未接続"
FAILED = "しくじった"
MUTED = "ミュート"
NO_MICROPHONE = "マイク異常"
NO_SPEAKER = "スピーカー異常"
ALARM_HINT = "押すとあと5分・長押しで止める"

# The background, and the moon behind the cat.
_COLOURS = {
    State.IDLE: ("#27335c", "#3d4d82"),
    State.LISTENING: ("#6db5f2", "#a5d4fa"),
    State.RECORDING: ("#ee7f73", "#f8b0a3"),
    State.THINKING: ("#f3c952", "#fae395"),
    State.SPEAKING: ("#6cc495", "#a6e0bd"),
}
_ALARM = "#c62f26"
_NOTICES = {
    NoticeKind.INFO: ("お知らせ", "#17639f"),
    NoticeKind.SUCCESS: ("完了", "#1c7a45"),
    NoticeKind.WARNING: ("注意", "#b35a00"),
    NoticeKind.ERROR: ("エラー", _ALARM),
}
_TAIL = (-4, 0, 4, 0)
_BLINKS = (29, 60, 63, 95)

Badge = tuple[str, str]
"""Its words and its colour."""


@dataclass(frozen=True)
class Backdrop:
    """All of a frame but its text."""

    colours: tuple[str, str]
    pose: Pose
    decoration: tuple[Decoration, int] | None


@dataclass(frozen=True)
class Scene:
    """All that decides a frame, so equal scenes need drawing and sending only once."""

    backdrop: Backdrop
    lines: tuple[str, ...]
    badges: tuple[Badge, ...]
    figures: str = ""
    """A pairing code or an alarm's time, large, under the first line."""
    hint: str = ""
    """Small, under the figures."""


class Screen:
    """Animates the latest status. Times are seconds on any steady clock."""

    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self._status = Status()
        self._face_since = self._text_since = 0.0
        self._spoken = 0.0
        self._pages = lru_cache(maxsize=1)(self._paginate)
        self._one_line = lru_cache(maxsize=1)(self._shorten)

    def show(self, status: Status, now: float) -> None:
        """Take a new status."""
        before, self._status = self._status, status
        if (status.look, status.expression) != (before.look, before.expression):
            self._face_since = now
        if status.bubble != before.bubble:
            self._text_since = now
        if status.speech is not before.speech:
            self._spoken = 0.0

    def scene(self, now: float) -> Scene:
        """Return what is on the LCD at this moment."""
        status = self._status
        tick = int((now - self._face_since) * TICKS_PER_S)
        pose = _pose(status, tick)
        if status.speech and (loudness := status.speech.loudness(now)) > 0.12:
            pose = replace(pose, mouth=MouthShape.OPEN if loudness > 0.5 else MouthShape.AJAR)
        asleep = status.expression is Expression.SLEEPING and status.look in AT_REST
        colours = _COLOURS[State.IDLE if asleep else status.look]
        backdrop = Backdrop(colours, pose, _decoration(status, tick))
        if alarm := status.shown_alarm:
            label = self._one_line(alarm.label or UNLABELLED_ALARM)
            return Scene(backdrop, (label,), _badges(status), alarm.clock, ALARM_HINT)
        if (code := status.pairing_code) and code in status.bubble:
            words = status.bubble.removesuffix(code).strip()
            return Scene(backdrop, (words,), _badges(status), f"{code[:3]} {code[3:]}")
        return Scene(backdrop, self._page(now), _badges(status))

    def draw(self, scene: Scene) -> Image.Image:
        """Return a scene as a 240×280 RGB picture."""
        image = _paint(scene.backdrop).copy()
        layers = _lettering(self.fonts, scene.lines, scene.badges, scene.figures, scene.hint)
        for layer, at in layers:
            image.paste(layer, at, layer)
        return image

    def _shorten(self, text: str) -> str:
        while self.fonts.body.getlength(text) > TEXT_WIDTH:
            text = f"{text[:-2]}…"
        return text

    def _paginate(self, text: str) -> list[tuple[str, ...]]:
        lines = wrap(text, lambda line: self.fonts.body.getlength(line) <= TEXT_WIDTH)
        return [tuple(lines[at : at + LINES]) for at in range(0, len(lines), LINES)]

    def _page(self, now: float) -> tuple[str, ...]:
        status = self._status
        pages, speech = self._pages(status.bubble), status.speech
        if status.look in AT_REST and status.expecting:
            return pages[-1]
        if status.look is not State.SPEAKING:
            return pages[int((now - self._text_since) / PAGE_S) % len(pages)]
        if speech and speech.seconds:
            # Text runs ahead of its audio, so until both are complete the pace is a guess.
            pace = morae(status.bubble) / speech.seconds
            pace = pace if speech.complete else min(pace, MORAE_PER_S)
            self._spoken = max(self._spoken, speech.played(now) * pace)
        left = self._spoken
        for page in pages:
            left -= morae("".join(page))
            if left < 0:
                return page
        return pages[-1]


def _pose(status: Status, tick: int) -> Pose:
    tail = _TAIL[tick // 4 % 4]
    match status.expression:
        case Expression.IDLE:
            pose = Pose(EyeShape.NARROW, gaze=((-4, 0, 4, 0)[tick // 16 % 4], 0), ears=(2, 2))
        case Expression.LISTENING if status.look is State.RECORDING or status.expecting:
            pose = Pose(EyeShape.WIDE, ears=(-5, -5))
        case Expression.LISTENING:
            pose = Pose(tail=tail, ears=(0, 6 if tick % 80 in (44, 46) else 0))
        case Expression.THINKING:
            pose = Pose(gaze=(3, -3), ears=(9, -2))
        case Expression.TALKING:
            pose = Pose(ears=(-2, -2))
        case Expression.HAPPY:
            mouth = MouthShape.CLOSED if status.look is State.SPEAKING else MouthShape.OPEN
            return Pose(EyeShape.SMILING, mouth, ears=(-3, -3), tail=(-4, 0, 4)[tick // 3 % FRAMES])
        case Expression.SAD:
            pose = Pose(EyeShape.TEARY, MouthShape.FROWN, ears=(15, 15), tail=6)
        case Expression.SLEEPING:
            return Pose(EyeShape.SHUT, ears=(7, 7), tail=4)
    return replace(pose, eyes=EyeShape.SHUT) if tick % 96 in _BLINKS else pose


def _decoration(status: Status, tick: int) -> tuple[Decoration, int] | None:
    if status.look is State.RECORDING:
        return Decoration.WAVES, tick // 3 % FRAMES
    if status.rings and status.look in AT_REST:
        return Decoration.BELLS, tick % FRAMES
    if status.expecting:
        return Decoration.QUESTION, tick // 3 % FRAMES
    return {
        Expression.THINKING: (Decoration.DOTS, tick // 3 % FRAMES),
        Expression.HAPPY: (Decoration.HEARTS, tick // 3 % FRAMES),
        Expression.SLEEPING: (Decoration.SNORES, tick // 8 % FRAMES),
    }.get(status.expression)


def _badges(status: Status) -> tuple[Badge, ...]:
    """Return them by importance, as the last may not fit."""
    badges = []
    if status.preferences.muted:
        badges.append((MUTED, _ALARM))
    elif status.microphone_fault:
        badges.append((NO_MICROPHONE, _ALARM))
    elif status.speaker_fault:
        badges.append((NO_SPEAKER, _ALARM))
    elif trouble := status.trouble:
        mild = trouble.starting or trouble.loss is Loss.THINKING
        badges.append((trouble.badge, _NOTICES[NoticeKind.WARNING][1] if mild else _ALARM))
    if not status.connected:
        badges.append((NOT_CONNECTED, INK))
    elif status.failed and status.look is not State.SPEAKING:
        badges.append((FAILED, INK))
    elif status.notice:
        badges.append(_NOTICES[status.notice.kind])
    if status.timers:
        minutes, seconds = divmod(status.timers[0], 60)
        left = f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}時間{minutes % 60}分"
        more = f" +{len(status.timers) - 1}" if len(status.timers) > 1 else ""
        badges.append((f"{'' if len(badges) > 1 else 'あと '}{left}{more}", "#6b3fa0"))
    if (alarm := status.alarms.next) and status.look in AT_REST and not status.alarms.ringing:
        badges.append((f"アラーム {alarm.clock}", "#a3306f"))
    return tuple(badges)


@lru_cache(maxsize=2)
def _lettering(
    fonts: Fonts, lines: tuple[str, ...], badges: tuple[Badge, ...], figures: str, hint: str
) -> list[tuple[Image.Image, tuple[int, int]]]:
    """Return transparent layers and their places. The cat moves more often than words change."""
    words = Image.new("RGBA", (WIDTH, HEIGHT - LEDGE), INK + "00")
    draw = ImageDraw.Draw(words)
    middle = (BUBBLE[3] - LEDGE) / 2 + 4
    top = middle - (26 if hint else 22 if figures else LINE_HEIGHT * (len(lines) - 1) / 2)
    left = (WIDTH - max(fonts.body.getlength(line) for line in lines)) / 2
    for row, line in enumerate(lines):
        draw.text((left, top + row * LINE_HEIGHT), line, INK, fonts.body, anchor="lm")
    draw.text((WIDTH / 2, middle + (-1 if hint else 11)), figures, INK, fonts.large, anchor="mm")
    draw.text((WIDTH / 2, middle + 25), hint, INK, fonts.small, anchor="mm")

    strip = Image.new("RGBA", (WIDTH, 28))
    draw = ImageDraw.Draw(strip)
    widths = [fonts.small.getlength(text) + 15 for text, _ in badges]
    while sum(widths) > BADGES_WIDTH:
        widths.pop()
    x = (WIDTH - sum(widths)) / 2
    for (text, colour), width in zip(badges, widths, strict=False):
        draw.rounded_rectangle((x + 1.5, 5, x + width - 1.5, 23), 9, colour)
        draw.text((x + width / 2, 14), text, WHITE, fonts.small, anchor="mm")
        x += width
    return [(words, (0, LEDGE)), (strip, (0, 0))]


@lru_cache(maxsize=48)
def _paint(backdrop: Backdrop) -> Image.Image:
    background, moon = backdrop.colours
    pen = Pen(SIZE, background)
    pen.oval((WIDTH / 2, 116), 104, 104, moon)
    draw_cat(pen, backdrop.pose)
    if backdrop.decoration:
        draw_decoration(pen, *backdrop.decoration)
    left, top, right, bottom = BUBBLE
    pen.box(BUBBLE, 20, INK)
    pen.box((left + 2.6, top + 2.6, right - 2.6, bottom - 2.6), 17.5, WHITE)
    draw_paws(pen)
    return pen.picture()
