"""What `scripts/run` does once everything is installed."""

import argparse
import asyncio
import fcntl
import json
import os
import tempfile
from pathlib import Path
from typing import Any, TextIO

from homeassistant.core import CoreState

from devkit.toolchain import STATE, SetupError, say

from .instance import async_schedule_monologue
from .microphone import async_hear, read_recording
from .stack import Ports, stack


async def async_main(options: argparse.Namespace) -> int:
    """Run the demo, or one turn of it."""
    chat: dict[str, Any] = {"enabled": False} if options.no_model else {}
    if options.url:
        key = os.environ.get("NEKO_API_KEY")
        chat = {"url": _server_url(options.url)} | ({"api_key": key} if key else {})
    if options.hear:
        return await _async_one_turn(read_recording(options.hear), chat)
    folder = (options.folder or STATE / "demo").absolute()
    with _claim(folder):
        return await _async_demo(folder, chat)


def _server_url(pasted: str) -> str:
    url = pasted.strip().rstrip("/").removesuffix("/chat/completions")
    return url if "://" in url else f"http://{url}"


def _claim(folder: Path) -> TextIO:
    """Return a lock on the folder, in which the demo overwrites Home Assistant's settings."""
    if (folder / "configuration.yaml").exists() and not (folder / "engine.yaml").exists():
        raise SetupError(f"{folder} belongs to another Home Assistant. Choose an empty --folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / "demo.lock").open("w")
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as err:
        raise SetupError(f"A demo is running in {folder}. Stop it, or give a --folder.") from err
    except OSError as err:
        raise SetupError(f"Cannot keep the demo in {folder}: {err.strerror}") from err
    return lock


async def _async_demo(folder: Path, chat: dict[str, Any]) -> int:
    ports = Ports.free(usual=True)
    say("Starting the engine, the satellite and Home Assistant ...")
    async with stack(folder, ports, chat) as demo:
        await async_schedule_monologue(demo.hass)
        print(f"Talk to the cat:  http://127.0.0.1:{ports.hat}")
        print(f"Home Assistant:   http://127.0.0.1:{ports.home_assistant}")
        print(f"The logs are in {folder}. Ctrl-C stops everything.", flush=True)
        while demo.hass.state is CoreState.running:
            for child in demo.children:
                child.check()
            await asyncio.sleep(0.5)
    say("Home Assistant has stopped.")
    return 0


async def _async_one_turn(pcm: bytes, chat: dict[str, Any]) -> int:
    """The home is a fresh one, on any free ports, so that this can run beside the demo."""
    (STATE / "turns").mkdir(parents=True, exist_ok=True)
    folder, ports = Path(tempfile.mkdtemp(dir=STATE / "turns", prefix="")), Ports.free(usual=False)
    # The recording is meant for the cat, so it needs no name.
    async with stack(folder, ports, chat, "--mode", "open") as demo:
        before = demo.home.snapshot()
        turn = await async_hear(ports.hat, pcm)
        states = [demo.hass.states.get(each) for each in demo.home.changed_since(before)]
    if turn.pcm:
        await asyncio.to_thread(turn.save, folder / "reply.wav")
    if turn.error:
        say(f"{turn.error} The logs are in {folder}.")
    result = {
        "heard": turn.heard,
        "reply": turn.reply,
        "changed": {state.entity_id: state.state for state in states if state},
        "audio": str(folder / "reply.wav") if turn.pcm else None,
        "ms": turn.milliseconds(),
    }
    print(json.dumps(result, ensure_ascii=False))
    return 1 if turn.error else 0
