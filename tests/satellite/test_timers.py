"""Timers, and their bell."""

import numpy as np
from wyoming.asr import Transcript
from wyoming.timer import TimerFinished, TimerStarted

from neko_satellite import timers
from neko_satellite.audio import bell, player
from tests.satellite.peers import announce, ask, audio, names
from tests.satellite.sounds import silence, tone

RINGING = "パスタの時間である！"


async def ring(home, page):
    await home.send(TimerStarted("a", 600, "パスタ"), TimerFinished("a"))
    await page.reaches(bubble=RINGING)


async def test_it_rings_again_and_again_until_the_button(home, page, monkeypatch):
    monkeypatch.setattr(player, "BETWEEN_RINGS_S", 0.01)
    await ring(home, page)
    while not page.sound.startswith(bell.ring() * 3):
        await page.command("played")

    await home.send(announce(), *audio(tone(0.1)))
    await page.reaches(state="speaking")
    await home.drain()
    await page.command("played")
    await page.reaches(bubble=RINGING)
    await page.command("button", pressed=True)
    await page.command("button", pressed=False)
    assert (page.status["bubble"], page.messages[-1]) == ("声を待っておる", "audio-cancel")
    assert names(await home.drain()) == ["played"]


async def test_talk_that_goes_on_does_not_keep_it_quiet(home, page, monkeypatch):
    monkeypatch.setattr(player, "LONGEST_HUSH_S", 0.3)
    await ask(page, home)
    await home.send(TimerStarted("a", 600), TimerFinished("a"))
    await page.gets("audio-stop")
    assert (page.status["state"], page.sound) == ("thinking", bell.ring())


async def test_its_own_bell_starts_no_turn_and_with_the_stock_integration_a_word_stops_it(
    home, page
):
    await ring(home, page)
    samples = np.frombuffer(bell.ring(), "<i2")
    heard = np.interp(np.arange(0, len(samples), 1.5), np.arange(len(samples)), samples)
    await page.say((heard.astype("<i2").tobytes() + silence(1.6)) * 4)
    assert await home.drain() == []
    await ask(page, home)
    await home.send(Transcript("止めて"))
    await page.reaches(heard="止めて", alert=None)


async def test_it_rings_with_the_link_gone_and_not_again_when_it_is_back(bench, home, page):
    await home.send(TimerStarted("a", 0, "パスタ"))
    await home.drain()
    home.writer.close()
    await page.reaches(bubble=RINGING, connected=False)
    await page.command("button", pressed=True)
    home = await (await bench.home()).link()
    await home.send(TimerFinished("a"))
    await home.drain()
    await page.drain()
    assert page.status["alert"] is None


def test_timers_count_down_pause_and_are_cancelled():
    kitchen = timers.Timers()
    kitchen.set("a", "卵", 300, True, 0)
    kitchen.set("b", None, 60, True, 0)
    assert kitchen.count_down(10) == (50, 290)
    kitchen.cancel("b")
    kitchen.set("a", None, 290, False, 10)
    assert (kitchen.count_down(1000), kitchen.ringing) == ((290,), None)
    kitchen.set("a", None, 290, True, 1000)
    assert (kitchen.count_down(1300), kitchen.ringing) == ((), "卵")
