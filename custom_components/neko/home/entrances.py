"""Which commands could let a stranger into the house."""

import re
from enum import IntEnum

from homeassistant.components import scene, script
from homeassistant.const import ATTR_DEVICE_CLASS, ATTR_ENTITY_ID
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.config_validation import ensure_list
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids

from ..japanese.folding import fold
from .catalog import KINDS, Device, Kind
from .commands import Action, Command
from .scripts import steps_of

_ENTRANCES = ("garage", "gate", "door")
# A garage's shutter seldom has the class, and is often a relay or a Bot on the remote's button.
_ENTRANCE_NAME = re.compile(
    fold("(ガレージ|車庫|駐車場|garage)[の ]?(シャッター|ドア|扉|door|shutter)?$|門扉$|ゲート$")
    + fold("|(解錠|開錠|オートロック)(ボタン)?$")
)
_UNLOCKING = {"lock.unlock", "lock.open"}
_OPENING = {
    *("cover.open_cover", "cover.toggle", "cover.set_cover_position"),
    *("homeassistant.turn_on", "homeassistant.toggle"),
    *("switch.turn_on", "switch.toggle", "button.press"),
    *("open", "set_position", "turn_on", "toggle", "press"),  # device actions
}


class Reach(IntEnum):
    """How near a command could come to opening the house."""

    NOTHING = 0
    UNKNOWN = 1  # it cannot be seen through, in a home that has an entrance
    ENTRANCE = 2


def lets_in(hass: HomeAssistant, device: Device, command: Command) -> bool:
    """Return whether it unlocks a lock or opens a garage, gate or door."""
    if device.kind is Kind.SCENE:
        return _scene_lets_in(hass, device.entity_id)
    if device.kind is Kind.SCRIPT:
        return script_lets_in(hass, device.entity_id)
    if device.kind in (Kind.COVER, Kind.SWITCH, Kind.BUTTON):
        names = (*device.names, device.area.names[0] + device.names[0] if device.area else "")
        return command.action in (Action.OPEN, Action.CURTAIN, Action.ON, Action.PRESS) and (
            _is_entrance(hass, device.entity_id) or any(map(_names_entrance, names))
        )
    return command.action is Action.UNLOCK


def script_lets_in(hass: HomeAssistant, entity_id: str, seen: set[str] | None = None) -> bool:
    """Look through a script, and the scripts and scenes that it names."""
    seen = set() if seen is None else seen
    if entity_id in seen:
        return False
    seen.add(entity_id)
    values = (value for step in steps_of(hass, entity_id) for value in step.values())
    words = {word for each in values for word in ensure_list(each) if isinstance(word, str)}
    if words & _UNLOCKING or {"lock"} < words & {"lock", "unlock", "open"}:  # or a device action
        return True
    # A device action names its entity by the registry's id.
    named = {er.async_resolve_entity_id(er.async_get(hass), word) or "" for word in words}
    named |= _targets(hass, entity_id)
    return any(
        (each.startswith("script.") and script_lets_in(hass, each, seen))
        or (each.startswith("scene.") and _scene_lets_in(hass, each))
        or (bool(words & _OPENING) and _is_entrance(hass, each))
        for each in named
    )


def _targets(hass: HomeAssistant, entity_id: str) -> set[str]:
    """Return the entities that a script aims at, by any kind of target."""
    selection = {
        "entity_id": script.entities_in_script(hass, entity_id),
        "device_id": script.devices_in_script(hass, entity_id),
        "area_id": script.areas_in_script(hass, entity_id),
        "floor_id": script.floors_in_script(hass, entity_id),
        "label_id": script.labels_in_script(hass, entity_id),
    }
    found = async_extract_referenced_entity_ids(hass, TargetSelection(selection))
    return found.referenced | found.indirectly_referenced


def _scene_lets_in(hass: HomeAssistant, entity_id: str) -> bool:
    """Only Home Assistant's own scenes say what they do."""
    component = hass.data.get(scene.DATA_COMPONENT)
    config = getattr(component and component.get_entity(entity_id), "scene_config", None)
    return config is not None and any(
        (state.domain == Kind.LOCK and state.state not in ("locked", "locking"))
        or (_is_entrance(hass, member) and state.state not in ("closed", "closing", "off"))
        for member, state in config.states.items()
    )


def _is_entrance(hass: HomeAssistant, entity_id: str, *, member: bool = False) -> bool:
    """Return whether it is one, or is a group that holds one."""
    state = hass.states.get(entity_id)
    if state is None or KINDS.get(state.domain) not in (Kind.COVER, Kind.SWITCH, Kind.BUTTON):
        return False
    members = () if member else ensure_list(state.attributes.get(ATTR_ENTITY_ID))
    return (
        state.attributes.get(ATTR_DEVICE_CLASS) in _ENTRANCES
        or _names_entrance(state.name)
        or any(_is_entrance(hass, each, member=True) for each in members)
    )


def _names_entrance(name: str) -> bool:
    return bool(_ENTRANCE_NAME.search(fold(name)))
