"""A repair for each satellite that Neko cannot hear or speak through."""

from datetime import datetime
from functools import partial

from homeassistant.const import CONF_HOST, Platform
from homeassistant.core import CALLBACK_TYPE, Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_call_later

from .const import DOMAIN, REPAIRS_URL
from .repairs import GRACE
from .runtime import NekoConfigEntry
from .satellite import Satellite
from .satellite.pairing import OUTDATED

_PREFIX = "satellite_"


@callback
def async_watch_satellites(hass: HomeAssistant, entry: NekoConfigEntry) -> None:
    """Watch until the entry is unloaded. The repairs of satellites that were removed go now."""
    satellites = {f"{_PREFIX}{each.id}": each for each in entry.runtime_data.tools.satellites}
    for domain, issue_id in list(ir.async_get(hass).issues):
        if domain == DOMAIN and issue_id.startswith(_PREFIX) and issue_id not in satellites:
            ir.async_delete_issue(hass, DOMAIN, issue_id)
    for issue_id, satellite in satellites.items():
        watch = _Watch(hass, issue_id, satellite)
        look = async_dispatcher_connect(hass, satellite.signal_changed, watch.async_look)
        entry.async_on_unload(look)
        entry.async_on_unload(
            hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, watch.async_look, _is_switched)
        )
        entry.async_on_unload(watch.async_stop_waiting)
        watch.async_look()


@callback
def _is_switched(data: er.EventEntityRegistryUpdatedData) -> bool:
    return data["action"] == "update" and "disabled_by" in data["changes"]


class _Watch:
    def __init__(self, hass: HomeAssistant, issue_id: str, satellite: Satellite) -> None:
        self._hass = hass
        self._issue_id = issue_id
        self._satellite = satellite
        self._cancel: CALLBACK_TYPE | None = None

    @property
    def _disabled(self) -> bool:
        """Its entity is what connects it."""
        registry = er.async_get(self._hass)
        found = registry.async_get_entity_id(Platform.ASSIST_SATELLITE, DOMAIN, self._satellite.id)
        return found is not None and registry.entities[found].disabled

    @callback
    def async_look(self, _event: Event[er.EventEntityRegistryUpdatedData] | None = None) -> None:
        """A refusal will not mend itself, so only an outage gets time."""
        if self._satellite.connected or self._disabled:
            self.async_stop_waiting()
            ir.async_delete_issue(self._hass, DOMAIN, self._issue_id)
        elif refusal := self._satellite.link.refusal:
            self.async_stop_waiting()
            self._async_raise(
                "satellite_outdated" if refusal == OUTDATED else "satellite_not_paired"
            )
        elif not self._cancel:
            offline = partial(self._async_raise, "satellite_offline")
            self._cancel = async_call_later(self._hass, GRACE, offline)

    @callback
    def async_stop_waiting(self) -> None:
        if self._cancel:
            self._cancel()
        self._cancel = None

    @callback
    def _async_raise(self, key: str, _now: datetime | None = None) -> None:
        subentry = self._satellite.subentry
        ir.async_create_issue(
            self._hass,
            DOMAIN,
            self._issue_id,
            is_fixable=False,
            learn_more_url=REPAIRS_URL,
            severity=ir.IssueSeverity.ERROR,
            translation_key=key,
            translation_placeholders={"name": subentry.title, "host": subentry.data[CONF_HOST]},
        )
