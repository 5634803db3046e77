"""Measures the profile: what it keeps, what a model then has before it, and what that costs."""

import asyncio
import os
import random
import sqlite3
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

import yaml
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from custom_components.neko.memory import exchanges, facts, file, profile
from custom_components.neko.memory.database import default_path
from demo.instance import async_configure
from devkit.toolchain import ROOT

from . import profile_cases
from .bench_report import section, verdict
from .bench_setup import NEKO, async_small_home, async_warmed
from .gemma import Gemma, gemma
from .memory_corpus import QUESTIONS, Exchange, corpus
from .scoring import add_speaker, async_say
from .scripted import ScriptedServer

ASKED = Path(os.environ.get("NEKO_ASKED", ROOT / "cases/memory/asked.yaml"))
STATEMENTS = Path(os.environ.get("NEKO_STATEMENTS", ROOT / "cases/memory/profile.tsv"))
TARGET = 0.8
MOST_TOKENS = 600
CHATTER = 2000
UPGRADED = 100_000
NEW_FACT = "自転車の空気入れは物置の奥って覚えといて"


class _Household:
    """Talks to Neko, whose model only ever says the same."""

    def __init__(self, hass: HomeAssistant, server: ScriptedServer, entry: ConfigEntry) -> None:
        self._hass, self._server, self._entry = hass, server, entry
        self.profile: profile.FamilyProfile = entry.runtime_data.tools.memory.profile

    async def async_say(self, text: str) -> tuple[str, dict[str, Any] | None]:
        """Return the reply, and the model's first request. No turn has another in its history."""
        server, speaker = self._server, add_speaker(self._hass, self._entry.entry_id, None)
        server.will("うむ。")
        reply = await async_say(self._hass, NEKO, text, speaker, speaker)
        requests, server.requests = server.requests, []
        server.script.clear()
        return reply, requests[0] if requests else None

    async def async_tell(self, text: str) -> tuple[list[str], bool]:
        """Return the ways in which a model may meet it, and whether code answered."""
        before = set(self.profile.facts)
        _, request = await self.async_say(text)
        kept = [each.text for each in self.profile.facts if each not in before]
        return kept or [text], bool(kept) and not request

    async def async_warm(self, model: Gemma) -> tuple[int, int]:
        """Return the tokens that the next warm-up finds cached, and those that it reads."""
        self._server.warm_ups.clear()
        await async_warmed(self._server)
        cost = await model.async_replay(self._server.warm_ups[-1], None)
        return cost.cached, cost.read


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return a Markdown table."""
    pairs: list[list[str]] = yaml.safe_load(await asyncio.to_thread(ASKED.read_bytes))
    random.Random(len(pairs)).shuffle(pairs)
    rows = await asyncio.to_thread(_extraction)
    await async_small_home(hass)
    await asyncio.to_thread(_fill, default_path(hass), corpus(CHATTER), facts_too=False)
    server = ScriptedServer()
    async with server.serving(), gemma(folder) as model:
        household = _Household(
            hass, server, await async_configure(hass, "neko", {"url": server.url})
        )
        rows += await _async_reach(household, model, pairs)
    seconds, count = await asyncio.to_thread(_upgrade, folder / "old.db")
    rows.append(
        [f"Upgrade of {UPGRADED:,} exchanges", f"{seconds:.1f} s of CPU, {count} facts", ""]
    )
    return section("The profile", ["Figure", "Measured", "Target"], rows)


def _extraction() -> list[list[str]]:
    cases = profile_cases.load(STATEMENTS)
    totals = Counter(each.kind for each in cases)
    met = Counter(each.kind for each in cases if each.is_met())
    labels = {
        "fact": "Plain statements that are kept",
        "not": "Other talk that is not",
        "replaces": "Corrections that replace the old fact",
        "adds": "Additions that leave both",
    }
    return [[label, f"{met[kind]} of {totals[kind]}", ""] for kind, label in labels.items()]


async def _async_reach(home: _Household, model: Gemma, pairs: list[list[str]]) -> list[list[str]]:
    bare = sum(await home.async_warm(model))
    told = [await home.async_tell(each) for each, _ in pairs[: len(pairs) // 4]]
    before = sum(await home.async_warm(model))
    await home.async_tell(NEW_FACT)
    cached, read = await home.async_warm(model)
    told += [await home.async_tell(each) for each, _ in pairs[len(told) :]]
    size = sum(await home.async_warm(model)) - bare
    counts = f"{len(home.profile.shown)} of {len(home.profile.facts)} facts"

    ways: Counter[str] = Counter()
    for (texts, _), (_, question) in zip(told, pairs, strict=True):
        reply, request = await home.async_say(question)
        *prefix, newest = [each["content"] for each in request["messages"]] if request else [""]
        places = {
            "by code": "" if request else reply,
            "prefix": "".join(prefix),
            "reminder": newest,
        }
        ways[next((way for way, text in places.items() if all(e in text for e in texts)), "")] += 1
    share = 1 - ways.pop("", 0) / len(pairs)
    detail = ", ".join(f"{count} {way}" for way, count in ways.most_common())
    return [
        ["Requests that code kept and read back", f"{sum(e for _, e in told)} of {len(told)}", ""],
        [
            "The right fact with no tool call",
            f"{share:.0%} of {len(pairs)} ({detail})",
            verdict(f"{TARGET:.0%}", share >= TARGET),
        ],
        ["Tokens of the prompt without the profile", f"{bare:,}", ""],
        [f"Tokens of the full profile, {counts}", f"{size}", f"about {MOST_TOKENS}"],
        [
            "`cache_n` after a new fact",
            f"{cached:,} of {before:,}, whose end was the last exchange; {read} read",
            "",
        ],
    ]


def _fill(path: Path, talk: list[Exchange], *, facts_too: bool) -> None:
    """Without `facts_too`, leave out the corpus's own facts, which are about another family."""
    start, own = time.time() - 60 * len(talk) - 86400, set(QUESTIONS.values())
    with closing(file.connect(path)) as db, db:
        for count, each in enumerate(talk):
            if facts_too or each.user not in own:
                exchanges.add(db, start + 60 * count, each.user, each.assistant, each.routine)


def _upgrade(path: Path) -> tuple[float, int]:
    _fill(path, corpus(UPGRADED, distinct=True), facts_too=True)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO unprofiled VALUES (1)")
        began = time.thread_time()
        facts.build(db, "", ())
        return time.thread_time() - began, len(facts.current(db))
