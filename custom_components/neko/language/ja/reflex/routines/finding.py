"""Finds the scenes and scripts that a sentence names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from .....types.catalog import Device, Kind
from ...names.names import Names
from ...text.folding import Spelling, spell
from ...text.patterns import any_of
from .greetings import Greeting, greeting_named, greetings_in

HOLDER = re.compile(f"の?{any_of('ルーティン ルーティーン ルーチン モード シーン スクリプト')}")

_WITH_HOLDER = re.compile(f"(.+?){HOLDER.pattern}")


@dataclass(frozen=True, slots=True)
class Mention:
    """Where a name stands, and the routines that answer to it."""

    devices: list[Device]
    start: int
    end: int


@dataclass(slots=True)
class _Index:
    by_name: dict[str, list[Device]] = field(default_factory=dict)
    by_stem: dict[str, list[Device]] = field(default_factory=dict)  # the 映画 of 映画モード
    by_greeting: dict[Greeting, list[Device]] = field(default_factory=dict)
    by_greeting_stem: dict[Greeting, list[Device]] = field(default_factory=dict)


_INDEXES: WeakKeyDictionary[Names, _Index] = WeakKeyDictionary()


def for_greeting(names: Names, text: Spelling, greeting: Greeting) -> list[Device]:
    """Return those that answer to it. One with the very name comes before 「おやすみモード」."""
    index = _index(names)
    said = (text.letters[start:end] for each, start, end in greetings_in(text) if each is greeting)
    return (
        index.by_name.get(next(said))
        or index.by_greeting.get(greeting)
        or index.by_greeting_stem.get(greeting, [])
    )


def mentions(names: Names, text: Spelling) -> Iterator[Mention]:
    """Yield each name that a text holds, the likeliest first."""
    index, letters = _index(names), text.letters
    for name in sorted((each for each in index.by_name if each in letters), key=len, reverse=True):
        yield Mention(index.by_name[name], start := letters.find(name), start + len(name))
    for stem, devices in index.by_stem.items():
        if (start := letters.find(stem)) >= 0 and (
            held := HOLDER.match(letters, start + len(stem))
        ):
            yield Mention(devices, start, held.end())
    for greeting, start, end in greetings_in(text):
        if called := for_greeting(names, text, greeting):
            yield Mention(called, start, end)


def _index(names: Names) -> _Index:
    if (index := _INDEXES.get(names)) is not None:
        return index
    index = _Index()
    for device in names.catalog.devices:
        if device.kind in (Kind.SCENE, Kind.SCRIPT):
            for name in filter(None, (spell(each).letters for each in device.names)):
                _file(index.by_name, name, device)
                _file(index.by_greeting, greeting_named(name), device)
                if held := _WITH_HOLDER.fullmatch(name):
                    _file(index.by_stem, held[1], device)
                    _file(index.by_greeting_stem, greeting_named(held[1]), device)
    _INDEXES[names] = index
    return index


def _file[Key](table: dict[Key, list[Device]], key: Key | None, device: Device) -> None:
    if key and device not in (devices := table.setdefault(key, [])):
        devices.append(device)
