"""The settings file and the command line, checked by one schema."""

import argparse
import os
import re
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import voluptuous as vol

from . import preferences
from .errors import StartupError
from .preferences import FLAG, Preferences, one_of, whole_number

MAX_NAME_CHARACTERS = 60
MAX_FILE_BYTES = 64 * 1024


@dataclass(frozen=True)
class Settings:
    """Everything that the owner can choose."""

    state_folder: Path
    command: str = "run"
    report: Path | None = None
    uri: tuple[str, int] = ("0.0.0.0", 10700)
    name: str = "Neko"
    hat: str = "virtual"
    hat_host: str = "127.0.0.1"
    hat_port: int = 4001
    font: Path | None = None
    audio: str = "browser"
    microphone: int | str | None = None
    speaker: int | str | None = None
    bluetooth_speaker: str | None = None
    echo_ms: int = 400
    talk_over: bool = True
    night: tuple[time, time] | None = (time(22), time(7))
    wake_word_models: list[Path] = field(default_factory=list)
    discovery: bool = True
    pairing: bool = True
    debug: bool = False
    preferences: Preferences = field(default_factory=Preferences)


def _plain(text: str) -> str:
    """Undo what a Japanese keyboard does to digits and signs."""
    return unicodedata.normalize("NFKC", text).strip()


def _uri(text: str) -> tuple[str, int]:
    parts = urlsplit(_plain(text))
    if parts.scheme != "tcp" or not parts.hostname or parts.port is None:
        raise ValueError(text)
    return parts.hostname, parts.port


def _night(text: str) -> tuple[time, time] | None:
    if _plain(text).lower() == "off":
        return None
    start, end = (
        time.fromisoformat(each.strip().zfill(5)) for each in re.split("[-~〜]", _plain(text))
    )
    return start, end


def _address(text: str) -> str:
    address = _plain(text).upper().replace("-", ":")
    if not re.fullmatch(r"[0-9A-F]{2}(:[0-9A-F]{2}){5}", address):
        raise ValueError(text)
    return address


def _device(text: str) -> int | str:
    """Read "2" as that number's device, not as any with a 2 in its name."""
    if not any(map(str.isalnum, text)):
        raise ValueError(text)
    return _number_or_text(_plain(text))


def _schema(folder: Path) -> vol.Schema:
    def resolve(text: str) -> Path:
        return folder / os.path.expanduser(text)  # noqa: PTH111 - never raises

    def unknown(_: object) -> None:
        raise vol.Invalid("there is no such setting")

    file = vol.All(str, resolve, vol.IsFile(), msg="expected the path of a file that exists")
    device = vol.Any(
        whole_number(0, 999),
        vol.All(str, _device),
        msg="expected a device's number or part of its name",
    )
    return vol.Schema(
        {
            "uri": vol.All(str, _uri, msg="expected an address like tcp://0.0.0.0:10700"),
            "name": vol.All(
                str,
                str.strip,
                vol.Length(1, MAX_NAME_CHARACTERS),
                msg=f"expected 1 to {MAX_NAME_CHARACTERS} characters",
            ),
            "hat": one_of("whisplay", "virtual", "none"),
            "hat_host": vol.All(str, _plain, vol.Length(min=1), msg="expected an address"),
            "hat_port": whole_number(0, 65535),
            "font": file,
            "audio": one_of("browser", "system"),
            "microphone": device,
            "speaker": device,
            "bluetooth_speaker": vol.All(
                str, _address, msg="expected an address like 00:11:22:AA:BB:CC"
            ),
            "echo_ms": whole_number(0, 3000),
            "talk_over": FLAG,
            "night": vol.All(str, _night, msg='expected hours like "22:00-07:00", or "off"'),
            "wake_word_models": [file],
            "discovery": FLAG,
            "pairing": FLAG,
            "debug": FLAG,
            **preferences.FIELDS,
            vol.Extra: unknown,
        }
    )


def _read(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise StartupError(f"{path} is larger than {MAX_FILE_BYTES} bytes")
        lines = path.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError as err:
        raise StartupError(f"{path} must be saved as UTF-8") from err
    except OSError as err:
        raise StartupError(f"Cannot read the settings: {err}") from err
    try:
        valid: dict[str, Any] = _schema(path.parent)(tomllib.loads("\n".join([*lines, ""])))
    except tomllib.TOMLDecodeError as err:
        # The parser gives only a position, so the line is quoted to show the key.
        at = re.search(r"line (\d+)", str(err))
        line = lines[int(at[1]) - 1].strip() if at else ""
        hint = "Text needs plain double quotes, and spaces and signs must be half-width"
        raise StartupError(f"{path}: `{line}`: {err}. {hint}.") from err
    except RecursionError as err:
        raise StartupError(f"{path} is nested too deeply") from err
    except vol.MultipleInvalid as err:
        mistakes = "; ".join(f"{each.path[0]}: {each.msg}" for each in err.errors)
        raise StartupError(f"{path}: {mistakes}") from err
    return valid


def _number_or_text(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="neko-satellite",
        description="Neko's ears, voice and face: a Wyoming satellite for Home Assistant.",
        epilog="An option wins over the same key in the settings file.",
        argument_default=argparse.SUPPRESS,
    )
    add = parser.add_argument
    add(
        "command",
        nargs="?",
        default="run",
        choices=("run", "doctor", "bluetooth"),
        help="run (the default); check the set-up; or keep the Bluetooth speaker connected",
    )
    add("--config", type=Path, metavar="FILE", help="a TOML settings file")
    add("--uri", help="where to listen (tcp://0.0.0.0:10700)")
    add("--name", help="the name in Home Assistant (Neko)")
    add("--hat", help="whisplay, virtual (the default) or none")
    add("--hat-host", help="the virtual HAT's address (127.0.0.1)")
    add("--hat-port", type=_number_or_text, help="the virtual HAT's port (4001)")
    add("--font", metavar="FILE", help="a Japanese font (the system's Noto Sans CJK)")
    add("--audio", help="browser (with the virtual HAT and no named device) or system")
    for option in ("--microphone", "--speaker"):
        add(option, metavar="DEV", help="a number or part of a name")
    add("--mode", help="attentive (the default), open, name, wake_word or button")
    add("--night", metavar="HOURS", help="when to dim (22:00-07:00), or off")
    add("--no-discovery", dest="discovery", action="store_false", help="do not advertise by mDNS")
    add("--no-pairing", dest="pairing", action="store_false", help="trust whoever connects")
    add("--report", type=Path, metavar="FILE", help="doctor: write a report with no secrets")
    add("--debug", action="store_true", help="log every change of state, and what ALSA prints")
    return parser


def parse(arguments: Sequence[str] | None = None) -> Settings:
    """Return the settings. A bad option exits, and a bad file raises `StartupError`."""
    parser = _parser()
    options = vars(parser.parse_args(arguments))
    command, config = options.pop("command"), options.pop("config", None)
    if (report := options.pop("report", None)) and command != "doctor":
        parser.error("--report is for doctor")
    try:
        options = _schema(Path())(options)
    except vol.Invalid as err:
        parser.error(f"--{str(err.path[0]).replace('_', '-')}: {err.msg}")
    given = (_read(config) if config else {}) | options
    devices = given.keys() & {"microphone", "speaker", "bluetooth_speaker"}
    needs_system = bool(devices) or given.get("hat", "virtual") != "virtual"
    if given.setdefault("audio", "system" if needs_system else "browser") == "browser":
        problem = "browser needs the virtual HAT, and takes no microphone or speaker"
        if needs_system and "audio" in options:
            parser.error(f"--audio: {problem}")
        if needs_system:
            raise StartupError(f"{config}: audio: {problem}")
    chosen = Preferences(**{key: given.pop(key) for key in preferences.FIELDS if key in given})
    state_home = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    return Settings(state_home / "neko-satellite", command, report, **given, preferences=chosen)
