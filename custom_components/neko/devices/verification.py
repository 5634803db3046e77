"""One command, from its sending until the device has been seen to obey."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from homeassistant.const import ATTR_ENTITY_ID, STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import Context, Event, EventStateChangedData, HomeAssistant, State, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_component import async_update_entity
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.loader import IntegrationNotLoaded, async_get_loaded_integration

from ..const import LOGGER
from ..error_log import log_fault
from ..types.commands import Command
from ..types.results import Outcome, Status
from .kinds import KINDS
from .plans import Plan, RefusedError, ServiceStep
from .script_run import ScriptRun
from .selecting import handler_of

CALL_TIMEOUT_S = 60
REFRESH_TIMEOUT_S = 10
# How long to wait for a report. Between two waits, the integration is asked to read the device.
WAITS_S = (10, 20)
SLOW_WAITS_S = (10, 20, 60, 30)
MODE_WAITS_S = (2, 3)
SCRIPT_WATCH_S = 24 * 3600

_MOVING = ("locking", "unlocking", "opening", "closing", "arming", "disarming")
_STUCK = ("jammed", "error")


class Attempt:
    """Sends a plan, and follows the device's state."""

    def __init__(self, hass: HomeAssistant, context: Context, before: State, hope: Outcome) -> None:
        self._hass = hass
        self._context = context
        self._before = before
        self._hope = hope
        self._kind = handler_of(hope.device, hope.command)
        self._outcome = replace(hope, status=Status.UNDERWAY)
        self._changed = asyncio.Event()
        self._passed: list[State] = []
        self._superseded = False
        self._on_late_failure: Callable[[Outcome], None] | None = None
        self.tellable: asyncio.Future[None] = hass.loop.create_future()
        self.found: asyncio.Future[None] = hass.loop.create_future()  # the rest of its plan
        self.is_finding = False

    @property
    def command(self) -> Command:
        """Return what it is carrying out."""
        return self._hope.command

    def tell(self, on_late_failure: Callable[[Outcome], None]) -> Outcome:
        """Return how it stands. A failure from now on goes to the callback."""
        self._on_late_failure = on_late_failure
        return self._outcome

    def supersede(self) -> None:
        """Stop expecting anything of the device, which has been given another command."""
        self._superseded = True
        self._changed.set()

    async def async_run(self, plan: Plan) -> None:
        """Carry it out. Whatever goes wrong costs this device only."""
        entity_id = self._before.entity_id
        stop = async_track_state_change_event(self._hass, entity_id, self._on_state)
        try:
            self._end(await self._async_work(plan))
        except RefusedError as refusal:
            self._end(replace(self._hope, status=refusal.status, limits=refusal.limits))
        except (HomeAssistantError, TimeoutError) as err:
            LOGGER.warning("%s failed for %s: %r", plan.command.action, entity_id, err)
            self._end(replace(self._hope, status=Status.FAILED))
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            LOGGER.warning(
                "%s was cancelled by the integration of %s", plan.command.action, entity_id
            )
            self._end(replace(self._hope, status=Status.FAILED))
        except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
            log_fault(f"{plan.command.action} failed for {entity_id}", err)
            self._end(replace(self._hope, status=Status.FAILED))
        finally:
            stop()
            self._release()

    async def _async_work(self, plan: Plan) -> Outcome:
        if plan.variables is not None:
            return await self._async_run_script(plan.variables)
        await self._async_send(plan.services)
        back = plan.back
        if plan.find:
            try:
                plan = await plan.find(self._context)
            except RefusedError:
                await self._async_send(() if self._superseded else back)
                raise
            if self._superseded:
                return self._outcome
            self._outcome = replace(self._outcome, command=plan.command)
            self.is_finding = False
            self.found.set_result(None)
            await self._async_send(plan.services)
        while plan.then:
            await self._async_until(partial(self._has_obeyed, plan), MODE_WAITS_S)
            if self._superseded:
                return self._outcome
            try:
                plan = plan.then(self._now)
            except RefusedError:
                if not self._has_obeyed(plan):  # so the range was still the old mode's
                    raise RefusedError(Status.FAILED) from None
                await self._async_send(back)
                raise
            await self._async_send(plan.services)
        if not await self._async_confirm(plan):
            if self._superseded:
                return self._outcome
            LOGGER.warning("%s did not obey %s", self._before.entity_id, plan.command.action)
            return replace(self._hope, status=Status.FAILED)
        command = self._kind.as_done(plan.command, self._now)
        status = Status.UNDERWAY if self._now.state in _MOVING else self._hope.status
        return replace(self._hope, command=command, status=status)

    async def _async_run_script(self, variables: dict[str, Any]) -> Outcome:
        run = ScriptRun(self._hass, self._before.entity_id, variables, self._context)
        run.task.add_done_callback(lambda _: self._changed.set())
        with suppress(TimeoutError):
            async with asyncio.timeout(SCRIPT_WATCH_S):
                while not run.task.done():
                    if not self.tellable.done() and run.is_pausing:
                        self._outcome = self._hope
                        self._release()
                    self._changed.clear()
                    await self._changed.wait()
        return replace(self._hope, status=Status.FAILED) if run.has_failed else self._hope

    async def _async_send(self, services: Sequence[ServiceStep]) -> None:
        async with asyncio.timeout(CALL_TIMEOUT_S):
            for service in services:
                if service.unless_state != self._now.state:
                    await self._hass.services.async_call(
                        service.domain or self._before.domain,
                        service.name,
                        {ATTR_ENTITY_ID: self._before.entity_id, **service.data},
                        blocking=service.blocking,
                        context=self._context,
                    )

    async def _async_confirm(self, plan: Plan) -> bool:
        device, link = self._hope.device, self._link()
        fleeting = self._kind.is_fleeting(plan.command)

        def obeyed() -> bool:
            states = (*self._passed, self._now) if fleeting else (self._now,)
            return any(self._has_obeyed(plan, state) for state in states)

        def settled() -> bool:
            if self._now.state in _MOVING:
                self._release()
            return obeyed() or self._now.state in _STUCK

        if self._now.state == STATE_UNAVAILABLE:
            return obeyed()
        if device.assumed or link == "assumed_state":
            return self._now.state not in _STUCK
        slow = KINDS[device.kind].slow or not link.startswith("local")
        await self._async_until(settled, SLOW_WAITS_S if slow else WAITS_S)
        return obeyed()

    async def _async_until(self, condition: Callable[[], bool], waits: Sequence[float]) -> None:
        for count, wait in enumerate(waits):
            if count:
                await self._async_refresh()
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    while not (condition() or self._superseded):
                        self._changed.clear()
                        await self._changed.wait()
                return

    async def _async_refresh(self) -> None:
        """A polled state may be ten minutes old."""
        try:
            async with asyncio.timeout(REFRESH_TIMEOUT_S):
                await async_update_entity(self._hass, self._before.entity_id)
        except Exception as err:  # noqa: BLE001  # the device may report by itself yet
            LOGGER.debug("Could not read %s: %s", self._before.entity_id, type(err).__name__)

    def _has_obeyed(self, plan: Plan, state: State | None = None) -> bool:
        state = state or self._now
        if state.state == STATE_UNAVAILABLE:
            return self._kind.may_vanish(plan.command)
        if state.state == STATE_UNKNOWN:
            return self._before.state == STATE_UNKNOWN
        return state.state not in _STUCK and self._kind.has_obeyed(self._before, state, plan)

    def _link(self) -> str:
        """Return how the device's integration hears from it: its IoT class."""
        entry = er.async_get(self._hass).async_get(self._before.entity_id)
        with suppress(IntegrationNotLoaded):
            if entry:
                return async_get_loaded_integration(self._hass, entry.platform).iot_class or ""
        return "local"

    @property
    def _now(self) -> State:
        entity_id = self._before.entity_id
        return self._hass.states.get(entity_id) or State(entity_id, STATE_UNAVAILABLE)

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        if state := event.data["new_state"]:
            self._passed.append(state)
        self._changed.set()

    def _end(self, outcome: Outcome) -> None:
        self._outcome = outcome if outcome.status.ok else replace(outcome, undo=None)
        if self._on_late_failure and not outcome.status.ok:
            self._on_late_failure(self._outcome)

    def _release(self) -> None:
        if not self.tellable.done():
            self.tellable.set_result(None)
