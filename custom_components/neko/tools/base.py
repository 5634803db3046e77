"""What every tool is made of."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

import probatio

from ..memory import MemoryUnavailableError
from ..types.catalog import Device
from ..types.commands import Command
from ..types.outcomes import Outcome, Status
from .kit import Asker, Kit, Right
from .parameter import Parameter

TOOL_TIMEOUT_S = 10
NO_MEMORY = "記憶のファイルが使えぬ。Home Assistantの修理の画面を見てくれ。"

type Arguments = dict[str, Any]
type Held = Callable[[Asker], Awaitable[Result]]

_DENIALS = {
    Right.MEMORY: "記憶を見ることは、ここからは許されておらぬ。",
    Right.POSTING: "投稿は、ここからは許されておらぬ。",
    Right.TURNING: "カメラを動かすことは、ここからは許されておらぬ。",
}


class Effect(Enum):
    """What a call does, which decides when a model may make it."""

    READS = auto()
    NOTES = auto()  # adds to Neko's own records
    WORKS = auto()  # a device
    COMMITS = auto()  # broadcasts, changes or deletes
    UNKNOWN = auto()  # an outside tool that does not say


@dataclass(frozen=True, slots=True)
class Result:
    """What a tool did or saw."""

    speech: str  # for people, and for the model
    data: dict[str, Any] = field(default_factory=dict)  # for automations
    error: str | None = None  # a key under `exceptions` in the translations
    outcomes: tuple[Outcome, ...] = ()
    undecided: tuple[tuple[Device, ...], Command] | None = None  # candidates, for a question
    held: Held | None = None  # what a yes to the speech will do
    untrusted: bool = False  # holds a stranger's words, from the web or a camera


class Tool(ABC):
    """A tool. The model reads its description and parameters, so they are terse."""

    name: str
    description: str
    parameters: tuple[Parameter, ...]
    usual_effect = Effect.READS
    timeout_s: float = TOOL_TIMEOUT_S
    source = "neko"  # whose words its results hold

    @abstractmethod
    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Do it, with valid arguments."""

    def effect(self, arguments: Arguments) -> Effect:
        """Return what this call would do."""
        return self.usual_effect

    def right(self, arguments: Arguments) -> Right | None:
        """Return what the asker must be allowed for this call."""
        return None

    def proposal(self, arguments: Arguments) -> str:
        """Return the call in words, ending in a verb's て form."""
        return f"{self.name}を実行して"

    @property
    def intent_type(self) -> str:
        """Return `NekoControlDevice` for `control_device`."""
        return "Neko" + self.name.title().replace("_", "")

    @property
    def schema(self) -> probatio.Schema:
        """Return the validator of its arguments."""
        return probatio.Schema({each.key(): each.validate for each in self.parameters})

    def clean(self, arguments: Mapping[str, Any]) -> Arguments:
        """Return valid arguments, without those left blank. Raises `probatio.Invalid`."""
        given = {
            key: value
            for key, value in arguments.items()
            if (value.strip() if isinstance(value, str) else value) not in (None, "")
        }
        return dict(self.schema(given))

    def declaration(self) -> dict[str, Any]:
        """Return it as an OpenAI-style function."""
        return {
            "type": "function",
            "function": {
                "name": self.name,
                "description": self.description,
                "parameters": {
                    "type": "object",
                    "properties": {
                        each.name: each.json_schema() for each in self.parameters if each.prompted
                    },
                    "required": [each.name for each in self.parameters if each.required],
                },
            },
        }

    def hold(self, kit: Kit, arguments: Arguments) -> Result:
        """Ask for a yes instead of running."""
        return Result(
            f"{self.proposal(arguments)}よいのだな？",
            error=Status.NEEDS_CONSENT,
            held=lambda asker: self.async_call(kit, replace(asker, approves=True), arguments),
        )

    async def async_call(self, kit: Kit, asker: Asker, arguments: Mapping[str, Any]) -> Result:
        """Validate the arguments and run. Raises `probatio.Invalid`."""
        arguments = self.clean(arguments)
        if (right := self.right(arguments)) and right in asker.denied:
            return Result(_DENIALS[right], error="not_allowed")
        try:
            async with asyncio.timeout(self.timeout_s):
                return await self.async_run(kit, asker, arguments)
        except TimeoutError:
            return Result("返事が遅く、待ちきれなかった。", error="timeout")
        except MemoryUnavailableError:
            return Result(NO_MEMORY, error="no_memory")
