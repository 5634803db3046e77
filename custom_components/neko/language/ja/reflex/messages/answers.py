"""Reads what follows the cat's question about a message: its words, its receiver, a correction."""

from dataclasses import replace

from .....types.facts import Fact
from ...text.folding import Pause, Spelling, spell
from ..dialogue import Dialogue, Understanding
from ..meanings import Say, Simple
from ..readers import Sentence
from ..schedule import own_words
from ..set_phrases import set_phrase
from ..small_words import hesitates, part_of, retracts
from ..words import Mood, Part
from .drafts import Draft, proposing
from .frames import Frame, Frames, deed_of, has_stranger
from .quotes import front_of, is_a_hail, quotes, words_of

_TEXT, _WHO, _CONFIRM = "ask.message_text", ("ask.message_for", "ask.which_phone"), "ask.confirm"
_INSTEAD = "じゃなくて"


def read_answer(sentence: Sentence, text: Spelling, draft: Draft) -> Understanding | None:
    """Return the draft as it now stands. What is no answer is left to the other readers."""
    asked, lexicon = sentence.scope.situation.asked, sentence.lexicon
    if asked not in (_TEXT, *_WHO, _CONFIRM) or not text.letters:
        return None
    rest = _after_correction(sentence, text)
    if retracts(lexicon, text, "no") or _forbids(rest):
        return Understanding((Simple.NO,), Dialogue())
    if asked == _TEXT and (
        hesitates(lexicon, text) or is_a_hail(text) or _accepts(sentence, draft)
    ):
        return Understanding((Say(Fact(_TEXT)),), Dialogue(subject=draft))
    corrects = len(rest.letters) < len(text.letters)
    if asked == _CONFIRM and not corrects and _agrees(sentence, text, draft):
        return Understanding((Simple.YES,), Dialogue())
    if asked == _TEXT:
        amended = (corrects and _readdressed(sentence, rest, draft)) or _dictated(
            sentence, text, draft
        )
    else:
        amended = _readdressed(sentence, rest, draft)
        if asked == _CONFIRM and not amended:
            amended = _reworded(sentence, rest, draft, corrects=corrects)
    return proposing(sentence.scope.names, amended) if amended else None


def _accepts(sentence: Sentence, draft: Draft) -> bool:
    situation = replace(sentence.scope.situation, confirming=True)
    return draft.offered and set_phrase(sentence.lexicon, sentence.text, situation) is Simple.YES


def _agrees(sentence: Sentence, text: Spelling, draft: Draft) -> bool:
    """Tell whether 「うん、パパに送信して」 asks for just what was read back."""
    said = Frames(sentence, text).whole()
    if not (said and said.deed and said.asks) or Pause.QUESTION in text.pauses:
        return False
    names = sentence.scope.names
    again = proposing(names, replace(draft, frame=draft.frame | said))
    return not said.app and again.requests == proposing(names, draft).requests


def _forbids(text: Spelling) -> bool:
    """Tell whether it is 「送らないで」."""
    return any(
        end == len(text.letters)
        and verb.mood is Mood.PROHIBITION
        and deed_of(text.letters, verb.label)
        for end, verb in own_words()[0].at(text, 0)
    )


def _after_correction(sentence: Sentence, text: Spelling) -> Spelling:
    """Return what follows 「あ、違う、」."""
    start = position = 0
    while position < len(text.letters):
        corrections = (
            e for e in sentence.lexicon.at(text, position) if e.word.part is Part.CORRECTION
        )
        # Of 「違うよ」 and 「違う、よろしく」, only the first has a よ to spare.
        whole = [e for e in corrections if e.pause or not any(text.pauses[position + 1 : e.end])]
        if not (token := max(whole, key=lambda each: each.end, default=None)):
            break
        position = token.end
        start = position if token.word.label in ("strong", "again") else start
    return part_of(text, start, len(text.letters))


def _readdressed(sentence: Sentence, text: Spelling, draft: Draft) -> Draft | None:
    """Read 「ママに」, 「ママにも」, and a bare 「ママ」."""
    said = Frames(sentence, text, answer=True).whole()
    if not (said and said.to):
        return None
    too = "にも" in text.letters or text.letters.endswith("も")
    to = tuple(dict.fromkeys((*draft.frame.to, *said.to))) if too else said.to
    return replace(draft, frame=replace(draft.frame | said, to=to))


def _quoted(sentence: Sentence, text: Spelling, draft: Draft) -> Draft | None:
    """Read 「お風呂だよって」, with or without its verb, and with any new receiver."""
    frames = Frames(sentence, text)
    for end, quote_end, back in quotes(frames):
        if not (back.asks or text.letters[end:quote_end] == "って"):
            continue
        start, front = front_of(frames, 0, end, back)
        # Asked for the words to パパ, 「ママに電話してって」 is those.
        dictates = sentence.scope.situation.asked == _TEXT and front.to != draft.frame.to
        if dictates or has_stranger(front):
            start, front = 0, Frame()
        if words := words_of(text, start, end):
            return Draft(draft.frame | front | back, words)
    return None


def _dictated(sentence: Sentence, text: Spelling, draft: Draft) -> Draft | None:
    words = words_of(text, 0, len(text.letters))
    return _quoted(sentence, text, draft) or (replace(draft, words=words) if words else None)


def _reworded(sentence: Sentence, text: Spelling, draft: Draft, *, corrects: bool) -> Draft | None:
    """Read 「牛乳じゃなくて卵」 as a change of one word. 「違う、電気消して」 is no message."""
    new = _quoted(sentence, text, draft)
    wrong, instead, right = (new.words if new else text.written(0, len(text.letters))).partition(
        _INSTEAD
    )
    if instead and wrong and (right := right.strip("、 ")) and wrong in draft.words:
        before, _, after = draft.words.partition(wrong)
        is_whole = new or (after and spell(right).letters.endswith(spell(after).letters[-1:]))
        return replace(new or draft, words=before + right + ("" if is_whole else after))
    if new or not corrects or sentence.read(text.source, Dialogue()):
        return new
    words = words_of(text, 0, len(text.letters))
    return replace(draft, words=words) if words and not Frames(sentence, text).at(0) else None
