"""The tool that reads the home."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT
from homeassistant.util import dt as dt_util

from ..devices import wording
from ..devices.camera import LOOK_TIMEOUT_S, CameraError
from ..devices.house import Caller, House
from ..devices.readings import MEASURES, STATELESS, describe, is_active
from ..devices.unexposed import async_means_other
from ..faults import log_fault
from ..language.ja.names import several
from ..language.ja.names.names import Names
from ..language.ja.names.roles import AIR_MEASURES, measures_its_room
from ..language.ja.names.vocabulary import Noun
from ..language.ja.text.folding import fold
from ..language.ja.text.places import find_place, zone_of
from ..language.ja.text.times import asks_beyond_now, other_time
from ..types.catalog import Area, Device, Kind
from .base import Arguments, Result, Tool
from .kit import Asker, Kit, Right
from .parameter import Parameter

# A Pi reads about two of these a second. The response of the action has them all.
MAX_TOLD = 24
ONLY_NOW = "吾輩に分かるのは今の様子だけで、ほかの時のことは答えられぬ。"
_KIND = re.compile(r"(?:room|meter|devices|time) *: *", re.IGNORECASE)
_SUMMARY = re.compile("最[高低大小]|平均|ピーク|推移|履歴")
_ASKS_A_PEAK = re.compile("最[大小](?:値|の?[温湿気室電])|ピーク|(?:一番|いちばん|最も).{1,5}った")
_ONLY_HERE = "その土地の時刻は、吾輩には分からぬ。"
_ASKS_THE_CLOCK = re.compile("何時|なんじ|時間|時刻|何日|何曜")
_CLOCK_ELSEWHERE = re.compile(
    "現地|時差|[ァ-ヶー]{2}(?:は|って|の|だと|では?)、?(?:今|いま|現在)(?:は|の)?(?:何時|時間|時刻)"
)


def tell_time(now: datetime | None = None) -> str:
    """Return the time of day, by default in the home's zone."""
    now = now or dt_util.now()
    return f"{now.hour}時{now.minute}分" if now.minute else f"{now.hour}時ちょうど"


def tell_date(now: datetime | None = None) -> str:
    """Return the date, by default in the home's zone."""
    now = now or dt_util.now()
    return f"{now.year}年{now.month}月{now.day}日、{'月火水木金土日'[now.weekday()]}曜日"


async def async_tell_clock_in(place: str, zone: str) -> str:
    """Return a sentence with the date and the time in another zone."""
    if (found := await dt_util.async_get_time_zone(zone)) is None:
        return _ONLY_HERE
    now = dt_util.now(found)
    return f"{place}は今、{tell_date(now)}の{tell_time(now)}である。"


async def async_answer_instead(question: str, target: str, *, may_act: bool) -> str | None:
    """Return the reply to a question that a reading of here and now would answer wrongly.

    A model that `may_act` looks in order to decide: 「昨日は寒かったから暖めて」.
    """
    what = fold(target).partition(":")[0].strip()
    if what != "time":
        peak = _ASKS_A_PEAK.search(question)
        reads = (not may_act or (peak and "何度" in question)) and what not in ("view", "look")
        return ONLY_NOW if reads and (peak or asks_beyond_now(question)) else None
    place = find_place(question) if _ASKS_THE_CLOCK.search(question) else None
    if place and (zone := zone_of(place[0])):
        return await async_tell_clock_in(*zone)
    return _ONLY_HERE if _CLOCK_ELSEWHERE.search(question) else None


def read(house: House, devices: Sequence[Device]) -> Result:
    """Return the present states of these devices."""
    rows = [_row(house, device) for device in devices]
    speech = "".join(row["description"] for row in rows[:MAX_TOLD])
    if len(rows) > MAX_TOLD:
        speech += f"ほかに{len(rows) - MAX_TOLD}件ある。"
    return Result(speech, {"devices": rows})


def _row(house: House, device: Device) -> dict[str, Any]:
    state = house.hass.states.get(device.entity_id)
    try:
        told = describe(device, state)
    except Exception as err:  # noqa: BLE001  # an integration may put anything in a state
        log_fault(f"Reading {device.entity_id} failed", err)
        told = "状態を読めなかった"
    return {
        "entity_id": device.entity_id,
        "name": device.names[0],
        "area": device.area.names[0] if device.area else None,
        "state": state.state if state else None,
        "unit": state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) if state else None,
        "description": f"{_subject(house, device)}は{told}。",
    }


def _subject(house: House, device: Device) -> str:
    """「温湿度計 温度」 is 「寝室の温度」, if it is the room's only thermometer."""
    measure = MEASURES.get(device.device_class or "") if device.kind is Kind.SENSOR else None
    if device.device_class in AIR_MEASURES and not measures_its_room(device):
        return house.label(device)
    if measure and device.area and house.is_only_one(device) and measure in device.names[0]:
        return f"{device.area.names[0]}の{measure}"
    return house.label(device, placed=device.kind is Kind.SENSOR)


_TROUBLES = {
    "no_camera": "見るためのカメラが、設定で選ばれておらぬ。",
    "camera_private": "モデルが家の外にあるゆえ、写真は送らぬ。設定で許せば見られるぞ。",
    "camera_fixed": "そちらへは、カメラを向けられぬ。",
    "camera_failed": "カメラから、写真が届かぬ。",
    "camera_unread": "モデルが、写真を読み取れなかった。",
}


class Observe(Tool):
    """Reads sensors, devices and the clock, and looks through the camera."""

    name = "observe"
    description = "家の今の様子を調べる"
    parameters = (
        Parameter(
            "target",
            str,
            "room, devices, devices:部屋, meter:名前, time, view(カメラ), look:left",
            required=True,
        ),
    )
    timeout_s = LOOK_TIMEOUT_S

    def right(self, arguments: Arguments) -> Right | None:
        """Return that turning the camera is more than reading."""
        return Right.TURNING if fold(arguments["target"]).startswith("look") else None

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Look."""
        target = unicodedata.normalize("NFKC", arguments["target"])
        what, _, way = (part.strip() for part in target.lower().partition(":"))
        if what not in ("view", "look"):
            return await _async_read_each(kit.house, asker, target)
        if what == "view" and way:
            return Result("カメラは選べぬ。「view」とだけ言ってくれ。", error="not_found")
        try:
            seen = await kit.eyes.async_look(asker.context, way if what == "look" else "")
        except CameraError as err:
            return Result(_TROUBLES[err.key], error=err.key)
        return Result(f"カメラの様子: {seen}", {"description": seen}, untrusted=True)


async def _async_read_each(house: House, caller: Caller, target: str) -> Result:
    """Read all that a target lists, or fail as the first that cannot be read."""
    prefix = kind[0] if (kind := _KIND.match(target)) else ""
    parts = several.things(await house.async_names(), target.removeprefix(prefix))
    speech, data = "", dict[str, Any]()
    for part in parts:
        result = await _async_read(house, caller, part if _KIND.match(part) else prefix + part)
        if result.error:
            return result
        speech += result.speech
        for key, value in result.data.items():
            data[key] = data.get(key, []) + value if key == "devices" else value
    return Result(speech, data)


async def _async_read(house: House, caller: Caller, target: str) -> Result:
    names = await house.async_names()
    what, _, name = (part.strip() for part in target.partition(":"))
    room = names.area(name) if name else None
    devices: Sequence[Device]
    match what.lower():
        case "time" if name and not room:
            zone = zone_of(name)
            return Result(await async_tell_clock_in(*zone) if zone else _ONLY_HERE)
        case "time":
            now = dt_util.now().isoformat(timespec="seconds")
            return Result(f"今は{tell_date()}の{tell_time()}である。", {"time": now})
        case "room" | "meter" if room or not name:
            devices = _sensors(names, room or caller.here)
            if not devices:
                return Result("その部屋には、読めるセンサーがない。", {"devices": []})
        case "devices" if room or not name:
            devices = _appliances(house, names, room)
            if not devices:
                return Result("操作できる機器は見当たらぬ。", {"devices": []})
        case "room" | "meter" | "devices":
            devices = _named(house, names, name, caller.here)
        case _:
            name = target
            devices = _named(house, names, name, caller.here)
    summary = _SUMMARY.search(name)
    beyond_now = name if other_time(name) else summary and summary[0]
    if beyond_now and not any(fold(beyond_now) in fold(str(each.names)) for each in devices):
        return Result(ONLY_NOW, {"devices": []})
    if not devices:
        return Result(wording.not_found(name), error="not_found")
    return read(house, devices)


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


def _appliances(house: House, names: Names, room: Area | None) -> list[Device]:
    """What is on comes first, so that a cut list keeps it."""
    devices = [
        device for device in names.catalog.devices if device.actions and room in (None, device.area)
    ]
    return sorted(
        devices,
        key=lambda device: (
            device.kind in STATELESS,
            not ((state := house.hass.states.get(device.entity_id)) and is_active(state)),
        ),
    )


def _named(house: House, names: Names, name: str, here: Area | None) -> Sequence[Device]:
    """Looking does no harm, so part of a name is enough."""
    if room := names.area(name):
        return _sensors(names, room)
    found = names.find(name, here) or [
        device
        for device in names.catalog.devices
        if any(fold(name) in fold(each) for each in device.names)
    ]
    other = async_means_other(house.hass, names.catalog, name, found, here, meters=True)
    return () if other else found


OBSERVE = Observe()
