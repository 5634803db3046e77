"""One satellite of the soak, with its network and its speaker, and the faults that strike it."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from demo.instance import async_add_satellite

from .scripted import Reply
from .soak_engine import Speaker, voiced
from .soak_rig import Network, Room, SatelliteProcess, silence, until

STATES = ("idle", "listening", "recording", "thinking", "speaking")
SECOND_SENTENCE = "以上である。"


@dataclass
class Station:
    """With no `hass`, its Home Assistant is in another process."""

    speaker: Speaker
    pcm: bytes
    process: SatelliteProcess
    network: Network
    room: Room
    hass: HomeAssistant | None = None
    entity_id: str = ""
    hold: asyncio.Event = field(default_factory=asyncio.Event)
    overheard: int = 0
    """How many replies could be read on the network."""

    async def async_join(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        """Pair it, through the network that can fail."""
        others = set(hass.states.async_entity_ids("assist_satellite"))
        area = ar.async_get(hass).async_get_or_create(self.speaker.room)
        port, log = self.network.port, self.process.log
        await async_add_satellite(hass, entry, port, area.id, log, another=True)
        [self.entity_id] = set(hass.states.async_entity_ids("assist_satellite")) - others
        self.hass = hass

    async def async_bring_to(self, state: str) -> None:
        """Begin a turn, and stop it in one of `STATES`."""
        if state == "idle":
            await self.room.async_send("microphone", open=False)
        elif state == "recording":
            await self.room.async_play(silence(0.6) + self.pcm)
        elif state != "listening":
            begun = "よかろう。" if state == "speaking" else ""
            self.hold.clear()
            await self._async_ask(Reply(begun, hold=self.hold, rest=SECOND_SENTENCE))
            await until(lambda: self.speaker.was_answered)
        await self.room.async_reach(state=state)

    async def async_cause(self, fault: str, towards: str = "") -> None:
        """Return once whatever failed is back."""
        match fault:
            case "drop":
                self.network.drop()
            case "half open":
                self.network.half_open()
            case "bad frame":
                self.network.inject(towards, b'{"type": "audio-chunk", "payload_length": 9e9}\n')
            case "lost data":
                self.network.lose(towards, "audio-stop")
            case "satellite restart":
                os.kill(self.process.pid, signal.SIGKILL)
                await self.process.async_stop()
                await self.process.async_start()
                await self.room.async_enter(self.process.hat_port)
            case "button":
                for pressed in (True, False):
                    await self.room.async_send("button", pressed=pressed)
            case "mute":
                await self._async_mute()
            case "announcement":
                await self._async_announce()

    async def _async_mute(self) -> None:
        assert self.hass
        registry = er.async_get(self.hass)
        entities = er.async_entries_for_device(
            registry, registry.entities[self.entity_id].device_id or ""
        )
        [mute] = (each.entity_id for each in entities if each.unique_id.endswith("-muted"))
        for service in ("turn_on", "turn_off"):
            await self.hass.services.async_call("switch", service, {"entity_id": mute}, True)

    async def _async_announce(self) -> None:
        assert self.hass
        data = {"entity_id": self.entity_id, "message": "来客である。", "preannounce": False}
        with suppress(HomeAssistantError):  # a turn may cross it on the wire
            await self.hass.services.async_call("assist_satellite", "announce", data, True)

    async def async_go_on(self, lost_link: int = 0) -> None:
        """Let the speaker and the model finish, and outlast the connection of that number."""
        self.speaker.reply = Reply("聞こえたぞ。")
        self.hold.set()
        await self.room.async_send("microphone", open=True)
        await self.room.async_play(silence(1.2))
        await self.room.async_catch_up()
        await until(lambda: self.network.connections > lost_link or not self.hass)
        await self.async_rest()

    async def async_rest(self) -> None:
        """Wait until both ends are ready for a turn."""
        await until(
            lambda: (
                (not self.hass or self.hass.states.is_state(self.entity_id, "idle"))
                and self.room.status["state"] == "listening"
                and self.room.status["connected"]
            )
        )

    async def async_turn(self, number: int) -> None:
        """Return once this turn's own reply has been heard, on the first try."""
        reply = f"その{number}である。"
        for record in (self.room.sound, self.room.messages, self.network.carried):
            record.clear()
        await self._async_ask(Reply(reply))
        await until(lambda: voiced(reply) in self.room.sound)
        await self.async_rest()
        self.overheard += voiced(reply) in b"".join(self.network.carried)

    async def _async_ask(self, reply: Reply) -> None:
        self.speaker.reply, self.speaker.was_answered = reply, False
        await self.room.async_play(silence(0.6) + self.pcm + silence(1.2))


@asynccontextmanager
async def station(folder: Path, speaker: Speaker) -> AsyncIterator[Station]:
    """Yield a satellite that is running, and not yet paired."""
    await asyncio.to_thread(folder.mkdir)
    async with AsyncExitStack() as stack:
        process, room = SatelliteProcess(folder), Room()
        network = Network(process.port)
        await stack.enter_async_context(network.serving())
        stack.push_async_callback(process.async_stop)
        await process.async_start()
        stack.push_async_callback(room.async_leave)
        await room.async_enter(process.hat_port)
        yield Station(speaker, await asyncio.to_thread(speaker.pcm), process, network, room)
