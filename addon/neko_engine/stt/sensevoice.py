"""Transcription by SenseVoice small."""

from pathlib import Path
from types import MappingProxyType
from typing import Any

from .. import model_download
from .recognizer import JAPANESE
from .sherpa import SherpaRecognizer


class SenseVoice(SherpaRecognizer):
    """Writes a whole sentence in one pass, and so can make no use of a hint."""

    backend = "sensevoice"
    download = model_download.HubModel(
        "csukuangfj/sherpa-onnx-sense-voice-zh-en-ja-ko-yue-2024-07-17",
        "2365baeacb507f821a0c8120fcee3d484dba7a07",
        ("model.int8.onnx", "tokens.txt"),
    )
    files = MappingProxyType(
        {"model": ("model.int8.onnx", "model.onnx"), "tokens": ("tokens.txt",)}
    )
    constructor = "from_sense_voice"

    def prepare(self, files: dict[str, Path]) -> dict[str, Any]:
        """Fix the language rather than have it guessed, and ask for digits and punctuation."""
        return {"language": JAPANESE, "use_itn": True}
