"""Two real satellites, fed one recording."""

import asyncio

import numpy as np
import pytest

from custom_components.neko.satellite import arbiter, capture
from demo.instance import async_add_satellite
from measure.soak_rig import Room, SatelliteProcess, silence, speech, until
from tests.integration import fake_engine
from tests.integration.waiting import finished


def close(text):
    return silence(0.6) + speech(text) + silence(1.4)


def far(text):
    """The same through a door: 12 dB quieter, late, with an echo and noise."""
    chance, wave = np.random.default_rng(0), np.frombuffer(silence(0.1) + close(text), "<i2")
    echo = chance.standard_normal(6400) * np.logspace(0, -3, 6400)
    echo *= 0.7 / np.linalg.norm(echo)
    echo[0] = 1
    heard = np.fft.irfft(np.fft.rfft(wave) * np.fft.rfft(echo, len(wave)), len(wave)) / 4
    return (heard + chance.normal(0, 40, len(wave))).astype("<i2").tobytes()


def is_close(pcm):
    return np.abs(np.frombuffer(pcm, "<i2")).max() > 10_000


@pytest.fixture
async def bedroom(ha, neko, cat, home, tmp_path):
    (folder := tmp_path / "bedroom").mkdir()
    process, room = SatelliteProcess(folder), Room()
    try:
        await process.async_start()
        await room.async_enter(process.hat_port)
        await async_add_satellite(
            ha, neko, process.port, home.areas["寝室"], process.log, another=True
        )
        await at_rest(ha, cat.room, room)
        yield room
    finally:
        await room.async_leave()
        await process.async_stop()


async def at_rest(hass, *rooms):
    for room in rooms:
        await room.async_catch_up()
    await until(
        lambda: (
            all(room.status["state"] == "listening" for room in rooms)
            and [each.state for each in hass.states.async_all("assist_satellite")] == ["idle"] * 2
        )
    )


async def test_the_one_that_heard_best_takes_it_and_two_people_are_both_served(
    ha, cat, bedroom, home, changes, act, monkeypatch
):
    # Here the satellites share their cores with everything else, so one may be seconds late.
    monkeypatch.setattr(arbiter, "GATHER_S", 2.5)
    monkeypatch.setattr(capture, "SLACK_S", 2.5)

    async def both_hear(said, near, other, *, as_heard=None):
        async def hears(pcm):
            return said if is_close(pcm) else as_heard or said

        cat.engine.hears = hears
        near.sound.clear()
        await other.async_play(far(said))  # first, so that being first is not what wins
        await near.async_play(close(said))
        await until(lambda: near.sound)
        await at_rest(ha, near, other)
        assert (other.status["reply"], other.status["heard"]) == ("", ""), said

    await cat.set("switch", "ringing", "turn_on")
    await both_hear("電気つけて", bedroom, cat.room)
    assert changes() == {"light.bedroom": {"state": "on"}}
    await cat.set("switch", "ringing", "turn_off")

    home.reset({"climate.living": {"state": "heat", "temperature": 22}})
    await both_hear("エアコン2度上げて", cat.room, bedroom, as_heard="エアコンを2度あげて")
    assert changes()["climate.living"]["temperature"] == 24

    await both_hear("ねこ、チャイム鳴らして", bedroom, cat.room, as_heard="猫チャイムを鳴らして")
    assert changes()["button.chime"] == {"fired": 1}

    cat.engine.will("ほう。", "ほう。")
    await both_hear(
        "ねこ、来週は京都へ行くんだ", cat.room, bedroom, as_heard="ねこ、来週は今日とへ行くんだ"
    )
    assert len(cat.engine.requests) == len((await act("remember", query="来週"))["memories"]) == 1

    orders = ("照明をつけてください", "あの、電気つけて")

    async def each_their_own(pcm):
        return next(each for each in orders if speech(each)[2000:4000] in pcm)

    home.reset({})
    cat.engine.hears = each_their_own
    await cat.room.async_play(close(orders[0]))
    await bedroom.async_play(close(orders[1]))
    await until(lambda: changes().keys() == {"light.living", "light.bedroom"})


async def test_one_satellite_does_not_obey_the_others_voice(cat, bedroom, changes, monkeypatch):
    # The HAT waits for `played` only a little longer than the sound lasts.
    monkeypatch.setattr(fake_engine, "voiced", lambda *_: silence(60))
    cat.room.lingers, cat.engine.transcript = True, "寝室の照明をつけて"
    telling = cat.call("announce", message="暗いぞ。寝室の照明をつけて。")
    await until(lambda: "audio-stop" in cat.room.messages)
    # Sound that comes all at once is dated back, so the voice must have lasted as long as it does.
    heard = far("寝室の照明をつけて")
    await asyncio.sleep(len(heard) / len(silence(1)))
    await bedroom.async_play(heard)
    await until(lambda: cat.engine.recordings)
    # It has been judged once only the announcement is left.
    await until(lambda: sum("neko satellite" in e.get_name() for e in asyncio.all_tasks()) == 1)
    await cat.room.async_send("played")
    await telling
    await finished("neko satellite")
    assert (changes(), bedroom.sound) == ({}, b"")
