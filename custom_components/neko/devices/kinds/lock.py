"""Locks."""

from typing import ClassVar, override

from ...types.commands import Action, Command
from ..kind import Stateful, States


class Lock(Stateful):
    """The executor asks before one is unlocked."""

    domains = ("lock",)
    always = (Action.LOCK, Action.UNLOCK)
    services: ClassVar = {Action.LOCK: "lock", Action.UNLOCK: "unlock"}
    results: ClassVar[States] = {Action.LOCK: ("locked",), Action.UNLOCK: ("unlocked",)}
    contrary: ClassVar[States] = {
        Action.LOCK: ("unlocked", "unlocking", "locking", "open", "opening"),
        Action.UNLOCK: ("locked", "locking", "unlocking"),
    }
    at_rest = ("locked",)

    @override
    def is_fleeting(self, command: Command) -> bool:
        """A door may lock itself again."""
        return command.action is Action.UNLOCK


KIND = Lock()
