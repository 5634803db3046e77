"""A stand-in for VOICEVOX Engine 0.25 on a Pi 5: its API and its pace, and silence for speech."""

import asyncio
import io
import wave
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from .loopback import served

# An estimate: no figure for VOICEVOX on a Pi was found. sherpa-onnx's table of real-time factors
# gives 3.5 for full-size VITS voices on two threads of a Pi 4, and a Pi 5 is taken to be 2.3 times
# as fast. VOICEVOX uses half the cores.
PI_SECONDS_PER_SECOND = 1.5
MORAE_PER_S = 7.5
STYLE = {"id": 3, "name": "ノーマル", "type": "talk"}


def morae(text: str) -> float:
    """Estimate a text's length when spoken. A kanji, a digit or a comma is nearly two."""
    return sum(
        0 if char in "ゃゅょャュョァィゥェォ。？！?!" else 1 if "ぁ" <= char <= "ー" else 1.8
        for char in text
    )


class PacedVoicevox:
    """Like the real one, it makes one sound at a time, and finishes it after a hang-up."""

    url: str

    def __init__(self) -> None:
        self.waits = True  # as long as a Pi would
        self.began = asyncio.Event()
        self._core = asyncio.Lock()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Listen on loopback."""
        app = web.Application()
        app.router.add_get("/speakers", self._speakers)
        app.router.add_post("/initialize_speaker", self._initialize)
        app.router.add_post("/audio_query", self._query)
        app.router.add_post("/synthesis", self._synthesize)
        async with served(app, stops_at_hang_up=False) as self.url:
            yield

    async def _speakers(self, _request: web.Request) -> web.Response:
        return web.json_response([{"name": "ずんだもん", "styles": [STYLE]}])

    async def _initialize(self, _request: web.Request) -> web.Response:
        return web.Response(status=204)

    async def _query(self, request: web.Request) -> web.Response:
        return web.json_response(
            {"accent_phrases": [], "kana": request.query["text"], "speedScale": 1}
            | {"prePhonemeLength": 0.1, "postPhonemeLength": 0.1}
            | {"outputSamplingRate": 24000, "outputStereo": False}
        )

    async def _synthesize(self, request: web.Request) -> web.Response:
        query = await request.json()
        padding = query["prePhonemeLength"] + query["postPhonemeLength"]
        seconds = (morae(query["kana"]) / MORAE_PER_S + padding) / query["speedScale"]
        async with self._core:
            self.began.set()
            await asyncio.sleep(seconds * PI_SECONDS_PER_SECOND * self.waits)
        file, rate = io.BytesIO(), query["outputSamplingRate"]
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, rate, 0, "NONE", ""))
            sound.writeframes(bytes(2 * round(seconds * rate)))
        return web.Response(body=file.getvalue(), content_type="audio/wav")
