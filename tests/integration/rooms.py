"""Satellites that are told what they heard, and what is left of their turns."""

import sys
import time

import pytest
from homeassistant.core import callback

from demo.instance import async_add_satellite
from measure.scripted_satellite import ScriptedSatellite
from tests.integration.waiting import until


class Room:
    """Calling it says something there, and gives the reply."""

    def __init__(self, engine, satellite):
        self.engine, self.satellite, self.shown = engine, satellite, None

    async def __call__(self, text, cue="overheard"):
        self.engine.transcript = text
        self.shown = await self.satellite.async_hear(cue)
        return self.shown.reply


@pytest.fixture
async def living(ha, engine, home, entry):
    """Neko's own satellite in the living room, with default settings. Ask for this first."""
    ha.config.internal_url = "http://127.0.0.1:8123"
    satellite = ScriptedSatellite()
    async with satellite.serving():
        await async_add_satellite(ha, entry, satellite.port, home.areas["リビング"], None)
        await until(lambda: [s.state for s in ha.states.async_all("assist_satellite")] == ["idle"])
        yield Room(engine, satellite)
        await ha.config_entries.async_unload(entry.entry_id)


@pytest.fixture
def fired(ha):
    """The data of every event since the test began."""
    events = []
    ha.bus.async_listen("*", callback(lambda event: events.append((event.event_type, event.data))))
    return events


@pytest.fixture
def later(ha, monkeypatch):
    """Moves the steady clock on, for Neko alone. Freezing it would stop the sockets' timeouts."""
    ahead = 0

    def tick(seconds):
        nonlocal ahead
        ahead += seconds

    for name, module in list(sys.modules.items()):
        if name.startswith("custom_components.neko.") and hasattr(module, "monotonic"):
            monkeypatch.setattr(module, "monotonic", lambda: time.monotonic() + ahead)
    return tick
