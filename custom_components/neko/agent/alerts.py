"""Answers a cry for help: first whom to call, and then what became of the alert to the phones."""

import asyncio
from collections import deque
from collections.abc import Coroutine, Sequence
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..const import EVENT_CRY
from ..devices.controller import PATIENCE_S
from ..notifications import async_alert, async_leave_notice, async_send_to
from ..tools import ToolContext, phones
from ..tools.phones import Phone
from ..types.cries import AllClear, Cry, Danger
from ..types.facts import Fact, Listed, clip
from .late_answers import ReplyAddress
from .loudness import Loudness
from .session import MAX_SESSIONS
from .turn import Turn

AGAIN_AFTER_S = 60  # for the same danger, from the same speaker
HOUR_S = 3600
# Counted apart, so that a television cannot use up the alerts of somebody who calls the cat.
MOST_IN_AN_HOUR = 12
MOST_OVERHEARD_IN_AN_HOUR = 4
MAX_QUOTED = 80

# Advice that stays true if nothing is wrong.
_IN_CASE = {
    Danger.FIRE: Fact("in_case.fire"),
    Danger.GAS: Fact("in_case.gas"),
    Danger.INTRUDER: Fact("in_case.intruder"),
    Danger.MEDICAL: Fact("cry.unknown"),
    Danger.UNKNOWN: Fact("cry.unknown"),
}

type Sending = asyncio.Task[list[Phone]]  # gives those that took it


@dataclass(slots=True)
class _Alert:
    """The last that one speaker raised."""

    danger: Danger
    phones: list[Phone]
    sending: Sending
    at: float = field(default_factory=monotonic)

    @property
    def failed(self) -> bool:
        return bool(self.phones) and self.sending.done() and not self.sending.result()


class Alerts:
    """No rule on consent stands in the way: the owner agreed by choosing the phones."""

    def __init__(self, context: ToolContext) -> None:
        self._context = context
        self._loudness = Loudness(context)
        self._last: dict[str, _Alert] = LimitedSizeDict(size_limit=MAX_SESSIONS)
        self._raised = deque[float](maxlen=MOST_IN_AN_HOUR)
        self._raised_overheard = deque[float](maxlen=MOST_OVERHEARD_IN_AN_HOUR)

    async def async_answer(self, turn: Turn, heard: Cry | AllClear) -> None:
        """Take the turn. Reminders that were waiting to be told go on waiting."""
        reply = turn.reply
        news, reply.news = reply.news, []
        try:
            if isinstance(heard, Cry):
                await self._async_raise(turn, heard)
            else:
                await self._async_clear(turn)
        finally:
            reply.news = news

    async def _async_raise(self, turn: Turn, cry: Cry) -> None:
        reply, owner, context = turn.reply, turn.utterance.owner, self._context
        chosen = phones.chosen_phones(context.hass, context.options.notify_targets)
        self._loudness.async_raise(turn.utterance.device_id, turn.utterance.context)
        advice = Fact(f"cry.{cry.danger}") if cry.sure else _IN_CASE[cry.danger]
        reply.tell(advice, Fact("cannot_phone"))
        if not cry.sure:
            reply.tell(*([Fact("alert.if_repeated")] if chosen else []))
            return
        last = self._last.get(owner)
        is_known = last and cry.danger in (last.danger, Danger.UNKNOWN)
        if not (last and is_known and monotonic() - last.at < AGAIN_AFTER_S and not last.failed):
            if not self._take_allowance(turn, again=bool(last and last.failed)):
                reply.tell(Fact("alert.too_many") if chosen else Fact("alert.nobody"))
                return
            self._fire(turn, cry.danger, cry.words)
            facts = [Fact("alert_text.cry", place=_place(turn), words=clip(cry.words, MAX_QUOTED))]
            facts += [Fact("alert_text.overheard")] if turn.utterance.overheard else []
            text = self._text(turn, *facts)
            sending = self._start(self._async_send(chosen, text))
            last = self._last[owner] = _Alert(cry.danger, chosen, sending)
        await self._async_report(turn, last.phones, last.sending)

    async def _async_clear(self, turn: Turn) -> None:
        turn.reply.tell(Fact("cry.cleared"))
        if not (last := self._last.pop(turn.utterance.owner, None)):
            return
        self._fire(turn, None, turn.utterance.text)
        words = clip(turn.utterance.text, MAX_QUOTED)
        text = self._text(turn, Fact("alert_text.cleared", place=_place(turn), words=words))

        async def follow() -> list[Phone]:
            """It must not overtake the alert, and goes also where that may have come late."""
            await last.sending
            ids = [each.entity_id for each in last.phones]
            sent = await async_send_to(self._context.hass, ids, text)
            return [each for each in last.phones if each.entity_id in sent]

        if last.phones:
            await self._async_report(turn, last.phones, self._start(follow()))

    def _take_allowance(self, turn: Turn, *, again: bool) -> bool:
        """Count an alert, unless it is one too many. One that reached nobody is free to retry."""
        raised = self._raised_overheard if turn.utterance.overheard else self._raised
        if again:
            return True
        if len(raised) == raised.maxlen and monotonic() - raised[0] < HOUR_S:
            return False
        raised.append(monotonic())
        return True

    async def _async_send(self, chosen: Sequence[Phone], text: str) -> list[Phone]:
        hass = self._context.hass
        sent = await asyncio.gather(
            *(async_alert(hass, e.entity_id, phones.app_action(hass, e), text) for e in chosen)
        )
        return [each for each, took in zip(chosen, sent, strict=True) if took]

    async def _async_report(self, turn: Turn, chosen: list[Phone], sending: Sending) -> None:
        """Say how it went. A client that does not stream would hold back the advice meanwhile."""
        if not chosen:
            turn.reply.tell(Fact("alert.nobody"))
            return
        await asyncio.wait([sending], timeout=PATIENCE_S)
        if sending.done():
            turn.reply.tell(*_outcome(chosen, sending.result()))
            return
        turn.reply.tell(Fact("alert.underway"))

        async def tell_later() -> list[Phone]:
            text = self._text(turn, *_outcome(chosen, sent := await sending))
            address = ReplyAddress.of(self._context, turn.utterance)
            if not await address.async_tell(self._context, text, text):
                async_leave_notice(self._context.hass, text, "alert")
            return sent

        self._start(tell_later())

    def _start(self, work: Coroutine[Any, Any, list[Phone]]) -> Sending:
        """It outlasts a turn that is cut short, and a reload."""
        return self._context.hass.async_create_background_task(work, "neko alert")

    def _text(self, turn: Turn, *facts: Fact) -> str:
        return turn.reply.language.render(*facts).strip()

    def _fire(self, turn: Turn, danger: Danger | None, words: str) -> None:
        utterance, here = turn.utterance, turn.caller.here
        data = {
            "kind": danger.value if danger else "all_clear",
            "text": words,
            "overheard": bool(utterance.overheard),
            "area_id": here.id if here else None,
            "satellite_id": utterance.satellite_id,
            "device_id": utterance.device_id,
        }
        self._context.hass.bus.async_fire(EVENT_CRY, data, context=utterance.context)


def _place(turn: Turn) -> str | Fact:
    return turn.caller.here.names[0] if turn.caller.here else Fact("unknown_place")


def _outcome(chosen: list[Phone], sent: list[Phone]) -> list[Fact]:
    failed = [each.label for each in chosen if each not in sent]
    facts = [Fact("alert.sent", names=Listed([each.label for each in sent]))] if sent else []
    return facts + ([Fact("undelivered", names=Listed(failed))] if failed else [])
