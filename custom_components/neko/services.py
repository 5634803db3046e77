"""The actions: each tool, forgetting, and the monologue."""

from dataclasses import replace
from datetime import time
from functools import partial
from typing import Any

import probatio
from homeassistant.core import (
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    SupportsResponse,
    callback,
)
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized
from homeassistant.helpers import config_validation as cv

from .access import async_asker, async_denied
from .agent.monologue import Choice, Musing, Wake
from .const import DOMAIN
from .doors import DOORS
from .memory import MemoryUnavailableError
from .runtime import async_get_runtime
from .tools import TOOLS, Right, Tool
from .tools.base import NO_MEMORY
from .tools.parameter import Parameter, moment
from .types.outcomes import Status

MAX_IDS = 10000
_NOT_THE_CALLERS_FAULT = (
    *(Status.FAILED, Status.UNAVAILABLE, "timeout", "no_memory", "undelivered"),
    *("camera_failed", "camera_unread", "not_posted", "search_failed", "no_screen"),
)


def _one_way_to_forget(data: dict[str, Any]) -> dict[str, Any]:
    if data["everything"] == ("ids" in data or "start" in data or "end" in data):
        raise probatio.Invalid("give ids, a period, or everything")
    if "start" in data and "end" in data and data["start"] >= data["end"]:
        raise probatio.Invalid("start must be before end")
    return data


FORGET_SCHEMA = probatio.All(
    probatio.Schema(
        {
            probatio.Optional("ids"): probatio.All(
                cv.ensure_list,
                probatio.Length(max=MAX_IDS),
                [Parameter("id", int, limits=(1, 2**53)).validate],
            ),
            probatio.Optional("start"): moment,
            probatio.Optional("end"): moment,
            probatio.Optional("everything", default=False): cv.boolean,
        }
    ),
    _one_way_to_forget,
)
MONOLOGUE_SCHEMA = probatio.Schema(
    {
        probatio.Optional("channels", default=["voice"]): probatio.All(
            cv.ensure_list, [probatio.In(("voice", "social"))]
        ),
        probatio.Optional("quiet_start", default=time(22)): cv.time,
        probatio.Optional("quiet_end", default=time(7)): cv.time,
        probatio.Optional("occupancy"): probatio.Any("", None, cv.entity_id),
    }
)


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register the actions."""
    register = partial(
        hass.services.async_register, DOMAIN, supports_response=SupportsResponse.OPTIONAL
    )
    for tool in (*TOOLS.values(), *DOORS.values()):
        register(tool.name, partial(_async_use, tool), probatio.Schema(tool.clean))
    register("forget", _async_forget, FORGET_SCHEMA)
    register("monologue", _async_monologue, MONOLOGUE_SCHEMA)


def _failure(key: str, speech: str) -> HomeAssistantError:
    error = HomeAssistantError if key in _NOT_THE_CALLERS_FAULT else ServiceValidationError
    return error(
        translation_domain=DOMAIN,
        translation_key=f"tool_{key}",
        translation_placeholders={"speech": speech},
    )


async def _async_use(tool: Tool, call: ServiceCall) -> ServiceResponse:
    # Whoever wrote an action that unlocks has said yes, and could call `lock.unlock` instead.
    asker = replace(await async_asker(call.hass, call.context), consents=True, approves=True)
    result = await tool.async_call(async_get_runtime(call.hass).kit, asker, call.data)
    if result.error == "not_allowed":
        raise Unauthorized(call.context)
    if result.error:
        raise _failure(result.error, result.speech)
    return {"speech": result.speech, **result.data}


async def _async_require_admin(call: ServiceCall) -> None:
    if Right.MEMORY in await async_denied(call.hass, call.context):
        raise Unauthorized(call.context)


async def _async_forget(call: ServiceCall) -> ServiceResponse:
    await _async_require_admin(call)
    runtime = async_get_runtime(call.hass)
    if call.data["everything"]:  # first, since forgetting is what refreshes the card
        runtime.store.data.monologues = []
        runtime.store.async_schedule_save()
    try:
        count = await runtime.agent.recollection.async_forget(**call.data)
        if call.data["everything"]:
            await runtime.memory.activities.async_delete_before(moment("2999-12-31"))
            await runtime.store.async_save()
    except MemoryUnavailableError as err:
        raise _failure("no_memory", NO_MEMORY) from err
    speech = f"{count}件の話を忘れたぞ。" if count else "忘れる話は、なかったぞ。"
    return {"speech": "すべて忘れたぞ。" if call.data["everything"] else speech, "forgotten": count}


async def _async_monologue(call: ServiceCall) -> ServiceResponse:
    runtime, data = async_get_runtime(call.hass), call.data
    if not runtime.store.data.monologue_on:
        return Musing(Choice.OFF, "switched_off").as_dict()
    quiet = (data["quiet_start"], data["quiet_end"])
    wake = Wake(call.context, data["channels"], quiet, data.get("occupancy"))
    return (await runtime.monologue.async_wake(wake)).as_dict()
