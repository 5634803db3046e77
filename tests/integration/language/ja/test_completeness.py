"""How long a pause may be, by the words before it."""

import pytest

from custom_components.neko.language.ja.reflex import ReadingContext
from custom_components.neko.language.ja.reflex.completeness import Completeness, completeness

SITUATION = ReadingContext(None, lambda _: "on", people=("パパ",))


@pytest.mark.parametrize(
    ("wanted", "texts"),
    [
        (Completeness.UNFINISHED, "ご飯できたよって パパに パパに牛乳買ってきてって 米津玄師の"),
        (Completeness.UNFINISHED, "1980円の 128かける 3たす 電気を消すのを"),
        (Completeness.SENTENCE, "リビングの電気を消す ご飯できたよってみんなに伝えて 荷物を持って"),
        (Completeness.COMPLETE, "リビングの電気を消して 128かける7は？"),
    ],
)
def test_a_pause_inside_a_sentence_is_waited_out(reflex, wanted, texts):
    found = {
        text: completeness(reflex.lexicon, text, reflex.understand(text, SITUATION), SITUATION)
        for text in texts.split()
    }
    assert found == dict.fromkeys(found, wanted)
