"""What a turn that is left to a model is about, and whether it wants a change."""

import random

import pytest

from custom_components.neko.language.en.parser import AnswerParser, EnglishParser
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.parser import JapaneseParser
from custom_components.neko.language.leanings import WEIGHTS
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from custom_components.neko.types.parse import Matter, Situation, Topic
from measure.leanings import fitted_to, read_examples

WANTS, ASKS = (Matter.HOME, True), (Matter.HOME, False)
MEMORY, TALK = (Matter.MEMORY, False), (Matter.TALK, False)


@pytest.fixture(scope="module")
def parser(names):
    return JapaneseParser(names, "タマ", str)


def decided(parser, text, **known):
    if text.startswith("→"):
        known["topic"] = Topic(parser.names.catalog.devices[:1])
    parse = parser.for_model(text.removeprefix("→"), Situation(**known), may_control=True)
    return parse.matter, parse.wants


def home_with(device, area):
    room = Area("room", (area,), ())
    lamp = Device("light.lamp", Kind.LIGHT, (device,), room, None, frozenset(), None)
    return Names(Catalog((room,), (lamp,)))


def test_the_weights_are_those_of_the_sentences():
    assert WEIGHTS.read_text().partition("\n")[0] == fitted_to(), "run scripts/train"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("暗くて本が読めないな", WANTS),
        ("ﾃﾚﾋﾞの声がぼそぼそしてわからん", WANTS),
        ("It's like an oven in here", WANTS),
        ("わたしの血液型なんだっけ", MEMORY),  # the calendar is tried first
        ("合鍵は植木鉢の下って覚えといて", MEMORY),
        ("このストーブ去年買ったんだ", TALK),
        ("昔話して。" + "あるところに、" * 200, TALK),
        ("あのね、" * 200 + "部屋をいい感じにしといて", WANTS),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_whole_parse_has_it_in_either_pipeline(parser, names, text, expected):
    for each in (parser, EnglishParser(names, "タマ")):
        parse = each.parse(text, Situation())
        assert not parse.understood
        assert (parse.matter, parse.wants) == expected


def test_a_follow_up_is_about_the_home_only_after_a_turn_on_a_device(parser):
    assert decided(parser, "→ほんとに？") == ASKS
    assert decided(parser, "ほんとに？") == TALK
    for chat in ("→それでどうなった？", "→何か話して", "→暇だなあ"):
        assert decided(parser, chat) == TALK


def test_the_households_own_people_are_known(parser):
    people = ("山田 みお", "Sam")
    assert decided(parser, "みおは何型？") == TALK
    assert decided(parser, "みおは何型？", people=people) == MEMORY
    assert decided(parser, "How old is Sam?", people=people) == MEMORY
    assert decided(parser, "みお、そこ片付けといて") == WANTS
    assert decided(parser, "みお、そこ片付けといて", people=people) == ASKS


def test_a_device_is_known_by_the_homes_own_name(parser):
    assert decided(parser, "ピカリンはどう？") == TALK
    assert (
        decided(JapaneseParser(home_with("ピカリン", "離れ"), "", str), "ピカリンはどう？") == ASKS
    )


@pytest.mark.parametrize(
    ("device", "area", "text", "expected"),
    [
        ("Stehlampe", "Küche", "Mach die Stehlampe an", WANTS),
        ("Stehlampe", "Küche", "Wie warm ist es in der Küche?", ASKS),
        ("Stehlampe", "Bad", "Was will ein Badminton-Spieler?", TALK),
        ("전등", "거실", "거실에 불 켜줘", WANTS),
        ("台灯", "客厅", "讲个故事", (Matter.TALK, True)),
    ],
)
def test_another_language_goes_by_the_homes_names(device, area, text, expected):
    assert decided(AnswerParser(home_with(device, area), "Neko"), text) == expected


def test_any_text_is_decided_alike_at_either_width(parser):
    rng, wide = random.Random(15), {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
    sentences = [each.said for each in read_examples()]
    for _ in range(400):
        pieces = [each[rng.randrange(len(each)) :] for each in rng.sample(sentences, 3)]
        text = rng.choice(["", "、", "？", " ", "ー", "\n", "㌖", "\0", "ﾞ"]).join(pieces)
        text = text[: rng.randrange(len(text))]
        assert decided(parser, text) == decided(parser, text.translate(wide)), text
