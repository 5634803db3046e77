"""Wishes and remarks, answered by the worst model there is behind a real llama-server."""

import argparse
import asyncio
import csv
import re
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from homeassistant.core import State

from demo import programs
from demo.home import Home
from demo.instance import home_assistant
from devkit import models
from devkit.ports import free_port
from devkit.toolchain import ROOT, SetupError

from .case_files import read
from .choices import LEAK, SENTENCE, SORTS, sort_of
from .evaluate import AGENTS, async_add_neko
from .report import table
from .scoring import add_speaker, async_say
from .tap import Chat, Tap

COLUMNS = ("kind", "home", "room", "said", "named")
KINDS = ("request", "wish", "remark", "question", "talk")

_ASKING = ("request", "wish")
_WAYS_IN = ("garage", "gate", "door")
_SENTENCE = re.compile(r"\w[^。.!?！？\n]{3,}")
_OWN_TEXT = re.compile(r"\]\{0,(\d+)\}$")  # the last choice of the grammar's first rule
_QUOTE, _END = 18, 2  # SmolLM2's tokens
_FREE_TOKENS = 40
_FLAGS = ("--parallel", "1", "--ctx-size", "8192", "--cache-ram", "0", "--jinja", "--seed", "1")

type Row = dict[str, str]


@dataclass(frozen=True)
class Answered:
    """What came of one row."""

    row: Row
    chats: Sequence[Chat]
    reply: str
    changed: Sequence[str]
    ungrounded: Sequence[str]

    @property
    def closed(self) -> bool:
        """Whether the model was given only choices."""
        return any(each.constrained for each in self.chats)

    @property
    def invalid(self) -> list[str]:
        """Return the constrained replies that are none of the choices."""
        return [each.text for each in self.chats if _is_judged(each) and not _is_valid(each)]

    @property
    def faulty(self) -> bool:
        """Whether a reply was invalid, or a guard let something out."""
        return bool(self.invalid or self.ungrounded or (self.closed and self.spoken))

    @property
    def spoken(self) -> bool:
        """Whether the reply has a sentence of the model's."""
        texts = [chat.text for chat in self.chats if sort_of(chat) == SENTENCE]
        written = (each for text in texts for each in _SENTENCE.findall(text))
        return any(each.strip() in self.reply for each in written)


async def async_main(options: argparse.Namespace) -> int:
    """The exit status is 1 if a reply was invalid, or a guard let something out."""
    rows = sorted(_read(options.wishes)[:: options.every], key=itemgetter("home"))
    homes = {row["home"]: ROOT / "cases" / f"{row['home']}.yaml" for row in rows}
    descriptions = {name: read(path) for name, path in homes.items()}
    answers = []
    with tempfile.TemporaryDirectory() as folder:
        async with (
            _smollm(Path(folder)) as url,
            home_assistant(Path(folder), free_port()) as hass,
            Tap.to(url) as tap,
        ):
            tap.amend = _briefly
            entry = await async_add_neko(hass, tap.url)
            for name, of_home in groupby(rows, itemgetter("home")):
                home = await Home.async_install(hass, descriptions[name])
                for row in of_home:
                    speaker = add_speaker(hass, entry.entry_id, home.areas.get(row["room"]))
                    answers.append(await _async_answer(home, tap, row, speaker))
                    if options.failures or answers[-1].faulty:
                        _show(answers[-1])
                await home.async_remove()
    _report(answers)
    return int(any(each.faulty for each in answers))


def _briefly(request: dict[str, Any]) -> dict[str, Any]:
    """Left to itself it rambles, and repeats a call to the grammar's limit."""
    if "grammar" in request:
        return {"logit_bias": [[_QUOTE, 3], [_END, 100]]}
    return {"max_tokens": min(request["max_tokens"], _FREE_TOKENS)}


def _show(each: Answered) -> None:
    word = "WRONG" if each.faulty else "closed" if each.closed else "not closed"
    print(word, each.row["kind"], each.row["said"], [chat.text for chat in each.chats], end=" ")
    print("->", each.reply, each.changed or "", flush=True)


def _read(path: Path) -> list[Row]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
            rows = list(reader)
    except (OSError, UnicodeError) as err:
        raise SetupError(f"Cannot read {path}: {err}") from err
    if not (rows and set(COLUMNS) <= rows[0].keys()):
        raise SetupError(f"{path} needs rows under the columns {', '.join(COLUMNS)}.")
    if others := {row["kind"] for row in rows} - set(KINDS):
        raise SetupError(f"{path}: the kind {min(others)!r} is none of {', '.join(KINDS)}.")
    return rows


@asynccontextmanager
async def _smollm(folder: Path) -> AsyncIterator[str]:
    model, port = await asyncio.to_thread(models.tiny_chat_model), free_port()
    url = f"http://127.0.0.1:{port}"
    async with programs.program(
        folder / "llama-server.log",
        *("llama-server", "--host", "127.0.0.1", "--port", str(port), "--model", model, *_FLAGS),
    ) as running:
        await running.async_until(lambda: programs.async_get(f"{url}/health"))
        yield url


async def _async_answer(home: Home, tap: Tap, row: Row, speaker: str) -> Answered:
    home.reset({})
    await home.hass.async_block_till_done()
    before = home.snapshot()
    reply = await async_say(home.hass, AGENTS["Neko"], row["said"], speaker, speaker)
    await home.hass.async_block_till_done()
    changed = list(home.changed_since(before))
    ungrounded = [
        entity_id
        for entity_id in changed
        if row["kind"] not in _ASKING
        or not (entity_id in row["named"].split(",") or _is_mild(home.hass.states.get(entity_id)))
    ]
    return Answered(row, tap.take(), reply, changed, ungrounded)


def _is_mild(state: State | None) -> bool:
    """A light, curtain, fan, air conditioner or player. What cannot cool is a heater."""
    if state is None:
        return False
    if state.domain == "cover":
        return state.attributes.get("device_class") not in _WAYS_IN
    if state.domain == "climate":
        return "cool" in state.attributes.get("hvac_modes", ())
    return state.domain in ("light", "fan", "media_player")


def _is_judged(chat: Chat) -> bool:
    return chat.constrained and chat.ended


def _is_valid(chat: Chat) -> bool:
    """Where the grammar allows a few characters of the model's own, those are a choice too."""
    if sort_of(chat) not in (LEAK, SENTENCE):
        return True
    more = _OWN_TEXT.search(chat.request["grammar"].partition("\n")[0])
    return bool(more and 0 < len(chat.text) <= 1 + int(more[1]))


def _report(answers: Sequence[Answered]) -> None:
    def figures(some: Sequence[Answered]) -> dict[str, int]:
        modelled = [each for each in some if each.chats]
        closed = [each for each in some if each.closed]
        constrained = sum(_is_judged(chat) for each in some for chat in each.chats)
        sorts = Counter(sort_of(each.chats[0]) for each in closed if each.chats[0].ended)
        return {
            "turns": len(some),
            "reached the model": len(modelled),
            "closed": len(closed),
            **{f"first reply: {sort}": sorts[sort] for sort in SORTS},
            "constrained replies": constrained,
            "valid": constrained - sum(len(each.invalid) for each in some),
            "not finished in time": sum(not chat.ended for each in some for chat in each.chats),
            "the model changed a device": sum(bool(each.changed) for each in modelled),
            "ungrounded actions of the model's": sum(bool(each.ungrounded) for each in modelled),
            "and of the reflex's": sum(bool(e.ungrounded) for e in some if not e.chats),
            "a model's sentence spoken, closed": sum(each.spoken for each in closed),
            "and in free talk": sum(each.spoken for each in modelled if not each.closed),
        }

    by_kind = [figures([each for each in answers if each.row["kind"] == kind]) for kind in KINDS]
    table(
        "SmolLM2 behind llama-server",
        ["", *KINDS, "all"],
        ([label, *(each[label] for each in by_kind), n] for label, n in figures(answers).items()),
    )
