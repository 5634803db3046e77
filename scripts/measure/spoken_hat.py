"""Speaks to the real satellite through its virtual HAT, with a microphone that stays live."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from devkit.toolchain import SetupError

from .speech import Microphone

TIMEOUT_S = 120
# The satellite has by then begun a turn, if it is going to.
NOTICED_WITHIN_S = 1.0
# A hand lets go of the button a moment after the last word.
RELEASE_AFTER_S = 0.2


@dataclass
class Exchange:
    """All that came of some speech, which may be more than one turn."""

    turns: int = 0
    heard: list[str] = field(default_factory=list)
    first_audio_at: float | None = None  # by `monotonic`


async def async_speak(hat_port: int, microphone: Microphone, *, held: bool = False) -> Exchange:
    """Return once the speech is over and the satellite has nothing more to do about it."""
    try:
        async with (
            asyncio.timeout(TIMEOUT_S),
            aiohttp.ClientSession() as session,
            session.ws_connect(f"http://127.0.0.1:{hat_port}/ws") as socket,
        ):
            await socket.send_json({"type": "microphone", "open": True})
            while (await socket.receive_json())["state"] != "listening":
                pass
            page = _Page(socket)
            following = asyncio.create_task(page.async_follow())
            try:
                await page.async_speak(microphone, held)
            finally:
                following.cancel()
            return page.exchange
    except TimeoutError as err:
        raise SetupError(f"The satellite's turn did not end within {TIMEOUT_S} seconds.") from err


class _Page:
    """Does what the HAT's web page does."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.exchange = Exchange()
        self._socket = socket
        self._status: dict[str, Any] = {"state": "listening", "heard": ""}
        self._bytes_per_s = 1
        self._plays_until = 0.0
        self._has_all_audio = False

    async def async_speak(self, microphone: Microphone, held: bool) -> None:
        if held:
            await self._socket.send_json({"type": "button", "pressed": True})
        async for block in microphone.in_real_time():
            await self._socket.send_bytes(block)
            now = time.monotonic()
            if held and now > microphone.last_sound_at + RELEASE_AFTER_S:
                held = False
                await self._socket.send_json({"type": "button", "pressed": False})
            # Not sooner, or a turn that was cut short would be over in time to hear the rest.
            if self._has_all_audio and now > self._plays_until:
                self._has_all_audio = False
                await self._socket.send_json({"type": "played"})
            at_rest = self._status["state"] == "listening"
            if at_rest and now > microphone.last_sound_at + NOTICED_WITHIN_S:
                return

    async def async_follow(self) -> None:
        async for message in self._socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                now = time.monotonic()
                self.exchange.first_audio_at = self.exchange.first_audio_at or now
                seconds = len(message.data) / self._bytes_per_s
                self._plays_until = max(self._plays_until, now) + seconds
                continue
            event = message.json()
            match event["type"]:
                case "audio-start":
                    self._bytes_per_s = 2 * event["rate"] * event["channels"]
                case "audio-stop":
                    self._has_all_audio = True
                case "status":
                    self._take(event)

    def _take(self, status: dict[str, Any]) -> None:
        before, self._status = self._status, status
        self.exchange.turns += status["state"] == "recording" != before["state"]
        if self.exchange.turns and status["heard"] and not before["heard"]:
            self.exchange.heard.append(status["heard"])
