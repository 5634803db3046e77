"""A home's `services`: calendars, lists, scripts and the like. Each tells what it holds."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, override

from homeassistant.components import calendar, notify, script, todo
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.util.ulid import ulid_now

from demo.devices import Simulated, outlook

from .case_helpers import NO_STEP, async_load_yaml
from .case_things import Thing, length_of, plain_rule, span_of


class Service(Simulated):
    """What it holds is kept apart from its `fields`, and judged as things."""

    def refill(self, now: datetime) -> None:
        """Hold what the file says."""

    def things(self) -> Iterator[Thing]:
        """Yield what it holds."""
        yield from ()


class Person(Service):
    """Somebody who is at home, in a zone, or out."""

    @property
    @override
    def state(self) -> str:
        return str(self.fields["state"])


class Phone(Service, notify.NotifyEntity):
    """Its things are the messages that it was sent."""

    _messages: tuple[str, ...] = ()

    @override
    def refill(self, now: datetime) -> None:
        self._messages = ()

    @override
    def things(self) -> Iterator[Thing]:
        return (Thing("sent", each, {"to": self.entity_id}) for each in self._messages)

    @override
    async def async_send_message(self, message: str, title: str | None = None) -> None:
        self._messages += (message,)


class List(Service, todo.TodoListEntity):
    """Its things are the items still to do, so one that is ticked off has been dropped."""

    _attr_supported_features = (
        todo.TodoListEntityFeature.CREATE_TODO_ITEM
        | todo.TodoListEntityFeature.UPDATE_TODO_ITEM
        | todo.TodoListEntityFeature.DELETE_TODO_ITEM
    )

    @override
    def refill(self, now: datetime) -> None:
        status = todo.TodoItemStatus.NEEDS_ACTION
        self._hold([todo.TodoItem(each, ulid_now(), status) for each in self.fields["items"]])

    @override
    def things(self) -> Iterator[Thing]:
        for each in self._items():
            if each.status != todo.TodoItemStatus.COMPLETED:
                yield Thing("item", each.summary or "", {"in": self.entity_id})

    @override
    async def async_create_todo_item(self, item: todo.TodoItem) -> None:
        self._hold([*self._items(), replace(item, uid=ulid_now())])

    @override
    async def async_update_todo_item(self, item: todo.TodoItem) -> None:
        self._hold([item if each.uid == item.uid else each for each in self._items()])

    @override
    async def async_delete_todo_items(self, uids: list[str]) -> None:
        self._hold([each for each in self._items() if each.uid not in uids])

    def _items(self) -> list[todo.TodoItem]:
        return self.todo_items or []

    def _hold(self, items: list[todo.TodoItem]) -> None:
        self._attr_todo_items = items
        self.async_write_ha_state()


class Calendar(Service, outlook.Calendar):
    """Its things are its events."""

    @override
    def refill(self, now: datetime) -> None:
        def event(when: str, name: str, length: str = "+1h") -> calendar.CalendarEvent:
            start, _ = span_of(when, now)
            if ":" in when:
                return calendar.CalendarEvent(
                    start, start + length_of(length), name, uid=name + when
                )
            day = start.date()
            return calendar.CalendarEvent(day, day + timedelta(1), name, uid=name + when)

        self._hold(*(event(*each) for each in self.fields["events"]))

    @override
    def things(self) -> Iterator[Thing]:
        for each in self._events:
            start = each.start_datetime_local
            details = {
                "text": each.summary,
                "in": self.entity_id,
                "lasts": each.end_datetime_local - start,
                "repeat": plain_rule(each.rrule or "", start),
            }
            yield Thing("event", start, details)


class Scripts:
    """Home Assistant's own, which do nothing. Its things are their runs, and automations'."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._runs: list[Thing] = []
        self._variables: dict[str, Any] = {}  # of the last call

    @asynccontextmanager
    async def installed(self, scripts: Sequence[dict[str, Any]]) -> AsyncIterator[None]:
        """Have these, exposed."""
        hass, registry = self._hass, er.async_get(self._hass)
        await self._async_load(scripts)
        for each in scripts:
            aliases = [er.COMPUTED_NAME, *each.get("aliases", ())]
            registry.async_update_entity(each["id"], aliases=aliases)
            async_expose_entity(hass, "conversation", each["id"], each.get("exposed", True))
        with ExitStack() as stack:
            stack.callback(hass.bus.async_listen(EVENT_CALL_SERVICE, self._on_call))
            stack.callback(hass.bus.async_listen("script_started", self._on_start))
            stack.callback(hass.bus.async_listen("automation_triggered", self._on_start))
            yield
        await self._async_load([])
        for each in scripts:
            registry.async_remove(each["id"])

    def refill(self, now: datetime) -> None:
        """Forget the runs."""
        self._runs.clear()

    def things(self) -> Iterator[Thing]:
        """Yield the runs."""
        return iter(self._runs)

    async def _async_load(self, scripts: Sequence[dict[str, Any]]) -> None:
        config = {
            each["id"].partition(".")[2]: {
                "alias": each["name"],
                "fields": each.get("fields", {}),
                "sequence": NO_STEP,
            }
            for each in scripts
        }
        await async_load_yaml(self._hass, script.DOMAIN, config)

    @callback
    def _on_call(self, event: Event[Any]) -> None:
        if event.data["domain"] == script.DOMAIN:
            data = event.data["service_data"]
            by_entity = event.data["service"] == "turn_on"
            self._variables = dict(data.get("variables", {}) if by_entity else data)

    @callback
    def _on_start(self, event: Event[Any]) -> None:
        self._runs.append(Thing("script", event.data["entity_id"], {"with": self._variables}))
