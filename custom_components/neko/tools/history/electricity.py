"""The electricity that the house or an appliance uses, and what it costs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import override

from homeassistant.const import UnitOfEnergy, UnitOfPower
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_conversion import BaseUnitConverter, EnergyConverter, PowerConverter

from ...language.ja.names.electricity import without_measure
from ...language.ja.names.spoken_names import spoken_appliance
from ...language.outcomes import with_room
from ...types.catalog import Device
from ...types.facts import Fact, Listed, Value
from ...types.history import Electric, Inquiry, Interval
from ...types.results import Result, Status
from ..context import Caller, ToolContext
from ..permissions import async_may_read
from ..tool import Arguments, Effect, Tool
from .meters import Meters
from .records import EntityRecord, NoRecordError, async_or_why_not
from .values import async_growth, async_held, async_values, gap_before, number
from .wording import amount, stretch

MAX_APPLIANCES = 4

_KWH = UnitOfEnergy.KILO_WATT_HOUR
_HOUR_S = 3600


class ReadElectricity(Tool):
    """A call gives what to `tell`, and perhaps an `interval` and an appliance's `entity_ids`."""

    name = "electricity"
    usual_effect = Effect.READS

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("history.failed")

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        meters, tell = await Meters.async_of(context.home), Electric(arguments["tell"])
        interval = Interval.from_arguments(arguments)
        at_once = tell is Electric.POWER or bool(interval and interval.is_moment)
        classes: tuple[str, ...] = ("power",) if at_once else ("energy", "power")
        classes = ("monetary", *classes) if tell is Electric.COST and not at_once else classes
        classes = ("power", "energy") if arguments.get("now") else classes
        flow = tell if tell in (Electric.SOLD, Electric.GENERATED) else Electric.USED
        groups: list[tuple[Value, Sequence[Device]]]
        if "entity_ids" in arguments:
            things = context.home.devices(arguments["entity_ids"])
            found = next(filter(None, (meters.of_appliances(things, e) for e in classes)), [])
            groups = [(_appliance(each, things), [each]) for each in found[:MAX_APPLIANCES]]
            lacking = Fact("electricity.not_metered", device=Listed([*map(with_room, things)]))
        else:
            found = next(filter(None, (meters.of_house(flow, each) for each in classes)), [])
            groups = [(Fact("electricity.house"), found)] if found else []
            lacking = Fact(f"electricity.no_meter.{flow}")
            if not found and flow is Electric.USED:
                # It may be a plug's, so it is told under its own name.
                found = next(filter(None, map(meters.only_one, classes)), [])
                groups = [(_appliance(each, meters.devices), [each]) for each in found]
        if not groups:
            return Result.of(lacking)
        # With only a running total, 「今の発電量」 gets today's.
        at_once |= bool(arguments.get("now")) and found[0].device_class == "power"
        may_read = await async_may_read(context.hass, caller)
        if not all(may_read(each.entity_id) for each in found):
            return Result.failure(Status.DENIED, Fact("history.denied"))
        facts: list[Fact] = []
        for label, devices in groups:
            metered = _Metered(meters, label, devices, flow)
            if at_once:
                query = Inquiry(arguments.get("query", Inquiry.SUMMARY))
                answer = partial(metered.async_power, interval, query)
            else:
                priced = may_read if tell is Electric.COST else None
                answer = partial(metered.async_total, interval or _usual(tell), priced)
            facts += [each for each in await async_or_why_not(answer) if each not in facts]
        return Result(Status.DONE, tuple(facts))


@dataclass(frozen=True, slots=True)
class _Metered:
    """The house or an appliance, with meters of one class that add up."""

    meters: Meters
    label: Value
    devices: Sequence[Device]
    flow: Electric

    async def async_power(self, interval: Interval | None, query: Inquiry) -> list[Fact]:
        """Tell what flows now, or did."""
        label = Fact(f"electricity.power.{self.flow}", device=self.label)
        if interval:
            if len(self.devices) > 1:
                return [Fact("history.unsupported", device=label)]
            record, unit = self._record(self.devices[0]), self.meters.unit(self.devices[0])
            return await async_values(replace(record, label=label), query, interval, unit, None)
        watts = 0.0
        for each in self.devices:
            state = self.meters.home.hass.states.get(each.entity_id)
            if state is None or (value := number(state.state)) is None:
                return [Fact("active.unknown", devices=label)]
            watts += self._converted(value, each, PowerConverter, UnitOfPower.WATT)
        if watts < 0 and self.flow is Electric.USED:
            return [Fact("electricity.selling", value=amount(round(-watts), UnitOfPower.WATT))]
        value_said = amount(round(watts) if watts >= 10 else watts, UnitOfPower.WATT)
        return [Fact("reading", device=label, state=Fact("state.value", value=value_said))]

    async def async_total(
        self, interval: Interval, may_read: Callable[[str], bool] | None
    ) -> list[Fact]:
        """Tell the energy, and its cost if it is asked by somebody who `may_read` a price."""
        parts = [await self._async_part(each, interval) for each in self.devices]
        total, when = sum(value for value, _ in parts), stretch(interval)
        gap = gap_before(max(first for _, first in parts), interval)
        if self.devices[0].device_class == "monetary":
            cost = amount(total, self.meters.unit(self.devices[0]))
            return [Fact("electricity.cost", device=self.label, when=when, cost=cost), *gap]
        flow: str = self.flow
        # With solar panels, the meter misses what the house made for itself.
        if flow is Electric.USED and self.label == Fact("electricity.house"):
            flow = "bought" if self.meters.of_house(Electric.GENERATED, "energy") else flow
        value = amount(total, _KWH)
        told = [Fact(f"electricity.total.{flow}", device=self.label, when=when, value=value)]
        if may_read:
            price, currency, source = self.meters.price() or (None, "", None)
            if price is None or (source and not may_read(source)):
                told.append(Fact("electricity.no_price"))
            else:
                each, cost = amount(price, currency, exact=True), amount(total * price, currency)
                told.append(Fact("electricity.priced", price=each, cost=cost))
        return [*told, *gap]

    async def _async_part(self, meter: Device, interval: Interval) -> tuple[float, datetime]:
        record = self._record(meter)
        if meter.device_class == "power":
            held = await async_held(record, interval)
            hours = sum(max(each.mean, 0) * each.seconds for each in held) / _HOUR_S
            energy = self._converted(hours, meter, PowerConverter, UnitOfPower.KILO_WATT)
            return energy, held[0].start
        state = record.hass.states.get(meter.entity_id)
        attributes = state.attributes if state else {}
        # Such a total may rightly fall. A bill starts again whatever its class says.
        is_net = attributes.get("state_class") == "total" and "last_reset" not in attributes
        if meter.device_class == "monetary":
            return await async_growth(record, interval, resets=True)
        grown, first = await async_growth(record, interval, resets=not is_net)
        return self._converted(grown, meter, EnergyConverter, _KWH), first

    def _record(self, meter: Device) -> EntityRecord:
        return EntityRecord(self.meters.home.hass, meter.entity_id, with_room(meter))

    def _converted(
        self, value: float, meter: Device, converter: type[BaseUnitConverter], unit: str
    ) -> float:
        if (own := self.meters.unit(meter)) not in converter.VALID_UNITS:
            raise NoRecordError(Fact("history.unsupported", device=with_room(meter)))
        return converter.convert(value, own, unit)


def _appliance(meter: Device, things: Sequence[Device]) -> Value:
    """Call it by what it measures, where that is known."""
    hosts = (e for e in things if e.actions and meter.hardware_id in {e.hardware_id} - {None})
    if host := next(hosts, None):
        return with_room(host)
    return spoken_appliance(meter.hardware or "", meter.area) or without_measure(meter.names[0])


def _usual(tell: Electric) -> Interval:
    """A bill is this month's, and anything else today's."""
    today = dt_util.start_of_local_day()
    if tell is not Electric.COST:
        return Interval(today, today + timedelta(1))
    first = today.replace(day=1)
    return Interval(first, (first + timedelta(32)).replace(day=1))
