"""Tells how near a call could come to opening an entrance. The executor holds the rule."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ...error_log import log_fault
from ...language.ja.names.entrances import Says, says
from ...language.ja.names.tool_words import may_control_devices
from ...options import Options
from ...types.catalog import Device, Kind
from ...types.commands import Command
from .operations import Operate, OperateNamed, Operation, heard_as
from .overrides import async_follow_renames, resolved
from .results import result_of_command
from .templates import mentions, texts
from .tracing import Tracer
from .variables import PassedVariables
from .ways_in import PANEL, Reach, domain_of, own_reach

_READS = re.compile(r"(?:^|__)(?:[Hh]ass_?)?(?i:get|list|search|find|read|query)(?![a-z])")


class ReachFinder:
    """It is asked before any device is controlled, script run or announcement made."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass = hass
        self._entry = entry
        self._tracer: Tracer | None = None
        async_follow_renames(hass)

    def reach(self, device: Device, command: Command) -> Reach:
        """Return whether the command could open an entrance."""
        if command.fields:
            return self.script_reach(device.entity_id, command.fields)
        return self._trace(_operation(device, command))

    def only_disarms(self, device: Device, command: Command) -> bool:
        """Return whether alarm panels are all that it is guarded for. This only words a reply."""
        panels = self._hass.states.async_entity_ids(PANEL)
        if not panels or command.fields or self.reach(device, command) is not Reach.ENTRANCE:
            return False
        options = Options.of(self._entry)
        options = replace(options, safe_entities=(*options.safe_entities, *panels))
        return not self._trace_by(Tracer(self._hass, options), _operation(device, command))

    def list_reach(self, entity_id: str) -> Reach:
        """Return whether editing a list could, through an automation that watches it."""
        return self._trace(Operate(entity_id))

    def script_reach(self, entity_id: str, fields: Mapping[str, Any] | None = None) -> Reach:
        """Return whether running a script or a button, exposed or not, could open an entrance."""
        # Untold, as an area's name is turned into its id on the way.
        reach = self._trace(
            Operate(
                entity_id, "on", PassedVariables.untold(fields) if fields else PassedVariables()
            )
        )
        if reach is Reach.UNKNOWN:  # and it may work whatever its fields name
            return max(reach, self._trace(*(OperateNamed(each) for each in texts(fields))))
        return reach

    def tool_reach(self, name: str, description: str, arguments: Mapping[str, Any]) -> Reach:
        """Return the same of another API's tool, of which only its words can be seen."""
        if _READS.search(name):
            return Reach.NOTHING
        operations: list[Operation] = [Operate(each) for each in mentions(arguments)]
        if says(name) is Says.ENTRANCE:
            operations.append(Reach.ENTRANCE)
        if may_control_devices(name, description):
            operations += [Reach.UNKNOWN, *(OperateNamed(each) for each in texts(arguments))]
        return self._trace(*operations)

    def speech_reach(self, text: str) -> Reach:
        """Return the same of an announcement, which a smart speaker may take as an order."""
        return self._trace(heard_as(text))

    def operations_reach(self, operations: Iterable[Operation]) -> Reach:
        """Return the same of what one of the owner's sentences would do."""
        return self._trace(*operations)

    def _trace(self, *operations: Operation) -> Reach:
        # Kept for one pass of the event loop: 「全部消して」 shares it, and no edit outdates it.
        if self._tracer is None:
            self._tracer = Tracer(self._hass, Options.of(self._entry))
            self._hass.loop.call_soon(setattr, self, "_tracer", None)
        return self._trace_by(self._tracer, *operations)

    def _trace_by(self, tracer: Tracer, *operations: Operation) -> Reach:
        try:
            return tracer.reach(operations)
        except Exception as err:  # noqa: BLE001  # it reads other integrations' insides
            log_fault("Tracing a command failed", err)
            is_door = any(isinstance(each, Operate) and self._is_door(each) for each in operations)
            return Reach.ENTRANCE if is_door else Reach.UNKNOWN

    def _is_door(self, operation: Operate) -> bool:
        guarded = resolved(self._hass, Options.of(self._entry).guarded_entities)
        return (
            operation.entity_id in guarded
            or own_reach(self._hass, operation.entity_id) is Reach.ENTRANCE
        )


def _operation(device: Device, command: Command) -> Operate:
    if device.kind in (Kind.SELECT, Kind.ALARM_PANEL) and command.option:
        return Operate(device.entity_id, command.option)
    if device.kind is Kind.NUMBER and command.value is not None:
        return Operate(device.entity_id, str(command.value))
    return Operate(device.entity_id, result_of_command(domain_of(device.entity_id), command.action))
