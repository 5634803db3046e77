"""Another make of satellite, such as Voice PE: an open microphone into an Assist pipeline."""

import asyncio
import logging
import time
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from homeassistant.components import assist_satellite
from homeassistant.components.assist_pipeline import PipelineEvent, PipelineEventType, PipelineStage
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_platform import EntityPlatform
from homeassistant.util.ulid import ulid_now

from devkit.toolchain import SetupError

TURN_TIMEOUT_S = 180
_PIPELINE_SELECT = "select.client_pipeline"
# A miss. Any other error is the rig's, and must not be scored as one.
_MISSES = ("stt-no-text-recognized", "intent-failed")


@dataclass
class Run:
    """One run of a pipeline, and when each of its events came by `monotonic`."""

    heard: str = ""
    reply: str = ""
    asks: bool = False
    error: str = ""
    times: dict[PipelineEventType, float] = field(default_factory=dict)


class AssistClient(assist_satellite.AssistSatelliteEntity):
    """Leaves it to Home Assistant to find the end of speech, and plays no reply."""

    _attr_name = "Client"
    _attr_pipeline_entity_id = _PIPELINE_SELECT
    _run: Run

    def __init__(self) -> None:
        self._attr_unique_id = ulid_now()
        self._attr_device_info = dr.DeviceInfo(identifiers={("speaker", self._attr_unique_id)})

    async def async_turn(self, audio: AsyncIterable[bytes]) -> Run:
        """Run the pipeline to the end of its intent stage."""
        run = self._run = Run()
        try:
            async with asyncio.timeout(TURN_TIMEOUT_S):
                await self.async_accept_pipeline_from_satellite(
                    audio, end_stage=PipelineStage.INTENT
                )
        except TimeoutError as err:
            raise SetupError(f"A turn did not end within {TURN_TIMEOUT_S} seconds.") from err
        if run.error:
            raise SetupError(f"The pipeline failed: {run.error}")
        return run

    def on_pipeline_event(self, event: PipelineEvent) -> None:
        """Note it."""
        run, data = self._run, event.data or {}
        run.times[event.type] = time.monotonic()
        match event.type:
            case PipelineEventType.STT_END:
                run.heard = data["stt_output"]["text"].strip()
            case PipelineEventType.INTENT_END:
                speech = data["intent_output"]["response"]["speech"]
                run.reply = speech.get("plain", {}).get("speech", "")
                run.asks = data["intent_output"]["continue_conversation"]
            case PipelineEventType.ERROR if data["code"] not in _MISSES:
                run.error = data["message"]

    def async_get_configuration(self) -> assist_satellite.AssistSatelliteConfiguration:
        """It has no wake words."""
        return assist_satellite.AssistSatelliteConfiguration([], [], 0)

    async def async_set_configuration(
        self, config: assist_satellite.AssistSatelliteConfiguration
    ) -> None:
        """It has nothing to set."""


@asynccontextmanager
async def assist_client(
    hass: HomeAssistant, owner: ConfigEntry, pipeline: str, area_id: str | None
) -> AsyncIterator[AssistClient]:
    """Yield a new satellite in a room, so one with a short-term memory of its own."""
    hass.states.async_set(_PIPELINE_SELECT, pipeline)
    client, devices = AssistClient(), dr.async_get(hass)
    platform = EntityPlatform(
        hass=hass,
        logger=logging.getLogger(__name__),
        domain=assist_satellite.DOMAIN,
        platform_name="bench",
        platform=None,
        scan_interval=timedelta(days=1),
        entity_namespace=None,
    )
    platform.config_entry = owner  # a device and a pipeline's task must belong to some entry
    await platform.async_add_entities([client])
    assert client.device_entry
    device_id = client.device_entry.id
    devices.async_update_device(device_id, area_id=area_id)
    try:
        yield client
    finally:
        await platform.async_reset()
        er.async_get(hass).async_remove(client.entity_id)
        devices.async_remove_device(device_id)
