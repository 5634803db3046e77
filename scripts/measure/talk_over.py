"""Speech over the cat's, through PulseAudio, with the speaker looped into the microphone."""

import os
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant

from demo.instance import async_add_satellite
from devkit.toolchain import say

from . import engine_rig, listening_sound
from .bench_report import section, verdict
from .bench_setup import async_small_home
from .listening import cpu_s
from .listening_sound import DEVICES
from .report import percentile
from .soak_rig import SatelliteProcess, until
from .talk_over_rig import EchoingRoom, Wire
from .talk_over_trials import (
    FOR_A_SHORT_REPLY,
    NAME,
    ORDER,
    OWN_ORDERS,
    WAKE_WORD,
    WAKERS,
    Trials,
    async_recordings,
)

SIZE = int(os.environ.get("NEKO_TALK_OVER_SIZE", "100"))
DELAYS_MS = (50, 110, 175, 240, 300)
MOST_S, LEAST_SHARE, MOST_CPU = 0.5, 0.9, 0.15
# By delay in milliseconds and volume in per cent. The second clips.
BAD_ECHOES = ((1100, 100), (175, 250))
RECOVERS_WITHIN = 5  # replies

REPLIES = (
    "照明をつけたぞ。",
    "ねこ。ストップ。",
    FOR_A_SHORT_REPLY,
    "今は七時である。",
    "ねこ、電気を消して。",
    "やめて。止めて。",
    "吾輩は猫である。",
    "どの部屋であるか？",
)
INTERRUPTIONS = ("ストップ", "やめて", WAKE_WORD, ORDER, "止めて", "ストップ", NAME, WAKE_WORD)
INTERRUPTED = ("announcement", "announcement", "turn")
BELL_STOPS = (
    ("ストップ", "alarm"),
    ("止めて", "timer"),
    ("止めて", "alarm"),
    ("ストップ", "timer"),
)
TALK = (
    "昨日の試合はすごかったね",
    "そうなんだ",
    "続いては全国のお天気です",
    "テレビを止めてくれる？",
)
TALK_OVER_BELL = ("はい", "ありがとうございます", *TALK)

NOTES = """\
The echo is as loud as the speaker, and the person's peak is half of a recording's. Recognition is \
by Whisper small. A third of what is interrupted, and an eighth of the replies, answer a spoken \
request; the rest are announcements, some with the cat's name, 「ストップ」 or an order in them. \
The time is from the person's first sound to the speaker's last, so it includes the word itself. \
A quarter of the interruptions are the wake word, in five synthetic voices that were chosen \
because its English model hears them with no echo. The echoes that cannot be cancelled are one \
that is 1.1 s late and one that clips.

"""

type _Trial = Callable[[Any], Awaitable[bool]]


async def _async_run(
    trials: Trials, room: EchoingRoom, wire: Wire, recognised: list[engine_rig.Call]
) -> dict[str, Counter[bool]]:
    results: dict[str, Counter[bool]] = defaultdict(Counter)

    async def attempt(echo: str, kind: str, trial: _Trial, case: object) -> None:
        times = trials.bell_times if kind == "bells" else trials.times
        timed = len(times)
        results[kind][right := await trial(case)] += 1
        seconds = [f"{each:.2f} s" for each in times[timed:]]
        if kind == "interruptions" and isinstance(case, tuple):
            for part in case:
                results[part][right] += 1
        judged = [str(each) for _, each in wire.verdicts]
        texts = [each.result[0] for each in recognised]
        recognised.clear()
        outcome = "right" if right else "not right"
        say(f"{echo}, {kind}, {case}: {outcome} {judged + texts + seconds}")
        await trials.async_settle()

    few = max(len(DELAYS_MS), SIZE // 10)
    interruptions = zip(cycle(INTERRUPTIONS), cycle(INTERRUPTED))
    kinds: dict[str, tuple[int, _Trial, Iterator[object]]] = {
        "replies": (SIZE, trials.async_reply, cycle(REPLIES)),
        "interruptions": (SIZE, trials.async_interrupt, interruptions),
        "talk": (few, trials.async_talk, cycle(TALK)),
        "answers": (few, trials.async_answer, cycle((0.6, 0.3, 0.0))),
        "bells": (few, trials.async_stop_bell, cycle(BELL_STOPS)),
        "talk over bells": (len(DELAYS_MS), trials.async_outlast_talk, cycle(TALK_OVER_BELL)),
    }
    for number, delay_ms in enumerate(DELAYS_MS):
        async with room.echoing(delay_ms):
            for kind, (count, trial, cases) in kinds.items():
                for _, case in zip(range(number, count, len(DELAYS_MS)), cases, strict=False):
                    await attempt(f"{delay_ms} ms", kind, trial, case)
    for delay_ms, volume in BAD_ECHOES:
        async with room.echoing(delay_ms, volume):
            for _ in range(2):
                echo = f"{delay_ms} ms at {volume}%"
                await attempt(echo, "bad echoes", trials.async_hear_itself, OWN_ORDERS)
        async with room.echoing(DELAYS_MS[0]):
            await attempt("afterwards", "recoveries", trials.async_recover, RECOVERS_WITHIN)
    for _ in range(max(len(WAKERS), few)):
        await attempt("no echo", "control", trials.async_wake, WAKE_WORD)
    return results


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return a table. The satellite has its default settings."""
    if not listening_sound.AVAILABLE:
        return f"Talking over the cat was not measured: it needs {listening_sound.NEEDS}."
    home, wire = await async_small_home(hass), Wire()
    said = await async_recordings(*INTERRUPTIONS, *TALK_OVER_BELL)
    async with engine_rig.neko(hass, folder) as neko, listening_sound.sound_server() as pulse:
        process = SatelliteProcess(folder, "--hat", "none", *DEVICES, **pulse.environment)
        room = EchoingRoom(pulse)
        try:
            await process.async_start()
            with wire.watching():
                area = home.areas["リビング"]
                await async_add_satellite(hass, neko.entry, process.port, area, process.log)
                await until(
                    lambda: any(
                        e.state == "idle" for e in hass.states.async_all("assist_satellite")
                    )
                )
                await neko.async_ready()
                trials = Trials(home, neko, room, wire, said)
                began, used = time.monotonic(), cpu_s(process.pid)
                server = neko.entry.runtime_data.coordinator.server
                with engine_rig.watch(server, "async_transcribe") as recognised:
                    async with room.listening():
                        results = await _async_run(trials, room, wire, recognised)
                share = (cpu_s(process.pid) - used) / (time.monotonic() - began)
        finally:
            await process.async_stop()
    return _table(results, trials, share) + NOTES


def _table(results: dict[str, Counter[bool]], trials: Trials, cpu: float) -> str:
    def row(label: str, kind: str, least: float | None = 1) -> list[str]:
        right, count = results[kind][True], results[kind].total()
        target = verdict(f"{least:.0%}", right >= least * count) if least else ""
        return [label, f"{right} of {count}", target]

    def timing(label: str, times: list[float]) -> list[str]:
        ms = [each * 1000 for each in times] or [float("nan")]
        return [
            f"{label}, median / p95",
            f"{percentile(ms, 50):.0f} / {percentile(ms, 95):.0f} ms;"
            f" {sum(each <= MOST_S for each in times)} of {len(times)} in time",
            verdict(f"p95 in {MOST_S} s", percentile(ms, 95) <= MOST_S * 1000),
        ]

    return section(
        f"Talking over the cat, with its echo {DELAYS_MS[0]} to {DELAYS_MS[-1]} ms late",
        ["Measure", "Result", "Target"],
        [
            row("Replies that start no turn, and do not stop themselves", "replies"),
            ["Replies that paused for their own echo", trials.pauses, ""],
            row("Interruptions that work", "interruptions", LEAST_SHARE),
            row("Of those, during the reply to a request", "turn", None),
            row("Of those, by the wake word", WAKE_WORD, None),
            row("The same wake words, with the cat silent", "control", None),
            timing("Time to silence", trials.times),
            row("Replies that outlast other talk, which starts no turn", "talk"),
            row("Answers over the end of a question that are heard", "answers"),
            row("Alarms and timers that a word stops", "bells", LEAST_SHARE),
            timing("Time to the bell's silence", trials.bell_times),
            row("Alarms that outlast other talk", "talk over bells"),
            row("Own orders that are ignored, with an echo that cannot be cancelled", "bad echoes"),
            row(f"Interruptions work again within {RECOVERS_WITHIN} replies", "recoveries"),
            ["The satellite's CPU", f"{cpu:.1%} of a core", verdict("15%", cpu < MOST_CPU)],
        ],
    )
