"""A client of Bluesky. Importing it needs `atproto` and `regex`.

All of it blocks, and belongs in a thread: even the library's async client imports its models and
reads certificates as it goes.
"""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

import httpx
import regex
from atproto_client import Client, Session, exceptions, models
from atproto_client.request import Request
from atproto_core.exceptions import AtProtocolError
from yarl import URL

from ..language.ja.text.written import BEFORE_HASHTAG, HASH_SIGNS
from .errors import PostFailure, SocialError

POST_URL = "https://bsky.app/profile/{did}/post/{key}"
COLLECTION = "app.bsky.feed.post"
TIMEOUT_S = 10
MAX_GRAPHEMES = 300
MAX_BYTES = 3000

_TID_LETTERS = "234567abcdefghijklmnopqrstuvwxyz"
_STALE_SESSION = {"ExpiredToken", "InvalidToken"}
_BY_NAME = {
    "AuthFactorTokenRequired": PostFailure.APP_PASSWORD,
    "AccountTakedown": PostFailure.SUSPENDED,
    "AccountDeactivated": PostFailure.SUSPENDED,
    **dict.fromkeys(_STALE_SESSION, PostFailure.INVALID_LOGIN),
}
_BY_STATUS = {401: PostFailure.INVALID_LOGIN, 429: PostFailure.RATE_LIMITED}

# The library finds links only between spaces, which Japanese does not have. A link ends where
# ASCII does (example.org/を見よ), unless a part of its path is a noun (wiki/三毛猫).
_LINK = r"https?://[a-zA-Z0-9](?:[!#-'*-;=?-Z_a-z~]|\([\w%-]*\)|(?<=[/=])[\p{Han}\p{Katakana}]\w*)*"
_FACET = regex.compile(
    rf"(?P<link>{_LINK}(?<![.,;:!?']))"
    rf"|(?<![^\s{BEFORE_HASHTAG}])[{HASH_SIGNS}](?P<tag>(?!\d+\b)\w{{1,64}})\b"
)


class Bluesky:
    """One account. `session` changes as tokens rotate; keep it, as logins are rationed."""

    def __init__(self, handle: str, password: str, server: str, session: str | None = None) -> None:
        self._handle = handle
        self._password = password
        self._server = server
        self.session = session

    def log_in(self) -> None:
        """Start a new session."""
        with self._client() as client, _translate_errors(PostFailure.UNREACHABLE):
            client.login(self._handle, self._password, fetch_bsky_profile=False)

    def post(self, text: str, written_us: int) -> str:
        """Publish a text and return its address. The same text and time are the same post."""
        if len(text.encode()) > MAX_BYTES or len(regex.findall(r"\X", text)) > MAX_GRAPHEMES:
            raise SocialError(PostFailure.TOO_LONG)
        if self.session:
            try:
                return self._put(self.session, text, written_us)
            except SocialError as err:
                if err.reason is not PostFailure.INVALID_LOGIN:
                    raise
                self.session = None
        self.log_in()
        assert self.session
        return self._put(self.session, text, written_us)

    def _put(self, session: str, text: str, written_us: int) -> str:
        try:
            did, key = Session.decode(session).did, _tid(written_us)
        except ValueError as err:  # saved by a version of the library with another format
            raise SocialError(PostFailure.INVALID_LOGIN) from err
        written = datetime.fromtimestamp(0, UTC) + timedelta(microseconds=written_us)
        record = {
            "$type": COLLECTION,
            "text": text,
            "langs": ["ja"],
            "createdAt": written.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        } | ({"facets": found} if (found := facets(text)) else {})
        with self._client() as client, _translate_errors(PostFailure.UNCONFIRMED):
            client.login(session_string=session, fetch_bsky_profile=False)
            # Unlike createRecord, this can be repeated.
            client.com.atproto.repo.put_record(
                models.ComAtprotoRepoPutRecord.Data(
                    repo=did, collection=COLLECTION, rkey=key, record=record
                )
            )
        return POST_URL.format(did=did, key=key)

    @contextmanager
    def _client(self) -> Iterator[Client]:
        with closing(Request(timeout=TIMEOUT_S)) as request:
            client = Client(self._server, request)
            client.on_session_change(lambda _, session: setattr(self, "session", session.export()))
            yield client


def facets(text: str) -> list[dict[str, Any]]:
    """Mark links and tags. Mentions stay plain: a bot must not notify people unasked."""
    found = []
    for match in _FACET.finditer(text):
        if match["tag"]:
            feature = {"$type": "app.bsky.richtext.facet#tag", "tag": match["tag"]}
        else:
            try:
                uri = match[0] if match[0].isascii() else str(URL(match[0]))
            except ValueError:
                continue
            feature = {"$type": "app.bsky.richtext.facet#link", "uri": uri}
        start, end = (len(text[:place].encode()) for place in match.span())
        found.append({"index": {"byteStart": start, "byteEnd": end}, "features": [feature]})
    return found


def _tid(microseconds: int) -> str:
    """Return the record key for a time: 13 letters, the last two being a clock's id, here 0."""
    return "".join(_TID_LETTERS[microseconds << 10 >> shift & 31] for shift in range(60, -1, -5))


@contextmanager
def _translate_errors(unanswered: PostFailure) -> Iterator[None]:
    """`unanswered` is the problem when a request left and no clear answer came."""
    try:
        yield
    except exceptions.RequestErrorBase as err:
        if isinstance(err.__cause__, httpx.ConnectError | httpx.ConnectTimeout):
            raise SocialError(PostFailure.UNREACHABLE) from err
        if err.response is None or err.response.status_code >= 500:
            raise SocialError(unanswered) from err
        problem = _BY_NAME.get(getattr(err.response.content, "error", "")) or _BY_STATUS.get(
            err.response.status_code, PostFailure.REJECTED
        )
        reset = err.response.headers.get("ratelimit-reset", "")
        limited = problem is PostFailure.RATE_LIMITED and reset.isdecimal()
        raise SocialError(problem, int(reset) - time.time() if limited else None) from err
    except exceptions.LoginRequiredError as err:
        raise SocialError(PostFailure.INVALID_LOGIN) from err
    except (AtProtocolError, httpx.HTTPError, httpx.InvalidURL, ValueError, TypeError) as err:
        raise SocialError(unanswered) from err
