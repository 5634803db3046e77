"""The volume of the satellite that was spoken to."""

from typing import override

from homeassistant.components import media_player, number
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, State

from ...states import has_feature
from ...types.facts import Fact, Value
from ...types.own_voice import TOP_LEVEL, volume_call
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..tool import Arguments, Effect, Tool
from .controls import async_work, control_of

FULL = 100
LEAST_BY_STEPS = 20  # percent. A cat that cannot be heard seems broken.


class SetOwnVolume(Tool):
    """Takes a `step` in levels or a `percent`. With neither, it tells the level."""

    name = "own_volume"

    @override
    def effect(self, arguments: Arguments) -> Effect:
        if not arguments:
            return Effect.READS
        return Effect.RISKS if arguments.get("percent") == 0 else Effect.CONTROLS

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> Value:
        return Fact("own_voice")

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        return Fact("deed.own_silence")

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        if not (control := _control(context.hass, caller.device_id)):
            return Result.failure(Status.UNSUPPORTED, Fact("own.volume.cannot"))
        old, step = _percent(control), arguments.get("step", 0)
        new = arguments.get("percent", old)
        if step:
            new = min(max(old + step * FULL / TOP_LEVEL, min(old, LEAST_BY_STEPS)), FULL)
        if not 0 <= new <= FULL:
            return Result.failure(Status.OUT_OF_RANGE, Fact("own.volume.range", most=TOP_LEVEL))
        level = new * TOP_LEVEL / FULL
        if new == old:
            limit = Fact("own.volume.most") if step > 0 else Fact("own.volume.least")
            return Result(Status.ALREADY, (limit if step else Fact("own.volume.is", level=level),))
        if control.domain == Platform.MEDIA_PLAYER:
            data = {media_player.ATTR_MEDIA_VOLUME_LEVEL: new / FULL}
            await async_work(context.hass, control, "volume_set", caller.context, **data)
        else:
            least, most = _range(control)
            value = least + (most - least) * new / FULL
            await async_work(context.hass, control, "set_value", caller.context, value=value)
        told = Fact("own.volume.set", level=level)
        return Result(Status.DONE, (told,), undo=(volume_call(percent=old),))

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("own.failed")


def _control(hass: HomeAssistant, device_id: str | None) -> State | None:
    player = control_of(hass, device_id, Platform.MEDIA_PLAYER)
    if (
        player
        and has_feature(player, media_player.MediaPlayerEntityFeature.VOLUME_SET)
        and player.attributes.get(media_player.ATTR_MEDIA_VOLUME_LEVEL) is not None
    ):
        return player
    return control_of(hass, device_id, Platform.NUMBER)


def _range(control: State) -> tuple[float, float]:
    return control.attributes[number.ATTR_MIN], control.attributes[number.ATTR_MAX]


def _percent(control: State) -> float:
    if control.domain == Platform.MEDIA_PLAYER:
        return round(float(control.attributes[media_player.ATTR_MEDIA_VOLUME_LEVEL]) * FULL)
    least, most = _range(control)
    return round((float(control.state) - least) / (most - least) * FULL)
