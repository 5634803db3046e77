"""Sends a message several ways at once, without holding up the reply."""

import asyncio
from collections.abc import Coroutine, Mapping
from functools import partial
from typing import Any

from ..devices.house import PATIENCE_S
from ..language.ja.text.phrasing import listing
from ..notifications import async_leave_notice
from ..states import name_of
from ..types.outcomes import Status
from .base import Result
from .kit import Kit

DELIVERY_TIMEOUT_S = 330


async def async_deliver(
    kit: Kit, sendings: Mapping[str, Coroutine[Any, Any, bool]], done: str, underway: str
) -> Result:
    """Start the sendings, by entity id, and say how they stand. A late failure is notified."""

    async def bounded(sending: Coroutine[Any, Any, bool]) -> bool:
        try:
            return await asyncio.wait_for(sending, DELIVERY_TIMEOUT_S)
        except TimeoutError:
            return False

    def ended(entity_id: str, task: asyncio.Task[bool]) -> None:
        if _status(task) is Status.FAILED and not task.cancelled():
            news = f"すまぬ、{name_of(kit.hass, entity_id)}には届かなかった。"
            async_leave_notice(kit.hass, news, entity_id)

    tasks = {
        entity_id: kit.entry.async_create_background_task(kit.hass, bounded(each), "neko delivery")
        for entity_id, each in sendings.items()
    }
    try:
        await asyncio.wait(tasks.values(), timeout=PATIENCE_S)
    finally:
        for entity_id, task in tasks.items():
            if not task.done():
                task.add_done_callback(partial(ended, entity_id))
    statuses = {entity_id: _status(task) for entity_id, task in tasks.items()}
    failed = [name_of(kit.hass, each) for each, status in statuses.items() if not status.ok]
    none = len(failed) == len(tasks)
    speech = "" if none else underway if Status.UNDERWAY in statuses.values() else done
    return Result(
        speech + (f"{listing(failed)}には、届かなかった。" if failed else ""),
        {"results": [{"entity_id": key, "status": each.value} for key, each in statuses.items()]},
        "undelivered" if none else None,
    )


def _status(task: asyncio.Task[bool]) -> Status:
    if not task.done():
        return Status.UNDERWAY
    sent = not task.cancelled() and task.exception() is None and task.result()
    return Status.DONE if sent else Status.FAILED
