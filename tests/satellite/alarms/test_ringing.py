"""Alarms over the wire, on the speaker and under the button."""

import asyncio

import numpy as np
import pytest
from wyoming.asr import Transcript
from wyoming.timer import TimerFinished, TimerStarted

from neko_satellite.alarms import alarm_clock
from neko_satellite.audio import bell, player
from tests.satellite.peers import announce, ask, audio, names, neko_event, turn_end, turn_start
from tests.satellite.sounds import silence, tone

NOW = 1_000_000_000  # far from this machine's clock
ALARM = {"key": "a", "at": NOW, "clock": "06:30", "label": "薬"}
RINGING = "06:30 薬"


def alarms(*changes, now=NOW):
    return neko_event("alarms", now=now, alarms=[ALARM | each for each in changes])


@pytest.fixture
async def peers(bench):
    await bench.start()
    return await bench.ready(neko=True)


async def ring(home, page):
    await home.send(alarms({}))
    await page.reaches(bubble=RINGING)
    await home.drain()


async def next_peal(page):
    """Return its loudest sample, as a share of the bell's."""
    await page.gets("audio-stop")
    sound, page.sound = page.sound[-len(bell.alarm()) :], b""
    page.messages.clear()
    await page.command("played")
    return np.frombuffer(sound, "<i2").max() / np.frombuffer(bell.alarm(), "<i2").max()


async def test_it_grows_louder_though_muted_and_at_volume_0(home, page, monkeypatch):
    monkeypatch.setattr(player, "BETWEEN_RINGS_S", 0.01)
    monkeypatch.setattr(player, "ALARM_RISE_S", 3600)
    assert (home.report["alarm"], home.report["rung"], home.report["snooze"]) == (None, [], None)
    await home.send(neko_event("set", muted=True, volume=0))
    await ring(home, page)
    assert {"ringing": True, "alarm": "a", "rung": ["a"]}.items() <= home.report.items()
    assert await next_peal(page) == pytest.approx(0.1, abs=0.01)
    monkeypatch.setattr(player, "ALARM_RISE_S", 0.001)
    await next_peal(page)
    assert await next_peal(page) == pytest.approx(0.64, abs=0.01)


async def test_its_bell_starts_no_turn_and_speech_is_heard_between_peals(home, page):
    await ring(home, page)
    await next_peal(page)
    samples = np.frombuffer(bell.alarm(), "<i2")
    heard = np.interp(np.arange(0, len(samples), 1.5), np.arange(len(samples)), samples)
    for gain in (0.1, 0.3, 1, 2):
        await page.say(((heard * gain).astype("<i2").tobytes() + silence(1.6)) * 2)
    assert await home.drain() == []
    turn = await ask(page, home)
    await home.send(turn_start(turn), neko_event("ring", ringing=False), turn_end(turn))
    await page.reaches(state="listening", alert=None)
    await home.drain()
    assert {"ringing": False, "alarm": None, "snooze": None}.items() <= home.report.items()


async def test_talk_that_goes_on_does_not_keep_it_quiet(home, page, monkeypatch):
    monkeypatch.setattr(player, "LONGEST_HUSH_S", 0.3)
    await ask(page, home)
    await home.send(alarms({"at": NOW - 8}))
    for _ in range(2):
        assert await next_peal(page)
    assert page.status["state"] == "thinking"


async def test_one_that_comes_during_an_announcement_and_a_timer_rings_after_them(home, page):
    await home.send(TimerStarted("t", 60), TimerFinished("t"), announce(), *audio(tone(0.1)))
    await home.send(alarms({}), neko_event("ring", ringing=False))
    await page.reaches(state="speaking", alert=None)
    await page.play()
    await page.reaches(bubble=RINGING)


async def test_a_press_snoozes_it_starts_no_turn_and_leaves_a_timer_ringing(home, page):
    await home.send(TimerStarted("t", 60, "卵"), TimerFinished("t"))
    await ring(home, page)
    await page.command("button", pressed=True)
    await page.command("button", pressed=False)
    assert page.status["bubble"] == "卵の時間である！"
    assert names(await home.drain()) == []
    snooze = home.report["snooze"]
    assert snooze["at"] == pytest.approx(NOW + 300, abs=30)
    await home.send(alarms(snooze))
    await home.drain()
    assert home.report["snooze"] is None


async def test_a_long_press_stops_it_before_the_release(home, page, monkeypatch):
    monkeypatch.setattr(alarm_clock, "LONG_PRESS_S", 0.1)
    await ring(home, page)
    await page.command("button", pressed=True)
    await page.reaches(bubble="アラームを止めたぞ", alert=None)
    await page.command("button", pressed=False)
    assert (await home.drain(), home.report["snooze"]) == ([], None)


async def test_with_the_stock_integration_a_word_stops_one_that_was_kept(bench, home, page):
    await ring(home, page)
    stock = await (await bench.home()).link()
    await ask(page, stock)
    await stock.send(Transcript("止めて"))
    await page.reaches(heard="止めて", alert=None)


async def test_a_bad_list_is_refused_and_the_good_one_kept(bench, home, page, tmp_path):
    await home.send(alarms({"at": NOW + 600, "label": "薬\n\x00 \u2028を飲む"}))
    await home.drain()
    for bad in (
        *(alarms({"at": at}) for at in (float("nan"), float("inf"), 10**400, -1, "1", True, None)),
        *(alarms({"key": key}) for key in ("", "k" * 65, "a\n", 1, None)),
        *(alarms({"clock": clock}) for clock in ("", "24:00", "6:30", "０6:30", 630)),
        alarms({}, {"label": ["x"]}),
        alarms(*({"key": str(n)} for n in range(257))),
        alarms(now=None),
        *(neko_event("alarms", now=NOW, alarms=each) for each in (None, {}, "", [None], [{}])),
        neko_event("alarms", now=NOW),
    ):
        home = await (await bench.home()).link(neko=True)
        await home.send(bad)
        assert (await home.until(None))[-1].data["code"] == "protocol-error"
    await bench.stop()
    saved = await asyncio.to_thread((tmp_path / "state/neko-satellite/alarms.json").read_text)
    assert '"label": "薬 を飲む"' in saved


async def test_killed_with_home_assistant_down_it_rings_the_next_and_not_the_last(bench):
    await bench.launch("--no-discovery")
    home, page = await bench.ready(neko=True)
    await home.send(alarms({}, {"key": "b", "at": NOW + 3, "label": "次"}))
    await page.reaches(bubble=RINGING)
    bench.process.kill()
    await bench.process.wait()

    await bench.launch("--no-discovery")
    page = await bench.page()
    await page.reaches(bubble="06:30 次", connected=False)
    assert RINGING not in [each["bubble"] for each in page.statuses]
    home = await (await bench.home()).link(neko=True)
    assert home.report["rung"] == ["a", "b"]
