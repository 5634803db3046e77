"""Scores what the profile keeps of single utterances. It needs no Home Assistant running."""

import csv
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from custom_components.neko.language import statements
from custom_components.neko.memory import exchanges, facts, file, profile

APART_S = 10


@dataclass(frozen=True)
class Case:
    """`kind` is `fact` or `not`, or else whether it `replaces` or `adds` to the earlier one."""

    kind: str
    said: str
    earlier: str = ""

    def is_met(self) -> bool:
        """Return whether the profile ends up as the label says."""
        if not self.earlier:
            return bool(kept([self.said])) == (self.kind == "fact")
        before, after = kept([self.earlier]), kept([self.earlier, self.said])
        stays, new = set(before) <= set(after), set(after) - set(before)
        return bool(before and new) and stays == (self.kind == "adds")

    def misleads(self) -> bool:
        """Return whether a fact that was corrected still stands with no sequel."""
        before, after = kept([self.earlier]), _facts([self.earlier, self.said])
        stale = (each for each in after if each.text in before and self.kind == "replaces")
        return any(not profile.sequels(each, after) for each in stale)


def load(path: Path) -> list[Case]:
    """Read a table with the columns `kind`, `said` and `earlier`."""
    lines = (each for each in path.read_text().splitlines() if not each.startswith("#"))
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Case(row["kind"], row["said"], row["earlier"] or "") for row in rows]


def kept(utterances: Iterable[str]) -> list[str]:
    """Return the profile after one speaker has said these."""
    return [each.text for each in _facts(utterances)]


def _facts(utterances: Iterable[str]) -> list[facts.KeptFact]:
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(";".join(file.MIGRATIONS))
        for count, text in enumerate(utterances):
            row = exchanges.add(db, count * APART_S, text, "", False, "room/living")
            facts.take_in(db, facts.Source(row.id, row.ts, row.owner, statements.telling(text)))
        return facts.current(db)
