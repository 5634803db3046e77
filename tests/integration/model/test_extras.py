"""Tools that the owner adds, and the calendars and lists that need no adding."""

import pytest
from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util

from custom_components.neko.devices.entrances.scripts import only_looks_up
from measure.scripted import Reply
from tests.integration.model import deep_brain
from tests.integration.things import install

options = deep_brain.options
server = deep_brain.server

DOWN = Reply(error=(503, {"code": "missing"}))
UNLOCK = {"action": "lock.unlock", "target": {"entity_id": "lock.front"}}
SCRIPTS = {
    "trains": {
        "alias": "電車",
        "description": "次の電車を調べる",
        "fields": {"station": {"required": True, "selector": {"text": {}}}},
        "sequence": [
            {"variables": {"found": {"next": "{{ station }}発8時12分"}}},
            {"stop": "", "response_variable": "found"},
        ],
    },
    "welcome": {"alias": "お迎え", "sequence": [{"if": "{{ true }}", "then": [UNLOCK]}]},
    "party": {"alias": "宴会", "sequence": [{"action": "script.welcome"}]},
    "night": {"alias": "戸締まり", "sequence": [UNLOCK | {"action": "lock.lock"}]},
}


def names(request):
    return [tool["function"]["name"] for tool in request["tools"]]


@pytest.fixture
async def scripts(ha, home):
    assert await async_setup_component(ha, "script", {"script": SCRIPTS})


async def test_a_script_is_the_deep_brains_alone_by_default(scripts, say, server, configure):
    await configure(extra_scripts=["script.trains"])
    server.will(DOWN, Reply(calls=[("script__trains", {"station": "上野"})]), "8時12分である。")
    assert await say("上野の次の電車を調べて") == "8時12分である。"
    assert len(names(server.requests[0])) == 6
    assert names(server.requests[1])[6:] == ["script__trains"]
    assert '{"next":"上野発8時12分"}' in server.requests[2]["messages"][-1]["content"]
    await configure(extras_local=True)
    server.will("うむ。")
    await say("退屈だなあ")
    assert "script__trains" in names(server.requests[3])


@pytest.mark.parametrize(
    ("action", "harmless"),
    [("todo.get_items", True), ("light.turn_on", False), ("gone.look_up", False)],
)
async def test_a_script_only_looks_up_if_each_action_does(ha, home, action, harmless):
    steps = [{"action": action, "response_variable": "x"}, {"stop": "", "response_variable": "x"}]
    assert await async_setup_component(ha, "todo", {})
    assert await async_setup_component(ha, "script", {"script": {"ask": {"sequence": steps}}})
    assert only_looks_up(ha, "script.ask") == harmless


async def test_the_form_shows_seconds_and_no_way_round_the_guards(scripts, ha, entry):
    flow = await ha.config_entries.options.async_init(entry.entry_id)
    fields = flow["data_schema"].schema["extras"].schema.schema
    assert fields["extra_apis"].config["options"] == []
    assert {"value": "script.trains", "label": "電車 (≈ 2 s)"} in (
        fields["extra_scripts"].config["options"]
    )


async def test_a_script_that_unlocks_asks_first(scripts, ha, typed, server, configure, changes):
    await configure(extra_scripts=["script.welcome"], extras_local=True)
    for name in ("party", "night"):
        async_expose_entity(ha, "conversation", f"script.{name}", True)
    assert "実行した" in await typed("戸締まりを実行して")
    assert (await typed("宴会を実行して")).endswith("宴会は戸を開けるが、実行してよいのだな？")
    server.will(Reply(calls=[("script__welcome", {})]))
    assert (await typed("友だちが来たみたいだな")).endswith("実行してよいのだな？")
    assert changes() == {}
    await typed("はい")
    assert changes() == {"lock.front": {"state": "unlocked"}}


async def test_chat_cannot_run_a_script_that_unlocks(scripts, act, server, configure, changes):
    await configure(extra_scripts=["script.welcome"], extras_local=True)
    server.will(Reply(calls=[("script__welcome", {})]))
    assert "実行できぬ" in (await act("ask", prompt="友だちを入れてあげて"))["speech"]
    assert changes() == {}


class Shop(llm.API):
    """An API whose one tool fails, and has a name that is taken."""

    away = False

    class Broken(llm.Tool):
        name = "remember"
        integration = "test"

        async def async_call(self, hass, tool_input, llm_context):
            raise OSError

    async def async_get_api_instance(self, llm_context):
        if self.away:
            raise HomeAssistantError("Cannot connect")
        return llm.APIInstance(self, "", llm_context, [self.Broken()])


async def test_an_api_that_fails_or_is_away_costs_only_its_tools(ha, say, server, configure):
    llm.async_register_api(ha, shop := Shop(hass=ha, id="shop", name="Shop"))
    await configure(extra_apis=["shop"])
    server.will(DOWN, Reply(calls=[("remember_6", {})]), DOWN, "うむ。")
    assert (await say("在庫を調べて")).endswith("うまく動かなかった。")
    shop.away = True
    assert await say("退屈だなあ") == "うむ。"
    assert [len(names(each)) for each in server.requests[1::2]] == [7, 6]


async def test_a_scene_that_unlocks_asks_first(ha, typed, changes):
    data = {"scene_id": "welcome", "entities": {"lock.front": "unlocked"}}
    await ha.services.async_call("scene", "create", data, blocking=True)
    assert (await typed(f"{data['scene_id']}を実行して")).endswith("実行してよいのだな？")
    assert changes() == {}


class Calendar(CalendarEntity):
    event = None

    async def async_get_events(self, hass, start_date, end_date):
        def at(text):
            return dt_util.as_local(dt_util.parse_datetime(text))

        events = [
            CalendarEvent(at("2030-04-03 14:30"), at("2030-04-03 15:00"), "歯医者"),
            CalendarEvent(at("2030-04-03 00:00").date(), at("2030-04-04 00:00").date(), "ごみの日"),
        ]
        return [
            each
            for each in events
            if each.start_datetime_local < end_date and each.end_datetime_local > start_date
        ]


async def test_calendars_and_lists_need_no_model(ha, say, server, freezer):
    freezer.move_to("2030-04-02 12:00+09:00")
    await install(ha, "calendar.family", Calendar())
    assert "公開してくれ" in await say("明日の予定は？")
    async_expose_entity(ha, "conversation", "calendar.family", True)
    assert (await say("明日の予定は？")).endswith(
        "明日の予定は、ごみの日と14時30分から歯医者である。"
    )
    assert (await say("今日の予定は？")).endswith("今日のこれからの予定はない。")
    assert "明日14時30分から歯医者" in await say("今週の予定教えて")
    assert "牛乳" in await say("やることは？")
    assert server.requests == []
