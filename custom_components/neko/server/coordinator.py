"""Watches the model server."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from homeassistant.config_entries import SOURCE_REAUTH, ConfigEntry
from homeassistant.const import CONF_API_KEY, CONF_URL
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator, UpdateFailed

from ..const import DOMAIN, LOGGER
from ..network import stays_home
from ..options import Options
from .client import STATUS_TIMEOUT_S, ModelServer
from .errors import ServerError, ServerFailure
from .model_names import async_refuses, listed_name
from .status import ServerPart, ServerStatus, async_fetch_status, async_probe_speech
from .trials import PartName, Trials

STEADY_INTERVAL = timedelta(seconds=30)
WAITING_INTERVAL = timedelta(seconds=5)


def server_of(hass: HomeAssistant, entry: ConfigEntry) -> ModelServer:
    """Return a client of the entry's server."""
    return ModelServer(
        async_get_clientsession(hass), entry.data[CONF_URL], entry.data.get(CONF_API_KEY)
    )


class ServerCoordinator(DataUpdateCoordinator[ServerStatus | None]):
    """Polls the server's health. The data is `None` until it first answers."""

    config_entry: ConfigEntry

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        super().__init__(
            hass,
            LOGGER,
            config_entry=entry,
            name="Neko's model server",
            update_interval=WAITING_INTERVAL,
            always_update=False,
        )
        self.server = server_of(hass, entry)
        self._asked_for_key = False
        self._trials = Trials(self.server)
        self._bare_speech: tuple[ServerPart | None, ServerPart | None] | None = None
        self._answers_beside: tuple[str, ...] | None = None  # a listing that lacks the model

    @property
    def model(self) -> str:
        """Return the model to ask for."""
        chosen = Options.of(self.config_entry).model
        return chosen or (self.data.default_model if self.data else "default")

    def offers(self, model: str) -> bool:
        """Return whether the server can answer with this model now, as far as is known."""
        if not (self.last_update_success and self.data):
            return False
        if model == self.data.refused_model or (model == self.model and self.data.chat.failure):
            return False
        if model in self.data.routes:
            return self.data.routes[model].ready
        return self.data.chat.ready and (model == self.model or model in self.data.models)

    async def async_is_local(self) -> bool:
        """Return whether the model is known to run on the home's own network."""
        if self.data is None or not self.data.routes.get(self.model, self.data.chat).local:
            return False
        return await stays_home(self.server.url, self.model)

    @callback
    def async_report(self, err: ServerError, part: PartName | None = None) -> None:
        """Look at the server again after a request to it failed."""
        if part:
            self._trials.note_failure(part, err.reason)
        LOGGER.debug("The server said: %s", err.detail)
        self.config_entry.async_create_background_task(
            self.hass, self._async_look_again(err.reason), "neko health"
        )

    @callback
    def async_report_success(self, part: PartName) -> None:
        """Take a request that was answered as proof that its part works."""
        if self._trials.note_success(part):
            self.config_entry.async_create_background_task(
                self.hass, self.async_refresh(), "neko health"
            )

    async def _async_look_again(self, reason: ServerFailure) -> None:
        await self.async_refresh()
        if self.last_update_success:  # the poll logs an outage itself, once
            LOGGER.warning("A request to the model server failed: %s", reason)

    async def _async_refused(self, listed: tuple[str, ...]) -> str | None:
        """Return the chosen model if the server neither lists it nor answers to its name."""
        chosen = Options.of(self.config_entry).model
        if not chosen or listed == self._answers_beside or listed_name(chosen, listed):
            return None
        with suppress(ServerError):  # a slow or busy server is not one that lacks it
            if await async_refuses(self.server, chosen, STATUS_TIMEOUT_S):
                return chosen
        self._answers_beside = listed  # asking at every poll would empty its prompt cache
        return None

    async def _async_update_data(self) -> ServerStatus:
        self.update_interval = WAITING_INTERVAL
        try:
            status = await async_fetch_status(self.server)
            if not status.is_engine:
                self._bare_speech = self._bare_speech or await async_probe_speech(self.server)
                status = replace(status, stt=self._bare_speech[0], tts=self._bare_speech[1])
                status = replace(status, refused_model=await self._async_refused(status.models))
        except ServerError as err:
            self._trials.note_outage()
            if err.reason is ServerFailure.INVALID_AUTH:
                self._asked_for_key = True
                # Not `ConfigEntryAuthFailed`, which would end the polling: the key may come back.
                self.config_entry.async_start_reauth(self.hass)
            raise UpdateFailed(translation_domain=DOMAIN, translation_key=err.reason) from err
        if not any(part and part.expected for part in (status.chat, status.stt, status.tts)):
            self.update_interval = STEADY_INTERVAL
        self._async_stop_asking_for_key()
        model = Options.of(self.config_entry).model or status.default_model
        return await self._trials.async_judge(status, model)

    @callback
    def _async_stop_asking_for_key(self) -> None:
        """The old key works again. Home Assistant's repair goes with its flow."""
        if self._asked_for_key:
            for flow in list(self.config_entry.async_get_active_flows(self.hass, {SOURCE_REAUTH})):
                self.hass.config_entries.flow.async_abort(flow["flow_id"])
        self._asked_for_key = False
