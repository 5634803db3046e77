"""Score a recogniser by sound: `transcribe.py SOURCE FOLDER`, run in the engine's Python.

The source is an engine's URL, or Whisper's weights for faster-whisper's own `transcribe`. The
folder is as `neko-engine check` reads it. The last line is JSON, with a score for each recording.
"""

import asyncio
import json
import os
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import aiohttp
from faster_whisper import WhisperModel

from neko_engine import audio
from neko_engine.check import recordings
from neko_engine.check.client import Client
from neko_engine.stt import scoring
from neko_engine.stt.whisper_model import MAX_THREADS

TIMEOUT = aiohttp.ClientTimeout(total=180)


async def _score(folder: Path, hear: Callable[[bytes], Awaitable[str]]) -> None:
    scores = []
    for recording in recordings.load(folder):
        start = time.monotonic()
        heard = await hear(recording.wav)
        seconds = time.monotonic() - start
        score = scoring.score(heard, recording.text, recording.reading)
        scores.append({"errors": score.errors, "phonemes": score.phonemes, "seconds": seconds})
    print(json.dumps(scores))


async def _by_engine(url: str, folder: Path) -> None:
    async with aiohttp.ClientSession(url, timeout=TIMEOUT) as session:

        async def hear(wav: bytes) -> str:
            return str((await Client(session).transcribe(wav, language="ja")).body["text"])

        await _score(folder, hear)


async def _by_faster_whisper(weights: str, folder: Path) -> None:
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    model = WhisperModel(weights, "cpu", compute_type="int8", cpu_threads=threads)

    async def hear(wav: bytes) -> str:
        segments, _ = model.transcribe(audio.to_float(audio.decode(wav, audio.HEARING_RATE)), "ja")
        return "".join(segment.text for segment in segments)

    await _score(folder, hear)


if __name__ == "__main__":
    source, listed = sys.argv[1:]
    way = _by_engine if source.startswith("http://") else _by_faster_whisper
    asyncio.run(way(source, Path(listed)))
