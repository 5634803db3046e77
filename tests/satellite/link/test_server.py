"""Who is the link, and what bad frames cost."""

import json

import pytest
from wyoming.audio import AudioStart
from wyoming.info import Describe, Info
from wyoming.ping import Ping, Pong
from wyoming.satellite import PauseSatellite

from neko_satellite.link import frames, server
from tests.satellite.peers import FORMAT, announce, ask, audio, chunks, names, turn_start
from tests.satellite.sounds import tone


def header(kind, **fields):
    return json.dumps({"type": kind, **fields}).encode() + b"\n"


async def test_describe_and_ping_are_answered_in_the_middle_of_speech(bench, home, page):
    await home.send(announce(), *audio(tone(30)))
    await page.reaches(state="speaking")
    for peer in (home, await bench.home()):
        await peer.send(Describe(), Ping("にゃ"))
        satellite = Info.from_event(await peer.next()).satellite
        assert (satellite.name, satellite.installed) == ("Neko", True)
        assert Pong.from_event(await peer.next()).text == "にゃ"


async def test_a_connection_that_is_not_the_link_hears_nothing_and_plays_nothing(bench, home, page):
    probe = await bench.home()
    await probe.send(announce(), *audio(tone(0.1)), PauseSatellite())
    await probe.drain()
    await ask(page, home)
    assert await probe.drain() == []
    probe.writer.close()
    await home.drain()
    await page.drain()
    assert (page.messages, page.status["connected"]) == ([], True)


async def test_a_new_link_replaces_one_left_half_open(bench, home, page):
    await ask(page, home)
    new = await (await bench.home()).link()
    assert await home.until(None) == []
    assert await ask(page, new) == 2


async def test_pausing_unlinks_until_it_is_run_again(home, page):
    await home.send(PauseSatellite())
    await page.reaches(connected=False)
    await home.link()
    assert await ask(page, home) == 1


BAD_FRAMES = {
    "not JSON": (b"GET / HTTP/1.1\r\n", "not valid JSON"),
    "not an object": (b"[]\n", "not a JSON object"),
    "no type": (b"{}\n", "`type`"),
    "long header": (b"x" * 66_000, "header is over"),
    "large data": (header("ping", data_length=10**6), "`data_length`"),
    "large payload": (header("audio-chunk", payload_length=10**9), "`payload_length`"),
    "negative length": (header("ping", payload_length=-1), "`payload_length`"),
    "text is a number": (header("transcript", data={"text": 1}), "must be strings"),
    "no turn": (header("user-event", data={"name": "neko.turn-end"}), "`turn`"),
    "no rate": (header("audio-start", data={"rate": 0, "width": 2, "channels": 1}), "Hz"),
    "loud": (header("user-event", data={"name": "neko.set", "data": {"volume": 101}}), "`volume`"),
    "no face": (header("user-event", data={"name": "neko.expression"}), "`expression`"),
    "a list": (header("user-event", data={"name": "neko.notice", "data": [1]}), "`data`"),
    "no length": (header("timer-started", data={"id": "a"}), "`total_seconds`"),
    "8-bit": (header("audio-start", data={"rate": 8000, "width": 1, "channels": 1}), "16-bit"),
}


@pytest.mark.parametrize(("frame", "reason"), BAD_FRAMES.values(), ids=BAD_FRAMES)
async def test_a_bad_frame_is_explained_and_costs_only_its_connection(bench, home, frame, reason):
    other = await bench.home()
    home.writer.write(frame)
    [error] = await home.until(None)
    assert reason in error.data["text"]
    assert await other.drain() == []


async def test_half_a_frame_and_a_silent_visitor_time_out(bench, home, monkeypatch):
    monkeypatch.setattr(frames, "FRAME_TIMEOUT_S", 0.1)
    monkeypatch.setattr(server, "VISITOR_TIMEOUT_S", 0.1)
    assert await (await bench.home()).until(None) == []
    home.writer.write(header("audio-chunk", payload_length=10) + b"12345")
    assert names(await home.until(None)) == ["error"]


async def test_a_reply_that_is_too_long_is_refused(home, page):
    await home.send(announce(), AudioStart(*FORMAT), *chunks(bytes(2**24 + 2), size=2**20))
    [error] = await home.until(None)
    assert "audio is over" in error.data["text"]


async def test_long_or_unencodable_text_is_shown_as_far_as_it_can_be(home, page):
    await home.send(turn_start(await ask(page, home)))
    home.writer.write(header("transcript", data={"text": "\ud83d" + "a" * 5000}))
    await page.reaches(heard="?" + "a" * 1999, connected=True)


async def test_past_the_limit_the_oldest_visitor_makes_room(bench, home):
    visitors = []
    for _ in range(server.MAX_CONNECTIONS):
        visitors.append(await bench.home())
        await visitors[-1].drain()
    assert await visitors[0].until(None) == []
    assert await home.drain() == await visitors[1].drain() == []


async def test_nekos_link_is_dropped_when_its_pings_stop(bench, monkeypatch):
    monkeypatch.setattr(server, "SILENT_LINK_S", 0.5)
    await bench.start()
    home = await (await bench.home()).link(neko=True)
    assert await home.until(None) == []
    assert not (await bench.page()).status["connected"]
