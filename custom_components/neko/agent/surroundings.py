"""What the cat notices before a monologue. Code gathers it, so the model need call no tool."""

from contextlib import suppress
from dataclasses import dataclass

from homeassistant.core import Context
from homeassistant.util import dt as dt_util

from ..devices.camera import CameraError
from ..language.ja import prompts
from ..memory import Activity, MemoryUnavailableError
from ..states import is_known, is_occupied
from ..tools import ToolContext
from ..tools.activity import as_fact, is_going_on
from ..tools.clock import moment_values
from ..tools.readings import read
from ..types.catalog import Kind
from ..types.commands import Action
from ..types.facts import Fact, Listed

MAX_READINGS = 4
MAX_ACTIVE = 6


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The home at one moment."""

    text: str
    occupied: bool | None
    seen: str  # the camera's picture, described
    activity: Activity | None


async def async_look_around(
    tools: ToolContext, occupancy: str | None, context: Context
) -> Surroundings:
    """Gather it."""
    seen, activity, home = "", None, tools.home
    with suppress(CameraError):
        seen = await tools.camera.async_look(context)
    with suppress(MemoryUnavailableError):
        latest = await tools.memory.activities.async_latest()
        activity = latest if latest and is_going_on(latest) else None
    occupied = is_occupied(tools.hass, occupancy) if occupancy else None

    known = [
        (device, state)
        for device in (await home.async_catalog()).devices
        if (state := tools.hass.states.get(device.entity_id)) and is_known(state)
    ]
    weather = [device for device, _ in known if device.kind is Kind.WEATHER]
    meters = [device for device, _ in known if device.device_class in ("temperature", "humidity")]
    running = [
        home.label(device)
        for device, _ in sorted(known, key=lambda each: each[1].last_changed, reverse=True)
        if device.actions
        and device.actions.isdisjoint((Action.OPEN, Action.UNLOCK))
        and home.is_active(device)
    ]
    groups = (
        [Fact("clock.both", **moment_values(dt_util.now()))],
        read(home, (weather[:1] + meters)[:MAX_READINGS]).facts,
        [Fact("active.on", devices=Listed(running, MAX_ACTIVE))] if running else [],
    )
    japanese = tools.languages.japanese
    lines = [japanese.render(*facts, vary=False) for facts in groups]
    logged = japanese.words(as_fact(activity)) if activity else ""
    return Surroundings(
        prompts.surroundings(lines, occupied, logged, seen), occupied, seen, activity
    )
