"""Holds what a model says of the past against what the recorder told it. All text is folded."""

import re

_CHANGES = [
    re.compile(each)
    for each in (
        "(?<!に)つ[いけき]|点[いけ灯]|動[いきか]|稼働|運転|掃除し",
        "消[えし灯]|切[れっ]|止ま|止め|停止",
        "開[いけき]|解錠",
        "閉[まめじ]|施錠|鍵[がはを]?かか?[っけ]",
        "帰[っり宅]|家にい",
        "出かけ|外出",
        "反応",
    )
]
_COUNTED = re.compile("([0-9]+)(時間|時|分|回|秒|日)")
_DAY = re.compile("今日|今朝|昨[日夜晩]|おととい")
_NEGATIVE = re.compile("ない|なかっ|ません|らぬ|らん")
_NOW = re.compile("今(?![日朝週月年ま夜晩])|いま(?![すせし])|現在")
_STILL = re.compile("(.+は)、.+、([^、]+(?:おる|います|いるよ))")
_COMPARED = re.compile("(.+は)今(-?[0-9][^、]*)")


def present_in(record: str) -> str:
    """Return what it says of now, as 「7時からついておる」 does and 「7時についた」 does not."""
    if found := _STILL.fullmatch(record) or _COMPARED.match(record):
        return "".join(found.groups())
    return ""


def says_now(words: str) -> bool:
    """Tell whether the figure after these words is given as the present one."""
    return bool(_NOW.search(re.split("[、。]", words.rstrip("、"))[-1]))


def tells_of_a_change(text: str) -> bool:
    """Tell whether it says when, how often or how long something happened."""
    return bool(_changes(text) and (_COUNTED.search(text) or _DAY.search(text)))


def agrees(text: str, record: str) -> bool:
    """Tell whether a record has each change, day and figure of a text. 午後3時 is 15時."""
    known = {(int(count), unit) for count, unit in _COUNTED.findall(record)}
    known |= {(count - 12, unit) for count, unit in known if unit == "時"}
    days = {day[0] for day in _DAY.findall(text)}
    return (
        _changes(text) <= _changes(record)
        and bool(_NEGATIVE.search(text)) == bool(_NEGATIVE.search(record))
        and days <= {day[0] for day in _DAY.findall(record)}
        and all((int(count), unit) in known for count, unit in _COUNTED.findall(text))
    )


def _changes(text: str) -> set[int]:
    return {at for at, each in enumerate(_CHANGES) if each.search(text)}
