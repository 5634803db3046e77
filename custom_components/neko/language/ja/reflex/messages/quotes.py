"""Finds where a message ends, and takes it out as it was written."""

import re
from collections.abc import Iterator

from ...text.folding import Pause, Spelling
from ...text.patterns import any_of
from .addressees import Audience
from .frames import Frame, Frames, has_stranger

MAX_FRAME_LETTERS = 40  # after a message

_QUOTE = re.compile(
    f"(?=({any_of('って っていう という と との ってことを ということを')}|(?<!の)ことを))"
    "|(?<=ように)|(?<=よう)(?!に)|(?<=[ただる]よ)(?!う)"
)
# These say how to speak, and not what.
_MANNER = re.compile(f"{any_of('聞こえる 分かる わかる 伝わる')}ように?$")
# The って of these is their own: 「牛乳買って」, 「持っていって」.
_STEM = re.compile(
    "(?:[持取買作送寄乗帰待使洗払拾行言座入戻切張頑黙歌貼回残守配]|手伝|終わ|頑張|がんば|もら)$"
)
# After these, 「キッチンに」 is where to go or where it is.
_OF_A_PLACE = re.compile(
    any_of(
        "来 きて おいで 集合 集ま あつま 行 いく いって 置い おいて ある あった ありま いる 入っ"
    )
    + "(?!週|月|年|きま|ってきま|らっしゃ|ってらっしゃ)"
)
_OF_GOING = re.compile(
    any_of("着い 着く つい 寄 帰 戻 向か 乗 なっ なる なり して しな 気を 出か 迎え")
)
_BRACKETS = "「」『』“”\"' 　、,"
_HAIL = re.compile(
    any_of(
        "えっと えーと ええと あの あのさ あのね ねえ ねえねえ ね さ なあ おい じゃあ あ あっ"
        " そうだ ちょっと 悪いけど 悪いんだけど すまんが すみませんが すまないが"
    )
)


def quotes(frames: Frames) -> Iterator[tuple[int, int, Frame]]:
    """Yield each quoting particle that only a frame follows: its start, its end, and that frame."""
    letters, found = frames.text.letters, []
    for quote in _QUOTE.finditer(letters, max(1, len(letters) - MAX_FRAME_LETTERS)):
        start, end = quote.start(), quote.start() + len(quote[1] or "")
        ends = {end, start + 2} if quote[1] == "っていう" else {end}
        own = _STEM if quote[1] == "って" else _MANNER
        if own.search(letters, 0, start) or frames.text.written(start, end) == "ト":
            continue
        found += [(start, stop, back) for stop in ends if (back := frames.whole(stop))]
    # 「ありがとうって」 also has a と.
    yield from sorted(
        found, key=lambda e: (has_stranger(e[2]), not letters.startswith("っ", e[0]), e[0])
    )


def front_of(frames: Frames, start: int, end: int, back: Frame) -> tuple[int, Frame]:
    """Return the longest frame before a message. If the receiver comes after, none is in it."""
    text = frames.text

    def fits(stop: int, frame: Frame) -> bool:
        if stop >= end or (frame.to and back.to) or (frame.deed and not text.pauses[stop]):
            return False
        if not frame.to:  # 「連絡ちょうだいって」
            return bool(text.pauses[stop]) or text.letters[stop - 1] in "でに"
        if frame.has_medium and not (text.pauses[stop] or text.letters[stop - 1] in "でに"):
            return False
        if text.letters[stop - 1] not in "にへでもはて" and not (frame.has_medium or back.written):
            return False  # 「パパ、ご飯だよって」
        sort = frame.to[-1].sort
        if text.pauses[stop] or sort in (Audience.PERSON, Audience.EVERYBODY):
            return True
        goes = sort is Audience.STRANGER and _OF_GOING.match(text.letters, stop)
        return not (goes or _OF_A_PLACE.match(text.letters, stop))

    found = [each for each in frames.at(start) if fits(*each)]
    return max(
        found,
        key=lambda e: (not has_stranger(e[1]) and bool(e[1].to), e[0]),
        default=(start, Frame()),
    )


def is_a_hail(text: Spelling) -> bool:
    """Tell whether it is no more than 「えーと」."""
    return bool(_HAIL.fullmatch(text.letters))


def words_of(text: Spelling, start: int, end: int, *, maybe_quoted: bool = False) -> str:
    """Return these letters as they were written, less any 「えーと、」 and a closing って."""
    letters = text.letters
    while (hail := _HAIL.match(letters, start, end - 1)) and (
        text.pauses[hail.end()] or hail[0].startswith(("えっと", "えと", "ええと", "悪", "す"))
    ):
        start = hail.end()
    if (
        maybe_quoted
        and letters.endswith("って", start, end)
        and not _STEM.search(letters, 0, end - 2)
    ):
        end -= 2
    words = text.written(start, end).strip(_BRACKETS)
    return f"{words}？" if words and text.pauses[end] is Pause.QUESTION else words
