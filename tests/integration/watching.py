import json
from dataclasses import dataclass

import pytest

from tests.integration.fake_engine import FakeEngine

# By default the monologue is silent at night, and tests run then too.
ANY_HOUR = {"quiet_start": "00:00", "quiet_end": "00:00"}


@dataclass
class TimedEngine(FakeEngine):
    """Also sends llama-server's `timings`."""

    timings: dict | None = None

    async def _stream(self, response, reply):
        if self.timings:
            chunk = {"choices": [{"index": 0, "delta": {}}], "timings": self.timings}
            await response.write(f"data: {json.dumps(chunk)}\n\n".encode())
        await super()._stream(response, reply)


@pytest.fixture
async def server(socket_enabled):
    fake = TimedEngine()
    async with fake.serving():
        yield fake


@pytest.fixture
def sage(engine):
    """A route for the deep brain. Ask for this before `entry`."""
    engine.models.append("sage")
    engine.routes = {"sage": {"state": "ready", "local": False}}


@pytest.fixture
def muse(act, server):
    """Has the cat think this aloud. It needs `voice`."""

    async def aloud(text):
        server.will(json.dumps({"why": "寒いから", "choice": "speak", "text": text}))
        assert (await act("monologue", **ANY_HOUR))["text"] == text

    return aloud


@pytest.fixture
async def remove(ha, entry):
    """Removes Neko."""
    yield lambda: ha.config_entries.async_remove(entry.entry_id)
    entry.add_to_hass(ha)  # for `entry` to unload
