"""Chat through a real llama-server, on a miniature Gemma 4."""

import asyncio

import pytest
import pytest_asyncio

from devkit import models
from tests.engine.harness import error_of, events, recording, running, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

ENDLESS = {"max_tokens": 12_000, "ignore_eos": True}
CONVERSATION, SIDE, HEARING = range(3)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client(tmp_path_factory):
    chat, stt = {"model": models.miniature_gemma()}, {"backend": "gemma"}
    async with running(tmp_path_factory.mktemp("chat"), chat=chat, stt=stt) as client:
        await client.wait("chat")
        yield client


async def slot(client, number, **expected):
    """Return llama-server's own account of a slot, once it has these values."""
    connection = client.engine.chat.connection

    async def matching():
        async with connection.session.get(f"{connection.url}/slots") as response:
            state = (await response.json())[number]
        return expected.items() <= state.items() and state

    return await until(matching)


def digits(digit, tokens):
    """Gemma reads each digit as one token."""
    return str(digit) * tokens


async def test_a_model_that_hears_needs_no_whisper(client):
    assert await client.models() == ["miniature-gemma"]
    assert await client.wait("stt") == {
        "state": "ready",
        "backend": "gemma",
        "percent": None,
        "reason": None,
    }


async def test_a_stream_ends_with_timings(client):
    async with client.chat("こんにちは", stream=True, max_tokens=5, ignore_eos=True) as response:
        *chunks, done = await events(response)
    assert response.content_type == "text/event-stream"
    assert done == "[DONE]"
    assert chunks[-1]["timings"]["predicted_n"] == 5


async def test_any_model_name_reaches_the_one_model(client):
    async with client.chat("こんにちは", model="gpt-4o") as response:
        assert (await response.json())["model"] == "miniature-gemma"


async def test_a_whole_reply_is_what_llama_server_itself_would_give(client):
    request = {
        "messages": [{"role": "user", "content": "こんにちは"}],
        "max_tokens": 8,
        "temperature": 0,
        "cache_prompt": False,
    }
    connection = client.engine.chat.connection
    path = "/v1/chat/completions"
    ours = await (await client.http.post(path, json=request)).json()
    async with connection.session.post(
        connection.url + path, json=request | {"id_slot": CONVERSATION}
    ) as response:
        theirs = await response.json()
    assert ours.keys() == theirs.keys()
    for key in ("choices", "object", "model", "usage"):
        assert ours[key] == theirs[key]


async def test_sampling_is_as_the_model_card_has_it(client):
    used = client.engine.chat.connection.properties["default_generation_settings"]["params"]
    advised = {"temperature": 1, "top_p": 0.95, "top_k": 64, "min_p": 0}
    assert {key: used[key] for key in advised} == pytest.approx(advised)


async def test_a_tools_answer_stays_in_the_models_turn_and_no_thought_is_opened(client):
    call = {"id": "1", "type": "function", "function": {"name": "look", "arguments": "{}"}}
    messages = [
        {"role": "user", "content": "見て"},
        {"role": "assistant", "content": "", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "鳥"},
        {"role": "assistant", "content": "鳥だ"},
        {"role": "user", "content": "ありがとう"},
    ]
    connection = client.engine.chat.connection
    url = f"{connection.url}/apply-template"
    async with connection.session.post(url, json={"messages": messages}) as response:
        prompt = (await response.json())["prompt"]
    assert "<tool_response|>鳥だ<turn|>" in prompt
    assert prompt.count("<|turn>") == prompt.count("<turn|>") + 1 == 4
    assert prompt.endswith("<|turn>model\n")


async def test_thinking_is_off(client):
    default = await client.timings("猫", "こんにちは", cache_prompt=False)
    thinking = await client.timings(
        "猫", "こんにちは", cache_prompt=False, chat_template_kwargs={"enable_thinking": True}
    )
    # The template writes a different prompt for each.
    assert default["prompt_n"] != thinking["prompt_n"]


async def test_side_work_and_transcription_leave_the_conversation_cached(client):
    first = await client.timings(digits(1, 1500), "こんにちは")
    assert first["prompt_n"] > 1400

    await client.timings(digits(2, 1500), "独り言", lane="side")
    # The same opening would draw an unpinned request to the conversation's slot.
    await client.timings(digits(1, 1000), "要約", lane="side", id_slot=CONVERSATION)
    assert await client.hear(await recording("リビングの照明をつけて"), prompt="寝室、照明")

    again = await client.timings(digits(1, 1500), "こんにちは")
    assert again["cache_n"] == first["cache_n"] + first["prompt_n"] - 1


async def test_side_work_without_the_header_does_evict(client):
    await client.timings(digits(3, 1500), "こんにちは")
    await client.timings(digits(4, 1500), "独り言")
    assert (await client.timings(digits(3, 1500), "こんにちは"))["cache_n"] < 10


async def test_trimming_history_beyond_the_sliding_window_keeps_the_prefix(client):
    await client.timings(digits(5, 1000), digits(6, 2000))
    assert (await client.timings(digits(5, 1000), "こんにちは"))["cache_n"] > 1000


@pytest.mark.parametrize("stream", [True, False])
async def test_the_conversation_has_12288_tokens_and_overflow_passes_through(client, stream):
    async with client.chat(digits(7, 12_300), stream=stream) as response:
        error = (await response.json())["error"]
    assert response.status == 400
    assert (error["type"], error["n_ctx"]) == ("exceed_context_size_error", 12_288)


async def test_tokens_arrive_while_the_model_writes_and_hanging_up_stops_it(client):
    async with client.chat("こんにちは", stream=True, **ENDLESS) as response:
        assert (await response.content.readline()).startswith(b"data: {")
        assert (await slot(client, CONVERSATION))["is_processing"]
    stopped = await slot(client, CONVERSATION, is_processing=False)
    assert stopped["next_token"][0]["n_remain"] > 0


async def test_hanging_up_stops_a_reply_that_is_not_streamed(client):
    request = asyncio.ensure_future(client.chat("こんにちは", **ENDLESS))
    await slot(client, CONVERSATION, is_processing=True)
    request.cancel()
    stopped = await slot(client, CONVERSATION, is_processing=False)
    assert stopped["next_token"][0]["n_remain"] > 0


async def test_a_turn_does_not_wait_for_a_monologue(client):
    speech = await recording("おはよう")
    async with client.chat("独り言", lane="side", stream=True, **ENDLESS):
        assert await client.hear(speech)
        assert (await client.timings("おはよう"))["predicted_n"]
        assert (await slot(client, SIDE))["is_processing"]


async def test_gemma_is_given_the_language_and_the_homes_words_before_the_audio(
    client, monkeypatch
):
    requests = []
    complete = client.engine.chat.complete
    monkeypatch.setattr(
        client.engine.chat, "complete", lambda *args: requests.append(args) or complete(*args)
    )
    prompt = f"寝室, 照明\n寝室、{'長' * 95}、窓"
    await client.hear(await recording("おはよう"), language="ja-JP", prompt=prompt)
    ((request, lane),) = requests
    instruction, sound = request["messages"][0]["content"]
    assert lane == HEARING
    assert instruction["text"].startswith(
        "Transcribe the following speech segment in Japanese into Japanese text.\n\n"
    )
    assert instruction["text"].endswith(": 寝室、照明")
    assert sound["type"] == "input_audio"


@pytest.mark.parametrize("options", [{"lane": "fast"}, {"n": 2}, {"stream": "yes"}], ids=str)
async def test_what_cannot_be_served_is_refused(client, options):
    async with client.chat("こんにちは", **options) as response:
        assert await error_of(response) == (400, "invalid_value")
