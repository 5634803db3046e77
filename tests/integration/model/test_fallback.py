"""One brain stands in for the other."""

import asyncio
import logging

import pytest
from homeassistant.components import conversation
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import intent
from homeassistant.setup import async_setup_component

from custom_components.neko.model import fallback
from measure.scripted import Reply
from tests.integration.model import deep_brain
from tests.integration.model.test_extras import SCRIPTS
from tests.integration.phrases import phrase
from tests.integration.things import install
from tests.integration.waiting import until

options = deep_brain.options
server = deep_brain.server

DOWN = Reply(error=(503, {"code": "missing"}))


def models(server):
    return [each["model"] for each in server.requests]


async def test_the_deep_brain_answers_at_once_when_the_local_one_is_down(say, server):
    server.will(DOWN, "よい朝である。")
    assert await say("退屈だなあ") == "よい朝である。"
    assert models(server) == ["gemma-4-E2B-it", "sage"]


@pytest.mark.parametrize("options", [{"deep_route": "sage", "first_token_seconds": 0.1}])
async def test_and_when_a_warm_one_is_slow_but_not_a_cold_one(say, server):
    server.will(Reply(["うむ。"], pause_s=1.5), Reply(hold=asyncio.Event()), "代わりである。")
    assert await say("やあ") == "うむ。"
    await until(lambda: server.warm_ups)
    await asyncio.sleep(0.1)
    assert await say("おい") == "代わりである。"
    assert server.hang_ups == 1


async def test_the_deep_brain_gets_reminders_and_no_profile(say, server):
    for fact in ("パスポートは寝室の引き出し", "合鍵は植木鉢の下"):
        await say(f"{fact}、覚えといて", "寝室")
    server.will(DOWN, "うむ。", "うむ。")
    await say("パスポートは寝室にあったっけ？", "リビング")
    local, deep = (str(each["messages"]) for each in server.requests[:2])
    assert (local.count("引き出し"), local.count("植木鉢")) == (1, 1)
    assert (deep.count("引き出し"), deep.count("植木鉢")) == (1, 0)


async def test_with_both_down_the_trouble_is_named(say, server):
    server.will(DOWN, DOWN)
    assert await say("退屈だなあ") == phrase("server.no_model")


async def test_what_was_done_is_not_done_again_by_the_other(say, server, changes):
    press = Reply(calls=[("control_device", {"name": "チャイム", "action": "press"})])
    server.will(press, DOWN, press)
    await say("Hol alle mit der チャイム", language="de")
    assert changes() == {"button.chime": {"fired": 1}}


async def test_a_missing_local_model_never_makes_a_route_the_default(ha, entry, say, server):
    server.models.remove("gemma-4-E2B-it")
    await entry.runtime_data.coordinator.async_refresh()
    server.will("うむ。")
    await say("退屈だなあ")
    assert models(server) == ["default"]


class Agent(conversation.ConversationEntity):
    supported_languages = "*"

    def __init__(self, *replies):
        self.replies, self.asked = list(replies), []

    async def _async_handle_message(self, user_input, chat_log):
        self.asked.append(user_input)
        if not self.replies:
            raise HomeAssistantError("Quota exceeded")
        response = intent.IntentResponse(user_input.language)
        response.async_set_speech(self.replies.pop(0))
        return conversation.ConversationResult(response)


@pytest.mark.parametrize("options", [{"deep_agent": "conversation.sage"}])
async def test_another_agent_can_be_the_deep_brain_under_the_same_guards(ha, say, server, changes):
    call = '{"name": "control_device", "arguments": {"name": "寝室の照明", "action": "on"}}'
    agent = await install(ha, "conversation.sage", Agent("**照明をつけたぞ**🐈", call))
    server.will(DOWN, DOWN)
    assert (await say("寝室が暗くて本が読めない")).startswith("寝室の照明をつけた")
    assert changes() == {"light.bedroom": {"state": "on"}}
    assert len(agent.asked) == 2
    assert "金庫" not in agent.asked[0].extra_system_prompt
    assert await say("退屈だなあ") == phrase("server.no_model")


@pytest.mark.parametrize("options", [{"deep_agent": "conversation.sage"}])
async def test_another_agent_can_use_an_extra_tool(ha, say, server, configure):
    assert await async_setup_component(ha, "script", {"script": SCRIPTS})
    await configure(extra_scripts=["script.trains"])
    call = '```json\n{"name": "script__trains", "arguments": {"station": "上野"}}\n```'
    agent = await install(ha, "conversation.sage", Agent(call, "8時12分である。"))
    server.will(DOWN)
    assert (await say("上野の次の電車を調べて")).endswith("8時12分である。")
    assert "上野発8時12分" in agent.asked[1].text


@pytest.mark.parametrize("options", [{"deep_agent": "conversation.sage"}])
async def test_an_agent_that_hangs_leaves_it_to_the_local_model(ha, act, server, monkeypatch):
    monkeypatch.setattr(fallback, "DEEP_FIRST_TOKEN_S", 0.05)
    agent = await install(ha, "conversation.sage", Agent())
    agent._async_handle_message = lambda *_: asyncio.Event().wait()
    server.will("うむ。")
    response = await act("ask", prompt="宇宙の果ては？", backend="deep")
    assert (response["speech"], response["backend"]) == ("うむ。", "local")


@pytest.mark.parametrize("options", [{"deep_agent": "conversation.sage"}])
async def test_so_does_one_that_is_missing_or_crashes_and_its_words_are_not_logged(
    ha, act, server, caplog
):
    async def crash(*_):
        raise RuntimeError("sk-private was refused")

    caplog.set_level(logging.INFO)  # core's own debug log has the error's text
    server.will("うむ。", "さよう。")
    missing = await act("ask", prompt="宇宙の果ては？", backend="deep")
    agent = await install(ha, "conversation.sage", Agent())
    agent._async_handle_message = crash
    crashed = await act("ask", prompt="時間の始まりは？", backend="deep")
    assert (missing["speech"], crashed["speech"]) == ("うむ。", "さよう。")
    assert "conversation.sage failed: RuntimeError" in caplog.text
    assert "sk-private" not in caplog.text


@pytest.mark.parametrize(
    ("thinking", "error"),
    [
        ({"deep_agent": "conversation.neko"}, "agent_controls_home"),
        ({"deep_agent": "conversation.home_assistant"}, "agent_controls_home"),
        ({"deep_agent": "conversation.sage", "deep_route": "sage"}, "two_deep_brains"),
    ],
)
async def test_the_form_refuses_an_unfit_deep_brain(ha, entry, thinking, error):
    flow = await ha.config_entries.options.async_init(entry.entry_id)
    flow = await ha.config_entries.options.async_configure(flow["flow_id"], {"thinking": thinking})
    assert flow["errors"] == {"base": error}
