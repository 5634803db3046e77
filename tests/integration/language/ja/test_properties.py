"""What holds for any order, however it is put."""

from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.reflex import ReadingContext, Reflex
from custom_components.neko.language.ja.reflex.reflex import MAX_LENGTH
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from custom_components.neko.types.commands import Action

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)

THINGS = {
    "テレビ": "media_player.tv",
    "加湿器": "humidifier.bed",
    "寝室のエアコン": "climate.bed",
    "ライト2": "light.two",
    "台所の電気": "switch.kitchen",
}
VERBS = {"つけて": "on", "入れて": "on", "オンにして": "on", "消して": "off", "切って": "off"}
things, verbs = st.sampled_from(list(THINGS)), st.sampled_from(list(VERBS))
openers = st.sampled_from(["", "ねえ", "タマ、", "えーと、", "すみません、", "とりあえず"])
particles = st.sampled_from(["", "を", "、", " を ", "の電源を"])
endings = st.sampled_from(["", "ね", "ください", "くれる", "おいて", "もらえますか"])
stops = st.sampled_from(["", "。", "？", "！", "ー"])
orders = st.builds("{}{}{}".format, things, particles, verbs)
# Not `st.text`, which also draws whole strings from the source, and some of those are real speech.
noise = st.lists(st.characters(codec="utf-8"), max_size=20).map("".join)


def katakana(text):
    return "".join(chr(ord(kana) + 0x60) if "ぁ" <= kana <= "ゖ" else kana for kana in text)


@quick
@given(things, verbs, openers, particles, endings, stops, st.sampled_from([str, katakana]))
def test_manner_does_not_change_an_order(hear, thing, verb, opener, particle, ending, stop, script):
    said = script(f"{opener}{thing}{particle}{verb}{ending}{stop}")
    assert hear(said) == f"{THINGS[thing]} {VERBS[verb]}"


@quick
@given(
    openers,
    orders,
    st.sampled_from(
        ["る", "ない", "た", "ある？", "って言った", "ほしくない", "も", "はだめ", "から", "ごめん"]
    ),
)
def test_these_endings_undo_any_order(hear, reflex, opener, order, ending):
    heard = hear(opener + order + ending)
    assert heard is None or heard.startswith("read")
    assert not reflex.may_act(opener + order + ending)


@quick
@given(orders, st.data(), st.text("鯖鰯鮪ぬぺ", min_size=1, max_size=3))
def test_an_unknown_word_anywhere_stops_an_order(hear, order, data, unknown):
    at = data.draw(st.integers(0, len(order)))
    assert hear(order[:at] + unknown + order[at:]) is None


@quick
@given(noise)
def test_random_text_works_no_device(hear, reflex, names, text):
    assert "." not in (hear(text) or "")
    assert isinstance(reflex.may_act(text), bool)
    assert set(names.find(text)) <= set(names.catalog.devices)


def test_an_overlong_utterance_is_refused(hear):
    order = "テレビ消して"
    assert hear(order.ljust(MAX_LENGTH)) == "media_player.tv off"
    assert hear(order.ljust(MAX_LENGTH + 1)) is None


def test_every_device_of_a_large_home_can_be_named():
    areas = tuple(Area(f"room{number}", (f"{number}号室",)) for number in range(101, 159))
    devices = tuple(
        Device(f"light.{area.id}_{n}", Kind.LIGHT, (f"ライト{n}",), area, None, frozenset(Action))
        for area in areas
        for n in range(1, 10)
    )
    reflex = Reflex(Names(Catalog(areas, devices)), "タマ")
    for device in devices:
        said = f"{device.area.names[0]}の{device.names[0]}を消して"
        (request,) = reflex.understand(said, ReadingContext(None, lambda _: "on")).requests
        assert request.devices == (device,)


GOODS = [
    "にんじん",
    "たまねぎ",
    "さとう",
    "とうふ",
    "なっとう",
    "さといも",
    "卵",
    "バター",
    "うどん",
    "きのこ",
]
OTHER_TIMES = ["今朝", "昨日", "昨日の夜", "おとといの3時ごろ", "30分前", "先週の日曜", "夜中"]
READINGS = ["温度は", "湿度教えて", "寝室の室温は", "CO2どれくらい", "エアコンの設定温度は"]


@quick
@given(
    st.lists(st.sampled_from(GOODS), min_size=1, max_size=4), st.sampled_from(["と", "、", "と、"])
)
def test_a_list_gets_the_items_that_were_joined(hear, items, link):
    assert hear(f"{link.join(items)}を買い物リストに入れて") == f"add {','.join(items)}"


@quick
@given(
    st.sampled_from(OTHER_TIMES),
    st.sampled_from(["の", "、", "は、"]),
    st.sampled_from(READINGS),
    stops,
)
def test_no_reading_is_given_for_another_time(hear, time, link, reading, stop):
    expected = "other_time" if "設定" in reading else "history"
    assert hear(f"{time}{link}{reading}{stop}").split()[0] == expected
