"""The entry's options, as one typed object."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

from homeassistant.config_entries import ConfigEntry

from .language.ja import DEFAULT_NAME


def _secret() -> Any:
    return field(default=None, repr=False, metadata={"secret": True})


@dataclass(frozen=True, slots=True)
class Options:
    """Each field has the name that the form and the manual give it, and its default."""

    name: str = DEFAULT_NAME
    style: str = "cat"
    persona: str | None = None  # else the style's own
    model: str | None = None
    allow_unlock: bool = True
    retention_days: float = 0

    unlock_pin: str | None = _secret()
    guarded_entities: Sequence[str] = ()
    safe_entities: Sequence[str] = ()

    deep_route: str | None = None
    deep_agent: str | None = None
    first_token_seconds: float = 5

    extra_apis: Sequence[str] = ()
    extra_scripts: Sequence[str] = ()
    extras_local: bool = False

    camera: str | None = None
    camera_left: str | None = None
    camera_right: str | None = None
    camera_up: str | None = None
    camera_down: str | None = None
    camera_cloud: bool = False

    speakers: Sequence[str] = ()
    alexa_speakers: Sequence[str] = ()
    alexa_routines: Sequence[str] = ()

    bluesky_handle: str | None = None
    bluesky_password: str | None = _secret()
    bluesky_server: str | None = None
    moltbook_key: str | None = _secret()
    moltbook_submolt: str | None = None
    daily_posts: float = 5
    personal_posts: bool = False

    web_search: bool = False
    tavily_key: str | None = _secret()
    brave_key: str | None = _secret()

    presence: Sequence[str] = ()
    mcp_memory: bool = False
    mcp_posting: bool = False

    @classmethod
    def of(cls, entry: ConfigEntry) -> Self:
        """Return the options as they are now. One that was left blank has its default."""
        given = {name: entry.options.get(name) for name in _NAMES}
        return cls(**{name: each for name, each in given.items() if each not in (None, "")})  # type: ignore[arg-type]


_NAMES = tuple(each.name for each in fields(Options))
SECRETS = tuple(each.name for each in fields(Options) if each.metadata)
