"""Finds the title in 「寝室でYOASOBIのアイドルかけて」, and tells it from 「アイロンかけて」."""

import re
import unicodedata
from dataclasses import dataclass

from ...names.media import MUSIC_SERVICES, OTHER_OBJECTS, WORDS
from ...text.folding import Spelling
from ...text.patterns import any_of
from ...time import find_times
from ..lexicon import Lexicon
from ..words import Mood, Part, Token

_VERB = re.compile(
    "[か掛]け|(?:流|なが)[しすせそ]|再生|さいせい|[聞聴き]きたい|[聞聴き]かせ|鳴ら[しす]|[付点つ]け|に(?=し[てと]|[変か]え|合わせ)"
    "|お願い|おねがい|開始|すたと"
)
_SOME = (
    "何か なにか なんか ちょっと 少し いくつか 適当に てきとうに 数曲 1曲 一曲"
    " もう一回 もう一度 もっと なんでもいいから 何でもいいから"
)
ON_A_SERVICE = f"{any_of(' '.join(MUSIC_SERVICES))}(?:で|から)"
_OPENING = re.compile(f"{ON_A_SERVICE}|{any_of(f'{_SOME} 私の 僕の 俺の 次は 今度は 今から')}")
_CLOSING = re.compile(f"(?:{ON_A_SERVICE}|{any_of(f'{_SOME} を が でも とか 全部 すべて 全て')})$")
_SHUFFLED = re.compile("(?:しゃっふる|らんだむ)(?:で|に|して)?$")
_SMALL = (Part.FILLER, Part.THEN, Part.ALSO, Part.CORRECTION)
_HIRAGANA = re.compile("[ぁ-ゖ]")
_FRAMES = re.compile(
    "[っしいれえきりん][ただ]ら|[るたいだや]から|ので|けど|なら(?![なぬ])|えば|って言|じゃなく|ではなく|以外"
    "|[るた](?:とき|時|後|あと|前|まえ)[には]|たくな|[?？]|[^ぁ-ゖ][でがは][^ぁ-ゖ歌出]"
)
_CORRECTION = re.compile("(じゃなくて|ではなくて?|やなくて)|いや|やっぱり?|違う")
_ON = re.compile("で|から|に")

_NOT_MUSIC = re.compile(
    # 呼びかけて, 出かけて and 聞き流して are verbs of their own.
    "(?:[一-鿿][いきしちびみりれべっ]|出|見|仕|腰|手|心|気に|について)$"
    "|^[0-9一二三四五六七八九十百千.]+[倍回円%]?$|^[ぁ-ゖ]$"
    "|^(?:あなた|おまえ|お前|それ|あれ|これ|さっき|いつも|あの|その|この)"
)


@dataclass(frozen=True, slots=True)
class Title:
    """Some letters of a sentence."""

    start: int
    end: int
    trimmed: tuple[tuple[int, int], ...]  # the small words on either side
    shuffled: bool
    follows: bool  # its verb


def find_title(lexicon: Lexicon, text: Spelling) -> Title | None:
    """Return what stands before the last verb of playing, without a room or small words."""
    letters = text.letters
    if not (verbs := list(_VERB.finditer(letters))):
        return None
    end = verbs[-1].start()
    start, trimmed = _start(lexicon, text, end)
    if follows := start >= end:  # 「かけて、ジャズ」
        verb_ends = (each.end for each in lexicon.at(text, end) if each.word.part is Part.VERB)
        start, end = max(verb_ends, default=len(letters)), len(letters)
    shuffled = False
    while start < end:
        if small := _SHUFFLED.search(letters, start + 1, end):
            shuffled = True
        elif not (small := _CLOSING.search(letters, start + 1, end)):
            if (place := _place_before(lexicon, text, start, end)) is None:
                return Title(start, end, tuple(trimmed), shuffled, follows)
            end = place
            continue
        trimmed.append(small.span())
        end = small.start()
    return None


def is_other_speech(lexicon: Lexicon, text: Spelling, title: Title) -> bool:
    """Tell whether the words hold another order, a correction, a condition or a quotation."""
    start, end = title.start, title.end
    tokens = lexicon.skim(text, start, end)
    if any(_is_grammar(text, each, start) for each in tokens if each.end - each.start > 2):
        return True
    return bool(_FRAMES.search(text.written(start, end)))


def is_no_music(lexicon: Lexicon, text: Spelling, title: Title) -> bool:
    """Tell whether words that do not say that they are music end in something that is not."""
    words = text.letters[title.start : title.end]
    # 「早くかけて」 has an adverb, but カイト and 「千の風になってを」 have not.
    marked = text.letters.startswith(("を", "が"), title.end)
    dangles = text.written(title.end - 1, title.end) in "くにでとてはもへ" and not marked
    if (
        dangles
        or words.endswith(OTHER_OBJECTS)
        or _NOT_MUSIC.search(text.written(title.start, title.end))
    ):
        return True
    tokens = lexicon.skim(text, title.start, title.end)
    last = tokens[-1] if tokens and tokens[-1].end == title.end else None
    if last is None:
        return False
    is_device = last.word.noun and last.word.noun.head and last.end - last.start > 2
    is_reading = last.word.part in (Part.TOPIC, Part.ATTRIBUTE) and last.end - last.start > 1
    return bool(is_device) or is_reading or last.start == title.start


def says_when(text: Spelling, title: Title) -> bool:
    """Tell whether a time is part of the order, as it is not of 「夜に駆ける」 or 「朝の音楽」."""
    for said in find_times(text):
        if said.end <= title.start or said.start >= title.end:
            return True
        words, rest = text.letters[said.start : said.end], text.letters[said.end : title.end]
        if re.search("[時分秒毎後]|あと|たら", words) and rest[:1] != "の":
            return True
        goes_on = rest.startswith(("の", "が", "へ")) or words.endswith("の") or not rest
        # A noun or a verb may begin with a time: 朝日, 夜に駆ける.
        is_phrase = re.fullmatch("に?[一-鿿][ぁ-ゖ]?[うくすつるぶむ]|[一-鿿]", rest)
        if said.start == title.start and not (goes_on or is_phrase):
            return True
    return False


def _is_grammar(text: Spelling, token: Token, start: int) -> bool:
    word = token.word
    if word.part is Part.CORRECTION:
        return token.start > start and bool(_HIRAGANA.match(text.written(token.end - 1, token.end)))
    if word.part is Part.WHEN:
        return token.start == start and word.label == ""  # 「あとで」
    orders = word.mood in (Mood.REQUEST, Mood.PROHIBITION) and word.label not in ("be", "level")
    return word.part is Part.VERB and orders


def _start(lexicon: Lexicon, text: Spelling, end: int) -> tuple[int, list[tuple[int, int]]]:
    start, trimmed = 0, []
    while start < end:
        if mended := _past_correction(text, start, end):
            place = _past_place(lexicon, text, start)
            trimmed.append((place if 0 < place < mended else start, mended))
            start = mended
        elif _is_genre_at(text, start):
            break
        elif opening := _OPENING.match(text.letters, start, end):
            trimmed.append(opening.span())
            start = opening.end()
        elif 0 < (after := _past_place(lexicon, text, start)) <= end or (
            after := _past_filler(lexicon, text, start)
        ):
            start = after
        else:
            break
    return start, trimmed


def _past_correction(text: Spelling, start: int, end: int) -> int:
    """Return where the クラシック of 「ジャズ、いやクラシック」 starts."""
    found = _CORRECTION.search(text.letters, start + 1, end)
    return found.end() if found and (found[1] or text.pauses[found.start()]) else 0


def _is_genre_at(text: Spelling, start: int) -> bool:
    """リラックス is a scene too, but 「リラックスできる曲」 is not played on one."""
    return any(line.kind == "genre" for _, line in WORDS.at(text, start))


def _past_filler(lexicon: Lexicon, text: Spelling, start: int) -> int:
    """あいみょん only begins as a filler does, and 「猫の歌」 is not said to the cat."""
    for token in sorted(lexicon.at(text, start), key=lambda each: -each.end):
        said, last = text.letters[start : token.end], text.written(token.end - 1, token.end)[0]
        following = text.written(token.end, min(token.end + 1, len(text.letters)))
        changes_script = _script(last) != _script(following) and not _HIRAGANA.match(following)
        runs_on = changes_script and last != "の" and not _HIRAGANA.fullmatch(said)
        is_apart = token.pause or said.endswith("ちゃん") or any(WORDS.at(text, token.end))
        is_call = said == "猫" and not _HIRAGANA.match(following)
        if token.word.part in _SMALL and (is_apart or runs_on or is_call):
            return token.end
    return 0


def _script(letters: str) -> str:
    return unicodedata.name(letters[0], "")[:3] if letters else ""


def _past_place(lexicon: Lexicon, text: Spelling, start: int, depth: int = 3) -> int:
    """Return where 「寝室のスピーカーで」 ends, if it starts here."""
    tokens = lexicon.at(text, start) if start < len(text.letters) else ()
    places = [each for each in tokens if _is_place(each)]
    for token in sorted(places, key=lambda each: -each.end):
        if particle := _ON.match(text.letters, token.end):
            return particle.end()
    if places and depth:
        longest = max(each.end for each in places)
        return _past_place(
            lexicon, text, longest + text.letters.startswith("の", longest), depth - 1
        )
    return 0


def _is_place(token: Token) -> bool:
    noun = token.word.noun
    return token.word.part is Part.HERE or bool(noun and (noun.head or noun.places is not None))


def _place_before(lexicon: Lexicon, text: Spelling, start: int, end: int) -> int | None:
    if not text.letters.endswith(("で", "から"), start, end):
        return None
    return next((at for at in range(start + 1, end) if _past_place(lexicon, text, at) == end), None)
