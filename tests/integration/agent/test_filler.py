"""A slow tool is covered by a short word, heard while the tool still works."""

import asyncio

import pytest

from custom_components.neko.devices import controller
from measure.scripted import Reply
from tests.integration.phrases import FILLERS
from tests.integration.pipeline import sentences

ORDERS = pytest.mark.parametrize(
    "text", ["扇風機をつけて", "風に当たりたいな"], ids=["reflex", "model"]
)


@pytest.fixture
async def client(ha, server, entry, hass_ws_client):
    """A WebSocket client. A model that is asked turns the fan on."""
    server.will(Reply(calls=[("control_device", {"name": "扇風機", "action": "on"})]))
    return await hass_ws_client(ha)


@ORDERS
async def test_it_is_heard_before_a_slow_device_answers(ha, client, hurried, monkeypatch, text):
    monkeypatch.setattr(controller, "PATIENCE_S", 30)
    answer = asyncio.Event()

    async def slow(_call):
        await answer.wait()
        ha.states.async_set("fan.bedroom", "on", ha.states.get("fan.bedroom").attributes)

    ha.services.async_register("fan", "turn_on", slow)
    stream = sentences(ha, client, text)
    assert await anext(stream) in FILLERS
    answer.set()
    assert "扇風機" in "".join([each async for each in stream])


@ORDERS
async def test_a_quick_device_gets_none(ha, client, text):
    said = "".join([each async for each in sentences(ha, client, text)])
    assert "扇風機をつけた" in said
    assert not any(filler in said for filler in FILLERS)
