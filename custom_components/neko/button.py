"""The button that runs a monologue."""

from homeassistant.components.button import ButtonEntity
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .agent.monologue import Choice, Wake
from .const import DOMAIN
from .entity import NekoEntity
from .runtime import NekoConfigEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    _hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add it."""
    async_add_entities([MonologueButton(entry)])


class MonologueButton(NekoEntity, ButtonEntity):
    """Runs one now, aloud, whatever the hour and the switch."""

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry, "monologue_now")

    async def async_press(self) -> None:
        """Wake the cat, and say why if nothing is heard."""
        context = self._context or Context()
        musing = await self.runtime.monologue.async_wake(Wake(context))
        if musing.choice is Choice.BUSY:
            raise HomeAssistantError(translation_domain=DOMAIN, translation_key="busy")
        if musing.reason in ("model_failed", "no_channel", "undelivered"):
            raise HomeAssistantError(translation_domain=DOMAIN, translation_key=musing.reason)
        # Silence is no failure, so an automation goes on. A person has no other way to be told.
        if musing.choice is Choice.SILENT and context.user_id and not context.parent_id:
            key = "hushed" if musing.reason == "hushed" else "stayed_silent"
            raise ServiceValidationError(translation_domain=DOMAIN, translation_key=key)
