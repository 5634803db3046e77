"""Sends commands to devices. Only the executor's tools call it, once the guards have passed."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from weakref import WeakValueDictionary

from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import Context, State, callback

from ..error_log import log_fault
from ..store import Store
from ..types.calls import device_call
from ..types.catalog import Device
from ..types.commands import Action, Command, Setting
from ..types.results import Outcome, Status
from .home import Home
from .kinds import KINDS
from .plans import Plan, RefusedError
from .selecting import handler_of
from .verification import Attempt

# SwitchBot's cloud integration sleeps 5 to 10 s after a command that went well. Errors mostly come
# sooner than this; later ones go to `on_late_failure`.
PATIENCE_S = 1.2
FINDING_S = 7  # more, for a search or for a TV to come on


def can_take(device: Device, command: Command) -> bool:
    """Return whether a device has the action, or one that stands in for it."""
    try:
        KINDS[device.kind].fit(device, command)
    except RefusedError:
        return False
    return True


def _only_adjusts_sound(command: Command) -> bool:
    """The second order of 「ジャズかけて、音量下げて」 does not call off the search."""
    return command.action is Action.VOLUME or command.setting in (Setting.SHUFFLE, Setting.REPEAT)


class Controller:
    """Plans a command, sends it, and follows the device until it has obeyed."""

    def __init__(self, entry: ConfigEntry, home: Home, store: Store) -> None:
        self._hass = home.hass
        self._entry = entry
        self._home = home
        self._store = store
        self._attempts: WeakValueDictionary[str, Attempt] = WeakValueDictionary()

    @callback
    def async_start(self) -> None:
        """Let each kind note what it needs, until the entry is unloaded."""
        for kind in dict.fromkeys(KINDS.values()):
            for stop in kind.async_follow(self._hass, self._store):
                self._entry.async_on_unload(stop)

    async def async_may_control(self, device: Device, context: Context) -> bool:
        """Return whether the user's permissions allow it. An automation has no user."""
        user = await self._hass.auth.async_get_user(context.user_id) if context.user_id else None
        return user is None or user.permissions.check_entity(device.entity_id, POLICY_CONTROL)

    def foresee(self, device: Device, command: Command) -> Outcome:
        """Return how a command would end if the device obeyed, and send nothing."""
        return self._prepare(device, command)[0]

    async def async_send(
        self,
        device: Device,
        command: Command,
        context: Context,
        on_late_failure: Callable[[Outcome], None],
        *,
        swept: bool = False,
    ) -> Outcome:
        """Return how it stands when it is done, or after `PATIENCE_S`."""
        hope, job = self._prepare(device, command)
        hope = replace(hope, swept=swept)
        needless = hope.status is Status.ALREADY and (swept or not KINDS[device.kind].resends)
        if job is None or needless:
            return hope
        toggles = (command.action, hope.command.action) == (Action.OFF, Action.PRESS)
        if swept and toggles and not self._home.is_active(device):
            return replace(hope, command=command, status=Status.ALREADY, undo=None)
        earlier = self._attempts.get(device.entity_id)
        before, plan = job
        if earlier and plan.find and earlier.command.action is Action.ON:
            plan = replace(plan, services=(), back=())  # a second power key might turn it off
        elif earlier and not (earlier.is_finding and _only_adjusts_sound(hope.command)):
            earlier.supersede()
        self._home.dips.async_note_order(device.entity_id, plan.command)
        attempt = self._attempts[device.entity_id] = Attempt(self._hass, context, before, hope)
        attempt.is_finding = plan.find is not None
        self._entry.async_create_background_task(
            self._hass, attempt.async_run(plan), f"neko {device.entity_id}"
        )
        try:
            if plan.find:
                either = [attempt.found, attempt.tellable]
                await asyncio.wait(either, timeout=FINDING_S, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait([attempt.tellable], timeout=PATIENCE_S)
        finally:
            outcome = attempt.tell(on_late_failure)
        return outcome

    def _prepare(
        self, device: Device, command: Command
    ) -> tuple[Outcome, tuple[State, Plan] | None]:
        label = self._home.label(device)
        state = self._hass.states.get(device.entity_id)
        if state is None or state.state == STATE_UNAVAILABLE:
            return Outcome(device, label, command, Status.UNAVAILABLE), None
        state = self._home.dips.without(state)
        try:
            command = KINDS[device.kind].fit(device, command)
            plan = handler_of(device, command).plan(self._hass, self._store, state, command)
            # Where the rest is still to be planned, the plan's command is only its first step.
            command = replace(command, mode=plan.command.mode) if plan.then else plan.command
            kind = handler_of(device, command)
            already = not device.assumed and kind.is_already(state, command)
            back = None if already else kind.undo(state, command)
        except RefusedError as no:
            refused = Outcome(device, label, command, no.status, no.limits)
            return replace(refused, missing=no.missing, offered=no.offered), None
        except Exception as err:  # noqa: BLE001  # an integration may put anything in a state
            log_fault(f"{command.action} failed for {device.entity_id}", err)
            return Outcome(device, label, command, Status.FAILED), None
        status = Status.ALREADY if already else Status.DONE
        undo = device_call([device], back) if back else None
        return Outcome(device, label, command, status, undo=undo), (state, plan)
