"""Speech over the cat's, through PulseAudio, with the speaker looped into the microphone."""

import asyncio
import os
import random
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from demo.home import Home
from demo.instance import async_add_satellite
from devkit import voices
from devkit.toolchain import say
from devkit.voices import Condition

from . import engine_rig, listening_sound
from .bench_report import section, verdict
from .bench_setup import async_small_home
from .listening import cpu_s
from .listening_sound import DEVICES
from .report import percentile
from .soak_rig import BYTES_PER_S, SatelliteProcess, until
from .speech import async_record
from .talk_over_rig import EchoingRoom, Wire

SIZE = int(os.environ.get("NEKO_TALK_OVER_SIZE", "100"))
DELAYS_MS = (50, 110, 175, 240, 300)
MOST_S, LEAST_SHARE, MOST_CPU = 0.5, 0.9, 0.15
VERDICT_S = 12
PEOPLE = [Condition(each, "close") for each in ("mei-low", "jf_alpha", "jm_kumo", "jf_tebukuro")]

SHORT_REPLIES = (
    "照明をつけたぞ。",
    "ねこ。ストップ。",
    "今は七時である。",
    "ねこ、電気を消して。",
    "やめて。止めて。",
    "吾輩は猫である。",
    "どの部屋であるか？",
)
LONG_REPLIES = (
    "明日の東京は晴れのち曇り、最高気温は二十三度の見込みである。",
    "今日の予定は三つある。十時に歯医者、午後に買い物である。",
    "洗濯が終わったぞ。外は風が強いから、部屋に干すがよい。",
)
QUESTION = "どの部屋にするのであるか？"
ORDER, LIGHT = "ねこ、キッチンライトをつけて", "light.kitchen"
NAME, WAKE_WORD, ANSWER = "ねこちゃん", "オッケーナブー", "キッチン"
INTERRUPTIONS = ("ストップ", "やめて", ORDER, "止めて", "ストップ", NAME, "ストップ")
TALK = (
    "昨日の試合はすごかったね",
    "そうなんだ",
    "続いては全国のお天気です",
    "テレビを止めてくれる？",
)

NOTES = """\
The echo is as loud as the speaker, and the person's peak is half of a recording's. Recognition is \
by Whisper small. Replies are announcements, and some hold the cat's name or 「ストップ」. \
The time is from the person's first sound to the speaker's last, so it includes the word itself. \
The wake word is counted apart: its model is English, and over the room's hum it seldom hears a \
synthetic Japanese voice even with no echo.

"""


class _Trials:
    """Each returns whether it went as it should."""

    def __init__(
        self, home: Home, room: EchoingRoom, wire: Wire, said: dict[str, list[bytes]]
    ) -> None:
        self.times: list[float] = []
        self.pauses = 0
        self._home, self._hass, self._room, self._wire = home, home.hass, room, wire
        self._said = {text: cycle(each) for text, each in said.items()}
        self._random = random.Random(1)
        self._long = cycle(LONG_REPLIES)
        [self._entity_id] = home.hass.states.async_entity_ids("assist_satellite")

    async def async_reply(self, text: str) -> bool:
        """Let the cat speak to an empty room. After a question, any voice would start a turn."""
        asks = text.endswith("？")
        await (await self._async_speak(text, "start_conversation" if asks else "announce"))
        await asyncio.sleep(0.3)
        self.pauses += bool(self._wire.verdicts)
        return not self._wire.turns and self._wire.refused_all

    async def async_interrupt(self, words: str) -> bool:
        """Say something to the cat in the middle of a reply."""
        self._home.reset({})
        speaking = await self._async_talk_over(words)
        await speaking
        ended, wire = time.monotonic(), self._wire
        if words == WAKE_WORD:
            cut_short = ended - self._room.person_sounds[-1] < 1
            worked = cut_short and await _async_happens(lambda: wire.turns, 1)
        else:
            ended, last = wire.verdicts[-1] if wire.verdicts else (ended, "")
            worked = last == ("request" if words in (ORDER, NAME) else "stop")
        if worked:
            self.times.append(self._room.to_silence(before=ended))
        if worked and words == ORDER:
            worked = await _async_happens(lambda: self._hass.states.is_state(LIGHT, "on"))
        elif worked and words == NAME:
            worked = await _async_happens(lambda: wire.heard)
        return worked

    async def async_talk(self, words: str) -> bool:
        """Talk to somebody else. The reply must be heard again afterwards, to its end."""
        await (await self._async_talk_over(words))
        room, wire = self._room, self._wire
        went_on = room.cat_sounds[-1] > room.person_sounds[-1]
        return went_on and not wire.heard and wire.refused_all

    async def async_answer(self, early_s: float) -> bool:
        """Answer a question this long before its last sound."""
        await (await self._async_speak(QUESTION, "announce"))
        length = self._room.cat_sounds[-1] - self._room.cat_sounds[0]
        asking = await self._async_speak(QUESTION, "ask_question")
        await asyncio.sleep(length - early_s)
        await self._room.async_say(next(self._said[ANSWER]))
        await asking
        return any(ANSWER in each for each in self._wire.heard)

    async def _async_talk_over(self, words: str) -> asyncio.Task[None]:
        speaking = await self._async_speak(next(self._long), "announce")
        await asyncio.sleep(self._random.uniform(0.5, 1.2))
        await self._room.async_say(next(self._said[words]))
        return speaking

    async def _async_speak(self, text: str, action: str) -> asyncio.Task[None]:
        """Return the action, once its sound has begun. It replaces whatever was going on."""
        self._room.clear()
        self._wire.clear()
        key = {"announce": "message", "start_conversation": "start_message"}.get(action, "question")
        data = {"entity_id": self._entity_id, key: text, "preannounce": False}

        async def call() -> None:
            with suppress(HomeAssistantError):  # no answer, which is a result
                answers = action == "ask_question"
                await self._hass.services.async_call(
                    "assist_satellite", action, data, blocking=True, return_response=answers
                )

        task = asyncio.create_task(call())
        await until(lambda: self._room.cat_sounds)
        return task

    async def async_settle(self) -> None:
        """Wait for the end of a turn that a trial began."""
        busy = ("processing", "responding")
        await until(lambda: not any(self._hass.states.is_state(self._entity_id, e) for e in busy))


async def _async_happens(condition: Callable[[], object], seconds: float = VERDICT_S) -> bool:
    with suppress(TimeoutError):
        await until(condition, seconds)
    return bool(condition())


async def _async_recordings() -> dict[str, list[bytes]]:
    margin = round(voices.MARGIN_S * BYTES_PER_S)
    recorded = await async_record(dict.fromkeys((*INTERRUPTIONS, *TALK, ANSWER)), PEOPLE)
    recorded |= await async_record([WAKE_WORD], [Condition("mei", "close")])
    said = defaultdict(list)
    for (text, _), speech in recorded.items():
        said[text].append(speech.pcm[margin:-margin])
    return said


async def _async_run(trials: _Trials, room: EchoingRoom, wire: Wire) -> dict[str, Counter[bool]]:
    few = max(len(DELAYS_MS), SIZE // 10)
    kinds: dict[str, tuple[int, Callable[[Any], Awaitable[bool]], Iterator[object]]] = {
        "replies": (SIZE, trials.async_reply, cycle(SHORT_REPLIES)),
        "interruptions": (SIZE, trials.async_interrupt, cycle(INTERRUPTIONS)),
        "wake words": (len(DELAYS_MS), trials.async_interrupt, cycle([WAKE_WORD])),
        "talk": (few, trials.async_talk, cycle(TALK)),
        "answers": (len(DELAYS_MS), trials.async_answer, cycle((0.6, 0.3, 0.0))),
    }
    results: dict[str, Counter[bool]] = defaultdict(Counter)
    for number, delay_ms in enumerate(DELAYS_MS):
        async with room.echoing(delay_ms):
            for kind, (count, attempt, cases) in kinds.items():
                for _, case in zip(range(number, count, len(DELAYS_MS)), cases, strict=False):
                    results[kind][right := await attempt(case)] += 1
                    judged = [str(each) for _, each in wire.verdicts]
                    outcome = "right" if right else "not right"
                    say(f"{delay_ms} ms, {kind}, {case}: {outcome} {judged} {wire.heard}")
                    await trials.async_settle()
    return results


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return a table. The satellite has its default settings."""
    if not listening_sound.AVAILABLE:
        return f"Talking over the cat was not measured: it needs {listening_sound.NEEDS}."
    home, said, wire = await async_small_home(hass), await _async_recordings(), Wire()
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
                trials = _Trials(home, room, wire, said)
                began, used = time.monotonic(), cpu_s(process.pid)
                async with room.listening():
                    results = await _async_run(trials, room, wire)
                share = (cpu_s(process.pid) - used) / (time.monotonic() - began)
        finally:
            await process.async_stop()
    return _table(results, trials, share) + NOTES


def _table(results: dict[str, Counter[bool]], trials: _Trials, cpu: float) -> str:
    def row(label: str, kind: str, least: float = 1) -> list[str]:
        right, count = results[kind][True], results[kind].total()
        return [label, f"{right} of {count}", verdict(f"{least:.0%}", right >= least * count)]

    ms = [each * 1000 for each in trials.times] or [float("nan")]
    in_time = sum(each <= MOST_S for each in trials.times)
    return section(
        f"Talking over the cat, with its echo {DELAYS_MS[0]} to {DELAYS_MS[-1]} ms late",
        ["Measure", "Result", "Target"],
        [
            row("Replies that start no turn, and do not stop themselves", "replies"),
            ["Replies that paused for their own echo", trials.pauses, ""],
            row("Interruptions that work", "interruptions", LEAST_SHARE),
            [*row("Interruptions by the wake word", "wake words")[:2], ""],
            [
                "Time to silence, median / p95",
                f"{percentile(ms, 50):.0f} / {percentile(ms, 95):.0f} ms;"
                f" {in_time} of {len(trials.times)} in time",
                verdict(f"p95 in {MOST_S} s", percentile(ms, 95) <= MOST_S * 1000),
            ],
            row("Replies that outlast other talk, which starts no turn", "talk"),
            row("Answers over the end of a question that are heard", "answers"),
            ["The satellite's CPU", f"{cpu:.1%} of a core", verdict("15%", cpu < MOST_CPU)],
        ],
    )
