"""Who may use the satellite."""

import asyncio
import hashlib
import hmac
import logging
import random
import ssl
import stat

import pytest
from spake2 import SPAKE2_A
from wyoming.info import Describe
from wyoming.satellite import RunSatellite
from wyoming.timer import TimerFinished

from neko_satellite.link import pairing, tls
from tests.satellite.peers import PATIENCE_S, announce, ask, audio, neko_event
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


async def private(bench):
    visitor = await bench.home()
    await visitor.send(neko_event("start-tls"))
    await visitor.until("neko.tls-ready")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    await visitor.writer.start_tls(context)
    return visitor


def fingerprint(visitor):
    certificate = visitor.writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
    return hashlib.sha256(certificate).hexdigest()


async def answer(visitor, message):
    """Return the data that comes back, or the code of a refusal."""
    await visitor.send(message)
    event = await visitor.next()
    return event.data["code"] if event.type == "error" else event.data.get("data")


async def reply(bench, message):
    return await answer(await private(bench), message)


async def hello(visitor, secret, seen=None):
    await visitor.send(Describe())
    signed = f"{seen or fingerprint(visitor)}:{(await visitor.next()).data['neko']['nonce']}:n"
    home, own = (
        hmac.digest(secret.encode(), f"{role}:{signed}".encode(), "sha256").hex()
        for role in ("home", "satellite")
    )
    return neko_event("hello", nonce="n", proof=home), own


async def link(bench, secret):
    home = await private(bench)
    greeting, expected = await hello(home, secret)
    assert await answer(home, greeting) == {"proof": expected}
    return await home.link()


async def begin(bench, code):
    """Return a connection, and the secret that it has worked out or else a refusal."""
    visitor = await private(bench)
    exchange = SPAKE2_A(code.encode(), idA=b"home", idB=fingerprint(visitor).encode())
    got = await answer(visitor, neko_event("pair", message=exchange.start().hex()))
    return visitor, got if isinstance(got, str) else exchange.finish(bytes.fromhex(got["message"]))


async def finish(visitor, key):
    if isinstance(key, str):
        return key
    greeting, expected = await hello(visitor, key.hex())
    got = await answer(visitor, greeting)
    return key.hex() if got == {"proof": expected} else got


async def guess(bench, code):
    """Return the secret, or the code of a refusal."""
    return await finish(*await begin(bench, code))


async def pair(bench, page):
    secret = await guess(bench, await code_on(page))
    assert len(secret) == 64, secret
    return secret


async def test_an_unpaired_peer_gets_no_audio_and_can_play_none(bench, page, tmp_path):
    for paired in (False, True):
        if paired:
            await pair(bench, page)
        stranger = await private(bench)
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
    assert await guess(bench, code) == "no-code"
    assert stat.S_IMODE((tmp_path / "state/neko-satellite/secret").stat().st_mode) == 0o600
    assert secret not in caplog.text

    await bench.stop()
    await bench.start(pairing=True)
    page = await bench.page()
    await page.command("microphone", open=True)
    assert await ask(page, await link(bench, secret)) == 1


async def test_a_greeting_is_good_on_its_own_connection_alone(bench, page):
    greeting, _ = await hello(await private(bench), await pair(bench, page))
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
            assert await guess(bench, "ねこ") == "wrong-code"
        assert await code_on(page) != code
        clock.now += lock_s - 1
        assert await guess(bench, await code_on(page)) == "too-many-guesses"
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
    visitor = await private(bench)
    await visitor.send((await hello(visitor, old))[0])
    assert (await visitor.next()).data["code"] == "not-paired"
    assert await ask(page, await link(bench, new)) == 1


async def test_an_unused_code_goes_away(bench, page, monkeypatch):
    await pair(bench, page)
    monkeypatch.setattr(pairing, "INVITATION_S", 0.5)
    await reply(bench, neko_event("show-code"))
    code = await code_on(page)
    await page.reaches(bubble="Home Assistant を待っておる")
    assert await guess(bench, code) == "no-code"


async def test_guesses_that_were_begun_together_are_counted_one_by_one(bench, page):
    code = await code_on(page)
    begun = [await begin(bench, each) for each in (*["ねこ"] * 5, code)]
    assert [await finish(*each) for each in begun] == ["wrong-code"] * 5 + ["too-many-guesses"]


async def test_a_code_is_changed_after_too_many_unfinished_pairings(bench, page, monkeypatch):
    monkeypatch.setattr(pairing, "EXCHANGES", 2)
    code = await code_on(page)
    begun = [await begin(bench, code) for _ in range(3)]
    assert [await finish(*each) for each in begun] == ["too-many-guesses"] * 3
    assert await code_on(page) != code


async def test_a_handshake_that_stalls_or_fails_is_hung_up_on_quietly(
    bench, page, monkeypatch, caplog
):
    monkeypatch.setattr(tls, "HANDSHAKE_TIMEOUT_S", 0.2)
    for sent in (b"", b"\x16\x03\x01\x02\x00\x01", b'{"type": "describe"}\n', None):
        visitor = await bench.home()
        await visitor.send(neko_event("start-tls"))
        await visitor.until("neko.tls-ready")
        visitor.writer.write_eof() if sent is None else visitor.writer.write(sent)
        assert b"info" not in await asyncio.wait_for(visitor.reader.read(), PATIENCE_S)
    monkeypatch.setattr(tls, "HANDSHAKE_TIMEOUT_S", PATIENCE_S)
    (await private(bench)).writer.close()
    (await private(bench)).writer.transport.abort()
    assert await pair(bench, page)
    assert [each.message for each in caplog.records if each.levelno >= logging.WARNING] == []


async def test_nothing_is_agreed_in_the_clear_or_through_another_certificate(bench, page):
    secret = await pair(bench, page)
    plain, relayed = await bench.home(), await private(bench)
    assert (
        await answer(plain, (await hello(plain, secret, fingerprint(relayed)))[0]) == "not-private"
    )
    assert await answer(relayed, (await hello(relayed, secret, "ab" * 32))[0]) == "not-paired"
    for name in ("show-code", "pair"):
        assert await answer(await bench.home(), neko_event(name)) == "not-private"


async def test_a_malformed_pairing_costs_only_its_connection(bench, page):
    rng = random.Random(16)
    odd = ["", "ねこ", "42" + "01" + "00" * 31, "41" + "01" + "00" * 31, "41" + "00" * 32]
    for message in (*odd, *(rng.randbytes(33).hex() for _ in range(5))):
        assert await reply(bench, neko_event("pair", message=message)) == "protocol-error"
    assert await pair(bench, page)
