"""What a model may do with no question. A small one acts on any remark."""

from ..language.ja.names import mentions
from ..language.ja.names.names import Names
from ..types.catalog import Device, Kind
from ..types.commands import Action, Command
from ..types.parse import Matter, Parse
from .context import Caller, ToolContext
from .control_device import ControlDevice
from .extras import RunScript
from .schedule.device_rules import may_heat, stops
from .tool import Arguments, Effect, Tool

_HARMLESS_KINDS = (Kind.LIGHT, Kind.FAN, Kind.CLIMATE, Kind.MEDIA_PLAYER)
# A cover may be a window, and a switch is what its name says.
_HARMLESS_SORTS = {"light", "curtain", "blind", "shade", "fan", "climate", "tv", "speaker"}


async def async_is_grounded(
    context: ToolContext, caller: Caller, tool: Tool, arguments: Arguments
) -> bool:
    """Return whether the words that a model is answering are reason enough for its call."""
    if not (parse := caller.interprets):
        return True
    effect = tool.effect(arguments)
    if tool.name == RunScript.name and effect is Effect.CONTROLS:  # which may work anything
        return parse.wants and mentions.has_name(parse.text, arguments["title"])
    if not (commands := tool.commands(context, arguments)):
        # 「お茶取って」 and 「お話して」 are requests, but not for a change to a list.
        return effect is not Effect.COMMITS or parse.wants or parse.matter is not Matter.TALK
    names, topic = await context.home.async_names(), parse.situation.topic
    choice = parse.situation.pending.choice
    spoken_of = {
        *(each.device.entity_id for each in caller.deeds),
        *(device.entity_id for each in (topic, choice) if each for device in each.devices),
    }

    def is_meant(device: Device, command: Command) -> bool:
        if _misses_the_point(parse, device, command, now=tool.name == ControlDevice.name):
            return False
        heats = may_heat(context, names, device)
        if heats and not stops(device, command):
            # 「寒いな」, after 「ストーブ消して」, is no order to light it again.
            named = mentions.names_device(names, parse.text, device, caller.here)
            return named and not mentions.wants_less(parse.text)
        if device.entity_id in spoken_of or (not heats and _is_harmless(names, device)):
            return True
        return mentions.names_device(names, parse.text, device, caller.here)

    return parse.wants and all(is_meant(*each) for each in commands)


def _misses_the_point(parse: Parse, device: Device, command: Command, *, now: bool) -> bool:
    """A model that knows no call for a setting takes the nearest: `off` for 「首振り止めて」."""
    features = mentions.features_named(parse.text, device)
    if stops(device, command):
        return mentions.Feature.SWING in features or (now and mentions.Feature.TIMER in features)
    sets_volume = command.action in (Action.VOLUME, Action.ON) and command.has_amount
    is_player = device.kind is Kind.MEDIA_PLAYER
    return is_player and sets_volume and features == {mentions.Feature.CHANNEL}


def _is_harmless(names: Names, device: Device) -> bool:
    if device.kind in (Kind.COVER, Kind.SWITCH):
        return not names.sorts(device).isdisjoint(_HARMLESS_SORTS)
    return device.kind in _HARMLESS_KINDS
