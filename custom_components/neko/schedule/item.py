"""What the schedule holds. These are stored, so their fields keep their names."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any, Self

from ..const import LANGUAGE
from ..types.calls import Call
from ..types.timing import Condition, Timing


class ItemKind(StrEnum):
    """What happens when an item is due."""

    ALARM = auto()
    REMINDER = auto()
    CALL = auto()


# How late each may still be carried out. After that it is reported as missed.
GRACE = {
    ItemKind.ALARM: timedelta(minutes=30),
    ItemKind.REMINDER: timedelta(minutes=30),
    ItemKind.CALL: timedelta(minutes=10),
}
# How long each waits for its condition.
PATIENCE = {ItemKind.REMINDER: timedelta(days=7), ItemKind.CALL: timedelta(days=1)}


@dataclass(frozen=True, slots=True)
class Asker:
    """Who asked for an item. Their rights are looked up again when it is due."""

    user_id: str | None = None
    device_id: str | None = None
    language: str = LANGUAGE


@dataclass(frozen=True, slots=True)
class Item:
    """One alarm, reminder or later call."""

    id: str
    kind: ItemKind
    when: Timing | Condition
    asker: Asker
    since: datetime  # when it was set, or last found due
    speakers: tuple[str, ...] = ()  # where it rings or is said
    text: str = ""
    calls: tuple[Call, ...] = ()
    snoozed: bool = False  # it stands for an alarm that has rung
    armed: tuple[str, ...] = ()  # the entities that have been seen not to meet its condition
    reached: datetime | None = None  # how far the clock had come, before it went back by days

    @property
    def timing(self) -> Timing | None:
        """Return its time, unless it waits for a condition."""
        return self.when if isinstance(self.when, Timing) else None

    @property
    def counts_down(self) -> bool:
        """Whether it was asked for as 「30分後」, and not by the clock."""
        return bool(self.timing and self.timing.at.tzinfo)

    @property
    def repeats(self) -> bool:
        """Whether it comes round again."""
        return bool(self.timing and self.timing.repeat)

    def as_json(self) -> dict[str, Any]:
        """Return it as it is stored."""
        plain = {"kind": self.kind.value, "since": self.since.isoformat()}
        plain |= {"reached": self.reached.isoformat()} if self.reached else {}
        return asdict(self) | plain | {"when": self.when.as_arguments()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read what `as_json` wrote."""
        return cls(
            data["id"],
            ItemKind(data["kind"]),
            read_when(data["when"]),
            Asker(**data["asker"]),
            datetime.fromisoformat(data["since"]),
            tuple(data["speakers"]),
            data["text"],
            tuple(Call(**each) for each in data["calls"]),
            data["snoozed"],
            tuple(data["armed"]),
            datetime.fromisoformat(data["reached"]) if data.get("reached") else None,
        )


def read_when(given: Mapping[str, Any]) -> Timing | Condition:
    """Read the arguments of either."""
    return (Timing if "at" in given else Condition).from_arguments(given)


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One time that an item is due. Its key stays the same if the zone changes."""

    key: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Firing:
    """An item that has come due, from then until it has been carried out or reported."""

    item: Item
    due: tuple[Occurrence, ...]  # several if Home Assistant was down; the latest is last
    begun: bool = False  # it may have had its effect, and so must not be tried again
    doubtful: bool = False  # its condition came about while Neko was not watching
    expired: bool = False  # its condition never came about

    @property
    def key(self) -> str:
        """Return what tells it from any other."""
        return self.due[-1].key

    @property
    def deadline(self) -> datetime:
        """Return when it is too late."""
        return self.due[-1].at + GRACE[self.item.kind]

    def as_json(self) -> dict[str, Any]:
        """Return it as it is stored."""
        due = [[each.key, each.at.isoformat()] for each in self.due]
        return asdict(self) | {"item": self.item.as_json(), "due": due}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read what `as_json` wrote."""
        due = tuple(Occurrence(key, datetime.fromisoformat(at)) for key, at in data["due"])
        return cls(**{**data, "item": Item.from_json(data["item"]), "due": due})


@dataclass(frozen=True, slots=True)
class Untold:
    """News that could not be delivered, and waits for somebody to speak to the cat."""

    key: str
    text: str
    user_id: str | None = None  # no other user is told
    count: int = 1  # of the item's times that it stands for
