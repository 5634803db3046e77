"""Who may use the satellite."""

import hmac
import logging
import stat

import pytest
from wyoming.info import Describe
from wyoming.satellite import RunSatellite
from wyoming.timer import TimerFinished

from neko_satellite.link import pairing
from tests.satellite.peers import announce, ask, audio, neko_event
from tests.satellite.sounds import tone, utterance


@pytest.fixture
async def page(bench, caplog):
    caplog.set_level(logging.INFO, "neko_satellite")
    await bench.start(pairing=True)
    page = await bench.page()
    await page.command("microphone", open=True)
    return page


async def code_on(page):
    await page.drain()
    words, _, code = page.status["bubble"].partition(" ")
    return code if words == "ペアリングコード" else None


async def reply(bench, message):
    """Return the data that a new connection gets back, or the code of its refusal."""
    visitor = await bench.home()
    await visitor.send(message)
    event = await visitor.next()
    return event.data["code"] if event.type == "error" else event.data.get("data")


async def hello(visitor, secret):
    await visitor.send(Describe())
    nonce = (await visitor.next()).data["neko"]["nonce"]
    home, own = (
        hmac.digest(secret.encode(), f"{role}:{nonce}:n".encode(), "sha256").hex()
        for role in ("home", "satellite")
    )
    return neko_event("hello", nonce="n", proof=home), own


async def link(bench, secret):
    home = await bench.home()
    greeting, expected = await hello(home, secret)
    await home.send(greeting)
    assert (await home.next()).data["data"] == {"proof": expected}
    return await home.link()


async def pair(bench, page):
    return (await reply(bench, neko_event("pair", code=await code_on(page))))["secret"]


async def test_an_unpaired_peer_gets_no_audio_and_can_play_none(bench, page, tmp_path):
    for paired in (False, True):
        if paired:
            await pair(bench, page)
        stranger = await bench.home()
        await stranger.send(announce(), *audio(tone(0.1)), TimerFinished("a"))
        await stranger.send(neko_event("set", muted=True))
        alarm = {"key": "a", "at": 100, "clock": "06:30", "label": ""}
        await stranger.send(neko_event("alarms", now=100, alarms=[alarm]))
        await page.say(utterance())
        assert await stranger.drain() == []
        assert await reply(bench, RunSatellite()) == "not-paired"
        await stranger.send((await hello(stranger, ""))[0])
        assert (await stranger.next()).data["code"] == "not-paired"
        await page.drain()
        assert (page.messages, page.status["muted"], page.status["connected"]) == ([], False, False)
    await bench.stop()
    assert not list(tmp_path.rglob("alarms.json"))


async def test_the_code_buys_a_secret_that_outlasts_a_restart(bench, page, tmp_path, caplog):
    code = await code_on(page)
    assert f"Pairing code: {code}" in [each.getMessage() for each in caplog.get_records("setup")]
    secret = await pair(bench, page)
    assert (len(secret), await code_on(page)) == (64, None)
    assert await reply(bench, neko_event("pair", code=code)) == "no-code"
    assert stat.S_IMODE((tmp_path / "state/neko-satellite/secret").stat().st_mode) == 0o600
    assert secret not in caplog.text

    await bench.stop()
    await bench.start(pairing=True)
    page = await bench.page()
    await page.command("microphone", open=True)
    assert await ask(page, await link(bench, secret)) == 1


async def test_a_greeting_is_good_on_its_own_connection_alone(bench, page):
    greeting, _ = await hello(await bench.home(), await pair(bench, page))
    assert await reply(bench, greeting) == "not-paired"


async def test_wrong_guesses_change_the_code_and_lock_pairing_for_longer_each_time(
    bench, page, monkeypatch
):
    class Clock:
        now = 0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(pairing, "time", clock := Clock())
    for lock_s in (30, 60, 120):
        code = await code_on(page)
        for _ in range(5):
            assert await reply(bench, neko_event("pair", code="ねこ")) == "wrong-code"
        assert await code_on(page) != code
        clock.now += lock_s - 1
        assert (
            await reply(bench, neko_event("pair", code=await code_on(page))) == "too-many-guesses"
        )
        clock.now += 1
    assert await pair(bench, page)


async def test_it_pairs_again_only_while_unlinked_and_then_forgets_the_old_secret(bench, page):
    old = await pair(bench, page)
    home = await link(bench, old)
    assert await reply(bench, neko_event("show-code")) == "in-use"
    home.writer.close()
    await page.reaches(connected=True)
    await page.reaches(connected=False)

    await reply(bench, neko_event("show-code"))
    new = await pair(bench, page)
    visitor = await bench.home()
    await visitor.send((await hello(visitor, old))[0])
    assert (await visitor.next()).data["code"] == "not-paired"
    assert await ask(page, await link(bench, new)) == 1


async def test_an_unused_code_goes_away(bench, page, monkeypatch):
    await pair(bench, page)
    monkeypatch.setattr(pairing, "INVITATION_S", 0.5)
    await reply(bench, neko_event("show-code"))
    code = await code_on(page)
    await page.reaches(bubble="Home Assistant を待っておる")
    assert await reply(bench, neko_event("pair", code=code)) == "no-code"
