"""Runs one of the owner's sentence triggers or custom sentences."""

import asyncio
from collections.abc import Sequence
from typing import override

from homeassistant.components import conversation
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent
from homeassistant.helpers.translation import async_get_translations

from ..const import DOMAIN
from ..devices import sentences
from ..devices.entrances.ways_in import Reach
from ..ha_internals.sentences import is_custom_sentence
from ..types.calls import Call
from ..types.facts import Fact, Value, clip
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool

MAX_SENTENCE_LENGTH = 200  # a wildcard is matched in more than linear time
PATIENCE_S = 8  # for its response. It then runs on, unheard.

_STOCK_RESPONSE = f"component.{conversation.DOMAIN}.conversation.agent.done"


async def async_find_sentence(
    context: ToolContext, caller: Caller, wordings: Sequence[str], place: Arguments
) -> Call | None:
    """Return the call for the first wording that the owner has written. Triggers come first."""
    hass = context.hass
    texts = [each for each in wordings if len(each) <= MAX_SENTENCE_LENGTH]
    if text := next((each for each in texts if sentences.is_trigger(hass, each)), None):
        returns = sentences.comes_from_its_trigger(hass, text, caller.context)
        return None if returns else Call(RunSentence.name, {"text": text, **place})
    if not await sentences.async_has_custom_sentences(hass):
        return None
    for text in texts:
        arguments = {"text": text, **place}
        if found := await sentences.async_custom_sentence(hass, _input(context, caller, arguments)):
            slots = {each.name: each.value for each in found.entities_list}
            return Call(RunSentence.name, arguments | {"intent": found.intent.name, "slots": slots})
    return None


class RunSentence(Tool):
    """Takes `text`, `conversation_id` and `satellite_id`; if custom, `intent` and `slots`."""

    name = "sentence"
    usual_effect = Effect.CONTROLS

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> Value:
        return _quoted(arguments)

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        hass, trace = context.hass, context.reach_finder.operations_reach
        if "intent" in arguments:
            return trace(sentences.intent_operations(hass, arguments["intent"], arguments["slots"]))
        return trace(sentences.trigger_operations(hass, arguments["text"]))

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        hass, said = context.hass, _input(context, caller, arguments)
        # Not the entry's task, as cancelling it would stop the owner's actions halfway.
        run = hass.async_create_background_task(
            _async_respond(hass, said, arguments.get("intent")), "neko sentence"
        )
        await asyncio.wait([run], timeout=PATIENCE_S)
        if not run.done():
            return Result(Status.UNDERWAY, (Fact("sentence_underway"),))
        if (response := run.result()) is None:
            return Result.failure(Status.FAILED, self.failure(arguments))
        stock = await async_get_translations(
            hass, said.language, conversation.DOMAIN, [conversation.DOMAIN]
        )
        if response in ("Done", stock.get(_STOCK_RESPONSE)) or (
            "intent" in arguments and not response
        ):
            return Result.of(Fact("sentence_taken"))
        # A template may quote anything.
        return Result(Status.DONE, (Fact("sentence_response", text=response),), untrusted=True)

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("extra.failed", name=_quoted(arguments))


async def _async_respond(
    hass: HomeAssistant, said: conversation.ConversationInput, name: str | None
) -> str | None:
    """Run it, in a log of its own, since the turn's is being streamed to."""
    log = conversation.ChatLog(hass, said.conversation_id or "")
    if name is None:
        return await conversation.async_handle_sentence_triggers(hass, said, log)
    response = await conversation.async_handle_intents(
        hass,
        said,
        log,
        intent_filter=lambda found: found.intent.name != name or not is_custom_sentence(found),
    )
    if response is None or response.response_type is intent.IntentResponseType.ERROR:
        return None
    return str(response.speech.get("plain", {}).get("speech", ""))


def _input(
    context: ToolContext, caller: Caller, arguments: Arguments
) -> conversation.ConversationInput:
    registry, entry_id = er.async_get(context.hass), context.entry.entry_id
    return conversation.ConversationInput(
        text=arguments["text"],
        context=caller.context,
        conversation_id=arguments["conversation_id"],
        device_id=caller.device_id,
        satellite_id=arguments["satellite_id"],
        language=caller.language,
        agent_id=registry.async_get_entity_id(Platform.CONVERSATION, DOMAIN, entry_id) or DOMAIN,
    )


def _quoted(arguments: Arguments) -> Fact:
    return Fact("quote", text=clip(arguments["text"], 40))
