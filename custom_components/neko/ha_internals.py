"""Every use of something private in Home Assistant, each with its reason.

Nothing private is imported by name, so Neko loads without any of it. Each function says what it
does when its part has gone, and `async_failing` tells which have, for the repairs.
"""

import asyncio
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum, auto
from importlib import import_module
from typing import Any
from weakref import WeakKeyDictionary

from homeassistant.components import tts
from homeassistant.components.assist_pipeline import (
    PipelineEvent,
    PipelineEventType,
    async_get_pipeline,
)
from homeassistant.components.assist_satellite import AssistSatelliteEntity
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm
from homeassistant.helpers.entity import entity_sources
from homeassistant.helpers.entity_platform import async_get_platforms
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.helpers.template import Template
from homeassistant.helpers.update_coordinator import CoordinatorEntity
from homeassistant.util import dt as dt_util

from .const import DOMAIN

EXPOSURE_POLL = timedelta(seconds=30)

_CUSTOM_SENTENCE = "hass_custom_sentence"
TIMER_LIST = "timer_list"  # a domain that Home Assistant 2026.10 lacks


class Internal(StrEnum):
    """A feature that rests on a private part. Its repair's id is `internal_` and its name."""

    ASSIST_RECORD = auto()
    BLUEPRINTS = auto()
    EXPOSURE = auto()
    LLM_APIS = auto()
    ONVIF = auto()
    PIPELINE_STORE = auto()
    RECORDER = auto()
    SATELLITE = auto()
    SCRIPT_TRACE = auto()
    SENTENCES = auto()
    TIMERS = auto()
    VOICE_DETECTOR = auto()
    WIRING = auto()


# What reading a part raises once it has moved or changed its shape.
_CHANGED = (AttributeError, LookupError, TypeError, ValueError)


def _module(name: str) -> Callable[[], Any]:
    """Import it now, off the event loop. What is returned raises if it is not there."""
    with suppress(ImportError):
        import_module(f"homeassistant.{name}")
    return lambda: sys.modules[f"homeassistant.{name}"]


_agent_manager = _module("components.conversation.agent_manager")
_automation_helpers = _module("components.automation.helpers")
_audio_enhancer = _module("components.assist_pipeline.audio_enhancer")
_entity_component = _module("helpers.entity_component")
_exposed_entities = _module("components.homeassistant.exposed_entities")
_intent_const = _module("components.intent.const")
_pipeline_const = _module("components.assist_pipeline.const")
_pipeline_runtime = _module("components.assist_pipeline.runtime")
_recorder = _module("helpers.recorder")
_satellite_const = _module("components.assist_satellite.const")
_trace = _module("helpers.trace")


def _attempt[T](read: Callable[[], T]) -> T | None:
    try:
        return read()
    except _CHANGED:
        return None


def _has(owner: object, *names: str) -> bool:
    return all(hasattr(owner, each) for each in names)


def _entity(hass: HomeAssistant, entity_id: str) -> Any:
    components = hass.data[_entity_component().DATA_INSTANCES]
    return components[entity_id.partition(".")[0]].get_entity(entity_id)


# Assist's record of its runs, which its debug screen shows. An agent is not told whether its text
# was spoken, and only this says so when the recogniser is not Neko's. It also keeps what was said.


def _pipeline_data(hass: HomeAssistant) -> Any:
    return hass.data[_pipeline_runtime().KEY_ASSIST_PIPELINE]


def _recorded_runs(hass: HomeAssistant) -> list[list[PipelineEvent]]:
    pipelines = _pipeline_data(hass).pipeline_debug.values()
    return [run.events for each in pipelines for run in each.values()]


def _handed_over(event: PipelineEvent) -> tuple[str, str] | None:
    if event.type is not PipelineEventType.INTENT_START:
        return None
    data = event.data or {}
    return data["conversation_id"], data["intent_input"]


class AssistRun:
    """The run that has just handed a conversation's text to its agent, if there is one."""

    def __init__(self, hass: HomeAssistant, conversation_id: str, text: str) -> None:
        def find() -> list[PipelineEvent]:
            runs = filter(None, _recorded_runs(hass))
            return next((r for r in runs if _handed_over(r[-1]) == (conversation_id, text)), [])

        self._hass = hass
        self._events = _attempt(find)

    @property
    def was_spoken(self) -> bool:
        """Whether it began with sound. If there is no telling it did, so a door needs the PIN."""
        return self._events is None or any(
            each.type is PipelineEventType.STT_END for each in self._events
        )

    def keep_speech_off_disk(self) -> None:
        """Assist would save a short reply for good, with its text, where nothing can forget it."""
        with suppress(*_CHANGED):
            start = (self._events or [])[0].data or {}
            if stream := tts.async_get_stream(self._hass, start["tts_output"]["token"]):
                stream.use_file_cache = False

    def rewrite(self, text: str) -> None:
        """Put another text in place of what was said."""
        for event in self._events or ():
            if event.data and event.type is PipelineEventType.STT_END:
                event.data["stt_output"] = {"text": text}
            elif event.data and event.type is PipelineEventType.INTENT_START:
                event.data["intent_input"] = text


def forget_runs(hass: HomeAssistant) -> None:
    """Drop the record of every run that Neko answered. It does not say whose each was."""
    registry = er.async_get(hass)

    def is_nekos(event: PipelineEvent) -> bool:
        agent = registry.async_get(str((event.data or {}).get("engine")))
        return event.type is PipelineEventType.INTENT_START and bool(
            agent and agent.platform == DOMAIN
        )

    with suppress(*_CHANGED):
        for runs in _pipeline_data(hass).pipeline_debug.values():
            for run_id in [key for key, run in runs.items() if any(map(is_nekos, run.events))]:
                del runs[run_id]


def _assist_record_works(hass: HomeAssistant) -> bool:
    handed = (_handed_over(event) for run in _recorded_runs(hass) for event in run)
    return _pipeline_runtime().PipelineRunDebug().events == [] and all(
        isinstance(text, str) for _, text in filter(None, handed)
    )


def pipeline_store(hass: HomeAssistant) -> Any | None:
    """Return the collection of pipelines, or `None`.

    The public functions cannot delete a pipeline or tell of an edit, and make one only in Home
    Assistant's own language.
    """
    store = _attempt(lambda: _pipeline_data(hass).pipeline_store)
    verbs = (
        "create_item",
        "delete_item",
        "add_listener",
        "get_preferred_item",
        "set_preferred_item",
    )
    return store if _has(store, *(f"async_{each}" for each in verbs)) else None


def automation_blueprints(hass: HomeAssistant) -> Any | None:
    """Return the collection of blueprints, or `None`. An integration has no way to bring one."""
    found = _attempt(lambda: _automation_helpers().async_get_blueprints(hass))
    return found if _has(found, "async_populate", "async_reset_cache", "blueprint_folder") else None


def excluded_event_types(hass: HomeAssistant) -> set[str] | None:
    """Return the running recorder's own set, or `None`. Only the owner's YAML can add to it."""
    excluded = _attempt(lambda: hass.data[_recorder().DATA_INSTANCE].exclude_event_types)
    return excluded if isinstance(excluded, set) else None


@callback
def async_listen_for_exposure(
    hass: HomeAssistant, assistant: str, listener: Callable[[], None]
) -> CALLBACK_TYPE:
    """Call back when what is exposed changes, of which no event tells. Failing that, often."""
    stop: CALLBACK_TYPE | None = _attempt(
        lambda: _exposed_entities().async_listen_entity_updates(hass, assistant, listener)
    )
    return stop or async_track_time_interval(
        hass, callback(lambda _: listener()), EXPOSURE_POLL, cancel_on_shutdown=True
    )


def is_built_in_api(hass: HomeAssistant, api: llm.API) -> bool:
    """Return whether an LLM API controls the home by itself, which only its module shows.

    If Assist's is no longer where the others were, any of core's but an MCP server's may.
    """
    if _llm_apis_are_in_place(hass):
        return _is_of(api, "components.llm")
    return type(api).__module__.startswith("homeassistant.") and not _is_of(api, "components.mcp")


def _is_of(api: llm.API, package: str) -> bool:
    return f"{type(api).__module__}.".startswith(f"homeassistant.{package}.")


def _llm_apis_are_in_place(hass: HomeAssistant) -> bool:
    apis = llm.async_get_apis(hass)
    return all(_is_of(api, "components.llm") for api in apis if api.id == llm.LLM_API_ASSIST)


def onvif_move_mode(hass: HomeAssistant, entity_id: str) -> str | None:
    """Return a kind of move that a camera has. For any other, `onvif.ptz` only logs a warning."""
    return _attempt(lambda: _move_mode(hass, entity_id)) or None


def _move_mode(hass: HomeAssistant, entity_id: str) -> str:
    entity = _entity(hass, entity_id) if entity_id in entity_sources(hass) else None
    if not (entity and entity.platform.platform_name == "onvif" and (ptz := entity.profile.ptz)):
        return ""
    return "RelativeMove" if ptz.relative else "ContinuousMove" if ptz.continuous else ""


def _onvif_works(hass: HomeAssistant) -> bool:
    cameras = hass.states.async_entity_ids("camera")
    return all(isinstance(_move_mode(hass, each), str) for each in cameras)


# What scripts, automations, scenes and template entities do. The public functions list only the
# entities that one names, and not what it does to them, when, or by a template.

type ScriptStep = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Wiring:
    """What one entity is set up to do, as Home Assistant has validated it."""

    readable: bool = True  # if not, it may do anything
    sequence: Sequence[ScriptStep] = ()
    variables: Mapping[str, Any] = field(default_factory=dict)
    written: Mapping[str, Any] = field(default_factory=dict)  # before validation
    triggers: Sequence[ScriptStep] = ()
    trigger_variables: Mapping[str, Any] = field(default_factory=dict)
    scene: Mapping[str, Any] | None = None
    # The rest are a template entity's.
    actions: Mapping[str, Sequence[ScriptStep]] = field(default_factory=dict)
    shown: Sequence[Any] = ()  # what its state is worked out from
    update_triggers: Sequence[ScriptStep] = ()
    update_sequence: Sequence[ScriptStep] = ()


_UNWIRED, _UNREADABLE = Wiring(), Wiring(readable=False)
# A reload makes new entities, so what was read from one holds for as long as it lives.
_WIRINGS: WeakKeyDictionary[Any, Wiring] = WeakKeyDictionary()


def wiring_of(hass: HomeAssistant, entity_id: str) -> Wiring:
    """Return an entity's, which is empty for most."""
    if (source := entity_sources(hass).get(entity_id)) is None:
        return _UNWIRED
    match entity_id.partition(".")[0], source["domain"]:
        case "script", _:
            read = _read_script
        case "automation", _:
            read = _read_automation
        case "scene", "homeassistant":
            read = _read_scene
        case _, "template":
            read = _read_template
        case _:
            return _UNWIRED
    return _wiring(_attempt(lambda: _entity(hass, entity_id)), read)


def triggered_wirings(hass: HomeAssistant) -> Iterator[tuple[str, Wiring]]:
    """Yield that of each entity that a change elsewhere can set off."""
    for entity_id in hass.states.async_entity_ids(("automation", "script")):
        yield entity_id, wiring_of(hass, entity_id)
    for platform in async_get_platforms(hass, "template"):
        for entity_id, entity in platform.entities.items():
            yield entity_id, _wiring(entity, _read_template)


def _wiring(entity: Any, read: Callable[[Any], Wiring]) -> Wiring:
    try:
        if entity not in _WIRINGS:
            _WIRINGS[entity] = read(entity)
        return _WIRINGS[entity]
    except _CHANGED:
        return _UNREADABLE


def _values(variables: Any) -> Mapping[str, Any]:
    return variables.as_dict() if variables else {}


def _read_script(entity: Any) -> Wiring:
    if not entity.available:  # its configuration is wrong, so it runs nothing
        return _UNWIRED
    return Wiring(
        sequence=list(entity.script.sequence),
        variables=_values(entity.script.variables),
        written=entity.raw_config or {},
    )


def _read_automation(entity: Any) -> Wiring:
    if not entity.available:
        return _UNWIRED
    return Wiring(
        sequence=list(entity.action_script.sequence),
        variables=_values(entity._variables),
        written=entity.raw_config or {},
        triggers=list(entity._trigger_config),
        trigger_variables=_values(entity._trigger_variables),
    )


def _read_scene(entity: Any) -> Wiring:
    return Wiring(scene=dict(entity.scene_config.states))


def _read_template(entity: Any) -> Wiring:
    config = entity._config
    templates = [each for each in config.values() if isinstance(each, Template)]
    updates = entity.coordinator.config if isinstance(entity, CoordinatorEntity) else None
    return Wiring(
        actions={key: list(script.sequence) for key, script in entity._action_scripts.items()},
        shown=[templates, config.get("attributes"), _values(config.get("variables"))],
        update_triggers=updates["triggers"] if updates else (),
        update_sequence=updates.get("actions", ()) if updates else (),
    )


def _wiring_works(hass: HomeAssistant) -> bool:
    scenes = (wiring_of(hass, each) for each in hass.states.async_entity_ids("scene"))
    return all(each.readable for each in (*scenes, *dict(triggered_wirings(hass)).values()))


# The owner's sentences. Assist runs them for anybody who asks, but does not say that there are any,
# nor what one would do. Without this, only those that Assist finds by itself are run.


def trigger_sentences(hass: HomeAssistant) -> list[str]:
    """Return the templates of all sentence triggers."""
    return _attempt(lambda: _agent_manager().get_agent_manager(hass).trigger_sentences) or []


def _configured_intents(hass: HomeAssistant) -> Mapping[str, Any]:
    manager = _agent_manager()
    sources = manager.get_agent_manager(hass)._intents
    return dict(sources[manager.IntentSource.CONFIG]["intents"])


def has_configured_intents(hass: HomeAssistant) -> bool:
    """Return whether `conversation:` has sentences in the configuration."""
    return bool(_attempt(lambda: _configured_intents(hass)))


def is_custom_sentence(result: Any) -> bool:
    """Return whether a match is of the owner's sentences, and not of Home Assistant's."""
    return bool((result.intent_metadata or {}).get(_CUSTOM_SENTENCE))


def intent_script_steps(handler: Any) -> Sequence[ScriptStep] | None:
    """Return the steps of an `intent_script`, or None for any other handler."""

    def read() -> Sequence[ScriptStep]:
        return list(handler.config["action"].sequence) if "action" in handler.config else []

    return _attempt(read) if type(handler).__name__ == "ScriptIntentHandler" else None


def _sentences_work(hass: HomeAssistant) -> bool:
    _configured_intents(hass)
    manager = _agent_manager().get_agent_manager(hass)
    marker = sys.modules[type(manager.default_agent).__module__].METADATA_CUSTOM_SENTENCE
    return bool(marker == _CUSTOM_SENTENCE) and isinstance(manager.trigger_sentences, list)


# A script's trace, which lives in the context of the task that called it. Nothing else says that
# it ended at a `stop` with `error`, was refused as already running, or is in a long wait.


def script_has_failed() -> bool:
    """Return whether the script that this task has just called failed without raising.

    Without the trace, only a failure that raises is known of.
    """

    def read() -> bool:
        if (ending := _trace().script_execution_get()) != "aborted":
            return ending not in ("finished", "cancelled")
        # A false condition aborts too, but leaves no error.
        trace = _trace().trace_cv.get() or {}
        outermost = [steps[-1] for path, steps in trace.items() if path.count("/") == 1]
        return "error" in outermost[-1].as_dict()

    return bool(_attempt(read))


def script_step_results(context: Context) -> list[dict[str, Any]]:
    """Return the latest result of each step that a task's script has come to, or none."""

    def read() -> list[dict[str, Any]]:
        trace = context.get(_trace().trace_cv) or {}
        return [steps[-1].as_dict().get("result") or {} for steps in trace.values() if steps]

    return _attempt(read) or []


def _script_trace_works(_hass: HomeAssistant) -> bool:
    return _has(_trace(), "script_execution_get", "trace_cv") and _has(
        _trace().TraceElement, "as_dict"
    )


def voice_detector() -> Callable[[bytes], float] | None:
    """Return what gives the probability of speech in each next 10 ms, or `None`.

    Assist keeps its detector's verdicts to itself, and Neko has no compiled package of its own.
    """
    with suppress(*_CHANGED):
        enhance = _audio_enhancer().MicroVadSpeexEnhancer(0, 0, is_vad_enabled=True).enhance_chunk
        return lambda frame: enhance(frame, 0).speech_probability or 0
    return None


def _voice_detector_works(_hass: HomeAssistant) -> bool:
    return (detect := voice_detector()) is not None and detect(bytes(320)) <= 1


# Voice timers. The intents pick one by its name or length, which two may share, and never by its
# id. They are held by one manager, or in newer releases by an entity of their device.

_TIMER_VERBS = ("cancel_timer", "pause_timer", "unpause_timer", "add_time")
_TIMER_TIMEOUT_S = 5  # an entity may ask its device


@dataclass(frozen=True, slots=True)
class VoiceTimer:
    """One of Home Assistant's timers, as it was when it was read."""

    holder: Any
    id: str
    device_id: str
    name: str
    language: str
    length: int  # seconds, as it was started
    left: int
    paused: bool

    async def async_cancel(self) -> None:
        """Cancel it."""
        await self._async_do("cancel_timer")

    async def async_pause(self) -> None:
        """Hold it."""
        await self._async_do("pause_timer")

    async def async_resume(self) -> None:
        """Let it run on."""
        await self._async_do("unpause_timer")

    async def async_add(self, seconds: int) -> None:
        """Add time, or take it off."""
        newer = _has(self.holder, "async_add_time")
        await self._async_do("add_time", timedelta(seconds=seconds) if newer else seconds)

    async def _async_do(self, verb: str, *more: object) -> None:
        if newer := getattr(self.holder, f"async_{verb}", None):
            async with asyncio.timeout(_TIMER_TIMEOUT_S):
                await newer(self.id, *more)
        else:
            getattr(self.holder, verb)(self.id, *more)


def voice_timer_holders(hass: HomeAssistant) -> list[Any]:
    """Return the manager and then the entities, or none."""

    def read() -> list[Any]:
        lists = hass.data[_entity_component().DATA_INSTANCES].get(TIMER_LIST)
        return [hass.data[_intent_const().TIMER_DATA], *(lists.entities if lists else ())]

    return _attempt(read) or []


def voice_timers(hass: HomeAssistant) -> dict[str, VoiceTimer] | None:
    """Return those that are running or paused on a device, by id, or `None`."""

    def read() -> dict[str, VoiceTimer] | None:
        manager, *lists = voice_timer_holders(hass)
        if not all(_has(manager, verb) or _has(manager, f"async_{verb}") for verb in _TIMER_VERBS):
            return None
        found = [*_managed_timers(manager), *(e for each in lists for e in _listed_timers(each))]
        return {each.id: each for each in found}

    return _attempt(read)


def _managed_timers(manager: Any) -> Iterator[VoiceTimer]:
    for each in manager.timers.values():
        if each.device_id and not each.conversation_command:
            minutes = 60 * (each.start_hours or 0) + (each.start_minutes or 0)
            length = 60 * minutes + (each.start_seconds or 0)
            about = (each.id, each.device_id, each.name or "", each.language)
            yield VoiceTimer(manager, *about, length, each.seconds_left, not each.is_active)


def _listed_timers(entity: Any) -> Iterator[VoiceTimer]:
    device_id = entity.registry_entry and entity.registry_entry.device_id
    for each in entity.timers if device_id else ():
        if each.status in ("active", "paused"):
            length = round(each.created_duration.total_seconds())
            left = round(each.remaining_at(dt_util.utcnow()).total_seconds())
            about = (each.timer_id, device_id, each.name or "", entity.hass.config.language)
            yield VoiceTimer(entity, *about, length, left, each.status == "paused")


# The satellite's base class, and two constants that a satellite has to agree with.


def wake_word_cooldown() -> float:
    """Return for how many seconds Assist takes a second wake word as the same one."""
    return _attempt(lambda: _pipeline_const().WAKE_WORD_COOLDOWN) or 2


def is_default_chime(path: str) -> bool:
    """Return whether a URL's path is that of the sound before an announcement."""
    return path == _attempt(lambda: _satellite_const().PREANNOUNCE_URL)


@callback
def async_keep_announcement_off_disk(hass: HomeAssistant, entity_id: str, text: str) -> None:
    """Begin the speech that a satellite is about to announce, in memory only.

    `announce` has no `cache` option, and would save a reminder or a message for good. It does not
    save what it finds in memory. Failing this, it does.
    """
    with suppress(*_CHANGED, HomeAssistantError):
        satellite = _entity(hass, entity_id)
        pipeline = async_get_pipeline(hass, satellite._resolve_pipeline())
        if engine := tts.async_resolve_engine(hass, pipeline.tts_engine):
            voice = {} if pipeline.tts_voice is None else {tts.ATTR_VOICE: pipeline.tts_voice}
            options = voice | (satellite.tts_options or {})
            stream = tts.async_create_stream(hass, engine, pipeline.tts_language, options)
            stream.use_file_cache = False
            stream.async_set_message(text)


class AssistState(StrEnum):
    """The documented states of an `assist_satellite` entity, whose own enum is not exported."""

    IDLE = auto()
    LISTENING = auto()
    PROCESSING = auto()
    RESPONDING = auto()


class SteeredSatellite(AssistSatelliteEntity):
    """A satellite that decides its own state and pipeline, for which core has no hooks."""

    @callback
    def async_show_state(self) -> None:
        """Call `async_set_state` with the state that it is really in."""
        raise NotImplementedError

    @callback
    def async_choose_pipeline(self) -> str:
        """Return a pipeline's id. Raise if it has none."""
        raise NotImplementedError

    @property
    def can_choose_pipeline(self) -> bool:
        """Whether core asks `async_choose_pipeline`. If not, it takes the preferred one."""
        return _has(AssistSatelliteEntity, "_resolve_pipeline")

    @property
    def is_announcing(self) -> bool:
        """Whether core is preparing or playing an announcement."""
        return bool(_attempt(lambda: self._is_announcing))

    @callback
    def async_set_state(self, state: AssistState) -> None:
        """Show this state. Failing that, core's own is shown."""
        if _has(AssistSatelliteEntity, "_set_state"):
            super()._set_state(state)  # type: ignore[arg-type]
        else:
            self.async_write_ha_state()

    @callback
    def async_give_up_question(self) -> None:
        """No answer is coming. Core would wait for ever, or take tomorrow's first words as it."""
        self._extra_system_prompt = None
        if (answer := _attempt(lambda: self._ask_question_future)) and not answer.done():
            answer.set_result(None)

    @callback
    def _set_state(self, state: object) -> None:
        self.async_show_state()

    @callback
    def _resolve_pipeline(self) -> str | None:
        return self.async_choose_pipeline()


def _satellite_works(_hass: HomeAssistant) -> bool:
    hooks = ("_set_state", "_resolve_pipeline")
    notes = ("_is_announcing", "_ask_question_future", "_extra_system_prompt")
    return (
        _has(AssistSatelliteEntity, *hooks, *notes)
        and _has(_pipeline_const(), "WAKE_WORD_COOLDOWN")
        and _has(_satellite_const(), "PREANNOUNCE_URL")
    )


_CHECKS: dict[Internal, Callable[[HomeAssistant], bool]] = {
    Internal.ASSIST_RECORD: _assist_record_works,
    Internal.BLUEPRINTS: lambda hass: automation_blueprints(hass) is not None,
    Internal.EXPOSURE: lambda _: _has(_exposed_entities(), "async_listen_entity_updates"),
    Internal.LLM_APIS: _llm_apis_are_in_place,
    Internal.ONVIF: _onvif_works,
    Internal.PIPELINE_STORE: lambda hass: pipeline_store(hass) is not None,
    Internal.RECORDER: lambda hass: (
        "recorder" not in hass.config.components or excluded_event_types(hass) is not None
    ),
    Internal.SATELLITE: _satellite_works,
    Internal.SCRIPT_TRACE: _script_trace_works,
    Internal.TIMERS: lambda hass: voice_timers(hass) is not None,
    Internal.SENTENCES: _sentences_work,
    Internal.VOICE_DETECTOR: _voice_detector_works,
    Internal.WIRING: _wiring_works,
}


@callback
def async_failing(hass: HomeAssistant) -> set[Internal]:
    """Return those that cannot be used. One that the home has no use for yet passes."""
    failing = set(Internal)
    for internal, works in _CHECKS.items():
        with suppress(Exception):  # however a check fails, Neko must load
            if works(hass):
                failing.remove(internal)
    return failing
