"""Every example in docs/speech.md does what its section says."""

import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[4] / "docs/speech.md"
ORDER = r"(undo; )?\w+\.\w+"
# How the requests begin, by section. None is for what goes to the model.
SECTIONS = {
    "Orders": ORDER,
    "Naming a device": ORDER,
    "Several things at once": ORDER,
    "Following up": rf"{ORDER}|undo$",
    "Questions": "read|list|time|date|forecast|agenda",
    "Timers and lists": "timer|cancel_timer|add|remove|read todo",
    "What Neko answers without acting": "later|other_time|all_but_a_room|missing|choose",
    "What goes to the model": None,
}
# These need the engine or a microphone: see test_by_sound.py and test_stt.py.
OF_SPEECH = ("Misheard words", "When Neko stops listening")


def examples():
    for section in MANUAL.read_text(encoding="utf-8").split("\n## ")[1:]:
        title, _, body = section.partition("\n")
        if title in OF_SPEECH:
            continue
        for said in re.findall(r"「.+?」(?: → 「.+?」)*", body):
            yield pytest.param(title, re.sub("[「」]", "", said), id=said)


@pytest.mark.parametrize(("title", "said"), list(examples()))
def test_example(hear, title, said):
    if (expected := SECTIONS[title]) is None:
        assert hear(said) is None
    else:
        assert re.match(expected, hear(said) or "")
