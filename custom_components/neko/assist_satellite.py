"""A satellite's `assist_satellite` entity: its turns and its announcements."""

import asyncio
from collections.abc import Coroutine
from functools import partial
from typing import Any

from homeassistant.components import assist_satellite, intent, tts
from homeassistant.components.assist_pipeline import PipelineEvent
from homeassistant.components.assist_satellite import AssistSatelliteAnnouncement
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util
from wyoming.error import Error
from wyoming.event import Event
from wyoming.user_event import UserEvent

from .agent.interjections import Interjections
from .agent.is_addressed import Admission, Moment
from .agent.transcript_gate import Gate
from .const import DOMAIN, LOGGER
from .entity import async_add_to_satellites
from .error_log import log_fault
from .ha_internals.satellite import AssistState, SteeredSatellite
from .runtime import NekoConfigEntry
from .satellite.announcement_player import AnnouncementPlayer
from .satellite.capture import Capture
from .satellite.device import Satellite, unreachable
from .satellite.end_of_speech import OWN_SATELLITE, OwnSatellite
from .satellite.pipeline_run import SatelliteRun
from .satellite.pipelines import chosen_pipeline
from .satellite.report import ListeningMode, SatelliteState
from .satellite.timer_relay import TimerRelay
from .satellite.wire import unwrap

PARALLEL_UPDATES = 0
RUN_TIMEOUT_S = 600
MAX_LATE_S = 30

_WAKING = (ListeningMode.ATTENTIVE, ListeningMode.WAKE_WORD)
_BUSY = {
    SatelliteState.RECORDING: AssistState.LISTENING,
    SatelliteState.THINKING: AssistState.PROCESSING,
    SatelliteState.SPEAKING: AssistState.RESPONDING,
}


async def async_setup_entry(
    hass: HomeAssistant, entry: NekoConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add an entity for each satellite."""
    async_add_to_satellites(
        entry, async_add_entities, lambda satellite: [NekoAssistSatellite(hass, entry, satellite)]
    )


class NekoAssistSatellite(SteeredSatellite):
    """A satellite. It does one thing at a time: a turn or an announcement."""

    _attr_has_entity_name = True
    _attr_name = None
    _attr_available = False
    _attr_supported_features = (
        assist_satellite.AssistSatelliteEntityFeature.ANNOUNCE
        | assist_satellite.AssistSatelliteEntityFeature.START_CONVERSATION
    )

    def __init__(self, hass: HomeAssistant, entry: NekoConfigEntry, satellite: Satellite) -> None:
        self._entry = entry
        self._satellite = satellite
        self._send = satellite.link.send
        self._timers = TimerRelay(hass, satellite)
        self._player = AnnouncementPlayer(hass, satellite)
        self._gate = Gate(entry.runtime_data.tools, entry.runtime_data.agent, satellite)
        self._interjections = Interjections(
            entry.runtime_data.tools,
            entry.runtime_data.agent,
            satellite,
            self.async_choose_pipeline,
        )
        self._arbiter = entry.runtime_data.tools.satellites.arbiter
        self._was_busy = False
        self._attr_unique_id = satellite.id
        self._attr_device_info = satellite.device_info
        self._attr_tts_options = {tts.ATTR_PREFERRED_FORMAT: "wav"}
        self._task: asyncio.Task[None] | None = None
        self._floor = asyncio.Lock()
        self._turn: int | None = None  # the task's number; an announcement has none
        self._hearing: SatelliteRun | None = None  # the newest; it may wait for the last to end
        self._unreported: SatelliteRun | None = None  # one that the satellite still shows as rest
        self._run: SatelliteRun | None = None  # the one whose pipeline is running

    @property
    def pipeline_entity_id(self) -> str | None:
        """Return the select that names its pipeline, unless that is disabled."""
        entity_id = er.async_get(self.hass).async_get_entity_id(
            Platform.SELECT, DOMAIN, f"{self.unique_id}-pipeline"
        )
        return entity_id if entity_id and self.hass.states.get(entity_id) else None

    @callback
    def async_choose_pipeline(self) -> str:
        """Never fall back on the preferred pipeline, as core does: it may listen in a cloud."""
        own = self._entry.runtime_data.store.data.pipeline_id
        pipeline = chosen_pipeline(self.hass, self._satellite.pipeline_choice, own)
        if pipeline and (self.pipeline_entity_id or self.can_choose_pipeline):
            return pipeline.id
        raise HomeAssistantError(translation_domain=DOMAIN, translation_key="no_pipeline")

    async def async_added_to_hass(self) -> None:
        """Connect, and offer timers."""
        await super().async_added_to_hass()
        signal = self._satellite.signal_changed
        self.async_on_remove(async_dispatcher_connect(self.hass, signal, self._async_on_report))
        link = self._entry.async_create_background_task(
            self.hass, self._satellite.async_stay_connected(self._async_on_event), "neko link"
        )

        @callback
        def disconnect() -> None:
            link.cancel()
            self._interjections.async_cancel()
            self._arbiter.listening.discard(self.entity_id)
            self._async_cancel()

        self.async_on_remove(disconnect)
        if self.device_entry:
            self.async_on_remove(
                intent.async_register_timer_handler(
                    self.hass, self.device_entry.id, self._timers.async_on_timer
                )
            )

    @callback
    def async_get_configuration(self) -> assist_satellite.AssistSatelliteConfiguration:
        """Return its wake words. The one that is active counts in two of the modes."""
        report = self._satellite.report
        available = [
            assist_satellite.AssistSatelliteWakeWord(key, phrase, [])
            for key, phrase in report.wake_words.items()
        ]
        active = [report.wake_word] if report.mode in _WAKING else []
        return assist_satellite.AssistSatelliteConfiguration(available, active, 1)

    async def async_set_configuration(
        self, config: assist_satellite.AssistSatelliteConfiguration
    ) -> None:
        """Listen for the wake word that was chosen."""
        mode = self._satellite.mode if self._satellite.mode in _WAKING else ListeningMode.WAKE_WORD
        for wake_word in config.active_wake_words:
            await self._satellite.async_prefer(wake_word=wake_word, mode=mode)

    def on_pipeline_event(self, event: PipelineEvent) -> None:
        """Hand the event to the present turn."""
        if self._run:
            self._run.async_on_event(event)

    async def async_announce(self, announcement: AssistSatelliteAnnouncement) -> None:
        """Play a message, and wait until it has been heard or the button has cut it short."""
        await self._async_tell(announcement, asks=False)

    async def async_start_conversation(
        self, start_announcement: AssistSatelliteAnnouncement
    ) -> None:
        """Play a message, and take what is said next as its answer."""
        await self._async_tell(start_announcement, asks=True)

    @property
    def _working(self) -> bool:
        """Whether it has a turn or an announcement. Talk in the room is neither."""
        overhears = self._turn is not None and self._hearing and not self._hearing.claimed
        return (self._task is not None and not overhears) or self._is_ahead

    @property
    def _is_ahead(self) -> bool:
        """Whether overheard speech has become a turn, and the satellite has yet to say so."""
        return self._unreported is not None and self._unreported.claimed

    @callback
    def async_show_state(self) -> None:
        """Go by what the satellite reports.

        Core would show `idle` between a question and its answer, and `processing` while the
        first sentences are being spoken.
        """
        report, working = self._satellite.report, self._working
        state = AssistState.LISTENING if report.expecting else _BUSY.get(report.state)
        if not self._satellite.connected or not (state or working or self.is_announcing):
            state = AssistState.IDLE
        elif state is None and self._turn is None and not self._is_ahead:
            state = AssistState.RESPONDING
        elif state is None:  # a turn that one end has begun or finished before the other
            under_way = self.state in _BUSY.values()
            state = AssistState(str(self.state)) if under_way else _BUSY[SatelliteState.RECORDING]
        self.async_set_state(state)

    @callback
    def _async_on_report(self) -> None:
        if not self._satellite.connected:
            self._async_cancel()
        elif not self._attr_available:
            self._timers.async_catch_up()
        self._attr_available = self._satellite.connected
        if (
            not self._satellite.connected
            or self._satellite.report.state is not SatelliteState.LISTENING
        ):
            self._unreported = None
        if self._satellite.connected and self._satellite.report.state is not SatelliteState.IDLE:
            self._arbiter.listening.add(self.entity_id)
        else:
            self._arbiter.listening.discard(self.entity_id)
        self._async_settle()

    @callback
    def _async_settle(self, finished: asyncio.Task[None] | None = None) -> None:
        if finished is self._task:
            self._task = self._turn = None
        report = self._satellite.report
        busy = self._satellite.connected and (report.expecting or report.state in _BUSY)
        busy = busy or self._working
        if not busy and self._was_busy:
            self._async_take_back_question()
            self._arbiter.falls_silent(self.entity_id)
        self._was_busy = busy
        if not busy:
            self.async_give_up_question()
        self.async_show_state()

    @callback
    def _async_on_event(self, event: Event) -> None:
        match unwrap(event):
            case "run-pipeline", {"neko": {"turn": int(turn), "cue": str(cue), **more}}:
                self._async_start_turn(turn, cue, more)
            case _, {"interjection": int()}:
                self._interjections.async_on_event(self.entity_id, event)
            case "audio-chunk", _ if self._hearing:
                self._hearing.hear(event.payload or b"", voiced=event.data.get("voiced") is True)
            case "audio-stop", _ if self._hearing:
                self._hearing.hear(None)
            case "error", {"code": "speaker-failed"}:
                self._player.on_failed()
            case "played", {"turn": _} if self._task and self._turn is None:
                pass  # of the reply that the announcement has replaced
            case "played", _:
                self._player.on_played()
                self._interjections.async_cancel()
                self._arbiter.falls_silent(self.entity_id)
                admitted, self._gate.admitted = self._gate.admitted, None
                if admitted:
                    self._gate.addressing.replied(admitted)
            case "neko.cancel", {"turn": turn}:
                if self._gate.admitted:  # it was hushed
                    self._async_end_conversation()
                self._unreported = None
                if turn == self._turn:
                    self._async_cancel()

    @callback
    def _async_start_turn(self, turn: int, cue: str, more: dict[Any, Any]) -> None:
        report, late = self._satellite.report, more.get("late")
        if cue != "button":
            self._satellite.last_voice = dt_util.utcnow()
        capture = Capture(
            self.entity_id,
            cue,
            ringing=report.ringing,
            late_s=min(max(late, 0), MAX_LATE_S) if isinstance(late, int | float) else 0,
        )
        self._arbiter.add(capture)
        self._gate.admitted = None
        moment = self._gate.addressing.moment(report.mode, cue, capture.began)
        run = self._hearing = SatelliteRun(self.hass, self._send, self._arbiter, capture)
        run.claimed = not moment.overheard
        self._unreported = run if moment.overheard else None
        run.may_ask = lambda: self._gate.addressing.has_patience
        woke = cue == "wake_word" and self._arbiter.woke_first(capture)
        phrase = str(more.get("wake_word")) if woke else None
        task = self._begin(self._async_turn(run, turn, moment, phrase), turn)
        task.add_done_callback(lambda _: capture.decide(taken=False))
        self.async_show_state()

    @callback
    def _async_take_back_question(self) -> None:
        self._entry.runtime_data.agent.attention.session(self.entity_id).close()

    @callback
    def _async_end_conversation(self) -> None:
        self._gate.admitted = None
        self._gate.addressing.end()

    @callback
    def _async_cancel(self) -> None:
        if self._task and not self._task.cancelling():
            self._task.cancel()

    def _begin(self, work: Coroutine[Any, Any, None], turn: int | None) -> asyncio.Task[None]:
        """Start the work once what went before has been cancelled and has cleaned up."""
        self._async_cancel()
        self._turn = turn

        async def take_over() -> None:
            async with asyncio.timeout(RUN_TIMEOUT_S), self._floor:
                await work

        task = self._task = self._entry.async_create_background_task(
            self.hass, take_over(), "neko satellite", eager_start=False
        )
        task.add_done_callback(lambda _: work.close())
        task.add_done_callback(self._async_settle)
        return task

    async def _async_turn(
        self, run: SatelliteRun, turn: int, moment: Moment, wake_word: str | None
    ) -> None:
        OWN_SATELLITE.set(
            OwnSatellite(
                self.entity_id,
                lambda: self._satellite.button_held,
                partial(self._send, UserEvent("neko.leave-the-end").event()),
                run.capture.voiced,
                moment.overheard and not moment.converses,
                self._interjections.take_recognised(),
            )
        )
        self._run = run
        self._send(UserEvent("neko.turn-start", {"turn": turn}).event())
        speaking = self._entry.async_create_background_task(
            self.hass, run.async_speak(), "neko reply"
        )
        try:
            run.admit = await self._gate.async_prepare(run.capture, moment)
            self.async_choose_pipeline()  # refuses, even if core no longer asks
            await self.async_accept_pipeline_from_satellite(run.audio(), wake_word_phrase=wake_word)
            run.end_reply()
            await speaking
        except HomeAssistantError as err:
            LOGGER.debug("A turn on %s failed: %s", self.entity_id, type(err).__name__)
            if run.claimed:
                self._send(Error(str(err), "turn-failed").event())
        except Exception as err:  # noqa: BLE001  # the LCD must say so, and the next turn go on
            log_fault("A satellite's turn failed", err)
            if run.claimed:
                self._send(Error(type(err).__name__, "turn-failed").event())
        finally:
            self._run = None
            self._async_note_speech(run)
            run.end_reply()
            speaking.cancel()
            heard = {"heard": run.recognised_bytes} if run.recognised_bytes else {}
            self._send(UserEvent("neko.turn-end", {"turn": turn, **heard}).event())

    @callback
    def _async_note_speech(self, run: SatelliteRun) -> None:
        runtime, choice = self._entry.runtime_data, self._satellite.pipeline_choice
        if pipeline := chosen_pipeline(self.hass, choice, runtime.store.data.pipeline_id):
            for stage, worked in run.worked.items():
                runtime.tools.satellites.speech_failures.note(pipeline, stage, worked=worked)

    async def _async_tell(self, announcement: AssistSatelliteAnnouncement, *, asks: bool) -> None:
        if not self._satellite.connected:
            raise unreachable()
        if self._was_busy:  # a yes would now be the answer to this
            self._async_take_back_question()
        self._async_end_conversation()
        if self._entry.runtime_data.agent.attention.session(self.entity_id).answers_late:
            self._gate.admitted = Admission(self.entity_id, "")  # so that it can be replied to
        self._arbiter.speaks(self.entity_id, announcement.message)
        heard = asyncio.Event()
        task = self._begin(self._player.async_announce(announcement, asks, heard), None)
        with self._entry.runtime_data.tools.announcer.noting(self.entity_id, announcement.message):
            await asyncio.wait([task])
        if not task.cancelled():
            task.result()
        elif not heard.is_set():
            raise HomeAssistantError(translation_domain=DOMAIN, translation_key="interrupted")
