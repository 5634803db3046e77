"""Folding and numbers."""

import pytest

from custom_components.neko.language.ja.text.folding import Pause, fold, spell
from custom_components.neko.language.ja.text.numbers import numbers_at


@pytest.mark.parametrize("text", ["ライト2", "ﾗｲﾄ２", "らいと2"])
def test_fold_joins_widths_and_kana(text):
    assert fold(text) == "らいと2"


def test_spelling_remembers_how_it_was_written():
    text = spell("ねえ、ﾍﾟﾝﾀﾞﾝﾄ ヒーター？")
    assert text.letters == "ねえぺんだんとひた"
    assert text.written(2, 7) == "ﾍﾟﾝﾀﾞﾝﾄ"
    assert text.written(7, 9) == "ヒーター"
    assert [text.pauses[at] for at in (2, 7, 9)] == [Pause.COMMA, Pause.SPACE, Pause.QUESTION]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("２６", 26),
        ("26.5", 26.5),
        ("二十六", 26),
        ("二十 六", 26),
        ("二十六点五", 26.5),
        ("にじゅうろく", 26),
        ("百", 100),
        ("二千七百", 2700),
        ("1 20", 1),
    ],
)
def test_longest_number(text, value):
    assert max(numbers_at(spell(text), 0))[1] == value
