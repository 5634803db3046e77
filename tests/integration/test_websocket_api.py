"""What the card is sent, and who may see it."""

import asyncio

import pytest
from homeassistant.auth.const import GROUP_ID_USER
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from demo.devices import Switch
from measure.scripted import Reply
from tests.integration import watching
from tests.integration.waiting import next_poll, until

muse = watching.muse
remove = watching.remove
server = watching.server

SECRET = "娘の名前はひなた"


class Card:
    """A subscribed socket."""

    def __init__(self, client):
        self.client, self.view = client, {}

    async def call(self, kind, **data):
        await self.client.send_json_auto_id({"type": kind, **data})
        while (message := await self.client.receive_json())["type"] == "event":
            self.view |= message["event"]
        return message

    async def sees(self, key):
        await self.call("ping")  # what was sent before it has then arrived
        return self.view[key]

    async def type(self, text):
        agent = await self.sees("agent_id")
        return await self.call("conversation/process", text=text, agent_id=agent, language="ja")


@pytest.fixture
def connect(ha, entry, hass_ws_client):
    async def subscribe(*token):
        card = Card(await hass_ws_client(ha, *token))
        assert (await card.call("neko/subscribe"))["success"]
        return card

    return subscribe


async def test_only_an_admin_sees_and_edits_the_profile(
    connect, say, server, hass_read_only_access_token
):
    card, guest = await connect(), await connect(hass_read_only_access_token)

    async def facts():
        return {e["text"]: e["id"] for e in (await card.call("neko/profile"))["result"]["facts"]}

    async def edit(by=card, **fields):
        return (await by.call("neko/profile/edit", **fields)).get("error", {}).get("code")

    server.will("うむ。", "うむ。")
    await say("娘は7歳、息子は5歳")
    await say("息子は6歳になった")
    assert not await edit(fact_id=(await facts())["息子は6歳になった"])
    assert not await edit(text=SECRET)
    assert not await edit(fact_id=(await facts())[SECRET], text=" 娘の名前はひかり\n")
    assert list(await facts()) == ["娘の名前はひかり", "娘は7歳"]
    assert await say("娘の名前は？") == "「娘の名前はひかり」と聞いておるぞ。"
    assert (await card.call("neko/memories", query="ひなた"))["result"]["memories"] == []
    assert [await edit(text=each) for each in (" ", "あ" * 121)] == ["invalid_format"] * 2
    assert await edit(text="カードの暗証番号は1234") == "secret"
    assert await edit(fact_id=999, text=SECRET) == "not_found"
    assert await edit(guest, text=SECRET) == "unauthorized"
    assert (await guest.call("neko/profile"))["error"]["code"] == "unauthorized"


async def test_an_admin_sees_the_rooms_and_their_own_talk_live(
    voice, ha, server, say, muse, act, connect
):
    card = await connect()
    assert (await card.sees("status"), await card.sees("name")) == ("loaded", "ねこ")
    server.will("うむ。")
    await say("寝室の照明をつけて", room="寝室")
    await card.type(SECRET)
    await muse("こたつは偉大である。")
    voice.become("listening")
    server.parts["tts"]["state"] = "failed"
    await next_poll(ha)
    exchanges = [(each["said"], each["path"]) for each in await card.sees("exchanges")]
    assert exchanges == [("寝室の照明をつけて", "reflex"), (SECRET, "local")]
    assert [each["text"] for each in await card.sees("monologues")] == ["こたつは偉大である。"]
    assert (await card.sees("expression"), await card.sees("down")) == ("listening", ["speech_out"])

    [found] = (await card.call("neko/memories", query="　娘の名前 "))["result"]["memories"]
    assert found["user"] == SECRET
    await act("forget", everything=True)
    assert await card.sees("exchanges") == await card.sees("monologues") == []
    assert (await card.call("neko/memories"))["result"]["memories"] == []


async def test_a_command_passes_a_model_that_hangs_and_a_failure_is_marked(server, connect):
    card, hold = await connect(), asyncio.Event()
    changes = await card.sees("memory_changes")
    server.will(Reply(hold=hold, break_off=True))
    line = {"agent_id": card.view["agent_id"], "language": "ja", "text": "昔話をして"}
    await card.client.send_json_auto_id({"type": "conversation/process", **line})
    await until(lambda: server.requests)
    await card.type("寝室の照明を消して")
    hold.set()
    async with asyncio.timeout(30):
        while len(card.view["exchanges"]) < 2:
            card.view |= (await card.client.receive_json()).get("event", {})
    assert [(each["path"], each["failed"]) for each in card.view["exchanges"]] == [
        ("reflex", False),
        ("local", True),
    ]
    assert card.view["memory_changes"] > changes
    assert card.view["monologue_button"] == "button.neko_monologue_now"


async def test_others_see_only_what_they_typed(
    voice, ha, server, say, muse, connect, hass_read_only_user, hass_read_only_access_token
):
    await ha.auth.async_update_user(hass_read_only_user, group_ids=[GROUP_ID_USER])
    card = await connect(hass_read_only_access_token)
    server.will("うむ。")
    await say(SECRET)
    await muse("こたつは偉大である。")
    server.will("知らぬ。")
    await card.type("娘の名前は？")
    assert "ひなた" not in str(server.requests[-1])
    assert [each["said"] for each in await card.sees("exchanges")] == ["娘の名前は？"]
    assert await card.sees("monologues") == []
    assert (await card.call("neko/memories"))["error"]["code"] == "unauthorized"


async def test_it_outlasts_a_reload_and_tells_when_neko_is_gone(
    ha, entry, configure, connect, remove
):
    card = await connect()
    await configure(name="たま")
    await card.type("寝室の照明をつけて")
    assert (await card.sees("name"), len(await card.sees("exchanges"))) == ("たま", 1)
    await ha.config_entries.async_unload(entry.entry_id)
    assert (await card.sees("status"), await card.sees("exchanges")) == ("not_loaded", [])
    assert (await card.call("neko/memories"))["error"]["translation_key"] == "not_loaded"
    await remove()
    assert await card.sees("status") == "not_set_up"


async def test_the_card_registers_itself(ha, entry, hass_client_no_auth):
    assert await async_setup_component(ha, "frontend", {})
    await ha.async_block_till_done()
    [url] = ha.data["frontend_extra_module_url"].urls
    response = await (await hass_client_no_auth()).get(url)
    assert 'customElements.define("neko-card"' in await response.text()


async def test_the_guide_flags_namesakes_until_one_has_an_alias_and_its_examples_work(
    ha, home, connect, say, server, changes
):
    for side in ("left", "right"):
        fields = {"id": f"switch.{side}", "name": "ヒーター", "area": "寝室", "state": "off"}
        await home.async_add(Switch(fields))
    card = await connect()
    first, second, third, *_ = (await card.call("neko/devices"))["result"]["devices"]
    assert (first["call"], first["alike"], second["alike"]) == (
        "寝室のヒーター",
        *[["ヒーター"]] * 2,
    )
    assert third["alike"] == []

    er.async_get(ha).async_update_entity("switch.left", aliases=[er.COMPUTED_NAME, "ぽかぽか"])
    (row,) = (await card.call("neko/devices", query="ポカポカ"))["result"]["devices"]
    assert (row["call"], row["alike"], row["takes_alias"]) == ("寝室のぽかぽか", [], True)
    assert len(row["examples"]) >= 2
    await say(row["examples"][0])
    assert home.devices["switch.left"].fields["state"] == "on"
    assert (home.devices["switch.right"].fields["state"], server.requests) == ("off", [])


async def test_missed_requests_are_kept_and_forgotten_as_memory_is(connect, say, act, server):
    async def missed():
        return [each["user"] for each in (await card.call("neko/missed"))["result"]["missed"]]

    card = await connect()
    for text in ("照明をいい感じにして", SECRET, "今何時？", "食洗機つけて"):
        await say(text, "リビング")
    assert await missed() == ["食洗機つけて", "照明をいい感じにして"]
    await say("内緒だけど、照明をロマンチックにして", "リビング")
    assert await missed() == ["食洗機つけて", "照明をいい感じにして"]
    await act("forget", everything=True)
    assert await missed() == []


async def test_only_admins_see_the_guide_and_missed_requests(connect, hass_read_only_access_token):
    card = await connect(hass_read_only_access_token)
    for kind in ("neko/devices", "neko/missed"):
        assert (await card.call(kind))["error"]["code"] == "unauthorized"
