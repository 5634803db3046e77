"""Fixtures for the engine's tests."""

import os
from contextlib import suppress

import pytest
from hypothesis import settings

from devkit import models
from devkit.ports import free_port
from tests.engine.fakes import Hub

settings.register_profile("engine", derandomize=True, database=None, deadline=None)
settings.load_profile("engine")


@pytest.fixture(scope="session", autouse=True)
def _alone():
    """Fetch the models, and then leave the engine no way off this machine."""
    models.miniature_gemma()
    for fetch in (models.whisper, models.tiny_chat_model, models.embedding_model):
        with suppress(models.ModelMissingError):  # raised again in each test that needs it
            fetch()
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name in ("HF_TOKEN", "NEKO_API_KEY") or name.lower().endswith("_proxy"):
                patch.delenv(name)
        patch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{free_port()}")
        # Threads that spin for each other crawl on a busy machine.
        patch.setenv("LLAMA_ARG_THREADS", "1")
        yield


@pytest.fixture
async def hub(monkeypatch):
    fake = Hub()
    monkeypatch.setattr("neko_engine.model_download.FIRST_RETRY_S", 0.01)
    async with fake.serve() as url:
        monkeypatch.setenv("HF_ENDPOINT", f"{url}/")
        yield fake
