"""How many confirmations are ready before anybody has spoken, and what making them costs."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from custom_components.neko.agent.ready import quiet
from demo.home import Home, load
from devkit.toolchain import ROOT

from .bench_report import section
from .bench_setup import NEKO
from .case_files import read
from .case_stage import staged
from .first_sound import BYTES_PER_S
from .paced_voicevox import PI_SECONDS_PER_SECOND, PacedVoicevox
from .scoring import add_speaker, async_say

PATIENCE_S = 300
DEMO_HOME = ROOT / "scripts/demo/home.yaml"
# Model-written: what a first day in the demo's home might bring.
DEMO_ORDERS = (
    *(
        f"{name}{verb}"
        for name in ("電気", "寝室の照明", "エアコン", "テレビ", "扇風機", "加湿器", "プラグ")
        for verb in ("つけて", "消して")
    ),
    *("カーテン開けて", "カーテン閉めて", "掃除機かけて", "掃除機戻して", "鍵閉めて", "映画モード"),
    *("お風呂沸かして", "暖房つけて", "エアコン26度にして", "電気を50%にして", "テレビつけて"),
    *("テレビの音量上げて", "カラー電球を赤にして", "ジャズかけて", "全部消して"),
    "牛乳と卵を買い物リストに入れて",
)


async def async_until(condition: Callable[[], bool]) -> None:
    """Return as soon as it holds."""
    async with asyncio.timeout(PATIENCE_S):
        while not condition():  # noqa: ASYNC110  # nothing has an event for these
            await asyncio.sleep(0.005)


async def async_rehearsed(entry: ConfigEntry, voicevox: PacedVoicevox) -> None:
    """Let Neko make all that it wants to, without waiting as long as a Pi would, or for night."""
    voicevox.waits = False
    with patch.object(quiet, "LONG_QUIET_S", quiet.QUIET_S):
        entry.runtime_data.agent.ready.async_review()
        await async_until(lambda: not entry.runtime_data.agent.ready.is_working)
    voicevox.waits = True


async def async_first_day(hass: HomeAssistant, entry: ConfigEntry, voicevox: PacedVoicevox) -> str:
    """Return the table for two homes, each installed in turn. Typed turns teach Neko nothing."""
    demo, rows = await Home.async_install(hass, load(DEMO_HOME)), list[list[str]]()
    speaker = add_speaker(hass, entry.entry_id, demo.areas["リビング"])
    async with _row("the demo", entry, voicevox, rows) as end_case:
        for order in DEMO_ORDERS:
            await async_say(hass, NEKO, order, order, speaker)
            end_case()
    await demo.async_remove()
    description = read(ROOT / "cases/week.yaml")
    week = await Home.async_install(hass, description)
    async with (
        staged(week, entry, description) as stage,
        _row("`cases/week.yaml`", entry, voicevox, rows) as end_case,
    ):
        for case in description["cases"]:
            if case["kind"] == "command":
                await stage.async_run(NEKO, case)
                end_case()
    await week.async_remove()
    header = ["Home", "Devices' confirmations ready", "All commands'", "Sounds", "Disk", "On a Pi"]
    return section("Ready on the first day", header, rows)


@asynccontextmanager
async def _row(
    name: str, entry: ConfigEntry, voicevox: PacedVoicevox, rows: list[list[str]]
) -> AsyncIterator[Callable[[], None]]:
    """Yield what counts the last reply. Nothing is learnt or made in the meantime."""
    await async_rehearsed(entry, voicevox)
    neko = entry.runtime_data
    answer, replies, counted = neko.agent.async_answer, [], []

    async def noting(*arguments: Any) -> Any:
        turn = await answer(*arguments)
        replies.append(turn.reply)
        return turn

    def end_case() -> None:
        if (reply := replies[-1]).path == "reflex":
            wordings = map(reply.language.wordings, reply.facts)
            ready = all(any(map(neko.agent.ready.has, each)) for each in wordings)
            counted.append((bool(reply.result.outcomes), ready))

    with neko.agent.idle.busy(interrupt=False), patch.object(neko.agent, "async_answer", noting):
        yield end_case
    sizes = await asyncio.to_thread(_sizes, Path(neko.tools.hass.config.cache_path("neko")))
    of_devices = [ready for is_device, ready in counted if is_device]
    rows.append(
        [
            *(name, _share(of_devices), _share([ready for _, ready in counted])),
            *(str(len(sizes)), f"{sum(sizes) / 1e6:.0f} MB"),
            f"{sum(sizes) / BYTES_PER_S * PI_SECONDS_PER_SECOND / 60:.1f} min",
        ]
    )


def _sizes(folder: Path) -> list[int]:
    return [each.stat().st_size for each in folder.rglob("*.wav")]


def _share(ready: list[bool]) -> str:
    return f"{sum(ready)} of {len(ready)} ({sum(ready) / len(ready):.0%})"
