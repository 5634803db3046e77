"""Raises a repair for a trouble that lasts, clears it when the trouble ends, and fixes one."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import partial
from pathlib import Path
from typing import Any

import probatio
from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.const import Platform, __version__
from homeassistant.core import CALLBACK_TYPE, CoreState, HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.event import async_call_later, async_track_time_interval
from homeassistant.helpers.start import async_at_started
from yarl import URL

from .backend_status import async_follow_backends
from .const import DOMAIN, REPAIRS_URL
from .ha_internals import Internal, async_failing
from .language.phrasebook import Mistake
from .runtime import NekoConfigEntry
from .server.errors import ServerFailure
from .social.social import LOADED
from .types.catalog import Kind

# Longer than a restart of the engine, of VOICEVOX, or of the integrations that own the devices.
GRACE = timedelta(minutes=3)
MAX_CACHE_MISSES = 5
MAX_LINES_NAMED = 20
# A private part can be checked only once the home has something that uses it, such as a script.
INTERNALS_INTERVAL = timedelta(minutes=15)
# A home with no devices has a shopping list and a forecast all the same.
_NOT_DEVICES = (Kind.TODO, Kind.WEATHER)


class Issue(StrEnum):
    """Each is also a repair's id, and its key in the translations."""

    ENGINE_UNREACHABLE = auto()
    CERTIFICATE_CHANGED = auto()
    FALLBACK_VOICE = auto()
    NOTHING_EXPOSED = auto()
    CACHE_MISSING = auto()
    NO_LOCAL_STT = auto()
    NO_LOCAL_TTS = auto()


class IssueMonitor:
    """A repair outlasts a reload, and goes only on evidence that its trouble has."""

    def __init__(self, hass: HomeAssistant, entry: NekoConfigEntry) -> None:
        self._hass = hass
        self._entry = entry
        self._runtime = entry.runtime_data
        self._timers: dict[Issue, CALLBACK_TYPE] = {}  # kept once fired, until the trouble ends
        self._stopped = False

    @callback
    def async_start(self) -> None:
        """Watch until the entry is unloaded."""
        hass, check = self._hass, self._async_check_internals
        for stop in (
            *async_follow_backends(hass, self._runtime, self._async_look),
            async_at_started(hass, check),
            async_track_time_interval(hass, check, INTERNALS_INTERVAL, cancel_on_shutdown=True),
            self._async_stop,
        ):
            self._entry.async_on_unload(stop)
        self._async_look()

    @callback
    def _async_stop(self) -> None:
        self._stopped = True
        for cancel in self._timers.values():
            cancel()
        if self._entry.disabled_by:
            async_delete_repairs(self._hass)

    @callback
    def _async_look(self) -> None:
        coordinator = self._runtime.coordinator
        status = coordinator.data if coordinator.last_update_success else None
        # Home Assistant has its own repair for a key that is refused.
        refused = (
            getattr(coordinator.last_exception, "translation_key", "") == ServerFailure.INVALID_AUTH
        )
        failure = None if status else getattr(coordinator.last_exception, "translation_key", "")
        changed = failure == ServerFailure.CERTIFICATE
        self.async_note(Issue.CERTIFICATE_CHANGED, changed, at_once=True)
        self.async_note(Issue.ENGINE_UNREACHABLE, not (status or refused or changed))
        fallback = bool(status.tts and status.tts.fallback) if status else None
        self.async_note(Issue.FALLBACK_VOICE, fallback)

        misses = self._runtime.agent.journal.gauges.cache_misses
        if misses == 0:
            self.async_note(Issue.CACHE_MISSING, False)
        elif misses and misses >= MAX_CACHE_MISSES:
            self._async_raise(Issue.CACHE_MISSING)

        if self._hass.state is CoreState.running:
            self._entry.async_create_background_task(
                self._hass, self._async_count(), "neko repairs"
            )

    @callback
    def _async_check_internals(self, _: object) -> None:
        failing = async_failing(self._hass)
        for internal in Internal:
            if internal in failing:
                async_raise_repair(self._hass, f"internal_{internal}", version=__version__)
            else:
                ir.async_delete_issue(self._hass, DOMAIN, f"internal_{internal}")

    async def _async_count(self) -> None:
        devices = (await self._runtime.tools.home.async_catalog()).devices
        self.async_note(Issue.NOTHING_EXPOSED, all(each.kind in _NOT_DEVICES for each in devices))

    @callback
    def async_note_speech(self, kind: Platform, lacking: bool | None, at_once: bool) -> None:
        """Take whether the pipeline lacks a local recogniser or voice."""
        issue = Issue.NO_LOCAL_STT if kind is Platform.STT else Issue.NO_LOCAL_TTS
        self.async_note(issue, lacking, at_once=at_once)

    @callback
    def async_note(self, issue: Issue, present: bool | None, *, at_once: bool = False) -> None:
        """Take what has been seen of a trouble. `None` is for when there is no telling."""
        if self._stopped:
            return
        if present and at_once:
            self._async_raise(issue)
        elif present and issue not in self._timers:
            self._timers[issue] = async_call_later(
                self._hass, GRACE, partial(self._async_raise, issue)
            )
        elif not present and (cancel := self._timers.pop(issue, None)):
            cancel()
        if present is False:
            ir.async_delete_issue(self._hass, DOMAIN, issue)

    @callback
    def _async_raise(self, issue: Issue, _now: datetime | None = None) -> None:
        url = str(URL(self._runtime.coordinator.server.url).origin())
        grave = issue in (Issue.ENGINE_UNREACHABLE, Issue.CERTIFICATE_CHANGED)
        async_raise_repair(self._hass, issue, grave=grave, url=url)


@callback
def async_raise_repair(
    hass: HomeAssistant, issue_id: str, *, grave: bool = False, **placeholders: str
) -> None:
    """Raise one whose id is its key in the translations."""
    ir.async_create_issue(
        hass,
        DOMAIN,
        issue_id,
        is_fixable=False,
        learn_more_url=REPAIRS_URL,
        severity=ir.IssueSeverity.ERROR if grave else ir.IssueSeverity.WARNING,
        translation_key=issue_id,
        translation_placeholders=placeholders,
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
    """Return the flow of the one issue that can be fixed from its dialogue."""
    return ResumeMoltbookFlow()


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
