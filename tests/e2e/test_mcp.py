"""The official MCP client, against Home Assistant's MCP server."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client

READING = {"observe", "remember", "web_search", "get_presence", "get_status"}
HARMLESS = {"speak", "set_expression", "notify"}
DESTRUCTIVE = {
    "control_device",
    "timer",
    "schedule",
    "activity",
    "broadcast",
    "ir_send",
    "calendar",
    "ask",
}


@pytest.fixture(scope="module")
def mcp(demo):
    """Calls a method of a client session."""
    flow = demo.api("config/config_entries/flow", {"handler": "mcp_server"})
    while flow["type"] == "form":
        flow = demo.api(f"config/config_entries/flow/{flow['flow_id']}", {})
    assert flow["type"] == "create_entry", flow

    async def request(method, *arguments):
        headers = {"Authorization": f"Bearer {demo.token}"}
        async with (
            httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as http,
            streamable_http_client(f"{demo.home_assistant}/api/mcp/neko", http_client=http) as wire,
            ClientSession(*wire[:2]) as session,
        ):
            await session.initialize()
            return await getattr(session, method)(*arguments)

    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        yield lambda *call: thread.submit(asyncio.run, request(*call)).result()


def test_the_tools_are_listed_with_their_annotations(mcp):
    tools = {tool.name: tool for tool in mcp("list_tools").tools}
    assert tools.keys() == READING | HARMLESS | DESTRUCTIVE
    assert {name for name in tools if tools[name].annotations.read_only_hint} == READING
    assert {name for name in tools if tools[name].annotations.destructive_hint} == DESTRUCTIVE
    speak = tools["speak"].input_schema
    assert speak["required"] == ["text"]
    assert len(speak["properties"]["expression"]["enum"]) == 7


def test_speech_and_notices_reach_the_virtual_hat(mcp, demo, open_page):
    page = open_page(demo.hat)
    page.click("#start")
    page.wait_for_selector("#silent", state="detached")
    text = "ビルドが終わったぞ。テストもすべて通っておる。"
    assert not mcp("call_tool", "speak", {"text": text, "expression": "happy"}).is_error
    page.wait_for_selector("body[data-state=speaking]")
    page.wait_for_selector("#reply:has-text('ビルドが終わったぞ')")
    assert demo.state("sensor.neko_expression") == "happy"
    page.wait_for_selector("body:not([data-state=speaking])")
    shown = mcp("call_tool", "notify", {"kind": "success", "summary": "完了"})
    assert len(json.loads(shown.content[0].text)["satellites"]) == 1


def test_the_home_can_be_worked_but_not_unlocked_nor_its_memory_read(mcp, demo):
    mcp("call_tool", "ask", {"prompt": "プラグをつけて"})
    assert demo.state("switch.plug") == "on"
    assert mcp("call_tool", "control_device", {"name": "玄関の鍵", "action": "unlock"}).is_error
    assert mcp("call_tool", "remember", {"query": "プラグ"}).is_error
    assert mcp("call_tool", "observe", {"target": "look:left"}).is_error
    assert demo.state("lock.front_door") == "locked"
