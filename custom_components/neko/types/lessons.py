"""What the household has taught the cat."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, Self

MAX_LESSONS = 100
MIN_WORD, MAX_WORD = 2, 20  # letters
MAX_ORDERS = 8  # of one phrase


class LessonKind(StrEnum):
    """What can be taught."""

    NICKNAME = auto()
    USUAL = auto()
    PHRASE = auto()
    NAME = auto()  # the cat's


class Quantity(StrEnum):
    """What may have a usual value."""

    TEMPERATURE = auto()
    BRIGHTNESS = auto()
    VOLUME = auto()
    SPEED = auto()  # of a fan


@dataclass(frozen=True, slots=True)
class Lesson:
    """One thing that was taught. It replaces an earlier one of the same `id`."""

    kind: LessonKind
    word: str  # as it was written, or a usual value's quantity
    letters: str = ""  # the word as it is spelt, which is equal for ごろごろ and ゴロゴロ
    entity_ids: tuple[str, ...] = ()  # what a nickname is for, or a usual value is only for
    value: float = 0
    # A phrase's `Call`s, as JSON. None of them runs a phrase, so none can lead back to itself.
    calls: tuple[Mapping[str, Any], ...] = field(default=(), hash=False)
    orders: str = ""  # the words for those

    @property
    def id(self) -> str:
        """Return what it is about. The cat has only one taught name."""
        about = () if self.kind is LessonKind.NAME else (self.letters or self.word,)
        only_for = sorted(self.entity_ids) if self.kind is LessonKind.USUAL else ()
        return "/".join((self.kind, *about, *only_for))

    @property
    def all_entity_ids(self) -> list[str]:
        """Return every entity that it or its calls name."""
        found: list[str] = []

        def note(entity_id: str) -> str:
            found.append(entity_id)
            return entity_id

        self.with_entity_ids(note)
        return list(dict.fromkeys(found))

    def with_entity_ids(self, change: Callable[[str], str]) -> Lesson:
        """Return it with another id for each entity."""

        def changed(call: Mapping[str, Any]) -> dict[str, Any]:
            arguments = dict(call["arguments"])
            if "entity_ids" in arguments:
                arguments["entity_ids"] = list(map(change, arguments["entity_ids"]))
            if "entity_id" in arguments:
                arguments["entity_id"] = change(arguments["entity_id"])
            return {**call, "arguments": arguments}

        entity_ids, calls = tuple(map(change, self.entity_ids)), tuple(map(changed, self.calls))
        return replace(self, entity_ids=entity_ids, calls=calls)

    def as_json(self) -> dict[str, Any]:
        """Return it as it is stored, and as a call holds it."""
        lists = {"entity_ids": list(self.entity_ids), "calls": list(self.calls)}
        return {**asdict(self), "kind": self.kind.value, **lists}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read what `as_json` wrote."""
        tuples = {"entity_ids": tuple(data["entity_ids"]), "calls": tuple(data["calls"])}
        return cls(**{**data, "kind": LessonKind(data["kind"]), **tuples})


def of_kind(lessons: Iterable[Lesson], kind: LessonKind) -> list[Lesson]:
    """Return those of one kind."""
    return [each for each in lessons if each.kind is kind]


def taught_name(lessons: Iterable[Lesson]) -> str:
    """Return what the cat has been told that it is called, if anything."""
    return next((each.word for each in of_kind(lessons, LessonKind.NAME)), "")
