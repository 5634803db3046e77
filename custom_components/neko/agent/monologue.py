"""The cat thinks aloud. The model is given no tools here, so it cannot work a device."""

import asyncio
import random
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import time
from difflib import SequenceMatcher
from enum import StrEnum
from typing import Any

from homeassistant.core import Context, callback
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.util import dt as dt_util

from ..const import EVENT_MONOLOGUE
from ..language.backstop import Backstop
from ..language.ja import prompts
from ..language.ja.text.activities import WORDS
from ..language.ja.text.folding import spell
from ..memory import MemoryUnavailableError
from ..model.prompt import plain
from ..model.writer import Writer, sentences_of
from ..server.errors import ServerError
from ..states import is_occupied
from ..store import Store
from ..tools import ToolContext
from ..tools.activity import FROM_CAMERA, FROM_SENSORS, is_guessed
from ..types.facts import clip
from .agent import Agent
from .surroundings import Surroundings, async_look_around
from .useful_remarks import Remark, UsefulRemarks

THINK_TIMEOUT_S = 240
MAX_TOKENS = 160
MAX_LENGTH = 100
KEPT = 40
SHOWN_TO_MODEL = 3
ALIKE = 0.75
# Of wakes, when both channels are open. A die decides: if posts came when there is nobody to
# speak to, their timing would say that the house is empty.
POST_SHARE = 0.15
UNKNOWN = "unknown"


class Choice(StrEnum):
    """What came of a wake."""

    SPEAK = "speak"
    POST = "post"
    SILENT = "silent"
    BUSY = "busy"
    OFF = "off"


@dataclass(frozen=True, slots=True)
class Wake:
    """What a monologue is allowed."""

    context: Context
    channels: Collection[str] = ("voice",)
    quiet: tuple[time, time] | None = None
    occupancy: str | None = None

    @property
    def in_quiet_hours(self) -> bool:
        """Whether it is now between the two times, which may span midnight."""
        if self.quiet is None:
            return False
        (start, end), now = self.quiet, dt_util.now().time()
        return start <= now < end if start <= end else not end <= now < start


@dataclass(frozen=True, slots=True)
class Musing:
    """The response, and the event's data."""

    choice: Choice
    reason: str
    text: str = ""
    why: str = ""  # in the model's words
    activity: str | None = None

    def as_dict(self) -> dict[str, Any]:
        """Return it as JSON."""
        return asdict(self) | {"choice": self.choice.value}


class Monologue:
    """Runs one wake at a time."""

    def __init__(self, tools: ToolContext, agent: Agent, writer: Writer, store: Store) -> None:
        self._tools = tools
        self._agent = agent
        self._writer = writer
        self._store = store
        self._running = asyncio.Lock()
        self._remarks = UsefulRemarks(tools, store)
        self._has_put_off_remark = False

    async def async_wake(self, wake: Wake) -> Musing:
        """Observe, and then speak, post or stay silent."""
        if self._running.locked() or self._agent.idle.is_busy or self._would_intrude():
            return Musing(Choice.BUSY, "in_use")
        async with self._running:
            musing = await self._async_muse_or_remark(wake)
        if musing.choice in (Choice.SPEAK, Choice.POST):
            notes = self._store.data
            entry = {"ts": dt_util.now().isoformat(timespec="seconds")} | musing.as_dict()
            notes.monologues = [*notes.monologues, entry][-KEPT:]
            self._store.async_schedule_save()
        self._tools.hass.bus.async_fire(EVENT_MONOLOGUE, musing.as_dict(), context=wake.context)
        return musing

    async def _async_muse_or_remark(self, wake: Wake) -> Musing:
        """A useful remark waits for a model that has something to say, but only for one wake."""
        musing = Musing(Choice.SILENT, "chosen")
        if not (self._has_put_off_remark and await self._async_remark(wake)):
            musing = await self._async_deliver(await self._async_think_unless_needed(wake))
        if musing.choice is Choice.BUSY:
            return musing
        remark = await self._async_remark(wake)
        self._has_put_off_remark = bool(remark) and musing.choice is not Choice.SILENT
        if not (remark and remark.fact) or self._has_put_off_remark:
            return musing
        text = self._tools.languages.japanese.render(remark.fact)
        musing = Musing(Choice.SPEAK, "useful", text, activity=musing.activity)
        if (musing := await self._async_deliver(musing)).choice is Choice.SPEAK:
            self._remarks.note_said(remark)
        return musing

    async def _async_remark(self, wake: Wake) -> Remark | None:
        remark = await self._remarks.async_next(wake.context)
        return None if self._reason_for_silence(wake) else remark

    def _would_intrude(self) -> bool:
        tools = self._tools
        ringing = any(each.connected and each.report.ringing for each in tools.satellites)
        return (
            ringing or tools.schedule.is_busy or tools.timers.is_busy or tools.announcer.in_a_turn()
        )

    async def _async_think_unless_needed(self, wake: Wake) -> Musing:
        tools = self._tools
        task = tools.entry.async_create_background_task(
            tools.hass, self._async_think(wake), "neko muse"
        )

        @callback
        def give_way(_event: object) -> None:
            if tools.announcer.in_a_turn():
                task.cancel()

        self._agent.idle.async_admit(task)
        stop = async_track_state_change_event(tools.hass, tools.announcer.satellites(), give_way)
        try:
            await asyncio.wait([task], timeout=THINK_TIMEOUT_S)
            if task.cancelled():
                return Musing(Choice.BUSY, "interrupted")
            return task.result() if task.done() else Musing(Choice.SILENT, "model_failed")
        except ServerError:
            return Musing(Choice.SILENT, "model_failed")
        finally:
            stop()
            task.cancel()

    async def _async_think(self, wake: Wake) -> Musing:
        public = "social" in wake.channels and self._tools.social.can_post
        public = public and ("voice" not in wake.channels or random.random() < POST_SHARE)
        around = await async_look_around(self._tools, wake.occupancy, wake.context)
        hush = "posting" if public else self._reason_for_silence(wake)
        musing = await self._async_consider(around, hush)
        if public:
            earlier = self._earlier(Choice.POST)[-SHOWN_TO_MODEL:]
            text = await self._agent.posts.async_musing(earlier, around.text)
            musing = replace(musing, choice=Choice.POST, reason="chosen", text=text)
        return musing if musing.choice is Choice.SILENT else await self._async_vet(musing, around)

    def _reason_for_silence(self, wake: Wake) -> str | None:
        if "voice" not in wake.channels or not self._tools.announcer.usual():
            return "no_channel"
        if self._tools.voice.hushed_until:
            return "hushed"
        if wake.in_quiet_hours:
            return "quiet_hours"
        empty = wake.occupancy and is_occupied(self._tools.hass, wake.occupancy) is False
        return "nobody_there" if empty else None

    async def _async_consider(self, around: Surroundings, hush: str | None) -> Musing:
        """Ask the model only what is open: what people are doing, and whether to speak."""
        fields: dict[str, dict[str, Any]] = {}
        activities = [UNKNOWN, *WORDS] if around.seen or around.occupied else []
        if activities:
            fields["activity"] = {"enum": activities}
        if not hush:
            fields |= {"why": {}, "choice": {"enum": ["speak", "silent"]}, "text": {}}
        earlier = None if hush else self._earlier(Choice.SPEAK)[-SHOWN_TO_MODEL:]
        task = f"{self._agent.character}\n{prompts.monologue(around.text, activities, earlier)}"
        answer = await self._writer.async_fields(plain(task), MAX_TOKENS, fields) if fields else {}
        musing = Musing(
            Choice.SILENT,
            hush or ("chosen" if "choice" in answer else "model_failed"),
            why=clip(answer.get("why", ""), MAX_LENGTH),
            activity=await self._async_record(answer.get("activity", UNKNOWN), around),
        )
        if answer.get("choice") == Choice.SPEAK:
            return replace(musing, choice=Choice.SPEAK, text=answer.get("text", ""))
        return musing

    async def _async_record(self, activity: str, around: Surroundings) -> str | None:
        """A guess does not replace what somebody said that they are doing."""
        known = around.activity
        guessed = known is not None and is_guessed(known)
        if activity != UNKNOWN and (not known or (guessed and known.activity != activity)):
            details: dict[str, Any] = {"evidence": FROM_SENSORS, "confidence": 0.4}
            if around.seen:
                details = {"evidence": FROM_CAMERA, "description": clip(around.seen, 200)}
            with suppress(MemoryUnavailableError):
                await self._tools.memory.activities.async_record(activity, **details)
                return activity
        return None

    async def _async_vet(self, musing: Musing, around: Surroundings) -> Musing:
        """Keep the sentences that are true, unless they have been said before."""
        claims = Backstop(await self._tools.home.async_catalog())
        if musing.choice is Choice.SPEAK or self._agent.posts.personal:
            claims.learn([around.text])
        text = ""
        for sentence in sentences_of(musing.text):
            if len(text + sentence) <= MAX_LENGTH and not claims.unfounded(sentence):
                text += sentence
        if not (letters := spell(text).letters):
            return replace(musing, choice=Choice.SILENT, reason="unfit", text="")
        for earlier in self._earlier(musing.choice):
            if SequenceMatcher(None, letters, spell(earlier).letters).ratio() >= ALIKE:
                return replace(musing, choice=Choice.SILENT, reason="repeated", text="")
        return replace(musing, text=text.strip())

    async def _async_deliver(self, musing: Musing) -> Musing:
        announcer = self._tools.announcer
        if musing.choice is Choice.POST:
            done = any(
                not each.problem for each in await self._tools.social.async_post(musing.text)
            )
        elif musing.choice is not Choice.SPEAK:
            return musing
        elif self._would_intrude():
            return replace(musing, choice=Choice.BUSY, reason="interrupted", text="")
        elif self._tools.voice.hushed_until:  # since it began to think
            return replace(musing, choice=Choice.SILENT, reason="hushed", text="")
        else:
            self._agent.router.async_mutter(musing.text)
            spoken = (announcer.async_say(each, musing.text) for each in announcer.usual())
            done = any(await asyncio.gather(*spoken))
        return musing if done else replace(musing, choice=Choice.SILENT, reason="undelivered")

    def _earlier(self, choice: Choice) -> list[str]:
        return [each["text"] for each in self._store.data.monologues if each["choice"] == choice]
