"""The engine's side of the private link. The integration's tests have both ends together."""

import asyncio
import socket
import ssl
from contextlib import asynccontextmanager

import aiohttp
import pytest

from neko_engine import settings
from neko_engine.api.server import listen
from neko_engine.private_link import certificate, place
from tests.engine.check.test_report import BARE, Model
from tests.engine.command import COMMAND, finish
from tests.engine.harness import running


def test_the_certificate_lasts_and_is_for_its_owner_alone(tmp_path):
    first = certificate.load(tmp_path / "data")
    assert certificate.load(tmp_path / "data").fingerprint == first.fingerprint
    assert certificate.load(tmp_path / "other").fingerprint != first.fingerprint
    [file] = (tmp_path / "data").iterdir()
    assert file.stat().st_mode & 0o077 == 0
    assert first.context.minimum_version == ssl.TLSVersion.TLSv1_3


@pytest.mark.parametrize("kept", [0, 100, -100])
def test_a_damaged_certificate_is_replaced_and_that_is_said(tmp_path, caplog, kept):
    first, file = certificate.load(tmp_path), tmp_path / certificate.FILE
    file.write_bytes(file.read_bytes()[:kept])
    assert certificate.load(tmp_path).fingerprint != first.fingerprint
    assert "give Neko the new address" in caplog.text


@pytest.mark.parametrize(
    ("ip", "hostname", "address"),
    [
        ("192.168.1.2", "Pi.lan", "https://192.168.1.2:1/#sha256=ab&name=pi.local"),
        ("192.168.1.2", "localhost", "https://192.168.1.2:1/#sha256=ab"),
        ("fd00::1", "猫", "https://[fd00::1]:1/#sha256=ab"),
        (None, "pi", "https://pi.local:1/#sha256=ab"),
    ],
)
def test_the_address(ip, hostname, address):
    assert place.Place(ip, hostname, 1).address("ab") == address


def test_the_ip_address_is_that_of_the_default_route(tmp_path, monkeypatch):
    monkeypatch.setattr(place, "ROUTES", tmp_path / "route")
    place.ROUTES.write_text(
        "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT\n"
        "gone0 00000000 0101A8C0 0003 0 0 100 00000000 0 0 0\n"
        "lo 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0\n"
    )
    found = place.of_socket(place.URL("https://0.0.0.0:1"))
    assert found == place.Place("127.0.0.1", socket.gethostname(), 1)


async def test_it_needs_a_key():
    status, output = await finish(COMMAND, "--private", "--private-host", "127.0.0.1")
    assert (status, output) == (2, "neko-engine: set api_key or NEKO_API_KEY to use --private\n")


@asynccontextmanager
async def private_engine(folder):
    folder.mkdir()
    own = certificate.load(folder)
    async with (
        Model().serve() as model,
        running(folder, **BARE | {"chat": {"url": model}}) as client,
        listen(client.engine, "hunter2", "127.0.0.1", 0, own.context) as url,
    ):
        await client.wait("chat")
        yield url, own.fingerprint


async def test_chat_url_takes_a_private_address_and_trusts_only_its_certificate(tmp_path):
    async with private_engine(tmp_path / "far") as (url, fingerprint):
        chat = {"url": f"{url}/#sha256={fingerprint}&name=far.local", "api_key": "hunter2"}
        async with running(tmp_path, **BARE | {"chat": chat}) as client:
            await client.wait("chat")
            async with client.chat("やあ") as response:
                assert (await response.json())["choices"][0]["message"]["content"] == "うむ。"
        chat["url"] = f"{url}/#sha256={'0' * 64}"
        async with running(tmp_path, **BARE | {"chat": chat}) as client:
            assert "certificate" in (await client.wait("chat", state="missing"))["reason"]

        trust = aiohttp.TCPConnector(ssl=aiohttp.Fingerprint(bytes.fromhex(fingerprint)))
        async with aiohttp.ClientSession(url, connector=trust) as keyless:
            assert (await keyless.get("/v1/models")).status == 401
            with pytest.raises(aiohttp.ClientError):
                await asyncio.wait_for(keyless.get(f"{url.replace('https', 'http')}/health"), 30)


@pytest.mark.parametrize(
    "chosen",
    [
        {"chat": {"url": "https://pi/#sha256=abc"}},
        {"chat": {"url": f"http://pi/#sha256={'0' * 64}"}},
        {"tts": {"voicevox_url": f"https://pi/#sha256={'0' * 64}"}},
    ],
)
def test_a_fingerprint_is_never_dropped_in_silence(tmp_path, chosen):
    with pytest.raises(settings.SettingsError, match="private address"):
        settings.parse(chosen, tmp_path)
