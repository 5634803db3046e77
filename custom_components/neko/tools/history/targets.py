"""From a target of `observe`, such as `history:寝室の温度 昨日`, to the call that reads it."""

from collections.abc import Callable, Sequence
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ...devices.people import async_people_names
from ...language.ja.names.people import is_same_person
from ...language.ja.reflex.records.electricity import electric_arguments
from ...language.ja.reflex.records.targets import PastTarget, may_name_the_past, read_target
from ...types.calls import Call
from ...types.catalog import Device, Kind
from ...types.facts import Fact
from ...types.history import Inquiry
from ...types.results import Result
from ..control_device import not_found

type Find = Callable[[str], Sequence[Device]]


async def async_history_calls(
    hass: HomeAssistant, detail: str, utterance: str, find: Find
) -> list[Call | Result]:
    """Return what answers it. `find` gives the devices of a name, or the room's for none."""
    target = await hass.async_add_executor_job(read_target, detail, dt_util.now(), utterance)
    return _calls(hass, target, find) if target else [Result.of(Fact("cannot.other_times"))]


async def async_beyond_states(
    hass: HomeAssistant, name: str, find: Find
) -> list[Call | Result] | None:
    """Return what answers `meter:昨日の温度` or `meter:鍵の電池`, if nothing is called that."""
    if not may_name_the_past(name, found := find(name)):
        return None
    if not (target := await hass.async_add_executor_job(read_target, name, dt_util.now())):
        return [Result.of(Fact("cannot.other_times"))]
    asked = target.asked
    looks_back = asked.query or (asked.has_time and (target.electric or not asked.is_current))
    if looks_back or (not found and (target.electric or target.is_battery)):
        return _calls(hass, target, find)
    return None


def _calls(hass: HomeAssistant, target: PastTarget, find: Find) -> list[Call | Result]:
    name, asked = target.name, target.asked
    details: dict[str, Any] = {"query": (asked.query or Inquiry.SUMMARY).value}
    details |= asked.interval.as_arguments() if asked.interval else {}
    details |= {} if target.active is None else {"active": target.active}
    if name and any(is_same_person(name, each) for each in async_people_names(hass)):
        return [Call("people", {"names": [name], **details})]
    of_house = not name and (target.electric or target.is_battery)
    if not (devices := () if of_house else find(name)) and not of_house:
        return [not_found(name)]
    things = {"entity_ids": [each.entity_id for each in devices]} if devices else {}
    if target.is_battery and not (asked.query or asked.has_time):
        return [Call("batteries", things)]
    if target.electric and (calls := electric_arguments(target.electric, asked, dt_util.now())):
        return [Call("electricity", each | things) for each in calls]
    unknown = asked.is_vague and not asked.interval and any(e.kind is Kind.SENSOR for e in devices)
    if target.is_battery or target.electric or unknown:
        return [Result.of(Fact("cannot.other_times"))]
    return [Call("history", things | details)]
