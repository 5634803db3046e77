"""What the cat has been doing lately, for events, sensors and the card. None of it is on disk."""

from collections import deque
from dataclasses import dataclass
from datetime import datetime
from time import monotonic

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util import dt as dt_util
from homeassistant.util.signal_type import SignalType

from ..const import EVENT_HEARD, EVENT_REPLIED
from ..language.reply import Ending, Path
from .metrics import Gauges
from .turn import Turn, Utterance

KEPT = 50
SIGNAL_TURNS = SignalType[()]("neko_turns")  # a record was added, or some were dropped


@dataclass(frozen=True, slots=True)
class Record:
    """A turn that was answered."""

    ts: datetime
    said: str
    reply: str
    path: Path
    total_ms: int
    first_sentence_ms: int | None  # a late answer has none
    typed_by: str | None  # a user's id; anybody may have spoken to a satellite
    owner: str
    recalled: bool
    failed: bool  # the reply is an apology, and not the work of its path


class Journal:
    """The last few turns."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self.records: deque[Record] = deque(maxlen=KEPT)
        self.gauges = Gauges(hass)
        self.clearings = 0
        self.last_voice: datetime | None = None  # on any satellite

    @callback
    def async_heard(self, utterance: Utterance) -> None:
        """Note the start of a turn."""
        if utterance.satellite_id:
            self.last_voice = dt_util.utcnow()
        self.gauges.async_heard(utterance.text)
        data = {"text": utterance.text} | _origin(utterance)
        self._hass.bus.async_fire(EVENT_HEARD, data, context=utterance.context)

    @callback
    def async_replied(self, turn: Turn, reply: str, began: float, first: float | None) -> None:
        """Note its end. The times are `monotonic`'s."""
        utterance = turn.utterance
        record = Record(
            dt_util.now(),
            utterance.text,
            reply,
            Path.DEEP if turn.reply.ending is Ending.HANDED_OVER else turn.reply.path,
            round((monotonic() - began) * 1000),
            None if first is None else round((first - began) * 1000),
            utterance.context.user_id,
            utterance.owner,
            turn.recalled,
            turn.reply.ending is Ending.FAILED or not turn.reply.sentences,
        )
        if not turn.private:
            self.records.append(record)
        if record.first_sentence_ms is not None:  # a late answer's turn was counted at the time
            self.gauges.async_answered(
                record.said, reply, record.first_sentence_ms, record.total_ms
            )
            self.gauges.async_count(record.path, turn.reply.timings)
        data = {"text": reply, "path": record.path.value, "ms": record.total_ms}
        self._hass.bus.async_fire(
            EVENT_REPLIED, data | _origin(utterance), context=utterance.context
        )
        async_dispatcher_send(self._hass, SIGNAL_TURNS)

    @callback
    def async_clear(self, owner: str | None) -> None:
        """Drop the records that may hold one owner's words, or all of them."""
        kept = [each for each in self.records if owner not in (None, each.owner)]
        self.records = deque((each for each in kept if not each.recalled), maxlen=KEPT)
        self.gauges.async_forget()
        self.clearings += 1
        async_dispatcher_send(self._hass, SIGNAL_TURNS)


def _origin(utterance: Utterance) -> dict[str, str | None]:
    return {"satellite_id": utterance.satellite_id, "device_id": utterance.device_id}
