"""To-do lists. `tools/todo.py` reads and edits their items."""

from typing import override

from homeassistant.core import State

from ...types.catalog import Device
from ...types.facts import Fact
from ..kind import ReadOnly


class TodoList(ReadOnly):
    """Its state is the number of items left."""

    domains = ("todo",)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        return Fact("state.items_left", count=state.state)


KIND = TodoList()
