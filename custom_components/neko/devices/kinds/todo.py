"""To-do lists. `tools/todo.py` reads and edits their items."""

from typing import override

from homeassistant.core import HomeAssistant, State
from homeassistant.helpers.entity import entity_sources
from homeassistant.helpers.entity_platform import async_get_platforms

from ...types.catalog import Device
from ...types.facts import Fact
from ..kind import ReadOnly


class TodoList(ReadOnly):
    """Its state is the number of items left."""

    domains = ("todo",)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        return Fact("state.items_left", count=state.state)


def items_left(hass: HomeAssistant, entity_id: str) -> list[str]:
    """Return what is still to do, for a parser, which cannot wait for `todo.get_items`."""
    source = entity_sources(hass).get(entity_id)
    platforms = async_get_platforms(hass, source["domain"]) if source else []
    return [
        item.summary
        for each in platforms
        for item in getattr(each.entities.get(entity_id), "todo_items", None) or ()
        if item.summary and item.status == "needs_action"
    ]


KIND = TodoList()
