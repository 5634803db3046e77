"""Home Assistant's recognisers and voices, and whether each works inside the house."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from homeassistant.components import stt, tts
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.loader import IntegrationNotFound, async_get_integration
from homeassistant.util import language as language_util

from ..const import DOMAIN, LANGUAGE
from ..network import is_at_home

_LOCAL_CLASSES = ("local_push", "local_polling")
_ADDRESS_KEY = re.compile(r"(^|_)(host|hostname|address|server|endpoint|url|uri)$")
# A Wyoming server at home may be only a bridge to one of these, and is then named after it.
_BRIDGE = re.compile(
    r"cloud|openai|azure|microsoft|\bedge|google|gemini|polly|elevenlabs|deepgram|groq|mistral",
    re.IGNORECASE,
)


def _entity(
    hass: HomeAssistant, kind: Platform, entity_id: str
) -> stt.SpeechToTextEntity | tts.TextToSpeechEntity | None:
    if kind is Platform.STT:
        return stt.async_get_speech_to_text_entity(hass, entity_id)
    engine = tts.get_engine_instance(hass, entity_id)
    return engine if isinstance(engine, tts.TextToSpeechEntity) else None


@callback
def async_japanese_engines(hass: HomeAssistant, kind: Platform) -> dict[str, str]:
    """Return other integrations' engines that know Japanese, each with its tag for that."""
    found: dict[str, str] = {}
    for entity_id in sorted(hass.states.async_entity_ids(kind)):
        entity = _entity(hass, kind, entity_id)
        if entity and entity.platform.platform_name != DOMAIN:
            tags = language_util.matches(LANGUAGE, entity.supported_languages or ())
            found |= {entity_id: tags[0]} if tags else {}
    return found


async def async_is_local(hass: HomeAssistant, kind: Platform, engine_id: str) -> bool | None:
    """Return whether another integration's engine keeps speech at home, or `None` if not known."""
    if known := er.async_get(hass).async_get(engine_id):
        domain, name = known.platform, known.original_name
        entry = hass.config_entries.async_get_entry(known.config_entry_id or "")
    elif entity := _entity(hass, kind, engine_id):
        domain, name = entity.platform.platform_name, engine_id
        entry = entity.platform.config_entry
    elif "." in engine_id:
        return None
    else:  # a provider from YAML goes by its integration's name
        domain, name, entry = engine_id, None, None
    try:
        integration = await async_get_integration(hass, domain)
    except IntegrationNotFound:
        return False
    if integration.iot_class not in _LOCAL_CLASSES or _BRIDGE.search(name or ""):
        return False
    if not entry:
        return True
    settings = [entry.data, entry.options, *(each.data for each in entry.subentries.values())]
    verdicts = {await is_at_home(url) for each in settings for url in _addresses(each)}
    return False if False in verdicts else None if None in verdicts else True


def _addresses(settings: Mapping[str, Any]) -> Iterator[str]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from _addresses(value)
        elif isinstance(value, str) and re.match(r"\w+://", value):
            yield value
        elif isinstance(value, str) and value and _ADDRESS_KEY.search(key):
            bare_ipv6 = value.count(":") > 1 and "[" not in value
            yield f"tcp://[{value}]" if bare_ipv6 else f"tcp://{value}"
