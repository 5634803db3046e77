"""Days and hours in English words, as they are read on a Wednesday."""

from custom_components.neko.language.en.periods import read_english_period
from tests.integration.language.en.house import WEDNESDAY

MEANT = {
    "today": (0, 1),
    "Tonight": (0, 1, [18, 24]),
    "this morning": (0, 1, [6, 12]),
    "tomorrow evening": (1, 1, [18, 24]),
    "the day after tomorrow": (2, 1),
    "wednesday": (0, 1),
    "next Wednesday": (7, 1),
    "on Monday": (5, 1),
    "Saturday afternoon": (3, 1, [12, 18]),
    "Friday next week": (9, 1),
    "the weekend": (3, 2),
    "next weekend": (10, 2),
    "this week": (0, 5),
    "next week": (5, 7),
    **dict.fromkeys(("", "this", "next", "last Friday", "next month", "Friday in Paris"), ()),
}


def test_each_is_read_whole_or_not_at_all():
    read = {said: read_english_period(said, WEDNESDAY) or {} for said in MEANT}
    assert {said: tuple(each.values()) for said, each in read.items()} == MEANT
