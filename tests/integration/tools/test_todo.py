"""Lists by voice, on Home Assistant's own shopping list."""

from dataclasses import replace
from datetime import date

import pytest
from homeassistant.components import todo
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import MockConfigEntry

from measure.scripted import Reply
from tests.integration.things import install

LIST = "todo.shopping_list"
EVERYTHING = {"name": "買い物リスト", "action": "remove", "item": "all"}


@pytest.fixture
async def left(ha, say):
    """Returns the items to buy, or those ticked off. The home's other list is hidden."""
    entry = MockConfigEntry(domain="shopping_list")
    entry.add_to_hass(ha)
    assert await ha.config_entries.async_setup(entry.entry_id)
    async_expose_entity(ha, "conversation", "todo.shopping", False)
    async_expose_entity(ha, "conversation", LIST, True)
    await ha.async_block_till_done()

    async def left(status="needs_action"):
        data = {"entity_id": LIST, "status": status}
        got = await ha.services.async_call("todo", "get_items", data, True, return_response=True)
        return [each["summary"] for each in got[LIST]["items"]]

    return left


async def test_a_shopping_trip(say, server, left):
    await say("買い物リストに卵と食パンとしょうゆ")
    await say("あとバターも")
    assert "もう載っておる" in await say("たまご買っといて")
    await say("卵2パック買っといて")
    assert await left() == ["卵2パック", "食パン", "しょうゆ", "バター"]
    await say("やっぱりバターはいい")
    await say("醤油買った")
    assert "卵2パックは" in await say("買い物リストに玉子入ってる？")
    assert "載っておらぬ" in await say("買い物リストに納豆入ってる？")
    assert "2件" in await say("買い物リストに何個ある？")
    assert "済んだ2件" in await say("買い物リストから買ったものを消して")
    assert (await left(), await left("completed")) == (["卵2パック", "食パン"], [])
    assert server.requests == []


async def test_clearing_is_undone_whole(say, left):
    await say("買い物リストに卵と食パン")
    assert "2件を、すべて外した" in await say("買い物リスト全部消して")
    assert await left() == []
    assert "戻した" in await say("元に戻して")
    assert (await left(), await left("completed")) == (["卵", "食パン"], [])


async def test_an_amount_that_is_ticked_off_is_told_as_the_list_had_it(say, left):
    await say("買い物リストに卵2パック")
    assert "卵2パックを" in await say("卵1パック買った")


async def test_what_a_list_drops_comes_back_with_its_details(ha, say):
    class Forgetful(todo.TodoListEntity):
        _attr_supported_features = todo.TodoListEntityFeature(127)

        async def async_create_todo_item(self, item):
            self._attr_todo_items = [*self.todo_items, item]

        async def async_update_todo_item(self, item):
            self._attr_todo_items = [each for each in self.todo_items if each.uid != item.uid]

    status, dues = todo.TodoItemStatus.NEEDS_ACTION, (date(2027, 3, 15), dt_util.now(), None)
    items = [todo.TodoItem(f"用事{n}", str(n), status, due, "控え") for n, due in enumerate(dues)]
    chores = Forgetful()
    chores._attr_todo_items = items
    await install(ha, "todo.chores", chores, "やることリスト")
    async_expose_entity(ha, "conversation", "todo.chores", True)
    await say("やることリスト全部消して")
    assert chores.todo_items == []
    await say("元に戻して")
    assert chores.todo_items == [replace(each, uid=None) for each in items]


async def test_what_has_run_out_is_offered(say, left):
    assert "加えておくか？" in await say("醤油切れた")
    await say("ううん")
    assert await left() == []
    await say("醤油切れた")
    await say("うん、入れといて")
    assert await left() == ["醤油"]
    assert "もう載っておる" in await say("しょうゆがない")


async def test_buying_what_is_on_no_exposed_list_is_chat(say, server, left, changes):
    server.will("よかったな。")
    assert await say("牛乳買った") == "よかったな。"
    assert changes() == {}


async def test_a_model_clears_a_list_after_a_yes(say, server, changes, act):
    server.will(Reply(calls=[("control_device", EVERYTHING)]))
    assert "全部外してよいのだな？" in await say("さっぱりさせてほしいものがあるので、やって")
    assert changes() == {}
    await say("はい")
    assert changes() == {"todo.shopping": {"items": []}}
    await say("元に戻して")
    await act("control_device", **EVERYTHING)
    assert changes() == {"todo.shopping": {"items": []}}


async def test_a_list_goes_only_to_the_chosen_phone(ha, say, configure):
    sent = []

    def send(request):
        if sent:
            raise HomeAssistantError
        sent.append(dict(request.data))

    assert "通知先" in await say("買い物リストをスマホに送って")
    ha.states.async_set("notify.phone", "unknown", {"friendly_name": "花子の電話"})
    ha.services.async_register("notify", "send_message", send)
    await configure(notify_targets=["notify.phone"])
    assert "花子の電話に送った" in await say("買い物リストをスマホに送って")
    assert sent == [{"entity_id": "notify.phone", "message": "買い物リスト\n- 牛乳"}]
    assert "送れなかった" in await say("買い物リストをスマホに送って")
