"""The virtual HAT's HTTP and WebSocket sides."""

import io
import re

import aiohttp
import pytest
from PIL import Image

from neko_satellite.hats.browser import NO_SPEAKER
from neko_satellite.hats.virtual import MAX_MESSAGE_BYTES, MAX_PAGES
from tests.satellite.peers import PATIENCE_S, announce, ask, audio, names, turn_start
from tests.satellite.sounds import silence, tone, utterance


async def fetch(bench, path):
    async with bench.http.get(f"{bench.url}/{path}", raise_for_status=True) as response:
        return await response.read()


async def closing(page):
    while (message := await page.socket.receive(PATIENCE_S)).type is aiohttp.WSMsgType.TEXT:
        pass
    assert message.type is aiohttp.WSMsgType.CLOSE
    return message.data, message.extra


async def test_the_page_and_every_file_it_names_are_served(bench, page):
    waiting, served = [""], {}
    while waiting:
        path = waiting.pop()
        served[path] = (await fetch(bench, path)).decode()
        waiting += set(re.findall(r'"(?:\./)?(\w+\.(?:js|css|svg))"', served[path])) - set(served)
    assert "capture.js" in served
    assert {"start", "button", "lcd", "led"} <= set(re.findall(r'id="(\w+)"', served[""]))


async def test_a_browser_without_a_japanese_font_can_have_the_lcds(bench, page, font):
    assert await fetch(bench, "font") == font.read_bytes()


async def test_the_frame_follows_the_state(bench, page):
    listening = Image.open(io.BytesIO(await fetch(bench, "frame.png")))
    await page.command("button", pressed=True)
    recording = Image.open(io.BytesIO(await fetch(bench, "frame.png")))

    assert listening.size == recording.size == (240, 280)
    red, _, blue = listening.getpixel((2, 2))
    assert blue > red
    red, _, blue = recording.getpixel((2, 2))
    assert red > blue


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "other.example"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "localhost:port"},
    ],
    ids=str,
)
async def test_other_sites_are_refused(bench, page, headers):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        await bench.page(headers=headers)
    assert refusal.value.status in (400, 403)
    async with bench.http.get(f"{bench.url}/frame.png", headers=headers) as response:
        assert response.status == refusal.value.status


@pytest.mark.parametrize("host", ["localhost:4001", "127.0.0.1:5000", "[::1]:4001"])
async def test_its_own_origin_is_accepted_also_through_a_tunnel(bench, page, host):
    own = await bench.page(headers={"Host": host, "Origin": f"http://{host}"})
    assert own.status["state"] == "listening"


async def test_the_page_that_opened_its_microphone_last_is_the_one_that_counts(bench, home, page):
    second = await bench.page()
    await second.command("microphone", open=True)
    await page.say(utterance())
    await page.command("microphone", open=False)
    assert (page.messages, await home.drain()) == (["microphone"], [])

    await home.send(announce(), *audio(tone(30)))
    await page.play()
    assert page.status["state"] == "speaking"
    await second.play()
    await home.until("played")
    assert await ask(second, home) == 1


async def test_with_no_microphone_one_page_is_heard_or_the_announcement_fails(bench):
    await bench.start()
    home, untouched = await (await bench.home()).link(neko=True), await bench.page()
    await home.send(announce(), *audio(tone(0.1)))
    assert names(await home.until("played"))[-2:] == ["error", "played"]
    await untouched.reaches(error=NO_SPEAKER)

    first, second = await bench.page(), await bench.page()
    for page in (first, second):
        await page.command("audible")
    await home.send(announce(), *audio(tone(30)))
    await first.play()
    assert await home.drain() == []
    await second.play()
    assert (first.aloud, second.aloud) == (False, True)
    assert names(await home.until("played")) == ["played"]


async def test_an_announcement_fails_if_its_page_closes(bench):
    await bench.start()
    home, page = await bench.ready(neko=True)
    await home.send(announce(), *audio(tone(30)))
    await page.gets("audio-start")
    await page.socket.close()
    assert names(await home.until("played")) == ["error", "played"]


async def test_a_page_that_closes_lets_go_of_the_microphone_and_the_button(bench, home, page):
    await page.command("button", pressed=True)
    await home.send(turn_start(1))
    await home.drain()
    await page.socket.close()
    await home.until("neko.cancel")

    page = await bench.page()
    assert page.status["state"] == "idle"
    await page.command("microphone", open=True)
    assert await ask(page, home) == 2


@pytest.mark.parametrize("text", ["にゃ", "[]", '{"type":"button","pressed":1}', '{"type":"x"}'])
async def test_a_bad_command_closes_the_socket_with_the_reason(page, text):
    await page.socket.send_str(text)
    code, reason = await closing(page)
    assert code == aiohttp.WSCloseCode.POLICY_VIOLATION
    assert "JSON" in reason or "expected" in reason


async def test_a_flood_of_commands_is_refused(page):
    for _ in range(1000):
        await page.socket.send_json({"type": "played"})
    assert (await closing(page))[1] == "over 20 commands a second"


async def test_a_flood_of_sound_is_refused(page):
    await page.command("microphone", open=False)
    for _ in range(6):
        await page.socket.send_bytes(silence(30))
    assert (await closing(page))[1] == "over 10 seconds of sound a second"


async def test_a_message_that_is_too_large_ends_only_that_page(bench, page):
    watcher = await bench.page()
    await page.socket.send_bytes(bytes(MAX_MESSAGE_BYTES + 2))
    assert (await watcher.reaches(state="idle"))["connected"]


async def test_the_wake_word_is_shown_in_its_mode(bench):
    bench.mode = ["--mode", "wake_word"]
    await bench.start()
    _, page = await bench.ready()
    await page.reaches(mode="wake_word", wake_phrase="Okay Nabu", bubble="「Okay Nabu」と呼べ")


async def test_pages_past_the_limit_are_refused(bench, page):
    pages = [await bench.page() for _ in range(MAX_PAGES - 1)]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await bench.page()
    await pages[0].drain()
