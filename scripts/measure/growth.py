"""What a large home costs: building the grammar, a rename, and stalls of the event loop."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from custom_components.neko.agent.agent import Agent
from custom_components.neko.devices.catalog import LiveCatalog
from custom_components.neko.language.ja.by_sound import Candidates, Pronunciations
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.reflex import Reflex
from demo.home import Home
from demo.instance import async_configure
from devkit.toolchain import SetupError, say

from .bench_report import section, verdict
from .bench_setup import NEKO
from .scoring import add_speaker, async_say
from .scripted import Reply, ScriptedServer

SIZES = (500, 5000)
MOST_MS = 50
SETTLE_S = 3  # longer than the quiet that Neko waits for before its own work

_ROOMS = ("リビング", "寝室", "書斎", "和室", "キッチン", "納戸", "応接間", "廊下", "玄関", "食堂")
_METER = {"id": "sensor", "state": "22.5"}
_ENTITIES: tuple[dict[str, Any], ...] = (
    {"id": "light", "name": "{room}の照明", "brightness": 100},
    {"id": "light", "name": "スタンド", "brightness": 50},
    {"id": "light", "name": "Hue lamp {number}", "brightness": 50},
    {"id": "climate", "name": "{room} エアコン", "temperature": 25},
    {"id": "cover", "name": "カーテン", "position": 0, "device_class": "curtain"},
    {"id": "switch", "name": "プラグミニ {number:X}"},
    {"id": "humidifier", "name": "加湿器"},
    {"id": "media_player", "name": "テレビ", "volume": 20, "device_class": "tv"},
    _METER | {"name": "温湿度計 {number:X} 温度", "device_class": "temperature", "unit": "°C"},
    _METER | {"name": "温湿度計 {number:X} 湿度", "device_class": "humidity", "unit": "%"},
)
_COMMAND, _LIT = "リビングの照明つけて", "light.room0_0"
_RENAMED = "light.room7_1"
_LOOK_UPS = (
    ("observe", {"target": "devices"}),
    ("control_device", {"name": "書斎の電気", "action": "on"}),
    ("control_device", {"name": "スタンド", "action": "on"}),
)
_CHUNKS = ("あ", "あ。", "(", "[a](", "```", '{"a":', "\n", "<think></think>")


@dataclass
class Stall:
    """The longest pass of the event loop, in milliseconds."""

    work: float = 0  # the loop's own CPU time, less the collector's
    wall: float = 0  # with the collector, other threads and other programs


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return the tables of costs and of stalls."""
    costs, stalls = [], []
    server, rooms = ScriptedServer(), 0
    async with server.serving():
        for size in SIZES:
            say(f"Installing {size} entities ...")
            await Home.async_install(hass, _wing(range(rooms, rooms := size // len(_ENTITIES))))
            await hass.async_block_till_done()
            building = await _async_building(hass)
            turns, longest = await _async_turns(hass, server, rooms)
            costs.append(building | turns)
            stalls.append(longest)
    sizes = [f"{size:,} entities" for size in SIZES]
    return section(
        "The cost of a home's size",
        ["", *sizes],
        [[step, *(f"{each[step]:.0f} ms" for each in costs)] for step in costs[0]],
    ) + section(
        "The longest stall of the event loop: its own work (and by the clock)",
        ["During", *sizes, "Target"],
        [
            [
                step,
                *(f"{each[step].work:.0f} ms ({each[step].wall:.0f})" for each in stalls),
                verdict(f"under {MOST_MS} ms", all(each[step].work < MOST_MS for each in stalls)),
            ]
            for step in stalls[0]
        ],
    )


def _room(number: int) -> str:
    if number < len(_ROOMS):
        return _ROOMS[number]
    if number < 5 * len(_ROOMS):
        return f"{number // len(_ROOMS) + 1}階の{_ROOMS[number % len(_ROOMS)]}"
    return f"{number + 100}号室" if number % 2 else f"会議室{number}"


def _wing(rooms: range) -> dict[str, Any]:
    """Half of the names are in every room, and half are unique."""
    return {
        "areas": [{"name": _room(n), "floor": f"{n // len(_ROOMS) % 5 + 1}階"} for n in rooms],
        "entities": [
            {"state": "off", **fields, "area": _room(n)}
            | {"id": f"{fields['id']}.room{n}_{index}"}
            | {"name": fields["name"].format(room=_room(n), number=n + 1)}
            for n in rooms
            for index, fields in enumerate(_ENTITIES)
        ],
    }


async def _async_building(hass: HomeAssistant) -> dict[str, float]:
    """Return the CPU time of each step. The second home is built after the first, as it grows."""
    live, times = LiveCatalog(hass), {}
    stops = live.async_start(lambda: None)
    for when in ("for new rooms", "after a rename"):
        start = time.thread_time()
        catalog = await live.async_get()
        read = time.thread_time()
        names = Names(catalog)
        Reflex(names, "ねこ")
        built = time.thread_time()
        Pronunciations(Candidates(names, "ねこ"), {})
        times[f"CPU for the catalog, {when}"] = (read - start) * 1000
        times[f"CPU for the grammar, {when}"] = (built - read) * 1000
        times[f"CPU for its pronunciations, {when}"] = (time.thread_time() - built) * 1000
        _rename(hass)
    for stop in stops:
        stop()
    return times


def _rename(hass: HomeAssistant) -> None:
    er.async_get(hass).async_update_entity(_RENAMED, name=f"読書灯 {time.monotonic_ns() % 10**6}")


async def _async_turns(
    hass: HomeAssistant, server: ScriptedServer, rooms: int
) -> tuple[dict[str, float], dict[str, Stall]]:
    stalls: dict[str, Stall] = {}

    async def turn(text: str, reply: Reply | str = "うむ。", language: str = "ja") -> None:
        server.script.clear()
        server.will(reply, "うむ。")
        await async_say(hass, NEKO, text, f"growth-{time.monotonic_ns()}", speaker, language)

    async def command_ms() -> float:
        await hass.services.async_call("light", "turn_off", {"entity_id": _LIT}, blocking=True)
        start = time.perf_counter()
        await turn(_COMMAND)
        if not hass.states.is_state(_LIT, "on"):
            raise SetupError(f"「{_COMMAND}」 did not light {_LIT}.")
        return (time.perf_counter() - start) * 1000

    async with _watching(stalls, "set-up and the first command"):
        entry = await async_configure(hass, "neko", {"url": server.url})
        speaker = add_speaker(hass, entry.entry_id, None)
        await command_ms()
        await asyncio.sleep(SETTLE_S)
    times = {"A plain command, by the clock": await command_ms()}
    async with _watching(stalls, "a rename and the next command"):
        _rename(hass)
        times["… straight after a rename"] = await command_ms()
        await asyncio.sleep(SETTLE_S)
    for step, text, reply in _trials(rooms):
        async with _watching(stalls, step):
            await turn(text, reply)
    for text in dict.fromkeys(text for _, text, _ in _trials(rooms)):
        async with _watching(stalls, "judging any of these as speech, before its turn"):
            await _async_judge(entry.runtime_data.agent, text)
    async with _watching(stalls, "the first turn in English"):
        await turn("What do cats like to eat?", "Fish.", "en")
    await hass.config_entries.async_remove(entry.entry_id)
    return times, stalls


async def _async_judge(agent: Agent, text: str) -> None:
    """Do what a satellite has done at a pause and with the transcript, with and without a name."""
    attention, parser = agent.attention, await agent.parsing.async_japanese()
    for overheard in (False, True):
        await attention.async_completeness(text, None, overheard=overheard)
        await asyncio.sleep(0)
        situation = replace(attention.situation(None, None), overheard=overheard)
        attention.parse(parser, text, situation)
        attention.gist(parser, text)()
        agent.pin.conceal(parser, text, situation)
        await asyncio.sleep(0)


def _trials(rooms: int) -> Iterator[tuple[str, str, Reply | str]]:
    """Yield what a trial is an example of, what is said, and what the model then answers."""
    call = Reply(calls=[("control_device", {"name": "寝室の照明", "action": "on"})])
    yield "a turn of the model", "猫の好きな食べ物は？", "魚である。"
    yield "a turn of the model", "そろそろ本でも読みたいな", call
    for tool, arguments in _LOOK_UPS:
        yield (
            "the model looking for devices",
            "快適に過ごしたいな",
            Reply(calls=[(tool, arguments)]),
        )
    for text in ("全部消して", "家中の電気を全部消して", "寝室以外全部消して"):
        yield "「全部消して」 and the like", text, "うむ。"
    for word in ("電気、", "寝室と", "暑いから、", "温度教えて、", "電気つけて、"):
        yield "「電気、」 40 times, and the like", word * (120 // len(word)), "うむ。"
    listed = "、".join(map(_room, range(rooms)))
    for text in (f"{listed[:110]}の温度は？", listed[:4000]):
        yield "a list of rooms", text, "うむ。"
    for word in ("あ", "電気、", "ライト1と", "鬱"):
        yield "4,000 characters", word * (4000 // len(word)), "うむ。"
    for piece in _CHUNKS:
        chunks = Reply([(piece * 9000)[:9000]] * 3)
        yield "three chunks of 9,000 characters from the model", "何か話をしてよ", chunks


@asynccontextmanager
async def _watching(stalls: dict[str, Stall], step: str) -> AsyncIterator[None]:
    """Keep the longest pass of the loop. A collection takes as long as all of the heap needs."""
    stall = stalls.setdefault(step, Stall())
    collecting = 0.0

    def on_collection(phase: str, _info: Mapping[str, int]) -> None:
        nonlocal collecting
        with suppress(RuntimeError):  # in another thread
            asyncio.get_running_loop()
            collecting += time.thread_time() * (1 if phase == "stop" else -1)

    async def watch() -> None:
        while True:
            work, wall = time.thread_time() - collecting, time.perf_counter()
            await asyncio.sleep(0)
            stall.work = max(stall.work, (time.thread_time() - collecting - work) * 1000)
            stall.wall = max(stall.wall, (time.perf_counter() - wall) * 1000)

    gc.callbacks.append(on_collection)
    task = asyncio.create_task(watch())
    try:
        await asyncio.sleep(0)
        yield
        await asyncio.sleep(0.2)  # for what a turn leaves running
    finally:
        task.cancel()
        gc.callbacks.remove(on_collection)
