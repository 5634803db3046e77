"""Keeps what was said out of Home Assistant's recorder, so that forgetting really forgets."""

from collections import deque
from collections.abc import Container
from typing import Any, Self

from homeassistant.components import conversation
from homeassistant.components.conversation.const import ATTR_AGENT_ID, SERVICE_PROCESS
from homeassistant.const import (
    ATTR_DOMAIN,
    ATTR_SERVICE,
    ATTR_SERVICE_DATA,
    EVENT_CALL_SERVICE,
    MATCH_ALL,
)
from homeassistant.core import Context, Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.recorder import DATA_INSTANCE
from homeassistant.setup import async_when_setup

from .const import DOMAIN, EVENT_HEARD, EVENT_LATE_ANSWER, EVENT_MONOLOGUE, EVENT_REPLIED

# These carry no speech, and the logbook names them as the cause of a change.
_RECORDED_ACTIONS = ("control_device", "ir_send")
_SPEECH_EVENTS = frozenset({EVENT_HEARD, EVENT_REPLIED, EVENT_LATE_ANSWER, EVENT_MONOLOGUE})
_MESSENGERS = ("assist_satellite", "notify", "persistent_notification", "tts")
_CONTEXTS_KEPT = 500


class Unrecorded(Context):
    """The context of a call by which Neko hands its words to another integration."""

    __slots__ = ()

    @classmethod
    def of(cls, context: Context) -> Self:
        """Return the same context, marked."""
        return cls(context.user_id, context.parent_id, context.id)


@callback
def async_keep_out_of_recorder(hass: HomeAssistant) -> None:
    """This lasts as long as Home Assistant runs, as the actions do."""
    async_when_setup(hass, "recorder", _async_exclude)


async def _async_exclude(hass: HomeAssistant, _component: str) -> None:
    excluded = hass.data[DATA_INSTANCE].exclude_event_types
    excluded.update(_SPEECH_EVENTS)
    if EVENT_CALL_SERVICE in excluded:
        return
    told = deque[str](maxlen=_CONTEXTS_KEPT)  # the ids of contexts in which speech was handed out

    # The recorder leaves events out only by type, and every action's call has the same type. So
    # that type is excluded for the length of one dispatch. The bus calls a type's own listeners
    # first, and then those of all types in the order they came: the recorder's, and then `after`.
    @callback
    def before(event: Event) -> None:
        if _is_to_or_from_neko(hass, event):
            told.append(event.context.id)
        elif not _passes_speech_on(event, told):
            return
        excluded.add(EVENT_CALL_SERVICE)

    @callback
    def after(event: Event) -> None:
        excluded.discard(EVENT_CALL_SERVICE)
        # No listener of their own, since one for late answers means that a chat will take them.
        if event.event_type in _SPEECH_EVENTS:
            told.append(event.context.id)

    hass.bus.async_listen(EVENT_CALL_SERVICE, before)
    hass.bus.async_listen(MATCH_ALL, after)


def _is_to_or_from_neko(hass: HomeAssistant, call: Event) -> bool:
    domain, action = call.data.get(ATTR_DOMAIN), call.data.get(ATTR_SERVICE)
    if domain == DOMAIN:
        return action not in _RECORDED_ACTIONS
    if (domain, action) == (conversation.DOMAIN, SERVICE_PROCESS):
        data: dict[str, Any] = call.data.get(ATTR_SERVICE_DATA) or {}
        agent = er.async_get(hass).async_get(str(data.get(ATTR_AGENT_ID)))
        return agent is not None and agent.platform == DOMAIN
    return isinstance(call.context, Unrecorded)


def _passes_speech_on(call: Event, told: Container[str | None]) -> bool:
    """An automation sends or speaks what Neko answered it, or the event that triggered it."""
    sends = call.data.get(ATTR_DOMAIN) in _MESSENGERS or call.data.get(ATTR_SERVICE) == "play_media"
    return sends and (call.context.id in told or call.context.parent_id in told)
