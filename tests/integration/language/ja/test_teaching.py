"""Lessons, as the grammar reads them. The examples are model-written and model-labelled."""

import random
from dataclasses import replace

import pytest

from custom_components.neko.devices.lessons import with_lessons
from custom_components.neko.language.ja.by_sound.hint import hint
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.parser import JapaneseParser, reading_context
from custom_components.neko.language.ja.reflex.completeness import Completeness, completeness
from custom_components.neko.types.lessons import Lesson
from custom_components.neko.types.parse import Situation, SpeechAct

from .conftest import AREAS

LIVING = Situation(here=AREAS["living"])
LESSONS = (
    "テレビ裏ライトのこと、ぴかりんって呼ぶね",
    "これからパネルヒーターのことをムードライトって呼ぶね",
    "いつもの温度は23度",
    "霧ヶ峰のいつもの温度は20度",
    "いつもの音量は15",
    "『ごろごろ』って言ったらテレビつけて照明暗くして",
    "映画の時間って言ったらカーテン閉めて",
    "いってきますって言ったらルンバ動かして",
    "あなたの名前は今日からミケね",
)


def lesson_in(parse):
    return next(
        (Lesson.from_json(e.arguments["lesson"]) for e in parse.calls if "lesson" in e.arguments),
        None,
    )


@pytest.fixture(scope="module")
def fresh(names):
    return JapaneseParser(names, "タマ", str)


@pytest.fixture(scope="module")
def taught(fresh, names):
    lessons = tuple(lesson_in(fresh.parse(each, LIVING)) for each in LESSONS)
    return JapaneseParser(Names(with_lessons(names.catalog, lessons)), "ミケ\nタマ", str)


@pytest.mark.parametrize(
    ("said", "means"),
    [
        ("ぴかりんつけて", "テレビ裏ライトつけて"),
        ("ピカリンを３０％にしてください", "テレビ裏ライトを30%にして"),
        ("リビングのぴかりんついてる？", "テレビ裏ライトついてる？"),
        ("ぴかりんとテレビ消して", "テレビ裏ライトとテレビ消して"),
        ("むーどらいと消して", "パネルヒーター消して"),
        ("書斎の電気つけて", "書斎の電気つけて"),  # which a heater called a light is not
        ("いつもの温度にして", "23度にして"),
        ("エアコンいつもので", "エアコン23度にして"),
        ("寝室のエアコンをいつもの温度に", "霧ヶ峰20度にして"),
        ("テレビいつもの音量にして", "テレビの音量15にして"),
        ("ごろごろ", "テレビつけて照明暗くして"),
        ("ミケ、ゴロゴロお願い", "テレビつけて照明暗くして"),
        ("えいがのじかん", "カーテン閉めて"),
        ("行ってきまーす", "ルンバ動かして"),
        ("ミケ、電気消して", "電気消して"),
        ("タマ、電気消して", "電気消して"),
    ],
)
def test_what_was_taught_means_what_it_was_taught_to(fresh, taught, said, means):
    assert taught.parse(said, LIVING).calls == fresh.parse(means, LIVING).calls != ()


def test_a_nickname_is_known_by_sound_to_a_model_and_to_the_recogniser(taught, understand):
    heard = understand(taught.reflex, "ピカ林つけて", reading_context(LIVING))
    assert [each.entity_id for each in heard.dialogue.devices] == ["light.behind_tv"]
    for name in ("ムードライト", "書斎のムードライト"):
        assert [each.entity_id for each in taught.names.find(name)] == ["switch.heater"]
    assert {"ぴかりん", "ごろごろ"} <= {*hint("ミケ", taught.names.catalog, None).split("、")}


@pytest.mark.parametrize(
    "word",
    [
        "電気",
        "はい",
        "ストップ",
        "助けて",
        "忘れて",
        "4821",
        "よんはちにいいち",
        "寝室",
        "ブラインド",
        "電気消",
        "やめて",
        "暖房",
        "ごろごろ",
        "タマ",
        "裏のドア",
        "寝室ライト",
        "アレクサ",
        "ガス臭い",
        "閉じ込められた",
        "もう一回",
        "ゆっくり",
        "ひとりごと",
    ],
)
def test_a_word_with_a_meaning_is_not_taught(taught, word):
    sayings = ["カーテンのこと、「{}」って呼ぶね", "あなたの名前は今日から「{}」ね"]
    if word not in ("ごろごろ", "電気消", "裏のドア"):
        sayings.append("「{}」って言ったらテレビつけて")
    for saying in sayings[:: 2 if word == "タマ" else 1]:
        parse = taught.parse(saying.format(word), LIVING)
        assert (parse.calls, parse.facts[0].key.partition(".")[0]) == ((), "lesson"), parse.text


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("ぽんって言ったら歌を歌ってテレビつけて", "unread"),
        ("ぽんって言ったらぽんして", "nested"),
        ("ぽんって言ったらごろごろ", "nested"),
        ("ぽんって言ったら乾燥機つけて", "lacking"),
        ("ぽんって言ったら買い物リストに牛乳入れて", "not_repeatable"),
        ("ぽんって言ったら" + "テレビつけて" * 20, "too_long"),
        ("あ" * 21 + "って言ったらテレビつけて", "word_length"),
        ("って言ったらテレビつけて", "word_length"),
        ("もう一回言ってって言ったらテレビつけて", "taken"),
        ("いつもの温度は80度", "out_of_range"),
        ("寝室のこと秘密基地って呼ぶね", "only_devices"),
        ("いつもの明るさにして", "no_usual"),
    ],
)
def test_a_refusal_has_its_reason_and_does_nothing(taught, said, reason):
    parse = taught.parse(said, LIVING)
    assert (parse.calls, [each.key for each in parse.facts]) == ((), [f"lesson.{reason}"])


@pytest.mark.parametrize(
    "said",
    [
        "あなたの名前はかわいいね",
        "私の名前はゆうこ",
        "私の名前は今日からゆうこね",
        "えーと、僕の名前をケンに変えて",
        "私のことはゆうこって呼んで",
        "ポチって名付けた",
        "今日からエアコンはドライね",
        "ママがいいって言ったらテレビつけて",
        "いつもの温度より2度上げて",
        "いつも通り23度にして",
        "帰宅で電気つけるようにして",
        "スマホでテレビつけるようにして",
        "雨が降っていたらカーテン閉めて",
    ],
)
def test_talk_teaches_nothing(taught, said):
    assert lesson_in(taught.parse(said, LIVING)) is None


@pytest.mark.parametrize(
    ("said", "word"),
    [
        ("ぽんぽんでテレビつけるようにして", "ぽんぽん"),
        ("「帰宅」でテレビつけるようにして", "帰宅"),
        ("テレビつけてほしいの、風呂あがりって言ったら", "風呂あがり"),
        ("カーテンのあだ名、しましまにしよ", "しましま"),
        ("カーテンのことお助けマンって呼ぶね", "お助けマン"),
        ("あなたの名前は今日からハナね", "ハナ"),
        ("あなたの名前は今日からはなね", "はな"),
        ("あなたの名前は今日からはレオね", "レオ"),
        ("今日からハルって呼ぶね", "ハル"),
    ],
)
def test_the_word_is_learnt_as_it_was_said(fresh, said, word):
    assert lesson_in(fresh.parse(said, LIVING)).word == word


def test_no_name_hides_a_cry(names):
    assert JapaneseParser(names, "たすけ\nタマ", str).parse("たすけて", LIVING).act is SpeechAct.CRY


def test_only_the_cats_name_is_told(taught):
    assert taught.parse("あなたの名前は？", LIVING).calls[0].arguments["ids"] == ["name"]
    assert not taught.parse("私の名前は？", LIVING).understood


def test_forgetting_a_lesson_and_forgetting_talk_are_told_apart(taught):
    for said in ("ごろごろは忘れて", "ぴかりんって呼ぶのやめる", "いつもの音量は忘れて"):
        assert [each.arguments["op"] for each in taught.parse(said, LIVING).calls] == ["drop"]
    for said in ("ごろごろの話は忘れて", "ミケ、今の忘れて", "歯医者のことは忘れて"):
        assert taught.parse(said, LIVING).act is SpeechAct.FORGET
    assert taught.parse("ぴかりんは消して", LIVING).calls[0].tool == "control_device"


@pytest.mark.parametrize("said", [*LESSONS, "ごろごろ", "ごろごろは忘れて", "ムードライトつけて"])
def test_overheard_it_does_nothing(taught, said):
    overheard = replace(LIVING, overheard=True, follows_up=True)
    assert taught.parse(said, overheard).calls == ()
    assert taught.parse(f"ミケ、{said}", overheard).calls


def test_a_pause_does_not_cut_a_lesson_short(fresh):
    said, context = "ごろごろって言ったらテレビつけて", reading_context(LIVING)
    meant = fresh.reflex.understand(said, context)
    assert completeness(fresh.reflex.lexicon, said, meant, context) is Completeness.UNCLEAR


def test_a_real_name_takes_a_nickname_back(taught):
    catalog = taught.names.catalog
    renamed = replace(catalog.devices[0], names=("ピカリン",))
    devices = tuple(replace(each, nicknames=()) for each in (renamed, *catalog.devices[1:]))
    laid = with_lessons(replace(catalog, devices=devices), catalog.lessons)
    assert Names(laid).find("ぴかりん") == (renamed,)


def test_any_mixture_is_read_and_a_lesson_comes_alone(taught):
    pieces = [
        "テレビ",
        "ぴかりん",
        "ごろごろ",
        "いつもの",
        "温度",
        "23度",
        "は",
        "を",
        "、",
        "のこと",
        "って言ったら",
        "って呼ぶね",
        "「",
        "」",
        "つけて",
        "忘れて",
        "あなたの名前",
        "今日から",
        "ね",
        "？",
        "ミケ",
        "覚えて",
        "の合図で",
        "ー",
        "#",
        "あだ名",
    ]
    rng = random.Random(15)
    for _ in range(120):
        parse = taught.parse("".join(rng.choices(pieces, k=rng.randint(1, 7))), LIVING)
        if lesson := lesson_in(parse):
            assert len(parse.calls) == 1
            assert Lesson.from_json(lesson.as_json()) == lesson
