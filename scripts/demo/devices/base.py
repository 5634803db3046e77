"""What all simulated devices share."""

from typing import Any

from homeassistant.const import EntityCategory, UnitOfTemperature
from homeassistant.helpers.entity import Entity, ToggleEntity


class Simulated(Entity):
    """A device that does at once what it is told."""

    _attr_should_poll = False

    def __init__(self, fields: dict[str, Any]) -> None:
        self.initial = fields
        self.fields = dict(fields)
        self.entity_id = self._attr_unique_id = fields["id"]
        self._attr_name = fields["name"]
        self._attr_device_class = fields.get("device_class")
        self._attr_assumed_state = bool(fields.get("assumed"))
        if category := fields.get("category"):
            self._attr_entity_category = EntityCategory(category)

    @property
    def available(self) -> bool:
        return self.fields.get("state") != "unavailable"

    @property
    def extra_state_attributes(self) -> dict[str, Any] | None:
        return {"entity_id": self.fields["members"]} if "members" in self.fields else None

    def declared(self, **flags: int) -> int:
        """Return the feature flags of those fields that it has."""
        return sum(flag for field, flag in flags.items() if field in self.initial)

    def change(self, **fields: Any) -> None:
        """Set some fields."""
        self.fields |= fields
        self.async_write_ha_state()

    def record(self, what: str) -> None:
        """Note a command that leaves no state behind."""
        self.change(sent=[*self.fields.get("sent", ()), what])


class Toggle(Simulated, ToggleEntity):
    """A device that is on or off."""

    @property
    def is_on(self) -> bool:
        return bool(self.fields["state"] == "on")

    async def async_turn_on(self, *args: Any, **kwargs: Any) -> None:
        self.change(state="on")

    async def async_turn_off(self, **kwargs: Any) -> None:
        self.change(state="off")


def show_temperature(entity: Entity, base: type[Entity], temperature: float | None) -> None:
    """Set a target and its unit. Home Assistant renamed both after 2026.10."""
    native = "native_" if hasattr(base, "native_target_temperature") else ""
    setattr(entity, f"_attr_{native}temperature_unit", UnitOfTemperature.CELSIUS)
    setattr(entity, f"_attr_{native}target_temperature", temperature)
