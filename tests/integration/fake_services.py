"""The outside services, on loopback. Import the fixtures into a `conftest.py` to use them.

`web`, `moltbook` and `bluesky` each point the product's addresses at themselves.
"""

import asyncio
import html
import json
import socket
import uuid
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import aiohttp
import pytest
from aiohttp import web as http
from aiohttp.test_utils import RawTestServer

from custom_components.neko.social import Accounts
from devkit import pds as real_pds

NEKO = "custom_components.neko"
HANG = "hang"  # never answer
LOSE_REPLY = "lose reply"  # do the work, and drop the connection


@dataclass
class Seen:
    name: str
    headers: dict
    data: dict


class Wire:
    """Records requests by the last part of their path, and plays scripted faults first."""

    def __init__(self):
        self.requests = []
        self.faults = defaultdict(list)
        self._over = asyncio.Event()

    def fail(self, name, fault, body="", headers=None, times=1):
        """The fault is HANG, LOSE_REPLY or a status."""
        self.faults[name] += [(fault, body, headers)] * times

    def seen(self, name):
        return [request for request in self.requests if request.name == name]

    @asynccontextmanager
    async def serving(self):
        async with RawTestServer(self._handle, host="127.0.0.1") as server:
            self.url = str(server.make_url("")).rstrip("/")
            try:
                yield self
            finally:
                self._over.set()

    async def _handle(self, request):
        name = request.path.strip("/").rpartition("/")[2].rpartition(".")[2]
        is_json = request.content_type == "application/json" and request.body_exists
        data = await request.json() if is_json else {**request.query, **await request.post()}
        self.requests.append(seen := Seen(name, request.headers.copy(), data))
        fault, body, headers = self.faults[name].pop(0) if self.faults[name] else (None, "", None)
        if isinstance(fault, int):
            content = {"text": body} if isinstance(body, str) else {"data": body}
            return http.json_response(**content, status=fault, headers=headers)
        if fault == HANG:
            await self._over.wait()
            return http.Response(status=504)
        response = await self.answer(seen, request)
        if fault == LOSE_REPLY:
            request.transport.abort()
        return response


class FakeWeb(Wire):
    """Tavily, Brave and DuckDuckGo's page, named "tavily", "brave" and "duckduckgo"."""

    TAVILY_KEY = "tvly-key"
    BRAVE_KEY = "brave-key"

    def __init__(self):
        super().__init__()
        self.pages = [("富士山", "https://example.org/fuji", "富士山の高さは3776メートルである。")]

    async def answer(self, seen, request):
        return getattr(self, f"_{seen.name}")(seen)

    def _results(self, snippet):
        return [dict(zip(("title", "url", snippet), page, strict=True)) for page in self.pages]

    def _tavily(self, seen):
        if seen.headers.get("Authorization") != f"Bearer {self.TAVILY_KEY}":
            error = {"detail": {"error": "Unauthorized: missing or invalid API key."}}
            return http.json_response(error, status=401)
        return http.json_response(
            {"query": seen.data["query"], "results": self._results("content")}
        )

    def _brave(self, seen):
        if seen.headers.get("X-Subscription-Token") != self.BRAVE_KEY:
            return http.json_response(brave_error(422, "SUBSCRIPTION_TOKEN_INVALID"), status=422)
        if seen.data.get("search_lang") == "ja" or len(seen.data["q"].split()) > 50:
            return http.json_response(brave_error(422, "VALIDATION"), status=422)
        found = {"web": {"results": self._results("description")}} if self.pages else {}
        return http.json_response({"type": "search"} | found)

    def _duckduckgo(self, seen):
        advert = ("広告", "https://duckduckgo.com/y.js?ad_domain=example.com", "今なら半額")
        results = "".join(
            '<div class="result"><div class="links_main result__body">'
            f'<h2><a class="result__a" href="{url}">{html.escape(title)}</a></h2>'
            f'<a class="result__snippet" href="{url}">{html.escape(text)}</a></div></div>'
            for title, url, text in (advert, *self.pages)
        )
        return http.Response(text=f"<html><body>{results}</body></html>", content_type="text/html")


def brave_error(status, code):
    return {"type": "ErrorResponse", "error": {"status": status, "code": code, "detail": "..."}}


def moltbook_error(error, **more):
    return {"success": False, "error": error} | more


class FakeMoltbook(Wire):
    """Its requests are named "status", "posts" and "verify". A model passes by saying SOLUTION."""

    KEY = "moltbook_key"
    CHALLENGE = "A] cR^aB wAl-Ks ThIr Ty] tW/oO mEeT^eRs, Um ThEn- sE[vVeN mO/rE, hOw~ FaR?"
    SOLUTION = "32 + 7"

    def __init__(self):
        super().__init__()
        self.key = self.KEY
        self.claimed = True
        self.trusted = False
        self.published = []
        self._hidden = {}

    async def answer(self, seen, request):
        if seen.headers.get("Authorization") != f"Bearer {self.key}":
            return http.json_response(moltbook_error("Invalid API key"), status=401)
        return getattr(self, f"_{seen.name}")(seen.data)

    def _status(self, data):
        return http.json_response({"status": "claimed" if self.claimed else "pending_claim"})

    def _posts(self, data):
        if not data.get("submolt_name") or not 0 < len(data.get("title", "")) <= 300:
            return http.json_response(moltbook_error("Validation failed"), status=400)
        post = {"id": str(uuid.uuid4())}
        if self.trusted:
            self.published.append(post | data)
            return http.json_response({"success": True, "post": post}, status=201)
        code = f"moltbook_verify_{post['id']}"
        self._hidden[code] = post | data
        test = {"verification_code": code, "challenge_text": self.CHALLENGE}
        post |= {"verification_status": "pending", "verification": test}
        return http.json_response({"success": True, "post": post}, status=201)

    def _verify(self, data):
        code = data["verification_code"]
        if code not in self._hidden:
            return http.json_response(moltbook_error("Invalid verification code"), status=404)
        post, self._hidden[code] = self._hidden[code], None
        if post is None:
            return http.json_response(moltbook_error("Already used"), status=409)
        if data["answer"] != "39.00":
            return http.json_response(moltbook_error("Incorrect answer"))
        self.published.append(post)
        return http.json_response({"success": True, "content_id": post["id"]})


@dataclass
class BlueskyAccount(Wire):
    """A new account on the real server, behind a relay that can fail.

    Its requests are named "createSession", "refreshSession" and "putRecord".
    """

    server: real_pds.Server
    client: aiohttp.ClientSession
    handle: str = field(default_factory=lambda: f"neko{uuid.uuid4().hex[:8]}.test")
    names_own_server: bool = False  # as bsky.social does, after which the relay is left out

    def __post_init__(self):
        super().__init__()

    async def register(self):
        account = {"handle": self.handle, "email": f"{self.handle}@test.com", "password": "main"}
        session = await self.call("server.createAccount", account)
        self.did, self.owner = session["did"], f"Bearer {session['accessJwt']}"
        made = await self.call("server.createAppPassword", {"name": "neko"}, self.owner)
        self.password = made["password"]

    @property
    def accounts(self):
        return Accounts(self.handle, self.password, self.url)

    async def call(self, method, body=None, authorization=None):
        async with self.client.request(
            "GET" if body is None else "POST",
            f"{self.server.url}/xrpc/com.atproto.{method}",
            json=body,
            headers={"Authorization": authorization} if authorization else {},
        ) as response:
            assert response.ok, await response.text()
            return await response.json(content_type=None)

    async def records(self):
        """Read the account's posts back from the real server, oldest first."""
        query = f"repo={self.did}&collection=app.bsky.feed.post&reverse=true"
        return (await self.call(f"repo.listRecords?{query}"))["records"]

    async def texts(self):
        return [record["value"]["text"] for record in await self.records()]

    async def answer(self, seen, request):
        async with self.client.request(
            request.method,
            self.server.url + request.path_qs,
            json=seen.data or None,
            headers={key: seen.headers[key] for key in ["Authorization"] if key in seen.headers},
        ) as response:
            body = json.loads(await response.read())
        if self.names_own_server and "didDoc" in body:
            body = json.loads(json.dumps(body).replace("//localhost:", "//127.0.0.1:"))
        else:
            body.pop("didDoc", None)
        return http.json_response(body, status=response.status)


@pytest.fixture
def nowhere(socket_enabled):
    """An address on loopback that refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def no_real_services(monkeypatch, nowhere):
    for address in (
        "search.providers.TAVILY_URL",
        "search.providers.BRAVE_URL",
        "search.duckduckgo.DUCKDUCKGO_URL",
        "social.moltbook.MOLTBOOK_URL",
        "social.accounts.BLUESKY_URL",
    ):
        monkeypatch.setattr(f"{NEKO}.{address}", nowhere)
    monkeypatch.setattr(f"{NEKO}.social.moltbook.VERIFY_PAUSES_S", (0, 0, 0))
    monkeypatch.setattr(f"{NEKO}.social.posters.RETRY_PAUSE_S", 0)


@pytest.fixture
async def web(monkeypatch, no_real_services):
    async with FakeWeb().serving() as fake:
        monkeypatch.setattr(f"{NEKO}.search.providers.TAVILY_URL", f"{fake.url}/tavily")
        monkeypatch.setattr(f"{NEKO}.search.providers.BRAVE_URL", f"{fake.url}/brave")
        monkeypatch.setattr(f"{NEKO}.search.duckduckgo.DUCKDUCKGO_URL", f"{fake.url}/duckduckgo/")
        yield fake


@pytest.fixture
async def moltbook(monkeypatch, no_real_services):
    async with FakeMoltbook().serving() as fake:
        monkeypatch.setattr(f"{NEKO}.social.moltbook.MOLTBOOK_URL", f"{fake.url}/api/v1")
        yield fake


@pytest.fixture(scope="session")
def pds():
    with real_pds.serving() as server:
        yield server


@pytest.fixture
async def bluesky(pds, monkeypatch, no_real_services):
    async with aiohttp.ClientSession() as client, BlueskyAccount(pds, client).serving() as account:
        await account.register()
        monkeypatch.setattr(f"{NEKO}.social.accounts.BLUESKY_URL", account.url)
        yield account
    assert not pds.refused.read_text(), "The server tried to leave the machine"
