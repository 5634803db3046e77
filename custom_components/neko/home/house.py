"""The one place through which commands reach devices, with its guards."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_ENTITY_ID, STATE_UNAVAILABLE
from homeassistant.core import Context, HomeAssistant, callback

from ..const import LOGGER
from ..japanese.folding import fold
from ..storage import Notebook
from .aircon import ModeChooser
from .caller import Caller
from .catalog import Area, Catalog, Device
from .commands import Command
from .entrances import Reach
from .guard import Guard
from .names import Names
from .outcomes import Outcome, RefusedError, Status
from .plans import Plan, fit, make_plan
from .registry import async_area_id, async_build_catalog, async_track_catalog
from .undo import inverse, is_already

# SwitchBot's cloud integration sleeps 5 to 10 s after a command that went well. Errors mostly come
# sooner than this; later ones go to `Caller.on_late_failure`.
PATIENCE_S = 1.2
CALL_TIMEOUT_S = 60

type Order = tuple[Device, Command]


class House:
    """The exposed devices."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry, notebook: Notebook) -> None:
        self.hass = hass
        self._entry = entry
        self.guard = Guard(hass, entry)
        self._modes = ModeChooser(hass, notebook)
        self._lock = asyncio.Lock()
        self._stale = True
        self._names: Names | None = None
        self._devices: dict[str, Device] = {}
        self._namesakes: Counter[str] = Counter()

    @callback
    def async_start(self, on_change: Callable[[], None]) -> None:
        """Follow the home until the entry is unloaded."""

        @callback
        def changed() -> None:
            self._stale = True
            on_change()

        for stop in (*async_track_catalog(self.hass, changed), self._modes.async_track()):
            self._entry.async_on_unload(stop)

    async def async_names(self) -> Names:
        """Return the home's names. The object stays the same for as long as the catalog does."""
        async with self._lock:
            while self._names is None or self._stale:
                catalog = async_build_catalog(self.hass)
                self._stale = False
                if self._names is None or catalog != self._names.catalog:
                    self._names = None  # so that a cancelled build is begun again
                    self._adopt(catalog)
                    self._names = await self.hass.async_add_executor_job(Names, catalog)
            return self._names

    def _adopt(self, catalog: Catalog) -> None:
        self._devices = {device.entity_id: device for device in catalog.devices}
        self._namesakes = Counter(fold(device.names[0]) for device in catalog.devices)

    async def async_room(self, satellite_id: str | None, device_id: str | None) -> Area | None:
        """Return the room that a request came from."""
        area_id = async_area_id(self.hass, satellite_id, device_id)
        areas = (await self.async_names()).catalog.areas
        return next((area for area in areas if area.id == area_id), None)

    def label(self, device: Device, *, placed: bool = False) -> str:
        """Return the device's name, with its room if that is wanted or tells it from another."""
        name = device.names[0]
        if device.area is None or any(fold(room) in fold(name) for room in device.area.names):
            return name
        if placed or self._namesakes[fold(name)] > 1:
            return f"{device.area.names[0]}の{name}"
        return name

    def is_only_one(self, device: Device) -> bool:
        """Return whether its room has no other device of its kind and class."""
        return not any(
            other.entity_id != device.entity_id
            and (other.area, other.kind, other.device_class)
            == (device.area, device.kind, device.device_class)
            for other in self._devices.values()
        )

    async def async_control(
        self, orders: Sequence[Order], caller: Caller, *, swept: Collection[Device] = ()
    ) -> list[Outcome]:
        """Carry out the orders together. The `swept` are left alone if already as asked."""
        await self.async_names()
        user_id = caller.context.user_id
        user = await self.hass.auth.async_get_user(user_id) if user_id else None
        started = [
            self._start(device, command, caller, device in swept)
            if user is None or user.permissions.check_entity(device.entity_id, POLICY_CONTROL)
            else (Outcome(device, self.label(device), command, Status.DENIED), None)
            for device, command in orders
        ]
        try:
            if calls := [call for _, call in started if call]:
                await asyncio.wait(calls, timeout=PATIENCE_S)
        finally:
            outcomes = [self._settle(outcome, call, caller) for outcome, call in started]
        return outcomes

    def _start(
        self, device: Device, command: Command, caller: Caller, sweep: bool
    ) -> tuple[Outcome, asyncio.Task[bool] | None]:
        outcome = partial(Outcome, device, self.label(device))
        state = self.hass.states.get(device.entity_id)
        if (
            state is None
            or state.state == STATE_UNAVAILABLE
            or device.entity_id not in self._devices
        ):
            return outcome(command, Status.UNAVAILABLE), None
        try:
            command = fit(device, command)
            plan = make_plan(state, command, self._modes)
        except RefusedError as refusal:
            return outcome(command, refusal.status, refusal.limits), None
        reach = self.guard.reach(device, plan.command)
        if stopped := self.guard.refusal(reach, caller):
            return outcome(plan.command, stopped, unseen=reach is Reach.UNKNOWN), None
        already = is_already(device, state, plan.command)
        if already and sweep:
            return outcome(plan.command, Status.ALREADY), None
        # Sent even so: a cloud device's state may be ten minutes old.
        call = self._entry.async_create_background_task(
            self.hass, self._async_call(device, plan, caller.context), f"neko {device.entity_id}"
        )
        status = Status.ALREADY if already else Status.DONE
        return outcome(plan.command, status, undo=inverse(device, state, plan.command)), call

    def _settle(self, outcome: Outcome, call: asyncio.Task[bool] | None, caller: Caller) -> Outcome:
        if call is None:
            return outcome
        failure = replace(outcome, status=Status.FAILED, undo=None)
        if call.done():
            if call.cancelled() or not call.result():
                return failure
            moving = self._state(outcome.device) in ("locking", "unlocking", "opening", "closing")
            return replace(outcome, status=Status.UNDERWAY) if moving else outcome

        def finished(call: asyncio.Task[bool]) -> None:
            if not call.cancelled() and not call.result():
                caller.on_late_failure(failure)

        call.add_done_callback(finished)
        return replace(outcome, status=Status.UNDERWAY)

    async def _async_call(self, device: Device, plan: Plan, context: Context) -> bool:
        try:
            async with asyncio.timeout(CALL_TIMEOUT_S):
                for call in plan.calls:
                    if call.unless_state is None or call.unless_state != self._state(device):
                        await self.hass.services.async_call(
                            device.entity_id.partition(".")[0],
                            call.service,
                            {ATTR_ENTITY_ID: device.entity_id, **call.data},
                            blocking=True,
                            context=context,
                        )
        except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
            LOGGER.warning("%s failed for %s: %r", plan.command.action, device.entity_id, err)
            return False
        return self._state(device) not in ("jammed", "error", STATE_UNAVAILABLE)

    def _state(self, device: Device) -> str | None:
        state = self.hass.states.get(device.entity_id)
        return state.state if state else None
