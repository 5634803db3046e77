"""A VOICEVOX Engine, reached by URL."""

import asyncio
import json
import unicodedata
from dataclasses import dataclass
from typing import Any

import aiohttp

from .. import audio
from ..background_service import BackgroundService
from ..status import State, Status, UnavailableError, describe

POLL_INTERVAL_S = 2
# While it is well, it is asked once in this many intervals.
HEALTHY_POLL_INTERVALS = 7
QUERY_TIMEOUT_S = 5
WARM_UP_TIMEOUT_S = 60
# A Pi synthesises more slowly than the voice speaks.
SYNTHESIS_TIMEOUT_S = 10
SYNTHESIS_TIMEOUT_S_PER_CHARACTER = 0.5


@dataclass(frozen=True)
class Style:
    """One manner of one character."""

    id: str
    character: str
    manner: str

    @property
    def name(self) -> str:
        """The name that people know it by, such as ずんだもん/あまあま."""
        return f"{self.character}/{self.manner}"


class _RefusedError(UnavailableError):
    """The server is up, and would not do this one thing."""


class Voicevox(BackgroundService):
    """Follows the server as it comes and goes, so that no reply waits to find it gone."""

    backend = "voicevox"
    _session: aiohttp.ClientSession

    def __init__(self, url: str, style: str) -> None:
        self.styles: list[Style] = []
        self.default: Style | None = None
        self._url = url
        self._wanted = style

    async def run(self) -> None:
        """Check the server, often while it is down."""
        connector = aiohttp.TCPConnector(force_close=True)
        async with aiohttp.ClientSession(connector=connector) as self._session:
            while True:
                try:
                    await self._probe()
                except UnavailableError as err:
                    self.report(Status(State.MISSING, str(err)))
                for _ in range(HEALTHY_POLL_INTERVALS):
                    await asyncio.sleep(POLL_INTERVAL_S)
                    if self.status.state is not State.READY:
                        break

    def find(self, voice: str) -> Style | None:
        """Return the style with this id or name; a character's name means its first style."""
        key = _fold(voice)
        for style in self.styles:
            if key in (style.id, _fold(style.name), _fold(style.character)):
                return style
        return None

    async def speak(self, text: str, style: Style, speed: float) -> audio.Samples:
        """Return the text as sound.

        Raises:
            UnavailableError: Another voice must say it.
        """
        timeout_s = SYNTHESIS_TIMEOUT_S + SYNTHESIS_TIMEOUT_S_PER_CHARACTER * len(text)
        try:
            answer = await self._call(
                "POST", "/audio_query", timeout_s, text=text, speaker=style.id
            )
            query = json.loads(answer) | {
                "speedScale": speed,
                "outputSamplingRate": audio.SPEAKING_RATE,
                "outputStereo": False,
            }
            wav = await self._call("POST", "/synthesis", timeout_s, query, speaker=style.id)
            return await asyncio.to_thread(audio.decode, wav, audio.SPEAKING_RATE)
        except (ValueError, TypeError, audio.AudioError) as err:
            raise UnavailableError("VOICEVOX's answer cannot be read") from err
        except _RefusedError:
            raise
        except UnavailableError as err:
            self.report(Status(State.MISSING, str(err)))
            raise

    async def _probe(self) -> None:
        answer = await self._call("GET", "/speakers", QUERY_TIMEOUT_S)
        try:
            self.styles = [
                Style(str(style["id"]), str(speaker["name"]), str(style["name"]))
                for speaker in json.loads(answer)
                for style in speaker["styles"]
                if style.get("type", "talk") == "talk"
            ]
        except (ValueError, LookupError, TypeError, AttributeError) as err:
            raise UnavailableError("tts.voicevox_url is not a VOICEVOX Engine") from err
        self.default = self.find(self._wanted)
        if not self.default:
            raise UnavailableError(f"tts.style: VOICEVOX has no {self._wanted}")
        if self.status.state is not State.READY:
            await self._call(
                "POST",
                "/initialize_speaker",
                WARM_UP_TIMEOUT_S,
                speaker=self.default.id,
                skip_reinit="true",
            )
            self.report(Status(State.READY))

    async def _call(
        self, method: str, path: str, timeout_s: float, body: Any = None, **query: str
    ) -> bytes:
        timeout = aiohttp.ClientTimeout(total=timeout_s, connect=QUERY_TIMEOUT_S)
        try:
            async with self._session.request(
                method, self._url + path, params=query, json=body, timeout=timeout
            ) as response:
                if not response.ok:
                    raise _RefusedError(f"VOICEVOX answered {response.status} to {path}")
                return await response.read()
        except aiohttp.ClientConnectorError as err:
            raise UnavailableError(f"VOICEVOX cannot be reached: {describe(err)}") from err
        except (aiohttp.ClientError, TimeoutError) as err:
            # These may quote the URL, and so the text.
            raise UnavailableError(f"VOICEVOX did not answer: {type(err).__name__}") from err


def _fold(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).split())
