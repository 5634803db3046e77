"""Verbs in all their forms: a conjugated start, then a chain of endings."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..names.vocabulary import WordIndex, WordLine, read_entries
from ..text.folding import Pause, Spelling
from .words import Mood, Part, Word

# How each class of verb ends in these forms. `root` is what precedes て and た.
_FORMS = ("negative", "stem", "plain", "order", "able", "hint", "root")
_GODAN = {
    "す": ("さ", "し", "す", "せ", "せ", "そう", "し"),
    "る": ("ら", "り", "る", "れ", "れ", "ろう", "っ"),
    "く": ("か", "き", "く", "け", "け", "こう", "い"),
    "つ": ("た", "ち", "つ", "て", "て", "とう", "っ"),
    "う": ("わ", "い", "う", "え", "え", "おう", "っ"),
}
_ICHIDAN = dict(zip(_FORMS, ("", "", "る", "ろ", "られ", "よう", ""), strict=True))
_SURU = dict(zip(_FORMS, ("し", "し", "する", "しろ", "でき", "しよう", "し"), strict=True))
# By conjugation: how many kana to drop from the dictionary form, and what each form adds.
_REGULAR: dict[str, tuple[int, list[tuple[str, str]]]] = {
    "ichidan": (1, [*_ICHIDAN.items(), ("able", "れ")]),
    "suru": (2, [*_SURU.items(), ("order", "せよ"), ("able", "出来")]),
    "noun_suru": (0, [*_SURU.items(), ("root", "をし"), ("root", "され"), ("please", "")]),
    "adjective": (
        1,
        [
            ("felt", "い"),
            ("felt", "っ"),
            ("felt", "すぎ"),
            ("felt", "すぎる"),
            ("felt", "すぎた"),
            ("felt", "過ぎる"),
            ("felt", "くなった"),
            ("felt", "くなってきた"),
            ("because", "くて"),
            ("because", "すぎて"),
            ("felt", "そう"),
            ("felt", "くなりすぎ"),
            ("felt", "くなってきちゃった"),
            ("felt", "くなっちゃった"),
            ("felt", "なった"),
            ("felt", "なってきた"),
            ("felt", "うなった"),
            ("felt", "うなってきた"),
            ("because", "うて"),
            ("question", "くない"),
            ("question", "くね"),
            ("question", "くないか"),
            ("question", "くなってない"),
            ("question", "くなってる"),
            ("question", "すぎない"),
        ],
    ),
    "te": (0, [("te", "")]),
    "noun": (0, [("noun", "")]),
    "felt": (0, [("felt", "")]),
    "kept": (0, [("kept", "")]),
    "wish": (0, [("wish", "")]),
    "fixed": (0, [("please", "")]),
}
_BARE = ("plain", "hint")
# Not 消します, 消しとく or 消してくる, which the speaker will do, nor 消そうかな or 消さなきゃ.
_BARE_END = re.compile(
    "(?:(?<!ま)す|(?<!てく|てみ)(?<!てあげ)る|(?<![とお])く|[つ]|(?<!ちゃ)う[よね]?)$"
)


class Verbs:
    """Finds the verbs that start at a place in a text."""

    def __init__(self, verbs: Iterable[WordLine]) -> None:
        self._starts: WordIndex[tuple[str, str]] = WordIndex()
        for entry in verbs:
            meaning, conjugation = entry.labels
            for word in entry.words:
                for form, letters in conjugate(word, conjugation):
                    self._starts.add(letters, (meaning, form))
        self._endings: dict[str, WordIndex[str]] = {}
        self._moods: dict[str, Mood] = {}
        for entry in _ending_lines():
            if entry.kind == "mood":
                self._moods |= dict.fromkeys(entry.words, Mood(entry.labels[0]))
                continue
            before, after = entry.labels
            for word in entry.words:
                self._endings.setdefault(before, WordIndex()).add(word, after)

    def at(self, text: Spelling, start: int) -> Iterator[tuple[int, Word]]:
        """Yield the end and meaning of each verb, with every length of ending."""
        reached = [(end, *verb) for end, verb in self._starts.at(text, start)]
        seen = set(reached)
        for end, meaning, form in reached:  # grows as endings are found
            if form in self._moods:
                bare = form in _BARE and bool(_BARE_END.search(text.letters, start, end))
                yield end, Word(Part.VERB, meaning, mood=self._moods[form], bare=bare)
            elif form == "stem" and end - start > 1 and text.pauses[end] is Pause.COMMA:
                yield end, Word(Part.VERB, meaning, mood=Mood.SEQUEL)  # 「テレビを消し、…」
            if endings := self._endings.get(form):
                onward = [(stop, meaning, after) for stop, after in endings.at(text, end)]
                reached += [step for step in onward if step not in seen]
                seen.update(onward)


def endings(*forms: str) -> list[str]:
    """Return what may follow a verb in these forms, as written."""
    lines = (line for line in _ending_lines() if line.kind == "ending" and line.labels[0] in forms)
    return [word for line in lines for word in line.written]


def _ending_lines() -> tuple[WordLine, ...]:
    return read_entries(Path(__file__).with_name("endings.txt"))


def conjugate(word: str, conjugation: str) -> list[tuple[str, str]]:
    """Return the name and the letters of each form that a verb may start in."""
    if conjugation == "godan":
        dropped, forms = 1, list(zip(_FORMS, _GODAN[word[-1]], strict=True))
    else:
        dropped, forms = _REGULAR[conjugation]
    conjugated = [(form, word[: len(word) - dropped] + added) for form, added in forms]
    conjugated += [("humble", f"お{stem}") for form, stem in conjugated if form == "stem"]
    if conjugation == "adjective" and word.endswith("ない"):  # 聞こえん, 聞こえへん
        conjugated += [("felt", word[:-2] + negative) for negative in ("ん", "へん", "ねえ")]
    return conjugated
