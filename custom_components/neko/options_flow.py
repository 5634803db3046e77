"""Options flow."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from homeassistant.config_entries import ConfigEntryState, ConfigFlowResult, OptionsFlow

from . import options_form
from .const import MAX_NAME_LENGTH, MAX_PERSONA_LENGTH
from .error_log import log_fault
from .form_checks import KEPT, FormError, async_check_model, clean_pin, shown_on_form
from .model.backends import is_fit_agent
from .model.functions import as_function
from .model.prompt import reading_time_s
from .options import DEFAULTS, SECRETS, Options
from .server.coordinator import server_of
from .social import SocialError, async_check_bluesky, async_check_moltbook
from .tools.extras import Extra, async_api_extras, offered_apis, script_extras


class NekoOptionsFlow(OptionsFlow):
    """One form. Its sections are only for the eye: the options are stored flat.

    After an error it has only the fields at fault, since the whole is taller than a screen and
    the frontend does not scroll to an error. What was typed into the others is kept.
    """

    def __init__(self) -> None:
        self._entered: dict[str, Any] | None = None  # what was submitted with an error
        self._shown = tuple(DEFAULTS)

    @property
    def _so_far(self) -> Mapping[str, Any]:
        return self.config_entry.options if self._entered is None else self._entered

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        """Show it."""
        entry, errors, detail = self.config_entry, dict[str, str](), ""
        if user_input is not None:
            options = self._flatten(user_input)
            try:
                with shown_on_form("Checking the options"):
                    self._take_secrets(options)
                    typed = Options.from_dict(options)
                    _check_values(typed)
                    self._check_deep_brain(typed)
                    models = await self._async_check_models(typed)
                    logins = await self._async_check_logins(typed)
                return self.async_create_entry(data=options | models | logins)
            except FormError as err:
                [(field, error)], detail = err.errors.items(), err.detail
                known = field in DEFAULTS
                self._shown = options_form.checked_with(field) if known else tuple(DEFAULTS)
                # The frontend shows no error on a field inside a section.
                errors = {field if field in options_form.MAIN else "base": error}
        loaded = entry.state is ConfigEntryState.LOADED
        status = entry.runtime_data.coordinator.data if loaded else None
        listed = list(status.models) if status else []
        kinds = options_form.selectors(listed, await self._async_apis(), self._scripts())
        values = {key: KEPT if key in SECRETS else each for key, each in self._so_far.items()}
        return self.async_show_form(
            step_id="init",
            data_schema=options_form.schema(self._shown, kinds, values),
            errors=errors,
            description_placeholders={"detail": detail},
        )

    async def _async_apis(self) -> options_form.Labels:
        # One that is away for the moment stays chosen.
        labels = {each: each for each in Options.of(self.config_entry).extra_apis}
        with _logged("Listing the LLM APIs"):
            for api in offered_apis(self.hass):
                labels[api.id] = api.name
                with _logged(f"Listing the tools of {api.id}"):
                    labels[api.id] += _cost(await async_api_extras(self.hass, api.id))
        return labels

    def _scripts(self) -> options_form.Labels:
        labels = {each: each for each in Options.of(self.config_entry).extra_scripts}
        for state in self.hass.states.async_all("script"):
            labels[state.entity_id] = state.name
            with _logged(f"Reading {state.entity_id}"):
                labels[state.entity_id] += _cost(script_extras(self.hass, [state.entity_id]))
        return labels

    def _flatten(self, user_input: dict[str, Any]) -> dict[str, Any]:
        """A field that was not shown, or a section that was not submitted, stays as it was."""
        flat = {key: value for key, value in user_input.items() if key in options_form.MAIN}
        for name, fields in options_form.SECTIONS.items():
            given = user_input.get(name, self._so_far)
            flat |= {key: given[key] for key in fields if key in given}
        flat |= {key: each for key, each in self._so_far.items() if key not in self._shown}
        flat = {key: each.strip() if isinstance(each, str) else each for key, each in flat.items()}
        return {key: value for key, value in flat.items() if value not in ("", [])}

    def _take_secrets(self, options: dict[str, Any]) -> None:
        """Put back the secrets that were left alone, and take out those that cannot be used."""
        before = self._so_far
        kept = [key for key in SECRETS if options.get(key) == KEPT]
        for key in kept:
            del options[key]
        options |= {key: before[key] for key in kept if key in before}
        self._entered = options
        # A password goes only to the server that it was typed for.
        moved = "bluesky_password" in kept and (
            options.get("bluesky_server") != before.get("bluesky_server")
        )
        if moved:
            options.pop("bluesky_password", None)
        if typed := options.pop("unlock_pin", None):
            # After a slip, the form must not come back with the stored PIN cleared.
            options |= {key: before[key] for key in ("unlock_pin",) if key in before}
            options["unlock_pin"] = clean_pin(typed, "unlock_pin")
        if moved and options.get("bluesky_handle"):
            raise FormError("password_anew", "bluesky_password")

    def _check_deep_brain(self, options: Options) -> None:
        if agent := options.deep_agent:
            if options.deep_route:
                raise FormError("two_deep_brains", "deep_agent")
            if self.hass.states.get(agent) and not is_fit_agent(self.hass, agent):
                raise FormError("agent_controls_home", "deep_agent")

    async def _async_check_models(self, new: Options) -> dict[str, Any]:
        """Look up new names of models, and return them as the server spells them."""
        old, clean = Options.of(self.config_entry), dict[str, Any]()
        check = partial(async_check_model, server_of(self.hass, self.config_entry))
        if new.model and new.model != old.model:
            clean["model"] = await check(new.model, "model", only=True)
        if new.deep_route and new.deep_route != old.deep_route:
            clean["deep_route"] = await check(new.deep_route, "deep_route", only=False)
        return clean

    async def _async_check_logins(self, new: Options) -> dict[str, Any]:
        """Try new logins, and return them in their clean form."""
        old, clean = Options.of(self.config_entry), dict[str, Any]()
        handle, password, server = _bluesky_login(new)
        if handle and _bluesky_login(new) != _bluesky_login(old):
            try:
                login = await async_check_bluesky(self.hass, handle, password, server)
            except SocialError as err:
                raise FormError(err.reason, "bluesky_handle", "Bluesky") from err
            clean |= {
                "bluesky_handle": login.handle,
                "bluesky_password": login.password,
                "bluesky_server": login.server,
            }
        if (token := new.moltbook_key) and token != old.moltbook_key:
            try:
                clean["moltbook_key"] = await async_check_moltbook(self.hass, token)
            except SocialError as err:
                raise FormError(err.reason, "moltbook_key", "Moltbook") from err
        return clean


def _check_values(options: Options) -> None:
    if len(options.name) > MAX_NAME_LENGTH:
        raise FormError("name_too_long", "name")
    if len(options.persona or "") > MAX_PERSONA_LENGTH:
        raise FormError("persona_too_long", "persona")
    if not options.retention_days.is_integer():
        raise FormError("retention_days_not_whole", "retention_days")
    if not options.daily_posts.is_integer():
        raise FormError("daily_posts_not_whole", "daily_posts")
    if both := {*options.safe_entities} & {*options.guarded_entities}:
        raise FormError("safe_and_guarded", "safe_entities", ", ".join(sorted(both)))


def _bluesky_login(options: Options) -> tuple[str, str, str]:
    return (
        options.bluesky_handle or "",
        options.bluesky_password or "",
        options.bluesky_server or "",
    )


def _cost(extras: list[Extra]) -> str:
    """Return the time that a Pi takes to read these tools, as the end of a label."""
    seconds = reading_time_s([as_function(each).declaration for each in extras])
    return f" (≈ {max(1, round(seconds))} s)"


@contextmanager
def _logged(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as err:  # noqa: BLE001  # one feature must not take the form with it
        log_fault(f"{what} failed", err)
