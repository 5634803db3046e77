"""Tells which pipelines a satellite uses, and whether the cat is their agent."""

from homeassistant.components.assist_pipeline import (
    OPTION_PREFERRED,
    Pipeline,
    async_get_pipeline,
    async_get_pipelines,
)
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN


def chosen_pipeline(hass: HomeAssistant, choice: str | None, own: str | None) -> Pipeline | None:
    """Return the pipeline that has this id, else Neko's own.

    The preferred one must be chosen, and is never fallen back on: it may listen in a cloud.
    """
    if choice == OPTION_PREFERRED:
        return async_get_pipeline(hass)
    by_id = {each.id: each for each in async_get_pipelines(hass)}
    return by_id.get(choice or "") or by_id.get(own or "")


def has_the_cat(hass: HomeAssistant, pipeline: Pipeline) -> bool:
    """Return whether the cat is its agent."""
    agent = er.async_get(hass).async_get(pipeline.conversation_engine)
    return agent is not None and agent.platform == DOMAIN


def is_pipeline_select(entry: er.RegistryEntry) -> bool:
    """Return whether it chooses a satellite's pipeline. A second wake word has a `pipeline_n`."""
    return entry.domain == Platform.SELECT and (entry.translation_key or "").startswith("pipeline")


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
        if is_pipeline_select(each)
    ]
    by_name = {each.name: each for each in async_get_pipelines(hass)}
    preferred = async_get_pipeline(hass)
    pipelines = [by_name.get(each.state, preferred) for each in selects if each] or [preferred]
    return [each for each in pipelines if has_the_cat(hass, each)] or [
        each for each in async_get_pipelines(hass) if each.id == otherwise
    ]
