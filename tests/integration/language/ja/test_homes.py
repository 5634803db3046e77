"""Names that the invented flat does not have."""

import pytest

from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.reflex import ReadingContext, Reflex
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from custom_components.neko.types.commands import Action

ROOMS = {
    "土間": {"light.top": "天井ライト", "light.strip": "RGBテープ", "switch.fish": "水槽ヒーター"},
    "会議室A": {"light.a": "照明", "cover.south": "南カーテン", "cover.west": "西カーテン"},
    "会議室B": {"light.b": "照明", "fan.b": "循環扇"},
    "201号室": {"light.201": "201_ライト"},
    "212号室": {"light.212": "212_ライト"},
    "洋室1": {"light.western": "照明", "media_player.make": "AQUOS", "light.andon": "行灯"},
    "六畳間": {"light.granny": "ばあばの電気", "media_player.upstairs": "2階のテレビ"},
    "工作室": {
        "switch.printer": "3Dプリンター",
        "cover.cloth": "花柄タペストリー",
        "light.stone": "灯籠",
    },
    "ハウス": {"sensor.heat": "温度", "lock.upper": "ロック上", "lock.lower": "ロック下"},
}
EXAMPLES = {
    "どまのでんきつけて": "light.top",
    "じゅんかんせん回して": "fan.b",
    "アールジービーテープ消して": "light.strip",
    "土間の全部消して": "light.top light.strip",
    "会議室AとBの電気消して": "light.a light.b",
    "B会議室の電気消して": "light.b",
    "会議室の電気つけて → Bのほう": "light.b",
    "南カーテン閉めて → 西のほうも": "cover.west",
    "鍵、上も下もかけて": "lock.upper lock.lower",
    "201と212の電気消して": "light.201 light.212",
    "二百十二号室の電気消して": "light.212",
    "にーまるいちの電気消して": "light.201",
    "ようしついちの照明消して": "light.western",
    "巡環扇回して": "fan.b",
    "スリーディープリンター切って": "switch.printer",
    "バーバの電気つけて": "light.granny",
    "六畳の電気つけて": "light.granny",
    "タペストリー閉めて": "cover.cloth",
    "灯籠つけて": "light.stone",
    "テレビ消して → アクオスのほう": "media_player.make",
    "ハウスの中は何度": "sensor.heat",
}


@pytest.fixture(scope="module")
def reflex():
    areas = {name: Area(name, (name,)) for name in ROOMS}
    devices = tuple(
        Device(id_, Kind(id_.partition(".")[0]), (name,), areas[room], None, frozenset(Action))
        for room in ROOMS
        for id_, name in ROOMS[room].items()
    )
    return Reflex(Names(Catalog(tuple(areas.values()), devices)), "タマ")


@pytest.mark.parametrize("said", EXAMPLES)
def test_the_devices_meant(reflex, understand, said):
    dialogue = None
    for turn in said.split(" → "):
        understanding = understand(reflex, turn, ReadingContext(None, lambda _: "on", dialogue))
        dialogue = understanding.dialogue
    meant = [device.entity_id for each in understanding.requests for device in each.devices]
    assert " ".join(meant) == EXAMPLES[said]


def test_a_tv_called_just_that_is_no_likelier_than_one_called_by_its_make(reflex):
    (request,) = reflex.understand("テレビ消して", ReadingContext(None, lambda _: "on")).requests
    assert len(request.candidates) == 2
