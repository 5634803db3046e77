"""What every tool is made of. A tool holds no rule on who may call it: the executor does."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any

import probatio

from ..const import DOMAIN
from ..devices.entrances.ways_in import Reach
from ..language.outcomes import of_routine
from ..types.calls import Call
from ..types.catalog import Device
from ..types.commands import Command
from ..types.facts import Fact, Value
from ..types.results import Result, Status
from .context import Caller, Right, ToolContext

TOOL_TIMEOUT_S = 10

type Arguments = Mapping[str, Any]
type Resolved = Sequence[Call | Result] | None


class Effect(Enum):
    """What a call does, which decides the consent that it needs."""

    READS = auto()
    NOTES = auto()  # adds to Neko's own records, or asks for itself
    CONTROLS = auto()  # a device
    COMMITS = auto()  # sends, changes or deletes
    ANNOUNCES = auto()  # aloud, in other rooms
    PUBLISHES = auto()  # out of the house: a post, or a message to a phone
    RISKS = auto()  # sets a heater going when nobody may be there, or deletes for good
    UNKNOWN = auto()  # an outside tool that does not say


class Tool:
    """One thing that Neko can do."""

    name: str
    usual_effect = Effect.COMMITS  # so that one which does not say needs consent
    timeout_s: float = TOOL_TIMEOUT_S
    together = False  # calls that follow each other are waited for at once

    def effect(self, arguments: Arguments) -> Effect:
        """Return what this call would do."""
        return self.usual_effect

    def right(self, arguments: Arguments) -> Right | None:
        """Return what the caller must be allowed."""
        return None

    def source(self, arguments: Arguments) -> str:
        """Return whose words its result holds."""
        return DOMAIN

    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        """Return the calls that it stands for, or why it cannot be made; `None` if it is exact."""
        return None

    def reach(self, context: ToolContext, arguments: Arguments) -> Reach:
        """Return how near it could come to opening an entrance."""
        return Reach.NOTHING

    def commands(self, context: ToolContext, arguments: Arguments) -> list[tuple[Device, Command]]:
        """Return the devices that it would work, now or later."""
        return []

    def scalds(self, context: ToolContext, arguments: Arguments) -> bool:
        """Return whether it would make water hot enough to scald."""
        return False

    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        """Carry out an exact call. A tool that always stands for others has none."""
        raise NotImplementedError

    def subject(self, context: ToolContext, arguments: Arguments) -> Value:
        """Return what to call the thing that it runs."""
        return self.name

    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        """Return what it would do."""
        return Fact("deed.run", name=self.subject(context, arguments))

    def stopped(
        self, context: ToolContext, arguments: Arguments, status: Status, *, unseen: bool
    ) -> Result:
        """Return the question or the refusal, when the executor does not let it run."""
        if status is Status.NEEDS_APPROVAL:
            fact = Fact("ask.confirm", deed=self.proposal(context, arguments))
        else:
            fact = of_routine(status, self.subject(context, arguments), unseen=unseen)
        return Result.failure(status, fact)

    def failure(self, arguments: Arguments) -> Fact | None:
        """Return what to say of any error or timeout. With `None`, an error is the caller's."""
        return None


class PublicTool(Tool):
    """One that is called from outside, with arguments that have to be checked."""

    description: str
    schema: probatio.Schema

    @property
    def intent_type(self) -> str:
        """Return `NekoControlDevice` for `control_device`."""
        return "Neko" + self.name.title().replace("_", "")

    def clean(self, arguments: Arguments) -> dict[str, Any]:
        """Return valid arguments, without those left blank. Raises `probatio.Invalid`."""
        self.check(cleaned := dict(self.schema(self.without_blanks(arguments))))
        return cleaned

    @staticmethod
    def without_blanks(arguments: Arguments) -> dict[str, Any]:
        """Return those that hold something."""
        return {
            key: value
            for key, value in arguments.items()
            if (value.strip() if isinstance(value, str) else value) not in (None, "")
        }

    def check(self, arguments: Arguments) -> None:
        """Raise `probatio.Invalid` if valid arguments do not go together."""
