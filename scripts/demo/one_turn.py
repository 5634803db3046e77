"""What `scripts/run --hear` does once everything is installed."""

import argparse
import asyncio
import json
import tempfile
from pathlib import Path

from devkit.ports import free_port
from devkit.toolchain import STATE, say

from .furnished import async_add_neko, furnished
from .microphone import async_hear, read_recording
from .programs import chat_settings
from .stack import engine_and_satellite


async def async_main(options: argparse.Namespace) -> int:
    """The home is a fresh one, on any free ports, so that this can run beside the demo."""
    pcm, chat = read_recording(options.hear), chat_settings(options.url, options.no_model)
    (STATE / "turns").mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=STATE / "turns", prefix=""))
    async with (
        # The recording is meant for the cat, so it needs no name.
        engine_and_satellite(folder, chat, "--mode", "open", usual_ports=False) as both,
        furnished(folder, free_port()) as home,
    ):
        [engine_port], [satellite_port, hat_port] = (each.ports for each in both)
        await async_add_neko(home, engine_port, satellite_port)
        before = home.snapshot()
        turn = await async_hear(hat_port, pcm)
        states = [home.hass.states.get(each) for each in home.changed_since(before)]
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
