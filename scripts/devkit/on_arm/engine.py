"""The engine and its libraries."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from neko_engine import audio, readings
from neko_engine.litellm_loader import load_litellm
from neko_engine.stt import silence

from . import import_all, run
from .web import aiohttp

WORDS = "電気をつけて"


def own_modules() -> None:
    """Import the engine."""
    import_all("neko_engine")


@cache
def _speech() -> bytes:
    voice: Any = import_module("pyopenjtalk")
    wave, rate = voice.tts(WORDS)
    return audio.to_wav((wave * 16_000 / np.abs(wave).max()).astype(np.int16), rate)


def open_jtalk_and_av() -> None:
    """Speak, and resample it."""
    assert 0.5 < len(audio.decode(_speech(), audio.HEARING_RATE)) / audio.HEARING_RATE < 3


def sudachi() -> None:
    """Read a word in more than one way."""
    assert len(readings.read("弾棒")) > 1


def onnxruntime() -> None:
    """Tell speech from silence."""
    samples = audio.decode(_speech(), audio.HEARING_RATE)
    assert len(silence.trim(samples)) > len(silence.trim(np.zeros_like(samples))) == 0


def sherpa_onnx() -> None:
    """Search a beam with the tests' miniature of ReazonSpeech."""
    miniature = import_module("tests.engine.miniature_recognizers")
    with tempfile.TemporaryDirectory() as folder:
        miniature.reazonspeech(Path(folder), [miniature.Line(_speech(), WORDS)])
        model = import_module("sherpa_onnx").OfflineRecognizer.from_transducer(
            *(
                str(next(Path(folder).glob(f"{part}*")))
                for part in ("encoder", "decoder", "joiner", "tokens")
            ),
            decoding_method="modified_beam_search",
        )
    stream = model.create_stream()
    samples = audio.to_float(audio.decode(_speech(), audio.HEARING_RATE))
    stream.accept_waveform(audio.HEARING_RATE, samples)
    model.decode_stream(stream)
    assert stream.result.text == WORDS, stream.result.text


def ctranslate2() -> None:
    """Run one layer with random weights in int8, as Whisper runs. It must agree with floats."""
    library = import_module("ctranslate2")
    size, random = 32, np.random.default_rng(0)
    spec = library.specs.TransformerDecoderModelSpec.from_config(1, 1)
    [layer] = spec.decoder.layer
    attention, ffn = layer.self_attention, layer.ffn
    for linear in (
        *(spec.decoder.embeddings, spec.decoder.projection),
        *(*attention.linear, ffn.linear_0, ffn.linear_1),
    ):
        rows = 3 * size if linear is attention.linear[0] else size
        linear.weight = random.normal(0, 0.1, (rows, size)).astype(np.float32)
    for norm in (spec.decoder.layer_norm, attention.layer_norm, ffn.layer_norm):
        norm.gamma, norm.beta = np.ones(size, np.float32), np.zeros(size, np.float32)
    spec.register_vocabulary(["<unk>", "<s>", "</s>", *map(str, range(size - 3))])
    spec.validate()
    with tempfile.TemporaryDirectory() as folder:
        spec.save(folder)
        floats, whole = (
            np.array(library.Generator(folder, compute_type=kind).forward_batch([["1", "2"]]))
            for kind in ("float32", "int8")
        )
    assert np.corrcoef(floats.ravel(), whole.ravel())[0, 1] > 0.99


def tokenizers() -> None:
    """Split a text, as Whisper's hint is."""
    library = import_module("tokenizers")
    tokenizer = library.Tokenizer(library.models.BPE({"ね": 0, "こ": 1, "ねこ": 2}, [("ね", "こ")]))
    assert tokenizer.encode("ねこね").ids == [2, 0]


def sqlite_vec() -> None:
    """Measure between two vectors that are long enough for its NEON code."""
    library = import_module("sqlite_vec")
    with closing(sqlite3.connect(":memory:")) as db:
        db.enable_load_extension(True)
        library.load(db)
        vectors = (np.zeros(64, np.float32).tobytes(), np.ones(64, np.float32).tobytes())
        assert db.execute("select vec_distance_l2(?, ?)", vectors).fetchone() == (8,)


def litellm() -> None:
    """Count tokens with tiktoken, and build a reply with pydantic."""
    library = asyncio.run(load_litellm())
    assert library.token_counter(text=WORDS) > 1
    assert library.ModelResponse(model="neko").model_dump()["model"] == "neko"


def numpy_and_yaml() -> None:
    """Multiply with BLAS, and read settings."""
    assert (np.ones((64, 64), np.float32) @ np.ones((64, 64), np.float32) == 64).all()
    yaml = import_module("yaml")
    assert yaml.load("name: ねこ", yaml.CSafeLoader) == {"name": "ねこ"}


if __name__ == "__main__":
    run(
        *(own_modules, aiohttp, numpy_and_yaml, open_jtalk_and_av, sudachi, onnxruntime),
        *(sherpa_onnx, ctranslate2, tokenizers, sqlite_vec, litellm),
    )
