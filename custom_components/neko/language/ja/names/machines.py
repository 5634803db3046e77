"""Which sensors tell how far a washer, or the like, has got. No Home Assistant imports."""

import re
from enum import Enum, auto
from functools import lru_cache

from ....types.catalog import Device, Kind
from ..text.folding import fold
from ..text.patterns import any_word

_MACHINES = {
    machine: re.compile(words)
    for machine, words in {
        "dishwasher": any_word("食洗 食器洗", "dish_washer"),
        "washer": any_word("洗濯(?!物)", "washer washing_machine"),
        "dryer": any_word("(?<!浴室)(?<!暖房)(?<!換気)(?<!布団)乾燥機", "(?<!bathroom.)dryer"),
        "rice_cooker": any_word("炊飯", "rice_cooker"),
    }.items()
}
_OTHER_THAN_WORK = re.compile(
    any_word(
        fold(
            "ドア 扉 ふた フタ 蓋 ロック 予約 経過 合計 累計 開始 洗剤 柔軟剤 フィルタ 漏 遠隔 "
            "リモート 接続 エラー 異常 コース"
        ),
        "door lid cover lock delay(?:ed)? timer elapsed total start detergent softener salt filter "
        "leak remote connectivity error fault program course",
    )
)
_LEFT = re.compile(any_word("残り 残時間", "remaining left"))
_END = re.compile(any_word("終了 完了 終わ 仕上が 炊き?上が", "finish end completion"))
_STATE = re.compile(
    any_word(fold("状態 状況 ステータス 工程 運転 動作 稼働"), "state status running")
)
_FINISHED = re.compile(any_word("終了 完了 終わ 保温", "finish(?:ed)? end(?:ed)? done completed?"))


class Shows(Enum):
    """What a sensor tells of a machine's work."""

    TIME_LEFT = auto()  # as a length, or as the moment that it will end
    RUNNING = auto()
    POWER = auto()


def machines_of(device: Device) -> frozenset[str]:
    """Return what it is a sensor of. A 洗濯乾燥機 is two machines."""
    return _machines((*device.names, device.hardware or ""))


@lru_cache(maxsize=16384)
def _machines(names: tuple[str, ...]) -> frozenset[str]:
    text = fold("\n".join(names))
    found = frozenset(machine for machine, words in _MACHINES.items() if words.search(text))
    return frozenset({"dishwasher"}) if "dishwasher" in found else found


def shows(device: Device) -> Shows | None:
    """Return what it tells, if anything."""
    names, sort = fold("\n".join(device.names)), device.device_class
    if _OTHER_THAN_WORK.search(names.replace(fold(device.hardware or ""), "")):
        return None
    if device.kind is Kind.BINARY_SENSOR:
        plain = sort is None and not _END.search(names)
        return Shows.RUNNING if plain or sort in ("running", "vibration") else None
    if sort in ("duration", "timestamp", None) and _LEFT.search(names):
        return Shows.TIME_LEFT
    if sort == "timestamp" and _END.search(names):
        return Shows.TIME_LEFT
    if sort == "power":
        return Shows.POWER
    called = _STATE.search(names) or len(device.names[0].split()) == 1
    return Shows.RUNNING if sort in ("enum", None) and called else None


def says_finished(state: str) -> bool:
    """Return whether a state means that the work is done, and not only that there is none."""
    return bool(_FINISHED.search(fold(state)))
