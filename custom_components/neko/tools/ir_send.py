"""Presses a key of an infrared remote control."""

from typing import Any, override

import probatio

from ..types.catalog import Kind
from ..types.commands import Mode
from .arguments import choice, number, text
from .context import Caller, ToolContext
from .control_device import async_by_name, check_settings
from .tool import Arguments, Effect, PublicTool, Resolved

VOLUME_STEP = 5
# What an infrared hub's remotes show up as. Home Assistant does not mark them.
_REMOTES = frozenset(
    {Kind.BUTTON, Kind.CLIMATE, Kind.FAN, Kind.LIGHT, Kind.MEDIA_PLAYER, Kind.SWITCH, "remote"}
)
_KEYS: dict[str, dict[str, Any]] = {
    **{key: {"action": key} for key in ("on", "off", "press", "play", "pause", "mute", "unmute")},
    **{mode.value: {"action": "aircon", "mode": mode.value} for mode in Mode},
    "volume_up": {"action": "volume", "step": VOLUME_STEP},
    "volume_down": {"action": "volume", "step": -VOLUME_STEP},
    "channel_up": {"action": "channel", "step": 1},
    "channel_down": {"action": "channel", "step": -1},
}


class IrSend(PublicTool):
    """It stands for `control_device`."""

    name = "ir_send"
    description = "Work an infrared appliance, such as a TV or an air conditioner, by its name."
    schema = probatio.Schema(
        {
            probatio.Required("device"): text(),
            probatio.Required("action"): choice(_KEYS),
            probatio.Optional(
                "temperature", description="With an air conditioner's mode"
            ): number(),
        }
    )
    usual_effect = Effect.CONTROLS

    @override
    def check(self, arguments: Arguments) -> None:
        check_settings(_command(arguments))

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        name = arguments["device"]
        return await async_by_name(context, caller, name, _command(arguments), _REMOTES)


def _command(arguments: Arguments) -> Arguments:
    return _KEYS[arguments["action"]] | {"temperature": arguments.get("temperature")}
