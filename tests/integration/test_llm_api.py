"""Other assistants, and chat."""

import asyncio

import pytest
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.neko.tools import delivery
from measure.scripted import Reply
from tests.integration.model import deep_brain
from tests.integration.phrases import phrase
from tests.integration.things import Notifier, install
from tests.integration.waiting import until

options = deep_brain.options
server = deep_brain.server

DOWN = Reply(error=(503, {"code": "missing"}))


@pytest.fixture
def use(ha, entry):
    async def call(name, /, **arguments):
        context = llm.LLMContext("mcp_server", Context(), "*", "conversation", None)
        api = await llm.async_get_api(ha, "neko", context)
        return await api.async_call_tool(llm.ToolInput(name, arguments))

    return call


async def test_speech_waits_behind_a_turn_and_the_face_follows(voice, ha, act, monkeypatch):
    def face():
        return ha.states.get("sensor.neko_expression").state

    monkeypatch.setattr(delivery, "PATIENCE_S", 0.05)
    voice.become("listening")
    response = await act("speak", text="できたぞ。", expression="happy")
    assert response["results"] == [{"entity_id": voice.entity_id, "status": "underway"}]
    assert (voice.said, face()) == ([], "listening")
    voice.become("idle")
    await until(lambda: voice.said == ["できたぞ。"])
    assert face() == "happy"
    await act("set_expression", expression="ＳＬＥＥＰＩＮＧ")
    assert face() == "sleeping"
    with pytest.raises(HomeAssistantError, match="No satellite with a screen"):
        await act("set_expression", expression="sad", target="物置")
    await act("set_expression", expression="sad", target="リビング")
    assert face() == "sad"


async def test_a_notice_needs_a_screen_or_a_voice(voice, act):
    with pytest.raises(HomeAssistantError, match="No satellite with a screen"):
        await act("notify", kind="warning", summary="雨である")
    await act("notify", kind="warning", summary="雨である", speak=True)
    assert voice.said == ["雨である"]


async def test_infrared_keys(act, changes):
    await act("ir_send", device="えあこん", action="heat", temperature=22)
    await act("ir_send", device="テレビ", action="volume_up")
    assert changes() == {
        "climate.living": {"state": "heat", "temperature": 22},
        "media_player.tv": {"volume": 35},
    }
    with pytest.raises(ServiceValidationError, match="can't find"):
        await act("ir_send", device="ガレージ", action="on")


async def test_presence_and_status(voice, ha, act, configure):
    assert (await act("get_presence"))["occupied"] is None
    await configure(presence=["binary_sensor.room", "binary_sensor.gone"])
    ha.states.async_set("binary_sensor.room", "on")
    presence = await act("get_presence")
    assert [each["occupied"] for each in presence["sensors"]] == [True, None]
    assert (presence["occupied"], presence["last_voice"]) == (True, None)
    status = await act("get_status")
    assert status["backends"]["deep"] == {"model": "sage", "up": True}
    assert [each["connected"] for each in status["satellites"]] == [True]


@pytest.mark.parametrize(
    ("backend", "script", "models", "answered"),
    [
        (None, ["うむ。"], ["gemma-4-E2B-it"], "local"),
        (None, ["deep", "うむ。"], ["gemma-4-E2B-it", "sage"], "deep"),
        ("deep", ["うむ。"], ["sage"], "deep"),
        ("deep", [DOWN, "うむ。"], ["sage", "gemma-4-E2B-it"], "local"),
        ("local", [DOWN, "うむ。"], ["gemma-4-E2B-it", "sage"], "deep"),
    ],
)
async def test_the_order_of_backends(act, server, backend, script, models, answered):
    server.will(*script)
    response = await act("ask", prompt="宇宙の果ては？", backend=backend)
    assert (response["speech"], response["backend"]) == ("うむ。", answered)
    assert [each["model"] for each in server.requests] == models


async def test_text_never_unlocks(act, use, server, changes):
    assert "チャットからは" in (await act("ask", prompt="玄関の鍵を開けて", channel="c"))["speech"]
    server.will(Reply(calls=[("control_device", {"name": "ガレージ", "action": "open"})]))
    await act("ask", prompt="はい", channel="c")
    assert (await use("control_device", name="玄関の鍵", action="unlock")).error
    assert changes() == {}


async def test_what_the_tools_say_of_themselves(ha, entry):
    api = await llm.async_get_api(
        ha, "neko", llm.LLMContext("test", None, "*", "conversation", None)
    )
    marks = {tool.name: tool.annotations for tool in api.tools}
    reading = {"observe", "remember", "web_search", "get_presence", "get_status"}
    assert {name for name, each in marks.items() if each.read_only} == reading
    harmless = {name for name, each in marks.items() if not each.destructive}
    assert harmless == reading | {"speak", "set_expression", "notify"}
    assert len(marks) == 16


async def test_mcp_has_no_way_into_a_chat_or_to_turn_the_camera(use, server):
    result = await use("ask", prompt="よく考えて、一問", channel="automation.slack/#a")
    assert result.data["error"] == "invalid_arguments"
    assert (await use("observe", target="ＬＯＯＫ:left")).data["error"] == "not_allowed"
    assert server.requests == []


async def test_memory_and_posting_are_closed_to_mcp_until_allowed(
    say, use, server, moltbook, configure
):
    moltbook.trusted = True
    await configure(moltbook_key=moltbook.KEY)
    server.will("うむ。", Reply(calls=[("remember", {"query": "娘"})]))
    await say("娘の名前はひなた")
    post = {"channel": "social", "text": "にゃあ"}
    for name, arguments in (
        ("remember", {"query": "娘"}),
        ("activity", {"op": "list"}),
        ("broadcast", post),
    ):
        assert (await use(name, **arguments)).data["error"] == "not_allowed"
    assert "許されておらぬ" in (await use("ask", prompt="娘の名前は？")).data["speech"]
    assert "ひなた" not in str(server.requests[1])
    await configure(mcp_memory=True, mcp_posting=True)
    assert "ひなた" in (await use("remember", query="娘")).data["speech"]
    await use("broadcast", **post)
    assert len(moltbook.published) == 1


@pytest.fixture
async def chat(ha, entry, hass_client_no_auth):
    """Two automations from the blueprint: one answers by an action, and one by an entity."""

    def automation(name):
        inputs = {"webhook_id": name, "notify": f"notify.{name}"}
        return {"alias": name, "use_blueprint": {"path": "neko/chat.yaml", "input": inputs}}

    for domain in ("webhook", "notify"):
        assert await async_setup_component(ha, domain, {})
    config = {"automation": [automation("slack"), automation("line")]}
    assert await async_setup_component(ha, "automation", config)
    client = await hass_client_no_auth()

    async def post(hook, **body):
        await client.post(f"/api/webhook/{hook}", **body)
        await ha.async_block_till_done()

    return post


async def test_a_chat_message_is_the_same_request_and_is_answered_there(ha, chat, server, changes):
    line = await install(ha, "notify.line", Notifier())
    slack = async_mock_service(ha, "notify", "slack")
    await chat("slack", json={"text": "<@U042> テレビ消して", "channel": 1234567890123456789})
    assert changes() == {"media_player.tv": {"state": "off"}}
    assert slack[0].data["target"] == ["1234567890123456789"]
    assert "テレビを消した" in slack[0].data["message"]
    server.will("@everyone と <!channel> と {{ 1 + 1 }} である。", "skip", "skip")
    await chat("line", data={"text": "{{ states | count }}"})
    assert server.requests[0]["messages"][-1]["content"].endswith("{{ states | count }}")
    assert "テレビ消して" not in str(server.requests[0]["messages"])
    assert "@" not in line.messages[0]
    assert "<" not in line.messages[0]
    await chat("line", json={"text": "[1, 2]"})
    await chat("line", json={"text": "True"})
    await chat("line", json=["no text"])
    assert (len(server.requests), len(line.messages), len(slack)) == (3, 1, 1)


async def test_a_late_answer_returns_to_its_channel(ha, chat, server, notices):
    line = await install(ha, "notify.line", Notifier())
    slack = async_mock_service(ha, "notify", "slack")
    server.will("deep", thought := Reply(hold=asyncio.Event(), rest="@here 42である。"), "うむ。")
    await chat("slack", json={"text": "宇宙の答えは？", "channel": "#a"})
    await until(lambda: len(server.requests) == 2)
    await chat("slack", json={"text": "退屈だなあ", "channel": "#b"})
    assert "宇宙" not in str(server.requests[2])
    thought.hold.set()
    await until(lambda: len(slack) == 3)
    assert [(each.data["target"], each.data["message"]) for each in slack] == [
        (["#a"], phrase("research.begun")),
        (["#b"], "うむ。"),
        (["#a"], phrase("late.answer") + "＠here 42である。"),
    ]
    assert (line.messages, notices()) == ([], [])
