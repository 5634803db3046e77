"""The conversation agent."""

from dataclasses import replace
from typing import Literal

from homeassistant.components import conversation
from homeassistant.const import MATCH_ALL
from homeassistant.core import HomeAssistant
from homeassistant.helpers import intent
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .agent.is_addressed import ADMISSION
from .agent.pin import RECOGNISED
from .agent.turn import Turn, Utterance
from .callers import async_denied, async_is_person
from .chat_stream import ChatStream
from .entity import cat_device
from .error_log import surviving
from .ha_internals.assist import AssistRun
from .ha_internals.speech_cache import async_keep_reply_off_disk
from .runtime import NekoConfigEntry
from .satellite.answer_wait import Waits
from .types.facts import Fact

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
        self._runtime = entry.runtime_data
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
        language = self._runtime.tools.languages.of(user_input.language)
        stream, speech, asks = ChatStream(language), language.render(Fact("unexpected")), False
        with surviving("A turn could not begin"):
            said = await self._async_utterance(user_input, chat_log)
            async with stream.async_into(chat_log, self.entity_id):
                turn = await self._async_turn(user_input, said, stream)
            speech, asks = (turn.reply.text, turn.asks) if turn else ("", False)
        # Not the log's last message, which lacks whatever was said before a call.
        response = intent.IntentResponse(user_input.language)
        response.async_set_speech(speech.strip())
        return conversation.ConversationResult(response, chat_log.conversation_id, asks)

    async def _async_turn(
        self, user_input: conversation.ConversationInput, utterance: Utterance, stream: ChatStream
    ) -> Turn | None:
        """Take the turn, unless another satellite has."""
        agent, satellites = self._runtime.agent, self._runtime.tools.satellites
        satellite, admission = utterance.satellite_id, ADMISSION.get()
        # The check, because a context also reaches the automations that a turn sets off.
        if admission and (admission.satellite_id, admission.text) == (satellite, user_input.text):
            utterance = replace(utterance, overheard=admission.plain)
            admission.turn = await agent.async_answer(utterance, stream.say, stream.show)
            return admission.turn
        if not satellite or utterance.context.user_id or satellite in satellites.by_entity_id():
            return await agent.async_answer(utterance, stream.say, stream.show)
        gist = agent.attention.gist(await agent.parsing.async_japanese(), utterance.text)
        if satellites.arbiter.is_taken(satellite, utterance.text, gist):
            return None
        self._waits.async_stop(satellite)
        turn = await agent.async_answer(utterance, stream.say, stream.show)
        if turn.asks:
            self._waits.async_watch(satellite, agent.attention.session(satellite).close)
        return turn

    async def _async_utterance(
        self, user_input: conversation.ConversationInput, chat_log: conversation.ChatLog
    ) -> Utterance:
        """Return what was said, having taken any PIN out of it and out of Assist's records."""
        text, context, recognised = user_input.text, user_input.context, RECOGNISED.get()
        recognised = recognised if recognised and recognised.text == text else None
        run = AssistRun(self.hass, chat_log.conversation_id, text)
        async_keep_reply_off_disk(self.hass, run.events or ())
        spoken = bool(user_input.satellite_id or recognised or run.was_spoken)
        utterance = await self._runtime.agent.async_conceal(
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
                signed_in=not spoken and await async_is_person(self.hass, context),
                digits=recognised.digits if recognised else "",
            )
        )
        if utterance.text != text:
            run.rewrite(utterance.text)
            chat_log.content[-1] = conversation.UserContent(utterance.text)
        return utterance
