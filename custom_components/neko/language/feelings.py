"""The feeling that a reply's own words show, in Japanese or English."""

import re

from .ja.text.folding import fold
from .ja.text.patterns import any_word

_SORRY = re.compile(
    any_word(
        fold(
            "すま[ぬんな] すみません ごめん 申し訳 残念 悲し 寂し つらかった 辛かった 気の毒 お大事"
        ),
        "sorry unfortunately afraid sad",
    )
)
_GLAD = re.compile(
    any_word(
        fold(
            "おかえり おはよう こんにちは こんばんは めでた おめでと ありがと どういたしまして "
            "(?:嬉し|うれし|楽し)(?!くな|めな) 何より (?<![ばも])[よ良]かった(?!ら) でかした"
        ),
        "welcome congratulations glad happy hello good_morning thanks thank_you",
    )
)
_DECLINES = re.compile(
    any_word(
        fold("(?:でき|出来)(?:ぬ|ん|ない|ません|かね) 断[るり] 無理[だでな]"),
        "cannot can['’]t won['’]t unable",
    )
)


def declines(text: str) -> bool:
    """Return whether it says that something cannot or will not be done."""
    return bool(_DECLINES.search(fold(text)))


def sounds_sorry(text: str) -> bool:
    """Return whether it apologises or condoles."""
    return bool(_SORRY.search(fold(text)))


def sounds_glad(text: str) -> bool:
    """Return whether it greets, thanks or rejoices."""
    return bool(_GLAD.search(fold(text)))
