"""Runs Home Assistant in this process, on loopback, with no onboarding and no login."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from homeassistant import bootstrap, runner
from homeassistant.auth.const import GROUP_ID_ADMIN
from homeassistant.components.assist_pipeline import async_get_pipelines
from homeassistant.components.assist_pipeline.pipeline import KEY_ASSIST_PIPELINE
from homeassistant.components.http import config as http_config
from homeassistant.config_entries import SOURCE_RECONFIGURE, SOURCE_USER, ConfigEntry
from homeassistant.core import CoreState, HomeAssistant
from homeassistant.helpers import device_registry as dr

from devkit.toolchain import ROOT, SetupError

from . import dashboard
from .home import DEMO_HOME, load
from .programs import pairing_code

# Not `default_config`, which scans the network.
CONFIGURATION = """\
homeassistant:
  name: Neko
  language: ja
  country: JP
  currency: JPY
  time_zone: Asia/Tokyo
  latitude: 35.68
  longitude: 139.77
  elevation: 0
  unit_system: metric
  internal_url: !include internal_url.yaml
  auth_providers:
    - type: trusted_networks
      trusted_networks: [127.0.0.1]
      allow_bypass_login: true
assist_pipeline:
automation: !include automations.yaml
history:
script: !include scripts.yaml
webhook:
"""
AUTOMATIONS = """\
- id: neko_monologue
  alias: Neko monologue
  use_blueprint:
    path: neko/monologue.yaml
    input: {}
"""


def prepare(folder: Path, port: int, *, keep_yaml: bool = False) -> None:
    """Write a configuration that listens on loopback only."""

    def store(key: str, version: int, data: dict[str, Any], minor: int = 1) -> None:
        content = {"version": version, "minor_version": minor, "key": key, "data": data}
        (folder / ".storage" / key).write_text(json.dumps(content))

    (folder / ".storage").mkdir(parents=True, exist_ok=True)
    if not keep_yaml:
        (folder / "configuration.yaml").write_text(CONFIGURATION)
    (folder / "internal_url.yaml").write_text(f"http://127.0.0.1:{port}\n")
    (folder / "automations.yaml").touch()
    (folder / "scripts.yaml").touch()
    (folder / "custom_components").unlink(missing_ok=True)
    (folder / "custom_components").symlink_to(ROOT / "custom_components")
    http = http_config.HTTP_STORAGE_SCHEMA({"server_host": ["127.0.0.1"], "server_port": port})
    http |= {"created_at": "2026-01-01T00:00:00+00:00", "error": None, "error_message": None}
    settings = {"stable": http, "pending": None, "yaml_migration_done": True}
    store("http", http_config.STORAGE_VERSION, settings, http_config.STORAGE_MINOR_VERSION)
    store("onboarding", 4, {"done": ["user", "core_config", "analytics", "integration"]})
    store("core.network", 1, {"configured_adapters": ["lo"]})
    if not (folder / ".storage/lovelace_dashboards").exists():  # else its owner may have edited it
        for key, data in dashboard.stores(load(DEMO_HOME)).items():
            store(key, 1, data)


async def _async_bootstrap(folder: Path) -> HomeAssistant | None:
    """Never enter recovery mode, which listens on every address if it cannot have its port."""
    set_up = bootstrap.async_from_config_dict

    async def unless_recovering(config: dict[str, Any], hass: HomeAssistant) -> Any:
        return None if hass.config.recovery_mode else await set_up(config, hass)

    with patch.object(bootstrap, "async_from_config_dict", unless_recovering):
        return await bootstrap.async_setup_hass(runner.RuntimeConfig(str(folder), skip_pip=True))


@asynccontextmanager
async def home_assistant(
    folder: Path, port: int, *, keep_yaml: bool = False
) -> AsyncIterator[HomeAssistant]:
    """Yield a running Home Assistant. It logs to `home-assistant.log` in its folder."""
    prepare(folder, port, keep_yaml=keep_yaml)
    logging.getLogger().addHandler(logging.NullHandler())  # keeps its log off the terminal
    hass = await _async_bootstrap(folder)
    try:
        if hass is None or hass.config.recovery_mode:
            raise SetupError(f"Home Assistant did not start. See {folder}/home-assistant.log*")
        if not any(user.is_owner for user in await hass.auth.async_get_users()):
            await hass.auth.async_create_user("Demo", group_ids=[GROUP_ID_ADMIN])
        await hass.async_start()
        yield hass
    finally:
        if hass and hass.state is not CoreState.stopped:
            await hass.async_stop(force=True)


async def async_configure(hass: HomeAssistant, domain: str, *forms: dict[str, Any]) -> ConfigEntry:
    """Add an integration through its config flow, or reconfigure the entry of an earlier run."""
    entries = hass.config_entries.async_entries(domain)
    context: Any = {"source": SOURCE_USER}
    if entries:
        context = {"source": SOURCE_RECONFIGURE, "entry_id": entries[0].entry_id}
    result = await hass.config_entries.flow.async_init(domain, context=context)
    for form in forms:
        result = await hass.config_entries.flow.async_configure(result["flow_id"], form)
        if errors := result.get("errors"):
            raise SetupError(f"Could not set up {domain}: {', '.join(errors.values())}")
    return await _async_reloaded(hass.config_entries.async_entries(domain)[0])


async def _async_reloaded(entry: ConfigEntry) -> ConfigEntry:
    """Not `async_block_till_done`, which would wait for the monologue's automation to end."""
    await asyncio.sleep(0.1)
    async with entry.setup_lock:
        return entry


async def async_schedule_monologue(hass: HomeAssistant) -> None:
    """Make an automation from the blueprint, unless the folder already has automations."""
    file = Path(hass.config.path("automations.yaml"))
    if not await asyncio.to_thread(file.read_bytes):
        await asyncio.to_thread(file.write_text, AUTOMATIONS, "utf-8")
        await hass.services.async_call("automation", "reload", blocking=True)


def prefer_neko(hass: HomeAssistant) -> None:
    """Make Assist's dialog talk to the cat."""
    for pipeline in async_get_pipelines(hass):
        if pipeline.name == "Neko":
            hass.data[KEY_ASSIST_PIPELINE].pipeline_store.async_set_preferred_item(pipeline.id)


async def async_add_satellite(
    hass: HomeAssistant,
    entry: ConfigEntry,
    port: int,
    area_id: str | None,
    log: Path,
    *,
    another: bool = False,
) -> None:
    """Add the satellite through its forms, with the code from its log, and put it in a room."""
    context: Any = {"source": SOURCE_USER}
    known = next(
        (each for each in entry.subentries.values() if each.data["host"] == "127.0.0.1"), None
    )
    if known and not another:
        context = {"source": SOURCE_RECONFIGURE, "subentry_id": known.subentry_id}
    flows = hass.config_entries.subentries
    result = await flows.async_init((entry.entry_id, "satellite"), context=context)
    result = await flows.async_configure(result["flow_id"], {"host": "127.0.0.1", "port": port})
    if result.get("step_id") == "pair":
        code = await hass.async_add_executor_job(pairing_code, log)
        result = await flows.async_configure(result["flow_id"], {"code": code})
    elif result.get("step_id") == "unprotected":
        result = await flows.async_configure(result["flow_id"], {})
    if errors := result.get("errors"):
        raise SetupError(f"Could not add the satellite: {', '.join(errors.values())}")
    await _async_reloaded(entry)
    devices = dr.async_get(hass)
    for device in dr.async_entries_for_config_entry(devices, entry.entry_id):
        if device.entry_type is None and device.area_id is None:
            devices.async_update_device(device.id, area_id=area_id)
