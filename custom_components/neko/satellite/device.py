"""One satellite: its link, what it last reported, and what it can be told outside a turn."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.const import CONF_HOST, CONF_PORT
from homeassistant.core import CALLBACK_TYPE, callback
from homeassistant.exceptions import HomeAssistantError
from wyoming.event import Event
from wyoming.user_event import UserEvent

from ..const import DOMAIN, SUBENTRY_SATELLITE
from .link import CONF_SECRET, TIMEOUT_S, Address, SatelliteLink, unwrap
from .report import Expression, Mode, NoticeKind, Report

MAX_SUMMARY_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Listeners[**P]:
    """Callbacks that are told together."""

    _callbacks: list[Callable[P, object]] = field(default_factory=list)

    def add(self, listener: Callable[P, object]) -> CALLBACK_TYPE:
        """Add one, and return what removes it."""
        self._callbacks.append(listener)
        return lambda: self._callbacks.remove(listener)

    def tell(self, *args: P.args, **kwargs: P.kwargs) -> None:
        """Call each."""
        for listener in tuple(self._callbacks):
            listener(*args, **kwargs)


class Body:
    """Its commands raise `HomeAssistantError` while it is not connected."""

    def __init__(self, subentry: ConfigSubentry) -> None:
        self.subentry = subentry
        self.id = str(subentry.unique_id)
        self.connected = False
        self.report = Report()
        self.button_held = False
        self.last_voice: datetime | None = None
        """When it last sent speech, whether or not that was meant for the cat."""
        self.changes = Listeners[[]]()
        self.presses = Listeners[[bool]]()
        self.turn_events = Listeners[[Event]]()
        address = Address(subentry.data[CONF_HOST], subentry.data[CONF_PORT])
        self.link = SatelliteLink(
            address, self.id, subentry.data.get(CONF_SECRET), self._on_event, self._on_lost
        )

    @property
    def mode(self) -> Mode:
        """Return the listening mode that it last reported."""
        return self.report.mode

    async def async_set_expression(self, expression: Expression | str) -> None:
        """Wear a face through the next speech. Raises `ValueError` for an unknown one."""
        self._order("neko.expression", expression=Expression(expression))

    async def async_show_notice(self, kind: NoticeKind | str, summary: str, *, led: bool) -> None:
        """Show a message on the LCD. Raises `ValueError` for an unknown kind."""
        if len(summary) > MAX_SUMMARY_LENGTH:
            summary = f"{summary[: MAX_SUMMARY_LENGTH - 1]}…"
        self._order("neko.notice", kind=NoticeKind(kind), summary=summary, led=led)

    async def async_set_ringing(self, ringing: bool) -> None:
        """Start or stop the timer's bell."""
        await self._async_change("neko.ring", {"ringing": ringing})

    async def async_prefer(self, **changes: Any) -> None:
        """Change `mode`, `muted`, `volume`, `wake_word` or `sensitivity`."""
        await self._async_change("neko.set", changes)

    async def _async_change(self, name: str, changes: dict[str, Any]) -> None:
        """Return once the satellite reports the change, so that a mute is never only assumed."""
        self._order(name, **changes)
        changed = asyncio.Event()
        stop = self.changes.add(changed.set)
        try:
            async with asyncio.timeout(TIMEOUT_S):
                while any(getattr(self.report, key) != value for key, value in changes.items()):
                    changed.clear()
                    await changed.wait()
        except TimeoutError as err:
            raise unreachable() from err
        finally:
            stop()

    def _order(self, name: str, **data: Any) -> None:
        if not self.connected:
            raise unreachable()
        self.link.send(UserEvent(name, data).event())

    def _on_event(self, event: Event) -> None:
        match unwrap(event):
            case "neko.status", data:
                self.report, self.connected = Report.from_data(data), True
                self.changes.tell()
            case "neko.button", {"pressed": bool(pressed)}:
                self.button_held = pressed
                self.presses.tell(pressed)
            case _:
                self.turn_events.tell(event)

    def _on_lost(self) -> None:
        self.connected = self.button_held = False
        self.changes.tell()


def unreachable() -> HomeAssistantError:
    """Return the error for a satellite that does not answer."""
    return HomeAssistantError(translation_domain=DOMAIN, translation_key="satellite_unreachable")


@callback
def async_make_bodies(entry: ConfigEntry) -> tuple[Body, ...]:
    """Return a body for each of the entry's satellites. Its entity connects it."""
    subentries = entry.subentries.values()
    return tuple(Body(each) for each in subentries if each.subentry_type == SUBENTRY_SATELLITE)
