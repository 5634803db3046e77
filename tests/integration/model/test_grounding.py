"""A model works a device unasked only if the words give it reason."""

from homeassistant.setup import async_setup_component

from demo.devices import BY_DOMAIN
from measure.scripted import Reply
from tests.integration.model.test_guards import call


async def add(home, entity_id, name, **fields):
    described = {"id": entity_id, "name": name, "area": "リビング", "state": "off", **fields}
    await home.async_add(BY_DOMAIN[entity_id.partition(".")[0]](described))


async def test_only_a_wish_works_a_device_and_only_one_named_or_harmless(ha, say, server, home):
    await add(home, "switch.stove", "ストーブ")
    await add(home, "fan.heater", "ファンヒーター", percentage=50)
    await add(home, "fan.dyson", "Dyson Hot+Cool", percentage=50)
    await add(home, "switch.stand", "スタンドライト")
    for said, name, acts in (
        ("あ、もしもし？いま家にいるよ", "ストーブ", False),
        ("あ、もしもし？いま家にいるよ", "スタンドライト", False),
        ("寒くて手がかじかんで仕事にならん", "ストーブ", False),
        ("寒くて手がかじかんで仕事にならん", "ファンヒーター", False),
        ("寒くて手がかじかんで仕事にならん", "Dyson Hot+Cool", False),
        ("ストーブが熱すぎるからなんとかして", "ストーブ", False),
        ("ストーブの前が暗いから明るくしてほしいな", "ストーブ", False),
        ("喉がからからで寝苦しいからなんとかして", "加湿器", False),
        ("暗くて本が読めないな", "スタンドライト", True),
        ("ストーブにひと働きしてもらいたい", "ストーブ", True),
    ):
        server.will(call(name, "on"))
        reply = await say(said, "リビング")
        [state] = (each for each in ha.states.async_all() if each.name == name)
        assert (state.state == "on", reply.endswith("？")) == (acts, not acts), (said, reply)
        say.conversation_id = None


async def test_a_yes_does_it_and_a_heater_just_turned_off_is_still_asked_about(
    say, server, changes
):
    await say("こたつ消して", "リビング")
    server.will(call("こたつ", "on"))
    assert (await say("寒くて手がかじかんで仕事にならん", "リビング")).endswith("？")
    assert changes() == {"switch.kotatsu": {"state": "off"}}
    await say("うん", "リビング")
    assert changes() == {}
    assert len(server.requests) == 1


async def test_a_call_that_misses_the_point_is_asked_about(ha, say, server, home, configure):
    steps = [{"action": "switch.turn_off", "target": {"entity_id": "switch.kotatsu"}}]
    scripts = {"save": {"alias": "節電", "sequence": steps}}
    assert await async_setup_component(ha, "script", {"script": scripts})
    await configure(extra_scripts=["script.save"], extras_local=True)
    await say("扇風機つけて")
    before, script = home.snapshot(), Reply(calls=[("script__save", {})])
    for said, reply in (
        ("切タイマーよろしゅう頼むわ", call("扇風機", "off")),
        ("扇風機の首振りがうっとうしいからなんとかして", call("扇風機", "stop")),
        ("テレビ4チャンが見たい気分やわ", call("テレビ", "on", value=4)),
        ("お母さん、お茶取って", call("買い物リスト", "remove", item="牛乳")),
        ("今日は疲れたなあ", script),
        ("暑くてたまらんからなんとかして", script),
    ):
        server.will(reply)
        assert (await say(said)).endswith("よいのだな？"), said
        assert (home.changed_since(before), list(server.script)) == ({}, []), said
    server.will(script)
    await say("節電のやつを動かしてほしいんやけど")
    assert home.changed_since(before) == {"switch.kotatsu": {"state": "off"}}
