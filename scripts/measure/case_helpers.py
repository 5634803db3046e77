"""What an owner writes in YAML: Home Assistant's own helpers, automations, zones and intents."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any
from unittest.mock import patch

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from demo.home import Home, Snapshot

from .case_things import Spec

DOMAINS = ("automation", "input_boolean", "input_number", "input_select")
NO_STEP = [{"delay": 0}]


async def async_load_yaml(hass: HomeAssistant, domain: str, config: object) -> None:
    """Have this as an integration's part of configuration.yaml."""
    await async_setup_component(hass, domain, {"intent_script": {}})  # it needs its key
    with patch("homeassistant.config.async_hass_config_yaml", return_value={domain: config}):
        await hass.services.async_call(domain, "reload", blocking=True)


class Helpers:
    """They are judged by their fields, as devices are."""

    def __init__(self, home: Home, description: Spec) -> None:
        self._home, self._hass = home, home.hass
        self._services: Sequence[Spec] = description.get("services", ())
        self._zones: Sequence[str] = description.get("zones", ())
        self._all = {e["id"]: e for e in self._services if e["id"].partition(".")[0] in DOMAINS}

    @asynccontextmanager
    async def installed(self) -> AsyncIterator[None]:
        """Have them, exposed."""
        hass, registry = self._hass, er.async_get(self._hass)
        for entity_id, fields in self._all.items():
            domain, _, key = entity_id.partition(".")
            registry.async_get_or_create(domain, domain, key, suggested_object_id=key)
            registry.async_update_entity(
                entity_id,
                aliases=[er.COMPUTED_NAME, *fields.get("aliases", ())],
                area_id=self._home.areas.get(fields.get("area", "")),
            )
            async_expose_entity(hass, "conversation", entity_id, fields.get("exposed", True))
        configs = {domain: each for domain, each in self._configs().items() if each}
        for domain, config in configs.items():
            await async_load_yaml(hass, domain, config)
        yield
        for domain, config in configs.items():
            await async_load_yaml(hass, domain, type(config)())
        for entity_id in filter(registry.async_is_registered, self._all):
            registry.async_remove(entity_id)

    async def async_reset(self, setup: Mapping[str, Spec]) -> None:
        """Go back to the file's states, with `setup` over them."""
        for entity_id, written in self._all.items():
            fields, domain = {**written, **setup.get(entity_id, {})}, entity_id.partition(".")[0]
            if domain == "input_number":
                action, data = "set_value", {"value": fields["value"]}
            elif domain == "input_select":
                action, data = "select_option", {"option": fields["state"]}
            else:
                action, data = f"turn_{fields['state']}", {}
            await self._hass.services.async_call(
                domain, action, {"entity_id": entity_id, **data}, blocking=True
            )

    def snapshot(self) -> Snapshot:
        """Return each one's field."""
        return {
            each.entity_id: {"value": float(each.state)}
            if each.domain == "input_number"
            else {"state": each.state}
            for each in filter(None, map(self._hass.states.get, self._all))
        }

    def _configs(self) -> dict[str, Any]:
        def helpers(domain: str, *keys: str) -> dict[str, Any]:
            return {
                entity_id.partition(".")[2]: {
                    "unit_of_measurement" if key == "unit" else key: fields[key]
                    for key in ("name", *keys)
                    if key in fields
                }
                for entity_id, fields in self._all.items()
                if entity_id.startswith(f"{domain}.")
            }

        intents = {
            each["id"].replace(".", "_"): each
            for each in self._services
            if each["id"].startswith("script.") and "sentence" in each
        }
        sentences = {name: [each["sentence"]] for name, each in intents.items()}
        return {
            "input_boolean": helpers("input_boolean"),
            "input_number": helpers("input_number", "min", "max", "step", "unit"),
            "input_select": helpers("input_select", "options"),
            "automation": [
                _automation(key, fields)
                for key, fields in helpers("automation", "sentence").items()
            ],
            "zone": [
                {"name": name, "latitude": 34 + place / 10, "longitude": 139}
                for place, name in enumerate(self._zones)
            ],
            "intent_script": {
                name: {"action": [{"action": each["id"]}]} for name, each in intents.items()
            },
            "conversation": {"intents": sentences} if sentences else {},
        }


def _automation(key: str, fields: Spec) -> Spec:
    trigger = {"trigger": "event", "event_type": "never"}
    if "sentence" in fields:
        trigger = {"trigger": "conversation", "command": fields["sentence"]}
    return {"id": key, "alias": fields["name"], "triggers": [trigger], "actions": NO_STEP}
