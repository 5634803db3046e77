"""Which of the lights and meters in a room are the room's own."""

from collections.abc import Sequence

from ....types.catalog import Kind
from .profiles import Profile
from .roles import AIR_MEASURES

_OVERHEAD = ("ceiling", "ceiling_fan")


def room_lights(lights: Sequence[Profile]) -> list[Profile]:
    """Leave out appliances' lamps. A fan's may still be all the light that its room has."""
    lights = [light for light in lights if not light.pilot_lamp]
    lit = {light.places for light in lights if not light.device.minor}
    return [
        light
        for light in lights
        if not (light.device.minor and light.places in lit) or not light.tags.isdisjoint(_OVERHEAD)
    ]


def air_meters(
    meters: Sequence[Profile], asked: frozenset[str] | None, *, outside: bool
) -> list[Profile]:
    """Keep the thermometers that speak for a place: its assigned one, else those of its air."""
    served = {(place, meter.device.device_class) for meter in meters for place in meter.assigned}

    def speaks(meter: Profile) -> bool:
        device = meter.device
        if device.kind is not Kind.SENSOR or meter.sorts.isdisjoint(AIR_MEASURES):
            return True
        places = meter.places & asked if asked else meter.places
        if places & meter.assigned:
            return True
        if served and any((place, device.device_class) in served for place in places):
            return False
        return meter.measures_air if outside or device.area is None else meter.measures_its_room

    return list(filter(speaks, meters))
