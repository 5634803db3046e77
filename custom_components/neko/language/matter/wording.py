"""Reads a language's file of patterns."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from .signs import Sign

_PART = re.compile(r"\{([a-z_]+)\}")
_NOT_AFTER = re.compile(r"\(\?<!([^()]+)\)")


class Wording:
    """The lines `name: patterns` of one file. Building it blocks.

    A name in capitals is a `Sign`. Lines of one name add up, and `{name}` stands for earlier ones.
    The choices of a `(?<!a|bc)` may differ in length.
    """

    def __init__(
        self, file: str, spelt: Callable[[str], str], parts: Mapping[str, str], frame: str = "{}"
    ) -> None:
        choices = {name: [pattern] for name, pattern in parts.items()}

        def either(name: str) -> str:
            return f"(?:{'|'.join(choices[name])})"

        for line in Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                name, _, patterns = line.partition(": ")
                whole = (_PART.sub(lambda at: either(at[1]), each) for each in patterns.split())
                choices.setdefault(name, []).extend(list(map(spelt, whole)))
        self._patterns = {name: _compile(frame.format(either(name))) for name in choices}
        self._signs = {Sign[name]: each for name, each in self._patterns.items() if name.isupper()}

    def __getitem__(self, name: str) -> re.Pattern[str]:
        return self._patterns[name]

    def signs(self, text: str) -> Sign:
        """Return those whose wording is in a text."""
        found = Sign.NONE
        for sign, pattern in self._signs.items():
            if pattern.search(text):
                found |= sign
        return found


def _compile(pattern: str) -> re.Pattern[str]:
    def one_by_one(found: re.Match[str]) -> str:
        return "".join(f"(?<!{each})" for each in found[1].split("|"))

    return re.compile(_NOT_AFTER.sub(one_by_one, pattern), re.MULTILINE)
