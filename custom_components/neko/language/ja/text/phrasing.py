"""Small pieces of the cat's speech."""

import random
from collections.abc import Sequence

MAX_LISTED = 4


def remark(plain: str) -> str:
    """End a clause in plain form, such as 「照明を消した」, as the cat would."""
    return plain + random.choice(("ぞ。", "ぞ。", "のである。"))


def figure(value: float) -> str:
    """Write a number to one decimal place at most."""
    return f"{value:.1f}".removesuffix(".0")


def listing(names: Sequence[str], limit: int = MAX_LISTED) -> str:
    """Join names for the ear, cutting a long list short."""
    if len(names) > limit:
        return f"{'、'.join(names[: limit - 1])}など{len(names)}件"
    return ("と" if len(names) == 2 else "、").join(names)


def clip(text: str, length: int) -> str:
    """Put a text on one line, of at most this length."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"


def duration(seconds: int) -> str:
    """Write 5400 as 1時間30分."""
    parts = ((seconds // 3600, "時間"), (seconds // 60 % 60, "分"), (seconds % 60, "秒"))
    return "".join(f"{count}{unit}" for count, unit in parts if count) or "0秒"
