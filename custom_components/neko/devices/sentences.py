"""The owner's sentence triggers and custom sentences: which a text is, and what it would do."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from hassil.intents import Intents, SlotList, WildcardSlotList
from hassil.recognize import RecognizeResult, recognize
from homeassistant.components import conversation
from homeassistant.const import STATE_ON
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import intent

from ..ha_internals.sentences import (
    has_configured_intents,
    intent_script_steps,
    is_custom_sentence,
    trigger_sentences,
)
from ..ha_internals.wiring import wiring_of
from .entrances.operations import Operate, Operation, RunSteps
from .entrances.results import result_of_command
from .entrances.ways_in import Reach

_SLOT = re.compile(r"\{([^{}:]+)[:}]")
_ACTIONS = {intent.INTENT_TURN_ON: "on", intent.INTENT_TURN_OFF: "off"}
_AS_A_LOCK = {"on": "lock", "off": "unlock"}
# The other intents of core work no entrance, and Neko's pass the executor by themselves.
_KNOWN_INTENTS = ("Hass", "Neko")


def is_trigger(hass: HomeAssistant, text: str) -> bool:
    """Return whether it would fire a sentence trigger. Assist cannot be asked without firing it."""
    return _matches(tuple(trigger_sentences(hass)), text)


def comes_from_its_trigger(hass: HomeAssistant, text: str, context: Context) -> bool:
    """Return whether an automation is handing Neko the sentence that it was fired by."""
    states = (hass.states.get(each.entity_id) for each in _fired_by(hass, text))
    return any(state and state.context.id == context.id for state in states)


def trigger_operations(hass: HomeAssistant, text: str) -> Sequence[Operation]:
    """Return what it would set off. A trigger that is no automation's cannot be seen through."""
    return list(_fired_by(hass, text)) or [Reach.UNKNOWN]


async def async_has_custom_sentences(hass: HomeAssistant) -> bool:
    """Return whether there may be any, without loading Home Assistant's own sentences."""
    folder = Path(hass.config.path("custom_sentences"))
    return has_configured_intents(hass) or await hass.async_add_executor_job(folder.is_dir)


async def async_custom_sentence(
    hass: HomeAssistant, said: conversation.ConversationInput
) -> RecognizeResult | None:
    """Return the custom sentence that it is, and run nothing."""
    found: list[RecognizeResult] = []

    def note_and_refuse(result: RecognizeResult) -> bool:
        found.append(result)
        return True

    log = conversation.ChatLog(hass, said.conversation_id or "")
    await conversation.async_handle_intents(hass, said, log, intent_filter=note_and_refuse)
    return next(filter(is_custom_sentence, found), None)


def intent_operations(
    hass: HomeAssistant, name: str, slots: Mapping[str, Any]
) -> Sequence[Operation]:
    """Return what an intent would do."""
    handler = next((each for each in intent.async_get(hass) if each.intent_type == name), None)
    if (steps := intent_script_steps(handler)) is not None:
        return [RunSteps("", steps)]
    if not isinstance(handler, intent.DynamicServiceIntentHandler):
        return [] if handler is None or name.startswith(_KNOWN_INTENTS) else [Reach.UNKNOWN]
    wanted = intent.MatchTargetsConstraints(
        name=None if slots.get("name") == "all" else slots.get("name"),
        area_name=slots.get("area"),
        floor_name=slots.get("floor"),
        domains=cv.ensure_list(slots.get("domain")) or handler.required_domains,
        device_classes=cv.ensure_list(slots.get("device_class")) or None,
        assistant=conversation.DOMAIN,
        allow_duplicate_names=True,
    )
    action = _ACTIONS.get(name, "")
    return [
        Operate(each.entity_id, result_of_command(each.domain, verb))
        for each in intent.async_match_targets(hass, wanted).states
        for verb in [_AS_A_LOCK.get(action, "") if each.domain == "lock" else action]
    ] or [Reach.UNKNOWN]


def _fired_by(hass: HomeAssistant, text: str) -> Iterator[RunSteps]:
    for state in hass.states.async_all("automation"):
        wiring = wiring_of(hass, state.entity_id)
        for place, trigger in enumerate(wiring.triggers if state.state == STATE_ON else ()):
            is_sentence = trigger.get("platform") == conversation.DOMAIN
            if is_sentence and _matches(tuple(trigger["command"]), text):
                yield RunSteps(state.entity_id, wiring.sequence, str(trigger.get("id", place)))


def _matches(sentences: tuple[str, ...], text: str) -> bool:
    return bool(sentences) and recognize(text, *_templates(sentences)) is not None


@lru_cache(maxsize=512)
def _templates(sentences: tuple[str, ...]) -> tuple[Intents, dict[str, SlotList]]:
    """In a trigger, every slot is a wildcard."""
    data = {"language": "", "intents": {"trigger": {"data": [{"sentences": list(sentences)}]}}}
    slots = {name for each in sentences for name in _SLOT.findall(each)}
    return Intents.from_dict(data), {name: WildcardSlotList(name) for name in slots}
