"""Against a real PDS. Only faults that it cannot be made to give are played by the relay."""

import asyncio
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from custom_components.neko.social import Posted, PostFailure, Social
from custom_components.neko.social.bluesky import facets
from tests.integration.fake_services import HANG, LOSE_REPLY, NEKO

STORED = "neko.social.entry"
FAMILY = "👨‍👩‍👧"


async def problem(social, text="吾輩は猫である。"):
    [posted] = await social.async_post(text)
    return posted.problem


def test_the_server_listens_on_loopback_only(pds):
    sockets = psutil.Process(pds.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


async def test_a_post_is_read_back(start, bluesky, hass_storage):
    text = "吾輩の記事はhttps://example.org/nekoである。 #猫"
    [posted] = await (await start(bluesky.accounts)).async_post(f" {text}\r\n")
    [record] = await bluesky.records()
    key = record["uri"].rpartition("/")[2]
    assert posted == Posted("bluesky", f"https://bsky.app/profile/{bluesky.did}/post/{key}")
    assert (record["value"]["text"], record["value"]["langs"]) == (text, ["ja"])
    link, tag = record["value"]["facets"]
    assert (link["index"]["byteStart"], link["index"]["byteEnd"]) == (18, 42)
    assert link["features"][0]["uri"] == "https://example.org/neko"
    assert tag["features"][0]["tag"] == "猫"
    assert "記事" not in str(hass_storage)
    assert bluesky.password not in str(hass_storage)


async def test_posts_go_to_the_server_that_the_login_names(start, bluesky):
    bluesky.names_own_server = True
    assert await problem(await start(bluesky.accounts)) is None
    assert [request.name for request in bluesky.requests] == ["createSession"]
    assert len(await bluesky.texts()) == 1


async def test_the_login_survives_restarts_and_rotates(start, bluesky, monkeypatch, hass_storage):
    await problem(await start(bluesky.accounts), "一")
    first = hass_storage[STORED]["data"]["bluesky"]["session"]
    with monkeypatch.context() as later:
        later.setattr(
            "atproto_client.Client.get_current_time",
            lambda _: datetime.now(UTC) + timedelta(hours=3),
        )
        await problem(await start(bluesky.accounts), "二")
    assert hass_storage[STORED]["data"]["bluesky"]["session"] != first
    await problem(await start(bluesky.accounts), "三")
    assert await bluesky.texts() == ["一", "二", "三"]
    assert len(bluesky.seen("createSession")) == len(bluesky.seen("refreshSession")) == 1


@pytest.mark.parametrize("error", ["ExpiredToken", "InvalidToken"])
async def test_a_stale_session_is_replaced(start, bluesky, error):
    social = await start(bluesky.accounts)
    await problem(social, "一")
    bluesky.fail("putRecord", 400, {"error": error, "message": "..."})
    assert await problem(social, "二") is None
    assert await bluesky.texts() == ["一", "二"]


async def test_a_damaged_session_is_replaced(start, bluesky, hass_storage):
    await start(bluesky.accounts)
    hass_storage[STORED]["data"]["bluesky"]["session"] = "of another version"
    assert await problem(await start(bluesky.accounts)) is None


@pytest.mark.parametrize("fault", [LOSE_REPLY, HANG, 500, 502])
async def test_a_retry_never_posts_twice(start, bluesky, fault, monkeypatch):
    monkeypatch.setattr(f"{NEKO}.social.bluesky.TIMEOUT_S", 2 if fault == HANG else 10)
    bluesky.fail("putRecord", fault)
    assert await problem(await start(bluesky.accounts)) is None
    assert len(bluesky.seen("putRecord")) == 2
    assert len(await bluesky.texts()) == 1


async def test_nor_does_asking_again_after_a_restart(start, bluesky, clock):
    bluesky.fail("putRecord", LOSE_REPLY, times=2)
    assert await problem(await start(bluesky.accounts, cap=1)) == PostFailure.UNCONFIRMED
    social = await start(bluesky.accounts, cap=1)
    [posted] = await social.async_post("吾輩は猫である。")
    assert posted.url
    assert await social.async_post("吾輩は猫である。") == (
        replace(posted, problem=PostFailure.REPEATED),
    )
    assert len(await bluesky.texts()) == 1
    clock.tick(days=1)
    assert await problem(social) is None
    assert len(await bluesky.texts()) == 2


async def test_the_cap_holds_for_concurrent_posts_until_midnight_at_home(start, bluesky, clock):
    clock.time = datetime(2026, 12, 1, 14, 50, tzinfo=UTC)  # 23:50 in Tokyo
    social = await start(bluesky.accounts, cap=2)
    problems = await asyncio.gather(*(problem(social, text) for text in "一二三四"))
    assert problems == [None, None, PostFailure.DAILY_CAP, PostFailure.DAILY_CAP]
    assert await bluesky.texts() == ["一", "二"]
    social = await start(bluesky.accounts, cap=2)
    assert (social.enabled, social.can_post) == (True, False)
    clock.tick(minutes=11)
    assert await problem(social, "五") is None


async def test_length_is_in_graphemes_and_bytes_and_a_refusal_costs_nothing(start, bluesky):
    social = await start(bluesky.accounts, cap=1)
    assert await problem(social, "あ" * 301) == PostFailure.TOO_LONG
    assert await problem(social, FAMILY * 200) == PostFailure.TOO_LONG
    assert await problem(social, " \n") == PostFailure.EMPTY
    assert not bluesky.requests
    assert await problem(social, "あ" * 200 + FAMILY * 100) is None


async def test_a_wrong_password_is_a_repair_until_it_is_changed(start, bluesky, repairs):
    wrong = replace(bluesky.accounts, bluesky_password="wrong")
    for _ in range(2):
        assert await problem(await start(wrong)) == PostFailure.INVALID_LOGIN
        assert repairs() == {"social_login": {"service": "Bluesky"}}
    assert len(bluesky.requests) == 1
    social = await start(bluesky.accounts)
    assert not repairs()
    assert await problem(social) is None


@pytest.mark.parametrize(
    ("logged_in", "password", "expected"),
    [
        (True, None, PostFailure.SUSPENDED),
        (False, "main", PostFailure.SUSPENDED),
        (False, None, PostFailure.INVALID_LOGIN),  # all that the server tells an app password
    ],
)
async def test_a_takedown(start, bluesky, repairs, logged_in, password, expected):
    social = await start(replace(bluesky.accounts, bluesky_password=password or bluesky.password))
    if logged_in:
        await problem(social, "一")
    subject = {"$type": "com.atproto.admin.defs#repoRef", "did": bluesky.did}
    order = {"subject": subject, "takedown": {"applied": True}}
    await bluesky.call("admin.updateSubjectStatus", order, bluesky.server.admin_authorization)
    assert await problem(social) == expected
    assert set(repairs()) == {
        "social_suspended" if expected is PostFailure.SUSPENDED else "social_login"
    }


async def test_a_deactivated_account(start, bluesky):
    await bluesky.call("server.deactivateAccount", {}, bluesky.owner)
    assert await problem(await start(bluesky.accounts)) == PostFailure.SUSPENDED


@pytest.mark.parametrize("method", ["createSession", "putRecord"])
async def test_a_rate_limit_is_kept_across_a_restart(start, bluesky, clock, method):
    headers = {"RateLimit-Reset": str(int(time.time()) + 7200), "RateLimit-Remaining": "0"}
    bluesky.fail(method, 429, {"error": "RateLimitExceeded"}, headers)
    assert await problem(await start(bluesky.accounts)) == PostFailure.RATE_LIMITED
    clock.tick(minutes=118)
    social = await start(bluesky.accounts)
    assert await problem(social) == PostFailure.RATE_LIMITED
    clock.tick(minutes=3)
    assert await problem(social) is None


@pytest.mark.parametrize(
    ("method", "status", "body", "expected"),
    [
        ("createSession", 401, {"error": "AuthFactorTokenRequired"}, PostFailure.APP_PASSWORD),
        ("createSession", 503, "", PostFailure.UNREACHABLE),
        ("createSession", 200, "<html>a captive portal</html>", PostFailure.UNREACHABLE),
        ("createSession", 200, {"hello": 1}, PostFailure.UNREACHABLE),
        ("putRecord", 400, {"error": "InvalidRequest"}, PostFailure.REJECTED),
    ],
)
async def test_other_refusals(start, bluesky, method, status, body, expected):
    bluesky.fail(method, status, body)
    assert await problem(await start(bluesky.accounts)) == expected
    assert not await bluesky.texts()


async def test_no_network(start, bluesky, nowhere, repairs):
    social = await start(replace(bluesky.accounts, bluesky_server=nowhere), cap=1)
    assert await problem(social) == PostFailure.UNREACHABLE
    assert social.can_post
    assert not repairs()


async def test_one_service_fails_and_the_other_posts(start, bluesky, moltbook):
    social = await start(replace(bluesky.accounts, moltbook_key="moltbook_wrong"))
    problems = {posted.service: posted.problem for posted in await social.async_post("一")}
    assert problems == {"bluesky": None, "moltbook": PostFailure.INVALID_LOGIN}


async def test_removing_the_account_or_the_entry_removes_the_login(
    hass, start, bluesky, hass_storage
):
    await problem(await start(bluesky.accounts))
    social = await start(replace(bluesky.accounts, bluesky_handle=None))
    assert (social.enabled, social.can_post, await social.async_post("一")) == (False, False, ())
    assert hass_storage[STORED]["data"]["bluesky"]["session"] is None
    await Social.async_remove(hass, "entry")
    assert STORED not in hass_storage


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("🐈はhttps://example.org/を見よ", ["https://example.org/"]),
        ("「https://example.org/a?b=1&c=2#d」。", ["https://example.org/a?b=1&c=2#d"]),
        (
            "(https://example.org/a), https://example.org/b.",
            [f"https://example.org/{x}" for x in "ab"],
        ),
        ("https://example.org/Cat_(pet)だ", ["https://example.org/Cat_(pet)"]),
        ("https://example.org/wiki/三毛猫。", ["https://example.org/wiki/三毛猫"]),
        ("眠い。＃猫のいる暮らし #ホーム", ["＃猫のいる暮らし", "#ホーム"]),
        ("C#と #1 と @someone.test と https://", []),
    ],
)
def test_facets(text, marked):
    spans = [facet["index"] for facet in facets(text)]
    assert [text.encode()[at["byteStart"] : at["byteEnd"]].decode() for at in spans] == marked
