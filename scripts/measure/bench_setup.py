"""The homes and the two agents that `scripts/bench` compares."""

import asyncio
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from demo.home import Home, load
from demo.instance import async_configure
from devkit.toolchain import ROOT

from .scripted import Reply, ScriptedServer

NEKO = "conversation.neko"
PEER = "llama_cpp"
# Recordings and conversation of real people, which are not part of the project.
PUBLIC = ROOT.parent / "shared/public"
# Longer than the quiet that Neko waits for.
WARM_UP_WAIT_S = 5

_ROOMS = ("客室", "書斎", "和室", "洋室", "子供部屋", "納戸", "応接間", "作業室", "食堂", "廊下")
_APPLIANCES: tuple[tuple[str, str, dict[str, Any]], ...] = (
    ("light", "照明", {"brightness": 100}),
    ("light", "スタンド", {"brightness": 50}),
    ("climate", "エアコン", {"temperature": 25}),
    ("cover", "カーテン", {"position": 0, "device_class": "curtain"}),
    ("switch", "ヒーター", {}),
    ("switch", "空気清浄機", {}),
    ("humidifier", "加湿器", {}),
    ("media_player", "テレビ", {"volume": 20, "device_class": "tv"}),
)
_METERS = (("温度", "temperature", "°C", 15), ("湿度", "humidity", "%", 40))


async def async_small_home(hass: HomeAssistant) -> Home:
    """Install 21 entities."""
    return await Home.async_install(hass, load(Path(__file__).with_name("bench_home.yaml")))


async def async_enlarge(home: Home) -> None:
    """Add 50 rooms of 10 entities. The rooms share their devices' names, and no two readings."""
    rooms = [f"{floor}階の{room}" for floor, room in product(range(1, 6), _ROOMS)]
    entities = []
    for number, room in enumerate(rooms):
        fields = [
            {"id": domain, "name": name, "state": "off", **more}
            for domain, name, more in _APPLIANCES
        ]
        fields += [
            {"id": "sensor", "name": name, "device_class": measure, "unit": unit}
            | {"state": f"{lowest + number // 5}.{number % 5 * 2 + 1}"}
            for name, measure, unit, lowest in _METERS
        ]
        entities += [
            each | {"id": f"{each['id']}.room{number}_{index}", "area": room}
            for index, each in enumerate(fields)
        ]
    wing = await Home.async_install(
        home.hass, {"areas": [{"name": room} for room in rooms], "entities": entities}
    )
    home.devices |= wing.devices
    home.areas |= wing.areas
    await home.hass.async_block_till_done()


async def async_add_peer(hass: HomeAssistant, server: ScriptedServer, url: str) -> str:
    """Add core's `llama_cpp` with its defaults, and return its agent. `url` leads to `server`."""
    server.will(Reply("Paris"), Reply("Paris"))  # its form tries the model twice
    forms = {"base_url": f"{url}/v1"}, {"chat_model": server.models[0]}
    entry = await async_configure(hass, PEER, *forms)
    server.requests.clear()
    return er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)[0].entity_id


async def async_warmed(server: ScriptedServer) -> None:
    """Stay quiet until the server has had a warm-up, or none is to be expected."""
    with suppress(TimeoutError):
        async with asyncio.timeout(WARM_UP_WAIT_S):
            while not server.warm_ups:  # noqa: ASYNC110  # the server has no event for it
                await asyncio.sleep(0.05)
    await asyncio.sleep(0.1)  # for its answer to arrive
