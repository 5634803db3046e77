"""Reads the several names in one argument. No Home Assistant imports."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from ..text.folding import is_longer, spell
from .names import Names

MAX_JOINERS = 20  # each costs a search of the home
MAX_LENGTH = 500  # characters. A longer text stays whole, and so names nothing.

_COMMAS = r"[、､,，;；\n]"
# These part two names only after something that is one: the と of おとうさん does not.
_JOINERS = r"と|や|および|及び|[・･/／&＆+＋]|\sand\s"
_SEPARATOR = re.compile(f"(?P<comma>{_COMMAS})|{_JOINERS}", re.IGNORECASE)


def split(text: str, real_names: Iterable[str], is_known: Callable[[str], bool]) -> list[str]:
    """Return the names in a text, once each. A separator within a real name is part of it."""
    if not _SEPARATOR.search(text):
        return [text]
    whole = {at for span in _spans(text, real_names) for at in range(*span)}
    parts, start, joiners = [], 0, 0
    for match in _SEPARATOR.finditer(text):
        if match.start() in whole:
            continue
        if not match["comma"] and (joiners := joiners + 1) <= MAX_JOINERS:
            left, right = text[start : match.start()].strip(), text[match.end() :]
            in_word = "ぁ" <= right[:1] <= "ゖ" and not is_known(_first(right))
            if not left or in_word or not is_known(left):
                continue
        parts.append(text[start : match.start()])
        start = match.end()
    parts.append(text[start:])
    return list(dict.fromkeys(filter(None, map(str.strip, parts)))) or [text]


def places(names: Names, text: str, others: Iterable[str] = ()) -> list[str]:
    """Return each room that a text names, or each of the `others`."""
    if is_longer(text, MAX_LENGTH):
        return [text]
    known = {spell(name).letters: name for name in others}
    real = [*known.values(), *_said(text, names.room_letters)]
    parts = split(text, real, lambda part: spell(part).letters in known or names.is_room(part))
    return [word for part in parts for word in _rooms_apart(names, part)]


def things(names: Names, text: str) -> list[str]:
    """Return a name for each device: 「寝室、書斎の照明」 is two lights, and 「寝室、照明」 one."""
    if is_longer(text, MAX_LENGTH):
        return [text]
    devices = names.device_letters
    real = [*_said(text, devices), *_said(text, names.room_letters)]
    parts = split(text, real, lambda part: names.is_room(part) or names.is_device(part))
    found: list[str] = []
    rooms: list[str] = []
    apart = (word for p in parts for word in ([p] if p in devices else _rooms_apart(names, p)))
    for part in apart:
        if (rooms or part not in devices) and names.is_room(part):
            rooms.append(part)
            continue
        thing = names.without_place(part)
        found += [f"{room}の{thing}" for room in rooms]
        if thing != part or not rooms:
            found.append(part)
        rooms = []
    if rooms and found and names.without_place(found[-1]) == found[-1]:  # 「照明、寝室」
        return found[:-1] + [f"{room}の{found[-1]}" for room in rooms]
    return found + rooms


def _said(text: str, letters_by_name: Mapping[str, str]) -> list[str]:
    spelt = spell(text).letters
    return [name for name, letters in letters_by_name.items() if letters in spelt]


def _rooms_apart(names: Names, text: str) -> list[str]:
    """「寝室 書斎の温度」 has two rooms, and 「2階 寝室」 or 「Living Room」 one."""
    words = text.split()
    if not 1 < len(words) <= MAX_JOINERS or names.is_room(text):
        return [text]
    rooms = (*words[:-1], words[-1].rpartition("の")[0])
    listed = all(map(names.is_room, words)) or all(map(names.is_room, rooms))
    return words if listed else [text]


def _first(text: str) -> str:
    return re.split(_COMMAS, text)[0].strip()


def _spans(text: str, real_names: Iterable[str]) -> Iterator[tuple[int, int]]:
    spelt = spell(text)
    for name in real_names:
        if _SEPARATOR.search(name) and (letters := spell(name).letters):
            for match in re.finditer(re.escape(letters), spelt.letters):
                yield spelt.spans[match.start()][0], spelt.spans[match.end() - 1][1]
