"""The actions: each tool, forgetting, and the monologue."""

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
from homeassistant.exceptions import Unauthorized
from homeassistant.helpers import config_validation as cv

from .action_errors import action_error
from .agent.monologue import Choice, Musing, Wake
from .agent_tools import PUBLIC_TOOLS
from .callers import async_caller, async_denied
from .const import DOMAIN
from .memory import MemoryUnavailableError
from .runtime import NekoData, async_get_runtime
from .tools import Right
from .tools.arguments import moment, whole_number
from .types.calls import Call, Consent
from .types.facts import Fact
from .types.results import Result, Status

MAX_IDS = 10000
# Whoever wrote an action that unlocks has said yes, and could call `lock.unlock` instead.
_AN_AUTHORS = Consent.TO_THIS_CALL | Consent.TO_OPEN | Consent.TO_SCALD | Consent.IDENTITY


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
                [whole_number(1, 2**53)],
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
    for tool in PUBLIC_TOOLS.values():
        register(tool.name, _async_use, probatio.Schema(tool.clean))
    register("forget", _async_forget, FORGET_SCHEMA)
    register("monologue", _async_monologue, MONOLOGUE_SCHEMA)


def _respond(runtime: NekoData, call: ServiceCall, result: Result) -> ServiceResponse:
    if result.status is Status.NOT_ALLOWED:
        raise Unauthorized(call.context)
    if not result.status.ok:
        raise action_error(runtime.tools, result)
    japanese = runtime.tools.languages.japanese
    return {"speech": japanese.render(*result.facts), **japanese.as_json(result.data)}


async def _async_use(call: ServiceCall) -> ServiceResponse:
    runtime = async_get_runtime(call.hass)
    caller = await async_caller(runtime.tools, call.context, _AN_AUTHORS)
    result = await runtime.executor.async_run(Call(call.service, dict(call.data)), caller)
    return _respond(runtime, call, result)


async def _async_require_admin(call: ServiceCall) -> None:
    if Right.MEMORY in await async_denied(call.hass, call.context):
        raise Unauthorized(call.context)


async def _async_forget(call: ServiceCall) -> ServiceResponse:
    await _async_require_admin(call)
    runtime = async_get_runtime(call.hass)
    if call.data["everything"]:  # first, since forgetting is what refreshes the card
        runtime.store.data.monologues = []
        runtime.store.async_schedule_save()
        await runtime.agent.ready.async_forget()
    try:
        count = await runtime.agent.remembering.async_forget(**call.data)
        if call.data["everything"]:
            await runtime.tools.memory.activities.async_delete_before(moment("2999-12-31"))
            await runtime.store.async_save()
    except MemoryUnavailableError:
        return _respond(runtime, call, Result.failure(Status.NO_MEMORY))
    key = "everything" if call.data["everything"] else "some" if count else "nothing"
    return _respond(runtime, call, Result.of(Fact(f"erased.{key}", count=count), forgotten=count))


async def _async_monologue(call: ServiceCall) -> ServiceResponse:
    runtime, data = async_get_runtime(call.hass), call.data
    if not runtime.store.data.monologue_on:
        return Musing(Choice.OFF, "switched_off").as_dict()
    quiet = (data["quiet_start"], data["quiet_end"])
    wake = Wake(call.context, data["channels"], quiet, data.get("occupancy"))
    return (await runtime.monologue.async_wake(wake)).as_dict()
