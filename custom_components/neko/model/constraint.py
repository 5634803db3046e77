"""Has llama-server hold a model to the choices of a closed turn, with a grammar.

`tool_choice: required` would leave no way to ask or to decline, and a JSON schema would have Gemma
write what it was never trained to. A grammar is taken only with `tool_choice: none`, which leaves
the tools in the prompt, so the cached prefix stays. The calls then come back as text.
"""

import json
import math
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..server.completion import Completion
from ..server.errors import ServerError, ServerFailure
from .backends import OnText
from .choices import GEMMA_QUOTE, Choices
from .functions import Function

type Chat = Callable[[dict[str, Any], OnText], Awaitable[Completion]]

MAX_CALLS = 4
MAX_NAME_LENGTH = 40
MAX_TEXT_LENGTH = 140
# The grammar ends every reply, and a call that was cut off would be worth nothing.
MAX_TOKENS = 1024
RETRY_AFTER_S = 3600
_REFUSALS = (ServerFailure.REJECTED, ServerFailure.INTERNAL_ERROR)

_NAMES = ("name", "target", "color", "option", "when", "activity")
_COMMON = (
    'number ::= integer ("." [0-9]{1,3})?',
    'integer ::= "-"? ("0" | [1-9] [0-9]{0,8})',
    'boolean ::= "true" | "false"',
    r'char ::= [^<"\\\x00-\x1f]',
    f"name ::= char{{0,{MAX_NAME_LENGTH}}}",
    f"text ::= char{{0,{MAX_TEXT_LENGTH}}}",
)


@dataclass(frozen=True, slots=True)
class _Syntax:
    """One way to write a call. `%s` stands for a tool's name, or for an argument's."""

    name: str
    start: str
    key: str
    comma: str
    quote: str
    end: str
    sorts: bool = False  # its template does, so that is the order that the model has learnt


_GEMMA = _Syntax("gemma", "<|tool_call>call:%s{", "%s:", ",", GEMMA_QUOTE, "}<tool_call|>", True)
_JSON = _Syntax("json", '{"name": "%s", "arguments": {', '"%s": ', ", ", '"', "}}")


@dataclass(slots=True)
class Constraint:
    """Sends the grammar to one server. If that is of no use, it does without for an hour."""

    _failed_at: float = -math.inf

    async def async_chat(
        self, chat: Chat, request: dict[str, Any], on_text: OnText, choices: Choices
    ) -> Completion:
        """Make a request, and note whether the server refuses or ignores the grammar."""
        if time.monotonic() - self._failed_at < RETRY_AFTER_S:
            return await chat(request, on_text)
        pieces: list[str] = []

        def keep(text: str) -> None:
            pieces.append(text)
            on_text(text)

        fields = {"tool_choice": "none", "grammar": grammar(choices), "max_tokens": MAX_TOKENS}
        try:
            completion = await chat(request | fields, keep)
        except ServerError as err:
            if err.reason not in _REFUSALS or pieces:
                raise
            completion = await chat(request, on_text)
            self._failed_at = time.monotonic()  # only now is it plain what the trouble was
            return completion
        # A server that takes `none` and passes over the grammar would never call a tool.
        if not (completion.truncated or completion.calls or choices.allow("".join(pieces))):
            self._failed_at = time.monotonic()
        return completion


def grammar(choices: Choices) -> str:
    """Return the choices in llama.cpp's notation."""
    free_length = choices.free_length
    replies = [
        f"gemma{{1,{MAX_CALLS}}}",
        "json",  # as Llama writes it
        rf'tagged ("\n" tagged){{0,{MAX_CALLS - 1}}}',  # and as Qwen does
        *map(_literal, choices.words),
        *([rf"[^<{{\n] [^<\n]{{0,{free_length - 1}}}"] if free_length else []),
    ]
    rules = (
        f"root ::= {' | '.join(replies)}",
        r'tagged ::= "<tool_call>\n" json "\n</tool_call>"',
        *(rule for syntax in (_GEMMA, _JSON) for rule in _calls(syntax, choices.functions)),
        *_COMMON,
    )
    return "\n".join(rules)


def _calls(syntax: _Syntax, functions: Mapping[str, Function]) -> Iterator[str]:
    own, quote, comma = syntax.name, _literal(syntax.quote), _literal(syntax.comma)
    yield f"{own} ::= " + " | ".join(
        f"{_literal(syntax.start % name)} {_arguments(syntax, each)} {_literal(syntax.end)}"
        for name, each in functions.items()
    )
    # Only an owner's extra tool has a list or an object among its arguments.
    before, after = map(_literal, syntax.key.split("%s"))
    yield f"{own}-pair ::= {before} [A-Za-z0-9_]{{1,{MAX_NAME_LENGTH}}} {after} {own}-any"
    yield (
        f"{own}-any ::= {quote} text {quote} | number | boolean"
        f' | "[" ({own}-any ({comma} {own}-any)*)? "]"'
        f' | "{{" ({own}-pair ({comma} {own}-pair)*)? "}}"'
    )


def _arguments(syntax: _Syntax, function: Function) -> str:
    """Each may come once, in order. Any that has no required one before it may be the first."""
    schema = function.declaration["function"]["parameters"]
    properties, required = schema.get("properties", {}), schema.get("required", ())
    keys = sorted(properties, key=str.lower) if syntax.sorts else list(properties)
    pairs = [f"{_literal(syntax.key % key)} {_value(syntax, key, properties[key])}" for key in keys]
    later = [
        f"({_literal(syntax.comma)} {pair}){'' if key in required else '?'}"
        for key, pair in zip(keys, pairs, strict=True)
    ]
    starts = []
    for index, key in enumerate(keys):
        starts.append(" ".join((pairs[index], *later[index + 1 :])))
        if key in required:
            return f"({' | '.join(starts)})"
    return f"({' | '.join(starts)})?" if starts else ""


def _value(syntax: _Syntax, key: str, schema: Mapping[str, Any]) -> str:
    kind, quote = schema.get("type"), _literal(syntax.quote)
    if kind in ("number", "integer", "boolean"):
        return str(kind)
    if kind != "string":
        return f"{syntax.name}-any"
    if options := schema.get("enum"):
        return f"{quote} ({' | '.join(_literal(str(each)) for each in options)}) {quote}"
    return f"{quote} {'name' if key in _NAMES else 'text'} {quote}"


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
