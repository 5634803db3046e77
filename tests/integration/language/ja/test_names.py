"""What a model, an action or an intent may call a device or a room."""

import pytest

from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.names.people import is_same_person
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind


def found(names, name, here=None, **options):
    area = names.area(here) if here else None
    return " ".join(device.entity_id for device in names.find(name, area, **options))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("light.two", "light.two"),
        ("リビングの照明", "light.living"),
        ("居間 電気", "light.living"),
        ("台所のライト", "switch.kitchen"),
        ("しんしつのえあこん", "climate.bed"),
        ("さくらちゃんの部屋の明かり", "light.child"),
        ("ダウンライト", "light.hall"),
        ("枕元のランプ", "light.bedside"),
        ("らいと二", "light.two"),
        ("テレビ", "media_player.tv"),
        ("ブラビア", "media_player.tv"),
        ("電気毛布", "switch.blanket"),
        ("玄関の鍵", "lock.front"),
        ("温湿度計", "sensor.child_t sensor.child_h"),
        ("CO2センサー", "sensor.living_t sensor.living_h sensor.living_c"),
        ("CO2", "sensor.living_c"),
        ("カーテン", "cover.living cover.bed"),
        ("ライト3", ""),
        ("トイレの電気", ""),
        ("電気ケトル", ""),
        ("light.unexposed", ""),
        ("", ""),
        ("照明" * 200, ""),
    ],
    ids=lambda value: value[:20],
)
def test_find(names, name, expected):
    assert found(names, name) == expected


def test_the_speakers_room_settles_a_tie_but_not_a_named_room(names):
    assert found(names, "カーテン", "寝室") == "cover.bed"
    assert found(names, "照明", "キッチン") == "switch.kitchen"
    assert found(names, "リビングのカーテン", "寝室") == "cover.living"


def test_a_light_called_just_that_is_no_likelier_than_the_rest(names):
    assert {"light.child", "light.living"} < set(found(names, "照明").split())


def test_among(names):
    assert found(names, "さくらの部屋", among=[Kind.SENSOR]) == "sensor.child_t sensor.child_h"
    assert found(names, "light.two", among=[Kind.SENSOR]) == ""


@pytest.mark.parametrize(
    ("name", "expected"),
    [("居間", "living"), ("寝室", "bed"), ("ｱﾄﾘｴ", "study"), ("トイレ", None), ("2階", None)],
)
def test_area(names, name, expected):
    area = names.area(name)
    assert (area and area.id) == expected


def test_a_home_without_areas_has_its_rooms_in_its_names():
    devices = (
        Device("switch.a", Kind.SWITCH, ("寝室ライト",)),
        Device("switch.b", Kind.SWITCH, ("リビング電気",)),
    )
    assert found(Names(Catalog((), devices)), "ベッドルームの照明") == "switch.a"


def test_a_floor_tells_two_rooms_of_a_kind_apart():
    areas = (Area("a", ("1階トイレ",)), Area("b", ("2階トイレ",)))
    devices = tuple(Device(f"light.{a.id}", Kind.LIGHT, ("トイレ照明",), a) for a in areas)
    names = Names(Catalog(areas, devices))
    assert found(names, "二階のトイレの電気") == "light.b"
    assert found(names, "トイレの電気") == "light.a light.b"


def test_a_counter_is_part_of_a_label():
    devices = tuple(Device(f"switch.p{n}", Kind.SWITCH, (f"ポンプ{n}号",)) for n in (1, 2))
    names = Names(Catalog((), devices))
    assert found(names, "ポンプ二号") == found(names, "ポンプ2") == "switch.p2"
    assert found(names, "ポンプ") == "switch.p1 switch.p2"


def test_a_name_beats_a_synonym_of_it():
    devices = tuple(
        Device(f"cover.{room}", Kind.COVER, (name,), Area(room, (room,)))
        for room, name in (("veranda", "雨戸"), ("garage", "車庫シャッター"))
    )
    names = Names(Catalog(tuple(device.area for device in devices), devices))
    assert found(names, "雨戸") == "cover.veranda"


@pytest.mark.parametrize(
    ("said", "name", "same"),
    [
        ("ユータ", "ゆうた", True),
        ("お父さん", "パパ", True),
        ("ゆい", "ゆう", False),
        ("桜", "さくら", True),
        ("けんたくん", "山田 健太", True),
        ("桜", "あおい", False),
    ],
)
def test_a_person_is_known_by_sound_or_by_role(said, name, same):
    assert is_same_person(said, name) is same
