"""Recognises and reads tool calls that the model wrote as text."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from ..language.ja.model_text import CLOSE_QUOTE, OPEN_QUOTE
from ..tools import MAIN_TOOLS
from .functions import FUNCTIONS, Function

type LeakedCall = tuple[str, dict[str, Any]]

MAX_LEAK_LENGTH = 4000
_MAX_DEPTH = 6

_BY_NAME = {
    alias: each
    for name, each in FUNCTIONS.items()
    for alias in (name, MAIN_TOOLS[name].intent_type)
}
_OWN = "|".join(_BY_NAME)
_PARAMETERS = "|".join(sorted({each for tool in FUNCTIONS.values() for each in tool.parameters}))
_EDGE = r"(?<![A-Za-z0-9_/])"
_LINE_START = r"^[^\w\n]*+"
# Not a name with a note after it, such as SwitchBot(寝室): arguments are quoted or have keys.
_ARGUMENTS = r"""(\{|\(\s*(\)|["']|[a-z_]+\s*[=:]|[a-z]+_\w+\)))"""
_IDENTIFIER = r"([A-Za-z]+(_+[A-Za-z0-9]+)+|[A-Za-z][a-z]+([A-Z][a-z]+)+)"
_CALL = "|".join(
    (
        r"<\|?/?(tool_call|function)|<\|\"\|>|\[TOOL_CALLS\]|tool_code",
        rf"{_EDGE}call:\w",
        rf"{_EDGE}(Hass|Neko)[A-Z][a-z]",  # HassTurnOff Kitchen Light
        rf"{_EDGE}({'|'.join(name for name in FUNCTIONS if '_' in name)})",
        # "observe" is also an English word: `observe room`, but not "I observe humans."
        rf"{_EDGE}({_OWN})(\(|\s*+\{{|\s*+[(（:]?\s*+({_PARAMETERS})\s*[:=：＝])",
        rf"(?m:{_LINE_START}({_OWN}|control device)(\s*$|[\s:]+[^\x00-\x7f]))",  # remember 本が好き
        rf"{_EDGE}observe\s*+:?\s*+(room|devices|meter|time)(?![a-z ]{{9}})",
        rf"(?ms:{_LINE_START}({_PARAMETERS}) *[:=].*[\s,]({_PARAMETERS}) *[:=])",
        rf"{_EDGE}[a-z]+(_[a-z]+)+\(|{_EDGE}[a-z_]+\.(turn|set|open|close)_[a-z]",
        rf"{_EDGE}{_IDENTIFIER}({_ARGUMENTS}| +(name|domain|area|action) *[:=])",
        rf"{_EDGE}[a-z]{{3,}}\(\s*[a-z_]+\s*=",
        r"""\{\s*["']?\w+["']?\s*:""",
    )
)
_IS_CALL = re.compile(_CALL)
# JSON, or a call with a line for each argument, reaches a line's end before it shows what it is.
_MAY_START = re.compile(
    rf"```|\{{|{_EDGE}{_IDENTIFIER}\($|{_LINE_START}(({_OWN})\W*\n|({_PARAMETERS}) *[:=])",
    re.MULTILINE,
)
_WIDE = str.maketrans("（）＝", "()=")
_BLANK = ("None", "null")

_KEY = r"""["']?(?<![A-Za-z_])([A-Za-z_]++)["']?\s*+[:=]\s*"""
_QUOTED = rf""""([^"]*+)"|'([^']*+)'|{OPEN_QUOTE}([^{CLOSE_QUOTE}]*+){CLOSE_QUOTE}"""
_PAIR = re.compile(rf"{_KEY}(?:{_QUOTED}|([^,(){{}}\n<`]+?)(?=\s*(?:[,)}}\n<`]|$)|\s+{_KEY}))")
_WORD = re.compile(rf"{_QUOTED}|([^\s,(){{}}<>`]+)")
_NAME_KEYS = ("name", "tool", "tool_name", "function", "action", "call")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "params", "input", "action_input")


def is_call(text: str) -> bool:
    """Return whether the text holds something that must not be spoken."""
    return _IS_CALL.search(unicodedata.normalize("NFKC", text)) is not None


def may_start_call(line: str) -> bool:
    """Return whether a sentence may turn out to be a call, once the rest of the reply has come."""
    return _MAY_START.search(line) is not None


def read_calls(leak: str) -> list[LeakedCall]:
    """Return the calls of Neko's own tools in the text. Their arguments are not validated."""
    if len(leak) > MAX_LEAK_LENGTH:
        return []
    # What follows a response is made up.
    text = leak.partition("<|tool_response>")[0].replace('<|"|>', '"')
    return list(_json_calls(text)) or list(_written_calls(text.translate(_WIDE)))


def _json_calls(text: str) -> Iterator[LeakedCall]:
    position = 0
    while (start := text.find("{", position)) >= 0:
        try:
            value, position = json.JSONDecoder().raw_decode(text, start)
        except ValueError, RecursionError:
            return
        yield from _walk(value, 0)


def _walk(value: Any, depth: int) -> Iterator[LeakedCall]:
    """Find calls in any of the wrappings that models copy from one API or another."""
    if depth > _MAX_DEPTH or not isinstance(value, dict | list):
        return
    if isinstance(value, dict):
        if call := _as_call(value):
            yield call
            return
        if any(isinstance(value.get(key), str) for key in _NAME_KEYS):
            return  # a call of some other tool, whose arguments are not ours
        value = value.values()
    for child in value:
        yield from _walk(child, depth + 1)


def _as_call(fields: dict[str, Any]) -> LeakedCall | None:
    for key, value in fields.items():
        if key in _BY_NAME and isinstance(value, dict):
            return _BY_NAME[key].name, value
        if key in _NAME_KEYS and isinstance(value, str) and value in _BY_NAME:
            rest = {other: each for other, each in fields.items() if other != key}
            arguments = next((rest[other] for other in _ARGUMENT_KEYS if other in rest), rest)
            return _BY_NAME[value].name, parse_arguments(arguments) or {}
    for tool in FUNCTIONS.values():  # bare arguments
        if tool.required <= fields.keys() <= set(tool.parameters):
            return tool.name, fields
    return None


def parse_arguments(arguments: Any) -> dict[str, Any] | None:
    """Return arguments that came as an object, or as one in a string."""
    if isinstance(arguments, str):
        try:
            arguments = json.loads(arguments or "{}")
        except ValueError, RecursionError:
            return None
    return arguments if isinstance(arguments, dict) else None


def _written_calls(text: str) -> Iterator[LeakedCall]:
    """Read `tool(a="b")`, `tool{a:"b"}`, `tool a: b` and `tool b`."""
    _, *pieces = re.split(rf"{_EDGE}({_OWN})(?![A-Za-z_])", text)
    for name, rest in zip(pieces[::2], pieces[1::2], strict=True):
        rest = rest.strip()
        if rest.startswith(("(", "{")):
            if not (body := re.match(rf"[({{](?:{_QUOTED}|[^)}}\"'{OPEN_QUOTE}])*+[)}}]", rest)):
                continue  # cut off, so an argument may be missing
            yield _BY_NAME[name].name, _arguments(_BY_NAME[name], body[0][1:-1])
        elif text.count("{") == text.count("}"):
            lines = re.split(rf"\n(?![\s*-]*{_KEY})", rest.lstrip(":"), maxsplit=1)[0]
            yield _BY_NAME[name].name, _arguments(_BY_NAME[name], lines)


def _arguments(tool: Function, body: str) -> dict[str, Any]:
    names = tool.parameters
    first_key = re.search(rf"(?<![\w:])(?![\"']?(meter|devices|room):){_KEY}", body)
    split = first_key.start() if first_key else len(body)
    words = ["".join(word) for word in _WORD.findall(body[:split].strip(" \n*-"))]
    required = len(tool.required)
    if len(words) > required:  # the rest could be any of the optional ones
        return {}
    pairs = {
        pair[0]: "".join(pair[1:5]) for pair in _PAIR.findall(body[split:]) if pair[4] not in _BLANK
    }
    return dict(zip(names, words, strict=False)) | pairs
