"""Carries out what has come due, or else reports it. Each firing ends in exactly one of the two."""

import asyncio
from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial

from homeassistant.core import Context
from homeassistant.util import dt as dt_util

from ..language.timings import day_and_time, daytime
from ..notifications import async_leave_notice, async_send_to
from ..schedule import Firing, ItemKind, Occurrence
from ..schedule.item import GRACE, Untold
from ..schedule.waiting import STARTING_UP, async_wait_until
from ..states import is_usable
from ..tools import Caller, Executor, Right
from ..tools.schedule.describe import change_fact, deed_fact, item_fact, places
from ..tools.schedule.watching import can_watch
from ..types.calls import Consent
from ..types.facts import Fact
from ..types.results import Outcome, Result
from ..types.timing import Condition
from . import late_answers

LATE_AFTER = timedelta(minutes=2)  # then a reminder says when it was for

type News = list[Fact | Outcome]


class DueItems:
    """Nothing that may have had its effect is tried again."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._context = executor.context
        self._hass = executor.context.hass
        self._schedule = executor.context.schedule

    async def async_carry_out(self, firing: Firing) -> None:
        """Take a firing to its end."""
        await self._context.home.async_catalog()
        item = firing.item
        watched = item.when.entity_ids if isinstance(item.when, Condition) else ()
        if firing.expired or not all(can_watch(self._context, each) for each in watched):
            news: News = [Fact("missed.expired", what=item_fact(self._context, item))]
        elif item.kind is ItemKind.ALARM:
            news = await self._async_ring(firing)
        else:
            carry_out = self._async_remind if item.kind is ItemKind.REMINDER else self._async_call
            if firing.begun:
                news = [Fact("missed.interrupted", what=self._what(firing, firing.due[-1]))]
            else:
                news = await carry_out(firing)
            news = [*self._missed(firing, firing.due[:-1]), *news]
        await self._async_finish(firing, news)

    async def _async_finish(self, firing: Firing, news: News) -> None:
        untold = None
        if news and firing.key in self._schedule.contents.firings:
            text = self._words(firing, *news)
            if not await async_send_to(self._hass, self._context.options.notify_targets, text):
                async_leave_notice(self._hass, text, firing.item.id)
                untold = Untold(firing.item.id, text, firing.item.asker.user_id)
        await self._schedule.async_finish(firing, untold)

    async def _async_ring(self, firing: Firing) -> News:
        alarms, item, last = self._context.alarms, firing.item, firing.due[-1]

        def has_rung() -> bool:
            return alarms.have_rung(item, last) or firing.key not in self._schedule.contents.firings

        # Even a late one waits for its satellite, which may have rung for it meanwhile.
        await self._async_wait_for(item.speakers)
        rang = False
        if not (firing.begun or _is_stale(firing)) and await self._schedule.async_begin(firing):
            name, speech = Fact("item_kind.alarm"), Fact("due.alarm", time=_daytime(last))
            rang = await alarms.async_ring_others(
                item, self._words(firing, name), self._words(firing, speech)
            )
        if not rang and (selves := alarms.ring_by_themselves(item)):
            away = [each for each in selves if not is_usable(self._hass, each)]
            if len(away) == len(selves) and not (firing.begun or _is_stale(firing)):
                # A phone may wake them in time.
                fact = Fact("missed.away", time=_daytime(last), place=places(self._context, away))
                targets = self._context.options.notify_targets
                await async_send_to(self._hass, targets, self._words(firing, fact))
            await async_wait_until(self._hass, has_rung, GRACE[item.kind], firing.deadline)
        if not (rang or item.speakers or firing.begun or _is_stale(firing)):
            return [*self._missed(firing, firing.due[:-1]), Fact("due.alarm", time=_daytime(last))]
        unrung = [each for each in firing.due if not alarms.have_rung(item, each)]
        unrung = [each for each in unrung if not (rang and each is last)]
        unsure = firing.begun or not all(is_usable(self._hass, each) for each in item.speakers)
        if unrung and unsure:
            return [Fact("missed.unconfirmed", what=self._what(firing, unrung[-1]))]
        return self._missed(firing, unrung)

    async def _async_remind(self, firing: Firing) -> News:
        item, last = firing.item, firing.due[-1]
        await self._async_wait_for(item.speakers)
        if _is_stale(firing):
            return self._missed(firing, [last])
        facts = [Fact("due.reminder", text=item.text)] if item.text else []
        if isinstance(item.when, Condition):
            facts = facts or [Fact("due.change", change=change_fact(self._context, item.when))]
        else:
            facts = facts or [Fact("due.time", time=_daytime(last))]
        dated = [
            Fact("due.was_for", time=day_and_time(dt_util.as_local(last.at), _today())),
            *facts,
        ]
        speech = self._words(firing, *(dated if dt_util.utcnow() - last.at > LATE_AFTER else facts))
        # A smart speaker could take the words for an order.
        speakers = () if self._context.reach_finder.speech_reach(speech) else item.speakers
        before = partial(self._async_begin_speaking, firing)
        spoken = (self._context.announcer.async_say(e, speech, before=before) for e in speakers)
        if any(await asyncio.gather(*spoken)):
            return []
        await self._schedule.async_begin(firing)
        return [*dated]

    async def _async_begin_speaking(self, firing: Firing) -> None:
        await self._schedule.async_begin(firing)

    async def _async_call(self, firing: Firing) -> News:
        item, last = firing.item, firing.due[-1]
        await self._async_wait_for([e for call in item.calls for e in call.arguments["entity_ids"]])
        if firing.doubtful or _is_stale(firing):
            return self._missed(firing, [last])
        what = self._what(firing, last)
        if user_id := item.asker.user_id:
            user = await self._hass.auth.async_get_user(user_id)
            if not (user and user.is_active):
                return [Fact("missed.no_user", what=what)]
        if not await self._schedule.async_begin(firing):
            return []
        caller = Caller(
            Context(user_id=user_id),
            partial(late_answers.async_notify, self._context),
            denied=frozenset(Right),
            consent=Consent.TO_THIS_CALL,
            language=item.asker.language,
        )
        calls = [(each, caller) for each in item.calls]
        result = Result.joined([each async for _, each in self._executor.async_run_all(calls)])
        failed = [e for e in result.facts if not (isinstance(e, Outcome) and e.status.ok)]
        if result.status.ok:
            return []
        return [Fact("missed.failed", what=what, why=self._words(firing, *failed))]

    async def _async_wait_for(self, entity_ids: Sequence[str]) -> None:
        def ready() -> bool:
            return all(is_usable(self._hass, each) for each in entity_ids)

        await async_wait_until(self._hass, ready, STARTING_UP, dt_util.utcnow() + STARTING_UP)

    def _missed(self, firing: Firing, due: Sequence[Occurrence]) -> News:
        if not due:
            return []
        key = "missed.late" if len(due) == 1 else "missed.several"
        return [Fact(key, what=self._what(firing, due[-1]), count=len(due))]

    def _what(self, firing: Firing, occurrence: Occurrence) -> Fact:
        """Return one time of an item, as a noun."""
        item, time = firing.item, day_and_time(dt_util.as_local(occurrence.at), _today())
        if not item.timing:
            return item_fact(self._context, item)
        if item.kind is ItemKind.ALARM:
            return Fact("item.alarm", time=time)
        when = Fact("timing.at", time=time)
        if item.kind is ItemKind.CALL:
            return Fact("item.call", when=when, deed=deed_fact(self._context, item.calls))
        return Fact("item.reminder" if item.text else "item.notice", when=when, text=item.text)

    def _words(self, firing: Firing, *facts: Fact | Outcome) -> str:
        return self._context.languages.of(firing.item.asker.language).render(*facts).strip()


def _is_stale(firing: Firing) -> bool:
    return dt_util.utcnow() > firing.deadline


def _daytime(occurrence: Occurrence) -> Fact:
    return daytime(dt_util.as_local(occurrence.at).time())


def _today() -> date:
    return dt_util.now().date()
