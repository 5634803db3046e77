"""The add-on's options, which are the engine's settings and two more."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from yarl import URL

from .. import settings

VOICEVOX_URL = "http://127.0.0.1:50021"
SHARE = Path("/share")


@dataclass(frozen=True)
class Options:
    """What `options.json` asks for."""

    settings: settings.Settings
    voicevox_port: int | None
    """Where the add-on's own VOICEVOX is to listen, if it is wanted."""
    check: bool
    has_owners_key: bool
    """The key that the add-on makes is told only to its own Home Assistant."""


def load(data_dir: Path) -> Options:
    """Read the options, which the Supervisor has held against the schema in `config.yaml`."""
    given = settings.read(data_dir / "options.json")
    check, voicevox = (given.pop(key, None) == "true" for key in ("check", "voicevox"))
    tts, port = given.setdefault("tts", {}), None
    if voicevox and "voicevox_url" not in tts:
        tts["voicevox_url"], port = VOICEVOX_URL, URL(VOICEVOX_URL).port
    if not (has_owners_key := "api_key" in given):
        given["api_key"] = _own_key(data_dir / "api_key")
    return Options(settings.parse(given, SHARE), port, check, has_owners_key)


def _own_key(file: Path) -> str:
    """Return the same key at every start. It is in backups, as Home Assistant's copy is."""
    try:
        file.touch(0o600)
        if not file.read_text().strip():
            file.write_text(secrets.token_urlsafe())
        return file.read_text().strip()
    except (OSError, UnicodeError) as err:
        raise settings.SettingsError(f"{file} cannot be used: {err}") from err
