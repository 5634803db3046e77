"""Undoing takes back the last deed, whatever its tool, and nothing before it."""

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.intent import async_register_timer_handler

from measure.scripted import Reply


def undo(**name):
    return Reply(calls=[("control_device", {"action": "undo", **name})])


async def test_a_list_edit_is_undone_and_the_device_before_it_is_not(say, changes):
    await say("こたつ消して")
    await say("卵を買い物リストに入れて")
    assert "卵を買い物リストから外した" in await say("元に戻して")
    assert changes()["switch.kotatsu"] == {"state": "off"}


async def test_a_timer_is_undone_and_what_cannot_be_is_said(ha, say, changes):
    await say("こたつ消して", "リビング")
    async_register_timer_handler(ha, say.speakers["リビング"], lambda kind, timer: None)
    await say("3分タイマー", "リビング")
    assert "タイマーを止めた" in await say("元に戻して", "リビング")
    assert "元に戻せぬ" in await say("元に戻して", "リビング")
    assert changes() == {"switch.kotatsu": {"state": "off"}}


@pytest.mark.parametrize("name", ["寝室の照明", "timer", "買い物リスト"])
async def test_a_model_undoes_only_what_it_names(say, server, changes, name):
    await say("こたつ消して")
    server.will(undo(name=name), undo())
    assert "しておらぬ" in await say("あれ、なんとかして")
    assert changes() == {"switch.kotatsu": {"state": "off"}}
    assert "こたつ" in await say("違う、なんとかして")  # a heater that was not named
    await say("うん")
    assert changes() == {}


async def test_a_question_is_not_hidden_behind_a_device_that_has_gone(ha, typed, server):
    await typed("玄関の鍵を開けて")
    await typed("はい")
    await typed("玄関の鍵を閉めてこたつを消して")
    async_expose_entity(ha, "conversation", "switch.kotatsu", False)
    server.will(undo())
    assert "解錠してよいのだな？" in await typed("あれ、なんとかして")
