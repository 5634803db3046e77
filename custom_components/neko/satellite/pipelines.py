"""Tells whether another make of satellite talks to the cat, and through which pipelines."""

from homeassistant.components.assist_pipeline import (
    Pipeline,
    async_get_pipeline,
    async_get_pipelines,
)
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN


def talks_to_neko(hass: HomeAssistant, satellite_id: str) -> bool:
    """Return whether it is Neko's own, or has a pipeline whose agent is the cat."""
    registry = er.async_get(hass)
    satellite = registry.async_get(satellite_id)
    if satellite and satellite.platform == DOMAIN:
        return True
    return bool(pipelines_with_neko(hass, satellite.device_id if satellite else None))


def pipelines_with_neko(
    hass: HomeAssistant, device_id: str | None, otherwise: str | None = None
) -> list[Pipeline]:
    """Return those of a device's pipelines whose agent is the cat, or `otherwise` the one named."""
    registry = er.async_get(hass)
    selects = [
        hass.states.get(each.entity_id)
        for each in (er.async_entries_for_device(registry, device_id) if device_id else ())
        # A second wake word has a `pipeline_n`.
        if each.domain == Platform.SELECT and (each.translation_key or "").startswith("pipeline")
    ]
    by_name = {each.name: each for each in async_get_pipelines(hass)}
    preferred = async_get_pipeline(hass)
    pipelines = [by_name.get(each.state, preferred) for each in selects if each] or [preferred]
    return [
        each
        for each in pipelines
        if (agent := registry.async_get(each.conversation_engine)) and agent.platform == DOMAIN
    ] or [each for each in async_get_pipelines(hass) if each.id == otherwise]
