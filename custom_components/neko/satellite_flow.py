"""Adds a satellite, by discovery or by its address."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, count
from types import MappingProxyType
from typing import Any, cast

import probatio
from homeassistant.config_entries import (
    SOURCE_RECONFIGURE,
    ConfigEntry,
    ConfigFlow,
    ConfigFlowResult,
    ConfigSubentry,
    ConfigSubentryData,
    ConfigSubentryFlow,
    SubentryFlowResult,
)
from homeassistant.const import ATTR_AREA_ID, CONF_CODE, CONF_HOST, CONF_PORT
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import selector
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo

from .addresses import as_one_word, clean_host
from .const import SUBENTRY_SATELLITE
from .form_checks import FormError, shown_on_form
from .satellite.pairing import (
    CONF_SECRET,
    OUTDATED,
    SatelliteIdentity,
    async_identify,
    async_is_trusted,
    async_pair,
    async_show_code,
)
from .satellite.wire import LinkError, PairingError, ProtocolError, SatelliteAddress

DEFAULT_PORT = 10700
SATELLITE_SCHEMA = probatio.Schema(
    {
        probatio.Required(CONF_HOST): str,
        probatio.Required(CONF_PORT, default=DEFAULT_PORT): cv.port,
    }
)
CODE_FIELD = {probatio.Required(CONF_CODE): str}
ROOM_FIELD = {probatio.Optional(ATTR_AREA_ID): selector.AreaSelector()}
_REFUSALS = ("wrong-code", "no-code", "too-many-guesses", "in-use", "cannot-store", OUTDATED)


@dataclass
class _Candidate:
    """A satellite that has answered, and the secret that is held for it."""

    address: SatelliteAddress
    identity: SatelliteIdentity
    secret: str | None = None
    area_id: str | None = None

    @property
    def data(self) -> dict[str, Any]:
        """Return the subentry's data."""
        secret = {CONF_SECRET: self.secret} if self.secret else {}
        room = {ATTR_AREA_ID: self.area_id} if self.area_id else {}
        return {CONF_HOST: self.address.host, CONF_PORT: self.address.port, **secret, **room}

    def title(self, entry: ConfigEntry | None) -> str:
        """Return a name that is neither the cat's nor another satellite's."""
        name = "Neko Satellite" if self.identity.name == "Neko" else self.identity.name
        taken = {each.title for each in entry.subentries.values()} if entry else set()
        numbered = (f"{name} {number}" for number in count(2))
        return next(each for each in chain([name], numbered) if each not in taken)

    async def async_is_trusted(self) -> bool:
        """Return whether it needs no code."""
        with _form_errors():
            return await async_is_trusted(self.address, self.identity.id, self.secret)

    async def async_pair(
        self, hass: HomeAssistant, user_input: dict[str, Any] | None
    ) -> dict[str, str] | None:
        """Show the code, or with input redeem it. Return the form's errors, or None once paired."""
        try:
            with _form_errors():
                # Each time, as the last one may have run out while the form was open.
                await async_show_code(self.address)
                if user_input is None:
                    return {}
                self.area_id = user_input.get(ATTR_AREA_ID)
                code = as_one_word(user_input[CONF_CODE]).replace("-", "")
                if not re.fullmatch(r"[0-9]{6}", code):
                    return {CONF_CODE: "invalid_code"}
                self.secret = await async_pair(hass, self.address, self.identity, code)
        except FormError as err:
            return err.errors
        return None


class SatelliteDiscovery(ConfigFlow):
    """The config flow's steps for a satellite that announces itself."""

    _candidate: _Candidate
    _discovered: ConfigSubentryData | None = None

    async def async_step_zeroconf(self, discovery_info: ZeroconfServiceInfo) -> ConfigFlowResult:
        """Offer a new satellite, or follow a known one to its new address."""
        port = discovery_info.port or DEFAULT_PORT
        try:
            found = await _async_find({CONF_HOST: discovery_info.host, CONF_PORT: port})
            await self.async_set_unique_id(found.identity.id)
            self._abort_if_unique_id_configured()
            if (entry := self._cat_entry()) and (known := _satellite(entry, found.identity.id)):
                # Anything can advertise its id, so it must also know the secret.
                found.secret = known.data.get(CONF_SECRET)
                if await found.async_is_trusted():
                    self.hass.config_entries.async_update_subentry(entry, known, data=found.data)
                return self.async_abort(reason="already_configured")
        except FormError:
            return self.async_abort(reason="cannot_connect")
        self._candidate = found
        self.context["title_placeholders"] = {"name": found.title(entry)}
        return await self.async_step_zeroconf_confirm()

    async def async_step_zeroconf_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """Ask whether to add it."""
        found = self._candidate
        if user_input is None:
            return self.async_show_form(
                step_id="zeroconf_confirm" if found.identity.pairs else "unprotected",
                data_schema=None if found.identity.pairs else probatio.Schema(ROOM_FIELD),
                description_placeholders={"host": found.address.host},
            )
        found.area_id = user_input.get(ATTR_AREA_ID)
        return await self.async_step_pair()

    async_step_unprotected = async_step_zeroconf_confirm

    async def async_step_pair(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Ask for its code and add it, asking for the server too if there is no cat yet."""
        found, entry = self._candidate, self._cat_entry()
        if entry and _satellite(entry, found.identity.id):
            return self.async_abort(reason="already_configured")
        if (
            found.identity.pairs
            and (errors := await found.async_pair(self.hass, user_input)) is not None
        ):
            schema = probatio.Schema(CODE_FIELD | ROOM_FIELD)
            schema = self.add_suggested_values_to_schema(schema, {ATTR_AREA_ID: found.area_id})
            return self.async_show_form(step_id="pair", data_schema=schema, errors=errors)
        naming: dict[str, Any] = {
            "subentry_type": SUBENTRY_SATELLITE,
            "title": found.title(entry),
            "unique_id": found.identity.id,
        }
        if not entry:
            self._discovered = cast(ConfigSubentryData, {"data": found.data, **naming})
            return await self.async_step_user()
        subentry = ConfigSubentry(data=MappingProxyType(found.data), **naming)
        self.hass.config_entries.async_add_subentry(entry, subentry)
        return self.async_abort(reason="satellite_added")

    def _cat_entry(self) -> ConfigEntry | None:
        return next(iter(self._async_current_entries(include_ignore=False)), None)


class SatelliteFlow(ConfigSubentryFlow):
    """Adds a satellite by host and port, changes them, or pairs it again."""

    _candidate: _Candidate

    @property
    def _moving(self) -> ConfigSubentry | None:
        return self._get_reconfigure_subentry() if self.source == SOURCE_RECONFIGURE else None

    def _schema(self, fields: dict[Any, Any]) -> probatio.Schema:
        """Ask a new one's room too. After that, its device's page changes it."""
        schema = probatio.Schema(fields if self._moving else fields | ROOM_FIELD)
        return self.add_suggested_values_to_schema(schema, {ATTR_AREA_ID: self._candidate.area_id})

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        """Ask for the address."""
        moving, errors = self._moving, None
        if user_input is not None:
            try:
                found = self._candidate = await _async_find(user_input)
                if _satellite(self._get_entry(), found.identity.id) is not moving:
                    reason = "another_satellite" if moving else "already_configured"
                    return self.async_abort(reason=reason)
                found.secret = moving.data.get(CONF_SECRET) if moving else None
                if moving and await found.async_is_trusted():
                    return self._async_save()
                if found.identity.pairs:
                    return await self.async_step_pair()
                # Anything on the network can say that it needs no code.
                if found.secret:
                    return self.async_abort(reason="no_longer_private")
                return await self.async_step_unprotected()
            except FormError as err:
                errors = err.errors
        return self.async_show_form(
            step_id="user",
            data_schema=self.add_suggested_values_to_schema(
                SATELLITE_SCHEMA, user_input or (moving.data if moving else {})
            ),
            errors=errors,
        )

    async_step_reconfigure = async_step_user

    async def async_step_unprotected(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Ask whether it is meant to have no pairing."""
        if user_input is None:
            host = self._candidate.address.host
            return self.async_show_form(
                step_id="unprotected",
                data_schema=self._schema({}),
                description_placeholders={"host": host},
            )
        self._candidate.area_id = user_input.get(ATTR_AREA_ID)
        return self._async_save()

    async def async_step_pair(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        """Ask for the code that the satellite shows."""
        if (errors := await self._candidate.async_pair(self.hass, user_input)) is not None:
            schema = self._schema(CODE_FIELD)
            return self.async_show_form(step_id="pair", data_schema=schema, errors=errors)
        return self._async_save()

    @callback
    def _async_save(self) -> SubentryFlowResult:
        found = self._candidate
        if moving := self._moving:
            return self.async_update_and_abort(self._get_entry(), moving, data=found.data)
        return self.async_create_entry(
            title=found.title(self._get_entry()), data=found.data, unique_id=found.identity.id
        )


@contextmanager
def _form_errors() -> Iterator[None]:
    with shown_on_form("Talking to the satellite"):
        try:
            yield
        except PairingError as err:
            known = err.code in _REFUSALS
            raise FormError(err.code.replace("-", "_") if known else "not_satellite") from err
        except ProtocolError as err:
            raise FormError("not_satellite") from err
        except LinkError as err:
            raise FormError("cannot_connect") from err


async def _async_find(user_input: dict[str, Any]) -> _Candidate:
    """Return who answers there. The host may be a pasted `tcp://…`."""
    try:
        address = SatelliteAddress(*clean_host(user_input[CONF_HOST], int(user_input[CONF_PORT])))
    except ValueError as err:
        raise FormError("invalid_host", CONF_HOST) from err
    with _form_errors():
        return _Candidate(address, await async_identify(address))


def _satellite(entry: ConfigEntry, unique_id: str | None) -> ConfigSubentry | None:
    return next((each for each in entry.subentries.values() if each.unique_id == unique_id), None)
