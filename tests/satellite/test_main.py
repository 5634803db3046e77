"""The installed command: starting, stopping, its id and its advertisement."""

import asyncio
import os
import socket

import pytest
from wyoming.info import Describe
from zeroconf import ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

from neko_satellite.link.discovery import reachable_addresses
from neko_satellite.settings import parse
from tests.satellite.peers import PATIENCE_S, announce, ask, audio
from tests.satellite.sounds import tone

SERVICE = "_neko._tcp.local."


async def satellite_id(bench):
    home = await bench.home()
    await home.send(Describe())
    return (await home.next()).data["neko"]["id"]


async def ending(process):
    _, log = await asyncio.wait_for(process.communicate(), PATIENCE_S)
    assert b"Traceback" not in log, log.decode()
    return process.returncode, log.decode()


async def test_it_stops_cleanly_in_mid_speech_and_comes_back_with_the_same_id(bench, tmp_path):
    process = await bench.launch("--no-discovery")
    first = await satellite_id(bench)
    home, page = await bench.ready()
    await home.send(announce(), *audio(tone(30)))
    await page.gets("audio-stop")
    process.terminate()
    assert (await ending(process))[0] == 0

    await bench.launch("--no-discovery")
    assert await satellite_id(bench) == first
    await bench.launch("--no-discovery", XDG_STATE_HOME=str(tmp_path / "another"))
    assert await satellite_id(bench) != first


async def test_it_is_advertised_while_it_runs(bench):
    process = await bench.launch("--name", "居間の猫")
    own_id = await satellite_id(bench)
    changes = asyncio.Queue()

    def note(name, state_change, **_):
        if own_id[:12] in name and state_change is not ServiceStateChange.Updated:
            changes.put_nowait((name, state_change))

    async with (
        AsyncZeroconf(interfaces=["127.0.0.1"]) as mdns,
        AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[note]),
        asyncio.timeout(PATIENCE_S),
    ):
        name, _ = await changes.get()
        info = await mdns.async_get_service_info(SERVICE, name)
        assert (info.parsed_addresses(), info.port) == (["127.0.0.1"], bench.ports.wyoming)
        assert info.decoded_properties == {"id": own_id, "name": "居間の猫"}
        process.terminate()
        assert await changes.get() == (name, ServiceStateChange.Removed)


async def test_the_vad_starts_no_threads(bench, monkeypatch):
    monkeypatch.delenv("OMP_THREAD_LIMIT")
    process = await bench.launch("--no-discovery")
    home, page = await bench.ready()
    before = len(os.listdir(f"/proc/{process.pid}/task"))  # noqa: PTH208
    await ask(page, home)
    assert len(os.listdir(f"/proc/{process.pid}/task")) == before  # noqa: PTH208


def test_listening_everywhere_advertises_no_address_that_is_useless_to_others():
    assert not {"0.0.0.0", "127.0.0.1"} & set(reachable_addresses("0.0.0.0"))


async def test_what_stops_it_starting_is_said_in_a_line(bench, tmp_path):
    (tmp_path / "neko-satellite").mkdir()
    (tmp_path / "neko-satellite/id").write_text("にゃ")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for arguments, environment, reason in [
            (["--uri", f"tcp://127.0.0.1:{port}"], {}, "(--uri)"),
            (["--hat-port", str(port)], {}, "(--hat-port)"),
            (["--font", str(tmp_path / "neko-satellite/id")], {}, "(--font)"),
            ([], {"XDG_STATE_HOME": str(tmp_path)}, "does not hold an id"),
        ]:
            code, log = await ending(await bench.spawn("--no-discovery", *arguments, **environment))
            assert code == 1
            assert reason in log.splitlines()[-1]


@pytest.mark.parametrize(
    "arguments",
    [
        "--uri 127.0.0.1:10700",
        "--uri tcp://127.0.0.1",
        "--uri tcp://127.0.0.1:99999",
        "--hat-port -1",
        "--name=",
        "--hat round",
        "--font none.ttf",
        "--night 25:00-7:00",
        "--audio browser --hat none",
        "--audio browser --speaker 0",
    ],
)
def test_a_bad_argument_is_named(arguments, capsys):
    with pytest.raises(SystemExit):
        parse(arguments.split())
    assert arguments.split()[0].rstrip("=") in capsys.readouterr().err.splitlines()[-1]
