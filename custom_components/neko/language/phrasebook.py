"""Reads files of phrases: Neko's own, and the owner's, whose mistakes are named by line."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

import yaml

type Phrases = Mapping[str, tuple[str, ...]]  # by key: the variants, of which one is chosen

MAX_FILE_BYTES = 256 * 1024
MAX_PHRASE_LENGTH = 500
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_WIDE_BRACES = str.maketrans("｛｝", "{}")


class Flaw(StrEnum):
    """What is wrong with a line. Each has a text in the translations."""

    UNREADABLE = auto()  # the whole file: too large, or not Unicode
    SYNTAX = auto()
    UNKNOWN_KEY = auto()
    REPEATED_KEY = auto()
    NOT_TEXT = auto()
    UNKNOWN_PLACEHOLDER = auto()


@dataclass(frozen=True, slots=True)
class Mistake:
    """A line of the owner's that is not used."""

    line: int
    flaw: Flaw
    word: str = ""
    hint: str = ""  # what could stand in its place


@cache
def read_own(path: Path) -> Phrases:
    """Return one of Neko's files. This blocks the first time."""
    loaded = yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return {key: (each,) if isinstance(each, str) else (*each,) for key, each in loaded.items()}


def read_owners(path: Path, own: Phrases) -> tuple[Phrases, list[Mistake]]:
    """Return the owner's good phrases, and the mistakes in the rest. This blocks."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            return {}, [Mistake(1, Flaw.UNREADABLE)]
        root = yaml.compose(content, yaml.BaseLoader)
    except FileNotFoundError:
        return {}, []
    except yaml.MarkedYAMLError as err:
        # An open quote or a missing colon is noticed only on a later line.
        began = err.context_mark if isinstance(err, yaml.scanner.ScannerError) else None
        mark = began or err.problem_mark
        return {}, [Mistake(mark.line + 1 if mark else 1, Flaw.SYNTAX)]
    except yaml.reader.ReaderError as err:
        return {}, [Mistake(content[: err.position].count(b"\n") + 1, Flaw.UNREADABLE)]
    except OSError, RecursionError:
        return {}, [Mistake(1, Flaw.UNREADABLE)]
    if root is None:
        return {}, []
    if not isinstance(root, yaml.MappingNode):
        return {}, [Mistake(root.start_mark.line + 1, Flaw.SYNTAX)]
    phrases: dict[str, tuple[str, ...]] = {}
    mistakes: list[Mistake] = []
    for key, value in root.value:
        variants = value.value if isinstance(value, yaml.SequenceNode) else [value]
        found = [*_in_key(key, own, phrases)] or [*_in_variants(key, variants, own[key.value])]
        mistakes += found
        if not found:
            phrases[key.value] = tuple(each.value.translate(_WIDE_BRACES) for each in variants)
    return phrases, mistakes


def _in_key(key: yaml.Node, own: Phrases, earlier: Phrases) -> Iterator[Mistake]:
    line = key.start_mark.line + 1
    if not isinstance(key, yaml.ScalarNode):
        yield Mistake(line, Flaw.SYNTAX)
    elif key.value in earlier:
        yield Mistake(line, Flaw.REPEATED_KEY, key.value)
    elif key.value not in own:
        word = key.value[:60]
        yield Mistake(line, Flaw.UNKNOWN_KEY, word, ", ".join(get_close_matches(word, own)))


def _in_variants(
    key: yaml.Node, variants: list[yaml.Node], own: tuple[str, ...]
) -> Iterator[Mistake]:
    allowed = sorted({name for each in own for name in PLACEHOLDER.findall(each)})
    for each in variants or [yaml.MappingNode("", [], key.start_mark)]:
        line = each.start_mark.line + 1
        # A key with nothing after it is a slip. Silence is written "".
        if (
            not isinstance(each, yaml.ScalarNode)
            or not (each.value or each.style)
            or len(text := each.value.translate(_WIDE_BRACES)) > MAX_PHRASE_LENGTH
        ):
            yield Mistake(line, Flaw.NOT_TEXT, key.value)
        elif wrong := re.search(
            r"\{[^{}]{0,30}\}?|\}",
            PLACEHOLDER.sub(lambda found: "" if found[1] in allowed else found[0], text),
        ):
            hint = " ".join(f"{{{name}}}" for name in allowed)
            yield Mistake(line, Flaw.UNKNOWN_PLACEHOLDER, wrong[0], hint)
