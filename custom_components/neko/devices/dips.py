"""Players whose volume is down for a moment, each followed until its volume is back."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic

from homeassistant.components.media_player import ATTR_MEDIA_VOLUME_LEVEL, DOMAIN
from homeassistant.const import ATTR_ENTITY_ID, SERVICE_VOLUME_SET
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, State, callback
from homeassistant.helpers.event import async_track_state_change_event

from ..const import LOGGER
from ..states import is_known
from ..types.commands import Action, Command

CALL_TIMEOUT_S = 5
CONFIRM_WAITS_S = (10, 30, 120)  # after each attempt to put a volume back
AWAY_S = 24 * 3600  # the wait for a player that was turned off while it was down
FADE_S = 3  # a player may report the levels on its way
SPARE_S = 10  # a volume that was just ordered may not have been reported yet
_NOTCH = 0.05  # players round to steps of their own


def volume_of(state: State | None) -> float | None:
    """Return a player's volume from 0 to 1, if it reports one."""
    level = state.attributes.get(ATTR_MEDIA_VOLUME_LEVEL) if state and is_known(state) else None
    return level if isinstance(level, int | float) and 0 <= level <= 1 else None


class Dip:
    """One player. Whatever level somebody else gives it becomes the real one, and so stays."""

    def __init__(
        self, hass: HomeAssistant, entity_id: str, real: float, lowered: float, *, left_over: bool
    ) -> None:
        self._hass = hass
        self._entity_id = entity_id
        self.real = real
        self.lowered = lowered
        self._wanted = not left_over
        self._unreported = left_over  # it was told to go down, and has not said that it has
        self._lowered_at = -math.inf
        self._level = real  # as last reported
        self._changed = asyncio.Event()
        self.is_down = False

    @property
    def is_owed(self) -> bool:
        """Whether it is, or may be, lower than it should be."""
        return self._unreported or (self.is_down and self._level != self.real)

    @callback
    def async_want(self, *, down: bool) -> None:
        """Have it turned down, or put back."""
        self._wanted = down
        self._changed.set()

    async def async_run(self, before: Callable[[], Awaitable[None]]) -> None:
        """Follow the wishes until nothing is owed, or the player cannot be reached."""
        stop = async_track_state_change_event(self._hass, self._entity_id, self._on_state)
        try:
            self._note(self._volume)
            await before()
            while self._wanted or (self.is_owed and not await self._async_put_back()):
                self._unreported, self._lowered_at = True, monotonic()
                await self._async_set(self.lowered)
                await self._async_until(lambda: not self._wanted, None)
        finally:
            stop()

    async def async_restore(self) -> bool:
        """Send the real level once. A player that is off might be woken by that."""
        return self._volume is not None and await self._async_set(self.real)

    async def _async_put_back(self) -> bool:
        """Return whether that is the end of it, and it is not wanted down again."""
        for wait in CONFIRM_WAITS_S:
            await self._async_until(lambda: self._wanted or self._volume is not None, AWAY_S)
            if self._wanted or not self.is_owed:
                return not self._wanted
            sent = await self.async_restore()
            await self._async_until(lambda: self._wanted or not self.is_owed, wait)
            if self._wanted or not self.is_owed or (sent and not self.is_down):
                return not self._wanted
        LOGGER.warning("Could not put back the volume of %s", self._entity_id)
        return True

    async def _async_set(self, level: float) -> bool:
        data = {ATTR_ENTITY_ID: self._entity_id, ATTR_MEDIA_VOLUME_LEVEL: level}
        try:
            async with asyncio.timeout(CALL_TIMEOUT_S):
                await self._hass.services.async_call(
                    DOMAIN, SERVICE_VOLUME_SET, data, blocking=True
                )
        except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
            LOGGER.debug("Could not set the volume of %s: %s", self._entity_id, type(err).__name__)
            return False
        return True

    async def _async_until(self, condition: Callable[[], bool], seconds: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._changed.clear()
                    await self._changed.wait()

    @property
    def _volume(self) -> float | None:
        return volume_of(self._hass.states.get(self._entity_id))

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        self._note(volume_of(event.data["new_state"]))
        self._changed.set()

    def _note(self, level: float | None) -> None:
        if level is None or level == self._level:
            return
        gap, fading = abs(level - self.lowered), monotonic() - self._lowered_at < FADE_S
        nearer = gap < abs(self._level - self.lowered) and (fading or gap <= _NOTCH)
        self.is_down = nearer and (self._unreported or self.is_down)
        self._level = level
        if self.is_down:
            self._unreported = False
        else:
            self.real = level


class Dips:
    """All of them, for whoever reads or sets a volume meanwhile."""

    def __init__(self) -> None:
        self.by_player: dict[str, Dip] = {}
        self._ordered_at: dict[str, float] = {}

    def without(self, state: State) -> State:
        """Return a state as it would be if its volume had been left alone."""
        dip = self.by_player.get(state.entity_id)
        if not (dip and dip.is_down and volume_of(state) is not None):
            return state
        attributes = {**state.attributes, ATTR_MEDIA_VOLUME_LEVEL: dip.real}
        return State(state.entity_id, state.state, attributes, state.last_changed)

    @callback
    def async_note_order(self, entity_id: str, command: Command) -> None:
        """Make way for an order. It may be for the very level that the player is down to."""
        if command.action is not Action.VOLUME:
            return
        self._ordered_at[entity_id] = monotonic()
        if (dip := self.by_player.get(entity_id)) and command.value is not None:
            dip.real = command.value / 100
            dip.async_want(down=False)

    def is_spared(self, entity_id: str) -> bool:
        """Return whether its volume has only just been ordered."""
        return monotonic() - self._ordered_at.get(entity_id, -math.inf) < SPARE_S
