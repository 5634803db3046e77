"""Valves, by voice, by a model and by an action."""

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.valve import ValveEntity, ValveEntityFeature
from homeassistant.exceptions import ServiceValidationError

from measure.scripted import Reply
from tests.integration.things import install


class Stopcock(ValveEntity):
    _attr_supported_features = ValveEntityFeature.OPEN | ValveEntityFeature.CLOSE
    _attr_reports_position = False
    _attr_is_closed = False

    def __init__(self, device_class):
        self._attr_device_class = device_class

    async def async_open_valve(self):
        self._attr_is_closed = False
        self.async_write_ha_state()

    async def async_close_valve(self):
        self._attr_is_closed = True
        self.async_write_ha_state()


class Tap(ValveEntity):
    _attr_supported_features = (
        Stopcock("")._attr_supported_features | ValveEntityFeature.SET_POSITION
    )
    _attr_reports_position = True
    _attr_current_valve_position = 0

    async def async_set_valve_position(self, position):
        self._attr_current_valve_position = position
        self.async_write_ha_state()


@pytest.fixture
async def valves(ha, home, entry):
    """Returns the states of the gas, the water and the sprinkler."""
    entities = {
        "valve.gas": (Stopcock("gas"), "Shut-off 1", home.areas["書斎"]),
        "valve.water": (Stopcock("water"), "水道の元栓", None),
        "valve.sprinkler": (Tap(), "スプリンクラー", None),
    }
    for entity_id, each in entities.items():
        await install(ha, entity_id, *each)
        async_expose_entity(ha, "conversation", entity_id, True)
    await ha.async_block_till_done()
    return lambda: [
        state.attributes.get("current_position", state.state)
        for state in map(ha.states.get, entities)
    ]


async def test_the_reflex_works_and_reads_them(say, server, valves):
    for said, heard, states in (
        ("ガスの元栓閉めて", "Shut-off 1を閉めた", ["closed", "open", 0]),
        ("ガスの元栓閉まってる？", "閉まっておる", ["closed", "open", 0]),
        ("水止めて", "水道の元栓を閉めた", ["closed", "closed", 0]),
        ("元に戻して", "水道の元栓を開けた", ["closed", "open", 0]),
        ("水道の元栓開けて", "もう開いておる", ["closed", "open", 0]),
        ("水道の元栓を半分開けて", "その操作はできぬ", ["closed", "open", 0]),
        ("スプリンクラーつけて", "スプリンクラーを開けた", ["closed", "open", 100]),
        ("スプリンクラーを30%にして", "開き具合を30%にした", ["closed", "open", 30]),
        ("スプリンクラーどうなってる？", "30%開いておる", ["closed", "open", 30]),
        ("バルブ全部閉めて", "閉めた", ["closed", "closed", 0]),
    ):
        assert heard in await say(said), said
        assert valves() == states, said
    assert server.requests == []


async def test_none_is_opened_unless_it_is_named(say, server, valves):
    await say("バルブ全部閉めて")
    for said in ("書斎開けて", "ガスつけて", "全部開けて", "カーテン全部開けて", "バルブ開けて"):
        server.will("うむ。")
        await say(said, "リビング")
        assert valves() == ["closed", "closed", 0], said


async def test_a_model_and_an_action_reach_them(say, act, server, valves):
    server.will(Reply(calls=[("control_device", {"name": "水道の元栓", "action": "off"})]))
    assert "閉めてよい" in await say("床が水びたしだ、なんとかして")
    assert "閉めた" in await say("うん")
    await act("control_device", name="スプリンクラー", action="open", value=40)
    assert valves() == ["open", "closed", 40]
    with pytest.raises(ServiceValidationError):
        await act("control_device", name="スプリンクラー", action="brightness", value=40)


@pytest.fixture
async def more_valves(ha, home, valves):
    """Returns which of them are closed."""
    entities = {
        "valve.main": (Stopcock(None), "止水栓", None),
        "valve.floor": (Stopcock(None), "床暖房 電磁弁", home.areas["リビング"]),
        "valve.bath": (Stopcock(None), "給湯バルブ", None),
    }
    for entity_id, each in entities.items():
        await install(ha, entity_id, *each)
        async_expose_entity(ha, "conversation", entity_id, True)
    await ha.async_block_till_done()
    return lambda: {s.object_id for s in ha.states.async_all("valve") if s.state == "closed"}


async def test_the_speakers_room_does_not_change_which_valve_is_named(say, act, more_valves):
    assert "どれのこと" in await say("元栓閉めて", "リビング")
    await say("やめて", "リビング")
    assert "止水栓を閉めた" in await say("止水栓閉めて", "リビング")
    assert "止水栓を開けた" in await say("止水栓開けて", "書斎")
    assert "給湯バルブを閉めた" in await say("お湯のバルブ閉めて", "リビング")
    assert more_valves() == {"sprinkler", "bath"}


async def test_stopping_the_water_is_for_what_is_running(say, valves):
    await say("水道の元栓閉めて")
    await say("スプリンクラーつけて")
    assert "スプリンクラーを閉めた" in await say("水止めて")


async def test_the_gas_opens_only_by_its_name_or_after_a_yes(say, server, valves):
    await say("バルブ全部閉めて")
    await say("バルブ全部開けて")
    assert valves() == ["closed", "open", 100]
    server.will("うむ。", "うむ。")
    for said in ("蛇口開けて", "止水栓開けて", "元栓開けて", "バルブ開けて"):
        await say("今何時？", "書斎")
        await say(said, "書斎")
        assert valves()[0] == "closed", said
    await say("うん", "書斎")
    assert valves()[0] == "open"


async def test_hot_water_is_not_the_air_conditioner(say, server, changes):
    for said in ("お湯入れて", "お湯つけて", "おゆ止めて"):
        server.will("ふむ。")
        await say(said, "リビング")
    assert changes() == {}


@pytest.mark.parametrize("options", [{"guarded_entities": ["valve.gas"]}])
async def test_a_marked_valve_shuts_freely_and_needs_the_pin_to_open(say, valves):
    await say("ガスの元栓閉めて")
    assert "暗証番号" in await say("ガスの元栓開けて")
    assert valves()[0] == "closed"
