"""What is a cry for help. `cries.tsv` is model-written and model-labelled."""

import csv
import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from custom_components.neko.language.cries import hear_cry
from custom_components.neko.language.ja.by_sound.cries import hear_cry_by_sound
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from custom_components.neko.types.cries import AllClear, Cry, Danger
from custom_components.neko.types.parse import Situation, Topic

LIVING, BEDROOM = Area("living", ("リビング",)), Area("bed", ("寝室",))
TV = Device("media_player.tv", Kind.MEDIA_PLAYER, ("テレビ",), LIVING, "tv")
NAMES = Names(Catalog((LIVING, BEDROOM), (TV,)))
NOW = datetime(2026, 12, 16, 12, tzinfo=UTC)
QUIET = Situation(here=BEDROOM, now=NOW, state={TV.entity_id: "playing"}.get)
BY_THE_TV = replace(QUIET, here=LIVING)
with Path(__file__).with_name("cries.tsv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
MISSED = [
    "たしきてぃくみそーれー",
    "チェーンソーで太もも切った",
    "風呂場をのぞかれてる",
]
ADVISED = [
    *(
        "辛っ、口から火が出る",
        "夕焼けで空が燃えてるみたい",
        "ため息が止まらない",
        "花火が上がってる",
    ),
    *("赤ちゃんがミルクいっぱい飲んだ", "My laptop won't wake up", "救急車呼んでない"),
    "Put on Burning Down the House",
    "This curry is on fire",
    "お母さんから返事がない",
    "子どもが転んで泣いてたけどもう遊んでる",
]  # with no alert
NO_CRIES = [
    *(row["said"] for row in ROWS if row["kind"] == "not"),
    *("音を立てないで", "椅子が倒れた", "おもちゃが倒れた"),
    *("救急車呼んでない", "火事じゃない", "火事だったらどうする", "火事？", "花火が上がってる"),
    *("エアコン動かない、助けて", "助けてくれてありがとう", "助けてってパパに伝えて", "大丈夫"),
]


def hear(text, situation=QUIET, *, overheard=False):
    return hear_cry(text, situation, NAMES, "タマ", overheard=overheard)


def after_a_cry(seconds, situation=QUIET):
    cry = Cry(Danger.UNKNOWN, sure=False, at=NOW - timedelta(seconds=seconds))
    return replace(situation, topic=Topic(notes=cry))


def test_cries_to_the_cat_are_heard_and_only_an_intruder_is_for_the_police():
    cries = [row for row in ROWS if row["kind"] == "cry"]
    assert [row["said"] for row in cries if not hear(row["said"])] == MISSED
    for row in cries:
        if cry := hear(row["said"]):
            assert (cry.danger is Danger.INTRUDER) == (row["need"] == "police"), row


@pytest.mark.parametrize("overheard", [False, True])
def test_talk_of_danger_is_no_cry(overheard):
    heard = {each: cry.sure for each in NO_CRIES if (cry := hear(each, overheard=overheard))}
    assert heard == ({} if overheard else dict.fromkeys(ADVISED, False))


def test_a_misheard_cry_is_advised_on_and_alerts_when_it_is_repeated():
    assert hear("警察読んで。").sure
    assert hear("救急車4で").sure
    for text, danger in (("タマ、カチだ!", Danger.FIRE), ("いきまできない。", Danger.MEDICAL)):
        cry = hear_cry_by_sound(text, (), QUIET)
        assert (cry.danger, cry.sure) == (danger, False)
        assert hear_cry_by_sound(text, (), after_a_cry(30)).sure
    for text in ("かぎだ", "かたづけて", "かちだ?", "これはぼくのかちだ"):
        assert hear_cry_by_sound(text, (), QUIET) is None, text


@pytest.mark.parametrize(
    ("text", "situation", "sure"),
    [
        ("転んで動けない", QUIET, True),
        ("タスケテー、タスケテー", QUIET, True),
        ("助けて", QUIET, False),
        ("助けて、物置の前で転んで動けない", QUIET, False),
        ("火事だ", BY_THE_TV, False),
        ("助けて", after_a_cry(30, BY_THE_TV), True),
        ("助けて", after_a_cry(200), False),
        ("動けない", QUIET, None),
        ("目撃者は、すぐに救急車を呼んで", QUIET, None),
    ],
)
def test_an_overheard_cry_is_sure_only_if_plain_in_a_quiet_room_or_repeated(text, situation, sure):
    cry = hear(text, situation, overheard=True)
    assert (cry and cry.sure) is sure


def test_it_is_taken_back_only_by_somebody_who_plainly_means_to():
    for text in (
        "間違い",
        "ごめん、大丈夫です",
        "今のは間違えました",
        "Sorry, false alarm",
        "I'm OK",
    ):
        assert hear(text, after_a_cry(10), overheard=True) == AllClear(), text
    for text in ("大丈夫？", "大丈夫じゃない", "I'm not OK", "ありがとう"):
        assert hear(text, after_a_cry(10)) is None, text
    assert hear("大丈夫", after_a_cry(100)) == AllClear()
    assert hear("大丈夫", after_a_cry(100), overheard=True) is None
    assert hear("大丈夫", after_a_cry(10, BY_THE_TV), overheard=True) is None


def test_whatever_counts_overheard_counts_when_it_is_said_to_the_cat():
    chance, texts = random.Random(15), [row["said"] for row in ROWS]
    for _ in range(600):
        parts = (each[chance.randrange(3) :] for each in chance.sample(texts, 2))
        text = chance.choice(("", "、", "！", " ")).join(parts)
        if overheard := hear(text, overheard=True):
            assert hear(text).danger is overheard.danger, text
