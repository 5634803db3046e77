"""The owner's sentences.

Assist runs them for anybody who asks, but does not say that there are any, nor what one would do.
Without this, only those that Assist finds by itself are run.
"""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from homeassistant.core import HomeAssistant

from .reading import attempt, private_module
from .wiring import ScriptStep

_agent_manager = private_module("components.conversation.agent_manager")

_CUSTOM_SENTENCE = "hass_custom_sentence"


def trigger_sentences(hass: HomeAssistant) -> list[str]:
    """Return the templates of all sentence triggers."""
    return attempt(lambda: _agent_manager().get_agent_manager(hass).trigger_sentences) or []


def _configured_intents(hass: HomeAssistant) -> Mapping[str, Any]:
    manager = _agent_manager()
    sources = manager.get_agent_manager(hass)._intents
    return dict(sources[manager.IntentSource.CONFIG]["intents"])


def has_configured_intents(hass: HomeAssistant) -> bool:
    """Return whether `conversation:` has sentences in the configuration."""
    return bool(attempt(lambda: _configured_intents(hass)))


def is_custom_sentence(result: Any) -> bool:
    """Return whether a match is of the owner's sentences, and not of Home Assistant's."""
    return bool((result.intent_metadata or {}).get(_CUSTOM_SENTENCE))


def intent_script_steps(handler: Any) -> Sequence[ScriptStep] | None:
    """Return the steps of an `intent_script`, or None for any other handler."""

    def read() -> Sequence[ScriptStep]:
        return list(handler.config["action"].sequence) if "action" in handler.config else []

    return attempt(read) if type(handler).__name__ == "ScriptIntentHandler" else None


def sentences_work(hass: HomeAssistant) -> bool:
    """Return whether the parts above are as Neko expects them."""
    _configured_intents(hass)
    manager = _agent_manager().get_agent_manager(hass)
    marker = sys.modules[type(manager.default_agent).__module__].METADATA_CUSTOM_SENTENCE
    return bool(marker == _CUSTOM_SENTENCE) and isinstance(manager.trigger_sentences, list)
