"""What a loaded entry holds."""

from dataclasses import dataclass, field

from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo

from .agent.agent import Agent
from .agent.monologue import Monologue
from .const import DOMAIN
from .devices.house import House
from .memory import Memory
from .satellite import Body
from .satellite.face import Face
from .satellite.rivals import Rivals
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
    bodies: tuple[Body, ...]
    rivals: Rivals = field(default_factory=Rivals)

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


def cat_device(entry: NekoConfigEntry) -> DeviceInfo:
    """Return the device of the conversation and speech entities."""
    return DeviceInfo(
        identifiers={(DOMAIN, entry.entry_id)}, name="Neko", entry_type=DeviceEntryType.SERVICE
    )


def satellite_device(subentry: ConfigSubentry) -> DeviceInfo:
    """Return a satellite's device."""
    return DeviceInfo(
        identifiers={(DOMAIN, str(subentry.unique_id))}, name=subentry.title, model="Neko satellite"
    )
