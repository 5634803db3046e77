"""The sensors for speed and for the backends."""

import asyncio

import pytest
from homeassistant.components import tts
from homeassistant.components.assist_pipeline import PipelineStage

from custom_components.neko.agent import metrics
from measure.scripted import Reply
from tests.integration import watching
from tests.integration.waiting import next_poll, until

sage = watching.sage
server = watching.server

TIMINGS = {"cache_n": 900, "prompt_n": 100, "predicted_n": 13, "predicted_ms": 2000}


@pytest.fixture
def read(ha):
    def value(key):
        state = ha.states.get(f"sensor.neko_{key}").state
        return None if state == "unknown" else float(state)

    return value


@pytest.fixture
def backends(ha):
    return lambda: {
        state.object_id.removeprefix("neko_"): state.state
        for state in ha.states.async_all("binary_sensor")
    }


async def test_typed_turns(server, say, read):
    assert [read(each) for each in metrics.Gauge] == [None] * 7
    await say("寝室の照明をつけて")
    assert (read("reflex_share"), read("tokens_per_second")) == (100, None)
    server.timings = TIMINGS
    server.will(Reply(["よい朝である。飯", "は", "まだか。"], pause_s=0.02))
    await say("退屈だなあ")
    assert (read("reflex_share"), read("tokens_per_second"), read("cache_reuse")) == (50, 6.5, 90)
    assert 0 < read("first_sentence") <= read("whole_reply")
    assert read("speech_to_text") is read("first_audio") is None


@pytest.mark.parametrize(
    "timings",
    [None, dict.fromkeys(TIMINGS, 0), dict.fromkeys(TIMINGS, "1"), dict.fromkeys(TIMINGS, -1)],
)
async def test_timings_that_say_nothing(server, say, read, timings):
    server.timings = timings
    server.will("うむ。")
    assert await say("退屈だなあ") == "うむ。"
    assert read("tokens_per_second") is read("cache_reuse") is None


async def test_a_spoken_turn_and_no_other_speech_times_the_stages(voice, ha, act, server, read):
    async def audio():
        yield bytes(32000)

    await act("broadcast", channel="voice", text="飯である。")
    assert read("first_audio") is None
    server.transcript = "寝室の照明をつけて"
    await voice.async_accept_pipeline_from_satellite(audio(), PipelineStage.STT)
    output = next(each for each in voice.events if each.type == "tts-end").data["tts_output"]
    async for _ in tts.async_get_stream(ha, output["token"]).async_stream_result():
        pass
    voice.tts_response_finished()
    assert 0 <= read("speech_to_text") <= (first_audio := read("first_audio"))
    await act("broadcast", channel="voice", text="起きよ。")
    assert read("first_audio") == first_audio


@pytest.mark.parametrize("options", [{"deep_route": "sage"}])
async def test_a_hand_over_is_one_turn(sage, server, say, read, notices):
    await say("寝室の照明をつけて")
    server.will("deep", thought := Reply(hold=asyncio.Event(), rest="42である。"))
    await say("宇宙の答えは？")
    before = read("whole_reply")
    thought.hold.set()
    await until(notices)
    assert (read("reflex_share"), read("whole_reply")) == (50, before)


async def test_each_backend_in_use_has_a_sensor(sage, ha, server, entry, configure, backends):
    up = {"local_model": "on", "speech_in": "on", "speech_out": "on"}
    assert backends() == up
    await configure(deep_route="sage")
    server.parts["embeddings"] = {"state": "ready", "backend": "llama-server"}
    server.parts["stt"]["state"] = "failed"
    await next_poll(ha)
    assert backends() == up | {"speech_in": "off", "embeddings": "on", "deep_brain": "on"}

    server.api_key = "changed"
    await next_poll(ha)
    assert list(backends().values()) == ["off"] * 5
    await configure(deep_route="")
    assert backends() == dict.fromkeys([*up, "embeddings"], "off")


async def test_a_bare_server_has_only_a_model(entry, backends):
    assert backends() == {"local_model": "on"}
