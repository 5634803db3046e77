"""Takes apart a name that an integration gave: 「Hub 2」「A1」「Temperature」."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from fnmatch import translate
from pathlib import Path

from ..text.folding import is_japanese

type Sorts = set[str | None]  # an entity's kind and device class

_LONGEST_PHRASE = 7  # words
_UNSAID = frozenset({"measured", "measurement", "value", "values", "amount", "amounts", "of"})
# How ECHONET Lite words its several hundred properties.
_FORMAL = re.compile(
    r"\b(?:setting|status|measured|measurement|cumulative|instantaneous|rated|remaining|timer"
    r"|set (?:value|temperature))\b",
    re.IGNORECASE,
)
_LINE = re.compile(r"(\w+)([^\[:]*)(?:\[(.*)\])?:(.*)")
_LONG_ADDRESS = re.compile(r"[0-9A-F]{4}|[0-9A-Fa-f]{6,12}|(?:[0-9A-F]{2}:){2,5}[0-9A-F]{2}")
_SHORT_ADDRESS = re.compile(r"[0-9A-F]{2}")
_HOST = re.compile(r"(?:\d+\.){3}\d+|DaikinAP\d+")
_CODE = re.compile(r"(?=.*\d)[A-Za-z\d+./-]+")
_COUNTER = re.compile(r"(?: [2-9]|_[2-9]| ?\([2-9]\))$")  # of a second entity with the same name
_FLOOR = re.compile(r"[1-3]F")


class TermRole(StrEnum):
    """What a part of a name does. `given_names.txt` explains those that it lists."""

    PREFIX = auto()
    MAKE = auto()
    FILLER = auto()
    ROOM = auto()
    WORD = auto()
    THING = auto()
    HOLDER = auto()
    USUAL = auto()
    ADDRESS = auto()
    CODE = auto()  # of a model
    OWN = auto()  # the owner's word, or a number
    FOREIGN = auto()  # an unknown word in Latin letters

    POWER = auto()
    LOCK = auto()
    LAMP = auto()
    OPENING = auto()
    ALONE = auto()
    TARGET = auto()
    AIR = auto()
    READING = auto()
    SETTING = auto()
    UNLISTED = auto()  # worded as a property, of unknown meaning


_OF_APPLIANCES = frozenset(
    {
        TermRole.PREFIX,
        TermRole.MAKE,
        TermRole.FILLER,
        TermRole.ROOM,
        TermRole.WORD,
        TermRole.THING,
        TermRole.HOLDER,
    }
)
_PRODUCTS = (TermRole.MAKE, TermRole.THING, TermRole.HOLDER)


@dataclass(frozen=True, slots=True)
class NameTerm:
    """A part of a name."""

    role: TermRole
    spoken: tuple[str, ...] = ()  # what is said for it, then what else is understood
    written: str = ""


def _key(text: str) -> str:
    return re.sub(r"[^\w+]|_", "", text.casefold())


def _gist(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.casefold())
    return " ".join(word for word in words if word not in _UNSAID)


class _WordList:
    """The lines of `given_names.txt`."""

    def __init__(self) -> None:
        self.phrases: dict[str, NameTerm] = {}
        self.usual: dict[str, str] = {}
        self.exact: dict[str, list[tuple[list[str], NameTerm]]] = {}
        self.patterns: list[tuple[re.Pattern[str], list[str], NameTerm]] = []
        text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
        for line in filter(None, map(_LINE.fullmatch, text.splitlines())):
            term, kinds = (
                NameTerm(TermRole(line[1]), tuple(line[2].split())),
                (line[3] or "").split(),
            )
            for name in map(str.strip, line[4].split("|")):
                if term.role is TermRole.USUAL:
                    self.usual[name] = term.spoken[0]
                elif term.role in _OF_APPLIANCES:
                    self.phrases[_key(name)] = term
                elif "*" in name or "?" in name:
                    self.patterns.append((re.compile(translate(name)), kinds, term))
                else:
                    self.exact.setdefault(name, []).append((kinds, term))

    def meaning(self, tail: str, sorts: Sorts, *, loosely: bool) -> NameTerm | None:
        gist = _gist(tail)
        found = self.exact.get(gist, [])
        if loosely:
            found = found + [(kinds, term) for p, kinds, term in self.patterns if p.match(gist)]
        term = next(
            (term for kinds, term in found if not kinds or not sorts.isdisjoint(kinds)), None
        )
        return term and NameTerm(term.role, term.spoken, tail)


# Read on import, which Home Assistant does in a thread: the catalog is read on the event loop.
_WORDS = _WordList()


def usual_word(*sorts: str | None) -> str:
    """Return what the first of these device classes and kinds that has a word is called."""
    return next((_WORDS.usual[sort] for sort in sorts if sort in _WORDS.usual), "")


def split_property(name: str, sorts: Sorts, hardware: str | None) -> tuple[str, NameTerm | None]:
    """Return the appliance's part of a name, and the property that ends it."""
    found = _split_property(name, sorts, hardware)
    if found[1] is None or found[1].role is TermRole.UNLISTED:
        uncounted = _COUNTER.sub("", name)
        other = _split_property(uncounted, sorts, hardware) if uncounted != name else found
        if other[0] and other[1] and other[1].role in (TermRole.READING, TermRole.AIR):
            return other
    return found


def switch_property(name: str) -> TermRole | None:
    """Return the role of the property that a switch's name is, or ends in."""
    term = split_property(f"_ {name}", {"switch"}, None)[1]
    return term.role if term else None


def _split_property(name: str, sorts: Sorts, hardware: str | None) -> tuple[str, NameTerm | None]:
    words = unicodedata.normalize("NFKC", name).split()
    whole = unicodedata.normalize("NFKC", hardware or "").split()
    known = len(whole) if words[: len(whole)] == whole else 0
    inside = {at for start, end, _ in _phrases(words) for at in range(start + 1, end)}
    starts = [at for at in range(len(words)) if at not in inside and not words[at][0].islower()]
    for at in [known] * bool(known) + starts:
        term = _WORDS.meaning(" ".join(words[at:]), sorts, loosely=False)
        if term and (at or term.role in (TermRole.READING, TermRole.AIR, TermRole.ALONE)):
            return " ".join(words[:at]), term
    for at in filter(None, (known, _start_of_sentence(words))):
        start, tail = " ".join(words[:at]), " ".join(words[at:])
        # An owner who names an appliance in Japanese does not go on in English.
        foreign = is_japanese(start) and tail[-1:].islower() and not any(_phrases(words[-1:]))
        if (foreign or _FORMAL.search(tail)) and " " in tail and not is_japanese(tail):
            term = _WORDS.meaning(tail, sorts, loosely=True)
            return start, term or NameTerm(TermRole.UNLISTED, written=tail)
    return " ".join(words), None


def _start_of_sentence(words: Sequence[str]) -> int:
    """Return where a property begins: only its first word has a capital, but for ON or CO2."""
    bare = [word.lstrip('“"') for word in words]
    starts = [at for at in range(1, len(bare) - 1) if bare[at][:1].isupper()]
    starts = [at for at in starts if not bare[at + 1].istitle()]
    plain = [at for at in starts if bare[at][1:2].islower() and bare[at + 1][:1].islower()]
    timers = [at for at in starts if bare[at] in ("ON", "OFF", "AC")]
    capitalised = [at for at in starts if bare[at][1:2].islower()]
    return (plain[-1:] or capitalised[-1:] or timers or [0])[0]


def appliance_terms(text: str, *, placed: bool = True) -> list[NameTerm]:
    """Return the parts of an appliance's name. In one that is not `placed`, 2F is a floor."""
    words = re.sub(r"[_()]", " ", text).split()
    phrases = {start: (end, term) for start, end, term in _phrases(words)}
    terms: list[NameTerm] = []
    at = 0
    while at < len(words):
        if at in phrases:
            end, term = phrases[at]
            terms.append(NameTerm(term.role, term.spoken, " ".join(words[at:end])))
            at = end
        else:
            role = _role_of(words[at], terms, placed=placed)
            terms.append(NameTerm(role, (words[at],) if role is TermRole.OWN else (), words[at]))
            at += 1
    return terms


def _role_of(word: str, before: Sequence[NameTerm], *, placed: bool) -> TermRole:
    if is_japanese(word) or (_FLOOR.fullmatch(word) and not placed):
        return TermRole.OWN
    last = next((each for each in reversed(before) if each.role is not TermRole.FILLER), None)
    of_product = last is not None and last.role in (*_PRODUCTS, TermRole.CODE)
    if _HOST.fullmatch(word) or (of_product and _SHORT_ADDRESS.fullmatch(word)):
        return TermRole.ADDRESS
    mixed = last is not None and not (word.isalpha() or word.isdecimal())
    if _LONG_ADDRESS.fullmatch(word) and (mixed or (of_product and not word.istitle())):
        return TermRole.ADDRESS
    if word.isdecimal() and len(word) < 3 and not (last and last.role is TermRole.MAKE):
        return TermRole.OWN
    made = any(each.role is TermRole.MAKE for each in before)
    return TermRole.CODE if made and _CODE.fullmatch(word) else TermRole.FOREIGN


def _phrases(words: Sequence[str]) -> Iterator[tuple[int, int, NameTerm]]:
    """Yield the longest listed phrase at each place that no earlier one covers."""
    keys, start = list(map(_key, words)), 0
    while start < len(keys):
        for end in range(min(len(keys), start + _LONGEST_PHRASE), start, -1):
            if term := _WORDS.phrases.get("".join(keys[start:end])):
                yield start, end, term
                start = end - 1
                break
        start += 1
