"""What a loaded entry holds."""

from dataclasses import dataclass

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import ServiceValidationError

from .agent.agent import Agent
from .agent.monologue import Monologue
from .const import DOMAIN
from .devices.house import House
from .memory import Memory
from .satellite import Satellites
from .satellite.face import Face
from .server.coordinator import ServerCoordinator
from .store import Store
from .tools import Kit


@dataclass(frozen=True, slots=True)
class NekoData:
    """An entry's `runtime_data`."""

    coordinator: ServerCoordinator
    kit: Kit
    agent: Agent
    monologue: Monologue
    store: Store
    face: Face
    satellites: Satellites

    @property
    def house(self) -> House:
        """Return the exposed devices."""
        return self.kit.house

    @property
    def memory(self) -> Memory:
        """Return the long-term memory."""
        return self.kit.memory


type NekoConfigEntry = ConfigEntry[NekoData]


@callback
def async_get_runtime(hass: HomeAssistant) -> NekoData:
    """Return the loaded entry's data. A home has one cat."""
    entries: list[NekoConfigEntry] = hass.config_entries.async_loaded_entries(DOMAIN)
    if not entries:
        raise ServiceValidationError(translation_domain=DOMAIN, translation_key="not_loaded")
    return entries[0].runtime_data
