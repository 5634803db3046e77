"""A large home and an overlong text are understood alike, or given up whole."""

from dataclasses import replace

import pytest

from custom_components.neko.language.ja.names import several
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.reflex import ReadingContext, Reflex
from custom_components.neko.language.ja.reflex.effort import TooMuchWorkError
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from custom_components.neko.types.commands import Action

LIT = ReadingContext(None, lambda _: "on")


def lights(rooms):
    areas = tuple(Area(f"room{n}", (f"{n + 101}号室",)) for n in range(rooms))
    actions = frozenset({Action.ON, Action.OFF})
    devices = tuple(
        Device(f"light.{area.id}_{n}", Kind.LIGHT, (f"ライト{n}",), area, None, actions)
        for area in areas
        for n in range(100)
    )
    return Catalog(areas, devices)


def test_one_order_reaches_a_whole_large_home_and_a_flood_of_them_is_given_up():
    reflex = Reflex(Names(catalog := lights(70)), "タマ")
    (control,) = reflex.understand("家中の電気消して", LIT).requests
    assert control.devices == catalog.devices
    assert reflex.understand("家中の電気消して、" * 12, LIT) is None


def test_a_list_of_orders_is_read_and_the_cutting_of_an_endless_one_is_counted(reflex):
    orders = "リビングの電気つけて、テレビ消して、扇風機止めて、加湿器つけて、書斎の電気消して"
    assert len(reflex.understand(orders, LIT).requests) == 5
    with pytest.raises(TooMuchWorkError):
        reflex.understand_within(reflex.effort(), "テレビつけてNHKにして" * 10, LIT)


def test_a_rebuild_has_the_new_name_and_leaves_the_old_grammar_as_it_was():
    before = lights(1)
    lamp = before.devices[0]
    grammars = [
        Reflex(Names(replace(before, devices=(replace(lamp, names=(name,)),))), "タマ")
        for name in ("ぽんぽこ", "ぴかりん")
    ]
    known = [
        [bool(reflex.understand(f"{name}消して", LIT)) for name in ("ぽんぽこ", "ぴかりん")]
        for reflex in grammars
    ]
    assert known == [[True, False], [False, True]]


@pytest.mark.parametrize("text", ["照明、" * 200, "㌖、" * 200])
def test_an_overlong_list_of_names_is_not_read_in_part(names, text):
    assert several.things(names, text) == several.places(names, text) == [text]
    assert names.find(text) == ()
