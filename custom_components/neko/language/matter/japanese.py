"""Finds the signs in Japanese: by the grammar's words where it has them, and else by wording."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from ..ja.names.names import Names
from ..ja.names.people import KIN
from ..ja.reflex.lexicon import Lexicon
from ..ja.reflex.may_act import NOT_OF_DEVICES
from ..ja.reflex.speech_acts import clock_elsewhere, is_question
from ..ja.reflex.words import Mood, Part, Token
from ..ja.text.folding import Pause, Spelling, spell
from ..ja.text.places import find_town
from .signs import OF_THE_HOME, WANTS_WORDS, Sign
from .wording import Wording

_MARKS = {Pause.COMMA: "、", Pause.STOP: "。", Pause.QUESTION: "?"}
_CLAUSE = re.compile("[^、。?]+")
_LONGEST_ENDING = 24
_TE = re.compile("[てで]|と[いきけくっ]|ど[いっ]|ち[ょゃ]|た[っげ]")
_VOICELESS = {"で": "て", "ど": "と"}
_ONE_SCRIPT = re.compile("[ァ-ヶ]{2}|[一-鿿]{2}|[A-Za-z]{2}")
_KANA = re.compile("[ぁ-ヶー]+")
_DRAWN_OUT = re.compile("ー(?![^あ-おなねよわのはがをにでっ])|(?<=[てでな])ー")
_KATAKANA = re.compile("[ァ-ヶ]")
_HIRAGANA = re.compile("[ぁ-ゖ]{1,2}")
_SHORT_KANA = re.compile("[ぁ-ゖ]{3}")
_KANJI = re.compile("[一-鿿]")
_ASKING = (Mood.REQUEST, Mood.WISH)
_CONTENT = (Part.ACT, Part.AMOUNT, Part.DEGREE, Part.MODE, Part.COLOR, Part.ALL, Part.NOUN)
_CONTENT_OR_TOPIC = (*_CONTENT, Part.ATTRIBUTE, Part.TOPIC, Part.JOB)
_MOSTLY = 0.75  # of the letters
# These are also said of much that is not in a home.
_LOOSE_ATTRIBUTES = ("state", "color", "position", "speed", "dock", "mode", "sound")
_LOOSE_VERBS = (*NOT_OF_DEVICES, "want", "brew", "seek", "quit", "lit", "ajar", "dock", "keep")


@cache
def _wording() -> Wording:
    def spelt(kana: re.Match[str]) -> str:
        parts = [spell(each).letters for each in kana[0].rstrip("ー").split("ー")]
        # コート is not こと, but a long word is known without its ー.
        return ("ー" if len("".join(parts)) <= 2 else "ー?").join(parts)

    return Wording("japanese.txt", lambda pattern: _KANA.sub(spelt, pattern), {"kin": KIN})


class JapaneseSigns:
    """For one home. Building it reads a file."""

    def __init__(self, names: Names, lexicon: Lexicon) -> None:
        self._names, self._lexicon, self._wording = names, lexicon, _wording()
        self._own_name = _marked(spell(lexicon.own_name))

    def find(self, text: str) -> Sign:
        """Return all that a text shows."""
        wording = self._wording
        spelt = spell(text)
        marked = _marked(spelt)
        if self._own_name:  # 「タマちゃんは」 is no member of the family
            marked = re.sub(f"{re.escape(self._own_name)}(?:ちゃん|さん|くん)", "あなた", marked)
        said = wording["idiom"].sub("_", wording["tag"].sub("", marked))
        signs = wording.signs(said)
        skimmed = self._lexicon.skim(spelt, 0, len(spelt.letters))
        # An idiom's words are not meant.
        meant = said.replace("ー", "")
        tokens = [
            e for e in _whole_words(spelt, skimmed) if spelt.letters[e.start : e.end] in meant
        ]
        for token in tokens:
            signs |= self._of_word(token)
        if clock_elsewhere(text):
            signs |= Sign.AFFAIR | Sign.NOW
        elif find_town(text) and not signs & (Sign.DEVICE | Sign.AFFAIR | Sign.PERSONAL):
            signs |= Sign.WORLD
        if is_question(text):
            signs |= Sign.QUESTION
        if _is_fragment(spelt, tokens) and not wording["predicate"].search(said):
            signs |= Sign.FRAGMENT
        if wording["quoting"].search(said):
            return signs & ~Sign.LATER | Sign.PLAY
        if Sign.ADVICE in signs:  # 「停電したらどうするか、コツを教えて」
            signs &= ~Sign.LATER
        if wording["only_seems_asked"].search(said) and not signs & (Sign.OPEN | Sign.COUNSEL):
            signs = signs & ~Sign.QUESTION | Sign.WISH
        for clause in _CLAUSE.finditer(said):
            signs |= self._of_request(clause[0], signs, last=not said[clause.end() :].strip("。?"))
        return signs | _of_known_verbs(tokens, signs, spelt)

    def _of_word(self, token: Token) -> Sign:
        word, size = token.word, token.end - token.start
        match word.part:
            case Part.NOUN if noun := word.noun:
                own = noun.tags and size > 2 and self._is_own(noun.letters)
                if own or self._names.is_thing(noun):
                    return Sign.DEVICE
                return Sign.NONE if noun.places is None else Sign.PLACE
            case Part.MODE if word.label != "auto":
                return Sign.DEVICE
            case Part.ATTRIBUTE if word.label not in _LOOSE_ATTRIBUTES:
                return Sign.DEVICE
            case Part.JOB:
                return Sign.AROUND
            case Part.TOPIC if word.label in ("weather", "forecast"):
                return Sign.WEATHER
            case Part.TOPIC if word.label not in ("time", "date"):
                return Sign.AFFAIR
            case Part.HERE if word.label == "room":
                return Sign.PLACE
            case Part.DAY:
                return Sign.NOW
            case Part.VERB if word.label in ("feel_heat", "feel_damp") and size > 2:
                return Sign.AROUND
        return Sign.NONE

    def _is_own(self, letters: str) -> bool:
        """A scene may be called おやすみ or 映画, which people say all the time."""
        return not self._wording["everyday"].match(letters) and self._names.is_device(letters)

    def _of_request(self, clause: str, signs: Sign, *, last: bool) -> Sign:
        """Read a clause that ends by asking for something. A deed is the default."""
        wording = self._wording
        stem = next(self._stems(clause, last=last), None)
        if stem is None:
            return Sign.NONE
        if wording["passes_on"].search(stem):
            return Sign.ORDER
        if wording["no_request"].search(stem):
            return Sign.NONE
        if wording["narrates"].search(clause) and not signs & OF_THE_HOME:
            return Sign.NONE
        if wording["of_words"].search(stem) and not wording["for_later"].match(clause, len(stem)):
            return Sign.QUESTION | (Sign.NONE if signs & OF_THE_HOME else Sign.OPEN)
        if signs & WANTS_WORDS and wording["any_verb"].search(stem):
            stored = wording["stored"].search(stem)
            return Sign.ORDER if stored else Sign.QUESTION
        return Sign.ORDER

    def _stems(self, clause: str, *, last: bool) -> Iterator[str]:
        """Yield what is before a request's ending. The grammar knows those, if not the verb."""
        for te in _TE.finditer(clause, max(1, len(clause) - _LONGEST_ENDING)):
            stem, ending = clause[: te.start()], clause[te.start() :]
            if ending[0] in _VOICELESS:
                if not stem.endswith(("ん", "い")):
                    continue
                ending = _VOICELESS[ending[0]] + ending[1:]
            if ending == "ちゃって" or (ending == "て" and not last):
                continue  # 「疲れちゃって」 and 「電車が止まって、」 go on with a story
            known = spell(f"消し{ending}")
            if any(
                each.end == len(known.letters) and each.word.mood in _ASKING
                for each in self._lexicon.at(known, 0)
            ):
                yield stem
        if please := self._wording["please"].search(clause):
            yield clause[: please.start()].removesuffix("を") + "をし"


def _marked(text: Spelling) -> str:
    """Return the letters with one plain mark for each pause, and the ー that are inside words."""
    marks = (
        _MARKS.get(pause) or "ー" * (text.source[end - 1] == "ー")
        for pause, (_, end) in zip(text.pauses[1:], text.spans, strict=True)
    )
    marked = "".join(letter + mark for letter, mark in zip(text.letters, marks, strict=True))
    return _DRAWN_OUT.sub("", marked).rstrip("、。")


def _whole_words(text: Spelling, tokens: Sequence[Token]) -> list[Token]:
    """Drop what is only a piece of an unknown word: the 光 of 観光, and the キー of スキー."""
    starts = {each.start for each in tokens if each.end - each.start > 1}
    edges = {len(text.letters), *(each.start for each in tokens)}
    ends = {each.end for each in tokens if each.end - each.start > 1}

    def splits(at: int, known: set[int]) -> bool:
        if at in known or not 0 < at < len(text.letters) or text.pauses[at]:
            return False
        pair = text.source[text.spans[at - 1][0]] + text.source[text.spans[at][0]]
        return bool(_ONE_SCRIPT.match(pair))

    def is_whole(token: Token) -> bool:
        written, part = text.written(token.start, token.end), token.word.part
        if _HIRAGANA.fullmatch(written) and part in _CONTENT_OR_TOPIC:
            return token.start == 0 and (token.end in starts or token.end == len(text.letters))
        if part is Part.NOUN and _SHORT_KANA.fullmatch(written) and _KANJI.search(text.letters):
            return token.end in edges  # the イルミ of 「人もいるみたい」
        if token.end - token.start > 1 and not _KATAKANA.match(written):
            return True
        return part is Part.PARTICLE or not (splits(token.start, ends) or splits(token.end, starts))

    return list(filter(is_whole, tokens))


def _is_fragment(text: Spelling, tokens: Sequence[Token]) -> bool:
    """Tell whether it is little but the grammar's words, with no verb: 「寝室も少し」."""
    parts = {each.word.part for each in tokens}
    known = sum(each.end - each.start for each in tokens)
    bare = Part.VERB not in parts and not parts.isdisjoint(_CONTENT_OR_TOPIC)
    return bare and known >= _MOSTLY * len(text.letters)


def _of_known_verbs(tokens: Sequence[Token], signs: Sign, text: Spelling) -> Sign:
    """Read the grammar's own verbs, which have more forms: 「消せ」, 「消そう」, 「オンにする」."""
    found, has_act = Sign.NONE, False
    named = signs & (OF_THE_HOME | Sign.AROUND)
    for token in tokens:
        word, ends = token.word, token.pause or token.end == len(text.letters)
        has_act |= word.part is Part.ACT
        if word.part is not Part.VERB or not ends or token.end - token.start < 2:
            continue
        if word.label in _LOOSE_VERBS and not (word.label == "set" and (has_act or named)):
            continue
        if word.mood in _ASKING and named and word.label != "set":
            found |= Sign.ORDER
        elif word.bare and not signs & (Sign.QUESTION | Sign.REMARK | Sign.FEELING | WANTS_WORDS):
            found |= Sign.ORDER if named or has_act or word.label in ("add", "cancel") else found
        elif word.mood in (Mood.INTENTION, Mood.HINT):
            found |= Sign.WISH
        elif word.mood is Mood.ABILITY and word.label not in _LOOSE_VERBS:
            found |= Sign.STATE
    return found
