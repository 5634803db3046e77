"""Measures the profile: what it keeps, what a model then has before it, and what that costs."""

import asyncio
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
from devkit import models

from . import memory_cases, profile_cases
from .bench_report import section, verdict
from .bench_setup import NEKO, async_small_home, async_warmed
from .gemma import Gemma, gemma
from .memory_corpus import QUESTIONS, Exchange, corpus
from .memory_files import INDEXES, async_indexed
from .memory_rig import engine
from .scoring import add_speaker, async_say
from .scripted import ScriptedServer

ASKED = memory_cases.path("asked.yaml")
STATEMENTS = memory_cases.path("profile.tsv")
TARGET = 0.8
MOST_TOKENS = 600
CHATTER = 2000
UPGRADED = 100_000
SURE = "と聞いておるぞ。"  # how an answer from memory ends
NEW_FACT = "自転車の空気入れは物置の奥って覚えといて"


class _Household:
    """Talks to Neko, whose model only ever says the same."""

    def __init__(self, hass: HomeAssistant, server: ScriptedServer, entry: ConfigEntry) -> None:
        self._hass, self._server, self._entry = hass, server, entry
        self.profile: profile.FamilyProfile = entry.runtime_data.tools.memory.profile

    async def async_say(self, text: str) -> tuple[str, dict[str, Any] | None]:
        """Return the reply, and the model's first request. No turn has another in its history."""
        server, speaker = self._server, add_speaker(self._hass, self._entry.entry_id, None)
        server.will(*["うむ。"] * 3)  # a closed turn may ask again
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
    path = default_path(hass)
    chatter = await asyncio.to_thread(_fill, path, corpus(CHATTER), facts_too=False)
    server, embeddings = (
        ScriptedServer(),
        {"model": await asyncio.to_thread(models.embedding_model)},
    )
    async with (
        server.serving(),
        engine(INDEXES / "profile", embeddings, chat_url=server.url) as url,
        gemma(folder) as model,
    ):
        await async_indexed(hass, url, chatter)
        entry = await async_configure(hass, "neko", {"url": url})
        household = _Household(hass, server, entry)
        told, costs = await _async_tell_all(household, model, [each for each, _ in pairs])
        await async_indexed(hass, url, await asyncio.to_thread(_rows, path))
        rows += await _async_ask_all(household, told, [each for _, each in pairs]) + costs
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
    stale = f"{sum(each.misleads() for each in cases)} of {totals['replaces']}"
    return [
        *([label, f"{met[kind]} of {totals[kind]}", ""] for kind, label in labels.items()),
        ["Corrections that leave the old fact with no sequel", stale, ""],
    ]


async def _async_tell_all(
    home: _Household, model: Gemma, requests: list[str]
) -> tuple[list[list[str]], list[list[str]]]:
    """Return the facts of each request, and the table's rows on what they cost."""
    bare = sum(await home.async_warm(model))
    told = [await home.async_tell(each) for each in requests[: len(requests) // 4]]
    before = sum(await home.async_warm(model))
    await home.async_tell(NEW_FACT)
    cached, read = await home.async_warm(model)
    told += [await home.async_tell(each) for each in requests[len(told) :]]
    size = sum(await home.async_warm(model)) - bare
    counts = f"{len(home.profile.shown)} of {len(home.profile.facts)} facts"
    return [texts for texts, _ in told], [
        ["Requests that code kept and read back", f"{sum(e for _, e in told)} of {len(told)}", ""],
        ["Tokens of the prompt without the profile", f"{bare:,}", ""],
        [f"Tokens of the full profile, {counts}", f"{size}", f"about {MOST_TOKENS}"],
        [
            "`cache_n` after a new fact",
            f"{cached:,} of {before:,}, whose end was the last exchange; {read} read",
            "",
        ],
    ]


async def _async_ask_all(
    home: _Household, told: list[list[str]], questions: list[str]
) -> list[list[str]]:
    shown = {each.text for each in home.profile.shown}
    asked: Counter[bool] = Counter()  # by whether the fact is in the prefix
    reached: Counter[bool] = Counter()
    spoken: Counter[tuple[bool, bool]] = Counter()  # by whether it is sure, and right
    for texts, question in zip(told, questions, strict=True):
        reply, request = await home.async_say(question)
        read = "".join(each["content"] for each in request["messages"]) if request else reply
        fits = shown.issuperset(texts)
        asked[fits] += 1
        reached[fits] += all(each in read for each in texts)
        spoken[reply.endswith(SURE), all(each in reply for each in texts)] += 1
    share = reached.total() / len(questions)
    return [
        [
            "The right fact with no tool call",
            f"{share:.0%} of {len(questions)}",
            verdict(f"{TARGET:.0%}", share >= TARGET),
        ],
        ["… where it is in the prefix", f"{reached[True]} of {asked[True]}", ""],
        ["… where it is not", f"{reached[False]} of {asked[False]}", ""],
        [
            "With a model that is no help, the right fact is spoken",
            f"{spoken[True, True]} as the answer, {spoken[False, True]} as the nearest",
            "",
        ],
        ["… another is spoken as the answer", f"{spoken[True, False]}", "0"],
    ]


def _fill(path: Path, talk: list[Exchange], *, facts_too: bool) -> list[exchanges.Row]:
    """Without `facts_too`, leave out the corpus's own facts, which are about another family."""
    start, own = time.time() - 60 * len(talk) - 86400, set(QUESTIONS.values())
    with closing(file.connect(path)) as db, db:
        return [
            exchanges.add(db, start + 60 * count, each.user, each.assistant, each.routine)
            for count, each in enumerate(talk)
            if facts_too or each.user not in own
        ]


def _rows(path: Path) -> list[exchanges.Row]:
    with closing(sqlite3.connect(path)) as db:
        return exchanges.with_vectors(db, exchanges.vector_keys(db))


def _upgrade(path: Path) -> tuple[float, int]:
    _fill(path, corpus(UPGRADED, distinct=True), facts_too=True)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO unprofiled VALUES (1)")
        began = time.thread_time()
        facts.build(db, "", ())
        return time.thread_time() - began, len(facts.current(db))
