"""The engine's report for a bug. `bug_report.py` says how it is kept free of secrets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import bug_report, settings

_WORDS = {
    "backend": settings.STT_BACKENDS,
    "whisper_model": settings.WHISPER_SIZES,
    "model": (*settings.EMBEDDING_MODELS, "default"),
    "provider": settings.PROVIDERS,
    "style": (settings.TtsSettings.style,),
}
# What an error's text is reduced to, since the rest may quote an address, a path or speech.
_PHRASES = (
    *("chat.url", "chat.model", "chat.enabled", "stt.whisper_model", "embeddings.enabled"),
    *("tts.style", "tts.voicevox_url", "tts.openjtalk_voice", "api_key", "the engine's key"),
    *("llama-server", "sherpa-onnx", "VOICEVOX", "LiteLLM", "the hub", "the provider"),
    *("is not on PATH", "exited with", "exited with -9", "exited with -4", "stopped answering"),
    *("did not load", "does not load", "failed to allocate", "out of memory", "self-test"),
    *("cannot be reached", "Cannot connect", "did not answer", "Timeout", "took too long"),
    *("is not arriving", "arrived damaged", "cannot be stored", "has no", "no progress"),
    *("refused", "quota", "payment", "certificate", "not supported", "cannot be read"),
    *("is starting", "is downloading", "is missing", "is false", "something else is listening"),
)


@dataclass(frozen=True)
class Result:
    """How one check ended. Its name is the engine's own word, and never a route's name."""

    name: str
    verdict: str
    detail: str


def of_engine(
    chosen: settings.Settings | None, health: dict[str, Any] | None = None
) -> dict[str, Any]:
    """Return the versions, the machine, the settings and the parts' states. This blocks."""
    llama = re.search(
        r"^version: ([\w .,()-]+)", bug_report.output_of("llama-server", "--version"), re.MULTILINE
    )
    report = {
        "versions": bug_report.versions("neko-engine") | {"llama-server": llama and llama[1]},
        "machine": bug_report.machine(),
        "settings": bug_report.public_settings(chosen, _WORDS),
    }
    if not health:
        return report
    return report | {
        "parts": {name: _part(each) for name, each in health["parts"].items()},
        "routes": list(map(_part, health["routes"].values())),
    }


def of_checks(results: Sequence[Result]) -> dict[str, Any]:
    """Return each check's verdict and figures."""
    return {
        "checks": [
            {"name": each.name, "result": each.verdict.lower()}
            | bug_report.public_text(each.detail, _PHRASES)
            for each in results
        ]
    }


def _part(health: dict[str, Any]) -> dict[str, Any]:
    kept = ("backend", "state", "percent", "fallback", "local")
    known = {key: health[key] for key in kept if health.get(key) is not None}
    return known | bug_report.public_text(health["reason"], _PHRASES)
