"""A cry for help: whom to call is said first, and then only what became of the alert."""

import asyncio

import pytest
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events

from tests.integration.things import Notifier, install
from tests.integration.tools.test_messages import app_phone

ALERTS = "custom_components.neko.agent.alerts"
ADVICE = "すぐ119番に電話するのだ。吾輩は電話をかけられぬ。"


@pytest.fixture
async def phone(ha, configure):
    assert await async_setup_component(ha, "notify", {})
    found = await install(ha, "notify.sakura", Notifier(), "さくらのスマホ")
    await configure(notify_targets=["notify.sakura"])
    return found


@pytest.mark.parametrize("options", [{"unlock_pin": "4821"}])
async def test_a_cry_comes_before_a_question_and_alerts_at_once(phone, ha, say, configure, server):
    pixel = await app_phone(ha, "pixel", "Pixel", "Android")
    await configure(notify_targets=["notify.pixel", "notify.sakura"])
    events, phone.broken = async_capture_events(ha, "neko_cry"), True
    assert "暗証番号" in await say("玄関の鍵開けて", "寝室")
    told = f"{ADVICE}Pixelに通知を送ったぞ。さくらのスマホには、届かなかった。"
    for _ in range(2):
        assert await say("転んで動けない", "寝室") == told
    [alert] = pixel.alerts
    assert alert.data["message"] == "【緊急】助けを求める声（寝室）：「転んで動けない」"
    assert alert.data["data"]["priority"] == "high"
    assert (await say("大丈夫", "寝室")).startswith("無事ならよかった。Pixelに通知を送ったぞ。")
    assert pixel.messages == ["【続報】助けを求める声のあと（寝室）：「大丈夫」"]
    assert [each.data["kind"] for each in events] == ["medical", "all_clear"]
    await configure(notify_targets=[])
    assert await say("Someone is breaking in!", language="en") == (
        "Get somewhere safe, and call 110. I can't make phone calls. "
        "No phone is chosen, so I have told nobody."
    )
    await configure(notify_targets=["notify.pixel"])
    assert (await say("マスクサイ。", "書斎")).startswith("ガス漏れなら、")
    assert (await say("おじいちゃんの唇が青い", "玄関")).endswith("家族に通知を送るぞ。")
    assert len(pixel.alerts) == 1
    assert "送ったぞ" in await say("はい、お願い", "玄関")
    assert "唇が青い" in pixel.alerts[1].data["message"]
    assert "覚えたぞ" in await say("娘は卵で顔が腫れるって覚えておいて")
    assert server.requests == []


async def test_a_slow_phone_is_told_of_later_and_alerts_are_limited(
    phone, say, notices, monkeypatch
):
    answers, send = asyncio.Event(), phone.async_send_message

    async def slowly(message, title=None):
        await answers.wait()
        await send(message)

    with monkeypatch.context() as patch:
        patch.setattr(phone, "async_send_message", slowly)
        patch.setattr(f"{ALERTS}.PATIENCE_S", 0)
        assert await say("息ができない") == f"{ADVICE}家族に通知を送っておるところだ。"
        answers.set()
        await say.hass.async_block_till_done(wait_background_tasks=True)
    assert notices() == ["さくらのスマホに通知を送ったぞ。"]
    monkeypatch.setattr(f"{ALERTS}.AGAIN_AFTER_S", 0)
    replies = [await say("息ができない") for _ in range(12)]
    assert replies[-1] == f"{ADVICE}通知が続いたゆえ、今回は送っておらぬ。"
    assert len(phone.messages) == 12


async def test_with_the_television_on_an_overheard_cry_alerts_when_repeated(engine, phone, living):
    assert (await living("助けて")).endswith("もう一度言えば、家族に通知を送るぞ。")
    assert phone.messages == []
    assert (await living("助けて")).endswith("さくらのスマホに通知を送ったぞ。")
    assert await living("大丈夫") == ""
    assert (await living("ねこ、間違い")).startswith("無事ならよかった。")
    assert (len(phone.messages), engine.requests) == (2, [])
