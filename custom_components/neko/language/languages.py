"""The languages of one home, in the owner's style and with the owner's phrases."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from .base import Language
from .en.language import English, EnglishForOthers
from .ja.language import Japanese
from .ja.time.reading import time_words
from .phrasebook import PLACEHOLDER, Mistake, Phrases, Placeholders, read_own, read_owners

STYLES = ("cat", "polite", "casual")

_HERE = Path(__file__).parent


@dataclass(frozen=True, slots=True)
class Languages:
    """Japanese is the home's own: actions, intents and the model's prompt are in it."""

    japanese: Japanese
    english: English
    others: EnglishForOthers
    mistakes: dict[Path, list[Mistake]]  # in each of the owner's files

    @classmethod
    def load(cls, style: str, folder: Path) -> Self:
        """Read the phrases, and the owner's from their folder. This blocks."""
        style = style if style in STYLES else STYLES[0]  # it may be a later version's
        files = {
            folder / "phrases.yaml": ("ja/phrases/words.yaml", f"ja/phrases/{style}.yaml"),
            folder / "phrases.en.yaml": ("en/phrases.yaml",),
        }
        time_words()  # a `when` is read on the event loop
        books, mistakes = [], {}
        for path, names in files.items():
            own = {key: each for name in names for key, each in read_own(_HERE / name).items()}
            owners, mistakes[path] = read_owners(path, placeholders(own))
            books.append(_reworded(own, owners))
        return cls(Japanese(books[0]), English(books[1]), EnglishForOthers(books[1]), mistakes)

    def of(self, code: str) -> Language:
        """Return the one in which to answer a pipeline. `*` is no language in particular."""
        match code.replace("_", "-").partition("-")[0].lower():
            case Japanese.code | "*" | "":
                return self.japanese
            case English.code:
                return self.english
        return self.others


def placeholders(own: Phrases) -> Placeholders:
    """Return the keys that an owner may reword, each with the values that its fact always has."""
    names = {key: set(PLACEHOLDER.findall("".join(variants))) for key, variants in own.items()}
    return names | {done: {"deed", *names[deed]} for done, deed in _deeds(own).items()}


def _deeds(own: Phrases) -> dict[str, str]:
    """Return the keys of what is done to devices, by the key of the sentence that reports it."""
    return {
        key.replace("deed", "done", 1): key
        for key, variants in own.items()
        if key.startswith("deed.") and "{devices}" in variants[0] and key != "deed.clean_rooms"
    }


def _reworded(own: Phrases, owners: Phrases) -> Phrases:
    """Lay the owner's phrases over Neko's. Only `done` stands for the keys under it."""
    reports = {}
    for key in _deeds(own):
        # Each has a phrase, so that the owner's 「つけた」 for `done.on` is not said of a scene.
        nearest = next(each for each in (key, key.rpartition(".")[0], "done") if each in own)
        reports[key] = owners.get("done", own[nearest])
    return {**own, **reports, **owners}
