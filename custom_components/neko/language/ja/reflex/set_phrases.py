"""Utterances made only of set phrases: yes, no, "take that back", and a recogniser's noise."""

import re

from ..text.folding import Pause, Spelling, fold
from .dialogue import Dialogue, ReadingContext
from .lexicon import Lexicon
from .meanings import Simple
from .words import Mood, Part, Word

# 「うーん」 is spelt like 「うん」, and must not open a door.
_HESITATION = re.compile(r"う[ー〜~]+ん")
_ECHOES = {Mood.REQUEST: "yes", Mood.PROHIBITION: "no"}


def set_phrase(lexicon: Lexicon, text: Spelling, situation: ReadingContext) -> Simple | None:
    """Return what an utterance such as 「うん、お願い」 means at this point of the dialogue."""
    meanings = _meanings(lexicon, text, echoes=not situation.guessed)
    dialogue = situation.dialogue or Dialogue()
    if meanings == {"noise"}:
        return Simple.NOISE
    asked = situation.confirming or situation.guessed
    if (asked or dialogue.waiting) and meanings & {"no", "undo", "retract"}:
        return Simple.NO
    # After a chat, 「やっぱやめた」 is not about a light of ten minutes ago.
    if meanings - {"no"} == {"undo"} or (meanings - {"no"} == {"retract"} and dialogue.acted):
        return Simple.UNDO
    sure = Pause.QUESTION not in text.pauses and not _HESITATION.search(fold(text.source))
    offered = dialogue.waiting and len(dialogue.devices) == 1
    return Simple.YES if (asked or offered) and meanings == {"yes"} and sure else None


def _meanings(lexicon: Lexicon, text: Spelling, *, echoes: bool) -> set[str]:
    meanings: set[str] = set()
    position = 0
    while position < len(text.letters):
        found = list(lexicon.phrases.at(text, position))
        found += [
            (token.end, meaning)
            for token in lexicon.at(text, position)
            if (meaning := _as_answer(token.word)) is not None and (echoes or not token.word.mood)
        ]
        if not found:
            return set()
        position, meaning = max(found, key=lambda word: word[0])
        meanings.add(meaning)
    return meanings - {""}


def _as_answer(word: Word) -> str | None:
    """Return what a word adds to an answer. 「開けて」 repeats the question, and so agrees."""
    if word.part is Part.CORRECTION and word.label == "strong":
        return "no"
    if word.part in (Part.FILLER, Part.CORRECTION, Part.THEN):
        return ""
    return _ECHOES.get(word.mood) if word.mood and word.label == "open" else None
