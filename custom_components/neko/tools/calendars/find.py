"""Tells when an event is."""

from typing import override

from homeassistant.util import dt as dt_util

from ...types.facts import Day, Fact, clip
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..tool import Arguments, Effect, Tool
from .search import FoundEvents, async_search, nth_coming
from .sources import MAX_TITLE_SAID, Appointment, days_asked
from .wording import last_moment, listed, period_fact, span_fact, titled, when_fact

MAX_ROWS = 100


class FindEvents(Tool):
    """Takes a search, and may `tell` an event's `end`, its `place` or the days `until` it.

    `nth` is 0 for the next event and -1 for the last. A `probe` fails unless there is any to tell.
    """

    name = "event_find"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        found = await async_search(context.hass, caller, arguments, to_tell=True)
        if isinstance(found, Result):
            return found
        events = _chosen(found, arguments)
        if arguments.get("probe"):
            tells = events and (arguments.get("tell") != "place" or events[0].event.location)
            return Result(Status.DONE if tells else Status.NOT_FOUND, ())
        if events:
            facts = [_fact(events, arguments)]
        else:
            facts = [nothing_found(arguments)]
            if "days" in arguments and arguments.get("name") and found.others:
                later = found.others[0]
                facts.append(Fact("event.then", event=titled(later.event.start, later.title)))
        status = (
            Status.DONE if events or "days" in arguments or "nth" in arguments else Status.NOT_FOUND
        )
        rows = [each.as_row() for each in events[:MAX_ROWS]]
        quotes = bool(events or found.others)
        return Result(status, (*facts, *found.apology), {"events": rows}, untrusted=quotes)

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("agenda.failed")


def _chosen(found: FoundEvents, arguments: Arguments) -> list[Appointment]:
    """With no days given, that is the nearest day's."""
    events, nth = found.fitting, arguments.get("nth")
    if nth is not None and nth >= 0:
        return nth_coming(events, nth, begun=False)
    if "days" in arguments:
        return events if nth is None else events[-1:]
    if nth is not None or (arguments.get("past") and found.others) or not events:
        return [] if "starts" in arguments else found.others[-1:]
    return [each for each in events if each.start.date() == events[0].start.date()]


def _fact(events: list[Appointment], arguments: Arguments) -> Fact:
    first, now, tell = events[0], dt_util.now(), arguments.get("tell")
    event, title, days = first.event, first.title, (first.start.date() - now.date()).days
    if tell == "place":
        place = clip(event.location or "", MAX_TITLE_SAID)
        key = "event.place" if place else "event.no_place"
        return Fact(key, event=titled(event.start, title), place=place)
    if tell == "end":
        return Fact("event.ends", title=title, when=when_fact(last_moment(event.end)))
    if tell == "until" and days > 0:
        return Fact("event.countdown", title=title, when=when_fact(first.start.date()), days=days)
    if "name" not in arguments and "nth" in arguments and arguments["nth"] >= 0:
        return Fact("event.next", event=titled(event.start, title))
    if len(events) > 1 or arguments.get("days") == 1:
        since = days_asked(arguments)[0] if "days" in arguments else first.start
        several = arguments.get("days", 1) > 1
        told = listed(events, since, with_day=several)
        if several:
            return Fact("agenda.events", when=None, events=told)
        return Fact("event.of_day", day=Day(since.date(), now.date()), events=told)
    if first.end <= now:
        return Fact("event.was", title=title, when=when_fact(event.start))
    when = span_fact(event.start, event.end) if event.all_day else when_fact(event.start)
    return Fact("event.is", title=title, when=when)


def nothing_found(arguments: Arguments) -> Fact:
    """Return what is said when a search finds no event."""
    when = period_fact(arguments) or Fact("span.meanwhile") if "days" in arguments else None
    if name := arguments.get("name"):
        return Fact("event.none", when=when, name=name)
    return Fact("agenda.empty", when=when or Fact("span.remaining", day=None))
