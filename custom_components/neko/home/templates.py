"""What a template could give, told without rendering it: that depends on when it runs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

from homeassistant.helpers.template import Template
from jinja2 import Environment, TemplateError, nodes

ANY = "*"
MAX_OUTPUTS = 64

_PARSER = Environment(extensions=("jinja2.ext.loopcontrols", "jinja2.ext.do"), autoescape=True)
_DOTTED = re.compile(r"\b(?:states\.)?([a-z_]+\.\w+)|\b([0-9a-f]{32})\b", re.ASCII)


def outputs(value: Any) -> frozenset[str]:
    """Return each text that a value could be, with `ANY` for a part that cannot be told."""
    return _outputs_of(value.template) if isinstance(value, Template) else frozenset({str(value)})


def fixed(value: Any) -> str | None:
    """Return the text that a value always is, if there is one."""
    text, *others = outputs(value)
    return None if value is None or others or ANY in text else text


def texts(value: Any) -> Iterator[str]:
    """Yield the strings and the templates' sources in a piece of configuration."""
    if isinstance(value, Template | str):
        yield value.template if isinstance(value, Template) else value
    elif isinstance(value, Mapping):
        yield from texts([*value.values(), *(key for key in value if "." in str(key))])
    elif isinstance(value, list | tuple | set):
        for each in value:
            yield from texts(each)


def mentions(value: Any) -> set[str]:
    """Return whatever in it looks like an action, an entity's id or a registry's."""
    return {"".join(each) for text in texts(value) for each in _DOTTED.findall(text)}


@lru_cache(maxsize=2048)
def _outputs_of(source: str) -> frozenset[str]:
    try:
        return frozenset(each.strip() for each in _in_turn(_PARSER.parse(source).body))
    except TemplateError, RecursionError:
        return frozenset({ANY})


def _in_turn(parts: Iterable[nodes.Node]) -> set[str]:
    choices = [_either(each) for each in parts]
    if prod(map(len, choices)) > MAX_OUTPUTS:
        return {ANY}
    return {"".join(each) for each in product(*choices)}


def _either(node: nodes.Node | None) -> set[str]:
    match node:
        case None | nodes.Assign():
            return {""}
        case nodes.TemplateData():
            return {node.data}
        case nodes.Const(value=str(text)):
            return {text}
        case nodes.Output() | nodes.Concat():
            return _in_turn(node.nodes)
        case nodes.Add():
            return _in_turn((node.left, node.right))
        case nodes.CondExpr():
            return _either(node.expr1) | _either(node.expr2)
        case nodes.If():
            bodies = (node.body, *(each.body for each in node.elif_), node.else_)
            return {text for body in bodies for text in _in_turn(body)}
    return {ANY}
