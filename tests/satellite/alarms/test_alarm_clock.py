"""When alarms ring, on a machine whose clocks the test moves."""

import json
import random
from dataclasses import dataclass, field

import pytest

from neko_satellite.alarms import file
from neko_satellite.alarms.alarm_clock import AlarmClock
from neko_satellite.alarms.times import AlarmTime
from neko_satellite.state_machine import State

MINUTE, HOUR, DAY = 60, 3600, 86_400
NOW = 1_800_000_000


@dataclass
class Pi:
    """A machine with a satellite on it. `true` is the time by Home Assistant."""

    folder: object
    true: float = NOW
    error: float = 0
    up: float = 1000
    synchronised: bool = False
    boot: str = "0"
    told: list = field(default_factory=list)
    clock: AlarmClock = None

    def uptime(self):
        return self.up

    def time(self):
        return self.true + self.error

    def is_synchronised(self):
        return self.synchronised

    async def saved(self):
        await self.clock._file.written()
        return self.folder / "alarms.json"

    async def restart(self):
        if self.clock:
            await self.saved()
        self.clock = AlarmClock(self.folder, self, lambda notice: self.told.append(notice.summary))

    async def power_cut(self, seconds):
        """Its clock goes on from where it stopped."""
        self.true += seconds
        self.error -= seconds
        self.up, self.boot, self.synchronised = 0, f"{self.boot}+", False
        await self.restart()

    def set(self, **after):
        times = (AlarmTime(key, NOW + seconds, "23:58", "薬") for key, seconds in after.items())
        self.clock.set(self.true, tuple(times))

    async def wait(self, seconds, state=State.LISTENING):
        """Return the key that is ringing then."""
        self.true += seconds
        self.up += seconds
        await self.clock.look(state)
        return self.clock.ringing and self.clock.ringing.key

    async def press(self, seconds=0.2):
        assert self.clock.takes_button(True)
        await self.wait(seconds)
        assert self.clock.takes_button(False)


@pytest.fixture
async def pi(tmp_path):
    pi = Pi(tmp_path)
    await pi.restart()
    return pi


async def test_it_rings_on_time_for_ten_minutes_and_never_again(pi):
    pi.set(a=HOUR)
    assert await pi.wait(HOUR - 1) is None
    assert await pi.wait(1) == "a"
    assert json.loads((pi.folder / "alarms.json").read_text())["rung"] == ["a"]
    pi.set()
    assert await pi.wait(10 * MINUTE - 1) == "a"
    assert await pi.wait(1) is None
    await pi.restart()
    pi.set(a=HOUR)
    assert await pi.wait(1) is None


@pytest.mark.parametrize(("late", "rings"), [(30 * MINUTE, "a"), (30 * MINUTE + 1, None)])
async def test_it_rings_up_to_half_an_hour_late(pi, late, rings):
    pi.set(a=HOUR)
    await pi.restart()
    assert await pi.wait(HOUR + late) == rings


async def test_the_next_is_shown_within_a_day(pi):
    pi.set(later=2 * DAY, a=DAY + 1)
    assert pi.clock.status.next is None
    await pi.wait(1)
    assert pi.clock.status.next.key == "a"


@pytest.mark.parametrize("error", [-400 * DAY, -HOUR, HOUR, 400 * DAY])
async def test_a_wrong_clock_and_its_step_change_nothing(pi, error):
    pi.error = error
    pi.set(a=HOUR)
    assert await pi.wait(MINUTE) is None
    pi.error = -error
    await pi.restart()
    assert await pi.wait(HOUR - MINUTE - 1) is None
    assert await pi.wait(1) == "a"


async def test_home_assistants_clock_going_back_rings_nothing_twice(pi):
    pi.set(a=0)
    assert await pi.wait(0) == "a"
    pi.true -= HOUR
    pi.set(a=0)
    assert await pi.wait(HOUR) is None


@pytest.mark.parametrize("error", [-400 * DAY, 0, 3 * HOUR])
@pytest.mark.parametrize("stepped", [False, True])
async def test_with_nobody_to_tell_the_time_it_is_late_by_the_power_cut(pi, error, stepped):
    pi.error = error
    pi.set(a=2 * HOUR)
    pi.error = 0 if stepped else error
    await pi.wait(HOUR)
    await pi.power_cut(5 * MINUTE)
    assert await pi.wait(HOUR - 1) is None
    assert await pi.wait(1) == "a"


async def test_a_clock_that_starts_from_1970_goes_on_from_the_last_write(pi):
    pi.set(a=HOUR)
    await pi.power_cut(0)
    pi.error = -pi.true
    assert await pi.wait(HOUR - 1) is None
    assert await pi.wait(1) == "a"


@pytest.mark.parametrize(("cut", "rings"), [(HOUR + 10 * MINUTE, "a"), (5 * HOUR, None)])
async def test_after_a_boot_ntp_tells_how_late_it_is(pi, cut, rings):
    pi.error = 3 * HOUR
    pi.set(a=HOUR)
    await pi.power_cut(cut)
    pi.error, pi.synchronised = 0, True
    assert await pi.wait(3 * MINUTE) == rings


async def test_a_stale_clock_rings_nothing_before_home_assistant_can_put_it_right(pi):
    pi.set(a=10)
    await pi.power_cut(5 * HOUR)
    assert await pi.wait(MINUTE) is None
    pi.set(a=10)
    assert await pi.wait(2 * MINUTE) is None


async def test_it_waits_for_the_cat_to_finish_but_not_long_for_anybody_else(pi):
    pi.set(a=0, b=HOUR)
    assert await pi.wait(5 * MINUTE, State.SPEAKING) is None
    assert pi.clock.status.rung == ()
    assert await pi.wait(0) == "a"
    assert await pi.wait(55 * MINUTE + 7, State.RECORDING) is None
    assert await pi.wait(1, State.THINKING) == "b"


async def test_a_snooze_outlasts_a_restart_and_can_be_snoozed(pi):
    pi.set(a=0)
    await pi.wait(0)
    await pi.press()
    first = pi.clock.status.snooze
    assert (first.at, first.label, pi.told) == (NOW + 300, "薬", ["00:03 にまた鳴らすぞ"])
    await pi.restart()
    pi.set()
    assert await pi.wait(299) is None
    assert await pi.wait(1) == first.key
    assert pi.clock.status.snooze is None
    await pi.press()
    assert await pi.wait(301) not in (None, "a", first.key)


async def test_once_the_list_has_had_a_snooze_the_list_rules(pi):
    pi.set(a=0)
    await pi.wait(0)
    await pi.press()
    pi.set(**{pi.clock.status.snooze.key: 300})
    assert pi.clock.status.snooze is None
    pi.set()
    assert await pi.wait(301) is None


async def test_a_snooze_by_a_stale_clock_is_still_five_minutes(pi):
    pi.set(a=10 * MINUTE)
    await pi.power_cut(2 * HOUR)
    assert await pi.wait(10 * MINUTE) == "a"
    await pi.press(0)
    assert pi.clock.status.snooze is None
    await pi.wait(MINUTE)
    pi.set()
    assert pi.clock.status.snooze.at == pi.true + 4 * MINUTE


async def test_a_long_press_stops_it_and_one_from_before_does_nothing(pi):
    pi.set(a=1)
    assert not pi.clock.takes_button(True)
    await pi.wait(1)
    assert not pi.clock.takes_button(False)
    await pi.press(2)
    assert (await pi.wait(301), pi.told) == (None, ["アラームを止めたぞ"])


async def test_a_full_list_that_is_due_at_once_rings_once(pi):
    crowd = {f"k{n}": 0 for n in range(256)}
    pi.set(**crowd)
    assert await pi.wait(0)
    await pi.press()
    assert await pi.wait(301)
    pi.clock.stop()
    await pi.restart()
    assert await pi.wait(1) is None
    assert pi.clock.status.rung == tuple(crowd)


async def test_only_a_change_is_written(pi, monkeypatch):
    written = []
    monkeypatch.setattr(file, "write_atomically", lambda _, text: written.append(text))
    pi.set()
    for _ in range(100):
        await pi.wait(MINUTE)
        pi.true += 0.01
        pi.set(a=DAY)
    await pi.saved()
    assert len(written) == 1


@pytest.mark.parametrize("text", [b"", b"[]", b'{"version": 2}', b"\xff", b"[" * 100_000])
async def test_a_file_that_makes_no_sense_is_replaced(pi, text, caplog):
    (pi.folder / "alarms.json").write_bytes(text)
    await pi.restart()
    assert "Ignoring" in caplog.text
    pi.set(a=1)
    await pi.restart()
    assert await pi.wait(1) == "a"


async def test_a_disk_that_fails_silences_nothing_and_is_tried_again(pi, caplog, monkeypatch):
    (blocked := pi.folder / "alarms.json").mkdir()
    pi.set(a=0, b=HOUR)
    assert await pi.wait(0) == "a"
    assert caplog.text.count("will not outlast") == 1
    assert list(pi.folder.iterdir()) == [blocked]
    blocked.rmdir()
    monkeypatch.setattr(file, "RETRY_S", 0)
    await pi.wait(1)
    await pi.restart()
    assert await pi.wait(1) is None
    assert await pi.wait(HOUR) == "b"


@pytest.mark.parametrize("seed", range(3))
async def test_through_restarts_and_steps_each_rings_once_and_none_early(pi, seed):
    dice, rang = random.Random(seed), []
    times = {f"k{n}": (n + 1) * HOUR for n in range(20)}
    pi.set(**times)
    while pi.true < NOW + 21 * HOUR:
        if key := await pi.wait(dice.uniform(2, 5) * MINUTE):
            assert 0 <= pi.true - NOW - times[key] <= 30 * MINUTE
            rang.append(key)
            pi.clock.stop()
        match dice.randrange(10):
            case 0:
                await pi.restart()
            case 1:
                await pi.power_cut(dice.uniform(0, 2) * MINUTE)
            case 2 if pi.clock._time.is_known:
                pi.error = dice.uniform(-DAY, DAY)
            case 3 | 4 | 5:
                pi.set(**times)
    assert rang == list(times)
