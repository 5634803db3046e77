"""Reads files of phrases: Neko's own, and the owner's, whose mistakes are named by line."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

import yaml

type Phrases = Mapping[str, tuple[str, ...]]  # by key: the variants, of which one is chosen
type Placeholders = Mapping[str, Collection[str]]  # by key: those that its phrases may use

MAX_FILE_BYTES = 256 * 1024
MAX_PHRASE_LENGTH = 500
MAX_PLACEHOLDERS = 10  # in a phrase. Phrases nest, so these multiply.
MAX_VARIANTS = 20  # every opener is kept as audio
MAX_MISTAKES = 100  # then the rest is not read: aliases can repeat a line without end
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_WIDE_BRACES = str.maketrans("｛｝", "{}")
_CURLY_QUOTES = str.maketrans("“”＂", '"""')
_ENTRY = re.compile(r"(\s*)(?:([a-z][a-z0-9_.-]*)\s*[:：]|-(?=\s|[\"“{]))\s*(.*)")
_OPEN_QUOTE = re.compile(r'[^"#]*(?:"(?:[^"\\]|\\.)*"[^"#]*)*"(?:[^"\\]|\\.)*')


class Flaw(StrEnum):
    """What is wrong with a line. Each has a text in the translations."""

    UNREADABLE = auto()  # the whole file: too large, a folder, or not Neko's to open
    ENCODING = auto()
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


def read_owners(path: Path, allowed: Placeholders) -> tuple[Phrases, list[Mistake]]:
    """Return the owner's good phrases, and the mistakes in the rest. This blocks."""
    try:
        if not path.exists():
            return {}, []
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            return {}, [Mistake(1, Flaw.UNREADABLE)]
        content = path.read_bytes()
        text = content.decode(json.detect_encoding(content))
    except OSError:
        return {}, [Mistake(1, Flaw.UNREADABLE)]
    except UnicodeDecodeError as err:
        return {}, [Mistake(err.object[: err.start].count(b"\n") + 1, Flaw.ENCODING)]
    root = _compose([_as_meant(line) for line in re.split(r"\r\n?|\n", text)])
    if isinstance(root, Mistake):
        return {}, [root]
    phrases: dict[str, tuple[str, ...]] = {}
    mistakes: list[Mistake] = []
    for line, key, value in _entries(root, "", allowed):
        variants = value.value if isinstance(value, yaml.SequenceNode) else [value]
        if key in phrases:
            mistakes.append(Mistake(line, Flaw.REPEATED_KEY, key))
        elif key not in allowed:
            nearest = ", ".join(get_close_matches(key[:60], allowed))
            mistakes.append(Mistake(line, Flaw.UNKNOWN_KEY, key[:60], nearest))
        elif not 0 < len(variants) <= MAX_VARIANTS:
            mistakes.append(Mistake(line, Flaw.NOT_TEXT, key))
        elif found := [*_in_variants(key, variants, allowed[key])]:
            mistakes += found
        else:
            phrases[key] = tuple(map(_text, variants))
        if len(mistakes) >= MAX_MISTAKES:
            break
    return phrases, mistakes


def _as_meant(line: str) -> str:
    """Return a line as YAML wants it, from how an input method or a word processor typed it."""
    if not (entry := _ENTRY.fullmatch(line.rstrip())):
        # A fence comes along with an example that is pasted.
        return "" if line.isspace() or line.lstrip().startswith(("#", "```")) else line
    indent, key, value = entry.groups()
    if value.startswith("［") and value.endswith("］"):
        value = f"[{value[1:-1]}]"
    # Curly quotes inside a pair of straight ones are part of the phrase.
    if value.lstrip("[ ").startswith(("“", "”", "＂")) or (
        value.startswith(('"', "[")) and value.count('"') % 2
    ):
        value = value.translate(_CURLY_QUOTES)
    elif value.startswith("‘") and value.endswith("’"):
        value = json.dumps(value[1:-1], ensure_ascii=False)
    elif PLACEHOLDER.match(value):  # to YAML, it would open a mapping
        value = json.dumps(value.partition(" #")[0].rstrip(), ensure_ascii=False)
    return f"{' ' * len(indent.expandtabs(4))}{f'{key}:' if key else '-'} {value}"


def _compose(lines: list[str]) -> yaml.MappingNode | Mistake:
    """Return the nodes, which know their lines, and in which an alias is not expanded."""
    text = "\n".join(lines)
    try:
        loader = yaml.BaseLoader(text)
    except yaml.reader.ReaderError as err:  # a control character
        return Mistake(text.count("\n", 0, err.position) + 1, Flaw.SYNTAX)
    try:
        root = loader.get_single_node()
    except yaml.MarkedYAMLError as err:
        return Mistake(_line_at_fault(err, lines), Flaw.SYNTAX)
    except RecursionError:
        return Mistake(loader.marks[-1].line + 1, Flaw.SYNTAX)
    except ValueError, OverflowError:  # an escape that is no character
        return Mistake(loader.line + 1, Flaw.SYNTAX)
    if root is None or root.value == "":  # nothing, or only `---`
        return yaml.MappingNode("", [])
    if isinstance(root, yaml.MappingNode):
        return root
    return Mistake(root.start_mark.line + 1, Flaw.SYNTAX)


def _line_at_fault(err: yaml.MarkedYAMLError, lines: list[str]) -> int:
    """An open quote or bracket, or a missing colon, is noticed only on a later line."""
    unclosed = isinstance(err, yaml.scanner.ScannerError) or "flow" in (err.context or "")
    mark = (err.context_mark if unclosed else None) or err.problem_mark
    noticed = mark.line + 1 if mark else 1
    for number, line in enumerate(lines[:noticed], 1):
        if _OPEN_QUOTE.fullmatch(line):
            return number
    # A first line with no colon runs on into the second.
    first = next((number for number, line in enumerate(lines, 1) if line[:1].isalpha()), noticed)
    return first if first < noticed and not _ENTRY.match(lines[first - 1]) else noticed


def _entries(
    mapping: yaml.MappingNode, prefix: str, keys: Collection[str]
) -> Iterator[tuple[int, str, yaml.Node]]:
    """Yield each line, key and value. `on` nested under `done` is `done.on`."""
    for name, value in mapping.value:
        key = prefix + (name.value if isinstance(name, yaml.ScalarNode) else "?")
        nests = isinstance(value, yaml.MappingNode) and value.value
        if nests and any(each.startswith(f"{key}.") for each in keys):
            yield from _entries(value, f"{key}.", keys)
        else:
            yield name.start_mark.line + 1, key, value


def _text(node: yaml.Node) -> str:
    """Return a phrase on one line. An emoji may be written as JSON does, in two escapes."""
    text: str = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(r"[\x00-\x1f]+", " ", text.strip("\n")).translate(_WIDE_BRACES)


def _in_variants(key: str, variants: list[yaml.Node], names: Collection[str]) -> Iterator[Mistake]:
    for each in variants:
        line = each.start_mark.line + 1
        # A key with nothing after it is a slip. Silence is written "".
        if (
            not isinstance(each, yaml.ScalarNode)
            or not (each.value or each.style)
            or (key.startswith("ask.") and not each.value.strip())  # a yes needs its question
            or len(each.value) > MAX_PHRASE_LENGTH
            or (text := _text(each)).count("{") > MAX_PLACEHOLDERS
        ):
            yield Mistake(line, Flaw.NOT_TEXT, key)
        elif wrong := re.search(
            r"\{[^{}]{0,30}\}?|\}",
            PLACEHOLDER.sub(lambda found: "" if found[1] in names else found[0], text),
        ):
            hint = " ".join(f"{{{name}}}" for name in sorted(names))
            yield Mistake(line, Flaw.UNKNOWN_PLACEHOLDER, wrong[0], hint)
