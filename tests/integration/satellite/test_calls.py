"""Which transcripts call the cat, and which stop a timer."""

import random

import pytest

from custom_components.neko.language.ja.reflex.called_by_name import (
    is_called,
    is_only_a_call,
    stops_the_bell,
)


@pytest.mark.parametrize(
    "text",
    [
        *("ねこ、電気つけて", "猫電気つけて", "ネコ テレビ消して", "ﾈｺテレビ消して", "Neko, hello"),
        *("電気つけてねこ", "おいねこおはよう", "ねこちゃんおはよう", "ねこー、いま何時"),
        *("ねこおはよう", "タマ、おいで", "たまさん暑い", "今日は暑いね、たま"),
        *("猫、ただいま。", "おすすめの映画ある？猫。", "ねこ、犬にぶどうをあげても大丈夫？"),
        *("うさぎって何を食べるの、ねこちゃん？", "ねこ、お腹すいたよ", "ねこ、明日は傘いるの？"),
        *("猫、アレルギーの薬を買い物リストに入れて", "ねこ、私はピーマンが苦手", "ねーこ、おいで"),
        *(
            "ただいま、ねこ、こたつ消して",
            "うーん、ねこ、こたつ消して",
            "こたつ消して、ねこ、お願い",
        ),
    ],
)
def test_the_name_is_heard_in_any_spelling_and_place(text):
    assert is_called(text, "タマ")


@pytest.mark.parametrize(
    "text",
    [
        *("電気つけて", "", "いいねこの服", "そうだねこれは高い", "ね、これ見て", "たまには外で"),
        *("そうだね、こうしよう", "暑いね。今年は", "たまごを買う", "nekomimi"),
    ],
)
def test_the_same_letters_inside_other_words_are_not_a_call(text):
    assert not is_called(text, "タマ")


@pytest.mark.parametrize(
    "text",
    [
        *("隣の家の猫、かわいいよね", "猫が好きなんです", "猫、飼ってるんですか？", "うちの猫"),
        *(
            "猫舌なんだ",
            "ねこ、いいなあ。",
            "好きな動物は、猫",
            "タマのごはん買った？",
            "犬派？猫？",
        ),
    ],
)
def test_a_mention_is_not_a_call(text):
    assert not is_called(text, "タマ")


@pytest.mark.parametrize(
    ("text", "alone"),
    [("ねこ。", True), ("ねえ、ネコちゃん！", True), ("タマ、タマ", True), ("ねこ、暑い", False)],
)
def test_a_call_with_no_request_is_told_apart(text, alone):
    assert is_only_a_call(text, "タマ") == alone


@pytest.mark.parametrize(
    ("text", "stops"),
    [
        *((text, True) for text in ("止めて", "ねこ、タイマーを止めてください。", "ストップ！")),
        *((text, True) for text in ("はいはい、わかった", "もういいよ", "ＯＫ", "アラーム消して")),
        *((text, False) for text in ("テレビ止めて", "止めないで", "タイマー", "", "あと3分")),
    ],
)
def test_only_a_plain_stop_is_for_the_bell(text, stops):
    assert stops_the_bell(text, "タマ") == stops


def test_any_text_and_any_name_are_safe_and_a_call_at_the_start_is_always_heard():
    choose = random.Random(0).choices
    for length in range(300):
        text = "".join(choose("ねこネコ猫ﾈｺﾞ㌔ー、。 a(*\\\u3099\0", k=length % 20))
        name = "".join(choose("た(*\\ー", k=length % 4))
        assert is_called(f"ねこ、{text}", name)
        assert isinstance(is_called(text, name) or stops_the_bell(text, name), bool)
