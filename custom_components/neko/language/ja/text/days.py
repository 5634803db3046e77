"""Says when something was."""

from datetime import datetime

_RECENT = {0: "今日", 1: "昨日", 2: "おととい", -1: "明日", -2: "あさって"}


def tell_day(when: datetime, now: datetime) -> str:
    """Return 昨日, 4月1日 or 2025年4月1日. Both are in the home's zone."""
    if word := _RECENT.get((now.date() - when.date()).days):
        return word
    return f"{'' if when.year == now.year else f'{when.year}年'}{when.month}月{when.day}日"


def tell_clock(when: datetime) -> str:
    """Return 9時30分, or 9時."""
    return f"{when.hour}時{f'{when.minute}分' if when.minute else ''}"
