"""Keeps what was said out of Home Assistant's recorder, so that forgetting really forgets.

The recorder leaves events out only by type. While Neko is loaded, its own events' types are on
that list, and unloading takes them off. Anything else is left out by putting its type on the list
for one dispatch: the bus calls a type's own listeners before the recorder, which hears all types.
That goes on while Neko is unloaded, since its actions can still be called, and a turn can end.
"""

from collections import deque
from typing import Any, Self

from homeassistant.components import conversation
from homeassistant.const import (
    ATTR_DOMAIN,
    ATTR_SERVICE,
    ATTR_SERVICE_DATA,
    EVENT_CALL_SERVICE,
    MATCH_ALL,
    Platform,
)
from homeassistant.core import CALLBACK_TYPE, Context, Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.singleton import singleton
from homeassistant.setup import async_when_setup

from .const import DOMAIN, EVENT_CRY, EVENT_HEARD, EVENT_LATE_ANSWER, EVENT_MONOLOGUE, EVENT_REPLIED
from .ha_internals.recorder import excluded_event_types

# These carry no speech, and the logbook names them as the cause of a change.
_RECORDED_ACTIONS = ("control_device", "ir_send")
_SPEECH_EVENTS = frozenset(
    {EVENT_CRY, EVENT_HEARD, EVENT_REPLIED, EVENT_LATE_ANSWER, EVENT_MONOLOGUE}
)
_MESSENGERS = ("assist_satellite", "notify", "persistent_notification", "tts")
_CONTEXTS_KEPT = 500


class Unrecorded(Context):
    """The context of a call by which Neko hands its words to another integration."""

    spent = False

    @classmethod
    def of(cls, context: Context) -> Self:
        """Return the same context, marked."""
        return cls(context.user_id, context.parent_id, context.id)


class RecorderFilter:
    """It does nothing until there is a recorder."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._excluded: set[str] | None = None
        self._owners: frozenset[str] = frozenset()  # what the owner's configuration excludes
        self._loaded = False
        self._stops: list[CALLBACK_TYPE] = []
        self._told = deque[str](maxlen=_CONTEXTS_KEPT)  # contexts in which speech was handed out
        async_when_setup(hass, "recorder", self._async_attach)

    @callback
    def async_load(self) -> CALLBACK_TYPE:
        """Exclude Neko's events, and return what undoes that."""
        self._async_switch(loaded=True)
        return lambda: self._async_switch(loaded=False)

    async def _async_attach(self, hass: HomeAssistant, _component: str) -> None:
        self._excluded = excluded_event_types(hass)
        if self._excluded is not None:
            self._owners = frozenset(self._excluded)
            hass.bus.async_listen(EVENT_CALL_SERVICE, self._async_on_call)
            self._async_switch(loaded=self._loaded)

    @callback
    def _async_switch(self, *, loaded: bool) -> None:
        self._loaded = loaded
        if self._excluded is None:
            return
        for stop in self._stops:
            stop()
        listen = self._hass.bus.async_listen
        if loaded:
            # No listener of their own, since one for late answers means that a chat will take them.
            self._excluded.update(_SPEECH_EVENTS)
            self._stops = [listen(MATCH_ALL, self._async_on_event)]
        else:
            self._excluded.difference_update(_SPEECH_EVENTS - self._owners)
            self._stops = [listen(each, self._async_on_event) for each in _SPEECH_EVENTS]

    @callback
    def _async_on_event(self, event: Event) -> None:
        if event.event_type in _SPEECH_EVENTS:
            self._told.append(event.context.id)
            self._async_leave_out(str(event.event_type))

    @callback
    def _async_on_call(self, call: Event) -> None:
        if _is_to_or_from_neko(self._hass, call):
            self._told.append(call.context.id)
        elif not self._passes_speech_on(call):
            self._async_let_in(EVENT_CALL_SERVICE)
            return
        self._async_leave_out(EVENT_CALL_SERVICE)

    @callback
    def _async_leave_out(self, event_type: str) -> None:
        if self._excluded is not None and event_type not in self._excluded:
            self._excluded.add(event_type)
            self._hass.loop.call_soon(self._async_let_in, event_type)

    @callback
    def _async_let_in(self, event_type: str) -> None:
        stays = event_type in self._owners or (self._loaded and event_type in _SPEECH_EVENTS)
        if self._excluded is not None and not stays:
            self._excluded.discard(event_type)

    def _passes_speech_on(self, call: Event) -> bool:
        """An automation sends or speaks what Neko answered it, or the event that triggered it."""
        domain, action = call.data.get(ATTR_DOMAIN), call.data.get(ATTR_SERVICE)
        return (domain in _MESSENGERS or action == "play_media") and (
            call.context.id in self._told or call.context.parent_id in self._told
        )


@callback
@singleton(f"{DOMAIN}_recorder_filter")
def async_get_recorder_filter(hass: HomeAssistant) -> RecorderFilter:
    """Return the filter, which lasts as long as Neko's actions do."""
    return RecorderFilter(hass)


def _is_to_or_from_neko(hass: HomeAssistant, call: Event) -> bool:
    domain, action = call.data.get(ATTR_DOMAIN), call.data.get(ATTR_SERVICE)
    if domain == DOMAIN:
        return action not in _RECORDED_ACTIONS
    if (domain, action) == (conversation.DOMAIN, "process"):
        data: dict[str, Any] = call.data.get(ATTR_SERVICE_DATA) or {}
        agent = er.async_get(hass).async_get(str(data.get("agent_id")))
        return agent is not None and agent.platform == DOMAIN
    if not isinstance(call.context, Unrecorded) or call.context.spent:
        return False
    # A satellite runs its next turn in its announcement's context, and what that does is recorded.
    call.context.spent = domain == Platform.ASSIST_SATELLITE
    return True
