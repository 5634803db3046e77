"""Carries out what the reflex understood, and says how it went."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ..devices import wording
from ..devices.house import House, Order
from ..devices.readings import is_active, is_known
from ..language.ja.names.roles import is_lock_switch
from ..language.ja.reflex.meanings import (
    TIMER_REQUESTS,
    Agenda,
    Choose,
    ClockIn,
    Control,
    EditList,
    Forecast,
    ListActive,
    Missing,
    Read,
    Request,
    Simple,
)
from ..language.ja.text.phrasing import figure, listing, remark
from ..tools import CONTROL_DEVICE, OBSERVE
from ..tools.control_device import arguments_for, report
from ..tools.observe import ONLY_NOW, async_tell_clock_in, read, tell_date, tell_time
from ..types.catalog import Device, Kind
from ..types.commands import Action
from ..types.outcomes import Outcome, Status
from . import lines
from .chores import Chores
from .session import Opening, Thread
from .timers import Timers
from .turn import Step, Turn

MAX_EXAMPLES = 2  # of a turn's calls, kept in the model's history
MAX_ACTIVE_LISTED = 8

_REFUSALS = {
    Simple.LATER: (
        "あとで動かす約束は、吾輩にはできぬ。その時に言うか、オートメーションにしてくれ。"
    ),
    Simple.ONLY_NOW: ONLY_NOW,
    Simple.ALL_BUT_A_ROOM: "部屋をよけて掃除させることは、吾輩にはできぬ。",
}
_OPENINGS = ("door", "window", "opening", "garage_door", "lock")

type _Told = tuple[Sequence[str], str]  # the openers that suit, and the reply


@dataclass(frozen=True, slots=True)
class Errands:
    """One reflex turn."""

    house: House
    turn: Turn
    thread: Thread
    opening: Opening
    _failures: list[str] = field(default_factory=list)

    async def async_run(self, requests: Sequence[Request]) -> None:
        """Do it all, with the devices worked together, and then speak."""
        told = await self.turn.async_wait(self._async_do(requests))
        if not self.turn.utterance.japanese:  # only a yes comes this way
            line = lines.Line.NOT_ALL_DONE if self._failed() else lines.Line.DONE
            self.turn.say((self.turn.guard_line or line).text(False))
            return
        if not self.turn.sentences:
            self.turn.say(random.choice(told[0][0]))
        for _, reply in sorted(told, key=lambda each: each[1].endswith("？")):
            self.turn.say(reply)

    async def _async_do(self, requests: Sequence[Request]) -> list[_Told]:
        # First, or putting back a group would also put back the member that is meant instead.
        told = [await self._async_undo()] if Simple.UNDO in requests else []
        chores = Chores(self.house, self.turn.utterance)
        controls = [
            each for each in requests if isinstance(each, Control) and not chores.can_clean(each)
        ]
        told += [await self._async_control(controls)] if controls else []
        for request in requests:
            if request not in (*controls, Simple.UNDO):
                told.append(await self._async_other(request))
        return told

    async def _async_control(self, controls: Sequence[Control]) -> _Told:
        orders = [(device, each.command) for each in controls for device in each.devices]
        swept = {device for each in controls if each.sweep for device in each.devices}
        outcomes = await self.house.async_control(orders, self.turn.asker, swept=swept)
        news = [
            each
            for each in outcomes
            if each.device not in swept or each.status is not Status.ALREADY
        ]
        openers, reply = self._report(news or outcomes)
        unaimed = {device for each in controls if each.rooms for device in each.devices}
        if any(each.device in unaimed and each.status.ok for each in outcomes):
            reply += "部屋を選んでは頼めぬゆえ、行ける所はみな掃除するぞ。"
        if any(map(_is_either_way, outcomes)):
            reply += "オンとオフのどちらで鍵がかかるのか分からぬゆえ、オンかオフで言ってくれ。"
        return openers, reply

    def _report(self, outcomes: Sequence[Outcome]) -> _Told:
        result = report(outcomes)
        self.turn.note(result)
        for each in outcomes[:MAX_EXAMPLES]:
            arguments = {"name": each.label, **arguments_for(each.command)}
            self.turn.steps.append(Step(CONTROL_DEVICE.name, arguments, report([each]).speech))
        if self.turn.unconfirmed:
            return lines.MUSINGS, result.speech
        return lines.REGRETS if result.error else lines.ASSENTS, result.speech

    async def _async_other(self, request: Request) -> _Told:
        if isinstance(request, TIMER_REQUESTS):
            return lines.MUSINGS, await Timers(self.house, self.turn.utterance).async_do(request)
        chores = Chores(self.house, self.turn.utterance)
        match request:
            case Read(devices, room_temperature):
                replies = [await self._async_read(each, room_temperature) for each in devices]
                return lines.MUSINGS, "".join(replies)
            case Control():
                return lines.MUSINGS, await chores.async_clean(request)
            case ListActive(devices, ways_in):
                return lines.MUSINGS, self._list_active(devices, ways_in=ways_in)
            case Choose((device,)):
                return lines.MUSINGS, f"{self.house.label(device, placed=True)}のことか？"
            case Choose(candidates):
                label = partial(self.house.label, placed=True)
                return lines.REGRETS, wording.ask_which(candidates, label)
            case Missing(name, area):
                return lines.REGRETS, wording.not_found(name, area.names[0] if area else None)
            case Forecast():
                return lines.MUSINGS, await chores.async_forecast(request)
            case Agenda():
                return lines.MUSINGS, await chores.async_agenda(request)
            case EditList(device, items, remove):
                return lines.MUSINGS, await chores.async_edit_list(device, items, remove=remove)
            case _:
                return await self._async_simple(request)

    async def _async_simple(self, request: Request) -> _Told:
        match request:
            case Simple.TIME | Simple.DATE:
                now = f"今は{tell_time()}" if request is Simple.TIME else f"今日は{tell_date()}"
                self.turn.steps.append(Step(OBSERVE.name, {"target": "time"}, now))
                return lines.MUSINGS, f"{now}である。"
            case ClockIn(place, zone):
                return lines.MUSINGS, await async_tell_clock_in(place, zone)
            case Simple.YES if self.opening.confirming:
                return await self._async_go_ahead()
            case Simple() if request in _REFUSALS:
                return lines.REGRETS, _REFUSALS[request]
            case _:
                return lines.MUSINGS, "では、そのままにしておくぞ。"

    async def _async_go_ahead(self) -> _Told:
        asker, reply = self.turn.asker, ""
        if orders := self.opening.unconfirmed:
            outcomes = await self.house.async_control(orders, replace(asker, consents=True))
            reply = self._report(outcomes)[1]
        for held in self.opening.held:
            result = await held(asker)
            self.turn.note(result)
            self._failures.extend([result.error] if result.error else [])
            reply += result.speech
        return lines.REGRETS if self._failed() else lines.ASSENTS, reply

    def _failed(self) -> bool:
        return bool(self._failures) or not all(each.status.ok for each in self.turn.outcomes)

    async def _async_undo(self) -> _Told:
        deeds = self.thread.deeds
        orders: list[Order] = [(each.device, each.undo) for each in reversed(deeds) if each.undo]
        stuck = [each.label for each in deeds if not each.undo]
        sorry = f"{listing(stuck)}は、元に戻せぬ。" if stuck else ""
        if not orders:
            return lines.REGRETS, sorry or "元に戻すような操作は、しておらぬ。"
        openers, reply = self._report(await self.house.async_control(orders, self.turn.asker))
        return openers, sorry + reply

    async def _async_read(self, device: Device, room_temperature: bool) -> str:
        state = self.house.hass.states.get(device.entity_id)
        if device.kind is Kind.TODO and is_known(state):
            return await Chores(self.house, self.turn.utterance).async_read_list(device)
        if device.kind is Kind.CLIMATE and room_temperature:
            degrees = state.attributes.get("current_temperature") if state else None
            label = self.house.label(device)
            if degrees is None:
                return f"温度計がなく、{label}にも室温は分からぬ。"
            return f"{label}の測った室温は{figure(degrees)}度である。"
        reply = read(self.house, [device]).speech
        if len(self.turn.steps) < MAX_EXAMPLES:
            target = f"meter:{self.house.label(device)}"
            self.turn.steps.append(Step(OBSERVE.name, {"target": target}, reply))
        return reply

    def _list_active(self, devices: Sequence[Device], *, ways_in: bool) -> str:
        groups: dict[str, list[str]] = {}
        unknown, at_rest = [], []
        for device in devices:
            state = self.house.hass.states.get(device.entity_id)
            either_way = is_lock_switch(device) and not device.on_unlocks
            if state is None or not is_known(state) or either_way:
                unknown.append(self.house.label(device))
            elif is_active(state):
                verb = "開いておる" if ways_in else _activity(device)
                groups.setdefault(verb, []).append(self.house.label(device, placed=True))
            else:
                at_rest.append(self.house.label(device))
        replies = [
            remark(f"{listing(labels, MAX_ACTIVE_LISTED)}が{verb}")
            for verb, labels in groups.items()
        ]
        if not replies and at_rest and ways_in:
            # By name, since a window with no sensor may still be open.
            replies.append(remark(f"{listing(at_rest)}は、閉まっておる"))
        elif not replies and at_rest:
            verbs = {_activity(device) for device in devices}
            replies.append(f"{verbs.pop() if len(verbs) == 1 else 'ついておる'}ものはない。")
        if unknown:
            replies.append(f"{listing(unknown)}は、状態が分からぬ。")
        return "".join(replies) or "そのような機器は見当たらぬ。"


def _is_either_way(outcome: Outcome) -> bool:
    locking = outcome.command.action in (Action.LOCK, Action.UNLOCK)
    return locking and outcome.device.kind is Kind.SWITCH and outcome.status is Status.UNSUPPORTED


def _activity(device: Device) -> str:
    opens = device.kind in (Kind.COVER, Kind.LOCK) or device.device_class in _OPENINGS
    if opens or is_lock_switch(device):
        return "開いておる"
    return "動いておる" if device.kind is Kind.VACUUM else "ついておる"
