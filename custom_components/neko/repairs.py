"""The repairs for private parts and phrase files, and the flows that fix a repair."""

from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

import probatio
from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import __version__
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.helpers.start import async_at_started

from .const import DOMAIN, REPAIRS_URL
from .ha_internals.checks import Internal, async_failing
from .health.troubles import TroubleKind
from .language.phrasebook import Mistake
from .runtime import NekoConfigEntry
from .social.social import LOADED

MAX_LINES_NAMED = 20
# A private part can be checked only once the home has something that uses it, such as a script.
INTERNALS_INTERVAL = timedelta(minutes=15)


@callback
def async_watch_internals(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Keep a repair for each private part of Home Assistant's that has changed."""

    @callback
    def check(_: object) -> None:
        failing = async_failing(hass)
        for internal in Internal:
            issue_id = f"internal_{internal}"
            if internal not in failing:
                ir.async_delete_issue(hass, DOMAIN, issue_id)
                continue
            ir.async_create_issue(
                hass,
                DOMAIN,
                issue_id,
                is_fixable=False,
                learn_more_url=REPAIRS_URL,
                severity=ir.IssueSeverity.WARNING,
                translation_key=issue_id,
                translation_placeholders={"version": __version__},
            )

    entry.async_on_unload(async_at_started(hass, check))
    entry.async_on_unload(
        async_track_time_interval(hass, check, INTERNALS_INTERVAL, cancel_on_shutdown=True)
    )


@callback
def async_report_phrase_mistakes(hass: HomeAssistant, files: Mapping[Path, list[Mistake]]) -> None:
    """Raise one for each of the owner's files that has a mistake, and clear those of the rest."""
    for path, mistakes in files.items():
        if not mistakes:
            ir.async_delete_issue(hass, DOMAIN, path.name)
            continue
        first = mistakes[0]
        ir.async_create_issue(
            hass,
            DOMAIN,
            path.name,
            is_fixable=False,
            learn_more_url=REPAIRS_URL,
            severity=ir.IssueSeverity.WARNING,
            translation_key=f"phrases_{first.flaw}",
            translation_placeholders={
                "file": f"{path.parent.name}/{path.name}",
                "line": str(first.line),
                # It stands between backticks, in Markdown.
                "word": " ".join(first.word.replace("`", "'").split()) or "-",
                "hint": first.hint or "-",
                "lines": ", ".join(str(each.line) for each in mistakes[:MAX_LINES_NAMED]),
            },
        )


@callback
def async_delete_repairs(hass: HomeAssistant) -> None:
    """Delete all of Neko's."""
    for domain, issue_id in list(ir.async_get(hass).issues):
        if domain == DOMAIN:
            ir.async_delete_issue(hass, DOMAIN, issue_id)


async def async_create_fix_flow(hass: HomeAssistant, issue_id: str, data: Any) -> RepairsFlow:
    """Return the flow of an issue that can be fixed from its dialogue."""
    return (
        RemakePipelineFlow() if issue_id == TroubleKind.PIPELINE_DELETED else ResumeMoltbookFlow()
    )


class RemakePipelineFlow(RepairsFlow):
    """Asks first, since the owner may have meant to delete it."""

    async def async_step_init(self, user_input: Any = None) -> RepairsFlowResult:
        """Offer both, as the dialogue of a repair that can be fixed has no button to ignore it."""
        return self.async_show_menu(step_id="init", menu_options=["remake", "ignore"])

    async def async_step_ignore(self, user_input: Any = None) -> RepairsFlowResult:
        """Leave it deleted."""
        if ir.async_get(self.hass).async_get_issue(DOMAIN, self.issue_id):
            ir.async_ignore_issue(self.hass, DOMAIN, self.issue_id, True)
        return self.async_abort(reason="ignored")

    async def async_step_remake(self, user_input: Any = None) -> RepairsFlowResult:
        """Have set-up make it as it did the first time."""
        entries: list[NekoConfigEntry] = self.hass.config_entries.async_loaded_entries(DOMAIN)
        for entry in entries:
            notes = entry.runtime_data.store.data
            notes.former_pipeline_id, notes.pipeline_id = notes.pipeline_id, None
            await self.hass.config_entries.async_reload(entry.entry_id)
        return self.async_create_entry(data={})


class ResumeMoltbookFlow(RepairsFlow):
    """Asks the owner before another challenge is risked."""

    async def async_step_init(self, user_input: Any = None) -> RepairsFlowResult:
        """Start."""
        return await self.async_step_confirm()

    async def async_step_confirm(self, user_input: Any = None) -> RepairsFlowResult:
        """Explain, and resume on a yes."""
        issue = ir.async_get(self.hass).async_get_issue(DOMAIN, self.issue_id)
        if issue is None or issue.data is None:  # the account was removed meanwhile
            return self.async_create_entry(data={})
        if user_input is None:
            return self.async_show_form(
                step_id="confirm",
                data_schema=probatio.Schema({}),
                description_placeholders=issue.translation_placeholders,
            )
        social = self.hass.data[LOADED].get(str(issue.data["entry_id"]))
        if social and not await social.async_resume_moltbook():
            return self.async_abort(reason="near_suspension")
        return self.async_create_entry(data={})
