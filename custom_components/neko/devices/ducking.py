"""Turns music down in a room while a satellite there is in a turn with the cat.

It goes by the satellites' states. Neko's own stays idle through talk that is not for it.
"""

import asyncio
import math
from contextlib import suppress
from time import monotonic

from homeassistant.components import assist_satellite, media_player
from homeassistant.components.media_player import MediaPlayerEntityFeature as Feature
from homeassistant.components.media_player import MediaType
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import STATE_PLAYING
from homeassistant.core import Event, EventStateChangedData, HassJob, State, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import TrackStates, async_track_state_change_filtered
from homeassistant.loader import IntegrationNotLoaded, async_get_loaded_integration

from ..language.ja.names.names import Names
from ..options import Options
from ..satellite.announcer import IN_A_TURN, SETTLE_S
from ..satellite.pipelines import talks_to_neko
from ..states import has_feature
from ..store import Store
from ..types.catalog import Device
from .dips import Dip, volume_of
from .entity_reading import async_area_id
from .home import Home

DUCKED_TO = 0.3  # of the volume
QUIET_ENOUGH = 0.08
LONGEST_S = 120  # in one state. Some satellites never say that a reply has ended.
CLOUD_INTERVAL_S = 60  # a cloud counts its calls

# A screen shows a volume bar at every change.
_SCREENS = frozenset({"tv", "projector"})
_VIDEO = (MediaType.MOVIE, MediaType.TVSHOW, MediaType.EPISODE, MediaType.VIDEO)


class Ducking:
    """A player is down while any satellite of its room is busy."""

    def __init__(self, entry: ConfigEntry, home: Home, store: Store) -> None:
        self._hass = home.hass
        self._entry = entry
        self._home = home
        self._store = store
        self._dips = home.dips.by_player
        self._tasks: set[asyncio.Task[None]] = set()
        self._holding: dict[str, set[str]] = {}  # by satellite: the players that it keeps down
        self._releases: dict[str, asyncio.TimerHandle] = {}
        self._lowered_at: dict[str, float] = {}
        self._ducks = Options.of(entry).duck_music

    @callback
    def async_start(self) -> None:
        """Put back what a kill left down, and follow the satellites until the entry is unloaded."""
        hass, on_unload = self._hass, self._entry.async_on_unload
        for entity_id, (real, lowered) in list(self._store.data.ducked.items()):
            self._begin(entity_id, Dip(hass, entity_id, real, lowered, left_over=True))
        satellites = TrackStates(False, set(), {assist_satellite.DOMAIN})
        on_unload(async_track_state_change_filtered(hass, satellites, self._on_state).async_remove)
        on_unload(hass.async_add_shutdown_job(HassJob(self._async_stop)))
        on_unload(self._async_stop)

    async def _async_stop(self) -> None:
        """What cannot be put back now stays in the store, for the next start."""
        self._ducks = False
        self._holding.clear()
        for task in self._tasks:
            task.cancel()
        for release in self._releases.values():
            release.cancel()

        async def restore(entity_id: str, dip: Dip) -> None:
            if not dip.is_owed or await dip.async_restore():
                self._store.data.ducked.pop(entity_id, None)

        if dips := dict(self._dips):
            self._dips.clear()
            await asyncio.gather(*(restore(*each) for each in dips.items()))
            await self._store.async_save()

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        satellite, state = event.data["entity_id"], event.data["new_state"]
        if not self._ducks:
            return
        if state and state.state in IN_A_TURN and talks_to_neko(self._hass, satellite):
            self._release_in(LONGEST_S, satellite)
            self._holding.setdefault(satellite, set())
            self._entry.async_create_background_task(
                self._hass, self._async_lower(satellite), "neko ducking"
            )
        elif satellite in self._holding:
            self._release_in(SETTLE_S, satellite)

    def _release_in(self, seconds: float, satellite: str) -> None:
        if earlier := self._releases.get(satellite):
            earlier.cancel()
        self._releases[satellite] = self._hass.loop.call_later(seconds, self._release, satellite)

    def _release(self, satellite: str) -> None:
        players = self._holding.pop(satellite, set())
        for entity_id in players.difference(*self._holding.values()):
            if dip := self._dips.get(entity_id):
                dip.async_want(down=False)

    async def _async_lower(self, satellite: str) -> None:
        names, room = await self._home.async_names(), async_area_id(self._hass, satellite, None)
        if (held := self._holding.get(satellite)) is None or room is None:
            return
        for device in names.catalog.devices:
            entity_id = device.entity_id
            if device.kind != media_player.DOMAIN or not device.area or device.area.id != room:
                continue
            state = self._hass.states.get(entity_id)
            if entity_id in held or not (state and self._plays_music(names, device, state)):
                continue
            if not self._is_part_of(entity_id, satellite) and self._lower(device, state):
                held.add(entity_id)

    def _lower(self, device: Device, state: State) -> bool:
        entity_id, real = device.entity_id, volume_of(state)
        if self._home.dips.is_spared(entity_id):
            return False
        if dip := self._dips.get(entity_id):
            dip.async_want(down=True)
            return True
        lately = monotonic() - self._lowered_at.get(entity_id, -math.inf) < CLOUD_INTERVAL_S
        if real is None or real <= QUIET_ENOUGH or (lately and self._is_in_a_cloud(device)):
            return False
        self._lowered_at[entity_id] = monotonic()
        lowered = round(real * DUCKED_TO, 2)
        self._begin(entity_id, Dip(self._hass, entity_id, real, lowered, left_over=False))
        return True

    def _begin(self, entity_id: str, dip: Dip) -> None:
        async def follow() -> None:
            await dip.async_run(before=self._store.async_save)
            del self._dips[entity_id], self._store.data.ducked[entity_id]
            self._store.async_schedule_save()

        self._dips[entity_id] = dip
        self._store.data.ducked[entity_id] = (dip.real, dip.lowered)
        task = self._entry.async_create_background_task(self._hass, follow(), "neko dip")
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _plays_music(self, names: Names, device: Device, state: State) -> bool:
        attributes = state.attributes
        return (
            state.state == STATE_PLAYING
            and has_feature(state, Feature.VOLUME_SET)
            and not (device.assumed or device.members)  # a group would level its members
            and not attributes.get(media_player.ATTR_MEDIA_VOLUME_MUTED)
            and attributes.get(media_player.ATTR_MEDIA_CONTENT_TYPE) not in _VIDEO
            and _SCREENS.isdisjoint({device.device_class, *names.sorts(device)})
        )

    def _is_part_of(self, player: str, satellite: str) -> bool:
        """Its volume is the cat's voice. Music Assistant lists it again, as a namesake device."""
        entities, devices = er.async_get(self._hass), dr.async_get(self._hass)
        one, other = (
            entry and entry.device_id and devices.async_get(entry.device_id)
            for entry in map(entities.async_get, (player, satellite))
        )
        return bool(one and other and (one is other or (one.name and one.name == other.name)))

    def _is_in_a_cloud(self, device: Device) -> bool:
        with suppress(IntegrationNotLoaded):
            integration = async_get_loaded_integration(self._hass, device.integration or "")
            return (integration.iot_class or "").startswith("cloud")
        return False
