"""The gauges, from a real llama-server's own timings."""

import pytest

from tests.integration.model.test_real_server import llama_server, server  # noqa: F401


async def test_speed_and_cache_reuse_are_the_servers(ha, server, say):  # noqa: F811
    await say("何かおもしろい話をして")
    await say(text := "猫はなぜ箱が好きなのだろう")
    chat = next(each for each in server.chats if text in str(each.request["messages"][-1]))
    timings = chat.events[-1]["timings"]
    speed, reuse = (
        float(ha.states.get(f"sensor.neko_{key}").state)
        for key in ("tokens_per_second", "cache_reuse")
    )
    assert speed == pytest.approx(timings["predicted_per_second"], abs=0.1)
    assert reuse == round(100 * timings["cache_n"] / (timings["cache_n"] + timings["prompt_n"]))
    assert reuse > 80
