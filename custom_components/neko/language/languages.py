"""The languages of one home, in the owner's style and with the owner's phrases."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from .base import Language
from .en.language import English, EnglishForOthers
from .ja.language import Japanese
from .phrasebook import Mistake, read_own, read_owners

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
        files = {
            folder / "phrases.yaml": ("ja/phrases/words.yaml", f"ja/phrases/{style}.yaml"),
            folder / "phrases.en.yaml": ("en/phrases.yaml",),
        }
        books, mistakes = [], {}
        for path, names in files.items():
            own = {key: each for name in names for key, each in read_own(_HERE / name).items()}
            owners, mistakes[path] = read_owners(path, own)
            books.append({**own, **owners})
        return cls(Japanese(books[0]), English(books[1]), EnglishForOthers(books[1]), mistakes)

    def of(self, code: str) -> Language:
        """Return the one in which to answer a pipeline. `*` is no language in particular."""
        match code.replace("_", "-").partition("-")[0].lower():
            case Japanese.code | "*" | "":
                return self.japanese
            case English.code:
                return self.english
        return self.others
