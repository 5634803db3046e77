"""Cuts 「卵と食パンとしょうゆ」 into items, and refuses what is not a plain item."""

import re
from collections.abc import Iterator

from ...text.folding import Spelling, fold, spell
from ...text.goods import AMOUNT, WHOLE_WORDS, is_goods
from ...time import find_times
from ..lexicon import Lexicon
from ..small_words import core_of
from ..words import Part

MAX_ITEM_LENGTH = 20
MAX_TASK_LENGTH = 40

_NOT_IN_ITEMS = (Part.EXCEPT, Part.ALL, Part.CORRECTION, Part.PRONOUN, Part.WH)
_BETWEEN_ITEMS = re.compile(r"[、,，。・]+\s*|(?<![A-Za-z])\s+|\s+(?![A-Za-z])")
_INSTEAD = re.compile("(?:じゃ|では|や)なくて|の(?:代わり|かわり)に")
_AND_THEN = re.compile("(?<=[^ぁ-ゖ])と?(?:あと|それから|それと|ついでに)(?=.)")
# Where an item may begin. None does with the う of とうふ, but うどん does.
_ITEM_START = re.compile(r"[^ぁ-ゖー]|[^うんっゃゅょー].|う(?:どん|めぼし|なぎ|ずら|に$|い)")
# とか needs another script after it, for 「卵とかぼちゃ」. 「田中さんと相談」 is one thing to do.
_JOINER = (
    "および|及び|(?:とか|やら)(?![ぁ-ゖ])|(?<![さく]ん)(?<!ちゃん)(?<!先生|友達|ママ|パパ)(?<![父母妻夫娘])と|や"
    "|(?<=[^ぁ-ゖ])も(?=[^ぁ-ゖ])|(?<=[ぁ-ゖ])も(?=[^ぁ-ゖ].*も$)"
)
_PIECES = re.compile(f"{WHOLE_WORDS}|(?P<joiner>{_JOINER})")
_WHOLE = re.compile(WHOLE_WORDS)
_YA_IN_WORD = re.compile("や[きりるれめす]")  # カップやきそば and 水やり, but 卵やきゅうり
_ADVERBS = re.compile(
    "(?:[、\\s]|もう|まだ|そろそろ|ちょっと|一緒に|いっしょに|ついでに|一応|やっぱり?|すでに|新しく"
    "|さっき|ちゃんと|忘れずに|一回|一度|一旦|いったん|追加で)+$"
)
_PARTICLE = re.compile("(?:など)?(?:だけ)?(?:を|は|が|も[ねな]?|って)$|など$|だけ$")
_AMOUNT = re.compile(f"(?:{AMOUNT})(?:ほど|くらい|ぐらい)?")
_BEFORE_AMOUNT = re.compile("[をはも](?=[0-9０-９一二三四五六七八九十]|ひと|ふた|みっつ)")
_QUOTED = re.compile('[「『"“](.+?)[」』"”]?(?:を|と|って|も)?')
_TASK = re.compile(
    "(?P<task>.*[をにへ].*[うくぐすつぶむる]|.*[一-鿿][ぁ-ゖ]?[うくぐすつぶむる]|.+する)"
    "(?:こと|の)?(?:っていうの|というの)?(?:を|と|って|も)?"
)
# A sentence, and no name: 「ネットで牛乳」, 「パパが牛乳」, 「安いし卵」.
_SENTENCE = re.compile(
    "を|[^ぁ-ゖ](?:[がはでにへ]|から|まで|より)(?:[^ぁ-ゖ]|$)|(?:さん|ちゃん)[がはに]|[「」?？]"
    "|(?:(?<!ほた)て|んで|[っしれいえけ]た|ない|ます|です|たい)$|^[こそあど]の|(?<![捨た])て[^ぁ-ゖ]"
    "|^(?:何|なに|なん)[かもでの]?$|^(?:もの|物|やつ|の|項目|アイテム|新しい(?:項目|アイテム|もの))$"
    "|[^ぁ-ゖ]の$|^(?:最初|最後|一番|[0-9一二三四五]+(?:番|つ)目)|リスト"
)


def bare(text: str) -> str:
    """Return words without the adverbs and the particle after them. さといも keeps its も."""
    text = _ADVERBS.sub("", text.strip("、。, \u3000"))
    if not is_goods(text) and (particle := _PARTICLE.search(text)):
        text = _ADVERBS.sub("", text[: particle.start()])
    return text


def items_of(lexicon: Lexicon, said: str) -> tuple[str, ...]:
    """Return the items, or none unless all of the words are such."""
    items: list[str] = []
    said = _AND_THEN.sub("、", _INSTEAD.sub("、じゃなくて、", _ADVERBS.sub("", said)))
    for piece in filter(None, _BETWEEN_ITEMS.split(said)):
        core = core_of(lexicon, spell(piece))
        if core.corrects and items:  # 「牛乳、いや豆乳」
            items.pop()
        run = _BEFORE_AMOUNT.sub("", core.text.source).removesuffix("を")
        for item in filter(None, map(bare, _parted(run))):
            if items and _AMOUNT.fullmatch(spell(item).letters):
                items[-1] += item
            else:
                items.append(item)
    return tuple(items) if all(_is_plain(lexicon, item) for item in items) else ()


def task_of(lexicon: Lexicon, said: str) -> tuple[str, ...]:
    """Return 「年賀状を出す」, or anything in quotation marks, as one item."""
    said = said.strip("、。, \u3000")
    if quoted := _QUOTED.fullmatch(said):
        return tuple(re.split("[」』]と?[「『]", quoted[1]))
    task = len(said) <= MAX_TASK_LENGTH and _TASK.fullmatch(said)
    if not task or "、" in said or is_goods(bare(said)) or _is_hedged(lexicon, spell(task["task"])):
        return ()
    return (task["task"],)


def _parted(run: str) -> Iterator[str]:
    """Cut at each と or や that joins two items: にんじん|たまねぎ, but さといも and 絹とうふ."""
    start = 0
    for found in _PIECES.finditer(run):
        item, rest = run[start : found.start()], run[found.end() :]
        whole = len(item) > 1 or item > "ゖ"
        in_word = _YA_IN_WORD.match(run, found.start()) and not _WHOLE.match(rest)
        if found["joiner"] and whole and not in_word and (not rest or _ITEM_START.match(rest)):
            yield item
            start = found.end()
    yield run[start:]


def _is_plain(lexicon: Lexicon, item: str) -> bool:
    text = spell(item)
    if not text.letters or len(item) > MAX_ITEM_LENGTH or _SENTENCE.search(item):
        return False
    if len(item) == 1 and item <= "ゖ":
        return False
    # 「明日のパン」 is bread, but 「明日牛乳を」 may be for tomorrow.
    if any(not text.letters.startswith("の", each.end) for each in find_times(text)):
        return False
    known = {at for each in _WHOLE.finditer(text.letters) for at in range(*each.span())}
    for token in lexicon.skim(text, 0, len(text.letters)):
        # Unless it is an accident: the いや of 「イヤホン」.
        first = text.written(token.start, token.end)[0]
        long = token.end - token.start > 1 and fold(first) == first
        if token.word.part in _NOT_IN_ITEMS and long and token.end - 1 not in known:
            return False
    return not _is_hedged(lexicon, text)


def _is_hedged(lexicon: Lexicon, text: Spelling) -> bool:
    """Tell whether it holds a condition, a reason, a report or a prohibition."""
    known = {at for each in _WHOLE.finditer(text.letters) for at in range(*each.span())}
    return any(
        role in ("condition", "reason", "quote", "veto") and stop - 1 not in known
        for position in range(1, len(text.letters))
        for stop, role in lexicon.markers.at(text, position)
        if fold(written := text.written(position, stop)) == written
    )
