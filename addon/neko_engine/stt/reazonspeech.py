"""Transcription by ReazonSpeech k2 v2."""

import unicodedata
from itertools import groupby
from pathlib import Path
from types import MappingProxyType
from typing import Any

from .. import model_download
from .hint import first_words
from .sherpa import SherpaRecognizer

MAX_HINT_CHARACTERS = 600
# Added to the log probability for each character of a hotword. sherpa-onnx's own 1.5 is meant for
# a few rare names, and this is a hundred common words, which must not outweigh what was said.
HOTWORD_BONUS = 1.0


class ReazonSpeech(SherpaRecognizer):
    """A transducer over characters, whose beam search favours the hint's words."""

    backend = "reazonspeech"
    # With the small decoder left unquantised, its makers measure next to no loss from int8.
    download = model_download.HubModel(
        "reazon-research/reazonspeech-k2-v2",
        "291488c8151be24d7da4bf7af26e533fad96e407",
        (
            "encoder-epoch-99-avg-1.int8.onnx",
            "decoder-epoch-99-avg-1.onnx",
            "joiner-epoch-99-avg-1.int8.onnx",
            "tokens.txt",
        ),
    )
    files = MappingProxyType(
        {
            "encoder": ("encoder*.int8.onnx", "encoder*.onnx"),
            "decoder": ("decoder*[0-9].onnx", "decoder*.onnx"),
            "joiner": ("joiner*.int8.onnx", "joiner*.onnx"),
            "tokens": ("tokens.txt",),
        }
    )
    constructor = "from_transducer"
    # As its makers pad. Without silence before it, the first word is often lost.
    padding_s = 0.9
    _tokens: dict[str, str]
    """The model's letters and digits, each under itself and under its plain form."""

    def prepare(self, files: dict[str, Path]) -> dict[str, Any]:
        """Learn which characters it can write, and ask for the search that takes hotwords."""
        lines = files["tokens"].read_text("utf-8").split("\n")
        tokens = [line.split()[0] for line in lines if line.strip()]
        letters = [token for token in tokens if len(token) == 1 and token.isalnum()]
        self._tokens = {_plain(each): each for each in letters} | {each: each for each in letters}
        return {
            "decoding_method": "modified_beam_search",
            "modeling_unit": "cjkchar",
            "hotwords_score": HOTWORD_BONUS,
        }

    def hotwords(self, hint: list[str]) -> str:
        """Spell each word in the model's tokens; 「寝室💡ライト」 becomes two words.

        sherpa-onnx would log a word with any other character, and takes `:`, `#` and `/` as syntax.
        """
        phrases = []
        for word in first_words(hint, MAX_HINT_CHARACTERS):
            tokens = [
                self._tokens.get(letter) or self._tokens.get(_plain(letter), "")
                for letter in unicodedata.normalize("NFKC", word)
            ]
            runs = [list(run) for known, run in groupby(tokens, bool) if known]
            # One character left over from a word says nothing about that word.
            phrases += [" ".join(run) for run in runs if len(run) > 1 or run == tokens]
        return "/".join(dict.fromkeys(phrases))


def _plain(letter: str) -> str:
    return unicodedata.normalize("NFKC", letter).casefold()
