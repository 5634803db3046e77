"""Looks for the cat's troubles whenever one may have come or gone."""

from homeassistant.components import assist_satellite
from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import STATE_UNAVAILABLE, Platform
from homeassistant.core import CoreState, Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import TrackStates, async_track_state_change_filtered
from homeassistant.helpers.start import async_at_started
from yarl import URL

from .backend_status import async_follow_backends
from .const import DOMAIN
from .health.pipelines import OF_PIPELINES, Lack, PipelineSurvey
from .health.satellites import (
    async_find_speaker_troubles,
    async_in_use,
    async_show_on_screen,
    find_satellite_troubles,
)
from .health.server import find_server_troubles
from .health.troubles import AT_ONCE, SIGNAL_TROUBLES, Findings, Trouble, TroubleKind
from .repairs import async_delete_repairs
from .runtime import NekoConfigEntry
from .satellite.speech_failures import SIGNAL_SPEECH_FAILURES
from .types.catalog import Kind

MAX_CACHE_MISSES = 5
# A home with no devices has a shopping list and a forecast all the same.
_NOT_DEVICES = (Kind.TODO, Kind.WEATHER)
_WATCHED = {Platform.STT, Platform.TTS, Platform.CONVERSATION, assist_satellite.DOMAIN}


class TroubleMonitor:
    """Gives `Troubles` all that is wrong, each time afresh, and keeps the LCDs up to date."""

    def __init__(self, hass: HomeAssistant, entry: NekoConfigEntry) -> None:
        self._hass = hass
        self._entry = entry
        self._runtime = entry.runtime_data
        self._lacks = dict.fromkeys((Platform.STT, Platform.TTS), Lack(None, sure_to_last=False))
        self._nothing_exposed: bool | None = None
        self._watching = self._due = False

    @callback
    def async_start(self) -> None:
        """Watch until the entry is unloaded."""
        hass, runtime, look = self._hass, self._runtime, self._async_look_soon
        states = TrackStates(False, set(runtime.tools.options.speakers), _WATCHED)
        self._watching = True
        for stop in (
            *async_follow_backends(hass, runtime, self._async_look_and_count),
            *(
                async_dispatcher_connect(hass, each.signal_changed, look)
                for each in runtime.tools.satellites
            ),
            async_dispatcher_connect(hass, SIGNAL_SPEECH_FAILURES, look),
            async_dispatcher_connect(hass, SIGNAL_TROUBLES, self._async_show),
            async_track_state_change_filtered(hass, states, self._async_on_state).async_remove,
            hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, look, _is_switched),
            hass.bus.async_listen(ir.EVENT_REPAIRS_ISSUE_REGISTRY_UPDATED, look, _is_edited),
            async_at_started(hass, look),
            self._async_stop,
        ):
            self._entry.async_on_unload(stop)
        self._async_look_and_count()

    @callback
    def async_note_speech(self, kind: Platform, lacking: bool | None, sure_to_last: bool) -> None:
        """Take whether the pipeline lacks a local recogniser or voice, after any edit of one."""
        self._lacks[kind] = Lack(lacking, sure_to_last)
        self._async_look_soon()

    @callback
    def _async_stop(self) -> None:
        self._watching = False
        self._runtime.troubles.async_stop()
        if self._entry.disabled_by:
            async_delete_repairs(self._hass)

    @callback
    def _async_on_state(self, event: Event[EventStateChangedData]) -> None:
        states = (event.data["old_state"], event.data["new_state"])
        if any(each is None or each.state == STATE_UNAVAILABLE for each in states):
            self._async_look_soon()

    @callback
    def _async_look_and_count(self) -> None:
        self._async_look_soon()
        if self._hass.state is CoreState.running:
            self._entry.async_create_background_task(
                self._hass, self._async_count(), "neko repairs"
            )

    async def _async_count(self) -> None:
        devices = (await self._runtime.tools.home.async_catalog()).devices
        self._nothing_exposed = all(each.kind in _NOT_DEVICES for each in devices)
        self._async_look_soon()

    @callback
    def _async_look_soon(self, *_: object) -> None:
        """One change often comes as several events, between which things only look broken."""
        if self._watching and not self._due:
            self._due = True
            self._entry.async_create_task(self._hass, self._async_look(), "neko repairs", False)

    async def _async_look(self) -> None:
        self._due = False
        # Unloading takes the entities away before it stops this.
        if self._watching and self._entry.state is not ConfigEntryState.UNLOAD_IN_PROGRESS:
            self._runtime.troubles.async_update(self._async_find())
            self._async_show()

    @callback
    def _async_show(self) -> None:
        for satellite in self._runtime.tools.satellites:
            async_show_on_screen(satellite, self._runtime.troubles)

    @callback
    def _async_find(self) -> Findings:
        hass, tools, coordinator = self._hass, self._runtime.tools, self._runtime.coordinator
        findings, speakers = Findings(), list(tools.options.speakers)
        satellites = async_in_use(hass, tools.satellites)
        pipelines = PipelineSurvey(hass, self._runtime.store.data, satellites)
        find_server_troubles(findings, coordinator, pipelines.server_users())
        pipelines.async_find_deleted(findings, speakers)
        for kind, lack in self._lacks.items():
            pipelines.async_find_lacking(findings, kind, lack)
        if hass.state is CoreState.running:
            pipelines.async_find_broken(
                findings, coordinator.data, tools.satellites.speech_failures
            )
            own = list(tools.satellites.by_entity_id())
            async_find_speaker_troubles(hass, findings, speakers, own)
        else:  # other integrations are still to load
            findings.undecided |= {
                *OF_PIPELINES,
                TroubleKind.SPEAKER_GONE,
                TroubleKind.SPEAKER_OFFLINE,
            }
        for satellite in satellites:
            find_satellite_troubles(findings, satellite)

        if self._nothing_exposed is None:
            findings.undecided.add(TroubleKind.NOTHING_EXPOSED)
        elif self._nothing_exposed:
            findings.troubles.append(Trouble(TroubleKind.NOTHING_EXPOSED))
        misses = self._runtime.agent.journal.gauges.cache_misses
        if misses and misses >= MAX_CACHE_MISSES:
            url = {"url": str(URL(coordinator.server.url).origin())}
            findings.troubles.append(
                Trouble(TroubleKind.CACHE_MISSING, placeholders=url, grace=AT_ONCE)
            )
        elif misses != 0:
            findings.undecided.add(TroubleKind.CACHE_MISSING)
        return findings


@callback
def _is_switched(data: er.EventEntityRegistryUpdatedData) -> bool:
    return (
        "disabled_by" in data["changes"]
        if data["action"] == "update"
        else data["action"] == "remove"
    )


@callback
def _is_edited(data: ir.EventIssueRegistryUpdatedData) -> bool:
    """Such as by the owner's ignoring it."""
    return data["domain"] == DOMAIN and data["action"] == "update"
