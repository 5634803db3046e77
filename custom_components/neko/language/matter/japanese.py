"""Finds the signs in Japanese: by the grammar's words where it has them, and else by wording."""

import re
from collections.abc import Iterator, Sequence

from ..ja.names.names import Names
from ..ja.recall.utterances import asks
from ..ja.reflex.lexicon import Lexicon
from ..ja.reflex.may_act import NOT_OF_DEVICES
from ..ja.reflex.speech_acts import is_question
from ..ja.reflex.words import Mood, Part, Token
from ..ja.text.folding import Pause, Spelling, spell
from ..ja.text.places import find_town
from . import japanese_words as words
from .signs import Sign

_MARKS = {Pause.COMMA: "、", Pause.STOP: "。", Pause.QUESTION: "?"}
_SENTENCE = re.compile("[^。?]+[。?]?")
_CLAUSE = re.compile("[^、。?]+")
_LONGEST_ENDING = 24
_TE = re.compile("[てで]|と[いきけくっ]|ど[いっ]|ち[ょゃ]|た[っげ]")
_SCRIPTS = (re.compile("[ァ-ヶー]{2}"), re.compile("[一-鿿]{2}"), re.compile("[A-Za-z]{2}"))
_KATAKANA = re.compile("[ァ-ヶ]")
_HIRAGANA = re.compile("[ぁ-ゖ]{1,2}")
_ASKING = (Mood.REQUEST, Mood.WISH)
_SETTINGS = (Part.ACT, Part.AMOUNT, Part.DEGREE, Part.MODE, Part.COLOR, Part.ALL, Part.PRONOUN)
_LOOSE_ATTRIBUTES = ("state", "color", "position", "speed", "dock", "sound", "mode")
_LOOSE_VERBS = (*NOT_OF_DEVICES, "want", "brew", "add", "seek", "quit", "fill")


def japanese_signs(lexicon: Lexicon, names: Names, text: str) -> Sign:
    """Return all that it shows."""
    spelt = spell(text)
    whole = _marked(spelt)
    said = words.IDIOM.sub("_", whole)
    signs = Sign.NONE
    for sign, pattern in words.SIGNS.items():
        if pattern.search(said):
            signs |= sign
    tokens = _whole_words(spelt, lexicon.skim(spelt, 0, len(spelt.letters)))
    for token in tokens:
        signs |= _of_word(names, token)
    if find_town(text) and not signs & (Sign.DEVICE | Sign.PERSONAL):
        signs |= Sign.WORLD
    if _asks(text, said, tokens, spelt):
        signs |= Sign.QUESTION
    elif not words.PREDICATE.search(said) and any(
        each.word.part in (*_SETTINGS, Part.NOUN, Part.ATTRIBUTE, Part.TOPIC) for each in tokens
    ):
        signs |= Sign.FRAGMENT
    if words.QUOTING.search(said):
        return signs & ~Sign.LATER | Sign.PLAY
    for clause in _CLAUSE.finditer(said):
        signs |= _of_request(lexicon, clause[0], signs, last=not said[clause.end() :].strip("。?"))
    if not signs & (Sign.PLAY | Sign.ADVICE | Sign.WORLD | Sign.TALE):
        signs |= _of_orders(tokens, signs, spelt)
    return signs


def _marked(text: Spelling) -> str:
    """Return the letters with one plain mark for each pause."""
    marks = (_MARKS.get(pause, "") for pause in text.pauses[1:])
    return "".join(letter + mark for letter, mark in zip(text.letters, marks, strict=True))


def _whole_words(text: Spelling, tokens: Sequence[Token]) -> list[Token]:
    """Drop what is only a piece of an unknown word: the 光 of 観光, and the キー of スキー."""
    starts = {each.start for each in tokens if each.end - each.start > 1}
    ends = {each.end for each in tokens if each.end - each.start > 1}

    def splits(at: int, known: set[int]) -> bool:
        if at in known or not 0 < at < len(text.letters) or text.pauses[at]:
            return False
        pair = text.source[text.spans[at - 1][0]] + text.source[text.spans[at][0]]
        return any(script.match(pair) for script in _SCRIPTS)

    def is_whole(token: Token) -> bool:
        written = text.written(token.start, token.end)
        if token.word.part is Part.VERB:
            return not _KATAKANA.match(written) or len(written) > 3
        if _HIRAGANA.fullmatch(written) and token.word.part in (Part.NOUN, Part.ACT, Part.TOPIC):
            return token.start == 0 and token.end in {each.start for each in tokens}
        if token.end - token.start > 1 and not _KATAKANA.match(written):
            return True
        return not (splits(token.start, ends) or splits(token.end, starts))

    return list(filter(is_whole, tokens))


def _of_word(names: Names, token: Token) -> Sign:
    word = token.word
    match word.part:
        case Part.NOUN if noun := word.noun:
            if names.is_thing(noun) or (noun.tags and _is_own(names, token)):
                return Sign.DEVICE
            return Sign.PLACE if noun.places is not None else Sign.NONE
        case Part.MODE if word.label != "auto":
            return Sign.DEVICE
        case Part.ATTRIBUTE if word.label not in _LOOSE_ATTRIBUTES:
            return Sign.DEVICE
        case Part.JOB:
            return Sign.AFFAIR
        case Part.TOPIC if word.label in ("weather", "forecast"):
            return Sign.WEATHER
        case Part.TOPIC if word.label not in ("time", "date"):
            return Sign.AFFAIR
        case Part.HERE if word.label == "room":
            return Sign.PLACE
        case Part.VERB if word.label in ("lit", "ajar") and word.mood is Mood.QUESTION:
            return Sign.STATE
        case Part.VERB if word.label in ("feel_heat", "feel_damp") and token.end - token.start > 1:
            return Sign.DISCOMFORT
    return Sign.NONE


def _is_own(names: Names, token: Token) -> bool:
    noun = token.word.noun
    return bool(noun and token.end - token.start > 2 and names.is_device(noun.letters))


def _asks(text: str, said: str, tokens: Sequence[Token], spelt: Spelling) -> bool:
    if is_question(text) or asks(text) or words.ASKING.search(said):
        return True
    last = [each.word for each in tokens[-1:] if each.end == len(spelt.letters)]
    return any(word.part is Part.WH and word.label != "amount" for word in last)


def _of_request(lexicon: Lexicon, clause: str, signs: Sign, *, last: bool) -> Sign:
    """Read a clause that ends by asking for something. A deed is the default."""
    clause = words.AFTERTHOUGHT.sub("", clause)
    for stem in _stems(lexicon, clause, last=last):
        if words.NO_REQUEST.search(stem):
            continue
        if words.OF_WORDS.search(stem):
            return Sign.QUESTION
        if signs & (Sign.PLAY | Sign.ADVICE | Sign.WORLD) and words.ANY_VERB.search(stem):
            return Sign.PLAY
        return Sign.ORDER
    return Sign.NONE


def _stems(lexicon: Lexicon, clause: str, *, last: bool) -> Iterator[str]:
    """Yield what is before a request's ending. The grammar knows those, though not the verb."""
    for te in _TE.finditer(clause, max(1, len(clause) - _LONGEST_ENDING)):
        stem, ending = clause[: te.start()], clause[te.start() :]
        if ending[0] in "でど":
            if not stem.endswith(("ん", "い")):
                continue
            ending = "てと"["でど".index(ending[0])] + ending[1:]
        if ending.startswith("ちゃっ") or (ending == "て" and not last):
            continue  # 「疲れちゃって」 and 「電車が止まって、」 go on with a story
        known = spell(f"消し{ending}")
        if any(
            each.end == len(known.letters) and each.word.mood in _ASKING
            for each in lexicon.at(known, 0)
        ):
            yield stem
            return
    if please := words.PLEASE.search(clause):
        yield clause[: please.start()] + "し"


def _of_orders(tokens: Sequence[Token], signs: Sign, text: Spelling) -> Sign:
    """Read the grammar's own verbs, which have more forms: 「消せ」, 「消そう」, 「消したい」."""
    found = Sign.NONE
    for token in tokens:
        word = token.word
        if word.part is not Part.VERB or word.label.startswith("feel"):
            continue
        ends = token.pause or token.end == len(text.letters)
        of_devices = word.label not in _LOOSE_VERBS
        if word.mood in _ASKING and of_devices and ends and token.end - token.start > 2:
            found |= Sign.ORDER if signs & (Sign.DEVICE | Sign.PLACE | Sign.AFFAIR) else Sign.NONE
        elif word.mood in (Mood.INTENTION, Mood.HINT) or (word.bare and ends and of_devices):
            found |= Sign.WISH
        elif word.mood is Mood.ABILITY and of_devices and ends:
            found |= Sign.STATE
    return found
