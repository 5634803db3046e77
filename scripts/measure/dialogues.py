"""Reads conversation from a table."""

import csv
from itertools import groupby
from pathlib import Path

from devkit.toolchain import SetupError


def read_dialogues(path: Path, column: str = "text") -> list[list[str]]:
    """Return the lines by `source` and `dialogue`. Without the latter, each line stands alone."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            header, rows = reader.fieldnames or (), [row for row in reader if row.get(column)]
    except (OSError, UnicodeError, csv.Error) as err:
        raise SetupError(f"Cannot read {path}: {err}") from err
    if not rows:
        raise SetupError(f"{path} has no lines in a column {column}. Its columns: {list(header)}")
    if "dialogue" not in header:
        return [[row[column]] for row in rows]
    dialogues = groupby(rows, lambda row: (row.get("source"), row["dialogue"]))
    return [[row[column] for row in lines] for _, lines in dialogues]
