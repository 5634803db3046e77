"""What `scripts/eval --overheard` does once everything is installed."""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from unittest.mock import AsyncMock, patch

from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Event, callback
from homeassistant.helpers import device_registry as dr

from demo.home import DEMO_HOME, Home, load
from demo.instance import async_add_satellite, home_assistant
from devkit.ports import free_port
from devkit.toolchain import say

from . import engine_rig
from .case_files import read
from .dialogues import read_dialogues
from .report import table
from .scripted_satellite import ScriptedSatellite
from .soak_rig import until

PROGRESS_EVERY = 100
# While the cat may still take speech as the next of a conversation, lines take their real time.
CONVERSATION_S = 8.5
SPEECH_S = 0.13  # for each character


class Kind(StrEnum):
    """What may come of a line."""

    MODEL = "Model calls"
    STORED = "Stored"
    REPLY = "Replies"
    ACTION = "Actions"
    TRACE = "On the LCD or in an event"


@dataclass(frozen=True)
class Reaction:
    """A line, and what came of it."""

    line: str
    kinds: frozenset[Kind]
    reply: str


async def async_main(options: argparse.Namespace) -> int:
    """Let a satellite hear every line in each home. The exit status is 1 if one reached a model."""
    dialogues = read_dialogues(options.overheard, options.column)[:: options.every]
    homes = [read(path) for path in options.files] or [load(DEMO_HOME)]
    reactions, satellite = list[Reaction](), ScriptedSatellite()
    with tempfile.TemporaryDirectory() as folder:
        say("Starting Home Assistant and the engine ...")
        async with (
            satellite.serving(),
            home_assistant(Path(folder), free_port()) as hass,
            engine_rig.neko(hass, Path(folder)) as neko,
        ):
            await async_add_satellite(hass, neko.entry, satellite.port, None, Path(folder))
            satellites = neko.entry.runtime_data.tools.satellites
            await until(lambda: any(each.connected for each in satellites))
            for description in homes:
                home = await Home.async_install(hass, description)
                _move_to_first_room(home, neko)
                await neko.async_ready()
                for done, lines in enumerate(dialogues, 1):
                    reactions += await _async_overhear(home, neko, satellite, lines)
                    if done % PROGRESS_EVERY == 0:
                        say(f"{done} of {len(dialogues)} dialogues")
                await home.async_remove()
    counts = Counter(kind for each in reactions for kind in each.kinds)
    table(f"{len(reactions)} overheard lines", list(Kind), [[counts[kind] for kind in Kind]])
    if taken := [each for each in reactions if each.kinds]:
        rows = ([", ".join(sorted(each.kinds)), each.line, each.reply] for each in taken)
        table("What was not dropped", ["Counted in", "Line", "Reply"], rows)
    return int(bool(counts[Kind.MODEL]))


def _move_to_first_room(home: Home, neko: engine_rig.Neko) -> None:
    devices = dr.async_get(home.hass)
    for device in dr.async_entries_for_config_entry(devices, neko.entry.entry_id):
        if device.entry_type is None:
            devices.async_update_device(device.id, area_id=next(iter(home.areas.values()), None))


async def _async_overhear(
    home: Home, neko: engine_rig.Neko, satellite: ScriptedSatellite, lines: Sequence[str]
) -> list[Reaction]:
    """One conversation. Each line stands in for the recogniser's transcript."""
    hass, runtime = home.hass, neko.entry.runtime_data
    events, reactions, attends_until = list[Event](), [], 0.0

    @callback
    def note(event: Event) -> None:
        events.append(event)

    # A call counts even if it changes nothing, as turning off a light that is off.
    stops = [hass.bus.async_listen(each, note) for each in (EVENT_CALL_SERVICE, "neko_heard")]
    with (
        patch.object(runtime.coordinator.server, "async_transcribe", AsyncMock()) as recogniser,
        engine_rig.watch(neko.agent.models, "async_answer") as model_turns,
        engine_rig.watch(runtime.tools.memory, "async_add") as stored,
    ):
        for line in lines:
            recogniser.return_value, began = [line], time.monotonic()
            shown = await satellite.async_hear()
            types = {each.event_type for each in events}
            found = {
                Kind.MODEL: model_turns,
                Kind.STORED: stored,
                Kind.REPLY: shown.reply,
                Kind.ACTION: EVENT_CALL_SERVICE in types,
                Kind.TRACE: shown.heard or shown.error or "neko_heard" in types,
            }
            reactions.append(Reaction(line, frozenset(filter(found.get, Kind)), shown.reply))
            for each in (events, model_turns, stored):
                each.clear()
            if shown.reply:
                attends_until = time.monotonic() + CONVERSATION_S
            elif began < attends_until:
                await asyncio.sleep(min(len(line) * SPEECH_S, attends_until - began))
    for stop in stops:
        stop()
    if attends_until:
        await asyncio.sleep(attends_until - time.monotonic())
        home.reset({})
    return reactions
