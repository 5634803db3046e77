"""2,000 turns through two real satellites and Home Assistant, with faults and interruptions.

Speech recognition, the voice and the model are scripted, so that the turns come quickly.
"""

import asyncio
import gc
import os
import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from homeassistant.components.tts.const import DATA_TTS_MANAGER, DEFAULT_TIME_MEMORY
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from demo.instance import async_configure
from devkit.toolchain import say

from .soak_engine import SoakEngine, voiced
from .soak_home import HomeProcess
from .soak_rig import markdown, resident_mb, until
from .soak_station import SECOND_SENTENCE, STATES, Station, station

TURNS = 2000
SEED = 5
STUCK_AFTER_S = 20
PAUSE_S = 30
READINGS = 5
# Each of these is tried in each state once. The rest of the faults are drawn at random.
OUTAGES = ("drop", "half open", "integration restart", "engine restart", "satellite restart")
MISHAPS = ("drop", "button", "button", "announcement", "mute", "bad frame", "lost data")
BREAK_THE_LINK = ("drop", "half open", "bad frame", "lost data")
MISHAP_SHARE = 0.15
ENCORE_SHARE = 0.1
# Home Assistant looks for old speech only once in each of its lifetimes.
EXPIRY_TIMEOUT_S = 2 * DEFAULT_TIME_MEMORY + 30

type Row = tuple[str, ...]


class _Turn(NamedTuple):
    number: int
    fault: str = "none"
    state: str = "listening"
    towards: str = ""


@dataclass
class _Soak:
    hass: HomeAssistant
    entry: ConfigEntry
    engine: SoakEngine
    stations: list[Station]
    recoveries: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    served: Counter[str] = field(default_factory=Counter)
    stuck: list[str] = field(default_factory=list)
    memory: list[Row] = field(default_factory=list)

    async def async_take(self, here: Station, turns: Iterable[_Turn]) -> None:
        for turn in turns:
            try:
                self.recoveries[turn.fault].append(await self._async_turn(here, turn))
                self.served[here.speaker.room] += 1
            except TimeoutError:
                self.stuck.append(f"turn {turn.number}, {turn.fault} while {turn.state}")
                say(f"Stuck: {self.stuck[-1]}. The satellite shows {here.room.status}")
                await here.async_cause("satellite restart")
                await here.async_go_on()

    async def async_share(self, turns: list[_Turn]) -> None:
        """Have both speak at once, each taking the next turn when it is free."""
        shared = iter(turns)
        await asyncio.gather(*(self.async_take(each, shared) for each in self.stations))

    async def _async_turn(self, here: Station, turn: _Turn) -> float:
        """Return the time from the end of the fault to the end of the next reply."""
        await here.async_rest()
        await here.async_bring_to(turn.state)
        lost_link = here.network.connections if turn.fault in BREAK_THE_LINK else 0
        if turn.fault == "integration restart":
            await self.hass.config_entries.async_reload(self.entry.entry_id)
        elif turn.fault == "engine restart":
            await self.engine.async_restart()
        else:
            await here.async_cause(turn.fault, turn.towards)
        back = time.monotonic()
        async with asyncio.timeout(STUCK_AFTER_S):
            if turn.fault != "none":
                await here.async_go_on(lost_link)
            await here.async_turn(turn.number)
        return time.monotonic() - back

    async def async_outlast_the_cache(self) -> None:
        with suppress(TimeoutError):
            await until(lambda: not self._cached(), EXPIRY_TIMEOUT_S)
        self.read_memory("Speech cache not expired" if self._cached() else "Speech cache expired")

    def _cached(self) -> int:
        speech = self.hass.data[DATA_TTS_MANAGER]
        return len(speech.mem_cache) + len(speech.token_to_stream)

    def read_memory(self, when: str) -> None:
        """Python seldom gives freed memory back, so its blocks show a leak better than the MB."""
        gc.collect()
        row = (
            when,
            f"{resident_mb(os.getpid()):.0f}",
            f"{sys.getallocatedblocks() / 1000:.0f}",
            str(self._cached()),
            str(len(asyncio.all_tasks())),
            ", ".join(f"{resident_mb(each.process.pid):.0f}" for each in self.stations),
        )
        self.memory.append(row)
        say(f"{when}: {row[1]} MB, {len(self.stuck)} stuck")

    def rows(self) -> list[Row]:
        served = (f"{count} in {room}" for room, count in self.served.items())
        overheard = sum(each.overheard for each in self.stations)
        return [
            ("Turns answered", ", ".join(served)),
            ("Stuck", "; ".join([str(len(self.stuck)), *self.stuck])),
            ("Replies that could be read on the network", str(overheard)),
            *(_slowest(fault, times) for fault, times in sorted(self.recoveries.items()) if times),
        ]


@asynccontextmanager
async def _rig(hass: HomeAssistant, folder: Path) -> AsyncIterator[_Soak]:
    async with AsyncExitStack() as stack:
        await stack.enter_async_context((engine := SoakEngine()).serving())
        stations = [
            await stack.enter_async_context(station(folder / f"satellite-{number}", speaker))
            for number, speaker in enumerate(engine.speakers)
        ]
        entry = await async_configure(hass, "neko", {"url": engine.url})
        stack.push_async_callback(hass.config_entries.async_unload, entry.entry_id)
        for each in stations:
            await each.async_join(hass, entry)
        yield _Soak(hass, entry, engine, stations)


async def _async_pause(here: Station, engine: SoakEngine, slow: str) -> Row:
    """Return a row that tells whether a sentence long after the first is still spoken."""
    await here.async_bring_to("speaking")
    here.room.sound.clear()
    if slow == "voice":
        engine.voice_takes_s = PAUSE_S
        here.hold.set()
    await asyncio.sleep(PAUSE_S)
    engine.voice_takes_s = 0
    await here.async_go_on()
    result = "both spoken" if voiced(SECOND_SENTENCE) in here.room.sound else "the second was lost"
    return f"The {slow} pauses {PAUSE_S} s between two sentences", result


async def _async_try_another_home(folder: Path) -> list[Row]:
    """Kill a Home Assistant in another process, in each state. Then try the long pauses on it."""
    engine, home, times = SoakEngine(), HomeProcess(folder / "home"), []
    async with engine.serving(), station(folder / "satellite-2", engine.speakers[0]) as here:
        await home.async_pair(engine.url, here.process)
        for number, state in enumerate((*STATES, None)):
            async with home.running():
                back = time.monotonic()
                await here.async_go_on()
                await here.async_turn(number)
                times.append(time.monotonic() - back)
                if state:
                    await here.async_bring_to(state)
                else:
                    pauses = [await _async_pause(here, engine, slow) for slow in ("voice", "model")]
            await here.room.async_reach(connected=False)
    return [_slowest("Home Assistant killed", times[1:]), *pauses]


def _slowest(fault: str, times: list[float]) -> Row:
    return f"Fault: {fault} ({len(times)}), slowest to the next reply", f"{max(times):.1f} s"


def _plan(turns: int) -> tuple[list[_Turn], list[_Turn]]:
    """Return the turns that follow an outage, and the rest."""
    chance = random.Random(SEED)
    pairs = [(fault, state) for fault in OUTAGES for state in STATES]
    chance.shuffle(pairs)
    outages = [_Turn(number, *pair) for number, pair in enumerate(pairs[:turns], 1)]
    ends = ("home", "satellite")
    return outages, [
        _Turn(number, chance.choice(MISHAPS), chance.choice(STATES), chance.choice(ends))
        if chance.random() < MISHAP_SHARE
        else _Turn(number)
        for number in range(len(outages) + 1, turns + 1)
    ]


async def async_measure(hass: HomeAssistant, folder: Path, turns: int = TURNS) -> str:
    """Run the soak, and return Markdown tables."""
    outages, rest = _plan(turns)
    async with _rig(hass, folder) as soak:
        soak.read_memory("At the start")
        # An outage may strike both satellites, so they take these in turn. They come first, so
        # that the same processes and the same entry live through all that follows.
        for turn, here in zip(outages, cycle(soak.stations)):
            await soak.async_take(here, [turn])
        soak.read_memory(f"After {len(outages)} turns")
        for part in range(READINGS):
            end = len(rest) * (part + 1) // READINGS
            await soak.async_share(rest[len(rest) * part // READINGS : end])
            soak.read_memory(f"After {len(outages) + end:,} turns")
        others = await _async_try_another_home(folder)  # while the cache grows old
        await soak.async_outlast_the_cache()
        # If what the cache freed is used again, these add nothing to the process's size.
        more = [_Turn(turns + number) for number in range(1, int(turns * ENCORE_SHARE) + 1)]
        await soak.async_share(more)
        soak.read_memory(f"After {len(more)} more turns")
    memory = ("Home Assistant's MB", "Its Python blocks, thousands", "Cached speech", "Tasks")
    return "\n".join(
        (
            markdown(("Soak", "Result"), [*soak.rows(), *others]),
            markdown(("Memory", *memory, "Satellites' MB"), soak.memory),
        )
    )
