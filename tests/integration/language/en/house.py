"""An invented house with English names, and the sentences that are said in it."""

from datetime import date
from pathlib import Path

from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from custom_components.neko.types.commands import Action
from demo.home import load

HOUSE = load(Path(__file__).with_name("home.yaml"))
WEDNESDAY = date(2026, 12, 23)
ACTIONS = {
    "light": "on off brightness color",
    "switch": "on off press",
    "climate": "on off aircon",
    "cover": "open close stop curtain",
    "valve": "open close stop curtain",
    "fan": "on off speed",
    "humidifier": "on off humidity",
    "media_player": "on off volume mute unmute play pause stop next previous",
    "vacuum": "on off stop pause dock",
    "lock": "lock unlock",
    "scene": "on",
    "script": "on",
}
UNSIMULATED = [
    {"id": "valve.sprinkler", "name": "Sprinkler"},
    {"id": "script.bedtime", "name": "Bedtime"},
    {"id": "weather.home", "name": "Forecast Home"},
]
ENTITIES = [each for each in (*HOUSE["entities"], *UNSIMULATED) if each.get("exposed", True)]


def catalog_of(areas, entities):
    rooms = {
        each["name"]: Area(
            each["name"],
            (each["name"], *each.get("aliases", ())),
            (each["floor"],) if "floor" in each else (),
        )
        for each in areas
    }

    def device(fields):
        domain = fields["id"].partition(".")[0]
        return Device(
            fields["id"],
            Kind(domain) if domain in Kind else domain,
            (fields["name"], *fields.get("aliases", ())),
            rooms.get(fields.get("area")),
            fields.get("device_class"),
            frozenset(map(Action, ACTIONS.get(domain, "").split())),
        )

    return Catalog(tuple(rooms.values()), tuple(map(device, entities)))


CATALOG = catalog_of(HOUSE["areas"], ENTITIES)
AREAS = {each.id: each for each in CATALOG.areas}


def lines(name):
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]
