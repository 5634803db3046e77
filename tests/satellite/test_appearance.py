"""Expressions, notices and dimming, as time passes."""

from dataclasses import replace
from datetime import time

import pytest

from neko_satellite.appearance import Appearance
from neko_satellite.state_machine import State
from neko_satellite.status import Expression, Notice, NoticeKind, Status

RESTING = Status(State.LISTENING, connected=True)
SPEAKING = replace(RESTING, state=State.SPEAKING)
NOON = time(12)


def faces(appearance, *moments):
    return [appearance.apply(status, now, NOON).expression for status, now in moments]


def test_an_expression_holds_through_the_next_speech_and_then_fades():
    appearance = Appearance(None, 0)
    appearance.set_expression(Expression.HAPPY, 0)
    moments = (RESTING, 60), (SPEAKING, 61), (SPEAKING, 400), (RESTING, 401), (RESTING, 405)
    assert faces(appearance, *moments) == ["happy"] * 4 + ["listening"]
    appearance.set_expression(Expression.SAD, 500)
    assert faces(appearance, (RESTING, 700), (RESTING, 900)) == ["sad", "listening"]


def test_an_error_saddens_it_for_a_moment():
    failed = replace(RESTING, error="x")
    assert faces(Appearance(None, 0), (failed, 0), (failed, 3), (failed, 5)) == [
        "sad",
        "sad",
        "listening",
    ]


def test_a_notice_gets_its_time_after_the_turn_that_hid_it():
    appearance = Appearance(None, 0)
    appearance.show_notice(Notice(NoticeKind.INFO, "荷物が来た", led=False), 0)
    moments = (SPEAKING, 100), (RESTING, 110), (RESTING, 130)
    bubbles = [appearance.apply(status, now, NOON).bubble for status, now in moments]
    assert bubbles == ["…", "荷物が来た", "声を待っておる"]


@pytest.mark.parametrize(
    ("night", "hours"), [((22, 7), [0, 1, 2, 3, 4, 5, 6, 22, 23]), ((1, 3), [1, 2]), ((5, 5), [])]
)
def test_at_night_it_dozes_and_dims_until_it_is_spoken_to(night, hours):
    appearance = Appearance(tuple(map(time, night)), 0)
    looks = [appearance.apply(RESTING, 100, time(hour)) for hour in range(24)]
    assert [hour for hour, look in enumerate(looks) if look.dim] == hours
    assert all((look.expression == "sleeping") == look.dim for look in looks)
    assert not appearance.apply(SPEAKING, 101, time(2)).dim
    assert not appearance.apply(RESTING, 110, time(2)).dim
