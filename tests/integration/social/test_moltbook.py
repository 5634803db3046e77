import asyncio

import pytest
from homeassistant.helpers import issue_registry as ir

from custom_components.neko.repairs import async_create_fix_flow
from custom_components.neko.server.errors import ServerError, ServerFailure
from custom_components.neko.social import Accounts, Posted, PostFailure
from tests.integration.fake_services import HANG, LOSE_REPLY, NEKO, FakeMoltbook, moltbook_error

ACCOUNT = Accounts(moltbook_key=FakeMoltbook.KEY)
SUSPENDED = moltbook_error("Account suspended", hint="Suspension ends in 1 day.")


@pytest.fixture
def post(clock):
    """Posts a new text, after Moltbook's interval unless told otherwise."""

    async def post(social, minutes=31):
        clock.tick(minutes=minutes, seconds=1)
        [posted] = await social.async_post(f"今は{clock.time}である。")
        return posted.problem

    return post


async def fix_flow(hass, domain, issue_id):
    flow = await async_create_fix_flow(hass, issue_id, None)
    flow.hass, flow.handler, flow.context = hass, domain, {"issue_id": issue_id}
    if not hasattr(flow, "issue_id"):  # Home Assistant 2026.10 does not take it from the context
        flow.issue_id = issue_id
    return flow


async def resume(hass):
    [(domain, issue_id)] = ir.async_get(hass).issues
    flow = await fix_flow(hass, domain, issue_id)
    assert (await flow.async_step_init({}))["description_placeholders"]["failures"]
    return await flow.async_step_confirm({})


async def test_the_model_answers_the_challenge_and_the_post_appears(start, moltbook, model):
    accounts = Accounts(moltbook_key=moltbook.KEY, moltbook_submolt="https://moltbook.com/m/Cats/")
    text = "猫" * 400 + "\n二行目"
    [posted] = await (await start(accounts)).async_post(text)
    [public] = moltbook.published
    assert posted == Posted("moltbook", f"https://www.moltbook.com/post/{public['id']}")
    assert (public["submolt_name"], public["content"]) == ("cats", text)
    [prompt] = model.asked
    assert "32 meters then 7 more" in prompt


async def test_a_trusted_agent_needs_no_model(start, moltbook, model, post):
    moltbook.trusted = True
    social = await start(ACCOUNT)
    assert [await post(social) for _ in range(4)] == [None] * 4
    assert not model.asked


async def test_one_post_in_half_an_hour_across_a_restart(start, moltbook, post):
    assert await post(await start(ACCOUNT)) is None
    social = await start(ACCOUNT)
    assert not social.can_post
    assert await post(social, minutes=29) == PostFailure.RATE_LIMITED
    assert await post(social, minutes=1) is None
    assert len(moltbook.seen("posts")) == 2


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ({"retry_after_minutes": 120}, None),
        ({"retry_after_seconds": 7200}, None),
        ({}, {"Retry-After": "7200"}),
    ],
)
async def test_a_longer_wait_is_obeyed(start, moltbook, post, body, headers):
    moltbook.fail("posts", 429, moltbook_error("Slow down") | body, headers)
    assert await post(await start(ACCOUNT)) == PostFailure.RATE_LIMITED
    social = await start(ACCOUNT)
    assert await post(social, minutes=119) == PostFailure.RATE_LIMITED
    assert await post(social, minutes=1) is None


@pytest.mark.parametrize(
    ("name", "status", "body", "expected"),
    [
        ("status", 503, "", PostFailure.UNREACHABLE),
        ("status", 200, "<html>a captive portal</html>", PostFailure.UNREACHABLE),
        ("status", 429, moltbook_error("Slow down"), PostFailure.RATE_LIMITED),
        ("posts", 307, "", PostFailure.REJECTED),
        ("posts", 400, moltbook_error("Validation failed"), PostFailure.REJECTED),
        ("posts", 404, moltbook_error("Submolt not found"), PostFailure.REJECTED),
        ("posts", 200, moltbook_error("No"), PostFailure.REJECTED),
    ],
)
async def test_a_refusal_costs_neither_a_post_nor_a_challenge(
    start, moltbook, post, name, status, body, expected
):
    social = await start(ACCOUNT, cap=1)
    moltbook.fail(name, status, body, times=4)
    assert [await post(social) for _ in range(5)] == [expected] * 4 + [None]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"success": True}, PostFailure.UNCONFIRMED),
        ({"post": {"id": "1"}, "verification_required": True}, PostFailure.CHALLENGE_FAILED),
    ],
)
async def test_a_reply_in_an_unknown_form_is_not_called_a_post(
    start, moltbook, post, body, expected
):
    moltbook.fail("posts", 201, body)
    assert await post(await start(ACCOUNT)) == expected


async def test_no_network(start, post):
    assert await post(await start(ACCOUNT)) == PostFailure.UNREACHABLE


@pytest.mark.parametrize("fault", [LOSE_REPLY, HANG, 500])
async def test_a_post_that_may_have_arrived_is_never_sent_again(
    start, moltbook, clock, fault, monkeypatch
):
    monkeypatch.setattr(f"{NEKO}.web.REQUEST_TIMEOUT_S", 1)
    moltbook.fail("posts", fault)
    for expected in (PostFailure.UNCONFIRMED, PostFailure.REPEATED):
        [posted] = await (await start(ACCOUNT)).async_post("一")
        assert posted == Posted("moltbook", None, expected)
        clock.tick(days=30)
    assert len(moltbook.seen("posts")) == 1


@pytest.mark.parametrize(
    ("fault", "expected", "published"),
    [
        (410, PostFailure.CHALLENGE_FAILED, 0),
        (404, PostFailure.CHALLENGE_FAILED, 0),
        (400, PostFailure.CHALLENGE_FAILED, 0),
        (409, PostFailure.UNCONFIRMED, 0),
        (LOSE_REPLY, PostFailure.UNCONFIRMED, 1),
        (429, None, 1),
        (502, None, 1),
    ],
)
async def test_the_answer_meets_a_fault(start, moltbook, post, fault, expected, published):
    moltbook.fail("verify", fault, moltbook_error("..."))
    assert await post(await start(ACCOUNT)) == expected
    assert len(moltbook.published) == published


@pytest.mark.parametrize("says", ["32 - 7", "にゃあ", ServerError(ServerFailure.CANNOT_CONNECT)])
async def test_three_failures_stop_posting_until_the_owner_resumes(
    hass, start, moltbook, model, post, repairs, says
):
    model.says = says
    for _ in range(3):
        assert not repairs()
        assert await post(await start(ACCOUNT)) == PostFailure.CHALLENGE_FAILED
    model.says = moltbook.SOLUTION
    moltbook.key = "moltbook_rotated"
    social = await start(Accounts(moltbook_key=moltbook.key))
    assert await post(social, minutes=10_000) == PostFailure.CHALLENGES_STOPPED
    assert repairs() == {"moltbook_challenges": {"failures": "3"}}
    await resume(hass)
    assert not repairs()
    assert await post(social) is None
    model.says = says
    assert [await post(social) for _ in range(2)] == [PostFailure.CHALLENGE_FAILED] * 2
    assert not repairs()


async def test_resuming_again_and_again_cannot_reach_a_suspension(
    hass, start, moltbook, model, post, repairs
):
    model.says = "32 * 7"
    social = await start(ACCOUNT, cap=100)
    for _ in range(15):
        await post(social)
        if repairs():
            result = await resume(hass)
    assert result["reason"] == "near_suspension"
    assert len(moltbook.seen("posts")) == 8
    await start(Accounts())
    assert not repairs()


async def test_resuming_a_repair_that_no_longer_exists_just_ends(hass):
    flow = await fix_flow(hass, "neko", "gone")
    assert (await flow.async_step_confirm({}))["type"] == "create_entry"


async def test_an_unclaimed_agent_is_a_repair_that_clears_itself(start, moltbook, post, repairs):
    moltbook.claimed = False
    social = await start(ACCOUNT)
    assert await post(social) == PostFailure.UNCLAIMED
    assert repairs() == {"social_unclaimed": {"service": "Moltbook"}}
    moltbook.claimed = True
    assert await post(social, minutes=60) is None
    assert not repairs()


@pytest.mark.parametrize("status", [401, 403])
async def test_a_suspended_account_is_left_alone(start, moltbook, post, repairs, status):
    moltbook.fail("posts", status, SUSPENDED)
    for _ in range(3):
        assert await post(await start(ACCOUNT), minutes=24 * 60) == PostFailure.SUSPENDED
    assert len(moltbook.seen("posts")) == 1
    assert "social_suspended" in repairs()


async def test_a_caller_that_gives_up_does_not_leave_the_challenge_to_expire(hass, start, moltbook):
    async def solve(prompt):
        caller.cancel()
        await asyncio.sleep(0.01)
        return moltbook.SOLUTION

    social = await start(ACCOUNT, solve=solve)
    caller = asyncio.create_task(social.async_post("一"))
    with pytest.raises(asyncio.CancelledError):
        await caller
    await hass.async_block_till_done(wait_background_tasks=True)
    assert len(moltbook.published) == 1


async def test_a_challenge_cut_off_by_a_restart_counts(start, moltbook, post, monkeypatch, repairs):
    monkeypatch.setattr(f"{NEKO}.social.social.CLOSE_TIMEOUT_S", 0.01)
    thinking = asyncio.Queue()

    async def solve(prompt):
        thinking.put_nowait(prompt)
        await asyncio.Event().wait()

    social = await start(ACCOUNT, solve=solve)
    for _ in range(3):
        caller = asyncio.create_task(post(social))
        await thinking.get()
        social = await start(ACCOUNT, solve=solve)
        assert await caller == PostFailure.UNCONFIRMED
    assert "moltbook_challenges" in repairs()
