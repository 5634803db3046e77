"""The keys of a `remote`, and the commands that they carry out."""

from dataclasses import dataclass, replace
from typing import Self

from homeassistant.components import conversation
from homeassistant.components.homeassistant import async_should_expose
from homeassistant.const import ATTR_ENTITY_ID, Platform
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ...language.ja.names.media import NEXT_INPUT, matching_key, matching_source, station_of
from ...types.commands import Action, Command
from ...types.results import Status
from ..plans import Plan, RefusedError, ServiceStep

LISTED_IN = "available_commands"
MAX_PRESSES = 20
_PERCENT_A_PRESS = 5

# These list no keys. Their TVs' players lack what is here.
_KNOWN = {
    "androidtv_remote": {
        "channel_up": "CHANNEL_UP",
        "channel_down": "CHANNEL_DOWN",
        NEXT_INPUT: "TV_INPUT",
    },
    "panasonic_viera": {
        "channel_up": "NRC_CH_UP-ONOFF",
        "channel_down": "NRC_CH_DOWN-ONOFF",
        NEXT_INPUT: "NRC_CHG_INPUT-ONOFF",
        **{str(digit): f"NRC_D{digit}-ONOFF" for digit in range(1, 10)},
    },
}


@dataclass(frozen=True, slots=True)
class Keys:
    """Those of one remote."""

    entity_id: str
    listed: tuple[str, ...] = ()
    integration: str = ""

    @classmethod
    def of(cls, state: State, integration: str = "") -> Self:
        """Return a remote's own."""
        listed = state.attributes.get(LISTED_IN)
        keys = tuple(map(str, listed)) if isinstance(listed, list | tuple) else ()
        return cls(state.entity_id, keys, integration)

    @classmethod
    def beside(cls, hass: HomeAssistant, player: State) -> Self:
        """Return those of a TV's remote, or none unless that is exposed too."""
        registry = er.async_get(hass)
        entry = registry.async_get(player.entity_id)
        parts = er.async_entries_for_device(registry, entry.device_id or "") if entry else ()
        for each in parts:
            if (
                each.domain == Platform.REMOTE
                and (state := hass.states.get(each.entity_id))
                and async_should_expose(hass, conversation.DOMAIN, each.entity_id)
            ):
                return cls.of(state, each.platform)
        return cls("")

    def key(self, meaning: str) -> str | None:
        """Return the key for `volume_up` or the like, or for a channel's number."""
        return _KNOWN.get(self.integration, {}).get(meaning) or matching_key(meaning, self.listed)

    def plan(self, command: Command) -> Plan:
        """Return the presses that carry out a command. Raises `RefusedError`."""
        key, count = None, 1
        if command.option:
            key = matching_source(command.option, self.listed)
            key = key or _KNOWN.get(self.integration, {}).get(command.option)
            if not key and (number := station_number(command.option)):
                return self.plan(Command(Action.CHANNEL, number))
        elif command.action is Action.CHANNEL and command.value:
            key = self.key(f"{command.value:.0f}")
        elif command.step and command.value is None:
            key = self.key(f"{command.action}_{'up' if command.step > 0 else 'down'}")
            count = presses(command)
        elif command.value is None:
            key = self.key(Action.MUTE if command.action is Action.UNMUTE else command.action)
        if key is None:
            raise RefusedError(Status.UNSUPPORTED)
        return Plan(replace(command, presses=None), (self.press(key, count),))

    def press(self, key: str, count: int = 1) -> ServiceStep:
        """Return the service. Some integrations ignore `num_repeats`."""
        data = {ATTR_ENTITY_ID: self.entity_id, "command": [key] * count}
        return ServiceStep("send_command", data, domain=Platform.REMOTE)


def presses(command: Command) -> int:
    """Return how often a step takes its key."""
    size = abs(command.step or 0)
    notches = size if command.action is Action.CHANNEL else size / _PERCENT_A_PRESS
    count = command.presses or max(1, round(notches))
    if count > MAX_PRESSES:
        raise RefusedError(Status.OUT_OF_RANGE)
    return count


def station_number(name: str) -> int | None:
    """Return the key that a TV station has on every remote in its region."""
    return (int(station.labels[0]) or None) if (station := station_of(name)) else None


def integration_of(hass: HomeAssistant, state: State) -> str:
    """Return the domain of the integration that made an entity."""
    entry = er.async_get(hass).async_get(state.entity_id)
    return entry.platform if entry else ""
