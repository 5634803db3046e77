"""Tells what the cat can do, and that it cannot phone."""

from typing import override

from ..types.facts import Fact, Listed
from ..types.results import Result, Status
from . import phones
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool


class TellAbilities(Tool):
    """Takes the `sorts` of device that the home has, and `examples` that the reflex has read."""

    name = "abilities"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        sorts = [Fact(f"device_sort.{each}") for each in arguments["sorts"]]
        said = [*arguments["examples"]] or [Fact("timer_example")]
        facts = [Fact("abilities.devices", sorts=Listed(sorts))] if sorts else []
        examples = Listed([Fact("example", text=each) for each in said], with_and=False)
        facts += [Fact("abilities.others"), Fact("abilities.examples", examples=examples)]
        return Result(Status.DONE, tuple(facts))


class PhoneCall(Tool):
    """Offers a message instead, if its `target` has one of the chosen phones."""

    name = "phone_call"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        known = phones.chosen_phones(context.hass, context.options.notify_targets)
        facts = [Fact("cannot_phone")]
        if "target" in arguments and (found := phones.called(known, arguments["target"])):
            labels = Listed([each.label for each in found])
            facts += [Fact("message_instead", phones=labels), Fact("ask.message_text")]
        return Result(Status.UNSUPPORTED, tuple(facts))
