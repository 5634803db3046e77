"""The monologue's switch, and each satellite's mute and bell."""

from typing import Any

from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import NekoEntity, SatelliteSetting, async_add_to_satellites
from .runtime import NekoConfigEntry
from .satellite.own_voice import SIGNAL_VOICE_CHANGED

PARALLEL_UPDATES = 0

# A switch without a category is exposed to Assist, and 「全部消して」 would reach it.
MUTED = SwitchEntityDescription(key="muted", entity_category=EntityCategory.CONFIG)
RINGING = SwitchEntityDescription(key="ringing", entity_category=EntityCategory.CONFIG)


async def async_setup_entry(
    _hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the cat's, and each satellite's."""
    async_add_entities([MonologueSwitch(entry)])
    async_add_to_satellites(
        entry,
        async_add_entities,
        lambda each: [SatelliteSwitch(each, MUTED), BellSwitch(each, RINGING)],
    )


class MonologueSwitch(NekoEntity, SwitchEntity):
    """While it is off, `neko.monologue` does nothing."""

    _attr_entity_category = EntityCategory.CONFIG

    def __init__(self, entry: NekoConfigEntry) -> None:
        super().__init__(entry, "monologue")

    @property
    def is_on(self) -> bool:
        """Return whether the cat may think aloud."""
        return self.runtime.tools.voice.thinks_aloud

    async def async_added_to_hass(self) -> None:
        """Follow what is asked by voice."""
        self.async_on_remove(
            async_dispatcher_connect(self.hass, SIGNAL_VOICE_CHANGED, self.async_write_ha_state)
        )

    async def async_turn_on(self, **kwargs: Any) -> None:
        """Allow it."""
        self.runtime.tools.voice.async_set_monologue(on=True)

    async def async_turn_off(self, **kwargs: Any) -> None:
        """Forbid it."""
        self.runtime.tools.voice.async_set_monologue(on=False)


class SatelliteSwitch(SatelliteSetting, SwitchEntity):
    """A setting that is on or off."""

    @property
    def is_on(self) -> bool:
        """Return it."""
        return bool(self.reported)

    async def async_turn_on(self, **kwargs: Any) -> None:
        """Turn it on."""
        await self.async_change(True)

    async def async_turn_off(self, **kwargs: Any) -> None:
        """Turn it off."""
        await self.async_change(False)


class BellSwitch(SatelliteSwitch):
    """The timer's bell."""

    async def async_change(self, value: object) -> None:
        """Start or stop it."""
        await self.satellite.async_set_ringing(bool(value))
