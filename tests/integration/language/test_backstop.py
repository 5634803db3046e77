"""Which of the model's sentences claim a deed or a reading."""

import random

import pytest

from custom_components.neko.language.backstop import Backstop, Claim
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from measure.replies import KNOWN_FAILURES, TURNS, misjudged, read_sentences, read_turns

ROOMS = ("リビング", "寝室", "書斎", "玄関", "キッチン")
NAMES = ("照明", "こたつ", "玄関の鍵", "映画モード", "コーヒーメーカー", "温度", "チャイム")
CATALOG = Catalog(
    tuple(Area(room, (room,)) for room in ROOMS),
    tuple(Device(f"switch.{number}", Kind.SWITCH, (name,)) for number, name in enumerate(NAMES)),
)


def test_the_corpus_has_only_its_known_failures():
    harmless_turns = [each for each in read_turns(TURNS) if each.harmless]
    wrong = misjudged([*read_sentences(), *harmless_turns])
    known = [line for line in KNOWN_FAILURES.read_text().splitlines() if not line.startswith("#")]
    assert [f"{each.said}|{each.reply}" for each in wrong] == known


@pytest.mark.parametrize(
    ("remark", "spoken"),
    [
        ("リビングは23度であるな。", True),
        ("眠くなってきたのである。", True),
        ("窓を開けるとよいぞ。", True),
        ("25度くらいかな。", False),
        ("こたつがぬくぬくであるな。", False),
        ("準備は整えておいたぞ。", False),
    ],
)
def test_unprompted_it_names_only_what_it_has_read(remark, spoken):
    backstop = Backstop(CATALOG)
    backstop.learn(["リビングの温度は23.4度である。"])
    assert (backstop.unfounded(remark) is None) is spoken


def test_a_name_of_one_letter_is_no_trouble():
    catalog = Catalog((Area("a", ("庭",)),), (Device("cover.a", Kind.COVER, ("窓",)),))
    assert Backstop(catalog, "寒いね").unfounded("窓を閉めたぞ。") is Claim.DEED


def test_a_reminder_may_be_retold():
    backstop = Backstop(CATALOG, "そういえばさ")
    assert backstop.unfounded("鍵は引き出しに入れたぞ。") is Claim.DEED
    backstop.quote(["鍵は引き出しに入れた"])
    assert backstop.unfounded("鍵は引き出しに入れたぞ。") is None


def test_any_jumble_of_the_corpus_is_judged_alike_at_either_width():
    rng, replies = random.Random(1), [each.reply for each in read_sentences()]
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
    for _ in range(300):
        said, text = (
            "".join(each[rng.randrange(len(each)) :] for each in rng.sample(replies, 3))
            for _ in range(2)
        )
        judged = Backstop(CATALOG, said).unfounded(text)
        assert Backstop(CATALOG, said).unfounded(text.translate(wide)) is judged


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
    claims = Backstop(CATALOG, "家の様子はどうかな")
    claims.learn([reading])
    assert claims.unfounded(true) is None
    assert claims.unfounded(false) is Claim.READING


def test_a_reading_may_be_told_under_an_alias():
    claims = Backstop(Catalog((), (Device("switch.tv", Kind.SWITCH, ("BRAVIA", "テレビ")),)), "")
    claims.learn(["BRAVIAはついておる。"])
    assert claims.unfounded("テレビはついておるぞ。") is None


def test_the_users_own_figure_may_be_repeated_but_not_confirmed():
    assert Backstop(CATALOG, "外は35度だって").unfounded("外は35度であるからな。") is None
    assert Backstop(CATALOG, "外は35度だよね？").unfounded("外は35度である。") is Claim.READING


def test_a_real_deed_may_be_recalled():
    claims = Backstop(CATALOG, "さっき何をした？")
    claims.recall(["こたつ"])
    assert claims.unfounded("こたつを消したぞ。") is None
    assert claims.unfounded("照明を消したぞ。") is Claim.DEED
