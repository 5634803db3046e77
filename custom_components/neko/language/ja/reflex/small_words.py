"""Takes the cat's name and the fillers off a sentence whose other words may be unknown."""

import re
from dataclasses import dataclass

from ..text.folding import Pause, Spelling, spell
from ..text.goods import goods_at
from ..text.patterns import any_of
from .lexicon import Lexicon
from .words import Part, Token

_SMALL = (Part.FILLER, Part.ALSO, Part.THEN, Part.CORRECTION)
_HIRAGANA = re.compile("[ぁ-ゖー]+")
_KATAKANA = re.compile("[ァ-ヶー]+")
_POINTS = ("あの", "その", "あんな")
_SENTENCE_END = re.compile("(?:[てたよねなる]|ください|下さい|お願い|ちょうだい|っけ)$")
_SECOND_THOUGHT = re.compile(f"{any_of('やっぱ やっぱり')}{any_of('いい いいや いらない')}$")
_HESITATES = re.compile(
    "(?:ちょっと|少し)?[待ま]って[ね]?|.{0,4}っけ|[わ分]か(?:らない|らん|んない)|どうしよう(?:かな)?"
)


@dataclass(frozen=True, slots=True)
class Core:
    """What is left, and what the opening words said of it."""

    text: Spelling
    adds: bool = False  # 「あと」
    corrects: bool = False  # 「やっぱり」
    replaces: bool = False  # 「じゃなくて」


def core_of(lexicon: Lexicon, text: Spelling, begins: re.Pattern[str] | None = None) -> Core:
    """Return the 「バターも」 of 「ねこ、あとバターも」. `begins` matches known words."""
    start = position = 0
    passed: list[Token] = []
    while position < len(text.letters) and (token := _small_at(lexicon, text, position)):
        passed.append(token)
        position = token.end
        if _ends_a_word(text, token) or (begins and begins.match(text.letters, position)):
            start = position
    words = [token.word for token in passed if token.end <= start]
    corrections = {word.label for word in words if word.part is Part.CORRECTION}
    return Core(
        part_of(text, start, _before_name(lexicon, text, start)),
        any(word.part is Part.ALSO for word in words),
        bool(corrections & {"strong", "again"}),
        "strong" in corrections,
    )


def part_of(text: Spelling, start: int, end: int) -> Spelling:
    """Return some letters as a text of their own, which is a question if they were."""
    if (start, end) == (0, len(text.letters)):
        return text
    return spell(text.written(start, end) + "?" * (text.pauses[end] is Pause.QUESTION))


def retracts(lexicon: Lexicon, text: Spelling, *more: str) -> bool:
    """Tell whether it is 「今のなし」, 「やっぱりいい」 or a set phrase that means `more`."""
    return bool(_SECOND_THOUGHT.search(text.letters)) or any(
        end == len(each.letters) and meaning in ("retract", *more)
        for each in (text, core_of(lexicon, text).text)
        for end, meaning in lexicon.phrases.at(each, 0)
    )


def hesitates(lexicon: Lexicon, text: Spelling) -> bool:
    """Tell whether an answer is only 「ちょっと待って」 or 「えーと、なんだっけ」."""
    return any(_HESITATES.fullmatch(e.letters) for e in (text, core_of(lexicon, text).text))


def _small_at(lexicon: Lexicon, text: Spelling, start: int) -> Token | None:
    small = [token for token in lexicon.at(text, start) if token.word.part in _SMALL]
    token = max(small, key=lambda each: each.end, default=None)
    # 猫砂 and さといも only begin as one does.
    return token if token and token.end - start >= goods_at(text.letters, start) else None


def _ends_a_word(text: Spelling, token: Token) -> bool:
    if token.pause or token.end == len(text.letters):
        return True
    written, rest = text.written(token.start, token.end), text.written(token.end, token.end + 1)
    if written in _POINTS or (_KATAKANA.fullmatch(written) and _KATAKANA.match(rest)):
        return False
    if len(written) == 1 and _HIRAGANA.match(written):
        return False
    changes_script = _HIRAGANA.match(written[-1]) and not _HIRAGANA.match(rest)
    return bool(changes_script) or goods_at(text.letters, token.end) > 1


def _before_name(lexicon: Lexicon, text: Spelling, start: int) -> int:
    """Return where a sentence ends that is followed by 「、ねこちゃん」 or 「、ありがとう」."""
    size = len(text.letters)
    for position in range(max(start + 2, size - 10), size - 1):
        apart = text.pauses[position] >= Pause.COMMA
        if (apart or _SENTENCE_END.search(text.letters, start, position)) and any(
            token.end == size and token.word.part is Part.FILLER and (apart or not token.word.label)
            for token in lexicon.at(text, position)
        ):
            return position
    return size
