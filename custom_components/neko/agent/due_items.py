"""Carries out what has come due, or else reports it. Each firing ends in exactly one of the two."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from datetime import date, timedelta
from functools import partial

from homeassistant.core import Context, callback
from homeassistant.util import dt as dt_util

from ..const import LOGGER
from ..error_log import log_fault
from ..language.timings import day_and_time, daytime
from ..notifications import async_leave_notice, async_send_to, async_would_others_read
from ..schedule import Firing, ItemKind, Occurrence
from ..schedule.item import GRACE, Untold
from ..schedule.schedule import keep_untold
from ..schedule.waiting import STARTING_UP, async_wait_until
from ..states import is_usable
from ..tools import Caller, Executor, Right
from ..tools.schedule.describe import change_fact, deed_fact, item_fact, places
from ..tools.schedule.watching import can_watch
from ..types.calls import Consent
from ..types.facts import Fact
from ..types.results import Outcome, Result
from ..types.timing import Condition
from .late_answers import late_failure

LATE_AFTER = timedelta(minutes=2)  # then a reminder says when it was for
TIMER_RINGS_IN = timedelta(seconds=2)

type News = list[Fact | Outcome]


class _CancelledMeanwhileError(Exception):
    """A reminder was cancelled in the turn that it was waiting for."""


class DueItems:
    """Nothing that may have had its effect is tried again."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._context = executor.context
        self._hass = executor.context.hass
        self._schedule = executor.context.schedule
        self._reporting = asyncio.Lock()  # so that a kill can repeat one report, and not a batch

    async def async_carry_out(self, firing: Firing) -> None:
        """Take a firing to its end."""
        await self._context.home.async_catalog()
        try:
            news = await self._async_try(firing)
        except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
            log_fault("A scheduled item was cut short", err)
            news = [*self._missed(firing, firing.due[:-1]), self._interrupted(firing)]
        async with self._reporting if news else nullcontext():
            untold = await self._async_report(firing, news) if self._stands(firing) else None
            await self._schedule.async_finish(firing, untold)

    async def _async_try(self, firing: Firing) -> News:
        item = firing.item
        watched = item.when.entity_ids if isinstance(item.when, Condition) else ()
        if not firing.expired:
            await self._async_wait_for(watched)
        if firing.expired or not all(can_watch(self._context, each) for each in watched):
            return [Fact("missed.expired", what=item_fact(self._context, item))]
        if item.kind is ItemKind.ALARM:
            return await self._async_ring(firing)
        carry_out = self._async_remind if item.kind is ItemKind.REMINDER else self._async_call
        news = [self._interrupted(firing)] if firing.begun else await carry_out(firing)
        if news == self._missed(firing, firing.due[-1:]):
            return self._missed(firing, firing.due)
        return [*self._missed(firing, firing.due[:-1]), *news]

    async def _async_report(self, firing: Firing, news: News) -> Untold | None:
        """Send news to the notify targets, or else return it to be told."""
        item, targets = firing.item, self._context.options.notify_targets
        if not news or await async_send_to(self._hass, targets, self._words(firing, *news)):
            return None
        count = len(firing.due)
        if earlier := self._schedule.contents.untold.get(item.id):
            news = [*news, Fact("missed.earlier", count=earlier.count)]
            count += earlier.count
        text, shown = self._words(firing, *news), None
        if (
            item.kind is ItemKind.REMINDER
            and item.text
            and await async_would_others_read(self._hass, item.asker.user_id)
        ):
            shown = self._words(firing, Fact("missed.private"))
        async_leave_notice(self._hass, shown or text, item.id)
        return Untold(item.id, text, item.asker.user_id, count)

    async def _async_ring(self, firing: Firing) -> News:
        alarms, item, last = self._context.alarms, firing.item, firing.due[-1]
        # Even a late one waits for its satellite, which may have rung for it meanwhile.
        await self._async_wait_for(item.speakers)
        rang = False
        if not (firing.begun or _is_stale(firing)):
            if not (item.speakers or alarms.can_ring(item)):
                await self._schedule.async_begin(firing)
                alarm = Fact("due.alarm", time=_dated(last))
                return [*self._missed(firing, firing.due[:-1]), alarm]
            await self._async_wait_for_a_bell(firing)
            rang = not _is_stale(firing) and await self._async_ring_others(firing)
        await self._async_wait_for_own(firing, rang)
        unrung = [e for e in firing.due if not (alarms.have_rung(item, e) or (rang and e is last))]
        away = [e for e in alarms.ring_by_themselves(item) if not is_usable(self._hass, e)]
        doubtful = [each for each in unrung if away or (firing.begun and each is last)]
        news = self._missed(firing, [each for each in unrung if each not in doubtful])
        if doubtful:
            news.append(Fact("missed.unconfirmed", what=self._what(firing, doubtful[-1])))
        if len(doubtful) > 1:
            news.append(Fact("missed.earlier", count=len(doubtful) - 1))
        return news

    async def _async_wait_for_a_bell(self, firing: Firing) -> None:
        """Wait out the grace for a speaker that is away. A phone may wake them meanwhile."""
        item = firing.item

        def is_back() -> bool:
            return any(is_usable(self._hass, e) for e in item.speakers) or not self._stands(firing)

        if item.speakers and not is_back():
            where = places(self._context, item.speakers)
            text = self._words(firing, Fact("missed.away", time=_daytime(firing), place=where))
            await async_send_to(self._hass, self._context.options.notify_targets, text)
            await async_wait_until(self._hass, is_back, GRACE[item.kind], firing.deadline)

    async def _async_ring_others(self, firing: Firing) -> bool:
        name, speech = Fact("item_kind.alarm"), Fact("due.alarm", time=_daytime(firing))
        rang = await self._schedule.async_begin(firing) and (
            await self._context.alarms.async_ring_others(
                firing.item, self._words(firing, name), self._words(firing, speech)
            )
        )
        if rang:  # a timer has only been started, and a kill would still silence it
            await async_wait_until(self._hass, lambda: False, TIMER_RINGS_IN, firing.deadline)
        return rang

    async def _async_wait_for_own(self, firing: Firing, rang: bool) -> None:
        """Once a firing is over, its time is taken from satellites that have yet to ring."""
        alarms, item = self._context.alarms, firing.item

        def have_rung() -> bool:
            selves = alarms.own(alarms.ring_by_themselves(item))
            done = [each for each in selves if firing.key in (each.report.rung or ())]
            waited_for = [each for each in selves if each.connected or not (rang or done)]
            return all(each in done for each in waited_for) or not self._stands(firing)

        await async_wait_until(self._hass, have_rung, GRACE[item.kind], firing.deadline)

    async def _async_remind(self, firing: Firing) -> News:
        item, last = firing.item, firing.due[-1]
        await self._async_wait_for(item.speakers)
        if _is_stale(firing):
            return self._missed(firing, [last])
        if item.text:
            fact = Fact("due.reminder", text=item.text)
        elif isinstance(item.when, Condition):
            fact = Fact("due.change", change=change_fact(self._context, item.when))
        else:
            fact = Fact("due.time", time=_daytime(firing))
        late = dt_util.utcnow() - last.at > LATE_AFTER
        was_for = [Fact("due.was_for", time=_daytime(firing))] if late else []
        speech = self._words(firing, *was_for, fact)
        # A smart speaker could take the words for an order.
        speakers = () if self._context.reach_finder.speech_reach(speech) else item.speakers
        if any(await asyncio.gather(*(self._async_say(firing, e, speech) for e in speakers))):
            return []
        await self._schedule.async_begin(firing)
        return [Fact("due.was_for", time=_dated(last)), fact]

    async def _async_say(self, firing: Firing, speaker: str, speech: str) -> bool:
        async def begin() -> None:
            if not await self._schedule.async_begin(firing):
                raise _CancelledMeanwhileError

        try:
            return await self._context.announcer.async_say(speaker, speech, before=begin)
        except _CancelledMeanwhileError:
            return False
        except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
            LOGGER.warning("Could not speak on %s: %s", speaker, type(err).__name__)
            return False

    async def _async_call(self, firing: Firing) -> News:
        item, last = firing.item, firing.due[-1]
        await self._async_wait_for(_devices(firing))
        is_next = partial(self._is_next, firing)
        await async_wait_until(self._hass, is_next, GRACE[item.kind], firing.deadline)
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
            partial(self._async_failed_late, firing),
            denied=frozenset(Right),
            consent=Consent.TO_THIS_CALL,
            language=item.asker.language,
            scheduled=True,
        )
        calls = [(each, caller) for each in item.calls]
        result = Result.joined([each async for _, each in self._executor.async_run_all(calls)])
        failed = [e for e in result.facts if not (isinstance(e, Outcome) and e.status.ok)]
        if result.status.ok:
            return []
        return [Fact("missed.failed", what=what, why=self._words(firing, *failed))]

    def _is_next(self, firing: Firing) -> bool:
        """After an outage, 7:00's "on" must not land after 7:05's "off"."""
        return not any(
            each.due[-1].at < firing.due[-1].at and _devices(each) & _devices(firing)
            for each in self._schedule.contents.firings.values()
            if not _is_stale(each)
        )

    @callback
    def _async_failed_late(self, firing: Firing, outcome: Outcome) -> None:
        async def report() -> None:
            if untold := await self._async_report(firing, [late_failure(outcome)]):
                await self._schedule.async_change(partial(keep_untold, untold=untold), anyway=True)

        self._context.entry.async_create_background_task(self._hass, report(), "neko firing")

    async def _async_wait_for(self, entity_ids: Collection[str]) -> None:
        def ready() -> bool:
            return all(is_usable(self._hass, each) for each in entity_ids)

        await async_wait_until(self._hass, ready, STARTING_UP, dt_util.utcnow() + STARTING_UP)

    def _stands(self, firing: Firing) -> bool:
        """Tell whether it has not been cancelled."""
        return firing.key in self._schedule.contents.firings

    def _interrupted(self, firing: Firing) -> Fact:
        return Fact("missed.interrupted", what=self._what(firing, firing.due[-1]))

    def _missed(self, firing: Firing, due: Sequence[Occurrence]) -> News:
        if not due:
            return []
        key = "missed.late" if len(due) == 1 else "missed.several"
        return [Fact(key, what=self._what(firing, due[-1]), count=len(due))]

    def _what(self, firing: Firing, occurrence: Occurrence) -> Fact:
        """Return one time of an item, as a noun."""
        item, time = firing.item, _dated(occurrence)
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


def _devices(firing: Firing) -> set[str]:
    return {each for call in firing.item.calls for each in call.arguments["entity_ids"]}


def _daytime(firing: Firing) -> Fact:
    return daytime(dt_util.as_local(firing.due[-1].at).time())


def _dated(occurrence: Occurrence) -> Fact:
    """Name the day as from the other half of its year: 「今日」 may be read tomorrow."""
    at = dt_util.as_local(occurrence.at)
    return day_and_time(at, date(at.year, (at.month + 5) % 12 + 1, 1))
