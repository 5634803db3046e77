"""What a loaded entry holds."""

from dataclasses import dataclass

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import ServiceValidationError

from .agent.agent import Agent
from .agent.monologue import Monologue
from .const import DOMAIN
from .health.troubles import Troubles
from .server.coordinator import ServerCoordinator
from .store import Store
from .tools import Executor, ToolContext


@dataclass(frozen=True, slots=True)
class NekoData:
    """An entry's `runtime_data`."""

    coordinator: ServerCoordinator
    store: Store
    tools: ToolContext
    executor: Executor
    agent: Agent
    monologue: Monologue
    troubles: Troubles


type NekoConfigEntry = ConfigEntry[NekoData]


@callback
def async_get_runtime(hass: HomeAssistant) -> NekoData:
    """Return the loaded entry's data. A home has one cat."""
    entries: list[NekoConfigEntry] = hass.config_entries.async_loaded_entries(DOMAIN)
    if not entries:
        raise ServiceValidationError(translation_domain=DOMAIN, translation_key="not_loaded")
    return entries[0].runtime_data
