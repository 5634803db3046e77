"""A model works a device unasked only if the words give it reason."""

from demo.devices import BY_DOMAIN
from tests.integration.model.test_guards import call


async def add(home, entity_id, name, **fields):
    described = {"id": entity_id, "name": name, "area": "リビング", "state": "off", **fields}
    await home.async_add(BY_DOMAIN[entity_id.partition(".")[0]](described))


async def test_only_a_wish_works_a_device_and_only_one_named_or_harmless(ha, say, server, home):
    await add(home, "switch.stove", "ストーブ")
    await add(home, "fan.heater", "ファンヒーター", percentage=50)
    await add(home, "switch.stand", "スタンドライト")
    for said, name, acts in (
        ("あ、もしもし？いま家にいるよ", "ストーブ", False),
        ("あ、もしもし？いま家にいるよ", "スタンドライト", False),
        ("寒くて手がかじかんで仕事にならん", "ストーブ", False),
        ("寒くて手がかじかんで仕事にならん", "ファンヒーター", False),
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
