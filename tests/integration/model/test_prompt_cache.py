"""The prompt's start stays the same, and the server reads it while nobody is waiting."""

import asyncio
import json
from datetime import timedelta
from itertools import pairwise

import pytest
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.neko.agent.idle_work import QUIET_S
from custom_components.neko.model.history import KEPT_EXCHANGES, MOST_EXCHANGES
from measure.scripted import Reply
from tests.integration.waiting import until

SUMMARY = "飼い主は魚が好きである。"


@pytest.fixture(autouse=True)
def _an_engine(engine):
    """Before the entry is loaded."""


@pytest.fixture
def pause(ha):
    """Lets it be quiet for long enough, and waits for the background work."""

    async def wait(seconds=QUIET_S):
        await ha.async_block_till_done()
        lasting = set(ha._background_tasks)  # such as the memory's indexer
        async_fire_time_changed(ha, dt_util.utcnow() + timedelta(seconds=seconds + 0.1))
        await until(lambda: ha._background_tasks <= lasting)

    return wait


@pytest.fixture
def chat(say, server):
    """Has a numbered exchange with the model, and returns the request."""

    async def turn(number=0, room=None):
        server.will(f"返事その{number}である。")
        assert await say(f"話その{number}について教えて", room) == f"返事その{number}である。"
        return server.requests[-1]

    return turn


def start(request):
    return json.dumps([request["messages"][0], request["tools"]])


def continues(request, earlier):
    """Whether all that the earlier one had before its newest message is still the prefix."""
    known = earlier["messages"][:-1]
    return start(request) == start(earlier) and request["messages"][: len(known)] == known


def was_warmed(request, server):
    warm_up = server.warm_ups[-1]
    return (
        continues(request, warm_up)
        and len(request["messages"]) == len(warm_up["messages"])
        and warm_up["lane"] is None
    )


async def test_system_text_and_tools_ignore_time_states_and_rooms(chat, home, freezer):
    first = await chat(room="リビング")
    freezer.tick(timedelta(days=3, hours=11))
    home.devices["light.living"].change(state="on")
    home.devices["light.study"].change(state="unavailable")
    home.devices["sensor.living_temperature"].change(state="30.1")
    others = [await chat(room=room) for room in ("寝室", "リビング", None)]
    assert {start(each) for each in others} == {start(first)}
    assert "寝室" in others[0]["messages"][-1]["content"]


async def test_a_reload_gives_the_same_start(chat, ha, entry):
    first = await chat()
    await ha.config_entries.async_reload(entry.entry_id)
    assert start(await chat()) == start(first)


async def test_history_is_trimmed_in_blocks(chat):
    requests = [await chat(number) for number in range(21)]
    moves = [not continues(after, before) for before, after in pairwise(requests)]
    assert [number for number, moved in enumerate(moves, start=1) if moved] == [10, 15, 20]
    kept = [(len(each["messages"]) - 2) // 2 for each in requests[KEPT_EXCHANGES:]]
    assert (min(kept), max(kept)) == (KEPT_EXCHANGES, MOST_EXCHANGES)


async def test_it_warms_once_after_a_start(chat, server, pause):
    await pause()
    await pause()
    assert [each["max_tokens"] for each in server.warm_ups] == [1]
    assert was_warmed(await chat(), server)


async def test_it_warms_again_when_the_server_has_restarted(chat, server, pause):
    await chat()
    await pause()
    server.warm_ups.clear()
    await pause(31)
    await pause()
    assert server.warm_ups == []
    server.parts["chat"]["instance"] = "second"
    await pause(31)
    await pause()
    assert len(server.warm_ups) == 1
    assert was_warmed(await chat(1), server)


async def test_it_warms_after_a_reflex_turn_which_the_model_then_sees(say, chat, server, pause):
    await pause()
    reply = await say("寝室の照明をつけて")
    assert server.requests == []
    await pause()
    request = await chat()
    assert was_warmed(request, server)
    said, call, result, answer = request["messages"][1:-1]
    assert said["content"].endswith("寝室の照明をつけて")
    arguments = json.loads(call["tool_calls"][0]["function"]["arguments"])
    assert arguments == {"name": "寝室の照明", "action": "on"}
    assert result["tool_call_id"] == call["tool_calls"][0]["id"]
    assert answer == {"role": "assistant", "content": reply}


async def test_a_trim_is_summarised_in_the_side_lane_and_then_warmed(chat, server, pause):
    for number in range(MOST_EXCHANGES + 1):
        await chat(number)
    assert {each["lane"] for each in server.requests} == {None}
    server.will(SUMMARY)
    await pause()
    summary = server.requests[-1]
    assert summary["lane"] == "side"
    assert "話その0" in summary["messages"][-1]["content"]
    assert "話その9" not in summary["messages"][-1]["content"]
    request = await chat(10)
    assert was_warmed(request, server)
    history = json.dumps(request["messages"], ensure_ascii=False)
    assert SUMMARY in history
    assert "話その0" not in history


async def test_a_summary_that_failed_is_asked_for_again(chat, server, pause):
    for number in range(MOST_EXCHANGES + 1):
        await chat(number)
    server.will(Reply(error=(500, {"message": "out of memory"})))
    await pause()
    await chat(10)
    server.will(SUMMARY)
    await pause()
    assert SUMMARY in json.dumps((await chat(11))["messages"], ensure_ascii=False)


async def test_a_real_turn_goes_ahead_of_background_work(chat, ha, server, pause):
    for number in range(MOST_EXCHANGES + 1):
        await chat(number)
    server.will(Reply("飼い主は", hold=asyncio.Event()))
    async_fire_time_changed(ha, dt_util.utcnow() + timedelta(seconds=QUIET_S + 0.1))
    await until(lambda: server.requests[-1]["lane"] == "side")

    await chat(10)
    await until(lambda: server.hang_ups == 1)

    server.will(SUMMARY)
    await pause()
    assert {"role": "assistant", "content": SUMMARY} in server.warm_ups[-1]["messages"]


async def test_no_background_work_starts_during_a_turn(say, ha, server, pause):
    hold = asyncio.Event()
    server.will(Reply("吾輩は", hold=hold, rest="猫である。"))
    turn = asyncio.create_task(say("退屈だなあ"))
    await until(lambda: server.requests)
    server.warm_ups.clear()
    async_fire_time_changed(ha, dt_util.utcnow() + timedelta(seconds=QUIET_S + 0.1))
    await asyncio.sleep(0.2)
    assert server.warm_ups == []
    hold.set()
    assert await turn == "吾輩は猫である。"
    await pause()
    assert len(server.warm_ups) == 1


async def test_calls_and_results_reach_the_model_as_japanese(say, chat, server):
    server.will(
        Reply(calls=[("observe", json.dumps({"target": "devices:寝室"}))]),
        Reply(calls=[("control_device", json.dumps({"name": "扇風機", "action": "点けて"}))]),
        Reply(calls=[("control_device", json.dumps({"name": "扇風機", "action": "on"}))]),
    )
    await say("寝室で涼みたいな")
    messages = (await chat())["messages"]
    results = [each["content"] for each in messages if each["role"] == "tool"]
    assert len(results) == 3
    assert "扇風機は切れておる" in results[0]
    assert "\\u" not in json.dumps(messages, ensure_ascii=False)
