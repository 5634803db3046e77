"""Recordings of sentences in synthetic voices, made by `speak.py` and kept for the next time."""

from __future__ import annotations

import hashlib
import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from . import models, toolchain

OPEN_JTALK_VOICES = ("mei", "mei-low")
KOKORO_VOICES = ("jf_alpha", "jf_gongitsune", "jf_nezumi", "jf_tebukuro", "jm_kumo")
VOICES = (*OPEN_JTALK_VOICES, *KOKORO_VOICES)
ROOMS = ("close", "room")
# As in `speak.py`, which only the engine's Python can import.
MARGIN_S = 0.5
RECORDINGS = toolchain.CACHE / "recordings"
_SPEAK = toolchain.HERE / "speak.py"


class Condition(NamedTuple):
    """Who speaks, and where."""

    voice: str
    room: str

    def __str__(self) -> str:
        return f"{self.voice}:{self.room}"


def record(
    texts: Iterable[str], conditions: Iterable[Condition]
) -> dict[tuple[str, Condition], Path]:
    """Return a file of 16 kHz mono PCM for each text in each condition."""
    maker, texts = _SPEAK.read_bytes(), list(texts)

    def path(text: str, condition: Condition) -> Path:
        return (
            RECORDINGS / f"{hashlib.sha256(maker + f'{condition} {text}'.encode()).hexdigest()}.pcm"
        )

    files = {(text, each): path(text, each) for each in conditions for text in texts}
    jobs = [
        {"text": text, "path": str(file), **condition._asdict()}
        for (text, condition), file in files.items()
        if not file.exists()
    ]
    if jobs:
        kokoro = "" if all(job["voice"] in OPEN_JTALK_VOICES for job in jobs) else models.kokoro()
        toolchain.say(f"Synthesising {len(jobs)} recordings ...")
        RECORDINGS.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", suffix=".json") as order:
            json.dump({"kokoro": str(kokoro), "jobs": jobs}, order)
            order.flush()
            toolchain.call(toolchain.engine(), _SPEAK, order.name)
    return files
