"""Telling a hint that is read back from speech that uses its words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neko_engine.stt import hint

HOME = ["リビング", "寝室", "エアコン", "リビングの照明", "TV", "ライト２"]


@pytest.mark.parametrize(
    "transcript",
    [
        "リビング、寝室、エアコン、リビングの照明、TV、ライト２",
        "寝室 エアコン リビングの照明。",
        "リビングの照明、ｔｖ、ライト2",
        "寝室、リビング、寝室、寝室、リビ",
    ],
)
def test_echoes(transcript):
    assert hint.is_echo(transcript, HOME)


@pytest.mark.parametrize(
    "transcript",
    ["", "寝室", "寝室、エアコン", "リビングの照明", "リビング、寝室、エアコン、全部消して"],
)
def test_speech(transcript):
    assert not hint.is_echo(transcript, HOME)


def test_an_echo_takes_its_alternatives_with_it():
    echo = "リビング、寝室、エアコン"
    assert hint.without_echoes([echo, "リビング、寝室、エアコンを"], HOME) == []
    assert hint.without_echoes(["寝室", echo, "真実"], HOME) == ["寝室", "真実"]


@given(st.permutations(HOME), st.sampled_from(["、", ",", ", ", "，", "\n", "\r\n", "、、"]))
def test_any_usual_separator_gives_the_same_words(names, separator):
    assert hint.words(separator.join(names * 2)) == names


@given(st.lists(st.sampled_from([*HOME, "、", "と", " "])))
def test_a_request_is_never_an_echo(pieces):
    assert not hint.is_echo("".join(pieces) + "を消して", HOME)


@given(st.text(), st.text())
def test_words_survive_rejoining_and_no_hint_has_no_echo(prompt, transcript):
    words = hint.words(prompt)
    assert hint.words(hint.SEPARATOR.join(words)) == words
    assert len(words) >= 1 or not hint.is_echo(transcript, words)
