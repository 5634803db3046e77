"""Alarms and times in English, with no Home Assistant."""

import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from custom_components.neko.language.en.parser import EnglishParser
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.reflex.schedule.times import describing
from custom_components.neko.language.ja.time import Purpose, timing_of
from custom_components.neko.language.when import read_time
from custom_components.neko.types.catalog import Catalog
from custom_components.neko.types.parse import Situation

NOW = datetime(2026, 3, 4, 22, 0, tzinfo=ZoneInfo("Asia/Tokyo"))  # a Wednesday
WORDS = (
    "at in on every this 0 7 12 30 99 6:30 07:00 am pm monday fridays to may 31 st noon night"
    " hour minutes an half past tomorrow sunset and later 2026-03-05 9999-12-31 T23:59+14:00 朝"
)
CANCEL = {"op": "cancel", "which": {"kind": "alarm"}}


@pytest.fixture(scope="module")
def read():
    parser = EnglishParser(Names(Catalog((), ())), "ねこ")
    return lambda text, **more: [
        dict(each.arguments) for each in parser.parse(text, Situation(now=NOW, **more)).calls
    ]


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("Wake me up at 7", "03-05T07:00:00"),
        ("Neko, could you wake me at six thirty tomorrow, please?", "03-05T06:30:00"),
        ("Set an alarm for 6:30 a.m.", "03-05T06:30:00"),
        ("set an alarm for 7pm", "03-05T19:00:00"),
        ("set my alarm for half past five in the morning", "03-05T05:30:00"),
        ("set a 6 o'clock alarm", "03-05T06:00:00"),
        ("set an alarm for 12 am", "03-05T00:00:00"),
        ("wake me up at noon on Saturday", "03-07T12:00:00"),
        ("wake me on March 20th at 5", "03-20T05:00:00"),
        ("wake me up in twenty minutes", "03-04T13:20:00+00:00"),
        ("wake me in an hour and a half", "03-04T14:30:00+00:00"),
        ("wake me up at 7 every morning", "03-05T07:00:00 FREQ=DAILY"),
        ("set an alarm for 6 on weekdays", "03-05T06:00:00 FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"),
        ("wake me at 8 on Mondays and Fridays", "03-06T08:00:00 FREQ=WEEKLY;BYDAY=MO,FR"),
    ],
)
def test_setting(read, text, when):
    [call] = read(text)
    assert " ".join(call["when"].values()) == f"2026-{when}"


def test_cancelling_snoozing_and_asking(read):
    assert read("Cancel my alarm") == [{"op": "stop", "or_else": CANCEL}]
    assert read("cancel all my alarms")[0]["which"] == {"kind": "alarm", "every": True}
    assert read("delete the 7 o'clock alarm")[0]["which"]["clocks"] == [420, 1140]
    assert read("skip tomorrow's alarm")[0]["which"]["days"] == ["2026-03-05", 1]
    assert read("Snooze") == [{"op": "snooze"}]
    assert read("snooze for ten more minutes") == [{"op": "snooze", "seconds": 600}]
    assert read("When is my alarm?") == [{"op": "list", "which": {"kind": "alarm", "next": True}}]
    assert read("turn off the alarm", ringing=True) == [{"op": "stop"}]


@pytest.mark.parametrize(
    "text",
    [
        *("don't wake me up at 7", "did you set an alarm for 7", "wake me up", "set the alarm"),
        *("wake me up when September ends", "set an alarm for 7 and 8", "set an alarm for 25"),
        *("set an alarm for 13 pm", "cancel the fire alarm", "I set an alarm for 7"),
        *("wake me up tomorrow", "turn off the alarm", "snooze until Friday", "wake me at 7?"),
        *("set an alarm for 7 on February 30", "set an alarm for 7 except Sunday"),
    ],
)
def test_anything_else_is_for_the_model(read, text):
    assert read(text) == []


def test_no_run_of_words_breaks_the_reader():
    words, rng = WORDS.split(), random.Random(13)
    for _ in range(3000):
        if said := read_time(
            rng.choice((" ", "")).join(rng.choices(words, k=rng.randint(1, 4))), NOW
        ):
            timing_of(said, NOW, Purpose.ALARM)
            describing(said, NOW)
