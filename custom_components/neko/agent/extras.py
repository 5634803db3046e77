"""Tools that the owner has added: Home Assistant's LLM APIs, and scripts."""

import asyncio
import json
import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import probatio
from homeassistant.components import conversation
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import llm

from ..const import DOMAIN, LANGUAGE, LOGGER
from ..devices.entrances.scripts import only_looks_up
from ..devices.entrances.ways_in import Reach
from ..devices.fields import script_tool
from ..ha_internals import is_built_in_api
from ..language.ja.text.phrasing import clip
from ..states import is_usable, name_of
from ..tools import Asker, Effect, Kit, Result, Tool
from ..tools.base import Arguments
from ..tools.guarded import stopped
from ..types.outcomes import Status

LISTING_TIMEOUT_S = 5
CALL_TIMEOUT_S = 40
MAX_TOOLS = 100
MAX_RESULT_LENGTH = 8000


def offered_apis(hass: HomeAssistant) -> list[llm.API]:
    """Return the APIs that may be added. Those of core would go around Neko's guards."""
    return [
        api
        for api in llm.async_get_apis(hass)
        if api.id != DOMAIN and not is_built_in_api(hass, api)
    ]


async def async_api_tools(hass: HomeAssistant, api_id: str) -> list[Tool]:
    """Return an API's tools, or none while it is away."""
    api = next((each for each in offered_apis(hass) if each.id == api_id), None)
    try:
        async with asyncio.timeout(LISTING_TIMEOUT_S):
            instance = await api.async_get_api_instance(_context(Context())) if api else None
    except (TimeoutError, HomeAssistantError) as err:
        LOGGER.warning("Could not list the tools of %s: %s", api_id, type(err).__name__)
        return []
    return [ApiTool(tool, instance) for tool in instance.tools] if instance else []


def script_tools(hass: HomeAssistant, entity_ids: Iterable[str]) -> list[Tool]:
    """Return a tool for each script that is there."""
    return [Script(hass, entity_id) for entity_id in entity_ids if is_usable(hass, entity_id)]


async def async_add_extras(
    hass: HomeAssistant, tools: Mapping[str, Tool], apis: Iterable[str], scripts: Iterable[str]
) -> dict[str, Tool]:
    """Return the tools with the extra ones after them. A name that is taken gets a number."""
    listed = await asyncio.gather(*(async_api_tools(hass, each) for each in apis))
    found = dict(tools)
    for tool in [*script_tools(hass, scripts), *(tool for each in listed for tool in each)]:
        if tool.name in found:
            tool.name = f"{tool.name[:60]}_{len(found)}"
        if len(found) < MAX_TOOLS:
            found[tool.name] = tool
    return found


def _context(context: Context) -> llm.LLMContext:
    return llm.LLMContext(DOMAIN, context, LANGUAGE, conversation.DOMAIN, None)


class _Foreign(Tool):
    """One of Home Assistant's LLM tools, as one of Neko's."""

    parameters = ()
    timeout_s = CALL_TIMEOUT_S

    def __init__(self, tool: llm.Tool, serializer: Any = llm.selector_serializer) -> None:
        self._tool = tool
        self._serializer = serializer
        self.name = re.sub(r"[^A-Za-z0-9_-]", "_", tool.name)[:64]  # OpenAI's rule
        self.description = tool.description or tool.title or ""

    def clean(self, arguments: Mapping[str, Any]) -> Arguments:
        self._tool.parameters(dict(arguments))
        return dict(arguments)

    def declaration(self) -> dict[str, Any]:
        schema = probatio.to_openapi(self._tool.parameters, custom_serializer=self._serializer)
        function = {"name": self.name, "description": self.description, "parameters": schema}
        return {"type": "function", "function": function}

    def proposal(self, arguments: Arguments) -> str:
        given = clip("、".join(map(str, arguments.values())), 60)
        return f"{self._tool.title or self.name}を{given and f'「{given}」で'}実行して"

    async def _async_call(
        self, kit: Kit, asker: Asker, arguments: Arguments
    ) -> llm.ToolResult | None:
        """Return its result, or `None` if it failed."""
        call = llm.ToolInput(self._tool.name, arguments)
        try:
            result = await self._tool.async_call(kit.hass, call, _context(asker.context))
        except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
            LOGGER.warning("The tool %s failed: %s", self.name, type(err).__name__)
            return None
        return result if isinstance(result, llm.ToolResult) else llm.ToolResult(result)

    def _stopped(
        self, kit: Kit, asker: Asker, arguments: Arguments, reach: Reach, name: str
    ) -> Result | None:
        return stopped(kit, asker, reach, name, partial(self.async_call, kit, arguments=arguments))

    def _failure(self) -> Result:
        return Result(
            f"{self._tool.title or self.name}は、うまく動かなかった。", error=Status.FAILED
        )


def _as_text(data: Any) -> Result:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str)
    return Result(clip(text, MAX_RESULT_LENGTH), untrusted=True)


class ApiTool(_Foreign):
    """A tool of an MCP server, or of another integration."""

    def __init__(self, tool: llm.Tool, instance: llm.APIInstance) -> None:
        super().__init__(tool, instance.custom_serializer or llm.selector_serializer)
        self.source = instance.api.id
        # A server that marks none of its tools as read-only has not said which of them write.
        marked = any(each.annotations.read_only for each in instance.tools)
        self.usual_effect = Effect.COMMITS if marked else Effect.UNKNOWN
        if tool.annotations.read_only:
            self.usual_effect = Effect.READS

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Call it."""
        name = self._tool.title or self.name
        if self.usual_effect is not Effect.READS:
            reach = kit.house.guard.tool_reach(self._tool.name, self.description, arguments)
            if refusal := self._stopped(kit, asker, arguments, reach, name):
                return refusal
        result = await self._async_call(kit, asker, arguments)
        acts = asker.approves or asker.consents or self._writes
        if result is None or (result.error and acts):
            return self._failure()
        if acts:
            return Result(f"{name}を実行したぞ。")
        return _as_text(result.data)

    @property
    def _writes(self) -> bool:
        return self.usual_effect is Effect.COMMITS


class Script(_Foreign):
    """A script, with its fields as arguments."""

    def __init__(self, hass: HomeAssistant, entity_id: str) -> None:
        super().__init__(script_tool(hass, entity_id))
        self.usual_effect = Effect.READS if only_looks_up(hass, entity_id) else Effect.WORKS
        self._entity_id = entity_id

    def clean(self, arguments: Mapping[str, Any]) -> Arguments:
        """Take a blank as missing: it is what a model gives for a field that it was not told."""
        given = {
            key: value
            for key, value in arguments.items()
            if (value.strip() if isinstance(value, str) else value) not in (None, "", [], {})
        }
        return super().clean(given)

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Run it. The model reads its response, if it gives one."""
        name = name_of(kit.hass, self._entity_id)
        reach = kit.house.guard.script_reach(self._entity_id, arguments)
        if refusal := self._stopped(kit, asker, arguments, reach, name):
            return refusal
        if (result := await self._async_call(kit, asker, arguments)) is None:
            return self._failure()
        if result.data["result"] and not (asker.approves or asker.consents):
            return _as_text(result.data["result"])
        return Result(f"{name}を実行したぞ。")
