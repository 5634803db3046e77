"""The English house in Home Assistant, and a way to talk to its parser alone."""

from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from custom_components.neko.language.en.parser import EnglishParser
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.types.parse import Pending, Situation
from demo.home import Home
from tests.integration.language.en.house import CATALOG, ENTITIES, HOUSE, WEDNESDAY, catalog_of


def _describe(call):
    arguments = {
        key: each
        for key, each in call.arguments.items()
        if key not in ("called", "in_full", "swept")
    }
    words = [] if call.tool in ("control_device", "observe") else [call.tool]
    for key, each in arguments.items():
        if isinstance(each, list):
            words.append(",".join(map(str, each)))
        else:
            words.append(f"{each:+g}" if key == "step" else str(each))
    return " ".join(words)


@pytest.fixture
async def home(ha):
    return await Home.async_install(ha, HOUSE)


@pytest.fixture(scope="session")
def parser():
    return EnglishParser(Names(CATALOG), "Tama")


@pytest.fixture(scope="session")
def hear(parser):
    return _listener(parser, ENTITIES)


@pytest.fixture(scope="session")
def hear_next_door():
    house = yaml.safe_load(Path(__file__).with_name("next_door.yaml").read_bytes())
    return _listener(EnglishParser(Names(catalog_of(**house)), "Tama"), house["entities"])


def _listener(parser, entities):
    """Say the turns of `Kitchen: a → b`, and describe the last. States do not change."""
    areas = {each.id: each for each in parser.names.catalog.areas}
    usual = {each["id"]: each.get("state") for each in entities}

    def hear(turns, states=None):
        states = usual | (states or {})
        room, _, rest = turns.partition(": ")
        if room not in (*areas, "nowhere"):
            room, rest = "Living Room", turns
        situation = Situation(here=areas.get(room), today=WEDNESDAY, state=states.get)
        for turn in rest.split(" → "):
            parse = parser.parse(turn, situation)
            choice = parse.topic if parse.topic and parse.topic.choosing else None
            pending = Pending(choice=choice, question=next(iter(parse.facts), None))
            situation = replace(situation, topic=None if choice else parse.topic, pending=pending)
        if choice:
            return f"ask {','.join(each.entity_id for each in choice.devices)}"
        if parse.facts:
            return parse.facts[0].key
        return "; ".join(map(_describe, parse.calls)) if parse.understood else "model"

    return hear
