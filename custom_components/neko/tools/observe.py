"""Reads the home: sensors, devices and the camera. It also leads to the other readings."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import override

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..devices.camera import LOOK_TIMEOUT_S, CameraError
from ..devices.home import Home
from ..devices.unexposed import async_means_other
from ..language.en.periods import read_english_period
from ..language.ja.arguments import read_period
from ..language.ja.names import several
from ..language.ja.names.names import Names, prefer
from ..language.ja.names.roles import AIR_MEASURES
from ..language.ja.names.vocabulary import Noun
from ..language.ja.prompts import DESCRIPTIONS
from ..language.ja.reflex.sums import read_calculation
from ..language.ja.reflex.weather import read_forecast
from ..language.ja.text.folding import fold
from ..language.ja.text.places import find_town, zone_of
from ..states import is_known
from ..types.calls import Call
from ..types.catalog import Area, Device, Kind
from ..types.commands import Setting
from ..types.facts import Fact
from ..types.results import Result, Status
from .arguments import text
from .context import Caller, Right, ToolContext
from .control_device import async_unless_unexposed, not_found
from .history.targets import Find, async_beyond_states, async_history_calls
from .readings import read, read_active, read_options, read_room_temperatures
from .tool import Arguments, Effect, PublicTool, Resolved

MAX_DAYS_AWAY = 366
MAX_EVENT_NAME = 30

_SORT = re.compile(r"(?:room|meter|devices|time) *: *", re.IGNORECASE)
_OF_STATES = ("room", "meter", "devices")
_STATELESS = (Kind.BUTTON, Kind.SCENE, Kind.SCRIPT)
_DAYS = {"": 0, "today": 0, "tomorrow": 1, "yesterday": -1}


class Observe(PublicTool):
    """A call gives a `target`, or `entity_ids` and what to `tell` of them."""

    name = "observe"
    usual_effect = Effect.READS
    description = DESCRIPTIONS[name]
    schema = probatio.Schema(
        {probatio.Required("target", description=DESCRIPTIONS[f"{name}.target"]): text()}
    )
    timeout_s = LOOK_TIMEOUT_S

    @override
    def right(self, arguments: Arguments) -> Right | None:
        """Turning the camera is more than reading."""
        return Right.TURNING if fold(arguments.get("target", "")).startswith("look") else None

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        if "called" in arguments:
            return [await async_unless_unexposed(context, caller, Call(self.name, arguments))]
        if "target" not in arguments:
            await context.home.async_catalog()
            return await _async_with_items(context, caller, arguments)
        target = unicodedata.normalize("NFKC", arguments["target"])
        what, colon, detail = (part.strip() for part in target.lower().partition(":"))
        if what in ("view", "look"):
            return None
        if colon and what == "timer":
            return [Call("timer", {"op": "status"})]
        if colon and what == "schedule":
            return [Call("schedule_edit", {"op": "list"})]
        if colon and what == "calc":
            call = await context.hass.async_add_executor_job(read_calculation, detail)
            return [call or Result.failure(Status.NOT_FOUND, Fact("sum.unread"))]
        if colon and what == "forecast":
            return [await _async_forecast(context.hass, detail)]
        if colon and what == "agenda":
            return [await _async_for_days(context.hass, what, detail)]
        names = await context.home.async_names()
        find = partial(_named_or_here, context.home, names, caller.here)
        if calls := await _async_records(context.hass, target, arguments.get("said", ""), find):
            return calls
        prefix = sort[0] if (sort := _SORT.match(target)) else ""
        parts = [
            _resolve(context.home, names, caller.here, each if _SORT.match(each) else prefix + each)
            for each in several.things(names, target.removeprefix(prefix))
        ]
        failures = [each for each in parts if isinstance(each, Result) and not each.status.ok]
        return failures[:1] or parts

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        if "target" in arguments:
            return await _async_look(context, caller, arguments["target"])
        if not (devices := context.home.devices(arguments["entity_ids"])):
            return Result.failure(Status.NOT_FOUND, Fact("not_found.any_more"))
        # There may be thousands.
        return await context.hass.async_add_executor_job(
            _read, context.home, devices, arguments["tell"]
        )


def _read(home: Home, devices: Sequence[Device], tell: str) -> Result:
    match tell:
        case "room_temperature":
            return read_room_temperatures(home, devices)
        case "active" | "open":
            return read_active(home, devices, ways_in=tell == "open")
        case _ if tell in Setting:
            return read_options(home, devices, Setting(tell))
    return read(home, devices)


async def _async_with_items(context: ToolContext, caller: Caller, arguments: Arguments) -> Resolved:
    """Lists are read item by item, to whoever Home Assistant would show the items."""
    home = context.home
    devices = home.devices(arguments["entity_ids"])
    if not devices or not all(
        each.kind is Kind.TODO and is_known(home.hass.states.get(each.entity_id))
        for each in devices
    ):
        return None
    for each in devices:
        if not await context.controller.async_may_control(each, caller.context):
            return None
    calls = [Call("todo", {"op": "read", "entity_id": each.entity_id}) for each in devices]
    return [*calls, replace(read(home, devices), facts=())]


async def _async_look(context: ToolContext, caller: Caller, target: str) -> Result:
    target = unicodedata.normalize("NFKC", target).lower()
    what, _, way = (part.strip() for part in target.partition(":"))
    if what == "view" and way:
        return Result.failure(Status.NOT_FOUND, Fact("camera.only_one"))
    try:
        seen = await context.camera.async_look(caller.context, way)
    except CameraError as err:
        return Result.failure(Status(err.key))
    told = Fact("camera.seen", description=seen)
    return Result(Status.DONE, (told,), {"description": seen}, untrusted=True)


async def _async_forecast(hass: HomeAssistant, said: str) -> Call | Result:
    """Read a day as for the calendars, or words such as 「大阪 週末の雨」."""
    if call := await hass.async_add_executor_job(read_forecast, said, dt_util.now()):
        return call
    town = find_town(said)
    found = await _async_for_days(hass, "forecast", said.replace(town, "").strip())
    if isinstance(found, Call) and town:
        return replace(found, arguments={**found.arguments, "town": town})
    return found


async def _async_records(hass: HomeAssistant, target: str, said: str, find: Find) -> Resolved:
    """Lead to the past, people and batteries. A model's question was `said` about the past."""
    what, colon, name = (part.strip() for part in target.partition(":"))
    match what.lower():
        case "people" if said and name:
            return await async_history_calls(hass, name, said, find)
        case "people" | "batteries" if said:
            return [Result.of(Fact("cannot.other_times"))]
        case "people":
            return [Call("people", {"names": [name]} if name else {})]
        case "batteries" if not name:
            return [Call("batteries")]
        case "batteries":
            entity_ids = [each.entity_id for each in find(name)]
            return [
                Call("batteries", {"entity_ids": entity_ids}) if entity_ids else not_found(name)
            ]
        case "history":
            return await async_history_calls(hass, name, said, find)
        case sort if colon and sort not in _OF_STATES:
            return None
        case sort:
            name = name if sort in _OF_STATES else target
    if said:
        return await async_history_calls(hass, name, said, find)
    return await async_beyond_states(hass, name, find) if name else None


async def _async_for_days(hass: HomeAssistant, tool: str, said: str) -> Call | Result:
    """Read a number of days from now, a date, or a day in words. Anything else names an event."""
    today, ahead = dt_util.now().date(), _DAYS.get(said)
    if re.fullmatch(r"[+-]?[0-9]{1,3}", said):
        ahead = int(said)
    elif day := dt_util.parse_date(said):
        ahead = (day - today).days
    if ahead is None:
        period = read_english_period(said, today)
        period = period or await hass.async_add_executor_job(read_period, said, today)
    else:
        period = {"days_ahead": ahead, "days": 1} if abs(ahead) <= MAX_DAYS_AWAY else None
    if period is None and tool == "agenda" and 0 < len(said) <= MAX_EVENT_NAME:
        return Call("event_find", {"name": said})
    if period is None:
        return Result.failure(Status.NOT_FOUND, Fact("not_found.day", name=said))
    return Call(tool, period)


def _resolve(home: Home, names: Names, here: Area | None, target: str) -> Call | Result:
    what, _, name = (part.strip() for part in target.partition(":"))
    room = names.area(name) if name else None
    devices: Sequence[Device]
    match what.lower():
        case "time" if name and not room:
            place, zone = zone_of(name) or ("", "")
            return Call("clock", {"place": place, "zone": zone})
        case "time":
            return Call("clock")
        case "playing":
            players = [each for each in names.catalog.devices if each.kind is Kind.MEDIA_PLAYER]
            if name and not room:
                players = list(names.find(name, here, among=[Kind.MEDIA_PLAYER]))
            players = prefer([e for e in players if room in (None, e.area)], home.is_active)
            if not (players := prefer(players, lambda each: each.area == here)):
                return not_found(name or what)
            return Call("now_playing", {"entity_id": players[0].entity_id})
        case "room" | "meter" if room or not name:
            if not (devices := _sensors(names, room or here)):
                return Result.of(Fact("observe.no_sensors"), devices=[])
        case "devices" if room or not name:
            if not (devices := _appliances(home, names, room)):
                return Result.of(Fact("observe.no_devices"), devices=[])
        case sort:
            name = name if sort in _OF_STATES else target
            devices = _named(home, names, name, here)
    if not devices:
        return not_found(name)
    return Call("observe", {"entity_ids": [each.entity_id for each in devices], "tell": "states"})


def _sensors(names: Names, room: Area | None) -> list[Device]:
    """Of the thermometers, only those that speak for the room."""
    places = frozenset({room.id}) if room else None
    nouns = (Noun("", frozenset({each}), frozenset({each}), places) for each in AIR_MEASURES)
    of_air = {device for noun in nouns for device in names.fitting(noun)}
    return [
        device
        for device in names.catalog.devices
        if device.kind in (Kind.SENSOR, Kind.BINARY_SENSOR)
        and (
            device in of_air if device.device_class in AIR_MEASURES else room in (None, device.area)
        )
    ]


def _appliances(home: Home, names: Names, room: Area | None) -> list[Device]:
    """What is on comes first, so that a cut list keeps it."""
    devices = [each for each in names.catalog.devices if each.actions and room in (None, each.area)]
    return sorted(
        devices,
        key=lambda each: (bool(each.setting), each.kind in _STATELESS, not home.is_active(each)),
    )


def _named_or_here(home: Home, names: Names, here: Area | None, name: str) -> Sequence[Device]:
    return _named(home, names, name, here) if name else _sensors(names, here)


def _named(home: Home, names: Names, name: str, here: Area | None) -> Sequence[Device]:
    """Looking does no harm, so part of a name is enough."""
    if room := names.area(name):
        return _sensors(names, room)
    part = fold(name)
    found = names.find(name, here) or [
        device for device in names.catalog.devices if any(part in fold(n) for n in device.names)
    ]
    other = async_means_other(home.hass, names.catalog, name, found, here, meters=True)
    return () if other else found
