"""The time that matching by sound adds to a turn, in a large home."""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from homeassistant.core import HomeAssistant

from custom_components.neko.server.wav import Format, Sound
from demo.home import load
from devkit.toolchain import ROOT, say
from devkit.voices import Condition

from . import engine_rig
from .bench_report import section, verdict
from .bench_setup import NEKO, PUBLIC, async_enlarge, async_small_home
from .dialogues import read_dialogues
from .report import percentile
from .scoring import add_speaker, async_say
from .speech import async_record

MOST_MS = 50
# The hardest to hear. With no hint either, most of these come out misspelt.
VOICE = Condition("mei-low", "room")
ORDERS = tuple(
    f"{number % 5 + 1}階の{room}の{order}"
    for room in ("客室", "書斎", "納戸", "応接間", "作業室")
    for number, order in enumerate(
        (
            *("照明をつけて", "暖房を22度にして", "加湿器を止めて", "湿度を教えて"),
            *("空気清浄機をつけて", "テレビの音量を15にして", "カーテンを半分開けて"),
            *("スタンドを消して、ヒーターもつけて", "冷房を入れてくれる？", "温度は何度？"),
        )
    )
)
OVERHEARD_EVERY = 10


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return the tables for a turn and for getting ready."""
    home = await async_small_home(hass)
    await async_enlarge(home)
    recordings = await async_record(ORDERS, [VOICE])
    async with engine_rig.neko(hass, folder) as neko:
        preparing = await _async_preparing(neko)
        say(f"Recognising {len(ORDERS)} commands ...")
        server = neko.entry.runtime_data.coordinator.server
        heard = [
            await server.async_transcribe(Sound(Format(16000), each.pcm), "ja", "")
            for each in recordings.values()
        ]
        rows = []
        for label, (turns, only_misheard) in _samples(heard).items():
            times = []
            for texts in turns:
                ms, as_written = await _async_added(hass, neko, texts, home.areas["リビング"])
                times += [] if as_written and only_misheard else [ms]
            if times:
                p95 = percentile(times, 95)
                figures = (f"{each:.1f} ms" for each in (median(times), p95, max(times)))
                target = verdict(f"p95 under {MOST_MS} ms", p95 < MOST_MS)
                rows.append([label, len(times), *figures, target])
    size = f"with {len(home.devices)} entities"
    return section(
        f"Time that matching by sound adds to a turn, {size}",
        ["Text", "Turns", "Median", "p95", "Longest", "Target"],
        rows,
    ) + section(f"Getting ready to match by sound, {size}", ["Step", "Time"], preparing)


def _samples(heard: Sequence[list[str]]) -> dict[str, tuple[list[list[str]], bool]]:
    """Return each row's turns, and whether to leave out those that make sense as written."""
    cases = [case for path in sorted(ROOT.glob("cases/*.yaml")) for case in load(path)["cases"]]
    said = [case["say"] for case in cases if case["kind"] == "leave"]
    talk = [each if isinstance(each, str) else str(each[-1]) for each in said]
    samples = {
        "misheard commands, with Whisper's other hypotheses": ([*filter(any, heard)], True),
        "misheard commands, one transcript": ([each[:1] for each in heard if each[0]], True),
        "talk that asks for nothing, from the cases": ([[each] for each in talk], False),
    }
    if (file := PUBLIC / "overheard.tsv").exists():
        lines = [line for dialogue in read_dialogues(file) for line in dialogue]
        samples["people's conversation"] = ([[each] for each in lines[::OVERHEARD_EVERY]], False)
    return samples


async def _async_preparing(neko: engine_rig.Neko) -> list[list[str]]:
    """Time the first build, which Neko would otherwise begin by itself after a second."""
    with neko.agent.idle.busy(interrupt=True):
        start = time.monotonic()
        await neko.agent.parsing.async_japanese()
        grammar = time.monotonic()
        await neko.async_ready()
        end = time.monotonic()
    return [
        ["the grammar, which typing needs too", f"{grammar - start:.2f} s"],
        ["the pronunciations, with the engine's readings", f"{end - grammar:.2f} s"],
    ]


async def _async_added(
    hass: HomeAssistant, neko: engine_rig.Neko, texts: Sequence[str], room: str
) -> tuple[float, bool]:
    """Return the milliseconds that sound adds, and whether the text made sense without it.

    Only the parse is timed, since the two turns may go on to do different things.
    """
    parsing = neko.agent.parsing

    async def turn(text: str) -> engine_rig.Call:
        speaker = add_speaker(hass, neko.entry.entry_id, room)
        # Else the first word after a change to the registry would pay for looking at it.
        await neko.async_ready()
        with engine_rig.watch(parsing, "async_parse") as calls:
            await async_say(hass, NEKO, text, speaker, speaker)
        return calls[0] if calls else engine_rig.Call(0, 0, None)

    parsing.async_forget()
    start = time.monotonic()
    text = await parsing.by_sound.async_transcribed(await parsing.async_japanese(), texts)
    seconds = time.monotonic() - start
    by_sound = await turn(text)
    with neko.as_written():
        written = await turn(texts[0])
    seconds += (by_sound.ended - by_sound.began) - (written.ended - written.began)
    return seconds * 1000, bool(written.result and written.result.understood)
