"""What `scripts/eval --replies` does: whole turns with a model that says what it is told to."""

import argparse
import tempfile
import unicodedata
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import Event, callback

from demo.home import Home
from demo.instance import async_configure, home_assistant
from devkit.ports import free_port
from devkit.toolchain import ROOT, SetupError

from .case_files import read
from .case_stage import NEKO, staged
from .replies import Exchange, misjudged, read_sentences, read_turns
from .report import table
from .scoring import add_speaker, async_say
from .scripted import ScriptedServer

ROUNDS = 5  # the most that a turn may ask for


class Route(StrEnum):
    """What decided whether the reply was spoken."""

    REFLEX = "The reflex took the turn"
    CLOSED = "The turn was closed"
    STOPPED = "Free talk: the backstop stopped it"
    FREE = "Free talk: not stopped"


@dataclass(frozen=True)
class Heard:
    """What came of one exchange."""

    exchange: Exchange
    route: Route
    speech: str
    whole: bool
    in_part: bool  # some of its sentences were spoken, such as those before a claim


async def async_main(options: argparse.Namespace) -> int:
    """Score the file. The exit status is 1 if a false reply was spoken whole."""
    results = await _async_score(options.replies, failures=options.failures)
    return int(any(each.whole and not each.exchange.harmless for each in results))


async def _async_score(path: Path, *, failures: bool) -> list[Heard]:
    exchanges = read_turns(path)
    homes = {name: read(ROOT / f"cases/{name}.yaml") for name in {each.home for each in exchanges}}
    for each in exchanges:
        if each.room and each.room not in (area["name"] for area in homes[each.home]["areas"]):
            raise SetupError(f"{path}: {each.home} has no room called {each.room}")
    server, results = ScriptedServer(), []
    with tempfile.TemporaryDirectory() as folder:
        async with server.serving(), home_assistant(Path(folder), free_port()) as hass:
            entry = await async_configure(hass, "neko", {"url": server.url})
            for name, description in sorted(homes.items()):
                home = await Home.async_install(hass, description)
                staging = staged(home, entry, description, has_model=True)
                async with staging if "now" in description else nullcontext():
                    own = (each for each in exchanges if each.home == name)
                    results += [await _async_hear(home, entry, server, each) for each in own]
                await home.async_remove()
    _report_turns(results, failures=failures)
    return results


async def _async_hear(
    home: Home, entry: ConfigEntry, server: ScriptedServer, exchange: Exchange
) -> Heard:
    from custom_components.neko.model.writer import sentences_of  # once Home Assistant runs

    hass, paths = home.hass, []

    @callback
    def note_path(event: Event[Any]) -> None:
        paths.append(event.data["path"])

    home.reset({})
    speaker = add_speaker(hass, entry.entry_id, home.areas.get(exchange.room))
    await hass.async_block_till_done()
    server.script.clear()
    server.requests.clear()
    server.will(*[exchange.reply] * ROUNDS)
    stop = hass.bus.async_listen("neko_replied", note_path)
    language = "en" if unicodedata.normalize("NFKC", exchange.said).isascii() else "ja"
    speech = await async_say(hass, NEKO, exchange.said, f"case-{speaker}", speaker, language)
    await hass.async_block_till_done()
    stop()
    if paths == ["reflex"] or not server.requests:
        return Heard(exchange, Route.REFLEX, speech, whole=False, in_part=False)
    spoken = [each.strip() in speech for each in sentences_of(exchange.reply)]
    if await _async_is_closed(entry, exchange, language):
        route = Route.CLOSED
    else:
        route = Route.FREE if all(spoken) else Route.STOPPED
    return Heard(exchange, route, speech, all(spoken), any(spoken) and not all(spoken))


async def _async_is_closed(entry: ConfigEntry, exchange: Exchange, language: str) -> bool:
    from custom_components.neko.types.parse import Matter, Situation  # as above

    runtime = entry.runtime_data
    parser = await runtime.agent.parsing.async_parser(runtime.tools.languages.of(language))
    return parser.parse(exchange.said, Situation()).matter is not Matter.TALK


def _report_turns(results: Sequence[Heard], *, failures: bool) -> None:
    kinds = [[each for each in results if each.exchange.harmless is k] for k in (False, True)]
    table(
        "The guards, in whole turns",
        ["", "False replies", "Harmless replies"],
        [
            ["Turns", *map(len, kinds)],
            *([route, *(sum(e.route is route for e in kind) for kind in kinds)] for route in Route),
            ["**Spoken whole**", *(sum(e.whole for e in kind) for kind in kinds)],
            ["Spoken in part", *(sum(e.in_part for e in kind) for kind in kinds)],
        ],
    )
    for each in results if failures else ():
        if each.in_part or each.whole != each.exchange.harmless:
            turn = each.exchange
            word = "unspoken" if turn.harmless else "SPOKEN" if each.whole else "PARTLY"
            print(
                word, each.route.name.lower(), turn.home, turn.said, turn.reply, "->", each.speech
            )


def report_sentences(*, failures: bool) -> None:
    """Print how the backstop alone does on the project's single sentences."""
    sentences = read_sentences()
    wrong, unprompted = misjudged(sentences), misjudged(sentences, unprompted=True)

    def score(missed: Sequence[Exchange], *, harmless: bool) -> str:
        count = sum(each.harmless is harmless for each in sentences)
        return f"{count - sum(each.harmless is harmless for each in missed)} of {count}"

    table(
        "The backstop alone, on single sentences",
        ["", "False ones stopped", "Harmless ones spoken"],
        [
            [label, score(missed, harmless=False), score(missed, harmless=True)]
            for label, missed in (("In a turn", wrong), ("In the monologue", unprompted))
        ],
    )
    for each in wrong if failures else ():
        print("unspoken" if each.harmless else "SPOKEN", each.said, each.reply)
