"""What people call stations, inputs, apps and a remote's keys, and what players call them."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..text.folding import fold, spell
from .vocabulary import WordIndex, WordLine, read_entries

LINES = read_entries(Path(__file__).with_suffix(".txt"))
_BY_WORD = {word: line for line in LINES if line.kind != "other" for word in line.words}
_HDMI = re.compile("hdmi(?:入力)?([0-9])")  # also 「HDMI 3 (eARC/ARC)」
# After a station's name, a TV lists its service and its town: 「NHK総合1・東京」, 「TBS1」.
_SERVICE = re.compile("$|[0-9一-鿿]|てれび")

WORDS = WordIndex(_BY_WORD.items())
OTHER_OBJECTS = tuple(word for line in LINES if line.kind == "other" for word in line.words)
NEXT_INPUT = _BY_WORD["input"].written[0]
TERRESTRIAL = _BY_WORD["terrestrial"].written[0]
MUSIC_SERVICES = tuple(
    word
    for line in LINES
    if line.kind == "service" or line.labels in (("spotify",), ("youtube_music",))
    for word in line.words
)
RADIO = _BY_WORD["radio"].written[0]

_UP, _DOWN = r"(?:\+|up|あっぷ|上げ?る?|大|↑|▲|次)", "(?:[-−ー‐]|down|だうん|下げ?る?|小|↓|▼|前)"
_VOLUME, _CHANNEL = "(?:音量?|ぼりゅーむ|vol|volume)[ _-]?", "(?:ちゃんねる|選局|ch|channel)[ _-]?"
# Owners name the keys that they have taught to a hub.
_KEYS = {
    "on": "(?:電源 ?)?(?:on|おん|入)",
    "off": "(?:電源 ?)?(?:off|おふ|切)",
    "power": "電源|power|ぱわー|(?:電源 ?)?(?:on ?/ ?off|おん ?/? ?おふ|入 ?/? ?切)",
    "volume_up": _VOLUME + _UP,
    "volume_down": _VOLUME + _DOWN,
    "channel_up": _CHANNEL + _UP,
    "channel_down": _CHANNEL + _DOWN,
    "mute": "消音|みゅーと|mute",
    "play": "再生|play",
    "pause": "一時停止|pause",
}


def line_of(name: str) -> WordLine | None:
    """Return the line of `media.txt` that has this very word."""
    return _BY_WORD.get(spell(name).letters)


def is_source(name: str) -> bool:
    """Tell whether a name is that of an input, an app or a TV station."""
    line = line_of(name)
    return line.kind in ("input", "app", "station") if line else is_input(name)


def is_input(name: str) -> bool:
    """Tell whether a source is a socket or a tuner."""
    line = line_of(name)
    return line.kind == "input" if line else bool(_HDMI.match(spell(name).letters))


def station_of(name: str) -> WordLine | None:
    """Return the TV station that a person or a TV calls so."""
    text = spell(name)
    found = [line for end, line in WORDS.at(text, 0) if _SERVICE.match(text.letters, end)]
    return found[-1] if found and found[-1].kind == "station" else None


def matching_source(said: str, names: Iterable[str]) -> str | None:
    """Return the input, app or station that some words mean, and never one that is only near."""
    names = list(names)
    for key in (str, lambda name: spell(name).letters, _socket, line_of, station_of):
        if (wanted := key(said)) and (same := [each for each in names if key(each) == wanted]):
            return same[0]
    sockets = list(filter(_socket, names))
    return sockets[0] if len(sockets) == 1 and line_of(said) is line_of("hdmi") else None


def matching_key(meaning: str, keys: Iterable[str]) -> str | None:
    """Return the key for `volume_up` or the like, or for a channel's number."""
    pattern = _KEYS.get(meaning) or f"(?:{_CHANNEL})?{meaning} ?(?:ch|ちゃんねる)?"
    return next((each for each in keys if re.fullmatch(pattern, fold(each).strip())), None)


def _socket(name: str) -> str | None:
    return match[1] if (match := _HDMI.match(spell(name).letters)) else None
