"""Simulated entities that hold one value."""

from typing import Any

from homeassistant.components import (
    binary_sensor,
    button,
    number,
    scene,
    select,
    sensor,
    switch,
    todo,
)

from .base import Simulated, Toggle


class Switch(Toggle, switch.SwitchEntity):
    pass


class Number(Simulated, number.NumberEntity):
    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self._attr_native_min_value = fields.get("min", 0)
        self._attr_native_max_value = fields.get("max", 100)
        self._attr_native_step = fields.get("step", 1)
        self._attr_native_unit_of_measurement = fields.get("unit")

    @property
    def native_value(self) -> float | None:
        return self.fields.get("value")

    async def async_set_native_value(self, value: float) -> None:
        self.change(value=value)


class Select(Simulated, select.SelectEntity):
    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self._attr_options = fields["options"]

    @property
    def current_option(self) -> str | None:
        return self.fields.get("state")

    async def async_select_option(self, option: str) -> None:
        self.change(state=option)


class Scene(Simulated, scene.Scene):
    async def async_activate(self, **kwargs: Any) -> None:
        self.change(fired=self.fields.get("fired", 0) + 1)


class Button(Simulated, button.ButtonEntity):
    async def async_press(self) -> None:
        self.change(fired=self.fields.get("fired", 0) + 1)


class Sensor(Simulated, sensor.SensorEntity):
    @property
    def state_class(self) -> sensor.SensorStateClass | None:
        written = self.fields.get("state_class")
        return sensor.SensorStateClass(written) if written else None

    @property
    def native_value(self) -> str:
        return str(self.fields["state"])

    @property
    def native_unit_of_measurement(self) -> str | None:
        return self.fields.get("unit")


class BinarySensor(Simulated, binary_sensor.BinarySensorEntity):
    @property
    def is_on(self) -> bool:
        return bool(self.fields["state"] == "on")


class Todo(Simulated, todo.TodoListEntity):
    """Holds only what is still to do."""

    _attr_supported_features = (
        todo.TodoListEntityFeature.CREATE_TODO_ITEM | todo.TodoListEntityFeature.UPDATE_TODO_ITEM
    )

    @property
    def todo_items(self) -> list[todo.TodoItem]:
        status = todo.TodoItemStatus.NEEDS_ACTION
        return [todo.TodoItem(item, item, status) for item in self.fields["items"]]

    async def async_create_todo_item(self, item: todo.TodoItem) -> None:
        self.change(items=[*self.fields["items"], item.summary])

    async def async_update_todo_item(self, item: todo.TodoItem) -> None:
        kept = [item.summary] if item.status == todo.TodoItemStatus.NEEDS_ACTION else []
        self.change(items=[each for each in self.fields["items"] if each != item.uid] + kept)
