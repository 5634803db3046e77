"""What operating one script, scene, group or template entity does to others, one level deep."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from homeassistant.const import ATTR_ENTITY_ID, CONF_ENTITY_ID
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_platform import async_get_platforms

from ...ha_internals.wiring import ScriptStep, Wiring, wiring_of
from .operations import Operate, Operation, operations_of, scene_operations
from .results import ARMED, STOPPED
from .scripts import steps_in
from .templates import texts
from .variables import PassedVariables, RunVariables
from .ways_in import CONTACTS, Reach, domain_of

MAX_CALLS = 256  # of one script with different variables, which may call itself without end
# Which of a template entity's actions leave it in a state. Any of the others may open.
TEMPLATE_ACTIONS = {
    "off": ("turn_off",),
    "locked": ("lock",),
    "closed": ("close_cover", "set_cover_position"),
    STOPPED: ("stop_cover",),
    **{mode: (mode.replace("armed", "arm"),) for mode in ARMED},
}

_SHUTTING_ACTIONS = ("turn_off", "lock", "close_cover", "stop_cover")
_SCENES_WITHOUT_DOORS = frozenset(
    {"hue", "lifx", "deconz", "wiz", "nanoleaf", "litejet", "hunterdouglas_powerview"}
)


def members_of(state: State) -> Iterable[str]:
    """Return what a group holds. A scene lists its entities too, but is none."""
    members = state.attributes.get(ATTR_ENTITY_ID) or state.attributes.get("group_entities")
    return texts(members) if members and state.domain != "scene" else ()


def wrapped_switches(hass: HomeAssistant) -> dict[str, str]:
    """Return each entity of `switch_as_x`, with the switch that it shows."""
    registry = er.async_get(hass)
    return {
        wrapper.entity_id: switch
        for entry in hass.config_entries.async_loaded_entries("switch_as_x")
        if (switch := er.async_resolve_entity_id(registry, entry.options[CONF_ENTITY_ID]))
        for wrapper in er.async_entries_for_config_entry(registry, entry.entry_id)
    }


class Expander:
    """It lasts for one trace, over which it counts each script's calls."""

    def __init__(self, hass: HomeAssistant, alexa_routines: set[str]) -> None:
        self._hass = hass
        self._routines = alexa_routines
        self._calls: Counter[Wiring] = Counter()

    @cached_property
    def _wrapped(self) -> dict[str, str]:
        return wrapped_switches(self._hass)

    @cached_property
    def virtual(self) -> set[str]:
        """Return the entities that are made of others, by a template or by `switch_as_x`."""
        platforms = async_get_platforms(self._hass, "template")
        return {*self._wrapped, *(each for platform in platforms for each in platform.entities)}

    def inside(
        self, entity_id: str, to: str | None, given: PassedVariables | None = None
    ) -> Iterator[Operation]:
        """Yield what leaving an entity in a state does to others."""
        hass, domain = self._hass, domain_of(entity_id)
        wiring, entry = wiring_of(hass, entity_id), er.async_get(hass).async_get(entity_id)
        platform = entry.platform if entry else None
        if not wiring.readable:
            yield Reach.UNKNOWN
        elif domain == "script":
            yield from self.operations(wiring, wiring.sequence, given)
        elif domain == "scene":
            if wiring.scene is not None:
                yield from scene_operations(wiring.scene)
            elif entry and entry.config_entry_id and platform not in _SCENES_WITHOUT_DOORS:
                yield Reach.UNKNOWN  # it is kept on a hub
        elif entity_id in self._routines or (domain, platform) == ("button", "alexa_devices"):
            yield Reach.UNKNOWN
        elif switch := self._wrapped.get(entity_id):
            yield Operate(switch, to if to in ("on", "off") else None)
        elif wiring.actions:
            for key in _actions_for(wiring, domain, to):
                yield from self.operations(wiring, wiring.actions[key])
        elif state := hass.states.get(entity_id):
            yield from (Operate(member, to) for member in members_of(state))

    def operations(
        self,
        wiring: Wiring,
        sequence: Sequence[ScriptStep],
        given: PassedVariables | None = None,
        trigger_id: str | None = None,
    ) -> Iterator[Operation]:
        """Yield what one of an entity's sequences does."""
        return (operation for _, operation in self.steps(wiring, sequence, given, trigger_id))

    def steps(
        self,
        wiring: Wiring,
        sequence: Sequence[ScriptStep],
        given: PassedVariables | None,
        trigger_id: str | None = None,
    ) -> Iterator[tuple[ScriptStep, Operation]]:
        """Yield the same, each with its step."""
        if not sequence:
            return
        if given and given.values:
            self._calls[wiring] += 1
            if self._calls[wiring] > MAX_CALLS:
                given = PassedVariables.untold(hints=given.hints)
        variables = RunVariables(self._hass, wiring, sequence, given or PassedVariables())
        for step in steps_in(sequence, trigger_id):
            for variant in variables.variants(step):
                for operation in operations_of(self._hass, variant, variables.hints):
                    yield variant, operation


def _actions_for(wiring: Wiring, domain: str, to: str | None) -> list[str]:
    if domain == "select":  # its options may be called `off` or `locked`
        return list(wiring.actions)
    chosen = [key for key in TEMPLATE_ACTIONS.get(to or "", ()) if key in wiring.actions][:1]
    if to not in TEMPLATE_ACTIONS or (to == "off" and not chosen and domain not in CONTACTS):
        return [key for key in wiring.actions if to is None or key not in _SHUTTING_ACTIONS]
    return chosen
