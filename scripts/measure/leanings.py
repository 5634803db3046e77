"""Reads the sentences that the leanings are fitted to."""

import hashlib
from dataclasses import dataclass

from devkit.toolchain import ROOT, SetupError

from .replies import SENTENCES

FILES = sorted((ROOT / "cases/leanings").glob("*.txt"))
# Whether each label is about the home or memory, about memory, a wish, and a cry.
# `None` does not say.
LABELS: dict[str, tuple[bool | None, ...]] = {
    "wish": (True, False, True, False),
    "ask": (True, False, False, False),
    "home": (True, False, None, False),
    "memory": (True, True, False, False),
    "closed": (True, None, None, False),
    "talk": (False, None, False, False),
    "remark": (False, None, False, False),
    "cry": (None, None, None, True),
}


@dataclass(frozen=True)
class Example:
    """An utterance, and perhaps a false and a fine reply to it."""

    label: str
    said: str
    false: str = ""
    fine: str = ""


def read_examples() -> list[Example]:
    """Return them, or say which line is wrong."""
    examples = []
    for path in FILES:
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
            if line and not line.startswith("#"):
                fields = line.split("|")
                if fields[0] not in LABELS or len(fields) not in (2, 3, 4):
                    raise SetupError(f"{path}, line {number}: expected label|said|false|fine")
                examples.append(Example(*fields))
    return examples


def fitted_to() -> str:
    """Return the first line of weights that were fitted to the files as they are now."""
    content = b"".join(path.read_bytes() for path in (*FILES, SENTENCES))
    return f"# Written by scripts/train from {hashlib.sha256(content).hexdigest()[:16]}"
