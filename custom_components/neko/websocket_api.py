"""What the card reads and changes. The memory is for admins."""

from typing import Any

import probatio
from homeassistant.components import websocket_api
from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.core import HomeAssistant, callback

from .callers import async_caller
from .card_feed import CardFeed
from .const import MAX_UTTERANCE_LENGTH
from .device_guide import async_guide
from .language.statements import MAX_FACT_LENGTH, statement
from .memory.exchanges import local_time
from .runtime import async_get_runtime
from .tools.lessons import lesson_row
from .tools.remember import as_row
from .tools.schedule.choosing import fitting
from .tools.schedule.titles import card_row
from .tools.timer import timer_rows
from .types.calls import Consent

PAGE = 20
MAX_MISSED = 50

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
    connection.subscriptions[msg["id"]] = CardFeed(hass, connection, msg["id"]).async_start()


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
