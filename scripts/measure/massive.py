"""What `scripts/eval --massive` does once everything is installed."""

import argparse
import csv
import json
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from demo.home import Home
from demo.instance import home_assistant
from devkit.ports import free_port
from devkit.toolchain import SetupError

from .case_files import read
from .case_stage import NEKO, staged
from .evaluate import async_add_neko

HOME = Path(__file__).with_name("massive_home.yaml")


def by_intent(path: Path) -> dict[str, list[str]]:
    """Return the sentences of each intent, in the file's order."""
    texts = defaultdict[str, list[str]](list)
    try:
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                texts[row["intent"]].append(row["text"])
    except (OSError, UnicodeError, KeyError) as err:
        raise SetupError(f"Cannot read the columns intent and text of {path}: {err!r}") from err
    return texts


def sample(path: Path, prefix: str, seed: int, size: int) -> list[tuple[str, str]]:
    """Return intents with sentences, from the second half of each intent's.

    The first half is there to tune on. The file is sorted by intent, so its own half will not do.
    """
    rows = [
        (intent, text)
        for intent, texts in by_intent(path).items()
        if intent.startswith(prefix)
        for text in texts[len(texts) // 2 :]
    ]
    if not rows:
        raise SetupError(f"No intent in {path} begins with {prefix}")
    return sorted(random.Random(seed).sample(rows, min(size, len(rows))))


async def async_main(options: argparse.Namespace) -> int:
    """Print what came of each sentence. Whether that is right is for a reader to say."""
    drawn = (sample(options.massive, each, options.seed, options.size) for each in options.intent)
    rows, description = [row for each in drawn for row in each], read(HOME)
    (case,), out = description["cases"], csv.writer(sys.stdout, "excel-tab", lineterminator="\n")
    out.writerow(("intent", "sentence", "path", "reply", "changed"))
    with tempfile.TemporaryDirectory() as folder:
        async with home_assistant(Path(folder), free_port()) as hass:
            entry = await async_add_neko(hass, None)
            async with staged(
                await Home.async_install(hass, description), entry, description
            ) as at:
                for intent, text in rows:
                    verdict = await at.async_run(NEKO, {**case, "say": [text]})
                    changed = json.dumps(verdict.changed, ensure_ascii=False)
                    out.writerow((intent, text, at.path, verdict.reply, changed))
    return 0
