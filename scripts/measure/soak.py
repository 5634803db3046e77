"""500 turns through a real satellite and Home Assistant, with random faults and interruptions.

Speech recognition, the voice and the model are scripted, so that the turns come quickly.
"""

import asyncio
import gc
import io
import os
import random
import signal
import time
import wave
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from demo.instance import async_add_satellite, async_configure

from .scripted import Reply, ScriptedServer
from .soak_home import HomeProcess
from .soak_rig import Network, Room, SatelliteProcess, markdown, resident_mb, silence, speech, until

TURNS = 500
SEED = 5
STUCK_AFTER_S = 20
PAUSE_S = 30
STATES = ("idle", "listening", "recording", "thinking", "speaking")
# Each of these is tried in each state at least once. The rest of the faults are drawn at random.
OUTAGES = ("drop", "half open", "integration restart", "engine restart", "satellite restart")
MISHAPS = ("drop", "button", "button", "announcement", "mute", "bad frame", "lost data")
BREAK_THE_LINK = ("drop", "half open", "bad frame", "lost data")
MISHAP_SHARE = 0.3


@dataclass
class _Engine(ScriptedServer):
    """Hears the same words each time. Its voice's samples are the text."""

    down: bool = False
    voice_takes_s: float = 0

    def __post_init__(self) -> None:
        self.app.router.add_get("/health", self._health)
        self.app.router.add_get("/v1/audio/voices", self._voices)
        self.app.router.add_post("/v1/audio/transcriptions", self._transcribe)
        self.app.router.add_post("/v1/audio/speech", self._speak)
        self._connections: set[asyncio.BaseTransport] = set()

        @web.middleware
        async def gate(request: web.Request, handler: Handler) -> web.StreamResponse:
            assert request.transport
            self._connections.add(transport := request.transport)
            if self.down:
                transport.close()
            try:
                # A summary is asked for at any moment, and must not take a turn's reply.
                if self.down or request.headers.get("X-Neko-Lane") == "side":
                    raise web.HTTPServiceUnavailable
                return await handler(request)
            finally:
                self._connections.discard(transport)

        self.app.middlewares.append(gate)

    async def async_restart(self) -> None:
        """Cut every request, and refuse new ones for a second."""
        self.down = True
        for transport in tuple(self._connections):
            transport.close()
        await asyncio.sleep(1)
        self.down = False

    async def _health(self, _: web.Request) -> web.Response:
        parts = {name: {"state": "ready"} for name in ("chat", "stt", "tts")}
        return web.json_response({"service": "neko-engine", "version": "0", "parts": parts})

    async def _voices(self, _: web.Request) -> web.Response:
        return web.json_response({"voices": [], "default": None})

    async def _transcribe(self, request: web.Request) -> web.Response:
        await request.read()
        return web.json_response({"text": "ねこ、何か話して"})

    async def _speak(self, request: web.Request) -> web.Response:
        pcm = (await request.json())["input"].encode("utf-16-le") + silence(0.5)
        await asyncio.sleep(self.voice_takes_s)
        with wave.open(file := io.BytesIO(), "wb") as wav:
            wav.setparams((1, 2, 16000, 0, "NONE", ""))
            wav.writeframes(pcm)
        return web.Response(body=file.getvalue(), content_type="audio/wav")


@dataclass
class _Soak:
    hass: HomeAssistant
    entry: ConfigEntry
    engine: _Engine
    process: SatelliteProcess
    network: Network
    room: Room
    entity_id: str | None
    """None once the satellite has been handed to a Home Assistant in another process."""
    hold: asyncio.Event = field(default_factory=asyncio.Event)
    connections: int = 0

    async def async_bring_to(self, state: str) -> None:
        self.engine.script.clear()
        if state == "idle":
            await self.room.async_send("microphone", open=False)
        elif state == "recording":
            await self.room.async_play(silence(0.6) + speech())
        elif state != "listening":
            begun = "よかろう。" if state == "speaking" else ""
            self.hold.clear()
            self.engine.will(Reply(begun, hold=self.hold, rest="以上である。"))
            await self.room.async_say()
            await until(lambda: not self.engine.script)
        await self.room.async_reach(state=state)

    async def async_cause(self, fault: str, towards: str) -> None:
        """Return once whatever failed is back."""
        self.connections = self.network.connections
        match fault:
            case "drop":
                self.network.drop()
            case "half open":
                self.network.half_open()
            case "bad frame":
                self.network.inject(towards, b'{"type": "audio-chunk", "payload_length": 9e9}\n')
            case "lost data":
                self.network.lose(towards, "audio-stop")
            case "integration restart":
                await self.hass.config_entries.async_reload(self.entry.entry_id)
            case "engine restart":
                await self.engine.async_restart()
            case "satellite restart":
                os.kill(self.process.pid, signal.SIGKILL)
                await self.process.async_stop()
                await self.process.async_start()
                await self.room.async_enter(self.process.hat_port)
            case _:
                await self._async_interrupt(fault)

    async def _async_interrupt(self, how: str) -> None:
        if how == "button":
            for pressed in (True, False):
                await self.room.async_send("button", pressed=pressed)
        elif how == "mute":
            entities = er.async_entries_for_config_entry(
                er.async_get(self.hass), self.entry.entry_id
            )
            [mute] = (each.entity_id for each in entities if each.unique_id.endswith("-muted"))
            for service in ("turn_on", "turn_off"):
                await self.hass.services.async_call("switch", service, {"entity_id": mute}, True)
        else:
            data = {"entity_id": self.entity_id, "message": "来客である。", "preannounce": False}
            with suppress(HomeAssistantError):  # a turn may cross it on the wire
                await self.hass.services.async_call("assist_satellite", "announce", data, True)

    async def async_go_on(self, link_is_lost: bool) -> None:
        """Let the person and the model finish whatever the fault left them doing."""
        self.engine.will("聞こえたぞ。")
        self.hold.set()
        await self.room.async_send("microphone", open=True)
        await self.room.async_play(silence(1.2))
        await self.room.async_catch_up()
        if link_is_lost:
            await until(lambda: self.network.connections > self.connections)
        await self.async_rest()

    async def async_rest(self) -> None:
        await until(
            lambda: (
                (not self.entity_id or self.hass.states.is_state(self.entity_id, "idle"))
                and self.room.status["state"] == "listening"
                and self.room.status["connected"]
            )
        )

    async def async_pause(self, slow: str) -> tuple[str, str]:
        """Return a row that tells whether a sentence long after the first is still spoken."""
        await self.async_bring_to("speaking")
        self.room.sound.clear()
        if slow == "voice":
            self.engine.voice_takes_s = PAUSE_S
            self.hold.set()
        await asyncio.sleep(PAUSE_S)
        self.engine.voice_takes_s = 0
        await self.async_go_on(link_is_lost=False)
        spoken = "以上である。".encode("utf-16-le") in self.room.sound
        result = "both spoken" if spoken else "the second was lost"
        return f"The {slow} pauses {PAUSE_S} s between two sentences", result

    async def async_turn(self, number: int) -> None:
        """Return once this turn's own reply has been heard, on the first try."""
        reply = f"その{number}である。"
        self.engine.script.clear()
        self.engine.will(reply)
        self.room.sound.clear()
        await self.room.async_say()
        await until(lambda: reply.encode("utf-16-le") in self.room.sound)
        await self.async_rest()
        for record in (self.engine.requests, self.engine.warm_ups, self.room.messages):
            record.clear()

    async def async_kill_home_assistant(self, folder: Path) -> list[float]:
        """Kill a whole Home Assistant in each state. Return the times from its start to a reply."""
        await self.hass.config_entries.async_unload(self.entry.entry_id)
        self.entity_id, times = None, []
        home = HomeProcess(folder)
        await home.async_pair(self.engine.url, self.process)
        for number, state in enumerate((*STATES, None)):
            async with home.running():
                back = time.monotonic()
                await self.async_go_on(link_is_lost=False)
                await self.async_turn(number)
                times.append(time.monotonic() - back)
                if state:
                    await self.async_bring_to(state)
            await self.room.async_reach(connected=False)
        return times[1:]


@asynccontextmanager
async def _rig(hass: HomeAssistant, folder: Path) -> AsyncIterator[_Soak]:
    async with AsyncExitStack() as stack:
        engine, process, room = _Engine(), SatelliteProcess(folder), Room()
        network = Network(process.port)
        await stack.enter_async_context(engine.serving())
        await stack.enter_async_context(network.serving())
        stack.push_async_callback(process.async_stop)
        await process.async_start()
        stack.push_async_callback(room.async_leave)
        await room.async_enter(process.hat_port)

        entry = await async_configure(hass, "neko", {"url": engine.url})
        area = ar.async_get(hass).async_get_or_create("リビング")
        await async_add_satellite(hass, entry, network.port, area.id, process.log)
        stack.push_async_callback(hass.config_entries.async_unload, entry.entry_id)
        [entity_id] = hass.states.async_entity_ids("assist_satellite")
        yield _Soak(hass, entry, engine, process, network, room, entity_id)


def _plan(turns: int) -> list[tuple[str, str, str] | None]:
    """Return each turn's fault, the state that it strikes in and its direction."""
    chance = random.Random(SEED)
    outages = [(fault, state, "") for fault in OUTAGES for state in STATES]
    chance.shuffle(outages)
    mishaps = [
        (chance.choice(MISHAPS), chance.choice(STATES), chance.choice(("home", "satellite")))
        if chance.random() < MISHAP_SHARE
        else None
        for _ in range(turns - len(outages))
    ]
    # Outages come first, so that one satellite process lives through all that follows.
    return [*outages, *mishaps][:turns]


async def async_measure(hass: HomeAssistant, folder: Path, turns: int = TURNS) -> str:
    """Run the soak, and return a Markdown table."""
    await asyncio.to_thread(speech)
    recoveries: dict[str, list[float]] = defaultdict(list)
    stuck: Counter[str] = Counter()
    memory: list[tuple[float, float, int]] = []
    async with _rig(hass, folder) as soak:
        await soak.async_rest()
        for number, trouble in enumerate(_plan(turns), 1):
            fault, state, towards = trouble or ("none", "listening", "")
            try:
                await soak.async_bring_to(state)
                if trouble:
                    await soak.async_cause(fault, towards)
                back = time.monotonic()
                async with asyncio.timeout(STUCK_AFTER_S):
                    await soak.async_go_on(fault in BREAK_THE_LINK)
                    await soak.async_turn(number)
                recoveries[fault].append(time.monotonic() - back)
            except TimeoutError:
                stuck[f"{fault} while {state}"] += 1
                await soak.async_cause("satellite restart", "")
                await soak.async_rest()
            if number % (turns // 5) == 0:
                gc.collect()
                own = resident_mb(os.getpid())
                memory.append((resident_mb(soak.process.pid), own, len(asyncio.all_tasks())))
        pauses = [await soak.async_pause(slow) for slow in ("voice", "model")]
        recoveries["Home Assistant killed"] = await soak.async_kill_home_assistant(folder / "home")
    rows = [*_rows(turns, stuck, recoveries, memory), *pauses]
    return markdown(("Soak", "Result"), rows)


def _rows(
    turns: int,
    stuck: Counter[str],
    recoveries: dict[str, list[float]],
    memory: list[tuple[float, float, int]],
) -> list[tuple[str, str]]:
    rows = [("Turns", str(turns)), ("Stuck", " ".join([str(stuck.total()), *stuck]))]
    rows += [
        (f"Fault: {fault} ({len(times)}), slowest to the next reply", f"{max(times):.1f} s")
        for fault, times in sorted(recoveries.items())
    ]
    names = ("Satellite's MB", "Home Assistant's MB", "Home Assistant's tasks")
    rows += [
        (f"{name}, every {turns // 5} turns", ", ".join(f"{each:.0f}" for each in series))
        for name, series in zip(names, zip(*memory, strict=True), strict=True)
    ]
    return rows
