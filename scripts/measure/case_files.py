"""Reads the files that cases/README.md describes."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import yaml

from demo.devices import BY_DOMAIN
from demo.home import load
from devkit.toolchain import SetupError

from .case_helpers import DOMAINS as HELPERS
from .case_outcome import outcomes
from .case_stage import EARLIER, SERVICES
from .case_things import EVERYWHERE, Spec, any_of, kinds_of, span_of

KINDS = ("command", "question", "leave")
_SERVICES = {*SERVICES, *HELPERS, "script"}
_TIMED = {"alarm", "reminder", "call", "timer", "event"}


def read(path: Path) -> dict[str, Any]:
    """Return a home with its cases, or say what is wrong with the file."""
    try:
        home = load(path)
        rooms = {None, *(area["name"] for area in home["areas"])}
        ids = {entity["id"] for entity in home["entities"]}
        services = {service["id"] for service in home.get("services", ())}
        unknown = {each for each in ids if each.partition(".")[0] not in BY_DOMAIN}
        unknown |= {each for each in services if each.partition(".")[0] not in _SERVICES}
        unknown |= {entity.get("area") for entity in home["entities"]} - rooms
        unknown |= set(_named_in_past(home)) - ids - services
        for case in home["cases"]:
            case.setdefault("tag", case["kind"])
            case["say"] = [case["say"]] if isinstance(case["say"], str) else case["say"]
            named = {*case.get("setup", ()), *case.get("expect", ())}
            if "now" in home:
                named |= {case["from"], *_named_in_things(case, home)}
            unknown |= named - ids - services - rooms - {EVERYWHERE}
            unknown |= ({case.get("from")} - rooms) | ({case["kind"]} - set(KINDS))
    except (OSError, yaml.YAMLError) as err:
        raise SetupError(f"Cannot read {path}: {err}") from err
    except (KeyError, TypeError, AttributeError, ValueError) as err:
        raise SetupError(f"{path} is not as cases/README.md describes: {err!r}") from err
    if unknown or not home["cases"]:
        raise SetupError(f"{path} has no cases, or names what is not there: {sorted(unknown)}")
    return home


def _named_in_past(home: Spec) -> Iterator[str]:
    for entity_id, states in home.get("past", {}).items():
        if late := [at for at in states if span_of(at, home["now"])[0] > home["now"] - EARLIER]:
            raise ValueError(f"not an hour ago: {late}")
        yield entity_id


def _named_in_things(case: dict[str, Any], home: Spec) -> Iterator[str]:
    """Put the home's `things` in place of their names, and yield the entities and rooms in them."""
    for outcome in (case, *case.get("or", ())):
        for key in outcome.keys() & {"given", "adds", "drops", "meanwhile"}:
            named = (home["things"][e] if isinstance(e, str) else e for e in outcome[key])
            outcome[key] = list(map(dict, named))
            for spec in outcome[key]:
                if {"alarm", "timer"} & {*kinds_of(spec)[0]}:
                    spec.setdefault("room", case["from"])
                if key == "drops":  # a call that is gone cannot be tried out
                    spec.pop("does", None)
                yield from _named_in(spec, home["now"])
    for each in outcomes(case):
        yield from each.get("expect", ())


def _named_in(spec: Spec, now: datetime) -> Iterator[str]:
    kinds, wanted = kinds_of(spec)
    yield from (*spec.get("does", ()), *any_of(spec.get("in", [])), *any_of(spec.get("to", [])))
    yield from (room for each in any_of(spec.get("room", [])) for room in each.split("+"))
    for each in any_of(wanted):
        if kinds == ["script"] or (_TIMED.issuperset(kinds) and "." in each):
            yield from each.split()[0].split("+")
        elif _TIMED.issuperset(kinds):
            span_of(each, now)
