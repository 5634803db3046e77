"""Options flow."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import probatio
from homeassistant.config_entries import ConfigEntryState, ConfigFlowResult, OptionsFlow
from homeassistant.const import CONF_NAME
from homeassistant.data_entry_flow import section

from . import options_form
from .agent.extras import async_api_tools, offered_apis, script_tools
from .const import (
    CONF_BLUESKY_HANDLE,
    CONF_BLUESKY_PASSWORD,
    CONF_BLUESKY_SERVER,
    CONF_DAILY_POSTS,
    CONF_DEEP_AGENT,
    CONF_DEEP_ROUTE,
    CONF_EXTRA_APIS,
    CONF_EXTRA_SCRIPTS,
    CONF_GUARDED_ENTITIES,
    CONF_MOLTBOOK_KEY,
    CONF_PERSONA,
    CONF_RETENTION_DAYS,
    CONF_SAFE_ENTITIES,
    CONF_UNLOCK_PIN,
    MAX_NAME_LENGTH,
    MAX_PERSONA_LENGTH,
)
from .faults import log_fault
from .model.backends import is_fit_agent
from .model.prompt import reading_time_s
from .social import SocialError, async_check_bluesky, async_check_moltbook
from .tools import Tool
from .validation import KEPT, FormError, clean_pin, shown_on_form

_LENGTHS = {CONF_NAME: MAX_NAME_LENGTH, CONF_PERSONA: MAX_PERSONA_LENGTH}
_BLUESKY = (CONF_BLUESKY_HANDLE, CONF_BLUESKY_PASSWORD, CONF_BLUESKY_SERVER)


class NekoOptionsFlow(OptionsFlow):
    """One form. Its sections are only for the eye: the options are stored flat."""

    def __init__(self) -> None:
        self._entered: dict[str, Any] = {}  # what was submitted with an error

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Show it."""
        entry, errors, detail = self.config_entry, dict[str, str](), ""
        loaded = entry.state is ConfigEntryState.LOADED
        status = entry.runtime_data.coordinator.data if loaded else None
        models = list(status.models) if status else []
        sections = options_form.sections(models, await self._async_apis(), self._scripts())
        options = dict(entry.options)
        if user_input is not None:
            options = self._flatten(user_input, sections)
            try:
                with shown_on_form("Checking the options"):
                    self._take_secrets(options)
                    _check_values(options)
                    self._check_deep_brain(options)
                    logins = await self._async_check_logins(options)
                return self.async_create_entry(data=options | logins)
            except FormError as err:
                errors, detail = err.errors, err.detail
        values = options_form.DEFAULTS | options
        values |= {key: KEPT for key in options_form.SECRETS if key in options}
        fields = options_form.schema(options_form.main_fields(models), values)
        shown = errors
        for name, each in sections.items():
            at_fault = [error for key, error in errors.items() if key in each]
            inner = probatio.Schema(options_form.schema(each, values))
            fields[probatio.Optional(name)] = section(inner, {"collapsed": not at_fault})
            if at_fault:  # the frontend shows no error on a field inside a section
                shown = {"base": at_fault[0]}
        return self.async_show_form(
            step_id="init",
            data_schema=probatio.Schema(fields),
            errors=shown,
            description_placeholders={"detail": detail},
        )

    async def _async_apis(self) -> options_form.Labels:
        # One that is away for the moment stays chosen.
        labels = {each: each for each in self.config_entry.options.get(CONF_EXTRA_APIS, ())}
        with _logged("Listing the LLM APIs"):
            for api in offered_apis(self.hass):
                labels[api.id] = api.name
                with _logged(f"Listing the tools of {api.id}"):
                    labels[api.id] += _cost(await async_api_tools(self.hass, api.id))
        return labels

    def _scripts(self) -> options_form.Labels:
        labels = {each: each for each in self.config_entry.options.get(CONF_EXTRA_SCRIPTS, ())}
        for state in self.hass.states.async_all("script"):
            labels[state.entity_id] = state.name
            with _logged(f"Reading {state.entity_id}"):
                labels[state.entity_id] += _cost(script_tools(self.hass, [state.entity_id]))
        return labels

    def _flatten(
        self, user_input: dict[str, Any], sections: dict[str, options_form.Fields]
    ) -> dict[str, Any]:
        """A section that was not submitted stays as it was."""
        flat = {key: value for key, value in user_input.items() if key not in sections}
        for name, fields in sections.items():
            given = user_input.get(name, self.config_entry.options)
            flat |= {key: given[key] for key in fields if key in given}
        flat = {key: each.strip() if isinstance(each, str) else each for key, each in flat.items()}
        return {key: value for key, value in flat.items() if value not in ("", [])}

    def _take_secrets(self, options: dict[str, Any]) -> None:
        """Put back the secrets that were left alone, and take out those that cannot be used."""
        before = self._entered or self.config_entry.options
        kept = [key for key in options_form.SECRETS if options.get(key) == KEPT]
        for key in kept:
            del options[key]
        options |= {key: before[key] for key in kept if key in before}
        self._entered = options
        # A password goes only to the server that it was typed for.
        moved = CONF_BLUESKY_PASSWORD in kept and (
            options.get(CONF_BLUESKY_SERVER) != before.get(CONF_BLUESKY_SERVER)
        )
        if moved:
            options.pop(CONF_BLUESKY_PASSWORD, None)
        if typed := options.pop(CONF_UNLOCK_PIN, None):
            # After a slip, the form must not come back with the stored PIN cleared.
            options |= {key: before[key] for key in (CONF_UNLOCK_PIN,) if key in before}
            options[CONF_UNLOCK_PIN] = clean_pin(typed, CONF_UNLOCK_PIN)
        if moved and options.get(CONF_BLUESKY_HANDLE):
            raise FormError("password_anew", CONF_BLUESKY_PASSWORD)

    def _check_deep_brain(self, options: dict[str, Any]) -> None:
        if agent := options.get(CONF_DEEP_AGENT):
            if options.get(CONF_DEEP_ROUTE):
                raise FormError("two_deep_brains", CONF_DEEP_AGENT)
            if self.hass.states.get(agent) and not is_fit_agent(self.hass, agent):
                raise FormError("agent_controls_home", CONF_DEEP_AGENT)

    async def _async_check_logins(self, options: dict[str, Any]) -> dict[str, Any]:
        """Try new logins, and return them in their clean form."""
        old, clean = self.config_entry.options, dict[str, Any]()
        handle, password, server = (options.get(key, "") for key in _BLUESKY)
        if handle and any(options.get(key) != old.get(key) for key in _BLUESKY):
            try:
                login = await async_check_bluesky(self.hass, handle, password, server)
            except SocialError as err:
                raise FormError(err.reason, CONF_BLUESKY_HANDLE, "Bluesky") from err
            clean |= dict(zip(_BLUESKY, (login.handle, login.password, login.server), strict=True))
        if (token := options.get(CONF_MOLTBOOK_KEY)) and token != old.get(CONF_MOLTBOOK_KEY):
            try:
                clean[CONF_MOLTBOOK_KEY] = await async_check_moltbook(self.hass, token)
            except SocialError as err:
                raise FormError(err.reason, CONF_MOLTBOOK_KEY, "Moltbook") from err
        return clean


def _check_values(options: dict[str, Any]) -> None:
    for key, limit in _LENGTHS.items():
        if len(options.get(key, "")) > limit:
            raise FormError(f"{key}_too_long", key)
    for key in (CONF_RETENTION_DAYS, CONF_DAILY_POSTS):
        if not float(options.get(key, 0)).is_integer():
            raise FormError(f"{key}_not_whole", key)
    if both := {*options.get(CONF_SAFE_ENTITIES, ())} & {*options.get(CONF_GUARDED_ENTITIES, ())}:
        raise FormError("safe_and_guarded", CONF_SAFE_ENTITIES, ", ".join(sorted(both)))


def _cost(tools: list[Tool]) -> str:
    """Return the time that a Pi takes to read these tools, as the end of a label."""
    seconds = reading_time_s([tool.declaration() for tool in tools])
    return f" (≈ {max(1, round(seconds))} s)"


@contextmanager
def _logged(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as err:  # noqa: BLE001  # one feature must not take the form with it
        log_fault(f"{what} failed", err)
