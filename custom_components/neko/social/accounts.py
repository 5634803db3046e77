"""The owner's accounts: cleaning what was pasted, and trying it."""

import asyncio
import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Self, cast

from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from yarl import URL

from ..libraries import async_client
from ..web import as_typed, clean_key
from .errors import PostFailure, SocialError
from .moltbook import Moltbook

if TYPE_CHECKING:
    from .bluesky import Bluesky

BLUESKY_URL = "https://bsky.social"
DEFAULT_SUBMOLT = "general"
INSTALL_TIMEOUT_S = 180
BLUESKY_TIMEOUT_S = 45

_IDENTIFIER = re.compile(r"did:[a-z]+:[\w.:%-]+|([\w.+-]+@)?[a-z0-9-]+(\.[a-z0-9-]+)+", re.ASCII)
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

    @property
    def submolt(self) -> str:
        """Return the community's bare name, which may have been given as m/cats or an address."""
        path = as_typed(self.moltbook_submolt or "").partition("?")[0].rstrip("/")
        return path.rpartition("/")[2].lower() or DEFAULT_SUBMOLT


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
        handle = as_typed(handle).replace("。", ".").lower()
        if profile := re.search(r"(?:/profile/|^at://|^https?://(?!.*/profile/))([^/?#]+)", handle):
            handle = profile[1]
        handle = handle.removeprefix("@")
        if server == BLUESKY_URL and re.fullmatch(r"[a-z0-9-]+", handle):
            handle += ".bsky.social"
        if len(handle) > 253 or not _IDENTIFIER.fullmatch(handle):
            raise SocialError(PostFailure.INVALID_HANDLE)
        # Any other password may mean its full-width letters.
        typed = as_typed(password)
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
    if not (text := as_typed(text).replace("。", ".")):
        return BLUESKY_URL
    try:
        url = URL(text if "://" in text else f"https://{text}")
        origin = str(url.origin())
    except ValueError as err:
        raise SocialError(PostFailure.INVALID_SERVER) from err
    host = url.raw_host or ""
    if url.scheme not in ("http", "https") or url.user or not re.fullmatch(r"[\w.:-]+", host):
        raise SocialError(PostFailure.INVALID_SERVER)
    # bsky.app is the address that people know, but it is only the web client.
    return BLUESKY_URL if host.removeprefix("www.") in ("bsky.app", "bsky.social") else origin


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
