"""Diagnostics that can be posted in public. They are built from what is known to be harmless."""

from collections import Counter
from dataclasses import asdict
from pathlib import PureWindowsPath
from typing import Any

from homeassistant.components.diagnostics import REDACTED
from homeassistant.core import HomeAssistant

from .backend_status import async_backends
from .options import DEFAULTS, Options
from .runtime import NekoConfigEntry
from .satellite import Satellite
from .schedule import Schedule
from .server.coordinator import ServerCoordinator
from .server.errors import ServerError

_PUBLIC_OPTIONS = {
    "style",
    *(name for name, each in DEFAULTS.items() if isinstance(each, int | float)),
}


async def async_get_config_entry_diagnostics(
    _hass: HomeAssistant, entry: NekoConfigEntry
) -> dict[str, Any]:
    """Return states, counts and times, and none of the text that people have entered or said."""
    settings = dict.fromkeys(entry.data, REDACTED) | {
        name: value if name in _PUBLIC_OPTIONS or not value else REDACTED
        for name, value in asdict(Options.of(entry)).items()
    }
    if not hasattr(entry, "runtime_data"):
        return {"settings": settings, "state": entry.state.value}
    runtime = entry.runtime_data
    journal, catalog = runtime.agent.journal, (await runtime.tools.home.async_catalog())
    return {
        "settings": settings,
        "state": entry.state.value,
        "server": await _async_server(runtime.coordinator),
        "backends": async_backends(runtime),
        "troubles": [trouble.cause for trouble, _ in runtime.troubles.shown],
        "home": {
            "areas": len(catalog.areas),
            "exposed": Counter(device.kind for device in catalog.devices),
        },
        "satellites": list(map(_satellite, runtime.tools.satellites)),
        "schedule": _schedule(runtime.tools.schedule),
        "gauges": journal.gauges.values,
        "cache_misses": journal.gauges.cache_misses,
        "hand_overs": len(runtime.agent.hand_overs),
        "turns": [
            {"path": each.path, "first_sentence_ms": each.first_sentence_ms, "ms": each.total_ms}
            for each in journal.records
        ],
    }


async def _async_server(coordinator: ServerCoordinator) -> dict[str, Any]:
    reached = coordinator.last_update_success
    server = {
        "trouble": None if reached else getattr(coordinator.last_exception, "translation_key", "?"),
        # llama-server names a model by its file's path, which may hold a user's name.
        "model": PureWindowsPath(coordinator.model).name,
        "local": await coordinator.async_is_local(),
    }
    if not (status := coordinator.data):
        return server
    parts = {name: getattr(status, name) for name in ("chat", "stt", "tts", "embeddings")}
    return server | {
        "is_engine": status.is_engine,
        "parts": {name: part and asdict(part) for name, part in parts.items()},
        "routes": list(map(asdict, status.routes.values())),
        "engine": await _async_engine_report(coordinator) if status.is_engine else None,
    }


async def _async_engine_report(coordinator: ServerCoordinator) -> Any:
    """The engine builds it from what is harmless. An add-on's owner has no shell to ask from."""
    try:
        return await coordinator.server.async_get("/v1/report")
    except ServerError as err:
        return {"trouble": err.reason}


def _schedule(schedule: Schedule) -> dict[str, Any]:
    contents, items = schedule.contents, schedule.contents.items.values()
    return {
        "readable": schedule.readable,
        "unsaved": schedule.unsaved,
        "items": Counter(each.kind for each in items),
        "repeating": sum(each.repeats for each in items),
        "conditional": sum(not each.timing for each in items),
        "due": len(contents.firings),
        "untold": len(contents.untold),
        "timers": len(contents.timers),
    }


def _satellite(satellite: Satellite) -> dict[str, Any]:
    # A wake word that somebody has trained may be a name.
    report = {key: each for key, each in asdict(satellite.report).items() if "wake_word" not in key}
    # An alarm's key tells when somebody gets up.
    alarms = {key: bool(report[key]) for key in ("alarm", "rung", "snooze")}
    return {"connected": satellite.connected} | report | alarms
