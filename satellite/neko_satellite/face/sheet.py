"""A contact sheet of everything that the LCD shows: `python -m neko_satellite.face.sheet FILE`."""

import argparse
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw

from ..alarms.times import AlarmTime
from ..audio import bell
from ..audio.timeline import Timeline
from ..preferences import Mode, Preferences
from ..state_machine import State
from ..status import AlarmStatus, Expression, Notice, NoticeKind, Status
from ..trouble import Loss, Trouble
from .screen import HEIGHT, SIZE, WIDTH, Screen
from .text import Fonts, load_fonts

COLUMNS = 6
_MARGIN, _CAPTION = 10, 26
_MOMENT_S = 2.1


def samples() -> dict[str, Status]:
    """Return a status for each look, by its caption."""
    speech = Timeline(bell.BELL, latency=0)
    speech.add(bell.chime(bell.BELL), _MOMENT_S)
    resting = Status(State.LISTENING, connected=True, expression=Expression.LISTENING)
    talking = replace(resting, state=State.SPEAKING, expression=Expression.TALKING, speech=speech)
    happy, sad = (replace(resting, expression=each) for each in (Expression.HAPPY, Expression.SAD))
    asleep = replace(resting, expression=Expression.SLEEPING)
    thinking = replace(resting, state=State.THINKING, expression=Expression.THINKING)
    alarm = AlarmTime("", 0, "06:30", "")
    labelled = replace(alarm, label="燃えるゴミを出してから駅まで送る")
    snoozed = Notice(NoticeKind.INFO, "06:35 にまた鳴らすぞ", led=False)
    return {
        "idle": Status(connected=True),
        "listening": resting,
        "listening: recording": replace(resting, state=State.RECORDING),
        "thinking": replace(thinking, heard="リビングの照明をつけて"),
        "talking": replace(talking, reply="うむ。リビングの照明をつけたぞ。室温は26.5度である。"),
        "waiting for an answer": replace(resting, expecting=True, reply="どの部屋の照明であるか"),
        "happy": replace(talking, expression=Expression.HAPPY, reply="おかえり。待っておったぞ。"),
        "sad: a failure": replace(sad, failed=True),
        "sleeping: night": replace(asleep, preferences=Preferences(mode=Mode.NAME)),
        "muted": replace(asleep, state=State.IDLE, preferences=Preferences(muted=True)),
        "two timers": replace(resting, timers=(179, 600), preferences=Preferences(Mode.BUTTON)),
        "a timer rings": replace(happy, ringing="パスタ"),
        "the next alarm": replace(asleep, alarms=AlarmStatus(next=alarm)),
        "an alarm rings": replace(happy, alarms=AlarmStatus(alarm)),
        "with a label, and no link": replace(happy, connected=False, alarms=AlarmStatus(labelled)),
        "snoozed": replace(resting, notice=snoozed, alarms=AlarmStatus(next=alarm.put_off(300))),
        "pairing": replace(resting, connected=False, pairing_code="284095"),
        "not connected": replace(resting, connected=False),
        "dead microphone": replace(sad, state=State.IDLE, microphone_fault=True),
        "a repair is open": replace(sad, trouble=Trouble(Loss.HEARING, has_repair=True)),
        "the engine is starting": replace(resting, trouble=Trouble(Loss.HEARING, starting=True)),
        "notice: success": replace(
            happy, notice=Notice(NoticeKind.SUCCESS, "洗濯が終わったぞ", led=True)
        ),
        "notice: warning": replace(
            resting, notice=Notice(NoticeKind.WARNING, "雨である。寝室の窓が開いておる", led=True)
        ),
        "three badges": replace(
            asleep, connected=False, timers=(754,), preferences=Preferences(muted=True)
        ),
    }


def contact_sheet(fonts: Fonts) -> Image.Image:
    """Return the samples side by side, with the panel's rounded corners."""
    looks = samples()
    across, down = WIDTH + _MARGIN, HEIGHT + _CAPTION
    rows = -(-len(looks) // COLUMNS)
    sheet = Image.new("RGB", (COLUMNS * across + _MARGIN, rows * down + _MARGIN), "white")
    glass = Image.new("L", SIZE)
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 24, 255)
    for index, (caption, status) in enumerate(looks.items()):
        screen = Screen(fonts)
        screen.show(status, 0)
        x, y = _MARGIN + index % COLUMNS * across, _MARGIN + index // COLUMNS * down
        sheet.paste(screen.draw(screen.scene(_MOMENT_S)), (x, y), glass)
        below = (x + WIDTH / 2, y + HEIGHT + 11)
        ImageDraw.Draw(sheet).text(below, caption, "black", fonts.small, anchor="mm")
    return sheet


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--font", type=Path)
    options = parser.parse_args()
    contact_sheet(load_fonts(options.font)).save(options.file, optimize=True)
