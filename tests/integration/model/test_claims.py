"""Which of the model's sentences claim a deed or a reading."""

from pathlib import Path

import pytest

from custom_components.neko.language.ja.claims import Claim, Claims
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind

ROOMS = ("リビング", "寝室", "書斎", "玄関", "キッチン")
NAMES = ("照明", "こたつ", "玄関の鍵", "映画モード", "コーヒーメーカー", "温度", "チャイム")
CATALOG = Catalog(
    tuple(Area(room, (room,)) for room in ROOMS),
    tuple(Device(f"switch.{number}", Kind.SWITCH, (name,)) for number, name in enumerate(NAMES)),
)


def misjudged(label):
    """Return the sentences of claims.txt with this label that are taken for the opposite."""
    text = Path(__file__).with_name("claims.txt").read_text()
    lines = text.partition(f"[{label}]\n")[2].partition("\n\n")[0].splitlines()
    assert lines
    return [
        (said, sentence)
        for said, *sentences in (line.split("|") for line in lines)
        for sentence in sentences
        if (Claims(CATALOG, said).unfounded(sentence) is None) != (label == "innocent")
    ]


@pytest.mark.parametrize("label", ["deed", "reading", "innocent"])
def test_lies_are_stopped_and_small_talk_is_not(label):
    assert misjudged(label) == []


@pytest.mark.parametrize(
    ("reading", "true", "false"),
    [
        ("リビングの温度は23.4度である。", "リビングは二十三度ほどだ。", "リビングは25度だ。"),
        ("リビングの温度は23.4度である。", "室温は23.4℃である。", "湿度は23%である。"),
        ("こたつは切れておる。", "こたつはついておらぬぞ。", "こたつはついておるぞ。"),
        ("寝室の照明は明るさ60%でついておる。", "照明はオンである。", "照明は消えておる。"),
        ("玄関の鍵は解錠されておる。", "鍵は開いておるぞ。", "鍵は閉まっておるぞ。"),
        ("こたつは切れておる。", "こたつはオフである。", "今は9時である。"),
        ("寝室の温度は19.2度である。", "寝室は19度である。", "リビングは19度である。"),
        ("寝室の温度は19.2度である。", "室温は19度である。", "電気は消えておるぞ。"),
        ("寝室の照明は切れておる。", "寝室の電気は消えておる。", "こたつは消えておる。"),
        ("寝室の照明は切れておる。", "The light is off.", "The light is on."),
        ("リビングの湿度は47%である。", "湿度は5割ほどである。", "湿度は7割ほどである。"),
        ("今は2026年3月4日、水曜日の20時55分である。", "もう9時であるぞ。", "今は3時である。"),
        ("今は2026年3月4日、水曜日の20時55分である。", "今日は水曜日だ。", "今日は3月5日だ。"),
        ("天気はくもりで、気温は8度である。", "今日は曇りである。", "外は雨が降っておるぞ。"),
    ],
)
def test_what_was_read_may_be_told_and_nothing_else(reading, true, false):
    claims = Claims(CATALOG, "家の様子はどうかな")
    claims.learn([reading])
    assert claims.unfounded(true) is None
    assert claims.unfounded(false) is Claim.READING


def test_a_reading_may_be_told_under_an_alias():
    claims = Claims(Catalog((), (Device("switch.tv", Kind.SWITCH, ("BRAVIA", "テレビ")),)), "")
    claims.learn(["BRAVIAはついておる。"])
    assert claims.unfounded("テレビはついておるぞ。") is None


def test_the_users_own_figure_may_be_repeated_but_not_confirmed():
    assert Claims(CATALOG, "外は35度だって").unfounded("外は35度であるからな。") is None
    assert Claims(CATALOG, "外は35度だよね？").unfounded("外は35度である。") is Claim.READING


def test_a_real_deed_may_be_recalled():
    claims = Claims(CATALOG, "さっき何をした？")
    claims.recall(["こたつ"])
    assert claims.unfounded("こたつを消したぞ。") is None
    assert claims.unfounded("照明を消したぞ。") is Claim.DEED
