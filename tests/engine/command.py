"""The `neko-engine` command, as a process."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import PIPE, STDOUT

import aiohttp

from tests.engine.harness import PATIENCE_S, Client

COMMAND = Path(sys.executable).with_name("neko-engine")


@asynccontextmanager
async def _child(*command, **options):
    child = await asyncio.create_subprocess_exec(*command, stdout=PIPE, **options)
    try:
        yield child
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


async def finish(*command, **options):
    """Return a program's exit status, and all that it printed."""
    async with _child(*command, stderr=STDOUT, **options) as child:
        output, _ = await asyncio.wait_for(child.communicate(), 3 * PATIENCE_S)
        return child.returncode, output.decode()


@asynccontextmanager
async def process(folder, *arguments, program=COMMAND):
    """Yield an engine, a client whose key is hunter2, and the port."""
    place = ("--port", "0", "--models-dir", folder)
    async with _child(program, *place, *arguments, stderr=PIPE, cwd=folder) as child:
        line = await line_with(child, "Listening on")
        url = re.search(r"http://127\.0\.0\.1:(\d+)", line)
        assert url, line
        headers = {"Authorization": "Bearer hunter2"}
        async with aiohttp.ClientSession(url[0], headers=headers) as http:
            yield child, Client(http), int(url[1])


async def line_with(child, words):
    """Return the next line of an engine's log that has these words."""
    async with asyncio.timeout(PATIENCE_S):
        async for line in child.stderr:
            if words in line.decode():
                return line.decode()
    raise AssertionError(f"It ended without saying {words}")


def is_gone(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return "State:\tZ" in Path(f"/proc/{pid}/status").read_text()
    return True
