"""What an electricity meter measures, by the names that integrations and owners give it."""

import re

from ....types.catalog import Device
from ....types.history import Electric
from ..text.folding import fold
from ..text.patterns import any_word

YEN = ("JPY", "円", "¥", "￥")


def _any(japanese: str, english: str = "") -> re.Pattern[str]:
    return re.compile(any_word(fold(japanese), english))


_SOLD = _any("売電 逆方向 逆潮流", "reverse returned return_to_grid export(?:ed)? sold")
_GENERATED = _any("発電 太陽光 ソーラー", "generat(?:ed|ion) solar pv production produced")
_OF_THE_HOUSE = _any(
    "スマートメータ 電力メータ 電気メータ 分電盤 主幹 家全体 家中 全館 全体 買電 正方向 bルート",
    "smart_(?:electric_energy_)?meter remo_e(?:_lite|_2)? distribution_(?:panel|board) "
    "whole_(?:house|home) house grid mains b_route route_b normal_direction "
    "instantaneous_(?:amount_of_)?electric_energy",
)
_OF_A_PART = _any(
    "プラグ コンセント 回路 蓄電 充電 放電 ガス 水道",
    r"plug outlet channel ch_\d+ circuit battery charg(?:e|ing) gas water",
)
_OF_OTHER_THINGS = _any("蓄電 放電 ガス 水道", "battery gas water")
# A name that says no more than what is measured.
_GENERAL = re.compile(
    fold(
        "(?:今日|本日|今月|現在|今|家|自宅|我が家|の|電気|電力|使用|消費|積算|瞬時|累計|合計|総|量|計|"
        r"代|料金|値|\W|today|daily|monthly|total|current|home|electric(?:ity)?|energy|power|"
        "usage|consumption|cost|bill)+"
    )
)
_MEASURE = re.compile(
    r"[\sの]?(?:(?:消費|使用|積算)?電力量?|電気使用量|電気代|(?:電池|バッテリー?)(?:残量)?"
    r"|\b(?:power|energy|battery(?: level)?))$",
    re.IGNORECASE,
)
_OF_ELECTRICITY = _any("電気 電力 買電", "electric(?:ity)? energy power")
_HOUSE_INTEGRATIONS = ("nature_remo", "route_b_smart_meter")


def flow_of(device: Device) -> Electric:
    """Return whether it counts what is used, sold or generated."""
    names = fold(" ".join(device.names))
    if _SOLD.search(names):
        return Electric.SOLD
    return Electric.GENERATED if _GENERATED.search(names) else Electric.USED


def is_of_the_house(device: Device) -> bool:
    """Return whether its names say that it measures the whole house, and not one appliance."""
    words = fold(" ".join(filter(None, (*device.names, device.hardware, device.model))))
    if _OF_A_PART.search(words):
        return False
    if _OF_THE_HOUSE.search(words) or (device.integration or "").startswith(_HOUSE_INTEGRATIONS):
        return True
    general = any(_GENERAL.fullmatch(fold(name)) for name in device.names)
    of_electricity = device.device_class != "monetary" or _OF_ELECTRICITY.search(words)
    is_alone = not device.hardware or _GENERAL.fullmatch(fold(device.hardware))
    return bool(general and of_electricity and is_alone)


def is_of_electricity(device: Device) -> bool:
    """Return whether it counts electricity that is used, and not gas or a balance."""
    words = fold(" ".join(filter(None, (*device.names, device.hardware))))
    if _OF_OTHER_THINGS.search(words) or flow_of(device) is not Electric.USED:
        return False
    return device.device_class != "monetary" or bool(_OF_ELECTRICITY.search(words))


def is_of_another_utility(device: Device) -> bool:
    """Return whether a price is that of gas or water, or the one paid for what is sold."""
    return bool(_OF_A_PART.search(fold(" ".join(device.names)))) or flow_of(device) != Electric.USED


def without_measure(name: str) -> str:
    """Return the 洗濯機 of 「洗濯機 消費電力」."""
    return _MEASURE.sub("", name) or name
