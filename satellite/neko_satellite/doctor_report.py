"""The doctor's report for a bug. `bug_report.py` says how it is kept free of secrets."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from . import bug_report
from .errors import StartupError
from .preferences import Mode, Preferences, PreferenceStore
from .settings import Settings

_WORDS = {
    "command": ("doctor",),
    "uri": ("0.0.0.0", "127.0.0.1", "::"),
    "hat_host": ("0.0.0.0", "127.0.0.1", "::"),
    "hat": ("whisplay", "virtual", "none"),
    "audio": ("browser", "system"),
    "mode": tuple(Mode),
    # One that somebody has trained may be a name.
    "wake_word": (Preferences.wake_word, "hey_jarvis", "hey_mycroft", "alexa"),
}
# What a check's text is reduced to, since the rest may name a device, such as "Hana's earbuds".
_PHRASES = (
    *("in use by the running satellite", "spidev is missing", "lgpio is missing", "is not allowed"),
    *("Cannot open", "No GPIO chip", "Cannot use the HAT's pins", "held down"),
    *("sound card is missing", "no input device", "no output device", "whisplay", "wm8960"),
    *("pipewire", "pulse", "USB", "Invalid sample rate", "Device unavailable", "has stopped"),
    *("muted", "constant signal", "overloaded", "is away", "Cannot run bluetoothctl"),
    *("no Japanese", "Cannot read the font", "wake_word:", "wake_word_models:"),
    *("No satellite answers", "not paired", "is not connected", "is connected"),
)


def write(file: Path, settings: Settings, results: Iterable[tuple[str, bool, str]]) -> None:
    """Save each check's name, whether it is well, and what is harmless in its text."""
    current = PreferenceStore(settings.state_folder, settings.preferences).current
    report = {
        "versions": bug_report.versions("neko-satellite"),
        "machine": bug_report.machine(),
        "settings": bug_report.public_settings(replace(settings, preferences=current), _WORDS),
        "checks": [
            {"name": name, "result": "pass" if well else "fail"}
            | bug_report.public_text(detail, _PHRASES)
            for name, well, detail in results
        ],
    }
    try:
        file.write_text(bug_report.as_text(report), encoding="utf-8")
    except OSError as err:
        raise StartupError(f"--report: cannot write {file}: {err.strerror}") from err
