"""What the receivers of a message are called: everybody, the family, and their phones."""

import re

from ..text.folding import spell
from ..text.patterns import any_of

EVERYBODY = any_of(
    "みんな みな 皆 皆さん みなさん 皆様 みなさま 全員 ぜんいん 家族 かぞく 家族みんな 家族全員"
    " 家のみんな うちのみんな 家にいるみんな 家の中のみんな"
    " 家中 家じゅう いえじゅう うちじゅう 家全体 全部屋 全室 全館 各部屋"
    " 全部の部屋 すべての部屋 全ての部屋 他の部屋 ほかの部屋 all everybody everyone"
)
PHONE = any_of(
    "スマホ スマフォ スマートフォン スマートホン 携帯 ケータイ けいたい 携帯電話 電話 でんわ"
    " iPhone アイフォン アイフォーン アイホン Android アンドロイド iPad アイパッド タブレット phone"
)
# Beside the words of `people.py`. Several people may be meant by each.
RELATIVES = any_of("弟 妹 息子 娘 孫 子供 子ども こども 子供たち 子どもたち 子供達 こどもたち")
HONORIFIC = any_of("さん ちゃん くん 君")

_TABLET = re.compile(any_of("iPad アイパッド タブレット tablet"))
_POSSESSED = re.compile(r"(.+?)(?:['’]s\b.+|[ _]?(?:スマホ|携帯|iphone|ipad|phone))", re.IGNORECASE)


def is_everybody(name: str) -> bool:
    """Return whether it is 「みんな」, or the like."""
    return bool(re.fullmatch(EVERYBODY, spell(name).letters))


def is_tablet(name: str) -> bool:
    """Return whether it names one."""
    return bool(_TABLET.search(spell(name).letters))


def possessor(name: str) -> str:
    """Return the さくら of 「さくらのiPhone」 or "さくら's iPad", or nothing."""
    # The last の, since one may be in the person's name: 「ののかのスマホ」.
    whose, _, thing = name.rpartition("の")
    if (
        whose
        and thing
        and (not "ぁ" <= thing[0] <= "ゖ" or re.fullmatch(PHONE, spell(thing).letters))
    ):
        return whose.strip()
    found = _POSSESSED.fullmatch(name)
    return found[1].strip() if found and not re.fullmatch(PHONE, spell(name).letters) else ""
