"""Takes a TV to a channel, an input or an app, and first turns it on if it is off."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from homeassistant.components.media_player import BrowseMedia, MediaClass, MediaType
from homeassistant.components.media_player import MediaPlayerEntityFeature as Feature
from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import Context, HomeAssistant, State, callback
from homeassistant.helpers.event import async_track_state_change_event

from ...language.ja.names.media import NEXT_INPUT, is_input, line_of, matching_source, station_of
from ...states import has_feature
from ...types.commands import Action, Command, Setting
from ...types.results import Status
from ..plans import Plan, RefusedError, ServiceStep, one_service
from .keys import Keys, integration_of, presses, station_number
from .library import Library, play_media
from .menus import OFF_STATES, SOURCES

WAKE_TIMEOUT_S = 30
SOURCES_TIMEOUT_S = 10
MAX_CHANNEL = 999

# Its `turn_on` and `turn_off` both send the one power key.
TOGGLING = ("nature_remo",)
# Others, such as Cast and Viera, accept `play_media` for a channel and do nothing.
_TAKE_NUMBERS = ("androidtv_remote", "braviatv", "samsungtv", "webostv")
_ALWAYS_ZAP = ("samsungtv",)  # for `media_next_track`. Others do so only during a broadcast
_LAST_KEY = 12
_NOT_AWAKE = (*OFF_STATES, STATE_UNAVAILABLE, STATE_UNKNOWN)


def plan_tuning(hass: HomeAssistant, state: State, command: Command) -> Plan:
    """Return the plan for `channel`, or for `select` of a source."""
    if command.action is Action.SELECT:
        command = replace(command, setting=Setting.SOURCE)
    if not (command.option or command.has_amount):
        raise RefusedError(Status.NEEDS_VALUE)
    if command.value is not None and command.value not in range(1, MAX_CHANNEL + 1):
        raise RefusedError(Status.UNSUPPORTED)
    integration = integration_of(hass, state)
    wakes = state.state in OFF_STATES and integration not in TOGGLING
    if wakes and not has_feature(state, Feature.TURN_ON):
        raise RefusedError(Status.NO_BASELINE)

    async def find(context: Context) -> Plan:
        now = await _async_awake(hass, state) if wakes else state
        library = Library(hass, state.entity_id, context)
        return await _Tuner(now, integration, library, Keys.beside(hass, state)).async_plan(command)

    if not wakes:
        return Plan(command, (), find=find)
    back = (ServiceStep("turn_off"),) if has_feature(state, Feature.TURN_OFF) else ()
    return Plan(command, (ServiceStep("turn_on"),), back=back, find=find)


def is_broadcast(state: State) -> bool:
    """Return whether a TV says that it is showing a channel."""
    shown = state.attributes
    return "media_channel" in shown or shown.get("media_content_type") == MediaType.CHANNEL


@dataclass(frozen=True, slots=True)
class _Tuner:
    """A TV that is on. Its own lists come first, and its remote's keys last."""

    state: State
    integration: str
    library: Library
    keys: Keys

    async def async_plan(self, command: Command) -> Plan:
        if command.option:
            return await self._async_by_name(command, command.option)
        if command.value:
            return await self._async_by_number(int(command.value))
        if not (is_broadcast(self.state) or self.integration in _ALWAYS_ZAP):
            return self.keys.plan(command)
        service = "media_next_track" if (command.step or 0) > 0 else "media_previous_track"
        return Plan(command, (ServiceStep(service),) * presses(command))

    async def _async_by_name(self, command: Command, name: str) -> Plan:
        sources = SOURCES.options(self.state) if SOURCES.is_of(self.state) else ()
        cycles = line_of(name) is line_of(NEXT_INPUT)
        if source := self._next_input(sources) if cycles else matching_source(name, sources):
            chosen = Command(Action.SELECT, option=source, setting=Setting.SOURCE)
            return one_service(chosen, "select_source", source=source)
        listed = {} if is_input(name) else await self._async_listed()
        if title := matching_source(name, listed):
            item = listed[title]
            return Plan(command, (play_media(item.media_content_type, item.media_content_id),))
        # A TV that lists its stations, and not this one, is in another region.
        if any(map(station_of, (*sources, *listed))) and station_of(name):
            raise RefusedError(Status.UNSUPPORTED)
        if number := station_number(name):
            return await self._async_by_number(number)
        return self.keys.plan(command)

    async def _async_by_number(self, number: int) -> Plan:
        command = Command(Action.CHANNEL, number)
        if not has_feature(self.state, Feature.PLAY_MEDIA) or not (
            self.integration in _TAKE_NUMBERS or is_broadcast(self.state)
        ):
            return self.keys.plan(command)
        listed = (await self._async_listed()).values()
        # A Japanese Bravia knows the channel on key 4 as 041.
        in_japan = any(each.media_content_id.startswith("tv:isdb") for each in listed)
        code = f"{number:02}1" if in_japan and number <= _LAST_KEY else str(number)
        return Plan(command, (play_media(MediaType.CHANNEL, code),))

    async def _async_listed(self) -> dict[str, BrowseMedia]:
        """Return its apps and channels by name."""
        if not has_feature(self.state, Feature.BROWSE_MEDIA):
            return {}
        wanted = (MediaClass.APP, MediaClass.CHANNEL)
        items = await self.library.async_browse(lambda each: each.children_media_class in wanted)
        return {each.title: each for each in items if each.media_class in wanted}

    def _next_input(self, sources: tuple[str, ...]) -> str | None:
        inputs, present = list(filter(is_input, sources)), SOURCES.present(self.state)
        after = inputs.index(present) + 1 if present and present in inputs else 0
        return next((each for each in inputs[after:] + inputs if each != present), None)


async def _async_awake(hass: HomeAssistant, before: State) -> State:
    """Many a TV lists its sources only a moment after it has come on."""
    changed = asyncio.Event()

    async def until(condition: Callable[[State], bool]) -> State:
        while not ((now := hass.states.get(before.entity_id)) and condition(now)):
            changed.clear()
            await changed.wait()
        return now

    stop = async_track_state_change_event(hass, before.entity_id, callback(lambda _: changed.set()))
    try:
        async with asyncio.timeout(WAKE_TIMEOUT_S):
            state = await until(lambda now: now.state not in _NOT_AWAKE)
        with suppress(TimeoutError):
            async with asyncio.timeout(SOURCES_TIMEOUT_S):
                state = await until(
                    lambda now: bool(SOURCES.options(now)) or not SOURCES.is_of(now)
                )
    finally:
        stop()
    return state
