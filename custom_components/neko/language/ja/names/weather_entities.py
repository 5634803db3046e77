"""Tells the home's weather entity from those of other towns."""

import re
from collections.abc import Iterable

from ....types.catalog import Device, Kind
from ..text.folding import fold
from ..text.places import find_town

_HOME = re.compile("自宅|我が家|うち|home")
_AWAY = re.compile("実家|職場|会社|別荘|学校|office|work")


def weather_entity(devices: Iterable[Device], town: str = "") -> Device | None:
    """Return the one that is named for a town, or with no town the home's."""
    weathers = [each for each in devices if each.kind is Kind.WEATHER]
    if not town:
        return min(weathers, key=_unlike_home, default=None)
    bare = re.sub("(?<=..)[都府県市]$", "", fold(town))
    named = re.compile(f"(?<!東){re.escape(bare)}")  # 京都 is not in 東京都
    return next((each for each in weathers if named.search(fold(" ".join(each.names)))), None)


def _unlike_home(device: Device) -> tuple[bool, bool]:
    names = " ".join(device.names)
    return not _HOME.search(fold(names)), bool(find_town(names) or _AWAY.search(fold(names)))
