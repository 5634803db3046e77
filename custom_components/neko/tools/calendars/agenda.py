"""Reads out what the calendars hold for some days."""

from typing import override

from homeassistant.util import dt as dt_util

from ...language.ja.names.events import is_rubbish
from ...types.facts import Fact
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..tool import Arguments, Effect, Tool
from .sources import DAY, apology, async_calendars, async_read, days_asked, is_in_hours, label
from .wording import listed, period_fact


class ReadAgenda(Tool):
    """Takes `days_ahead`, `days` and the `hours` of each. Of today it tells what is to come.

    It may be of one `calendar`, and may ask whether the time is `free`.
    """

    name = "agenda"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        calendars = await async_calendars(context.hass, caller, arguments.get("calendar", ""))
        if isinstance(calendars, Result):
            return calendars
        (first, last), hours = days_asked(arguments), arguments.get("hours")
        remaining = arguments["days_ahead"] == 0 and not (hours or arguments.get("whole"))
        overnight = DAY * bool(hours and hours[1] > 24)
        since = dt_util.now() if remaining else first
        events, unread = await async_read(calendars, since, last + overnight)
        if len(unread) == len(calendars):
            return Result(Status.UNAVAILABLE, apology(unread))
        events = [each for each in events if is_in_hours(each, arguments)]
        if free := arguments.get("free"):
            events = [each for each in events if not is_rubbish(each.title, label(each.calendar))]
        when, several = period_fact(arguments), arguments["days"] > 1
        if remaining and (several or not events):
            when = Fact("span.remaining", day=when)
        fact = Fact("agenda.events", when=when, events=listed(events, first, with_day=several))
        if not events:
            key = "agenda.free" if free and not unread else "agenda.empty"
            fact = Fact(key, when=when or Fact("span.meanwhile"))
        rows = [each.as_row() for each in events]
        # Anybody can send an invitation.
        return Result(Status.DONE, (fact, *apology(unread)), {"events": rows}, untrusted=bool(rows))

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("agenda.failed")
