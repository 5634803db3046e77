"""Chooses what to tell somebody who asks what the cat can do, from the home's own devices."""

from collections.abc import Callable
from itertools import islice

from ..types.calls import Call
from ..types.catalog import Area, Device
from .ja.names.names import Names

# None is an entrance or a heater, since another assistant may hear the example and obey it.
SORTS = ("light", "climate", "tv", "curtain", "fan", "vacuum")
MAX_SORTS = 3
MAX_EXAMPLES = 2
_MAX_TRIED = 2  # of each sort


def abilities(names: Names, here: Area | None, example: Callable[[Device], str | None]) -> Call:
    """Return the call that tells them. An `example` is a sentence that the reflex has read."""
    workable = (e for e in names.catalog.devices if e.actions and not (e.minor or e.setting))
    by_sort: dict[str, list[Device]] = {sort: [] for sort in SORTS}
    for device in sorted(workable, key=lambda each: each.area != here):
        for sort in by_sort.keys() & {device.kind, *names.sorts(device)}:
            by_sort[sort].append(device)
    sorts = [sort for sort in SORTS if by_sort[sort]][:MAX_SORTS]
    found = (next(filter(None, map(example, by_sort[e][:_MAX_TRIED])), None) for e in sorts)
    examples = list(islice(filter(None, found), MAX_EXAMPLES))
    return Call("abilities", {"sorts": sorts, "examples": examples})
