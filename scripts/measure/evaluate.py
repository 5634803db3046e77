"""What `scripts/eval` does once everything is installed."""

import argparse
import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from homeassistant.components.conversation import HOME_ASSISTANT_AGENT
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from demo import programs
from demo.home import Home
from demo.instance import async_configure, home_assistant

from .case_files import KINDS, read
from .report import percentile, table
from .scoring import Verdict, add_speaker, async_run_case, async_say
from .scripted import ScriptedServer

AGENTS = {"Neko": "conversation.neko", "Built-in": HOME_ASSISTANT_AGENT}


async def async_main(options: argparse.Namespace) -> int:
    """Score the files. The exit status is 1 if Neko took a wrong action."""
    homes = [read(path) for path in options.files]
    verdicts: dict[str, list[Verdict]] = {name: [] for name in AGENTS}
    with tempfile.TemporaryDirectory() as folder:
        async with home_assistant(Path(folder), programs.free_port()) as hass:
            entry = await _async_add_neko(hass, options.url)
            for description in homes:
                for name, results in (await _async_score(hass, entry, description)).items():
                    verdicts[name] += results
    _report(verdicts)
    if options.failures:
        for each in verdicts["Neko"]:
            if not each.passed:
                word = "WRONG" if each.wrong_action else "missed"
                print(word, each.case["tag"], each.case.get("from", "-"), each.case["say"], end=" ")
                print("->", each.reply, each.changed or "")
    return int(any(each.wrong_action for each in verdicts["Neko"]))


async def _async_add_neko(hass: HomeAssistant, url: str | None) -> ConfigEntry:
    """Without a URL, set up against a server that then goes away, which leaves only the reflex."""
    if url:
        form = {"url": url, "api_key": os.environ.get("NEKO_API_KEY", "")}
        return await async_configure(hass, "neko", form)
    server = ScriptedServer()
    async with server.serving():
        return await async_configure(hass, "neko", {"url": server.url})


async def _async_score(
    hass: HomeAssistant, entry: ConfigEntry, description: dict[str, Any]
) -> dict[str, list[Verdict]]:
    home, verdicts = await Home.async_install(hass, description), {}
    for name, agent_id in AGENTS.items():
        cases = [
            (case, add_speaker(hass, entry.entry_id, home.areas.get(case.get("from"))))
            for case in description["cases"]
        ]
        await hass.async_block_till_done()
        await async_say(
            hass, agent_id, "今何時", "warm-up", None
        )  # both index the home when first asked
        verdicts[name] = [await async_run_case(home, agent_id, *each) for each in cases]
    await home.async_remove()
    return verdicts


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
