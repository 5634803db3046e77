"""The entry's options, as one typed object."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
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
    notify_targets: Sequence[str] = ()
    duck_music: bool = True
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
        """Return the options as they are now."""
        return cls.from_dict(entry.options)

    @classmethod
    def from_dict(cls, given: Mapping[str, Any]) -> Self:
        """Return them from their stored form. One that was left blank has its default."""
        return cls(**{name: given[name] for name in DEFAULTS if given.get(name) not in (None, "")})


DEFAULTS: Mapping[str, Any] = asdict(Options())
SECRETS = tuple(each.name for each in fields(Options) if each.metadata)
