"""Reads additions to a list, and what is to come off one."""

import re
from collections.abc import Iterator
from itertools import islice

from ....types.catalog import Device, Kind
from ..names.names import Names
from ..text.folding import Spelling, fold
from .lexicon import Lexicon
from .meanings import EditList
from .words import Mood, Part, Token

_MAX_LISTS_NAMED = 4
_MAX_ITEM_LENGTH = 20
_NOT_IN_ITEMS = (Part.WHEN, Part.DAY, Part.EXCEPT, Part.ALL, Part.CORRECTION, Part.PRONOUN)
_ASKING = (Mood.REQUEST, Mood.WISH)
_ADDING = ("add", "start")
_REMOVING = ("off", "cancel", "release")
_BETWEEN_ITEMS = re.compile(r"[、,，\s]+")
# Where an item may begin. None does with the う of とうふ, but うどん does.
_ITEM_START = re.compile(r"[^ぁ-ゖー]|[^うんっゃゅょー].|う(?:どん|めぼし|なぎ|ずら|に$|い)")
# とか needs another script after it, for 「卵とかぼちゃ」.
_JOINER = "および|及び|(?:とか|やら)(?![ぁ-ゖ])|と|や"
_YA_IN_WORD = re.compile("や[きりるれめす]")  # カップやきそば and 水やり, but 卵やきゅうり
_PARTICLE_AFTER_ITEMS = re.compile(r"(?:など)?(?:を|は|(?<=[^ぁ-ゖ])も)?$")


def edit_list(lexicon: Lexicon, names: Names, text: Spelling) -> EditList | None:
    """Read 「牛乳を買い物リストに入れて」. The items are the only words that may be unknown."""
    for name, device in islice(_lists(lexicon, names, text), _MAX_LISTS_NAMED):
        particle = next(
            (
                word
                for word in ("に", "へ", "から", "の")
                if text.letters.startswith(word, name.end)
            ),
            "",
        )
        after = name.end + len(particle)
        if not (verb := _final_request(lexicon, text, after)):
            continue
        remove = verb.word.label in _REMOVING
        if particle in (("に", "へ") if remove else ("から", "の")):
            continue
        start = _after_small_words(lexicon, text, name.start)
        if (start < name.start) == (after < verb.start):
            continue  # no items, or words on both sides
        span = (start, name.start) if start < name.start else (after, verb.start)
        if items := _items(lexicon, text, *span):
            return EditList(device, items, remove)
    return None


def _lists(lexicon: Lexicon, names: Names, text: Spelling) -> Iterator[tuple[Token, Device]]:
    for token in lexicon.skim(text, 0, len(text.letters)):
        if (noun := token.word.noun) and noun.tags:
            lists = [device for device in names.fitting(noun) if device.kind is Kind.TODO]
            if len(lists := names.closest(noun, lists)) == 1:
                yield token, lists[0]


def _final_request(lexicon: Lexicon, text: Spelling, start: int) -> Token | None:
    for position in range(start, len(text.letters)):
        for token in lexicon.at(text, position):
            editing = token.word.label in (*_ADDING, *_REMOVING) and token.word.mood in _ASKING
            if editing and token.end == len(text.letters):
                return token
    return None


def _after_small_words(lexicon: Lexicon, text: Spelling, limit: int) -> int:
    """Skip the 「ねえ、」 before the items. It needs a pause after it: さ also begins さといも."""
    position = start = 0
    for token in lexicon.skim(text, 0, limit):
        small = token.word.part in (Part.FILLER, Part.ALSO, Part.THEN, Part.CORRECTION, Part.DEGREE)
        if token.start != position or not small:
            break
        position = token.end
        if token.pause or position == limit:
            start = position
    return start


def _items(lexicon: Lexicon, text: Spelling, start: int, end: int) -> tuple[str, ...]:
    goods = {at for each in re.finditer(lexicon.goods, text.letters) for at in range(*each.span())}
    for token in lexicon.skim(text, start, end):
        # Anything but a plain item, unless it is an accident: the いや of 「イヤホン」.
        first = text.written(token.start, token.end)[0]
        if (
            token.word.part in _NOT_IN_ITEMS
            and token.end - token.start > 1
            and fold(first) == first
            and token.end - 1 not in goods
        ):
            return ()
    if any(
        role in ("condition", "reason", "quote", "veto") and stop <= end and stop - 1 not in goods
        for position in range(start + 1, end)
        for stop, role in lexicon.markers.at(text, position)
    ):
        return ()
    written = _PARTICLE_AFTER_ITEMS.sub("", text.written(start, end))
    items = tuple(item for run in _BETWEEN_ITEMS.split(written) for item in _parted(lexicon, run))
    plain = all(len(item) <= _MAX_ITEM_LENGTH and "を" not in item for item in items)
    return items if plain else ()


def _parted(lexicon: Lexicon, run: str) -> Iterator[str]:
    """Cut at each と or や that joins two items: にんじん|たまねぎ, but さといも and 絹とうふ."""
    start = 0
    for found in re.finditer(f"{lexicon.goods}|(?P<joiner>{_JOINER})", run):
        item, rest = run[start : found.start()], run[found.end() :]
        whole = len(item) > 1 or item > "ゖ"
        in_word = _YA_IN_WORD.match(run, found.start()) and not re.match(lexicon.goods, rest)
        if found["joiner"] and whole and not in_word and (not rest or _ITEM_START.match(rest)):
            yield item
            start = found.end()
    if run[start:]:
        yield run[start:]
