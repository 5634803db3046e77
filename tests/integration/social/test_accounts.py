from importlib.metadata import version

import pytest
from packaging.requirements import Requirement

from custom_components.neko.optional_libraries import REQUIREMENTS
from custom_components.neko.search import SearchError, SearchFailure, WebSearch
from custom_components.neko.social import (
    Accounts,
    BlueskyLogin,
    Posted,
    PostFailure,
    Service,
    SocialError,
    async_check_bluesky,
    async_check_moltbook,
)
from tests.integration.fake_services import NEKO
from tests.integration.phrases import phrase

BSKY = "https://bsky.social"


async def refusal(check):
    with pytest.raises(SocialError) as caught:
        await check
    return caught.value.reason


@pytest.mark.parametrize(
    ("handle", "server", "clean"),
    [
        (" @Neko.bsky.social\n", None, ("neko.bsky.social", BSKY)),
        ("\u202a@neko.bsky.social\u202c", "bsky.social/", ("neko.bsky.social", BSKY)),
        ("＠ｎｅｋｏ。ｂｓｋｙ．ｓｏｃｉａｌ", "　", ("neko.bsky.social", BSKY)),
        ("neko", "https://bsky.app/", ("neko.bsky.social", BSKY)),
        ("https://bsky.app/profile/neko.example/post/3k?x=1", "", ("neko.example", BSKY)),
        ("bsky.app/profile/did:plc:abc123/", "", ("did:plc:abc123", BSKY)),
        ("https://neko.example/", "ｐｄｓ.example/xrpc/", ("neko.example", "https://pds.example")),
        ("neko+1@example.org", "http://pds:3000", ("neko+1@example.org", "http://pds:3000")),
    ],
)
def test_a_login_as_it_was_pasted(monkeypatch, handle, server, clean):
    monkeypatch.setattr(f"{NEKO}.social.accounts.BLUESKY_URL", BSKY)
    login = BlueskyLogin.clean(handle, "ａｂｃｄーefgh-ijkl-1234 ", server)
    assert (login.handle, login.server, login.password) == (*clean, "abcd-efgh-ijkl-1234")
    assert "abcd" not in repr(login)


@pytest.mark.parametrize(
    ("handle", "password", "server", "expected"),
    [
        ("ねこ", "x", "", PostFailure.INVALID_HANDLE),
        ("", "x", "", PostFailure.INVALID_HANDLE),
        ("neko.test", " ", "", PostFailure.INVALID_LOGIN),
        ("neko.test", "x", "ftp://127.0.0.1", PostFailure.INVALID_SERVER),
        ("neko.test", "x", "https://", PostFailure.INVALID_SERVER),
        ("neko.test", "x", "127.0.0.1:port", PostFailure.INVALID_SERVER),
        ("neko.test", "x", "", PostFailure.UNREACHABLE),
    ],
)
async def test_a_bad_login_names_its_fault(hass, handle, password, server, expected):
    assert await refusal(async_check_bluesky(hass, handle, password, server)) == expected


async def test_checking_bluesky(hass, bluesky):
    login = await async_check_bluesky(hass, f"@{bluesky.handle}", bluesky.password, "")
    assert login == BlueskyLogin(bluesky.handle, bluesky.password, bluesky.url)
    for handle, password in ((bluesky.handle, "wrong"), ("nobody.test", bluesky.password)):
        assert (
            await refusal(async_check_bluesky(hass, handle, password)) == PostFailure.INVALID_LOGIN
        )


async def test_checking_moltbook(hass, moltbook):
    assert await async_check_moltbook(hass, f'"Bearer {moltbook.KEY}"\r\n') == moltbook.KEY
    for key in ("moltbook_wrong", "鍵", ""):
        assert await refusal(async_check_moltbook(hass, key)) == PostFailure.INVALID_LOGIN
    moltbook.claimed = False
    assert await refusal(async_check_moltbook(hass, moltbook.KEY)) == PostFailure.UNCLAIMED


async def test_a_failed_install_costs_only_its_feature(hass, start, web, moltbook, monkeypatch):
    hass.config.skip_pip = False
    monkeypatch.setattr("homeassistant.util.package.is_installed", lambda *_: False)
    monkeypatch.setattr("homeassistant.util.package.install_package", lambda *_, **__: False)
    social = await start(Accounts("neko.test", "x", None, moltbook.KEY))
    problems = [posted.problem for posted in await social.async_post("一")]
    assert problems == [PostFailure.NOT_INSTALLED, None]
    assert await WebSearch(hass, web.TAVILY_KEY).async_search("富士山")
    with pytest.raises(SearchError, match=SearchFailure.NOT_INSTALLED):
        await WebSearch(hass).async_search("富士山")


def test_the_tested_libraries_are_among_those_that_users_get():
    for wanted in (Requirement(line) for lines in REQUIREMENTS.values() for line in lines):
        assert version(wanted.name) in wanted.specifier


def test_every_outcome_has_a_sentence_of_its_own():
    outcomes = [Posted(name, None, problem) for name in Service for problem in (None, *PostFailure)]
    assert len({phrase(f"post.{e.problem or 'done'}", service=e.service) for e in outcomes}) == len(
        outcomes
    )
