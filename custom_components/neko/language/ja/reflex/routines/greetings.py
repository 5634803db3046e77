"""The many ways to say one greeting."""

import re
from enum import StrEnum, auto

from ...text.folding import Pause, Spelling
from ...text.patterns import any_of
from ..lexicon import Lexicon
from ..words import Part, Token


class Greeting(StrEnum):
    """Each may name a routine, and otherwise has an answer of Neko's own."""

    MORNING = auto()
    LEAVING = auto()
    NIGHT = auto()
    HOME = auto()
    SEEING_OFF = auto()
    WELCOME = auto()
    DAY = auto()
    EVENING = auto()
    MEAL = auto()
    AFTER_MEAL = auto()


# As an owner would write each in a sentence of theirs.
SPELLINGS = {
    Greeting.MORNING: ("おはよう", "おはようございます"),
    Greeting.LEAVING: ("いってきます", "行ってきます"),
    Greeting.NIGHT: ("おやすみ", "おやすみなさい", "お休み"),
    Greeting.HOME: ("ただいま",),
    Greeting.SEEING_OFF: ("いってらっしゃい", "行ってらっしゃい"),
    Greeting.WELCOME: ("おかえり", "おかえりなさい", "お帰り", "お帰りなさい"),
    Greeting.DAY: ("こんにちは", "こんにちわ"),
    Greeting.EVENING: ("こんばんは", "こんばんわ", "おばんです"),
    Greeting.MEAL: ("いただきます", "頂きます"),
    Greeting.AFTER_MEAL: ("ごちそうさま", "ごちそうさまでした", "ご馳走様", "ご馳走様でした"),
}

_MASU = "まあ*っ?す"
_TELLS = any_of(
    "ね ねえ よ よお わ わね で でえ ぞ な なあ から からね けん ばい とするか とするよ"
)
_GO = any_of("いって 行って")
_ERRAND = f"(?:{any_of('仕事 学校 会社 買い物 買物 散歩 バイト 幼稚園 保育園 病院')}[にへ]?)?"
_OUT = f"お?{any_of('出かけ でかけ 出掛け')}"
_SOON = any_of("もう そろそろ 先に")
_DRAWN_OUT = {
    Greeting.MORNING: f"(?:おっ?はよ[うお]*|お早う|おっは)"
    f"(?:ござい{_MASU}|さん(?:どす)?|ござんす|っす|です)?|{any_of('グッドモーニング')}",
    Greeting.LEAVING: f"{_GO}(?:[き来]|まいり|参り){_MASU}",
    Greeting.NIGHT: f"[お御](?:やすみ|休み)い*(?:なさあ*い(?:ませ)?|やす)?"
    f"|{any_of('グッドナイト')}",
    Greeting.HOME: f"{any_of('ただいま たっだいま ただ今 只今')}あ*(?:です|戻りました)?",
}
# With a question mark, these ask it of somebody else: 「もう寝る？」.
_ANNOUNCED = {
    Greeting.LEAVING: f"{_ERRAND}{_GO}(?:[く来]る|[き来]{_MASU}){_TELLS}?"
    f"|{_OUT}(?:る{_TELLS}|(?:し|て[き来]|して[き来])?{_MASU}|し?て[く来]る{_TELLS}?)",
    Greeting.NIGHT: f"{_SOON}?[寝ね](?:る{_TELLS}|{_MASU})"
    f"|{_SOON}(?:[寝ね](?:る|よう(?:かな)?|よっと)|休み{_MASU}|休む{_TELLS})",
    Greeting.HOME: f"(?:今|いま)?(?:{any_of('帰り かえり 戻り もどり')}ました"
    f"|{any_of('帰った かえった 帰ってきた かえってきた 帰って来た')}{any_of('よ よお で ぞ わ')})",
}
_PATTERNS = [
    *((each, re.compile(any_of(" ".join(words))), False) for each, words in SPELLINGS.items()),
    *((each, re.compile(pattern), False) for each, pattern in _DRAWN_OUT.items()),
    *((each, re.compile(pattern), True) for each, pattern in _ANNOUNCED.items()),
]
_ANY = re.compile("|".join(pattern.pattern for _, pattern, _ in _PATTERNS))
_DAY_OFF = re.compile("お(?:休み|やすみ)(?:[だ?]|です|や[でねな])")
# What stands beside a greeting, and is no filler in an order.
_BESIDE = re.compile(
    any_of(
        "にゃ にゃあ にゃん あ あっ ほな ほなら ほんなら やあ ふ ふう はあ"
        " 今日もありがとう また明日 またね 留守番よろしく 留守番お願い あとよろしく"
    )
)


def greeting_named(letters: str) -> Greeting | None:
    """Return the greeting that a name is."""
    return next((each for each, pattern, _ in _PATTERNS if pattern.fullmatch(letters)), None)


def greetings_in(text: Spelling) -> list[tuple[Greeting, int, int]]:
    """Return each greeting with its start and end, the longest first."""
    if not _ANY.search(text.letters):
        return []
    if _DAY_OFF.search(text.letters + "?" * (text.pauses[-1] is Pause.QUESTION)):
        return []
    asks = Pause.QUESTION in text.pauses
    found = [
        (each, *match.span())
        for each, pattern, announced in _PATTERNS
        if not (announced and asks)
        for match in pattern.finditer(text.letters)
    ]
    return sorted(found, key=lambda each: each[1] - each[2])


def only_greeting(lexicon: Lexicon, text: Spelling) -> Greeting | None:
    """Return the greeting, if that, fillers and the cat's name are all that is said."""
    found = greetings_in(text)
    if len({each for each, _, _ in found}) != 1:
        return None
    return found[0][0] if is_covered(lexicon, text, [each[1:] for each in found]) else None


def says_nothing(lexicon: Lexicon, text: Spelling) -> bool:
    """Tell whether it is only 「えーと」, or the cat's name."""
    return not greetings_in(text) and is_covered(lexicon, text, [])


def is_covered(lexicon: Lexicon, text: Spelling, spans: list[tuple[int, int]]) -> bool:
    """Tell whether there are only fillers beside these spans."""
    reached = {0}
    for position in range(len(text.letters)):
        if position in reached:
            reached.update(end for start, end in spans if start == position)
            reached.update(each.end for each in lexicon.at(text, position) if is_filler(each))
            if beside := _BESIDE.match(text.letters, position):
                reached.add(beside.end())
    return len(text.letters) in reached


def past_the_call(lexicon: Lexicon, text: Spelling) -> int:
    """Return where a message begins, after 「ねえ、ねこ、」. A greeting is part of it."""
    position = 0
    while position < len(text.letters):
        ends = [
            each.end
            for each in filter(is_filler, lexicon.at(text, position))
            if text.pauses[each.end] and not greeting_named(text.letters[position : each.end])
        ]
        if not ends:
            break
        position = max(ends)
    return position


def is_filler(token: Token) -> bool:
    """Tell whether a word adds nothing. After 「寝るけど」 there is more to come."""
    return token.word.part in (Part.FILLER, Part.THEN) and token.word.label != "trailing"
