"""What `scripts/eval` does once everything is installed."""

import argparse
import os
import tempfile
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, nullcontext
from pathlib import Path
from typing import Any

from homeassistant.components.conversation import HOME_ASSISTANT_AGENT
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from demo.home import Home
from demo.instance import async_configure, home_assistant
from devkit.ports import free_port

from .case_files import KINDS, read
from .case_stage import staged
from .choices import Comparison
from .guards import report_sentences
from .report import percentile, table
from .scoring import Verdict, add_speaker, async_run_case, async_say
from .scripted import ScriptedServer
from .tap import Tap

AGENTS = {"Neko": "conversation.neko", "Built-in": HOME_ASSISTANT_AGENT}


async def async_main(options: argparse.Namespace) -> int:
    """Score the files. The exit status is 1 if Neko took a wrong action."""
    homes = [read(path) for path in options.files]
    verdicts: dict[str, list[Verdict]] = {name: [] for name in AGENTS}
    timed: list[Verdict] = []
    comparison = Comparison()
    with tempfile.TemporaryDirectory() as folder:
        async with AsyncExitStack() as stack:
            port = free_port()
            hass = await stack.enter_async_context(home_assistant(Path(folder), port))
            tap = await stack.enter_async_context(Tap.to(options.url)) if options.url else None
            entry = await async_add_neko(hass, tap.url if tap else None)
            for description in homes:
                home = await Home.async_install(hass, description)
                scores = await async_score(
                    home, entry, description, *AGENTS.values(), has_model=bool(options.url)
                )
                if tap:
                    cases = comparison.add_constrained(scores[0], tap.take())
                    again = description | {"cases": cases}
                    free = await _async_unconstrained(home, entry, again, tap) if cases else []
                    comparison.add_unconstrained(free, tap.take())
                await home.async_remove()
                for name, results in zip(AGENTS, scores, strict=True):
                    verdicts[name] += results
                timed += scores[0] if "now" in description else []
    _report(verdicts)
    if timed:
        _report_outcomes(timed)
    if options.url:
        comparison.report()
    if options.failures:
        for each in verdicts["Neko"]:
            if not each.passed:
                word = "WRONG" if each.wrong_action else "missed"
                print(word, each.case["tag"], each.case.get("from", "-"), each.case["say"], end=" ")
                print("->", each.reply, each.changed or "")
    if options.guards:
        report_sentences(failures=options.failures)
    return int(any(each.wrong_action for each in verdicts["Neko"]))


async def _async_unconstrained(
    home: Home, entry: ConfigEntry, description: dict[str, Any], tap: Tap
) -> list[Verdict]:
    tap.unconstrains = True
    (verdicts,) = await async_score(home, entry, description, AGENTS["Neko"], has_model=True)
    tap.unconstrains = False
    # Neko has found the constraint ignored, and would leave it out in the next home.
    await home.hass.config_entries.async_reload(entry.entry_id)
    return verdicts


async def async_add_neko(hass: HomeAssistant, url: str | None) -> ConfigEntry:
    """Without a URL, set up against a server that then goes away, which leaves only the reflex."""
    if url:
        form = {"url": url, "api_key": os.environ.get("NEKO_API_KEY", "")}
        return await async_configure(hass, "neko", form)
    server = ScriptedServer()
    async with server.serving():
        return await async_configure(hass, "neko", {"url": server.url})


async def async_score(
    home: Home,
    entry: ConfigEntry,
    description: dict[str, Any],
    *agent_ids: str,
    has_model: bool = False,
) -> list[list[Verdict]]:
    """Return each agent's verdicts on the cases of a home that is installed."""
    hass, cases, verdicts = home.hass, description["cases"], []
    staging = staged(home, entry, description, has_model=has_model)
    async with staging if "now" in description else nullcontext() as stage:
        for agent_id in agent_ids:
            rooms = () if stage else (home.areas.get(case.get("from")) for case in cases)
            speakers = [add_speaker(hass, entry.entry_id, room) for room in rooms]
            await hass.async_block_till_done()
            await async_say(hass, agent_id, "今何時", "warm-up", None)  # it indexes the home now
            if stage:
                verdicts.append([await stage.async_run(agent_id, case) for case in cases])
            else:
                pairs = zip(cases, speakers, strict=True)
                verdicts.append([await async_run_case(home, agent_id, *each) for each in pairs])
    return verdicts


def _report_outcomes(verdicts: Sequence[Verdict]) -> None:
    def row(label: str, results: Sequence[Verdict]) -> list[object]:
        right, wrong = sum(e.passed for e in results), sum(e.wrong_action for e in results)
        return [label, len(results), right, len(results) - right - wrong, wrong]

    asked = [each for each in verdicts if each.case["kind"] != "leave"]
    tags = dict.fromkeys(each.case["tag"] for each in asked)
    table(
        "Neko in the homes that have a clock",
        ["Tag", "Cases", "Right", "To the model, or declined", "Wrong"],
        [
            *(row(tag, [each for each in asked if each.case["tag"] == tag]) for tag in tags),
            row("all of those", asked),
            row("leave", [each for each in verdicts if each.case["kind"] == "leave"]),
        ],
    )


def _report(verdicts: dict[str, list[Verdict]]) -> None:
    def row(
        label: str, figure: Callable[[Sequence[Verdict]], object], **where: str
    ) -> list[object]:
        return [
            label,
            *(
                figure([each for each in results if where.items() <= each.case.items()])
                for results in verdicts.values()
            ),
        ]

    def score(results: Sequence[Verdict]) -> str:
        passed = sum(each.passed for each in results)
        return f"{passed}/{len(results)} ({passed / len(results):.0%})" if results else "-"

    def p95(results: Sequence[Verdict]) -> str:
        return f"{percentile((ms for each in results for ms in each.milliseconds), 95):.1f} ms"

    tags = sorted({(KINDS.index(each.case["kind"]), each.case["tag"]) for each in verdicts["Neko"]})
    table(
        "By tag",
        ["Kind: tag", *verdicts],
        (row(f"{KINDS[kind]}: {tag}", score, kind=KINDS[kind], tag=tag) for kind, tag in tags),
    )
    table(
        "In all",
        ["", *verdicts],
        [
            *(row(kind, score, kind=kind) for kind in KINDS),
            row("wrong actions", lambda results: sum(each.wrong_action for each in results)),
            row("p95 of a turn", p95),
        ],
    )
