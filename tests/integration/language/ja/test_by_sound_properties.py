"""What holds for matching by sound, whatever the text."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.neko.language.ja.by_sound import (
    Candidates,
    Pronunciations,
    guess,
    hypothesis,
)
from custom_components.neko.language.ja.reflex import ReadingContext
from custom_components.neko.language.ja.reflex.meanings import changes_something
from custom_components.neko.language.ja.text.morae import confusion, morae

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
KANA = [chr(code) for code in range(ord("ぁ"), ord("ゖ") + 1)] + ["ー"]
kana = st.lists(st.sampled_from(KANA), min_size=1, max_size=4).map("".join)
things = st.sampled_from(["けれび", "てれぴ", "かしづき", "えやこむ", "かーてぃん"])


@pytest.fixture(scope="module")
def heard(reflex, names):
    # Any reading at all turns guessing on. The grammar's own kana spellings do the rest.
    words = Pronunciations(Candidates(names, "タマ"), {"": []})

    def heard(text):
        found = hypothesis(reflex.lexicon, words, unicodedata.normalize("NFKC", text), [])
        return guess(reflex, found, ReadingContext(None, lambda _: "on"), lambda _: False)

    return heard


@quick
@given(st.lists(st.characters(codec="utf-8") | st.sampled_from([*KANA, *"電気消1、"]), max_size=12))
def test_any_text_gives_a_guess_or_none(heard, letters):
    found = heard("".join(letters))
    assert found is None or found.understanding.requests


@quick
@given(things, st.sampled_from(["けさないで", "つけないで", "けした", "つけたよ", "けさんで"]))
def test_a_misheard_name_never_makes_an_order_of_a_negation_or_a_report(heard, thing, verb):
    found = heard(thing + verb)
    assert not found or not any(map(changes_something, found.understanding.requests))


@quick
@given(st.integers(16, 30), st.sampled_from(["えやこむ", "えらこん"]))
def test_a_number_stays_as_it_was_written(heard, degrees, thing):
    (request,) = heard(f"りびんぐの{thing}を{degrees}度にして").understanding.requests
    assert request.command.value == degrees


@quick
@given(kana, kana)
def test_confusion_is_the_same_both_ways(one, other):
    for a, b in zip(morae(one), morae(other), strict=False):
        assert 0 <= confusion(a, b) == confusion(b, a) <= 1.1


def test_a_long_vowel_is_one_sound_however_it_is_spelt():
    assert morae("れいぼう") == morae("レーボー") == morae("れえぼお") == ("re", "e:", "bo", "o:")
    assert morae("ティーシャツ") == ("ti", "i:", "sha", "tsu")
