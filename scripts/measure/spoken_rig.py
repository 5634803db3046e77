"""The three ways in which `spoken` says a command, and the moments that each lets it see."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto

from homeassistant.components.assist_pipeline import PipelineEventType
from homeassistant.core import Event, EventStateChangedData, callback
from homeassistant.helpers.event import async_track_state_change_event

from custom_components.neko.const import EVENT_HEARD
from demo.home import Home

from . import engine_rig, spoken_hat, stock_pipeline
from .assist_client import Run, assist_client
from .scoring import Case, judge
from .speech import Microphone, Speech

ROOM = "リビング"


class Moment(Enum):
    """A point in a turn."""

    LAST_SOUND = auto()
    RECOGNISING = auto()
    RECOGNISED = auto()
    MATCHED = auto()
    TURN_ENDED = auto()
    ACTED = auto()
    FIRST_AUDIO = auto()


@dataclass
class Trial:
    """One command, said one way. The moments are by `monotonic`."""

    heard: str = ""
    right: bool = False
    turns: int = 1
    moments: dict[Moment, float] = field(default_factory=dict)

    def between(self, start: Moment, end: Moment) -> float | None:
        """Return the seconds from one moment to another, if both were seen."""
        seen = start in self.moments and end in self.moments
        return self.moments[end] - self.moments[start] if seen else None


@dataclass(frozen=True)
class Rig:
    """The parts that a turn needs."""

    home: Home
    neko: engine_rig.Neko
    hat_port: int

    async def async_by_satellite(self, case: Case, speech: Speech) -> Trial:
        """Say it to Neko's own satellite."""
        microphone, held = Microphone(speech), case.get("held", False)
        with self._trial(case, microphone) as trial, self._watching_neko(trial):
            exchange = await spoken_hat.async_speak(self.hat_port, microphone, held=held)
        trial.heard, trial.turns = " / ".join(exchange.heard), exchange.turns
        if exchange.first_audio_at:
            trial.moments[Moment.FIRST_AUDIO] = exchange.first_audio_at
        return trial

    async def async_by_other_client(self, case: Case, speech: Speech) -> Trial:
        """Stream it into Neko's pipeline."""
        microphone = Microphone(speech)
        with self._trial(case, microphone) as trial, self._watching_neko(trial):
            trial.heard = (await self._async_stream(engine_rig.PIPELINE, microphone)).heard
        return trial

    async def async_by_stock(self, case: Case, speech: Speech) -> Trial:
        """Stream it into the stock pipeline. The end of the intent stage counts as its action."""
        microphone = Microphone(speech)
        with self._trial(case, microphone) as trial:
            run = await self._async_stream(stock_pipeline.PIPELINE, microphone)
        events = {
            Moment.RECOGNISING: PipelineEventType.STT_VAD_END,
            Moment.RECOGNISED: PipelineEventType.STT_END,
            Moment.TURN_ENDED: PipelineEventType.INTENT_START,
            Moment.ACTED: PipelineEventType.INTENT_END,
        }
        trial.heard = run.heard
        trial.moments |= {at: run.times[kind] for at, kind in events.items() if kind in run.times}
        return trial

    async def _async_stream(self, pipeline: str, microphone: Microphone) -> Run:
        home = self.home
        async with assist_client(home.hass, self.neko.entry, pipeline, home.areas[ROOM]) as client:
            return await client.async_turn(microphone.in_real_time())

    @contextmanager
    def _trial(self, case: Case, microphone: Microphone) -> Iterator[Trial]:
        """Put the home in the case's state, note its first change, and judge."""
        home, trial = self.home, Trial()
        home.reset(case.get("setup", {}))
        before = home.snapshot()

        @callback
        def changed(_: Event[EventStateChangedData]) -> None:
            if home.changed_since(before):  # the reset's own events may still be on their way
                trial.moments.setdefault(Moment.ACTED, time.monotonic())

        stop = async_track_state_change_event(home.hass, home.devices, changed)
        try:
            yield trial
        finally:
            stop()
        trial.right = judge(home, {"kind": "command", **case}, before, "").passed
        trial.moments[Moment.LAST_SOUND] = microphone.last_sound_at

    @contextmanager
    def _watching_neko(self, trial: Trial) -> Iterator[None]:
        """Note the last recognition before the turn ended, which is the one that it used."""
        # Else the second client would find the words already matched.
        self.neko.agent.parsing.async_forget()
        server = self.neko.entry.runtime_data.coordinator.server
        with (
            engine_rig.watch(server, "async_transcribe") as recognitions,
            engine_rig.watch(self.neko.agent.attention, "async_completeness") as matches,
        ):

            @callback
            def heard(_: Event) -> None:
                if recognitions and matches and Moment.TURN_ENDED not in trial.moments:
                    trial.moments |= {
                        Moment.RECOGNISING: recognitions[-1].began,
                        Moment.RECOGNISED: recognitions[-1].ended,
                        Moment.MATCHED: matches[-1].ended,
                        Moment.TURN_ENDED: time.monotonic(),
                    }

            stop = self.home.hass.bus.async_listen(EVENT_HEARD, heard)
            try:
                yield
            finally:
                stop()
