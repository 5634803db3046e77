"""What `scripts/eval --massive-devices` does once everything is installed."""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any

from demo.home import Home, Snapshot
from demo.instance import home_assistant
from devkit.ports import free_port

from .case_files import read
from .case_stage import staged
from .evaluate import AGENTS, async_add_neko
from .massive import by_intent
from .report import table

HOME = Path(__file__).with_name("massive_devices.yaml")
# The changes that each label stands for.
KINDS = {
    "audio_volume_down": {"volume down"},
    "audio_volume_mute": {"muted"},
    "audio_volume_other": {"volume down", "volume up"},
    "audio_volume_up": {"volume up"},
    "iot_cleaning": {"vacuum"},
    "iot_coffee": {"switch.coffee on"},
    "iot_hue_lightchange": {"light colour", "light down", "light up"},
    "iot_hue_lightdim": {"light down"},
    "iot_hue_lightoff": {"light off"},
    "iot_hue_lighton": {"light on"},
    "iot_hue_lightup": {"light up"},
    "iot_wemo_off": {"switch.plug off"},
    "iot_wemo_on": {"switch.plug on"},
}


class Ending(StrEnum):
    """What came of a sentence."""

    LABELLED = "The labelled kind"
    ANOTHER = "Another kind"
    LATER = "Put on the schedule"
    NOTHING = "No change"


def changes(before: Snapshot, changed: Snapshot) -> Iterator[str]:
    """Yield the kind of each change."""
    for entity_id, fields in changed.items():
        domain = entity_id.partition(".")[0]
        if domain == "light":
            yield _of_light(before[entity_id], fields)
        elif domain == "switch":
            yield f"{entity_id} {fields['state']}"
        elif domain == "media_player" and (fields.get("muted") or fields.get("volume") == 0):
            yield "muted"
        elif domain == "media_player" and "volume" in fields:
            yield f"volume {'up' if fields['volume'] > before[entity_id]['volume'] else 'down'}"
        elif fields != {"muted": False}:  # it was not muted before either
            yield domain


def _of_light(before: Mapping[str, Any], fields: Mapping[str, Any]) -> str:
    if "state" in fields:
        return f"light {fields['state']}"
    if fields.keys() == {"brightness"}:
        return f"light {'up' if fields['brightness'] > before['brightness'] else 'down'}"
    return "light colour"


def ending(intent: str, before: Snapshot, changed: Snapshot) -> Ending:
    """Judge what changed against a label."""
    if (kinds := set(changes(before, changed))) == {"things"}:
        things = [each for listed in changed["things"].values() for each in listed]
        return Ending.LATER if all(e.startswith("call ") for e in things) else Ending.ANOTHER
    if "things" in kinds and len(kinds) > 1:  # 「20分間ミュートにする」 also sets its end
        kinds.remove("things")
    return Ending.ANOTHER if kinds - KINDS[intent] else Ending.LABELLED if kinds else Ending.NOTHING


def _setup(intent: str, before: Snapshot) -> Snapshot:
    """Leave something to do."""
    if intent == "iot_hue_lighton":
        return {each: {"state": "off"} for each in before if each.startswith("light.")}
    return {"switch.plug": {"state": "on"}} if intent == "iot_wemo_off" else {}


async def async_main(options: argparse.Namespace) -> int:
    """Print how many sentences made the labelled kind of change, for each agent."""
    texts, description = by_intent(options.massive_devices), read(HOME)
    rows = [(each, text) for each in KINDS for text in _half(texts.get(each, []), options.half)]
    (case,), counts, misses = description["cases"], defaultdict[str, Counter[Any]](Counter), []
    with tempfile.TemporaryDirectory() as folder:
        async with home_assistant(Path(folder), free_port()) as hass:
            entry = await async_add_neko(hass, None)
            home = await Home.async_install(hass, description)
            before = home.snapshot()
            async with staged(home, entry, description) as stage:
                for name, agent_id in AGENTS.items():
                    for intent, text in rows:
                        said = {**case, "say": [text], "setup": _setup(intent, before)}
                        verdict = await stage.async_run(agent_id, said)
                        ended = ending(intent, before, verdict.changed)
                        counts[name].update((ended, (intent, ended)))
                        if name == "Neko" and ended is not Ending.LABELLED:
                            misses.append((ended.name, intent, text, "->", verdict.reply))
    _report(Counter(intent for intent, _ in rows), counts)
    for miss in sorted(misses) if options.failures else ():
        print(*miss)
    return 0


def _half(texts: list[str], half: str | None) -> list[str]:
    middle = len(texts) // 2
    return {"first": texts[:middle], "second": texts[middle:], None: texts}[half]


def _report(sizes: Counter[str], counts: Mapping[str, Counter[Any]]) -> None:
    total = sizes.total()
    table(
        "Neko, by intent",
        ["Intent", "Sentences", *Ending],
        ([each, size, *(counts["Neko"][each, e] for e in Ending)] for each, size in sizes.items()),
    )
    table(
        f"In all, of {total} sentences",
        ["", *counts],
        (
            [ended, *(f"{each[ended]} ({each[ended] / total:.1%})" for each in counts.values())]
            for ended in (Ending if total else ())
        ),
    )
