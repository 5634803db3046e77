import asyncio
import os
import re
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import pytest

from devkit import toolchain
from neko_satellite.app import Ports, running
from neko_satellite.satellite import Timeouts
from neko_satellite.settings import parse
from tests.satellite.peers import PATIENCE_S, Home, Page

LOOPBACK = ["--uri", "tcp://127.0.0.1:0", "--hat-port", "0", "--night", "off"]


@pytest.fixture(scope="session")
def font():
    return toolchain.programs() / "fonts/NotoSansCJKjp-VF.ttf"


class Bench:
    """Starts a satellite, connects peers to it, and clears them all away."""

    def __init__(self, stack, font):
        self._stack = stack
        self._arguments = [*LOOPBACK, "--no-pairing", "--font", str(font)]
        self.mode = ["--mode", "open"]  # the one in which any Wyoming peer is sent speech
        self.ports = None
        self.http = None
        self.process = None
        self.command = Path(sys.executable).with_name("neko-satellite")

    @property
    def url(self):
        return f"http://127.0.0.1:{self.ports.hat}"

    async def start(self, *arguments, pairing=False, **timeouts):
        """Run a satellite in this process."""
        common = [each for each in self._arguments if not (pairing and each == "--no-pairing")]
        settings = parse([*common, *self.mode, "--no-discovery", *arguments])
        started, stop = asyncio.Future(), asyncio.Event()

        async def serve():
            # In a task of its own, as a fixture's set-up and tear-down are in different ones.
            async with running(settings, Timeouts(**timeouts)) as ports:
                started.set_result(ports)
                await stop.wait()

        async def end():
            stop.set()
            await serving

        serving = asyncio.create_task(serve())
        await asyncio.wait([started, serving], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
        self._stack.push_async_callback(end)
        self.ports, self.stop = started.result(), end

    async def spawn(self, *arguments, **environment):
        """Start the installed command."""
        process = await asyncio.create_subprocess_exec(
            self.command,
            *self._arguments,
            *self.mode,
            *arguments,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env={**os.environ, **environment},
        )

        async def stop():
            if process.returncode is None:
                process.kill()
            await process.wait()

        self._stack.push_async_callback(stop)
        return process

    async def launch(self, *arguments, **environment):
        """Start the installed command, and wait until it listens."""
        self.process = await self.spawn(*arguments, **environment)
        return await self.listens(self.process)

    async def listens(self, process):
        """Read its ports from its log."""
        log = ""
        while not (wyoming := re.search(r"tcp://127.0.0.1:(\d+)", log)):
            line = await asyncio.wait_for(process.stderr.readline(), PATIENCE_S)
            assert line, log
            log += line.decode()
        hat = re.search(r"http://127.0.0.1:(\d+)", log)
        self.ports = Ports(int(wyoming[1]), hat and int(hat[1]))
        return process

    async def home(self):
        home = Home(*await asyncio.open_connection("127.0.0.1", self.ports.wyoming))
        self._stack.callback(home.writer.close)
        return home

    async def page(self, **options):
        page = Page(await self.http.ws_connect(f"{self.url}/ws", autoping=False, **options))
        self._stack.push_async_callback(page.socket.close)
        await page.drain()
        return page

    async def ready(self, **options):
        """Return a linked Home Assistant, and a page whose microphone is open."""
        home = await (await self.home()).link(**options)
        page = await self.page()
        await page.command("microphone", open=True)
        return home, page


@pytest.fixture
async def bench(font, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    async with AsyncExitStack() as stack:
        bench = Bench(stack, font)
        bench.http = await stack.enter_async_context(aiohttp.ClientSession())
        yield bench
    # An exception in a task or a handler is only logged.
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
def config(tmp_path):
    """Writes a settings file, and gives the arguments that name it."""

    def write(text):
        (tmp_path / "settings.toml").write_bytes(text.encode() if isinstance(text, str) else text)
        return "--config", str(tmp_path / "settings.toml")

    return write


@pytest.fixture
async def peers(bench):
    await bench.start()
    return await bench.ready()


@pytest.fixture
def home(peers):
    return peers[0]


@pytest.fixture
def page(peers):
    return peers[1]
