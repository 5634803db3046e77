"""Tools that the owner has added for the models: scripts, and Home Assistant's LLM APIs."""

import asyncio
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, override

from homeassistant.components import conversation
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import llm

from ..const import DOMAIN, LANGUAGE, LOGGER
from ..devices.entrances.scripts import only_looks_up
from ..devices.entrances.ways_in import Reach
from ..devices.script_fields import script_tool
from ..ha_internals.llm_apis import is_built_in_api
from ..states import is_usable, name_of
from ..types.calls import Call, Consent
from ..types.facts import Fact, Value, clip
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .tool import Arguments, Effect, Tool

LISTING_TIMEOUT_S = 5
CALL_TIMEOUT_S = 40
MAX_RESULT_LENGTH = 8000


@dataclass(frozen=True, slots=True)
class Extra:
    """One of them, as it is offered. Its calls say what it is, and hold the model's as `given`."""

    tool: llm.Tool
    serializer: Any
    call: Call

    def read(self, given: Arguments) -> Call:
        """Return the call. Raises `probatio.Invalid`."""
        if self.call.tool == RunScript.name:
            # A blank is what a model gives for a field that it was not told.
            given = {
                key: value
                for key, value in given.items()
                if (value.strip() if isinstance(value, str) else value) not in (None, "", [], {})
            }
        self.tool.parameters(dict(given))
        return Call(self.call.tool, {**self.call.arguments, "given": dict(given)})


def offered_apis(hass: HomeAssistant) -> list[llm.API]:
    """Return the APIs that may be added. Those of core would go around Neko's guards."""
    apis = llm.async_get_apis(hass)
    return [api for api in apis if api.id != DOMAIN and not is_built_in_api(hass, api)]


async def async_api_extras(hass: HomeAssistant, api_id: str) -> list[Extra]:
    """Return an API's tools, or none while it is away."""
    if not (instance := await _async_instance(hass, api_id)):
        return []
    # A server that marks none of its tools as read-only has not said which of them write.
    marked = any(each.annotations.read_only for each in instance.tools)
    extras = []
    for tool in instance.tools:
        effect = Effect.READS if tool.annotations.read_only else Effect.COMMITS
        about = _about(tool, effect if marked else Effect.UNKNOWN)
        call = Call(RunApiTool.name, {"api": api_id, **about})
        extras.append(Extra(tool, instance.custom_serializer or llm.selector_serializer, call))
    return extras


def script_extras(hass: HomeAssistant, entity_ids: Iterable[str]) -> list[Extra]:
    """Return one for each script that is there."""
    extras = []
    for entity_id in (each for each in entity_ids if is_usable(hass, each)):
        tool = script_tool(hass, entity_id)
        effect = Effect.READS if only_looks_up(hass, entity_id) else Effect.CONTROLS
        about = {**_about(tool, effect), "entity_id": entity_id, "title": name_of(hass, entity_id)}
        extras.append(Extra(tool, llm.selector_serializer, Call(RunScript.name, about)))
    return extras


class _RunExtra(Tool):
    timeout_s = CALL_TIMEOUT_S

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return Effect[arguments["effect"]]

    @override
    def subject(self, context: ToolContext, arguments: Arguments) -> Value:
        return str(arguments["title"])

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        given = clip(", ".join(map(str, arguments["given"].values())), 60)
        return Fact("deed.run_with" if given else "deed.run", name=arguments["title"], given=given)

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("extra.failed", name=arguments["title"])

    async def _async_call(
        self, hass: HomeAssistant, caller: Caller, tool: llm.Tool, arguments: Arguments
    ) -> llm.ToolResult:
        call = llm.ToolInput(tool.name, arguments["given"])
        result = await tool.async_call(hass, call, _llm_context(caller.context))
        return result if isinstance(result, llm.ToolResult) else llm.ToolResult(result)


class RunScript(_RunExtra):
    """Runs a script with its fields. The model reads its response, if it gives one."""

    name = "script"

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        return context.reach_finder.script_reach(arguments["entity_id"], arguments["given"])

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        tool = script_tool(context.hass, arguments["entity_id"])
        response = (await self._async_call(context.hass, caller, tool, arguments)).data["result"]
        return _as_text(response) if response and not _was_held(caller) else _ran(arguments)


class RunApiTool(_RunExtra):
    """Calls a tool of an MCP server, or of another integration."""

    name = "api_tool"

    @override
    def source(self, arguments: Arguments) -> str:
        return str(arguments["api"])

    @override
    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        if self.effect(arguments) is Effect.READS:
            return Reach.NOTHING
        return context.reach_finder.tool_reach(
            *(arguments[key] for key in ("tool", "about", "given"))
        )

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        failure = Result.failure(Status.FAILED, self.failure(arguments))
        instance = await _async_instance(context.hass, arguments["api"])
        tools = {each.name: each for each in instance.tools} if instance else {}
        if not (tool := tools.get(arguments["tool"])):
            return failure
        result = await self._async_call(context.hass, caller, tool, arguments)
        if _was_held(caller) or self.effect(arguments) is Effect.COMMITS:
            return failure if result.error else _ran(arguments)
        return _as_text(result.data)


def _about(tool: llm.Tool, effect: Effect) -> dict[str, str]:
    title, about = tool.title or tool.name, tool.description or tool.title or ""
    return {"tool": tool.name, "title": title, "about": about, "effect": effect.name}


async def _async_instance(hass: HomeAssistant, api_id: str) -> llm.APIInstance | None:
    api = next((each for each in offered_apis(hass) if each.id == api_id), None)
    try:
        async with asyncio.timeout(LISTING_TIMEOUT_S):
            return await api.async_get_api_instance(_llm_context(Context())) if api else None
    except (TimeoutError, HomeAssistantError) as err:
        LOGGER.warning("Could not list the tools of %s: %s", api_id, type(err).__name__)
        return None


def _llm_context(context: Context) -> llm.LLMContext:
    return llm.LLMContext(DOMAIN, context, LANGUAGE, conversation.DOMAIN, None)


def _was_held(caller: Caller) -> bool:
    """After a yes, no model is there to read what comes back."""
    return bool(caller.consent & (Consent.TO_THIS_CALL | Consent.TO_OPEN))


def _ran(arguments: Arguments) -> Result:
    return Result.of(Fact("extra.ran", name=arguments["title"]))


def _as_text(data: Any) -> Result:
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str)
    found = Fact("found", text=clip(written, MAX_RESULT_LENGTH))
    return Result(Status.DONE, (found,), untrusted=True)
