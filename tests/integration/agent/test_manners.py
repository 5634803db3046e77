"""Whole turns of thanks, games and questions about the cat, with no model."""

import re

from homeassistant.core import Context
from homeassistant.setup import async_setup_component

from measure.soak_rig import until
from tests.integration.things import Notifier, install


async def test_it_thanks_plays_and_offers_a_message_for_a_call(ha, say, configure, server):
    assert await async_setup_component(ha, "notify", {})
    phone = await install(ha, "notify.daughter", Notifier(), "娘のスマホ")
    await configure(notify_targets=["notify.daughter"])
    assert await say("ありがとう") == "礼には及ばぬ。"
    assert await say("Thank you!", language="en") == "You're welcome."
    assert "「エアコンをつけて」" in await say("何ができるの？", "リビング")
    assert re.fullmatch("ふむ。[1-6]が出たぞ。", await say("サイコロ振って"))
    assert (await say("3からカウントダウンして")).endswith("3、2、1！")
    assert (await say("1000まで数えて")).endswith("100までである。")
    assert (await say("なぞなぞ出して")).endswith("なんだ？")
    assert "最初の文字は" in await say("ヒントちょうだい")
    assert "残念、答えは" in await say("机")
    assert await say("田中さんに電話して") == "むう。吾輩は電話をかけられぬ。"
    assert (await say("娘に電話して")).endswith("娘のスマホに通知なら送れる。何と伝えるのだ？")
    assert (await say("うん")).endswith("何と伝えるのだ？")
    await say("電話ちょうだい")
    await say("はい")
    assert (phone.messages, server.requests) == (["電話ちょうだい"], [])


async def test_it_tells_why_and_quotes_only_the_askers_own_words(ha, say, typed, act, server):
    assert "心当たりがない" in await say("なんで今つけたの？", "寝室")
    await say("電気つけて", "寝室")
    told = await say("なんで今つけたの？", "寝室")
    assert told.endswith("に寝室で「電気つけて」と言われて、吾輩が寝室の照明をつけたのだ。")
    assert "寝室で頼まれて" in await typed("なんで寝室の電気ついてるの")
    await say("今の話は忘れて", "寝室")
    assert "寝室で頼まれて" in await say("なんで電気つけたの", "寝室")

    light = {"entity_id": "light.bedroom"}
    for service, context, why in (
        ("turn_off", Context(typed.user_id), "誰かがHome Assistantから"),
        ("turn_on", Context(parent_id="trigger"), "オートメーションかスクリプト"),
        ("turn_off", Context(), "記録はない"),
    ):
        await ha.services.async_call("light", service, light, blocking=True, context=context)
        told = await say("電気変えたの誰？", "寝室")
        assert "吾輩のしわざではない" in told
        assert why in told
    await act("control_device", name="扇風機", action="on")
    assert "アプリに頼まれて" in await say("なんで扇風機ついたの", "寝室")
    assert server.requests == []


async def test_it_tells_a_scheduled_deed_from_an_automations(ha, say, changes):
    action = {"action": "humidifier.turn_on", "entity_id": "humidifier.bedroom"}
    rule = {
        "alias": "秘密",
        "triggers": {"trigger": "event", "event_type": "dry"},
        "actions": action,
    }
    assert await async_setup_component(ha, "automation", {"automation": rule})
    await say("1秒後に扇風機つけて", "寝室")
    await until(changes)
    await until(lambda: say.entry.runtime_data.tools.causes.last)
    assert "予約されておったゆえ" in await say("なんで今つけたの？", "寝室")
    ha.bus.async_fire("dry")
    await ha.async_block_till_done()
    told = await say("なんで今つけたの？", "寝室")
    assert "加湿器" in told
    assert told.endswith("しわざではない。オートメーションかスクリプトが動いたのだ。")
