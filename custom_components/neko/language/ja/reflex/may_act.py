"""What can be told of words that the grammar cannot read in full."""

import re
from collections.abc import Sequence

from ..text.folding import Pause, Spelling
from .lexicon import Lexicon
from .words import Mood, Part, Token

# Verbs that work a device only with another word: 「オンにして」, but not 「勉強して」.
_LIGHT = ("set", "please", "be")
NOT_OF_DEVICES = (
    "tell",
    "read",
    "measure",
    "wake",
    "fall",
    "need",
    "level",
    "feel",
    "feel_heat",
    "feel_damp",
    "feel_lack",
    *_LIGHT,
)
_SETTINGS = (Part.ACT, Part.AMOUNT, Part.MODE, Part.COLOR)
_ASKING = (Mood.REQUEST, Mood.WISH, Mood.INTENTION, Mood.HINT, Mood.ABILITY)
_FINAL_PARTICLES = "よねなあわのか"
_ASKING_ENDS = ("て", "で", "たい", "ください", "ほしい", "くれ", "くれる", "お願い", "します")
_TOLD_ENDS = ("た", "たんだ", "てる", "ている", "てます", "ています")
_DESCRIBING = ("の", "っぽ", "用", "らし", "ごはん", "ご飯", "飯", "食")  # 「朝の支度お願い」
_TWO_KANJI = re.compile("[一-鿿]{2}")
_CITING = ("って", "と", "を", "は", "も", "から")


def allows_action(lexicon: Lexicon, text: Spelling) -> bool:
    """Tell whether a text could be an order or a wish for now, going by the words it knows."""
    markers = find_markers(lexicon, text)
    if any(role in ("quote", "idiom") for _, _, role in markers):
        return False
    size = len(text.letters)
    # Whatever the reason, the request is what follows it: 「さっき帰ったから暖房つけて」.
    reasons = [end for _, end, role in markers if role == "reason" and end < size - 2]
    start = max(reasons, default=0)
    tokens = _without_fragments(text, lexicon.skim(text, start, size))
    # The たら of 「よかったら」, 「もらえたら嬉しい」 and 「あたらしい」 is no condition.
    harmless = {
        position
        for token in tokens
        if token.word.part in (Part.FILLER, Part.THEN, Part.PLAIN) or token.word.mood in _ASKING
        if token.word.label != "opening" or token.start == 0 or text.pauses[token.start]
        for position in range(token.start, token.end)
    }
    # Nor is 「さっきより」 a tale of the past.
    compared = {token.start for token in tokens if token.word.label == "further"}
    roles = {
        role
        for begin, end, role in markers
        if end > start - 3 and not (role == "condition" and end - 1 in harmless)
        if begin not in compared
    }
    if roles & {"veto", "condition"}:
        return False
    # 「夜は冷えるな」 asks for nothing at night.
    asks = any(token.word.mood in _ASKING for token in tokens) or ends_asking(text)
    if asks and any(puts_off(lexicon, text, token) for token in tokens):
        return False
    verbs = [
        token
        for index, token in enumerate(tokens)
        if token.word.part is Part.VERB
        and (token.word.label not in NOT_OF_DEVICES or _follows_setting(tokens, index))
    ]
    if len(verbs) > 1 and _retracts(verbs[-1], tokens):
        return False
    if verbs:
        return _verb_asks(text, verbs[-1], tokens, told="habit" in roles)
    return _could_be_wish(text, tokens, told="habit" in roles)


def _without_fragments(text: Spelling, tokens: Sequence[Token]) -> list[Token]:
    """Drop a setting that is only the end of an unknown word, as 強 is of 勉強."""
    ends = {0, *(token.end for token in tokens)}
    return [
        token
        for token in tokens
        if token.word.part not in _SETTINGS
        or token.start in ends
        or not _TWO_KANJI.fullmatch(text.letters[token.start - 1 : token.end])
    ]


def _retracts(verb: Token, tokens: list[Token]) -> bool:
    """Tell whether a verb takes back the one before: 「消して、やっぱりやめて」."""
    before = tokens[tokens.index(verb) - 1].word
    return verb.word.label in ("quit", "cancel") and before.part in (Part.CORRECTION, Part.VERB)


def ends_asking(text: Spelling) -> bool:
    """Tell whether a text ends as a request or a wish does."""
    return text.letters.rstrip(_FINAL_PARTICLES).endswith(_ASKING_ENDS)


def _verb_asks(text: Spelling, verb: Token, tokens: list[Token], *, told: bool) -> bool:
    """Tell whether the last verb that could work a device is part of a request."""
    after = [token.word for token in tokens if token.start >= verb.end]
    rest = text.letters[verb.end :].rstrip(_FINAL_PARTICLES)
    if rest.startswith(_CITING) or any(word.part is Part.CORRECTION for word in after[-2:]):
        return False  # 「消せって」, 「消して、いや」
    if verb.word.mood is Mood.WISH and verb.pause is Pause.QUESTION:
        return False  # 「消してほしい？」
    if verb.word.mood not in _ASKING:
        # 「エアコン効いてなくて暑い」 and 「落ち着く雰囲気にして」 go on to what is wanted.
        goes_on = ends_asking(text) or any(word.label.startswith("feel") for word in after)
        return bool(rest) and goes_on and verb.word.mood is not Mood.PROHIBITION
    # More after て makes it part of a story: 「テレビつけて寝ちゃった」.
    story = told or rest.endswith(_TOLD_ENDS)
    stands_alone = (
        verb.pause >= Pause.COMMA or verb.word.mood is Mood.HINT
    )  # 「消さないと眠れない」
    return not rest or (not story and (stands_alone or ends_asking(text)))


def _could_be_wish(text: Spelling, tokens: list[Token], *, told: bool) -> bool:
    """Judge a text with no such verb. 「暑いな」 is a wish, and 「湿度どれくらい？」 is not."""
    words = [token.word for token in tokens]
    if any(word.mood in _ASKING and word.label in _LIGHT for word in words):
        return True
    if any(word.label.startswith("feel") for word in words):
        return not told
    # 「富士山の高さは？」 and 「ニュース教えて」 want only words.
    inquires = text.letters.endswith("は") or any(word.part is Part.WH for word in words)
    if (inquires and not ends_asking(text)) or any(word.label == "tell" for word in words):
        return False
    of_home = any(word.part in (Part.NOUN, Part.ATTRIBUTE, Part.MODE) for word in words)
    asked = text.pauses[-1] is Pause.QUESTION
    reported = text.letters.rstrip(_FINAL_PARTICLES).endswith(_TOLD_ENDS)
    if of_home and (asked or reported):
        return text.letters.rstrip(_FINAL_PARTICLES).endswith(("たい", "たくなった"))
    return ends_asking(text) or not told


def _follows_setting(tokens: list[Token], index: int) -> bool:
    before = [t for t in tokens[max(0, index - 2) : index] if t.word.part is not Part.PARTICLE]
    return tokens[index].word.label in _LIGHT and any(t.word.part in _SETTINGS for t in before)


def find_markers(lexicon: Lexicon, text: Spelling) -> list[tuple[int, int, str]]:
    """Return the start, end and role of each marker in a text."""
    return list(text.once(_find_markers, lexicon))


def _find_markers(text: Spelling, lexicon: Lexicon) -> list[tuple[int, int, str]]:
    return [
        (start, end, role)
        for start in range(len(text.letters))
        for end, role in lexicon.markers.at(text, start)
    ]


def puts_off(lexicon: Lexicon, text: Spelling, token: Token) -> bool:
    """Tell whether a word names another time, as in 「10時に寝るから」 and not 「10時だから」."""
    word = token.word
    if word.part is Part.DAY:
        return word.value > 0
    if word.label == "part" and text.letters.startswith(_DESCRIBING, token.end):
        return False
    timed = word.part is Part.AMOUNT and word.label in ("clock", "duration")
    now = any(role == "now" for _, role in lexicon.markers.at(text, token.end))
    return (timed or word.part is Part.WHEN) and not now
