"""Which LLM APIs are Home Assistant's own."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers import llm


def is_built_in_api(hass: HomeAssistant, api: llm.API) -> bool:
    """Return whether an LLM API controls the home by itself, which only its module shows.

    If Assist's is no longer where the others were, any of core's but an MCP server's may.
    """
    if llm_apis_are_in_place(hass):
        return _is_of(api, "components.llm")
    return type(api).__module__.startswith("homeassistant.") and not _is_of(api, "components.mcp")


def _is_of(api: llm.API, package: str) -> bool:
    return f"{type(api).__module__}.".startswith(f"homeassistant.{package}.")


def llm_apis_are_in_place(hass: HomeAssistant) -> bool:
    """Return whether the parts above are as Neko expects them."""
    apis = llm.async_get_apis(hass)
    return all(_is_of(api, "components.llm") for api in apis if api.id == llm.LLM_API_ASSIST)
