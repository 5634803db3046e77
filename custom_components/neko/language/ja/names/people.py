"""What the members of a family are called."""

import re

from ..text.folding import spell
from ..text.morae import beats
from ..text.patterns import any_of
from .kanji import kana_readings, letter_readings

_KANA = re.compile("[ぁ-ゖ]{2,}")
_LONGEST_NAME = 4  # in kanji
_HONORIFIC = re.compile(f"(?<=.){any_of('さん ちゃん くん 君 様 さま')}$")
_KIN_WORDS = (
    "パパ 父 とう 父親 親父 おやじ おとん",
    "ママ 母 かあ 母親 おふくろ お袋 おかん",
    "じい 爺 祖父 じいじ",
    "ばあ 婆 祖母 ばあば",
    "兄 にい 兄貴",
    "姉 ねえ",
    "夫 旦那 だんな 主人",
    "妻 嫁 奥 家内",
)
_ROLES = [re.compile(f"お?{any_of(words)}") for words in _KIN_WORDS]
KIN = any_of(" ".join(_KIN_WORDS))
_WORK = re.compile(f"{any_of('会社 職場 仕事場 仕事 勤務先 オフィス')}|(?:work|office)$")
_SCHOOL = re.compile(f"{any_of('学校 高校')}|school$")


def is_kin(said: str) -> bool:
    """Return whether it is a word for somebody's place in the family."""
    bare = _bare(said)
    # These are also an interjection and the back of a room.
    is_other = bare == spell(said).letters and bare in ("ねえ", "とう", "かあ", "にい", "奥")
    return not is_other and any(role.fullmatch(bare) for role in _ROLES)


def is_same_person(said: str, name: str) -> bool:
    """Return whether 「お父さん」 is the パパ, or 「はなちゃん」 the 山田 はな."""
    one = _bare(said)
    return any(
        _sound(one) == _sound(other)
        or _may_be_read(one, other)
        or _may_be_read(other, one)
        or any(role.fullmatch(one) and role.fullmatch(other) for role in _ROLES)
        for other in map(_bare, (name, *name.split()))
    )


def is_same_place(said: str, zone: str) -> bool:
    """Return whether 「会社」 is the zone 職場, or 「学校」 the zone 第一小学校."""
    one, other = spell(said).letters, spell(zone).letters
    return other.endswith(one) or any(
        e.fullmatch(one) and e.search(other) for e in (_WORK, _SCHOOL)
    )


def _may_be_read(written: str, kana: str) -> bool:
    """A recogniser writes さくら as 桜, and 健太 as けんた."""
    if not _KANA.fullmatch(kana) or _KANA.fullmatch(written) or len(written) > _LONGEST_NAME:
        return False
    return kana in (letter_readings(written, voiced=False) or kana_readings(written))


def _sound(name: str) -> list[str]:
    """Leave out long vowels: a recogniser writes ゆうた as ユータ."""
    return [sound for _, _, sound, lengthens in beats(name) if not lengthens]


def _bare(name: str) -> str:
    return _HONORIFIC.sub("", spell(name).letters)
