"""A command's confirmation, cold and ready, with the real engine and VOICEVOX at a Pi's pace."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median

from homeassistant.components.assist_pipeline import async_get_pipelines, async_update_pipeline
from homeassistant.components.conversation import HOME_ASSISTANT_AGENT
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from demo import programs
from demo.home import Home, load
from demo.instance import async_add_satellite, async_configure
from devkit.ports import free_port
from devkit.toolchain import SetupError

from .bench_report import section, verdict
from .confirmations_first_day import DEMO_HOME, async_first_day, async_rehearsed, async_until
from .first_sound import BYTES_PER_S, MOST_MS, Client
from .first_sound_clients import Dictation, WirePeer, async_stock_turn
from .paced_voicevox import PI_SECONDS_PER_SECOND, PacedVoicevox
from .scripted import ScriptedServer

# In words that Home Assistant's own agent also knows.
ORDERS = tuple(
    f"{name}を{verb}"
    for name in ("リビングの照明", "寝室の照明", "カラー電球", "扇風機", "プラグ")
    for verb in ("オンにして", "消して")
)
NEW_ORDERS = tuple(f"寝室の照明を{percent}%にして" for percent in (35, 45, 55))
AUDIBLE_GAP_S = 0.02


@dataclass
class Rig:
    """The parts that a turn needs, and the rows so far."""

    hass: HomeAssistant
    folder: Path
    home: Home = field(init=False)
    port: int = field(default_factory=free_port)
    dictation: Dictation = field(default_factory=Dictation)
    server: ScriptedServer = field(default_factory=ScriptedServer)
    voicevox: PacedVoicevox = field(default_factory=PacedVoicevox)
    rows: list[list[str]] = field(default_factory=list)

    @asynccontextmanager
    async def engine(self) -> AsyncIterator[None]:
        """Run a new engine, and empty Home Assistant's cache, so that neither has heard a reply."""
        hass, voice = self.hass, {"voicevox_url": self.voicevox.url}
        async with programs.engine(self.folder, self.port, {"url": self.server.url}, tts=voice):
            for entry in hass.config_entries.async_loaded_entries("neko"):
                await entry.runtime_data.coordinator.async_refresh()
                await hass.services.async_call("tts", "clear_cache", blocking=True)
            yield

    async def async_row(
        self,
        label: str,
        client: Client,
        orders: Sequence[str] = ORDERS,
        *,
        before: Callable[[], Awaitable[None]] | None = None,
        has_target: bool = False,
    ) -> None:
        """Give the orders, each of which must change something."""
        self.home.reset({})
        first, gaps = [], []
        for self.dictation.text in orders:
            if before:
                await before()
            self.server.requests.clear()
            was = self.home.snapshot()
            heard = await client()
            if self.server.requests or not self.home.changed_since(was):
                raise SetupError(f"{label}: {self.dictation.text} was answered {heard.text}")
            first.append((heard.time_past(0) - self.dictation.heard_at) * 1000)
            gaps.append(heard.gaps_s(BYTES_PER_S))
        whole = sum(each < AUDIBLE_GAP_S for each in gaps)
        met = max(first) < MOST_MS and whole == len(gaps)
        self.rows.append(
            [
                *(label, f"{median(first):.0f} ms", f"{max(first):.0f} ms"),
                *(f"{median(gaps):.2f} s", f"{whole} of {len(gaps)}"),
                verdict(f"under {MOST_MS} ms, no gap", met) if has_target else "",
            ]
        )

    async def async_wait_for_synthesis(self) -> None:
        """Return as VOICEVOX begins a sentence that nobody has asked for."""
        self.voicevox.began.clear()
        await async_until(self.voicevox.began.is_set)


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return the tables for the times and for the first day."""
    rig, satellite = Rig(hass, folder), WirePeer()
    await rig.dictation.async_install(hass)
    async with rig.server.serving(), rig.voicevox.serving(), satellite.serving():
        async with rig.engine():
            entry = await async_configure(hass, "neko", {"url": f"http://127.0.0.1:{rig.port}"})
            first_day = await async_first_day(hass, entry, rig.voicevox)
            rig.home = await Home.async_install(hass, load(DEMO_HOME))
            room, log = rig.home.areas["リビング"], folder / "satellite.log"
            await async_add_satellite(hass, entry, satellite.port, room, log)
            await async_until(satellite.linked.is_set)
            await async_rehearsed(entry, rig.voicevox)
        pipeline = next(each for each in async_get_pipelines(hass) if each.name == "Neko")
        use = partial(async_update_pipeline, hass, pipeline, stt_engine=rig.dictation.entity_id)
        phone = partial(async_stock_turn, hass, pipeline.id, "wav")
        clients: dict[str, Client] = {
            "Neko's satellite": satellite.async_turn,
            "Neko on a phone": phone,
        }
        await use()
        async with rig.engine():
            for name, client in clients.items():
                await rig.async_row(f"{name}, ready", client, has_target=True)
        await _async_cold(rig, entry, clients)
        async with rig.engine():
            label = "Neko's satellite, a new reply just as another is being made"
            wait = rig.async_wait_for_synthesis
            await rig.async_row(label, satellite.async_turn, NEW_ORDERS, before=wait)
        await use(conversation_engine=HOME_ASSISTANT_AGENT)
        async with rig.engine():
            with entry.runtime_data.agent.idle.busy(interrupt=False):
                await rig.async_row("Home Assistant's agent on a phone, the first time", phone)
                await rig.async_row("the same again, from its cache", phone)
    title = f"A confirmation, with VOICEVOX taking {PI_SECONDS_PER_SECOND} s for a second of speech"
    header = ["From the transcript", "First sound", "At worst", "Gap", "With no gap", "Target"]
    return section(title, header, rig.rows) + first_day


async def _async_cold(rig: Rig, entry: ConfigEntry, clients: dict[str, Client]) -> None:
    """A change of speed leaves only the opening words ready, for as long as talk goes on."""
    neko = entry.runtime_data
    stock = "".join(neko.tools.languages.japanese.stock(["opener.", "filler"]))
    for step, (name, client) in enumerate(clients.items(), 1):
        async with rig.engine():
            rig.voicevox.waits = False
            with neko.agent.idle.busy(interrupt=False):  # the quiet begins anew
                neko.tools.voice.async_set_speed(1 + step / 100)
            await async_until(lambda: neko.agent.ready.has(stock))
            rig.voicevox.waits = True
            with neko.agent.idle.busy(interrupt=False):
                await rig.async_row(f"{name}, cold", client)
