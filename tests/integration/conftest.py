"""A real Home Assistant with a simulated home, and a scripted server on loopback."""

import logging
import os
import threading
import traceback
from dataclasses import dataclass, field
from datetime import timedelta
from operator import itemgetter
from types import SimpleNamespace

import pytest
from homeassistant.components import conversation
from homeassistant.components.persistent_notification import _async_get_or_create_notifications
from homeassistant.core import Context, HomeAssistant
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import MockConfigEntry

import custom_components.neko  # noqa: F401  # before the test plugin's own `custom_components`
from demo.home import Home, load
from demo.instance import prefer_neko
from devkit.toolchain import ROOT
from measure.scoring import add_speaker
from tests.integration.fake_engine import FakeEngine
from tests.integration.fake_services import (  # noqa: F401
    NEKO,
    bluesky,
    moltbook,
    no_real_services,
    nowhere,
    pds,
    web,
)
from tests.integration.rooms import fired, later, living  # noqa: F401
from tests.integration.things import Satellite, install

# After these, of about a second, Neko goes on without what it was waiting for.
SHORT_WAITS = (
    "agent.alerts.PATIENCE_S",
    "agent.remembering.STORE_PATIENCE_S",
    "devices.controller.PATIENCE_S",
    "language.reply.FILLER_AFTER_S",
    "memory.memory.FILE_PATIENCE_S",
    "memory.memory.REMINDER_PATIENCE_S",
    "tools.delivery.PATIENCE_S",
)

# The recorder's thread logs every query, even between tests, where nothing captures it.
for chatty in ("sqlalchemy.engine", "sqlalchemy.pool", "homeassistant.components.recorder"):
    logging.getLogger(chatty).setLevel(logging.WARNING)


@pytest.fixture(autouse=True, scope="session")
def untraced_futures():
    """The plugin runs asyncio in debug mode, which spends half of a test on noting stacks.

    Its checks stay on. `PYTHONASYNCIODEBUG=1` brings back where each future was made.
    """
    with pytest.MonkeyPatch.context() as patch:
        if not os.environ.get("PYTHONASYNCIODEBUG"):
            patch.setattr(traceback, "walk_stack", lambda frame: ())
        yield


@pytest.fixture(autouse=True)
def reaped_children(verify_cleanup):
    """Without pidfds, asyncio's thread for a child outlives it briefly, and counts as a leak."""
    yield
    for thread in threading.enumerate():
        if thread.name.startswith("asyncio-waitpid"):
            thread.join(5)


@pytest.fixture(autouse=True)
def first_variants(request, monkeypatch):
    """Of a phrase's variants the first is said, unless the test asks for `every_variant`."""
    if "every_variant" not in request.fixturenames:
        monkeypatch.setattr(f"{NEKO}.language.base.random", SimpleNamespace(choice=itemgetter(0)))


@pytest.fixture
def every_variant():
    pass


@pytest.fixture(autouse=True)
def unhurried(request, monkeypatch):
    """A busy machine is not taken for a slow device or file, unless the test asks for `hurried`."""
    if "hurried" not in request.fixturenames:
        for name in SHORT_WAITS:
            monkeypatch.setattr(f"{NEKO}.{name}", 20)


@pytest.fixture
def hurried():
    pass


@pytest.fixture
async def ha(hass, enable_custom_integrations, socket_enabled, tmp_path):
    """Home Assistant, allowed to load Neko and to use loopback."""
    hass.config.config_dir = str(tmp_path)
    await hass.config.async_set_time_zone("Asia/Tokyo")
    assert await async_setup_component(hass, "homeassistant", {})
    assert await async_setup_component(hass, "conversation", {})
    return hass


@pytest.fixture
async def server(socket_enabled):
    """A bare chat server. Set its `parts`, or use `engine`, to make it Neko's engine."""
    fake = FakeEngine()
    async with fake.serving():
        yield fake


@pytest.fixture
def engine(server):
    server.become_engine()
    return server


@pytest.fixture
async def home(ha):
    return await Home.async_install(ha, load(ROOT / "tests/integration/home.yaml"))


@pytest.fixture
def options():
    return {}


@pytest.fixture
async def entry(ha, server, home, options):
    """Neko, loaded. Ask for `engine` before this to have speech."""
    entry = MockConfigEntry(domain="neko", title="Neko", data={"url": server.url}, options=options)
    entry.add_to_hass(ha)
    assert await ha.config_entries.async_setup(entry.entry_id)
    await ha.async_block_till_done()
    yield entry
    await ha.config_entries.async_unload(entry.entry_id)


@dataclass
class Talker:
    """Talks to the cat through `conversation.process`, or from a room's device."""

    hass: HomeAssistant
    home: Home
    entry: MockConfigEntry
    conversation_id: str | None = None
    result: dict = field(default_factory=dict)
    speakers: dict = field(default_factory=dict)
    user_id: str | None = None

    async def __call__(self, text, room=None, language="ja"):
        if room:
            if room not in self.speakers:
                area_id = self.home.areas[room]
                self.speakers[room] = add_speaker(self.hass, self.entry.entry_id, area_id)
            result = await conversation.async_converse(
                self.hass,
                text,
                self.conversation_id,
                Context(user_id=self.user_id),
                language,
                "conversation.neko",
                self.speakers[room],
            )
            self.result = result.as_dict()
        else:
            data = {"agent_id": "conversation.neko", "text": text, "language": language}
            if self.conversation_id:
                data["conversation_id"] = self.conversation_id
            self.result = await self.hass.services.async_call(
                "conversation", "process", data, True, Context(self.user_id), return_response=True
            )
        self.conversation_id = self.result["conversation_id"]
        return self.result["response"]["speech"]["plain"]["speech"]


@pytest.fixture
def say(ha, home, entry):
    return Talker(ha, home, entry)


@pytest.fixture
def typed(ha, home, entry, hass_admin_user):
    """As `say`, but signed in as an administrator, so that a yes opens a door."""
    return Talker(ha, home, entry, user_id=hass_admin_user.id)


@pytest.fixture
def changes(home):
    """Returns what has changed in the home since the test began."""
    before = home.snapshot()
    return lambda: home.changed_since(before)


@pytest.fixture
def act(ha, entry):
    """Calls one of Neko's actions, and returns its response."""

    async def call(action, user=None, /, **data):
        context = Context(user_id=user.id if user else None)
        return await ha.services.async_call(
            "neko", action, data, blocking=True, context=context, return_response=True
        )

    return call


@pytest.fixture
def configure(ha, entry):
    """Changes options, and waits for the reload."""

    async def change(**options):
        ha.config_entries.async_update_entry(entry, options={**entry.options, **options})
        await ha.async_block_till_done()

    return change


@pytest.fixture
async def voice(ha, engine, home, entry):
    """Another make of satellite in the living room, on Neko's pipeline. Ask for this first."""
    await ha.config.async_update(internal_url="http://127.0.0.1:8123")
    prefer_neko(ha)
    return await install(
        ha, "assist_satellite.living", Satellite(), "居間の端末", home.areas["リビング"]
    )


@pytest.fixture
def notices(ha):
    """Returns the texts of the notifications."""
    return lambda: [each["message"] for each in _async_get_or_create_notifications(ha).values()]


@pytest.fixture
def clock(monkeypatch):
    """The time as posting sees it. Freezing the whole process would stop its timeouts too."""
    clock = SimpleNamespace(time=dt_util.utcnow())
    clock.utcnow = lambda: clock.time
    clock.now = lambda: dt_util.as_local(clock.time)
    clock.tick = lambda **span: setattr(clock, "time", clock.time + timedelta(**span))
    monkeypatch.setattr(f"{NEKO}.social.posters.dt_util", clock)
    return clock
