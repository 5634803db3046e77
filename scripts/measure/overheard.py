"""What `scripts/eval --overheard` does once everything is installed."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Event, callback

from demo import programs
from demo.home import DEMO_HOME, Home, load
from demo.instance import home_assistant
from devkit.toolchain import say

from . import hearing_rig
from .bench_setup import NEKO
from .case_files import read
from .dialogues import read_dialogues
from .report import table
from .scoring import add_speaker, asks_back, async_say

PROGRESS_EVERY = 25


class Kind(StrEnum):
    """What the reflex did about a line."""

    ACTION = "Actions"
    REPLY = "Reflex replies"
    QUESTION = "Questions back"


@dataclass(frozen=True)
class Reaction:
    """A line, and what came of it. It has no kind if it was left to the model."""

    line: str
    kind: Kind | None
    reply: str


async def async_main(options: argparse.Namespace) -> int:
    """Type every line twice in each home. The exit status is 1 if sound added an action."""
    dialogues = read_dialogues(options.overheard, options.column)[:: options.every]
    homes = [read(path) for path in options.files] or [load(DEMO_HOME)]
    written, by_sound = list[Reaction](), list[Reaction]()
    with tempfile.TemporaryDirectory() as folder:
        say("Starting Home Assistant and the engine ...")
        async with (
            home_assistant(Path(folder), programs.free_port()) as hass,
            hearing_rig.neko(hass, Path(folder)) as neko,
        ):
            for description in homes:
                home = await Home.async_install(hass, description)
                for done, lines in enumerate(dialogues, 1):
                    with neko.as_written():
                        written += await _async_overhear(home, neko, lines)
                    by_sound += await _async_overhear(home, neko, lines)
                    if done % PROGRESS_EVERY == 0:
                        say(f"{done} of {len(dialogues)} dialogues")
                await home.async_remove()
    added = [
        new for old, new in zip(written, by_sound, strict=True) if new.kind not in (None, old.kind)
    ]
    _report({"As written": written, "With matching by sound": by_sound}, added)
    if options.failures:
        _list("What the reflex takes up as it is written", [each for each in written if each.kind])
    return int(any(each.kind is Kind.ACTION for each in added))


async def _async_overhear(
    home: Home, neko: hearing_rig.Neko, lines: Sequence[str]
) -> list[Reaction]:
    """One conversation, in the home's first room."""
    hass, events, reactions = home.hass, list[Event](), []
    speaker = add_speaker(hass, neko.entry.entry_id, next(iter(home.areas.values()), None))
    home.reset({})
    await neko.async_ready()

    @callback
    def note(event: Event) -> None:
        events.append(event)

    # A call counts even if it changes nothing, as turning off a light that is off.
    stops = [hass.bus.async_listen(each, note) for each in (EVENT_CALL_SERVICE, "neko_replied")]
    for line in lines:
        events.clear()
        reply = await async_say(hass, NEKO, line, f"overheard-{speaker}", speaker)
        await hass.async_block_till_done()
        kind = None
        if any(each.event_type == EVENT_CALL_SERVICE for each in events):
            kind = Kind.ACTION
        elif any(each.data.get("path") == "reflex" for each in events):
            kind = Kind.QUESTION if asks_back(reply) else Kind.REPLY
        reactions.append(Reaction(line, kind, reply))
    for stop in stops:
        stop()
    return reactions


def _report(passes: Mapping[str, Sequence[Reaction]], added: Sequence[Reaction]) -> None:
    counts = {
        label: Counter(each.kind for each in reactions)
        for label, reactions in {**passes, "Added by sound": added}.items()
    }
    table(
        f"{len(next(iter(passes.values())))} overheard lines, with no model",
        ["", *Kind],
        ([label, *(count[kind] for kind in Kind)] for label, count in counts.items()),
    )
    _list("What only matching by sound adds", added)


def _list(title: str, reactions: Sequence[Reaction]) -> None:
    if reactions:
        rows = ([each.kind, each.line, each.reply] for each in reactions)
        table(title, ["Counted in", "Line", "Reply"], rows)
