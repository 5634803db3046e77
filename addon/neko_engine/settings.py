"""The settings file."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import voluptuous as vol
import yaml
from yarl import URL

MAX_FILE_BYTES = 64 * 1024
WHISPER_SIZES = ("tiny", "base", "small", "medium", "large-v2", "large-v3")
RECOGNIZERS = ("reazonspeech", "sensevoice", "whisper", "gemma")
STT_BACKENDS = ("auto", *RECOGNIZERS)
GEMINI = "gemini-embedding-001"
EMBEDDING_MODELS = ("embeddinggemma-300m", "embeddinggemma-2", GEMINI)
CLOUDS = ("anthropic", "openai", "gemini")
PROVIDERS = (*CLOUDS, "ollama", "llama-server")
MAX_DEPLOYMENTS = 32
SPEED = vol.Range(min=0.5, max=2.0)
_UNSET: tuple[object, ...] = ("", "~", "null", [])
_SYNTAX = "indent with plain spaces, not tabs, and follow each key with a half-width `: `"


class SettingsError(Exception):
    """The settings hold a mistake; the message names its key and never its value."""


@dataclass(frozen=True)
class ChatSettings:
    """Which model talks, and who serves it."""

    enabled: bool = True
    model: str | None = None
    mmproj: Path | None = None
    chat_template: Path | None = None
    arguments: list[str] = field(default_factory=list)
    url: str | None = None
    api_key: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class SttSettings:
    """Which model listens."""

    backend: str = "auto"
    whisper_model: str | Path = "small"
    reazonspeech_model: Path | None = None
    sensevoice_model: Path | None = None


@dataclass(frozen=True)
class TtsSettings:
    """Which voice speaks, and how."""

    voicevox_url: str | None = None
    style: str = "ずんだもん"
    speed: float = 1.0
    openjtalk_voice: Path | None = None


@dataclass(frozen=True)
class EmbeddingSettings:
    """Which model finds meaning, and where its vectors are kept."""

    enabled: bool = True
    model: str | Path = EMBEDDING_MODELS[0]
    query_prefix: str | None = None
    document_prefix: str | None = None
    url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    index_dir: Path | None = None


@dataclass(frozen=True)
class Deployment:
    """A model somewhere else. Those that share a name are one route."""

    name: str
    provider: str
    model: str = "default"
    url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    order: int = 1
    weight: int = 1
    cooldown: int = 30
    """Seconds of rest after a failure."""
    timeout: int = 120
    """Seconds of silence that count as a failure."""


@dataclass(frozen=True)
class Settings:
    """Everything that the settings file can say."""

    api_key: str | None = field(repr=False)
    chat: ChatSettings
    stt: SttSettings
    tts: TtsSettings
    embeddings: EmbeddingSettings
    routes: tuple[Deployment, ...]


class _YamlLoader(yaml.BaseLoader):
    """Leaves every value as text until the schema types it, so that a key such as 0123 survives."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        keys = [key.value for key, _ in node.value]
        for key in mapping:
            # YAML would let a second `tts:` silently replace the first.
            if keys.count(key) > 1:
                raise yaml.YAMLError(f"{key} is given twice")
            if str(key).startswith("\u3000"):
                raise yaml.YAMLError("a line is indented with a full-width space")
        return mapping


def load(file: Path | None) -> Settings:
    """Read the settings. Paths in them are relative to the file; NEKO_API_KEY wins over it."""
    data = read(file) if file else {}
    if key := os.environ.get("NEKO_API_KEY", "").strip():
        data["api_key"] = key
    return parse(data, file.parent if file else Path())


def parse(data: dict[str, Any], folder: Path) -> Settings:
    """Check what `read` has returned. Paths are relative to the folder."""
    chat, embeddings = data.get("chat"), data.get("embeddings")
    schema = _schema(
        folder,
        isinstance(chat, dict) and "url" in chat,
        isinstance(embeddings, dict) and _plain(str(embeddings.get("model"))).lower() == GEMINI,
    )
    try:
        valid = schema(data)
    except vol.MultipleInvalid as err:
        mistakes = (f"{'.'.join(map(str, error.path))}: {error.msg}" for error in err.errors)
        raise SettingsError("; ".join(mistakes)) from err
    return Settings(
        valid.get("api_key"),
        ChatSettings(**valid.get("chat", {})),
        SttSettings(**valid.get("stt", {})),
        TtsSettings(**valid.get("tts", {})),
        EmbeddingSettings(**valid.get("embeddings", {})),
        tuple(valid.get("routes", ())),
    )


def read(file: Path) -> dict[str, Any]:
    """Return what a YAML or JSON file sets, with every value as text."""
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise SettingsError(f"{file} is larger than {MAX_FILE_BYTES} bytes")
        with file.open("rb") as stream:
            data = yaml.load(stream, _YamlLoader) or {}
    except yaml.reader.ReaderError as err:
        raise SettingsError(f"{file} must be text saved as UTF-8: {err.reason}") from err
    except yaml.MarkedYAMLError as err:
        line = err.problem_mark.line + 1 if err.problem_mark else 1
        raise SettingsError(f"{file}, line {line}: {err.problem} ({_SYNTAX})") from err
    except (OSError, yaml.YAMLError, RecursionError) as err:
        raise SettingsError(f"{file} cannot be read: {err}") from err
    if not isinstance(data, dict):
        raise SettingsError(f"{file} must hold keys, such as `chat:` ({_SYNTAX})")
    return {key: _without_unset(value) for key, value in _without_unset(data).items()}


def _without_unset(section: Any) -> Any:
    if not isinstance(section, dict):
        return section
    return {key: value for key, value in section.items() if value not in _UNSET}


def _plain(text: str) -> str:
    """Undo full-width letters, macOS's split kana and pasted spaces. Not for paths or prefixes."""
    return unicodedata.normalize("NFKC", text).strip()


def _url(text: str) -> str:
    url = URL(text)
    if url.scheme not in ("http", "https") or not url.host or url.user or url.query_string:
        raise ValueError(text)
    return str(url.with_fragment(None)).rstrip("/")


def _chat_url(text: str) -> str:
    """Keep the fingerprint of another engine's private address."""
    if "#sha" not in text.lower():
        return _url(text)
    url = URL(_url(text))
    if url.scheme != "https" or not (
        found := re.search(r"#sha256=[0-9a-f]{64}(&|$)", text.lower())
    ):
        raise ValueError(text)
    return str(url).rstrip("/") + found[0].rstrip("&")


_TEXT = vol.All(str, _plain)
_WORD = vol.All(_TEXT, vol.Lower)
_SWITCH = vol.All(_TEXT, vol.Boolean())
_NUMBER = vol.All(_TEXT, vol.Coerce(float), msg="expected a number such as 1.2")
_NO_URL = "expected a URL such as http://host:port, with no password"
_URL = vol.All(
    _TEXT,
    vol.Match(r"(?is)(?!.*#sha)", msg="only chat.url takes a private address"),
    vol.All(_url, msg=_NO_URL),
)
_CHAT_URL = vol.All(_TEXT, _chat_url, msg=f"{_NO_URL}, or a whole private address")
_KEY = vol.All(
    _TEXT, vol.Match(r"[!-~]+\Z", msg="expected ASCII letters, digits and symbols, without spaces")
)


def _whole(least: int, most: int) -> vol.All:
    message = f"expected a whole number from {least} to {most}"
    return vol.All(_NUMBER, vol.In(range(least, most + 1)), vol.Coerce(int), msg=message)


_DEPLOYMENT = vol.Schema(
    {
        vol.Required("name"): vol.All(
            _TEXT,
            vol.Match(r"\w[\w.-]{0,39}\Z", msg="expected up to 40 letters, digits, - and ."),
            # Neko asks for `default` to get the local model, and does not offer embedding models.
            vol.Match(r"(?i)(?!default\Z|.*embed)", msg="cannot be default, or contain embed"),
        ),
        vol.Required("provider"): vol.All(_WORD, vol.In(PROVIDERS)),
        "model": _TEXT,
        "url": _URL,
        "api_key": _KEY,
        "order": _whole(1, MAX_DEPLOYMENTS),
        "weight": _whole(1, 100),
        "cooldown": _whole(0, 3600),
        "timeout": _whole(1, 600),
    }
)


def _deployment(entry: Any) -> Deployment:
    valid = _DEPLOYMENT(_without_unset(entry))
    provider = valid["provider"]
    needed = {
        "model": provider != "llama-server",
        "url": provider not in CLOUDS,
        "api_key": provider in CLOUDS and "url" not in valid,
    }
    for key in needed:
        if needed[key] and key not in valid:
            raise vol.Invalid(f"is needed for {provider}", [key])
    return Deployment(**valid)


def _schema(folder: Path, has_chat_url: bool, has_gemini: bool) -> vol.Schema:
    def resolve(text: str) -> Path:
        return (folder / os.path.expanduser(text)).absolute()  # noqa: PTH111 - never raises

    file = vol.All(str, resolve, vol.IsFile(msg="no such file"))
    directory = vol.All(str, resolve, vol.IsDir(msg="no such folder"))
    model = vol.All(str, resolve, vol.PathExists(msg="no such file or folder"), vol.Coerce(str))
    whisper = vol.Any(
        vol.All(_WORD, vol.In(WHISPER_SIZES)),
        directory,
        msg=f"expected a folder, or one of {', '.join(WHISPER_SIZES)}",
    )
    own_server = {"model": model, "mmproj": file, "chat_template": file, "arguments": [str]}
    other_server = {"model": _TEXT, "url": _CHAT_URL, "api_key": _KEY}
    served = other_server if has_chat_url else own_server
    misplaced = vol.In((), msg=f"has no use {'with' if has_chat_url else 'without'} chat.url")
    embedder = vol.Any(
        vol.All(_WORD, vol.In(EMBEDDING_MODELS)),
        file,
        msg=f"expected a file, or {', '.join(EMBEDDING_MODELS)}",
    )
    prefixes = {"query_prefix": str, "document_prefix": str}
    cloud: dict[Any, Any] = {
        vol.Required("api_key", msg=f"is needed for {GEMINI}"): _KEY,
        "url": _URL,
    }
    unused = vol.In((), msg=f"has no use {'with' if has_gemini else 'without'} {GEMINI}")
    return vol.Schema(
        {
            "api_key": _KEY,
            "chat": {
                "enabled": _SWITCH,
                **dict.fromkeys(own_server | other_server, misplaced),
                **served,
            },
            "stt": {
                "backend": vol.All(_WORD, vol.In(STT_BACKENDS)),
                "whisper_model": whisper,
                "reazonspeech_model": directory,
                "sensevoice_model": directory,
            },
            "tts": {
                "voicevox_url": _URL,
                "style": str,
                "speed": vol.All(_NUMBER, SPEED),
                "openjtalk_voice": file,
            },
            "embeddings": {
                "enabled": _SWITCH,
                "model": embedder,
                # A file that is not an index gets deleted, so this names only its folder.
                "index_dir": vol.All(str, resolve),
                **(cloud if has_gemini else prefixes),
                **dict.fromkeys(prefixes if has_gemini else ("api_key", "url"), unused),
            },
            "routes": vol.All([_deployment], vol.Length(max=MAX_DEPLOYMENTS)),
        }
    )
