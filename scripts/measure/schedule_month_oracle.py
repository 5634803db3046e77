"""Judges a simulated month by its plan and its journal alone. It knows nothing of Neko's code."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, time
from itertools import pairwise
from typing import Any

from .schedule_month_plan import HOUR, LAMPS, MINUTE, ZONES, Plan, Wish

# As the manual states them.
GRACE_S = {"alarm": 30 * MINUTE, "reminder": 30 * MINUTE, "call": 10 * MINUTE}
SLACK_S = 5
ENOUGH_S = 90  # of running within a grace, after which "missed" is a fault
FAULTS = ("lost", "done twice", "done too late", "done unasked", "missed needlessly")

_CLOCK = r"(午前|朝|昼|午後|夕方|夜)(\d+)時(?:(\d+)分)?"
_DATED = re.compile(rf"(\d+)月(\d+)日.曜の{_CLOCK}")
_TIMER = re.compile(r"T(\d+)のタイマー")

type Line = dict[str, Any]


@dataclass
class _Fate:
    """The journal's lines about one occurrence."""

    done: list[Line] = field(default_factory=list)
    missed: list[Line] = field(default_factory=list)
    doubted: list[Line] = field(default_factory=list)
    excused: bool = False  # it was seen to while the clock was days out


class Oracle:
    """`counts` has the tally, and `faults` a line for each thing that went wrong."""

    def __init__(self, plan: Plan, journal: list[Line]) -> None:
        self.counts = Counter[str]()
        self.faults: list[str] = []
        self._plan = plan
        self._wishes = {each.wish.number: each.wish for each in plan.requests}
        self._fates = defaultdict[tuple[int, date], _Fate](_Fate)
        self._asked: dict[tuple[int, str], Line] = {}
        self._agreed: dict[tuple[int, str], Line] = {}
        self._lives: list[tuple[float, float]] = []
        for line in journal:
            self._read(line)
        for number, op in self._asked:
            if op == "add":
                self._judge(self._wishes[number])

    def _fault(self, name: str, wish: Wish, detail: object) -> None:
        self.counts[name] += 1
        self.faults.append(f"{name}: {wish}: {detail}")

    def _read(self, line: Line) -> None:
        match line["what"]:
            case "life":
                self._lives.append((line["up"], line["t"]))
            case "asked":
                self._asked[line["number"], line["op"]] = line
            case "yes":
                self._agreed[line["number"], line["op"]] = line
                self.counts[f"yes to {line['op']}"] += 1
            case "no":
                del self._asked[line["number"], line["op"]]
                self.counts[f"no to {line['op']}"] += 1
            case "lit" | "rang":
                self._did(self._wishes[line["number"]], line)
            case "spoken" if wish := self._named(line["text"]):
                self._did(wish, line)
            case "spoken":
                self._did(self._wish_at(*re.findall(_CLOCK, line["text"])[0]), line)
            case "notified":
                for sentence in line["text"].split("。"):
                    self._read_report(sentence, line)

    def _named(self, text: str) -> Wish | None:
        """Prefer a name to the time, which is told by the new zone if that changed meanwhile."""
        if found := re.search(r"ランプ(\d)の明るさを(\d+)%", text):
            return self._wishes[(int(found[2]) - 1) * LAMPS + int(found[1])]
        return self._wishes[int(found[1])] if (found := re.search(r"「R(\d+)」", text)) else None

    def _wish_at(self, part: str, hour: str, minute: str | None) -> Wish:
        afternoon = 12 if part in ("午後", "夕方", "夜") else 0
        return self._plan.by_clock[time(int(hour) + afternoon, int(minute or 0))]

    def _times(self, wish: Wish, line: Line) -> list[tuple[date, float]]:
        return list(wish.times(self._plan.world(line["t"]).zone, self._plan.days + 10))

    def _did(self, wish: Wish, line: Line) -> None:
        world, times = self._plan.world(line["t"]), self._times(wish, line)
        if wish.kind == "timer":  # it goes by a steady clock
            if line["t"] < self._asked[wish.number, "add"]["t"] + wish.seconds - SLACK_S:
                self.counts["timers ended early by a step of the clock"] += 1
            self._fates[wish.number, times[0][0]].done.append(line)
            return
        wall = line["t"] + world.offset
        past = [(day, at) for day, at in times if at <= wall + 0.001]
        if wish.weekdays and world.days_out:
            self.counts["done by a clock that was days out"] += 1
            if past:
                self._fates[wish.number, past[-1][0]].excused = True
            return
        if not past or self._is_called_off(wish, past[-1][0]):
            self._fault("done unasked", wish, line)
            return
        day, at = past[-1]
        self._fates[wish.number, day].done.append(line)
        if wall - at > GRACE_S[wish.kind] + SLACK_S:
            self._fault("done too late", wish, line)

    def _is_called_off(self, wish: Wish, day: date) -> bool:
        skip = self._agreed.get((wish.number, "skip"))
        return (wish.number, "cancel") in self._agreed or bool(skip and skip["day"] == str(day))

    def _read_report(self, sentence: str, line: Line) -> None:
        if timer := _TIMER.search(sentence):
            wish = self._wishes[int(timer[1])]
            days = [wish.first.date()]
        elif found := _DATED.search(sentence):
            named = self._named(line["text"] if "の分である" in sentence else sentence)
            wish = named or self._wish_at(*found.groups()[2:])
            last = date(wish.first.year, int(found[1]), int(found[2]))
            count = int(several[1]) if (several := re.search(r"まで(\d+)回", sentence)) else 1
            skip = self._agreed.get((wish.number, "skip"), {}).get("day")
            days = [day for day, _ in self._times(wish, line) if str(day) != skip]
            days = [day for day in days if day <= last][-count:] if wish.weekdays else days
        else:
            return
        if "の分である" in sentence:
            self._did(wish, line)
            return
        for fate in (self._fates[wish.number, day] for day in days):
            if wish.weekdays and self._plan.world(line["t"]).days_out:
                fate.excused = True
                self.counts["reported by a clock that was days out"] += 1
            elif "途切れて" in sentence or "確かめられなかった" in sentence:
                fate.doubted.append(line)
            elif "間に合わなかった" in sentence:
                fate.missed.append(line)
            else:
                raise ValueError(f"An unknown report: {line}")

    def _judge(self, wish: Wish) -> None:
        for day in self._owed(wish):
            fate = self._fates[wish.number, day]
            if not (fate.done or fate.missed or fate.doubted or fate.excused):
                self.counts["due"] += 1
                self._fault("lost", wish, day)
        for day, _ in wish.times(ZONES[0], self._plan.days + 10):
            fate = self._fates[wish.number, day]
            reports = [*fate.missed, *fate.doubted]
            if not (fate.done or reports):
                continue
            self.counts["due"] += 1
            self.counts["done" if fate.done else "doubted" if fate.doubted else "missed"] += 1
            self.counts["by phone"] += any(each["what"] == "notified" for each in fate.done)
            self.counts["reported twice"] += len(reports) > 1
            self.counts["done and doubted"] += bool(fate.done and fate.doubted)
            self.counts["done and called missed"] += bool(fate.done and fate.missed)
            if len(fate.done) > 1:
                self._fault("done twice", wish, fate.done)
            if fate.missed and wish.kind != "timer" and self._could(wish, day, fate.missed[0]):
                self._fault("missed needlessly", wish, fate.missed)

    def _owed(self, wish: Wish) -> Iterator[date]:
        """Yield the days that a yes has promised, up to any request to cancel."""
        if (wish.number, "add") not in self._agreed:
            return
        cancel = self._asked.get((wish.number, "cancel"))
        t = cancel["t"] if cancel else self._plan.end - HOUR
        world, skip = self._plan.world(t), self._asked.get((wish.number, "skip"), {}).get("day")
        for day, at in wish.times(world.zone, self._plan.days + 10):
            if at + GRACE_S.get(wish.kind, 0) < t + world.offset and str(day) != skip:
                yield day

    def _could(self, wish: Wish, day: date, report: Line) -> bool:
        """Tell whether Home Assistant ran for long enough within the grace, with a bell to ring."""
        for up, down in self._lives:
            changes = [each.t for each in self._plan.worlds if up < each.t < down]
            for start, end in pairwise((up, *changes, down)):
                world = self._plan.world(start)
                at = dict(wish.times(world.zone, self._plan.days + 10))[day] - world.offset
                overlap = min(end, report["t"], at + GRACE_S[wish.kind]) - max(start, at)
                if overlap > ENOUGH_S and not (world.speaker_away and is_spoken_alarm(wish)):
                    return True
        return False


def is_spoken_alarm(wish: Wish) -> bool:
    """Tell whether it is on the speaker. The other half of the alarms ring on phones."""
    return wish.kind == "alarm" and wish.number % 2 == 0
