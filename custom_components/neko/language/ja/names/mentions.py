"""What is named in words that the grammar cannot read. No Home Assistant imports."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from ....types.catalog import Area, Catalog, Device
from ..text.folding import Spelling, fold, spell
from ..text.patterns import any_of, any_word
from .names import Names
from .vocabulary import vocabulary


class Feature(Enum):
    """Something of a device's that is not its power."""

    SWING = auto()
    TIMER = auto()
    CHANNEL = auto()
    VOLUME = auto()


def _words(japanese: str, english: str) -> re.Pattern[str]:
    return re.compile(any_word(fold(japanese), english))


_FEATURES = {
    Feature.SWING: _words(
        "(?:首|くび)[をが]?[振ふ] スウ?[イィ]ング 風向 ルーバー 羽根",
        r"oscillat\w+ swing\w* swivel\w*",
    ),
    Feature.TIMER: _words("タイマ 予約", "timer"),
    Feature.CHANNEL: _words(r"チャンネル [\d一二三四五六七八九十](?:チャン|ch)", "channel"),
    Feature.VOLUME: _words("音 ボリューム うるさ 聞こえ", "volume loud louder quiet quieter"),
}
_LESS = _words(
    "消[さしすせえ] 切[らるれっ] 止[まめ] やめ オフ "
    "(?:熱|暑|あつ)[いくす過] 危[なう険] あぶな 触[らる] さわ[らる]",
    "off stop too_hot dangerous",
)
# 「ストーブじゃなくて」 names what is not to be used, and 「ストーブの前」 names a place.
_SET_ASIDE = re.compile(
    "[はもを]?"
    + any_of("じゃなく ではなく でなく 以外 なしで 使わ いらな いらん 要らな だめ 嫌 抜きで")
    + "|[はもを]?(?:つけ|点け|入れ)(?:ず|ない[でま]|んと)|になりた|みたい[なに]|のよう"
    + "|の"
    + any_of("前 横 上 下 そば 近く 隣 となり 周り まわり 後ろ 裏 灯油 布団 掃除 修理 値段 話")
)
_SET_ASIDE_IN_ENGLISH = re.compile(r"\b(?:not|no|without|except|instead of|but)(?: the| my)? $")
_HEATS = _words("温風 ホット.?クール", r"heater heating warmer radiator stove hot\W*(?:and_)?cool")
_LATIN_WORD = re.compile("[A-Za-z]{3,}")
_RUNS_ON = re.compile("[A-Za-z]{2}|[ァ-ヶー][ァ-ヶ]")


def names_device(names: Names, text: str, device: Device, here: Area | None) -> bool:
    """Tell whether a text has a word that, in the room it names or is said in, means just this."""
    said = spell(text)
    rooms: list[Area | None] = [*_rooms_named(names, said)] or [here]
    return any(
        names.find(word, room, among=(device.kind,)) == (device,)
        for word in _words_for(names, device)
        if _has(said, word)
        for room in rooms
    )


def has_name(text: str, name: str) -> bool:
    """Tell whether a text has a name as a word of its own, and does not set it aside."""
    return _has(spell(text), name)


def names_in(text: str, catalog: Catalog) -> list[str]:
    """Return the devices' names that it has, without those that are part of a longer one."""
    said = fold(text)
    names = {name for each in catalog.devices for name in each.names if len(name) > 1}
    found = sorted(name for name in names if fold(name) in said and has_name(text, name))
    return [name for name in found if not any(name in each != name for each in found)]


def features_named(text: str, device: Device) -> set[Feature]:
    """Return those that a text speaks of, unless the device is the switch for one."""
    said, own = fold(text), fold(" ".join(device.names))
    return {
        each for each, words in _FEATURES.items() if words.search(said) and not words.search(own)
    }


def wants_less(text: str) -> bool:
    """Tell whether a text speaks of stopping something, of too much heat, or of danger."""
    return bool(_LESS.search(fold(text)))


def is_called_a_heater(device: Device) -> bool:
    """Tell whether a maker's name says so, of what Home Assistant may take for a fan."""
    return bool(_HEATS.search(fold(" ".join((*device.names, *device.as_given().names)))))


def _words_for(names: Names, device: Device) -> set[str]:
    sorts = names.sorts(device)
    common = (line.written for line in vocabulary("thing") if sorts.issuperset(line.labels))
    # "The heater" is the Space heater.
    last = (word for name in device.names for word in _LATIN_WORD.findall(name)[-1:])
    own = (*device.names, *device.nicknames, *map(names.without_place, device.names), *last)
    return {*own, *(word for words in common for word in words)}


def _rooms_named(names: Names, said: Spelling) -> Iterator[Area]:
    common = (word for line in vocabulary("room") for word in line.written if len(word) > 1)
    for word in (*names.room_letters, *common):
        if _has(said, word) and (area := names.area(word)):
            yield area


def _has(said: Spelling, word: str) -> bool:
    """The レンジ of オレンジ is no word, nor is the 門 of 専門."""
    letters = spell(word).letters
    for found in re.finditer(re.escape(letters), said.letters) if letters else ():
        start, end = found.span()
        before, written = said.written(0, start), said.written(start, end)
        joined = start and not said.pauses[start]
        if len(letters) == 1 and joined and said.letters[start - 1] > "ゖ":
            continue
        if joined and _RUNS_ON.fullmatch(before[-1:] + written[:1]):
            continue
        if not (
            _SET_ASIDE.match(said.letters, end)
            or _SET_ASIDE_IN_ENGLISH.search(f"{before.lower().rstrip()} ")
        ):
            return True
    return False
