"""Which devices a model may work with no question. A small one acts on any remark."""

from collections.abc import Sequence

from ..language.ja.names.mentions import names_device
from ..language.ja.names.names import Names
from ..types.catalog import Device, Kind
from ..types.commands import Command
from .context import Caller, ToolContext
from .schedule.device_rules import may_heat, stops

_HARMLESS_KINDS = (Kind.LIGHT, Kind.FAN, Kind.CLIMATE, Kind.MEDIA_PLAYER)
# A cover may be a window, and a switch is what its name says.
_HARMLESS_SORTS = {"light", "curtain", "blind", "shade", "fan", "climate", "tv", "speaker"}


async def async_are_grounded(
    context: ToolContext, caller: Caller, commands: Sequence[tuple[Device, Command]]
) -> bool:
    """Return whether the words that a model is answering are reason enough for its commands."""
    if not (commands and (parse := caller.interprets)):
        return True
    names, topic = await context.home.async_names(), parse.situation.topic
    choice = parse.situation.pending.choice
    spoken_of = {
        *(each.device.entity_id for each in caller.deeds),
        *(device.entity_id for each in (topic, choice) if each for device in each.devices),
    }

    def is_meant(device: Device, command: Command) -> bool:
        heats = may_heat(context, names, device)
        if not heats and _is_harmless(names, device):
            return True
        # 「寒いな」, after 「ストーブ消して」, is no order to light it again.
        if device.entity_id in spoken_of and (not heats or stops(device, command)):
            return True
        return names_device(names, parse.text, device, caller.here)

    return parse.wants and all(is_meant(*each) for each in commands)


def _is_harmless(names: Names, device: Device) -> bool:
    if device.kind in (Kind.COVER, Kind.SWITCH):
        return not names.sorts(device).isdisjoint(_HARMLESS_SORTS)
    return device.kind in _HARMLESS_KINDS
