"""The cat's use of long-term memory: storing, being reminded, and forgetting when asked."""

import asyncio
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from homeassistant.util import dt as dt_util

from ..home.outcomes import Status
from ..japanese.phrasing import clip
from ..memory import MemoryUnavailableError
from ..tools import Asker, Kit, Result, Right
from ..tools.base import NO_MEMORY
from ..tools.remember import recollect
from .asks import Forgetting
from .history import Thread
from .turn import Turn

STORE_PATIENCE_S = 0.5
MAX_FORGOTTEN = 100
JUST_NOW = timedelta(minutes=30)
_NOTHING_LEFT = "忘れるような話は、残っておらぬ。"
_USE_THE_ACTION = "声ではできぬ。管理者が「忘れる」アクションで行うのだ。"


class Recollection:
    """Long-term memory, as a turn meets it."""

    def __init__(self, kit: Kit, on_forget: Callable[[str | None], None]) -> None:
        """`on_forget` drops short-term memory: one owner's, or with `None` everybody's."""
        self._kit = kit
        self._on_forget = on_forget
        self._just_forgot = False

    async def async_before_model(self, turn: Turn) -> bool:
        """Return whether the turn may go on to a model."""
        return True

    async def async_store(
        self, turn: Turn, thread: Thread, said: str, reply: str, *, routine: bool = False
    ) -> None:
        """Store an exchange that has been spoken. A slow disk does not hold the turn open."""

        async def store() -> None:
            thread.memory_id, self._just_forgot = None, False
            try:
                thread.memory_id = await self._kit.memory.async_add(said, reply, routine=routine)
            except MemoryUnavailableError:
                self._just_forgot = True  # a repair says why

        task = self._kit.entry.async_create_task(self._kit.hass, store(), "neko store")
        await asyncio.wait([task], timeout=STORE_PATIENCE_S)

    async def async_reminders(self, turn: Turn, thread: Thread) -> list[str]:
        """Return what the model should be reminded of, since it seldom thinks to ask."""
        if Right.MEMORY in turn.asker.denied:
            return []
        found = await self._kit.memory.async_reminders(turn.utterance.text)
        if all(any(each.user in past.said for past in thread.exchanges) for each in found):
            return []
        return [f"記憶: {recollect(each)}" for each in reversed(found)]

    async def async_forget(self, **conditions: Any) -> int:
        """Delete exchanges, and all short-term memory, which may quote them."""
        self._on_forget(None)
        return await self._kit.memory.async_forget(**conditions)

    async def async_on_request(self, request: Forgetting, turn: Turn, thread: Thread) -> Result:
        """Forget the last exchange at once, or an older one after a yes."""
        asker = turn.asker
        try:
            if request.everything:
                return Result(f"すべて忘れるのは、{_USE_THE_ACTION}")
            if not request.topic:
                return await self._async_forget_last(asker, thread)
            if Right.MEMORY in asker.denied:
                return Result("ここからは、今の話しか忘れられぬ。")
            return await self._async_offer(request.topic)
        except MemoryUnavailableError:
            return Result(NO_MEMORY)

    async def _async_forget_last(self, asker: Asker, thread: Thread) -> Result:
        fresh = dt_util.utcnow() - thread.at < JUST_NOW
        ids = [thread.memory_id] if thread.memory_id and fresh else []
        if not ids and Right.MEMORY in asker.denied:
            thread.forget()
            return Result(_NOTHING_LEFT)
        # A thread does not outlast a restart, or a typed conversation.
        if not (ids or self._just_forgot):
            recent = await self._kit.memory.async_recent(1)
            ids = [each.id for each in recent if dt_util.utcnow() - each.ts < JUST_NOW]
        thread.memory_id, self._just_forgot = None, True
        forgotten = await self.async_forget(ids=ids)
        return Result("今の話は忘れたぞ。" if forgotten else _NOTHING_LEFT)

    async def _async_offer(self, topic: str) -> Result:
        found = await self._kit.memory.async_about(topic, MAX_FORGOTTEN + 1)
        if len(found) > MAX_FORGOTTEN:
            return Result(f"{MAX_FORGOTTEN}件より多く忘れるのは、{_USE_THE_ACTION}")
        if not found:
            return Result(f"「{topic}」のことは、記憶にない。")

        async def forget(_asker: Asker) -> Result:
            try:
                await self.async_forget(ids=[each.id for each in found])
            except MemoryUnavailableError:
                return Result(NO_MEMORY, error="no_memory")
            return Result("忘れたぞ。")

        more = f"など{len(found)}件" if len(found) > 1 else ""
        question = f"「{clip(found[0].user, 40)}」{more}を忘れてよいのだな？"
        return Result(question, error=Status.NEEDS_CONSENT, held=forget)
