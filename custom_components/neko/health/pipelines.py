"""The troubles of the pipelines through which the cat is spoken to."""

from dataclasses import dataclass, field

from homeassistant.components import assist_satellite, conversation, media_player, stt, tts
from homeassistant.components.assist_pipeline import Pipeline, async_get_pipelines
from homeassistant.const import STATE_UNAVAILABLE, Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..satellite import Satellite
from ..satellite.pipelines import chosen_pipeline, has_the_cat, pipelines_with_neko
from ..satellite.speech_failures import SpeechFailures
from ..server.status import ServerStatus
from ..states import is_disabled, is_usable
from ..store import Stored
from .server import Users
from .troubles import AT_ONCE, GRACE, Findings, Loss, Trouble, TroubleKind

OF_PIPELINES = {TroubleKind.PIPELINE_STT, TroubleKind.PIPELINE_AGENT, TroubleKind.PIPELINE_TTS}
_STAGES = {
    Platform.STT: (TroubleKind.PIPELINE_STT, Loss.HEARING),
    Platform.CONVERSATION: (TroubleKind.PIPELINE_AGENT, Loss.ANSWERING),
    Platform.TTS: (TroubleKind.PIPELINE_TTS, Loss.SPEAKING),
}
_NO_LOCAL = {Platform.STT: TroubleKind.NO_LOCAL_STT, Platform.TTS: TroubleKind.NO_LOCAL_TTS}


@dataclass(frozen=True, slots=True)
class Lack:
    """Whether Neko found no local recogniser or voice to pick, as `SpeechKeeper` last told."""

    lacking: bool | None
    sure_to_last: bool


@dataclass(slots=True)
class _Use:
    pipeline: Pipeline
    satellites: list[str] = field(default_factory=list)  # Neko's own, by id
    is_spoken_to: bool = False


class PipelineSurvey:
    """One look at Neko's own pipeline, and those that satellites use to reach the cat."""

    def __init__(self, hass: HomeAssistant, notes: Stored, satellites: list[Satellite]) -> None:
        self._hass = hass
        self._notes = notes
        self._stranded: list[str] = []
        self._uses: dict[str, _Use] = {}
        if own := chosen_pipeline(hass, None, notes.pipeline_id):
            self._uses[own.id] = _Use(own)
        for satellite in satellites:
            if pipeline := chosen_pipeline(hass, satellite.pipeline_choice, notes.pipeline_id):
                self._spoken_to(pipeline).satellites.append(satellite.id)
            else:
                self._stranded.append(satellite.id)
        registry = er.async_get(hass)
        for entity_id in hass.states.async_entity_ids(assist_satellite.DOMAIN):
            entry = registry.async_get(entity_id)
            # The select of one that is offline does not say which pipeline it has.
            if entry and entry.platform != DOMAIN and is_usable(hass, entity_id):
                for pipeline in pipelines_with_neko(hass, entry.device_id):
                    self._spoken_to(pipeline)

    def _spoken_to(self, pipeline: Pipeline) -> _Use:
        use = self._uses.setdefault(pipeline.id, _Use(pipeline))
        use.is_spoken_to = True
        return use

    def server_users(self) -> Users:
        """Return who depends on each of the server's parts. Typing needs its model too."""
        users: dict[str, list[str]] = {"chat": []}
        for use in self._uses.values():
            for stage in _STAGES:
                if self._is_nekos(getattr(use.pipeline, f"{stage}_engine")):
                    part = "chat" if stage is Platform.CONVERSATION else stage
                    users.setdefault(part, []).extend(use.satellites)
        return users

    @callback
    def async_find_deleted(self, findings: Findings, speakers: list[str]) -> None:
        """An owner who has made a pipeline of their own for the cat may well delete Neko's."""
        own = self._notes.pipeline_id
        if own is None or own in self._uses:
            return
        plays = any(each.startswith(f"{media_player.DOMAIN}.") for each in speakers)  # in its voice
        replaced = any(has_the_cat(self._hass, each) for each in async_get_pipelines(self._hass))
        if self._stranded or plays or not replaced:
            loss = Loss.SPEAKING if replaced and not self._stranded else Loss.HEARING
            screens = dict.fromkeys(self._stranded, loss)
            trouble = Trouble(TroubleKind.PIPELINE_DELETED, loss, grace=AT_ONCE, screens=screens)
            findings.troubles.append(trouble)

    @callback
    def async_find_lacking(self, findings: Findings, kind: Platform, lack: Lack) -> None:
        """Add the want of a local recogniser or voice."""
        cause, loss = _NO_LOCAL[kind], _STAGES[kind][1]
        if lack.lacking is None:
            findings.undecided.add(cause)
        elif lack.lacking and (use := self._uses.get(self._notes.pipeline_id or "")):
            grace = AT_ONCE if lack.sure_to_last else GRACE
            screens = dict.fromkeys(use.satellites, loss)
            findings.troubles.append(Trouble(cause, loss, grace=grace, screens=screens))

    @callback
    def async_find_broken(
        self, findings: Findings, status: ServerStatus | None, failures: SpeechFailures
    ) -> None:
        """Add each stage that cannot run, or that keeps failing."""
        for use in self._uses.values():
            pipeline = use.pipeline
            picked = self._notes.picked_speech if pipeline.id == self._notes.pipeline_id else None
            for stage, (cause, loss) in _STAGES.items():
                engine: str | None = getattr(pipeline, f"{stage}_engine")
                if engine is None:  # fine for typing, and `Lack` covers what Neko left empty
                    broken = use.is_spoken_to and stage not in (picked or ())
                elif broken := not self._can_run(pipeline, stage, engine, status):
                    failures.forget(pipeline, stage)  # so that its return is the end of it
                elif not self._is_nekos(engine):  # Neko's own have their trials
                    broken = failures.keeps_failing(pipeline, stage)
                if broken:
                    at_once = engine is None or is_disabled(self._hass, engine)
                    names = {"name": pipeline.name, "engine": engine or "-"}
                    screens = dict.fromkeys(use.satellites, loss)
                    grace = AT_ONCE if at_once else GRACE
                    findings.troubles.append(
                        Trouble(cause, loss, pipeline.id, names, grace, screens)
                    )

    def _can_run(
        self, pipeline: Pipeline, stage: Platform, engine: str, status: ServerStatus | None
    ) -> bool:
        hass, state = self._hass, self._hass.states.get(engine)
        if stage is not Platform.CONVERSATION and self._is_nekos(engine):
            # A part that the server has but cannot use now is the server's trouble.
            if status and not getattr(status, stage):
                return False
        elif state and state.state == STATE_UNAVAILABLE:
            return False
        if stage is Platform.CONVERSATION:
            return conversation.async_get_agent_info(hass, engine) is not None
        found = (
            stt.async_get_speech_to_text_engine(hass, engine)
            if stage is Platform.STT
            else tts.get_engine_instance(hass, engine)
        )
        language = getattr(pipeline, f"{stage}_language")
        return found is not None and language in (None, *(found.supported_languages or ()))

    def _is_nekos(self, engine: str | None) -> bool:
        entry = er.async_get(self._hass).async_get(engine) if engine else None
        return entry is not None and entry.platform == DOMAIN and not entry.disabled
