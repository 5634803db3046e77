"""Sends a message several ways at once, without holding up the reply."""

import asyncio
from collections.abc import Coroutine, Mapping
from functools import partial
from typing import Any

from ..devices.controller import PATIENCE_S
from ..notifications import async_leave_notice
from ..states import name_of
from ..types.facts import Fact, Listed, Value
from ..types.results import Result, Status
from .context import ToolContext

DELIVERY_TIMEOUT_S = 330


async def async_deliver(
    context: ToolContext,
    sendings: Mapping[str, Coroutine[Any, Any, bool]],
    key: str,
    /,
    **values: Value,
) -> Result:
    """Start the sendings, by entity id, and say how they stand. A late failure is notified."""

    async def bounded(sending: Coroutine[Any, Any, bool]) -> bool:
        try:
            return await asyncio.wait_for(sending, DELIVERY_TIMEOUT_S)
        except TimeoutError:
            return False

    def ended(entity_id: str, task: asyncio.Task[bool]) -> None:
        if _status(task) is Status.FAILED and not task.cancelled():
            news = Fact("late.undelivered", name=name_of(context.hass, entity_id))
            if context.announcer.lacked_voice(entity_id):
                news = Fact("undelivered.no_voice")
            async_leave_notice(context.hass, context.languages.japanese.render(news), entity_id)

    tasks = {
        entity_id: context.entry.async_create_background_task(
            context.hass, bounded(each), "neko delivery"
        )
        for entity_id, each in sendings.items()
    }
    try:
        await asyncio.wait(tasks.values(), timeout=PATIENCE_S)
    finally:
        for entity_id, task in tasks.items():
            if not task.done():
                task.add_done_callback(partial(ended, entity_id))
    statuses = {entity_id: _status(task) for entity_id, task in tasks.items()}
    failed = [each for each, status in statuses.items() if not status.ok]
    none = len(failed) == len(tasks)
    sent = Status.UNDERWAY if Status.UNDERWAY in statuses.values() else Status.DONE
    facts = [] if none else [Fact(f"{key}.{sent}", **values)]
    unvoiced = list(filter(context.announcer.lacked_voice, failed))
    unreached = [name_of(context.hass, each) for each in failed if each not in unvoiced]
    facts += [Fact("undelivered.no_voice")] if unvoiced else []
    facts += [Fact("undelivered", names=Listed(unreached))] if unreached else []
    rows = [{"entity_id": name, "status": each.value} for name, each in statuses.items()]
    return Result(Status.UNDELIVERED if none else sent, tuple(facts), {"results": rows})


def no_speaker(target: str | None) -> Result:
    """Say that there is nowhere to speak."""
    fact = Fact("error.no_speaker.there", target=target) if target else None
    return Result.failure(Status.NO_SPEAKER, fact)


def _status(task: asyncio.Task[bool]) -> Status:
    if not task.done():
        return Status.UNDERWAY
    sent = not task.cancelled() and task.exception() is None and task.result()
    return Status.DONE if sent else Status.FAILED
