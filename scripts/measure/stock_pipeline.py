"""Home Assistant's own voice pipeline: its VAD, wyoming-faster-whisper and the built-in agent."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from homeassistant.components.assist_pipeline.pipeline import KEY_ASSIST_PIPELINE
from homeassistant.components.conversation import HOME_ASSISTANT_AGENT
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from demo import programs
from demo.instance import async_configure
from devkit import models, toolchain
from devkit.ports import free_port

PIPELINE = "Stock"


@asynccontextmanager
async def serving(hass: HomeAssistant, folder: Path) -> AsyncIterator[None]:
    """Run the recogniser with its defaults and Neko's weights, and add a pipeline that uses it."""
    python = await asyncio.to_thread(toolchain.environment, "stock")
    weights, port = await asyncio.to_thread(models.whisper), free_port()
    async with programs.program(
        folder / "wyoming-faster-whisper.log",
        *(python, "-m", "wyoming_faster_whisper", "--uri", f"tcp://127.0.0.1:{port}"),
        *("--model", weights, "--language", "ja", "--data-dir", folder, "--local-files-only"),
        HF_HUB_OFFLINE="1",
    ) as running:
        await running.async_until(lambda: _async_listens(port))
        entry = await async_configure(hass, "wyoming", {"host": "127.0.0.1", "port": port})
        entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
        await hass.data[KEY_ASSIST_PIPELINE].pipeline_store.async_create_item(
            {
                "name": PIPELINE,
                "conversation_engine": HOME_ASSISTANT_AGENT,
                "stt_engine": next(each.entity_id for each in entities if each.domain == "stt"),
                **dict.fromkeys(("language", "conversation_language", "stt_language"), "ja"),
                **dict.fromkeys(("tts_engine", "tts_language", "tts_voice")),
                **dict.fromkeys(("wake_word_entity", "wake_word_id")),
            }
        )
        yield


async def _async_listens(port: int) -> bool:
    try:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
    except ConnectionRefusedError:
        return False
    writer.close()
    return True
