"""Recognisers and voices that belong to Home Assistant's own integrations, and reach nothing."""

import logging
from datetime import timedelta

from homeassistant.components import stt, tts
from homeassistant.helpers.entity_platform import EntityPlatform
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry


class Recogniser(stt.SpeechToTextEntity):
    supported_languages = supported_formats = supported_codecs = ()
    supported_bit_rates = supported_sample_rates = supported_channels = ()

    async def async_process_audio_stream(self, metadata, stream):
        raise AssertionError("It was given speech")


class Voice(tts.TextToSpeechEntity):
    supported_languages = ()
    default_language = "en-US"


async def add_speech(hass, name, integration, languages=("en-US", "ja-JP"), **settings):
    """Add `stt.<name>` and `tts.<name>`, and return their config entry, which is not set up."""
    entry = MockConfigEntry(domain=integration, data=settings)
    entry.add_to_hass(hass)
    for domain, entity in (("stt", Recogniser()), ("tts", Voice())):
        assert await async_setup_component(hass, domain, {})
        entity.entity_id, entity._attr_unique_id, entity._attr_name = f"{domain}.{name}", name, name
        entity.supported_languages = list(languages)
        platform = EntityPlatform(
            hass=hass,
            logger=logging.getLogger(__name__),
            domain=domain,
            platform_name=integration,
            platform=None,
            scan_interval=timedelta(days=1),
            entity_namespace=None,
        )
        platform.config_entry = entry
        await platform.async_add_entities([entity])
    await hass.async_block_till_done()
    return entry
