"""The English aliases by which to call devices and rooms that have Japanese names."""

from collections.abc import Sequence
from dataclasses import replace

from ...types.catalog import Catalog, Device, Label
from ..ja.text.folding import is_japanese
from ..outcomes import with_room


def english_labels(catalog: Catalog) -> dict[Label | str, Label | str]:
    """Return what to say for each label and each room's name, where that is beyond doubt."""
    found: dict[Label | str, set[Label | str]] = {}
    for area in catalog.areas:
        found.setdefault(area.names[0], set()).add(_english_first(area.names)[0])
    for device in map(Device.as_given, catalog.devices):
        room = device.area and replace(device.area, names=_english_first(device.area.names))
        english = replace(device, names=_english_first(device.names), area=room)
        if english != device:
            found.setdefault(with_room(device), set()).add(with_room(english))
        if with_room(device).room or english == device:
            found.setdefault(Label(device.names[0]), set()).add(Label(english.names[0]))
    return {key: each.pop() for key, each in found.items() if len(each) == 1 and key not in each}


def _english_first(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(names, key=is_japanese))
