"""The words that only a reader knows, from its own list, for the things that this home has."""

from collections.abc import Iterable, Iterator

from ....types.catalog import Catalog, Kind
from ....types.commands import Action, Setting
from ..names.media import LINES as MEDIA_LINES
from ..names.options import option_words
from ..names.vocabulary import WordLine
from ..reflex.appliances.mentions import KINDS
from ..reflex.appliances.mentions import LINES as SETTING_LINES
from ..reflex.media.playback import MODE_WORDS
from ..reflex.media.tv import CHANNEL_WORD
from ..reflex.sums.cutting import sum_lines
from ..reflex.weather.cutting import weather_lines

_OPTIONS = (Setting.FAN_SPEED, Setting.PRESET, Setting.EFFECT, Setting.SWING, Setting.SLATS)
# Later words on a line are mostly kana, another language's, or seldom said.
_COMMON = 3


def order_words(catalog: Catalog) -> Iterator[str]:
    """Yield the settings, options, inputs and apps, as they are written."""
    if any(device.kind == Kind.MEDIA_PLAYER for device in catalog.devices):
        yield from (CHANNEL_WORD, *MODE_WORDS)
        yield from _first(MEDIA_LINES, "input", most=None)
        yield from _first(MEDIA_LINES, "app")
    if any(each.kind in KINDS and Action.SELECT in each.actions for each in catalog.devices):
        yield from _first(SETTING_LINES, "about")
        yield from (word for setting in _OPTIONS for word in option_words(setting, most=1))


def question_words(catalog: Catalog) -> Iterator[str]:
    """Yield the words of sums and of the weather. This blocks the first time."""
    yield from _first(sum_lines(), "tax", "split", "its_root", "mean", "tenths_off")
    if any(device.kind == Kind.WEATHER for device in catalog.devices):
        yield from _first(weather_lines(), "heading", "thing", "washing", "week")


def unit_words() -> Iterator[str]:
    """Yield the units of a conversion, which count only after a number."""
    return _first(sum_lines(), "unit", most=1)


def _first(lines: Iterable[WordLine], *kinds: str, most: int | None = _COMMON) -> Iterator[str]:
    words = (word for line in lines if line.kind in kinds for word in line.written[:most])
    return (word for word in words if not word.isascii())
