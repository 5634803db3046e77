"""Matches a text against Home Assistant's English sentences, and Neko's additions to them."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from hassil import Intents, TextChunk, TextSlotList, TextSlotValue, recognize_all
from home_assistant_intents import get_intents

# No call takes these, and a wildcard is what makes matching slow.
_UNUSED = re.compile(r"\{(?:timer_name|timer_command|search_query|message|zone)\b")


@dataclass(frozen=True, slots=True)
class SentenceMatch:
    """One way to read the whole of a text."""

    intent: str
    slots: Mapping[str, Any]
    domain: str | None  # of the devices that its `name` stands for
    response: str | None  # which tells "are any on" from "are all on"


@cache
def load() -> Intents:
    """Read the sentences, once for all homes. This blocks."""
    core = get_intents("en") or {}
    own = yaml.safe_load(Path(__file__).with_name("sentences.yaml").read_bytes())
    blocks = {name: core["intents"].get(name, {}).get("data", []) for name in own["from_core"]}
    for name, more in own["intents"].items():
        blocks[name] = [*blocks.get(name, ()), *more]
    lists = core["lists"] | own["lists"]
    for each in lists.values():
        if "range" in each:  # `text` writes digits, and hassil would load its number words late
            each["range"]["words"] = False
    intents = Intents.from_dict(
        {
            "language": "en",
            "intents": {name: {"data": list(map(_usable, data))} for name, data in blocks.items()},
            "lists": lists,
            "expansion_rules": core["expansion_rules"] | own["expansion_rules"],
        }
    )
    match(intents, "turn on", {}, ())  # hassil parses its templates when they are first used
    return intents


def match(
    intents: Intents, text: str, names: Mapping[str, Collection[str]], places: Iterable[str]
) -> list[SentenceMatch]:
    """Return every reading, given the names in the text with their domains, and its places."""
    named = [
        TextSlotValue(TextChunk(name), name, {"domain": domain})
        for name, domains in names.items()
        for domain in domains
    ]
    # A floor is one more place, so it can be said wherever a room can.
    lists: dict[str, Any] = {
        "name": TextSlotList("name", named),
        "area": TextSlotList.from_strings(places, allow_template=False),
        "floor": TextSlotList("floor", []),
    }
    return [
        SentenceMatch(
            found.intent.name,
            {slot: entity.value for slot, entity in found.entities.items()},
            found.context.get("domain") if "name" in found.entities else None,
            found.response,
        )
        for found in recognize_all(text, intents, lists)
    ]


def _usable(block: Mapping[str, Any]) -> dict[str, Any]:
    """The speaker's room is filled in later, so that a speaker in none can be asked."""
    needs = {key: each for key, each in block.get("requires_context", {}).items() if key != "area"}
    sentences = [each for each in block["sentences"] if not _UNUSED.search(each)]
    return {**block, "sentences": sentences, "requires_context": needs}
