"""Other integrations' entities, as the far end of Home Assistant's own actions."""

import io
import logging
from datetime import timedelta

from homeassistant.components import assist_satellite, button, camera, media_player, notify, tts
from homeassistant.components.assist_satellite.entity import AssistSatelliteState
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_platform import EntityPlatform
from homeassistant.setup import async_setup_component
from PIL import Image
from pytest_homeassistant_custom_component.common import MockConfigEntry


async def install(
    hass, entity_id, entity, name=None, area_id=None, *, integration="test", owner=None
):
    domain = entity_id.partition(".")[0]
    await async_setup_component(hass, domain, {})
    entity.entity_id, entity._attr_unique_id, entity._attr_name = entity_id, entity_id, name
    entity._attr_should_poll = False
    platform = EntityPlatform(
        hass=hass,
        logger=logging.getLogger(__name__),
        domain=domain,
        platform_name=integration,
        platform=None,
        scan_interval=timedelta(days=1),
        entity_namespace=None,
    )
    owner = platform.config_entry = owner or MockConfigEntry(domain="test")
    owner.add_to_hass(hass)
    await platform.async_add_entities([entity])
    device = dr.async_get(hass).async_get_or_create(
        config_entry_id=owner.entry_id, identifiers={("test", entity_id)}
    )
    er.async_get(hass).async_update_entity(entity_id, area_id=area_id)
    entity.device_id = device.id
    return entity


class Satellite(assist_satellite.AssistSatelliteEntity):
    """Any other make of Assist satellite."""

    _attr_supported_features = (
        assist_satellite.AssistSatelliteEntityFeature.ANNOUNCE
        | assist_satellite.AssistSatelliteEntityFeature.START_CONVERSATION
    )

    _attr_tts_options = {tts.ATTR_PREFERRED_FORMAT: "wav"}  # noqa: RUF012

    def __init__(self):
        self.said, self.asked, self.events, self.broken = [], [], [], False

    def become(self, state):
        self._set_state(AssistSatelliteState(state))

    def async_get_configuration(self):
        return assist_satellite.AssistSatelliteConfiguration([], [], 0)

    async def async_set_configuration(self, config):
        raise NotImplementedError

    def on_pipeline_event(self, event):
        self.events.append(event)

    async def async_announce(self, announcement):
        if self.broken:
            raise HomeAssistantError("no sound")
        await self._play(announcement)
        self.said.append(announcement.message)

    async def async_start_conversation(self, start_announcement):
        await self._play(start_announcement)
        self.asked.append(start_announcement.message)

    async def _play(self, announcement):
        async for _ in tts.async_get_stream(
            self.hass, announcement.tts_token
        ).async_stream_result():
            pass


class Camera(camera.Camera):
    def __init__(self):
        super().__init__()
        file, exif = io.BytesIO(), Image.Exif()
        exif[0x010E] = "a note about the house"
        Image.new("RGB", (1920, 1080), "teal").save(file, "JPEG", exif=exif)
        self.picture = file.getvalue()

    async def async_camera_image(self, width=None, height=None):
        return self.picture


class Button(button.ButtonEntity):
    presses = 0

    async def async_press(self):
        self.presses += 1


class Notifier(notify.NotifyEntity):
    def __init__(self):
        self.messages, self.broken = [], False

    async def async_send_message(self, message, title=None):
        if self.broken:
            raise HomeAssistantError("Amazon is down")
        self.messages.append(message)


class Speaker(media_player.MediaPlayerEntity):
    _attr_supported_features = (
        media_player.MediaPlayerEntityFeature.PLAY_MEDIA
        | media_player.MediaPlayerEntityFeature.MEDIA_ANNOUNCE
    )
    _attr_state = media_player.MediaPlayerState.IDLE

    def __init__(self):
        self.played = []

    async def async_play_media(self, media_type, media_id, **kwargs):
        self.played.append(media_id)


class Jukebox(media_player.MediaPlayerEntity):
    """A speaker that is playing. It may round its volume, or fail a few times."""

    _attr_supported_features = media_player.MediaPlayerEntityFeature.VOLUME_SET
    _attr_state = media_player.MediaPlayerState.PLAYING
    _attr_volume_level = 0.4

    def __init__(self):
        self.levels, self.notch, self.failures = [], 0, 0

    def report(self, volume=None, state=None):
        self._attr_volume_level = volume or self.volume_level
        self._attr_state = media_player.MediaPlayerState(state or self.state)
        self.async_write_ha_state()

    async def async_set_volume_level(self, volume):
        if self.failures:
            self.failures -= 1
            raise HomeAssistantError("no answer")
        self.levels.append(volume)
        self.report(round(volume / self.notch) * self.notch if self.notch else volume)
