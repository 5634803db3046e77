"""From a `target` to the speakers or screens that it names: all of them, or none."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence

import probatio
from homeassistant.helpers import entity_registry as er

from ..language.ja.names import several
from ..language.ja.names.recipients import is_everybody
from ..language.ja.text.folding import spell
from ..satellite import Satellite
from ..states import name_of
from .arguments import text
from .context import ToolContext

TARGET = {
    probatio.Optional(
        "target", description="A room, or a satellite's name or entity ID. Default: all"
    ): text()
}


async def async_choose_speakers(
    context: ToolContext, target: str | None, *, floors: bool = False
) -> list[str]:
    """Return the usual speakers, or whichever speakers and satellites a target names."""
    announcer = context.announcer
    return await async_named(
        context, announcer.usual(), target, announcer.satellites(), floors=floors
    )


async def async_named(
    context: ToolContext,
    entity_ids: Sequence[str],
    target: str | None,
    spares: Sequence[str] = (),
    *,
    floors: bool = False,
) -> list[str]:
    """Return the entities named by room, name or id. A spare serves where none of them does.

    With `floors`, a name may be that of several rooms.
    """
    if not target or is_everybody(target):
        return list(entity_ids)
    names, registry = await context.home.async_names(), er.async_get(context.hass)
    called = {each: (each, name_of(context.hass, each)) for each in (*entity_ids, *spares)}

    def meant(part: str, among: Sequence[str]) -> list[str]:
        room, letters = names.area(part), spell(part).letters
        rooms = {room.id} if room else names.rooms_called(part) if floors else ()
        return [
            each
            for each in among
            if any(letters == spell(name).letters for name in called[each])
            or (
                (entry := registry.async_get(each))
                and er.async_get_effective_area_id(context.hass, entry) in rooms
            )
        ]

    parts = several.places(names, target, (name for each in called.values() for name in each))
    found = [meant(part, entity_ids) or meant(part, spares) for part in parts]
    return list(dict.fromkeys(each for some in found for each in some)) if all(found) else []


async def async_screens(
    context: ToolContext, target: str | None, spares: Sequence[str] = ()
) -> dict[str, Satellite] | None:
    """Return the screens meant, or `None` if a name is neither a screen's nor a spare's."""
    screens = {
        key: each for key, each in context.satellites.by_entity_id().items() if each.connected
    }
    named = await async_named(context, list(screens), target, spares)
    return None if target and not named else {key: screens[key] for key in named if key in screens}


async def async_on_all(sendings: Iterable[Awaitable[None]]) -> None:
    """Raise a failure only once every screen has been tried."""
    for result in await asyncio.gather(*sendings, return_exceptions=True):
        if isinstance(result, BaseException):
            raise result
