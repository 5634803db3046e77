"""What a template could give, which may depend on when it runs."""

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
_LOOKUPS = frozenset(
    {f"{each}_entities" for each in ("area", "device", "floor", "integration", "label")}
    | {"area_id", "area_devices", "floor_areas", "label_areas", "label_devices"}
)
_FILTERS = _LOOKUPS | {
    *("d", "default", "first", "last", "list", "join", "sort", "unique", "reverse", "flatten"),
    *("lower", "upper", "trim", "replace", "string", "int", "float", "bool", "length", "count"),
}
_TESTS = frozenset(
    {"defined", "undefined", "none", "string", "match", "search", "contains", "in", "eq", "ne"}
)
# Without it a list holds all that it could at any time.
_BY_STATE = re.compile(
    r"""\|\s*(?:select|reject)\(\s*['"](?:is_state|is_state_attr|has_value)['"][^()]*\)"""
    r"(?=\s*\|\s*list\s*\}\}\s*$)"
)


def outputs(value: Any) -> frozenset[str]:
    """Return each text that a value could be, with `ANY` for a part that cannot be told."""
    return _outputs_of(value.template) if isinstance(value, Template) else frozenset({str(value)})


def fixed(value: Any) -> str | None:
    """Return the text that a value always is, if there is one."""
    text, *others = outputs(value)
    return None if value is None or others or ANY in text else text


def leaves(value: Any) -> Iterator[Template | str]:
    """Yield the strings and the templates in a piece of configuration."""
    if isinstance(value, Template | str):
        yield value
    elif isinstance(value, Mapping):
        yield from leaves([*value.values(), *(key for key in value if "." in str(key))])
    elif isinstance(value, list | tuple | set | frozenset):
        for each in value:
            yield from leaves(each)


def texts(value: Any) -> Iterator[str]:
    """Yield the same, with each template as its source."""
    return (each.template if isinstance(each, Template) else each for each in leaves(value))


def mentions(value: Any) -> set[str]:
    """Return whatever in it looks like an action, an entity's id or a registry's."""
    return {"".join(each) for text in texts(value) for each in _DOTTED.findall(text)}


@lru_cache(maxsize=2048)
def settled(source: str) -> tuple[str, frozenset[str]] | None:
    """Return a source to render and its variables, if only they and the registries decide it."""
    source = _BY_STATE.sub("", source)
    try:
        found = list(_PARSER.parse(source).find_all(nodes.Node))
    except TemplateError, RecursionError:
        return None
    if not all(map(_is_steady, found)):
        return None
    return source, frozenset(each.name for each in found if isinstance(each, nodes.Name)) - _LOOKUPS


def _is_steady(node: nodes.Node) -> bool:
    match node:
        case nodes.Filter(name="select" | "reject", args=[nodes.Const(value=test), *_]):
            return test in _TESTS
        case nodes.Filter():
            return node.name in _FILTERS
        case nodes.Test():
            return node.name in _TESTS
        case nodes.Mul() | nodes.Pow():  # which could take any time
            return False
    return not isinstance(node, nodes.Stmt) or isinstance(node, nodes.Output | nodes.If)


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
