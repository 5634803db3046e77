"""What happens in a simulated month. It knows nothing of Neko.

A `t` is true POSIX time. The home's clock shows that plus an offset, which is its `wall`.
"""

import math
import random
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

MINUTE, HOUR, DAY = 60, 3600, 86400
ZONES = ZoneInfo("Asia/Tokyo"), ZoneInfo("Asia/Bangkok")
START = datetime(2030, 4, 1, 9, 0, 17, tzinfo=ZONES[0]).timestamp()
ITEMS_A_DAY = 16
LAMPS = 8  # which one, and how bright, tells one call from another
WAYS_TO_DIE = ("aimed",) * 6 + ("near",) * 2 + ("anywhere", "starting")


@dataclass(frozen=True)
class World:
    """How things stand from a moment on."""

    t: float
    offset: float = 0
    zone: ZoneInfo = ZONES[0]
    speaker_away: bool = False

    @property
    def days_out(self) -> bool:
        """Whether the clock is wrong by days."""
        return abs(self.offset) > DAY


@dataclass(frozen=True)
class Wish:
    """An alarm, a reminder, a call or a timer. No two have the same time of day."""

    number: int
    kind: str
    first: datetime  # with no zone if it is by the home's clock
    weekdays: tuple[int, ...] = ()  # if it repeats
    seconds: int = 0  # of a timer

    def times(self, zone: ZoneInfo, days: int) -> Iterator[tuple[date, float]]:
        """Yield each day within so many of the start, with the wall time at which it is due."""
        if not self.weekdays:
            yield (
                self.first.date(),
                self.first.replace(tzinfo=self.first.tzinfo or zone).timestamp(),
            )
            return
        at = self.first.replace(tzinfo=zone)
        while at.timestamp() < START + days * DAY:
            if at.weekday() in self.weekdays:
                yield at.date(), at.timestamp()
            at += timedelta(1)


@dataclass(frozen=True)
class Request:
    """Somebody asks, if Home Assistant is up."""

    t: float
    op: str  # add, cancel or skip
    wish: Wish
    day: date | None = None  # to skip


@dataclass(frozen=True)
class Stop:
    """The end of one life, at or after a moment."""

    t: float
    way: str
    down_s: float
    moments: int  # of writing and firing that pass first, if it is aimed
    delay_s: float  # of real time, if it is not


@dataclass
class Plan:
    """A month, or some other number of days."""

    days: int
    worlds: list[World] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)
    by_clock: dict[time, Wish] = field(default_factory=dict)

    @property
    def end(self) -> float:
        """Return when it is over."""
        return START + self.days * DAY

    def world(self, t: float) -> World:
        """Return how things stand."""
        return self.worlds[bisect_right(self.worlds, t, key=lambda each: each.t) - 1]


def make(seed: int, days: int, kills: int, restarts: int) -> Plan:
    """Return the same for the same seed."""
    dice, plan = random.Random(seed), Plan(days)
    _make_worlds(dice, plan)
    for number in range(days * ITEMS_A_DAY):
        _make_wish(dice, plan, number)
    plan.requests.sort(key=lambda each: each.t)
    ways = [WAYS_TO_DIE[n % len(WAYS_TO_DIE)] for n in range(kills)] + ["restart"] * restarts
    dice.shuffle(ways)
    times = sorted(dice.uniform(START, START + 0.95 * days * DAY) for _ in ways)
    for t, way in zip(times, ways, strict=True):
        down_s = math.exp(dice.uniform(math.log(3), math.log(12 * HOUR)))
        delay_s = dice.uniform(0, 0.3 if way == "starting" else 0.005)
        plan.stops.append(Stop(t, way, down_s, dice.randrange(9), delay_s))
    return plan


def _make_worlds(dice: random.Random, plan: Plan) -> None:
    span = plan.days * DAY
    changes: list[tuple[float, str, Any]] = [
        (0.3 * span, "zone", ZONES[1]),
        (0.6 * span, "zone", ZONES[0]),
    ]
    for share, step in (0.45, 5 * DAY + 7 * HOUR), (0.75, -400 * DAY):
        changes += (share * span, "offset", step), (share * span + 20 * MINUTE, "offset", -step)
    for _ in range(plan.days // 2):
        step = dice.choice((-1, 1)) * dice.choice((20, 5 * MINUTE, 25 * MINUTE, 2 * HOUR))
        changes.append((dice.uniform(0, 0.95 * span), "offset", step))
    for day in range(plan.days):
        t, length = (day + dice.random() * 0.7) * DAY, dice.choice((30, 10 * MINUTE, 3 * HOUR))
        changes += (t, "speaker_away", True), (t + length, "speaker_away", False)
    plan.worlds = [world := World(START - DAY)]
    for t, name, value in sorted(changes, key=lambda each: each[0]):
        new = world.offset + value if name == "offset" else value
        plan.worlds.append(world := replace(world, t=START + t, **{name: new}))


def _make_wish(dice: random.Random, plan: Plan, number: int) -> None:
    t = dice.uniform(START + MINUTE, plan.end - 6 * HOUR)
    if (world := plan.world(t)).days_out:
        return
    now = datetime.fromtimestamp(t + world.offset, world.zone)
    kind = dice.choice(("alarm", "reminder", "call", "timer"))
    if kind == "timer":
        seconds = dice.randint(10, 240)
        wish = Wish(number, kind, now + timedelta(seconds=seconds), seconds=seconds)
        plan.requests.append(Request(t, "add", wish))
        return
    counts_down = kind != "alarm" and dice.random() < 0.3
    ahead = timedelta(seconds=dice.uniform(5 * MINUTE, 3 * HOUR if counts_down else DAY))
    first = (now + ahead).replace(second=0, microsecond=0)
    zones = ZONES if counts_down else (world.zone,)
    while any(first.astimezone(each).time() in plan.by_clock for each in zones):
        first += timedelta(minutes=1)
    repeats = not counts_down and dice.random() < 0.3
    weekdays = tuple(dice.choice((range(7), range(5), (1, 4)))) if repeats else ()
    wish = Wish(number, kind, first if counts_down else first.replace(tzinfo=None), weekdays)
    plan.by_clock |= {first.astimezone(each).time(): wish for each in zones}
    plan.requests.append(Request(t, "add", wish))
    for op, chance in ("cancel", 0.5 if repeats else 0.15), ("skip", 0.5 * repeats):
        later = t + dice.uniform(MINUTE, 12 * DAY if repeats else ahead.total_seconds())
        if dice.random() < chance and not plan.world(later).days_out:
            day = datetime.fromtimestamp(later, world.zone).date() + timedelta(2)
            plan.requests.append(Request(later, op, wish, day))
