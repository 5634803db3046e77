"""A setting whose options have names: a fan speed, a preset, an input."""

from dataclasses import dataclass

from homeassistant.core import State

from ..states import has_feature
from .plans import ServiceStep


@dataclass(frozen=True, slots=True)
class Menu:
    """Where an entity lists its options, and the service that takes one."""

    listed_in: str  # an attribute
    shown_in: str | None  # the attribute with the present one, unless that is the state
    service: str
    field: str
    feature: int | None = None

    def is_of(self, state: State) -> bool:
        """Return whether an entity has it."""
        return self.feature is None or has_feature(state, self.feature)

    def options(self, state: State) -> tuple[str, ...]:
        """Return them as the entity names them."""
        listed = state.attributes.get(self.listed_in)
        return tuple(map(str, listed)) if isinstance(listed, list | tuple) else ()

    def present(self, state: State) -> str | None:
        """Return the one that is chosen, if it says."""
        shown = state.attributes.get(self.shown_in) if self.shown_in else state.state
        return None if shown is None else str(shown)

    def steps(self, state: State, option: str) -> tuple[ServiceStep, ...]:
        """Return the services that choose one."""
        return (ServiceStep(self.service, {self.field: option}),)
