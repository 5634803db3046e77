"""The profile in a turn: who writes it, who is shown it, and when no model is needed."""

import json
from datetime import timedelta

import pytest
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.neko.assembly import RETENTION_INTERVAL
from custom_components.neko.memory import facts
from custom_components.neko.memory.ledger import SIGNAL_FORGOTTEN
from tests.integration.phrases import phrase
from tests.integration.waiting import until

PASSPORT = "パスポートは寝室の引き出し"
CHAT = "猫はなぜ箱が好きなのだろう"


def sent(request):
    return json.dumps(request["messages"], ensure_ascii=False)


async def warmed(ha, server):
    server.warm_ups.clear()

    def after_a_pause():
        async_fire_time_changed(ha, dt_util.utcnow() + timedelta(seconds=2))
        return server.warm_ups

    return sent((await until(after_a_pause))[-1])


async def test_code_reads_back_and_answers_only_what_is_plain(say, server):
    assert await say("覚えといて") == phrase("store.say_again")
    assert await say(f"{PASSPORT}って覚えといて") == f"「{PASSPORT}」と覚えたぞ。"
    assert await say("パスポートどこだっけ？") == f"「{PASSPORT}」と聞いておるぞ。"
    assert (
        await say("Remember my name is Ann", language="en") == 'I will remember "my name is Ann".'
    )
    assert await say("What's my name?", language="en") == 'I was told "my name is Ann".'
    assert server.requests == []

    server.will(*["うむ。"] * 9)
    await say("私の名前はゆうこ")
    assert await say("覚えといて") == "「私の名前はゆうこ」と覚えたぞ。"
    assert await say("私の名前は？") == "「私の名前はゆうこ」と聞いておるぞ。"
    await say("パスポートを母に預けてきた")
    for question in ("妻のパスポートはどこ？", "パスポートはいつ？", "パスポートどこだっけ？"):
        server.requests.clear()
        await say(question)
        assert server.requests, question


async def test_it_follows_the_tools_until_it_is_forgotten(ha, say, server, hass_read_only_user):
    await say(f"{PASSPORT}、覚えといて", "寝室")
    server.will(*["うむ。"] * 9)
    await say("パスポートは寝室にあったっけ？", "リビング")
    _, profile, _, newest = server.requests[0]["messages"]
    assert profile["content"].endswith(f"\n{PASSPORT}")
    assert "引き出し" not in newest["content"]

    say.user_id, say.conversation_id, server.requests = hass_read_only_user.id, None, []
    assert "引き出し" not in await say("パスポートどこだっけ？")
    assert "引き出し" not in sent(server.requests[0])
    assert "机の上" in await say("パスポートは机の上、覚えといて")
    warm = await warmed(ha, server)
    assert PASSPORT in warm
    assert "机の上" not in warm

    say.user_id = say.conversation_id = None
    await say("今のは忘れて", "寝室")
    assert "引き出し" not in await warmed(ha, server)


@pytest.mark.parametrize("options", [{"retention_days": 1}])
async def test_retention_reaches_the_warmed_prompt(ha, entry, say, server):
    memory = entry.runtime_data.tools.memory
    yesterday = dt_util.utcnow().timestamp() - 86401
    await memory.profile.async_write(lambda db: facts.put(db, yesterday, None, PASSPORT))
    assert PASSPORT in await say("パスポートどこだっけ？", "寝室")
    assert (await warmed(ha, server)).count(PASSPORT) == 2
    dropped = []
    async_dispatcher_connect(ha, SIGNAL_FORGOTTEN, dropped.append)
    async_fire_time_changed(ha, dt_util.utcnow() + RETENTION_INTERVAL)
    await until(lambda: dropped)
    assert "引き出し" not in await warmed(ha, server)


async def test_secrets_stay_out(say, server, entry):
    server.will(*["うむ。"] * 3)
    assert "4827" in await say("金庫の番号は4827、覚えといて", "寝室")
    await say("娘は納豆が嫌い、これは内緒ね", "寝室")
    await say("これから話すことは記録しないで", "寝室")
    await say("息子は卵アレルギー", "寝室")
    assert entry.runtime_data.tools.memory.profile.facts == []
    server.script.clear()
    server.will("さて。")
    assert "4827" in await say("金庫の番号なんだっけ？", "リビング")


async def test_a_stale_or_stray_statement_is_not_read_out_as_the_answer(say, server):
    async def answer(question, hint, room="寝室"):
        server.script.clear()
        server.will(*[hint] * 3)
        return await say(question, room)

    for each in ("息子は大学の寮に住んでる", "息子は寮を出てアパート借りた", "娘の誕生日は5月3日"):
        await answer(each, "うむ。", "リビング")
    both = (
        "「息子は大学の寮に住んでる」と聞いたが、「息子は寮を出てアパート借りた」とも聞いておる。"
    )
    for hint in ("大学の寮である。", "さて。"):
        assert await answer("息子はどこに住んでるんだっけ", hint) == both
    for hint in ("5月3日である。", "さて。"):
        assert (await answer("私の誕生日覚えてる？", hint)).startswith("はっきりとは分からぬ。")
    sure = await answer("娘の誕生日って5月だっけ？", "5月3日である。")
    assert sure == "「娘の誕生日は5月3日」と聞いておるぞ。"
    await say("自転車の鍵は下駄箱の上、覚えといて")
    assert (await answer("車の鍵どこだっけ", "さて。")).startswith("はっきりとは分からぬ。")


async def test_a_model_outside_the_house_gets_only_reminders(ha, say, server, entry):
    server.models[:] = ["gpt-oss:120b-cloud"]
    await ha.config_entries.async_reload(entry.entry_id)
    await say(f"{PASSPORT}、覚えといて", "寝室")
    server.will(*["うむ。"] * 3)
    await say(CHAT, "リビング")
    assert PASSPORT not in sent(server.requests[0])
    await say("パスポートは寝室にあったっけ？", "リビング")
    assert PASSPORT in server.requests[1]["messages"][-1]["content"]
