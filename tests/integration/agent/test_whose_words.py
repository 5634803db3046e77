"""Talk, late answers and cancelling belong to a person or a room, and never cross."""

import asyncio

import pytest
from homeassistant.components import conversation
from homeassistant.core import Context
from homeassistant.helpers import entity_registry as er

from measure.scripted import Reply
from tests.integration.conftest import Talker
from tests.integration.pipeline import debug_view, pipelines
from tests.integration.waiting import until


@pytest.fixture
def guest(ha, home, entry, hass_read_only_user):
    return Talker(ha, home, entry, user_id=hass_read_only_user.id)


@pytest.fixture
def options(server):
    server.models.append("sage")
    return {"deep_route": "sage"}


async def test_a_user_who_names_a_satellite_gets_none_of_its_talk(living, ha, engine, guest):
    engine.will("ほう。", "知らぬ。", "知らぬ。", "うむ。")
    await living("ねこ、へそくりは本棚の裏だよ")
    [satellite] = ha.states.async_entity_ids("assist_satellite")
    device = er.async_get(ha).async_get(satellite).device_id
    for place in ({"device_id": device}, {"satellite_id": satellite}):
        user = Context(user_id=guest.user_id)
        await conversation.async_converse(
            ha, "合言葉は山だけど、何の話？", None, user, "ja", "conversation.neko", **place
        )
        assert "本棚" not in str(engine.requests[-1]["messages"])
    await living("ねこ、それでね")
    assert "本棚" in str(engine.requests[-1]["messages"])
    assert "合言葉" not in str(engine.requests[-1]["messages"])


async def test_a_late_answer_is_for_the_asker_alone(voice, typed, guest, server, notices):
    server.will("転職は勧めぬ。")
    await typed("よく考えて、転職すべきかな", room="リビング")
    await until(notices)
    assert "転職" not in f"{notices()}{voice.said}{await guest('今何時？')}"
    assert "転職は勧めぬ。" in await typed("今何時？")
    assert "転職" not in await typed("今何時？")


async def test_only_the_asker_calls_a_question_off(typed, guest, say, server):
    server.will(Reply(hold=asyncio.Event()), "うむ。", "うむ。")
    await typed("よく考えて、転職すべきかな")
    await until(lambda: server.requests)
    assert await guest("調べなくていい") == await say("調べなくていい", room="寝室") == "うむ。"
    assert server.hang_ups == 0
    typed.conversation_id = None
    assert "やめて" in await typed("調べなくていい")
    await until(lambda: server.hang_ups)


async def test_what_is_forgotten_leaves_assists_debug_view(living, ha, engine, hass_ws_client):
    client = await hass_ws_client(ha)
    engine.will("ほう。")
    await living("ねこ、へそくりは本棚の裏だよ")
    assert "本棚" in await debug_view(ha, client)
    assert "忘れた" in await living("ねこ、今のは忘れて")
    assert "本棚" not in await debug_view(ha, client)


async def test_a_satellite_never_falls_back_on_the_preferred_pipeline(
    living, ha, hass_ws_client, engine
):
    client, [own] = await hass_ws_client(ha), pipelines(ha)
    [select] = [each for each in ha.states.async_entity_ids("select") if "assistant" in each]
    settings = {key: value for key, value in own.to_json().items() if key != "id"}

    async def send(command, **data):
        await client.send_json_auto_id({"type": f"assist_pipeline/pipeline/{command}", **data})
        return (await client.receive_json())["result"]

    other = await send("create", **settings | {"name": "Elsewhere"})
    await send("set_preferred", pipeline_id=other["id"])
    await send("update", pipeline_id=own.id, **settings | {"name": "猫"})
    assert ha.states.get(select).state == "猫"
    await send("delete", pipeline_id=own.id)
    assert await living("今何時？", "button") == ""
    assert ("no longer exists" in living.shown.error, engine.recordings) == (True, [])
    choice = {"entity_id": select, "option": "preferred"}
    await ha.services.async_call("select", "select_option", choice, blocking=True)
    assert await living("今何時？")
