"""The values that a script's variables can have, where they are written out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import Any, Self

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import TemplateError
from homeassistant.helpers.script_variables import ScriptVariables
from homeassistant.helpers.template import Template

from ...ha_internals.wiring import ScriptStep, Wiring
from .scripts import steps_in
from .templates import mentions, outputs, settled, texts

MAX_VARIANTS = 256
MAX_GIVEN_LENGTH = 8000

_FILLED = ("action", "service_template", "entity_id", "target", "data", "data_template")
_UNSET = object()

# The alternatives for each name. One that is missing cannot be told.
type _Values = dict[str, list[Any]]


@dataclass(frozen=True, slots=True)
class PassedVariables:
    """What a script or an automation is called with."""

    key: str = ""  # stands for the values, which cannot be hashed
    values: Mapping[str, Any] | None = field(default_factory=dict, compare=False)
    hints: frozenset[str] = frozenset()  # the texts that its untold values may come from

    @classmethod
    def of(cls, values: Any, hints: frozenset[str] = frozenset()) -> Self:
        """Take a call's data, whose templates are the caller's and so stay untold."""
        if not isinstance(values, Mapping) or not all(str(key).isidentifier() for key in values):
            return cls.untold(values, hints)
        if len(key := repr(values)) > MAX_GIVEN_LENGTH:
            return cls.untold(values, hints)
        if not values:
            return cls()
        return cls(key, values, frozenset(texts(values)) | (hints if _templates(values) else set()))

    @classmethod
    def untold(cls, values: Any = None, hints: frozenset[str] = frozenset()) -> Self:
        """Stand for a call that may set any variable to anything."""
        return cls("?", None, frozenset(texts(values)) | hints)


class RunVariables:
    """One run's variables. A name that is set in several places may have any of those values."""

    def __init__(
        self,
        hass: HomeAssistant,
        wiring: Wiring,
        sequence: Sequence[ScriptStep],
        given: PassedVariables,
    ) -> None:
        self._hass = hass
        whole, defaults = wiring.sequence, wiring.variables
        steps = list(steps_in(whole or sequence))
        self._loops = {  # an inner loop comes later, and so wins
            id(inner): step
            for step in steps
            for inner in steps_in(step.get("repeat", {}).get("sequence", ()))
        }
        setters = [*wiring.triggers, *steps]
        self.hints = given.hints.union(
            texts([defaults, wiring.written.get("fields")]),
            texts([_mapping(each.get("variables")) for each in setters]),
            texts([step["repeat"].get("for_each") for step in steps if "repeat" in step]),
        )
        self._set: defaultdict[str, list[tuple[Any, ScriptStep | None]]] = defaultdict(list)
        self._known: dict[str, list[Any] | None] = {}
        # A template entity is run with variables of its own.
        if whole and given.values is not None:
            for name, value in {**defaults, **given.values}.items():
                self._set[name].append((value, None))
            self._known |= {name: None for name, each in given.values.items() if _templates(each)}
            always = {*self._set, *(name for s in whole for name in _mapping(s.get("variables")))}
            for step in setters:
                for name, value in _mapping(step.get("variables")).items():
                    self._set[name].append((value, step))
                if response := step.get("response_variable"):
                    self._known[response] = None
            for name in self._set.keys() - always:
                self._set[name].append((_UNSET, None))

    def variants(self, step: ScriptStep) -> Iterator[ScriptStep]:
        """Yield the step as it may run, with each template that can be told filled in."""
        for filled in self._filled({key: step[key] for key in _FILLED if key in step}, step):
            yield {**step, **filled}

    def _filled(self, value: Any, step: ScriptStep | None) -> list[Any]:
        values: _Values = {}
        sources: dict[str, str] = {}
        for template in _templates(value):
            if found := settled(template.template):
                source, names = found
                known = {name: each for name in names if (each := self._of(name, step)) is not None}
                if known.keys() == names:
                    values |= known
                    sources[template.template] = source
        if not sources or prod(map(len, values.values())) > MAX_VARIANTS:
            return [value]
        # Copies, so that what goes wrong is not logged as the script's own doing.
        copies = {key: Template(source, self._hass) for key, source in sources.items()}
        variants = []
        for chosen in product(*values.values()):
            scope = {k: each for k, each in zip(values, chosen, strict=True) if each is not _UNSET}
            try:
                variants.append(_rendered(value, copies, scope))
            except TemplateError:
                if len(scope) == len(values):  # without a variable, the run itself stops here
                    variants.append(value)
        return variants

    def _of(self, name: str, step: ScriptStep | None) -> list[Any] | None:
        if name == "repeat":
            return self._turns(self._loops.get(id(step)))
        if name not in self._known and name in self._set:
            self._known[name] = None  # for one that is worked out from itself
            found = [each for value, at in self._set[name] for each in self._values(value, at)]
            self._known[name] = None if _templates(found) else found
        return self._known.get(name)

    def _values(self, value: Any, step: ScriptStep | None) -> list[Any]:
        found = self._filled(value, step)
        # A choice among ids is told, though what it depends on is not.
        if isinstance(value, Template) and _templates(found):
            ids = outputs(value)
            return (
                sorted(ids)
                if all("." in each and {each} == mentions(each) for each in ids)
                else found
            )
        return found

    def _turns(self, loop: ScriptStep | None) -> list[Any] | None:
        if loop is None or "for_each" not in loop["repeat"]:
            return None
        lists = self._filled(loop["repeat"]["for_each"], loop)
        if _templates(lists) or not all(isinstance(each, list) for each in lists):
            return None
        return [
            {"item": item, "index": index, "first": index == 1, "last": index == len(items)}
            for items in lists
            for index, item in enumerate(items, 1)
        ]


def _mapping(variables: ScriptVariables | None) -> Mapping[str, Any]:
    return variables.as_dict() if variables else {}


def _templates(value: Any) -> list[Template]:
    if isinstance(value, Mapping):
        return _templates(list(value.values()))
    if isinstance(value, list):
        return [template for each in value for template in _templates(each)]
    return [value] if isinstance(value, Template) else []


def _rendered(value: Any, copies: Mapping[str, Template], scope: Mapping[str, Any]) -> Any:
    if isinstance(value, Mapping):
        return {key: _rendered(each, copies, scope) for key, each in value.items()}
    if isinstance(value, list):
        return [_rendered(each, copies, scope) for each in value]
    if isinstance(value, Template) and (copy := copies.get(value.template)):
        result = copy.async_render(scope, log_fn=_ignore)
        return list(result) if isinstance(result, tuple | set) else result
    return value


def _ignore(level: int, message: str) -> None:
    """An unset variable is expected."""
