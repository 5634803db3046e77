"""A setting whose options have names: a fan speed, a preset, an input."""

from collections.abc import Mapping
from dataclasses import dataclass

from homeassistant.const import STATE_ON
from homeassistant.core import State

from ..language.ja.names.options import meaning_of
from ..language.option_words import chosen
from ..states import has_feature
from ..types.commands import Command, Setting
from ..types.facts import Fact, Listed
from .plans import ServiceStep


@dataclass(frozen=True, slots=True)
class Menu:
    """Where an entity lists its options, and the service that takes one."""

    listed_in: str  # an attribute
    shown_in: str | None  # the attribute with the present one, unless that is the state
    service: str
    field: str
    feature: int | None = None
    starts: bool = False  # choosing one is a way to turn the device on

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
        choose = ServiceStep(self.service, {self.field: option})
        if self.starts and self.service != "turn_on":
            return (ServiceStep("turn_on", unless_state=STATE_ON), choose)
        return (choose,)

    def otherwise(self, state: State) -> Command | None:
        """Return the command that restores a state in which no option is chosen."""
        return None


def with_options(told: Fact, menus: Mapping[Setting, Menu], state: State) -> Fact:
    """Add to a device's state the options that it is using."""
    options = [
        chosen(state.domain, setting, option)
        for setting, menu in menus.items()
        if menu.is_of(state)
        and (option := menu.present(state))
        and meaning_of(option, setting) not in ("none", "off", "forward")
    ]
    listed = Listed(options, with_and=False)
    return Fact("with_options", state=told, options=listed) if options else told
