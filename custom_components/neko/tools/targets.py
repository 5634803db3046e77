"""From a `target` to the speakers or screens that it names: all of them, or none."""

from collections.abc import Sequence

from homeassistant.helpers import entity_registry as er

from ..language.ja.names import several
from ..language.ja.text.folding import spell
from ..states import name_of
from .kit import Kit


async def async_choose_speakers(kit: Kit, target: str | None) -> list[str]:
    """Return the usual speakers, or whichever speakers and satellites a target names."""
    return await async_named(kit, kit.announcer.usual(), target, kit.announcer.satellites())


async def async_named(
    kit: Kit, entity_ids: Sequence[str], target: str | None, spares: Sequence[str] = ()
) -> list[str]:
    """Return the entities named by room, name or id. A spare serves where none of them does."""
    if not target:
        return list(entity_ids)
    names, registry = await kit.house.async_names(), er.async_get(kit.hass)
    called = {each: (each, name_of(kit.hass, each)) for each in (*entity_ids, *spares)}

    def meant(part: str, among: Sequence[str]) -> list[str]:
        room, letters = names.area(part), spell(part).letters
        return [
            each
            for each in among
            if any(letters == spell(name).letters for name in called[each])
            or (
                room
                and (entry := registry.async_get(each))
                and er.async_get_effective_area_id(kit.hass, entry) == room.id
            )
        ]

    parts = several.places(names, target, (name for each in called.values() for name in each))
    found = [meant(part, entity_ids) or meant(part, spares) for part in parts]
    return list(dict.fromkeys(each for some in found for each in some)) if all(found) else []
