"""Each time comes once, whatever becomes of the clock."""

import asyncio

import pytest

DAILY = {"at": "2030-04-01T07:00", "repeat": "FREQ=DAILY"}
ON = "light.turn_on"


async def times_fired(house, home, *moves):
    """Return the moves of the clock at which the light was switched on."""
    fired = []
    for move in moves:
        home.devices["light.living"].change(state="off")
        house.calls.clear()
        await house.at(move)
        fired += [move] * house.calls.count(ON)
    return fired


@pytest.mark.parametrize(
    ("zone", "when", "moves"),
    [
        pytest.param(
            "Asia/Tokyo",
            {"at": "2030-04-01T00:00", "repeat": "FREQ=DAILY", "sun": "sunset", "offset": -1800},
            "04-01T17:30 *04-01T17:34 04-02T17:31 *04-02T17:35",
            id="half an hour before sunset",
        ),
        pytest.param(
            "Asia/Tokyo",
            {"at": "2030-04-02T00:00", "sun": "sunrise"},
            "04-02T05:25 *04-02T05:30 04-03T05:30",
            id="a sunrise that is the day before in UTC",
        ),
        pytest.param(
            "Asia/Tokyo",
            {"at": "2030-05-31T07:00", "repeat": "FREQ=MONTHLY"},
            "*05-31T07:00 06-29T07:00 *06-30T07:00 07-30T07:00 *07-31T07:00",
            id="the 31st of a short month",
        ),
        pytest.param(
            "Australia/Sydney",
            {"at": "2030-10-06T02:30", "repeat": "FREQ=DAILY"},
            "10-06T01:59+10:00 10-06T03:00+11:00 *10-06T03:30+11:00 *10-07T02:30+11:00",
            id="the hour that summer time skips",
        ),
        pytest.param(
            "Australia/Sydney",
            {"at": "2030-04-07T02:30", "repeat": "FREQ=DAILY"},
            "*04-07T02:30+11:00 04-07T02:30+10:00 *04-08T02:30+10:00",
            id="the hour that comes twice",
        ),
    ],
)
async def test_it_fires_at_the_starred_times_only(ha, house, home, zone, when, moves):
    await ha.config.async_update(time_zone=zone)
    await house.order(when)
    times = {f"2030-{each.lstrip('*')}": each[0] == "*" for each in moves.split()}
    assert await times_fired(house, home, *times) == [each for each in times if times[each]]
    assert not house.phone.messages


async def test_a_time_of_day_follows_the_zone_and_a_countdown_does_not(ha, house, home):
    await house.order(DAILY)
    await house.remind({"at": "2030-04-02T12:00+09:00"})
    assert await times_fired(house, home, "2030-04-02 07:00")
    await ha.config.async_update(time_zone="Asia/Bangkok")  # where 7:00 is still to come
    assert not await times_fired(house, home, "2030-04-02 07:00", "2030-04-02 09:59")
    assert not house.phone.messages
    await house.at("2030-04-02 10:00")
    assert len(house.phone.messages) == 1
    moves = "2030-04-03 07:00+09:00", "2030-04-03 07:00+07:00"
    assert await times_fired(house, home, *moves) == [moves[1]]


async def test_a_clock_that_goes_back_brings_nothing_again(house, home):
    await house.order(DAILY)
    seven = "2030-04-02 07:00"
    assert await times_fired(house, home, seven, -600, 600) == [seven]
    # A Pi that starts with an old time, at first briefly and then for longer.
    assert not await times_fired(house, home, "2030-03-20 06:59", 61, "2030-04-02 07:02")
    assert not await times_fired(house, home, "1970-01-01 09:00", 600, "2030-04-02 07:04")
    assert await times_fired(house, home, "2030-04-03 07:00")
    assert not house.phone.messages


async def test_a_clock_that_ran_far_ahead_does_not_use_up_the_days_to_come(house, home):
    await house.order(DAILY)
    await house.run("schedule_edit", {"op": "skip", "which": {"days": ["2030-04-04", 1]}})
    assert not await times_fired(house, home, "2030-04-11 12:00")
    [report] = house.phone.messages
    assert "4月11日木曜の朝7時に" in report
    assert "9回、間に合わなかった" in report
    moves = "2030-04-02 06:58", "2030-04-02 07:03", "2030-04-03 07:00"
    assert await times_fired(house, home, *moves) == list(moves[1:])
    assert not await times_fired(house, home, "2030-04-04 07:00")


async def test_a_skip_takes_one_day_even_as_another_comes_due(house, home):
    await house.order(DAILY)
    skip = {"op": "skip", "which": {"days": ["2030-04-03", 1]}}
    await asyncio.gather(house.at("2030-04-02 07:00"), house.run("schedule_edit", skip))
    await house.restart(60)
    assert house.calls == [ON]
    days = "2030-04-03 07:00", "2030-04-04 07:00"
    assert await times_fired(house, home, *days) == [days[1]]
    assert not house.phone.messages
