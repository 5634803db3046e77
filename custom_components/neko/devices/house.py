"""The one place through which commands reach devices, with its guards."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant, callback

from ..faults import log_fault
from ..language.ja.names.names import Names
from ..language.ja.text.folding import fold
from ..store import Store
from ..types.catalog import Area, Catalog, Device, Kind
from ..types.commands import Command
from ..types.outcomes import Outcome, RefusedError, Status
from .aircon import ModeChooser
from .attempt import Attempt
from .caller import Caller
from .catalog import LiveCatalog, async_area_id
from .entrances.guard import Guard
from .entrances.ways_in import Reach
from .plans import fit, make_plan
from .undo import inverse, is_already

# SwitchBot's cloud integration sleeps 5 to 10 s after a command that went well. Errors mostly come
# sooner than this; later ones go to `Caller.on_late_failure`.
PATIENCE_S = 1.2

type Order = tuple[Device, Command]


class House:
    """The exposed devices."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry, store: Store) -> None:
        self.hass = hass
        self._entry = entry
        self.guard = Guard(hass, entry)
        self._modes = ModeChooser(hass, store)
        self._lock = asyncio.Lock()
        self._catalog = LiveCatalog(hass)
        self._names: Names | None = None
        self._devices: dict[str, Device] = {}
        self._namesakes: Counter[str] = Counter()
        self._attempts: WeakValueDictionary[str, Attempt] = WeakValueDictionary()

    @callback
    def async_start(self, on_change: Callable[[], None]) -> None:
        """Follow the home until the entry is unloaded."""
        for stop in (*self._catalog.async_start(on_change), self._modes.async_track()):
            self._entry.async_on_unload(stop)

    async def async_names(self) -> Names:
        """Return the home's names. The object stays the same for as long as the catalog does."""
        async with self._lock:
            while True:
                catalog = await self._catalog.async_get()
                if self._names and self._names.catalog is catalog:
                    return self._names
                self._adopt(catalog)
                self._names = await self.hass.async_add_executor_job(Names, catalog)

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
            self._try(device, command, caller, device in swept)
            if user is None or user.permissions.check_entity(device.entity_id, POLICY_CONTROL)
            else Outcome(device, self.label(device), command, Status.DENIED)
            for device, command in orders
        ]
        try:
            if sent := [each.tellable for each in started if isinstance(each, Attempt)]:
                await asyncio.wait(sent, timeout=PATIENCE_S)
        finally:
            outcomes = [
                each.tell(caller.on_late_failure) if isinstance(each, Attempt) else each
                for each in started
            ]
        return outcomes

    def _try(
        self, device: Device, command: Command, caller: Caller, sweep: bool
    ) -> Outcome | Attempt:
        try:
            return self._start(device, command, caller, sweep)
        except Exception as err:  # noqa: BLE001  # an integration may put anything in a state
            log_fault(f"{command.action} failed for {device.entity_id}", err)
            return Outcome(device, self.label(device), command, Status.FAILED)

    def _start(
        self, device: Device, command: Command, caller: Caller, sweep: bool
    ) -> Outcome | Attempt:
        outcome = partial(Outcome, device, self.label(device))
        state = self.hass.states.get(device.entity_id)
        if (
            state is None
            or state.state == STATE_UNAVAILABLE
            or device.entity_id not in self._devices
        ):
            return outcome(command, Status.UNAVAILABLE)
        try:
            command = fit(device, command)
            plan = make_plan(self.hass, state, command, self._modes)
        except RefusedError as refusal:
            return outcome(command, refusal.status, refusal.limits, missing=refusal.missing)
        # Where the rest is still to be planned, the plan's command is only its first step.
        command = replace(command, mode=plan.command.mode) if plan.then else plan.command
        reach = self.guard.reach(device, command)
        if stopped := self.guard.refusal(reach, caller):
            return outcome(command, stopped, unseen=reach is Reach.UNKNOWN)
        already = is_already(device, state, command)
        if already and (sweep or device.kind is Kind.SCRIPT):
            return outcome(command, Status.ALREADY)
        # Sent even so: a cloud device's state may be ten minutes old.
        status = Status.ALREADY if already else Status.DONE
        hope = outcome(command, status, undo=inverse(device, state, command))
        if earlier := self._attempts.get(device.entity_id):
            earlier.supersede()
        attempt = Attempt(self.hass, caller.context, state, hope)
        self._attempts[device.entity_id] = attempt
        self._entry.async_create_background_task(
            self.hass, attempt.async_run(plan), f"neko {device.entity_id}"
        )
        return attempt
