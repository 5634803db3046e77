"""A recogniser shows on a few commands that it works, before a home depends on it."""

import asyncio
import hashlib
import logging
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from .. import audio
from ..status import ApiError, UnavailableError
from ..tts.openjtalk import OpenJTalk
from . import scoring, silence
from .recognizer import JAPANESE, Recognizer

_LOGGER = logging.getLogger(__name__)

SENTENCES = (
    "テレビを消して",
    "リビングの照明をつけて",
    "エアコンを26度にしてください",
    "明日の朝7時に寝室のカーテンを開けて",
)
# Loose, since this is to catch a broken model, and the voice is one that no model has learnt.
MAX_ERROR_RATE = 0.25
TIMEOUT_S = 120


async def require_pass(recognizer: Recognizer, files: Iterable[Path], record: Path) -> None:
    """Test the recogniser, unless the record says that these same files have passed.

    Raises:
        UnavailableError: It has failed.
    """
    fingerprint = await asyncio.to_thread(_fingerprint, files)
    with suppress(OSError):
        if await asyncio.to_thread(record.read_bytes) == fingerprint:
            return
    try:
        async with asyncio.timeout(TIMEOUT_S):
            total = await _score(recognizer)
    except TimeoutError as err:
        raise UnavailableError(f"its self-test took more than {TIMEOUT_S} s") from err
    except ApiError as err:
        raise UnavailableError(f"it failed its self-test: {err}") from err
    result = f"{total.error_rate:.0%} error by sound"
    if total.error_rate > MAX_ERROR_RATE:
        raise UnavailableError(f"it failed its self-test, with {result}")
    _LOGGER.info("%s passed its self-test, with %s", recognizer.backend, result)
    with suppress(OSError):  # then it is tested again at the next start
        await asyncio.to_thread(record.parent.mkdir, parents=True, exist_ok=True)
        await asyncio.to_thread(record.write_bytes, fingerprint)


async def _score(recognizer: Recognizer) -> scoring.Score:
    # The voice that comes with the engine: the owner's may be absent, or hard to understand.
    voice, total = OpenJTalk(None), scoring.Score()
    await asyncio.to_thread(voice.load)
    for sentence in SENTENCES:
        speech = await asyncio.to_thread(_as_recorded, await voice.speak(sentence, 1.0))
        heard = await recognizer.transcribe(speech, JAPANESE, [])
        total += await asyncio.to_thread(scoring.score, heard[0] if heard else "", sentence)
    return total


def _as_recorded(samples: audio.Samples) -> audio.Samples:
    wav = audio.to_wav(samples, audio.SPEAKING_RATE)
    return silence.trim(audio.decode(wav, audio.HEARING_RATE))


def _fingerprint(files: Iterable[Path]) -> bytes:
    """Sizes and dates, since an SD card takes seconds to read a model."""
    stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    facts = (stamps, version("sherpa-onnx"), SENTENCES, MAX_ERROR_RATE)
    return hashlib.sha256(repr(facts).encode()).hexdigest().encode()
