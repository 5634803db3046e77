"""Which entities are ways into the house, by their class, their name and their device."""

from enum import IntEnum

from homeassistant.const import ATTR_DEVICE_CLASS
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from ...language.ja.names.arming import AWAY, DISARMED
from ...language.ja.names.entrances import (
    Says,
    is_bare,
    is_intercom,
    is_only_a_lock,
    is_surely_inner,
    says,
    says_unlock,
)
from ...language.ja.names.given_names import TermRole, switch_property
from ...language.ja.names.roles import is_lock_switch
from ...types.catalog import Device, Kind
from ..entity_reading import unlocks_when_on
from .results import ARMED

BUTTONS = frozenset({"button", "input_button"})
# Nothing but its name says what one of these works, or which way round.
CONTACTS = BUTTONS | {"switch", "input_boolean", "select", "number"}
PANEL = "alarm_control_panel"
WAYS_IN = frozenset({"lock", "cover"})

_ENTRANCE_CLASSES = ("garage", "gate", "door")
_WINDOW_CLASSES = ("awning", "blind", "curtain", "damper", "shade", "window")
_UPKEEP_CLASSES = ("identify", "restart", "update")
_APPLIANCES = frozenset({"climate", "fan", "humidifier", "vacuum", "water_heater"})


class Reach(IntEnum):
    """How near a command could come to opening the house."""

    NOTHING = 0
    UNKNOWN = 1  # it cannot be seen through, in a home that has an entrance
    ENTRANCE = 2


def domain_of(entity_id: str) -> str:
    """Return the domain of what may be a malformed id."""
    return entity_id.partition(".")[0]


def own_reach(hass: HomeAssistant, entity_id: str) -> Reach:
    """Return what an entity is in itself, whatever it may lead to."""
    if (state := hass.states.get(entity_id)) is None:
        return Reach.NOTHING
    if state.domain == PANEL or (state.domain == "select" and _offers_opening(hass, state)):
        return Reach.ENTRANCE
    if state.domain == "remote" and _has_opening_key(state):
        return Reach.ENTRANCE
    if state.domain in (*CONTACTS, "remote"):
        return _contact_reach(hass, state)
    if state.domain == "lock":
        name, *aliases = names_of(hass, state)
        found = not is_surely_inner(name) or any(
            says(each) >= Says.DOORWAY and not is_surely_inner(each) for each in aliases
        )
    elif state.domain == "cover":
        found = (
            state.attributes.get(ATTR_DEVICE_CLASS) in _ENTRANCE_CLASSES
            or name_says(hass, entity_id) > Says.ORDINARY
            or _is_cover_of_a_door(hass, state)
        )
    else:  # a relay can be set up as a light
        found = state.domain in ("light", "fan", "valve") and says_unlock(state.name)
    return Reach.ENTRANCE if found else Reach.NOTHING


def locks_when_off(hass: HomeAssistant, state: State) -> bool:
    """Return whether a switch is surely an ECHONET Lite lock, whose on is unlocked."""
    if state.domain != "switch":
        return False
    entry = er.async_get(hass).async_get(state.entity_id)
    if (role := switch_property(state.name)) is not None:
        original = switch_property(entry.original_name or "") if entry else None
        return role is TermRole.LOCK and original in (None, TermRole.LOCK)
    named = Device(state.entity_id, Kind.SWITCH, tuple(names_of(hass, state)))
    return unlocks_when_on(entry) and is_lock_switch(named)


def keeps_guard(now: str, to: str | None) -> bool:
    """Return whether a change leaves an alarm panel no weaker. Its partial modes have no order."""
    if to == "triggered":
        return True
    if to not in ARMED or now in ("pending", "triggered"):  # arming again may silence it
        return False
    return now in (DISARMED, to) or to in (AWAY, "armed_vacation")


def names_of(hass: HomeAssistant, state: State) -> list[str]:
    """Return its name, then its aliases."""
    entry = er.async_get(hass).async_get(state.entity_id)
    return [
        state.name,
        *(each for each in (entry.aliases if entry else ()) if isinstance(each, str)),
    ]


def name_says(hass: HomeAssistant, entity_id: str) -> Says:
    """Judge its name and aliases, or, if they say nothing, the names that it came with."""
    if (state := hass.states.get(entity_id)) is None:
        return Says.NOTHING
    entry = er.async_get(hass).async_get(entity_id)
    area_id = er.async_get_effective_area_id(hass, entry) if entry else None
    area = ar.async_get(hass).async_get_area(area_id) if area_id else None
    on_window = state.attributes.get(ATTR_DEVICE_CLASS) in _WINDOW_CLASSES
    slides = state.domain == "cover" and not on_window
    place = area.name if area and not on_window else ""
    said = max(says(name, place, slides=slides) for name in names_of(hass, state))
    if on_window and said is not Says.ENTRANCE:
        return Says.ORDINARY
    if said in (Says.NOTHING, Says.DOORWAY, Says.OPENER):
        given = (entry.original_name, entry.translation_key) if entry else ()
        if any(name and says(name) is Says.ENTRANCE for name in (*given, state.object_id)):
            return Says.ENTRANCE
        if (
            entry
            and not entry.entity_category
            and any(map(is_intercom, _device_names(hass, entry)))
        ):
            of_it = says(f"intercom {state.name}")
            return max(said, of_it) if of_it >= Says.OPENER else said
    return said


def _contact_reach(hass: HomeAssistant, state: State) -> Reach:
    said = name_says(hass, state.entity_id)
    if (
        said is Says.ORDINARY
        or (said is Says.SHUTTING and state.domain in BUTTONS)
        or state.attributes.get(ATTR_DEVICE_CLASS) in _UPKEEP_CLASSES
    ):
        return Reach.NOTHING
    registry = er.async_get(hass)
    entry = registry.async_get(state.entity_id)
    device_id = entry.device_id if entry else None
    siblings = er.async_entries_for_device(registry, device_id) if device_id else []
    on_entrance = any(
        each.domain in WAYS_IN and own_reach(hass, each.entity_id) for each in siblings
    )
    if said in (Says.ENTRANCE, Says.SHUTTING):
        on_appliance = not on_entrance and any(each.domain in _APPLIANCES for each in siblings)
        childproof = on_appliance and says(state.name) is said and is_only_a_lock(state.name)
        return Reach.NOTHING if childproof else Reach.ENTRANCE
    if entry and not entry.entity_category:
        device = _device_names(hass, entry)
        if on_entrance or any(says(name) is Says.ENTRANCE for name in device):
            # One board may work a garage and a sprinkler.
            own_name = entry.original_name or ""
            for name in device:
                own_name = own_name.replace(name, "")
            return Reach.ENTRANCE if is_bare(own_name) else Reach.UNKNOWN
    if said is Says.OPENER:
        device = _device_names(hass, entry) if entry else []
        elsewhere = not any(map(is_intercom, [state.name, *device])) and (
            any(each.domain in _APPLIANCES or each.domain == "cover" for each in siblings)
            or any(says(name) is Says.ORDINARY for name in device)
        )
        # A helper opens nothing by itself, and what follows it is traced.
        return Reach.NOTHING if elsewhere or state.domain.startswith("input_") else Reach.UNKNOWN
    return Reach.UNKNOWN if said is Says.DOORWAY else Reach.NOTHING


def _has_opening_key(remote: State) -> bool:
    """An infrared hub can learn the key of a garage."""
    names = [*(remote.attributes.get(key) or () for key in ("available_commands", "activity_list"))]
    return any(says(str(name)) is Says.ENTRANCE for each in names for name in each)


def _offers_opening(hass: HomeAssistant, select: State) -> bool:
    """ECHONET Lite works a shutter or a lock by a select, whose name may say nothing."""
    options = [str(each) for each in select.attributes.get("options") or ()]
    if any(map(says_unlock, options)):
        return name_says(hass, select.entity_id) is not Says.ORDINARY
    entry = er.async_get(hass).async_get(select.entity_id)
    if not (entry and entry.device_id and any(says(each) is Says.OPENER for each in options)):
        return False
    siblings = er.async_entries_for_device(er.async_get(hass), entry.device_id)
    return any(says(name) is Says.ENTRANCE for name in _device_names(hass, entry)) or any(
        each.domain in WAYS_IN and own_reach(hass, each.entity_id) for each in siblings
    )


def _is_cover_of_a_door(hass: HomeAssistant, state: State) -> bool:
    entry = er.async_get(hass).async_get(state.entity_id)
    return (
        entry is not None
        and name_says(hass, state.entity_id) is Says.NOTHING
        and any(says(name) is Says.ENTRANCE for name in _device_names(hass, entry))
    )


def _device_names(hass: HomeAssistant, entry: er.RegistryEntry) -> list[str]:
    device = dr.async_get(hass).async_get(entry.device_id) if entry.device_id else None
    names = (getattr(device, key, None) for key in ("name_by_user", "name", "model"))
    # That is ECHONET Lite's English for a storm shutter, which covers a window.
    return [each for each in names if isinstance(each, str) and "rain sliding door" not in each]
