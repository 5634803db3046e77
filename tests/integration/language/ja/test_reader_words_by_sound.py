"""The words that only a reader knows, misheard. The readings stand in for the engine's."""

from dataclasses import replace

import pytest

from custom_components.neko.language.ja.by_sound import (
    Candidates,
    Pronunciations,
    guess,
    hypothesis,
    mend,
)
from custom_components.neko.language.ja.by_sound.hint import hint
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.reflex import ReadingContext, Reflex
from custom_components.neko.language.ja.text.morae import Reading
from custom_components.neko.types.catalog import Catalog
from custom_components.neko.types.commands import Action

KANA = {
    **dict.fromkeys(("全灯", "全党"), "ゼントウ"),
    **dict.fromkeys(("割り勘", "割り感"), "ワリカン"),
    **dict.fromkeys(("合", "号"), "ゴウ"),
    "警報": "ケイホウ",
}


def readings(text):
    found = ((text.find(word), word, kana) for word, kana in KANA.items() if word in text)
    return [Reading(at, at + len(word), kana, True) for at, word, kana in found]


@pytest.fixture(scope="module")
def heard(names):
    selecting = (replace(e, actions=e.actions | {Action.SELECT}) for e in names.catalog.devices)
    names = Names(replace(names.catalog, devices=tuple(selecting)))
    reflex = Reflex(names, "タマ")
    candidates = Candidates(names, "タマ")
    words = Pronunciations(candidates, {each: readings(each) for each in candidates.unread})
    situation = ReadingContext(names.catalog.areas[0], lambda _: "on")

    def heard(text):
        found = hypothesis(reflex.lexicon, words, text, readings(text))
        best = guess(reflex, found, situation, lambda _: False) or mend(reflex, found, situation)
        return best and best.text + "?" * bool(best.doubt)

    return heard


def test_a_homophone_is_taken_and_an_order_that_only_sounds_near_is_asked_about(heard):
    wanted = {
        "全党にして": "全灯にして",
        "3000円を3人で割り感": "3000円を3人で割り勘",
        "お米2号は何グラム": "お米2合は何グラム",
        "チャンレル変えて": "チャンネル変えて?",
    }
    assert {text: heard(text) for text in wanted} == wanted


@pytest.mark.parametrize(
    "text", ["全党にした", "全党にする", "全党にしないで", "けれびを消す", "けれびをけした"]
)
def test_no_order_is_made_of_what_only_tells(heard, text):
    assert heard(text) is None


def test_the_hint_has_the_words_for_what_the_home_has(names):
    words = {"暖房", "音量", "風量", "風向き", "首振り", "チャンネル"}
    assert words <= set(hint("タマ", names.catalog, None).split("、"))
    assert words.isdisjoint(hint("タマ", Catalog((), ()), None).split("、"))
