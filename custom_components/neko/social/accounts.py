"""The owner's accounts: cleaning what was pasted, and trying it."""

import asyncio
import re
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import TYPE_CHECKING, Self, cast

from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession

from ..addresses import as_one_word, clean_handle, clean_key, clean_origin, last_segment
from ..optional_libraries import async_client
from ..options import Options
from .errors import PostFailure, SocialError
from .moltbook import Moltbook

if TYPE_CHECKING:
    from .bluesky import Bluesky

BLUESKY_URL = "https://bsky.social"
DEFAULT_SUBMOLT = "general"
INSTALL_TIMEOUT_S = 180
BLUESKY_TIMEOUT_S = 45

_APP_PASSWORD = re.compile(r"[a-z0-9]{4}(-[a-z0-9]{4}){3}")


class Service(StrEnum):
    """Where Neko can post."""

    BLUESKY = "bluesky"
    MOLTBOOK = "moltbook"


@dataclass(frozen=True, slots=True)
class Accounts:
    """Bluesky is on with a handle and a password, and Moltbook with a key."""

    bluesky_handle: str | None = None
    bluesky_password: str | None = field(default=None, repr=False)
    bluesky_server: str | None = None
    moltbook_key: str | None = field(default=None, repr=False)
    moltbook_submolt: str | None = None

    @classmethod
    def of(cls, options: Options) -> Self:
        """Return those in the entry's options."""
        return cls(**{each.name: getattr(options, each.name) for each in fields(cls)})

    @property
    def submolt(self) -> str:
        """Return the community's bare name, which may have been given as m/cats or an address."""
        return last_segment(self.moltbook_submolt or "").lower() or DEFAULT_SUBMOLT


@dataclass(frozen=True, slots=True)
class BlueskyLogin:
    """What Bluesky is sent."""

    handle: str
    password: str = field(repr=False)
    server: str

    @classmethod
    def clean(cls, handle: str, password: str, server: str | None) -> Self:
        """Take them as they were typed or pasted. Raises `SocialError`."""
        server = _clean_server(server or "")
        try:
            handle = clean_handle(handle, "bsky.social" if server == BLUESKY_URL else None)
        except ValueError as err:
            raise SocialError(PostFailure.INVALID_HANDLE) from err
        # Any other password may mean its full-width letters.
        typed = as_one_word(password)
        password = typed if _APP_PASSWORD.fullmatch(typed) else password.strip()
        if not password:
            raise SocialError(PostFailure.INVALID_LOGIN)
        return cls(handle, password, server)

    async def async_client(self, hass: HomeAssistant, session: str | None = None) -> Bluesky:
        """Return a client, installing its library if need be. Raises `SocialError`."""
        try:
            async with asyncio.timeout(INSTALL_TIMEOUT_S):
                module = await async_client(hass, "social.bluesky")
        except TimeoutError:
            module = None
        if module is None:
            raise SocialError(PostFailure.NOT_INSTALLED)
        return cast("Bluesky", module.Bluesky(self.handle, self.password, self.server, session))


def _clean_server(text: str) -> str:
    if not as_one_word(text):
        return BLUESKY_URL
    try:
        origin = clean_origin(text)
    except ValueError as err:
        raise SocialError(PostFailure.INVALID_SERVER) from err
    # bsky.app is the address that people know, but it is only the web client.
    host = (origin.host or "").removeprefix("www.")
    return BLUESKY_URL if host in ("bsky.app", "bsky.social") else str(origin)


async def async_check_bluesky(
    hass: HomeAssistant, handle: str, password: str, server: str | None = None
) -> BlueskyLogin:
    """Log in, and return the values to keep. Raises `SocialError`."""
    login = BlueskyLogin.clean(handle, password, server)
    client = await login.async_client(hass)
    try:
        async with asyncio.timeout(BLUESKY_TIMEOUT_S):
            await hass.async_add_executor_job(client.log_in)
    except TimeoutError as err:
        raise SocialError(PostFailure.UNREACHABLE) from err
    return login


async def async_check_moltbook(hass: HomeAssistant, key: str) -> str:
    """Try a key, and return it as it should be kept. Raises `SocialError`."""
    await Moltbook(async_get_clientsession(hass), key).async_check()
    return clean_key(key)
