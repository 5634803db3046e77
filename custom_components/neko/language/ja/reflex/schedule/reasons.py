"""Sets aside the reason that is given for a request, and keeps the day that it names."""

import re

from ...text.folding import spell
from ...time import SaidTime
from ..readers import Sentence
from .pieces import Cut, Piece, Sort, cut

_REASON = re.compile(
    "(?<=[だやいるたうくすむぶ])(?:から|ので|さかい|けん)|なので|なんで|のために?|ないように|(?<=[いる])んで"
    "|(?<=[いだる])し(?![てとろ])|(?<=んだ)けど|(?<=なんや)けど|(?<=んです)(?:が|けど)"
)
# 「7時に帰るからつけといて」 is for 7時 all the same.
_ARRIVING = re.compile("に?は?(?:帰る|かえる|戻る|もどる|着く|起きる|おきる)")
_ENDS = re.compile("[のだよねわなやいる]|(?<=で)す|(?<=ね)ん")


def without_reason(sentence: Sentence, said: Cut) -> Cut | None:
    """Return 「明日は休みだから9時に起こして」 as 「明日 9時に起こして」."""
    text, size = said.text, len(said.text.letters)
    reasons = [each.end() for each in _REASON.finditer(text.letters)]
    # 「明日遠足なの、6時に起こして」
    remarks = [at for at in range(3, size) if text.pauses[at] and _ENDS.match(text.letters, at - 1)]
    if not (reasons := reasons or remarks):
        return None
    start, end = reasons[-1], size
    if start >= size - 1:  # 「6時に起こして、会議だから」
        verbs = (each.end for each in said.of(Sort.VERB) if each.asks_for and each.end < size - 3)
        start, end = 0, next(verbs, 0)
    inside = said.only([each for each in said.pieces if start <= each.start < end])
    reason = said.only([each for each in said.pieces if each not in inside.pieces])
    wakes = any(each.label == "wake" for each in inside.pieces)
    # 「7時に出るから起こして」 does not say when to ring, and 「7時に起きるから」 does.
    rises = not inside.times and any(each.label in ("rise", "wake") for each in reason.pieces)
    leaves_it = rises and [each.label for each in inside.of(Sort.VERB)] == ["please"]
    if not (inside.times or inside.of(Sort.ITEM) or wakes or leaves_it):
        return None
    kept = [
        said.written([each]) + "に" * rises
        for each in reason.pieces
        if each.time and (rises or _is_a_coming_day(each.time))
    ]
    dated = any(each.has_day or each.seconds for each in inside.times)
    words = " ".join([*([] if dated else kept), text.written(start, end)])
    words += "、起こして" * leaves_it  # 「明日は5時起きだからよろしく」
    return cut(sentence.lexicon, spell(words + "？" * said.is_asked), sentence.scope.effort)


def is_in_reason(said: Cut, piece: Piece) -> bool:
    """Tell whether a time only explains the order after it: 「2時間もついてるから消して」."""
    letters = said.text.letters
    reason = _REASON.search(letters, piece.end)
    if not (reason and piece.time) or reason.end() >= len(letters) - 1:
        return False
    if any(e.asks_for and piece.end <= e.start < reason.start() for e in said.pieces):
        return False
    return not (piece.time.has_clock and _ARRIVING.fullmatch(letters, piece.end, reason.start()))


def _is_a_coming_day(time: SaidTime) -> bool:
    return time.has_day and not time.has_clock and (time.days is None or time.days > 0)
