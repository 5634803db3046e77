"""Lends the cat's voice to an automation or another assistant."""

from contextlib import suppress
from functools import partial
from typing import override

import probatio
from homeassistant.exceptions import HomeAssistantError

from ..devices.entrances.ways_in import Reach
from ..satellite import Expression
from ..types.facts import Fact, Value
from ..types.results import Result
from .arguments import choice, text
from .context import Caller, ToolContext
from .delivery import async_deliver, no_speaker
from .targets import TARGET, async_choose_speakers
from .tool import Arguments, Effect, PublicTool

MAX_SPEECH_LENGTH = 1000


class Speak(PublicTool):
    """Queues a text."""

    name = "speak"
    description = "Say Japanese text aloud in the room. It waits behind a live conversation."
    schema = probatio.Schema(
        {
            probatio.Required("text"): text(MAX_SPEECH_LENGTH),
            probatio.Optional("expression", description="The face to wear meanwhile"): choice(
                Expression
            ),
            **TARGET,
        }
    )
    usual_effect = Effect.NOTES

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        return context.reach_finder.speech_reach(arguments["text"])

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> Value:
        return Fact("those_words")

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        target, wear = arguments.get("target"), partial(_async_wear, context, arguments)
        sendings = {
            each: context.announcer.async_say(each, arguments["text"], before=partial(wear, each))
            for each in await async_choose_speakers(context, target)
        }
        return await async_deliver(context, sendings, "speak") if sendings else no_speaker(target)


async def _async_wear(context: ToolContext, arguments: Arguments, entity_id: str) -> None:
    if expression := arguments.get("expression"):
        context.face.async_wear(Expression(expression))
        if satellite := context.satellites.by_entity_id().get(entity_id):
            with suppress(HomeAssistantError):  # the speech is about to fail, and say so
                await satellite.async_set_expression(expression)
