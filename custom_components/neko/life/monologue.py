"""The monologue's switch and button."""

from typing import Any

from homeassistant.components.button import ButtonEntity
from homeassistant.components.switch import SwitchEntity
from homeassistant.const import EntityCategory
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError

from ..agent.monologue import Choice, Wake
from ..const import DOMAIN
from ..runtime import NekoConfigEntry
from .base import CatEntity


class MonologueSwitch(CatEntity, SwitchEntity):
    """While it is off, `neko.monologue` does nothing."""

    _attr_entity_category = EntityCategory.CONFIG

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry, "monologue")

    @property
    def is_on(self) -> bool:
        """Return whether the cat may think aloud."""
        return self.runtime.store.data.monologue_on

    async def async_turn_on(self, **kwargs: Any) -> None:
        """Allow it."""
        self._set(True)

    async def async_turn_off(self, **kwargs: Any) -> None:
        """Forbid it."""
        self._set(False)

    def _set(self, on: bool) -> None:
        self.runtime.store.data.monologue_on = on
        self.runtime.store.async_schedule_save()
        self.async_write_ha_state()


class MonologueButton(CatEntity, ButtonEntity):
    """Runs one now, aloud, whatever the hour and the switch."""

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry, "monologue_now")

    async def async_press(self) -> None:
        """Wake the cat."""
        musing = await self.runtime.monologue.async_wake(Wake(self._context or Context()))
        if musing.choice is Choice.BUSY:
            raise HomeAssistantError(translation_domain=DOMAIN, translation_key="busy")
        if musing.reason in ("model_failed", "no_channel"):
            raise HomeAssistantError(translation_domain=DOMAIN, translation_key=musing.reason)
