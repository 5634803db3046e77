"""Cutting text into sentences, and rewriting it for the voice."""

import re
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.neko.language.ja.text.read_aloud import for_speech
from custom_components.neko.language.ja.text.sentences import LONGEST, SentenceSplitter
from custom_components.neko.types.facts import Day, Listed
from tests.integration.phrases import JAPANESE

quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)
PIECES = [*"。！？.!?「」『』（）、 \n猫とa3:-/~%¥$℃", "12", "km", "http://", "あ" * 90, "LED"]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)
japanese = st.text("吾輩は猫であるエアコンー、。「」", max_size=30)


def split(*pieces):
    splitter = SentenceSplitter()
    sentences = [sentence for piece in pieces for sentence in splitter.feed(piece)]
    return [*sentences, splitter.take()] if splitter.pending else sentences


@pytest.mark.parametrize(
    "marked",
    [
        "うむ。|つけたぞ！|ほかには？",
        "23.4度である。|寒いな",
        "「行こう！」と言った。|（本当か？）と思う。",
        "『「猫。」だ。』である。|次。",
        "よいか?|よいぞ!|うむ",
        "It is 23.4 degrees. |Enjoy! |See example.org/?q=1",
        "一つ\n|二つ",
        "閉じ」だけ。|続く。",
    ],
)
def test_where_sentences_end(marked):
    assert split(marked.replace("|", "")) == marked.split("|")


def test_a_long_sentence_is_cut_at_a_comma():
    assert split("あ" * 120 + "、いい。") == ["あ" * 120 + "、", "いい。"]


@quick
@given(texts, st.lists(st.integers(0, 300), max_size=8))
def test_sentences_are_the_text_however_it_arrives(text, cuts):
    edges = [0, *sorted(cuts), None]
    pieces = [text[start:end] for start, end in pairwise(edges)]
    sentences = split(text)
    assert sentences == split(*pieces) == split(*text)
    assert "".join(sentences) == text
    assert all(0 < len(sentence) <= LONGEST for sentence in sentences)


@quick
@given(st.text("吾輩は猫3.,a、", max_size=60).map(lambda text: text + "る。"))
def test_a_full_stop_does_not_wait_for_the_next_character(text):
    assert "".join(SentenceSplitter().feed(text)) == text


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("２３．４℃で４７％", "23.4度で47パーセント"),
        ("外は-3°C", "外はマイナス3度"),
        ("20〜25度", "20から25度"),
        ("20-25度", "20から25度"),
        ("22度-25度", "22度から25度"),
        ("-5℃～-1℃", "マイナス5度からマイナス1度"),
        ("ライト-2をつけた", "ライト-2をつけた"),
        ("03-1234-5678へ", "03-1234-5678へ"),
        ("2026-01-05の07:00", "2026年1月5日の7時"),
        ("9:05:30～17:30", "9時5分から17時30分"),
        ("CO2は1,200 ppm", "シーオーツーは1200ピーピーエム"),
        ("12µg/m³と1.5kWh", "12マイクログラム毎立方メートルと1.5キロワット時"),
        ("20m²で300Wh", "20平方メートルで300ワット時"),
        ("電球を2700Kにした", "電球を2700ケルビンにした"),
        ("7:00AMから3 pm", "午前7時から午後3時"),
        ("3時間〜4時間", "3時間から4時間"),
        ("50Hzで10A、±2度", "50ヘルツで10アンペア、プラスマイナス2度"),
        ("example.org/aを見よ", "リンクを見よ"),
        ("4Kテレビ", "4ケーテレビ"),
        ("3LDKのLED", "3エルディーケーのエルイーディー"),
        ("SwitchBotとWi-FiとFire TV", "スイッチボットとワイファイとファイア テレビ"),
        ("￥1,980と$2.50", "1980円と2.50ドル"),
        ("https://example.org/a?b=1を見よ", "リンクを見よ"),
        ("Turn the TV on", "Turn the TV on"),
    ],
)
def test_what_the_voice_is_given(written, said):
    assert for_speech(written) == said


@quick
@given(texts)
def test_no_address_is_read_out(text):
    assert not re.search(r"https?://[!-~]", for_speech(text))


@quick
@given(japanese, st.decimals(-50, 999, places=1), japanese)
def test_a_reading_keeps_its_value_and_the_words_around_it(before, value, after):
    said = f"{before}は{str(value).replace('-', 'マイナス')}度{after}"
    assert for_speech(f"{before}は{value}℃{after}") == said


@pytest.mark.parametrize(
    ("day", "told"),
    [((2029, 12, 31), "おととい"), ((2029, 12, 30), "2029年12月30日"), ((2030, 4, 1), "4月1日")],
)
def test_a_day_has_its_year_only_when_that_is_another(day, told):
    assert JAPANESE.words(Day(date(*day[:3]), date(2030, 1, 2))) == told


@pytest.mark.parametrize(
    ("names", "told"),
    [("春夏", "春と夏"), ("春夏秋冬", "春、夏、秋、冬"), ("月火水木金", "月、火、水など5件")],
)
def test_a_long_list_is_cut_short_and_counted(names, told):
    assert JAPANESE.words(Listed(list(names))) == told
