"""Config flow: the model server."""

from collections.abc import Mapping
from typing import Any

import probatio
from homeassistant.config_entries import (
    ConfigEntry,
    ConfigFlowResult,
    ConfigSubentryFlow,
    OptionsFlow,
)
from homeassistant.const import CONF_API_KEY, CONF_HOST, CONF_MODEL, CONF_PORT, CONF_URL
from homeassistant.core import callback
from homeassistant.helpers import selector
from homeassistant.helpers.service_info.hassio import HassioServiceInfo

from .const import DOMAIN, ENTRY_TITLE, SUBENTRY_SATELLITE
from .form_checks import KEPT, FormError, async_check_server, is_same_server, shown_on_form
from .options import Options
from .options_flow import NekoOptionsFlow
from .satellite_flow import SatelliteDiscovery, SatelliteFlow
from .server.errors import ServerFailure

_KEY_FIELD = {
    probatio.Optional(CONF_API_KEY): selector.TextSelector(
        selector.TextSelectorConfig(type=selector.TextSelectorType.PASSWORD)
    )
}
SERVER_SCHEMA = probatio.Schema({probatio.Required(CONF_URL): str, **_KEY_FIELD})
EXAMPLE_URL = "`https://192.168.1.20:4143/#sha256=…`"


class NekoConfigFlow(SatelliteDiscovery, domain=DOMAIN):
    """Sets up the home's one cat. A discovered satellite is added to it."""

    VERSION = 1
    MINOR_VERSION = 3
    _addon: dict[str, str]

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: ConfigEntry) -> OptionsFlow:
        """Return the options flow."""
        return NekoOptionsFlow()

    @classmethod
    @callback
    def async_get_supported_subentry_types(
        cls, config_entry: ConfigEntry
    ) -> dict[str, type[ConfigSubentryFlow]]:
        """Return the flow that adds a satellite by its address."""
        return {SUBENTRY_SATELLITE: SatelliteFlow}

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask for the server."""
        return await self._async_create("user", SERVER_SCHEMA, user_input)

    async def async_step_hassio(self, discovery_info: HassioServiceInfo) -> ConfigFlowResult:
        """Offer the add-on's engine, or take its new key if that is the cat's server."""
        config = discovery_info.config
        self._addon = {
            CONF_URL: f"http://{config[CONF_HOST]}:{config[CONF_PORT]}",
            CONF_API_KEY: config[CONF_API_KEY],
        }
        if entry := self._cat_entry():
            if entry.data[CONF_URL] == self._addon[CONF_URL]:
                self.hass.config_entries.async_update_entry(entry, data=entry.data | self._addon)
            return self.async_abort(reason="already_configured")
        # An earlier offer may hold an earlier key.
        for offer in self._async_in_progress(match_context={"unique_id": discovery_info.uuid}):
            self.hass.config_entries.flow.async_abort(offer["flow_id"])
        await self.async_set_unique_id(discovery_info.uuid)
        self._abort_if_unique_id_configured()
        self.context["title_placeholders"] = {"name": discovery_info.name}
        return await self.async_step_hassio_confirm()

    async def async_step_hassio_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask whether to use it."""
        server = None if user_input is None else self._addon
        return await self._async_create("hassio_confirm", probatio.Schema({}), server)

    async def _async_create(
        self, step: str, schema: probatio.Schema, user_input: dict[str, Any] | None
    ) -> ConfigFlowResult:
        if self._cat_entry():
            return self.async_abort(reason="already_configured")
        if user_input is None:
            return self._form(step, schema, {})
        try:
            with shown_on_form("Checking the server"):
                data = await async_check_server(self.hass, user_input)
        except FormError as err:
            return self._form(step, schema, user_input, err)
        if self._cat_entry():  # from another form, while the server was being checked
            return self.async_abort(reason="already_configured")
        # A satellite's id is not the cat's. With the add-on's, uninstalling that would remove the
        # cat too, with its options and its satellites.
        await self.async_set_unique_id(None)
        return self.async_create_entry(
            title=ENTRY_TITLE,
            data=data,
            subentries=[self._discovered] if self._discovered else None,
        )

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Move to another server."""
        entry = self._get_reconfigure_entry()
        if user_input is None:
            key = {CONF_API_KEY: KEPT} if entry.data.get(CONF_API_KEY) else {}
            return self._form("reconfigure", SERVER_SCHEMA, entry.data | key)
        return await self._async_update(entry, "reconfigure", SERVER_SCHEMA, user_input)

    async def async_step_reauth(self, _entry_data: Mapping[str, Any]) -> ConfigFlowResult:
        """Start again with a key that was refused."""
        return await self.async_step_reauth_confirm()

    async def async_step_reauth_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask for the key."""
        entry, schema = self._get_reauth_entry(), probatio.Schema(_KEY_FIELD)
        if user_input is None:
            return self._form("reauth_confirm", schema, {})
        user_input = {CONF_URL: entry.data[CONF_URL], **user_input}
        return await self._async_update(entry, "reauth_confirm", schema, user_input)

    async def _async_update(
        self, entry: ConfigEntry, step: str, schema: probatio.Schema, user_input: dict[str, Any]
    ) -> ConfigFlowResult:
        given = dict(user_input)
        same = is_same_server(given[CONF_URL], entry.data[CONF_URL])
        if kept := given.get(CONF_API_KEY) == KEPT:
            # A key goes only to the server that it was typed for.
            given[CONF_API_KEY] = entry.data.get(CONF_API_KEY) if same else None
        try:
            with shown_on_form("Checking the server"):
                model = Options.of(entry).model if same else None
                data = await async_check_server(self.hass, given, model)
        except FormError as err:
            if kept and ServerFailure.INVALID_AUTH in err.errors.values():
                user_input = {CONF_URL: user_input[CONF_URL]}
            return self._form(step, schema, user_input, err)
        options = dict(entry.options)
        if not is_same_server(data[CONF_URL], entry.data[CONF_URL]):
            options.pop(CONF_MODEL, None)  # the old server's name for it
        if data == entry.data:  # no listener reloads it, but the server may have gained speech
            self.hass.config_entries.async_schedule_reload(entry.entry_id)
        return self.async_update_and_abort(entry, data=data, options=options)

    def _form(
        self,
        step: str,
        schema: probatio.Schema,
        values: Mapping[str, Any],
        err: FormError | None = None,
    ) -> ConfigFlowResult:
        return self.async_show_form(
            step_id=step,
            data_schema=self.add_suggested_values_to_schema(schema, values),
            errors=err.errors if err else None,
            description_placeholders={"example": EXAMPLE_URL, "detail": err.detail if err else ""},
        )
