"""Tries lessons before all other readers, and taught phrases after them."""

import re
from dataclasses import replace

from ....lessons import TAKE_BACK
from ...text.folding import Spelling, spell
from ...text.patterns import any_of
from ..dialogue import Understanding
from ..may_act import ends_asking
from ..readers import Reader, Sentence
from ..routines.greetings import only_greeting
from ..small_words import retracts
from ..targets import Scope
from .common import FROM_NOW, JustTaught, body_of, teaching
from .naming import NAME, read_naming
from .new_words import is_bare_greeting, is_free
from .phrases import WHEN_SAID, read_cue_lesson, read_phrase, read_phrase_lesson
from .reviewing import UNLEARNS_IT, read_review
from .usual import USUALLY, read_usual_lesson, read_with_usual

_MAY_TEACH = re.compile(
    f"{WHEN_SAID.pattern}|{NAME}|{FROM_NOW}|{USUALLY.pattern}|"
    + any_of(
        "呼 よぶ よび よぼ よんで 名付 名づ なづけ のこと の事 の名 合図 あいず 一言 ひとこと け声"
        " ルーティン ルーチン ショートカット 教えた おしえた 教わ おそわ 覚え おぼえ 登録 言葉"
        " ことば フレーズ 命名 イコール ようにし"
    )
)
_MAX_GUARDED = 1000  # characters
_OPENING = 50  # letters, in which the phrase comes


def read_taught(sentence: Sentence, read_loosely: Reader) -> Understanding | None:
    """Return what a sentence means, given what has been taught.

    The sentence's own grammar must account for every word. `read_loosely` may pass over a reason.
    """
    letters = sentence.text.letters
    lessons = sentence.scope.names.catalog.lessons
    if isinstance(last := sentence.scope.dialogue.subject, JustTaught):
        # 「今の忘れて」 would else forget the talk, and leave the lesson.
        unlearns = any(e.id == last.learnt for e in lessons) and UNLEARNS_IT.fullmatch(letters)
        if unlearns or retracts(sentence.lexicon, sentence.text):
            return teaching(TAKE_BACK)
    if _MAY_TEACH.search(letters) or any(e.letters and e.letters in letters for e in lessons):
        exactly = sentence.clause_grammar

        def with_usual(scope: Scope, text: Spelling) -> Understanding | None:
            part = replace(sentence, scope=scope, text=text)
            return _with_usual(part, lambda each: exactly(each.scope, each.text))

        if lesson := _read_lesson(replace(sentence, clause_grammar=with_usual)):
            return lesson
    meant = _with_usual(sentence, read_loosely)
    # A name or a routine that the owner adds later comes before a phrase.
    if lessons and (
        is_free(meant)
        or (is_bare_greeting(meant) and only_greeting(sentence.lexicon, sentence.text))
    ):
        return read_phrase(sentence) or meant
    return meant


def _read_lesson(sentence: Sentence) -> Understanding | None:
    text, from_now = body_of(sentence)
    return (
        read_review(sentence, text)
        or read_usual_lesson(sentence, text)
        or read_naming(sentence, text, from_now=from_now)
        or read_phrase_lesson(sentence, text, from_now=from_now)
        or read_cue_lesson(sentence, text)
    )


def _with_usual(sentence: Sentence, read: Reader) -> Understanding | None:
    letters, names = sentence.text.letters, sentence.scope.names
    if not USUALLY.search(letters) or any(
        USUALLY.search(each) and each in letters for each in names.device_letters.values()
    ):
        return read(sentence)

    def reworded(words: str) -> Understanding | None:
        return _with_usual(replace(sentence, text=spell(words)), read)

    return read_with_usual(sentence, reworded) or read(sentence)


def is_unread_lesson(text: str) -> bool:
    """Tell whether a text that was too long or too hard to read would teach a phrase."""
    if len(text) > _MAX_GUARDED:
        return False
    spelling = spell(text)
    return bool(WHEN_SAID.search(spelling.letters, 0, _OPENING)) and ends_asking(spelling)
