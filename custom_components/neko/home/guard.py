"""The rule on opening an entrance: who may, and what they must show first."""

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ..const import CONF_ALLOW_UNLOCK, CONF_UNLOCK_PIN
from .caller import Caller
from .catalog import Device
from .commands import Command
from .entrances import Reach, lets_in, script_lets_in
from .outcomes import Status


class Guard:
    """Everything that works a device or runs a script asks here first."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass = hass
        self._entry = entry

    def reach(self, device: Device, command: Command) -> Reach:
        """Return whether the command could open an entrance."""
        return Reach.ENTRANCE if lets_in(self._hass, device, command) else Reach.NOTHING

    def script_reach(self, entity_id: str) -> Reach:
        """Return whether running a script, exposed or not, could open an entrance."""
        return Reach.ENTRANCE if script_lets_in(self._hass, entity_id) else Reach.NOTHING

    def refusal(self, reach: Reach, caller: Caller) -> Status | None:
        """Return why this caller may not go ahead yet, if there is a reason."""
        options = self._entry.options
        if reach is Reach.NOTHING:
            return None
        if not (caller.may_unlock and options.get(CONF_ALLOW_UNLOCK, True)):
            return Status.FORBIDDEN
        if reach is Reach.ENTRANCE and caller.needs_pin:
            return Status.NEEDS_PIN if options.get(CONF_UNLOCK_PIN) else Status.NO_PIN
        return None if caller.consents else Status.NEEDS_CONSENT
