"""The real satellite process, joined to a real Home Assistant through a relay that can fail."""

import pytest
from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er

from custom_components.neko.runtime import async_get_runtime
from custom_components.neko.satellite import link as client
from demo.instance import async_add_satellite
from measure.soak_rig import Network, Room, SatelliteProcess, until
from tests.integration.waiting import finished


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(client, "RETRY_INTERVAL_S", 0.05)


@pytest.fixture
def arguments():
    return []


@pytest.fixture
async def process(tmp_path, socket_enabled, arguments):
    process = SatelliteProcess(tmp_path, *arguments)
    try:
        await process.async_start()
        yield process
    finally:
        await process.async_stop()
    assert "Traceback" not in await process.async_log()


@pytest.fixture
async def network(process):
    network = Network(process.port)
    async with network.serving():
        yield network


@pytest.fixture
async def room(process):
    room = Room()
    await room.async_enter(process.hat_port)
    yield room
    await room.async_leave()


@pytest.fixture
async def neko(ha, tmp_path, engine, process, network, room, entry):
    """Neko, with speech, and a satellite that is running but has not been added."""
    ha.config.internal_url = "http://127.0.0.1:8123"
    return entry


class Agent:
    """A linked satellite, from both ends."""

    def __init__(self, hass, engine, room):
        self.hass, self.engine, self.room = hass, engine, room
        self.states = []
        [self.entity_id] = hass.states.async_entity_ids("assist_satellite")

    @property
    def satellite(self):
        return async_get_runtime(self.hass).tools.satellites.by_entity_id()[self.entity_id]

    @property
    def state(self):
        return self.hass.states.get(self.entity_id).state

    @property
    def spoken(self):
        """The fake voice's samples are its text."""
        return self.room.sound.decode("utf-16-le", errors="replace")

    def entity(self, domain, key):
        return er.async_get(self.hass).async_get_entity_id(
            domain, "neko", f"{self.satellite.id}-{key}"
        )

    def value(self, domain, key):
        return self.hass.states.get(self.entity(domain, key)).state

    async def set(self, domain, key, service, **data):
        data["entity_id"] = self.entity(domain, key)
        await self.hass.services.async_call(domain, service, data, blocking=True)

    async def mode(self, mode):
        await self.set("select", "mode", "select_option", option=mode)

    def call(self, service, **data):
        """Start one of `assist_satellite`'s actions."""
        data = {"entity_id": self.entity_id, "preannounce": False, **data}
        asks = service == "ask_question"
        return self.hass.async_create_background_task(
            self.hass.services.async_call(
                "assist_satellite", service, data, blocking=True, return_response=asks
            ),
            service,
        )

    async def hears(self, text):
        """Speak, and return once the words have been recognised."""
        self.engine.transcript, before = text, len(self.engine.recordings)
        await self.room.async_say()
        await until(lambda: len(self.engine.recordings) > before)

    async def rests(self):
        await until(lambda: self.state == "idle")
        await self.room.async_reach(state="listening")

    async def turn(self, text):
        """Return what the cat says to this."""
        self.room.sound.clear()
        await self.hears(text)
        # Overheard speech shows as rest until it has been judged.
        await finished("neko satellite")
        await self.rests()
        return self.spoken


@pytest.fixture
async def cat(ha, neko, engine, home, process, network, room):
    await async_add_satellite(ha, neko, network.port, home.areas["リビング"], process.log)
    cat = Agent(ha, engine, room)
    await cat.rests()

    @callback
    def note(event):
        if event.data["entity_id"].startswith("assist_satellite.") and event.data["new_state"]:
            cat.states.append(event.data["new_state"].state)

    ha.bus.async_listen(EVENT_STATE_CHANGED, note)
    return cat
