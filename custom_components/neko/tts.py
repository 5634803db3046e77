"""Text to speech, on the server, a sentence at a time."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterable, Mapping
from contextlib import suppress
from typing import Any

from homeassistant.components import tts
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .agent.ready.voice import speed_to_ask
from .const import DOMAIN, LANGUAGE
from .entity import SpeechEntity
from .language.ja.text.read_aloud import for_speech
from .language.ja.text.sentences import SentenceSplitter, has_words
from .runtime import NekoConfigEntry
from .server.errors import ServerError, ServerFailure
from .server.wav import Format, Sound, stream_header

PARALLEL_UPDATES = 0
OPTION_TAKE = "take"
# Assist never closes the text of a turn that was cancelled.
TEXT_TIMEOUT_S = 90
MAX_TEXT_LENGTH = 10000


async def async_setup_entry(
    hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the entity if the server can speak."""
    NekoTextToSpeech.async_add_when_offered(hass, entry, async_add_entities)


class NekoTextToSpeech(SpeechEntity, tts.TextToSpeechEntity):
    """The cat's voice."""

    kind = Platform.TTS
    _attr_default_language = LANGUAGE

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry)
        self._attr_supported_languages = [LANGUAGE]
        self._attr_supported_options = [tts.ATTR_VOICE, OPTION_TAKE]

    @property
    def default_options(self) -> Mapping[str, Any]:
        """Key Home Assistant's cache, so that it never replays another voice as this one.

        It stores whatever was spoken under these options. After the fallback voice has spoken, or
        the speed has changed, the take moves on, and what was stored is never asked for again.
        """
        status = self.coordinator.data
        voice = status and f"{status.default_voice}/{status.speed}"
        return {OPTION_TAKE: f"{voice}/{self.runtime.store.data.voice_take}"}

    @property
    def attribution(self) -> str | None:
        """Return the credit that the voice's terms ask for."""
        return self.part.credit if self.part else None

    @callback
    def async_get_supported_voices(self, language: str) -> list[tts.Voice] | None:
        """Return the server's voices."""
        voices = self.coordinator.data.voices if self.coordinator.data else {}
        return [tts.Voice(voice_id, name) for voice_id, name in voices.items()] or None

    async def async_get_tts_audio(
        self, message: str, language: str, options: dict[str, Any]
    ) -> tts.TtsAudioType:
        """Speak a whole message."""

        async def whole() -> AsyncGenerator[str]:
            yield message

        audio = self._async_speak(whole(), options.get(tts.ATTR_VOICE))
        return "wav", b"".join([chunk async for chunk in audio])

    async def async_stream_tts_audio(self, request: tts.TTSAudioRequest) -> tts.TTSAudioResponse:
        """Speak each sentence as soon as it is complete."""
        voice = request.options.get(tts.ATTR_VOICE)
        return tts.TTSAudioResponse("wav", self._async_speak(request.message_gen, voice))

    async def _async_speak(
        self, text: AsyncIterable[str], voice: str | None
    ) -> AsyncGenerator[bytes]:
        shape = None
        try:
            async for sentence in _sentences(text):
                with self.runtime.agent.idle.busy(interrupt=False):
                    sound = await self._async_sound(sentence, voice)
                if shape not in (None, sound.format):
                    self.runtime.agent.ready.async_doubt_voice()
                    raise ServerError(
                        ServerFailure.NOT_API, "The audio format changed between sentences"
                    )
                if shape is None:
                    self.runtime.agent.journal.gauges.async_sounded(sentence)
                yield sound.pcm if shape else stream_header(sound.format) + sound.pcm
                shape = sound.format
        except ServerError as err:
            self.coordinator.async_report(err, "tts")
            raise HomeAssistantError(translation_domain=DOMAIN, translation_key=err.reason) from err
        if shape is None:
            yield Sound(Format(24000), bytes(2400)).to_wav()

    async def _async_sound(self, sentence: str, voice: str | None) -> Sound:
        piece, status = for_speech(sentence), self.coordinator.data
        if sound := await self.runtime.agent.ready.async_sound(piece, voice):
            return sound
        if status and voice == status.default_voice:
            voice = None  # a pipeline names its voice once its form has been saved
        speed = speed_to_ask(status, self.runtime.tools.voice.speed)
        speech = await self.coordinator.server.async_speak(piece, voice, speed)
        self.coordinator.async_report_success("tts")
        if speech.fallback:
            self.runtime.store.data.voice_take += 1
            self.runtime.store.async_schedule_save()
        return speech.sound


async def _sentences(text: AsyncIterable[str]) -> AsyncGenerator[str]:
    splitter, pieces, length = SentenceSplitter(), aiter(text), 0
    with suppress(TimeoutError):
        while (piece := await asyncio.wait_for(anext(pieces, None), TEXT_TIMEOUT_S)) is not None:
            if (length := length + len(piece)) > MAX_TEXT_LENGTH:
                raise HomeAssistantError(translation_domain=DOMAIN, translation_key="text_too_long")
            for sentence in filter(has_words, splitter.feed(piece)):
                yield sentence
    if has_words(rest := splitter.take()):
        yield rest
