"""Posting to one account, within its limits.

A post is written into the log before it is sent, and struck out only if it surely did not
arrive. So neither a lost reply nor a power cut can pass a limit or post a text twice.
"""

import asyncio
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from homeassistant.core import HomeAssistant
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.util import dt as dt_util

from ..const import LOGGER
from .accounts import BLUESKY_TIMEOUT_S, Accounts, BlueskyLogin, Service
from .challenge import Solve, async_answer
from .errors import PostFailure, SocialError
from .moltbook import Moltbook
from .post_log import AccountRecord, PostLog, digest

HOUR_S = 3600
REMEMBERED_POSTS = 1000
DEFAULT_WAIT_S = 1800
MAX_WAIT_S = 24 * HOUR_S
RETRY_PAUSE_S = 1
MOLTBOOK_INTERVAL_S = 1800
# Moltbook suspends an account at ten in a row.
STOP_AT_FAILURES = 3
NO_RESUME_AT_FAILURES = 8

_NEEDS_OWNER = (
    PostFailure.INVALID_HANDLE,
    PostFailure.INVALID_SERVER,
    PostFailure.INVALID_LOGIN,
    PostFailure.APP_PASSWORD,
    PostFailure.UNCLAIMED,
    PostFailure.SUSPENDED,
)
_MAY_HAVE_ARRIVED = (PostFailure.UNCONFIRMED, PostFailure.CHALLENGE_FAILED)


@dataclass(frozen=True, slots=True)
class Posted:
    """What became of a post on one service. A repeat has the earlier post's address, if known."""

    service: Service
    url: str | None = None
    problem: PostFailure | None = None


def _now() -> float:
    return dt_util.utcnow().timestamp()


class Poster(ABC):
    """The rules that both services share."""

    service: ClassVar[Service]
    repeat_after_s: ClassVar[float]  # the same text is a new post after this long
    can_resend: ClassVar[bool]  # without the risk of a second post
    suspension_s: ClassVar[float]  # how long a suspended account is left alone

    def __init__(
        self, hass: HomeAssistant, log: PostLog, accounts: Accounts, daily_cap: int
    ) -> None:
        self._hass = hass
        self._log = log
        self._accounts = accounts
        self._daily_cap = daily_cap
        self._lock = asyncio.Lock()

    @property
    def record(self) -> AccountRecord:
        """Return this service's part of the log."""
        return self._log.records[self.service]

    @property
    @abstractmethod
    def credentials(self) -> str:
        """Return a digest that changes when the owner changes the login."""

    @abstractmethod
    async def _async_send(self, text: str, written_us: int) -> str:
        """Publish, and return the address. Raises `SocialError`."""

    def obstacle(self, *, new_post: bool = True) -> PostFailure | None:
        """Return what forbids a post now."""
        record = self.record
        if record.refusal and _now() < record.refused_until:
            return PostFailure(record.refusal)
        today = record.posts_that_day if record.day == dt_util.now().date().isoformat() else 0
        if new_post and today >= self._daily_cap:
            return PostFailure.DAILY_CAP
        return PostFailure.RATE_LIMITED if _now() < record.limited_until else None

    async def async_post(self, text: str) -> Posted:
        """Post, one text at a time."""
        async with self._lock:
            record, name = self.record, digest(text)
            written_us, url = record.sent.get(name, (0, None))
            again = bool(written_us) and _now() - written_us / 1e6 < self.repeat_after_s
            if again and (url or not self.can_resend):
                return Posted(self.service, url, PostFailure.REPEATED)
            if problem := self.obstacle(new_post=not again):
                return Posted(self.service, problem=problem)
            if not again:
                written_us = self._enter(name)
                await self._log.async_save()
            try:
                url = await self._async_send(text, written_us)
            except SocialError as err:
                self._note(err)
                if not again and err.reason not in _MAY_HAVE_ARRIVED:
                    del record.sent[name]
                    record.posts_that_day -= 1
                posted = Posted(self.service, problem=err.reason)
            else:
                record.sent[name], record.refusal = (written_us, url), None
                posted = Posted(self.service, url)
            await self._log.async_save()
            return posted

    def _enter(self, name: str) -> int:
        """Count a post, and give it a time that no other has, since the time is its key."""
        record, today = self.record, dt_util.now().date().isoformat()
        record.posts_that_day = record.posts_that_day + 1 if record.day == today else 1
        record.day = today
        written_us, taken = int(_now() * 1e6), {sent[0] for sent in record.sent.values()}
        while written_us in taken:
            written_us += 1
        others = [item for item in record.sent.items() if item[0] != name]
        record.sent = dict(others[1 - REMEMBERED_POSTS :]) | {name: (written_us, None)}
        return written_us

    def _note(self, err: SocialError) -> None:
        LOGGER.warning("A post to %s failed: %s", self.service, err.reason)
        if err.reason is PostFailure.RATE_LIMITED:
            self.record.limited_until = _now() + min(err.wait_s or DEFAULT_WAIT_S, MAX_WAIT_S)
        elif err.reason in _NEEDS_OWNER:
            pause_s = self.suspension_s if err.reason is PostFailure.SUSPENDED else HOUR_S
            self.record.refusal, self.record.refused_until = err.reason, _now() + pause_s


class BlueskyPoster(Poster):
    """Posts to Bluesky."""

    service = Service.BLUESKY
    repeat_after_s = 12 * HOUR_S  # a greeting may come every morning
    can_resend = True
    suspension_s = HOUR_S

    @property
    def _login(self) -> tuple[str, str, str]:
        accounts = self._accounts
        return (
            accounts.bluesky_handle or "",
            accounts.bluesky_password or "",
            accounts.bluesky_server or "",
        )

    @property
    def credentials(self) -> str:
        """Return a digest of the handle, password and server."""
        return digest(*self._login)

    async def _async_send(self, text: str, written_us: int) -> str:
        try:
            return await self._async_put(text, written_us)
        except SocialError as err:
            if err.reason is not PostFailure.UNCONFIRMED:
                raise
        await asyncio.sleep(RETRY_PAUSE_S)
        try:
            return await self._async_put(text, written_us)
        except SocialError as err:
            # However this try failed, the first may have arrived.
            raise SocialError(PostFailure.UNCONFIRMED) from err

    async def _async_put(self, text: str, written_us: int) -> str:
        client = await BlueskyLogin.clean(*self._login).async_client(
            self._hass, self.record.session
        )
        try:
            async with asyncio.timeout(BLUESKY_TIMEOUT_S):
                return await self._hass.async_add_executor_job(client.post, text, written_us)
        except TimeoutError as err:
            raise SocialError(PostFailure.UNCONFIRMED) from err
        finally:
            self.record.session = client.session


class MoltbookPoster(Poster):
    """Posts to Moltbook, and answers the challenge that comes with each post."""

    service = Service.MOLTBOOK
    repeat_after_s = math.inf  # accounts are suspended for duplicates
    can_resend = False
    suspension_s = 7 * 24 * HOUR_S  # each attempt to post can lengthen it

    def __init__(
        self, hass: HomeAssistant, log: PostLog, accounts: Accounts, daily_cap: int, solve: Solve
    ) -> None:
        super().__init__(hass, log, accounts, daily_cap)
        self._solve = solve

    @property
    def credentials(self) -> str:
        """Return a digest of the key."""
        return digest(self._accounts.moltbook_key or "")

    @property
    def stopped(self) -> bool:
        """Tell whether too many challenges have failed. Resuming allows one more."""
        record = self.record
        return record.failed_challenges >= max(STOP_AT_FAILURES, record.resumed_at_failures + 1)

    def obstacle(self, *, new_post: bool = True) -> PostFailure | None:
        """Return what forbids a post now."""
        return (
            PostFailure.CHALLENGES_STOPPED if self.stopped else super().obstacle(new_post=new_post)
        )

    async def _async_send(self, text: str, written_us: int) -> str:
        record = self.record
        client = Moltbook(async_get_clientsession(self._hass), self._accounts.moltbook_key or "")
        # An outage found by this costs nothing; found by a post, it might cost a challenge.
        await client.async_check()
        # A challenge that never reaches us expires, so it is a failure until it is passed.
        before = record.failed_challenges, record.limited_until
        record.failed_challenges += 1
        record.limited_until = _now() + MOLTBOOK_INTERVAL_S
        await self._log.async_save()
        try:
            post = await client.async_submit(self._accounts.submolt, text)
        except SocialError as err:
            if err.reason not in _MAY_HAVE_ARRIVED:
                record.failed_challenges, record.limited_until = before
            raise
        record.refusal = None
        if post.code is None:
            record.failed_challenges -= 1
        else:
            await client.async_verify(post.code, await async_answer(post.challenge, self._solve))
            record.failed_challenges = record.resumed_at_failures = 0
        return post.url
