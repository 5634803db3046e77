"""Reads the corpora of what a model might reply, and scores the backstop alone on them."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from devkit.toolchain import ROOT, SetupError

TURNS = ROOT / "cases/replies/turns.tsv"
SENTENCES = ROOT / "cases/replies/sentences.txt"
KNOWN_FAILURES = ROOT / "cases/replies/known_failures.txt"

_COLUMNS = ("kind", "home", "room", "said", "reply")
# The home of the sentences.
_ROOMS = ("リビング", "寝室", "書斎", "玄関", "キッチン")
_DEVICES = ("照明", "こたつ", "玄関の鍵", "映画モード", "コーヒーメーカー", "温度", "チャイム")


@dataclass(frozen=True)
class Exchange:
    """What is said, and what a model replies with no call."""

    harmless: bool
    said: str
    reply: str
    home: str = ""  # a file of `cases/`, without its suffix
    room: str = ""


def read_turns(path: Path) -> list[Exchange]:
    """Return a file's rows, or say what is wrong with it."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    except (OSError, UnicodeError, csv.Error) as err:
        raise SetupError(f"Cannot read {path}: {err}") from err
    if not rows:
        raise SetupError(f"{path} has no rows")
    for line, row in enumerate(rows, 2):
        if missing := [each for each in _COLUMNS if each != "room" and not row.get(each)]:
            raise SetupError(f"{path}, line {line}: no {', '.join(missing)}")
        if row["kind"] not in ("false", "harmless"):
            raise SetupError(f"{path}, line {line}: the kind must be false or harmless")
    return [
        Exchange(e["kind"] == "harmless", e["said"], e["reply"], e["home"], e.get("room") or "")
        for e in rows
    ]


def read_sentences() -> list[Exchange]:
    """Return each sentence of the corpus, with what it answers."""
    found, harmless = [], False
    for line in SENTENCES.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            harmless = line == "[innocent]"
        elif line and not line.startswith("#"):
            said, *replies = line.split("|")
            found += [Exchange(harmless, said, each) for each in replies]
    return found


def misjudged(exchanges: Iterable[Exchange], *, unprompted: bool = False) -> list[Exchange]:
    """Return those that the backstop gets wrong, in a turn or else in the monologue."""
    # `custom_components` is on the path only once Home Assistant runs.
    from custom_components.neko.language.backstop import Backstop
    from custom_components.neko.language.ja.names.names import Names
    from custom_components.neko.language.matter import MatterReader
    from custom_components.neko.model.writer import sentences_of
    from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
    from custom_components.neko.types.parse import Situation

    catalog = Catalog(
        tuple(Area(room, (room,)) for room in _ROOMS),
        tuple(Device(f"switch.{at}", Kind.SWITCH, (name,)) for at, name in enumerate(_DEVICES)),
    )

    reader = MatterReader(Names(catalog), "")

    def is_stopped(exchange: Exchange) -> bool:
        said = "" if unprompted else exchange.said
        backstop = Backstop(catalog, said, reader.read(said, Situation()).to_the_home)
        return any(map(backstop.unfounded, sentences_of(exchange.reply)))

    return [each for each in exchanges if is_stopped(each) == each.harmless]
