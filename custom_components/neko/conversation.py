"""The conversation agent."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from homeassistant.components import conversation
from homeassistant.const import MATCH_ALL
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .access import async_denied, async_is_person
from .agent.addressing import ADMISSION
from .agent.lines import Line
from .agent.pin import RECOGNISED
from .agent.turn import Turn, Utterance, speaks_japanese
from .entity import cat_device
from .faults import surviving
from .ha_internals import AssistRun
from .runtime import NekoConfigEntry
from .voice.waiting import Waits

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the agent."""
    async_add_entities([NekoConversation(hass, entry)])


class NekoConversation(conversation.ConversationEntity):
    """The cat. It stays available with the server down, since the reflex still works."""

    _attr_has_entity_name = True
    _attr_name = None
    _attr_supports_streaming = True
    _attr_supported_features = conversation.ConversationEntityFeature.CONTROL

    def __init__(self, hass: HomeAssistant, entry: NekoConfigEntry) -> None:
        self._cat = entry.runtime_data.agent
        self._satellites = entry.runtime_data.satellites
        self._waits = Waits(hass)
        self.async_on_remove(self._waits.async_stop)
        self._attr_unique_id = entry.entry_id
        self._attr_device_info = cat_device(entry)

    @property
    def supported_languages(self) -> Literal["*"]:
        """Return that the model may know any language."""
        return MATCH_ALL

    async def _async_handle_message(
        self, user_input: conversation.ConversationInput, chat_log: conversation.ChatLog
    ) -> conversation.ConversationResult:
        """Stream the sentences as one message, so that the final speech holds them all."""

        def stream(delta: dict[str, str]) -> None:
            if chat_log.delta_listener:
                chat_log.delta_listener(chat_log, delta)

        stream({"role": "assistant"})
        reply, asks = Line.UNEXPECTED.text(speaks_japanese(user_input.language)), False
        with surviving("A turn could not begin"):
            said = await self._async_utterance(user_input, chat_log)
            turn = await self._async_turn(user_input, said, lambda text: stream({"content": text}))
            reply, asks = (turn.reply, turn.asks) if turn else ("", False)
        chat_log.async_add_assistant_content_without_tools(
            conversation.AssistantContent(self.entity_id, reply)
        )
        result = conversation.async_get_result_from_chat_log(user_input, chat_log)
        result.continue_conversation = asks
        return result

    async def _async_turn(
        self,
        user_input: conversation.ConversationInput,
        utterance: Utterance,
        speak: Callable[[str], None],
    ) -> Turn | None:
        """Take the turn, unless another satellite has."""
        satellite, admission = utterance.satellite_id, ADMISSION.get()
        # The check, because a context also reaches the automations that a turn sets off.
        if admission and (admission.satellite_id, admission.text) == (satellite, user_input.text):
            utterance = replace(utterance, overheard=admission.plain)
            admission.turn = await self._cat.async_answer(utterance, speak)
            return admission.turn
        if (
            not satellite
            or utterance.context.user_id
            or satellite in self._satellites.by_entity_id()
        ):
            return await self._cat.async_answer(utterance, speak)
        gist = self._cat.attention.gist(await self._cat.hearing.async_reflex(), utterance.text)
        if self._satellites.arbiter.is_taken(satellite, utterance.text, gist):
            return None
        self._waits.async_stop(satellite)
        turn = await self._cat.async_answer(utterance, speak)
        if turn.asks:
            self._waits.async_watch(satellite, self._cat.attention.thread(satellite).close)
        return turn

    async def _async_utterance(
        self, user_input: conversation.ConversationInput, chat_log: conversation.ChatLog
    ) -> Utterance:
        """Return what was said, having taken any PIN out of it and out of Assist's records."""
        text, context, recognised = user_input.text, user_input.context, RECOGNISED.get()
        recognised = recognised if recognised and recognised.text == text else None
        run = AssistRun(self.hass, chat_log.conversation_id, text)
        spoken = bool(user_input.satellite_id or recognised or run.was_spoken)
        utterance = await self._cat.async_conceal(
            Utterance(
                text,
                user_input.language,
                chat_log.conversation_id,
                context,
                user_input.satellite_id,
                user_input.device_id,
                user_input.extra_system_prompt,
                await async_denied(self.hass, context),
                spoken=spoken,
                needs_pin=spoken or not await async_is_person(self.hass, context),
                digits=recognised.digits if recognised else "",
            )
        )
        if utterance.text != text:
            run.rewrite(utterance.text)
            chat_log.content[-1] = conversation.UserContent(utterance.text)
        return utterance
