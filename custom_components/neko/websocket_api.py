"""What the card reads. A user's talk is theirs alone; the memory is for admins."""

from functools import partial
from typing import Any

import probatio
from homeassistant.auth.models import User
from homeassistant.components import websocket_api
from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.const import Platform
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from .agent.journal import Record
from .backend_status import async_backends, async_follow_backends
from .callers import async_caller
from .const import DOMAIN, EVENT_MONOLOGUE, MAX_UTTERANCE_LENGTH
from .device_guide import async_guide
from .devices.lessons import SIGNAL_LESSONS
from .health.troubles import SIGNAL_TROUBLES
from .language.statements import MAX_FACT_LENGTH, statement
from .memory.database import SIGNAL_WRITTEN
from .memory.exchanges import local_time
from .runtime import NekoConfigEntry, async_get_runtime
from .schedule import SIGNAL_SCHEDULE
from .tools.lessons import lesson_row
from .tools.remember import as_row
from .tools.schedule.choosing import fitting
from .tools.schedule.titles import card_row
from .tools.timer import timer_rows
from .types.calls import Consent

PAGE = 20
MAX_MISSED = 50
# The view counts these, and a card reads a list again when its count moves.
_CHANGES = {
    "schedule_changes": SIGNAL_SCHEDULE,
    "lesson_changes": SIGNAL_LESSONS,
    "memory_changes": SIGNAL_WRITTEN,
}

_QUERY = probatio.All(str, probatio.Length(max=MAX_UTTERANCE_LENGTH))


@callback
def async_setup_websocket_api(hass: HomeAssistant) -> None:
    """Register the commands."""
    websocket_api.async_register_command(hass, _subscribe)
    websocket_api.async_register_command(hass, _memories)
    websocket_api.async_register_command(hass, _profile)
    websocket_api.async_register_command(hass, _edit_profile)
    websocket_api.async_register_command(hass, _schedule)
    websocket_api.async_register_command(hass, _lessons)
    websocket_api.async_register_command(hass, _delete_lesson)
    websocket_api.async_register_command(hass, _devices)
    websocket_api.async_register_command(hass, _missed)


@websocket_api.websocket_command({probatio.Required("type"): "neko/subscribe"})
@callback
def _subscribe(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    connection.send_result(msg["id"])
    connection.subscriptions[msg["id"]] = _Feed(hass, connection, msg["id"]).async_start()


@websocket_api.require_admin
@websocket_api.websocket_command(
    {
        probatio.Required("type"): "neko/memories",
        probatio.Optional("query", default=""): _QUERY,
        probatio.Optional("before"): probatio.All(int, probatio.Range(min=1, max=2**53)),
    }
)
@websocket_api.async_response
async def _memories(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    """Answer with a page of the exchanges that hold the query. If none does, add the nearest."""
    memory, query, before = (
        async_get_runtime(hass).tools.memory,
        msg["query"].strip(),
        msg.get("before"),
    )
    found = await memory.async_holding(query, before, PAGE + 1)
    related = await memory.async_recall(query, PAGE) if query and not (found or before) else []
    connection.send_result(
        msg["id"],
        {
            "memories": list(map(as_row, found[:PAGE])),
            "more": len(found) > PAGE,
            "related": list(map(as_row, related)),
        },
    )


@websocket_api.require_admin
@websocket_api.websocket_command({probatio.Required("type"): "neko/profile"})
@websocket_api.async_response
async def _profile(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    """Answer with the profile's facts, newest first, and which of them are in the prompt."""
    runtime = async_get_runtime(hass)
    shown = {each.id for each in await runtime.agent.models.async_profile()}
    facts = [
        {
            "id": each.id,
            "ts": local_time(each.ts).isoformat(timespec="seconds"),
            "text": each.text,
            "asked": each.asked,
            "in_prompt": each.id in shown,
        }
        for each in reversed(runtime.tools.memory.profile.facts)
    ]
    connection.send_result(msg["id"], {"facts": facts})


@websocket_api.require_admin
@websocket_api.websocket_command(
    {
        probatio.Required("type"): "neko/profile/edit",
        probatio.Optional("fact_id"): probatio.All(int, probatio.Range(min=1, max=2**53)),
        probatio.Optional("text"): probatio.All(str, probatio.Length(max=MAX_FACT_LENGTH)),
    }
)
@websocket_api.async_response
async def _edit_profile(
    hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]
) -> None:
    """A text is added, in the place of the fact if there is one. A fact alone is deleted."""
    fact_id, text = msg.get("fact_id"), " ".join(msg.get("text", "").split())
    remembering = async_get_runtime(hass).agent.remembering
    if not text and ("text" in msg or not fact_id):
        connection.send_error(msg["id"], websocket_api.ERR_INVALID_FORMAT, "The text is empty")
    elif statement(text).secret:
        connection.send_error(msg["id"], "secret", "A password or a PIN is not kept in the profile")
    elif await remembering.async_edit_fact(fact_id, text, f"user/{connection.user.id}"):
        connection.send_result(msg["id"])
    else:
        connection.send_error(msg["id"], websocket_api.ERR_NOT_FOUND, "That fact is no longer kept")


@websocket_api.websocket_command(
    {probatio.Required("type"): "neko/schedule", probatio.Required("language"): str}
)
@websocket_api.async_response
async def _schedule(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    """Answer with what this user may see of the schedule and the timers."""
    tools = async_get_runtime(hass).tools
    await tools.home.async_catalog()
    caller = await async_caller(tools, connection.context(msg), Consent.NONE)
    items = [card_row(tools, each, msg["language"]) for each in fitting(tools, caller, {})]
    connection.send_result(
        msg["id"], {"items": items, "timers": timer_rows(tools, connection.user)}
    )


@websocket_api.require_admin
@websocket_api.websocket_command(
    {
        probatio.Required("type"): "neko/devices",
        probatio.Optional("query", default=""): _QUERY,
        probatio.Optional("start", default=0): probatio.All(int, probatio.Range(min=0)),
    }
)
@websocket_api.async_response
async def _devices(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    """Answer with a page of the exposed devices."""
    connection.send_result(msg["id"], await async_guide(hass, msg["query"], msg["start"], PAGE))


@websocket_api.require_admin
@websocket_api.websocket_command(
    {probatio.Required("type"): "neko/lessons", probatio.Required("language"): str}
)
@websocket_api.async_response
async def _lessons(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    """Answer with what the cat was taught, newest first."""
    tools = async_get_runtime(hass).tools
    lessons = reversed((await tools.home.async_catalog()).lessons)
    rows = [lesson_row(tools, each, msg["language"]) for each in lessons]
    connection.send_result(msg["id"], {"lessons": rows})


@websocket_api.require_admin
@websocket_api.websocket_command(
    {probatio.Required("type"): "neko/lessons/delete", probatio.Required("lesson_id"): str}
)
@websocket_api.async_response
async def _delete_lesson(
    hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]
) -> None:
    """Answer once it is gone from the disk."""
    await async_get_runtime(hass).tools.home.lessons.async_change(remove=[msg["lesson_id"]])
    connection.send_result(msg["id"])


@websocket_api.require_admin
@websocket_api.websocket_command({probatio.Required("type"): "neko/missed"})
@websocket_api.async_response
async def _missed(hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]) -> None:
    """Answer with the last requests in memory that the reflex missed."""
    found = await async_get_runtime(hass).tools.memory.async_missed(MAX_MISSED)
    connection.send_result(msg["id"], {"missed": list(map(as_row, found))})


class _Feed:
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
