"""Imports go one way, Japanese stays in `language/`, and nothing goes around the executor."""

import ast
import re
from collections import defaultdict

from devkit.toolchain import ROOT

FOLDER = ROOT / "custom_components/neko"
# From the top. Any other file in the root is above them all.
LAYERS = (
    *({name} for name in ("health", "install", "agent", "model", "tools", "devices", "schedule")),
    {"satellite"},
    {"memory"},
    {"search", "social"},
    {"server"},
    {
        "addresses",
        "const",
        "error_log",
        "ha_internals",
        "optional_libraries",
        "network",
        "notifications",
    }
    | {"options", "recorder_filter", "states", "store", "web"},
    {"language"},
    {"types"},
)
JAPANESE = re.compile("[、-〿ぁ-ヿ一-鿿ｦ-ﾟ]")
SOURCES = {path.relative_to(FOLDER): ast.parse(path.read_bytes()) for path in FOLDER.rglob("*.py")}


def part_of(path):
    return path.parts[0].removesuffix(".py")


def depth(part):
    return next((n for n, layer in enumerate(LAYERS, 1) if part in layer), 0)


def nodes(*kinds):
    for path, tree in SOURCES.items():
        yield from ((path, node) for node in ast.walk(tree) if isinstance(node, kinds))


def imports():
    """Yields each file with each name that it imports. Neko's own begin with `neko`."""
    for path, node in nodes(ast.Import, ast.ImportFrom):
        level, module = getattr(node, "level", 0), getattr(node, "module", None)
        package = ("neko", *path.parts[: len(path.parts) - level]) if level else ()
        for name in node.names:
            yield path, (*package, *(module.split(".") if module else ()), *name.name.split("."))


def test_every_package_has_its_layer():
    assert {
        part_of(path) for path in SOURCES if len(path.parts) > 1 and not depth(part_of(path))
    } == set()


def test_imports_go_only_downwards():
    own = [(path, name[1]) for path, name in imports() if name[0] == "neko"]
    assert len(own) > len(SOURCES)
    assert [(path, part) for path, part in own if depth(part) < depth(part_of(path))] == []
    assert [path for path, name in imports() if name[0] == "custom_components"] == []


def test_nothing_below_the_root_reaches_for_the_runtime():
    users = {path for path, node in nodes(ast.Attribute) if node.attr == "runtime_data"}
    assert users
    assert {path for path in users if depth(part_of(path))} == set()


def test_language_and_types_know_nothing_of_home_assistant():
    users = {part_of(path) for path, name in imports() if name[0] == "homeassistant"}
    assert "tools" in users
    assert users.isdisjoint({"language", "types"})


def test_japanese_is_only_in_the_language_and_the_prompt():
    docstrings = {node.value for _, node in nodes(ast.Expr)}
    found = {
        "language" if part_of(path) == "language" else str(path)
        for path, node in nodes(ast.Constant)
        if isinstance(node.value, str) and node not in docstrings and JAPANESE.search(node.value)
    }
    assert found == {"language", "model/prompt.py"}


def test_only_a_tool_sends_a_command_and_only_the_executor_runs_a_tool():
    def callers(method, owner):
        return {
            str(path)
            for path, node in nodes(ast.Attribute)
            if node.attr == method and ast.unparse(node.value).endswith(owner)
        }

    assert callers("async_send", "controller") == {"tools/control_device.py"}
    assert callers("async_run", "tool") == callers("async_resolve", "") == {"tools/executor.py"}


def test_no_name_is_that_of_two_types():
    homes = defaultdict(list)
    for path, tree in SOURCES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef | ast.TypeAlias):
                name = node.name if isinstance(node, ast.ClassDef) else node.name.id
                homes[name].append(str(path))
    assert {k: v for k, v in homes.items() if len(v) > 1 and not k.startswith("_")} == {}
