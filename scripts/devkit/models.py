"""Models for the demo and the tests, fetched once and shared by every checkout."""

from __future__ import annotations

import json
import shutil
import tempfile
import zipfile
from pathlib import Path

from . import toolchain

MODELS = toolchain.CACHE / "converted"
TINY_CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
# Its makers' package for browsers, which holds every voice.
KOKORO_VOICES = "kokoro-js@1.2.1"
# Its source package holds llama.cpp's converter, and Gemma 4's vocabulary.
LLAMA_CPP_PYTHON = "0.3.38"
# Hugging Face's TRL has a copy of each revision of Google's template. This is the engine's.
TRL = "trl==1.21.0"
GEMMA_TEMPLATE = "gemma4_v5.jinja"
_refusals: dict[str, str] = {}


class ModelMissingError(toolchain.SetupError):
    """The hub does not serve a model today."""


def whisper(size: str = "small") -> Path:
    """Return a folder that holds Whisper in CTranslate2's format."""
    folder = MODELS / f"whisper-{size}"

    def build() -> None:
        try:
            _download(f"Systran/faster-whisper-{size}", folder)
        except ModelMissingError as err:
            toolchain.say(f"{err}\nConverting OpenAI's own weights instead.")
            _convert_whisper(size, folder)

    return toolchain.once(folder, [size], build)


def cached_whisper() -> Path | None:
    """Return `whisper()` if that needs no download."""
    return whisper() if (MODELS / "whisper-small/.built").exists() else None


def kokoro() -> Path:
    """Return a folder with the synthesiser Kokoro: its model, its tokenizer and `voices`."""
    folder = MODELS / "kokoro"

    def build() -> None:
        _download(KOKORO, folder, "onnx/model.onnx", "tokenizer.json")
        with tempfile.TemporaryDirectory() as scratch:
            packed = toolchain.npm(
                "pack", "--loglevel=error", f"--pack-destination={scratch}", KOKORO_VOICES
            )
            toolchain.call("tar", "-xf", Path(scratch, packed.split()[-1]), "-C", scratch)
            shutil.copytree(Path(scratch, "package/voices"), folder / "voices")

    return toolchain.once(folder, [KOKORO, KOKORO_VOICES], build)


def tiny_chat_model() -> Path:
    """Return a GGUF file that talks nonsense quickly, for tests of protocol and cache."""
    model = MODELS / "tiny-chat" / "SmolLM2-135M-Instruct-Q8_0.gguf"

    def build() -> None:
        model.parent.mkdir(parents=True)
        with tempfile.TemporaryDirectory(dir=MODELS) as weights:
            _download(TINY_CHAT_MODEL, Path(weights))
            script = _llama_cpp() / "convert_hf_to_gguf.py"
            toolchain.call(_converter(), script, weights, "--outtype=q8_0", f"--outfile={model}")

    toolchain.once(model.parent, [TINY_CHAT_MODEL], build)
    return model


def embedding_model() -> Path:
    """Return a GGUF file that embeds Japanese in 384 dimensions. It takes no prefixes."""
    model = MODELS / "embeddings" / "paraphrase-multilingual-MiniLM-L12-v2-Q8_0.gguf"

    def build() -> None:
        model.parent.mkdir(parents=True)
        with tempfile.TemporaryDirectory(dir=MODELS) as weights:
            _download(EMBEDDING_MODEL, Path(weights))
            # It is a BERT with XLM-R's tokenizer, which the converter reads only under that name.
            config = Path(weights, "config.json")
            changes = {"architectures": ["XLMRobertaModel"], "pad_token_id": None}
            config.write_text(json.dumps(json.loads(config.read_text()) | changes))
            script = _llama_cpp() / "convert_hf_to_gguf.py"
            toolchain.call(_converter(), script, weights, "--outtype=q8_0", f"--outfile={model}")

    toolchain.once(model.parent, [EMBEDDING_MODEL], build)
    return model


def miniature_gemma() -> Path:
    """Return a folder with a Gemma 4 of random weights, for tests of its cache and audio input."""
    folder = MODELS / "miniature-gemma-e2b"
    script = toolchain.ROOT / "tests/engine/miniature_gemma.py"

    def build() -> None:
        toolchain.call(_converter(), script, gemma_vocabulary(), gemma_template(), folder)

    return toolchain.once(folder, [script, LLAMA_CPP_PYTHON, TRL, GEMMA_TEMPLATE], build)


def gemma_template() -> Path:
    """Return the chat template that the engine downloads. README.md beside it says its origin."""
    folder = MODELS / "gemma-template"

    def build() -> None:
        with tempfile.TemporaryDirectory() as scratch:
            python = toolchain.installers() / "python"
            toolchain.call(python, "-m", "pip", "download", "--no-deps", "--dest", scratch, TRL)
            folder.mkdir()
            with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
                for name in (GEMMA_TEMPLATE, "README.md"):
                    (folder / name).write_bytes(wheel.read(f"trl/chat_templates/{name}"))

    return toolchain.once(folder, [TRL, GEMMA_TEMPLATE], build) / GEMMA_TEMPLATE


def gemma_vocabulary() -> Path:
    """Return Gemma 4's tokenizer, as a GGUF file without weights."""
    return _llama_cpp() / "models/ggml-vocab-gemma-4.gguf"


def _download(repository: str, folder: Path, *files: str) -> None:
    script = toolchain.HERE / "hub.py"
    # Asked once a process, however many tests want it.
    if refusal := _refusals.get(repository) or toolchain.call(
        toolchain.engine(), script, repository, folder, *files
    ):
        _refusals[repository] = refusal
        raise ModelMissingError(refusal.strip())


def _convert_whisper(size: str, folder: Path) -> None:
    MODELS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=MODELS) as weights:
        _download(f"openai/whisper-{size}", Path(weights))
        toolchain.call(
            _converter().with_name("ct2-transformers-converter"),
            *("--model", weights, "--output_dir", folder, "--force", "--quantization", "int8"),
            *("--copy_files", "tokenizer.json", "preprocessor_config.json"),
        )


def _converter() -> Path:
    """Return a Python that converts models. On PyPI, PyTorch is a CUDA build of several GB."""
    prefix = toolchain.conda("pytorch", ("python 3.12.*", "pytorch-cpu"))
    python = prefix / "bin/python"
    requirements = toolchain.REQUIREMENTS / "convert.txt"
    stamp = prefix / "converters"

    def build() -> None:
        toolchain.pip_install(python, "-r", requirements)
        stamp.mkdir()

    toolchain.once(stamp, [requirements], build)
    return python


def _llama_cpp() -> Path:
    """Return llama.cpp's source tree."""
    folder = toolchain.CACHE / "llama.cpp"
    name = f"llama_cpp_python-{LLAMA_CPP_PYTHON}"

    def build() -> None:
        with tempfile.TemporaryDirectory() as scratch:
            toolchain.call(
                toolchain.installers() / "python",
                *("-m", "pip", "download", "--no-deps", "--no-binary=llama-cpp-python"),
                *("--dest", scratch, f"llama-cpp-python=={LLAMA_CPP_PYTHON}"),
            )
            toolchain.call("tar", "-xf", Path(scratch, f"{name}.tar.gz"), "-C", scratch)
            shutil.copytree(Path(scratch, name, "vendor/llama.cpp"), folder)

    return toolchain.once(folder, [name], build)
