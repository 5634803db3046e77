"""A client of Moltbook, the social network for AI agents."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import aiohttp

from ..addresses import clean_key
from ..web import JsonResponse, async_request
from .errors import PostFailure, SocialError

# Without "www" it redirects, and the key is lost.
MOLTBOOK_URL = "https://www.moltbook.com/api/v1"
POST_URL = "https://www.moltbook.com/post/{id}"
MAX_CONTENT = 40_000
TITLE_LENGTH = 80
VERIFY_PAUSES_S = (0, 2, 10)

_NEVER_SENT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)


@dataclass(frozen=True, slots=True)
class Submitted:
    """A post. With a `code`, it is hidden until the challenge is answered."""

    url: str
    code: str | None = None
    challenge: str = ""


class Moltbook:
    """One agent. Every method raises `SocialError`."""

    def __init__(self, session: aiohttp.ClientSession, key: str) -> None:
        self._session = session
        self._key = key

    async def async_check(self) -> None:
        """Make sure that the service is up, the key is known and the agent has an owner."""
        reply = await self._request("GET", "/agents/status", PostFailure.UNREACHABLE)
        _raise_refusal(reply)
        if reply.body.get("status") == "pending_claim":
            raise SocialError(PostFailure.UNCLAIMED)

    async def async_submit(self, submolt: str, text: str) -> Submitted:
        """Send a post. The service cannot tell a second try from a second post."""
        if len(text) > MAX_CONTENT:
            raise SocialError(PostFailure.TOO_LONG)
        line = text.splitlines()[0]
        title = line if len(line) <= TITLE_LENGTH else f"{line[: TITLE_LENGTH - 1]}…"
        request = {"submolt_name": submolt, "title": title, "content": text}
        reply = await self._request("POST", "/posts", PostFailure.UNCONFIRMED, request)
        _raise_refusal(reply)
        try:
            post = reply.body["post"]
            url = POST_URL.format(id=quote(str(post["id"]), safe=""))
            if test := post.get("verification") or reply.body.get("verification"):
                return Submitted(url, str(test["verification_code"]), str(test["challenge_text"]))
        except (LookupError, TypeError) as err:
            raise SocialError(PostFailure.UNCONFIRMED) from err
        if reply.body.get("verification_required") or post.get("verification_status") == "pending":
            raise SocialError(PostFailure.CHALLENGE_FAILED)  # there is one, in a form unknown to us
        return Submitted(url)

    async def async_verify(self, code: str, answer: str) -> None:
        """Answer a challenge. A code works once, so this can be repeated."""
        request = {"verification_code": code, "answer": answer}
        for pause_s in VERIFY_PAUSES_S:
            await asyncio.sleep(pause_s)
            try:
                reply = await self._request("POST", "/verify", PostFailure.UNCONFIRMED, request)
            except SocialError:
                continue
            if reply.status == 409:  # an answer arrived, and its verdict was lost
                break
            if reply.status != 429:
                if reply.status >= 300 or reply.body.get("success") is not True:
                    raise SocialError(PostFailure.CHALLENGE_FAILED)
                return
        raise SocialError(PostFailure.UNCONFIRMED)

    async def _request(
        self, method: str, path: str, unanswered: PostFailure, body: Any = None
    ) -> JsonResponse:
        """`unanswered` is the problem when the request left and no clear answer came."""
        try:
            headers = {"Authorization": f"Bearer {clean_key(self._key)}"}
        except ValueError as err:
            raise SocialError(PostFailure.INVALID_LOGIN) from err
        try:
            reply = await async_request(
                self._session, method, MOLTBOOK_URL + path, headers=headers, json=body
            )
        except _NEVER_SENT as err:
            raise SocialError(PostFailure.UNREACHABLE) from err
        except (aiohttp.ClientError, TimeoutError) as err:
            raise SocialError(unanswered) from err
        if reply.status >= 500 or (reply.status < 300 and not reply.body):
            raise SocialError(unanswered)
        return reply


def _raise_refusal(reply: JsonResponse) -> None:
    if reply.status == 429:
        raise SocialError(PostFailure.RATE_LIMITED, _wait_s(reply))
    if reply.status < 300 and reply.body.get("success") is not False:
        return
    # A suspension comes as 401 or 403, and only the words tell it from a bad key.
    words = " ".join(str(reply.body.get(key)) for key in ("error", "message", "hint")).lower()
    if reply.status in (401, 403) and "suspend" in words:
        raise SocialError(PostFailure.SUSPENDED)
    if reply.status in (401, 403) and "claim" in words:
        raise SocialError(PostFailure.UNCLAIMED)
    raise SocialError(PostFailure.INVALID_LOGIN if reply.status == 401 else PostFailure.REJECTED)


def _wait_s(reply: JsonResponse) -> float | None:
    waits = []
    for value, unit_s in (
        (reply.headers.get("Retry-After", ""), 1),
        (reply.body.get("retry_after_seconds", ""), 1),
        (reply.body.get("retry_after_minutes", ""), 60),
    ):
        with suppress(ValueError, TypeError):
            waits.append(float(value) * unit_s)
    return max((wait for wait in waits if wait > 0), default=None)
