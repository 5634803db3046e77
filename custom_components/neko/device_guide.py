"""The card's list of devices: what to call each, and what it can be told."""

from collections.abc import Collection
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from .language.ja.guide import calling, examples
from .language.ja.parser import reading_context
from .language.ja.reflex import ReadingContext, Reflex
from .language.ja.text.folding import fold
from .runtime import async_get_runtime
from .types.catalog import Device
from .types.parse import Situation

MAX_ALIKE = 3


async def async_guide(hass: HomeAssistant, query: str, start: int, size: int) -> dict[str, Any]:
    """Return a page of the devices that fit a search. Those that share a name come first."""
    parsing = async_get_runtime(hass).agent.parsing
    parser = await parsing.async_current_japanese()
    context = reading_context(parsing.situation(Situation(), None, researching=False))
    page = await hass.async_add_executor_job(
        _page, parser.reflex, context, fold(query).split(), slice(start, start + size)
    )
    for row in page["devices"]:
        row["takes_alias"] = er.async_get(hass).async_is_registered(row["entity_id"])
    return page


def _page(
    reflex: Reflex, context: ReadingContext, wanted: Collection[str], part: slice
) -> dict[str, Any]:
    names = reflex.names
    found = [(each, calling(names, each)) for each in names.catalog.devices if _fits(each, wanted)]
    found.sort(key=lambda pair: (_is_minor(pair[0]), not pair[1].alike, *_place(pair[0])))
    rows = [
        {
            "entity_id": device.entity_id,
            "call": called.words,
            "names": device.given_names,
            "alike": [each.given_names[0] for each in called.alike[:MAX_ALIKE]],
            "examples": examples(reflex, context, device, called.words),
        }
        for device, called in found[part]
    ]
    return {"devices": rows, "more": len(found) > part.stop}


def _fits(device: Device, wanted: Collection[str]) -> bool:
    rooms = device.area.names if device.area else ()
    known = fold("\n".join((device.entity_id, *device.names, *rooms)))
    return all(each in known for each in wanted)


def _is_minor(device: Device) -> bool:
    return device.minor or bool(device.setting)


def _place(device: Device) -> tuple[bool, str, bool]:
    """Room by room, with what can be controlled before what is only read."""
    return device.area is None, device.area.id if device.area else "", not device.actions
