"""Speech to text, on the server."""

from collections.abc import AsyncGenerator, AsyncIterable
from time import monotonic

from homeassistant.components import stt
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .agent.pin import RECOGNISED
from .const import LANGUAGE
from .entity import SpeechEntity
from .error_log import surviving
from .ha_internals.satellite import AssistState
from .language.ja.by_sound.hint import hint
from .runtime import NekoConfigEntry
from .satellite.end_of_speech import OWN_SATELLITE, Transcript, UtteranceListener
from .server.errors import ServerError
from .server.wav import Sound

PARALLEL_UPDATES = 0
LANGUAGES = [LANGUAGE, "de", "en", "es", "fr", "it", "ko", "pt", "zh"]


async def async_setup_entry(
    hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the entity if the server can hear."""
    NekoSpeechToText.async_add_when_offered(hass, entry, async_add_entities)


class NekoSpeechToText(SpeechEntity, stt.SpeechToTextEntity):
    """Transcribes on the server, and finds the end of speech itself."""

    kind = Platform.STT

    @property
    def supported_languages(self) -> list[str]:
        """Return the languages that the engine hears."""
        return LANGUAGES

    @property
    def supported_formats(self) -> list[stt.AudioFormats]:
        """Return what Assist sends."""
        return [stt.AudioFormats.WAV]

    @property
    def supported_codecs(self) -> list[stt.AudioCodecs]:
        """Return what Assist sends."""
        return [stt.AudioCodecs.PCM]

    @property
    def supported_bit_rates(self) -> list[stt.AudioBitRates]:
        """Return what Assist sends."""
        return [stt.AudioBitRates.BITRATE_16]

    @property
    def supported_sample_rates(self) -> list[stt.AudioSampleRates]:
        """Return what Assist sends."""
        return [stt.AudioSampleRates.SAMPLERATE_16000]

    @property
    def supported_channels(self) -> list[stt.AudioChannels]:
        """Return what Assist sends."""
        return [stt.AudioChannels.CHANNEL_MONO]

    @property
    def audio_processing(self) -> stt.SpeechAudioProcessing:
        """Find the end of speech here: Home Assistant would cut a held button's first pause."""
        return stt.SpeechAudioProcessing(
            requires_external_vad=False,
            prefers_auto_gain_enabled=True,
            prefers_noise_reduction_enabled=True,
        )

    async def async_process_audio_stream(
        self, metadata: stt.SpeechMetadata, stream: AsyncIterable[bytes]
    ) -> stt.SpeechResult:
        """Listen to one utterance."""
        satellite = OWN_SATELLITE.get()
        speaker = satellite.entity_id if satellite else self._listening_satellite()
        overheard = bool(satellite and satellite.overheard)
        agent, home, words = self.runtime.agent, self.runtime.tools.home, ""
        if metadata.language == LANGUAGE:
            here = await home.async_room(speaker, None)
            words = hint(agent.name, await home.async_catalog(), here)

        async def recognise(sound: Sound) -> Transcript:
            texts = satellite.known.of(sound) if satellite else ()
            if not texts:
                server = self.coordinator.server
                texts = await server.async_transcribe(sound, metadata.language, words)
                self.coordinator.async_report_success("stt")
            if satellite:
                satellite.latest.pcm, satellite.latest.texts = sound.pcm, texts
            if not (texts[0] and metadata.language == LANGUAGE):
                return Transcript(texts[0])
            with surviving("Reading a transcript failed"):
                parser = await agent.parsing.async_japanese()
                text = await agent.parsing.by_sound.async_transcribed(parser, texts)
                so_far = await agent.attention.async_completeness(
                    text, speaker, overheard=overheard
                )
                return Transcript(text, so_far)
            return Transcript(texts[0])

        ended = monotonic()

        async def timed() -> AsyncGenerator[bytes]:
            nonlocal ended
            async for chunk in stream:
                ended = monotonic()
                yield chunk

        try:
            with agent.idle.busy(interrupt=False, overheard=overheard):
                text = await UtteranceListener(recognise, satellite).async_listen(timed())
        except ServerError as err:
            self.coordinator.async_report(err, "stt")
            return stt.SpeechResult(None, stt.SpeechResultState.ERROR)
        # A bell may ring while the PIN is awaited, and the satellite must see what stops it.
        parser = await agent.parsing.async_japanese()
        if satellite and parser.stops_bell(text):
            said = agent.pin.mask(text)
        else:
            said = agent.pin.conceal(parser, text, agent.attention.situation(speaker, None))
        RECOGNISED.set(said)
        agent.journal.gauges.async_transcribed(said.text, ended)
        return stt.SpeechResult(text and said.text, stt.SpeechResultState.SUCCESS)

    def _listening_satellite(self) -> str | None:
        """Return the speaker's satellite, if only one can be. Assist does not say."""
        states = self.hass.states.async_all(Platform.ASSIST_SATELLITE)
        listening = [each for each in states if each.state == AssistState.LISTENING]
        return listening[0].entity_id if len(listening) == 1 else None
