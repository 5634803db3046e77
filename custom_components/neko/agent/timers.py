"""Voice timers, through Home Assistant's own intents."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

from homeassistant.components import conversation
from homeassistant.components.intent import async_device_supports_timers
from homeassistant.helpers import intent

from ..const import DOMAIN, LOGGER
from ..devices.house import House
from ..language.ja.reflex.meanings import (
    CancelTimer,
    ChangeTimer,
    ExtendTimer,
    PauseTimer,
    ResumeTimer,
    StartTimer,
    TimerRequest,
    TimerStatus,
    WhichTimer,
)
from ..language.ja.reflex.timers import MAX_TIMER_SECONDS
from ..language.ja.text.phrasing import duration, listing, remark
from ..tools.base import TOOL_TIMEOUT_S
from .turn import Utterance

_MARKS = ("name", "start_hours", "start_minutes", "start_seconds")
_NONE = "動いておるタイマーはない。"
_CANNOT_RING = "この端末では、タイマーを鳴らせぬ。"
_FAILURES = {
    StartTimer: "タイマーをかけられなかった。",
    CancelTimer: "タイマーを止められなかった。",
    TimerStatus: "タイマーを確かめられなかった。",
}


class _DeclinedError(Exception):
    """Nothing was done, and the message tells the speaker why."""


@dataclass(frozen=True, slots=True)
class _Timer:
    id: str
    device_id: str
    name: str
    length: int  # seconds, as it was started
    left: int
    running: bool
    marks: dict[str, int | str]  # the intents pick a timer by these, and never by its id

    @classmethod
    def of(cls, status: dict[str, Any]) -> Self:
        return cls(
            status["id"],
            status["device_id"],
            status["name"],
            status["start_hours"] * 3600 + status["start_minutes"] * 60 + status["start_seconds"],
            status["total_seconds_left"],
            status["is_active"],
            {key: status[key] for key in _MARKS if status[key]},
        )


@dataclass(frozen=True, slots=True)
class Timers:
    """The timers, as one speaker reaches them: their own device's first, and then the house's."""

    house: House
    utterance: Utterance

    async def async_do(self, request: TimerRequest) -> str:
        """Carry out a request, and return the reply."""
        try:
            async with asyncio.timeout(TOOL_TIMEOUT_S):
                return await self._async_do(request, await self._async_timers())
        except _DeclinedError as declined:
            return str(declined)
        except Exception as err:  # noqa: BLE001  # a timer may live in any integration
            # Only the type, since the message may quote a timer's name.
            LOGGER.warning("%s failed: %s", type(request).__name__, type(err).__name__)
            return _FAILURES.get(type(request), "タイマーを変えられなかった。")

    async def _async_do(self, request: TimerRequest, timers: list[_Timer]) -> str:
        match request:
            case StartTimer(seconds, another):
                return await self._async_start_here(*filter(None, (seconds, another)))
            case TimerStatus(which):
                return _status(self._meant(which, timers))
            case CancelTimer(which):
                return await self._async_cancel(self._chosen(which, timers), timers)
            case PauseTimer(which) | ResumeTimer(which):
                return await self._async_hold(which, timers, pause=isinstance(request, PauseTimer))
            case ExtendTimer(which, seconds):
                return await self._async_extend(which, timers, seconds)
            case ChangeTimer():
                return await self._async_change(request, timers)

    def _own(self, timers: Sequence[_Timer]) -> list[_Timer]:
        return [each for each in timers if each.device_id == self.utterance.device_id]

    def _meant(self, which: WhichTimer, timers: list[_Timer]) -> list[_Timer]:
        """Return every timer that fits."""
        if not timers:
            raise _DeclinedError(_NONE)
        meant: list[_Timer] = []
        for length in dict.fromkeys(which.lengths) or (None,):
            if not (fitting := [each for each in timers if length in (None, each.length)]):
                raise _DeclinedError(
                    f"{duration(length or 0)}のタイマーはない。"
                    f"あるのは{_lengths(self._own(timers) or timers)}のタイマーである。"
                )
            meant += fitting if which.everywhere else self._own(fitting) or fitting
        return meant

    def _chosen(self, which: WhichTimer, timers: list[_Timer]) -> list[_Timer]:
        return _settled(which, self._meant(which, timers))

    async def _async_start_here(self, *lengths: int) -> str:
        for seconds in lengths:
            await self._async_start(self.utterance.device_id, seconds)
        return remark(f"{listing([duration(each) for each in lengths])}のタイマーをかけた")

    async def _async_start(self, device_id: str | None, seconds: int, name: str = "") -> None:
        if not device_id or not async_device_supports_timers(self.house.hass, device_id):
            raise _DeclinedError(_CANNOT_RING)
        there = [each for each in await self._async_timers() if each.device_id == device_id]
        if not name and any(each.length == seconds for each in there):
            # Without a name, no intent could reach either of two timers of one length.
            names = (f"{n}つ目の{duration(seconds)}タイマー" for n in count(2))
            name = next(each for each in names if all(timer.name != each for timer in there))
        slots = _parts(seconds) | ({"name": name} if name else {})
        await self._async_intent(intent.INTENT_START_TIMER, slots, device_id)

    async def _async_cancel(self, chosen: list[_Timer], timers: list[_Timer]) -> str:
        if len(chosen) == len(timers) > 1:
            await self._async_intent(intent.INTENT_CANCEL_ALL_TIMERS, {})
        elif area := await self._async_area_of_twins(chosen):
            await self._async_intent(intent.INTENT_CANCEL_ALL_TIMERS, area)
        else:
            await self._async_each(intent.INTENT_CANCEL_TIMER, chosen, timers)
        if len(chosen) > 1:
            return remark(f"タイマーを{len(chosen)}つとも止めた")
        return remark(f"{_lengths(chosen)}のタイマーを止めた")

    async def _async_area_of_twins(self, chosen: list[_Timer]) -> dict[str, int | str]:
        """Return the slot for a room that has just these timers, if some cannot be told apart."""
        marks = [each.marks for each in chosen]
        room = await self.house.async_room(None, chosen[0].device_id)
        if room is None or all(marks.count(each) == 1 for each in marks):
            return {}
        area: dict[str, int | str] = {"area": room.names[0]}
        there = await self._async_timers(area)
        return area if {each.id for each in there} == {each.id for each in chosen} else {}

    async def _async_hold(self, which: WhichTimer, timers: list[_Timer], *, pause: bool) -> str:
        if not (fitting := [each for each in self._meant(which, timers) if each.running == pause]):
            return f"タイマーは、もう{'一時停止して' if pause else '動いて'}おる。"
        chosen = _settled(which, fitting)
        await self._async_each(
            intent.INTENT_PAUSE_TIMER if pause else intent.INTENT_UNPAUSE_TIMER,
            chosen,
            [each for each in timers if each.running == pause],
        )
        done = remark(f"{_lengths(chosen)}のタイマーを{'一時停止' if pause else '再開'}した")
        return f"{done}残りは{listing([duration(each.left) for each in chosen])}である。"

    async def _async_extend(self, which: WhichTimer, timers: list[_Timer], seconds: int) -> str:
        if not seconds:
            self._meant(which, timers)
            return "「3分延長して」のように、長さも言ってくれ。"
        chosen = self._chosen(which, timers)
        if (least := min(each.left for each in chosen)) + seconds <= 0:
            return f"残りは{duration(least)}しかないので、そこまでは縮められぬ。"
        if max(each.left for each in chosen) + seconds > MAX_TIMER_SECONDS:
            return f"タイマーは{duration(MAX_TIMER_SECONDS)}までである。"
        kind = intent.INTENT_INCREASE_TIMER if seconds > 0 else intent.INTENT_DECREASE_TIMER
        await self._async_each(kind, chosen, timers, _parts(abs(seconds)))
        done = remark(
            f"タイマーを{duration(abs(seconds))}{'延ばした' if seconds > 0 else '縮めた'}"
        )
        return f"{done}残りは{listing([duration(each.left + seconds) for each in chosen])}である。"

    async def _async_change(self, request: ChangeTimer, timers: list[_Timer]) -> str:
        """Start a timer afresh, so that it goes by its new length from now on."""
        which, seconds = request.which, request.seconds
        if seconds and request.or_start and not (which.lengths or self._own(timers)):
            return await self._async_start_here(seconds)
        if seconds == 0:
            self._meant(which, timers)
            return "「3分に変更して」のように、長さも言ってくれ。"
        chosen = self._chosen(which, timers)
        if not all(async_device_supports_timers(self.house.hass, e.device_id) for e in chosen):
            return _CANNOT_RING
        await self._async_cancel(chosen, timers)
        for each in chosen:
            name = "" if each.name.endswith(f"つ目の{_lengths([each])}タイマー") else each.name
            await self._async_start(each.device_id, seconds or each.length, name)
        change = f"{duration(seconds)}に変えた" if seconds else "かけ直した"
        return remark(f"{_lengths(chosen)}のタイマーを{change}")

    async def _async_each(
        self,
        kind: str,
        chosen: list[_Timer],
        among: list[_Timer],
        slots: dict[str, int | str] | None = None,
    ) -> None:
        """Send an intent for each timer, or for none if one of them cannot be singled out."""
        # The named go first: once cancelled or paused, they no longer hide an unnamed twin.
        chosen = sorted(chosen, key=lambda each: not each.name)
        rest = list(among)
        for timer in chosen:
            if any(_is_mistakable(timer, other) for other in rest):
                raise _DeclinedError(
                    f"{_lengths([timer])}のタイマーがいくつもあって、見分けられぬ。"
                )
            if not slots:
                rest.remove(timer)
        for timer in chosen:
            await self._async_intent(kind, timer.marks | (slots or {}), timer.device_id)

    async def _async_timers(self, slots: dict[str, int | str] | None = None) -> list[_Timer]:
        answer = await self._async_intent(intent.INTENT_TIMER_STATUS, slots or {})
        return [_Timer.of(each) for each in answer["timers"]]

    async def _async_intent(
        self, kind: str, slots: dict[str, int | str], device_id: str | None = None
    ) -> dict[str, Any]:
        response = await intent.async_handle(
            self.house.hass,
            DOMAIN,
            kind,
            {name: {"value": value} for name, value in slots.items()},
            context=self.utterance.context,
            language=self.utterance.language,
            assistant=conversation.DOMAIN,
            device_id=device_id or self.utterance.device_id,
        )
        return response.speech_slots


def _is_mistakable(timer: _Timer, other: _Timer) -> bool:
    alike = (timer.device_id, timer.length) == (other.device_id, other.length)
    return alike and timer.id != other.id and timer.name in ("", other.name)


def _settled(which: WhichTimer, fitting: list[_Timer]) -> list[_Timer]:
    """Return the timers if the speaker meant them all, or else ask."""
    if which.every or len(fitting) <= max(len(set(which.lengths)), 1):
        return fitting
    if len({each.length for each in fitting}) == 1 or which.lengths:
        raise _DeclinedError(
            f"{_lengths(fitting)}のタイマーが{len(fitting)}つある。"
            "まとめてよければ、「全部」をつけて言ってくれ。"
        )
    raise _DeclinedError(f"{_lengths(fitting)}のタイマーがある。どれのことか？")


def _lengths(timers: Sequence[_Timer]) -> str:
    return listing(list(dict.fromkeys(duration(each.length) for each in timers)))


def _parts(seconds: int) -> dict[str, int | str]:
    parts = {"hours": seconds // 3600, "minutes": seconds // 60 % 60, "seconds": seconds % 60}
    return {unit: number for unit, number in parts.items() if number}


def _status(timers: Sequence[_Timer]) -> str:
    return "".join(
        f"{f'{duration(each.length)}の' if len(timers) > 1 else ''}タイマーは"
        f"残り{duration(each.left)}{'である' if each.running else 'で、一時停止しておる'}。"
        for each in timers
    )
