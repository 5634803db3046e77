"""Neko's own phrases, for tests that expect one of them whole."""

from pathlib import Path

from custom_components.neko.language.languages import Languages
from custom_components.neko.language.reply import STOCK_PHRASES
from custom_components.neko.types.facts import Fact

LANGUAGES = Languages.load("cat", Path(__file__).parent)
JAPANESE = LANGUAGES.japanese
FILLERS = JAPANESE.phrases["filler"]
READY_AS_AUDIO = JAPANESE.stock(STOCK_PHRASES)


def phrase(key, language="ja", **values):
    return LANGUAGES.of(language).render(Fact(key, **values), vary=False).strip()
