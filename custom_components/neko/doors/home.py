"""Infrared appliances, who is at home, and how Neko is."""

from collections.abc import Mapping
from typing import Any

from homeassistant.components import assist_satellite

from ..const import CONF_PRESENCE
from ..runtime import async_get_runtime
from ..states import is_occupied, is_usable, name_of
from ..tools import Asker, Effect, Kit, Result, Tool
from ..tools.base import Arguments
from ..tools.control_device import async_work, check_settings
from ..tools.parameter import Parameter
from ..types.catalog import Kind
from ..types.commands import Mode

VOLUME_STEP = 5
# What an infrared hub's remotes show up as. Home Assistant does not mark them.
_REMOTES = frozenset(
    {Kind.BUTTON, Kind.CLIMATE, Kind.FAN, Kind.LIGHT, Kind.MEDIA_PLAYER, Kind.SWITCH}
)
_KEYS: dict[str, Arguments] = {
    **{key: {"action": key} for key in ("on", "off", "press", "play", "pause", "mute", "unmute")},
    **{mode.value: {"action": "aircon", "mode": mode.value} for mode in Mode},
    "volume_up": {"action": "volume", "step": VOLUME_STEP},
    "volume_down": {"action": "volume", "step": -VOLUME_STEP},
}


class IrSend(Tool):
    """Presses a key of a remote control."""

    name = "ir_send"
    description = "Work an infrared appliance, such as a TV or an air conditioner, by its name."
    parameters = (
        Parameter("device", str, required=True),
        Parameter("action", str, choices=tuple(_KEYS), required=True),
        Parameter("temperature", float, "With an air conditioner's mode"),
    )
    usual_effect = Effect.WORKS

    def clean(self, arguments: Mapping[str, Any]) -> Arguments:
        """Also refuse a temperature that would be ignored."""
        check_settings(_command(cleaned := super().clean(arguments)))
        return cleaned

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Send it as `control_device` would."""
        return await async_work(kit, asker, arguments["device"], _command(arguments), _REMOTES)


def _command(arguments: Arguments) -> Arguments:
    return _KEYS[arguments["action"]] | {"temperature": arguments.get("temperature")}


class GetPresence(Tool):
    """Reads the chosen sensors."""

    name = "get_presence"
    description = "What the home's occupancy sensors see, and when a voice was last heard."
    parameters = ()

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Read them."""
        hass, sensors = kit.hass, []
        for entity_id in kit.entry.options.get(CONF_PRESENCE, ()):
            state = hass.states.get(entity_id)
            row = {"entity_id": entity_id, "name": name_of(hass, entity_id)}
            row["state"] = state and state.state
            row["since"] = state and state.last_changed.isoformat(timespec="seconds")
            sensors.append(row | {"occupied": is_occupied(hass, entity_id)})
        known = [each["occupied"] for each in sensors if each["occupied"] is not None]
        voices = [
            body.last_voice for body in async_get_runtime(hass).satellites.by_entity_id().values()
        ]
        last = max(
            filter(None, [*voices, async_get_runtime(hass).agent.journal.last_voice]), default=None
        )
        speech = "人の気配がある。" if any(known) else "人の気配はない。"
        return Result(
            speech if known else "人がおるかは、分からぬ。",
            {
                "occupied": any(known) if known else None,
                "sensors": sensors,
                "last_voice": last and last.isoformat(timespec="seconds"),
            },
        )


class GetStatus(Tool):
    """Reports on Neko itself."""

    name = "get_status"
    description = "Each satellite's link, state and listening mode, and which backends are up."
    parameters = ()

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Report."""
        runtime, bodies = (
            async_get_runtime(kit.hass),
            async_get_runtime(kit.hass).satellites.by_entity_id(),
        )
        coordinator, mind = runtime.coordinator, runtime.agent.mind
        status = coordinator.data if coordinator.last_update_success else None
        backends: dict[str, Any] = {
            "local": {"model": coordinator.model, "up": coordinator.offers(coordinator.model)},
            "deep": mind.deep and {"model": mind.deep, "up": mind.deep_is_up},
        }
        for name in ("stt", "tts", "embeddings"):
            part = getattr(coordinator.data, name, None)
            backends[name] = part and {"up": status is not None and part.ready}
        satellites = [
            {
                "entity_id": state.entity_id,
                "name": state.name,
                "connected": is_usable(kit.hass, state.entity_id),
                "state": state.state,
                "mode": body.mode.value if (body := bodies.get(state.entity_id)) else None,
            }
            for state in kit.hass.states.async_all(assist_satellite.DOMAIN)
        ]
        thinks = backends["local"]["up"] or mind.deep_is_up
        return Result(
            "吾輩は元気である。" if thinks else "今は、家電の操作しかできぬ。",
            {
                "mode": "full" if thinks else "reflex_only",
                "expression": runtime.face.expression.value,
                "open_questions": len(runtime.agent.hand_overs),
                "satellites": satellites,
                "backends": backends,
            },
        )
