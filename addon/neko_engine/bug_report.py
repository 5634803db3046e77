"""What goes into a report that may be posted in public.

Nothing is filtered out of a text, since no filter knows a secret or a name when it sees one. A
report is built from numbers, and from words that the program itself holds.
"""

import errno
import json
import os
import platform
import re
import subprocess
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from importlib import metadata
from pathlib import Path
from typing import Any, Self

ROOT = Path("/")
LEFT_OUT = "(left out)"
PROGRAM_TIMEOUT_S = 3
_MEMORY = ("MemTotal", "MemAvailable", "SwapTotal", "SwapFree")
# The bits of a Pi's firmware. Each has another, 16 higher, for "at some time since the boot".
_THROTTLING = ("under-voltage", "frequency capped", "throttled", "soft temperature limit")
_SYSTEM_ERRORS = tuple(
    os.strerror(getattr(errno, name))
    for name in (
        *("EACCES", "EADDRINUSE", "EBUSY", "ECONNREFUSED", "ECONNRESET", "EHOSTUNREACH", "EIO"),
        *("ENETUNREACH", "ENODEV", "ENOENT", "ENOMEM", "ENOSPC", "EPERM", "EROFS", "ETIMEDOUT"),
    )
)


class Finding(str):
    """A check's text whose start is the program's own words and figures, and so may be posted."""

    __slots__ = ("public",)
    public: str

    def __new__(cls, public: str, private: str = "") -> Self:
        """Join the two, as the owner reads them."""
        finding = super().__new__(cls, public + private)
        finding.public = public
        return finding


def public_text(text: object, phrases: Iterable[str]) -> dict[str, Any]:
    """Return a `Finding`'s public part, and those of the phrases that the rest mentions."""
    public = text.public if isinstance(text, Finding) else ""
    rest = str(text or "").removeprefix(public).lower()
    mentions = [each for each in (*phrases, *_SYSTEM_ERRORS) if each.lower() in rest]
    return {key: each for key, each in (("detail", public), ("mentions", mentions)) if each}


def public_settings(value: Any, words: Mapping[str, Collection[str]], key: str = "") -> Any:
    """Return numbers and switches, and a text only if it is among the words for its key."""
    if is_dataclass(value):
        names = [each.name for each in fields(value)]
        return {name: public_settings(getattr(value, name), words, name) for name in names}
    if isinstance(value, list | tuple):
        return [public_settings(each, words, key) for each in value]
    if value is None or isinstance(value, int | float):
        return value
    return value if isinstance(value, str) and value in words.get(key, ()) else LEFT_OUT


def versions(package: str) -> dict[str, str | None]:
    """Return those of Python, the package and what it requires."""
    found: dict[str, str | None] = {"python": platform.python_version()}
    for requirement in (package, *(metadata.requires(package) or ())):
        name = re.split(r"[^\w.-]", requirement)[0]
        try:
            found[name] = metadata.version(name)
        except metadata.PackageNotFoundError:
            found[name] = None
    return found


def machine() -> dict[str, Any]:
    """Return the system, its memory and its heat, without its name or addresses. This blocks."""
    system = re.search(r'^PRETTY_NAME="?([^"\n]*)', _read("etc/os-release"), re.MULTILINE)
    memory = dict(re.findall(r"^(\w+): +(\d+) kB", _read("proc/meminfo"), re.MULTILINE))
    frequency = "sys/devices/system/cpu/cpu0/cpufreq"
    return {
        "board": _read("sys/firmware/devicetree/base/model") or None,
        "system": system and system[1],
        "kernel": platform.release(),
        "architecture": platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "load": [round(each, 2) for each in os.getloadavg()],
        "memory_mb": {key: int(memory[key]) // 1024 for key in _MEMORY if key in memory},
        "temperature_c": _thousandths("sys/class/thermal/thermal_zone0/temp"),
        "cpu_mhz": _thousandths(f"{frequency}/scaling_cur_freq"),
        "cpu_max_mhz": _thousandths(f"{frequency}/cpuinfo_max_freq"),
        "throttling": _throttling(),
    }


def output_of(*command: str) -> str:
    """Return what a program prints, or nothing if it is absent or slow. This blocks."""
    with suppress(OSError, subprocess.TimeoutExpired):
        done = subprocess.run(command, capture_output=True, timeout=PROGRAM_TIMEOUT_S, check=False)
        return (done.stdout + done.stderr).decode(errors="replace")
    return ""


def as_text(report: Mapping[str, Any]) -> str:
    """Return a report as it is saved."""
    return json.dumps(report, ensure_ascii=False, indent=2) + "\n"


def _throttling() -> dict[str, list[str]] | None:
    """Return `None` where the firmware cannot be asked, as on anything but a Pi."""
    platforms = ROOT / "sys/devices/platform"
    files = [file for up in ("*", "*/*") for file in platforms.glob(f"{up}firmware/get_throttled")]
    text = _read(files[0]) if files else output_of("vcgencmd", "get_throttled")
    if found := re.fullmatch(r"(?:throttled=0x)?([0-9a-f]+)", text.strip()):
        bits = int(found[1], 16)
        return {
            when: [name for bit, name in enumerate(_THROTTLING, first) if bits >> bit & 1]
            for when, first in (("now", 0), ("since_boot", 16))
        }
    # A container has no `vcgencmd`, but it sees the kernel's alarm.
    for sensor in ROOT.glob("sys/class/hwmon/*"):
        if _read(sensor / "name") == "rpi_volt":
            return {"now": [_THROTTLING[0]] if _read(sensor / "in0_lcrit_alarm") == "1" else []}
    return None


def _thousandths(path: str) -> int | None:
    text = _read(path)
    return int(text) // 1000 if text.isdecimal() else None


def _read(path: str | Path) -> str:
    try:
        return (ROOT / path).read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""
