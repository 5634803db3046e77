"""What Neko is asked to do, and with what consent."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Any

from .catalog import Device
from .commands import Command


@dataclass(frozen=True, slots=True)
class Call:
    """A tool and its arguments. They are plain JSON, so `Call(**asdict(call))` stores one."""

    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


def device_call(devices: Iterable[Device], command: Command, **more: Any) -> Call:
    """Return the call that gives a command to devices that are already chosen."""
    entity_ids = [device.entity_id for device in devices]
    return Call("control_device", {"entity_ids": entity_ids, **command.as_arguments(), **more})


class Consent(Flag):
    """What a caller has agreed to, or shown. The executor asks for whatever a call still lacks."""

    NONE = 0
    TO_CONTROL = auto()  # their words could be an order or a wish
    TO_COMMIT = auto()  # their words are a request, which may send, change or delete
    TO_THIS_CALL = auto()  # they wrote it, or heard it read back and said yes
    TO_ANNOUNCE = auto()  # with no read-back, since they have no next turn to say yes in
    TO_OPEN = auto()  # they know that it opens an entrance, or may
    TO_SCALD = auto()  # they know that the water will be that hot
    IDENTITY = auto()  # they are signed in and typing, or have just given the PIN
    ASKED = TO_CONTROL | TO_COMMIT


@dataclass(frozen=True, slots=True)
class HeldCall:
    """A call that waits for an answer, and the consent that a yes gives it."""

    call: Call
    consent: Consent
