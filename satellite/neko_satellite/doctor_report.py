"""The doctor's report for a bug, which may be posted in public.

No filter knows a secret or a name when it sees one, so the report is built from numbers, from
words that are listed here, and from what the kernel says of the hardware.
"""

import json
import os
import platform
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import Any

from .errors import StartupError
from .preferences import Mode, Preferences, PreferenceStore
from .settings import Settings

PACKAGE = "neko-satellite"
ROOT = Path("/")
LEFT_OUT = "(left out)"
# Each figure's file, and where it is in that. The service's user may not run `vcgencmd`.
_MACHINE = {
    "board": ("sys/firmware/devicetree/base/model", r"([^\0]+)"),
    "system": ("etc/os-release", r'^PRETTY_NAME="?([^"\n]+)'),
    "memory": ("proc/meminfo", r"^MemTotal: +(.+)"),
    "memory_available": ("proc/meminfo", r"^MemAvailable: +(.+)"),
    "temperature_c": ("sys/class/thermal/thermal_zone0/temp", r"(\d+)\d{3}$"),
    "cpu_mhz": ("sys/devices/system/cpu/cpu0/cpufreq/scaling_cur_freq", r"(\d+)\d{3}$"),
    # In hexadecimal, as from `vcgencmd get_throttled`.
    "get_throttled": ("sys/devices/platform/soc*/*firmware/get_throttled", r"(\w+)"),
}
_WORDS: dict[str, tuple[str, ...]] = {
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
    *("Permission denied", "resource busy", "No such file", "No such device", "Input/output error"),
)


def write(file: Path, settings: Settings, results: Iterable[tuple[str, bool, str]]) -> None:
    """Save each check's name, whether it is well, and what is harmless in its text."""
    current = PreferenceStore(settings.state_folder, settings.preferences).current
    chosen = asdict(settings) | {"preferences": asdict(current)}
    report = {
        "versions": _versions(),
        "machine": _machine(),
        "settings": _public(chosen),
        "checks": [
            {"name": name, "result": "pass" if well else "fail", "mentions": _mentions(detail)}
            for name, well, detail in results
        ],
    }
    try:
        file.write_text(json.dumps(report, indent=2) + "\n")
    except OSError as err:
        # The installed command runs as the service's user, who has no right to the owner's home.
        raise StartupError(
            f"--report: cannot write {file}: {err.strerror}. Try --report /tmp/satellite.json"
        ) from err


def _versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for requirement in (PACKAGE, *(metadata.requires(PACKAGE) or ())):
        name = re.split(r"[^\w.-]", requirement)[0]
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def _machine() -> dict[str, Any]:
    return {
        "kernel": platform.release(),
        "architecture": platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "load": [round(each, 2) for each in os.getloadavg()],
    } | {name: _figure(*place) for name, place in _MACHINE.items()}


def _figure(files: str, pattern: str) -> str | None:
    for file in ROOT.glob(files):
        with suppress(OSError):
            if found := re.search(pattern, file.read_text(errors="replace"), re.MULTILINE):
                return found[1]
    return None


def _public(value: object, key: str = "") -> object:
    """Return numbers and switches, and a text only if it is among the words for its key."""
    if isinstance(value, dict):
        return {name: _public(each, name) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_public(each, key) for each in value]
    harmless = value is None or isinstance(value, int | float) or value in _WORDS.get(key, ())
    return value if harmless else LEFT_OUT


def _mentions(detail: str) -> list[str]:
    levels: list[str] = re.findall(r"-?\d{1,3} dBFS", detail)
    return [each for each in _PHRASES if each.lower() in detail.lower()] + levels
