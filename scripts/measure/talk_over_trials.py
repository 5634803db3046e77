"""What is said to a cat that is speaking or ringing, and whether it does the right thing."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from itertools import cycle

from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from custom_components.neko.tools import Caller
from custom_components.neko.types.calls import Call, Consent
from custom_components.neko.types.timing import Timing
from demo.home import Home
from devkit import voices
from devkit.voices import Condition

from .engine_rig import Neko
from .soak_rig import BYTES_PER_S, until
from .speech import async_record
from .talk_over_rig import EchoingRoom, Wire

VERDICT_S = 30
PEOPLE = [Condition(each, "close") for each in ("mei-low", "jf_alpha", "jm_kumo", "jf_tebukuro")]
# The wake word's model is English. These are voices that it hears in a room with no echo.
WAKERS = [
    Condition(e, "close") for e in ("mei-low", "jf_alpha", "jm_kumo", "am_adam", "am_michael")
]

LONG_REPLIES = (
    "明日の東京は晴れのち曇り、最高気温は二十三度の見込みである。",
    "今日の予定は三つある。十時に歯医者、午後に買い物である。",
    "洗濯が終わったぞ。外は風が強いから、部屋に干すがよい。",
)
OWN_ORDERS = (
    "こう言うがよい。ねこ、キッチンライトをつけて。ストップ。そうすれば吾輩が聞くのである。"
)
QUESTION, ANSWER = "どの部屋にするのであるか？", "キッチン"
ORDER, LIGHT = "ねこ、キッチンライトをつけて", "light.kitchen"
NAME, WAKE_WORD = "ねこちゃん", "オーケーナブー"
FOR_A_LONG_REPLY, FOR_A_SHORT_REPLY = "ねこ、何ができるの？", "ねこ、今何時？"


async def async_recordings(*texts: str) -> dict[str, list[bytes]]:
    """Return these words and the trials' own, each in several voices."""
    margin = round(voices.MARGIN_S * BYTES_PER_S)
    wanted = {*texts, ANSWER, FOR_A_LONG_REPLY, FOR_A_SHORT_REPLY} - {WAKE_WORD}
    recorded = await async_record(wanted, PEOPLE) | await async_record([WAKE_WORD], WAKERS)
    said = defaultdict(list)
    for (text, _), speech in recorded.items():
        said[text].append(speech.pcm[margin:-margin])
    return said


class Trials:
    """Each returns whether it went as it should."""

    def __init__(
        self, home: Home, neko: Neko, room: EchoingRoom, wire: Wire, said: dict[str, list[bytes]]
    ) -> None:
        self.times: list[float] = []
        self.bell_times: list[float] = []
        self.pauses = 0
        self._home, self._hass, self._room, self._wire = home, home.hass, room, wire
        self._runtime = neko.entry.runtime_data
        self._said = {text: cycle(each) for text, each in said.items()}
        self._random = random.Random(1)
        self._long = cycle(LONG_REPLIES)
        [(self._entity_id, self._satellite)] = self._runtime.tools.satellites.by_entity_id().items()

    async def async_wake(self, words: str) -> bool:
        """Say the wake word to a cat that is silent."""
        await self._async_rest()
        await self._room.async_say(next(self._said[words]))
        return await _async_happens(self._woke, 2)

    async def async_reply(self, text: str) -> bool:
        """Let the cat speak to an empty room. After a question, any voice would start a turn."""
        if text == FOR_A_SHORT_REPLY:
            await (await self._async_ask(text))
        else:
            asks = text.endswith("？")
            await (await self._async_speak(text, "start_conversation" if asks else "announce"))
        await asyncio.sleep(0.3)
        self.pauses += bool(self._wire.verdicts)
        return not self._wire.turns and self._wire.refused_all

    async def async_interrupt(self, case: tuple[str, str]) -> bool:
        """Say some words to the cat, in the middle of a "turn" or an "announcement"."""
        worked, seconds = await self._async_interrupt(*case)
        if seconds is not None:
            self.times.append(seconds)
        return worked

    async def async_talk(self, words: str) -> bool:
        """Talk to somebody else. The reply must be heard again afterwards, to its end."""
        await (await self._async_talk_over(words, "announcement"))
        room, wire = self._room, self._wire
        went_on = room.cat_sounds[-1] > room.person_sounds[-1]
        return went_on and not wire.heard and wire.refused_all

    async def async_answer(self, early_s: float) -> bool:
        """Answer a question this long before its last sound."""
        await (await self._async_speak(QUESTION, "announce"))
        length = self._room.cat_sounds[-1] - self._room.cat_sounds[0]
        asking = await self._async_speak(QUESTION, "ask_question")
        await asyncio.sleep(length - early_s)
        await self._room.async_say(next(self._said[ANSWER]))
        await asking
        return any(ANSWER in each for each in self._wire.heard)

    async def async_stop_bell(self, case: tuple[str, str]) -> bool:
        """Say some words just after a "timer" or an "alarm" has begun to ring."""
        await self._async_talk_over_bell(*case)
        await _async_happens(lambda: self._wire.ended_turns, 15)
        if stopped := await _async_happens(lambda: not self._satellite.report.ringing, 2):
            self.bell_times.append(self._room.to_silence(before=time.monotonic()))
        await self._async_run("bell", op="stop")
        return stopped

    async def async_outlast_talk(self, words: str) -> bool:
        """Talk to somebody else over an alarm, which must ring again."""
        await self._async_talk_over_bell(words, "alarm")
        await _async_happens(lambda: self._wire.ended_turns)
        self._room.clear()
        rings = await _async_happens(lambda: self._room.cat_sounds, 10)
        rings &= self._satellite.report.ringing
        await self._async_run("bell", op="stop")
        return rings

    async def async_hear_itself(self, text: str) -> bool:
        """Let the cat give orders, which it must neither stop for nor carry out."""
        self._home.reset({})
        await (await self._async_speak(text, "announce"))
        await asyncio.sleep(2)
        await self.async_settle()
        return self._wire.refused_all and not self._hass.states.is_state(LIGHT, "on")

    async def async_recover(self, most_replies: int) -> bool:
        """Say 「ストップ」 during each reply, until it works."""
        for _ in range(most_replies):
            if (await self._async_interrupt("ストップ", "announcement"))[0]:
                return True
        return False

    async def async_settle(self) -> None:
        """Wait for the end of a turn that a trial began."""
        busy = ("processing", "responding")
        await until(
            lambda: not any(self._hass.states.is_state(self._entity_id, e) for e in busy), 90
        )

    def _woke(self) -> bool:
        return "wake_word" in self._wire.cues

    async def _async_interrupt(self, words: str, what: str) -> tuple[bool, float | None]:
        self._home.reset({})
        speaking, wire = await self._async_talk_over(words, what), self._wire
        if words == WAKE_WORD:
            worked = await _async_happens(self._woke, 2)
            ended = time.monotonic()
            await speaking
        else:
            await _async_happens(lambda: speaking.done() or not wire.refused_all)
            ended, last = wire.verdicts[-1] if wire.verdicts else (0, "")
            worked = last == ("request" if words in (ORDER, NAME) else "stop")
            await speaking
        if not worked:
            return False, None
        seconds = self._room.to_silence(before=ended)
        if words == ORDER:
            worked = await _async_happens(lambda: self._hass.states.is_state(LIGHT, "on"))
        elif words == NAME:
            worked = await _async_happens(lambda: wire.heard)
        return worked, seconds

    async def _async_talk_over(self, words: str, what: str) -> asyncio.Task[None]:
        if what == "turn":
            speaking = await self._async_ask(FOR_A_LONG_REPLY)
        else:
            speaking = await self._async_speak(next(self._long), "announce")
        await asyncio.sleep(self._random.uniform(0.5, 1.2))
        await self._room.async_say(next(self._said[words]))
        return speaking

    async def _async_talk_over_bell(self, words: str, kind: str) -> None:
        await self._async_rest()
        if kind == "alarm":
            soon = Timing((dt_util.now() + timedelta(seconds=2)).replace(microsecond=0))
            await self._async_run("schedule_add", kind=kind, when=soon.as_arguments())
        else:
            await self._async_run("timer", op="start", seconds=1)
        await until(lambda: self._room.cat_sounds)
        await self._room.async_say(next(self._said[words]))

    async def _async_run(self, tool: str, **arguments: object) -> None:
        """Call a tool as somebody beside the satellite."""
        entity = er.async_get(self._hass).entities[self._entity_id]
        caller = Caller(Context(), print, consent=Consent.ASKED, device_id=entity.device_id)
        await self._runtime.executor.async_run(Call(tool, arguments), caller)

    async def _async_rest(self) -> None:
        """Wait until it is waiting for nobody, and start a trial."""
        await until(lambda: self._hass.states.is_state(self._entity_id, "idle"), 90)
        await until(lambda: self._wire.ended_turns >= self._wire.turns)
        await asyncio.sleep(0.5)
        self._room.clear()
        self._wire.clear()

    async def _async_ask(self, request: str) -> asyncio.Task[None]:
        """Return a wait for the end of a turn's reply, once its sound has begun."""
        for _ in PEOPLE:  # whether a request is recognised is not what is measured
            await self._async_rest()
            await self._room.async_say(next(self._said[request]))
            await _async_happens(lambda: self._wire.heard or self._wire.ended_turns)
            if self._wire.heard:
                break
        await until(lambda: self._room.cat_sounds)
        self._room.person_sounds.clear()
        self._wire.clear()
        return asyncio.create_task(until(lambda: self._satellite.report.state != "speaking", 90))

    async def _async_speak(self, text: str, action: str) -> asyncio.Task[None]:
        """Return the action, once its sound has begun. It replaces whatever was going on."""
        self._room.clear()
        self._wire.clear()
        key = {"announce": "message", "start_conversation": "start_message"}.get(action, "question")
        data = {"entity_id": self._entity_id, key: text, "preannounce": False}

        async def call() -> None:
            with suppress(HomeAssistantError):  # no answer, which is a result
                answers = action == "ask_question"
                await self._hass.services.async_call(
                    "assist_satellite", action, data, blocking=True, return_response=answers
                )

        task = asyncio.create_task(call())
        await until(lambda: self._room.cat_sounds)
        return task


async def _async_happens(condition: Callable[[], object], seconds: float = VERDICT_S) -> bool:
    with suppress(TimeoutError):
        await until(condition, seconds)
    return bool(condition())
