"""The view that an open card is sent, and kept up to date with. A user's talk is theirs alone."""

from functools import partial
from typing import Any

from homeassistant.auth.models import User
from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.const import Platform
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from .agent.journal import Record
from .backend_status import async_backends, async_follow_backends
from .const import DOMAIN, EVENT_MONOLOGUE
from .devices.lessons import SIGNAL_LESSONS
from .health.troubles import SIGNAL_TROUBLES
from .memory.database import SIGNAL_WRITTEN
from .runtime import NekoConfigEntry
from .schedule import SIGNAL_SCHEDULE

# The view counts these, and a card reads a list again when its count moves.
_CHANGES = {
    "schedule_changes": SIGNAL_SCHEDULE,
    "lesson_changes": SIGNAL_LESSONS,
    "memory_changes": SIGNAL_WRITTEN,
}


class CardFeed:
    """Sends one card the whole view, and then the keys that change. It outlasts the entry."""

    def __init__(self, hass: HomeAssistant, connection: ActiveConnection, message_id: int) -> None:
        self._hass = hass
        self._connection = connection
        self._id = message_id
        self._entry: NekoConfigEntry | None = None
        self._stops: list[CALLBACK_TYPE] = []
        self._sent: dict[str, Any] = {}
        counted = _CHANGES if connection.user.is_admin else ["schedule_changes"]
        self._changes = dict.fromkeys(counted, 0)

    @callback
    def async_start(self) -> CALLBACK_TYPE:
        """Begin, and return what ends it."""

        @callback
        def entry_changed(_change: ConfigEntryChange, entry: ConfigEntry) -> None:
            if entry.domain == DOMAIN:
                self._async_attach()

        disconnect = async_dispatcher_connect(
            self._hass, SIGNAL_CONFIG_ENTRY_CHANGED, entry_changed
        )

        @callback
        def stop() -> None:
            disconnect()
            self._async_detach()

        self._async_attach()
        return stop

    @callback
    def _async_attach(self) -> None:
        self._async_detach()
        self._entry = next(iter(self._hass.config_entries.async_loaded_entries(DOMAIN)), None)
        if self._entry:
            runtime, send = self._entry.runtime_data, self._async_send
            self._stops = [
                *async_follow_backends(self._hass, runtime, send),
                runtime.tools.face.async_follow(send),
                async_dispatcher_connect(self._hass, SIGNAL_TROUBLES, send),
                self._hass.bus.async_listen(EVENT_MONOLOGUE, callback(lambda _: send())),
                *(
                    async_dispatcher_connect(
                        self._hass, _CHANGES[key], partial(self._async_count, key)
                    )
                    for key in self._changes
                ),
            ]
        self._async_send()

    @callback
    def _async_detach(self) -> None:
        while self._stops:
            self._stops.pop()()

    @callback
    def _async_count(self, key: str) -> None:
        self._changes[key] += 1
        self._async_send()

    @callback
    def _async_send(self) -> None:
        view = self._view()
        if changes := {key: each for key, each in view.items() if self._sent.get(key) != each}:
            self._sent |= changes
            self._connection.send_event(self._id, changes)

    def _view(self) -> dict[str, Any]:
        if self._entry is None:
            exists = self._hass.config_entries.async_entries(DOMAIN)
            status = "not_loaded" if exists else "not_set_up"
            return {"status": status, "exchanges": [], "monologues": []}
        runtime, user = self._entry.runtime_data, self._connection.user
        journal = runtime.agent.journal
        monologues = runtime.store.data.monologues if user.is_admin else []
        button = er.async_get(self._hass).async_get_entity_id(
            Platform.BUTTON, DOMAIN, f"{self._entry.entry_id}-monologue_now"
        )
        return {
            "status": "loaded",
            "name": runtime.agent.name,
            "agent_id": er.async_get(self._hass).async_get_entity_id(
                Platform.CONVERSATION, DOMAIN, self._entry.entry_id
            ),
            "expression": runtime.tools.face.expression,
            "down": [backend for backend, up in async_backends(runtime).items() if not up],
            "troubles": runtime.troubles.rows(),
            "exchanges": [_exchange(each) for each in journal.records if _may_see(user, each)],
            "monologues": [
                {key: each[key] for key in ("ts", "choice", "text", "why")} for each in monologues
            ],
            "clearings": journal.clearings,
            "monologue_button": button if button and self._hass.states.get(button) else None,
            **self._changes,
        }


def _may_see(user: User, record: Record) -> bool:
    """Everybody sees their own. Admins also see rooms and automations, but no chat."""
    if record.typed_by:
        return record.typed_by == user.id and (user.is_admin or not record.recalled)
    return user.is_admin and record.owner.startswith(("room/", "conversation/"))


def _exchange(record: Record) -> dict[str, Any]:
    return {
        "ts": record.ts.isoformat(),
        "said": record.said,
        "reply": record.reply,
        "path": record.path,
        "failed": record.failed,
        "ms": record.total_ms,
        "late": record.first_sentence_ms is None,
    }
