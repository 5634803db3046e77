"""Whisper's two blocking steps. Importing this takes seconds on a Pi."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import StorageView
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer

from .. import audio, machine
from .hint import SEPARATOR
from .whisper import FULL_WINDOW_S

MAX_THREADS = 4
# Each costs about 1.5 ms on two cores, at every utterance.
MAX_HINT_TOKENS = 160
# Whisper's context is 448 tokens, and CTranslate2 writes at most half of the length it is given.
MAX_TOKENS = 224
# Writing is bound by reading the weights, so four hypotheses cost a third more than one.
HYPOTHESES = 4
_FRAMES_PER_SECOND = 100
_CLOSING_STATES = 60  # the last 1.2 s of a full window


@dataclass(frozen=True)
class Hypothesis:
    """The likeliest transcripts, best first, and what the model thinks of the best."""

    texts: list[str]
    log_probability: float
    no_speech_probability: float
    finished: bool


class LoadedWhisper:
    """A loaded model, driven below `transcribe()`, which always encodes 30 seconds."""

    def __init__(self, folder: Path) -> None:
        threads = min(machine.detect().cores, MAX_THREADS)
        self._whisper = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads)
        self.languages: list[str] = self._whisper.supported_languages
        silence = self.encode(np.zeros(0, np.int16), FULL_WINDOW_S)
        self._closing = np.array(silence)[:, -_CLOSING_STATES:].copy()

    def encode(self, speech: audio.Samples, window_s: int) -> Any:
        """Return the encoding of the speech, padded with silence to fill the window."""
        padded = np.pad(audio.to_float(speech), (0, window_s * audio.HEARING_RATE - len(speech)))
        features = self._whisper.feature_extractor(padded)
        encoding = self._whisper.encode(features[:, : window_s * _FRAMES_PER_SECOND])
        if window_s == FULL_WINDOW_S:
            return encoding
        # Whisper learnt to stop by looking at the end of a full window. Without that it often
        # says the sentence again, so the end of a silent one is put after a short window.
        return StorageView.from_array(np.concatenate([np.array(encoding), self._closing], axis=1))

    def decode(self, encoding: Any, seconds: float, language: str, hint: list[str]) -> Hypothesis:
        """Return the likeliest words, token by token."""
        model = self._whisper.model
        tokenizer = Tokenizer(
            self._whisper.hf_tokenizer, model.is_multilingual, "transcribe", language
        )
        prompt = self._whisper.get_prompt(tokenizer, _fit(hint, tokenizer), without_timestamps=True)
        # Enough for the fastest talker, and an end to a model that loops.
        limit = min(12 + math.ceil(12 * seconds), MAX_TOKENS)
        (result,) = model.generate(
            encoding,
            [prompt],
            beam_size=HYPOTHESES,
            num_hypotheses=HYPOTHESES,
            max_length=max(len(prompt) + limit, 2 * limit),
            return_scores=True,
            return_no_speech_prob=True,
        )
        written = result.sequences_ids
        whole = [written[0], *(tokens for tokens in written[1:] if len(tokens) < limit)]
        texts = list(dict.fromkeys(tokenizer.decode(tokens).strip() for tokens in whole))
        return Hypothesis(texts, result.scores[0], result.no_speech_prob, len(written[0]) < limit)


def _fit(hint: list[str], tokenizer: Tokenizer) -> list[int]:
    """Return as many whole words as there is time to read, closed as a sentence."""
    tokens: list[int] = []
    for word in hint:
        more = tokenizer.encode(f"{SEPARATOR if tokens else ' '}{word}")
        if len(tokens) + len(more) >= MAX_HINT_TOKENS:
            break
        tokens += more
    return tokens and tokens + tokenizer.encode("。")
